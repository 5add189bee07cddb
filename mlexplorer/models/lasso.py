"""The exact lasso, found by following the solution down from the λ at which all weights are 0.

w is optimal when each weight's pull 2φⱼᵀ(y − b − Φw) equals λ·sign(wⱼ), or lies within ±λ where
wⱼ = 0. For known signs these conditions are linear, so w is a straight line in λ until a weight
reaches 0 or a pull reaches ±λ. There the signs change, and the next line begins.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats
from mlexplorer.models.penalized import EPSILON, Solution, Squares, ridge

_FEW_WEIGHTS, _BENDS_PER_SLICE = 20, 8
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
        if strength == 0:
            return ridge(self.squares, 0)  # without a penalty, both are least squares
        if strength < self.strengths[-1]:  # the path has not come that far
            return Solution(self.weights[-1], False)
        line = _Line(self.squares, self.signs[np.count_nonzero(self.strengths > strength)])
        found = Solution(line.weights(strength), line.proves(strength))
        if found.certified:
            return found
        # Where rounding has led the path astray, least squares may have the lower J.
        tried = np.array([found.weights, ridge(self.squares, 0).weights])
        return Solution(tried[self.squares.objective(tried, "l1", strength).argmin()], False)


def lasso_path(squares: Squares, least: float = 0) -> LassoPath:
    """The solutions for every λ from `least` up."""
    return LassoPath.through(squares, list(bends(squares, least)))


class PathSearch:
    """`lasso_path` in slices, for many weights. `path` is as much of it as has been found."""

    def __init__(self, squares: Squares, least: float) -> None:
        self._least, self._bends = least, bends(squares, least)
        self._found = list(islice(self._bends, None if squares.size <= _FEW_WEIGHTS else 1))
        self.path = LassoPath.through(squares, self._found)

    @property
    def done(self) -> bool:
        return bool(self._found[-1].strength <= self._least)

    def follow(self) -> Iterator[float]:
        """Each slice yields the share of the weights that have left 0, but never 1."""
        while not self.done:
            self._found += islice(self._bends, _BENDS_PER_SLICE)
            self.path = LassoPath.through(self.path.squares, self._found)
            yield 0.99 * float(np.mean(self._found[-1].signs != 0))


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
        count = np.count_nonzero(signs)
        # Turn the axes so that the first `count` span the active columns.
        ordered = squares.matrix[:, (~self.active).argsort(kind="stable")]
        both = np.concatenate([ordered, squares.target[:, None]], axis=1)
        turned = np.linalg.qr(both, "raw")[0].T * _upper_triangle(*both.shape)  # R
        self.inverse = np.linalg.inv(turned[:count, :count])
        self.along, self.across = turned[:count, count:], turned[count:, count:]
        self.tilt = signs[self.active] @ self.inverse / 2
        # The pull on a weight at 0 is free_pulls + λ·pull_slopes.
        self.free_pulls = 2 * self.across[:, -1] @ self.across[:, :-1]
        self.pull_slopes = 2 * self.tilt @ self.along[:, :-1]
        self.novelty = np.sqrt(np.vecdot(self.across.T, self.across.T))[:-1]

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
        when[self.active] = free / np.where(returns, slopes, np.inf)

        signs[~self.active] = side = np.sign(self.free_pulls)
        closing, pulls = 1 - side * self.pull_slopes, np.abs(self.free_pulls)
        dust = 32 * EPSILON * np.sqrt(self.squares.total) * self.novelty
        # A column that the active ones already span can add nothing.
        enters = (closing > 0) & (self.novelty > self.squares.rounding) & (pulls > dust)
        when[~self.active] = pulls / np.where(enters, closing, np.inf)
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


@lru_cache(maxsize=4)
def _upper_triangle(rows: int, columns: int) -> Floats:
    return np.triu(np.ones((rows, columns)))
