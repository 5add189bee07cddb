"""Kohonen's self-organizing map: units on a lattice, each with a place in the data's space."""

import numpy as np

from mlexplorer.models.arrays import Floats, Ints

LAST_RADIUS, LAST_RATE = 1 / 6, 1 / 20  # as shares of the first
_BLOCK = 4096  # rows


def lattice(rows: int, columns: int) -> Floats:
    """g²: the squared distance on the lattice between any two units, numbered row by row."""
    row, column = np.divmod(np.arange(rows * columns, dtype=float), columns)
    return (row - row[:, None]) ** 2 + (column - column[:, None]) ** 2


def schedule(radius: float, rate: float, done: Floats) -> tuple[Floats, Floats]:
    """σ and η once this share of the training is done. Both shrink by a steady factor."""
    return radius * LAST_RADIUS**done, rate * LAST_RATE**done


def winner(weights: Floats, sample: Floats) -> int:
    """The unit nearest to the sample."""
    return int(((sample - weights) ** 2).sum(axis=1).argmin())


def neighborhood(squared: Floats, radius: float) -> Floats:
    """h = exp(−g² / 2σ²), from a winner's row of the `lattice`."""
    return np.exp(squared * (-0.5 / radius**2))


def train(
    weights: Floats, squared: Floats, samples: Floats, radii: Floats, rates: Floats
) -> Floats:
    """For each sample x in turn, pull every unit toward it: w ← w + η·h·(x − w)."""
    columns = weights.T.copy()  # numpy is faster along the many units than the few dimensions
    for sample, radius, rate in zip(
        samples[..., None], radii.tolist(), rates.tolist(), strict=True
    ):
        toward = sample - columns
        nearest = np.einsum("du,du->u", toward, toward).argmin()
        toward *= rate * neighborhood(squared[nearest], radius)
        columns += toward
    return columns.T.copy()


def two_nearest(weights: Floats, points: Floats) -> tuple[Ints, Ints]:
    """Each point's winner and runner-up."""
    middle, found = weights.mean(axis=0), []
    units = weights - middle
    for top in range(0, len(points), _BLOCK):
        # ‖x − w‖² less ‖x‖², which is the same for all units
        scores = (points[top : top + _BLOCK] - middle) @ (-2 * units.T)
        scores += (units**2).sum(axis=1)
        first = scores.argmin(axis=1)
        scores[np.arange(len(scores)), first] = np.inf
        found.append((first, scores.argmin(axis=1)))
    winners, runners_up = np.concatenate(found, axis=1)
    return winners, runners_up


def errors(weights: Floats, squared: Floats, points: Floats) -> tuple[float, float]:
    """The quantization and the topographic error.

    The first is the mean distance from a point to its winner. The second is the share of points
    whose winner and runner-up do not touch on the lattice, not even at a corner.
    """
    first, second = two_nearest(weights, points)
    distances = np.linalg.norm(points - weights[first], axis=1)
    return float(distances.mean()), float(np.mean(squared[first, second] > 2))


def u_matrix(weights: Floats, squared: Floats) -> Floats:
    """Each unit's mean distance to the units left, right, above and below it."""
    unit, beside = np.nonzero(squared == 1)
    distances = np.linalg.norm(weights[unit] - weights[beside], axis=1)
    return np.bincount(unit, distances) / np.bincount(unit)
