"""What is painted over a plot's figure: ink, the veil, highlights, buttons and the focus frame."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from mlexplorer.plotting import toolbar
from mlexplorer.plotting.canvas import Canvas
from mlexplorer.plotting.context import PaintContext
from mlexplorer.plotting.figure import CORNER
from mlexplorer.plotting.gesture_driver import GestureDriver
from mlexplorer.plotting.pointer import Pointer
from mlexplorer.widgets.theme import Opacity, Role, Size, Weight


def paint_overlay(
    painter: QPainter, canvas: Canvas, driver: GestureDriver, pointer: Pointer
) -> None:
    attended = driver.pointer is not None or driver.focused is not None
    if not (attended or canvas.veiled or pointer.tool or canvas.plot.zoom or canvas.ink):
        return
    context = canvas.context.on(painter)
    card, radius = QRectF(canvas.rect()).adjusted(1, 1, -1, -1), context.theme.px(CORNER)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for ink in canvas.ink:
        painter.setClipRect(context.room.toRect())
        ink.paint(context)
        painter.setClipping(False)
    if canvas.veiled:
        context.use(fill=Role.CARD, opacity=Opacity.HALF)
        painter.drawRoundedRect(card, radius, radius)
    driver.paint(context)
    if pointer.band:
        pointer.band.paint(context)
    if pointer.reading and pointer.reading.anchor is not None:
        _paint_highlight(context, pointer.reading.anchor)
    for button in pointer.buttons():
        is_on = pointer.tool is not None and button.tip == pointer.tool.value
        if attended or is_on or button.tip == toolbar.RESET:
            toolbar.paint_button(context, button, is_on)
    if driver.focused is not None:
        context.use(context.pen(Role.ACCENT, Weight.THIN))
        painter.drawRoundedRect(card, radius, radius)


def _paint_highlight(context: PaintContext, anchor: QPointF | QRectF) -> None:
    pen, radius = context.pen(Role.TEXT, Weight.THIN), context.theme.radius(Size.LARGE)
    for each in (context.halo(pen, Role.CARD), pen):
        context.use(each)
        if isinstance(anchor, QRectF):
            context.painter.drawRect(anchor & context.room)
        else:
            context.painter.drawEllipse(anchor, radius, radius)
