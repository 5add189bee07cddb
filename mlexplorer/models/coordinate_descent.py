"""Cyclic coordinate descent on J(w) = ‖y − b − Φw‖² + λΩ(w), stopped by scikit-learn's rule."""

from math import copysign
from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Bools, Floats
from mlexplorer.models.gauss_seidel import sweeps_with_fixed_signs
from mlexplorer.models.penalized import Penalty, SquaredLoss, penalty_of

_FIRST_BATCH, _LARGEST_BATCH = 512, 4096  # sweeps that are computed at once


class Descent(NamedTuple):
    weights: Floats
    sweeps: int = 0
    stopped: bool = False  # by `has_converged`


def sweep(loss: SquaredLoss, weights: Floats, penalty: Penalty, strength: float) -> Floats:
    """Give each weight in turn its best value while the others stay put: (weights,).

    With ρ = φⱼᵀ(y − b − Σₖ≠ⱼ φₖwₖ), that is the soft threshold sign(ρ)·max(|ρ| − λ/2, 0)/‖φⱼ‖² for
    the lasso, and ρ/(‖φⱼ‖² + λ) for ridge.
    """
    w, moments, lengths = weights.copy(), loss.moments.tolist(), loss.squared_lengths.tolist()
    for j, correlations in enumerate(loss.gram):
        w[j] = 0
        rho = moments[j] - float(correlations.dot(w))
        if penalty == "l1":
            w[j] = copysign(max(abs(rho) - strength / 2, 0), rho) / lengths[j]
        else:
            w[j] = rho / (lengths[j] + strength)
    return w


def duality_gap(loss: SquaredLoss, weights: Floats, penalty: Penalty, strength: float) -> Floats:
    """A bound on how far J is above its minimum, for weights along the last axis.

    With the residual r and g = 2Φᵀr, it is ‖g/2 − λw‖²/λ for ridge. For the lasso it is
    (1 − c)²‖r‖² + λ‖w‖₁ − c·gᵀw, where c = min(λ/max|g|, 1).
    """
    error, g = loss.error(weights), loss.negative_gradient(weights)
    if strength == 0:
        return np.where(g.any(axis=-1), error, 0)
    if penalty == "l2":
        return np.sum((g / 2 - strength * weights) ** 2, axis=-1) / strength
    c = strength / np.maximum(np.abs(g).max(axis=-1), strength)
    return (1 - c) ** 2 * error + strength * penalty_of(weights, "l1") - c * np.vecdot(g, weights)


def has_converged(
    loss: SquaredLoss, before: Floats, after: Floats, penalty: Penalty, strength: float, tol: float
) -> Bools:
    """The stopping rule, for sweeps from each row of `before` to that of `after`: (sweeps,).

    No weight moved by more than tol·max|w|, and the duality gap is at most 2·tol·‖y − ȳ‖².
    """
    moves, sizes = np.abs(after - before).max(axis=1), np.abs(after).max(axis=1)
    converged = (moves <= tol * sizes) | (sizes == 0)
    if converged.any():
        gaps = duality_gap(loss, after[converged], penalty, strength)
        converged[converged] = gaps <= 2 * tol * loss.total
    return converged


def descend(
    loss: SquaredLoss, state: Descent, penalty: Penalty, strength: float, until: int, tol: float
) -> Descent:
    """Sweep on until `until` sweeps are done, or it has converged; a `tol` of 0 never stops it."""
    batch = min(max(state.sweeps, _FIRST_BATCH), _LARGEST_BATCH)
    while state.sweeps < until and not state.stopped:
        path = np.array([state.weights, sweep(loss, state.weights, penalty, strength)])
        more = min(batch, until - state.sweeps - 1)
        if more > 2 and np.array_equal(*np.sign(path)):  # the signs may stay so for long
            path = sweeps_with_fixed_signs(loss, path, penalty, strength, more)
        batch = min(max(8 * len(path), _FIRST_BATCH), _LARGEST_BATCH)
        stops = np.flatnonzero(_may_converge(loss, path[1:], penalty, strength, tol)) + 1
        if len(stops):
            before, after = path[stops[0] - 1 : stops[-1]], path[stops[0] : stops[-1] + 1]
            converged = has_converged(loss, before, after, penalty, strength, tol)
            stops = stops[0] + np.flatnonzero(converged)
        done = int(stops[0]) if len(stops) else len(path) - 1
        state = Descent(path[done] + 0.0, state.sweeps + done, len(stops) > 0)
    return state


def _may_converge(
    loss: SquaredLoss, weights: Floats, penalty: Penalty, strength: float, tol: float
) -> Bools:
    """A cheap test that rules out most sweeps: the lasso's gap is at least (1 − λ/|gⱼ|)²·rest."""
    allowed = 2 * tol * loss.total
    if not (tol and strength and penalty == "l1" and loss.rest > allowed):
        return np.full(len(weights), tol > 0)
    j = np.abs(loss.moments - weights[-1] @ loss.gram).argmax()  # any would do
    g = 2 * (loss.moments[j] - weights @ loss.gram[j])
    return np.abs(g) * (1 - np.sqrt(allowed / loss.rest)) <= strength
