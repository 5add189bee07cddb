"""Makes the window as it was left, with its autosave and its error log."""

import logging
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from mlexplorer.app.autosave import Autosave, home
from mlexplorer.app.shell.window import Window
from mlexplorer.app.worker.client import ProcessWorker, Worker
from mlexplorer.data.room import release_memory

_LOG_BYTES = 1_000_000
_WIDTH_WITH_LESSON = 1280
_TIDYING_MS = 20_000


def restored_window(topic_id: str | None, worker: Worker | None = None) -> tuple[Window, Autosave]:
    autosave = Autosave(home(), worker or ProcessWorker(), topic_id)
    window = Window(autosave.workspace)
    screen = window.screen().availableSize()
    size = screen * 0.92
    window.resize(max(size.width(), min(screen.width(), _WIDTH_WITH_LESSON)), size.height())
    window.restoreGeometry(autosave.saved_geometry)
    autosave.setParent(window)
    autosave.geometry = window.full_screen.normal_geometry
    autosave.recovery.start(window.controllers.lecture_files.unless_unsaved)
    (tidying := QTimer(window, interval=_TIDYING_MS)).timeout.connect(lambda: _tidy(window))
    tidying.start()
    return window, autosave


def _tidy(window: Window) -> None:
    """It takes the time of a few frames, so it waits while anything moves."""
    workspace = window.workspace
    if not (workspace.player.playing or workspace.session.busy or QGuiApplication.mouseButtons()):
        release_memory()


def catch_errors(window: Window) -> None:
    """An unexpected error is shown in the open topic and logged; everything else goes on."""
    logger = logging.getLogger("mlexplorer")
    logger.handlers = [logging.StreamHandler()]
    with suppress(OSError):
        log = home() / "errors.log"
        file = RotatingFileHandler(log, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        logger.addHandler(file)
    sys.excepthook = lambda kind, error, trace: window.session.fail(error)
