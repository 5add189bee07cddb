"""Delimited text and workbooks become tables."""

from dataclasses import replace
from itertools import filterfalse

from mlexplorer.data.default_roles import with_default_roles
from mlexplorer.data.layout import FOUND, Codes, Layout
from mlexplorer.data.reading.body import Body
from mlexplorer.data.reading.columns import suspected_code, typed_columns
from mlexplorer.data.reading.formats import read_grid
from mlexplorer.data.reading.grid import Expected, Grid, Row
from mlexplorer.data.reading.header import column_names, find_start
from mlexplorer.data.reading.numbers import are_codes, decimal_evidence, is_missing, is_number
from mlexplorer.data.reading.summaries import sums_up
from mlexplorer.data.roles import ColumnRole
from mlexplorer.data.table import Column, Table, label_key
from mlexplorer.problem import Problem

_SAMPLE_ROWS = 200


def read_table(content: bytes, name: str, given: Layout = FOUND) -> Table:
    """Finds where the data starts and which lines hold it, and then reads each column."""
    grid = read_grid(content, name, given)
    start = find_start(grid, given.header)
    names = column_names(start.headings)
    _require_columns(given.missing, names, name)
    body = Body(grid, start)
    columns, decimal = _columns(grid, body, names, given)
    while sums_up(last := body.last_rows()[-1], columns):
        body.leave_out([last])
        del columns  # there may be no room for two such tables
        columns, decimal = _columns(grid, body, names, given)

    roles = _declared_roles(grid, columns)
    headed = zip(columns, start.headings, strict=True)
    if not (columns := [column for column, heading in headed if heading or not column.is_empty]):
        raise Problem(f"{name} has no rows of data.")
    header = start.header.line if start.header else 0
    no_header = ["No header was found, so the first row is data."] * (not header)
    return Table(
        name=name,
        columns=with_default_roles(columns, roles, bool(header)),
        notices=(*grid.notices, *no_header, *body.notices),
        layout=replace(grid.layout, decimal=decimal, header=header, suspected=_suspected(columns)),
    )


def _columns(grid: Grid, body: Body, names: list[str], given: Layout) -> tuple[list[Column], str]:
    """And the table's decimal mark."""
    sampled = body.lines[:: len(body.lines) // _SAMPLE_ROWS + 1]
    expected, marks = _expected(list(grid.rows_at(sampled.tolist())), len(names))
    possible = {given.decimal} if given.decimal else set(marks)
    cells = grid.columns(body.kept, body.lines, expected, possible)
    proven = () if grid.layout.sheet else marks  # a workbook's numbers have no mark
    layout = replace(given, separator=grid.layout.separator)
    return typed_columns(names, cells, grid.name, body.lines, layout, proven)


def _expected(rows: list[Row], width: int) -> tuple[list[Expected], list[str]]:
    """What each column holds in these rows, and the decimal marks that the numbers prove."""
    expected, marks = list[Expected](), []
    for n in range(width):
        cells = list(filterfalse(is_missing, {row.cell(n) for row in rows}))
        if cells and all(map(is_number, cells)) and not are_codes(cells):
            expected.append("numbers")
            marks.append(decimal_evidence(cells)[0])
        else:
            expected.append("few labels" if 0 < len(cells) < len(rows) / 4 else "text")
    return expected, [mark for mark in marks if mark]


def _require_columns(missing: Codes, names: list[str], name: str) -> None:
    for where, _ in missing:
        if label_key(where) not in ("", *map(label_key, names)):
            raise Problem(f"{name} has no column “{where}” to look for missing values in.")


def _declared_roles(grid: Grid, columns: list[Column]) -> dict[str, ColumnRole]:
    declared = ((column, grid.roles.get(n)) for n, column in enumerate(columns))
    return {c.name: role for c, role in declared if role and role in c.possible_roles}


def _suspected(columns: list[Column]) -> Codes:
    codes = ((c.name, suspected_code(c.values)) for c in columns if c.notice and c.labels is None)
    return tuple((name, code) for name, code in codes if code)
