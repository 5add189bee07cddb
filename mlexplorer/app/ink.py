"""The pen in use, and what has been drawn with it on each slide or part."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from mlexplorer.app.lecture import Lecture
from mlexplorer.core.lecture import Slide
from mlexplorer.core.look import PenTool, Stroke

Surface = Slide | tuple[str, str]  # outside a lecture, the ids of a topic and its part


class Ink(QObject):
    changed = Signal()

    def __init__(self, lecture: Lecture, surface: Callable[[], Surface]) -> None:
        """`surface` gives what is on screen to draw on."""
        super().__init__()
        self.pen: PenTool = ""
        self._lecture, self._surface = lecture, surface
        self._on_parts: dict[tuple[str, str], tuple[Stroke, ...]] = {}

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        surface = self._surface()
        return surface.ink if isinstance(surface, Slide) else self._on_parts.get(surface, ())

    def toggle_pen(self, tool: PenTool) -> None:
        self.pen = "" if tool == self.pen else tool
        self.changed.emit()

    def change(self, removed: Sequence[Stroke], added: Sequence[Stroke] = ()) -> None:
        """Ink on a lecture's slide is part of the lecture."""
        before = self.strokes
        after = (*(stroke for stroke in before if stroke not in removed), *added)
        if after == before:
            return
        if isinstance(surface := self._surface(), Slide):
            self._lecture.change(ink=after)
        else:
            self._on_parts[surface] = after
            self.changed.emit()

    def clear(self) -> None:
        self.change(self.strokes)

    def forget(self) -> None:
        self._on_parts = {}
