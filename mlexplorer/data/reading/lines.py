"""Where the lines of delimited text end, and how many cells each has, without splitting them."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlexplorer.data.reading.grid import UNCLEAR, require_size
from mlexplorer.models.arrays import Bools, Ints
from mlexplorer.problem import Problem

_BLOCK_BYTES, _LONGEST_LINE = 2_000_000, 20_000_000
_LINES_PER_ROW = 10  # at the limit of rows, counting empty lines and those inside a cell
_LINE_END, _SPACE, _QUOTE = b'\n "'

Counts = NDArray[np.int32]
_Bytes = NDArray[np.uint8]


class Lines(NamedTuple):
    """Line n, from 1, is content[ends[n - 1] : ends[n]], and has counts[n] cells."""

    ends: Counts
    counts: Counts
    has_spaces: bool


def scan_lines(content: bytes, separator: str, name: str) -> Lines:
    def scan(block: slice) -> Lines:
        if len(codes := np.frombuffer(content, np.uint8)[block]) > _BLOCK_BYTES + _LONGEST_LINE:
            raise Problem(f"A line of {name} is over the limit of {_LONGEST_LINE // 10**6} MB.")
        # Blanks and control characters have the codes below the quote's.
        places = np.flatnonzero((codes == ord(separator)) | (codes <= _QUOTE))
        if not (marks := codes.take(places)).all():
            raise Problem(f"{name} holds binary data, not a table.")
        if codes.max() > 127:
            str(codes.data, "utf-8")  # raises UnicodeError if the text is damaged
        ends, counts = _counted(codes, places, marks, ord(separator))
        return Lines(ends + block.start, counts, _SPACE in marks)

    blocks, lines = [Lines(np.zeros(1, np.int32), np.zeros(1, np.int32), False)], 0
    with ThreadPoolExecutor(2) as threads:
        for block in threads.map(scan, _blocks(content)):
            require_size(name, rows=(lines := lines + len(block.ends)) // _LINES_PER_ROW)
            blocks.append(block)
    ends, counts, has_spaces = zip(*blocks, strict=True)
    return Lines(np.concatenate(ends), np.concatenate(counts), any(has_spaces))


def _blocks(content: bytes) -> Iterator[slice]:
    end = 0
    while (start := end) < len(content):
        end = content.find(b"\n", start + _BLOCK_BYTES) + 1 or len(content)
        yield slice(start, end)


def _counted(codes: _Bytes, places: Ints, marks: _Bytes, separator: int) -> tuple[Counts, Counts]:
    """A line of separators alone has 0 cells. With blanks or quotes too, that is UNCLEAR."""
    last_marks = np.flatnonzero(marks == _LINE_END)
    ends = places.take(last_marks) + 1
    is_separator, is_quote = marks == separator, marks == _QUOTE
    counts = _cells_by_line(marks, is_separator)
    if is_quote.any():
        is_open = np.diff(np.logical_xor.accumulate(is_quote)[last_marks], prepend=False)
        is_quote[last_marks[is_open]] = True  # so that the next line starts outside quotes
        is_quoted = np.logical_xor.accumulate(is_quote)
        if (is_separator & is_quoted).any():
            counts = _cells_by_line(marks, is_separator & ~is_quoted)
            openings = places[is_quote & is_quoted]
            in_a_word = ~np.isin(codes[openings - 1], [separator, _LINE_END, _QUOTE])
            counts[np.searchsorted(ends, openings[in_a_word])] = UNCLEAR
        counts[is_open] = UNCLEAR
    lengths = np.diff(ends, prepend=0)
    blank = np.flatnonzero(lengths == np.diff(last_marks, prepend=-1))
    counts[blank] = np.where(lengths[blank] == counts[blank], 0, UNCLEAR)
    return ends.astype(np.int32), counts


def _cells_by_line(marks: _Bytes, is_separator: Bools) -> Counts:
    cell_ends = marks[is_separator | (marks == _LINE_END)]
    return np.diff(np.flatnonzero(cell_ends == _LINE_END), prepend=-1).astype(np.int32)
