"""Random use of the real window, with its real worker: python -m tests.monkey --help."""

import argparse
import faulthandler
import gc
import json
import logging
import os
import random
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter, deque
from contextlib import suppress
from pathlib import Path
from statistics import median_low

import shiboken6
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QSize, Qt, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QWidget,
)

from mlexplorer.app import switches
from mlexplorer.app.lecturing.files import ready_lectures
from mlexplorer.app.qt_start import start_qt
from mlexplorer.app.shell.restoring import restored_window
from mlexplorer.app.worker.client import Job
from mlexplorer.assets import asset
from mlexplorer.data.room import release_memory
from mlexplorer.plotting.table_view import TableView
from mlexplorer.plotting.view import PlotView
from mlexplorer.topics import registry
from tests.benchmarks.cold_start import megabytes, processes
from tests.ui_driver import LEFT, drag_pixels, forget_lecture, hover, press, wheel
from tests.window.helpers import drop, photo, written

Modifier = Qt.KeyboardModifier
KEYS = [
    "PgDown", "PgDown", "PgDown", "PgUp", "Shift+PgDown", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y",
    "Ctrl+Space", "Ctrl+Home", "Ctrl+End", "Ctrl+R", "Tab", "Tab", "Shift+Tab", "Left", "Right",
    "Up", "Down", "Return", "Space", "E", "F6", "F7", "C", "F", "S", "B", "P", "Esc", "Ctrl+L",
    "Ctrl+M", "+", "-", "0", "Alt+Left", "F8", "F8", "F9", "Shift+F8", "Shift+F9", "D", "H", "X",
    "K", "O", "Z", "Home", "End", "2", "Shift+X",
]  # fmt: skip
RARE_KEYS = [
    "F1", "F2", "F3", "F4", "F5", "Esc", "Ctrl+=", "Ctrl+-", "Ctrl+0", "Ctrl+K", "Ctrl+T", "Ctrl+E",
    "Ctrl+S", "Ctrl+N", "Ctrl+O", "Ctrl+C", "Ctrl+F3", "Ctrl+F5", "Shift+F3", "Ctrl+Shift+L",
    "Ctrl+Shift+C", "Ctrl+D", "Ctrl+D", "Ctrl+Shift+E",
]  # fmt: skip
TYPED = [
    "0", "1", "2", "3", "7", "-1", "0,5", "1e-9", "1e9", "40", "1000", "nan", "", "king", "<b>$x{",
]  # fmt: skip
PASTED = [
    "3",
    "A(1,1) B(2,5) C(4,4)",
    "(1,2,3)",
    "a\tb\n1\t2\n3\t5",
    "1 2 3\n4 5 7",
    "p\nq\np",
    "\t\n",
]
SIZES = (1920, 1080), (1024, 768), (1366, 768), (800, 560)
HANG_SECONDS = 60


def awkward_files(folder):
    markup = "<b>x</b>,$\\frac{a$,=1+1,who\n" + "".join(
        f"{n},{n * n % 7},{n % 3},<i>{n % 2}\n" for n in range(30)
    )
    texts = {
        "markup.csv": markup,
        "two rows.csv": "a,b\n1,2\n3,5\n",
        "constant.csv": "a;b\n" + "1,5;2\n" * 9,
        "unclear.csv": "a;b\n1.250;1\n2.500;2\n",
        "baskets.csv": "tea,milk\njam,tea,milk\ntea\n",
        "<i>notes&.txt": "One fish, two fish.\n\nRed fish <b>blue</b> fish.",
        "empty.csv": "",
        "letter.png": "Dear all",
        "broken.mlx": "no lecture",
    }
    if os.name == "nt":
        del texts["<i>notes&.txt"]
    samples = asset("samples").iterdir()
    pictures = [photo(folder / "photo.jpg", (300, 200)), photo(folder / "speck.png", (2, 2))]
    return sorted([*(written(folder / n, text) for n, text in texts.items()), *pictures, *samples])


def usable_in(parent):
    """With findChildren, PySide would keep each widget's wrapper for as long as the window."""
    for child in parent.children():
        if child.isWidgetType() and child.isVisible() and child.isEnabled():
            yield child
            yield from usable_in(child)


def resize(window, size):
    """Windows warns of a window that is larger than its screen."""
    room = window.screen().availableSize() - QSize(20, 60)
    window.resize(QSize(*size).boundedTo(room) if os.name == "nt" else QSize(*size))


