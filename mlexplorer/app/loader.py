"""Own data comes in by dialog, drop, paste or command line. All four end up here."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from mlexplorer.app import jobs
from mlexplorer.app.worker import Job
from mlexplorer.core.wording import listing
from mlexplorer.data import files
from mlexplorer.data.dataset import Dataset
from mlexplorer.problem import Problem
from mlexplorer.topics import registry

if TYPE_CHECKING:
    from mlexplorer.app.window import Window

_LANE = "reading"
_PASTED = "Pasted picture"
_OFFERED_TOPICS = 3


class Loader(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._folder = ""

    def choose(self) -> None:
        kinds = [kind for kind in self._wanted() if kind in files.ENDINGS] or list(files.ENDINGS)
        patterns = " ".join(f"*{e} *{e.upper()}" for kind in kinds for e in files.ENDINGS[kind])
        filters = (
            f"{listing([f'{kind}s' for kind in kinds]).capitalize()} ({patterns});;All files (*)"
        )
        dialog = QFileDialog(self._window, "Open", self._folder, filters)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
        dialog.filesSelected.connect(lambda names: self.open_paths([Path(name) for name in names]))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def open_paths(self, paths: Sequence[Path], anywhere: bool = False) -> None:
        """With `anywhere`, data that the open topic cannot use opens a topic that can."""
        self._folder = str(paths[0].parent)
        self._read(paths[0].name, files.read_files, paths, self._wanted(), anywhere=anywhere)

    def can_take(self, mime: QMimeData) -> bool:
        return mime.hasUrls() or mime.hasImage() or mime.hasText()

    def take(self, mime: QMimeData) -> None:
        """What was dropped or pasted."""
        encoded = [name for name in ("image/png", "image/jpeg") if mime.hasFormat(name)]
        if paths := [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]:
            self.open_paths(paths)
        elif encoded:
            self._read(
                _PASTED, files.read_content, mime.data(encoded[0]).data(), _PASTED, "picture"
            )
        elif mime.hasImage():
            from mlexplorer.data.reading.pictures import picture_from_pixels

            image = QImage(mime.imageData()).convertToFormat(QImage.Format.Format_RGBA8888)
            size = image.width(), image.height()
            self._read(_PASTED, picture_from_pixels, bytes(image.constBits()), size, _PASTED)
        elif mime.hasUrls():
            self._window.page.say("That is a web address. Save the file first, then open it.")
        elif mime.text().strip():
            self._read(
                "Pasted cells", files.read_content, mime.text().encode(), "Pasted cells", "table"
            )
        else:
            self._window.page.say(
                "There is nothing to paste. Copy a picture, cells or a file first."
            )

    def _wanted(self) -> list[str]:
        session = self._window.session
        return session.topic.accepted_kinds(session.topic.part_of(session.scene))

    def _read(
        self, name: str, reader: Callable[..., Dataset], *arguments: Any, anywhere: bool = False
    ) -> None:
        window = self._window
        window.worker.cancel(_LANE)
        waiting = window.page.message
        waiting.say(f"Reading {name}…", {"Stop": self._stop}, "notice")

        def deliver(data: Dataset) -> None:
            self._hide_waiting()
            self._deliver(data, anywhere)

        def refuse(error: Exception) -> None:
            self._hide_waiting()
            window.page.refuse(error)

        window.worker.submit(Job(_LANE, jobs.call, (reader, *arguments), deliver, refuse))

    def _stop(self) -> None:
        self._window.worker.cancel(_LANE)
        self._hide_waiting()

    def _hide_waiting(self) -> None:
        for page in self._window.pages.values():
            page.message.hide()

    def _deliver(self, data: Dataset, anywhere: bool) -> None:
        if data.KIND in self._wanted():
            self._use_in(self._window.session.entry.id, data)
            return
        able = registry.accepting(data.KIND)
        if anywhere:
            self._use_in(able[0].id, data)
            return
        offers = {
            entry.title: partial(self._use_in, entry.id, data) for entry in able[:_OFFERED_TOPICS]
        }
        self._window.page.say(
            f"This topic takes no {data.KIND}. Open {data.name} in:", offers, "notice"
        )

    def _use_in(self, topic_id: str, data: Dataset) -> None:
        self._hide_waiting()
        self._window.open_topic(topic_id)
        try:
            self._window.session.use(data)
        except Problem as problem:
            self._window.page.refuse(problem)
