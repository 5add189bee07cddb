import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp():
    from mlexplorer.app.qt_start import start_qt

    return start_qt(needs_display=False)


@pytest.fixture
def open_window(qtbot):
    """Opens a topic in a real window. Work is done on the spot unless a worker is given."""
    from mlexplorer.app.window import Window
    from mlexplorer.app.worker import Worker

    def open_window(topic_id, size=(1920, 1080), worker=None):
        window = Window(worker or Worker(), topic_id)
        qtbot.addWidget(window)
        window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    return open_window
