"""Gaussian mixtures and EM. Points are (n, d) and responsibilities (n, k)."""

from typing import NamedTuple

import numpy as np

from mlexplorer.models import kmeans
from mlexplorer.models.arrays import Bools, Floats, Ints

FLOOR = 1e-6  # the least variance of a component, as a share of the data's
TOLERANCE = 1e-6  # EM stops once a round gains less log-likelihood per row
_LEAST_LOG = -200.0  # a smaller responsibility would underflow, and its component would vanish


class Mixture(NamedTuple):
    """p(x) = Σⱼ πⱼ N(x | μⱼ, Σⱼ)."""

    weights: Floats  # π: (k,)
    means: Floats  # μ: (k, d)
    covariances: Floats  # Σ: (k, d, d), whatever their shape is held to


class Fit(NamedTuple):
    mixture: Mixture
    log_likelihood: float  # mean per row
    rounds: int
    collapsed: Bools  # the components that rest on the floor


def squared_mahalanobis(points: Floats, means: Floats, covariances: Floats) -> Floats:
    """(x − μⱼ)ᵀ Σⱼ⁻¹ (x − μⱼ) = ‖Lⱼ⁻¹(x − μⱼ)‖², where LⱼLⱼᵀ = Σⱼ: (k, n)."""
    columns, whitenings = np.ascontiguousarray(points.T), _inverse_roots(covariances)
    result = np.empty((len(means), len(points)))
    for row, mean, whitening in zip(result, means, whitenings, strict=True):
        white = whitening @ (columns - mean[:, None])
        np.einsum("dn,dn->n", white, white, out=row)
    return result


def log_joint(points: Floats, mixture: Mixture) -> Floats:
    """ln πⱼ + ln N(xᵢ | μⱼ, Σⱼ): (n, k)."""
    weights, means, covariances = mixture
    log_volumes = means.shape[1] * np.log(2 * np.pi) + np.linalg.slogdet(covariances)[1]
    logs = squared_mahalanobis(points, means, covariances)
    logs *= -0.5
    logs += (np.log(weights) - log_volumes / 2)[:, None]
    return logs.T


def normalized(logs: Floats) -> tuple[Floats, Floats]:
    """Each row of exp(logs) divided by its sum, and the log of that sum, without underflow."""
    top = logs.T.max(axis=0)
    shares = logs.T - top
    np.exp(np.maximum(shares, _LEAST_LOG, out=shares), out=shares)
    totals = shares.sum(axis=0)
    shares *= 1 / totals
    return shares.T, top + np.log(totals)


def log_density(points: Floats, mixture: Mixture) -> Floats:
    """ln p(xᵢ): (n,)."""
    return normalized(log_joint(points, mixture))[1]


def e_step(points: Floats, mixture: Mixture) -> tuple[Floats, float]:
    """rᵢⱼ = πⱼ N(xᵢ | μⱼ, Σⱼ) / p(xᵢ), and the mean of ln p(xᵢ)."""
    responsibilities, log_densities = normalized(log_joint(points, mixture))
    return responsibilities, float(log_densities.mean())


def m_step(
    points: Floats, responsibilities: Floats, shape: str = "full", floor: Floats | None = None
) -> tuple[Mixture, Bools]:
    """Each component's weighted share, mean and covariance, and whether it hit the floor.

    Nⱼ = Σᵢ rᵢⱼ, πⱼ = Nⱼ/n, μⱼ = Σᵢ rᵢⱼxᵢ/Nⱼ, Σⱼ = Σᵢ rᵢⱼ(xᵢ − μⱼ)(xᵢ − μⱼ)ᵀ/Nⱼ.
    `shape` is "full", "diagonal" or "spherical"; `floor` is `variance_floor` unless given.
    """
    columns, shares = np.ascontiguousarray(points.T), np.ascontiguousarray(responsibilities.T)
    origin = columns[:, :1]  # measured from a point, a constant column has no rounding error
    columns, totals = columns - origin, np.maximum(shares.sum(axis=1), 1e-300)
    means = shares @ columns.T / totals[:, None]
    scatters = np.empty((len(means), len(columns), len(columns)))
    for scatter, mean, share in zip(scatters, means, shares, strict=True):
        gaps = columns - mean[:, None]
        scatter[:] = (gaps * share) @ gaps.T
    floor = variance_floor(points) if floor is None else floor
    covariances, collapsed = constrained(scatters / totals[:, None, None], shape, floor)
    return Mixture(totals / totals.sum(), means + origin.T, covariances), collapsed


