"""What a mark paints on: a painter, the theme, and the map from data to pixels."""

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPaintEngine, QPainter, QPainterPath, QPen

from mlexplorer.models.arrays import Floats
from mlexplorer.widgets.axis import Axis
from mlexplorer.widgets.theme import Font, Ink, Opacity, Role, Theme, Weight

_FAR = 20_000  # pixels; Qt's rasterizer slows down and then overflows beyond about this
_LONGEST = 2000  # characters; no line has room for more
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def draw_text(painter: QPainter, baseline: QPointF, text: str) -> None:
    """In an SVG file as outlines, which need no font, under unseen text that can be searched."""
    if painter.paintEngine().type() != QPaintEngine.Type.SVG:
        painter.drawText(baseline, text)
        return
    outlines = QPainterPath()
    outlines.setFillRule(Qt.FillRule.WindingFill)
    outlines.addText(baseline, painter.font(), text)
    painter.fillPath(outlines, painter.pen().color())
    painter.setPen(Qt.GlobalColor.transparent)
    painter.drawText(baseline, _CONTROL.sub(" ", text))


def is_vector(painter: QPainter) -> bool:
    return painter.paintEngine().type() != QPaintEngine.Type.Raster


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


class Written(NamedTuple):
    text: str
    box: QRectF
    shortened: bool


@dataclass
class Stage:
    painter: QPainter
    theme: Theme
    vector: bool = False  # the painter writes a file that must stay sharp at any size
    area: QRectF = field(default_factory=QRectF)  # the pixels that the axes span
    room: QRectF = field(default_factory=QRectF)  # the pixels that marks and labels may use
    x: Axis = field(default_factory=lambda: Axis("", 0, 1))
    y: Axis = field(default_factory=lambda: Axis("", 0, 1))
    written: list[Written] = field(default_factory=list)

    def px(self, x: ArrayLike) -> Floats:
        return np.clip(self.area.left() + self.x.share(x) * self.area.width(), -_FAR, _FAR)

    def py(self, y: ArrayLike) -> Floats:
        return np.clip(self.area.bottom() - self.y.share(y) * self.area.height(), -_FAR, _FAR)

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(float(self.px(x)), float(self.py(y)))

    def rect(self, x: float, y: float, width: float, height: float) -> QRectF:
        return QRectF(self.point(x, y), self.point(x + width, y + height)).normalized()

    def data_at(self, at: QPointF, clamp: bool = True) -> tuple[float, float]:
        across = (at.x() - self.area.left()) / self.area.width()
        up = (self.area.bottom() - at.y()) / self.area.height()
        if clamp:
            across, up = min(max(across, 0), 1), min(max(up, 0), 1)
        return self.x.value(across), self.y.value(up)

    def pen(
        self,
        ink: Ink,
        weight: Weight = Weight.NORMAL,
        opacity: Opacity = Opacity.SOLID,
        dashed: bool = False,
    ) -> QPen:
        pen = QPen(self.theme.color(ink, opacity), self.theme.width(weight))
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if dashed:
            pen.setDashPattern([self.theme.px(length) / pen.widthF() for length in (8, 5)])
        return pen

    def halo(self, pen: QPen, ink: Ink = Role.PICTURE_SHADE) -> QPen:
        """A wider pen to draw first, so that a line shows on any background."""
        wider = QPen(pen)
        wider.setColor(self.theme.color(ink, Opacity.HALF))
        wider.setWidthF(pen.widthF() + self.theme.px(2.4))
        return wider

    def use(
        self, pen: QPen | None = None, fill: Ink | None = None, opacity: Opacity = Opacity.SOLID
    ) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen if pen is None else pen)
        self.painter.setBrush(
            Qt.BrushStyle.NoBrush if fill is None else self.theme.color(fill, opacity)
        )

    def lines(self, ends: Floats, pen: QPen) -> None:
        """Rows of (x0, y0, x1, y1) in pixels, in one call. Those out of sight are skipped."""
        top, bottom = self.room.top() - pen.widthF(), self.room.bottom() + pen.widthF()
        seen = (np.maximum(ends[:, 1], ends[:, 3]) >= top) & (
            np.minimum(ends[:, 1], ends[:, 3]) <= bottom
        )
        ends = ends[seen & np.isfinite(ends[:, 0] + ends[:, 2])]
        if len(ends):
            lines = PrimitiveArray(QLineF, 4)
            lines.resize(len(ends))
            lines.ndarray()[:] = ends
            self.painter.setPen(pen)
            self.painter.drawLines(*lines.drawargs())

    def rects(self, boxes: Floats) -> None:
        """Rows of (left, top, width, height) in pixels, with the present pen and brush."""
        if len(boxes):
            rects = PrimitiveArray(QRectF, 4)
            rects.resize(len(boxes))
            rects.ndarray()[:] = boxes
            self.painter.drawRects(*rects.drawargs())

    def text_width(self, text: str, font: Font = Font.SMALL) -> float:
        return QFontMetricsF(self.theme.font(font)).horizontalAdvance(text)

    def line_height(self, font: Font = Font.SMALL) -> float:
        return self.theme.font(font).pixelSize() * 1.25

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
        shown = self.shortened(text, font, self.room.width())
        wanted = self._box(shown, at, anchor, font)
        for shift in sorted(range(-shifts, shifts + 1), key=abs):
            box = wanted.translated(0, shift * wanted.height())
            box.moveLeft(min(max(box.left(), self.room.left()), self.room.right() - box.width()))
            box.moveTop(min(max(box.top(), self.room.top()), self.room.bottom() - box.height()))
            padded = box.adjusted(-2, 0.5, 2, -0.5)
            if not any(padded.intersects(other.box) for other in self.written):
                if backed:
                    self.use(fill=Role.CARD, opacity=Opacity.HALF)
                    for _ in range(2):
                        self.painter.drawRoundedRect(padded, 3, 3)
                self._write(shown, box, ink, font, shown != text)
                return

    def wrapped(self, text: str, font: Font, width: float) -> list[str]:
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self.text_width(f"{lines[-1]} {word}", font) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def shortened(self, text: str, font: Font, width: float) -> str:
        if not text.isprintable():
            text = _CONTROL.sub(" ", text)
        if self.text_width(text := text[:_LONGEST], font) <= width + 0.5:
            return text
        metrics = QFontMetricsF(self.theme.font(font))
        return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)

    def _box(self, text: str, at: QPointF, anchor: Anchor, font: Font) -> QRectF:
        width, height = self.text_width(text, font), self.line_height(font)
        across, down = anchor.value
        return QRectF(
            at.x() + (across - 1) * width / 2, at.y() + (down - 1) * height / 2, width, height
        )

    def _write(self, text: str, box: QRectF, ink: Ink, font: Font, shortened: bool) -> None:
        if text:
            self.written.append(Written(text, box, shortened))
            self.painter.setFont(self.theme.font(font))
            self.painter.setPen(self.theme.text_color(ink))
            draw_text(self.painter, QPointF(box.left(), box.top() + 0.79 * box.height()), text)
