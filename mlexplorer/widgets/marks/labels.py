"""Words inside a plot. They are plain text, stay within it, and never overlap each other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from mlexplorer.core.wording import number
from mlexplorer.models.arrays import Floats
from mlexplorer.widgets.many_texts import write_many
from mlexplorer.widgets.plot import Mark
from mlexplorer.widgets.stage import Anchor, Stage
from mlexplorer.widgets.theme import Font, Ink, Opacity, Role, Size, Weight

# Where a word may go around its dot, in half sizes of the word, the best first
_SIDES = (1, 0), (-1, 0), (0, -1), (0, 1), (1, -0.8), (1, 0.8), (-1, -0.8), (-1, 0.8)
_AROUND = np.concatenate(
    [_SIDES, np.multiply(_SIDES, (1.15, 1.6)), np.multiply(_SIDES, (1.2, 2.5))]
)
# Where a zone's name may go, as shares of its room, the best first
_ACROSS, _DOWN = np.array([3, 2, 4, 1, 5, 0, 6]) / 6, np.array([0, 5, 1, 4, 2, 3]) / 5


@dataclass(frozen=True, eq=False)
class Label(Mark):
    """Text at a point. Earlier labels win where there is no room for all."""

    x: float
    y: float
    text: str
    ink: Ink = Role.TEXT
    anchor: Anchor = Anchor.CENTER
    font: Font = Font.SMALL
    clear_of: Size = Size.NORMAL  # the size of the dot at that point
    backed: bool = True  # on a patch of the card's color
    shifts: int = 2  # how many lines it may move to avoid other text
    most: float | None = None  # its greatest width, in data units

    def paint(self, stage: Stage) -> None:
        across, down = self.anchor.value
        gap = stage.theme.radius(self.clear_of) + stage.theme.px(2)
        at = stage.point(self.x, self.y) + QPointF(across, down) * gap
        text = self.text
        if self.most:
            text = stage.shortened(
                text, self.font, stage.rect(self.x, self.y, self.most, 0).width()
            )
        stage.label(text, at, self.anchor, self.ink, self.font, self.backed, self.shifts)


@dataclass(frozen=True, eq=False)
class Words(Mark):
    """A table's row or column of texts, `step` apart from (x, y). They thin out where crowded."""

    x: float
    y: float
    step: tuple[float, float]
    texts: Sequence[str]
    ink: Ink = Role.MUTED
    font: Font = Font.SMALL

    def paint(self, stage: Stage) -> None:
        first = stage.point(self.x, self.y)
        move = stage.point(self.x + self.step[0], self.y + self.step[1]) - first
        (x, dx), (y, dy) = (first.x(), move.x()), (first.y(), move.y())
        every = math.ceil((stage.line_height(self.font) - 1) / abs(dy)) if dy else 1
        widths = [stage.text_width(text, self.font) for text in self.texts]
        crowded = dx and any(a + b > 2 * abs(dx) - 4 for a, b in pairwise(widths))
        room = abs(dx) - 2 if crowded else stage.room.width()
        placed = [
            (stage.shortened(self.texts[n], self.font, room), x + n * dx, y + n * dy, self.ink)
            for n in range(0, len(self.texts), every)
        ]
        write_many(stage, placed, Anchor.CENTER, self.font)