def variance_floor(points: Floats) -> Floats:
    """The least variance along each column: FLOOR times the data's, or FLOOR if it has none."""
    variances = (points - points[0]).var(axis=0)
    return FLOOR * np.where(variances > 0, variances, 1)


def constrained(covariances: Floats, shape: str, floor: Floats) -> tuple[Floats, Bools]:
    """The most likely covariances of that shape above the floor, and which ones touch it.

    Raising only the eigenvalues that are too small is the exact maximum under this constraint, so
    EM still never loses likelihood. Adding to the diagonal has no such promise.
    """
    if shape != "full":
        variances = np.diagonal(covariances, axis1=1, axis2=2)
        if shape == "spherical":
            variances, floor = variances.mean(axis=1, keepdims=True), floor.mean(keepdims=True)
        raised = np.maximum(variances, floor)[:, None] * np.eye(covariances.shape[1])
        return raised, (variances / floor).min(axis=1) < 1
    units = np.outer(np.sqrt(floor), np.sqrt(floor))
    values, vectors = np.linalg.eigh(covariances / units)
    collapsed = values[:, 0] < 1
    if collapsed.any():
        raised = (vectors * np.maximum(values, 1)[:, None]) @ vectors.transpose(0, 2, 1) * units
        covariances = np.where(collapsed[:, None, None], raised, covariances)
    return (covariances + covariances.transpose(0, 2, 1)) / 2, collapsed


def start(points: Floats, k: int, rng: np.random.Generator, shape: str = "full") -> Mixture:
    """Equal components on points chosen by k-means++, each 1/k as wide as the data."""
    floor = variance_floor(points)
    scaled = points if shape == "spherical" else points / np.sqrt(floor)
    seeds = kmeans.plus_plus_start(scaled, k, rng)
    means = points[kmeans.squared_distances(scaled, seeds).argmin(axis=1)]
    widths = np.tile(np.diag((points - points[0]).var(axis=0)) / k**2, (k, 1, 1))
    return Mixture(np.full(k, 1 / k), means, constrained(widths, shape, floor)[0])


def fit(
    points: Floats,
    mixture: Mixture,
    shape: str = "full",
    most_rounds: int = 1000,
    tolerance: float = TOLERANCE,
) -> Fit:
    """E and M in turn from `mixture`, until a round gains less than `tolerance`."""
    points, rounds = np.asfortranarray(points), 0
    floor, collapsed = variance_floor(points), np.zeros(len(mixture.weights), bool)
    responsibilities, likelihood = e_step(points, mixture)
    while rounds < most_rounds:
        mixture, collapsed = m_step(points, responsibilities, shape, floor)
        before, rounds = likelihood, rounds + 1
        responsibilities, likelihood = e_step(points, mixture)
        if likelihood - before < tolerance:
            break
    return Fit(mixture, likelihood, rounds, collapsed)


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


def parameter_count(k: int, dimensions: int, shape: str) -> int:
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


def _inverse_roots(covariances: Floats) -> Floats:
    """L⁻¹, by way of the correlations, so that columns in any units keep their digits."""
    spreads = np.sqrt(np.diagonal(covariances, axis1=1, axis2=2))[:, None]
    correlations = covariances / (spreads * spreads.transpose(0, 2, 1))
    return np.linalg.inv(np.linalg.cholesky(correlations)) / spreads
