"""A table of named columns, each of numbers or of labels."""

import unicodedata
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlexplorer.data.dataset import Dataset
from mlexplorer.data.dates import days_of
from mlexplorer.data.layout import FOUND
from mlexplorer.data.packing import narrowed, packed, size_of
from mlexplorer.data.roles import FEATURE_ROLES, ColumnRole
from mlexplorer.data.room import make_room
from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.problem import Problem

_MOST_NOTICES = 4
_REASONS = {
    ColumnRole.IDENTIFIER: "an identifier",
    ColumnRole.NAME: "a name",
    ColumnRole.CLASS: "a class",
    ColumnRole.TIME: "a time",
    ColumnRole.UNUSED: "unused",
}


def label_key(text: str) -> str:
    """The same for labels that differ only in letter case, spacing or the form of a character."""
    text = text if text.isascii() else unicodedata.normalize("NFKC", text).replace("’", "'")
    return " ".join(text.casefold().split())


def _numeric_columns(count: int) -> str:
    return "a numeric column" if count == 1 else f"{count} numeric columns"


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers, or with `labels`, each row's index into them. NaN is missing either way."""

    name: str
    cells: NDArray[Any]  # in the narrowest type that holds them; `values` is for calculating
    labels: Sequence[str] | None = None
    flaw: str = ""  # why a column that looks numeric is not
    notice: str = ""  # how it was read. It may quote a cell, so it is only shown with the column
    role: ColumnRole = ColumnRole.FEATURE
    left_out: Ints | None = None  # the rows that the table leaves out. Only `cells` has theirs

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", narrowed(self.cells))
        object.__setattr__(self, "labels", None if self.labels is None else packed(self.labels))

    @property
    def values(self) -> Floats:
        if self.left_out is None:
            return self.cells.astype(float, copy=False)
        (values := self.cells.astype(float))[self.left_out] = np.nan
        return values

    @property
    def known(self) -> Floats:
        gaps = np.isnan(values := self.values)
        return values[~gaps] if gaps.any() else values

    @cached_property
    def is_empty(self) -> bool:
        return bool(np.isnan(self.cells if self.left_out is None else self.values).all())

    @cached_property
    def varies(self) -> bool:
        return bool(len(values := self.values) and np.fmax.reduce(values) > np.fmin.reduce(values))

    @cached_property
    def days(self) -> Floats | None:
        """Each row's days since 1 January 1970, if all its cells are dates or times."""
        if self.labels is None and not (self.known > 15000000).all():  # as in 20240301
            return None
        days = days_of(self.labels or self.categories()[0])
        return None if days is None else np.append(days, np.nan)[self.categories()[1]]

    @property
    def holds_dates(self) -> bool:
        return self.role is ColumnRole.TIME and self.days is not None

    @property
    def numbers(self) -> Floats:
        """What is calculated with: its values, or the days of its dates."""
        days = self.days if self.role is ColumnRole.TIME else None
        return self.values if days is None else days

    @property
    def narrow_numbers(self) -> NDArray[Any]:
        """`numbers` without a copy. It is only valid in the rows that are not left out."""
        days = self.days if self.role is ColumnRole.TIME else None
        return self.cells if days is None else days

    @property
    def possible_roles(self) -> tuple[ColumnRole, ...]:
        """Text cannot be calculated with, unless it spells dates."""
        if self.labels is None:
            return tuple(ColumnRole)
        barred = (*FEATURE_ROLES, *[ColumnRole.TIME] * (self.days is None))
        return tuple(role for role in ColumnRole if role not in barred)

    @property
    def ranks(self) -> Floats:
        """What its rows are sorted by: numbers by size, dates by time, labels by the alphabet."""
        if self.labels is None or self.holds_dates:
            return self.numbers
        order = np.argsort(np.array([label.casefold() for label in self.labels], dtype=object))
        return np.append(np.argsort(order), np.nan)[self.categories()[1]]

    @cached_property
    def counts_rows(self) -> bool:
        """0, 1, 2, … or 1, 2, 3, …"""
        return bool((values := self.values)[0] in (0, 1) and (np.diff(values) == 1).all())

    @property
    def identifies(self) -> bool:
        """Unlike a row's number, a student's says who it is, and measures nothing."""
        return self.role in (ColumnRole.IDENTIFIER, ColumnRole.NAME) and not self.counts_rows

    def in_role(self, role: ColumnRole) -> "Column":
        column = copy(self)  # unlike replace, this keeps the dates that have been worked out
        object.__setattr__(column, "role", role)
        return column

    def text(self, index: int) -> str:
        """A cell as text; "" if it is missing."""
        value = float(self.cells[index])
        if np.isnan(value) or (self.left_out is not None and index in self.left_out):
            return ""
        return f"{value:.15g}" if self.labels is None else self.labels[int(value)]

    def categories(self) -> tuple[Sequence[str], Ints]:
        """Its different values as text, and each row's index into them; −1 is missing."""
        known = ~np.isnan(values := self.values)
        if self.labels is not None:
            return self.labels, np.where(known, values, -1).astype(np.intp)
        distinct = np.unique(values[known])
        indices = np.where(known, np.searchsorted(distinct, values), -1)
        return tuple(f"{value:.15g}" for value in distinct), indices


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
    is_typed: bool = False  # by the user, whose numbers are then taken as they are
    # The indices of the rows that the user left out. Their cells count as missing in every topic.
    left_out: Ints = field(default_factory=lambda: np.arange(0))

    @property
    def row_count(self) -> int:
        return len(self.columns[0].cells)

    @property
    def cell_count(self) -> int:
        return self.row_count * len(self.columns)

    @property
    def summary(self) -> str:
        return f"rows: {self.row_count:,}, columns: {len(self.columns):,}"

    @property
    def footprint(self) -> dict[int, int]:
        parts = (part for column in self.columns for part in (column.cells, column.labels))
        return {id(part): size_of(part) for part in parts}

    @cached_property
    def numeric_names(self) -> tuple[str, ...]:
        return tuple(
            column.name for column in self.columns if column.labels is None and not column.is_empty
        )

    def names_in_role(self, *roles: ColumnRole) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns if column.role in roles)

    def with_role(self, name: str, role: ColumnRole) -> "Table":
        """A new table. There is one target at most, so an earlier one becomes a feature."""
        if role not in self.column(name).possible_roles:
            raise Problem(f"The column {name} holds text, so it cannot be a {role.value}.")
        earlier = self.names_in_role(role) if role is ColumnRole.TARGET else ()
        roles = dict.fromkeys(earlier, ColumnRole.FEATURE) | {name: role}
        columns = (c.in_role(roles[c.name]) if c.name in roles else c for c in self.columns)
        return replace(self, columns=tuple(columns))

    def leaving_out(self, rows: Ints) -> "Table":
        """Of a table that has all its rows. `rows` are rising indices."""
        columns = (replace(c, left_out=rows) for c in self.columns)
        return replace(self, columns=tuple(columns), left_out=rows) if len(rows) else self

    @property
    def with_all_rows(self) -> "Table":
        return self._restored if len(self.left_out) else self

    @cached_property
    def _restored(self) -> "Table":
        columns = (replace(c, left_out=None) for c in self.columns)
        return replace(self, columns=tuple(columns), left_out=self.left_out[:0])

    def feature_names(self, least: int = 0) -> tuple[str, ...]:
        """The features and the target. Other numeric columns make up for fewer than `least`."""
        self.require_numeric(least)
        numeric = [c for c in map(self.column, self.numeric_names) if not c.identifies]
        if len(numeric) < least:
            spared = [name for name in self.numeric_names if self.column(name).identifies]
            raise Problem(
                f"This needs {_numeric_columns(least)}, and {self.name} has "
                f"{len(numeric) or 'none'} besides the identifier {spared[0]}."
            )
        spare = [c for c in numeric if c.role not in FEATURE_ROLES]
        spare.sort(key=lambda column: column.role is ColumnRole.UNUSED)
        left_out = set(spare[max(least - len(numeric) + len(spare), 0) :])
        return tuple(column.name for column in numeric if column not in left_out)

    def varying_features(self, count: int) -> tuple[str, ...]:
        """The first `count` features, those that vary before those that do not."""
        names = sorted(self.feature_names(count), key=lambda name: not self.column(name).varies)
        return tuple(names[:count])

    @property
    def target_name(self) -> str:
        """The target, or else the last feature."""
        targets = [n for n in self.names_in_role(ColumnRole.TARGET) if n in self.numeric_names]
        return (targets or self.feature_names(1))[-1]

    def class_name(self, most: int) -> str:
        """A column in the role of a class that has 2 to `most` of them, or "".

        Of several, it is the one that is called so, or else the first.
        """
        usable = [n for n in self.class_names(most) if self.column(n).role is ColumnRole.CLASS]
        return max(
            usable, key=lambda name: name.lower() in ("class", "label", "target"), default=""
        )

    @cached_property
    def axis_names(self) -> tuple[str, ...]:
        """The columns that can be an x axis: numbers and dates."""
        numeric = set(self.numeric_names)
        return tuple(c.name for c in self.columns if c.name in numeric or c.holds_dates)

    def private_notices(self, inputs: Collection[str] = ()) -> tuple[str, ...]:
        """How every column was read, and which numeric ones are neither features nor `inputs`."""
        reasons = [
            f"{c.name} ({'more than half missing' if sparse else _REASONS[c.role]})"
            for c in map(self.column, self.numeric_names)
            if c.role not in FEATURE_ROLES and c.name not in inputs
            for sparse in [2 * len(c.known) < self.row_count]
        ]
        more = f" and {len(reasons) - 6:,} more" * (len(reasons) > 6)
        left_out = f"Left out of the features: {', '.join(reasons[:6])}{more}."
        of_columns = self.notices_about(self._by_name) + (left_out,) * bool(reasons)
        return super().private_notices() + of_columns

    def label_names(self, most: int) -> tuple[str, ...]:
        """The columns of labels with 2 to `most` different ones."""
        return tuple(c.name for c in self.columns if c.labels and 2 <= len(c.labels) <= most)

    def class_names(self, most: int) -> tuple[str, ...]:
        """The columns of 2 to `most` different labels or whole numbers."""
        return tuple(name for name, classes in self._class_counts.items() if 2 <= classes <= most)

    def notices_about(self, names: Collection[str]) -> tuple[str, ...]:
        columns = (column for column in self.columns if column.name in names)
        return tuple(column.notice for column in columns if column.notice)[:_MOST_NOTICES]

    def only(self, names: Collection[str]) -> "Table":
        """With no trace of the other columns. The same choice gives an equal table."""
        kept = tuple(column for column in self.columns if column.name in names)
        if len(kept) == len(self.columns):
            return self
        # Release 0.1.0 saved the notices that quote a column's cell among the table's own.
        flaws = tuple(column.flaw for column in self.columns if column.flaw)
        notices = tuple(text for text in self.notices if not text.startswith(flaws))
        table = replace(self, columns=kept, notices=notices, layout=FOUND)
        table._identify(self.token, [column.name for column in kept])
        return table

    def column(self, name: str) -> Column:
        return self._by_name[name]

    @cached_property
    def distances(self) -> Floats | None:
        """The square of numbers, if the first column names the rows as the others are named."""
        names, *others = self.columns
        if not names.labels or len(others) != self.row_count or np.isnan(names.values).any():
            return None
        rows = [names.labels[int(index)].casefold() for index in names.values]
        if rows != [column.name.casefold() for column in others] or any(c.labels for c in others):
            return None
        return np.column_stack([column.values for column in others])

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def _class_counts(self) -> dict[str, int]:
        counts = {}
        for column in self.columns:
            head = (head := column.values[:100])[~np.isnan(head)]
            if column.labels:
                counts[column.name] = len(column.labels)
            elif column.role is ColumnRole.CLASS or (
                np.array_equal(head, np.rint(head)) and len(np.unique(head)) <= 20
            ):
                counts[column.name] = len(column.categories()[0])
        return counts

    def require_numeric(self, count: int) -> tuple[str, ...]:
        """The numeric columns' names, if there are at least `count`."""
        found = len(self.numeric_names)
        if found < count:
            needed = _numeric_columns(count)
            flaws = "".join(f" {column.flaw}" for column in self.columns[:20] if column.flaw)
            raise Problem(f"This needs {needed}, and {self.name} has {found or 'none'}.{flaws}")
        return self.numeric_names

    def matrix(self, names: Sequence[str], rows: Ints | slice) -> Floats:
        """A new array (rows, columns) of numbers, for rows that are not left out."""
        count = len(self.columns[0].cells[rows])
        make_room(count * len(names))
        values = np.empty((count, len(names)))
        for n, name in enumerate(names):
            values[:, n] = self.column(name).narrow_numbers[rows]
        return values

    def complete_rows(self, names: Sequence[str]) -> Rows:
        kept, notices = self.complete_indices(names)
        rows = kept if len(kept) < self.row_count else slice(None)
        return Rows(self.matrix(names, rows), kept + 1, notices)

    def complete_indices(self, names: Sequence[str]) -> tuple[Ints, tuple[str, ...]]:
        """Of the rows that have a value in each of these columns, with a notice of the others."""
        (lacking := np.zeros(self.row_count, bool))[self.left_out] = True
        for name in names:
            lacking |= np.isnan(self.column(name).narrow_numbers)
        kept = np.flatnonzero(~lacking)
        listed = " or ".join(dict.fromkeys(names)) if len(names) <= 3 else "a chosen column"
        if not len(kept):
            raise Problem(f"Every row of {self.name} lacks a value in {listed}. Choose others.")
        dropped = self.row_count - len(kept) - len(self.left_out)
        notice = f"Dropped {dropped:,} of {self.row_count:,} rows for a missing value in {listed}."
        return kept, (notice,) if dropped else ()
