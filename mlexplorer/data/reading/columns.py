"""A column's cells become numbers or labels."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlexplorer.data.dates import days_of, stray_among_dates
from mlexplorer.data.layout import FOUND, Codes, Layout
from mlexplorer.data.packing import narrowed
from mlexplorer.data.reading.numbers import (
    NO_LABEL,
    NO_NUMBER,
    USUAL_GAPS,
    are_codes,
    cell_text,
    decimal_evidence,
    mostly_numbers,
    number_in,
    numbers_in,
    unguarded,
)
from mlexplorer.data.table import Column, label_key
from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.problem import Problem

LARGEST = 1e50  # fourth powers must stay finite
_CODE = re.compile(r"-99+(\.9+)?|999+(\.9+)?")
_MOST_LABELS = 10_000  # more different texts are names or sentences, which stay as they are
_FAR_OUT = 3  # times the range of the other values


class Coded(NamedTuple):
    """Each row's index into a column's different cells."""

    indices: Ints
    distinct: NDArray[Any]

    @classmethod
    def of(cls, cells: Iterable[float | str]) -> "Coded":
        places: dict[Any, int] = {}
        indices = [places.setdefault(cell, len(places)) for cell in cells]
        return cls(np.array(indices, np.intp), np.fromiter(places, object))


class _Cells:
    """A column that is not all numbers yet."""

    def __init__(self, name: str, cells: Coded) -> None:
        self.name, self.indices, self.distinct = name, cells.indices, cells.distinct
        sample = self.distinct[self.indices[:: len(self.indices) // 200 + 1]]
        self.is_numeric = mostly_numbers(sample, self.distinct) and not are_codes(self.distinct)
        self.numbers, self.places, self.texts = _parted(
            self.distinct[: None if self.is_numeric else 0]
        )
        self.mark, self.witness = decimal_evidence(self.texts)


def _parted(cells: NDArray[Any]) -> tuple[Floats, Ints, list[str]]:
    """The cells that are numbers already, with NaN for the others; and the texts, with places."""
    is_text = np.fromiter(map(str.__instancecheck__, cells), bool)
    texts = list(map(str.strip, cells[is_text]))
    is_known = ~np.fromiter(map(NO_NUMBER.__contains__, map(str.lower, texts)), bool)
    numbers = np.full(len(cells), np.nan)
    numbers[~is_text] = cells[~is_text]
    return numbers, np.flatnonzero(is_text)[is_known], list(compress(texts, is_known.tolist()))


def typed_columns(
    names: Sequence[str],
    columns: Iterable[Floats | Coded],
    name: str,
    lines: Sequence[int] | Ints,
    given: Layout = FOUND,
    proven: Sequence[str] = (),
) -> tuple[list[Column], str]:
    """And the table's decimal mark. `proven` has the marks of the numbers that are parsed already.

    A column takes its mark from its own cells, else from the others', else from the file's custom.
    Only a column that needs the others' is kept as cells while those are read.
    """

    def finished(column: _Cells, shared: str | None) -> Column:
        mark, notice = (given.decimal, "") if given.decimal else _mark(column, shared, name, given)
        used.extend([mark] if mark else [])
        made = _typed(column, mark or "point", lines, given.missing)
        return replace(made, notice=notice) if notice and not made.notice else made

    marks, used, read = list(proven), list[str](), list[_Cells | Column]()
    for heading, cells in zip(names, columns, strict=False):
        if not isinstance(cells, Coded):
            read.append(_numeric(heading, cells, given.missing))
            continue
        column = _Cells(heading, cells)
        marks += [column.mark] if column.mark else []
        is_in_doubt = column.witness and not (column.mark or given.decimal)
        read.append(column if is_in_doubt else finished(column, None))
    shared = marks[0] if len(set(marks)) == 1 else None
    typed = [finished(each, shared) if isinstance(each, _Cells) else each for each in read]
    return typed, given.decimal or max(marks + used, key=(marks + used).count, default="point")


def _mark(column: _Cells, shared: str | None, name: str, given: Layout) -> tuple[str | None, str]:
    """A column's decimal mark, if it needs one, and a notice if its commas may be none."""
    if not (cell := column.witness):
        return None, ""
    if not (mark := column.mark or shared or _customary(given.separator, cell)):
        readings = " or ".join(f"{number_in(cell, m):g}" for m in ("point", "comma"))
        raise Problem(
            f"In the column {column.name} of {name}, {cell} could be {readings}. "
            "Choose the decimal mark, in the preview or with --decimal."
        )
    is_guess = not (column.mark or shared) or given.separator == mark == "comma"
    notice = (
        f"{cell} in {column.name} is read as {number_in(cell, mark):g}. "
        "Choose the decimal mark if that is wrong."
    )
    return mark, notice if is_guess and "," in cell else ""


