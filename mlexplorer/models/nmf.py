"""Non-negative matrix factorization, X ≈ WH, by Lee and Seung's multiplicative updates."""

from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats

_VANISHED = 1e-100  # smaller entries become 0, as arithmetic on subnormal numbers is slow


class Factors(NamedTuple):
    weights: Floats  # W: (rows, rank)
    parts: Floats  # H: (rank, columns)

    def scaled(self) -> "Factors":
        """The same product, with 1 as each part's largest entry."""
        largest = self.parts.max(axis=1, keepdims=True)
        return Factors(self.weights * largest.T, self.parts / np.where(largest > 0, largest, 1))

    @property
    def amounts(self) -> Floats:
        """What each part adds to the sum of each rebuilt row: (rows, rank)."""
        return self.weights * self.parts.sum(axis=1)


def rescaled(values: Floats, how: str) -> Floats:
    """Each column as it is ("none"), less its minimum ("shift"), or from 0 to 1 ("range")."""
    if how != "none":
        values = np.subtract(values, values.min(axis=0), dtype=float)
    if how == "range":
        values /= np.where(values.any(axis=0), values.max(axis=0), 1)
    return values


def random_start(x: Floats, rank: int, rng: np.random.Generator) -> Factors:
    """Positive factors, whose product has about the mean of X."""
    weights = (1 - rng.random((len(x), rank))) * 4 * x.mean() / rank
    return Factors(weights, 1 - rng.random((rank, x.shape[1])))


def update(x: Floats, factors: Factors) -> Factors:
    """W ← W · XHᵀ / WHHᵀ, then H ← H · WᵀX / WᵀWH, entry by entry. Neither raises ‖X − WH‖."""
    w, h = factors
    w = _multiplied(w, x @ h.T, w @ (h @ h.T))
    return Factors(w, _multiplied(h, w.T @ x, (w.T @ w) @ h))


def relative_error(x: Floats, factors: Factors) -> float:
    """‖X − WH‖ / ‖X‖."""
    residual = factors.weights @ factors.parts
    residual -= x
    return float(np.sqrt(np.vdot(residual, residual) / np.vdot(x, x)))


def resized(x: Floats, factors: Factors, rank: int, rng: np.random.Generator) -> Factors:
    """Without the parts that add least, or with faint random ones added."""
    w, h = factors
    if rank <= len(h):
        kept = np.sort(np.argsort(-factors.amounts.sum(axis=0))[:rank])
        return Factors(w[:, kept], h[kept])
    new = random_start(x, rank - len(h), rng)
    return Factors(np.hstack([w, new.weights / 100]), np.vstack([h, new.parts]))


def _multiplied(entries: Floats, numerator: Floats, denominator: Floats) -> Floats:
    """The denominator is 0 only where the entry is 0 or has no effect on WH."""
    product = entries * numerator / np.maximum(denominator, 1e-300)
    product[product < _VANISHED] = 0
    return product
