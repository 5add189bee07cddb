"""The separator of delimited text, from its first rows."""

import io
import re
from contextlib import suppress
from itertools import islice

from mlexplorer.data.layout import SEPARATORS
from mlexplorer.data.reading.delimited import prepared, split_rows
from mlexplorer.data.reading.grid import usual_width
from mlexplorer.data.reading.numbers import is_missing, is_number
from mlexplorer.problem import Problem

SPACED_ITEMS = re.compile(r"(?:(?:[0-9]++|[A-Za-z][0-9]*+)(?:\s++|$))+")
_TRIED_ROWS, _TRIED_LINES, _TRIED_BYTES = 200, 2_000, 2_000_000


_Rows = list[list[str]]


def find_separator(content: bytes, name: str, ragged: bool) -> str:
    """The one that gives even rows. With `ragged`, rows may differ in length, as baskets do."""
    start = b"".join(islice(io.BytesIO(content[:_TRIED_BYTES]), _TRIED_LINES))
    start = start.decode(errors="ignore").encode()  # without half a letter at its end
    heads = {each: _first_rows(start, each) for each in ("tab", "semicolon", "comma")}
    lines = [cells[0] for cells in _uncommented(_first_rows(start, "none"))]
    return _between_items(heads, lines) if ragged else _between_cells(heads, lines, start, name)


def _between_cells(heads: dict[str, _Rows], lines: list[str], start: bytes, name: str) -> str:
    alike = {separator: _rows_of_usual_width(head) for separator, head in heads.items()}
    best = max(alike, key=lambda separator: len(alike[separator]))
    for separator in ("tab", "semicolon"):  # commas may be decimal, in the rows and a title alike
        if len(alike[separator]) >= len(alike[best]) - 3 and _numeric_columns(alike[separator]):
            return separator
    words = [line for line in lines if not is_number(line) and not is_missing(line)]
    spaced = _uncommented(_first_rows(start, "space"))
    is_evener = len(alike[best]) < len(heads[best]) == len(_rows_of_usual_width(spaced))
    if (is_evener or not _numeric_columns(alike[best])) and _is_spaced(
        spaced, len(words) < 2, name
    ):
        return "space"
    if best == "comma" and _is_named_column(words, lines):
        return "none"
    return best if _splits_evenly(heads[best], alike[best]) else "none"


def _first_rows(start: bytes, separator: str) -> _Rows:
    head: _Rows = []
    with suppress(Problem):  # quotes may only pair up under the right separator
        rows = split_rows(prepared(start, separator), SEPARATORS[separator], "")
        head += (row.cells for row in islice(rows, _TRIED_ROWS))
    return head


def _uncommented(rows: _Rows) -> _Rows:
    return [cells for cells in rows if not cells[0].startswith("#")]


def _is_named_column(words: list[str], lines: list[str]) -> bool:
    """One column of numbers, whose commas are their own. `words` are the other lines."""
    return 0 < len(words) < len(lines) / 2 and "," not in words[-1]


def _splits_evenly(rows: _Rows, alike: _Rows) -> bool:
    split = sum(len(row) > 1 for row in rows)
    return min(len(rows) / 2, 3) <= split <= 2 * len(alike)


def _between_items(heads: dict[str, _Rows], lines: list[str]) -> str:
    """The separator that splits the most lines. Spaces only part items such as 12, A or I3."""
    if all(map(SPACED_ITEMS.fullmatch, lines[1:])) and " " in "".join(lines[1:]):
        return "space"
    split: dict[str, float] = {s: sum(len(row) > 1 for row in heads[s]) for s in heads}
    # A comma before a space may belong to an item, so it gives way to any other separator.
    tight = sum(re.search(",[^ ]", line) is not None for line in lines)
    split["comma"] = min(split["comma"], tight + len(lines) / 20)
    return max(split, key=split.__getitem__)


def _is_spaced(rows: _Rows, lines_are_numbers: bool, name: str) -> bool:
    """Even rows with a column of numbers. With two such columns, a few rows may be titles."""
    alike = _rows_of_usual_width(rows)
    numeric, uneven = _numeric_columns(alike), len(rows) - len(alike)
    if numeric and not uneven and lines_are_numbers:
        raise Problem(
            f"In {name}, “{' '.join(rows[1])}” could be one number or {len(rows[1])}. "
            "Choose the separator (space or none), in the preview or with --separator."
        )
    return bool(numeric) and (
        not uneven or (numeric > 1 and not lines_are_numbers and uneven < len(alike))
    )


def _rows_of_usual_width(rows: _Rows) -> _Rows:
    width = usual_width([row for row in rows if len(row) > 1])
    return [row for row in rows if len(row) == width]


def _numeric_columns(rows: _Rows) -> int:
    return sum(2 * sum(map(is_number, cells)) > len(cells) for cells in zip(*rows[1:], strict=True))
