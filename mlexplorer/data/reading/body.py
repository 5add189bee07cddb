"""Which lines under the header are data.

A line with a cell for each column is. In a large table, only the others and the last few are read.
"""

from collections.abc import Sequence

import numpy as np

from mlexplorer.data.reading.grid import Grid, Row, require_size
from mlexplorer.data.reading.header import Start, is_comment
from mlexplorer.data.reading.summaries import LAST_ROWS, foot, subtotals
from mlexplorer.problem import Problem


class Body:
    def __init__(self, grid: Grid, start: Start) -> None:
        self._grid, self._width = grid, (width := len(start.headings))
        counts = grid.cell_counts(start.header, width)
        counts[: start.first_line] = 0
        self.kept = counts == width  # whether each line is data
        self._is_start = self.kept.copy()
        self._left_out = list(start.titles)
        self._uneven: dict[int, int] = {}  # how many cells such a row has, by line

        names = start.header.cells if start.header and width > 1 else None
        for row in grid.rows_at(np.flatnonzero((counts != 0) & ~self.kept).tolist()):
            self._settle(row, is_data=not is_comment(row, width) and row.cells != names)
        self.lines = np.flatnonzero(self._is_start)  # on which the rows start
        if width > 1 and subtotals(start.first_rows):
            self.leave_out(subtotals(grid.rows_at(self.lines.tolist())))
        self.leave_out(foot(self.last_rows(), width))
        self._require_whole()

    def last_rows(self) -> list[Row]:
        return list(self._grid.rows_at(self.lines[-LAST_ROWS:].tolist()))

    def leave_out(self, rows: Sequence[Row]) -> None:
        for row in rows:
            self._settle(row, is_data=False)
        if rows:
            self.lines = np.flatnonzero(self._is_start)

    @property
    def notices(self) -> list[str]:
        notices = {
            "Left out {} of the file, as a title, note or total.": sorted(self._left_out),
            "Values are taken as missing at the end of {}.": list(self._uneven),
        }
        return [text.format(_listed(lines)) for text, lines in notices.items() if lines]

    def _settle(self, row: Row, is_data: bool) -> None:
        lines = slice(row.line, row.last_line + 1)
        self.kept[lines], self._is_start[lines], self._is_start[row.line] = is_data, False, is_data
        if not is_data:
            self._left_out.append(row.line)
            self._uneven.pop(row.line, None)
        elif len(row.cells) < self._width or any(row.cells[self._width :]):
            self._uneven[row.line] = len(row.cells)

    def _require_whole(self) -> None:
        name, lines, width = self._grid.name, self.lines, self._width
        if not len(lines):
            raise Problem(f"{name} has no rows of data.")
        require_size(name, rows=len(lines), cells=len(lines) * width)
        for line, count in self._uneven.items():
            if count > width:
                raise Problem(
                    f"Line {line:,} of {name} has {count:,} values for {width:,} columns. Put "
                    "quotes around a value that holds the separator, or choose another separator "
                    "or header row."
                )
        if self._grid.ends_abruptly and self.kept[-1] and list(self._uneven) == [lines[-1]]:
            raise Problem(f"{name} seems cut off: line {lines[-1]:,} stops midway.")


def _listed(lines: list[int]) -> str:
    listed = ("; " if max(lines[:4]) > 999 else ", ").join(f"{line:,}" for line in lines[:4])
    more = f" and {len(lines) - 4:,} more" if len(lines) > 4 else ""
    return f"{'line' if len(lines) == 1 else 'lines'} {listed}{more}"
