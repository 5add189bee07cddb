"""Rows that sum a table up or remark on it, and so are no data."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise, takewhile
from typing import Any

import numpy as np

from mlexplorer.data.reading.grid import Row
from mlexplorer.data.reading.numbers import is_missing, is_number
from mlexplorer.data.table import Column
from mlexplorer.models.arrays import Floats

_FOOT_ROWS = 8
LAST_ROWS = 2 * _FOOT_ROWS  # that are looked at
_TOTAL = "(grand )?totals?|sum"
_SUMMARY = re.compile(
    rf"({_TOTAL}|subtotals?|average|avg|mean|median|count|n|min(imum)?|max(imum)?"
    r"|range|variance|sd|std|st(d|andard)?\.? ?dev(iation)?)[.:]?"
)
_ALSO_NAMES = "max", "min", "sd", "variance", "range", "n"
_STATISTICS: dict[str, Callable[[Floats], Any]] = {
    "max": np.max,
    "min": np.min,
    "sd": partial(np.std, ddof=1),
    "variance": partial(np.var, ddof=1),
    r".*\b(totals?|sum|all|gesamt|summe)\b.*": np.sum,
}
_HEADED = re.compile("(data )?(source|note|quelle|fuente)s? ?:", re.IGNORECASE)


def subtotals(rows: Iterable[Row]) -> list[Row]:
    """Those named so, or as Excel names them: "North Total" under "North"."""
    return [
        row
        for above, row in pairwise(rows)
        if (title := _title(row)).endswith(("total", "total:"))
        and (re.fullmatch("sub-?total:?", title) or title == f"{_title(above)} total")
    ]


def is_total(row: Row) -> bool:
    _, *amounts = filter(None, row.cells)
    is_named = re.fullmatch(f"({_TOTAL}):?", _title(row))
    return bool(is_named and amounts and all(map(is_number, amounts)))


def foot(last: list[Row], width: int) -> list[Row]:
    """The notes and named summaries among the last rows, but for one that may be a name."""
    below = takewhile(
        lambda row: (width > 1 and _is_named_summary(row, last)) or _is_note(row, last, width),
        last[:1:-1][:_FOOT_ROWS],
    )
    rows = list(below)[::-1]
    doubtful = [row for row in rows if _title(row) in _ALSO_NAMES]
    may_be_data = rows and doubtful == rows[:1] and not _stands_out(rows[0], last, reach=1)
    return rows[1:] if may_be_data else rows


def sums_up(last: Row, columns: Sequence[Column]) -> bool:
    """Whether the last row has the statistic that it is named for, or else the sums of all above.

    A row whose label also stands above is data.
    """
    filled = [column for column in columns if not np.isnan(column.cells[-1])]
    numeric = [column for column in filled if column.labels is None]
    if len(columns[0].cells) < 3 or not 0 < len(numeric) < len(columns):
        return False
    named = (each for name, each in _STATISTICS.items() if re.fullmatch(name, _title(last)))
    statistic = next(named, None) or (np.sum if _would_be_no_chance(numeric) else None)
    if not statistic or not all(_ends_in(statistic, column.known) for column in numeric):
        return False
    return not any(c.cells[-1] in c.cells[:-1] for c in filled if c.labels is not None)


def _would_be_no_chance(columns: list[Column]) -> bool:
    """Few rows or small numbers add up by chance, as the corners of the unit square do."""
    lasts = np.abs([float(column.cells[-1]) for column in columns])
    return bool(np.count_nonzero(lasts) >= 2 and len(columns[0].cells) > 5 and lasts.max() > 50)


def _ends_in(statistic: Callable[[Floats], Any], values: Floats) -> bool:
    """To the last digit that is written."""
    if len(values) < 3:
        return False
    last_digit = 10.0 ** -len(np.format_float_positional(values[-1]).partition(".")[2])
    return math.isclose(values[-1], statistic(values[:-1]), abs_tol=last_digit / 2)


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
    if width == 1:
        return _is_set_apart(row, last, _FOOT_ROWS) and is_number(last[0].cells[0])
    return _stands_out(row, last, _FOOT_ROWS) or (len(row.cells) == 1 and " " in first)


def _stands_out(row: Row, last: list[Row], reach: int) -> bool:
    """By an empty line, or by a word in a first column of numbers."""
    return _is_set_apart(row, last, reach) or (bool(row.cells[0]) and is_number(last[0].cells[0]))


def _is_set_apart(row: Row, last: list[Row], reach: int) -> bool:
    """By an empty line over it or one of the rows just above, `reach` in all."""
    gaps = np.diff([other.line for other in last if other.line <= row.line][-_FOOT_ROWS:])
    return bool(gaps[-reach:].max(initial=1) > gaps.min(initial=1))
