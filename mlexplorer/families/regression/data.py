"""Inputs and a target, scaled for the penalized regressions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlexplorer.core.look import RowResults
from mlexplorer.core.wording import raised
from mlexplorer.data.editing import typed_table
from mlexplorer.data.points import Points
from mlexplorer.data.room import make_room
from mlexplorer.data.table import Rows, Table
from mlexplorer.models.arrays import Bools, Floats, Ints
from mlexplorer.models.blocks import in_blocks, summed_in_blocks
from mlexplorer.models.penalized import Scaling, SquaredLoss, squared_loss

_BLOCK_WIDTH = 16  # whatever the number of columns, since each block takes a call for each


@dataclass(frozen=True, eq=False)
class Regression:
    columns: tuple[NDArray[Any], ...]  # of inputs, as narrow as a table's; one for its powers
    y: Floats
    scaling: Scaling
    names: tuple[str, ...]  # of Φ's columns
    target_name: str
    notices: tuple[str, ...]
    numbers: Ints  # of the rows, from 1
    unit_length: bool  # whether the columns are scaled, and not only centered
    points: Points | None = None  # where Φ holds powers

    @classmethod
    def of_powers(cls, points: Points, degree: int, unit_length: bool = True) -> "Regression":
        inputs, y = points.xy[:, :1], points.xy[:, 1]
        names = ("x", *(f"x{raised(power)}" for power in range(2, degree + 1)))
        about = points.axis_names[1], points.notices, points.rows, unit_length, points
        return cls((inputs[:, 0],), y, Scaling.of(inputs, degree, unit_length), names, *about)

    @classmethod
    def of_columns(cls, rows: Rows, names: Sequence[str], unit_length: bool = True) -> "Regression":
        """The last column is the target."""
        return cls._of(list(rows.values.T), names, rows.notices, rows.numbers, unit_length)

    @classmethod
    def of_table(cls, table: Table, names: Sequence[str], unit_length: bool) -> "Regression":
        """The last name is the target's. Unless rows are dropped, no column is copied."""
        kept, notices = table.complete_indices(names)
        make_room(len(kept) * len(names))
        rows = kept if len(kept) < table.row_count else slice(None)
        columns = [table.column(name).narrow_numbers[rows] for name in names]
        return cls._of(columns, names, notices, kept + 1, unit_length)

    @classmethod
    def _of(
        cls,
        columns: list[NDArray[Any]],
        names: Sequence[str],
        notices: tuple[str, ...],
        numbers: Ints,
        unit_length: bool,
    ) -> "Regression":
        *inputs, y = columns
        scaling = Scaling.of_columns(inputs, unit_length)
        about = tuple(names[:-1]), names[-1], notices, numbers, unit_length
        return cls(tuple(inputs), y.astype(float), scaling, *about)

    @property
    def inputs(self) -> Floats:
        """A new array (rows, columns)."""
        return _stacked(self.columns)

    def of_rows(self, chosen: Bools) -> "Regression":
        """As if the data had no others, so that it is scaled anew."""
        columns = tuple(column[chosen] for column in self.columns)
        degree = self.scaling.degree
        scaling = (
            Scaling.of_columns(columns, self.unit_length)
            if degree is None
            else Scaling.of(_stacked(columns), degree, self.unit_length)
        )
        y, numbers = self.y[chosen], self.numbers[chosen]
        return replace(self, columns=columns, y=y, scaling=scaling, numbers=numbers, points=None)

    @property
    def labels(self) -> tuple[str, ...]:
        """The names for the screen, where powers are those of the user's column."""
        if self.points is None:
            return self.names
        return tuple(self.points.axis_names[0] + name[1:] for name in self.names)

    @property
    def rows(self) -> Points | Table:
        """For the data sheet."""
        names = *self.names, self.target_name
        return self.points or typed_table(np.column_stack([self.inputs, self.y]), names)

    @cached_property
    def gram(self) -> Floats:
        """ΦᵀΦ, several times as quickly as through `loss`."""

        def products(*columns: NDArray[Any]) -> Floats:
            features = self.scaling.features(_stacked(columns))
            return features.T @ features

        return summed_in_blocks(products, *self.columns, width=_BLOCK_WIDTH)

    @cached_property
    def loss(self) -> SquaredLoss:
        return squared_loss(self.scaling, self.inputs, self.y)

    @property
    def constant_names(self) -> list[str]:
        lengths = zip(self.labels, self.scaling.lengths, strict=True)
        return [name for name, length in lengths if np.isinf(length)]

    def results(self, weights: Floats) -> dict[str, Any]:
        """What every fit to this data reports."""
        unscaled, intercept = self.scaling.in_data_units(weights, self.y.mean())
        return {
            "weights": weights,
            "zeros": int(np.sum(weights == 0)),
            "columns": self.names,
            "weights_in_data_units": unscaled,
            "intercept_in_data_units": intercept,
            "rows_used": len(self.y),
        }

    def predict(self, inputs: Floats, weights: Floats) -> Floats:
        return self.y.mean() + self.scaling.features(inputs) @ weights

    def fitted(self, weights: Floats) -> Floats:
        """The predictions for its own rows."""

        def products(*columns: NDArray[Any]) -> Floats:
            return self.scaling.features(_stacked(columns)) @ weights

        return self.y.mean() + in_blocks(products, *self.columns, width=_BLOCK_WIDTH)

    def row_results(self, predicted: Floats) -> RowResults:
        return RowResults(self.numbers, {"prediction": predicted, "residual": self.y - predicted})


def _stacked(columns: Sequence[NDArray[Any]]) -> Floats:
    return np.array(columns, float).T


def sine_points(count: int, noise: float, seed: int) -> Points:
    """y = sin x + noise from 60° to 296°, in radians: the data of a table known from lectures."""
    x = np.linspace(60, 296, count) * np.pi / 180
    y = np.sin(x) + np.random.RandomState(seed).normal(0, noise, count)
    reach = 1.6 if noise <= 0.25 else 3.2
    spans = (0.9, 5.3), (-reach, reach)
    return Points(name="sine", xy=np.column_stack([x, y]), ids=np.arange(count), spans=spans)


def linear_rows(weights: Floats, correlation: float, count: int, noise: float, seed: int) -> Floats:
    """Standard normal inputs, any two with this correlation; y = inputs·weights + noise."""
    draws = np.random.default_rng(seed).standard_normal((count, len(weights) + 2))
    inputs = np.sqrt(correlation) * draws[:, :1] + np.sqrt(1 - correlation) * draws[:, 2:]
    return np.column_stack([inputs, inputs @ weights + noise * draws[:, 1]])