class Monkey(logging.Handler):
    def __init__(self, window, folder, seed):
        super().__init__()
        self.window, self.folder, self.random = window, folder, random.Random(seed)
        self.files = [*awkward_files(folder), *ready_lectures().values()]
        self.faults, self.done, self.topics = Counter(), Counter(), set()
        self.trail = deque(maxlen=4)
        self.slowest = 0.0, ""
        self.weights = {
            self.click: 22, self.slide: 18, self.drag: 18, self.key: 20, self.pick: 8, self.type: 5,
            self.rare_key: 2, self.wheel: 5, self.wait: 2, self.open_topic: 1.2, self.load: 1,
            self.paste: 0.3, self.restyle: 0.3, self.choose_row: 1, self.hover: 8, self.select: 2,
            self.use_table: 8, self.study: 1,
        }  # fmt: skip

    def emit(self, record):
        self.fault(self.format(record))

    def fault(self, text):
        if text not in self.faults:
            print(
                f"\n{text}\n  after {list(self.trail)}\n  in {self.window.session.scene!r:.600}",
                file=sys.stderr,
            )
        self.faults[text] += 1

    def act(self):
        action = self.random.choices(list(self.weights), list(self.weights.values()))[0]
        if (dialog := self.dialog()) and (
            isinstance(dialog, QFileDialog) or self.random.random() < 0.2
        ):
            action = self.answer
        self.trail.append(action.__name__)
        start = time.perf_counter()
        try:
            action()
        except Exception:
            self.fault(traceback.format_exc())
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if action != self.wait:
            self.slowest = max(
                self.slowest,
                (
                    time.perf_counter() - start,
                    f"{action.__name__} in {self.window.session.entry.id}",
                ),
            )
        self.done[action.__name__] += 1
        self.topics.add(self.window.session.entry.id)

    def dialog(self):
        parent = self.window.controllers.dialogs.parent
        own = parent.findChildren(QDialog, options=Qt.FindChildOption.FindDirectChildrenOnly)
        shown = [each for each in own if each.isVisible()]
        return QApplication.activeModalWidget() or next(iter(shown), None)

    def root(self):
        windows = self.window, self.window.full_screen.presenter_view or self.window
        return self.dialog() or self.random.choice(windows)

    def study(self):
        if not self.dialog() and not self.window.workspace.appearance.presenting:
            switches.show_study_tab(
                self.window.workspace, self.random.choice(["lesson", "code", "practice"])
            )

    def one(self, *kinds):
        found = [widget for widget in usable_in(self.root()) if isinstance(widget, kinds)]
        return self.random.choice(found) if found else None

    def spot(self, widget, beyond=0.0):
        across, down = (self.random.uniform(-beyond, 1 + beyond) for _ in range(2))
        return QPointF(across * widget.width(), down * widget.height())

    def click(self):
        parts = self.window.page.parts.tabs
        if not self.dialog() and parts.isVisible() and self.random.random() < 0.1:
            QTest.mouseClick(
                parts, LEFT, pos=parts.tabRect(self.random.randrange(parts.count())).center()
            )
        elif (button := self.one(QAbstractButton)) and not getattr(button, "menu", lambda: None)():
            QTest.mouseClick(button, LEFT)

    def slide(self):
        if slider := self.one(QSlider):
            drag_pixels(slider, self.spot(slider), self.spot(slider, 0.2))

    def drag(self):
        if canvas := self.one(PlotView):
            places = [g.place(canvas.context) for g in canvas.plot.gestures] + [None]
            start = self.random.choice(places) or self.spot(canvas)
            drag_pixels(
                canvas, start, *(self.spot(canvas, 0.1) for _ in range(self.random.randrange(4)))
            )

    def wheel(self):
        if view := self.one(PlotView):
            wheel(view, self.spot(view), self.random.choice([-30, -3, 1, 3, 40]))

    def hover(self):
        if view := self.one(PlotView):
            hover(view, self.spot(view))

    def select(self):
        if view := self.one(PlotView):
            held = self.random.choice([Modifier.ShiftModifier, Modifier.AltModifier])
            drag_pixels(view, *(self.spot(view, 0.1) for _ in range(4)), modifiers=held)

    def key(self, keys=KEYS):
        root = self.root()
        if not root.isActiveWindow():
            root.activateWindow()
            QApplication.processEvents()
        target, key = root.focusWidget() or root, self.random.choice(keys)
        self.trail[-1] = key
        if not (key in ("Space", "Return") and getattr(target, "menu", lambda: None)()):
            press(root, key)
        if popup := QApplication.activePopupWidget():
            popup.close()

    def rare_key(self):
        self.key(RARE_KEYS)

    def pick(self):
        if (dropdown := self.one(QComboBox)) and dropdown.count():
            dropdown.showPopup()
            view = dropdown.view()
            view.setCurrentIndex(view.model().index(self.random.randrange(dropdown.count()), 0))
            QTest.keyClick(view, Qt.Key.Key_Return)

    def choose_row(self):
        if view := self.one(QAbstractItemView):
            at = self.spot(view).toPoint()
            QTest.mouseClick(
                view.viewport(), LEFT, pos=QPoint(self.random.choice([12, at.x()]), at.y() // 2)
            )

    def use_table(self):
        if not (table := self.one(TableView)):
            return
        part = self.random.choice([table, table, table, table.headings, table.verticalHeader()])
        spots = [self.spot(part.viewport()) for _ in range(self.random.choice([1, 1, 2]))]
        table.setFocus()
        drag_pixels(part, *spots)
        if self.random.random() < 0.2 and not QApplication.activePopupWidget():
            table.fill_menu(menu := table.new_menu())
            menu.popup(QPoint())
        QApplication.clipboard().setText(self.random.choice(PASTED))
        if menu := QApplication.activePopupWidget():
            self.random.choice(menu.actions()).trigger()
            menu.close()
        else:
            self.key(["1", "7", "X", "Del", "Ctrl+V", "Ctrl+C", "Ctrl+A", "Tab", "Return"])
            self.key(["Tab", "Return", "Down", "Esc"])

    def type(self):
        if field := self.one(QLineEdit, QPlainTextEdit):
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, self.random.choice(TYPED))
            QTest.keyClick(field, Qt.Key.Key_Return)

    def wait(self):
        QTest.qWait(self.random.choice([10, 40, 250]))

    def open_topic(self):
        if not QApplication.activeModalWidget():
            unseen = [entry.id for entry in registry.ENTRIES if entry.id not in self.topics]
            self.window.workspace.open_topic(self.random.choice(unseen or list(registry.BY_ID)))

    def load(self):
        if not QApplication.activeModalWidget():
            drop(self.window, path := self.random.choice(self.files))
            self.trail[-1] = path.name
            QTest.qWait(40)

    def paste(self):
        if not QApplication.activeModalWidget():
            (mime := QMimeData()).setText(
                self.random.choice(["a\tb\n1\t2\n3\t5\n4\t4", "some words here", " ", *PASTED])
            )
            self.window.controllers.loader.take(mime)

    def restyle(self):
        if self.random.random() < 0.5:
            self.window.menus.colors[self.random.choice(["light", "dark"])].trigger()
        elif not self.window.isFullScreen():
            any_size = self.random.randint(800, 1920), self.random.randint(560, 1080)
            resize(self.window, self.random.choice([*SIZES, *[any_size] * len(SIZES)]))

    def answer(self):
        dialog = self.dialog()
        if isinstance(dialog, QFileDialog) and self.random.random() < 0.7:
            path = self.random.choice(self.files)
            if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
                path = self.folder / f"saved {self.done.total()}"
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()
        else:
            dialog.reject()


