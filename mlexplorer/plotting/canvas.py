"""The pyqtgraph widget that shows a plot, moves its marks between steps, and zooms and pans."""

from dataclasses import replace
from typing import TYPE_CHECKING

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGraphicsView, QWidget

from mlexplorer.core.look import NO_ROWS
from mlexplorer.plotting.context import PaintContext
from mlexplorer.plotting.figure import Figure
from mlexplorer.plotting.ink import Inking, InkMark
from mlexplorer.plotting.marks.listing import Listing
from mlexplorer.plotting.motion import Motion
from mlexplorer.plotting.plot import Plot, looks_same
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Theme

if TYPE_CHECKING:  # it is loaded when a table is first shown
    from mlexplorer.plotting.listing_view import ListingView

_FIRST_TIME = 0.06  # a motion's first picture already shows that it has begun


@guarded
class Canvas(pg.GraphicsView):  # type: ignore[misc]
    edited = Signal(object, object)  # the edit, and a token that is the same throughout a drag
    zoomed = Signal(object)  # the Zoom, or None
    selected = Signal(object, bool)  # row numbers, and whether they add to the selection
    enlarge_toggled = Signal()
    failed = Signal(object)

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        self.plot, self.veiled = Plot(""), False
        self.figure = Figure(theme, on_screen=True)
        self.table: ListingView | None = None
        self.ink: list[InkMark] = []
        self.setCentralItem(self.figure)
        self._theme, self._underneath = theme, self.plot
        self._motion: Motion | None = None
        self._animation = QVariantAnimation(self, startValue=_FIRST_TIME, endValue=1.0)
        self._animation.valueChanged.connect(self._move_marks)
        self.figure.failed.connect(self.failed)
        self.figure.view_box.sigRangeChangedManually.connect(self._follow_view_box)
        self.setMinimumSize(1, 1)  # however crowded the window is, there is something to paint on
        self.setAcceptDrops(False)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def context(self) -> PaintContext:
        return self.figure.context

    @property
    def is_moving(self) -> bool:
        return self._motion is not None

    def show_plot(self, plot: Plot, seconds: float = 0) -> None:
        """With `seconds`, the marks travel from wherever they are now."""
        self.plot = plot
        ink, self.ink = self.ink, [mark for mark in plot.marks if type(mark) is InkMark]
        if not looks_same(ink, self.ink):
            self.viewport().update()
        under, self._underneath = self._underneath, _underneath(plot)
        if not looks_same(under, self._underneath):
            plot = _without(plot, InkMark)
            self._animation.stop()
            self._motion = (seconds and self.isVisible() and Motion(self.figure.plot, plot)) or None
            self._show(self._motion.at(_FIRST_TIME) if self._motion else plot)
            if self._motion:
                self._animation.setDuration(round(1000 * seconds))
                self._animation.start()
            self.setAccessibleName(plot.title)
            self.setAccessibleDescription(plot.hint)
        self._show_table()

    def set_veiled(self, veiled: bool) -> None:
        """Fade the plot while it does not belong to the settings beside it."""
        if veiled != self.veiled:
            self.veiled = veiled
            if self.table:
                self.table.veiled = veiled
                self.table.repaint_all()
            self.viewport().update()

    def zoom_by(self, factor: float, at: QPointF | None = None) -> None:
        box = self.figure.view_box
        if self.plot.zoomable and factor > 0:
            box.scaleBy((1 / factor, 1 / factor), at and box.mapSceneToView(at))
            self._follow_view_box()

    def pan(self, right: float, down: float) -> None:
        """By these fractions of the width and the height."""
        box, area = self.figure.view_box, self.context.area
        to = area.center() + QPointF(right * area.width(), down * area.height())
        box.translateBy(box.mapSceneToView(to) - box.mapSceneToView(area.center()))
        self._follow_view_box()

    def reset_zoom(self) -> None:
        self.show_plot(replace(self.plot, zoom=None))
        self.zoomed.emit(None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event and self.table:
            self._show_table()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Without pyqtgraph's update of the view box, which the figure has done already."""
        QGraphicsView.paintEvent(self, event)

    def _show(self, plot: Plot) -> None:
        self.figure.show_plot(plot)
        self.viewport().update()

    def _show_table(self) -> None:
        plot, table = self.plot, self.table
        listing = next((mark for mark in plot.marks if type(mark) is Listing), None)
        if listing is None:
            if table:
                table.hide()
            return
        if table is None:
            from mlexplorer.plotting.listing_view import ListingView

            table = self.table = ListingView(self._theme, self)
            table.edited.connect(self.edited)
            table.selected.connect(self.selected)
            table.failed.connect(self.failed)
            QWidget.setTabOrder(self, table)
        table.veiled = self.veiled
        table.setAccessibleName(plot.title)
        table.show_listing(listing, self.context.area.toRect(), not plot.is_pinned)
        table.show_selection(plot.selected)

    def _move_marks(self, time: float) -> None:
        if self._motion and time > _FIRST_TIME:
            self._show(self._motion.at(time))
            self._motion = self._motion if time < 1 else None

    def _follow_view_box(self) -> None:
        self.show_plot(replace(self.plot, zoom=self.figure.zoom_in_sight()))
        self.zoomed.emit(self.plot.zoom)


def _underneath(plot: Plot) -> Plot:
    """Ink and tables lie on top of the figure, which needs no new paint when only they change."""
    if any(type(mark) is Listing for mark in plot.marks):
        plot = replace(plot, selected=NO_ROWS)
    return _without(plot, InkMark, Inking, Listing)


def _without(plot: Plot, *kinds: type) -> Plot:
    marks = [mark for mark in plot.marks if type(mark) not in kinds]
    gestures = [gesture for gesture in plot.gestures if type(gesture) not in kinds]
    if len(marks) + len(gestures) == len(plot.marks) + len(plot.gestures):
        return plot
    return replace(plot, marks=marks, gestures=gestures)
