"""The pyqtgraph view of one plot. It moves the marks between steps, and answers the user.

The pointer goes to a button, a selection tool or a gesture, in that order. What none of them
takes goes to the view box, which pans and zooms.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGestureEvent, QGraphicsView, QPinchGesture, QWidget

from mlexplorer.core.look import NO_ROWS
from mlexplorer.plotting import toolbar
from mlexplorer.plotting.context import PaintContext
from mlexplorer.plotting.figure import CORNER, Figure
from mlexplorer.plotting.gesture_driver import GestureDriver
from mlexplorer.plotting.ink import Inking, InkMark
from mlexplorer.plotting.marks.listing import Listing
from mlexplorer.plotting.motion import Motion
from mlexplorer.plotting.plot import Plot, Reading, looks_same
from mlexplorer.plotting.read_out import ReadOutBox, read
from mlexplorer.plotting.selection import Band, Tool, has_rows
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Opacity, Role, Size, Theme, Weight

if TYPE_CHECKING:  # each is loaded when it is first shown
    from mlexplorer.plotting.listing_view import ListingView
Key, Modifier = Qt.Key, Qt.KeyboardModifier
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_ZOOM_KEYS = {Key.Key_Plus: 1.5, Key.Key_Equal: 1.5, Key.Key_Minus: 1 / 1.5}
_MODIFIER_TOOLS = {Modifier.ShiftModifier: Tool.BOX, Modifier.AltModifier: Tool.LASSO}
_SHIFT_FACTOR, _PAN_FRACTION = 5, 0.1
_CLICK_PIXELS = 5  # a press that moves no further is a click
_FIRST_TIME = 0.06  # a motion's first picture already shows that it has begun


@guarded
class PlotView(pg.GraphicsView):  # type: ignore[misc]
    edited = Signal(object, object)  # the edit, and a token that is the same throughout a drag
    zoomed = Signal(object)  # the Zoom, or None
    selected = Signal(object, bool)  # row numbers, and whether they add to the selection
    enlarge_toggled = Signal()
    failed = Signal(object)

    def __init__(self, theme: Theme, read_out: ReadOutBox, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        self.plot, self.veiled = Plot(""), False
        self.figure = Figure(theme, on_screen=True)
        self.table: ListingView | None = None
        self.setCentralItem(self.figure)
        self._theme, self._read_out = theme, read_out
        self._driver = GestureDriver(self.edited.emit)
        self._underneath, self._ink = self.plot, list[InkMark]()
        self._reading: Reading | None = None
        self._tool: Tool | None = None
        self._band: Band | None = None
        self._pressed_at: QPointF | None = None  # while the view box has the mouse
        self._motion: Motion | None = None
        self._animation = QVariantAnimation(self, startValue=_FIRST_TIME, endValue=1.0)
        self._animation.valueChanged.connect(self._move_marks)
        self.figure.failed.connect(self.failed)
        self.figure.view_box.sigRangeChangedManually.connect(self._follow_view_box)
        self.setMinimumSize(1, 1)  # however crowded the window is, there is something to paint on
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAcceptDrops(False)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().grabGesture(Qt.GestureType.PinchGesture)

    @property
    def context(self) -> PaintContext:
        return self.figure.context

    @property
    def is_moving(self) -> bool:
        return self._motion is not None

    def show_plot(self, plot: Plot, seconds: float = 0) -> None:
        """With `seconds`, the marks travel from wherever they are now."""
        self.plot = self._driver.plot = plot
        ink, self._ink = self._ink, [mark for mark in plot.marks if type(mark) is InkMark]
        if not looks_same(ink, self._ink):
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
        if self._reading:
            self._read()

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

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        driver = self._driver
        attended = driver.pointer is not None or driver.focused is not None
        if not (attended or self.veiled or self._tool or self.plot.zoom or self._ink):
            return
        context = self.context.on(painter)
        card, radius = QRectF(self.rect()).adjusted(1, 1, -1, -1), self._theme.px(CORNER)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for ink in self._ink:
            painter.setClipRect(context.room.toRect())
            ink.paint(context)
            painter.setClipping(False)
        if self.veiled:
            context.use(fill=Role.CARD, opacity=Opacity.HALF)
            painter.drawRoundedRect(card, radius, radius)
        driver.paint(context)
        if self._band:
            self._band.paint(context)
        if self._reading and self._reading.anchor is not None:
            self._paint_highlight(context, self._reading.anchor)
        for button in self._buttons():
            is_on = self._tool is not None and button.tip == self._tool.value
            if attended or is_on or button.tip == toolbar.RESET:
                toolbar.paint_button(context, button, is_on)
        if driver.focused is not None:
            context.use(context.pen(Role.ACCENT, Weight.THIN))
            painter.drawRoundedRect(card, radius, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, driver = event.position(), self._driver
        self.setFocus(Qt.FocusReason.MouseFocusReason)
        self._point_at(at)
        gesture = driver.gesture(driver.hovered)
        tool = _MODIFIER_TOOLS.get(event.modifiers(), self._tool) if has_rows(self.plot) else None
        if event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
        elif tip := self._button_at(at):
            self._press_button(tip)
        elif tool:
            self._band = Band(tool, [at])
        elif gesture and not gesture.only_clicks(self.context, at, self.plot.zoom is not None):
            driver.press(self.context, gesture, at)
        else:
            self._pressed_at = at
            super().mousePressEvent(event)
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            self._driver.drag = self._band = self._pressed_at = None
        elif self._band:
            self._band.path.append(event.position())
        elif not self._driver.drag:
            super().mouseMoveEvent(event)
        self._point_at(event.position(), reads=not event.buttons())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at, band, pressed_at, driver = event.position(), self._band, self._pressed_at, self._driver
        self._band = self._pressed_at = driver.drag = None
        if pressed_at is not None or event.button() != Qt.MouseButton.LeftButton:
            super().mouseReleaseEvent(event)
        self._point_at(at)
        path = band.path if band else [] if pressed_at is None else [pressed_at, at]
        if path and all((each - path[0]).manhattanLength() < _CLICK_PIXELS for each in path):
            self._click(at, adds=event.modifiers() != Modifier.NoModifier)
        elif band:
            self.selected.emit(band.rows_inside(self.plot, self.context), False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        gesture = self._driver.gesture(self._driver.hovered)
        is_free = gesture is None or gesture.only_clicks(self.context, event.position(), True)
        if self.plot.zoom and is_free:
            self.reset_zoom()
        elif not is_free or self._button_at(event.position()):
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.plot.zoomable and event.angleDelta().y():
            self.setFocus(Qt.FocusReason.MouseFocusReason)  # so that the key 0 leads back
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        """A pinch comes from a touchpad on macOS, or from a touch screen."""
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
            return True
        if isinstance(event, QGestureEvent):
            if isinstance(pinch := event.gesture(Qt.GestureType.PinchGesture), QPinchGesture):
                self.zoom_by(pinch.scaleFactor(), QPointF(self.mapFromGlobal(pinch.centerPoint())))
            return True
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Hide) and self._driver.drag is None:
            self._driver.pointer = self._driver.hovered = None
            self._read()
        return super().viewportEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        ends = {Qt.FocusReason.TabFocusReason: 0, Qt.FocusReason.BacktabFocusReason: -1}
        if event.reason() in ends:
            self._focus_gesture(ends[event.reason()] % max(len(self.plot.gestures), 1))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._driver.focused = self._driver.drag = None
        self.viewport().update()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab visits each gesture before it leaves the plot."""
        focused = self._driver.focused
        following = 0 if focused is None else focused + (1 if forward else -1)
        if not 0 <= following < len(self.plot.gestures):
            return QWidget.focusNextPrevChild(self, forward)
        self._focus_gesture(following)
        return True

    def event(self, event: QEvent) -> bool:
        """QGraphicsView would give Tab to its scene, which has no use for it."""
        if isinstance(event, QKeyEvent):
            return QWidget.event(self, event)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, driver, modifiers = Key(event.key()), self._driver, event.modifiers()
        pans = bool(modifiers & Modifier.AltModifier)
        gesture = None if pans else driver.gesture(driver.focused)
        factor = _SHIFT_FACTOR if modifiers & Modifier.ShiftModifier else 1
        right, down = (factor * direction for direction in _ARROWS.get(key, (0, 0)))
        if key == Key.Key_E and not modifiers:
            self.enlarge_toggled.emit()
        elif key in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[key], self._reading and driver.pointer)
        elif key == Key.Key_0:
            self.reset_zoom()
        elif gesture and key in _ARROWS:
            driver.arrow(self.context, gesture, right, down)
        elif key in _ARROWS and self.plot.zoomable and (pans or self.plot.zoom):
            self._pan(right * _PAN_FRACTION, down * _PAN_FRACTION)
        elif gesture and key in (Key.Key_Return, Key.Key_Enter) and driver.pointer:
            driver.press(self.context, None if driver.drag else gesture, driver.pointer)
        else:
            event.ignore()
        self.viewport().update()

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

    def _pan(self, right: float, down: float) -> None:
        box, area = self.figure.view_box, self.context.area
        to = area.center() + QPointF(right * area.width(), down * area.height())
        box.translateBy(box.mapSceneToView(to) - box.mapSceneToView(area.center()))
        self._follow_view_box()

    def _point_at(self, at: QPointF, reads: bool = True) -> None:
        driver = self._driver
        driver.point_at(self.context, at)
        gesture, tip = driver.gesture(driver.hovered), self._button_at(at)
        shape = Qt.CursorShape.OpenHandCursor if self.plot.zoom else Qt.CursorShape.ArrowCursor
        if tip or self._tool:
            shape = Qt.CursorShape.PointingHandCursor if tip else Qt.CursorShape.CrossCursor
        elif gesture:
            shape = gesture.cursor_at(self.context, at)
        self.viewport().setCursor(shape)
        self.setToolTip(tip)
        self._read(reads and not tip and not driver.drag)

    def _read(self, wanted: bool = True) -> None:
        at, before = self._driver.pointer, self._reading
        wanted &= not isinstance(self._driver.gesture(self._driver.hovered), Inking)
        self._reading = read(self.plot, self.context, at) if wanted and at else None
        if self._reading or before:
            pointer = self.mapTo(self._read_out.parentWidget(), (at or QPointF()).toPoint())
            self._read_out.show_reading(self._reading, pointer)
        self.viewport().update()

    def _click(self, at: QPointF, adds: bool) -> None:
        driver, row = self._driver, self._reading and self._reading.row
        if has_rows(self.plot) and self.context.room.contains(at):
            self.selected.emit(np.array([row] if row else [], dtype=int), adds)
        if (gesture := driver.gesture(driver.hovered)) and not (adds or self._tool):
            driver.press(self.context, gesture, at)
            driver.drag = None

    def _buttons(self) -> list[toolbar.Button]:
        zoomed = self.plot.zoom is not None
        return toolbar.buttons(self.context, QRectF(self.rect()), zoomed, has_rows(self.plot))

    def _button_at(self, at: QPointF) -> str:
        return next((button.tip for button in self._buttons() if button.rect.contains(at)), "")

    def _press_button(self, tip: str) -> None:
        if tip == toolbar.ENLARGE:
            self.enlarge_toggled.emit()
        elif tip == toolbar.RESET:
            self.reset_zoom()
        else:
            self._tool = None if self._tool is Tool(tip) else Tool(tip)

    def _focus_gesture(self, index: int) -> None:
        self._driver.focus(self.context, index)
        if gesture := self._driver.gesture(index):
            self.setAccessibleDescription(gesture.name)
        self.viewport().update()

    def _paint_highlight(self, context: PaintContext, anchor: QPointF | QRectF) -> None:
        pen, radius = context.pen(Role.TEXT, Weight.THIN), self._theme.radius(Size.LARGE)
        for each in (context.halo(pen, Role.CARD), pen):
            context.use(each)
            if isinstance(anchor, QRectF):
                context.painter.drawRect(anchor & context.room)
            else:
                context.painter.drawEllipse(anchor, radius, radius)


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