def suspected_code(values: Floats) -> float | None:
    """A value such as −999 that lies far from all the others, and likely stands for a gap."""
    for end in np.fmin.reduce(values), np.fmax.reduce(values):
        if _CODE.fullmatch(cell_text(float(end))):
            others = values[(values != end) & ~np.isnan(values)]
            repeated = end <= -999 or np.count_nonzero(values == end) > 1
            if (
                repeated
                and len(others) > 2
                and np.abs(others - end).min() > _FAR_OUT * np.ptp(others)
            ):
                return float(end)
    return None


def _typed(column: _Cells, decimal: str, lines: Sequence[int] | Ints, missing: Codes) -> Column:
    if not column.is_numeric:
        return _naming_stray_date(_labeled(column))
    if (numbers := numbers_in(column.texts, decimal)) is not None:
        column.numbers[column.places] = numbers
        return _numeric(column.name, column.numbers[column.indices], missing)
    stray = next(n for n, text in enumerate(column.texts) if number_in(text, decimal) is None)
    row = int(np.argmax(column.indices == column.places[stray]))
    return _labeled(
        column,
        f"The column {column.name} has “{column.texts[stray]:.40}” in row "
        f"{row + 1:,} (line {lines[row]:,}), which is not a number.",
    )


def _naming_stray_date(column: Column) -> Column:
    if column.days is not None or not (stray := stray_among_dates(column.labels or ())):
        return column
    notice = f"{not_a_date(stray, column.name)} That column is not used as a time."
    return replace(column, notice=notice)


def not_a_date(text: str, name: str) -> str:
    return f"“{text:.40}” is not a date like the others in the column {name}."


def _numeric(name: str, values: Floats, missing: Codes) -> Column:
    codes = [code for where, code in missing if label_key(where) in ("", label_key(name))]
    values[np.isinf(values) | np.isin(values, codes)] = np.nan
    if (values > LARGEST).any() or (values < -LARGEST).any():
        flaw = f"The column {name} holds numbers beyond {LARGEST:g}, too large to work with."
        return _labeled(_Cells(name, Coded.of(values.tolist())), flaw)
    if len(values) and (code := suspected_code(values)):
        notice = (
            f"{code:g} in {name} lies far from the other values, and may stand for a missing one."
        )
        return Column(name, values, notice=notice)
    return Column(name, values)


def _customary(separator: str | None, cell: str) -> str | None:
    """Programs that separate by commas write decimal points; by semicolons, decimal commas."""
    if "." in cell:
        return "point" if separator in ("comma", "space", "none", None) else None
    return {"comma": "point", "semicolon": "comma"}.get(separator or "")


def _labeled(column: _Cells, flaw: str = "") -> Column:
    """Labels that differ only in letter case or spacing are one, in its commonest spelling."""
    texts = [
        cell.strip()
        if type(cell) is str and "'" not in cell
        else unguarded(cell_text(cell).strip())
        for cell in column.distinct
    ]
    are_names = len(texts) > _MOST_LABELS
    keys = texts if are_names else list(map(label_key, texts))
    is_gap = np.fromiter(map(USUAL_GAPS.__contains__, keys), bool, len(texts))
    if is_gap.any() and days_of(list(compress(texts, (~is_gap).tolist()))) is None:
        is_gap[is_gap] = [label_key(texts[n]) in NO_LABEL for n in np.flatnonzero(is_gap)]
    codes, known = np.full(len(texts), np.nan), np.flatnonzero(~is_gap)
    if are_names:
        codes[known], labels = np.arange(len(known)), list(compress(texts, (~is_gap).tolist()))
    else:
        known = known[np.argsort(-np.bincount(column.indices)[known], kind="stable")]
        sortable = np.fromiter(keys, object)[known]
        _, commonest, codes[known] = np.unique(sortable, return_index=True, return_inverse=True)
        labels = [texts[n] for n in known[commonest]]
    notice = flaw and f"{flaw} That column is not used as numbers."
    return Column(column.name, narrowed(codes)[column.indices], labels, flaw, notice)
