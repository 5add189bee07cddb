"""A table file as rows of cells, whether it is delimited text or a workbook."""

import csv
import datetime
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

from mlexplorer.data.layout import SEPARATORS, Layout
from mlexplorer.data.reading.decoding import OF_TABLES, decoded, unpacked_size
from mlexplorer.data.reading.numbers import is_missing, is_number
from mlexplorer.problem import Problem

MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 100_000_000, 1_000_000, 2_000
HEAD_ROWS = 200  # the layout is found from these
_WORKBOOK_SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_END = "\x1e"  # a line put after the file's own, which an unclosed quote would swallow

csv.field_size_limit(MAX_BYTES)


class Row(NamedTuple):
    line: int  # from 1
    cells: list[str]  # without spaces around them; at least one is not empty


@dataclass(frozen=True)
class Grid:
    rows: Callable[[], Iterator[Row]]
    layout: Layout
    ends_abruptly: bool = False  # the last line has no line end
    notices: tuple[str, ...] = ()


def too_large(name: str, limit: str) -> Problem:
    return Problem(f"{name} is over the limit of {limit} for a table. Open a part of it.")


def read_grid(content: bytes, name: str, given: Layout, ragged: bool = False) -> Grid:
    """With `ragged`, rows may differ in length, as baskets do."""
    if max(len(content), unpacked_size(content)) > MAX_BYTES:
        raise too_large(name, f"{MAX_BYTES // 10**6} MB, also when unpacked,")
    if content.startswith(_WORKBOOK_SIGNATURES):
        return _workbook(content, name, given.sheet)
    text = decoded(content, name, "a table", OF_TABLES).replace("\r\n", "\n").replace("\r", "\n")
    separator = given.separator
    if declared := re.match(r'"?sep=(.)"?(?=\n)', text):  # Excel's own hint
        text = text[declared.end() :]
        separator = separator or {c: word for word, c in SEPARATORS.items()}.get(declared[1])
    separator = separator or _find_separator(text, name, ragged)
    return Grid(lambda: _split(text, separator, name), Layout(separator), not text.endswith("\n"))


def _split(text: str, separator: str, name: str) -> Iterator[Row]:
    lines = (line[0] for line in re.finditer(r"[^\n]*\n|[^\n]+", text))
    reader = csv.reader(
        chain(lines, [_END]), delimiter=SEPARATORS[separator], skipinitialspace=True
    )
    line = 1
    for fields in reader:
        if fields == [_END]:
            return
        if fields and fields[-1].endswith(_END):
            raise Problem(f"A quote on line {line:,} of {name} is never closed. Is it cut off?")
        if any(cells := list(map(str.strip, fields))):
            yield Row(line, cells)
        line = reader.line_num + 1


def _find_separator(text: str, name: str, ragged: bool) -> str:
    heads: dict[str, list[list[str]]] = {"tab": [], "semicolon": [], "comma": [], "none": []}
    for separator, head in heads.items():
        with suppress(Problem):  # quotes may only pair up under the right separator
            head += (row.cells for row in islice(_split(text, separator, name), HEAD_ROWS))
    lines = heads.pop("none")
    if _is_spaced([cell for cell, *_ in lines], name, ragged):
        return "space"
    if ragged:
        return max(heads, key=lambda s: sum(len(row) > 1 for row in heads[s]))
    alike = {separator: _rows_of_usual_width(head) for separator, head in heads.items()}
    best = max(alike, key=lambda separator: len(alike[separator]))
    for separator in ("tab", "semicolon"):  # commas may be decimal, in the rows and a title alike
        rows = alike[separator]
        if len(rows) >= len(alike[best]) - 3 and any(map(_numeric, zip(*rows[1:], strict=True))):
            return separator
    words = [cell for cell, *_ in lines if not is_number(cell) and not is_missing(cell)]
    if best == "comma" and words and "," not in words[-1] and len(words) < len(lines) / 2:
        return "none"  # one named column of numbers, whose commas are their own
    split = sum(len(row) > 1 for row in heads[best])
    return (
        best if split >= min(len(heads[best]) / 2, 3) and 2 * len(alike[best]) >= split else "none"
    )


def _is_spaced(lines: list[str], name: str, ragged: bool) -> bool:
    """Numbers with nothing but spaces between them, perhaps under a header."""
    first, *rest = [line.split(" ") for line in lines if not line.startswith("#")] or [[]]
    first, *rest = ([word for word in words if word] for words in (first, *rest))
    if not rest or not all(re.fullmatch(r"[-+.0-9eE]+|NA", word) for row in rest for word in row):
        return False
    if ragged or {len(row) for row in rest} != {len(first)}:
        return ragged and max(map(len, rest)) > 1
    if len(first) > 1 and all(is_number(" ".join(row)) for row in rest):
        raise Problem(
            f"In {name}, “{' '.join(rest[0])}” could be one number or {len(first)}. "
            "Choose the separator (space or none), in the preview or with --separator."
        )
    return len(first) > 1


def _rows_of_usual_width(rows: list[list[str]]) -> list[list[str]]:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    return [row for row in rows if len(row) == usual]


def _numeric(cells: tuple[str, ...]) -> bool:
    return 2 * sum(map(is_number, cells)) > len(cells)


def _workbook(content: bytes, name: str, wanted: str | None) -> Grid:
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = calamine.SheetVisibleEnum.Visible, calamine.SheetTypeEnum.WorkSheet
        names = tuple(s.name for s in book.sheets_metadata if (s.visible, s.typ) == shown)
        if wanted is not None and wanted not in names:
            raise Problem(f"{name} has no sheet “{wanted}”. It has: {', '.join(names)}.")
        sheets = (
            book.get_sheet_by_name(each, load_merged_cells=False)
            for each in ([wanted] if wanted else names)
        )
        sheet = next((sheet for sheet in sheets if sheet.height > 1), None)
    except calamine.PasswordError:
        raise Problem(f"{name} is protected by a password. Save a copy without one.") from None
    except (Problem, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic of the library's Rust is no Exception
        if "limit" in str(error).lower():
            raise too_large(name, "100 million cells, empty ones included,") from error
        raise Problem(
            f"{name} is damaged, cut off, protected by a password, or no workbook. "
            "Save it again as xlsx or CSV."
        ) from error
    if sheet is None:
        raise Problem(f"{name} has no sheet with a table on it.")
    if sheet.width > MAX_COLUMNS:
        raise too_large(name, f"{MAX_COLUMNS:,} columns")

    def rows() -> Iterator[Row]:
        for line, values in enumerate(sheet.iter_rows(), 1):
            if any(cells := list(map(_cell_text, values))):
                yield Row(line, cells)

    notice = f"Read the sheet “{sheet.name}”, one of {len(names)}."
    layout = Layout(sheet=sheet.name, sheets=names)
    return Grid(rows, layout, notices=(notice,) if len(names) > 1 else ())


def _cell_text(value: Any) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value).strip()