def worker_answers(window):
    answers = []
    window.workspace.worker.submit(Job("monkey", iter, (["ready"],), on_value=answers.append))
    for _ in range(HANG_SECONDS * 10):
        if answers:
            break
        QTest.qWait(100)
    return bool(answers)


def deleted_but_held():
    """The product's own widgets that Qt has deleted, and Python cannot free."""
    QTest.qWait(100)
    gc.collect()
    own = (each for each in gc.get_objects() if issubclass(type(each), QWidget))
    return Counter(
        type(each).__name__
        for each in own
        if type(each).__module__.startswith("mlexplorer") and not shiboken6.isValid(each)
    )


def run(actions, seed, folder):
    os.environ["MLEXPLORER_HOME"] = str(folder / "home")
    os.environ["PYTHONWARNINGS"] = "error::RuntimeWarning"  # for the worker
    warnings.simplefilter("error", RuntimeWarning)
    start_qt(needs_display=True)
    # The system's own file dialogs take no events from Qt.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    window, _ = restored_window(registry.FIRST_TOPIC)
    monkey, samples, memory = Monkey(window, folder, seed), [], []
    logging.getLogger("mlexplorer").handlers = [monkey]
    sys.excepthook = lambda kind, error, trace: monkey.fault(
        "".join(traceback.format_exception(error))
    )
    # Qt without a display has no window manager, and says so.
    qInstallMessageHandler(lambda _, __, text: "This plugin does not" in text or monkey.fault(text))
    resize(window, SIZES[0])
    window.show()
    if not worker_answers(window):
        monkey.fault("The worker does not answer, so the run would try too little.")
    for done in range(1, actions + 1):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        monkey.act()
        if done % max(actions // 200, 1) == 0:
            release_memory()  # as the window does every 20 seconds, so that samples are alike
            with suppress(OSError):  # only Linux tells, and the worker may be between two lives
                samples.append([round(megabytes([pid])) for pid in processes(window)])
        if done % max(actions // 10, 1) == 0:
            # One sample swings by 60 MB with the window's size and the open data.
            memory.append([median_low(each) for each in zip(*samples, strict=False)])
            samples.clear()
            print(f"{done:,} actions, {memory[-1] or '?'} MB", file=sys.stderr)
    while dialog := monkey.dialog():
        dialog.reject()
    forget_lecture(window)
    window.controllers.presenter.leave()
    if held := deleted_but_held():
        monkey.fault(f"Deleted widgets are still held: {held}")
    closed = window.close()
    faulthandler.cancel_dump_traceback_later()
    qInstallMessageHandler(None)
    return {
        "faults": monkey.faults.total() + (not closed),
        "actions": dict(monkey.done),
        "topics": len(monkey.topics),
        "slowest_action": monkey.slowest,
        "megabytes_of_window_and_worker": memory,
    }


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.monkey", description=__doc__)
    parser.add_argument("--actions", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    faulthandler.enable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder:
        report = run(options.actions, options.seed, Path(folder))
    print(json.dumps(report))
    return int(report["faults"] > 0)


if __name__ == "__main__":
    sys.exit(main())
