"""Principal components: the perpendicular directions along which rows of numbers vary most."""

from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats
from mlexplorer.models.blocks import summed_in_blocks, triangle_in_blocks

_LEAST_FOR_LANCZOS = 200  # rows and columns


class Components(NamedTuple):
    """As many components as the data has rows or columns, the strongest first."""

    mean: Floats  # (columns,)
    axes: Floats  # (components, columns), each of length 1
    variances: Floats  # of the rows along each axis: the eigenvalues of the covariance matrix

    @property
    def ratios(self) -> Floats:
        """Each component's explained variance ratio; all 0 where nothing varies."""
        return self.variances / (self.variances.sum() or 1)

    def scores(self, rows: Floats, kept: int | None = None) -> Floats:
        return project(rows, self.mean, self.axes[:kept])

    def rebuilt(self, scores: Floats) -> Floats:
        return reconstruct(scores, self.mean, self.axes[: scores.shape[-1]])


def covariance(rows: Floats, ddof: int = 0) -> Floats:
    """C = XᵀX / (n − ddof), where X holds the centered rows."""
    shifted = rows - rows[0]  # which makes a constant column exactly 0
    centered = shifted - shifted.mean(axis=0)
    return centered.T @ centered / max(len(rows) - ddof, 1)


def project(rows: Floats, mean: Floats, axes: Floats) -> Floats:
    """The scores zₖ = vₖ·(x − μ): where the rows lie along each of the axes."""
    return (rows - mean) @ axes.T


def reconstruct(scores: Floats, mean: Floats, axes: Floats) -> Floats:
    """x̂ = μ + z₁v₁ + … + zₖvₖ."""
    return mean + scores @ axes


def principal_components(rows: Floats, ddof: int = 0) -> Components:
    """The covariance matrix's eigenvectors and eigenvalues, from the SVD of the centered rows.

    With X = UΣVᵀ, the axes are V's columns, and the variances are σ² / (n − ddof).
    Forming the covariance matrix instead would lose half the digits of the small variances.
    """
    count, width = rows.shape
    offsets = summed_in_blocks(lambda x: (x - rows[0]).sum(axis=0), rows, width=width)
    mean = rows[0] + offsets / count  # exact for a constant column
    if count > width:  # X = QR, and the small R has the same Σ and V as X
        reduced = triangle_in_blocks(lambda x: x - mean, rows, width=width)
    else:
        reduced = rows - mean
    _, singular, axes = np.linalg.svd(reduced, full_matrices=False)
    variances = without_roundoff(singular) ** 2 / max(count - ddof, 1)
    return Components(mean, axes * canonical_signs(axes)[:, None], variances)


def leading_components(rows: Floats, count: int) -> Components:
    """At least the first `count` components. Of a large table, Lanczos' method finds only those."""
    if min(rows.shape) < max(_LEAST_FOR_LANCZOS, 10 * count) or not np.ptp(rows, axis=0).any():
        return principal_components(rows)
    from scipy.sparse.linalg import svds

    mean, start = rows.mean(axis=0), np.random.default_rng(0).normal(size=min(rows.shape))
    _, singular, axes = svds(rows - mean, count, v0=start)
    axes, variances = axes[::-1], singular[::-1] ** 2 / len(rows)
    return Components(mean, axes * canonical_signs(axes)[:, None], variances)


def canonical_signs(vectors: Floats) -> Floats:
    """v and −v are the same axis. For each row, the sign that makes its largest entry positive."""
    sizes = np.abs(vectors)
    largest = (sizes >= (1 - 1e-9) * sizes.max(axis=1, keepdims=True)).argmax(axis=1)
    return np.where(vectors[np.arange(len(vectors)), largest] < 0, -1.0, 1.0)


def without_roundoff(singular: Floats) -> Floats:
    """Singular values, with 0 for those that rounding alone has made."""
    return np.where(singular > 4e-16 * max(len(singular), 10) * singular[0], singular, 0)


def variance_along(covariance: Floats, angles: Floats) -> Floats:
    """uᵀCu for the directions u = (cos θ, sin θ) in a plane."""
    u = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return np.maximum(((u @ covariance) * u).sum(axis=-1), 0)


def power_iteration(covariance: Floats, angle: float, cap: int, tolerance: float) -> list[float]:
    """Power iteration, u ← Cu / ‖Cu‖: the angles of u, until it rotates by under `tolerance`."""
    angles = [angle % np.pi]
    while len(angles) <= cap:
        u = np.array([np.cos(angles[-1]), np.sin(angles[-1])])
        x, y = covariance @ u
        turn = np.arctan2(u[0] * y - u[1] * x, u[0] * x + u[1] * y)
        if abs(turn) < tolerance or np.hypot(x, y) <= 1e-14 * np.trace(covariance):
            break
        angles.append(float(angles[-1] + turn) % np.pi)
    return angles
