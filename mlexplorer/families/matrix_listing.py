"""A matrix as a table of numbers, for working that is followed by hand."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from mlexplorer.core.wording import number
from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.plotting.marks.listing import Cell, add_listing
from mlexplorer.plotting.plot import Plot
from mlexplorer.widgets.theme import Role


def _entry(value: float) -> str:
    """Four digits, or up to six if they are exact: 106.75 by hand must not meet 106.8 here."""
    is_exact = math.isclose(float(f"{value:.6g}"), value, rel_tol=1e-12)
    return number(value, 6 if is_exact else 4)


def add_matrix(
    plot: Plot,
    values: Floats,
    row_names: Sequence[str],
    column_names: Sequence[str],
    *,
    corner: str = "",
    rows: Ints | None = None,
    muted_rows: Collection[int] = (),
    muted_columns: Collection[int] = (),
) -> None:
    """An entry that is only rounding error, beside the others in its row and column, shows as 0."""
    sizes = np.abs(values)
    beside = np.minimum(sizes.max(axis=0), sizes.max(axis=1, keepdims=True))
    cleaned = np.where((sizes > 1e-12 * beside) & (sizes > 1e-15 * sizes.max()), values, 0)

    def row(i: int) -> list[str | Cell]:
        muted = (i in muted_rows or j in muted_columns for j in range(len(column_names)))
        cells = (
            Cell(_entry(value), Role.MUTED if is_muted else Role.TEXT)
            for value, is_muted in zip(cleaned[i], muted, strict=True)
        )
        return [Cell(row_names[i], Role.MUTED), *cells]

    add_listing(plot, (corner, *column_names), len(values), row, rows=rows)
