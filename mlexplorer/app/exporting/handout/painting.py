"""A stop as a picture, laid out as it is projected. Text shrinks until it fits."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter

from mlexplorer.app.exporting.handout.stops import Stop
from mlexplorer.app.exporting.plots_picture import caption_of, paint_plots
from mlexplorer.core.lesson import Paragraph, Strong
from mlexplorer.plotting.ink import InkMark, slide_context
from mlexplorer.plotting.panels import GAP
from mlexplorer.widgets.still_painting import paint_still, still_area
from mlexplorer.widgets.text_layout import TextLayout
from mlexplorer.widgets.theme import Font, Role, Theme

_SHRINKING = 1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3
_SIDE = 0.3  # of the width
_TEXT, _CAPTION = 0.3, 0.22  # of the height, at most


def fitted(lay_out: Callable[[Theme], TextLayout], theme: Theme, height: float) -> TextLayout:
    for factor in _SHRINKING:
        words = lay_out(theme._replace(scale=round(theme.scale * factor, 2)))
        if words.height <= height:
            break
    return words


def paint_inked_still(painter: QPainter, room: QRectF, stop: Stop, theme: Theme) -> None:
    assert stop.still
    paint_still(painter, room, stop.title, stop.still, stop.lines, theme)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    InkMark(stop.ink).paint(slide_context(painter, still_area(room, stop.still), theme))


def paint_scene(painter: QPainter, room: QRect, stop: Stop, theme: Theme) -> None:
    """All that is under its title."""
    room, gap, state = QRect(room), theme.px(GAP), stop.view_state
    text = fitted(
        lambda own: TextLayout(own, room.width()).add_prose(stop.text, Font.CAPTION),
        theme,
        room.height() * (_TEXT if state else 1),
    )
    text.paint(painter, QPointF(room.topLeft()))
    if state is None:
        return
    room.setTop(room.top() + round(text.height) + gap * bool(stop.text))
    caption = fitted(
        partial(caption_of, state, width=room.width()), theme, room.height() * _CAPTION
    )
    room.setBottom(room.bottom() - round(caption.height) - gap * bool(caption.height))
    caption.paint(painter, QPointF(room.left(), room.bottom() + gap))
    formula = stop.arithmetic and state.staging.formula
    if formula or stop.algorithm:
        side = QRect(room)
        side.setLeft(room.right() - round(room.width() * _SIDE))
        room.setRight(side.left() - 2 * gap)
        _paint_side(painter, side, stop, theme)
    elif stop.settings:
        line = TextLayout(theme, room.width()).add_prose([Paragraph(("; ".join(stop.settings),))])
        room.setBottom(room.bottom() - round(line.height) - gap)
        line.paint(painter, QPointF(room.left(), room.bottom() + gap))
    paint_plots(painter, stop.plots(room, theme), theme)


def _paint_side(painter: QPainter, room: QRect, stop: Stop, theme: Theme) -> None:
    words = fitted(partial(_side, stop, room.width()), theme, room.height())
    for number, box in words.numbered.items():
        if stop.algorithm and number in stop.algorithm.lit:
            painter.fillRect(box.translated(room.topLeft()), theme.color(Role.ACCENT_TINT))
    words.paint(painter, QPointF(room.topLeft()))


def _side(stop: Stop, width: int, theme: Theme) -> TextLayout:
    words = TextLayout(theme, width).add_prose([Paragraph((each,)) for each in stop.settings])
    if algorithm := stop.algorithm:
        words.add_prose([Paragraph((Strong(algorithm.title),))])
        words.add_prose(algorithm.steps, Font.SMALL)
    if (sums := stop.arithmetic) and stop.view_state and stop.view_state.staging.formula:
        words.add_prose([Paragraph((Strong(sums.heading),))]).add_arithmetic(sums.lines)
        words.add_prose([Paragraph((Strong(value), f" {name}")) for value, name in sums.figures])
    return words
