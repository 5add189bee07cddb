"""Where a table starts: under its title, at its header if it has one."""

import re
from collections.abc import Sequence
from itertools import filterfalse, pairwise, takewhile
from typing import NamedTuple

import numpy as np

from mlexplorer.data.reading.grid import Grid, Row, head_of, require_size, usual_width
from mlexplorer.data.reading.numbers import (
    is_missing,
    is_number,
    mostly_numbers,
    number_in,
    unguarded,
)
from mlexplorer.models.arrays import Floats
from mlexplorer.problem import Problem

_LONGEST_NAME = 60
_UNIT = (
    "[kMGcdmµμunh]?(?:m|g|s|[lL]|Hz|V|A|W|Wh|N|J|Pa|K|mol|bar|cal)|°[CF]?|[%$€£¥1-]|min|h|d|yrs?"
    "|sec|deg|in|ft|mi|lbs?|oz|mph|rpm|ppm|hp|t|USD|EUR|GBP"
)
_UNITS = re.compile(rf"|\(.*\)|\[.*\]|(?:(?:{_UNIT})(?:[²³]|\^?-?[1-3])?(?:[/·* ]|$))+")


class Start(NamedTuple):
    header: Row | None
    first_line: int  # of the data
    headings: list[str]  # one for each column, perhaps empty
    titles: list[int]  # the other lines above the data
    first_rows: list[Row]  # of the data


class _Line:
    """A row, seen against the columns that hold numbers further down."""

    def __init__(self, row: Row, numeric: list[int]) -> None:
        self.row, self.cells, self.values = row, row.cells, list(map(row.cell, numeric))
        self.filled = sum(map(bool, row.cells))
        self.numbers = sum(map(is_number, self.values))
        self.worded = any(map(_is_word, self.values))

    @property
    def words(self) -> int:
        return sum(map(_is_word, self.cells))


def find_start(grid: Grid, given: int | None) -> Start:
    """`given` is the header's line, 0 for no header, or None to find out."""
    if not (head := head_of(grid.rows())):
        raise Problem(f"{grid.name} is empty.")
    stated = grid.layout.header if given is None else given
    header, first_line = _found(head) if stated is None else _stated(head, stated)
    if given and not header:
        raise Problem(f"Line {given} of {grid.name} is empty, so it cannot be the header.")
    first_rows = [row for row in head if row.line >= first_line]
    data = [row.cells for row in first_rows]
    if header:
        headings = [""] * _has_row_names(header.cells, data, grid.layout.separator) + header.cells
    else:
        headings = [""] * usual_width(data)
    require_size(grid.name, columns=len(headings))
    titles = [row.line for row in head[: len(head) - len(data)] if row is not header]
    return Start(header, first_line, headings, titles, first_rows)


def _stated(head: list[Row], line: int) -> tuple[Row | None, int]:
    header = next((row for row in head if row.line == line), None)
    return header, (header.last_line if header else line) + 1


def _found(head: list[Row]) -> tuple[Row | None, int]:
    """The header and the first line of data. A header has words where the data has numbers."""
    width, numeric = _usual_columns(head)
    lines = [_Line(row, numeric) for row in head[:200]]
    wide = [line for line in lines if not _is_title(line, width, numeric)] or lines
    if named := _worded_header(wide[:40], width):
        described = takewhile(_describes, lines[lines.index(named) + 1 : -1])
        return named.row, [named, *described][-1].row.last_line + 1
    first = _first_full(wide)
    if (_counts_up if numeric else _names_words)(first, wide[wide.index(first) + 1 :]):
        return first.row, first.row.last_line + 1
    # A sparse row of numbers above the first full one is data, not a title.
    return None, next(line.row.line for line in lines if line is first or line.numbers)


def _usual_columns(head: list[Row]) -> tuple[int, list[int]]:
    """How many columns are in use well under any title, and which of them hold numbers."""
    rows = head[len(head) // 2 :][:: len(head) // 200 + 1]
    used = sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})
    known = {n: list(filterfalse(is_missing, (row.cell(n) for row in rows))) for n in used}
    return len(used), [n for n in used if known[n] and mostly_numbers(known[n])]


def _first_full(lines: list[_Line]) -> _Line:
    fullest = max(line.filled for line in lines[:5])
    return next(line for line in lines if line.filled > fullest / 2 or line.numbers)


def _has_row_names(names: list[str], data: list[list[str]], separator: str | None) -> bool:
    """R gives them no heading. Between commas, one value too many is more often a decimal comma."""
    if not all(len(cells) == len(names) + 1 and cells[-1] for cells in data):
        return False
    firsts = [cells[0] for cells in data]
    counted = len(data) > 2 and firsts == [str(n + 1) for n in range(len(data))]
    named = len(set(firsts)) == len(data) and not any(map(is_number, firsts))
    return separator != "comma" or counted or named


