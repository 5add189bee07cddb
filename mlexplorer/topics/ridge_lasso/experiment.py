"""One penalized fit: solved exactly, or approached sweep by sweep."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from mlexplorer.core.curve_settings import row_count
from mlexplorer.core.frame import Ending, Frame
from mlexplorer.core.regression_settings import (
    DataChoice,
    notices_of,
    regression_of,
    weight_count,
)
from mlexplorer.core.timeline import Stepped, Timeline
from mlexplorer.core.wording import count, number
from mlexplorer.data.regression import Regression
from mlexplorer.models.arrays import Floats
from mlexplorer.models.coordinate_descent import Descent, descend, duality_gap
from mlexplorer.models.penalized import Solution
from mlexplorer.topics.ridge_lasso.settings import NAMES, RidgeLassoSettings, strength_range
from mlexplorer.topics.ridge_lasso.survey import Survey, milestones, solve, survey_of, zeros

NOT_CERTIFIED = (
    "Not certified: double precision cannot prove this optimum, since the columns are too much "
    "alike for this λ. Raise λ, or use fewer columns."
)


@dataclass(frozen=True, eq=False, kw_only=True)
class PenalizedFrame(Frame):
    data: Regression
    survey: Survey
    weights: Floats
    optimum: Solution
    rival: Floats  # the other penalty's optimum at the same λ
    descent: Descent | None  # None for the exact solver


class Progress(NamedTuple):
    step: int
    descent: Descent


def is_heavy(s: RidgeLassoSettings) -> bool:
    return s.solver != "exact" or weight_count(s) > 20 or row_count(s) > 3000


def timeline(s: RidgeLassoSettings) -> Timeline[RidgeLassoSettings, PenalizedFrame]:
    return Exact(s) if s.solver == "exact" else Sweeps(s)


class Exact(Timeline[RidgeLassoSettings, PenalizedFrame]):
    def __init__(self, s: RidgeLassoSettings) -> None:
        choice, lasso_range = DataChoice.of(s), strength_range(s, "l1")
        self.data = regression_of(choice)
        self._survey = survey_of(choice, s.penalty, strength_range(s, s.penalty), lasso_range)
        self.optimum, self._rival = (
            solve(choice, penalty, s.lambda_, lasso_range[0])
            for penalty in (s.penalty, rival_of(s))
        )

    def frame(self, step: int, s: RidgeLassoSettings) -> PenalizedFrame:
        weights, rival = self.optimum.weights, self._rival
        caption = f"At λ = {number(s.lambda_)}, {NAMES[s.penalty]} sets {_zeros_text(weights)}"
        if not self.optimum.certified:
            caption += " (not certified)"
        elif rival.certified:
            caption += f"; {NAMES[rival_of(s)]} would set {zeros(rival.weights) or 'none'}"
        error = self.data.squares.error(weights)
        return self.showing(f"{caption}. The squared error is {number(error)}.")

    def showing(
        self, caption: str, descent: Descent | None = None, next_step: str = "Next"
    ) -> PenalizedFrame:
        return PenalizedFrame(
            caption=caption,
            next_step=next_step,
            notices=notices_of(self.data) + (NOT_CERTIFIED,) * (not self.optimum.certified),
            data=self.data,
            survey=self._survey,
            weights=(descent or self.optimum).weights,
            optimum=self.optimum,
            rival=self._rival.weights,
            descent=descent,
        )


class Sweeps(Stepped[RidgeLassoSettings, Progress, PenalizedFrame]):
    pace = 4.0

    def __init__(self, s: RidgeLassoSettings) -> None:
        self._exact = Exact(s)
        self._squares = self._exact.data.squares
        self._milestones = milestones(s.sweeps, self._squares.size)
        super().__init__(s, len(self._milestones) - 1)

    def start(self, s: RidgeLassoSettings, rng: np.random.Generator) -> Progress:
        return Progress(0, Descent(np.zeros(self._squares.size)))

    def advance(self, state: Progress, s: RidgeLassoSettings, rng: np.random.Generator) -> Progress:
        until = self._milestones[state.step + 1]
        descent = descend(self._squares, state.descent, s.penalty, s.lambda_, until, s.tolerance)
        return Progress(state.step + 1, descent)

    def ending(self, state: Progress, s: RidgeLassoSettings) -> Ending | None:
        return Ending.CONVERGED if state.descent.stopped else None

    def describe(
        self, state: Progress, step: int, s: RidgeLassoSettings, ending: Ending | None
    ) -> PenalizedFrame:
        descent, optimum = state.descent, self._exact.optimum
        here, best = (
            self._squares.objective(each.weights, s.penalty, s.lambda_)
            for each in (descent, optimum)
        )
        lead = {
            None: "After",
            Ending.CONVERGED: "The rule stops it after",
            Ending.CAPPED: "It hits its cap of",
        }[ending]
        caption = (
            f"{lead} {count(descent.sweeps, 'sweep')}: J = {number(here, 5)}, with "
            f"{count(zeros(descent.weights), 'zero')}."
        )
        if optimum.certified:
            caption += (
                f" The optimum has J = {number(best, 5)} and "
                f"{count(zeros(optimum.weights), 'zero')}."
            )
        return self._exact.showing(caption, descent, next_sweeps(self._milestones, step))


def next_sweeps(counts: tuple[int, ...], step: int) -> str:
    more = counts[min(step + 1, len(counts) - 1)] - counts[step]
    return "Sweep" if more <= 1 else f"{more:,} sweeps"


def rival_of(s: RidgeLassoSettings) -> str:
    return "l2" if s.penalty == "l1" else "l1"


def results(s: RidgeLassoSettings, frame: PenalizedFrame) -> dict[str, Any]:
    data, weights, descent = frame.data, frame.weights, frame.descent
    slopes, intercept = data.scaling.in_data_units(weights, data.y.mean())
    found = {
        "zeros": zeros(weights),
        "objective": data.squares.objective(weights, s.penalty, s.lambda_),
        "weights": weights,
        "columns": data.names,
        "weights_in_data_units": slopes,
        "intercept_in_data_units": intercept,
        "squared_error": data.squares.error(weights),
        "alpha": s.lambda_ / (2 * len(data.y)) if s.penalty == "l1" else s.lambda_,
        "rows_used": len(data.y),
    }
    if descent is None:
        return found | {"status": "certified" if frame.optimum.certified else "not certified"}
    unfinished = "capped" if descent.sweeps == s.sweeps else "running"
    return found | {
        "status": "stopped" if descent.stopped else unfinished,
        "sweeps": descent.sweeps,
        "duality_gap": duality_gap(data.squares, weights, s.penalty, s.lambda_),
    }


def _zeros_text(weights: Floats) -> str:
    return f"{zeros(weights) or 'none'} of {count(len(weights), 'weight')} to exactly 0"
