"""Which lines under the header are data.

A line with a cell for each column is. In a large table, only the others and the last few are read.
"""

import math
import re
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from mlexplorer.data.reading.grid import Grid, Row, require_size
from mlexplorer.data.reading.header import Start, is_comment
from mlexplorer.data.reading.numbers import decimal_evidence, is_missing, is_number, number_in
from mlexplorer.models.arrays import Bools, Floats, Ints
from mlexplorer.problem import Problem

_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|average|mean|median|count|min(imum)?|max(imum)?|variance"
    r"|sd|std|st(d|andard)?\.? ?dev(iation)?)[.:]?",
    re.IGNORECASE,
)
_SUBTOTAL = re.compile("sub-?total:?", re.IGNORECASE)
_HEADED = re.compile("(data )?(source|note|quelle|fuente)s? ?:", re.IGNORECASE)
_FOOT_ROWS, _MOST_SUMMED_CELLS = 8, 5_000


class Body(NamedTuple):
    kept: Bools  # whether each line is data
    lines: Ints  # on which the rows start
    notices: list[str]


def find_body(grid: Grid, start: Start) -> Body:
    width, left_out = len(start.headings), list(start.titles)
    counts = grid.cell_counts(start.header, width)
    counts[: start.first_line] = 0
    kept, is_start = counts == width, counts == width
    uneven: dict[int, int] = {}  # how many cells such a row has, by line

    def settle(row: Row, is_data: bool) -> None:
        lines = slice(row.line, row.last_line + 1)
        kept[lines], is_start[lines], is_start[row.line] = is_data, False, is_data
        if not is_data:
            left_out.append(row.line)
            uneven.pop(row.line, None)
        elif len(row.cells) < width or any(row.cells[width:]):
            uneven[row.line] = len(row.cells)

    names = start.header.cells if start.header and width > 1 else None
    for row in grid.rows_at(np.flatnonzero((counts != 0) & ~kept).tolist()):
        settle(row, not is_comment(row, width) and row.cells != names)
    lines = np.flatnonzero(is_start)
    for row in _totals_and_notes(grid, lines, width):
        settle(row, False)
        lines = lines[lines != row.line]

    if not len(lines):
        raise Problem(f"{grid.name} has no rows of data.")
    require_size(grid.name, rows=len(lines), cells=len(lines) * width)
    _refuse_long_rows(uneven, width, grid.name)
    if grid.ends_abruptly and kept[-1] and list(uneven) == [lines[-1]]:
        raise Problem(f"{grid.name} seems cut off: line {lines[-1]:,} stops midway.")
    return Body(kept, lines, _notices(sorted(left_out), list(uneven)))


def _totals_and_notes(grid: Grid, lines: Ints, width: int) -> list[Row]:
    """Those under the data, and in a small table the subtotals within it."""
    is_small = len(lines) * width <= _MOST_SUMMED_CELLS
    rows = list(grid.rows_at(lines[0 if is_small else -2 * _FOOT_ROWS :].tolist()))
    last = rows[-2 * _FOOT_ROWS :]

    def is_foot(row: Row) -> bool:
        if width > 1 and _is_summary(row, last):
            return True
        return _is_note(row, last, width) or (is_small and _adds_up(row, rows[: rows.index(row)]))

    foot = list(takewhile(is_foot, last[:1:-1][:_FOOT_ROWS]))
    within = rows[1 : len(rows) - len(foot)] if is_small and width > 1 else []
    return foot + [row for row in within if _SUBTOTAL.fullmatch(next(filter(None, row.cells)))]


def _is_summary(row: Row, last: list[Row]) -> bool:
    """By its name, unless such words are its column's labels. Max or SD may be a name too."""
    place, word = next((n, cell) for n, cell in enumerate(row.cells) if cell)
    words = [other.cell(place) for other in last]
    if not _SUMMARY.fullmatch(word) or words.count(word) > 1 or _SUMMARY.fullmatch(words[0]):
        return False
    if word.lower() in ("sd", "variance"):
        return bool(_SUMMARY.fullmatch(words[last.index(row) - 1]))
    sign = {"max": 1, "min": -1}.get(word.lower(), 0)
    data = [other for other in last if not _SUMMARY.fullmatch(other.cell(place))]
    columns = (sign * _values([row, *data], n) for n in range(len(row.cells)))
    return not any((values[1:] > values[0]).any() for values in columns)


def _adds_up(row: Row, above: list[Row]) -> bool:
    """A total by any name or none has the sums of two columns or more.

    Few rows or small numbers add up by chance, as the corners of the unit square do.
    """
    numeric = [n for n, cell in enumerate(row.cells) if is_number(cell)]
    if len(above) < 5 or not 2 <= len(numeric) < len(above[-1].cells):
        return False
    labels = {cell for cell in row.cells if cell and not is_number(cell)}
    if any(labels.intersection(other.cells) for other in above):
        return False
    columns = (_values([row, *above], n) for n in numeric)
    are_sums = all(math.isclose(v[0], np.nansum(v[1:]), rel_tol=1e-6) for v in columns)
    return are_sums and any(abs(_values([row], n)[0]) > 50 for n in numeric)


def _values(rows: list[Row], column: int) -> Floats:
    cells = [row.cell(column) for row in rows]
    decimal = decimal_evidence(cells)[0] or "point"
    return np.array([number_in(cell, decimal) for cell in cells], float)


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


def _refuse_long_rows(uneven: dict[int, int], width: int, name: str) -> None:
    for line, count in uneven.items():
        if count > width:
            raise Problem(
                f"Line {line:,} of {name} has {count:,} values for {width:,} columns. Put quotes "
                "around a value that holds the separator, or choose another separator or "
                "header row."
            )


def _notices(left_out: list[int], short: list[int]) -> list[str]:
    notices = {
        "Left out as a title, note or total: {}.": left_out,
        "Values are taken as missing at the end of {}.": short,
    }
    return [text.format(_listed(lines)) for text, lines in notices.items() if lines]


def _listed(lines: list[int]) -> str:
    listed = ("; " if max(lines[:4]) > 999 else ", ").join(f"{line:,}" for line in lines[:4])
    more = f" and {len(lines) - 4:,} more" if len(lines) > 4 else ""
    return f"{'line' if len(lines) == 1 else 'lines'} {listed}{more}"
