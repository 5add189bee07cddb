"""What a mark paints on: a painter, the theme, and the map from data to pixels."""

from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPen

from mlexplorer.models.arrays import Floats
from mlexplorer.plotting.axis import Axis
from mlexplorer.plotting.clipping import clipped_segments
from mlexplorer.widgets import text_drawing as lettering
from mlexplorer.widgets.theme import Font, Ink, Opacity, Role, Theme, Weight

_FAR = 1e6  # pixels; Qt's rasterizer overflows not far beyond this
_NEAR, _MARGIN = 2500, 60  # lines that reach further are cut before Qt gets them
_NO_PEN = QPen(Qt.PenStyle.NoPen)
_BOX = attrgetter("box")
_LINES, _RECTS = PrimitiveArray(QLineF, 4), PrimitiveArray(QRectF, 4)


class Anchor(Enum):
    """Where text lies relative to its point."""

    CENTER = 0, 0
    ABOVE = 0, -1
    BELOW = 0, 1
    LEFT = -1, 0
    RIGHT = 1, 0
    ABOVE_LEFT = -1, -1
    ABOVE_RIGHT = 1, -1
    BELOW_LEFT = -1, 1
    BELOW_RIGHT = 1, 1


class DrawnText(NamedTuple):
    text: str
    box: QRectF
    shortened: bool


