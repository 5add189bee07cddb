"""A plot as a view describes it: axes, marks and gestures. Describing paints nothing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from mlexplorer.core.look import NO_ROWS, Zoom
from mlexplorer.core.scene import Edit
from mlexplorer.models.arrays import Ints
from mlexplorer.plotting.axis import Axis
from mlexplorer.plotting.context import PaintContext

REACH = 14  # pixels at scale 1 within which the pointer finds a handle or a point
OF_AN_AREA = 100  # the distance of a reading that anything more exact wins over


class Reading(NamedTuple):
    """What lies under the pointer."""

    title: str
    fields: Mapping[str, str]
    anchor: QPointF | QRectF | None = None  # what to highlight
    distance: float = 0  # in pixels; a line or an area adds some, so that a point on it wins
    row: int | None = None  # of the data, from 1


@dataclass(frozen=True, eq=False)
class Moving:
    """Something that travels to its new place when the step changes."""

    moves: ClassVar[tuple[str, ...]] = ()  # the fields that travel
    grows: ClassVar[bool] = False  # whether they may get longer on the way, as a curve does

    def moved(self, values: Mapping[str, Any], progress: float) -> Self:
        return replace(self, **values)


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark(Moving, ABC):
    """Something drawn in data coordinates. With a `label` it appears in the legend."""

    has_ghost: ClassVar[bool] = False  # whether it shows under the live plot when it is pinned
    is_backdrop: ClassVar[bool] = False  # whether it covers all that is under it
    has_cells: ClassVar[bool] = False  # whether a plot without axes can be zoomed for it
    key_fields: ClassVar[tuple[str, ...]] = ()  # all that its legend key depends on, if known

    label: str = ""
    still: bool = False  # set where the next step shows other things, which must not seem to move
    silent: bool = False  # set for a mere guide, which has no read-out

    @abstractmethod
    def paint(self, context: PaintContext) -> None: ...

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        """Draw its sample for the legend."""

    def read(self, context: PaintContext, at: QPointF) -> Reading | None:
        """What it shows at the pointer's place, if anything."""
        return None

    def numbers(self) -> dict[str, Any]:
        """What it shows, as equally long columns by name. "x" and "y" stand for the axes."""
        return {}


Drag = Callable[[QPointF], Edit | None]


@dataclass(frozen=True, eq=False)
class Gesture(Moving, ABC):
    """A way to handle a plot. It turns the pointer's position into an edit."""

    cursor: ClassVar[Qt.CursorShape] = Qt.CursorShape.CrossCursor

    name: str

    @abstractmethod
    def grab(self, context: PaintContext, at: QPointF) -> Drag | None:
        """What to call with each position of a drag that starts `at`, if it starts on this."""

    def only_clicks(self, context: PaintContext, at: QPointF, zoomed: bool) -> bool:
        """Whether it leaves a drag that starts there to the view, which pans."""
        return False

    def cursor_at(self, context: PaintContext, at: QPointF) -> Qt.CursorShape:
        return self.cursor

    def paint(self, context: PaintContext, active: bool) -> None:
        """Draw its handle, if it has one."""

    def place(self, context: PaintContext) -> QPointF | None:
        """Where it is. Without a place, the arrow keys move a pointer instead of `nudge`."""
        return None

    def nudge(self, context: PaintContext, right: int, down: int) -> Edit | None:
        return None

    def scroll(self, context: PaintContext, down: int) -> Edit | None:
        """What so many notches of the wheel do, on a plot that does not zoom."""
        return None


@dataclass(eq=False)
class Plot:
    title: str
    hint: str = ""  # how to handle it, beside the title where there is room
    note: str = ""  # a sentence under the title
    message: str = ""  # shown in the middle while there is nothing to draw
    x: Axis = field(default_factory=lambda: Axis("", 0, 1))
    y: Axis = field(default_factory=lambda: Axis("", 1, 0))
    has_axes: bool = False
    equal: bool = False
    marks: list[Mark] = field(default_factory=list)
    gestures: list[Gesture] = field(default_factory=list)
    hover: Callable[[float, float], Sequence[Mark]] | None = None  # marks for the pointer's place
    # The rest is set by the window, not by a view.
    zoom: Zoom | None = None
    is_pinned: bool = False
    selected: Ints = field(default_factory=lambda: NO_ROWS)  # for a table; points get rings
    describe_row: Callable[[Reading], Reading] | None = None

    @property
    def zoomable(self) -> bool:
        return self.has_axes or any(mark.has_cells for mark in self.marks)

    def axes(self, x: Axis, y: Axis, equal: bool = False) -> None:
        """With `equal`, one of the ranges widens until a unit is as long on both axes."""
        self.x, self.y, self.has_axes, self.equal = x, y, True, equal

    def space(self, width: float, height: float, equal: bool = True) -> None:
        """No axes: x runs right and y down from (0, 0), as in a picture."""
        self.x, self.y, self.equal = Axis("", 0, width), Axis("", height, 0), equal

    def add(self, *parts: Mark | Gesture) -> None:
        """Later marks cover earlier ones, and later gestures get the pointer first."""
        for part in parts:
            if isinstance(part, Mark):
                self.marks.append(part)
            else:
                self.gestures.append(part)


def looks_same(first: Any, second: Any) -> bool:
    """Whether two plots, or pieces of them, paint the same pixels. Functions do not count."""
    if first is second:
        return True
    if (kind := type(first)) is not type(second):
        return callable(first) and callable(second)
    if kind is np.ndarray:
        return (
            first.shape == second.shape
            and first.dtype == second.dtype
            and first.flat[:64].tobytes()
            == second.flat[:64].tobytes()  # most differences show here
            and first.tobytes() == second.tobytes()
        )
    if isinstance(first, list | tuple):
        return len(first) == len(second) and all(map(looks_same, first, second))
    if hasattr(kind, "__dataclass_fields__"):
        return all(map(looks_same, _values(first), _values(second)))
    return callable(first) or bool(first == second)


def _values(instance: Any) -> list[Any]:
    return [getattr(instance, name) for name in instance.__dataclass_fields__]
