"""Delimited text and workbooks become tables."""

import re
from dataclasses import replace
from itertools import filterfalse, takewhile

import numpy as np

from mlexplorer.data.default_roles import with_default_roles
from mlexplorer.data.layout import FOUND, Layout
from mlexplorer.data.reading.columns import suspected_code, typed_columns
from mlexplorer.data.reading.formats import read_grid
from mlexplorer.data.reading.grid import Expected, Grid, Row, head_of, require_size, usual_width
from mlexplorer.data.reading.header import Start, column_names, find_start, is_comment
from mlexplorer.data.reading.numbers import are_codes, decimal_evidence, is_missing, is_number
from mlexplorer.data.table import Table, label_key
from mlexplorer.models.arrays import Bools, Ints
from mlexplorer.problem import Problem

_FOOT_ROWS, _SAMPLE_ROWS = 8, 200
_TOTAL = re.compile(r"((grand )?totals?|sum|average|mean|median|count|min|max|sd|std):?", re.I)


def read_table(content: bytes, name: str, given: Layout = FOUND) -> Table:
    grid = read_grid(content, name, given)
    if not (head := head_of(grid.rows())):
        raise Problem(f"{name} is empty.")
    start = find_start(head, grid.layout.header if given.header is None else given.header)
    if (header := start.header) is None and given.header:
        raise Problem(f"Line {given.header} of {name} is empty, so it cannot be the header.")
    headings = _headings(header, [row for row in head if row.line >= start.first_line], grid.layout)
    require_size(name, columns=len(headings))
    names = column_names(headings)
    for where in {label_key(where) for where, _ in given.missing} - {"", *map(label_key, names)}:
        raise Problem(f"{name} has no column “{where}” to look for missing values in.")

    titles = [row.line for row in head if row.line < start.first_line and row is not header]
    kept, lines, notices = _data_lines(grid, start, len(names), titles)
    sampled = lines[:: len(lines) // _SAMPLE_ROWS + 1]
    expected, marks = _expected(list(grid.rows_at(sampled.tolist())), len(names))
    cells = grid.columns(kept, lines, expected, {given.decimal} if given.decimal else set(marks))
    how = replace(given, separator=grid.layout.separator)
    proven = () if grid.layout.sheet else marks  # a workbook's numbers have no mark
    typed, decimal = typed_columns(names, cells, name, lines, how, proven)
    roles = {
        c.name: role for n, c in enumerate(typed) if (role := grid.roles.get(n)) in c.possible_roles
    }
    typed = [c for c, heading in zip(typed, headings, strict=True) if heading or not c.is_empty]
    if not typed:
        raise Problem(f"{name} has no rows of data.")
    codes = ((c.name, suspected_code(c.values)) for c in typed if c.notice and c.labels is None)
    no_header = ["No header was found, so the first row is data."] * (header is None)
    return Table(
        name=name,
        columns=with_default_roles(typed, roles, header is not None),
        notices=(*grid.notices, *no_header, *notices),
        layout=replace(
            grid.layout,
            decimal=decimal,
            header=header.line if header else 0,
            suspected=tuple((column, code) for column, code in codes if code),
        ),
    )


def _expected(rows: list[Row], width: int) -> tuple[list[Expected], list[str]]:
    """What each column holds in these rows, and the decimal marks that the numbers prove."""
    expected, marks = list[Expected](), []
    for n in range(width):
        cells = set(filterfalse(is_missing, {row.cell(n) for row in rows}))
        if cells and all(map(is_number, cells)) and not are_codes(cells):
            expected.append("numbers")
            marks.append(decimal_evidence(cells)[0])
        else:
            expected.append("few labels" if 0 < len(cells) < len(rows) / 4 else "text")
    return expected, [mark for mark in marks if mark]


def _headings(header: Row | None, data: list[Row], layout: Layout) -> list[str]:
    """One for each column. R gives its row names none."""
    if header is None:
        return [""] * usual_width(row.cells for row in data)
    firsts = {row.cells[0] for row in data}
    one_more = all(len(row.cells) == len(header.cells) + 1 and row.cells[-1] for row in data)
    # Between commas, one value too many is more often a decimal comma.
    counted = len(data) > 2 and all(row.cells[0] == str(n) for n, row in enumerate(data, 1))
    named = len(firsts) == len(data) and not any(map(is_number, firsts))
    return [""] * (one_more and (layout.separator != "comma" or counted or named)) + header.cells


def _data_lines(
    grid: Grid, start: Start, width: int, left_out: list[int]
) -> tuple[Bools, Ints, list[str]]:
    """Whether each line is data, the lines on which its rows start, and notices of the rest.

    A line with a cell for each column is data. Only the others, and the last few, are looked at.
    """
    counts = grid.cell_counts(start.header, width)
    counts[: start.first_line] = 0
    kept, is_start, uneven = counts == width, counts == width, dict[int, int]()

    def settle(row: Row, is_data: bool) -> None:
        lines = slice(row.line, row.last_line + 1)
        kept[lines], is_start[lines], is_start[row.line] = is_data, False, is_data
        uneven.pop(row.line, None)
        if not is_data:
            left_out.append(row.line)
        elif len(row.cells) < width or any(row.cells[width:]):
            uneven[row.line] = len(row.cells)

    names = start.header.cells if start.header and width > 1 else None
    for row in grid.rows_at(np.flatnonzero((counts != 0) & ~kept).tolist()):
        settle(row, not is_comment(row, width) and row.cells != names)
    lines = np.flatnonzero(is_start)
    foot = list(grid.rows_at(lines[-2 * _FOOT_ROWS :].tolist()))
    for row in takewhile(lambda row: _is_foot(row, foot, width), foot[:1:-1][:_FOOT_ROWS]):
        settle(row, False)
        lines = lines[lines < row.line]

    if not len(lines):
        raise Problem(f"{grid.name} has no rows of data.")
    require_size(grid.name, rows=len(lines), cells=len(lines) * width)
    for line in (line for line, count in uneven.items() if count > width):
        raise Problem(
            f"Line {line:,} of {grid.name} has {uneven[line]:,} values for {width:,} columns. Put "
            "quotes around a value that holds the separator, or choose another separator or "
            "header row."
        )
    if (short := list(uneven)) == [lines[-1]] and grid.ends_abruptly and kept[-1]:
        raise Problem(f"{grid.name} seems cut off: line {short[0]:,} stops midway.")
    notices = {
        "Left out as a title, note or total: {}.": sorted(left_out),
        "Values are taken as missing at the end of {}.": short,
    }
    return kept, lines, [text.format(_lines(these)) for text, these in notices.items() if these]


def _is_foot(row: Row, rows: list[Row], width: int) -> bool:
    first, *others = row.cells
    place, word = next((n, cell) for n, cell in enumerate(row.cells) if cell)
    if width > 1 and _TOTAL.fullmatch(word):
        words = [other.cells[place] for other in rows if place < len(other.cells)]
        return words.count(word) == 1 and not _TOTAL.fullmatch(words[0])
    if is_missing(word) or is_number(word) or sum(map(bool, row.cells)) > 1:
        return False
    gaps = np.diff([other.line for other in rows if other.line <= row.line][-_FOOT_ROWS:])
    set_apart = gaps.max(initial=1) > gaps.min(initial=1)
    under_numbers = first and is_number(rows[0].cells[0])
    if width == 1:
        return bool(set_apart and under_numbers)
    return bool(set_apart or under_numbers or (not others and " " in first))


def _lines(lines: list[int]) -> str:
    listed = ("; " if max(lines[:4]) > 999 else ", ").join(f"{line:,}" for line in lines[:4])
    more = f" and {len(lines) - 4:,} more" if len(lines) > 4 else ""
    return f"{'line' if len(lines) == 1 else 'lines'} {listed}{more}"
