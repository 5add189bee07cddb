"""Cyclic coordinate descent on J(w) = ‖y − b − Φw‖² + λΩ(w), stopped by scikit-learn's rule."""

from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats
from mlexplorer.models.penalized import Squares

_LONGEST_LEAP = 4095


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
    while state.sweeps < until and not state.stopped:
        swept = sweep(squares, state.weights, penalty, strength)
        trail = np.array([state.weights, swept])
        left = until - state.sweeps - 1
        if left > 2 and np.array_equal(*np.sign(trail)):
            trail = _leap(squares, trail, penalty, strength, min(left, _LONGEST_LEAP))
        stop = _first_stop(squares, trail, penalty, strength, tolerance)
        done = stop or len(trail) - 1
        state = Descent(trail[done] + 0.0, state.sweeps + done, bool(stop))
    return state


def _shrinking(penalty: str, strength: float) -> tuple[float, float]:
    return (strength / 2, 1) if penalty == "l1" else (0, 1 + strength)


def _first_stop(
    squares: Squares, trail: Floats, penalty: str, strength: float, tolerance: float
) -> int:
    """The first row of weights after which the rule stops, or 0 if there is none."""
    if not tolerance:
        return 0
    allowed, rows = 2 * tolerance * squares.total, np.arange(1, len(trail))
    if penalty == "l1" and strength and squares.rest > allowed:
        # The gap is at least (1 − λ/|pull|)²·rest for any one pull, which rules out most rows.
        pulls = 2 * np.abs(squares.moments[0] - trail[1:] @ squares.gram[0])
        rows = rows[pulls * (1 - np.sqrt(allowed / squares.rest)) <= strength]
    if len(rows):
        weights = trail[rows]
        moves, sizes = np.abs(weights - trail[rows - 1]).max(axis=1), np.abs(weights).max(axis=1)
        rows = rows[(moves <= tolerance * sizes) | (sizes == 0)]
    if len(rows):
        rows = rows[duality_gap(squares, trail[rows], penalty, strength) <= allowed]
    return int(rows[0]) if len(rows) else 0


def _leap(squares: Squares, start: Floats, penalty: str, strength: float, count: int) -> Floats:
    """The two rows of `start`, then `count` more sweeps or those before a sign changes.

    While no sign changes, a sweep is linear: (w, 1) ← M·(w, 1). So Mᵏ makes the next k sweeps
    from the last k in one product, and k doubles.
    """
    threshold, divisor = _shrinking(penalty, strength)
    signs, size = np.sign(start[1]), squares.size
    active, before = signs != 0, squares.gram * np.tri(size, k=-1)
    given = np.column_stack([-before.T, squares.moments - threshold * signs])
    step = np.eye(size + 1)
    step[:size] = active[:, None] * np.linalg.solve(
        divisor * np.eye(size) + active[:, None] * before, active[:, None] * given
    )
    rho = (given - before @ step[:size])[~active]  # of the weights at 0, in the next sweep

    trail = np.empty((size + 1, count + 2))  # a column for each sweep
    trail[:size, :2], trail[size, :2] = start.T, 1
    power, made, checked = step, 1, 1  # M to the power `made`; the last column made, and checked
    while made <= count:
        new = min(made, count + 1 - made)
        np.matmul(power, trail[:, 1 : 1 + new], out=trail[:, 1 + made : 1 + made + new])
        power, made = power @ power, made + new
        if made >= 8 * checked or made > count:
            old, fresh = trail[:, checked:made], trail[:size, checked + 1 : made + 1]
            held = ((fresh > 0) == (signs > 0)[:, None]).all(axis=0)
            held &= (np.abs(rho @ old) <= threshold).all(axis=0)
            if not held.all():
                return trail[:size, : checked + 1 + held.argmin()].T
            checked = made
    return trail[:size].T
