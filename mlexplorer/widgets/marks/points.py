"""Points, from one to a million."""

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPixmap, QTransform

from mlexplorer.models.arrays import Bools, Floats, Ints
from mlexplorer.widgets.plot import Mark
from mlexplorer.widgets.stage import Stage
from mlexplorer.widgets.theme import Ink, Opacity, Role, Size, Theme, Weight

_MOST_DRAWN = 6000  # beyond this, points are stamped into one image
_BLEND_STEPS = 8
CATEGORY_COLORS = 10  # after which the theme repeats them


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


class _Look(NamedTuple):
    rgba: int
    shape: Shape
    size: Size
    hollow: bool = False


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
        look, seen = self._look(stage, self.size or size_for(len(xs))), _in_sight(stage, xs, ys)
        if np.count_nonzero(seen) > _MOST_DRAWN:
            _stamp(stage, xs[seen], ys[seen], look.rgba)
        else:
            _draw(stage, xs[seen], ys[seen], look)

    def paint_key(self, stage: Stage, box: QRectF) -> None:
        _paint_dot(stage.painter, box.center(), stage.theme, self._look(stage, Size.NORMAL))

    def numbers(self) -> dict[str, Any]:
        x, y = np.broadcast_arrays(self.x, self.y)
        return {"x": x.ravel(), "y": y.ravel()}

    def _look(self, stage: Stage, size: Size) -> _Look:
        rgba = stage.theme.color(self.ink, self.opacity).rgba()
        return _Look(rgba, self.shape, size, self.hollow)


@dataclass(frozen=True, eq=False)
class GroupedDots(Mark):
    """Points in the color and shape of their category, however many there are. −1 is gray."""

    xy: Floats
    groups: Ints
    shapes: Ints | None = None  # another category for the shape to show
    size: Size | None = None
    hollow: bool = False

    def paint(self, stage: Stage) -> None:
        inks: list[Ink] = [*range(CATEGORY_COLORS), Role.NOISE]
        palette = np.array([stage.theme.color(ink).rgba() for ink in inks], np.uint32)
        colors = palette[np.where(self.groups < 0, -1, self.groups % CATEGORY_COLORS)]
        shapes = np.maximum(self.groups if self.shapes is None else self.shapes, 0)
        _draw_mixed(stage, self.xy, colors, shapes, self.size, self.hollow)

    def paint_key(self, stage: Stage, box: QRectF) -> None:
        Dots(0, 0, Role.TRAINING, hollow=self.hollow).paint_key(stage, box)

    def numbers(self) -> dict[str, Any]:
        return {"x": self.xy[:, 0], "y": self.xy[:, 1], "cluster": self.groups + 1}


@dataclass(frozen=True, eq=False)
class BlendedDots(Mark):
    """Each point mixes the categories' colors by its `shares`, and has the shape of the largest."""

    xy: Floats
    shares: Floats  # (n, categories); each row sums to 1

    def paint(self, stage: Stage) -> None:
        categories = self.shares.shape[1]
        palette = np.array([stage.theme.color(n).getRgb() for n in range(categories)], np.float32)
        steps = np.rint(self.shares * max(_BLEND_STEPS, categories))  # few colors, few sprites
        mixed = (steps @ palette / np.maximum(steps.sum(axis=1), 1)[:, None]).astype(np.uint32)
        colors = 0xFF000000 | mixed[:, 0] << 16 | mixed[:, 1] << 8 | mixed[:, 2]
        _draw_mixed(stage, self.xy, colors, self.shares.argmax(axis=1), None, False)

    def paint_key(self, stage: Stage, box: QRectF) -> None:
        first, second = (np.array(stage.theme.color(n).getRgb()) for n in (0, 1))
        for share in (0, 0.5, 1):
            color = QColor(*np.rint(first + share * (second - first)).astype(int).tolist())
            at = box.center() + QPointF((share - 0.5) * 0.65 * box.width(), 0)
            _paint_dot(
                stage.painter, at, stage.theme, _Look(color.rgba(), Shape.CIRCLE, Size.NORMAL)
            )

    def numbers(self) -> dict[str, Any]:
        shares = {f"share {n}": column for n, column in enumerate(self.shares.T, 1)}
        return {"x": self.xy[:, 0], "y": self.xy[:, 1], **shares}


