"""Each kind of export as a job that yields the fraction done. The file is written last."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QRect, QSize

from mlexplorer.app.exporting import devices
from mlexplorer.app.exporting.handout.stops import stops_of
from mlexplorer.app.exporting.plots_picture import AS_IN_WINDOW, PictureStyle, paint_picture
from mlexplorer.app.qt_start import start_qt
from mlexplorer.app.worker import jobs
from mlexplorer.core.engine import ViewState
from mlexplorer.core.lecture import Slide
from mlexplorer.core.scene import END, Scene
from mlexplorer.core.wording import listing
from mlexplorer.data import files
from mlexplorer.problem import Problem
from mlexplorer.storage import lecture_file
from mlexplorer.storage.atomic import write_atomically
from mlexplorer.widgets.theme import Theme

ENDINGS = (*devices.STILLS, ".gif", ".csv", ".py", ".ipynb")
_HANDOUT_WRITERS = {".pdf": "pdf", ".html": "web_page", ".pptx": "powerpoint"}  # imported on use


def require_ending(path: Path, endings: Sequence[str], what: str = "") -> str:
    if path.suffix.lower() not in endings:
        raise Problem(f"{path.name} must end in {listing(endings, 'or')}{what}.")
    return path.suffix.lower()


def picture_painter(
    view_state: ViewState, size: QSize, theme: Theme, style: PictureStyle = AS_IN_WINDOW
) -> devices.Paint:
    room = QRect(0, 0, size.width(), size.height())
    return partial(
        paint_picture, room=room, view_state=view_state, theme=style.theme(theme, size), style=style
    )


def write_scene(
    path: Path,
    scene: Scene,
    view_state: ViewState,
    size: QSize,
    theme: Theme,
    until: int = END,
    motion: bool = True,
    style: PictureStyle = AS_IN_WINDOW,
) -> Iterator[float]:
    start_qt(needs_display=False)
    ending = require_ending(path, ENDINGS)
    if ending in (".py", ".ipynb"):
        from mlexplorer.app.coding.files import write_code

        yield from write_code(path, scene.at(view_state.result.step))
        return
    if ending == ".gif":
        from mlexplorer.app.exporting.gif import animated_gif

        theme = style.theme(theme, size)
        content = yield from animated_gif(scene, view_state, size, theme, until, motion, style)
    elif ending == ".csv":
        from mlexplorer.app.exporting.numbers import numbers_csv

        content = numbers_csv(scene.topic, view_state)
    else:
        content = devices.STILLS[ending](size, picture_painter(view_state, size, theme, style))
    write_atomically(path, content)


def write_handout(
    path: Path, name: str, slides: Sequence[Slide], private: bool = False
) -> Iterator[float]:
    """With `private`, it holds the notes and the answers."""
    start_qt(needs_display=False)
    ending = require_ending(path, [*_HANDOUT_WRITERS, lecture_file.ENDING], " for a handout")
    if not slides:
        raise Problem("The lecture has no slides yet. Add one first.")
    if ending == lecture_file.ENDING:
        kept = slides if private else [slide.for_students for slide in slides]
        list(jobs.save_lecture(path, kept))
        return
    writer = import_module(f"{__package__}.handout.{_HANDOUT_WRITERS[ending]}")
    stops = stops_of(slides, private, writer.LINE_BY_LINE)
    write_atomically(path, (yield from writer.written(name, len(slides), stops)))


def require_not_data(path: Path, sources: Iterable[Path]) -> None:
    """An export never replaces a file that data was read from, or a document of such a folder."""
    for source in sources if path.exists() else ():
        with suppress(OSError):
            in_folder = path.suffix.lower() in files.ENDINGS["text"] and source.samefile(
                path.parent
            )
            if in_folder or source.samefile(path):
                raise Problem(f"{path.name} is a file that you opened. Export to another file.")
