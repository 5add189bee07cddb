"""A frame as one picture: its plots, and under them its caption and notices."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QPainter

from mlexplorer.app.composition import Composer, Placement
from mlexplorer.core.engine import ViewState
from mlexplorer.core.lesson import Paragraph
from mlexplorer.plotting.figure import paint_figure
from mlexplorer.plotting.gestures import without_knobs
from mlexplorer.plotting.panels import GAP
from mlexplorer.widgets.text_layout import TextLayout
from mlexplorer.widgets.theme import Font, Role, Theme, presenting_scale

_LARGER = 1.2  # times the presenting scale, since a figure seldom fills its slide


class PictureStyle(NamedTuple):
    for_slide: bool = False  # large labels on a plain ground, without borders or handles
    caption: bool = True

    def theme(self, usual: Theme, size: QSize) -> Theme:
        if not self.for_slide:
            return usual
        scale = _LARGER * presenting_scale(min(size.height(), size.width() * 0.9))
        return Theme(usual.dark, round(scale, 2), projected=not usual.dark)

    def words(self, view_state: ViewState, theme: Theme, width: float) -> TextLayout:
        return caption_of(view_state, theme, width) if self.caption else TextLayout(theme, width)


AS_IN_WINDOW = PictureStyle()


def paint_picture(
    painter: QPainter,
    room: QRect,
    view_state: ViewState,
    theme: Theme,
    style: PictureStyle = AS_IN_WINDOW,
) -> None:
    words = style.words(view_state, theme, room.width())
    placed = Composer(theme).place(view_state, plots_room(room, words.height, theme))
    paint_placed(painter, room, placed, words, theme, style)


def plots_room(room: QRect, caption_height: float, theme: Theme) -> QRect:
    gap = theme.px(GAP)
    return room.adjusted(
        gap, gap, -gap, -gap - (gap + round(caption_height)) * bool(caption_height)
    )


def paint_placed(
    painter: QPainter,
    room: QRect,
    placed: Sequence[Placement],
    words: TextLayout,
    theme: Theme,
    style: PictureStyle,
) -> None:
    gap, bottom = theme.px(GAP), max(each.rect.bottom() for each in placed)
    painter.fillRect(room, theme.color(Role.CARD if style.for_slide else Role.WINDOW))
    if style.for_slide:
        placed = [
            p._replace(plot=replace(p.plot, gestures=without_knobs(p.plot.gestures)))
            for p in placed
        ]
    paint_plots(painter, placed, theme, framed=not style.for_slide)
    words.paint(painter, QPointF(room.left() + 1.5 * gap, bottom + gap))


def paint_plots(
    painter: QPainter, placed: Sequence[Placement], theme: Theme, framed: bool = True
) -> None:
    for each in placed:
        paint_figure(painter, QRectF(each.rect), replace(each.plot, hint=""), theme, framed)


def caption_of(view_state: ViewState, theme: Theme, width: float) -> TextLayout:
    if view_state.curtain:
        return TextLayout(theme, width)
    words = TextLayout(theme, width - 3 * theme.px(GAP))
    words.add_prose([Paragraph((view_state.result.frame.caption,))], Font.CAPTION)
    if view_state.pin:
        words.add_prose([Paragraph((view_state.pin.text,))], Font.BOLD)
    return words.add_prose(
        [Paragraph((notice,), item=True) for notice in view_state.notices], Font.SMALL
    )
