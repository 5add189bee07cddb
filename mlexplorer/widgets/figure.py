"""Paints a plot into a rectangle: backdrop, title, legend and marks. For screen and files."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from mlexplorer.widgets.backdrop import KeptBackdrop, paint_backdrop
from mlexplorer.widgets.lettering import is_vector
from mlexplorer.widgets.plot import Plot
from mlexplorer.widgets.stage import Anchor, Stage
from mlexplorer.widgets.theme import Font, Role, Theme

CORNER_BUTTON = 34  # the square kept free at the top right for the enlarge button

# The heading decides how much room the backdrop's axes get, but is painted over it.
_Later = list[Callable[[Stage], object]]


def paint_figure(
    painter: QPainter, card: QRectF, plot: Plot, theme: Theme, kept: KeptBackdrop | None = None
) -> Stage:
    """Returns the stage, which knows where everything ended up."""
    stage = Stage(painter, theme, is_vector(painter), room=card, x=plot.x, y=plot.y)
    body = card.adjusted(theme.px(15), theme.px(11), -theme.px(15), -theme.px(11))
    heading: _Later = []
    body.setTop(_heading(stage, plot, body, heading))
    body.setTop(_legend(stage, plot, body, heading) + theme.px(5))
    body.setHeight(max(body.height(), 1))
    stage = (kept.paint if kept else paint_backdrop)(stage, plot, card, body)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for paint in heading:
        paint(stage)

    painter.save()
    painter.setClipRect(stage.room.toRect())
    try:
        for mark in plot.marks:
            mark.paint(stage)
    finally:
        painter.restore()
    for gesture in plot.gestures:
        gesture.paint(stage, False)
    if plot.message:
        lines = stage.wrapped(plot.message, Font.BODY, 0.9 * stage.room.width())
        for row, line in enumerate(lines):
            down = (row - (len(lines) - 1) / 2) * stage.line_height(Font.BODY) * 1.1
            stage.label(
                line, stage.room.center() + QPointF(0, down), ink=Role.MUTED, font=Font.BODY
            )
    return stage


def _heading(stage: Stage, plot: Plot, body: QRectF, later: _Later) -> float:
    """Title, hint and note. Returns where they end."""
    px, top = stage.theme.px, body.top()
    width, height = body.width() - px(CORNER_BUTTON - 14), stage.line_height(Font.BOLD)
    first, *rest = stage.wrapped(plot.title, Font.BOLD, width)
    for line in (first, " ".join(rest)) if rest else (first,):
        later.append(_text(line, body.left(), top + height / 2, Role.TEXT, Font.BOLD, width))
        top += height
    indent = stage.text_width(line, Font.BOLD) + px(12)
    if plot.hint and indent + stage.text_width(plot.hint) <= width:
        later.append(
            _text(
                plot.hint,
                body.left() + indent,
                top - height / 2 + px(0.7),
                Role.MUTED,
                Font.SMALL,
                width,
            )
        )
    top, height = top + px(3), stage.line_height()
    for line in stage.wrapped(plot.note, Font.SMALL, body.width()) if plot.note else ():
        later.append(
            _text(line, body.left(), top + height / 2, Role.MUTED, Font.SMALL, body.width())
        )
        top += height
    return top


def _legend(stage: Stage, plot: Plot, body: QRectF, later: _Later) -> float:
    """Keys in rows above the plot, where they cover nothing. Returns where they end."""
    px, height = stage.theme.px, stage.line_height() + stage.theme.px(2)
    keyed = {mark.label: mark for mark in plot.marks if mark.label}
    left, top, widest = body.left(), body.top() + px(2), min(body.width() - px(28), px(300))
    for label, mark in keyed.items():
        width = px(28) + min(stage.text_width(label), widest)
        if left + width > body.right() + 0.5:
            left, top = body.left(), top + height
        later.append(partial(_key, mark.paint_key, QRectF(left, top, px(22), height)))
        later.append(_text(label, left + px(28), top + height / 2, Role.TEXT, Font.SMALL, widest))
        left += width + px(14)
    return top + height if keyed else body.top()


def _text(
    text: str, left: float, middle: float, ink: Role, font: Font, width: float
) -> Callable[[Stage], object]:
    return lambda stage: stage.text(text, QPointF(left, middle), Anchor.RIGHT, ink, font, width)


def _key(paint: Callable[[Stage, QRectF], None], box: QRectF, stage: Stage) -> None:
    paint(stage, box)
