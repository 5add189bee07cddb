"""The sheet's cells as text: the table's columns, the results, and a last row to type in."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from mlexplorer.core.sheet import Sheet
from mlexplorer.core.wording import fixed, number
from mlexplorer.data.roles import ColumnRole
from mlexplorer.data.table import Column
from mlexplorer.models.arrays import Floats
from mlexplorer.plotting.marks.listing import Cell
from mlexplorer.plotting.table_view import TableModel
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Role

_MOST_BEFORE_RESULTS = 4  # columns; the results of a wider table come first, to be in sight
_SAMPLED_ROWS, _MOST_DECIMALS = 200, 4
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class Place(NamedTuple):
    """What a column on screen shows."""

    position: int | None  # among the table's columns
    result: str = ""


@guarded
class SheetModel(TableModel):
    typed = Signal(int, int, str)  # the line, the column and the text
    sheet: Sheet

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.places: list[Place] = []
        self.is_editable = False
        self._typed: tuple[int, int, str] | None = None
        self._formats: dict[int, Callable[[float], str]] = {}

    def show(
        self, sheet: Sheet, names: Collection[str] | None, is_editable: bool, keeps_order: bool
    ) -> None:
        """With `names`, only those of the table's columns."""
        columns, results = sheet.table.columns, sheet.result_names()
        own = [Place(n) for n, c in enumerate(columns) if names is None or c.name in names]
        found = [Place(None, name) for name in results]
        places = own + found if len(own) <= _MOST_BEFORE_RESULTS else found + own
        headers = [
            results[p.result] if p.position is None else columns[p.position].name for p in places
        ]
        sorted_name = None if self.sorted_by is None else self.headers[self.sorted_by]
        has_grown = self.numbers is not None and len(self.numbers) <= len(sheet.numbers)
        order = self.order if has_grown and self.sheet.table.name in sheet.table.name else None
        with self.reshaping(headers, len(sheet.numbers) + is_editable):
            self.sheet, self.numbers, self.places, self._formats = sheet, sheet.numbers, places, {}
            self.is_editable = is_editable
        by = headers.index(sorted_name) if sorted_name in headers else None
        if order is not None and (keeps_order or (by is not None and self.own_column(by))):
            self.sorted_by = by
            self.order = np.append(order, np.arange(len(order), len(sheet.numbers)))
        else:
            self.sort_by(by, self.descending)

    def own_column(self, column: int) -> Column | None:
        """None for a result."""
        position = self.places[column].position
        return None if position is None else self.sheet.table.with_all_rows.columns[position]

    def is_left_out(self, row: int) -> bool:
        left_out = self.sheet.table.left_out
        return bool(len(left_out) and left_out.take(left_out.searchsorted(row), mode="clip") == row)

    def holds_words(self, column: int) -> bool:
        if own := self.own_column(column):
            return own.labels is not None
        return self._result(column).dtype.kind in "UO"

    def cell(self, row: int, column: int) -> Cell:
        value, own = self._value(row, column), self.own_column(column)
        is_idle = own and (own.role is ColumnRole.UNUSED or self.is_left_out(row))
        ink = Role.MUTED if is_idle else Role.TEXT
        if isinstance(value, str):
            return Cell(value[:200], ink)
        if own and own.role in (ColumnRole.TIME, ColumnRole.IDENTIFIER):
            return Cell(own.text(row), ink)  # as written, since it is no amount
        if column not in self._formats:
            values = own.cells if own else self._result(column)
            self._formats[column] = _format_for(values[:_SAMPLED_ROWS].astype(float))
        is_cluster = self.places[column].result == "cluster"  # in its color in the plots
        return Cell(self._formats[column](value), int(value) - 1 if is_cluster else ink)

    def exact_text(self, row: int, column: int) -> str:
        value = self._value(row, column)
        return value if isinstance(value, str) else repr(value).removesuffix(".0")

    def sort_keys(self, column: int) -> Any:
        if own := self.own_column(column):
            return own.ranks
        values = self.sheet.result(self.places[column].result)
        if values.dtype != object:
            return values
        return np.where(values == "", np.nan, np.unique(values.astype(str), return_inverse=True)[1])

    def flags(self, index: Any) -> Qt.ItemFlag:
        is_open = self.is_editable and index.isValid() and self.own_column(index.column())
        return _READ_ONLY | Qt.ItemFlag.ItemIsEditable if is_open else _READ_ONLY

    def setData(self, index: Any, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        """The edit waits for `apply_typed`, since it may remove the cell under the open editor."""
        self._typed = (index.row(), index.column(), value) if value != self.data(index) else None
        return True

    def apply_typed(self) -> None:
        typed, self._typed = self._typed, None
        if typed:
            self.typed.emit(*typed)

    def _result(self, column: int) -> Any:
        return np.asarray(self.sheet.results.columns[self.places[column].result])

    def _value(self, row: int, column: int) -> float | str:
        """Text, a number, or "" for none."""
        if row >= len(self.sheet.numbers) or column >= len(self.places):
            return ""
        if own := self.own_column(column):
            value = own.cells[row] if own.labels is None else own.text(row)
        else:
            value = self.sheet.results.of_row(self.sheet.numbers[row]).get(
                self.places[column].result, ""
            )
        return str(value) if isinstance(value, str) else "" if np.isnan(value) else float(value)


def _format_for(sample: Floats) -> Callable[[float], str]:
    """The decimals that the numbers were written with, or else four significant digits."""
    sample = sample[np.isfinite(sample)]
    largest = float(np.abs(sample).max(initial=0))
    for decimals in range(_MOST_DECIMALS + 1) if largest < 1e15 else ():
        if np.array_equal(sample.round(decimals), sample):
            return partial(_exactly, decimals)
    if 1e-3 <= largest < 1e7:
        return partial(fixed, decimals=max(3 - int(np.floor(np.log10(largest))), 1))
    return partial(number, digits=4)


def _exactly(decimals: int, value: float) -> str:
    is_exact = abs(value) < 1e15 and round(value, decimals) == value
    return fixed(value, decimals) if is_exact else number(value, 6)
