"""How a file of baskets is laid out, from its first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise, takewhile

from mlexplorer.data.dates import days_of
from mlexplorer.data.reading.grid import Row, head_of
from mlexplorer.data.reading.numbers import is_missing, is_number, mostly_numbers, number_in
from mlexplorer.data.reading.separator import SPACED_ITEMS

MOST_CODES = 10  # a column with more different numbers holds measurements
_YES, _NO = {"true", "t", "yes", "y", "x", "✓"}, {"false", "f", "no", "n"}
_SUFFIX = r"[\s_.-]*(id|no|nr|num|number|name|description|code|list|\(s\)|s)?[\s_.-]*[0-9]*"
_KEYS = "basket|transaction|trans|order|invoice|receipt|bill|cart|customer|member|user|t?id"
_BASKET_NAME = re.compile(f"({_KEYS}){_SUFFIX}", re.IGNORECASE)
_ITEM_NAME = re.compile(rf"(item|product|article|description|good|sku){_SUFFIX}", re.IGNORECASE)
_ID = r"[^\W\d]{0,12}[-_ #]?[0-9][-0-9]*"
# Baskets as a textbook or Python writes them: T1: a, b or {a, b}, {b, c} or ['a', 'b']
_GROUP = r"[{\[][^{}\[\]]*+[}\]]"
_ITEM = re.compile(r"""\s*('[^']*'(?=\s*(?:[,;]|$))|[^,;]+)""")
LONE_BRACKET = re.compile(r"(\w+ ?= ?)?[][{}]")  # around a list of baskets
_LISTED = re.compile(
    rf"{_ID} ?:(?![0-9,])([^:{{\[]*)"
    rf"|(?:{_ID} ?[:,=.]? ?)?\(([^()]*)\),*"
    rf"|(?:(?:{_ID}|\[[0-9]+\] ) *[:,=.]? ?|\w* ?=? ?[{{\[])?((?:{_GROUP}[,; ]*+)++)[}}\]]?,*"
    r"|[^\[]*(\[['\"][^\]]*\])[^\]]*"
)


def listed_baskets(cells: list[str]) -> list[list[str]]:
    """Those of a line that is written so."""
    if not (listed := _LISTED.fullmatch(",".join(cells))):
        return []
    text = "".join(listed.groups(""))
    return [_items(group.strip("{}[] ")) for group in re.findall(_GROUP, text) or [text]]


def _items(text: str) -> list[str]:
    items = text.split() if SPACED_ITEMS.fullmatch(text) else _ITEM.findall(text)
    return [item.strip(" '\"") for item in items]


def are_listed(head: list[list[str]]) -> bool:
    lines = list(takewhile(bool, map(listed_baskets, head)))
    return len(lines) == len(head) and any(len(items) > 1 for items in chain(*lines))


