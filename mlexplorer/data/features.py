"""A table's chosen columns as one matrix, for the methods that work on rows of numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlexplorer.data.room import table_cache
from mlexplorer.data.table import Table
from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.standardizing import z_scores


@dataclass(frozen=True, eq=False)
class Features:
    """`values` = (the data − `center`) / `scale`."""

    values: Floats  # (rows, columns)
    names: tuple[str, ...]
    numbers: Ints  # each row's, from 1, as in the file
    center: Floats
    scale: Floats
    labels: Ints | None = None  # each row's index into label_names; −1 is missing
    label_names: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()

    @classmethod
    def of(cls, values: Floats, names: Sequence[str]) -> "Features":
        width = values.shape[1]
        numbers = np.arange(len(values)) + 1
        return cls(values, tuple(names), numbers, np.zeros(width), np.ones(width))

    @classmethod
    def from_table(cls, table: Table, columns: Sequence[str], label: str = "") -> "Features":
        """Rows that lack a value in `columns` are dropped; a missing `label` drops none."""
        rows = table.complete_rows(columns)
        features = replace(cls.of(rows.values, columns), numbers=rows.numbers, notices=rows.notices)
        if not label:
            return features
        names, labels = table.column(label).categories()
        return replace(features, labels=labels[rows.numbers - 1], label_names=tuple(names))

    def standardized(self, overwrite: bool = False) -> "Features":
        """Less each column's mean, over its standard deviation (over n). A constant one is 0.

        With `overwrite`, the result takes over the memory of these values.
        """
        if not len(self.values):
            return self
        values, center, scale = z_scores(self.values, out=self.values if overwrite else None)
        return replace(self, values=values, center=center, scale=scale)

    def sampled(self, most: int, seed: int) -> "Features":
        """At most `most` rows, in their order, for a method of quadratic cost."""
        total = len(self.values)
        if total <= most:
            return self
        kept = np.sort(np.random.default_rng([seed, 2]).choice(total, most, replace=False))
        notice = f"This method uses a random sample of {most:,} of the {total:,} rows."
        return replace(
            self,
            values=self.values[kept],
            numbers=self.numbers[kept],
            labels=None if self.labels is None else self.labels[kept],
            notices=(*self.notices, notice),
        )

    def in_data_units(self, values: Floats) -> Floats:
        return values * self.scale + self.center

    def nearest_row(self, number: int) -> int:
        """The index of the file's row `number`, or of the next one if that was dropped."""
        return min(int(np.searchsorted(self.numbers, number)), len(self.numbers) - 1)


def classes_of(table: Table, label: str, numbers: Ints) -> tuple[Ints, tuple[str, ...]]:
    """The class of each of these rows, with −1 for none, and the classes' names."""
    if not label:
        return np.full(len(numbers), -1), ()
    names, indices = _categories(table, label)
    return indices[numbers - 1], names


@table_cache(maxsize=4)
def _categories(table: Table, name: str) -> tuple[tuple[str, ...], Ints]:
    names, indices = table.column(name).categories()
    return tuple(names), indices
