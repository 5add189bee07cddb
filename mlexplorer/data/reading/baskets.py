"""Files of baskets: a line per basket, rows of basket and item, or a table of 0/1 or categories."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from mlexplorer.data.baskets import Baskets
from mlexplorer.data.dates import days_of
from mlexplorer.data.layout import FOUND, Layout
from mlexplorer.data.reading.formats import read_grid
from mlexplorer.data.reading.grid import MAX_ROWS, Row, head_of, require_size
from mlexplorer.data.reading.header import column_names
from mlexplorer.data.reading.numbers import is_missing, is_number, mostly_numbers, number_in
from mlexplorer.problem import Problem

_MOST_CODES = 10  # a column with more different numbers holds measurements
_YES, _NO = {"true", "t", "yes", "y", "x", "✓"}, {"false", "f", "no", "n"}
_SUFFIX = r"[\s_.-]*(id|no|nr|num|number|name|description|code|list|\(s\)|s)?[\s_.-]*[0-9]*"
_KEYS = "basket|transaction|trans|order|invoice|receipt|bill|cart|customer|member|user|t?id"
_BASKET_NAME = re.compile(f"({_KEYS}){_SUFFIX}", re.IGNORECASE)
_ITEM_NAME = re.compile(rf"(item|product|article|description|good|sku){_SUFFIX}", re.IGNORECASE)

_Found = tuple[Iterable[list[str]], list[str]]  # the baskets, and notices


def read_baskets(content: bytes, name: str, given: Layout = FOUND) -> Baskets:
    grid = read_grid(content, name, given, ragged=True)
    rows = list[Row]()
    for row in islice(grid.rows(), MAX_ROWS + 2):
        row.cells[:] = map(sys.intern, row.cells)  # all rows are held, and repeat their few items
        rows.append(row)
    if not rows:
        raise Problem(f"{name} is empty.")
    stated = grid.layout.header if given.header is None else given.header
    titles = _title_count(rows) if stated is None else 0
    rows = rows[titles:]
    header = _find_header(head_of(rows)) if stated is None else stated
    names = next((row.cells for row in rows if row.line == header), [])
    body = [row for row in rows if row.line > header]
    require_size(name, rows=len(body))
    if not body:
        raise Problem(f"{name} has no baskets.")
    layout = given.baskets or _find_layout(names, [row.cells for row in head_of(body)])
    readers = {"lines": _lines, "pairs": _pairs, "flags": _flags, "categories": _categories}
    lists, notices = readers[layout](names, body, name)
    notices += [f"Left out the lines above line {rows[0].line} as a title."] * (titles > 0)
    baskets = Baskets.of(name, lists, (*grid.notices, *notices))
    return replace(baskets, layout=replace(grid.layout, header=header, baskets=layout))


def _title_count(rows: Sequence[Row]) -> int:
    """Comments, or up to three lone cells that the only empty line sets apart from the rest."""
    gaps = [n for n in range(1, min(len(rows), 20)) if rows[n].line > rows[n - 1].line + 1]
    above = rows[: gaps[0]] if len(gaps) == 1 and gaps[0] <= min(3, len(rows) // 3) else []
    if above and not any(any(row.cells[1:]) for row in above):
        return len(above)
    return next((n for n, row in enumerate(rows) if not row.cells[0].startswith("# ")), 0)


def _find_header(rows: Sequence[Row]) -> int:
    """The line of the row that names the columns, or 0. Only titles can stand above it."""
    for position, row in enumerate(rows[:10]):
        names, below = [c for c in row.cells if c], [other.cells for other in rows[position + 1 :]]
        known = sum(bool(_BASKET_NAME.fullmatch(n) or _ITEM_NAME.fullmatch(n)) for n in names)
        recurs = not {cell.casefold() for cells in below for cell in cells}.isdisjoint(
            map(str.casefold, names)
        )
        if known >= min(len(names), 2) and not recurs:
            return row.line
        if len(names) > 1:
            over_flags = _are_flags(below) and not _are_flags([row.cells])
            shaped = not recurs and _find_layout(row.cells, below) in ("pairs", "categories")
            is_data = any(map(str.isdigit, names)) or (_is_id(names[0]) and not over_flags)
            return row.line if (over_flags or shaped) and not is_data else 0
    return 0


def _find_layout(names: list[str], head: list[list[str]]) -> str:
    if names and _are_flags(head):
        return "flags"
    if _order_columns(names, head):
        return "pairs"
    return "categories" if _are_categories(names, head) else "lines"


def _order_columns(names: list[str], head: list[list[str]]) -> tuple[int, int] | None:
    """Those of the basket and of the item, if the rows are order lines.

    Baskets then repeat, and an item seldom comes twice in one of them.
    """
    items = [name for name in names if _ITEM_NAME.fullmatch(name)]
    key, columns = _named(names, _BASKET_NAME, 0), _columns(head)
    keys: Sequence[str] = [row[key] for row in head if key < len(row)]
    if len(set(keys)) == len(keys) or len(items) > 2:
        return None
    if any(map(_BASKET_NAME.fullmatch, names)) and (items or len(names) == 2):
        return key, _named(names, _ITEM_NAME, int(key == 0))
    if not (names or len(columns) == 2 or any(all(map(is_number, c)) for c in columns[1:])):
        return None  # with no header and no prices, a name before a basket's items has this shape
    for key, keys in enumerate(columns):
        if _may_name_baskets(keys, key == 0, bool(names), len(columns)):
            for item, cells in enumerate(columns):
                worded = not any(map(is_number, cells)) and days_of(cells) is None
                apart = set(keys).isdisjoint(cells) and (worded or len(columns) == 2)
                if apart and len(set(zip(keys, cells, strict=True))) > 0.8 * len(keys):
                    return key, item
    return None


def _may_name_baskets(keys: Sequence[str], is_first: bool, has_header: bool, width: int) -> bool:
    coded = all(map(_is_id, set(keys) - {""}))
    if is_first:
        return coded or (has_header and width == 2)
    in_runs = sum(a != b for a, b in pairwise(keys)) < len(set(keys)) < len(keys)
    return has_header and coded and in_runs


def _are_categories(names: list[str], head: list[list[str]]) -> bool:
    """Columns of few values, where it matters which column a value stands in."""
    columns = [set(column) - {""} for column in _columns(head)]
    few = [values for values in columns if len(values) <= 0.7 * len(head)]
    if sum(map(bool, map(_ITEM_NAME.fullmatch, names))) > 1:
        return False
    if names and sum(len(v) > _MOST_CODES and mostly_numbers(v) for v in columns) > 1:
        return True  # measurements under a header are no items
    if len(few) < max(2, len(columns) / 2):
        return False
    twice = sum(len(set(row) - {""}) < sum(map(bool, row)) for row in head) / len(head)
    own_values = sum(map(len, few)) < 1.5 * len(set[str]().union(*few))
    return (own_values or twice > 0.1) if names else twice > 0.5 and len(columns) > 3


def _columns(rows: Sequence[list[str]]) -> list[tuple[str, ...]]:
    """None unless the rows are of one length."""
    return list(zip(*rows, strict=True)) if len(set(map(len, rows))) == 1 else []


def _lines(names: list[str], rows: list[Row], name: str) -> _Found:
    firsts = [row.cells[0] for row in rows]
    keyed = bool(names and _BASKET_NAME.fullmatch(names[0])) or (
        len(set(firsts)) == len(firsts) > 2
        and all(map(_is_id, firsts))
        and not any(cell.isdigit() for row in head_of(rows) for cell in row.cells[1:])
    )
    lists = (row.cells[keyed:] for row in rows)
    if all(len(row.cells) <= keyed + 1 for row in rows):  # the items may share one cell
        lists = (re.split("[,;]", "".join(cells)) for cells in lists)
    notices = ["The first value of each line is taken as the basket’s name."] * keyed
    return ([cell for cell in cells if not is_missing(cell.strip())] for cells in lists), notices


def _pairs(names: list[str], rows: list[Row], name: str) -> _Found:
    key = _named(names, _BASKET_NAME, 0)
    found = _order_columns(names, [row.cells for row in head_of(rows)])
    key, item = found or (key, _named(names, _ITEM_NAME, int(key == 0)))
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
    flags = {cell: _flag(cell) for cell in {cell for row in rows for cell in row.cells}}
    firsts = [row.cells[0] for row in rows]
    numbers = [int(cell) for cell in firsts if cell.isdecimal() and len(cell) < 19]
    counted = len(numbers) == len(rows) > 2 and all(a < b for a, b in pairwise(numbers))
    keyed = bool(names and (not names[0] or _BASKET_NAME.fullmatch(names[0]))) or (
        counted or any(flags[cell] is None for cell in set(firsts))
    )
    baskets = []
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
        measured = len(values) > _MOST_CODES and all(is_number(v) or is_missing(v) for v in values)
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


def _flag(cell: str) -> bool | None:
    word = cell.casefold()
    if word in _YES or word in _NO or is_missing(word):
        return word in _YES
    amount = number_in(cell.replace(",", "."), "point")
    return None if amount is None else amount > 0


def _are_flags(rows: Sequence[list[str]]) -> bool:
    cells = Counter(cell.casefold() for row in rows for cell in row[1:])
    words = sum(n for cell, n in cells.items() if _flag(cell) is None)  # one stray is named later
    flags = {_flag(cell) for cell in cells}
    both = False in flags or set(cells) <= {"1", *_YES}
    return True in flags and both and words <= 1


def _named(names: list[str], pattern: re.Pattern[str], default: int) -> int:
    """The best column for a role: an order before its customer, a name before a code."""
    found = [n for n, name in enumerate(names) if pattern.fullmatch(name)]
    weak = re.compile("customer|member|user|sku|code|^id$|(item|product).?(id|no)", re.IGNORECASE)
    return min(found, key=lambda n: bool(weak.search(names[n])), default=default)


def _is_id(cell: str) -> bool:
    return re.fullmatch(r"[^\W\d]{0,12}[-_ #]?[0-9][-0-9]*", cell) is not None
