"""Exporting from the window."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QGuiApplication, QImage

from mlexplorer.app.dialogs import Dialogs
from mlexplorer.app.exporting import devices, writing
from mlexplorer.app.exporting.rows import write_rows
from mlexplorer.app.worker.client import Job
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.wording import percent
from mlexplorer.problem import Problem
from mlexplorer.storage.atomic import remove_leftovers

ALL_PLOTS, ONE_PLOT = QSize(1920, 1080), QSize(1200, 900)

Write = Callable[..., Iterator[float]]


class Export(QObject):
    """One file being written, in a process of its own: it paints, and Stop can end it at once."""

    def __init__(self, workspace: Workspace, write: Write, path: Path, *work: Any) -> None:
        super().__init__(workspace)
        self._exports, self._notices, self._path = workspace.exports, workspace.notices, path
        self._worker = type(workspace.worker)()
        workspace.closed.connect(self._end)
        self._exports[self] = path.name
        self._show(0)
        self._worker.submit(
            Job("export", write, (path, *work), self._show, self._failed, self._done)
        )

    def _show(self, done: float) -> None:
        self._notices.report_work(f"Writing {self._path.name}… {percent(done)}", self._end)

    def _failed(self, error: Exception) -> None:
        self._end()
        self._notices.refuse(error)

    def _done(self) -> None:
        self._end()
        self._notices.say_briefly(f"Saved {self._path.name}.")

    def _end(self) -> None:
        self._exports.pop(self, None)
        self._worker.close()
        remove_leftovers(self._path)
        self.deleteLater()


def export(dialogs: Dialogs, file_name: str, write: Write, *work: Any) -> None:
    """Asks where, and then starts `write(path, *work)`."""
    workspace = dialogs.workspace

    def start(path: Path) -> None:
        try:
            sources = {*workspace.recent, *workspace.library.paths, workspace.lecture.path}
            writing.require_not_data(path, filter(None, sources))
        except Problem as problem:
            workspace.notices.refuse(problem)
        else:
            Export(workspace, write, path, *work)

    dialogs.ask_where_to_save("Export", workspace.folder / file_name, start)


def save_rows(dialogs: Dialogs) -> None:
    session = dialogs.workspace.session
    if session.busy:
        dialogs.workspace.notices.say("The results were not ready. Save again once they are shown.")
    elif sheet := session.sheet():
        stem = re.sub(r"\.\w{1,4}\b|[^\w ()-]", "", sheet.table.name)
        export(dialogs, f"{stem} with {session.entry.id}.csv", write_rows, sheet)
    else:
        dialogs.workspace.notices.say("This data is no table. Export saves the plots’ numbers.")


def export_code(dialogs: Dialogs, ending: str) -> None:
    if view_state := dialogs.workspace.view_state():
        work = dialogs.workspace.session.scene, view_state, ALL_PLOTS, dialogs.workspace.theme
        export(dialogs, view_state.topic + ending, writing.write_scene, *work)


def copy_code(workspace: Workspace) -> None:
    from mlexplorer.app.coding.files import standalone_script

    def copy(script: str) -> None:
        QGuiApplication.clipboard().setText(script)
        workspace.notices.say_briefly(
            "The Python script is on the clipboard, with the data that it uses."
        )

    scene = workspace.session.scene.at(workspace.session.step)
    workspace.worker.submit(
        Job("code", standalone_script, (scene,), copy, workspace.notices.refuse)
    )


def copy_plots(workspace: Workspace) -> None:
    if view_state := workspace.view_state():
        size = ONE_PLOT if view_state.settings.enlarged else ALL_PLOTS
        paint = writing.picture_painter(view_state, size, workspace.appearance.export_theme(size))
        copy_picture(workspace, devices.image(size, paint))


def copy_picture(workspace: Workspace, picture: QImage) -> None:
    QGuiApplication.clipboard().setImage(picture)
    workspace.notices.say_briefly("The plots are on the clipboard.")
