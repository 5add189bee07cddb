"""Which lines under the header are data.

A line with a cell for each column is. Only the others, and the last few, are looked at.
"""

import re
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from mlexplorer.data.reading.grid import Grid, Row, require_size
from mlexplorer.data.reading.header import Start, is_comment
from mlexplorer.data.reading.numbers import is_missing, is_number
from mlexplorer.models.arrays import Bools, Ints
from mlexplorer.problem import Problem

_FOOT_ROWS = 8
_TOTAL = re.compile(r"((grand )?totals?|sum|average|mean|median|count|min|max|sd|std):?", re.I)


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
    for row in _foot(grid, lines, width):
        settle(row, False)
        lines = lines[lines < row.line]

    if not len(lines):
        raise Problem(f"{grid.name} has no rows of data.")
    require_size(grid.name, rows=len(lines), cells=len(lines) * width)
    _refuse_long_rows(uneven, width, grid.name)
    if grid.ends_abruptly and kept[-1] and list(uneven) == [lines[-1]]:
        raise Problem(f"{grid.name} seems cut off: line {lines[-1]:,} stops midway.")
    return Body(kept, lines, _notices(sorted(left_out), list(uneven)))


def _foot(grid: Grid, lines: Ints, width: int) -> list[Row]:
    """The totals and notes under the data, from the last one up."""
    last = list(grid.rows_at(lines[-2 * _FOOT_ROWS :].tolist()))

    def is_foot(row: Row) -> bool:
        place, word = next((n, cell) for n, cell in enumerate(row.cells) if cell)
        if width > 1 and _TOTAL.fullmatch(word):
            return _is_total(word, [each.cells[place] for each in last if place < len(each.cells)])
        is_lone_text = sum(map(bool, row.cells)) == 1 and not (is_missing(word) or is_number(word))
        return is_lone_text and _is_note(row, last, width)

    return list(takewhile(is_foot, last[:1:-1][:_FOOT_ROWS]))


def _is_total(word: str, column: list[str]) -> bool:
    """Unless such words are the column's labels."""
    return column.count(word) == 1 and not _TOTAL.fullmatch(column[0])


def _is_note(row: Row, last: list[Row], width: int) -> bool:
    gaps = np.diff([other.line for other in last if other.line <= row.line][-_FOOT_ROWS:])
    is_set_apart = bool(gaps.max(initial=1) > gaps.min(initial=1))
    is_under_numbers = bool(row.cells[0]) and is_number(last[0].cells[0])
    if width == 1:
        return is_set_apart and is_under_numbers
    is_phrase = len(row.cells) == 1 and " " in row.cells[0]
    return is_set_apart or is_under_numbers or is_phrase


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
