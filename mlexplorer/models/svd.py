"""The singular value decomposition A = UΣVᵀ, and the best low-rank copies that it gives."""

from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats
from mlexplorer.models.pca import denoised, upright_signs


class Layers(NamedTuple):
    """A = Σ σₖ uₖ vₖᵀ, the largest σ first."""

    left: Floats  # (layers, height): the uₖ
    values: Floats  # the σₖ
    right: Floats  # (layers, width): the vₖ

    def rebuilt(self, rank: int) -> Floats:
        """The sum of the first `rank` layers. No matrix of that rank is closer to A."""
        return (self.left[:rank].T * self.values[:rank]) @ self.right[:rank]


class Turns(NamedTuple):
    """A 2×2 matrix as turn(second) · mirror · stretch · turn(first). Angles are in radians."""

    first: float
    stretch: Floats  # σ₁ ≥ σ₂ ≥ 0
    mirrors: bool  # whether y is flipped before the second turn
    second: float

    @property
    def factors(self) -> tuple[Floats, Floats, Floats]:
        """U, Σ and Vᵀ."""
        mirror = np.diag([1, -1 if self.mirrors else 1])
        return turn(self.second) @ mirror, np.diag(self.stretch), turn(self.first)


def layers(matrix: Floats) -> Layers:
    left, values, right = np.linalg.svd(matrix, full_matrices=False)
    signs = upright_signs(right)[:, None]
    return Layers(left.T * signs, denoised(values), right * signs)


def relative_errors(values: Floats) -> Floats:
    """‖A − Aₖ‖ / ‖A‖ for k = 0, 1, …: the root of the dropped σ² over that of all σ²."""
    dropped = np.append(np.cumsum(values[::-1] ** 2)[::-1], 0)
    return np.sqrt(dropped / (dropped[0] or 1))


def turn(angle: float) -> Floats:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def turns(matrix: Floats) -> Turns:
    """The SVD whose first turn is at most a quarter turn, with any mirroring left to U."""
    _, stretch, right = layers(matrix)
    x, y = right[0] * (-1 if right[0, 0] < 0 else 1)
    if np.isclose(stretch[0], stretch[1], rtol=1e-12, atol=0):  # every direction would do
        x, y = 1, 0
    lands = matrix @ (x, y)
    mirrors = bool(stretch[1] > 0 and np.linalg.det(matrix) < 0)
    return Turns(-float(np.arctan2(y, x)), stretch, mirrors, float(np.arctan2(lands[1], lands[0])))
