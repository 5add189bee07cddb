"""Ways to score a model on points that its fit did not see.

A split is told by how often each point is in the training set. Those with count 0 validate.
"""

from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.bias_variance import basis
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


def fresh_predictions(x: Floats, y: Floats, at: Floats, degree: int) -> Floats:
    """Fit each row of x and y, with x in [−1, 1], and predict `at`: (sets, len(at))."""
    weights = np.linalg.pinv(basis(x, degree)) @ y[..., None]
    return weights[..., 0] @ basis(at, degree).T
