"""What the keys do on a plot: they visit and drive its gestures, and zoom and pan it."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from mlexplorer.plotting.canvas import Canvas
from mlexplorer.plotting.gesture_driver import GestureDriver

Key, Modifier = Qt.Key, Qt.KeyboardModifier
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_ZOOM_KEYS = {Key.Key_Plus: 1.5, Key.Key_Equal: 1.5, Key.Key_Minus: 1 / 1.5}
_SHIFT_FACTOR, _PAN_FRACTION = 5, 0.1


class Keyboard:
    def __init__(self, canvas: Canvas, driver: GestureDriver) -> None:
        self._canvas, self._driver = canvas, driver

    def enter(self, reason: Qt.FocusReason) -> None:
        """Tab arrives at the first gesture, and Shift+Tab at the last."""
        ends = {Qt.FocusReason.TabFocusReason: 0, Qt.FocusReason.BacktabFocusReason: -1}
        if reason in ends:
            self._focus_gesture(ends[reason] % max(len(self._canvas.plot.gestures), 1))

    def leave(self) -> None:
        self._driver.focused = self._driver.drag = None
        self._canvas.viewport().update()

    def tab(self, forward: bool) -> bool:
        """Go to the next or the previous gesture. False if there is none."""
        focused = self._driver.focused
        following = 0 if focused is None else focused + (1 if forward else -1)
        if exists := 0 <= following < len(self._canvas.plot.gestures):
            self._focus_gesture(following)
        return exists

    def press(self, event: QKeyEvent, zoom_center: QPointF | None) -> None:
        key, modifiers = Key(event.key()), event.modifiers()
        canvas, driver = self._canvas, self._driver
        pans = bool(modifiers & Modifier.AltModifier)
        gesture = None if pans else driver.gesture(driver.focused)
        factor = _SHIFT_FACTOR if modifiers & Modifier.ShiftModifier else 1
        right, down = (factor * direction for direction in _ARROWS.get(key, (0, 0)))
        if key == Key.Key_E and not modifiers:
            canvas.enlarge_toggled.emit()
        elif key in _ZOOM_KEYS:
            canvas.zoom_by(_ZOOM_KEYS[key], zoom_center)
        elif key == Key.Key_0:
            canvas.reset_zoom()
        elif gesture and key in _ARROWS:
            driver.arrow(canvas.context, gesture, right, down)
        elif key in _ARROWS and canvas.plot.zoomable and (pans or canvas.plot.zoom):
            canvas.pan(right * _PAN_FRACTION, down * _PAN_FRACTION)
        elif gesture and key in (Key.Key_Return, Key.Key_Enter) and driver.pointer:
            driver.press(canvas.context, None if driver.drag else gesture, driver.pointer)
        else:
            event.ignore()
        canvas.viewport().update()

    def _focus_gesture(self, index: int) -> None:
        self._driver.focus(self._canvas.context, index)
        if gesture := self._driver.gesture(index):
            self._canvas.setAccessibleDescription(gesture.name)
        self._canvas.viewport().update()
