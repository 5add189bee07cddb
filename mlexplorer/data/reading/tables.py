"""Delimited text and workbooks become tables."""

from dataclasses import replace
from itertools import filterfalse

from mlexplorer.data.default_roles import with_default_roles
from mlexplorer.data.layout import FOUND, Codes, Layout
from mlexplorer.data.reading.body import Body
from mlexplorer.data.reading.columns import Source, suspected_code, typed_column
from mlexplorer.data.reading.formats import read_grid
from mlexplorer.data.reading.grid import Expected, Grid, Row
from mlexplorer.data.reading.header import column_names, find_start
from mlexplorer.data.reading.numbers import are_codes, is_missing, numbers_in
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
    decimal = given.decimal or grid.decimal_mark([*start.first_rows, *_sample(grid, body)])
    source = Source(name, body.lines, replace(given, separator=grid.layout.separator), decimal)
    columns = _columns(grid, body, names, source)
    while sums_up(last := body.last_rows()[-1], columns):
        body.leave_out([last])
        del columns  # there may be no room for two such tables
        columns = _columns(grid, body, names, source)

    roles = _declared_roles(grid, columns)
    headed = zip(columns, start.headings, strict=True)
    if not (columns := [column for column, heading in headed if heading or not column.is_empty]):
        raise Problem(f"{name} has no rows of data.")
    header = start.header.line if start.header else 0
    no_header = ["No header was found, so the first row is data."] * (not header)
    decimal = decimal or ("comma" if grid.layout.separator == "semicolon" else "point")
    return Table(
        name=name,
        columns=with_default_roles(columns, roles, bool(header)),
        notices=(*grid.notices, *no_header, *body.notices),
        layout=replace(grid.layout, decimal=decimal, header=header, suspected=_suspected(columns)),
    )


def _sample(grid: Grid, body: Body) -> list[Row]:
    return list(grid.rows_at(body.lines[:: len(body.lines) // _SAMPLE_ROWS + 1].tolist()))


def _columns(grid: Grid, body: Body, names: list[str], source: Source) -> list[Column]:
    rows = _sample(grid, body)
    expected = [_expected([row.cell(n) for row in rows], source.decimal) for n in range(len(names))]
    cells = grid.columns(body.kept, body.lines, expected, source.decimal)
    return [typed_column(*named, source) for named in zip(names, cells, strict=False)]


def _expected(sample: list[str], decimal: str | None) -> Expected:
    cells = list(filterfalse(is_missing, set(sample)))
    if numbers_in(cells, decimal or "point") and not are_codes(cells):
        return "numbers"
    return "few labels" if 0 < len(cells) < len(sample) / 4 else "text"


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
