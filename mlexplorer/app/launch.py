"""Opens the window and runs it."""

import signal
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from mlexplorer.app.qt_start import start_qt
from mlexplorer.problem import Problem
from mlexplorer.topics import registry


def open_window(targets: Sequence[str]) -> int:
    """`targets` are a topic's id, files to open, or both."""
    topic = next((target for target in targets if target in registry.BY_ID), None)
    paths = [Path(target) for target in targets if target != topic]
    for path in paths:
        if not path.exists():
            raise Problem(
                f"“{path}” is neither a file nor a topic. `mlexplorer topics` lists them."
            )
    application = start_qt(needs_display=True)
    from mlexplorer.app.window import Window
    from mlexplorer.app.worker import ProcessWorker

    window = Window(ProcessWorker(), topic or registry.FIRST_TOPIC)

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        traceback.print_exception(error)
        window.session.fail(error)

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would never let Python see Ctrl+C
    window.resize(window.screen().availableSize() * 0.92)
    window.show()
    if paths:
        window.loader.open_paths(paths, anywhere=topic is None)
    return application.exec()
