"""A plot as pyqtgraph items: a card with a heading, a view box, two axes and the marks.

The window and every export show the same items. They are made once, and then only updated.
"""

import math
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Signal
from PySide6.QtGui import QPainter

from mlexplorer.core.look import Zoom
from mlexplorer.plotting.axis import Axis
from mlexplorer.plotting.axis_item import PlotAxis
from mlexplorer.plotting.context import PaintContext
from mlexplorer.plotting.heading import Heading
from mlexplorer.plotting.pixmap_cache import PixmapCache
from mlexplorer.plotting.plot import Plot
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Font, Role, Theme, Weight

CORNER = 10
_MOST_ZOOM, _MOST_ZOOM_OUT = 1e6, 50
_FEWEST_CELLS = 3  # that an image or a matrix can be zoomed down to


@guarded
class MarksItem(pg.GraphicsObject):  # type: ignore[misc]
    """Paints all marks in pixels, which is many times faster than an item for each."""

    def __init__(self, figure: "Figure") -> None:
        super().__init__(figure.view_box)
        self.cache, self.rect = PixmapCache(), QRectF()
        self._draw = figure.paint_marks

    def boundingRect(self) -> QRectF:
        return self.rect

    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        self.cache.paint(painter, self.rect, self._draw)


@guarded
class Figure(pg.GraphicsWidget):  # type: ignore[misc]
    failed = Signal(object)

    def __init__(self, theme: Theme, on_screen: bool = False) -> None:
        super().__init__()
        self.plot, self.context = Plot(""), PaintContext(QPainter(), theme, on_screen=on_screen)
        self.view_box = pg.ViewBox(self, enableMenu=False, defaultPadding=0)
        self.view_box.setFlag(self.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        self.view_box.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self.view_box.disableAutoRange()
        self.view_box.setZValue(1)
        self.view_box.setMinimumSize(0, 0)
        self.axes = PlotAxis("left", self.view_box), PlotAxis("bottom", self.view_box)
        for axis in self.axes:
            axis.setZValue(0)
            axis.hide()
        self.marks = MarksItem(self)
        self._theme, self._card = theme, PixmapCache()
        self._backdrop = PixmapCache()
        self.heading: Heading | None = None
        self._arranged: object = None
        self.framed = True

    def show_plot(self, plot: Plot) -> None:
        px, self.plot = self._theme.px, plot
        body = self.rect().adjusted(px(15), px(11), -px(15), -px(11))
        if not (self.heading and self.heading.suits(plot, body)):
            self.heading = Heading(self.context, plot, body)
        body.setTop(self.heading.bottom + px(5))
        body.setSize(body.size().expandedTo(QSizeF(1, 1)))
        key = self.size(), body, plot.x, plot.y, plot.has_axes, plot.equal, plot.zoom
        if key != self._arranged:
            self._arranged = key
            self._arrange(body)
            self._backdrop.clear()
        self.marks.cache.clear()

    def zoom_in_sight(self) -> Zoom | None:
        """What the view box shows now, unless that is the whole plot."""
        plot, seen = self.plot, self._visible_axes()
        home = self.context.limits or seen
        if all(
            np.allclose(a.fraction([b.low, b.high]), (0, 1), atol=1e-3)
            for a, b in zip(home, seen, strict=True)
        ):
            return None
        x, y = ((min(axis.low, axis.high), max(axis.low, axis.high)) for axis in seen)
        return Zoom(plot.x.name, plot.y.name, x, y)

    def forget_pixels(self) -> None:
        self._arranged = self.heading = None
        self._card.clear()
        for axis in self.axes:
            axis.forget_pixels()

    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        self._backdrop.paint(
            painter, self.rect(), self._paint_backdrop, self._theme.color(Role.WINDOW)
        )

    def paint_marks(self, painter: QPainter) -> None:
        """With the heading, whose legend the marks paint, and the handles."""
        context, plot = self.context.on(painter), self.plot
        self.context.written = context.written
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.save()
        try:
            if self.heading:
                self.heading.paint(painter)
            painter.setClipRect(context.room.toRect())
            for mark in plot.marks:
                mark.paint(context)
            painter.setClipping(False)
            for gesture in plot.gestures:
                gesture.paint(context, False)
        except Exception as error:
            plot = Plot("", message="This plot could not be drawn.")
            self.failed.emit(error)
        painter.restore()
        if plot.message:
            _paint_message(context, plot.message)

    def resizeEvent(self, event: Any) -> None:
        self._card.clear()
        if self.heading:
            self.show_plot(self.plot)

    def _arrange(self, body: QRectF) -> None:
        plot, px, box = self.plot, self._theme.px, self.view_box
        box.state["mouseEnabled"] = [plot.zoomable] * 2
        box.invertX(plot.x.high < plot.x.low)
        box.invertY(plot.y.high < plot.y.low)
        for axis in self.axes:
            axis.setVisible(plot.has_axes)
        if plot.has_axes:
            self._arrange_axes(body)
        else:
            area = _fitted(plot, body) if plot.equal else body
            room = area if plot.zoom else body.adjusted(-px(5), -px(4), px(5), px(5))
            self._place_view_box(area, room)
        self.marks.prepareGeometryChange()
        self.marks.rect = self.rect()
        self.marks.setPos(-box.pos())

    def _arrange_axes(self, body: QRectF) -> None:
        """The labels decide the margins, which decide the range, and so the labels."""
        plot, ruler = self.plot, self.context
        px, line = self._theme.px, ruler.line_height()
        lines = self._label_lines(body)
        under = (lines * line + px(4)) * (plot.x.ticks != {}) + line * bool(plot.x.name)
        area = body.adjusted(0, px(5), -px(4), -under)
        area.setHeight(max(area.height(), 1))
        most = max(2, int(area.height() / (line * (1 if plot.y.ticks else 2.3))))
        name = ruler.in_two_lines(plot.y.name, Font.SMALL, area.height() + min(under, px(16)))
        beside, width, y_axis = line * len(name) + px(11 if name else 7), -1.0, _zoomed(plot)[1]
        while (needed := self._label_width(y_axis, most, body)) > width:
            area.setLeft(body.left() + beside + (width := needed))
            area.setWidth(max(area.width(), 1))
            self._place_view_box(area, area.adjusted(-1, -px(4), px(4), 1))
            y_axis = self.context.y
        left = QRectF(body.left(), area.top(), area.left() - body.left(), area.height())
        below = QRectF(area.left(), area.bottom(), area.width(), under)
        self.axes[0].show_axis(self.context, left, y_axis.tick_labels(most), name)
        ticks = _fitting_ticks(self.context, lines)
        self.axes[1].show_axis(self.context, below, ticks, [plot.x.name], lines)

    def _label_lines(self, body: QRectF) -> int:
        """Under the x axis. The y axis's margin depends on it, and so is taken at its widest."""
        x, ruler, px = self.plot.x, self.context, self._theme.px
        if not (x.staggers and x.ticks):
            return 1
        margin = self._label_width(self.plot.y, 100, body) + 2 * ruler.line_height() + px(15)
        needed = len(x.ticks) * (max(map(ruler.text_width, x.ticks.values())) + px(5))
        return 2 if needed > body.width() - margin else 1

    def _label_width(self, axis: Axis, most: int, body: QRectF) -> float:
        """Rounded up, so that the plot does not shift whenever a label gains a digit."""
        widest = max(map(self.context.text_width, axis.tick_labels(most).values()), default=0)
        widest, unit = min(widest, body.width() / 3) if axis.ticks else widest, self._theme.px(14)
        return unit * math.ceil(widest / unit)

    def _place_view_box(self, area: QRectF, room: QRectF) -> None:
        plot, box = self.plot, self.view_box
        home = _equalized(plot, area) if plot.equal and plot.has_axes else (plot.x, plot.y)
        box.setGeometry(area)
        box.state["limits"] = _limits(home, plot.has_axes)  # setLimits would move the view twice
        box.state["aspectLocked"] = 1.0 if plot.equal and plot.zoom else False
        x, y = (axis.view_range for axis in (_zoomed(plot) if plot.zoom else home))
        box.setRange(xRange=x, yRange=y, padding=0, disableAutoRange=False)
        box.state["aspectLocked"] = 1.0 if plot.equal else False
        box.updateMatrix()
        x_axis, y_axis = self._visible_axes() if plot.zoom else home
        self.context = replace(
            self.context, area=QRectF(area), room=room, x=x_axis, y=y_axis, limits=home
        )

    def _visible_axes(self) -> tuple[Axis, Axis]:
        x, y = self.view_box.viewRange()
        return self.plot.x.showing(*x), self.plot.y.showing(*y)

    def _paint_backdrop(self, painter: QPainter) -> None:
        """All that mostly stays while the marks change: the card and the axes."""
        if self.framed:
            self._card.paint(painter, self.rect(), self._paint_card, self._theme.color(Role.WINDOW))
        for axis in self.axes if self.plot.has_axes else ():
            axis.paint_on_figure(painter)

    def _paint_card(self, painter: QPainter) -> None:
        context, radius = self.context.on(painter), self._theme.px(CORNER)
        if context.on_screen:  # the view paints nothing behind the corners
            painter.fillRect(self.rect().adjusted(-1, -1, 1, 1), self._theme.color(Role.WINDOW))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        context.use(context.pen(Role.BORDER, Weight.HAIR), Role.CARD)
        painter.drawRoundedRect(self.rect().adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def paint_figure(
    painter: QPainter, card: QRectF, plot: Plot, theme: Theme, framed: bool = True
) -> PaintContext:
    """For a file. The context tells where everything ended up, relative to the card."""
    view, errors = _unseen_view(theme), list[Exception]()
    figure, source = view.centralWidget, QRectF(QPointF(), card.size())
    figure.plot, figure.framed = plot, framed
    figure.setGeometry(source)
    figure.forget_pixels()
    figure.show_plot(plot)
    figure.failed.connect(errors.append)
    view.scene().render(painter, card, source)
    figure.failed.disconnect()
    if errors:
        raise errors[0]
    of_axes = [text for axis in figure.axes if plot.has_axes for text in axis.written]
    written = [*of_axes, *figure.heading.written, *figure.context.written]
    return replace(figure.context, written=written)


@lru_cache(maxsize=8)
def _unseen_view(theme: Theme) -> pg.GraphicsView:
    view = pg.GraphicsView(background=None)
    view.setCentralItem(Figure(theme))
    return view


def _paint_message(context: PaintContext, message: str) -> None:
    lines = context.wrapped(message, Font.BODY, 0.9 * context.room.width())
    for row, line in enumerate(lines):
        down = (row - (len(lines) - 1) / 2) * context.line_height(Font.BODY) * 1.1
        context.label(
            line, context.room.center() + QPointF(0, down), ink=Role.MUTED, font=Font.BODY
        )


def _zoomed(plot: Plot) -> tuple[Axis, Axis]:
    if plot.zoom is None:
        return plot.x, plot.y
    x, y = plot.x.to_view(plot.zoom.x), plot.y.to_view(plot.zoom.y)
    return plot.x.showing(*x), plot.y.showing(*y)


def _limits(home: tuple[Axis, Axis], has_axes: bool) -> dict[str, list[float]]:
    """How far the view box may go. An image cannot be left; axes can, to see what lies beyond."""
    limits = {}
    for name, axis in zip("xy", home, strict=True):
        low, high = axis.view_range
        span = high - low
        beyond = span * (1 if axis.log or axis.symlog_threshold else _MOST_ZOOM_OUT) * has_axes
        least = max(span / _MOST_ZOOM, 1e-12 * max(-low, high))
        if not has_axes:
            least = (
                span
                * _FEWEST_CELLS
                / max(min(abs(a.high - a.low) for a in home), 8 * _FEWEST_CELLS)
            )
        limits[f"{name}Limits"] = [low - beyond, high + beyond]
        limits[f"{name}Range"] = [min(least, span), span + beyond]
    return limits


def _fitted(plot: Plot, body: QRectF) -> QRectF:
    width, height = abs(plot.x.high - plot.x.low), abs(plot.y.high - plot.y.low)
    unit = min(body.width() / width, body.height() / height)
    area = QRectF(0, 0, width * unit, height * unit)
    area.moveCenter(body.center())
    return area


def _equalized(plot: Plot, area: QRectF) -> tuple[Axis, Axis]:
    """One range is widened until a unit is as long on both axes."""
    x, y = plot.x, plot.y
    unit = max(abs(x.high - x.low) / area.width(), abs(y.high - y.low) / area.height())

    def widened(axis: Axis, pixels: float) -> Axis:
        middle = (axis.low + axis.high) / 2
        return axis.showing(middle - unit * pixels / 2, middle + unit * pixels / 2)

    return widened(x, area.width()), widened(y, area.height())


def _fitting_ticks(context: PaintContext, lines: int) -> dict[float, str]:
    """As many ticks on the x axis as have room for their labels."""
    axis, width, px = context.x, context.area.width(), context.theme.px
    most = len(axis.ticks or ()) or max(2, int(width / px(36 if axis.whole else 64)))
    while True:
        ticks = axis.tick_labels(most)
        gap = np.abs(np.diff(axis.fraction(list(ticks)))).min(initial=1) * width * lines
        needed = max(map(context.text_width, ticks.values()), default=0)
        if gap >= needed + px(14 if axis.ticks is None else 5) or (most <= 2 and axis.ticks):
            return ticks
        if most <= 2:  # numbers are never shortened, so fewer of them are shown
            return dict(list(ticks.items())[:: math.ceil((1.5 * needed + px(6)) / max(gap, 1))])
        most = max(min(most - 1, int(width / max(needed, 1)) + 1), 2)