def _in_sight(stage: Stage, xs: Floats, ys: Floats) -> Bools:
    room = stage.room
    return (xs >= room.left()) & (xs <= room.right()) & (ys >= room.top()) & (ys <= room.bottom())


def _draw_mixed(
    stage: Stage, xy: Floats, colors: Ints, shapes: Ints, size: Size | None, hollow: bool
) -> None:
    xs, ys = stage.px(xy[:, 0]), stage.py(xy[:, 1])
    seen = _in_sight(stage, xs, ys)
    if np.count_nonzero(seen) > _MOST_DRAWN:
        _stamp(stage, xs[seen], ys[seen], colors[seen])
        return
    xs, ys = xs[seen], ys[seen]
    looks = colors[seen].astype(np.int64) * len(Shape) + shapes[seen] % len(Shape)
    for code in sorted(set(looks.tolist())):
        (rgba, shape), alike = divmod(code, len(Shape)), looks == code
        look = _Look(rgba, shape_of(shape), size or size_for(len(xy)), hollow)
        _draw(stage, xs[alike], ys[alike], look)


def _draw(stage: Stage, xs: Floats, ys: Floats, look: _Look) -> None:
    if stage.vector:
        for x, y in zip(xs, ys, strict=True):
            _paint_dot(stage.painter, QPointF(x, y), stage.theme, look)
    elif len(xs):
        ratio = stage.painter.device().devicePixelRatioF()
        sprite = _sprite(stage.theme, ratio, look)
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(xs))
        rows = fragments.ndarray()
        rows[:, 0], rows[:, 1] = np.rint(xs * ratio) / ratio, np.rint(ys * ratio) / ratio
        rows[:, 2:] = 0, 0, sprite.width(), sprite.height(), 1 / ratio, 1 / ratio, 0, 1
        stage.painter.drawPixmapFragments(*fragments.drawargs(), sprite)  # type: ignore[call-arg]


def _stamp(stage: Stage, xs: Floats, ys: Floats, rgba: int | Ints) -> None:
    room, grain = stage.room, max(2, stage.theme.px(2))
    height, width = int(room.height() / grain) + 1, int(room.width() / grain) + 1
    pixels = np.zeros((height, width), np.uint32)
    rows, columns = ((ys - room.top()) / grain), ((xs - room.left()) / grain)
    pixels[rows.astype(np.intp), columns.astype(np.intp)] = rgba
    image = pg.functions.ndarray_to_qimage(pixels, QImage.Format.Format_ARGB32)
    target = QRectF(room.left(), room.top(), width * grain, height * grain)
    stage.painter.drawImage(target, image)


def _paint_dot(painter: QPainter, at: QPointF, theme: Theme, look: _Look) -> None:
    symbol, factor = look.shape.value
    across, color = 2 * theme.radius(look.size) * factor, QColor.fromRgba(look.rgba)
    path: QPainterPath = QTransform(across, 0, 0, across, at.x(), at.y()).map(Symbols[symbol])
    if look.hollow:
        weight = Weight.NORMAL if look.size.value > Size.NORMAL.value else Weight.THIN
        painter.strokePath(path, QPen(color, theme.width(weight)))
        return
    if look.size.value >= Size.NORMAL.value:  # a rim keeps overlapping points apart
        rim = theme.color(Role.CARD)
        rim.setAlpha(color.alpha())
        painter.strokePath(path, QPen(rim, theme.width(Weight.THIN)))
    painter.fillPath(path, color)


@lru_cache(maxsize=1024)
def _sprite(theme: Theme, ratio: float, look: _Look) -> QPixmap:
    reach = theme.radius(look.size) * look.shape.value[1] + theme.width(Weight.NORMAL)
    half = int(reach * ratio) + 1
    sprite = QPixmap(2 * half, 2 * half)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        _paint_dot(painter, QPointF(half, half) / ratio, theme, look)
    return sprite
