"""Delimited text, which pandas parses, and the separator that it has."""

import csv
import io
import pickle
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlexplorer.data.layout import SEPARATORS, Layout
from mlexplorer.data.packing import narrowed
from mlexplorer.data.reading.grid import MAX_BYTES, UNCLEAR, Grid, Row, require_size, usual_width
from mlexplorer.data.reading.numbers import USUAL_GAPS, is_missing, is_number
from mlexplorer.models.arrays import Bools, Ints
from mlexplorer.problem import Problem

_END = "\x1e"  # a line put after the file's own, which an unclosed quote would swallow
_MARKS, _NO_MARK = {"point": ".", "comma": ","}, "\x1d"  # with none, only whole numbers are parsed
_TRIED_ROWS, _TRIED_BYTES = 200, 2_000_000  # each separator is tried on these
_LINES_PER_ROW = 10  # at the limit of rows, counting empty lines and those inside a cell
_SEARCHED_BYTES = 1_000_000  # at a time, which stay in the processor's cache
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
        if layout.separator == "tab" and b'"' in content:
            text = content.decode()
            content = _QUOTE_FIRST.sub(
                lambda m: m[0] if m[1] is None else quoted(m[0]), text
            ).encode()
        self.name, self.layout, self.ends_abruptly = name, layout, not content.endswith(b"\n")
        self._separator = SEPARATORS[layout.separator or "comma"]
        self._content = content + b"\n" * self.ends_abruptly
        if layout.separator == "space":
            self._content = _single_spaced(self._content)
        self._ends, self._counts = _scanned(self._content, self._separator.encode(), name)

    def rows(self, first_line: int = 1) -> Iterator[Row]:
        (file := io.BytesIO(self._content)).seek(self._ends[first_line - 1])
        lines = chain(map(bytes.decode, file), [_END])
        reader = csv.reader(lines, delimiter=self._separator, skipinitialspace=True)
        line = first_line
        for fields in reader:
            if fields == [_END]:
                return
            if fields and fields[-1].endswith(_END):
                raise Problem(
                    f"A quote on line {line:,} of {self.name} is never closed. Is it cut off?"
                )
            # Interned, since the rows of baskets are all held, and repeat their few items.
            if any(cells := list(map(sys.intern, map(str.strip, fields)))):
                yield Row(line, first_line + reader.line_num - 1, cells)
            line = first_line + reader.line_num

    def cell_counts(self, header: Row | None, width: int) -> Ints:
        content, ends, separator = self._content, self._ends, self._separator.encode()
        has_quotes = b'"' in content
        counts = (
            _quoted_counts(content, separator, self.name) if has_quotes else self._counts.copy()
        )
        title = content[ends[header.line - 1] : ends[header.line]] if header else b"\n"
        empty = re.compile(rb'(?:[ \t%b]|" *"(?!"))*+\n' % separator)
        # A line's first and last bytes rule out nearly all, far sooner than a search does.
        codes = np.frombuffer(content, np.uint8)
        first, last = codes.take(ends[:-1]), codes.take(ends[1:] - 2)
        is_blank = np.isin(np.arange(256), list(separator + b' \t"\n'))
        lengths, of_lines = np.diff(ends), counts[1:]
        like_title = (first == title[0]) & (lengths == len(title))
        trailing = np.flatnonzero((of_lines == width + 1) & (last == ord(separator)))
        of_lines[trailing[~np.isin(first[trailing], list(b"#`"))]] = width  # unless it is a comment
        of_lines[lengths == 1] = 0
        may_be_empty = is_blank.take(first) & is_blank.take(last) & (lengths > 1)
        for n in np.flatnonzero(may_be_empty | like_title).tolist():
            if empty.match(content, ends[n]):
                counts[n + 1] = 0
            elif content.startswith(title, ends[n]):
                counts[n + 1] = UNCLEAR
        return counts

    def columns(
        self, kept: Bools, starts: Ints, numeric: list[bool], marks: set[str]
    ) -> Iterator[NDArray[Any]]:
        """Slabs of rows are parsed on two threads, as pandas itself does with a plain file."""
        import pandas as pd

        # What could be read in two ways stays text. So does "1,3" between commas, perhaps a list.
        decimal = _MARKS[next(iter(marks))] if len(marks) == 1 else _NO_MARK
        if self._separator == ",":
            decimal = _NO_MARK if "comma" in marks else "."
        names = [str(n) for n in range(len(numeric))]
        is_large = len(starts) * len(names) > 2 * _SLAB_CELLS

        def parsed(first: int, end: int) -> list[_Piece]:
            slab = self._lines_under(f"{self._separator.join(names)}\n", kept, first, end)
            frame = pd.read_csv(
                io.BytesIO(slab),
                sep=self._separator,
                usecols=names,
                index_col=False,
                dtype={n: object for n in names if not numeric[int(n)]},
                na_values={n: USUAL_GAPS for n in names if numeric[int(n)]},
                decimal=decimal,
                keep_default_na=False,
                skip_blank_lines=False,
                low_memory=False,
                skipinitialspace=b" " in slab,  # which slows the parser
            )
            pieces = (column.to_numpy() for _, column in frame.items())
            return list(map(_put_away, pieces) if is_large else pieces)

        firsts = starts[:: min(_SLAB_CELLS // len(names), _SLAB_ROWS)].tolist()
        with ThreadPoolExecutor(2) as threads:
            return _joined(list(threads.map(parsed, firsts, [*firsts[1:], len(kept)])))

    def _lines_under(self, header: str, kept: Bools, first: int, end: int) -> bytes:
        edges = np.flatnonzero(np.diff(kept[first:end], prepend=False, append=False))
        runs, content = self._ends[edges + first - 1].reshape(-1, 2), memoryview(self._content)
        return b"".join([header.encode(), *(content[start:stop] for start, stop in runs.tolist())])


def _put_away(piece: NDArray[Any]) -> _Piece:
    """In little more memory than it has in the file."""
    return narrowed(piece) if piece.dtype.kind in "fiu" else pickle.dumps(piece)


def _joined(slabs: list[list[_Piece]]) -> Iterator[NDArray[Any]]:
    while slabs[0]:
        kept = (slab.pop(0) for slab in slabs)
        pieces = [pickle.loads(each) if isinstance(each, bytes) else each for each in kept]
        are_numbers = all(piece.dtype.kind in "fiu" for piece in pieces)
        yield np.concatenate(pieces, dtype=float if are_numbers else object)


def _single_spaced(content: bytes) -> bytes:
    content = content.replace(b"\t", b" ")
    while b"  " in content:
        content = content.replace(b"  ", b" ")
    return content.replace(b" \n", b"\n").replace(b"\n ", b"\n").removeprefix(b" ")


def _quoted_counts(content: bytes, separator: bytes, name: str) -> Ints:
    """The cells of each line. A quote that does not enclose a cell leaves that unclear."""
    others = bytes(set(range(256)).difference(separator + b'"\n'))
    marks = content.translate(None, others).replace(b'""', b"")
    if b'"' in marks:  # a quoted cell may hold a separator
        cell = rb'"(?<![^%b\n]")(?:[^"\n]++|"")*+"' % separator
        marks = re.sub(cell, b"", content).translate(None, others)
    ends, counts = _scanned(marks, separator, name)
    quotes = np.flatnonzero(np.frombuffer(marks, np.uint8) == ord('"'))
    counts[np.searchsorted(ends, quotes, "right")] = UNCLEAR
    return counts


def _scanned(content: bytes, separator: bytes, name: str) -> tuple[Ints, Ints]:
    """Line n, from 1, is content[ends[n - 1] : ends[n]], and has counts[n] − 1 separators."""
    codes = np.frombuffer(content, np.uint8)

    def scan(first: int) -> tuple[Ints, Ints, int]:
        block = codes[first : first + _SEARCHED_BYTES]
        marks = np.flatnonzero((block == ord(separator)) | (block == ord("\n")))
        last_of_lines = np.flatnonzero(block.take(marks) == ord("\n"))
        return marks.take(last_of_lines) + (first + 1), last_of_lines + 1, len(marks)

    ends, cells, passed = list[Any]([[0]]), list[Any]([[0, 0]]), 0
    with ThreadPoolExecutor(2) as threads:
        for found, counted, total in threads.map(scan, range(0, len(codes), _SEARCHED_BYTES)):
            ends.append(found)
            cells.append(counted + passed)
            passed += total
            require_size(name, rows=sum(map(len, ends)) // _LINES_PER_ROW)
    return np.concatenate(ends), np.diff(np.concatenate(cells))


def quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def find_separator(content: bytes, name: str, ragged: bool) -> str:
    """The one that gives even rows. With `ragged`, rows may differ in length, as baskets do."""
    start = b"".join(islice(io.BytesIO(content[:_TRIED_BYTES]), _LINES_PER_ROW * _TRIED_ROWS))
    start = start.decode(errors="ignore").encode()  # without half a letter at its end
    heads = {s: list[list[str]]() for s in ("tab", "semicolon", "comma", "space", "none")}
    for separator, head in heads.items():
        with suppress(Problem):  # quotes may only pair up under the right separator
            rows = Delimited(start, name, Layout(separator)).rows()
            head += (row.cells for row in islice(rows, _TRIED_ROWS))
    lines = [cells[0] for cells in heads.pop("none") if cells[0][0] != "#"]
    spaced = [cells for cells in heads.pop("space") if not cells[0].startswith("#")]
    if ragged:
        return _between_items(heads, lines)
    alike = {separator: _rows_of_usual_width(head) for separator, head in heads.items()}
    best = max(alike, key=lambda separator: len(alike[separator]))
    for separator in ("tab", "semicolon"):  # commas may be decimal, in the rows and a title alike
        if len(alike[separator]) >= len(alike[best]) - 3 and _numeric_columns(alike[separator]):
            return separator
    words = [line for line in lines if not is_number(line) and not is_missing(line)]
    if not _numeric_columns(alike[best]) and _is_spaced(spaced, len(words) < 2, name):
        return "space"
    if best == "comma" and words and "," not in words[-1] and len(words) < len(lines) / 2:
        return "none"  # one named column of numbers, whose commas are their own
    split = sum(len(row) > 1 for row in heads[best])
    return (
        best if split >= min(len(heads[best]) / 2, 3) and 2 * len(alike[best]) >= split else "none"
    )


def _between_items(heads: dict[str, list[list[str]]], lines: list[str]) -> str:
    """The separator that splits the most lines. Spaces only part items that are numbers."""
    if all(re.fullmatch(r"[0-9\s]+", line) for line in lines[1:]) and " " in "".join(lines[1:]):
        return "space"
    split: dict[str, float] = {s: sum(len(row) > 1 for row in heads[s]) for s in heads}
    # A comma before a space may belong to an item, so it gives way to any other separator.
    tight = sum(re.search(",[^ ]", line) is not None for line in lines)
    split["comma"] = min(split["comma"], tight + len(lines) / 20)
    return max(split, key=split.__getitem__)


def _is_spaced(rows: list[list[str]], lines_are_numbers: bool, name: str) -> bool:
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


def _rows_of_usual_width(rows: list[list[str]]) -> list[list[str]]:
    width = usual_width([row for row in rows if len(row) > 1])
    return [row for row in rows if len(row) == width]


def _numeric_columns(rows: list[list[str]]) -> int:
    return sum(2 * sum(map(is_number, cells)) > len(cells) for cells in zip(*rows[1:], strict=True))
