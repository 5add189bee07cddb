"""Grids of values shown as color: heat maps, and tiles of categories."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from mlexplorer.core.wording import number
from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.plotting.context import Anchor, PaintContext
from mlexplorer.plotting.marks.images import Box, cell_under, paint_pixels, visible_cells
from mlexplorer.plotting.plot import OF_AN_AREA, Mark, Reading
from mlexplorer.plotting.text_batch import write_many
from mlexplorer.widgets.theme import Font, Ink, Role, Theme, Weight

_RGB_PLACES = np.array([1 << 16, 1 << 8, 1])
_MOST_PAINTED = 8192  # cells along a side; no screen has pixels for more
_WRITTEN_DEPTH = 0.5  # of the ink, under digits: on middle tones neither black nor white reads well
_LEAST_RULED = 7  # pixels per cell, below which lines between cells would swamp them


@dataclass(frozen=True, eq=False)
class Heat(Mark):
    """Each value as a blend from the card's color at 0 to `ink` at `high`; the first row on top.

    Negative values blend toward `negative`, and NaN stays blank. Give the scale in the `label`.
    """

    has_cells = is_backdrop = True

    values: Floats
    high: float
    ink: Ink = Role.FIT
    negative: Ink = Role.TEST
    box: Box | None = None  # None gives each cell one unit, from (0, 0)
    write: Callable[[float], str] | None = None  # the text of a cell, where it fits
    smooth: bool = False
    low: float = 0  # the value that gets the card's color, if none is below it
    terse: Callable[[float], str] | None = None  # a shorter text, where `write` has no room
    row_names: Sequence[str] = ()  # for the read-out, as are these
    column_names: Sequence[str] = ()
    quantity: str = "value"

    @property
    def depth(self) -> float:
        return _WRITTEN_DEPTH if self.write else 1

    def paint(self, context: PaintContext) -> None:
        rows, columns = self.values.shape
        target = context.rect(*(self.box or (0, 0, columns, rows)))
        seen, target = visible_cells(context, target, self.values.shape)
        if not (shown := self.values[seen]).size:
            return
        shown = shown[:: len(shown) // _MOST_PAINTED + 1, :: shown.shape[1] // _MOST_PAINTED + 1]
        rows, columns = shown.shape
        fractions = (shown - self.low) / (self.high - self.low or 1)
        depth = self.depth
        colors = heat_colors(context.theme, depth * fractions.clip(-1, 1), self.ink, self.negative)
        paint_pixels(context, colors, target, self.smooth)
        if not self.smooth:
            _rule_cells(context, target, rows, columns, Role.GRID)
        width, height = target.width() / columns, target.height() / rows
        if self.write is None or height < context.line_height() or width < context.text_width("00"):
            return
        row, column = np.nonzero(~np.isnan(shown))
        values = shown[row, column].astype(float).tolist()
        for write in filter(None, (self.write, self.terse)):
            texts = {value: write(value) for value in set(values)}
            if max(map(context.text_width, set(texts.values())), default=0) <= width - 2:
                xs, ys = target.left() + (column + 0.5) * width, target.top() + (row + 0.5) * height
                inks = map(_ink_on, (colors[row, column] @ _RGB_PLACES).tolist())
                cells = zip(
                    map(texts.__getitem__, values), xs.tolist(), ys.tolist(), inks, strict=True
                )
                write_many(context, cells, Anchor.CENTER, Font.SMALL)
                return

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        negative = self.negative if np.any(self.values < 0) else None
        paint_ramp(context, box, self.ink, negative, self.depth)

    def read(self, context: PaintContext, at: QPointF) -> Reading | None:
        cell = cell_under(context, at, self.values.shape, self.box)
        if cell is None or np.isnan(value := float(self.values[cell[:2]])):
            return None
        title = _cell_name(cell[0], cell[1], self.row_names, self.column_names)
        return Reading(title, {self.quantity: number(value, 4)}, cell[2], OF_AN_AREA)

    def numbers(self) -> dict[str, Any]:
        return _cell_numbers(self.values)


@dataclass(frozen=True, eq=False)
class Tiles(Mark):
    """A grid of categories, each in its color; the first row on top. −1 stays blank."""

    has_cells = is_backdrop = True

    categories: Ints
    box: Box | None = None
    inks: tuple[Ink, ...] = tuple(range(10))
    category_names: Sequence[str] = ()  # for the read-out, as are these
    row_names: Sequence[str] = ()
    column_names: Sequence[str] = ()

    def paint(self, context: PaintContext) -> None:
        rows, columns = self.categories.shape
        target = context.rect(*(self.box or (0, 0, columns, rows)))
        seen, target = visible_cells(context, target, self.categories.shape)
        if not (shown := self.categories[seen]).size:
            return
        palette = np.array([_rgb(context.theme, ink) for ink in (*self.inks, Role.CARD)], np.uint8)
        paint_pixels(
            context,
            palette[np.where(shown < 0, -1, shown % len(self.inks))],
            target,
        )
        _rule_cells(context, target, shown.shape[0], shown.shape[1], Role.CARD)

    def read(self, context: PaintContext, at: QPointF) -> Reading | None:
        cell = cell_under(context, at, self.categories.shape, self.box)
        if cell is None or (n := int(self.categories[cell[:2]])) < 0:
            return None
        title = _cell_name(cell[0], cell[1], self.row_names, self.column_names)
        value = self.category_names[n] if self.category_names else str(n + 1)
        return Reading(title, {"value": value}, cell[2], OF_AN_AREA)

    def numbers(self) -> dict[str, Any]:
        return _cell_numbers(self.categories)


def heat_colors(theme: Theme, fractions: Floats, ink: Ink, negative: Ink) -> NDArray[np.uint8]:
    """RGB for fractions from −1 (`negative`) through 0 (the card's color) to 1 (`ink`)."""
    levels = np.rint(127 * (np.where(np.isnan(fractions), 0, fractions).clip(-1, 1) + 1)).astype(
        np.uint8
    )
    return _ramp(theme, ink, negative).take(levels, axis=0)


def paint_ramp(
    context: PaintContext, box: QRectF, ink: Ink, negative: Ink | None, depth: float = 1
) -> None:
    """The legend's sample of a color scale."""
    bar = box.adjusted(0, box.height() / 5, 0, -box.height() / 5)
    fractions = depth * np.linspace([0 if negative is None else -1], [1], 11, axis=1)
    colors = heat_colors(context.theme, fractions, ink, ink if negative is None else negative)
    paint_pixels(context, colors, bar)
    context.use(context.pen(Role.BORDER, Weight.HAIR))
    context.painter.drawRect(bar)


@lru_cache(maxsize=64)
def _ramp(theme: Theme, ink: Ink, negative: Ink) -> NDArray[np.uint8]:
    low, middle, high = (_rgb(theme, each) for each in (negative, Role.CARD, ink))
    halves = np.linspace(low, middle, 128), np.linspace(middle, high, 128)[1:]
    return np.rint(np.concatenate(halves)).astype(np.uint8)


@lru_cache(maxsize=2048)
def _ink_on(rgb: int) -> Role:
    return Theme().text_on(QColor(rgb))


def _rgb(theme: Theme, ink: Ink) -> tuple[int, int, int]:
    color = theme.color(ink)
    return color.red(), color.green(), color.blue()


def _rule_cells(context: PaintContext, target: QRectF, rows: int, columns: int, ink: Ink) -> None:
    left, top, width, height = target.left(), target.top(), target.width(), target.height()
    ends = []
    if width / columns >= _LEAST_RULED:
        xs = (round(left + width * n / columns) - 0.5 for n in range(columns + 1))
        ends += [(x, top, x, top + height) for x in xs]
    if height / rows >= _LEAST_RULED:
        ys = (round(top + height * n / rows) - 0.5 for n in range(rows + 1))
        ends += [(left, y, left + width, y) for y in ys]
    context.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    context.lines(np.array(ends).reshape(-1, 4), context.pen(ink, Weight.HAIR))
    context.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _cell_name(row: int, column: int, rows: Sequence[str], columns: Sequence[str]) -> str:
    first = rows[row] if len(rows) else f"Row {row + 1:,}"
    return f"{first}, {columns[column] if len(columns) else f'column {column + 1:,}'}"


def _cell_numbers(values: NDArray[Any]) -> dict[str, Any]:
    rows, columns = np.indices(values.shape).reshape(2, -1)
    return {"row": rows, "column": columns, "value": values.ravel()}
