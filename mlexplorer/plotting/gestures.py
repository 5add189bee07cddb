"""The ways to handle a plot: drag a handle, pick a place, draw a stroke."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, Qt

from mlexplorer.core.scene import Edit
from mlexplorer.models.arrays import Floats
from mlexplorer.plotting.context import PaintContext
from mlexplorer.plotting.plot import REACH, Drag, Gesture
from mlexplorer.widgets.theme import Ink, Opacity, Role, Size, Weight

_NUDGE = 8  # pixels per arrow key, unless a gesture has a step of its own

Move = Callable[[float, float], Edit | None]


class Grip(Enum):
    KNOB = Qt.CursorShape.OpenHandCursor
    CORNER = Qt.CursorShape.SizeFDiagCursor
    VERTICAL_LINE = Qt.CursorShape.SizeHorCursor
    HORIZONTAL_LINE = Qt.CursorShape.SizeVerCursor
    AREA = Qt.CursorShape.SizeAllCursor  # drawn by the view; (x, y) is its corner
    UNSEEN = Qt.CursorShape.PointingHandCursor  # on a mark that the view draws


@dataclass(frozen=True, eq=False)
class _Placed(Gesture):
    moves: ClassVar[tuple[str, ...]] = "x", "y"

    x: float
    y: float
    move: Move
    step: tuple[float, float] | None = None  # per arrow key, in data units

    def place(self, context: PaintContext) -> QPointF:
        return context.point(self.x, self.y)

    def nudge(self, context: PaintContext, right: int, down: int) -> Edit | None:
        if self.step:
            upward = context.y.high > context.y.low
            down = -down if upward else down
            return self.move(self.x + right * self.step[0], self.y + down * self.step[1])
        return self.move(*context.data_at(self.place(context) + QPointF(right, down) * _NUDGE))


@dataclass(frozen=True, eq=False)
class Handle(_Placed):
    """Something to drag. `move` gets its new position, which stays inside the axes."""

    grip: Grip = Grip.KNOB
    ink: Ink = Role.SELECTION
    extent: tuple[float, float] = (0, 0)  # of an AREA
    anywhere: bool = False  # a press anywhere in the plot fetches it
    has_knob: bool = field(default=True, kw_only=True)
    # Of a VERTICAL_LINE, where a knob at the bottom would hide the value that the line marks
    knob_on_top: bool = field(default=False, kw_only=True)

    def cursor_at(self, context: PaintContext, at: QPointF) -> Qt.CursorShape:
        return self.grip.value

    def only_clicks(self, context: PaintContext, at: QPointF, zoomed: bool) -> bool:
        return zoomed and self.anywhere and not replace(self, anywhere=False).grab(context, at)

    def place(self, context: PaintContext) -> QPointF:
        at = super().place(context)
        if self.grip is Grip.VERTICAL_LINE:
            area, reach = context.area, context.theme.px(REACH)
            at.setY(area.top() + reach if self.knob_on_top else area.bottom() - reach)
        elif self.grip is Grip.HORIZONTAL_LINE:
            at.setX(context.area.left() + context.theme.px(REACH))
        return at

    def grab(self, context: PaintContext, at: QPointF) -> Drag | None:
        offset, reach = self.place(context) - at, context.theme.px(REACH)
        if self.grip is Grip.AREA:
            hit = context.rect(self.x, self.y, *self.extent).contains(at)
        elif self.grip is Grip.VERTICAL_LINE:
            hit = abs(offset.x()) <= reach and context.room.contains(at)
        elif self.grip is Grip.HORIZONTAL_LINE:
            hit = abs(offset.y()) <= reach and context.room.contains(at)
        else:
            hit = QLineF(QPointF(), offset).length() <= reach
        if (
            self.anywhere
            and context.area.contains(at)
            and QLineF(QPointF(), offset).length() > reach
        ):
            return lambda to: self.move(*context.data_at(to))
        if not hit:
            return None
        # A click that does not move must not round the value that the handle stands for.
        return lambda to: None if to is at else self.move(*context.data_at(to + offset))

    def paint(self, context: PaintContext, active: bool) -> None:
        at, area, painter = self.place(context), context.area, context.painter
        near = context.room.adjusted(-1, -1, 1, 1).contains(at)
        if self.grip in (Grip.AREA, Grip.UNSEEN) or not near:
            return
        context.use(context.pen(self.ink, Weight.NORMAL if active else Weight.THIN))
        if self.grip is Grip.VERTICAL_LINE:
            painter.drawLine(QPointF(at.x(), area.top()), QPointF(at.x(), area.bottom()))
        elif self.grip is Grip.HORIZONTAL_LINE:
            painter.drawLine(QPointF(area.left(), at.y()), QPointF(area.right(), at.y()))
        if not self.has_knob:
            return
        radius = context.theme.radius(Size.LARGE) * 0.85
        if active:
            context.use(fill=self.ink, opacity=Opacity.FAINT)
            painter.drawEllipse(at, 2 * radius, 2 * radius)
        context.use(context.pen(self.ink), Role.CARD)
        painter.drawEllipse(at, radius, radius)


def without_knobs(gestures: Iterable[Gesture]) -> list[Gesture]:
    """For a figure. The line of a handle stays, since it marks the chosen value."""
    return [replace(each, has_knob=False) for each in gestures if isinstance(each, Handle)]


def whole_number_line(name: str, setting: str, value: int, low: int, high: int) -> Handle:
    """An upright line that sets a whole number along x, wherever the plot is pressed."""

    def choose(x: float, y: float) -> Edit:
        return {setting: min(max(round(x), low), high)}

    return Handle(name, value, 0, choose, (1, 0), Grip.VERTICAL_LINE, anywhere=True)


@dataclass(frozen=True, eq=False)
class Pick(_Placed):
    """Click or drag anywhere to choose a place; (x, y) is the one chosen now."""

    cursor = Qt.CursorShape.PointingHandCursor
    moves = ()

    def only_clicks(self, context: PaintContext, at: QPointF, zoomed: bool) -> bool:
        return zoomed

    def grab(self, context: PaintContext, at: QPointF) -> Drag | None:
        return (lambda to: self.move(*context.data_at(to))) if context.area.contains(at) else None


def step_picker(step: int, y: float) -> Pick:
    """Click a place along x to go to that step of the timeline."""
    return Pick("Step", step, y, lambda x, y: {"step": max(round(x), 0)}, (1, 0))


@dataclass(frozen=True, eq=False)
class Spot(Gesture):
    """A disc, in data units, that makes an edit when it is pressed."""

    cursor = Qt.CursorShape.PointingHandCursor

    x: float
    y: float
    radius: float
    edit: Edit

    def place(self, context: PaintContext) -> QPointF:
        return context.point(self.x, self.y)

    def grab(self, context: PaintContext, at: QPointF) -> Drag | None:
        x, y = context.data_at(at, clamp=False)
        return (lambda to: self.edit) if np.hypot(x - self.x, y - self.y) <= self.radius else None


@dataclass(frozen=True, eq=False)
class Stroke(Gesture):
    """Draw freehand. `finish` gets the whole path so far, (n, 2) in data units."""

    finish: Callable[[Floats], Edit | None]

    def grab(self, context: PaintContext, at: QPointF) -> Drag | None:
        path: list[tuple[float, float]] = []

        def extend(to: QPointF) -> Edit | None:
            path.append(context.data_at(to))
            return self.finish(np.array(path))

        return extend if context.area.contains(at) else None


def redrawn(knots: Floats, heights: ArrayLike, path: Floats) -> Floats:
    """A curve's heights at evenly spaced `knots`, after a stroke along `path` has replaced some."""
    result = np.array(heights, dtype=float)
    nearest = np.abs(path[:, :1] - knots).argmin(axis=1)
    for n, knot in enumerate(nearest):
        before = max(n - 1, 0)
        passed = (
            np.linspace(nearest[before], knot, abs(knot - nearest[before]) + 1).round().astype(int)
        )
        result[passed] = np.linspace(path[n, 1], path[before, 1], len(passed))[::-1]
    return result
