"""Gaussian mixtures and EM. Points are (n, d) and responsibilities (n, k).

The E and M steps also take a stack of mixtures, whose arrays have one more axis in front.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from mlexplorer.models import kmeans
from mlexplorer.models.arrays import Bools, Floats, Ints
from mlexplorer.models.blocks import in_blocks, summed_in_blocks
from mlexplorer.models.gmm_moments import MOST_COLUMNS, Moments

Shape = Literal["full", "diagonal", "spherical"]

FLOOR = 1e-6  # the least variance of a component, as a fraction of the data's
_FAR = 30  # a value this many median deviations from the median is left out of the floor
_PRECISION = 1e-12  # a covariance matrix has no digits for a variance this far below its diagonal
TOLERANCE = 1e-6  # EM stops once an iteration gains less log-likelihood per row
_LEAST_LOG = -200.0  # a smaller responsibility would underflow, and its component would vanish
_MAX_WIDTH = 200  # blocks of fewer than some 300 points make the matrix products slow


class Mixture(NamedTuple):
    """p(x) = Σⱼ πⱼ N(x | μⱼ, Σⱼ)."""

    weights: Floats  # π: (k,)
    means: Floats  # μ: (k, d)
    covariances: Floats  # Σ: (k, d, d), whatever their shape is held to


class Fit(NamedTuple):
    mixture: Mixture
    log_likelihood: float  # mean per row
    iterations: int
    collapsed: Bools  # the components that rest on the floor


def log_joint(points: Floats, mixture: Mixture) -> Floats:
    """ln πⱼ + ln N(xᵢ | μⱼ, Σⱼ): (n, k).

    With the Cholesky factor LLᵀ = Σ, ln N(x | μ, Σ) = −½‖L⁻¹(x − μ)‖² + ln det(L⁻¹/√(2π)).
    """
    weights, means, covariances = mixture
    whitenings = _inverse_cholesky(covariances)
    diagonals = whitenings.diagonal(0, -2, -1)
    log_peaks = np.log(weights) + np.log(diagonals / np.sqrt(2 * np.pi)).sum(axis=-1)

    def formula(x: Floats) -> Floats:
        z = whitenings @ _deviations(x, means)
        return log_peaks[..., None] - 0.5 * np.einsum("...dn,...dn->...n", z, z)

    return in_blocks(formula, points, width=min(2 * means.size, _MAX_WIDTH), axis=-1).mT


def normalized(logs: Floats) -> tuple[Floats, Floats]:
    """The softmax of each row, (n, k), and its log-sum-exp, (n,)."""
    largest = logs.max(axis=-1, keepdims=True)
    terms = logs - largest
    np.exp(np.maximum(terms, _LEAST_LOG, out=terms), out=terms)
    totals = terms.sum(axis=-1, keepdims=True)
    terms *= 1 / totals
    return terms, (largest + np.log(totals))[..., 0]


def log_density(points: Floats, mixture: Mixture) -> Floats:
    """ln p(xᵢ) = ln Σⱼ πⱼ N(xᵢ | μⱼ, Σⱼ): (n,)."""
    return normalized(log_joint(points, mixture))[1]


def e_step(points: Floats, mixture: Mixture) -> tuple[Floats, Any]:
    """The responsibilities rᵢⱼ = πⱼ N(xᵢ | μⱼ, Σⱼ) / p(xᵢ), and the mean of ln p(xᵢ)."""
    responsibilities, log_densities = normalized(log_joint(points, mixture))
    return responsibilities, log_densities.sum(axis=-1) / len(points)


def m_step(
    points: Floats, responsibilities: Floats, shape: Shape = "full", floor: Floats | None = None
) -> tuple[Mixture, Bools]:
    """The most likely mixture given the responsibilities, and which components hit the floor.

    Nⱼ = Σᵢ rᵢⱼ, πⱼ = Nⱼ/n, μⱼ = Σᵢ rᵢⱼxᵢ/Nⱼ, Σⱼ = Σᵢ rᵢⱼ(xᵢ − μⱼ)(xᵢ − μⱼ)ᵀ/Nⱼ.
    `floor` is `variance_floor` unless given.
    """
    sizes = np.maximum(responsibilities.sum(axis=-2), 1e-300)
    # Measured from one of the points, a constant column's mean has no rounding error.
    by_point = responsibilities.mT.T
    offsets = summed_in_blocks(
        lambda x, r: r.T @ (x - points[0]), points, by_point, width=points.shape[1]
    )
    means = points[0] + offsets / sizes[..., None]

    def scatter(x: Floats, r: Floats) -> Floats:
        deviations = _deviations(x, means)
        return (r.T[..., None, :] * deviations) @ deviations.mT

    width = min(2 * means.size, _MAX_WIDTH)
    covariances = summed_in_blocks(scatter, points, by_point, width=width) / sizes[..., None, None]
    floor = variance_floor(points) if floor is None else floor
    covariances, collapsed = constrained(covariances, shape, floor)
    return Mixture(sizes / len(points), means, covariances), collapsed


def variance_floor(points: Floats) -> Floats:
    """The least variance along each column: FLOOR times the data's, or FLOOR if it has none."""
    return _floor_under(_trimmed_variances(points))


