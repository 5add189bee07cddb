"""Centroids: their regions, their look, and the gestures that move, add and remove them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from mlexplorer.core.scene import Edit
from mlexplorer.models.arrays import Floats
from mlexplorer.widgets.gestures import REACH, Handle, Move
from mlexplorer.widgets.plot import Drag, Gesture, Mark
from mlexplorer.widgets.stage import Anchor, Stage
from mlexplorer.widgets.theme import Opacity, Role, Size, Weight


@dataclass(frozen=True, eq=False)
class Regions(Mark):
    """The part of the plane that is nearest to each centroid."""

    centroids: Floats

    def paint(self, stage: Stage) -> None:
        x, y = stage.x, stage.y
        box = [
            complex(*corner)
            for corner in ((x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high))
        ]
        centers, edges = (self.centroids @ [1, 1j]).tolist(), []
        stage.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for j, center in enumerate(centers):
            outline = [] if center in centers[:j] else box
            for other in centers:
                outline = _nearer_part(outline, center, other)
            xs, ys = stage.px(np.real(outline)), stage.py(np.imag(outline))
            stage.use(fill=j, opacity=Opacity.WASH)
            stage.painter.drawPolygon(QPolygonF(list(map(QPointF, xs, ys))))
            edges.append(np.column_stack([xs, ys, np.roll(xs, 1), np.roll(ys, 1)]))
        stage.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        ends = np.concatenate(edges)
        middles, area = (ends[:, :2] + ends[:, 2:]) / 2, stage.area.adjusted(1, 1, -1, -1)
        inner = [area.contains(QPointF(*middle)) for middle in middles]
        stage.lines(ends[inner], stage.pen(Role.NOISE, Weight.HAIR))


def _nearer_part(outline: list[complex], center: complex, other: complex) -> list[complex]:
    """A convex outline, cut where `other` becomes nearer than `center`."""
    beyond = [((z - (center + other) / 2) * (other - center).conjugate()).real for z in outline]
    kept = []
    for n, (corner, here) in enumerate(zip(outline, beyond, strict=True)):
        if (beyond[n - 1] > 0) != (here > 0):
            kept.append(corner + (outline[n - 1] - corner) * here / (here - beyond[n - 1]))
        if here <= 0:
            kept.append(corner)
    return kept


@dataclass(frozen=True, eq=False)
class Swatches(Mark):
    """Discs in colors of their own."""

    xy: Floats
    colors: NDArray[np.uint8]

    def paint(self, stage: Stage) -> None:
        radius = stage.theme.radius(Size.LARGE)
        stage.use(stage.pen(Role.TEXT, Weight.THIN))
        for (x, y), color in zip(self.xy, self.colors.tolist(), strict=True):
            stage.painter.setBrush(QColor(*color))
            stage.painter.drawEllipse(stage.point(x, y), radius, radius)

    def paint_key(self, stage: Stage, box: QRectF) -> None:
        stage.use(stage.pen(Role.TEXT, Weight.THIN))
        stage.painter.drawEllipse(box.center(), box.height() / 3, box.height() / 3)

    def numbers(self) -> dict[str, Any]:
        return dict(zip(("red", "green", "blue"), self.colors.T, strict=True))


def _bench(stage: Stage) -> QPointF:
    return stage.area.topRight() + QPointF(-1, 1) * stage.theme.px(1.3 * REACH)


def _is_on_bench(stage: Stage, at: QPointF) -> bool:
    return QLineF(at, _bench(stage)).length() <= stage.theme.px(REACH)


@dataclass(frozen=True, eq=False)
class Bench(Gesture):
    """A corner from which new centroids are dragged, and to which they can be returned."""

    cursor = Qt.CursorShape.OpenHandCursor

    add: Move

    def place(self, stage: Stage) -> QPointF:
        return _bench(stage)

    def grab(self, stage: Stage, at: QPointF) -> Drag | None:
        return (lambda to: self.add(*stage.data_at(to))) if _is_on_bench(stage, at) else None

    def nudge(self, stage: Stage, right: int, down: int) -> Edit | None:
        return self.add(*stage.data_at(stage.area.center()))

    def paint(self, stage: Stage, active: bool) -> None:
        at, radius = _bench(stage), stage.theme.radius(Size.HUGE)
        stage.use(stage.pen(Role.ACCENT, Weight.THIN), Role.ACCENT_TINT if active else Role.CARD)
        stage.painter.drawEllipse(at, radius, radius)
        for arm in QPointF(radius / 2, 0), QPointF(0, radius / 2):
            stage.painter.drawLine(at - arm, at + arm)
        if not active:
            beside = at - QPointF(radius + stage.theme.px(5), 0)
            stage.label("drag one out, or back", beside, Anchor.LEFT, Role.MUTED, shifts=0)


@dataclass(frozen=True, eq=False)
class CentroidHandle(Handle):
    remove: Callable[[], Edit | None] = lambda: None

    def grab(self, stage: Stage, at: QPointF) -> Drag | None:
        drag = super().grab(stage, at)
        if drag is None:
            return None
        return lambda to: self.remove() if to is not at and _is_on_bench(stage, to) else drag(to)