@dataclass
class PaintContext:
    painter: QPainter
    theme: Theme
    vector: bool = False  # the painter writes a file that must stay sharp at any size
    area: QRectF = field(default_factory=QRectF)  # the pixels that the axes span
    room: QRectF = field(default_factory=QRectF)  # the pixels that marks and labels may use
    x: Axis = field(default_factory=lambda: Axis("", 0, 1))
    y: Axis = field(default_factory=lambda: Axis("", 0, 1))
    written: list[DrawnText] = field(default_factory=list)
    limits: tuple[Axis, Axis] | None = None  # x and y as they are without any zoom
    on_screen: bool = False
    shows_labels: bool = True

    def on(self, painter: QPainter) -> "PaintContext":
        """The same map, for a painter that has written nothing yet."""
        context = PaintContext(**vars(self))
        context.painter, context.vector, context.written = painter, lettering.is_vector(painter), []
        return context

    @property
    def is_zoomed(self) -> bool:
        return self.limits is not None and (self.x is not self.limits[0])

    def px(self, x: ArrayLike) -> Floats:
        return _within_reach(self.area.left() + self.x.fraction(x) * self.area.width())

    def py(self, y: ArrayLike) -> Floats:
        return _within_reach(self.area.bottom() - self.y.fraction(y) * self.area.height())

    def point(self, x: float, y: float) -> QPointF:
        if self.x.log or self.y.log or self.x.symlog_threshold or self.y.symlog_threshold:
            across, down = (float(at.clip(-_FAR, _FAR)) for at in (self.px(x), self.py(y)))
            return QPointF(across, down)
        # Labels ask for many single points, on which numpy would take ten times as long.
        area, (left, right), (bottom, top) = (
            self.area,
            (self.x.low, self.x.high),
            (self.y.low, self.y.high),
        )
        across = area.left() + float(x - left) / (right - left or 1) * area.width()
        down = area.bottom() - float(y - bottom) / (top - bottom or 1) * area.height()
        return QPointF(min(max(across, -_FAR), _FAR), min(max(down, -_FAR), _FAR))

    def rect(self, x: float, y: float, width: float, height: float) -> QRectF:
        return QRectF(self.point(x, y), self.point(x + width, y + height)).normalized()

    def data_at(self, at: QPointF, clamp: bool = True) -> tuple[float, float]:
        across = (at.x() - self.area.left()) / self.area.width()
        up = (self.area.bottom() - at.y()) / self.area.height()
        if not clamp:
            return self.x.value(across), self.y.value(up)
        x, y = self.x.value(min(max(across, 0), 1)), self.y.value(min(max(up, 0), 1))
        if self.limits:
            x, y = (sorted((v, a.low, a.high))[1] for v, a in zip((x, y), self.limits, strict=True))
        return x, y

    def written_values(self, x: float, y: float) -> dict[str, str]:
        """For a read-out, by the axes' names."""
        x_name, y_name = (axis.name.removesuffix(", log scale") for axis in (self.x, self.y))
        return {x_name or "x": self.x.text(x), y_name or "y": self.y.text(y)}

    def offers(self, at: QPointF) -> bool:
        """Whether a place is in sight, and within the axes as they are without any zoom."""
        return self.area.contains(at) and self.data_at(at) == self.data_at(at, clamp=False)

    def whole_area(self) -> QRectF:
        """The pixels that the axes span without any zoom, which may lie far out of sight."""
        if not (self.limits and self.is_zoomed):
            return self.area
        x, y = self.limits
        return self.rect(x.low, y.low, x.high - x.low, y.high - y.low)

    def beyond_room(self) -> QRectF:
        """A box to cut shapes to, so wide that no cut shows."""
        return self.room.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)

    def pen(
        self,
        ink: Ink,
        weight: Weight = Weight.NORMAL,
        opacity: Opacity = Opacity.SOLID,
        dashed: bool = False,
    ) -> QPen:
        return QPen(_pen(self.theme, ink, weight, opacity, dashed))

    def halo(self, pen: QPen, ink: Ink = Role.PICTURE_SHADE) -> QPen:
        """A wider pen to draw first, so that a line shows on any background."""
        wider = QPen(pen)
        wider.setColor(self.theme.color(ink, Opacity.HALF))
        wider.setWidthF(pen.widthF() + self.theme.px(2.4))
        return wider

    def use(
        self, pen: QPen | None = None, fill: Ink | None = None, opacity: Opacity = Opacity.SOLID
    ) -> None:
        self.painter.setPen(_NO_PEN if pen is None else pen)
        self.painter.setBrush(_brush(self.theme, fill, opacity))

    def lines(self, ends: Floats, pen: QPen) -> None:
        """Rows of (x0, y0, x1, y1) in pixels, in one call. Those out of sight are skipped."""
        if not (ends.min(initial=0) >= -_MARGIN and ends.max(initial=0) <= _NEAR):
            ends = clipped_segments(ends, self.beyond_room())
            ends = ends[~np.isnan(ends).any(axis=1)]
        if len(ends):
            self.painter.setPen(pen)
            self.painter.drawLines(*_filled(_LINES, ends))

    def rects(self, boxes: Floats) -> None:
        """Rows of (left, top, width, height) in pixels, with the present pen and brush."""
        if len(boxes):
            if not np.abs(boxes).max() <= _NEAR:
                box = self.beyond_room()
                ends = box.topLeft().toTuple(), box.bottomRight().toTuple()
                first, last = boxes[:, :2].clip(*ends), (boxes[:, :2] + boxes[:, 2:]).clip(*ends)
                boxes = np.hstack([first, last - first])
            self.painter.drawRects(*_filled(_RECTS, boxes))

    def text_width(self, text: str, font: Font = Font.SMALL) -> float:
        return lettering.text_width(self.theme, font, text)

    def line_height(self, font: Font = Font.SMALL) -> float:
        return round(font.pixels * self.theme.scale) * 1.25

    def text(
        self,
        text: str,
        at: QPointF,
        anchor: Anchor = Anchor.CENTER,
        ink: Ink = Role.TEXT,
        font: Font = Font.SMALL,
        width: float = _FAR,
    ) -> QRectF:
        """One line of plain text, shortened with … to `width`."""
        shown = self.shortened(text, font, width)
        box = self._box(shown, at, anchor, font)
        self._write(shown, box, ink, font, shown != text)
        return box

    def label(
        self,
        text: str,
        at: QPointF,
        anchor: Anchor = Anchor.CENTER,
        ink: Ink = Role.TEXT,
        font: Font = Font.SMALL,
        backed: bool = True,
        shifts: int = 2,
    ) -> None:
        """Text inside the plot. It moves up to `shifts` lines to avoid other text, or gives way."""
        if not self.shows_labels or (self.is_zoomed and not self.room.contains(at)):
            return
        shown = self.shortened(text, font, self.room.width())
        wanted = self._box(shown, at, anchor, font)
        for shift in sorted(range(-shifts, shifts + 1), key=abs):
            box = wanted.translated(0, shift * wanted.height())
            box.moveLeft(min(max(box.left(), self.room.left()), self.room.right() - box.width()))
            box.moveTop(min(max(box.top(), self.room.top()), self.room.bottom() - box.height()))
            padded = box.adjusted(-2, 0.5, 2, -0.5)
            if not any(map(padded.intersects, map(_BOX, self.written))):
                if backed:
                    self.use(fill=Role.CARD, opacity=Opacity.HALF)
                    for _ in range(2):
                        self.painter.drawRoundedRect(padded, 3, 3)
                self._write(shown, box, ink, font, shown != text)
                return

    def vertical_text(self, text: str, at: QPointF, ink: Ink, length: float) -> None:
        """Reads upward, to the right of `at`."""
        self.painter.save()
        self.painter.translate(at)
        self.painter.rotate(-90)
        box = self.text(text, QPointF(), Anchor.BELOW, ink, width=length)
        self.painter.restore()
        if box.width():
            turned = QRectF(at.x(), at.y() - box.width() / 2, box.height(), box.width())
            self.written[-1] = self.written[-1]._replace(box=turned)

    def in_two_lines(self, text: str, font: Font, width: float) -> list[str]:
        first, *rest = self.wrapped(text, font, width)
        return [line for line in (first, " ".join(rest)) if line]

    def wrapped(self, text: str, font: Font, width: float) -> list[str]:
        if self.text_width(text, font) <= width:
            return [text]
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self.text_width(f"{lines[-1]} {word}", font) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def shortened(self, text: str, font: Font, width: float) -> str:
        return lettering.shortened(self.theme, font, text, width)

    def _box(self, text: str, at: QPointF, anchor: Anchor, font: Font) -> QRectF:
        width, height = self.text_width(text, font), self.line_height(font)
        across, down = anchor.value
        return QRectF(
            at.x() + (across - 1) * width / 2, at.y() + (down - 1) * height / 2, width, height
        )

    def _write(self, text: str, box: QRectF, ink: Ink, font: Font, shortened: bool) -> None:
        if text:
            self.written.append(DrawnText(text, box, shortened))
            self.painter.setPen(_text_pen(self.theme, ink))
            baseline = QPointF(box.left(), box.top() + 0.79 * box.height())
            lettering.draw_text(self.painter, baseline, self.theme, font, text, self.vector)


@lru_cache(maxsize=512)
def _pen(theme: Theme, ink: Ink, weight: Weight, opacity: Opacity, dashed: bool) -> QPen:
    pen = QPen(theme.color(ink, opacity), theme.width(weight))
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashed:
        pen.setDashPattern([theme.px(length) / pen.widthF() for length in (8, 5)])
    return pen


@lru_cache(maxsize=512)
def _text_pen(theme: Theme, ink: Ink) -> QPen:
    return QPen(theme.text_color(ink))


@lru_cache(maxsize=512)
def _brush(theme: Theme, ink: Ink | None, opacity: Opacity) -> QBrush:
    return QBrush() if ink is None else QBrush(theme.color(ink, opacity))


def _within_reach(pixels: Floats) -> Floats:
    return np.maximum(np.minimum(pixels, _FAR**2), -(_FAR**2))


def _filled(primitives: Any, rows: Floats) -> Any:
    primitives.resize(len(rows))
    primitives.ndarray()[:] = rows
    return primitives.drawargs()
