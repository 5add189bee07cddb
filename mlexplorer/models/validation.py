"""Ways to score a model on points that its fit did not see.

A split is told by how often each point is in the training set. Those with count 0 validate.
"""

from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.penalized import Scaling, Squares, ridge_path
from mlexplorer.models.polynomial import fit_polynomials


def fold_numbers(count: int, k: int) -> Ints:
    """Each row's fold: k runs of consecutive rows, the first count mod k of them one longer."""
    return np.repeat(np.arange(k), count // k + (np.arange(k) < count % k))


def resample_counts(count: int, rng: np.random.Generator) -> Ints:
    """How often each point comes up in `count` draws with replacement."""
    return np.bincount(rng.integers(count, size=count), minlength=count)


def left_out_share(count: int) -> float:
    """The chance that a resample misses a given point: (1 − 1/n)ⁿ, which tends to 1/e."""
    return (1 - 1 / count) ** count


def predictions(
    x: Floats, y: Floats, counts: Ints, at: Floats, degree: int, strengths: Floats | None = None
) -> Floats:
    """Fit each candidate to the counted points, and predict `at`: (candidates, len(at)).

    The candidates are the degrees up to `degree`, or ridge at that degree for each λ in
    `strengths`. All scaling is learned from the counted points alone.
    """
    x, y = np.repeat(x, counts), np.repeat(y, counts)
    if strengths is None:
        return fit_polynomials(x, y, degree)[0].predict(at)
    scaling = Scaling.of(x[:, None], degree)
    weights = ridge_path(Squares.of(scaling.features(x[:, None]), y), strengths)
    return y.mean() + weights @ scaling.features(at[:, None]).T


class LeftOut(NamedTuple):
    """Averages over the points that were left out at least twice."""

    points: int
    variance: float
    rest: float  # (y − f̄)²: bias² and noise, which only g could tell apart
    means: Floats  # f̄ at every point; NaN at the others


def left_out_split(y: Floats, predicted: Floats, counts: Ints) -> LeftOut | None:
    """Split the left-out error. `predicted` and `counts` are (resamples, points)."""
    out = counts == 0
    used = out.sum(axis=0) >= 2
    if not used.any():
        return None
    means = np.full(len(y), np.nan)
    means[used] = predicted[:, used].mean(axis=0, where=out[:, used])
    variance = predicted[:, used].var(axis=0, where=out[:, used]).mean()
    return LeftOut(int(used.sum()), float(variance), float(np.mean((y - means)[used] ** 2)), means)


def many_predictions(x: Floats, y: Floats, counts: Ints, at: Floats, degree: int) -> Floats:
    """One degree's `predictions` for many training sets, which are rows: (sets, len(at)).

    It builds the orthogonal polynomials of `polynomial` for all sets at once. The points `at` take
    part with count 0, so they get values and have no say.
    """
    x, y, counts = np.broadcast_arrays(x, y, counts)
    shape = len(x), len(at)
    low, half_width = x.min(), np.ptp(x) / 2 or 1
    u = (np.hstack([x, np.broadcast_to(at, shape)]) - low) / half_width - 1
    shares = np.hstack([counts / counts.sum(axis=1, keepdims=True), np.zeros(shape)])
    basis = np.ones((len(x), degree + 1, u.shape[1]))
    doubtful = np.zeros(len(x), dtype=bool)
    for k in range(1, degree + 1):
        rest = u * basis[:, k - 1]
        for _ in range(2):
            rest -= ((shares * rest)[:, None] @ basis[:, :k].mT @ basis[:, :k])[:, 0]
        size = np.sqrt(np.sum(shares * rest**2, axis=1))
        doubtful |= size < 1e-6
        basis[:, k] = rest / np.where(doubtful, np.inf, size)[:, None]
    n, mean = x.shape[1], np.sum(shares[:, : x.shape[1]] * y, axis=1, keepdims=True)
    weights = (shares[:, :n] * (y - mean))[:, None] @ basis[..., :n].mT
    predicted = mean + (weights @ basis[..., n:])[:, 0]
    for row in np.flatnonzero(doubtful):  # too few distinct x: these need the minimum norm
        predicted[row] = predictions(x[row], y[row], counts[row], at, degree)[-1]
    return predicted
