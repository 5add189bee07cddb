"""Points, from one to a million."""

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen, QPixmap, QTransform

from mlexplorer.models.arrays import Floats
from mlexplorer.widgets.plot import Mark
from mlexplorer.widgets.stage import Stage
from mlexplorer.widgets.theme import Ink, Opacity, Role, Size, Theme, Weight

_MOST_DRAWN = 6000  # beyond this, points are stamped into one image


class Shape(Enum):
    """A pyqtgraph symbol, and the factor that makes it look as large as the circle."""

    CIRCLE = "o", 1.0
    TRIANGLE = "t1", 1.2
    SQUARE = "s", 0.9
    DIAMOND = "d", 1.35
    DOWN = "t", 1.2
    PLUS = "+", 1.25
    STAR = "star", 1.45
    CROSS = "x", 1.3


def shape_of(category: int) -> Shape:
    """Color is never the only cue: each category has a shape too."""
    return list(Shape)[category % len(Shape)]


def size_for(count: int) -> Size:
    return Size.NORMAL if count <= 400 else Size.SMALL if count <= 4000 else Size.SPECK


@dataclass(frozen=True, eq=False)
class Dots(Mark):
    x: ArrayLike
    y: ArrayLike
    ink: Ink
    shape: Shape = Shape.CIRCLE
    size: Size | None = None  # None suits the size to their number
    hollow: bool = False
    opacity: Opacity = Opacity.SOLID

    def paint(self, stage: Stage) -> None:
        xs, ys = (a.ravel() for a in np.broadcast_arrays(stage.px(self.x), stage.py(self.y)))
        room, size = stage.room, self.size or size_for(len(xs))
        seen = (
            (xs >= room.left()) & (xs <= room.right()) & (ys >= room.top()) & (ys <= room.bottom())
        )
        xs, ys = xs[seen], ys[seen]
        if len(xs) > _MOST_DRAWN:
            self._stamp(stage, xs, ys)
        elif stage.vector:
            for x, y in zip(xs, ys, strict=True):
                _paint_dot(stage.painter, QPointF(x, y), stage.theme, *self._look(size))
        elif len(xs):
            self._blit(stage, xs, ys, size)

    def paint_key(self, stage: Stage, box: QRectF) -> None:
        _paint_dot(stage.painter, box.center(), stage.theme, *self._look(Size.NORMAL))

    def numbers(self) -> dict[str, Any]:
        x, y = np.broadcast_arrays(self.x, self.y)
        return {"x": x.ravel(), "y": y.ravel()}

    def _look(self, size: Size) -> tuple[Ink, Shape, Size, bool, Opacity]:
        return self.ink, self.shape, size, self.hollow, self.opacity

    def _blit(self, stage: Stage, xs: Floats, ys: Floats, size: Size) -> None:
        ratio = stage.painter.device().devicePixelRatioF()
        sprite = _sprite(stage.theme, ratio, self._look(size))
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(xs))
        rows = fragments.ndarray()
        rows[:, 0], rows[:, 1] = np.rint(xs * ratio) / ratio, np.rint(ys * ratio) / ratio
        rows[:, 2:] = 0, 0, sprite.width(), sprite.height(), 1 / ratio, 1 / ratio, 0, 1
        stage.painter.drawPixmapFragments(*fragments.drawargs(), sprite)  # type: ignore[call-arg]

    def _stamp(self, stage: Stage, xs: Floats, ys: Floats) -> None:
        room, grain = stage.room, max(2, stage.theme.px(2))
        height, width = int(room.height() / grain) + 1, int(room.width() / grain) + 1
        pixels = np.zeros((height, width), np.uint32)
        rows, columns = ((ys - room.top()) / grain), ((xs - room.left()) / grain)
        color = stage.theme.color(self.ink, self.opacity).rgba()
        pixels[rows.astype(np.intp), columns.astype(np.intp)] = color
        image = pg.functions.ndarray_to_qimage(pixels, QImage.Format.Format_ARGB32)
        target = QRectF(room.left(), room.top(), width * grain, height * grain)
        stage.painter.drawImage(target, image)


def _paint_dot(
    painter: QPainter,
    at: QPointF,
    theme: Theme,
    ink: Ink,
    shape: Shape,
    size: Size,
    hollow: bool,
    opacity: Opacity,
) -> None:
    symbol, factor = shape.value
    across = 2 * theme.radius(size) * factor
    path: QPainterPath = QTransform(across, 0, 0, across, at.x(), at.y()).map(Symbols[symbol])
    color = theme.color(ink, opacity)
    if hollow:
        weight = Weight.NORMAL if size.value > Size.NORMAL.value else Weight.THIN
        painter.strokePath(path, QPen(color, theme.width(weight)))
        return
    if size.value >= Size.NORMAL.value:  # a rim keeps overlapping points apart
        painter.strokePath(path, QPen(theme.color(Role.CARD, opacity), theme.width(Weight.THIN)))
    painter.fillPath(path, color)


@lru_cache(maxsize=256)
def _sprite(theme: Theme, ratio: float, look: tuple[Ink, Shape, Size, bool, Opacity]) -> QPixmap:
    _, shape, size, _, _ = look
    half = int((theme.radius(size) * shape.value[1] + theme.width(Weight.NORMAL)) * ratio) + 1
    sprite = QPixmap(2 * half, 2 * half)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        _paint_dot(painter, QPointF(half, half) / ratio, theme, *look)
    return sprite