def column_names(headings: Sequence[str]) -> list[str]:
    """All different, even when letter case is ignored."""
    names, taken = [], set()
    for number, heading in enumerate(headings, 1):
        name = wanted = " ".join(unguarded(heading).split()) or f"column {number}"
        copy = 1
        while name.casefold() in taken:
            copy += 1
            name = f"{wanted} ({copy})"
        taken.add(name.casefold())
        names.append(name)
    return names


def is_comment(row: Row, width: int) -> bool:
    return row.cells[0].startswith(("#", "```")) and len(row.cells) != width


def _is_title(line: _Line, width: int, numeric: list[int]) -> bool:
    """A title fills one cell. So may the header of two columns, but then not its first."""
    unnamed_first = width == 2 and not line.cells[0] and 1 in numeric
    colons = [n for n, cell in enumerate(line.cells) if cell.endswith(":")]
    is_detail = colons == [0] and line.filled < max(width, 3)  # such as "Date:" and a date
    is_alone = line.filled < min(width, 2) and not unnamed_first
    return is_alone or is_detail or is_comment(line.row, width)


def _worded_header(lines: list[_Line], width: int) -> _Line | None:
    """The row above the numbers with the most words, or else the first that starts a new block."""
    above = takewhile(lambda line: line.worded or not line.numbers, lines)
    if not (worded := [line for line in above if line.worded]):
        return _first_of_a_block(lines, width)
    header, in_new_block = worded[0], False
    for before, line in pairwise(worded):
        in_new_block |= _is_apart(before, line)
        more_words = line.words - header.words
        # Under a header, one word among the numbers is a stray; it must stay to be named.
        is_rival = more_words == 0 and not line.numbers
        if (
            more_words > 0
            or line.filled > 2 * header.filled
            or (is_rival and (in_new_block or _is_title_over(header, line)))
        ):
            header, in_new_block = line, False
    return header


def _first_of_a_block(lines: list[_Line], width: int) -> _Line | None:
    """Under a title with numbers in it, words after an empty line or in a fuller row."""
    firsts = (b for a, b in pairwise(lines) if _is_apart(a, b) or b.filled > a.filled + (width > 3))
    return next((line for line in firsts if line.worded and not line.numbers), None)


def _is_title_over(upper: _Line, lower: _Line) -> bool:
    """A phrase that a comma happened to split, or names of groups, over a row of names."""
    names = [cell for cell in lower.cells if cell]
    plain = len(set(names)) == len(names) and all(re.fullmatch(r"[^\W\d]\w*", n) for n in names)
    phrase = any(" " in cell for cell in upper.cells) or len(set(upper.cells)) < len(upper.cells)
    return phrase and plain and len(lower.values) > 1 and not _is_units(lower)


def _counts_up(first: _Line, rest: list[_Line]) -> bool:
    """Names that rise or fall, such as 1990, 1995, 2000 or 0, 1, 2, over values of another kind."""
    names = np.array([number_in(cell, "point") for cell in first.values if cell], float)
    steps = set(np.sign(np.diff(names)))
    if not rest or (names % 1).any() or steps not in ({1}, {-1}):
        return False
    below = [cell for line in rest for cell in line.values[-len(names) :]]
    if not first.cells[0] or (names == np.arange(len(names))).all():
        return not first.cells[0] or not any(cell.isdigit() for cell in below)
    numbers = np.array([number_in(cell, "point") or 0 for cell in below]).reshape(len(rest), -1)
    return _are_unlike(names, numbers)


def _are_unlike(names: Floats, numbers: Floats) -> bool:
    """The names lie far above their columns' numbers, or are years over other numbers."""
    spread = np.ptp(numbers, axis=0) + np.abs(numbers).max(axis=0)
    far_off = (names > numbers.max(axis=0) + 10 * spread).all()
    are_years = names.min() >= 1800 and names.max() <= 2200
    return bool(far_off or (are_years and np.mean((numbers >= 1800) & (numbers <= 2200)) < 0.5))


def _names_words(first: _Line, rest: list[_Line]) -> bool:
    """Among words alone, a header is short and does not come again below."""
    if len(first.cells) == 1 and first.cells[0][-1] not in "?:":
        is_sentence = [len(line.cells[0].split()) > 2 for line in (first, *rest)]
        if is_sentence[0] and 2 * sum(is_sentence) > len(is_sentence):
            return False  # one sentence among others
    return all(
        len(name) <= _LONGEST_NAME and not (name and any(line.row.cell(n) == name for line in rest))
        for n, name in enumerate(first.cells)
    )


def _describes(line: _Line) -> bool:
    """Units, questions or codes under the header. One word among numbers is a stray instead."""
    cells = line.values
    worded = all(_is_word(cell) and not cell[0].isdigit() for cell in cells)
    differ = len(set(cells)) == len(cells) > 1 or any(cell.endswith("?") for cell in cells)
    return (worded and differ) or _is_units(line)


def _is_units(line: _Line) -> bool:
    return line.worded and not line.numbers and all(map(_UNITS.fullmatch, line.cells))


def _is_apart(upper: _Line, lower: _Line) -> bool:
    return lower.row.line > upper.row.last_line + 1


def _is_word(cell: str) -> bool:
    return not (is_missing(cell) or is_number(cell))
