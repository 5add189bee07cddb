"""Files of baskets: a line per basket, rows of basket and item, or a table of 0/1 or categories."""

import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from mlexplorer.data.baskets import Baskets
from mlexplorer.data.layout import FOUND, Layout
from mlexplorer.data.reading.basket_layout import (
    LONE_BRACKET,
    MOST_CODES,
    are_listed,
    basket_and_item,
    find_header,
    find_layout,
    flag_in,
    flags_are_named,
    lines_are_named,
    listed_baskets,
    title_count,
)
from mlexplorer.data.reading.formats import read_grid
from mlexplorer.data.reading.grid import MAX_ROWS, Grid, Row, head_of, require_size
from mlexplorer.data.reading.header import column_names
from mlexplorer.data.reading.numbers import is_missing, is_number
from mlexplorer.data.reading.summaries import is_total
from mlexplorer.problem import Problem

_Found = tuple[Iterable[list[str]], list[str]]  # the baskets, and notices


def read_baskets(content: bytes, name: str, given: Layout = FOUND) -> Baskets:
    grid = read_grid(content, name, given, ragged=True)
    rows = _all_rows(grid)
    stated = grid.layout.header if given.header is None else given.header
    titles = title_count(rows) if stated is None else 0
    rows = rows[titles:]
    header = find_header(head_of(rows)) if stated is None else stated
    names = next((row.cells for row in rows if row.line == header), [])
    body = [row for row in rows if row.line > header]
    require_size(name, rows=len(body))
    if not body:
        raise Problem(f"{name} has no baskets.")
    total = body.pop() if len(body) > 2 and is_total(body[-1]) else None
    layout = given.baskets or find_layout(names, [row.cells for row in head_of(body)])
    readers = {"lines": _lines, "pairs": _pairs, "flags": _flags, "categories": _categories}
    lists, notices = readers[layout](names, body, name)
    notices += [f"Left out the lines above line {rows[0].line} as a title."] * (titles > 0)
    notices += [f"Left out line {total.line:,} as a total."] if total else []
    baskets = Baskets.of(name, lists, (*grid.notices, *notices))
    return replace(baskets, layout=replace(grid.layout, header=header, baskets=layout))


def _all_rows(grid: Grid) -> list[Row]:
    rows = list[Row]()
    for row in islice(grid.rows(), MAX_ROWS + 2):
        row.cells[:] = map(sys.intern, row.cells)  # they repeat their few items
        if len(row.cells) > 1 or not LONE_BRACKET.fullmatch(row.cells[0]):
            rows.append(row)
    if not rows:
        raise Problem(f"{grid.name} is empty.")
    return rows


def _lines(names: list[str], rows: list[Row], name: str) -> _Found:
    if are_listed([row.cells for row in head_of(rows)]):
        return (items for row in rows for items in listed_baskets(row.cells) or [row.cells]), []
    keyed = lines_are_named(names, rows)
    lists = (row.cells[keyed:] for row in rows)
    if all(len(row.cells) <= keyed + 1 for row in rows):  # the items may share one cell
        lists = (re.split("[,;]", "".join(cells)) for cells in lists)
    notices = ["The first value of each line is taken as the basket’s name."] * keyed
    return ([cell for cell in cells if not is_missing(cell.strip())] for cells in lists), notices


def _pairs(names: list[str], rows: list[Row], name: str) -> _Found:
    key, item = basket_and_item(names, [row.cells for row in head_of(rows)])
    baskets: dict[str, list[str]] = {}
    dropped = 0
    for row in rows:
        if is_missing(row.cell(key)) or is_missing(row.cell(item)):
            dropped += 1
        else:
            baskets.setdefault(row.cells[key].casefold(), []).append(row.cells[item])
    if not baskets:
        raise Problem(f"No row of {name} has both a basket and an item. Choose another layout.")
    notices = [f"Read as rows of basket and item: {len(baskets):,} baskets."]
    notices += [f"Dropped {dropped:,} of {len(rows):,} rows for a missing value."] * (dropped > 0)
    return baskets.values(), notices


def _flags(names: list[str], rows: list[Row], name: str) -> _Found:
    items = _column_names(names, rows, name)
    flags = {cell: flag_in(cell) for cell in {cell for row in rows for cell in row.cells}}
    keyed, baskets = flags_are_named(names, rows), []
    for line, _, cells in rows:
        if stray := next((cell for cell in cells[keyed:] if flags[cell] is None), None):
            raise Problem(f"Line {line:,} of {name} has “{stray:.40}” where 0 or 1 belongs.")
        baskets.append([items[n] for n in range(keyed, len(cells)) if flags[cells[n]]])
    return baskets, ["Read as a 0/1 table with a column for each item."]


def _categories(names: list[str], rows: list[Row], name: str) -> _Found:
    """Names and measurements are left out: each value would be an item of its own."""
    names, items = _column_names(names, rows, name), []
    for n, heading in enumerate(names):
        values = {row.cell(n) for row in rows} - {""}
        measured = len(values) > MOST_CODES and all(is_number(v) or is_missing(v) for v in values)
        unusable = measured or len(values) > max(0.7 * len(rows), 3)
        items.append({} if unusable else {value: f"{heading}={value}" for value in values})
    if not any(items):
        raise Problem(f"{name} holds names and measurements, but no items or categories.")
    baskets = ([item.get(row.cell(n), "") for n, item in enumerate(items)] for row in rows)
    unused = (
        f"Left out {items.count({}):,} of its {len(names):,} columns, as names or measurements."
    )
    return baskets, [
        "Read as a table of categories, with items column=value.",
        *[unused] * ({} in items),
    ]


def _column_names(names: list[str], rows: list[Row], name: str) -> list[str]:
    width = max(len(names), *(len(row.cells) for row in rows))
    require_size(name, columns=width)
    return column_names(names + [""] * (width - len(names)))
