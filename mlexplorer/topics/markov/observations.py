"""A table's column, read as one state per day."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlexplorer.core.wording import number
from mlexplorer.data.table import Table
from mlexplorer.models import markov
from mlexplorer.models.arrays import Ints
from mlexplorer.problem import Problem

MOST_STATES = 8


@dataclass(frozen=True, eq=False)
class Observations:
    names: tuple[str, ...]
    counts: Ints  # [i, j]: how often state j followed state i
    rows_used: int
    notices: tuple[str, ...]


def usable_columns(table: Table) -> list[str]:
    usable = {*table.numeric_names, *table.label_names(MOST_STATES)}
    if not usable:
        raise Problem(
            f"{table.name} needs a column of numbers, or one with 2 to {MOST_STATES} "
            "different labels."
        )
    return [column.name for column in table.columns if column.name in usable]


@lru_cache(maxsize=8)
def value_range(table: Table, column: str) -> tuple[float, float, float]:
    """A column's lowest, middle and highest value; the middle one leaves some above it."""
    values = table.complete_rows([column]).values
    below_top = values[values < values.max()]
    low, high = float(values.min()), float(values.max())
    return low, min(float(np.median(values)), float(below_top.max(initial=low))), high


@lru_cache(maxsize=8)
def observe(table: Table, name: str, threshold: float) -> Observations:
    column = table.column(name)
    known = ~np.isnan(column.values)
    names = column.labels or (f"≤ {number(threshold, 6)}", f"> {number(threshold, 6)}")
    states = np.where(known, column.values if column.labels else column.values > threshold, -1)
    counts = markov.transition_counts(states.astype(np.intp), len(names))
    if not counts.any():
        raise Problem(
            f"The column {name} needs values in at least two rows that follow each other."
        )
    notices = table.complete_rows([name]).notices
    for state in np.flatnonzero(counts.sum(axis=1) == 0):
        notices += (
            f"No day follows “{names[state]}” in the data, so that state is taken to stay.",
        )
    return Observations(names, counts, int(known.sum()), notices)
