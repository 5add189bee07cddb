"""The user's own table as CSV, with each row's results beside it."""

import codecs
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlexplorer.core.cell_text import as_text
from mlexplorer.core.sheet import Sheet
from mlexplorer.data.table import Column
from mlexplorer.models.arrays import Floats
from mlexplorer.storage.atomic import write_atomically

_CELLS_AT_ONCE = 200_000

_Fields = Callable[[slice], list[str]]


def write_rows(path: Path, sheet: Sheet) -> Iterator[float]:
    """Yields the fraction done. Lines are joined here, since csv.writer takes twice as long."""
    table, results = sheet.table.with_all_rows, sheet.result_names()
    names = [*(column.name for column in table.columns), *results.values()]
    columns = [*map(_own, table.columns), *(_result(sheet.result(name)) for name in results)]
    parts = [codecs.BOM_UTF8, _line(",".join(map(_field, names)))]  # Excel needs the BOM
    step = max(_CELLS_AT_ONCE // len(columns), 1)
    for first in range(0, table.row_count, step):
        fields = (column(slice(first, first + step)) for column in columns)
        parts.append(_line("\r\n".join(map(",".join, zip(*fields, strict=True)))))
        yield first / table.row_count
    write_atomically(path, parts)


def _line(text: str) -> bytes:
    return f"{text}\r\n".encode(errors="replace")


def _field(text: str) -> str:
    """Also quoted for ; and tabs, at which a spreadsheet in another locale would cut it."""
    text = as_text(text)
    return '"' + text.replace('"', '""') + '"' if set(text) & set(',;\t"\r\n') else text


def _own(column: Column) -> _Fields:
    return partial(_numbers, column.cells) if column.labels is None else partial(_labels, column)


def _labels(column: Column, rows: slice) -> list[str]:
    _, firsts, indices = np.unique(column.cells[rows], return_index=True, return_inverse=True)
    fields = [_field(column.text(row)) for row in (firsts + rows.start).tolist()]
    return np.array(fields, object)[indices].tolist()


def _result(values: NDArray[Any]) -> _Fields:
    if values.dtype != object:
        return partial(_numbers, values)
    fields = {text: _field(text) for text in set(values)}
    return lambda rows: [fields[text] for text in values[rows]]


def _numbers(values: Floats, rows: slice) -> list[str]:
    """With the fewest digits that give the same number back."""
    values = values[rows].astype(float)
    gaps = ~np.isfinite(values)
    known = np.where(gaps, 0, values)
    is_whole = np.abs(known).max() < 2**53 and np.array_equal(known, known.round())
    if is_whole:
        texts = list(map(str, known.astype(np.int64).tolist()))
    else:
        texts = [repr(value).removesuffix(".0") for value in known.tolist()]
    for index in np.flatnonzero(gaps).tolist():
        texts[index] = ""
    return texts
