"""Delimited text. The csv module splits single rows, and pandas parses the data."""

import csv
import io
import pickle
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlexplorer.data.layout import SEPARATORS, Layout
from mlexplorer.data.packing import narrowed
from mlexplorer.data.reading.columns import Coded
from mlexplorer.data.reading.grid import MAX_BYTES, UNCLEAR, Expected, Grid, Row
from mlexplorer.data.reading.lines import Counts, scan_lines
from mlexplorer.data.reading.numbers import USUAL_GAPS
from mlexplorer.models.arrays import Bools, Floats, Ints
from mlexplorer.problem import Problem

_END = "\x1e"  # a line put after the file's own, which an unclosed quote would swallow
_MARKS, _NO_MARK = {"point": ".", "comma": ","}, "\x1d"  # with none, only whole numbers are parsed
_SLAB_CELLS, _SLAB_ROWS = 2_500_000, 62_500  # pandas takes up to 70 bytes for a cell
# Between tabs, a cell that starts with a quote need not be a quoted cell.
_QUOTE_FIRST = re.compile(
    r'(?<![^\t\n])"(?:(?:(?:[^"\t]|"")*+|(?:[^"\n]|"")*+)" *(?![^\t\n])|([^\t\n]*))'
)

_Piece = NDArray[Any] | bytes  # of a column

csv.field_size_limit(MAX_BYTES)


