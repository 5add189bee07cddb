"""Centroids: their regions, their look, and the gestures that move, add and remove them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from mlexplorer import api as ml


@dataclass(frozen=True, eq=False)
class VoronoiCells(ml.Mark):
    """The part of the plane that is nearest to each centroid."""

    centroids: ml.Floats

    def paint(self, context: ml.PaintContext) -> None:
        x, y = context.x, context.y
        box = [x.low + 1j * y.low, x.high + 1j * y.low, x.high + 1j * y.high, x.low + 1j * y.high]
        centers, edges = (self.centroids @ [1, 1j]).tolist(), []
        context.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for j, center in enumerate(centers):
            outline = [] if center in centers[:j] else box
            for other in centers:
                outline = _nearer_part(outline, center, other)
            xs, ys = context.px(np.real(outline)), context.py(np.imag(outline))
            context.use(fill=j, opacity=ml.Opacity.WASH)
            context.painter.drawPolygon(QPolygonF(list(map(QPointF, xs, ys))))
            edges.append(np.column_stack([xs, ys, np.roll(xs, 1), np.roll(ys, 1)]))
        context.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        ends = np.concatenate(edges)
        middles, area = (ends[:, :2] + ends[:, 2:]) / 2, context.area.adjusted(1, 1, -1, -1)
        inner = [area.contains(QPointF(*middle)) for middle in middles]
        context.lines(ends[inner], context.pen(ml.Role.NOISE, ml.Weight.HAIR))


def _nearer_part(outline: list[complex], center: complex, other: complex) -> list[complex]:
    """Sutherland-Hodgman clipping: the part of a convex outline nearer to `center` than `other`."""
    beyond = [((z - (center + other) / 2) * (other - center).conjugate()).real for z in outline]
    kept = []
    for n, (corner, here) in enumerate(zip(outline, beyond, strict=True)):
        if (beyond[n - 1] > 0) != (here > 0):
            kept.append(corner + (outline[n - 1] - corner) * here / (here - beyond[n - 1]))
        if here <= 0:
            kept.append(corner)
    return kept


@dataclass(frozen=True, eq=False)
class Swatches(ml.Mark):
    """Discs in colors of their own."""

    xy: ml.Floats
    colors: NDArray[np.uint8]

    def paint(self, context: ml.PaintContext) -> None:
        radius = context.theme.radius(ml.Size.LARGE)
        context.use(context.pen(ml.Role.TEXT, ml.Weight.THIN))
        for (x, y), color in zip(self.xy, self.colors.tolist(), strict=True):
            context.painter.setBrush(QColor(*color))
            context.painter.drawEllipse(context.point(x, y), radius, radius)

    def paint_key(self, context: ml.PaintContext, box: QRectF) -> None:
        context.use(context.pen(ml.Role.TEXT, ml.Weight.THIN))
        context.painter.drawEllipse(box.center(), box.height() / 3, box.height() / 3)

    def numbers(self) -> dict[str, Any]:
        return dict(zip(("red", "green", "blue"), self.colors.T, strict=True))


def _tray(context: ml.PaintContext) -> QPointF:
    """Not at the top right, where a zoomed plot has its button."""
    return context.area.bottomRight() - QPointF(1, 1) * context.theme.px(1.3 * ml.REACH)


def _is_on_tray(context: ml.PaintContext, at: QPointF) -> bool:
    return QLineF(at, _tray(context)).length() <= context.theme.px(ml.REACH)


@dataclass(frozen=True, eq=False)
class CentroidTray(ml.Gesture):
    """A corner from which new centroids are dragged, and to which they can be returned."""

    cursor = Qt.CursorShape.OpenHandCursor

    add: ml.Move

    def place(self, context: ml.PaintContext) -> QPointF:
        return _tray(context)

    def grab(self, context: ml.PaintContext, at: QPointF) -> ml.Drag | None:
        return (lambda to: self.add(*context.data_at(to))) if _is_on_tray(context, at) else None

    def nudge(self, context: ml.PaintContext, right: int, down: int) -> ml.Edit | None:
        return self.add(*context.data_at(context.area.center()))

    def paint(self, context: ml.PaintContext, active: bool) -> None:
        at, radius = _tray(context), context.theme.radius(ml.Size.HUGE)
        fill = ml.Role.ACCENT_TINT if active else ml.Role.CARD
        context.use(context.pen(ml.Role.ACCENT, ml.Weight.THIN), fill)
        context.painter.drawEllipse(at, radius, radius)
        for arm in QPointF(radius / 2, 0), QPointF(0, radius / 2):
            context.painter.drawLine(at - arm, at + arm)
        if context.on_screen and not (active or context.theme.projected):
            beside = at - QPointF(radius + context.theme.px(5), 0)
            context.label("drag out a centroid", beside, ml.Anchor.LEFT, ml.Role.MUTED, shifts=0)


@dataclass(frozen=True, eq=False)
class CentroidHandle(ml.Handle):
    remove: Callable[[], ml.Edit | None] = lambda: None

    def grab(self, context: ml.PaintContext, at: QPointF) -> ml.Drag | None:
        drag = super().grab(context, at)
        if drag is None:
            return None
        return lambda to: self.remove() if to is not at and _is_on_tray(context, to) else drag(to)
