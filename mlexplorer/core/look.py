"""Ways of looking at a frame that change nothing in it: the zoom, and the rows of the data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlexplorer.models.arrays import Ints

NO_ROWS: Ints = np.empty(0, int)


class Zoom(NamedTuple):
    """The part of a plot that is in sight, in data units. It applies to axes of these names."""

    x_name: str
    y_name: str
    x: tuple[float, float]  # rising
    y: tuple[float, float]


PenTool = Literal["", "pen", "highlighter", "eraser"]


class Stroke(NamedTuple):
    """Ink on a plot, in data units. On a slide without plots, in fractions of its size."""

    plot: str
    axes: tuple[str, str]  # it shows on axes of these names
    points: tuple[tuple[float, float], ...]
    highlights: bool = False


class Staging(NamedTuple):
    """What a lecture's scene projects. Plots and controls go by their names."""

    plots: tuple[str, ...] = ()  # none leaves the choice to the layout
    givens: tuple[str, ...] = ()  # the plots that stay in sight while the class predicts
    formula: bool = False
    algorithm: bool = False
    controls: tuple[str, ...] = ()

    @property
    def has_side(self) -> bool:
        return self.formula or self.algorithm or bool(self.controls)


NO_STAGING, MOST_STAGED_CONTROLS = Staging(), 2


@dataclass(frozen=True, eq=False)
class RowResults:
    """What a method gives for each row of the data at one step, such as its cluster."""

    numbers: Ints  # of the rows that the method used, from 1 and rising
    columns: Mapping[str, NDArray[Any]]  # numbers or text, one for each of those rows
    coordinates: tuple[str, ...] = ()  # the columns that another method can take as its features
    coordinates_title: str = ""  # such as "PCA scores"

    def of_row(self, number: int) -> dict[str, Any]:
        """For showing. A coordinate that is only rounding error beside the others is 0."""
        index = int(np.searchsorted(self.numbers, number))
        if index == len(self.numbers) or self.numbers[index] != number:
            return {}
        row = {name: values[index] for name, values in self.columns.items()}
        error = 1e-14 * max((abs(row[name]) for name in self.coordinates), default=0)
        return row | {name: 0.0 for name in self.coordinates if abs(row[name]) < error}
