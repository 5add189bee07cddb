"""Opening and saving the lecture, without ever losing an edit unasked."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from mlexplorer.app import switches
from mlexplorer.app.dialogs import Dialogs
from mlexplorer.app.lecturing.navigator import Navigator
from mlexplorer.app.worker import jobs, slide_jobs
from mlexplorer.app.worker.client import Job
from mlexplorer.app.workspace import Workspace
from mlexplorer.assets import asset
from mlexplorer.core.lecture import Slide, Unrestored, unrestored_notice
from mlexplorer.core.wording import percent
from mlexplorer.storage.atomic import FileStamp, is_read_only, remove_leftovers, stamp_of
from mlexplorer.storage.lecture_file import ENDING, ENDINGS
from mlexplorer.topics import registry

_READING, _SAVING = "reading a lecture", "saving"

Then = Callable[[], object]


def ready_lectures() -> dict[str, Path]:
    """The shipped lectures by chapter."""
    paths = {
        name: asset("lectures") / (name.lower().replace(" ", "-") + ENDING)
        for name in registry.chapters()
    }
    return {name: path for name, path in paths.items() if path.exists()}


class LectureFiles:
    def __init__(self, workspace: Workspace, navigator: Navigator, dialogs: Dialogs) -> None:
        self._workspace, self._navigator, self._dialogs = workspace, navigator, dialogs
        self._lecture, self._notices = workspace.lecture, workspace.notices
        self._worker = workspace.worker

    @property
    def would_lose_work(self) -> bool:
        self._lecture.check_file()
        return self._lecture.unsaved and bool(self._lecture.slides or self._lecture.path)

    def new(self) -> None:
        self.unless_unsaved(self._lecture.replace_all)
        switches.show_side(self._workspace, "lecture")

    def choose(self) -> None:
        self._dialogs.ask_for_files("Lectures", ENDINGS, lambda paths: self.open(paths[0]))

    def choose_to_merge(self) -> None:
        self._dialogs.ask_for_files("Lectures", ENDINGS, partial(self._add, jobs.open_lecture))

    def choose_pdf(self) -> None:
        self._dialogs.ask_for_files("PDF", [".pdf"], partial(self._add, slide_jobs.pdf_slides))

    def open(self, path: Path) -> None:
        """The file is read first, so that a refused one costs nothing."""
        self._worker.cancel(_READING)
        self._notices.report_work(f"Reading {path.name}…", partial(self._worker.cancel, _READING))
        stamp = stamp_of(path)

        def arrived(slides: list[Slide]) -> None:
            self._notices.clear()
            self.unless_unsaved(partial(self._take, path, stamp, slides))

        self._worker.submit(
            Job(_READING, jobs.open_lecture, (path,), arrived, self._notices.refuse)
        )

    def save(self, then: Then = lambda: None) -> None:
        path, elsewhere = self._lecture.path, {"Save as…": partial(self.save_as, then)}
        if path is None or path.suffix.lower() != ENDING:  # a file of version 1 stays as it is
            self.save_as(then)
        elif is_read_only(path):
            self._dialogs.ask(f"{path.name} is read-only.", {"Cancel": None, **elsewhere})
        elif stamp_of(path) not in (None, self._lecture.stamp):
            question = f"{path.name} has been changed elsewhere since you opened or saved it."
            answers = {"Overwrite it": partial(self._save_to, path, then), "Cancel": None}
            self._dialogs.ask(question, {**answers, **elsewhere})
        else:
            self._save_to(path, then)

    def save_as(self, then: Then = lambda: None) -> None:
        proposal = self._lecture.path or self._workspace.folder / f"{self._lecture.name}{ENDING}"
        self._dialogs.ask_where_to_save(
            "Save the lecture", proposal.with_suffix(ENDING), partial(self._save_to, then=then)
        )

    def unless_unsaved(self, then: Then) -> None:
        if self.would_lose_work:
            answers = {"Discard": then, "Cancel": None, "Save": partial(self.save, then)}
            self._dialogs.ask(f"Save the changes to “{self._lecture.name}”?", answers)
        else:
            then()

    def _add(self, read: Callable[[Path], Iterator[Any]], paths: list[Path]) -> None:
        """Inserts the slides of one file after another. `read` may first yield its progress."""
        path, stop, slides = paths[0], partial(self._worker.cancel, _READING), list[Slide]()

        def arrived(value: float | list[Slide]) -> None:
            if isinstance(value, list):
                slides.extend(value)
            else:
                self._notices.report_work(f"Reading {path.name}… {percent(value)}", stop)

        def done() -> None:
            self._notices.clear()
            self._navigator.insert(slides)
            if paths[1:]:
                self._lecture.choose((self._lecture.current or 0) + len(slides) - 1, False)
                self._add(read, paths[1:])

        arrived(0.0)
        self._worker.submit(Job(_READING, read, (path,), arrived, self._notices.refuse, done))

    def _save_to(self, path: Path, then: Then) -> None:
        edits, slides = self._lecture.edits, self._lecture.slides

        def saved() -> None:
            self._notices.clear()
            self._workspace.remember_file(path)
            if self._lecture.slides is slides:  # and not another lecture by now
                self._lecture.mark_saved(path, edits)
            then()

        def failed(error: Exception) -> None:
            remove_leftovers(path)  # the worker may have been killed while it wrote
            self._notices.refuse(error, {"Save as…": partial(self.save_as, then)})

        self._notices.report_work(f"Saving {path.name}…", partial(self._worker.cancel, _SAVING))
        work = path, tuple(slides)
        self._worker.submit(Job(_SAVING, jobs.save_lecture, work, on_failure=failed, on_done=saved))

    def _take(self, path: Path, stamp: FileStamp | None, slides: Sequence[Slide]) -> None:
        if shipped := next((n for n, file in ready_lectures().items() if file == path), None):
            self._lecture.replace_all(slides, shipped)
        else:
            self._lecture.replace_all(slides, path.stem, path, stamp)
            self._workspace.remember_file(path)
            remove_leftovers(path)
        whole = [n for n, slide in enumerate(slides) if not isinstance(slide.scene, Unrestored)]
        if whole:
            self._navigator.show(whole[0], 0)
        if len(whole) < len(slides):
            self._notices.say(unrestored_notice(slides))
