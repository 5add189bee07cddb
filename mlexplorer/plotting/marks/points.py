"""Points, from one to a million."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainterPath, QPen, QTransform

from mlexplorer.models.arrays import Bools, Floats, Ints
from mlexplorer.plotting.context import PaintContext
from mlexplorer.plotting.plot import REACH, Mark, Reading
from mlexplorer.plotting.sprites import stamp
from mlexplorer.widgets.theme import Ink, Opacity, Role, Size, Weight

_MOST_DRAWN = 6000  # beyond this, points are specks in one image
_BLEND_STEPS = 8
CATEGORY_COLORS = 10  # the theme repeats its colors after this many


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


_SHAPES = tuple(Shape)


def shape_of(category: int) -> Shape:
    """Color is never the only cue: each category has a shape too."""
    return _SHAPES[category % len(_SHAPES)]


def size_for(count: int) -> Size:
    return Size.NORMAL if count <= 400 else Size.SMALL if count <= 4000 else Size.SPECK


class Look(NamedTuple):
    rgba: int
    shape: Shape
    size: Size
    hollow: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class PointMark(Mark):
    """Points that have a read-out. With `rows` they can be selected, and are read as those rows."""

    has_ghost = True

    rows: Ints | None = None  # each point's row of the data, from 1
    names: Sequence[str] = ()  # or else each point's name, for the read-out

    @abstractmethod
    def coordinates(self) -> tuple[Floats, Floats]: ...

    def read(self, context: PaintContext, at: QPointF) -> Reading | None:
        (x, y), reach = self.coordinates(), context.theme.px(REACH)
        ends = (context.data_at(at + QPointF(way, 0), clamp=False)[0] for way in (-reach, reach))
        low, high = sorted(ends)
        near = np.flatnonzero((x >= low) & (x <= high))  # only these are mapped to pixels
        distances = np.hypot(context.px(x[near]) - at.x(), context.py(y[near]) - at.y())
        if not (distances <= reach).any():
            return None
        index, distance = near[np.nanargmin(distances)], float(np.nanmin(distances))
        row = None if self.rows is None else int(np.atleast_1d(self.rows)[index])
        # A row of the data wins over a mark that merely points at it.
        distance += 0 if row else context.theme.px(2)
        anchor, fields = (
            context.point(x[index], y[index]),
            context.written_values(x[index], y[index]),
        )
        return Reading(self.name_of(index), fields, anchor, distance, row)

    def name_of(self, index: int) -> str:
        return self.names[index] if len(self.names) else self.label


@dataclass(frozen=True, eq=False)
class Dots(PointMark):
    moves = "x", "y"
    key_fields = "ink", "shape", "hollow", "opacity"

    x: ArrayLike
    y: ArrayLike
    ink: Ink
    shape: Shape = Shape.CIRCLE
    size: Size | None = None  # None suits the size to their number
    hollow: bool = False
    opacity: Opacity = Opacity.SOLID

    def paint(self, context: PaintContext) -> None:
        xs, ys = (a.ravel() for a in np.broadcast_arrays(context.px(self.x), context.py(self.y)))
        look, seen = self._look(context, self.size or size_for(len(xs))), _in_sight(context, xs, ys)
        xs, ys = xs[seen], ys[seen]
        if len(xs) > _MOST_DRAWN:
            _speckle(context, xs, ys, look.rgba)
        else:
            _draw(context, xs, ys, look)

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        _draw(context, box.center().x(), box.center().y(), self._look(context, Size.NORMAL))

    def coordinates(self) -> tuple[Floats, Floats]:
        x, y = np.broadcast_arrays(np.asarray(self.x, float), np.asarray(self.y, float))
        return x.reshape(-1), y.reshape(-1)

    def numbers(self) -> dict[str, Any]:
        x, y = np.broadcast_arrays(self.x, self.y)
        return {"x": x.ravel(), "y": y.ravel()}

    def _look(self, context: PaintContext, size: Size) -> Look:
        rgba = context.theme.color(self.ink, self.opacity).rgba()
        return Look(rgba, self.shape, size, self.hollow)


@dataclass(frozen=True, eq=False)
class PlacedPoints(PointMark):
    moves: ClassVar[tuple[str, ...]] = ("xy",)

    xy: Floats  # (n, 2)

    def coordinates(self) -> tuple[Floats, Floats]:
        return self.xy[:, 0], self.xy[:, 1]


@dataclass(frozen=True, eq=False)
class GroupedDots(PlacedPoints):
    """Points in the color and shape of their category, however many there are. −1 is gray."""

    key_fields = ("hollow",)

    groups: Ints
    shapes: Ints | None = None  # another category for the shape to show
    size: Size | None = None
    hollow: bool = False

    def paint(self, context: PaintContext) -> None:
        palette = np.array(
            [context.theme.color(n).rgba() for n in range(CATEGORY_COLORS)], np.uint32
        )
        palette = np.resize(palette, self.groups.max(initial=0) + 2)
        palette[-1] = context.theme.color(Role.NOISE).rgba()
        shapes = self.groups if self.shapes is None else self.shapes
        colors = palette.take(self.groups)
        draw_mixed(context, self.xy, colors, lambda: shapes, self.size, self.hollow)

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        Dots(0, 0, Role.TRAINING, hollow=self.hollow).paint_key(context, box)

    def numbers(self) -> dict[str, Any]:
        return {"x": self.xy[:, 0], "y": self.xy[:, 1], "cluster": self.groups + 1}


@dataclass(frozen=True, eq=False)
class BlendedDots(PlacedPoints):
    """Each point mixes the categories' colors by its `shares`, and has the shape of the largest."""

    shares: Floats  # (n, categories); each row sums to 1

    def paint(self, context: PaintContext) -> None:
        categories = self.shares.shape[1]
        palette = np.array([context.theme.color(n).getRgb() for n in range(categories)], np.float32)
        steps = np.rint(self.shares * max(_BLEND_STEPS, categories))  # limits the sprites
        sums = palette.T @ steps.T  # the last row, of the alphas, is 255 times the steps
        red, green, blue = (sums[:3] * (255 / np.maximum(sums[3], 1))).astype(np.uint32)
        colors = 0xFF000000 | red << 16 | green << 8 | blue
        draw_mixed(context, self.xy, colors, lambda: self.shares.argmax(axis=1), None, False)

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        first, second = (np.array(context.theme.color(n).getRgb()) for n in (0, 1))
        for share in (0, 0.5, 1):
            color = QColor(*np.rint(first + share * (second - first)).astype(int).tolist())
            at = box.center() + QPointF((share - 0.5) * 0.65 * box.width(), 0)
            _draw(context, at.x(), at.y(), Look(color.rgba(), Shape.CIRCLE, Size.NORMAL))

    def numbers(self) -> dict[str, Any]:
        shares = {f"responsibility {n}": column for n, column in enumerate(self.shares.T, 1)}
        return {"x": self.xy[:, 0], "y": self.xy[:, 1], **shares}


