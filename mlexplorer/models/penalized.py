"""Least squares with a penalty: J(w) = ‖y − b − Φw‖² + λΩ(w), with Ω = ‖w‖₁ or ‖w‖².

Φ's columns are centered (and usually scaled to length 1), so the free intercept is always b = ȳ.
This file holds the problem and ridge; `lasso`, `coordinate_descent` and `ista` solve for ‖w‖₁.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats
from mlexplorer.models.blocks import triangle_in_blocks

Penalty = Literal["l1", "l2"]


EPSILON = float(np.finfo(float).eps)
_RIDGE_TOLERANCE = 1e-4  # the relative error up to which ridge weights count as certain


@dataclass(frozen=True, eq=False)
class Scaling:
    """How inputs become Φ: their columns, or one x's powers, less `means`, over `lengths`."""

    degree: int | None  # None takes the columns as they are
    unit: Floats  # inputs are divided by this first, so that no power overflows
    means: Floats
    lengths: Floats  # ∞ for a constant column, which makes it 0

    @classmethod
    def of(cls, inputs: Floats, degree: int | None = None, unit_length: bool = True) -> "Scaling":
        """`inputs` is (n, columns), or (n, 1) with a `degree`. Φ is always centered."""
        inputs = np.asfortranarray(inputs)  # sums down columns are then many times as fast
        largest = np.abs(inputs).max(axis=0)
        unit = np.where(largest > 0, largest, 1)
        raw = _expanded(inputs / unit, degree)
        means = raw.mean(axis=0)
        varies = np.ptp(raw, axis=0) > 16 * EPSILON
        raw -= means
        if unit_length:
            lengths = np.sqrt(np.vecdot(raw.T, raw.T))
        else:
            lengths = _expanded(1 / unit[None], degree)[0]  # which undoes the division by `unit`
        return cls(degree, unit, means, np.where(varies, lengths, np.inf))

    @classmethod
    def of_columns(cls, columns: Sequence[Floats], unit_length: bool = True) -> "Scaling":
        """`of` for one column after another, so that they are never copied all at once."""
        each = (cls.of(column.astype(float)[:, None], None, unit_length) for column in columns)
        return cls(None, *np.hstack([(one.unit, one.means, one.lengths) for one in each]))

    def features(self, inputs: Floats) -> Floats:
        """Φ: (n, weights)."""
        features = _expanded(np.asfortranarray(inputs) / self.unit, self.degree)
        features -= self.means
        features /= self.lengths
        return features

    def in_data_units(self, weights: Floats, intercept: float) -> tuple[Floats, float]:
        """The weights and intercept of the same fit, for the unscaled columns or powers."""
        scaled = weights / self.lengths
        with np.errstate(over="ignore"):
            factors = np.where(scaled == 0, 0, _expanded(1 / self.unit[None], self.degree)[0])
            return scaled * factors, float(intercept - scaled @ self.means)

    def from_powers(self, coefficients: Floats) -> Floats:
        """The weights of c₀ + c₁v + c₂v² + …, for v = x / `unit`. The intercept takes up c₀."""
        return coefficients[1:] * np.where(np.isinf(self.lengths), 0, self.lengths)

    def rounding(self, rows: int, longest: float = 1) -> float:
        """How far rounding may move a column of Φ. Centering loses the digits that rows share."""
        lost = np.max(np.sqrt(rows) * np.abs(self.means) / self.lengths, initial=0)
        return float(EPSILON * (4 + len(self.means)) * (longest + lost))


