"""A table file as rows of cells, whether it is delimited text or a workbook."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from numpy.typing import NDArray

from mlexplorer.data.layout import Layout
from mlexplorer.data.reading.columns import Coded
from mlexplorer.data.reading.numbers import shared_mark
from mlexplorer.data.roles import ColumnRole
from mlexplorer.models.arrays import Bools, Floats, Ints
from mlexplorer.problem import Problem

MAX_BYTES, MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 100_000_000, 1_000_000, 2_000, 100_000_000
UNCLEAR = -1
_HEAD_ROWS, _HEAD_CELLS = 2_000, 100_000

Expected = Literal["numbers", "few labels", "text"]  # of a column, from a sample of its rows


class Row(NamedTuple):
    line: int  # from 1
    last_line: int  # a quoted cell may hold several
    cells: list[str]  # without spaces around them; at least one is not empty

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(ABC):
    """Rows are read one by one to find the layout, and the data is then read all at once."""

    name: str
    layout: Layout
    notices: tuple[str, ...] = ()
    roles: Mapping[int, ColumnRole] = {}  # that the file declares, by column
    ends_abruptly = False  # the last line has no line end

    @abstractmethod
    def rows(self, first_line: int = 1) -> Iterator[Row]: ...

    @abstractmethod
    def cell_counts(self, header: Row | None, width: int) -> NDArray[Any]:
        """By line: 0 if it is empty, and UNCLEAR if only its row tells, as of a repeated header."""

    @abstractmethod
    def columns(
        self, kept: Bools, starts: Ints, expected: list[Expected], decimal: str | None
    ) -> Iterable[Floats | Coded]:
        """The cells of the `kept` lines, whose rows begin on the lines `starts`.

        Columns that are expected to be numbers, with this `decimal` mark, may come as such.
        """

    def decimal_mark(self, rows: list[Row]) -> str | None:
        """The one that the numbers in these rows prove."""
        return shared_mark(zip_longest(*(row.cells for row in rows), fillvalue=""))

    def rows_at(self, lines: Iterable[int]) -> Iterator[Row]:
        """The rows that start on these lines, which rise. An empty line has none."""
        rows, row = self.rows(), Row(0, 0, [])
        for line in lines:
            if row.last_line < line:
                rows = rows if row.last_line == line - 1 else self.rows(line)
                row = next(rows, Row(MAX_BYTES, MAX_BYTES, []))
            if row.line == line:
                yield row


def head_of(rows: Iterable[Row]) -> list[Row]:
    """The rows that the layout is found from."""
    head, cells = [], 0
    for row in rows:
        head.append(row)
        if len(head) == _HEAD_ROWS or (cells := cells + len(row.cells)) > _HEAD_CELLS:
            break
    return head


def require_size(
    name: str,
    rows: int = 0,
    columns: int = 0,
    cells: int = 0,
    size: int = 0,
    remedy: str = "Open a part of it.",
) -> None:
    for amount, most, limit in (
        (size, MAX_BYTES, f"{MAX_BYTES // 10**6} MB, also when unpacked,"),
        (rows, MAX_ROWS, f"{MAX_ROWS:,} rows"),
        (columns, MAX_COLUMNS, f"{MAX_COLUMNS:,} columns"),
        (cells, MAX_CELLS, f"{MAX_CELLS // 10**6} million cells, empty ones included,"),
    ):
        if amount > most:
            raise Problem(f"{name} is over the limit of {limit} for a table. {remedy}")


def usual_width(rows: Iterable[list[str]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)
