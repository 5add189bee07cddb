"""The sparsity table: coordinate descent at several strengths side by side, against the optimum."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.regression.data import Regression
from mlexplorer.families.regression.settings import (
    DataChoice,
    notices_of,
    regression_of,
    typed_numbers,
    weight_count,
)
from mlexplorer.models.coordinate_descent import Descent, descend
from mlexplorer.models.penalized import Solution, ridge
from mlexplorer.topics.ridge_lasso.experiment import DescentTimeline, descent_lines, sweep_counts
from mlexplorer.topics.ridge_lasso.paths import search_of, zeros
from mlexplorer.topics.ridge_lasso.settings import ALPHA_RANGE, MOST_ALPHAS, RidgeLassoSettings

_OPENING_SWEEPS = 1000


class TableRow(NamedTuple):
    alpha: float
    strength: float
    ridge_zeros: int
    descent: Descent
    optimum: Solution

    @property
    def missed(self) -> int:
        """How many more zeros the optimum has, if it is certified."""
        return (zeros(self.optimum.weights) - zeros(self.descent.weights)) * self.optimum.certified


@dataclass(frozen=True, eq=False, kw_only=True)
class TableFrame(ml.Frame):
    data: Regression
    entries: tuple[TableRow, ...]


class Runs(NamedTuple):
    step: int
    descents: tuple[Descent, ...]


class TableTimeline(DescentTimeline[Runs, TableFrame]):
    looks_ahead = False
    pace = 6.0

    def __init__(self, s: RidgeLassoSettings) -> None:
        self._data = data = regression_of(DataChoice.of(s))
        self._alphas = _typed_alphas(s)
        self._strengths = [2 * len(data.y) * alpha for alpha in self._alphas]
        self._ridge_zeros = [zeros(ridge(data.loss, each).weights) for each in self._strengths]
        self._optima = lru_cache(maxsize=1)(lambda path: list(map(path.solve, self._strengths)))
        first = Runs(0, (Descent(np.zeros(data.loss.size)),) * len(self._alphas))
        self._search = search_of(DataChoice.of(s), min(self._strengths))
        super().__init__(s, self._search.follow, first)

    def start(self, s: RidgeLassoSettings, rng: np.random.Generator) -> Runs:
        return self._first

    def advance(self, state: Runs, s: RidgeLassoSettings, rng: np.random.Generator) -> Runs:
        until = self._sweep_counts[state.step + 1]
        descents = (
            descend(self._data.loss, descent, "l1", strength, until, s.tolerance)
            for descent, strength in zip(state.descents, self._strengths, strict=True)
        )
        return Runs(state.step + 1, tuple(descents))

    def ending(self, state: Runs, s: RidgeLassoSettings) -> ml.StopReason | None:
        return ml.StopReason.CONVERGED if all(each.stopped for each in state.descents) else None

    def describe(
        self, state: Runs, step: int, s: RidgeLassoSettings, ending: ml.StopReason | None
    ) -> TableFrame:
        optima = self._optima(self._search.path)
        entries = tuple(
            map(TableRow, self._alphas, self._strengths, self._ridge_zeros, state.descents, optima)
        )
        stopped = sum(descent.stopped for descent in state.descents)
        sweeps = ml.count(max(descent.sweeps for descent in state.descents), "sweep")
        caption = (
            f"After {sweeps}, {stopped} of {ml.count(len(entries), 'run')} met the stopping rule"
        )
        if ending is ml.StopReason.CAPPED:
            caption += f" and {len(entries) - stopped} reached the maximum"
        wrong = ml.count(sum(entry.missed != 0 for entry in entries), "row")
        return TableFrame(
            caption=f"{caption}. In {wrong}, the exact lasso has a different number of zeros.",
            next_step=self.next_sweeps(step),
            notices=notices_of(self._data),
            algorithm_lines=descent_lines(step, ending),
            data=self._data,
            entries=entries,
        )


def first_step(s: RidgeLassoSettings) -> int:
    """Late enough for the table to have zeros, and early enough to open at once."""
    return len(sweep_counts(min(s.sweeps, _OPENING_SWEEPS), weight_count(s))) - 2


def _typed_alphas(s: RidgeLassoSettings) -> tuple[float, ...]:
    alphas, (low, high) = typed_numbers(s.alphas) or (), ALPHA_RANGE
    if not (0 < len(alphas) <= MOST_ALPHAS and low <= min(alphas) <= max(alphas) <= high):
        raise ml.Problem(
            f"Type 1 to {MOST_ALPHAS} values of alpha from {low:g} to {high:g}, such as "
            "1e-4, 0.01, 1."
        )
    return alphas


def row_results(s: RidgeLassoSettings, frame: TableFrame) -> ml.RowResults:
    data, weights = frame.data, frame.entries[s.row - 1].descent.weights
    return data.row_results(data.fitted(weights))


def results(s: RidgeLassoSettings, frame: TableFrame) -> dict[str, Any]:
    entries = frame.entries
    return {
        "alpha": [entry.alpha for entry in entries],
        "lambda": [entry.strength for entry in entries],
        "ridge_zeros": [entry.ridge_zeros for entry in entries],
        "descent_zeros": [zeros(entry.descent.weights) for entry in entries],
        "sweeps": [entry.descent.sweeps for entry in entries],
        "optimum_zeros": [
            zeros(e.optimum.weights) if e.optimum.certified else "not certified" for e in entries
        ],
        "rows_used": len(frame.data.y),
    }
