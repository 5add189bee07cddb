"""Turns the pointer and the keys into the edits of a plot's gestures."""

from collections.abc import Callable

from PySide6.QtCore import QPointF

from mlexplorer.core.scene import Edit
from mlexplorer.plotting.context import PaintContext
from mlexplorer.plotting.plot import Drag, Gesture, Plot
from mlexplorer.widgets.theme import Role, Size

_KEY_PIXELS = 10
_NOTCH = 120  # in Qt's wheel units; a touchpad sends parts of one


class GestureDriver:
    def __init__(self, send: Callable[[Edit, object], None]) -> None:
        """`send` gets each edit, and a token that is the same throughout a drag."""
        self.plot = Plot("")
        self.pointer: QPointF | None = None
        self.drag: Drag | None = None
        self.hovered: int | None = None  # the gesture under the pointer or being dragged
        self.focused: int | None = None  # the gesture that the keyboard drives
        self._send = send
        self._turned, self._scrolling = 0, object()

    def gesture(self, index: int | None) -> Gesture | None:
        gestures = self.plot.gestures
        return gestures[index] if index is not None and index < len(gestures) else None

    def point_at(self, context: PaintContext, at: QPointF) -> None:
        self.pointer = at
        if self.drag:
            self._drag_to(self.drag, at)
        else:
            gestures = reversed(list(enumerate(self.plot.gestures)))
            self.hovered = next((n for n, each in gestures if each.grab(context, at)), None)

    def press(self, context: PaintContext, gesture: Gesture | None, at: QPointF) -> None:
        self.drag = gesture.grab(context, at) if gesture else None
        if self.drag:
            self._drag_to(self.drag, at)

    def focus(self, context: PaintContext, index: int) -> None:
        self.focused, self.drag = index, None
        if gesture := self.gesture(index):
            self.pointer = gesture.place(context) or context.area.center()

    def arrow(self, context: PaintContext, gesture: Gesture, right: int, down: int) -> None:
        """A gesture without a place, such as a brush, has a pointer that the arrows move."""
        if gesture.place(context) is None:
            at = (self.pointer or context.area.center()) + QPointF(right, down) * _KEY_PIXELS
            self.point_at(context, context.point(*context.data_at(at)))
        elif edit := gesture.nudge(context, right, down):
            self._send(edit, None)

    def wheel(self, context: PaintContext, turn: int) -> None:
        notches = int((self._turned + turn) / _NOTCH)
        self._turned += turn - notches * _NOTCH
        for gesture in self.plot.gestures if notches else ():
            if edit := gesture.scroll(context, -notches):
                self._send(edit, self._scrolling)

    def paint(self, context: PaintContext) -> None:
        """What follows the pointer, and a ring around the gesture that has the keyboard."""
        painter, theme = context.painter, context.theme
        if hovered := self.gesture(self.hovered):
            hovered.paint(context, True)
        if self.pointer and self.plot.hover and context.area.contains(self.pointer):
            painter.setClipRect(context.room)
            for mark in self.plot.hover(*context.data_at(self.pointer)):
                mark.paint(context)
            painter.setClipping(False)
        if gesture := self.gesture(self.focused):
            radius = theme.radius(Size.NORMAL if self.drag else Size.HUGE) + theme.px(3)
            ring = context.pen(Role.ACCENT)
            for pen in (context.halo(ring, Role.CARD), ring):
                context.use(pen)
                at = gesture.place(context) or self.pointer or QPointF()
                painter.drawEllipse(at, radius, radius)

    def _drag_to(self, drag: Drag, at: QPointF) -> None:
        if edit := drag(at):
            self._send(edit, drag)