def title_count(rows: Sequence[Row]) -> int:
    """Comments, or up to three lone cells that the only empty line sets apart from the rest."""
    gaps = [n for n in range(1, min(len(rows), 20)) if rows[n].line > rows[n - 1].line + 1]
    above = rows[: gaps[0]] if len(gaps) == 1 and gaps[0] <= min(3, len(rows) // 3) else []
    if above and not any(any(row.cells[1:]) for row in above):
        return len(above)
    return next((n for n, row in enumerate(rows) if not row.cells[0].startswith("# ")), 0)


def find_header(rows: Sequence[Row]) -> int:
    """The line of the row that names the columns, or 0. Only titles can stand above it."""
    if are_listed([row.cells for row in rows[1:] or rows]):
        return 0 if listed_baskets(rows[0].cells) else rows[0].line
    for position, row in enumerate(rows[:10]):
        names, below = [c for c in row.cells if c], [other.cells for other in rows[position + 1 :]]
        if _are_usual_names(names) and not _recur(names, below):
            return row.line
        if len(names) > 1:
            return row.line if _stands_over_columns(row.cells, names, below) else 0
    return 0


def _are_usual_names(names: list[str]) -> bool:
    usual = [name for name in names if _BASKET_NAME.fullmatch(name) or _ITEM_NAME.fullmatch(name)]
    return len(usual) >= min(len(names), 2)


def _recur(names: list[str], below: list[list[str]]) -> bool:
    return not set(map(str.casefold, names)).isdisjoint(map(str.casefold, chain(*below)))


def _stands_over_columns(cells: list[str], names: list[str], below: list[list[str]]) -> bool:
    if any(map(str.isdigit, names)):
        return False
    if _are_flags(below) and not _are_flags([cells]):
        return True
    is_data = _is_id(names[0]) or _recur(names, below)
    return not is_data and find_layout(cells, below) in ("pairs", "categories")


def find_layout(names: list[str], head: list[list[str]]) -> str:
    if names and _are_flags(head):
        return "flags"
    if _order_columns(names, head):
        return "pairs"
    return "categories" if not are_listed(head) and _are_categories(names, head) else "lines"


def _order_columns(names: list[str], head: list[list[str]]) -> tuple[int, int] | None:
    """Those of the basket and of the item, if the rows are order lines: baskets then repeat."""
    key, item = _named_columns(names)
    keys = [row[key] for row in head if key < len(row)]
    items = sum(map(bool, map(_ITEM_NAME.fullmatch, names)))
    if len(set(keys)) == len(keys) or items > 2:
        return None
    if any(map(_BASKET_NAME.fullmatch, names)) and (items or len(names) == 2):
        return key, item
    return _shaped_as_orders(_columns(head), bool(names))


def basket_and_item(names: list[str], head: list[list[str]]) -> tuple[int, int]:
    """Their columns, in rows that are known to be order lines."""
    return _order_columns(names, head) or _named_columns(names)


def _named_columns(names: list[str]) -> tuple[int, int]:
    key = _named(names, _BASKET_NAME, 0)
    return key, _named(names, _ITEM_NAME, int(key == 0))


def _shaped_as_orders(columns: list[tuple[str, ...]], has_header: bool) -> tuple[int, int] | None:
    has_prices = any(all(map(is_number, cells)) for cells in columns[1:])
    if not (has_header or has_prices or len(columns) == 2):
        return None  # a name before a basket's items has this shape too
    for key, keys in enumerate(columns):
        if _may_name_baskets(keys, key == 0, has_header, len(columns)):
            for item, cells in enumerate(columns):
                if _may_be_items(cells, keys, len(columns)):
                    return key, item
    return None


def _may_be_items(cells: Sequence[str], keys: Sequence[str], width: int) -> bool:
    """An item is no price or date, and seldom comes twice in one basket."""
    worded = width == 2 or (not any(map(is_number, cells)) and days_of(cells) is None)
    pairs = set(zip(keys, cells, strict=True))
    return worded and set(keys).isdisjoint(cells) and len(pairs) > 0.8 * len(keys)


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
    numeric = [values for values in columns[1:] if values and all(map(is_number, values))]
    measured = sum(len(v) > MOST_CODES and mostly_numbers(v) for v in columns)
    if names and (measured > 1 or (numeric and len(columns) > 2 and len(head) > 2)):
        return True  # numbers under a header are no items
    if len(few) < max(2, len(columns) / 2):
        return False
    twice = sum(len(set(row) - {""}) < sum(map(bool, row)) for row in head) / len(head)
    own_values = sum(map(len, few)) < 1.5 * len(set[str]().union(*few))
    return (own_values or twice > 0.1) if names else twice > 0.5 and len(columns) > 3


def _columns(rows: Sequence[list[str]]) -> list[tuple[str, ...]]:
    """None unless the rows are of one length."""
    return list(zip(*rows, strict=True)) if len(set(map(len, rows))) == 1 else []


def lines_are_named(names: list[str], rows: list[Row]) -> bool:
    """Whether each line starts with its basket's name, before the items."""
    if names and _BASKET_NAME.fullmatch(names[0]):
        return True
    firsts = [row.cells[0] for row in rows]
    has_codes = any(cell.isdigit() for row in head_of(rows) for cell in row.cells[1:])
    return len(set(firsts)) == len(firsts) > 2 and all(map(_is_id, firsts)) and not has_codes


def flags_are_named(names: list[str], rows: list[Row]) -> bool:
    """Whether the first column of a 0/1 table names the baskets."""
    if names and (not names[0] or _BASKET_NAME.fullmatch(names[0])):
        return True
    firsts = [row.cells[0] for row in rows]
    numbers = [int(cell) for cell in firsts if cell.isdecimal() and len(cell) < 19]
    counted = len(numbers) == len(rows) > 2 and all(a < b for a, b in pairwise(numbers))
    return counted or None in map(flag_in, set(firsts))


def flag_in(cell: str) -> bool | None:
    word = cell.casefold()
    if word in _YES or word in _NO or is_missing(word):
        return word in _YES
    amount = number_in(cell.replace(",", "."), "point")
    return None if amount is None else amount > 0


def _are_flags(rows: Sequence[list[str]]) -> bool:
    cells = Counter(cell.casefold() for row in rows for cell in row[1:])
    words = sum(n for cell, n in cells.items() if flag_in(cell) is None)  # one stray is named later
    flags = {flag_in(cell) for cell in cells}
    both = False in flags or set(cells) <= {"1", *_YES}
    return True in flags and both and words <= 1


def _named(names: list[str], pattern: re.Pattern[str], default: int) -> int:
    """The best column for a role: an order before its customer, a name before a code."""
    found = [n for n, name in enumerate(names) if pattern.fullmatch(name)]
    weak = re.compile("customer|member|user|sku|code|^id$|(item|product).?(id|no)", re.IGNORECASE)
    return min(found, key=lambda n: bool(weak.search(names[n])), default=default)


def _is_id(cell: str) -> bool:
    return re.fullmatch(_ID, cell) is not None
