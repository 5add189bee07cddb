"""A column's cells become numbers or labels."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlexplorer.data.dates import days_of, stray_among_dates
from mlexplorer.data.layout import Codes, Layout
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


class Source(NamedTuple):
    """What a column needs to know of its table."""

    name: str
    lines: Sequence[int] | Ints  # on which the rows start
    given: Layout  # by the user, with the separator that was found
    decimal: str | None  # the mark that the table's numbers prove


def typed_column(name: str, cells: Floats | Coded, source: Source) -> Column:
    if not isinstance(cells, Coded):
        return _numeric(name, cells, source.given.missing)
    sample = cells.distinct[cells.indices[:: len(cells.indices) // 200 + 1]]
    if not mostly_numbers(sample, cells.distinct) or are_codes(cells.distinct):
        return _naming_stray_date(_labeled(name, cells))
    values, places, texts = _parted(cells.distinct)
    mark, notice = (
        (source.given.decimal, "") if source.given.decimal else _mark(name, texts, source)
    )
    if (numbers := numbers_in(texts, mark)) is None:
        stray = next(n for n, text in enumerate(texts) if number_in(text, mark) is None)
        row = int(np.argmax(cells.indices == places[stray]))
        where = f"in row {row + 1:,} (line {source.lines[row]:,})"
        flaw = f"The column {name} has “{texts[stray]:.40}” {where}, which is not a number."
        return _labeled(name, cells, flaw)
    values[places] = numbers
    column = _numeric(name, values[cells.indices], source.given.missing)
    return replace(column, notice=column.notice or notice)


def _parted(cells: NDArray[Any]) -> tuple[Floats, Ints, list[str]]:
    """The cells that are numbers already, with NaN for the others; and the texts, with places."""
    is_text = np.fromiter(map(str.__instancecheck__, cells), bool)
    texts = list(map(str.strip, cells[is_text]))
    is_known = ~np.fromiter(map(NO_NUMBER.__contains__, map(str.lower, texts)), bool)
    numbers = np.full(len(cells), np.nan)
    numbers[~is_text] = cells[~is_text]
    return numbers, np.flatnonzero(is_text)[is_known], list(compress(texts, is_known.tolist()))


def _mark(name: str, texts: list[str], source: Source) -> tuple[str, str]:
    """The column's own mark, else its table's, else the customary one; and a notice of a guess."""
    own, cell = decimal_evidence(texts)
    proven, separator = own or source.decimal, source.given.separator
    if not cell:
        return "point", ""
    if not (mark := proven or _customary(separator, cell)):
        readings = " or ".join(f"{number_in(cell, m):g}" for m in ("point", "comma"))
        raise Problem(
            f"In the column {name} of {source.name}, {cell} could be {readings}. "
            "Choose the decimal mark, in the preview or with --decimal."
        )
    is_unusual = not own and _customary(separator, cell) not in (mark, None)
    is_guess = is_unusual or ("," in cell and (not proven or separator == mark == "comma"))
    read = f"{cell} in {name} is read as {number_in(cell, mark):g}."
    return mark, f"{read} Choose the decimal mark if that is wrong." if is_guess else ""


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
        return _labeled(name, Coded.of(values.tolist()), flaw)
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


def _labeled(name: str, cells: Coded, flaw: str = "") -> Column:
    """Labels that differ only in letter case or spacing are one, in its commonest spelling."""
    texts = [
        cell.strip()
        if type(cell) is str and "'" not in cell
        else unguarded(cell_text(cell).strip())
        for cell in cells.distinct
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
        known = known[np.argsort(-np.bincount(cells.indices)[known], kind="stable")]
        sortable = np.fromiter(keys, object)[known]
        _, commonest, codes[known] = np.unique(sortable, return_index=True, return_inverse=True)
        labels = [texts[n] for n in known[commonest]]
    notice = flaw and f"{flaw} That column is not used as numbers."
    return Column(name, narrowed(codes)[cells.indices], labels, flaw, notice)
