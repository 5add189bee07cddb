"""Selecting rows of the data in a plot, and showing which are selected."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPolygonF

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.plotting.context import PaintContext
from mlexplorer.plotting.marks.listing import Listing
from mlexplorer.plotting.marks.points import Dots, PointMark, size_for
from mlexplorer.plotting.plot import Plot
from mlexplorer.widgets.theme import Opacity, Role, Size, Weight

_RING_AROUND = {Size.NORMAL: Size.LARGE, Size.SMALL: Size.NORMAL, Size.SPECK: Size.SMALL}


class Tool(Enum):
    BOX = "Select points with a box (or Shift and drag)"
    LASSO = "Select points with a lasso (or Alt and drag)"


@dataclass
class Band:
    """The outline that is being dragged around points."""

    tool: Tool
    path: list[QPointF] = field(default_factory=list)

    @property
    def outline(self) -> QPolygonF:
        if self.tool is Tool.BOX:
            return QPolygonF(QRectF(self.path[0], self.path[-1]).normalized())
        return QPolygonF(self.path)

    def paint(self, context: PaintContext) -> None:
        context.use(context.pen(Role.SELECTION, Weight.THIN), Role.SELECTION, Opacity.TINT)
        context.painter.drawPolygon(self.outline)

    def rows_inside(self, plot: Plot, context: PaintContext) -> Ints:
        """Each point is looked up in a picture of the outline, which is quick for any number."""
        room = context.room.toAlignedRect()
        image = QImage(room.size(), QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            painter.translate(-room.topLeft())
            context.on(painter).use(fill=Role.ON_PICTURE)
            painter.drawPolygon(self.outline)
        inside = np.frombuffer(image.constBits(), np.uint8)[1::4].reshape(room.height(), -1) > 0
        found = [np.empty(0, int)]
        for x, y, rows in _rows_of(plot):
            across, down = context.px(x) - room.left(), context.py(y) - room.top()
            seen = (across >= 0) & (across < room.width()) & (down >= 0) & (down < room.height())
            found.append(rows[seen][inside[down[seen].astype(int), across[seen].astype(int)]])
        return np.unique(np.concatenate(found))


def has_rows(plot: Plot) -> bool:
    return any(isinstance(mark, PointMark) and mark.rows is not None for mark in plot.marks)


def with_selection(plot: Plot, selected: Ints) -> Plot:
    """A ring around each of the plot's points whose row is selected."""
    if any(type(mark) is Listing for mark in plot.marks):
        return replace(plot, selected=selected)
    if not (len(selected) and has_rows(plot)):
        return plot
    x, y, rows = map(np.concatenate, zip(*_rows_of(plot), strict=True))
    chosen = np.isin(rows, selected)
    size = Size.LARGE if chosen.sum() <= 30 else _RING_AROUND[size_for(len(rows))]
    rings = Dots(x[chosen], y[chosen], Role.TEXT, size=size, hollow=True, rows=rows[chosen])
    return replace(plot, marks=[*plot.marks, replace(rings, silent=True)])


def _rows_of(plot: Plot) -> Iterator[tuple[Floats, Floats, Ints]]:
    for mark in plot.marks:
        if isinstance(mark, PointMark) and mark.rows is not None:
            yield *mark.coordinates(), np.atleast_1d(mark.rows)
