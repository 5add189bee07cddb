"""Screens pairs of points by matrix products: ‖x − y‖² = ‖x‖² − 2x·y + ‖y‖².

The products are in single precision, which is twice as fast. Their rounding error has a known
bound, and whatever it leaves in doubt is measured exactly, so no result depends on it.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.blocks import in_blocks

_MANY_POINTS, _MANY_CELLS = 2000, 25_000  # from here on, screening saves more than it costs
_UNDERFLOW = 1e-30  # more than single precision can lose near 0
_LARGEST = 1e12  # coordinates of this size leave room for sums of squares above, and digits below


class NearestCenters:
    """Finds each point's nearest center, for one set of a few centers after another."""

    def __init__(self, points: Floats) -> None:
        n, d = points.shape
        self._points, self.has_many_points = points, n >= _MANY_POINTS or n * d > _MANY_CELLS
        if not self.has_many_points:
            return
        self._origin = _middle(points)
        # Rows (x, 1). numpy is slow along a short axis, so a few columns are stored one by one.
        self._rows = np.empty((n, d + 1), np.float32, order="F" if d < 16 else "C")
        self._rows[:, d], x = 1, self._rows[:, :d]
        with np.errstate(over="ignore"):
            np.subtract(points, self._origin, out=x, order="F" if d < 16 else "C", dtype=float)
            self._lengths = np.sqrt(np.einsum("nd,nd->n", x, x))

    def among(self, centers: Floats, formula: Callable[[Floats], Ints]) -> Ints:
        """`formula(points)`, for a formula that gives the index of each one's nearest center."""
        exactly = partial(in_blocks, formula, width=4 * len(centers))
        return self._screened(centers, exactly) if self.has_many_points else exactly(self._points)

    def _screened(self, centers: Floats, exactly: Callable[[Floats], Ints]) -> Ints:
        """The nearest c has the largest c·x − ‖c‖²/2. `exactly` decides for the close calls."""
        (k, d), c = centers.shape, centers - self._origin
        # Center j has the code k + j. The codes of the centers within the margin of the best score
        # are added up: a sum from k to 2k − 1 names a sure winner, and any other is a close call.
        codes = np.arange(k, 2 * k, dtype=np.min_scalar_type(2 * k * k))[:, None]

        def summed_codes(rows: Floats, margins: Floats) -> Ints:
            scores = weights @ rows.T
            is_near = scores >= scores.max(axis=0) - margins
            return (is_near.view(np.uint8) * codes).sum(axis=0, dtype=codes.dtype)

        with np.errstate(over="ignore", invalid="ignore"):  # what overflows is a close call
            squares = np.vecdot(c, c)
            weights = np.column_stack([c, -squares / 2]).astype(np.float32)
            reach = np.float32(np.sqrt(squares.max()))
            margins = (self._lengths + reach) * reach * _relative_error(d) + _UNDERFLOW
            sums = in_blocks(summed_codes, self._rows, margins, width=k)
        labels = np.subtract(sums, k, dtype=np.intp)
        if len(close := np.flatnonzero((sums < k) | (sums >= 2 * k))):
            labels[close] = exactly(self._points[close])
        return labels


class DistanceBounds:
    """Lower bounds on the squared distances from queries to points, in a unit of their own."""

    def __init__(self, points: Floats, queries: Floats) -> None:
        self._origin, sets = _middle(points), [points] if queries is points else [points, queries]
        span = max(float(x.max()) for x in sets) - min(float(x.min()) for x in sets)
        self._unit = span / _LARGEST or 1
        rows = [in_blocks(self._extended, x, width=2 * x.shape[1]) for x in sets]
        # ‖x − y‖² = (−2x, 1, ‖x‖²) · (y, ‖y‖², 1)
        self._right, self._left = rows[0], rows[-1] * -2
        self._left[:, -2], self._left[:, -1] = 1, rows[-1][:, -2]

    def between(self, queries: slice, points: slice) -> Floats:
        return self._left[queries] @ self._right[points].T

    def of(self, distances: Any) -> Floats:
        """These distances, squared and in the unit of the bounds."""
        return np.square(np.minimum(distances / self._unit, 1e6 * _LARGEST))

    def _extended(self, points: Floats) -> Floats:
        """Rows (y, ‖y‖², 1), with ‖y‖² lowered by all that rounding could add to a distance."""
        rows = np.ones((len(points), points.shape[1] + 2), np.float32)
        y = np.multiply(points - self._origin, 1 / self._unit, out=rows[:, :-2])
        rows[:, -2] = np.vecdot(y, y) * (1 - _relative_error(y.shape[1])) - _UNDERFLOW
        return rows


def _middle(points: Floats) -> Floats:
    """The median of a few points. Measured from here, most points keep their digits."""
    few = np.sort(points[:: len(points) // 15 + 1], axis=0)
    return few[len(few) // 2].astype(float)


def _relative_error(columns: int) -> float:
    """Twice what rounding can do to a product of this length, relative to its terms' sizes."""
    return 2 * (columns + 4) * float(np.finfo(np.float32).eps)
