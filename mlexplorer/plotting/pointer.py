"""What the mouse does on a plot, and the read-out of what lies under it.

A press goes to a button, a selection tool or a gesture, in that order. What none of them takes
goes to the view box, which pans and zooms.
"""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent

from mlexplorer.plotting import toolbar
from mlexplorer.plotting.canvas import Canvas
from mlexplorer.plotting.gesture_driver import GestureDriver
from mlexplorer.plotting.ink import Inking
from mlexplorer.plotting.plot import Reading
from mlexplorer.plotting.read_out import ReadOutBox, read
from mlexplorer.plotting.selection import Band, Tool, has_rows

Modifier = Qt.KeyboardModifier
Handler = Callable[[QMouseEvent], None]

_MODIFIER_TOOLS = {Modifier.ShiftModifier: Tool.BOX, Modifier.AltModifier: Tool.LASSO}
_CLICK_PIXELS = 5  # a press that moves no further is a click


class Pointer:
    def __init__(self, canvas: Canvas, driver: GestureDriver, read_out: ReadOutBox) -> None:
        self.reading: Reading | None = None
        self.tool: Tool | None = None
        self.band: Band | None = None
        self._canvas, self._driver, self._read_out = canvas, driver, read_out
        self._pressed_at: QPointF | None = None  # while the view box has the mouse

    def press(self, event: QMouseEvent, to_view_box: Handler) -> None:
        at, canvas, driver = event.position(), self._canvas, self._driver
        canvas.setFocus(Qt.FocusReason.MouseFocusReason)
        self._point_at(at)
        gesture, plot = driver.gesture(driver.hovered), canvas.plot
        tool = _MODIFIER_TOOLS.get(event.modifiers(), self.tool) if has_rows(plot) else None
        if event.button() != Qt.MouseButton.LeftButton:
            to_view_box(event)
        elif tip := self._button_at(at):
            self._press_button(tip)
        elif tool:
            self.band = Band(tool, [at])
        elif gesture and not gesture.only_clicks(canvas.context, at, plot.zoom is not None):
            driver.press(canvas.context, gesture, at)
        else:
            self._pressed_at = at
            to_view_box(event)
        event.accept()

    def move(self, event: QMouseEvent, to_view_box: Handler) -> None:
        if not event.buttons():
            self._driver.drag = self.band = self._pressed_at = None
        elif self.band:
            self.band.path.append(event.position())
        elif not self._driver.drag:
            to_view_box(event)
        self._point_at(event.position(), reads=not event.buttons())

    def release(self, event: QMouseEvent, to_view_box: Handler) -> None:
        at, canvas, band, pressed_at = event.position(), self._canvas, self.band, self._pressed_at
        self.band = self._pressed_at = self._driver.drag = None
        if pressed_at is not None or event.button() != Qt.MouseButton.LeftButton:
            to_view_box(event)
        self._point_at(at)
        path = band.path if band else [] if pressed_at is None else [pressed_at, at]
        if path and all((each - path[0]).manhattanLength() < _CLICK_PIXELS for each in path):
            self._click(at, adds=event.modifiers() != Modifier.NoModifier)
        elif band:
            canvas.selected.emit(band.rows_inside(canvas.plot, canvas.context), False)

    def double_click(self, event: QMouseEvent, to_view_box: Handler) -> None:
        """It resets the zoom. On a gesture or a button it is one more press."""
        canvas, gesture = self._canvas, self._driver.gesture(self._driver.hovered)
        is_free = gesture is None or gesture.only_clicks(canvas.context, event.position(), True)
        if canvas.plot.zoom and is_free:
            canvas.reset_zoom()
        elif not is_free or self._button_at(event.position()):
            self.press(event, to_view_box)

    def leave(self) -> None:
        if self._driver.drag is None:
            self._driver.pointer = self._driver.hovered = None
            self.read()

    def read(self, wanted: bool = True) -> None:
        at, canvas, before = self._driver.pointer, self._canvas, self.reading
        wanted &= not isinstance(self._driver.gesture(self._driver.hovered), Inking)
        self.reading = read(canvas.plot, canvas.context, at) if wanted and at else None
        if self.reading or before:
            pointer = canvas.mapTo(self._read_out.parentWidget(), (at or QPointF()).toPoint())
            self._read_out.show_reading(self.reading, pointer)
        canvas.viewport().update()

    def buttons(self) -> list[toolbar.Button]:
        canvas, plot = self._canvas, self._canvas.plot
        zoomed = plot.zoom is not None
        return toolbar.buttons(canvas.context, QRectF(canvas.rect()), zoomed, has_rows(plot))

    def _point_at(self, at: QPointF, reads: bool = True) -> None:
        canvas, driver = self._canvas, self._driver
        driver.point_at(canvas.context, at)
        gesture, tip = driver.gesture(driver.hovered), self._button_at(at)
        shape = Qt.CursorShape.OpenHandCursor if canvas.plot.zoom else Qt.CursorShape.ArrowCursor
        if tip or self.tool:
            shape = Qt.CursorShape.PointingHandCursor if tip else Qt.CursorShape.CrossCursor
        elif gesture:
            shape = gesture.cursor_at(canvas.context, at)
        canvas.viewport().setCursor(shape)
        canvas.setToolTip(tip)
        self.read(reads and not tip and not driver.drag)

    def _click(self, at: QPointF, adds: bool) -> None:
        canvas, driver, row = self._canvas, self._driver, self.reading and self.reading.row
        if has_rows(canvas.plot) and canvas.context.room.contains(at):
            canvas.selected.emit(np.array([row] if row else [], dtype=int), adds)
        if (gesture := driver.gesture(driver.hovered)) and not (adds or self.tool):
            driver.press(canvas.context, gesture, at)
            driver.drag = None

    def _button_at(self, at: QPointF) -> str:
        return next((button.tip for button in self.buttons() if button.rect.contains(at)), "")

    def _press_button(self, tip: str) -> None:
        if tip == toolbar.ENLARGE:
            self._canvas.enlarge_toggled.emit()
        elif tip == toolbar.RESET:
            self._canvas.reset_zoom()
        else:
            self.tool = None if self.tool is Tool(tip) else Tool(tip)