def _floor_under(variances: Floats) -> Floats:
    return FLOOR * np.where(variances > 0, variances, 1)


def _trimmed_variances(points: Floats) -> Floats:
    return np.array([_trimmed_variance(column) for column in points.T])


def _trimmed_variance(values: Floats) -> float:
    """Without far values, one of which could lift the floor above the spread of all the rest."""
    sample = values[:: len(values) // 2000 + 1]  # enough for the medians
    deviations, sizes = values - (center := _median(sample)), np.abs(sample - center)
    limit = _FAR * _median(sizes[sizes > 0]) if sizes.any() else np.inf
    return deviations[np.abs(deviations) <= limit].var()


def _median(values: Floats) -> float:
    """np.median takes ten times as long on a few hundred values."""
    ordered = np.sort(values)
    return float(ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2


def constrained(covariances: Floats, shape: Shape, floor: Floats) -> tuple[Floats, Bools]:
    """The most likely covariances of that shape above the floor, and which ones touch it.

    Raising only the eigenvalues that are too small is the exact maximum under this constraint, so
    EM still never loses likelihood. Adding to the diagonal has no such promise.
    """
    variances = covariances.diagonal(0, -2, -1)
    if shape != "full":
        if shape == "spherical":
            variances, floor = variances.mean(axis=-1, keepdims=True), floor.mean(keepdims=True)
        raised = np.maximum(variances, floor)[..., None, :] * np.eye(covariances.shape[-1])
        return raised, (variances / floor).min(axis=-1) < 1
    roots = np.sqrt(np.maximum(floor, _PRECISION * variances))
    units = roots[..., None] * roots[..., None, :]
    collapsed = np.linalg.eigvalsh(covariances / units)[..., 0] < 1
    if collapsed.any():
        values, vectors = np.linalg.eigh(covariances / units)
        raised = (vectors * np.maximum(values, 1)[..., None, :]) @ vectors.mT * units
        covariances = np.where(collapsed[..., None, None], raised, covariances)
    return (covariances + covariances.mT) / 2, collapsed


def start(points: Floats, k: int, rng: np.random.Generator, shape: Shape = "full") -> Mixture:
    """Equal components on points chosen by k-means++, each 1/k as wide as the data."""
    return next(starts(points, [k], rng, shape))


def starts(
    points: Floats, ks: Sequence[int], rng: np.random.Generator, shape: Shape = "full"
) -> Iterator[Mixture]:
    """`start` for each k. k-means++ chooses one point after another, so they share its work."""
    variances = _trimmed_variances(points)
    floor = _floor_under(variances)
    scaled = points if shape == "spherical" else points / np.sqrt(floor)
    seeds = kmeans.plus_plus_start(scaled, max(ks), rng)
    means = points[kmeans.squared_distances(scaled, seeds).argmin(axis=0)]
    for k in ks:
        widths = np.tile(np.diag(variances) / k**2, (k, 1, 1))
        yield Mixture(np.full(k, 1 / k), means[:k], constrained(widths, shape, floor)[0])


def fit(
    points: Floats,
    mixture: Mixture,
    shape: Shape = "full",
    max_iterations: int = 1000,
    tolerance: float = TOLERANCE,
) -> Fit:
    """EM: E and M steps in turn from `mixture`, until an iteration gains less than `tolerance`."""
    points, iterations = np.asfortranarray(points), 0
    floor, collapsed = variance_floor(points), np.zeros(len(mixture.weights), bool)
    responsibilities, likelihood = e_step(points, mixture)
    while iterations < max_iterations:
        mixture, collapsed = m_step(points, responsibilities, shape, floor)
        before, iterations = likelihood, iterations + 1
        responsibilities, likelihood = e_step(points, mixture)
        if likelihood - before < tolerance:
            break
    return Fit(mixture, likelihood, iterations, collapsed)


def fit_together(
    points: Floats, mixtures: Sequence[Mixture], shape: Shape, max_iterations: int, tolerance: float
) -> Iterator[dict[int, Fit]]:
    """`fit` from all the mixtures at once. Each iteration yields the fits that it ends."""
    points, floor = np.asfortranarray(points), variance_floor(points)
    running, stack = np.arange(len(mixtures)), Mixture(*map(np.array, zip(*mixtures, strict=True)))
    responsibilities, before = e_step(points, stack)
    is_narrow = shape == "full" and points.shape[1] <= MOST_COLUMNS
    moments = Moments(points, np.sqrt(floor / FLOOR)) if is_narrow else None

    def iterated(responsibilities: Floats) -> tuple[Floats, Floats]:
        """An M step and then an E step. `moments` only saves time."""
        quick = moments and moments.iterated(responsibilities)
        return quick or e_step(points, m_step(points, responsibilities, shape, floor)[0])

    for iterations in range(1, max_iterations + 1):
        earlier = responsibilities
        responsibilities, after = iterated(earlier)
        ended, before = (after - before < tolerance) | (iterations == max_iterations), after
        if not ended.any():
            yield {}
            continue
        stack, collapsed = m_step(points, earlier[ended], shape, floor)
        yield {
            int(run): Fit(
                Mixture(*(a[n] for a in stack)), after[ended][n], iterations, collapsed[n]
            )
            for n, run in enumerate(running[ended])
        }
        if ended.all():
            return
        running, before, responsibilities = running[~ended], after[~ended], responsibilities[~ended]


def split(mixture: Mixture, j: int) -> Mixture:
    """Component j as two smaller ones, side by side along its longest axis."""
    twice = np.append(np.arange(len(mixture.weights)), j)
    weights, means, covariances = (part[twice] for part in mixture)
    values, vectors = np.linalg.eigh(covariances[j])
    means[[j, -1]] += np.outer([0.8, -0.8], np.sqrt(values[-1]) * vectors[:, -1])
    weights[[j, -1]] /= 2
    covariances[[j, -1]] /= 2
    return Mixture(weights, means, covariances)


def best(fits: list[Fit]) -> Fit:
    """The most likely fit. One that collapsed owes its likelihood to the floor, and comes last."""
    return max(fits, key=lambda fit: (not fit.collapsed.any(), fit.log_likelihood))


def parameter_count(k: int, dimensions: int, shape: Shape) -> int:
    """k − 1 weights, k means and k covariances."""
    each = {"full": dimensions * (dimensions + 1) // 2, "diagonal": dimensions, "spherical": 1}
    return k - 1 + k * (dimensions + each[shape])


def bic(log_likelihood: float, rows: int, parameters: int) -> float:
    """BIC = −2nℓ + p ln n, for a mean log-likelihood ℓ per row. Lower is better."""
    return float(-2 * rows * log_likelihood + parameters * np.log(rows))


def sample(mixture: Mixture, count: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
    """New points x = μⱼ + Lⱼz with j drawn by weight and z standard normal, and each one's j."""
    picks, noise = rng.spawn(2)  # so that a larger count keeps the earlier points
    components = picks.choice(len(mixture.weights), count, p=mixture.weights)
    points = noise.standard_normal((count, mixture.means.shape[1]))
    for j, root in enumerate(np.linalg.cholesky(mixture.covariances)):
        points[components == j] = mixture.means[j] + points[components == j] @ root.T
    return points, components


def _deviations(points: Floats, means: Floats) -> Floats:
    """xᵢ − μⱼ: (k, d, n)."""
    return np.ascontiguousarray(points.T) - means[..., None]


def _inverse_cholesky(covariances: Floats) -> Floats:
    """L⁻¹, by way of the correlations, so that columns in any units keep their digits."""
    spreads = np.sqrt(covariances.diagonal(0, -2, -1))[..., None, :]
    correlations = covariances / (spreads * spreads.mT)
    return np.linalg.inv(np.linalg.cholesky(correlations)) / spreads
