"""t-SNE's sums over all pairs of points, in square tiles that stay in the processor's cache."""

from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from mlexplorer.models.arrays import Floats

_TILE = 256  # points on a side

Tiles = list[tuple[slice, slice, Floats]]


def student_t_kernel(y: Floats) -> Tiles:
    """wᵢⱼ = 1 / (1 + ‖yᵢ − yⱼ‖²) in tiles (i, j, w), without those below the diagonal."""
    (across, up), ones = y.T, np.ones(len(y))
    squares = across**2 + up**2
    # 1 + ‖yᵢ − yⱼ‖² = (−2yᵢ, 1 + ‖yᵢ‖², 1) · (yⱼ, 1, ‖yⱼ‖²), which is one matrix product.
    precision = np.float32 if squares.max() < 2e4 else np.float64
    left: Any = np.array([-2 * across, -2 * up, 1 + squares, ones], precision).T
    right: Any = np.array([across, up, ones, squares], precision)
    count = -(-len(y) // _TILE)
    side = -(-len(y) // count)
    pairs = list(
        combinations_with_replacement([slice(n, n + side) for n in range(0, len(y), side)], 2)
    )
    tiles = []
    # One array holds them all: many small ones would each be fetched from the system anew.
    for (i, j), room in zip(pairs, np.empty((len(pairs), side**2), precision), strict=True):
        w = room[: len(left[i]) * len(left[j])].reshape(len(left[i]), -1)
        np.divide(1, np.matmul(left[i], right[:, j], out=w), out=w)
        if i == j:
            np.fill_diagonal(w, 0)
        tiles.append((i, j, w))
    return tiles


def sum_of_tiles(tiles: Tiles) -> float:
    """A tile above the diagonal also stands for its mirror image."""
    return sum(float(np.einsum("ij->", w)) * (1 if i == j else 2) for i, j, w in tiles)


class Forces:
    """Adds up Σⱼ aᵢⱼ·(yᵢ − yⱼ) = yᵢ·Σⱼ aᵢⱼ − Σⱼ aᵢⱼ·yⱼ, from tiles of symmetric weights a."""

    def __init__(self, y: Floats) -> None:
        # (yⱼ, 1) gives both sums. BLAS is faster on a stack of three vectors than on their matrix.
        self._terms = np.array([*y.T, np.ones(len(y))], np.float32)[..., None]
        self._sums = np.zeros(self._terms.shape)

    def add(self, weights: Floats, i: slice, j: slice) -> None:
        self._sums[:, i] += weights @ self._terms[:, j]
        if i != j:
            self._sums[:, j] += weights.T @ self._terms[:, i]

    def total(self) -> Floats:
        return (self._terms[:2] * self._sums[2] - self._sums[:2])[..., 0].T