@dataclass(frozen=True, eq=False)
class Beside(Mark):
    """A word by each dot, as near as it can be without covering a dot or an earlier word."""

    xy: Floats
    texts: Sequence[str]
    looks: Sequence[tuple[Ink, Font]]

    def paint(self, stage: Stage) -> None:
        dots, room = np.column_stack([stage.px(self.xy[:, 0]), stage.py(self.xy[:, 1])]), stage.room
        radius = stage.theme.radius(Size.NORMAL)
        middles = np.concatenate([dots, np.full_like(dots, np.inf)])  # of the dots, then the words
        halves = np.full_like(middles, radius)
        half_room = np.array([room.width(), room.height()]) / 2
        center = half_room + np.array([room.left(), room.top()])
        for n, (text, (ink, font)) in enumerate(zip(self.texts, self.looks, strict=True)):
            text = stage.shortened(text, font, room.width() / 3)
            half = np.array([stage.text_width(text, font) + 4, stage.line_height(font) - 1]) / 2
            tried = dots[n] + _AROUND * (half + radius + 1)
            near_x, near_y = (
                np.abs(tried[:, [axis]] - middles[:, axis]) < half[axis] + halves[:, axis]
                for axis in (0, 1)
            )
            inside = (np.abs(tried - center) <= half_room - half).all(axis=1)
            free = inside & ~(near_x & near_y).any(axis=1)
            if free.any():
                middles[len(dots) + n], halves[len(dots) + n] = tried[free.argmax()], half
                stage.text(text, QPointF(*tried[free.argmax()]), ink=ink, font=font)

    def numbers(self) -> dict[str, Any]:
        return {"word": list(self.texts), "x": self.xy[:, 0], "y": self.xy[:, 1]}


@dataclass(frozen=True, eq=False)
class Zone(Mark):
    """A named stretch of the x axis. The name keeps clear of the (x, y) curves in `avoid`."""

    start: float
    end: float
    text: str
    ink: Ink = Role.MUTED
    avoid: tuple[tuple[ArrayLike, ArrayLike], ...] = ()
    strong: bool = False

    def paint(self, stage: Stage) -> None:
        left, right = stage.px([self.start, self.end])
        rect = QRectF(left, stage.area.top(), right - left, stage.area.height()) & stage.area
        opacity = Opacity.TINT if self.strong else Opacity.WASH
        stage.painter.fillRect(rect, stage.theme.color(self.ink, opacity))
        if self.text:
            stage.label(self.text, self._clear_place(stage, rect), ink=self.ink, backed=False)

    def _clear_place(self, stage: Stage, rect: QRectF) -> QPointF:
        """The top, the bottom or a height between; the middle, or else a side."""
        pad = stage.theme.px(5)
        half = np.array([stage.text_width(self.text), stage.line_height()]) / 2 + pad
        left, right = rect.left() + half[0], rect.right() - half[0]
        across = left + (right - left) * (_ACROSS if left < right else _ACROSS[:1])
        across = across.clip(stage.area.left() + half[0] - pad, stage.area.right() - half[0] + pad)
        down = rect.top() + half[1] + (rect.height() - 2 * half[1]) * _DOWN
        crossings = np.zeros((len(down), len(across)))
        for x, y in self.avoid:
            line = stage.px(x) + 1j * np.maximum(stage.py(y), -rect.height())
            passed = np.interp(np.arange(0, len(line) - 1, 1 / 20), np.arange(len(line)), line)
            near_x = np.abs(passed.real - across[:, None]) < half[0]
            near_y = np.abs(passed.imag - down[:, None]) < half[1]
            crossings += near_y.astype(float) @ near_x.T
        row, column = divmod(int(crossings.argmin()), len(across))
        return QPointF(across[column], down[row])


@dataclass(frozen=True, eq=False)
class OffChart(Mark):
    """An arrowhead at the top for each value that lies above the plot, with its number."""

    x: ArrayLike
    values: ArrayLike
    ink: Ink

    def paint(self, stage: Stage) -> None:
        x, values = np.broadcast_arrays(np.atleast_1d(self.x), self.values)
        above, size = values > stage.y.high, stage.theme.radius(Size.NORMAL) * 1.3
        top = stage.area.top()
        for across in stage.px(x[above]):
            corners = (0, -size / 3), (size, size), (-size, size)
            stage.use(stage.pen(Role.CARD, Weight.THIN), self.ink)
            head = QPolygonF([QPointF(across + a, top + b) for a, b in corners])
            stage.painter.drawPolygon(head)
            stage.use(fill=self.ink)
            stage.painter.drawPolygon(head)
        for across, value in zip(stage.px(x[above])[::-1], values[above][::-1], strict=True):
            at = QPointF(across, top + 1.5 * size)
            stage.label(number(value, 2), at, Anchor.BELOW, self.ink, Font.SMALL_BOLD, shifts=0)