def _in_sight(context: PaintContext, xs: Floats, ys: Floats) -> Bools | slice:
    """What picks out the points inside the plot. Mostly that is all, and nothing is copied."""
    room = context.room
    seen = (xs >= room.left()) & (xs <= room.right()) & (ys >= room.top()) & (ys <= room.bottom())
    return slice(None) if seen.all() else seen


def draw_mixed(
    context: PaintContext,
    xy: Floats,
    colors: Ints,
    shapes: Callable[[], Ints],
    size: Size | None,
    hollow: bool,
) -> None:
    xs, ys = context.px(xy[:, 0]), context.py(xy[:, 1])
    seen = _in_sight(context, xs, ys)
    xs, ys, colors = xs[seen], ys[seen], colors[seen]
    if len(xs) > _MOST_DRAWN:
        _speckle(context, xs, ys, colors)
        return
    looks = colors.astype(np.int64) * len(Shape) + np.maximum(shapes()[seen], 0) % len(Shape)
    for code in sorted(set(looks.tolist())):
        (rgba, shape), alike = divmod(code, len(Shape)), looks == code
        look = Look(rgba, shape_of(shape), size or size_for(len(xy)), hollow)
        _draw(context, xs[alike], ys[alike], look)


def _draw(context: PaintContext, xs: ArrayLike, ys: ArrayLike, look: Look) -> None:
    reach = context.theme.radius(look.size) * look.shape.value[1] + context.theme.width(
        Weight.NORMAL
    )
    stamp(context, xs, ys, reach, _paint_dot, look)


def _speckle(context: PaintContext, xs: Floats, ys: Floats, rgba: int | Ints) -> None:
    room, grain = context.room, max(2, context.theme.px(2))
    height, width = int(room.height() / grain) + 1, int(room.width() / grain) + 1
    pixels = np.zeros((height, width), np.uint32)
    rows, columns = ((ys - room.top()) / grain), ((xs - room.left()) / grain)
    pixels.ravel()[rows.astype(np.intp) * width + columns.astype(np.intp)] = rgba
    image = pg.functions.ndarray_to_qimage(pixels, QImage.Format.Format_ARGB32)
    target = QRectF(room.left(), room.top(), width * grain, height * grain)
    context.painter.drawImage(target, image)


def _paint_dot(context: PaintContext, at: QPointF, look: Look) -> None:
    painter, theme = context.painter, context.theme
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
