"""pyqtgraph's axis, with the product's ticks and plain text that also exports as vectors."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from mlexplorer.plotting.axis import Axis
from mlexplorer.plotting.context import Anchor, DrawnText, PaintContext
from mlexplorer.plotting.pixmap_cache import PixmapCache
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Role, Weight


@guarded
class PlotAxis(pg.AxisItem):  # type: ignore[misc]
    """It fills the margin beside the view box. Dragging or scrolling there moves it alone."""

    def __init__(self, orientation: str, view_box: pg.ViewBox) -> None:
        super().__init__(orientation, showValues=False, parent=view_box.parentItem())
        self.written: list[DrawnText] = []
        self._is_left, self._cache = orientation == "left", PixmapCache()
        self._name: list[str] = []
        self._labels: list[str] = []
        self._places: list[float] | None = None
        self._shown: object = None
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self.enableAutoSIPrefix(False)
        self.linkToView(view_box)
        self.setZValue(-1000)

    def show_axis(
        self,
        context: PaintContext,
        margin: QRectF,
        ticks: dict[float, str],
        name: list[str],
        lines: int = 1,
    ) -> None:
        self._context, self._name, self._labels = context, name, list(ticks.values())
        self._lines = lines
        self._axis: Axis = context.y if self._is_left else context.x
        if (shown := (self._axis, context.area, margin, ticks, name)) == self._shown:
            return  # only the other axis has changed
        self._shown, self._places = shown, None
        self._cache.clear()
        self.setMinimumSize(0, 0)
        self.setMaximumSize(margin.size())
        self.setGeometry(margin)
        self.linkedViewChanged(self.linkedView())
        values = self._axis.to_view(list(ticks)).clip(*sorted(self.range))
        self.setTicks([[(value, "") for value in values.tolist()]])

    def forget_pixels(self) -> None:
        self._shown = None

    def paint_on_figure(self, painter: QPainter) -> None:
        """The figure keeps it in one picture with the card, which is quicker to show again."""
        if self._places is None:
            specs = self.generateDrawSpecs(painter)
            points = [start + self.pos() for _, start, _ in (specs[1] if specs else ())]
            self._places = [at.y() if self._is_left else at.x() for at in points]
        painter.save()
        self._paint_lines(self._context.on(painter))
        reach = self._context.theme.px(16)
        margin = self.geometry().adjusted(-3 * reach, -reach, reach, reach)
        self._cache.paint(painter, margin, self._paint_texts)
        painter.restore()

    def _paint_lines(self, context: PaintContext) -> None:
        area = context.area
        left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
        context.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        width, color = context.theme.width(Weight.HAIR), context.theme.color

        def rule(at: float, is_level: bool, role: Role) -> None:
            """A rectangle: on a dense screen, Qt fills one far faster than it strokes a line."""
            edge = math.floor(at) + 0.5 - width / 2
            box = (
                (left, edge, right - left, width) if is_level else (edge, top, width, bottom - top)
            )
            context.painter.fillRect(QRectF(*box), color(role))

        for at in () if self._axis.ticks else self._places or ():
            rule(at, self._is_left, Role.GRID)
        if not self._is_left:
            rule(bottom, True, Role.NOISE)

    def _paint_texts(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        context = self._context.on(painter)
        (self._paint_left if self._is_left else self._paint_bottom)(context, self.geometry())
        self.written = context.written

    def _paint_left(self, context: PaintContext, margin: QRectF) -> None:
        px, line = context.theme.px, context.line_height()
        room = margin.width() - line * len(self._name) - px(11 if self._name else 7)
        for y, text in zip(self._places or (), self._labels, strict=False):
            at = QPointF(margin.right() - px(7), min(y, margin.bottom() - line / 2 + px(4)))
            width = room if self._axis.ticks else np.inf  # only names are ever shortened
            context.text(text, at, Anchor.LEFT, Role.MUTED, width=width)
        for n, text in enumerate(self._name):
            at = QPointF(margin.left() - px(2) + n * line, margin.center().y())
            context.vertical_text(text, at, Role.MUTED, margin.height() + px(16))

    def _paint_bottom(self, context: PaintContext, margin: QRectF) -> None:
        px = context.theme.px
        room = margin.width() / max(len(self._labels) - 1, 1) if self._axis.ticks else np.inf
        for n, (x, text) in enumerate(zip(self._places or (), self._labels, strict=False)):
            width = min(context.text_width(text), room * self._lines)
            middle = max(min(x, margin.right() + px(15) - width / 2), px(4) + width / 2)
            at = QPointF(middle, margin.top() + px(4) + n % self._lines * context.line_height())
            context.text(text, at, Anchor.BELOW, Role.MUTED, width=width)
        at = QPointF(margin.center().x(), margin.bottom() + px(1))
        context.text("".join(self._name), at, Anchor.ABOVE, Role.MUTED, width=margin.width())
