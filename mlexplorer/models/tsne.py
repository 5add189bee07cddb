"""t-SNE: a map on which each point has the neighbors that it has in the data.

The gradient is exact: it sums over every pair of points. It is computed in single precision.
"""

from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.tsne_tiles import Forces, student_t_kernel, sum_of_tiles

EXAGGERATED = 100  # iterations in which attraction is multiplied, so that clusters form first
_MOST_SEARCH_STEPS = 100


class Affinities(NamedTuple):
    joint: Floats  # pᵢⱼ = (p(j|i) + p(i|j)) / 2n, which add up to 1
    pairs: Ints  # (2, pairs): the i < j whose pᵢⱼ is not 0
    widths: Floats  # each point's σ


class Descent(NamedTuple):
    positions: Floats  # (n, 2)
    velocity: Floats
    gains: Floats  # each coordinate's own factor on the learning rate
    iteration: int
    gradient: Floats  # of the KL divergence, at these positions
    z: float


def conditional(squared: Floats, perplexity: float) -> tuple[Floats, Floats]:
    """p(j|i) ∝ exp(−d² / 2σᵢ²) along each row of squared distances, and the σᵢ.

    Each σᵢ is searched for, until e to the entropy of its row is the perplexity.
    """
    excess = squared - squared.min(axis=1, keepdims=True)
    unit = np.where(excess.any(axis=1), excess.mean(axis=1), 1)
    excess /= unit[:, None]
    probabilities, log_beta = np.empty_like(excess), np.ones(len(excess))  # β = 1 / 2σ²
    low, high = np.full(len(excess), -20.0), np.full(len(excess), 40.0)
    rows = np.arange(len(excess))
    for _ in range(_MOST_SEARCH_STEPS):
        energy = np.exp(log_beta[rows, None]) * excess[rows]
        weights = np.exp(-np.minimum(energy, 60))
        total = weights.sum(axis=1)
        probabilities[rows] = p = weights / total[:, None]
        mean = np.vecdot(p, energy)
        surplus = np.log(total) + mean - np.log(perplexity)
        low[rows], high[rows] = np.where(
            surplus > 0, (log_beta[rows], high[rows]), (low[rows], log_beta[rows])
        )
        # Newton's step where it stays within the bounds, and their middle elsewhere
        newton = log_beta[rows] + surplus / np.maximum(np.vecdot(p, energy**2) - mean**2, 1e-12)
        inside = (low[rows] < newton) & (newton < high[rows])
        guess = np.where(inside, newton, (low[rows] + high[rows]) / 2)
        open_rows = (np.abs(surplus) > 1e-6) & (high[rows] - low[rows] > 1e-6)
        rows = rows[open_rows]
        log_beta[rows] = guess[open_rows]
        if not len(rows):
            break
    return probabilities, np.sqrt(unit / (2 * np.exp(log_beta)))


def usable_perplexity(perplexity: float, count: int) -> float:
    """At n − 1 all other points would be equally near, and more cannot be reached."""
    return perplexity if perplexity < count - 1 else max((count - 1) / 3, 1)


def affinities(distances: Floats, order: Ints, perplexity: float) -> Affinities:
    """pᵢⱼ = (p(j|i) + p(i|j)) / 2n, over each point's 3 · perplexity + 1 nearest in `order`."""
    count, near = len(distances), order[:, : int(3 * perplexity + 1)]
    probabilities, widths = conditional(
        np.take_along_axis(distances, near, axis=1) ** 2, perplexity
    )
    joint = np.zeros((count, count), np.float32)
    # Single precision slows down a hundredfold on numbers near its smallest.
    np.put_along_axis(
        joint, near, np.where(probabilities > 1e-15, probabilities, 0) / (2 * count), axis=1
    )
    joint = joint + joint.T
    return Affinities(joint, np.array(np.nonzero(np.triu(joint > 0))), widths)


def gradient(joint: Floats, positions: Floats, exaggeration: float = 1) -> tuple[Floats, float]:
    """∂KL/∂yᵢ = 4·Σⱼ (pᵢⱼ − qᵢⱼ)·wᵢⱼ·(yᵢ − yⱼ) for positions y of shape (n, 2), and Z.

    wᵢⱼ = 1 / (1 + ‖yᵢ − yⱼ‖²), Z is the sum of all wᵢⱼ, and qᵢⱼ = wᵢⱼ / Z.
    """
    y = positions - positions.mean(axis=0)
    tiles, forces = student_t_kernel(y), Forces(y)
    z = sum_of_tiles(tiles)
    for i, j, w in tiles:
        q = w * (1 / (z * exaggeration))  # dividing q saves multiplying p: αp − q = α(p − q/α)
        w *= np.subtract(joint[i, j], q, out=q)  # (pᵢⱼ − qᵢⱼ)·wᵢⱼ
        forces.add(w, i, j)
    return 4 * exaggeration * forces.total(), z


def divergence(found: Affinities, positions: Floats, z: float) -> float:
    """KL(P‖Q) = Σ pᵢⱼ·log(pᵢⱼ / qᵢⱼ)."""
    (i, j), places = found.pairs, positions[:, 0] + 1j * positions[:, 1]
    p, gaps = found.joint.take(i * len(places) + j), places.take(i) - places.take(j)
    return max(2 * float(p @ np.log(p * z * (1 + gaps.real**2 + gaps.imag**2))), 0)


def start(positions: Floats, joint: Floats, exaggeration: float = 12) -> Descent:
    """The first state of the descent: these positions, shrunk to a standard deviation of 0.01."""
    small = 1e-2 * positions / (positions[:, 0].std() or 1)
    still, gains = np.zeros_like(small), np.ones_like(small)
    return Descent(small, still, gains, 0, *gradient(joint, small, exaggeration))


def descend(state: Descent, joint: Floats, exaggeration: float = 12) -> Descent:
    """One step of gradient descent with momentum: velocity ← 0.8·velocity − η·gains·∂KL/∂y."""
    now, after = (exaggeration if state.iteration + n < EXAGGERATED else 1 for n in (0, 1))
    steady = state.gradient * state.velocity < 0
    gains = np.maximum(np.where(steady, state.gains + 0.2, state.gains * 0.8), 0.01)
    rate = len(joint) / (4 * now)  # about the fastest at which attraction does not overshoot
    velocity = 0.8 * state.velocity - rate * gains * state.gradient
    moved = state.positions + velocity
    return Descent(moved, velocity, gains, state.iteration + 1, *gradient(joint, moved, after))
