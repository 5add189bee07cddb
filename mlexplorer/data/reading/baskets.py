"""Files of baskets: a line per basket, rows of basket and item, or a 0/1 table."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from mlexplorer.data.baskets import Baskets
from mlexplorer.data.layout import FOUND, Layout
from mlexplorer.data.reading.grid import HEAD_ROWS, MAX_COLUMNS, MAX_ROWS, Row, read_grid, too_large
from mlexplorer.data.reading.header import column_names
from mlexplorer.data.reading.numbers import is_missing, number_in
from mlexplorer.problem import Problem

_YES, _NO = {"true", "t", "yes", "y", "x", "✓"}, {"false", "f", "no", "n"}
_SUFFIX = r"[\s_.-]*(id|no|nr|num|number|name|description|code|list|\(s\)|s)?[\s_.-]*[0-9]*"
_KEYS = "basket|transaction|trans|order|invoice|receipt|bill|cart|customer|member|user|t?id"
_BASKET_NAME = re.compile(f"({_KEYS}){_SUFFIX}", re.IGNORECASE)
_ITEM_NAME = re.compile(rf"(item|product|article|description|good|sku){_SUFFIX}", re.IGNORECASE)


def read_baskets(content: bytes, name: str, given: Layout = FOUND) -> Baskets:
    grid = read_grid(content, name, given, ragged=True)
    rows = list(islice(grid.rows(), MAX_ROWS + 2))
    if not rows:
        raise Problem(f"{name} is empty.")
    titles = _title_count(rows) if given.header is None else 0
    rows = rows[titles:]
    header = _find_header(rows) if given.header is None else given.header
    names = next((row.cells for row in rows if row.line == header), [])
    body = [row for row in rows if row.line > header]
    if len(body) > MAX_ROWS:
        raise too_large(name, f"{MAX_ROWS:,} rows")
    if not body:
        raise Problem(f"{name} has no baskets.")
    layout = given.baskets or _find_layout(names, [row.cells for row in body[:HEAD_ROWS]])
    lists, notices = {"lines": _lines, "pairs": _pairs, "flags": _flags}[layout](names, body, name)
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
    """The line of a row that names baskets and items, or stands over 0/1 values; else 0."""
    for position, row in enumerate(rows[:10]):
        names = [cell for cell in row.cells if cell]
        known = sum(bool(_BASKET_NAME.fullmatch(n) or _ITEM_NAME.fullmatch(n)) for n in names)
        below = [other.cells for other in rows[position + 1 : HEAD_ROWS]]
        if known >= min(len(names), 2):
            return row.line
        if len(names) > 1:  # only titles can stand above a header
            worded = not any(name.isdigit() for name in names)
            keyed = len(names) == 2 and known and _repeat_apart(below)
            if worded and (keyed or (_are_flags(below) and not _are_flags([row.cells]))):
                return row.line
            break
    first, *rest = (row.cells for row in rows[:HEAD_ROWS])
    return rows[0].line if _are_pairs(rest) and _is_id(rest[0][0]) > _is_id(first[0]) else 0


def _find_layout(names: list[str], head: list[list[str]]) -> str:
    if names and _are_flags(head):
        return "flags"
    items = [name for name in names if _ITEM_NAME.fullmatch(name)]
    named = any(map(_BASKET_NAME.fullmatch, names)) and (0 < len(items) <= 2 or len(names) == 2)
    key = _named(names, _BASKET_NAME, 0)
    repeats = len({row[key] for row in head if key < len(row)}) < len(head)
    return "pairs" if (named and repeats) or _are_pairs(head) else "lines"


def _lines(names: list[str], rows: list[Row], name: str) -> tuple[list[list[str]], list[str]]:
    firsts = [row.cells[0] for row in rows]
    keyed = bool(names and _BASKET_NAME.fullmatch(names[0])) or (
        len(set(firsts)) == len(firsts) > 2
        and all(map(_is_id, firsts))
        and not any(cell.isdigit() for row in rows[:HEAD_ROWS] for cell in row.cells[1:])
    )
    lists = [row.cells[keyed:] for row in rows]
    if all(len(cells) <= 1 for cells in lists):  # the items of a basket may share one cell
        lists = [re.split("[,;]", "".join(cells)) for cells in lists]
    notices = ["The first value of each line is taken as the basket’s name."] * keyed
    return [[cell for cell in cells if not is_missing(cell.strip())] for cells in lists], notices


def _pairs(names: list[str], rows: list[Row], name: str) -> tuple[list[list[str]], list[str]]:
    key = _named(names, _BASKET_NAME, 0)
    item = _named(names, _ITEM_NAME, int(key == 0))
    baskets: dict[str, list[str]] = {}
    dropped = 0
    for _, cells in rows:
        if len(cells) <= max(key, item) or is_missing(cells[key]) or is_missing(cells[item]):
            dropped += 1
        else:
            baskets.setdefault(cells[key].casefold(), []).append(cells[item])
    if not baskets:
        raise Problem(f"No row of {name} has both a basket and an item. Choose another layout.")
    notices = [f"Read as rows of basket and item: {len(baskets):,} baskets."]
    notices += [f"Dropped {dropped:,} of {len(rows):,} rows for a missing value."] * (dropped > 0)
    return list(baskets.values()), notices


def _flags(names: list[str], rows: list[Row], name: str) -> tuple[list[list[str]], list[str]]:
    width = max(len(names), *(len(row.cells) for row in rows))
    if width > MAX_COLUMNS:
        raise too_large(name, f"{MAX_COLUMNS:,} columns")
    items = column_names(Row(0, names), width)
    flags = {cell: _flag(cell) for cell in {cell for row in rows for cell in row.cells}}
    firsts = [row.cells[0] for row in rows]
    numbers = [int(cell) for cell in firsts if cell.isdecimal() and len(cell) < 19]
    counted = len(numbers) == len(rows) > 2 and all(a < b for a, b in pairwise(numbers))
    keyed = bool(names and (not names[0] or _BASKET_NAME.fullmatch(names[0]))) or (
        counted or any(flags[cell] is None for cell in set(firsts))
    )
    baskets = []
    for line, cells in rows:
        if stray := next((cell for cell in cells[keyed:] if flags[cell] is None), None):
            raise Problem(f"Line {line:,} of {name} has “{stray:.40}” where 0 or 1 belongs.")
        baskets.append([items[n] for n in range(keyed, len(cells)) if flags[cells[n]]])
    return baskets, ["Read as a 0/1 table with a column for each item."]


def _flag(cell: str) -> bool | None:
    word = cell.casefold()
    if word in _YES or word in _NO or is_missing(word):
        return word in _YES
    amount = number_in(cell.replace(",", "."), "point")
    return None if amount is None else amount > 0


def _are_flags(rows: Sequence[list[str]]) -> bool:
    cells = [cell.casefold() for row in rows for cell in row[1:]]
    words = [cell for cell in cells if _flag(cell) is None]  # one stray is named later
    flags = {_flag(cell) for cell in cells}
    both = False in flags or set(cells) <= {"1", *_YES}
    return True in flags and both and len(words) <= 1


def _repeat_apart(rows: Sequence[list[str]]) -> bool:
    """Two columns without a value in common, the first of which repeats."""
    if not rows or any(len(row) != 2 for row in rows):
        return False
    keys, items = map(set, zip(*rows, strict=True))
    return len(keys) < len(rows) and keys.isdisjoint(items)


def _are_pairs(rows: Sequence[list[str]]) -> bool:
    """Two columns, the first of which holds numbers or codes that repeat."""
    if not rows or any(len(row) != 2 for row in rows):
        return False
    keys, items = (set(column) - {""} for column in zip(*rows, strict=True))
    numbered = all(map(_is_id, keys)) and (keys.isdisjoint(items) or not all(map(_is_id, items)))
    return numbered and len(keys) < len(rows)


def _named(names: list[str], pattern: re.Pattern[str], default: int) -> int:
    """The best column for a role: an order before its customer, a name before a code."""
    found = [n for n, name in enumerate(names) if pattern.fullmatch(name)]
    weak = re.compile("customer|member|user|sku|code|^id$|(item|product).?(id|no)", re.IGNORECASE)
    return min(found, key=lambda n: bool(weak.search(names[n])), default=default)


def _is_id(cell: str) -> bool:
    return re.fullmatch(r"[^\W\d]{0,12}[-_ #]?[0-9][-0-9]*", cell) is not None
