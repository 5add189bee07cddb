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
    """`predictions` at x and then `at`, for each row of counts: (sets, degrees, points).

    It builds the orthogonal polynomials of `polynomial` for all sets at once. The points `at` take
    part with count 0, so they get values and have no say.
    """
    everywhere, n = np.concatenate([x, at]), len(x)
    u = (everywhere - x.min()) / (np.ptp(x) / 2 or 1) - 1
    shares = np.zeros((len(counts), len(u)))
    shares[:, :n] = counts / counts.sum(axis=1, keepdims=True)
    basis = np.ones((len(counts), degree + 1, len(u)))
    doubtful = np.zeros(len(counts), dtype=bool)
    for k in range(1, degree + 1):
        rest = u * basis[:, k - 1]
        for _ in range(2):
            rest -= ((shares * rest)[:, None] @ basis[:, :k].mT @ basis[:, :k])[:, 0]
        size = np.sqrt(np.vecdot(shares * rest, rest))
        doubtful |= size < 1e-6
        basis[:, k] = rest / np.where(doubtful, np.inf, size)[:, None]
    mean = shares[:, :n] @ y[:, None]
    weights = basis[..., :n] @ (shares[:, :n] * (y - mean))[..., None]
    predicted = mean[..., None] + (np.tri(degree + 1) * weights.mT) @ basis
    for row in np.flatnonzero(doubtful):  # too few distinct x: these need the minimum norm
        predicted[row] = predictions(x, y, counts[row], everywhere, degree)
    return predicted
