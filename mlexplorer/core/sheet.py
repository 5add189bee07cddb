"""The data as a table, with one step's results beside each row."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlexplorer.core.engine import ViewState
from mlexplorer.core.look import NO_ROWS, RowResults
from mlexplorer.core.topic import Topic
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.editing import free_name, table_of
from mlexplorer.data.points import Points
from mlexplorer.data.roles import FEATURE_ROLES, ColumnRole
from mlexplorer.data.room import table_cache
from mlexplorer.data.table import Column, Table
from mlexplorer.models.arrays import Ints

_NO_RESULTS = RowResults(NO_ROWS, {})


@dataclass(frozen=True, eq=False)
class Sheet:
    table: Table
    numbers: Ints  # of its rows, from 1 and rising. Erased points leave gaps
    results: RowResults = _NO_RESULTS

    @staticmethod
    def of_data(data: Dataset | None) -> "Sheet | None":
        return _of_data(data) if isinstance(data, Table | Points) else None

    @staticmethod
    def of(topic: Topic, view_state: ViewState) -> "Sheet | None":
        settings, frame = view_state.settings, view_state.result.frame
        part, data = topic.parts[settings.part], settings.data
        if data is None and part.generated_data:
            data = part.generated_data(settings, frame)
        sheet = Sheet.of_data(data)
        results = part.row_results(settings, frame) if sheet and part.row_results else None
        return replace(sheet, results=results) if sheet and results else sheet

    def result(self, name: str) -> NDArray[Any]:
        """For every row of the table: NaN or "" where the method did not use it."""
        values = np.asarray(self.results.columns[name])
        is_text = values.dtype.kind in "UO"
        column = np.full(len(self.numbers), "" if is_text else np.nan, object if is_text else float)
        column[np.searchsorted(self.numbers, self.results.numbers)] = values
        return column

    def result_names(self) -> dict[str, str]:
        """What each result is called beside the user's columns, which keep their names."""
        taken = [column.name for column in self.table.columns]
        for name in self.results.columns:
            taken.append(free_name(name, taken))
        return dict(zip(self.results.columns, taken[len(self.table.columns) :], strict=True))

    def on_coordinates(self) -> Table:
        """The table with the results' coordinates as its only features."""
        names, table = self.result_names(), self.table.with_all_rows
        own = [
            c.in_role(ColumnRole.UNUSED) if c.role in FEATURE_ROLES else c for c in table.columns
        ]
        new = [Column(names[name], self.result(name)) for name in self.results.coordinates]
        title = f"{self.results.coordinates_title} of {table.name}"
        first = next((n for n, c in enumerate(table.columns) if c.role in FEATURE_ROLES), 0)
        return Table(name=title, columns=(*own[:first], *new, *own[first:])).leaving_out(
            self.table.left_out
        )


@table_cache(maxsize=2)
def _of_data(data: Table | Points) -> Sheet:
    table = data if isinstance(data, Table) else table_of(data)
    has_points = isinstance(data, Points) and len(data.ids)
    numbers = data.rows if isinstance(data, Points) and has_points else None
    return Sheet(table, np.arange(table.row_count) + 1 if numbers is None else numbers)
