"""The view of one plot: a canvas that hands Qt's events to its pointer and its keyboard."""

import weakref
from typing import cast

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QWheelEvent,
)
from PySide6.QtWidgets import QGestureEvent, QPinchGesture, QWidget

from mlexplorer.plotting.canvas import Canvas
from mlexplorer.plotting.gesture_driver import GestureDriver
from mlexplorer.plotting.keyboard import Keyboard
from mlexplorer.plotting.overlay import paint_overlay
from mlexplorer.plotting.plot import Plot
from mlexplorer.plotting.pointer import Pointer
from mlexplorer.plotting.read_out import ReadOutBox
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Theme


@guarded
class PlotView(Canvas):
    def __init__(self, theme: Theme, read_out: ReadOutBox, parent: QWidget) -> None:
        super().__init__(theme, parent)
        # A reference cycle would keep a deleted view's data in memory.
        canvas = cast(Canvas, weakref.proxy(self))
        self._driver = GestureDriver(self.edited.emit)
        self.pointer = Pointer(canvas, self._driver, read_out)
        self._keyboard = Keyboard(canvas, self._driver)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().grabGesture(Qt.GestureType.PinchGesture)

    def show_plot(self, plot: Plot, seconds: float = 0) -> None:
        self._driver.plot = plot
        super().show_plot(plot, seconds)
        if self.pointer.reading:
            self.pointer.read()

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        paint_overlay(painter, self, self._driver, self.pointer)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pointer.press(event, super().mousePressEvent)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer.move(event, super().mouseMoveEvent)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.pointer.release(event, super().mouseReleaseEvent)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.pointer.double_click(event, super().mousePressEvent)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.plot.zoomable:
            self._driver.wheel(self.context, event.angleDelta().y())
        elif event.angleDelta().y():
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
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Hide):
            self.pointer.leave()
        return super().viewportEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._keyboard.enter(event.reason())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._keyboard.leave()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab visits each gesture before it leaves the plot."""
        return self._keyboard.tab(forward) or QWidget.focusNextPrevChild(self, forward)

    def event(self, event: QEvent) -> bool:
        """QGraphicsView would give Tab to its scene, which has no use for it."""
        if isinstance(event, QKeyEvent):
            return QWidget.event(self, event)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._keyboard.press(event, zoom_center=self.pointer.reading and self._driver.pointer)
