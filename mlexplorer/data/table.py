"""A table of named columns, each of numbers or of labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlexplorer.data.dataset import Dataset
from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.problem import Problem


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers, or with `labels`, each row's index into them. NaN is missing either way."""

    name: str
    values: Floats
    labels: tuple[str, ...] | None = None
    flaw: str = ""  # why a column that looks numeric is not


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows that have a value in each chosen column."""

    values: Floats  # (rows, columns)
    numbers: Ints  # from 1, as in the file
    notices: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Table(Dataset):
    KIND = "table"

    columns: tuple[Column, ...]

    @property
    def row_count(self) -> int:
        return len(self.columns[0].values)

    @cached_property
    def numeric_names(self) -> tuple[str, ...]:
        return tuple(
            column.name
            for column in self.columns
            if column.labels is None and not np.isnan(column.values).all()
        )

    def label_names(self, most: int) -> tuple[str, ...]:
        """The columns of labels with 2 to `most` different ones."""
        return tuple(c.name for c in self.columns if c.labels and 2 <= len(c.labels) <= most)

    def column(self, name: str) -> Column:
        return next(column for column in self.columns if column.name == name)

    def require_numeric(self, count: int) -> tuple[str, ...]:
        """The numeric columns' names, if there are at least `count`."""
        found = len(self.numeric_names)
        if found < count:
            needed = "a numeric column" if count == 1 else f"{count} numeric columns"
            flaws = "".join(f" {column.flaw}" for column in self.columns[:20] if column.flaw)
            raise Problem(f"This needs {needed}, and {self.name} has {found or 'none'}.{flaws}")
        return self.numeric_names

    def complete_rows(self, names: Sequence[str]) -> Rows:
        values = np.column_stack([self.column(name).values for name in names])
        kept = np.flatnonzero(~np.isnan(values).any(axis=1))
        listed = " or ".join(dict.fromkeys(names)) if len(names) <= 3 else "a chosen column"
        if not len(kept):
            raise Problem(f"Every row of {self.name} lacks a value in {listed}. Choose others.")
        dropped = self.row_count - len(kept)
        notice = f"Dropped {dropped:,} of {self.row_count:,} rows for a missing value in {listed}."
        return Rows(values[kept], kept + 1, (notice,) if dropped else ())
