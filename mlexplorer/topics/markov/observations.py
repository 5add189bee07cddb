"""A table's column, read as one state per day."""

from dataclasses import dataclass

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.models import markov

MOST_STATES = 8


@dataclass(frozen=True, eq=False)
class Observations:
    names: tuple[str, ...]
    counts: ml.Ints  # [i, j]: how often state j followed state i
    states: ml.Ints  # by day; −1 where it is missing
    rows: ml.Ints  # each day's row, from 1
    rows_used: int
    notices: tuple[str, ...]


def usable_columns(table: ml.Table) -> list[str]:
    """The first is the default: a class or a feature that varies, if there is one."""
    usable = {*table.numeric_names, *table.label_names(MOST_STATES)}
    if not usable:
        raise ml.Problem(
            f"{table.name} needs a column of numbers, or one with 2 to {MOST_STATES} "
            "different labels."
        )
    wanted = table.names_in_role(ml.ColumnRole.CLASS, ml.ColumnRole.FEATURE, ml.ColumnRole.TARGET)
    in_order = [column.name for column in table.columns if column.name in usable]
    return sorted(in_order, key=lambda name: (name not in wanted, not table.column(name).varies))


@table_cache(maxsize=8)
def time_columns(table: ml.Table) -> tuple[str, ...]:
    """The column that orders the days: the first time that no two rows share, if there is one."""
    for name in table.names_in_role(ml.ColumnRole.TIME):
        column = table.column(name)
        if len(np.unique(column.known)) == len(column.known):
            return (name,)
    return ()


@table_cache(maxsize=8)
def value_range(table: ml.Table, column: str) -> tuple[float, float, float]:
    """A column's lowest, middle and highest value; the middle one leaves some above it."""
    values = table.column(column).known
    below_top = values[values < values.max()]
    low, high = float(values.min()), float(values.max())
    return low, min(float(np.median(values)), float(below_top.max(initial=low))), high


@table_cache(maxsize=8)
def observe(table: ml.Table, name: str, threshold: float) -> Observations:
    column = table.column(name)
    known = ~np.isnan(column.values)
    names = tuple(column.labels or ()) or (
        f"≤ {ml.number(threshold, 6)}",
        f"> {ml.number(threshold, 6)}",
    )
    states = np.where(known, column.values if column.labels else column.values > threshold, -1)
    notices, order = table.complete_rows([name]).notices, np.arange(len(states))
    for time in time_columns(table):
        moments = table.column(time).numbers
        if (np.diff(moments[~np.isnan(moments)]) < 0).any():
            order = np.argsort(moments)[: np.count_nonzero(~np.isnan(moments))]
            notices += (f"The days are taken in the order of {time}, not in that of the rows.",)
    states = states[order].astype(np.intp)
    counts = markov.transition_counts(states, len(names))
    if not counts.any():
        raise ml.Problem(
            f"The column {name} needs values in at least two rows that follow each other."
        )
    for state in np.flatnonzero(counts.sum(axis=1) == 0):
        last = names[state]
        notices += (f"No day follows “{last}” in the data, so that state is taken to stay.",)
    return Observations(names, counts, states, order + 1, int(known.sum()), notices)
