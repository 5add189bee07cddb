"""A workbook's sheet. Its numeric cells stay numbers."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from mlexplorer.data.layout import Layout
from mlexplorer.data.reading.columns import Coded
from mlexplorer.data.reading.grid import MAX_CELLS, UNCLEAR, Expected, Grid, Row, require_size
from mlexplorer.data.reading.numbers import cell_text, shared_mark
from mlexplorer.models.arrays import Bools, Ints
from mlexplorer.problem import Problem

SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'c r="([A-Z]+)([0-9]+)"[^>/]*>')
_LARGEST_AREA = 10_000_000  # calamine takes 32 bytes for every cell up to the last that is filled

Lines = dict[int, dict[int, float | str]]  # the cells that hold something, by line and column


class Sheet(Grid):
    def __init__(self, content: bytes, name: str, wanted: str | None) -> None:
        """Unless one is `wanted`, it is the visible sheet with the most numbers."""
        try:
            titles, sheets = _sheets(content, name, wanted)
            tables = (sheet for sheet in sheets if len(sheet[1]) > 1)
            title, self._lines = max(tables, key=lambda s: _numbers(s[1]), default=("", {}))
        except (Problem, KeyboardInterrupt):
            raise
        except BaseException as error:  # a panic of calamine's Rust is no Exception
            require_size(name, cells=(MAX_CELLS + 1) * ("limit" in str(error).lower()))
            raise Problem(
                f"{name} is damaged, cut off, protected by a password, or no workbook. "
                "Save it again as xlsx or CSV."
            ) from error
        if not self._lines:
            raise Problem(f"{name} has no sheet with a table on it.")
        self._columns = sorted(set[int]().union(*self._lines.values()))
        self._last, width = max(self._lines), self._columns[-1] + 1
        require_size(name, columns=width, cells=self._last * width)
        self.name, self.layout = name, Layout(sheet=title, sheets=titles)
        if others := ", ".join(f"“{other}”" for other in titles if other != title):
            self.notices = (f"Read the sheet “{title}”. The workbook also has {others:.200}.",)

    def rows(self, first_line: int = 1) -> Iterator[Row]:
        for line in range(first_line, self._last + 1):
            if cells := self._lines.get(line):
                yield Row(line, line, [cell_text(cells.get(n, "")) for n in self._columns])

    def decimal_mark(self, rows: list[Row]) -> str | None:
        """Only its text cells have one."""
        lines = (self._lines[row.line] for row in rows)
        texts = (
            [cell if type(cell := line.get(n)) is str else "" for n in self._columns]
            for line in lines
        )
        return shared_mark(zip(*texts, strict=True))

    def cell_counts(self, header: Row | None, width: int) -> Ints:
        counts, first = np.zeros(self._last + 1, np.intp), self._columns[0]
        for line, cells in self._lines.items():
            may_repeat = header and cells.get(first, "") == header.cells[0]
            counts[line] = UNCLEAR if may_repeat else len(self._columns)
        return counts

    def columns(
        self, kept: Bools, starts: Ints, expected: list[Expected], decimal: str | None
    ) -> Iterator[Coded]:
        rows = [cells for line, cells in self._lines.items() if kept[line]]
        return (Coded.of(row.get(n, "") for row in rows) for n in self._columns)


def _sheets(
    content: bytes, name: str, wanted: str | None
) -> tuple[tuple[str, ...], Iterator[tuple[str, Lines]]]:
    """The titles of the visible sheets, and those that are wanted, each read when it is reached."""
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    except calamine.PasswordError:
        raise Problem(f"{name} is protected by a password. Save a copy without one.") from None
    shown = calamine.SheetVisibleEnum.Visible, calamine.SheetTypeEnum.WorkSheet
    titles = tuple(s.name for s in book.sheets_metadata if (s.visible, s.typ) == shown)
    if wanted is not None and wanted not in titles:
        raise Problem(f"{name} has no sheet “{wanted}”. It has: {', '.join(titles)}.")
    is_ods = b"opendocument" in content[:200]

    def dense(title: str) -> Lines:
        sheet = book.get_sheet_by_name(title, load_merged_cells=not is_ods)
        lines = _filled(sheet.iter_rows(), sheet.start[1]) if sheet.start else {}
        for (top, column), (bottom, _) in () if is_ods else sheet.merged_cell_ranges:
            if column in lines.get(top + 1, ()):
                for line in filter(lines.__contains__, range(top + 2, bottom + 2)):
                    lines[line][column] = lines[top + 1][column]
        return lines

    def sparse(title: str) -> Lines:
        import openpyxl

        sheet = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)[title]
        sheet.reset_dimensions()
        return _filled(sheet.iter_rows(values_only=True), 0)

    read = sparse if _largest_area(content) > _LARGEST_AREA else dense
    return titles, ((title, read(title)) for title in ([wanted] if wanted else titles))


def _largest_area(content: bytes) -> int:
    """Rows times columns up to the farthest cell of an xlsx file; 0 for other files."""
    if not content.startswith(SIGNATURES[0]):
        return 0
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        sheets = (archive.read(n) for n in archive.namelist() if "worksheets/" in n)
        return max(map(_area, sheets), default=0)


def _area(xml: bytes) -> int:
    last_rows = {cell[1]: cell[2] for cell in _FILLED_CELL.finditer(xml)}
    columns = (sum((c - 64) * 26**n for n, c in enumerate(letters[::-1])) for letters in last_rows)
    return max(columns, default=0) * max(map(int, last_rows.values()), default=0)


def _filled(rows: Iterable[Sequence[Any]], first_column: int) -> Lines:
    lines = (
        {n: cell for n, value in enumerate(row, first_column) if (cell := _cell(value)) != ""}
        for row in rows
    )
    return {line: cells for line, cells in enumerate(lines, 1) if cells}


def _cell(value: Any) -> float | str:
    if type(value) in (float, int):
        return float(value)
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).strip()


def _numbers(lines: Lines) -> tuple[int, int]:
    """How many cells hold numbers, and how many hold anything."""
    kinds = [type(cell) for cells in lines.values() for cell in cells.values()]
    return kinds.count(float), len(kinds)
