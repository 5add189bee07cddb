"""Own data comes in by dialog, drop, paste or command line. All four end up here."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QImage

from mlexplorer.app.dialogs import Dialogs
from mlexplorer.app.notices import Remedies
from mlexplorer.app.opening.origin import Origin
from mlexplorer.app.worker import jobs
from mlexplorer.app.worker.client import Job
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.wording import count, listing
from mlexplorer.data import files
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.editing import exercise_table, free_name
from mlexplorer.data.table import Table
from mlexplorer.problem import Problem
from mlexplorer.storage import lecture_file
from mlexplorer.storage.lecture_file import is_lecture
from mlexplorer.topics import registry

_CHANNEL = "reading"
_ORIGINS = 8
_OF_WORDS = ("text",), ("baskets",)  # where pasted numbers are words or items


class Loader(QObject):
    answered = Signal(object)  # the dataset that was read and taken, or the Problem

    def __init__(
        self, workspace: Workspace, dialogs: Dialogs, open_lecture: Callable[[Path], None]
    ) -> None:
        super().__init__(workspace)
        self._workspace, self._notices = workspace, workspace.notices
        self.dialogs, self._open_lecture = dialogs, open_lecture
        self._origins: dict[Dataset, Origin] = {}
        workspace.data_forgotten.connect(lambda: self._origins.clear())

    def choose(self) -> None:
        wanted = () if self._workspace.at_start_page else self._wanted()
        kinds = [kind for kind in wanted if kind in files.ENDINGS] or list(files.ENDINGS)
        endings = [
            *(ending for kind in kinds for ending in files.ENDINGS[kind]),
            *lecture_file.ENDINGS,
        ]
        what = listing([*(kind.removesuffix("s") + "s" for kind in kinds), "lectures"])
        self.dialogs.ask_for_files(what.capitalize(), endings, self.open_paths)

    def choose_folder(self) -> None:
        self.dialogs.ask_for_files("Folders", (), self.open_paths)

    def open_paths(self, paths: Sequence[Path], anywhere: bool = False) -> None:
        """With `anywhere`, data that the open topic cannot use opens a topic that can."""
        paths = tuple(path.absolute() for path in paths)
        if len(paths) == 1 and is_lecture(paths[0]):
            self._open_lecture(paths[0])
        else:
            name = paths[0].name if len(paths) == 1 else count(len(paths), "file")
            self.read(Origin(name, self._wanted(), paths), anywhere)

    def can_take(self, mime: QMimeData) -> bool:
        return mime.hasUrls() or mime.hasImage() or mime.hasText()

    def take(self, mime: QMimeData) -> None:
        """What was dropped or pasted. A spreadsheet offers a picture of its cells too."""
        encoded = [name for name in ("image/png", "image/jpeg") if mime.hasFormat(name)]
        text, wanted = mime.text(), self._wanted()
        wants_picture = "picture" in wanted[:1] or not text.strip() or mime.hasUrls()
        if paths := [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]:
            self.open_paths(paths)
        elif encoded and wants_picture:
            content = bytes(mime.data(encoded[0]).data())
            self.read(Origin(self._pasted_name("image"), ("picture",), content=content))
        elif mime.hasImage() and wants_picture:
            from mlexplorer.data.reading.pictures import picture_from_pixels

            image = QImage(mime.imageData()).convertToFormat(QImage.Format.Format_RGBA8888)
            name = self._pasted_name("image")
            pixels = bytes(image.constBits()), (image.width(), image.height()), name
            self._submit(Origin(name, ("picture",)), False, picture_from_pixels, *pixels)
        elif mime.hasUrls():
            self._notices.say("That is a web address. Save the file first, then open it.")
        elif self._workspace.at_start_page and (table := exercise_table(text)):
            self._type_in(table, registry.SUGGESTED[table.KIND][0])
        elif wanted[:1] not in _OF_WORDS and (table := exercise_table(text)):
            self._place(table, False, partial(self._type_in, table))
        elif text.strip():
            kind = _pasted_kind(text, wanted)
            name = self._pasted_name("text" if kind == "text" else "cells")
            self.read(Origin(name, (kind,), content=text.encode("utf-8-sig", "replace")))
        else:
            self._notices.say("There is nothing to paste. Copy an image, text, cells or a file.")

    def read(self, origin: Origin, anywhere: bool = False) -> None:
        self._submit(origin, anywhere or self._workspace.at_start_page, Origin.read, origin)

    def preview(self, origin: Origin | None = None, problem: Exception | None = None) -> None:
        """Of the data in use, unless a file and the `problem` with it are given."""
        data = self._workspace.session.resolved().settings.data
        from mlexplorer.app.opening.preview import Preview

        preview = Preview(self.dialogs, origin or self._origins.get(data), problem or data)
        preview.reread.connect(self.read)
        self.answered.connect(preview.show_outcome)
        preview.show()

    def edit(self) -> None:
        from mlexplorer.app.opening.editors import open_editor

        open_editor(self.dialogs)

    def delete_work(self) -> None:
        """The painted or typed data in use."""
        session = self._workspace.session

        def delete(work: Dataset) -> None:
            session.library.remove(work)
            session.reset(without=work)

        if work := session.own_data():
            name = session.library.named(work, work).name
            self.dialogs.ask(f"Delete “{name}”?", {"Delete": partial(delete, work), "Cancel": None})

    def _wanted(self) -> tuple[str, ...]:
        session = self._workspace.session
        return tuple(session.topic.accepted_kinds(session.topic.part_of(session.scene)))

    def _pasted_name(self, what: str) -> str:
        return free_name(f"Pasted {what}", [data.name for data in self._workspace.library.datasets])

    def _submit(
        self, origin: Origin, anywhere: bool, reader: Callable[..., Dataset], *arguments: Any
    ) -> None:
        worker = self._workspace.worker
        worker.cancel(_CHANNEL)
        self._notices.report_work(f"Reading {origin.name}…", partial(worker.cancel, _CHANNEL))
        deliver, refuse = partial(self._deliver, origin, anywhere), partial(self._refuse, origin)
        worker.submit(Job(_CHANNEL, jobs.call, (reader, *arguments), deliver, refuse))

    def _refuse(self, origin: Origin, error: Exception) -> None:
        remedies: dict[str, Callable[[], object]] = {}
        with suppress(Problem):
            if origin.has_cells:
                remedies["Preview…"] = partial(self.preview, origin, error)
                if origin.paths and files.kind_of(origin.paths[0], ["text"]) == "text":
                    as_text = Origin(origin.name, ("text",), origin.paths)
                    remedies["Read as text"] = partial(self.read, as_text, anywhere=True)
        self._notices.refuse(error, remedies)
        self.answered.emit(error)

    def _deliver(self, origin: Origin, anywhere: bool, data: Dataset) -> None:
        data = self._workspace.library.shared(data)
        self._origins = dict([*self._origins.items(), (data, origin)][-_ORIGINS:])
        if len(origin.paths) == 1:
            self._workspace.remember_file(origin.paths[0])
        if not (data.KIND in self._wanted() or anywhere):
            self._workspace.library.add_opened(data, origin.paths)
        self._place(data, anywhere, partial(self._use_in, origin, data))

    def _place(self, data: Dataset, anywhere: bool, use_in: Callable[[str], None]) -> None:
        """In the open topic if it takes the data, and else in one that does."""
        able = list(map(registry.entry, registry.SUGGESTED[data.KIND]))
        if data.KIND in self._wanted():
            use_in(self._workspace.session.entry.id)
        elif anywhere:
            use_in(able[0].id)
        else:
            offers: Remedies = {entry.title: partial(use_in, entry.id) for entry in able}
            self._notices.say(f"This topic takes no {data.KIND}. Open {data.name} in:", offers)

    def _type_in(self, table: Table, topic_id: str) -> None:
        self._workspace.open_topic(topic_id)
        self._workspace.session.type_table(table)

    def _use_in(self, origin: Origin, data: Dataset, topic_id: str) -> None:
        self._workspace.open_topic(topic_id)
        self._workspace.session.use(
            data, partial(self._refuse, origin), partial(self._taken, origin, data)
        )

    def _taken(self, origin: Origin, data: Dataset) -> None:
        self._workspace.library.add_opened(data, origin.paths)
        self._workspace.selection.clear(data)  # an earlier file of that name had other rows
        self._workspace.session.changed.emit()
        if data.KIND in files.IN_CELLS or data.layout.word:
            # They may quote cells of unused columns, which the class must not see.
            is_private = not self._workspace.appearance.presenting
            resolved = (session := self._workspace.session).resolved()
            inputs = session.topic.used_columns(resolved) - {resolved.values.get("label")}
            notices = data.private_notices(inputs) if is_private else ()
            text = " ".join((f"Read {data.name} ({data.summary}).", *notices))
            remedies: dict[str, Callable[[], object]] = {"Preview…": self.preview}
            if is_private and (codes := data.layout.suspected):
                layout = replace(origin.layout, missing=origin.layout.missing + codes)
                again = partial(self.read, replace(origin, layout=layout))
                remedies = {"Treat as missing": again} | remedies
            self._notices.report_reading(text, remedies)
        else:
            self._notices.clear()
        self.answered.emit(data)


def _pasted_kind(text: str, wanted: Sequence[str]) -> str:
    has_tabs = all("\t" in line for line in text[:10_000].strip().splitlines()[:5])
    in_cells = has_tabs or files.is_wanted_matrix(text[:10_000].encode(errors="replace"), wanted)
    order = ("baskets", "table") if in_cells else ("baskets", "text", "table")
    return next((kind for kind in order if kind in wanted), "table" if in_cells else "text")
