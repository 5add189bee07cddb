"""What stands above a plot: its title, hint, note and legend."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from mlexplorer.plotting.context import Anchor, DrawnText, PaintContext
from mlexplorer.plotting.pixmap_cache import PixmapCache
from mlexplorer.plotting.plot import Mark, Plot
from mlexplorer.widgets.theme import Font, Role

CORNER_BUTTON = 34  # the square kept free at the top right for the enlarge button


class Heading:
    """Laid out for the top of `body`. It ends at `bottom`."""

    def __init__(self, ruler: PaintContext, plot: Plot, body: QRectF) -> None:
        self.bottom = body.top()
        self.written: list[DrawnText] = []
        self._ruler, self._cache, self._content = ruler, PixmapCache(), _content(plot, body)
        self._texts: list[tuple[str, QPointF, Anchor, Role, Font, float]] = []
        self._keys: list[tuple[Mark, QRectF]] = []
        self._add_title(ruler, plot, body)
        self._add_legend(ruler, plot, body)
        reach = ruler.theme.px(4)
        self._rect = body.adjusted(-reach, -reach, reach, 0)
        self._rect.setBottom(self.bottom + reach)

    def suits(self, plot: Plot, body: QRectF) -> bool:
        return self._content == _content(plot, body)

    def paint(self, painter: QPainter) -> None:
        self._cache.paint(painter, self._rect, self._draw)

    def _draw(self, painter: QPainter) -> None:
        context = self._ruler.on(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for text in self._texts:
            context.text(*text)
        self.written = context.written[:]
        for mark, box in self._keys:
            mark.paint_key(context, box)

    def _add_title(self, ruler: PaintContext, plot: Plot, body: QRectF) -> None:
        px, left = ruler.theme.px, body.left()
        width, height = body.width() - px(CORNER_BUTTON - 14), ruler.line_height(Font.BOLD)
        for line in ruler.in_two_lines(plot.title, Font.BOLD, width):
            self._add_text(line, left, self.bottom + height / 2, Role.TEXT, Font.BOLD, width)
            self.bottom += height
            left_of_hint = left + ruler.text_width(line, Font.BOLD) + px(12)
        if plot.title and plot.hint and left_of_hint + ruler.text_width(plot.hint) <= left + width:
            middle = self.bottom - height / 2 + px(0.7)
            self._add_text(plot.hint, left_of_hint, middle, Role.MUTED, Font.SMALL, width)
        self.bottom, height = self.bottom + px(3), ruler.line_height()
        for line in ruler.wrapped(plot.note, Font.SMALL, body.width()) if plot.note else ():
            self._add_text(
                line, left, self.bottom + height / 2, Role.MUTED, Font.SMALL, body.width()
            )
            self.bottom += height

    def _add_legend(self, ruler: PaintContext, plot: Plot, body: QRectF) -> None:
        """Keys in rows above the plot, where they cover nothing."""
        px, height = ruler.theme.px, ruler.line_height() + ruler.theme.px(2)
        left, top, widest = body.left(), self.bottom + px(2), min(body.width() - px(28), px(300))
        for label, mark in {mark.label: mark for mark in plot.marks if mark.label}.items():
            width = px(28) + min(ruler.text_width(label), widest)
            if left + width > body.right() + 0.5:
                left, top = body.left(), top + height
            self._keys.append((mark, QRectF(left, top, px(22), height)))
            self._add_text(label, left + px(28), top + height / 2, Role.TEXT, Font.SMALL, widest)
            left, self.bottom = left + width + px(14), top + height

    def _add_text(self, text: str, x: float, y: float, ink: Role, font: Font, width: float) -> None:
        self._texts.append((text, QPointF(x, y), Anchor.RIGHT, ink, font, width))


def _content(plot: Plot, body: QRectF) -> tuple[object, ...]:
    keys = [
        (type(mark), mark.label, [getattr(mark, name) for name in mark.key_fields] or mark)
        for mark in plot.marks
        if mark.label
    ]
    return QRectF(body), plot.title, plot.hint, plot.note, keys
