"""Kohonen's self-organizing map: units on a lattice, each with a place in the data's space."""

from typing import Any, NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.blocks import in_blocks
from mlexplorer.models.kmeans import squared_errors
from mlexplorer.models.pca import leading_components
from mlexplorer.models.som_batches import train_in_batches

LAST_RADIUS, LAST_RATE = 1 / 6, 1 / 20  # as fractions of the first
_START_SIZE = 0.6  # of the ordered start, in standard deviations from the mean
_MANY_COLUMNS = 100


class Cooling(NamedTuple):
    """How t, the fraction of the training that is done, rises to 1, also if `epochs` changes."""

    epochs: int
    since: int = 0  # the epoch at which they were set
    done: float = 0.0  # t at that epoch

    def at(self, epoch: Any) -> Any:
        return self.done + (1 - self.done) * (epoch - self.since) / (self.epochs - self.since)

    def changed(self, epoch: int, epochs: int) -> "Cooling":
        """With fewer epochs than are over, one more finishes the training."""
        return Cooling(max(epochs, epoch + 1), epoch, self.at(epoch))


def lattice(rows: int, columns: int) -> Floats:
    """g²: the squared distance on the lattice between any two units, numbered row by row."""
    row, column = np.divmod(np.arange(rows * columns, dtype=float), columns)
    return (row - row[:, None]) ** 2 + (column - column[:, None]) ** 2


def ordered_start(points: Floats, rows: int, columns: int) -> Floats:
    """A small, even grid around the mean, along the first two principal components.

    Points in a plane get it along x and y, so that it lies as the U-matrix does.
    """
    mesh = np.meshgrid(np.linspace(-1, 1, columns), np.linspace(1, -1, rows) * (rows > 1))
    sheet: Floats = _START_SIZE * np.reshape(mesh, (2, -1)).T
    found = leading_components(points, 2)
    if points.shape[1] == 2:
        return found.mean + sheet * points.std(axis=0)
    return found.rebuilt(sheet[:, : len(found.axes)] * np.sqrt(found.variances[:2]))


def random_start(points: Floats, units: int, rng: np.random.Generator) -> Floats:
    """Weights drawn uniformly from the box around the points."""
    return rng.uniform(points.min(axis=0), points.max(axis=0), (units, points.shape[1]))


def schedule(radius: float, rate: float, done: Floats) -> tuple[Floats, Floats]:
    """σ = σ₀ / 6ᵗ and η = η₀ / 20ᵗ, once the fraction t of the training is done."""
    return radius * LAST_RADIUS**done, rate * LAST_RATE**done


def best_matching_unit(weights: Floats, sample: Floats) -> int:
    """The unit whose weights, a row of (units, dimensions), minimize ‖x − w‖."""
    return int(((sample - weights) ** 2).sum(axis=1).argmin())


def neighborhood(squared: Floats, radius: float) -> Floats:
    """h = exp(−g² / 2σ²), from the best-matching unit's row of the `lattice`."""
    return np.exp(squared * (-0.5 / radius**2))


def train(
    weights: Floats, squared: Floats, samples: Floats, radii: Floats, rates: Floats
) -> Floats:
    """Kohonen's rule: w ← w + η·h·(x − w) for each sample x in turn, with its own σ and η."""
    sigmas, etas = radii.tolist(), rates.tolist()

    def fractions(n: int, winner: int) -> Floats:
        """η·h: how much of its way to sample n each unit moves."""
        return etas[n] * neighborhood(squared[winner], sigmas[n])

    if weights.shape[1] > _MANY_COLUMNS:
        return train_in_batches(weights, samples, fractions)
    w = weights.T.copy()  # numpy is faster along the many units than the few dimensions
    for n, x in enumerate(samples[..., None]):
        gaps = x - w
        winner = np.einsum("du,du->u", gaps, gaps).argmin()  # the least ‖x − w‖²
        gaps *= fractions(n, winner)
        w += gaps
    return w.T.copy()


def two_nearest(weights: Floats, points: Floats) -> tuple[Ints, Ints]:
    """Each point's best-matching unit and its second best: two of (points,)."""
    # Data far from the center would lose its digits in the squares. No outlier moves a median.
    center = np.median(points[:: len(points) // 15 + 1], axis=0)
    w = weights - center
    squares, doubled = (w**2).sum(axis=1), 2 * w.T

    def best_two(x: Floats) -> Ints:
        scores = squares - (x - center) @ doubled  # ‖x − w‖² less ‖x‖², which no unit changes
        first = scores.argmin(axis=1)
        scores[np.arange(len(x)), first] = np.inf
        return np.column_stack([first, scores.argmin(axis=1)])

    first, second = in_blocks(best_two, points, width=max(len(w), min(w.shape[1], 500))).T
    return first, second


def errors(weights: Floats, squared: Floats, points: Floats) -> tuple[float, float]:
    """The quantization and the topographic error.

    The first is the mean distance from a point to its best-matching unit. The second is the
    proportion of points whose two best units do not touch on the lattice, not even at a corner.
    """
    first, second = two_nearest(weights, points)
    distances = np.sqrt(squared_errors(points, first, weights))
    return float(distances.mean()), float(np.mean(squared[first, second] > 2))


def u_matrix(weights: Floats, squared: Floats) -> Floats:
    """Each unit's mean distance to the units left, right, above and below it."""
    unit, beside = np.nonzero(squared == 1)
    distances = np.linalg.norm(weights[unit] - weights[beside], axis=1)
    return np.bincount(unit, distances) / np.bincount(unit)
