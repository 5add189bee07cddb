"""The exact lasso, found by following the solution down from the λ at which all weights are 0.

w is optimal when each weight's pull 2φⱼᵀ(y − b − Φw) equals λ·sign(wⱼ), or lies within ±λ where
wⱼ = 0. For known signs these conditions are linear, so w is a straight line in λ until a weight
reaches 0 or a pull reaches ±λ. There the signs change, and the next line begins.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats
from mlexplorer.models.penalized import EPSILON, Solution, Squares

_MOST_BENDS = 60  # per weight; only rounding errors, going round in circles, need more


class Bend(NamedTuple):
    strength: float
    weights: Floats
    signs: Floats  # on the way to this bend from the larger λ before it


@dataclass(frozen=True, eq=False)
class LassoPath:
    squares: Squares
    strengths: Floats  # falling
    weights: Floats  # (bends, weights)
    signs: Floats

    @classmethod
    def through(cls, squares: Squares, found: list[Bend]) -> "LassoPath":
        return cls(squares, *map(np.array, zip(*found, strict=True)))

    def at(self, strengths: Floats) -> Floats:
        """(len(strengths), weights), read off the straight lines."""
        columns = self.weights[::-1].T
        return np.column_stack([np.interp(strengths, self.strengths[::-1], w) for w in columns])

    def solve(self, strength: float) -> Solution:
        """The weights at one λ, solved afresh and checked against the optimality conditions."""
        piece = min(int(np.sum(self.strengths > strength)), len(self.strengths) - 1)
        line = _Line(self.squares, self.signs[piece])
        return Solution(line.weights(strength), line.proves(strength))


def lasso_path(squares: Squares, least: float = 0) -> LassoPath:
    """The solutions for every λ from `least` up."""
    return LassoPath.through(squares, list(bends(squares, least)))


def bends(squares: Squares, least: float) -> Iterator[Bend]:
    """Each λ at which a weight leaves 0 or returns to it, from the largest; then `least`."""
    signs, strength, latest = np.zeros(squares.size), np.inf, (-1, 0.0)
    for _ in range(_MOST_BENDS * squares.size):
        line = _Line(squares, signs)
        when, new_signs = line.changes()
        if latest[0] >= 0 and new_signs[latest[0]] == latest[1]:
            when[latest[0]] = 0  # rounding must not undo the change just made
        which = int(when.argmax())
        strength = min(strength, when[which])
        if strength <= least:
            break
        weights = line.weights(strength)
        weights[which] = 0
        yield Bend(strength, weights, signs)
        latest, signs = (which, signs[which]), signs.copy()
        signs[which] = new_signs[which]
    yield Bend(least, _Line(squares, signs).weights(least), signs)


class _Line:
    """The weights and pulls as functions of λ, while the weights keep these signs."""

    def __init__(self, squares: Squares, signs: Floats) -> None:
        self.squares, self.signs, self.active = squares, signs, signs != 0
        count, matrix = int(self.active.sum()), squares.matrix
        # Turn the axes so that the first `count` span the active columns.
        order = np.argsort(~self.active, kind="stable")
        turned: Any = np.linalg.qr(np.hstack([matrix[:, order], squares.target[:, None]]), "r")
        self.inverse = np.linalg.inv(turned[:count, :count])
        self.along, self.across = turned[:count, count:], turned[count:, count:]
        self.tilt = signs[self.active] @ self.inverse / 2
        # The pull on a weight at 0 is free_pulls + λ·pull_slopes.
        self.free_pulls = 2 * self.across[:, -1] @ self.across[:, :-1]
        self.pull_slopes = 2 * self.tilt @ self.along[:, :-1]
        self.novelty = np.linalg.norm(self.across[:, :-1], axis=0)

    def weights(self, strength: float) -> Floats:
        weights = np.zeros(len(self.signs))
        weights[self.active] = self.inverse @ (self.along[:, -1] - strength * self.tilt)
        return weights

    def changes(self) -> tuple[Floats, Floats]:
        """For each weight, the λ at which its sign next changes (0 if never), and to what."""
        when, signs = np.zeros((2, len(self.signs)))
        free, slopes = self.inverse @ self.along[:, -1], self.inverse @ self.tilt
        own = self.signs[self.active]
        returns = (own * free < 0) & (own * slopes < 0)
        when[self.active] = np.where(returns, free, 0) / np.where(returns, slopes, 1)

        signs[~self.active] = side = np.sign(self.free_pulls)
        closing, pulls = 1 - side * self.pull_slopes, np.abs(self.free_pulls)
        dust = 32 * EPSILON * np.sqrt(self.squares.total) * self.novelty
        # A column that the active ones already span can add nothing.
        enters = (closing > 0) & (self.novelty > self.squares.rounding) & (pulls > dust)
        when[~self.active] = np.where(enters, pulls, 0) / np.where(enters, closing, 1)
        return when, signs

    def proves(self, strength: float) -> bool:
        """Whether the optimality conditions hold by more than rounding could have moved them.

        With each column off by δ, weight i moves by at most δ(‖r‖·‖Gᵢ⁻¹‖₁ + ‖w‖₁·‖Φᵢ⁺‖) to first
        order, where G = ΦᵀΦ on the active columns. The pulls are bounded in the same way.
        """
        squares, delta, weights = self.squares, self.squares.rounding, self.weights(strength)
        if squares.total == 0:
            return True
        residual = np.sqrt(squares.error(weights))
        size = np.abs(weights).sum() + np.sqrt(squares.total)
        reach = np.linalg.norm(self.inverse, axis=1)
        inverse_gram = np.abs(self.inverse @ self.inverse.T).sum(axis=1)
        weight_doubt = delta * (residual * inverse_gram + size * reach)
        blend = np.abs(self.inverse @ self.along[:, :-1]).sum(axis=0)
        pull_doubt = 2 * delta * (residual * (1 + blend) + size * self.novelty)
        pull_doubt += delta * strength * (1 + blend) * reach.sum()
        pulls = np.abs(self.free_pulls + strength * self.pull_slopes)
        constant = ~squares.matrix[:, ~self.active].any(axis=0)
        return bool(
            delta * reach.sum() < 0.01
            and np.all((self.signs * weights)[self.active] > weight_doubt)
            and np.all(constant | (pulls + pull_doubt < strength))
        )
