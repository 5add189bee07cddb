"""A handout to print, with a page for each stop."""

from collections.abc import Generator, Iterable
from functools import partial

from PySide6.QtCore import QMarginsF, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QPageLayout, QPageSize, QPainter

from mlexplorer.app.exporting.devices import Pages
from mlexplorer.app.exporting.handout.painting import fitted, paint_inked_still, paint_scene
from mlexplorer.app.exporting.handout.stops import Stop
from mlexplorer.core.lesson import Paragraph, Strong
from mlexplorer.widgets.text_layout import TextLayout
from mlexplorer.widgets.theme import Font, Role, Theme

LINE_BY_LINE = False
_PAGE = QSize(1600, 1131)  # A4, landscape
_MARGIN, _GAP, _TITLE_HEIGHT, _NOTE_HEIGHT = 70, 18, 110, 260
_MOST_NOTE_LINES = 10
_THEME, _TITLE_THEME = Theme(scale=1.3, projected=True), Theme(scale=1.7, projected=True)


def written(name: str, count: int, stops: Iterable[Stop]) -> Generator[float, None, bytes]:
    paper = QPageLayout(
        QPageSize(QPageSize.PageSizeId.A4), QPageLayout.Orientation.Landscape, QMarginsF()
    )
    pages = Pages(_PAGE, paper, name)
    try:
        for stop in stops:
            footer = f"{name}, slide {stop.number} of {count}"
            pages.add(partial(_paint_page, stop=stop, footer=footer))
            yield stop.number / count
    finally:
        content = pages.filled()
    return content


def _paint_page(painter: QPainter, stop: Stop, footer: str) -> None:
    room = QRect(0, 0, _PAGE.width(), _PAGE.height()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    _words((footer,), Font.SMALL, room.width(), Theme()).paint(
        painter, QPointF(room.left(), room.bottom() + _GAP)
    )
    if stop.note:
        lay_out = partial(_note, stop.note, room.width() - 2 * _GAP)
        note = fitted(lay_out, _THEME, _NOTE_HEIGHT)
        band = QRect(room)
        band.setTop(room.bottom() - round(note.height) - _GAP)
        painter.fillRect(band, _THEME.color(Role.NOTICE_TINT))
        note.paint(painter, QPointF(band.left() + _GAP, band.top() + _GAP / 2))
        room.setBottom(band.top() - _GAP)
    if stop.still:
        paint_inked_still(painter, QRectF(room), stop, _THEME)
        return
    lay_out = partial(_words, (stop.title,), Font.FIGURE, room.width())
    title = fitted(lay_out, _TITLE_THEME, _TITLE_HEIGHT)
    title.paint(painter, QPointF(room.topLeft()))
    room.setTop(room.top() + round(title.height) + _GAP)
    paint_scene(painter, room, stop, _THEME)


def _note(note: str, width: int, theme: Theme) -> TextLayout:
    """Its lines run on where a page would not hold them one under the other."""
    lines = [line for line in note.splitlines() if line.strip()]
    first, *rest = lines if 0 < len(lines) <= _MOST_NOTE_LINES else [" ".join(lines)]
    words = _words((Strong("Note:"), f" {first}"), Font.BODY, width, theme)
    return words.add_prose([Paragraph((line,)) for line in rest])


def _words(pieces: tuple[str, ...], font: Font, width: int, theme: Theme) -> TextLayout:
    return TextLayout(theme, width).add_prose([Paragraph(pieces)], font)
