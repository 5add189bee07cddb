"""A table of text. The window shows it in a `ListingView`, and a file gets one page of it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from mlexplorer.core.scene import Edit
from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.plotting.context import Anchor, PaintContext
from mlexplorer.plotting.plot import Mark, Plot
from mlexplorer.plotting.text_batch import write_many
from mlexplorer.widgets.theme import Font, Ink, Opacity, Role, Weight

_MOST_ROWS = 40  # on a page
_BAR_ROOM, _LEAST_WORDS = 70, 56  # pixels at scale 1


class Cell(NamedTuple):
    text: str
    ink: Ink = Role.TEXT
    bar: float = 0  # the share of the cell that a bar behind the text fills


RowOf = Callable[[int], Sequence[str | Cell]]


def add_listing(
    plot: Plot,
    headers: Sequence[str],
    count: int,
    row_of: RowOf,
    *,
    words: int = 1,
    chosen: int | None = None,
    choose: Callable[[int], Edit] | None = None,
    rows: Ints | None = None,
    sort_keys: Callable[[int], ArrayLike] | None = None,
    sorted_by: int | None = None,
    sort: Callable[[int], Edit | None] | None = None,
) -> None:
    """Fill a plot with a table of `count` rows. The first `words` columns are set left.

    With `rows`, the numbers of the data's rows that it lists, it shares the plots' selection.
    A click on a heading sorts by the cells' text. A long table gives `sort_keys`, a column's
    numbers, which is quicker. A topic that sorts by a setting gives `sorted_by` and `sort`.
    """
    first = max((chosen or 0) - _MOST_ROWS, 0)
    near = range(first, min((chosen or 0) + _MOST_ROWS, count))
    cells = tuple(_as_cells(row_of(n)) for n in near)
    about = tuple(headers), count, first, cells, words, chosen, rows, sorted_by
    plot.add(Listing(*about, row_of, choose, sort_keys, sort))


@dataclass(frozen=True, eq=False)
class Listing(Mark):
    headers: tuple[str, ...]
    count: int
    first: int  # the number of near[0]
    near: tuple[tuple[Cell, ...], ...]  # the rows around the chosen one
    words: int
    chosen: int | None
    rows: Ints | None
    sorted_by: int | None
    row_of: RowOf
    choose: Callable[[int], Edit] | None
    sort_keys: Callable[[int], ArrayLike] | None
    sort: Callable[[int], Edit | None] | None

    def cells_of(self, row: int) -> tuple[Cell, ...]:
        is_near = 0 <= row - self.first < len(self.near)
        return self.near[row - self.first] if is_near else _as_cells(self.row_of(row))

    @staticmethod
    def needed_widths(
        ruler: PaintContext, headings: Sequence[str], rows: Sequence[Sequence[Cell]]
    ) -> Floats:
        widths = [[ruler.text_width(heading, Font.SMALL_BOLD) for heading in headings]]
        widths += [[ruler.text_width(cell.text) for cell in row] for row in rows]
        return np.ceil(np.max(widths, axis=0)) + 2 * ruler.theme.px(6)

    def paint(self, context: PaintContext) -> None:
        if context.on_screen:
            return
        area, (page, height) = context.area, self._page(context)
        headings = [name + " ▾" * (n == self.sorted_by) for n, name in enumerate(self.headers)]
        rows = list(map(self.cells_of, page))
        needed = self.needed_widths(context, headings, rows)
        widths = fitted_widths(context, needed, self, area.width(), scrolls=False)
        lefts = area.left() + np.cumsum(widths) - widths
        for line, cells in enumerate([[Cell(name, Role.MUTED) for name in headings], *rows]):
            box = QRectF(area.left(), area.top() + line * height, area.width(), height)
            if line == 0:
                context.use(context.pen(Role.BORDER, Weight.HAIR))
                context.painter.drawLine(box.bottomLeft(), box.bottomRight())
            elif page[line - 1] == self.chosen:
                context.use(context.pen(Role.SELECTION, Weight.THIN), Role.SELECTION, Opacity.WASH)
                context.painter.drawRoundedRect(box.adjusted(0, 1, 0, -1), 4, 4)
            font = Font.SMALL if line else Font.SMALL_BOLD
            for n, cell in enumerate(cells):
                place = QRectF(lefts[n], box.top(), widths[n], height)
                paint_cell(context, cell, place, n < self.words, font)
        if len(page) < self.count:
            where = f"{page[0] + 1:,} to {page[-1] + 1:,} of {self.count:,}"
            context.text(where, area.bottomRight(), Anchor.ABOVE_LEFT, Role.MUTED)

    def numbers(self) -> dict[str, Any]:
        rows = list(map(self.cells_of, range(self.count)))
        return {name: [row[n].text for row in rows] for n, name in enumerate(self.headers)}

    def _page(self, context: PaintContext) -> tuple[range, float]:
        """The rows of the page that holds the chosen one, and the height of each."""
        least, most = row_heights(context)
        fit = int(context.area.height() / least) - 1
        size = min(max(fit if self.count <= min(fit, _MOST_ROWS) else fit - 1, 1), _MOST_ROWS)
        if self.count:  # pages of even length, so that the last is not nearly empty
            size = math.ceil(self.count / math.ceil(self.count / size))
        top = (self.chosen or 0) // size * size
        lines = 1 + min(size, self.count) + (self.count > size)
        return range(top, min(top + size, self.count)), min(context.area.height() / lines, most)


def row_heights(ruler: PaintContext) -> tuple[float, float]:
    """The least and the most."""
    least = ruler.line_height() + ruler.theme.px(4)
    return least, 1.45 * least


def fitted_widths(
    ruler: PaintContext, needed: Floats, listing: Listing, room: float, scrolls: bool = True
) -> Floats:
    """Bars get spare room first, and words give way first. What `scrolls` may stay wider."""
    widths, px = needed.astype(float), ruler.theme.px
    barred = np.array([any(row[n].bar > 0 for row in listing.near) for n in range(len(widths))])
    if barred.any():  # bars need some length to be told apart
        widths += barred * np.clip((room - widths.sum()) / barred.sum(), 0, px(_BAR_ROOM))
    if (spare := room - widths.sum()) < 0 < listing.words:
        words = widths[: listing.words]
        least = np.minimum(words, px(_LEAST_WORDS)).sum() if scrolls else 0.1 * words.sum()
        words[:] = _capped(words, max(words.sum() + spare, least))
    return widths if scrolls and widths.sum() > room + 1 else widths * room / widths.sum()


def paint_cell(
    context: PaintContext, cell: Cell, box: QRectF, is_words: bool, font: Font = Font.SMALL
) -> None:
    pad, middle = context.theme.px(6), box.center().y()
    left, right = box.left() + pad, box.right() - pad
    if cell.bar > 0:
        length = min(cell.bar, 1) * (right - left + pad)
        bar = QRectF(right + pad / 2 - length, box.top() + 3, length, box.height() - 6)
        context.painter.fillRect(bar, context.theme.color(Role.FIT, Opacity.TINT))
    x, anchor = (left, Anchor.RIGHT) if is_words else (right, Anchor.LEFT)
    steady = is_words or font is Font.SMALL_BOLD  # numbers seldom recur, so they are not cached
    if cell.text and steady and context.text_width(cell.text, font) <= right - left + 0.5:
        write_many(context, [(cell.text, x, middle, cell.ink)], anchor, font)
    elif cell.text:
        context.text(cell.text, QPointF(x, middle), anchor, cell.ink, font, right - left + 1)


def _as_cells(row: Sequence[str | Cell]) -> tuple[Cell, ...]:
    return tuple(each if isinstance(each, Cell) else Cell(each) for each in row)


def _capped(widths: Floats, total: float) -> Floats:
    """Only the widest columns give way, until all add up to `total`."""
    caps = np.append(0, np.sort(widths))
    sums = np.minimum(widths, caps[:, None]).sum(axis=1)
    return np.minimum(widths, np.interp(total, sums, caps))
