"""Cyclic coordinate descent on J(w) = ‖y − b − Φw‖² + λΩ(w), stopped by scikit-learn's rule."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Bools, Floats
from mlexplorer.models.penalized import Squares, soft_threshold

_LONGEST_LEAP = 1024


class Descent(NamedTuple):
    weights: Floats
    sweeps: int = 0
    stopped: bool = False  # by the rule


def sweep(squares: Squares, weights: Floats, penalty: str, strength: float) -> Floats:
    """Give each weight in turn its best value while the others stay put.

    With ρ = φⱼᵀ(y − b − Σₖ≠ⱼ φₖwₖ), that is soft(ρ, λ/2) for the lasso and ρ/(1 + λ) for ridge.
    """
    threshold, divisor = _shrinking(penalty, strength)
    weights = weights.copy()
    for j, overlaps in enumerate(squares.gram):
        weights[j] = 0
        rho = float(squares.moments[j] - overlaps @ weights)
        weights[j] = (rho - min(max(rho, -threshold), threshold)) / divisor
    return weights


def duality_gap(squares: Squares, weights: Floats, penalty: str, strength: float) -> Floats:
    """A bound on how far J is above its minimum, for weights along the last axis."""
    error, pulls = squares.error(weights), squares.pulls(weights)
    if strength == 0:
        return np.where(pulls.any(axis=-1), error, 0)
    if penalty == "l2":
        return np.sum((pulls / 2 - strength * weights) ** 2, axis=-1) / strength
    scale = strength / np.maximum(np.abs(pulls).max(axis=-1), strength)
    return (
        (1 - scale) ** 2 * error
        + strength * np.abs(weights).sum(axis=-1)
        - scale * np.sum(pulls * weights, axis=-1)
    )


def descend(
    squares: Squares, state: Descent, penalty: str, strength: float, until: int, tolerance: float
) -> Descent:
    """Sweep on until `until` sweeps are done, or the rule stops it; a tolerance of 0 never does.

    The rule: no weight moved by more than tolerance·max|w|, and the duality gap is at most
    2·tolerance·‖y − ȳ‖².
    """
    leap = 16
    while state.sweeps < until and not state.stopped:
        trail = np.array([state.weights, sweep(squares, state.weights, penalty, strength)])
        if np.array_equal(*np.sign(trail)) and (count := min(leap, until - state.sweeps - 1)):
            trail = np.vstack([trail, _leap(squares, trail[1], penalty, strength, count)])
            leap = min(4 * leap, _LONGEST_LEAP) if len(trail) == count + 2 else 16
        stops = np.flatnonzero(_stops(squares, trail, penalty, strength, tolerance))
        done = int(stops[0]) + 1 if len(stops) else len(trail) - 1
        state = Descent(trail[done].copy(), state.sweeps + done, len(stops) > 0)
    return state


def _shrinking(penalty: str, strength: float) -> tuple[float, float]:
    return (strength / 2, 1) if penalty == "l1" else (0, 1 + strength)


def _stops(
    squares: Squares, trail: Floats, penalty: str, strength: float, tolerance: float
) -> Bools:
    moves, sizes = np.abs(np.diff(trail, axis=0)).max(axis=1), np.abs(trail[1:]).max(axis=1)
    calm = (tolerance > 0) & ((moves <= tolerance * sizes) | (sizes == 0))
    if calm.any():
        calm &= duality_gap(squares, trail[1:], penalty, strength) <= 2 * tolerance * squares.total
    return calm


def _leap(squares: Squares, weights: Floats, penalty: str, strength: float, count: int) -> Floats:
    """The next `count` sweeps, or those before a sign changes. The same as `sweep`, but faster.

    While no sign changes, a sweep is linear: w ← Mw + c.
    """
    threshold, divisor = _shrinking(penalty, strength)
    signs, size = np.sign(weights), len(weights)
    before, after = np.tril(squares.gram, -1), np.triu(squares.gram, 1)
    active = np.abs(signs)[:, None]
    step = np.eye(size + 1)
    step[:size] = active * np.linalg.solve(
        divisor * np.eye(size) + active * before,
        active * np.column_stack([-after, squares.moments - threshold * signs]),
    )
    trail = np.ones((count + 1, size + 1))
    trail[0, :size] = weights
    for old, new in pairwise(trail):
        step.dot(old, out=new)
    trail = trail[:, :size] + 0.0
    rho = squares.moments - trail[1:] @ before.T - trail[:-1] @ after.T
    held = np.all(np.sign(soft_threshold(rho, threshold)) == signs, axis=1)
    return trail[1:] if held.all() else trail[1 : 1 + held.argmin()]