class Delimited(Grid):
    def __init__(self, content: bytes, name: str, layout: Layout) -> None:
        """`content` is UTF-8, and its lines end in a line feed."""
        self.name, self.layout, self.ends_abruptly = name, layout, not content.endswith(b"\n")
        self._separator = SEPARATORS[layout.separator or "comma"]
        self._content = prepared(content, layout.separator)
        self._ends, self._counts, self._has_spaces = scan_lines(
            self._content, self._separator, name
        )

    def rows(self, first_line: int = 1) -> Iterator[Row]:
        start = self._ends[first_line - 1]
        return split_rows(self._content, self._separator, self.name, start, first_line)

    def cell_counts(self, header: Row | None, width: int) -> Counts:
        codes, ends, counts = (
            np.frombuffer(self._content, np.uint8),
            self._ends,
            self._counts.copy(),
        )
        longer = np.flatnonzero(counts == width + 1)
        is_comment = np.isin(codes[ends[longer - 1]], list(b"#`"))
        counts[longer[(codes[ends[longer] - 2] == ord(self._separator)) & ~is_comment]] = width
        if header:
            title = codes[ends[header.line - 1] : ends[header.line]]
            alike = np.flatnonzero(np.diff(ends) == len(title))
            for place, code in enumerate(title[:100]):
                alike = alike[codes[ends[alike] + place] == code]
            counts[alike + 1] = UNCLEAR
        return counts

    def columns(
        self, kept: Bools, starts: Ints, expected: list[Expected], decimal: str | None
    ) -> Iterator[Floats | Coded]:
        """Each half is parsed on a thread of its own, as pandas itself does with a plain file."""
        import pandas as pd

        # What could be read in two ways stays text. So does "1,3" between commas, perhaps a list.
        mark = _MARKS.get(decimal or "", _NO_MARK)
        if self._separator == ",":
            mark = _NO_MARK if decimal == "comma" else "."
        names = [str(n) for n in range(len(expected))]
        header = f"{self._separator.join(names)}\n".encode()
        slab_rows = min(_SLAB_CELLS // len(names), _SLAB_ROWS)
        # In short slabs, categories cost more time than they save.
        types = {"text": "object", "few labels": "category" if slab_rows > 10_000 else "object"}
        texts = {str(n): types[kind] for n, kind in enumerate(expected) if kind in types}
        is_large = len(starts) * len(names) > 2 * _SLAB_CELLS

        def parsed(first: int, end: int) -> list[list[_Piece]]:
            slabs = pd.read_csv(
                _Stream(chain([header], self._runs(kept, first, end))),
                sep=self._separator,
                usecols=names,
                index_col=False,
                dtype=texts,
                na_values={n: USUAL_GAPS for n in names if n not in texts},
                decimal=mark,
                keep_default_na=False,
                skipinitialspace=self._has_spaces,  # which slows the parser
                low_memory=False,
                chunksize=slab_rows,
            )
            keep = _put_away if is_large else lambda piece: piece
            return [[keep(column.values) for _, column in slab.items()] for slab in slabs]

        firsts = starts[:: max((len(starts) + 1) // 2, slab_rows)].tolist()
        with ThreadPoolExecutor(2) as threads:
            return _joined(list(chain(*threads.map(parsed, firsts, [*firsts[1:], len(kept)]))))

    def _runs(self, kept: Bools, first: int, end: int) -> Iterator[memoryview]:
        """Of kept lines and empty ones, which pandas skips, from `first` to before `end`."""
        ends = self._ends[first - 1 : end]
        taken = kept[first:end] | (np.diff(ends) == 1)
        runs = ends[np.diff(taken, prepend=False, append=False)].reshape(-1, 2).tolist()
        return (memoryview(self._content)[start:stop] for start, stop in runs)


class _Stream(io.RawIOBase):
    """Pieces read as one file. Joining them first would add a third to the time of parsing."""

    def __init__(self, pieces: Iterator[bytes | memoryview]) -> None:
        self._pieces, self._left = pieces, next(pieces)

    def read(self, size: int = sys.maxsize) -> bytes:
        left = self._left or next(self._pieces, b"")
        self._left = left[size:]
        return bytes(left[:size])


def _put_away(piece: NDArray[Any]) -> _Piece:
    """In little more memory than it has in the file."""
    return narrowed(piece) if piece.dtype.kind in "fiu" else pickle.dumps(piece)


def _joined(slabs: list[list[_Piece]]) -> Iterator[Floats | Coded]:
    import pandas as pd

    while slabs[0]:
        kept = (slab.pop(0) for slab in slabs)
        pieces = [pickle.loads(each) if isinstance(each, bytes) else each for each in kept]
        if all(piece.dtype.kind in "fiu" for piece in pieces):
            yield np.concatenate(pieces, dtype=float)
        else:
            if isinstance(pieces[0], pd.Categorical):
                cells = pd.api.types.union_categoricals(pieces)
            else:
                cells = np.concatenate(pieces, dtype=object)
            indices, distinct = pd.factorize(cells)
            if (gaps := indices < 0).any():
                indices[gaps], distinct = len(distinct), np.append(distinct, "")
            yield Coded(indices, np.asarray(distinct))


def split_rows(
    content: bytes, separator: str, name: str, start: int = 0, first_line: int = 1
) -> Iterator[Row]:
    """From the byte `start`, where `first_line` begins."""
    (file := io.BytesIO(content)).seek(start)
    lines = chain(map(bytes.decode, file), [_END])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = first_line
    for fields in reader:
        if fields == [_END]:
            return
        if fields and fields[-1].endswith(_END):
            raise Problem(f"A quote on line {line:,} of {name} is never closed. Is it cut off?")
        if any(cells := list(map(str.strip, fields))):
            yield Row(line, first_line + reader.line_num - 1, cells)
        line = first_line + reader.line_num


def prepared(content: bytes, separator: str | None) -> bytes:
    """As CSV would have it: lone quotes doubled, one space between cells, and a last line end."""
    if separator == "tab" and b'"' in content:
        text = _QUOTE_FIRST.sub(lambda m: m[0] if m[1] is None else quoted(m[0]), content.decode())
        content = text.encode()
    content += b"\n" * (not content.endswith(b"\n"))
    if separator == "space":
        content = content.replace(b"\t", b" ")
        while b"  " in content:
            content = content.replace(b"  ", b" ")
        content = content.replace(b" \n", b"\n").replace(b"\n ", b"\n").removeprefix(b" ")
    return content


def quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'