@dataclass(frozen=True, eq=False)
class SquaredLoss:
    """The squared error as ‖target − matrix·w‖² + rest, in no more rows than there are weights."""

    matrix: Floats
    target: Floats
    rest: float = 0  # what no weights can explain
    rounding: float = 8 * EPSILON  # the length of the error in a column of `matrix`

    @classmethod
    def of(cls, features: Floats, y: Floats, rounding: float = 8 * EPSILON) -> "SquaredLoss":
        """Q keeps all lengths, so the triangle R of [Φ, y − ȳ] = QR stands in for them."""
        triangle: Any = np.linalg.qr(np.column_stack([features, centered(y)]), mode="r")
        return cls.of_triangle(triangle, rounding)

    @classmethod
    def of_triangle(cls, triangle: Floats, rounding: float) -> "SquaredLoss":
        rows = triangle.shape[1] - 1
        rest = float(np.sum(triangle[rows:, -1] ** 2))
        return cls(triangle[:rows, :-1], triangle[:rows, -1], rest, rounding)

    @property
    def size(self) -> int:
        return self.matrix.shape[1]

    @cached_property
    def gram(self) -> Floats:
        """ΦᵀΦ."""
        return self.matrix.T @ self.matrix

    @cached_property
    def squared_lengths(self) -> Floats:
        """‖φⱼ‖², with 1 for a column of zeros, whose weight then stays 0."""
        return np.where(self.gram.diagonal() > 0, self.gram.diagonal(), 1)

    @cached_property
    def moments(self) -> Floats:
        """Φᵀ(y − ȳ)."""
        return self.target @ self.matrix

    @cached_property
    def total(self) -> float:
        """‖y − ȳ‖²: the error at w = 0."""
        return float(self.target @ self.target + self.rest)

    @cached_property
    def svd(self) -> tuple[Floats, Floats, Floats]:
        """U, s and Vᵀ, less the directions that are only rounding."""
        u, s, vt = np.linalg.svd(self.matrix, full_matrices=False)
        kept = s > 4 * EPSILON * s.max(initial=0)
        return u[:, kept], s[kept], vt[kept] * self.matrix.any(axis=0)

    def error(self, weights: Floats) -> Any:
        """‖y − b − Φw‖²: a number, or an array of them for each row of weights."""
        return np.sum((self.target - weights @ self.matrix.T) ** 2, axis=-1) + self.rest

    def negative_gradient(self, weights: Floats) -> Floats:
        """2Φᵀ(y − b − Φw): how fast the error falls as each weight grows."""
        return 2 * (self.target - weights @ self.matrix.T) @ self.matrix

    def objective(self, weights: Floats, penalty: Penalty, strength: float) -> Any:
        """J(w) = ‖y − b − Φw‖² + λΩ(w), for weights along the last axis."""
        return self.error(weights) + strength * penalty_of(weights, penalty)


class Solution(NamedTuple):
    weights: Floats
    certified: bool  # whether rounding is too small to have changed the answer


def squared_loss(scaling: Scaling, inputs: Floats, y: Floats) -> SquaredLoss:
    """‖y − ȳ − Φw‖², for the Φ that this scaling makes of the inputs."""

    def beside_target(x: Floats, target: Floats) -> Floats:
        return np.column_stack([scaling.features(x), target])

    triangle = triangle_in_blocks(beside_target, inputs, centered(y), width=len(scaling.means) + 1)
    longest = np.linalg.norm(triangle[:, :-1], axis=0).max() or 1
    return SquaredLoss.of_triangle(triangle, scaling.rounding(len(y), longest))


def centered(y: Floats) -> Floats:
    """y − ȳ, and exactly 0 for a constant y."""
    return y - y.mean() if np.ptp(y) else np.zeros_like(y)


def penalty_of(weights: Floats, penalty: Penalty) -> Floats:
    """Ω(w) along the last axis, for "l1" or "l2"."""
    return np.sum(np.abs(weights) if penalty == "l1" else weights**2, axis=-1)


def soft_threshold(u: Floats, amount: float) -> Floats:
    """The soft threshold: u − a above a, u + a below −a, and 0 between them."""
    return u - np.minimum(np.maximum(u, -amount), amount)


def ridge_path(loss: SquaredLoss, strengths: Floats) -> Floats:
    """w = V·diag(s/(s² + λ))·Uᵀ(y − ȳ) for each λ: (len(strengths), weights)."""
    u, s, vt = loss.svd
    return (loss.target @ u * s / (s**2 + strengths[:, None])) @ vt + 0.0


def ridge(loss: SquaredLoss, strength: float) -> Solution:
    """Ridge regression: w = (ΦᵀΦ + λI)⁻¹Φᵀ(y − ȳ), or minimum-norm least squares at λ = 0.

    An error δ in Φ moves w by about δ·(‖r‖ + ‖w‖·s)/(s² + λ), at the worst singular value s.
    """
    weights = ridge_path(loss, np.array([strength]))[0]
    _, s, _ = loss.svd
    if not weights.any():
        return Solution(weights, True)
    length, residual = np.linalg.norm(weights), np.sqrt(loss.error(weights))
    error_bound = loss.rounding * np.max((residual + length * s) / (s**2 + strength))
    return Solution(weights, bool(error_bound < _RIDGE_TOLERANCE * length))


def _expanded(inputs: Floats, degree: int | None) -> Floats:
    if degree is None:
        return inputs
    powers = np.empty((degree, len(inputs)))
    powers[0] = inputs[:, 0]
    for k in range(1, degree):
        powers[k] = powers[k - 1] * powers[0]
    return powers.T
