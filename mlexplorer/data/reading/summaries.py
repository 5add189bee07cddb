"""Rows that sum a table up or remark on it, and so are no data."""

import math
import re
from collections.abc import Sequence
from functools import partial
from itertools import dropwhile, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlexplorer.data.reading.grid import Row
from mlexplorer.data.reading.numbers import is_missing, is_number
from mlexplorer.data.table import Column

_FOOT_ROWS = 8
LAST_ROWS = 2 * _FOOT_ROWS  # that are looked at
_TOTAL = "(grand )?totals?|sum"
_SUMMARY = re.compile(
    rf"({_TOTAL}|subtotals?|average|mean|median|count|min(imum)?|max(imum)?|variance"
    r"|sd|std|st(d|andard)?\.? ?dev(iation)?)[.:]?"
)
_EXTREMES = {"max": np.fmax, "min": np.fmin}
_ALSO_NAMES = *_EXTREMES, "sd", "variance"
_HEADED = re.compile("(data )?(source|note|quelle|fuente)s? ?:", re.IGNORECASE)


def is_subtotal(row: Row) -> bool:
    return _title(row) in ("subtotal", "sub-total", "subtotal:", "sub-total:")


def is_total(row: Row) -> bool:
    _, *amounts = filter(None, row.cells)
    is_named = re.fullmatch(f"({_TOTAL}):?", _title(row))
    return bool(is_named and amounts and all(map(is_number, amounts)))


def foot(last: list[Row], width: int) -> list[Row]:
    """The notes and named summaries among the last rows. A first "Max" is left to `sums_up`."""
    below = takewhile(
        lambda row: (width > 1 and _is_named_summary(row, last)) or _is_note(row, last, width),
        last[:1:-1][:_FOOT_ROWS],
    )
    return list(dropwhile(lambda row: _title(row) in _ALSO_NAMES, list(below)[::-1]))


def sums_up(last: Row, columns: Sequence[Column]) -> bool:
    """Whether the last row has the extremes that it is named for, or else the sums of all above.

    A row whose label also stands above is data.
    """
    filled = [column for column in columns if not np.isnan(column.cells[-1])]
    numeric = [column.cells for column in filled if column.labels is None]
    if len(columns[0].cells) < 3 or not 0 < len(numeric) < len(columns):
        return False
    if extreme := _EXTREMES.get(_title(last)):
        fits = all(cells[-1] == extreme.reduce(cells[:-1]) for cells in numeric)
    else:
        fits = _end_in_sums(numeric)
    labels = (column.cells for column in filled if column.labels is not None)
    return fits and not any(cells[-1] in cells[:-1] for cells in labels)


def _end_in_sums(columns: list[NDArray[Any]]) -> bool:
    """Few rows or small numbers add up by chance, as the corners of the unit square do."""
    lasts = [float(cells[-1]) for cells in columns]
    sums = (np.nansum(cells[:-1], dtype=float) for cells in columns)
    is_telling = len(columns) >= 2 and len(columns[0]) > 5 and max(map(abs, lasts)) > 50
    return is_telling and all(map(partial(math.isclose, rel_tol=1e-6), lasts, sums))


def _title(row: Row) -> str:
    return next(filter(None, row.cells)).lower()


def _is_named_summary(row: Row, last: list[Row]) -> bool:
    """Unless such words are its column's labels."""
    place = next(n for n, cell in enumerate(row.cells) if cell)
    word, words = _title(row), [other.cell(place).lower() for other in last]
    is_alone = words.count(word) == 1 and not _SUMMARY.fullmatch(words[0])
    return is_alone and _SUMMARY.fullmatch(word) is not None


def _is_note(row: Row, last: list[Row], width: int) -> bool:
    """Text that stands alone in its row, or starts with a word such as "Source:"."""
    first, (word, *others) = row.cells[0], filter(None, row.cells)
    if is_missing(word) or is_number(word) or (others and not _HEADED.match(first)):
        return False
    gaps = np.diff([other.line for other in last if other.line <= row.line][-_FOOT_ROWS:])
    is_set_apart = bool(gaps.max(initial=1) > gaps.min(initial=1))
    is_under_numbers = bool(first) and is_number(last[0].cells[0])
    if width == 1:
        return is_set_apart and is_under_numbers
    return is_set_apart or is_under_numbers or (len(row.cells) == 1 and " " in first)
