"""One penalized fit: solved exactly, or approached sweep by sweep."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.curves.settings import row_count
from mlexplorer.families.regression.data import Regression
from mlexplorer.families.regression.settings import (
    DataChoice,
    notices_of,
    regression_of,
    weight_count,
)
from mlexplorer.models.coordinate_descent import Descent, descend, duality_gap
from mlexplorer.models.lasso import LassoPath
from mlexplorer.models.penalized import Penalty, Solution, penalty_of, ridge
from mlexplorer.topics.ridge_lasso.paths import WeightPaths, search_of, weight_paths, zeros
from mlexplorer.topics.ridge_lasso.settings import RidgeLassoSettings, strength_range
from mlexplorer.topics.ridge_lasso.validation import ValidationCurve, cross_validation

_SUBJECTS = {"l1": "the lasso", "l2": "ridge"}
NOT_CERTIFIED = (
    "This optimum is not certified: the columns are so strongly correlated that rounding may "
    "have changed it. Raise λ, or use fewer columns."
)
ONLY_THE_FIT = (
    "The curve and its error are exact, but its weights are not certified: rounding may have "
    "changed them. Raise λ, or lower the degree."
)


@dataclass(frozen=True, eq=False, kw_only=True)
class PenalizedFrame(ml.Frame):
    data: Regression
    paths: WeightPaths
    validation: ValidationCurve | None  # None while it is being computed, or with one row
    weights: ml.Floats
    error: float  # squared
    negative_gradient: ml.Floats
    is_unpenalized: bool  # the fit is `paths.unpenalized`, as the weights have lost digits
    optimum: Solution
    other_optimum: ml.Floats  # of the other penalty, at the same λ
    descent: Descent | None  # None for the exact solver


class Progress(NamedTuple):
    step: int
    descent: Descent


def is_heavy(s: RidgeLassoSettings) -> bool:
    return s.solver != "exact" or not _is_small(s)


def _is_small(s: RidgeLassoSettings) -> bool:
    return weight_count(s) <= 20 and row_count(s) <= 3000


def timeline(s: RidgeLassoSettings) -> ml.Timeline[RidgeLassoSettings, PenalizedFrame]:
    return ExactTimeline(s) if s.solver == "exact" else SweepTimeline(s)


class ExactTimeline(ml.Timeline[RidgeLassoSettings, PenalizedFrame]):
    def __init__(self, s: RidgeLassoSettings) -> None:
        self._s, self._choice, least = s, DataChoice.of(s), strength_range(s, "l1")[0]
        self.data = regression_of(self._choice)
        # The lasso's path is followed to its very end only if λ is unusually small.
        self.search = search_of(self._choice, 0 if 0 < s.lambda_ < least else least)
        self._validation = cross_validation(self._choice, s.penalty, strength_range(s, s.penalty))
        self._solved = lru_cache(maxsize=1)(self._solve)

    def prepare(self) -> Iterator[float]:
        yield from (fraction / 2 for fraction in self.search.follow())
        yield from ((1 + fraction) / 2 for fraction in self._validation.follow())

    def frame(self, step: int, s: RidgeLassoSettings) -> PenalizedFrame:
        return self.showing(None)

    def showing(self, descent: Descent | None) -> PenalizedFrame:
        """The optimum, or where a descent stands beside it."""
        frame, loss = self._solved(self.search.path), self.data.loss
        frame = replace(frame, validation=self._validation.curve)
        if descent is None:
            return frame
        weights = descent.weights
        return replace(
            frame,
            weights=weights,
            error=float(loss.error(weights)),
            negative_gradient=loss.negative_gradient(weights),
            is_unpenalized=False,
            descent=descent,
        )

    def _solve(self, path: LassoPath) -> PenalizedFrame:
        s, data = self._s, self.data
        ranges = strength_range(s, s.penalty), strength_range(s, "l1")
        paths = weight_paths(self._choice, path, s.penalty, *ranges)
        solutions = {"l1": path.solve(s.lambda_), "l2": ridge(data.loss, s.lambda_)}
        optimum, other_optimum = solutions[s.penalty], solutions[other_penalty(s)]
        weights, warnings = optimum.weights, (NOT_CERTIFIED,) * (not optimum.certified)
        error, negative_gradient = data.loss.error(weights), data.loss.negative_gradient(weights)
        unpenalized = paths.unpenalized if s.lambda_ == 0 and not optimum.certified else None
        if unpenalized:  # Φ has lost digits that the orthogonal polynomials keep
            weights = data.scaling.from_powers(unpenalized.power_weights_in(data.scaling.unit[0]))
            residuals = data.y - unpenalized.predict(data.inputs[:, 0])[-1]
            error = residuals @ residuals
            negative_gradient = 2 * residuals @ data.scaling.features(data.inputs)
            optimum = other_optimum = Solution(weights, False)
            warnings = (ONLY_THE_FIT,)
        caption = _caption(s, optimum, other_optimum, error)
        if not self.search.done:
            caption = f"The path has been computed down to λ = {ml.number(path.strengths[-1])}."
        return PenalizedFrame(
            caption=caption,
            notices=notices_of(data) + warnings * self.search.done,
            data=data,
            paths=paths,
            validation=None,
            weights=weights,
            error=error,
            negative_gradient=negative_gradient,
            is_unpenalized=unpenalized is not None,
            optimum=optimum,
            other_optimum=other_optimum.weights,
            descent=None,
        )


class DescentTimeline(ml.SteppedTimeline[RidgeLassoSettings, ml.StateT, ml.FrameT]):
    """Coordinate descent, which stays at its start until the optimum to compare with is known."""

    def __init__(
        self, s: RidgeLassoSettings, search: Callable[[], Iterator[float]], first: ml.StateT
    ) -> None:
        self._follow_search, self._first = search, first
        self._sweep_counts = sweep_counts(s.sweeps, weight_count(s))
        super().__init__(s, len(self._sweep_counts) - 1)

    def approach(self, step: int) -> Iterator[int]:
        yield from (0 for _ in self._follow_search())
        yield from super().approach(step)

    def state(self, step: int) -> ml.StateT:
        return super().state(step) if step else self._first

    def next_sweeps(self, step: int) -> str:
        counts = self._sweep_counts
        more = counts[min(step + 1, len(counts) - 1)] - counts[step]
        return "Sweep" if more <= 1 else f"{more:,} sweeps"


class SweepTimeline(DescentTimeline[Progress, PenalizedFrame]):
    pace = 4.0

    def __init__(self, s: RidgeLassoSettings) -> None:
        self._exact = ExactTimeline(s)
        self._loss = self._exact.data.loss
        if _is_small(s):  # done at once, so that a saved run opens straight on its step
            list(self._exact.prepare())
        super().__init__(s, self._exact.prepare, Progress(0, Descent(np.zeros(self._loss.size))))

    def start(self, s: RidgeLassoSettings, rng: np.random.Generator) -> Progress:
        return self._first

    def advance(self, state: Progress, s: RidgeLassoSettings, rng: np.random.Generator) -> Progress:
        until = self._sweep_counts[state.step + 1]
        descent = descend(self._loss, state.descent, s.penalty, s.lambda_, until, s.tolerance)
        return Progress(state.step + 1, descent)

    def ending(self, state: Progress, s: RidgeLassoSettings) -> ml.StopReason | None:
        return ml.StopReason.CONVERGED if state.descent.stopped else None

    def describe(
        self, state: Progress, step: int, s: RidgeLassoSettings, ending: ml.StopReason | None
    ) -> PenalizedFrame:
        frame = self._exact.showing(state.descent)
        descent, optimum = state.descent, frame.optimum
        here, best = (
            self._loss.objective(each.weights, s.penalty, s.lambda_) for each in (descent, optimum)
        )
        caption = (
            f"After {ml.count(descent.sweeps, 'sweep')}: J = {ml.number(here, 5)}, with "
            f"{ml.count(zeros(descent.weights), 'zero')}."
        )
        if ending:
            caption += f" {ending.sentence}"
        if optimum.certified:
            caption += (
                f" The optimum has J = {ml.number(best, 5)} and "
                f"{ml.count(zeros(optimum.weights), 'zero')}."
            )
        lines = descent_lines(step, ending)
        return replace(
            frame,
            caption=caption,
            next_step=self.next_sweeps(step),
            algorithm="coordinate descent",
            algorithm_lines=lines,
        )


def descent_lines(step: int, ending: ml.StopReason | None) -> tuple[int, ...]:
    return (3,) if ending else (2,) if step else (1,)


def sweep_counts(most: int, weights: int) -> list[int]:
    """The sweep counts that are steps: each at first, then further apart, but never a long wait."""
    stride = 20_000 if weights <= 20 else 200 if weights <= 60 else 20
    even = {int(factor * 10**power) for power in range(1, 5) for factor in (1, 1.5, 2, 3, 5, 7)}
    counts = {*range(10), *(n for n in even if n < stride), *range(stride, most, stride)}
    return [*sorted(n for n in counts if n < most), most]


def other_penalty(s: RidgeLassoSettings) -> Penalty:
    return "l2" if s.penalty == "l1" else "l1"


def results(s: RidgeLassoSettings, frame: PenalizedFrame) -> dict[str, Any]:
    data, weights, descent = frame.data, frame.weights, frame.descent
    found = data.results(weights) | {
        "objective": frame.error + s.lambda_ * penalty_of(weights, s.penalty),
        "squared_error": frame.error,
        "alpha": s.lambda_ / (2 * len(data.y)) if s.penalty == "l1" else s.lambda_,
    }
    if curve := frame.validation:
        found |= {
            "cv_lambda": curve.strengths,
            "cv_error": curve.errors,
            "best_lambda": curve.strengths[curve.best],
        }
    if descent is None:
        return found | {"status": "certified" if frame.optimum.certified else "not certified"}
    unfinished = "capped" if descent.sweeps == s.sweeps else "running"
    return found | {
        "status": "stopped" if descent.stopped else unfinished,
        "sweeps": descent.sweeps,
        "duality_gap": duality_gap(data.loss, weights, s.penalty, s.lambda_),
    }


def row_results(s: RidgeLassoSettings, frame: PenalizedFrame) -> ml.RowResults:
    data = frame.data
    if frame.is_unpenalized and frame.paths.unpenalized:
        return data.row_results(frame.paths.unpenalized.predict(data.inputs[:, 0])[-1])
    return data.row_results(data.fitted(frame.weights))


def _caption(s: RidgeLassoSettings, optimum: Solution, other: Solution, error: float) -> str:
    weights, ending = optimum.weights, f"The squared error is {ml.number(error)}."
    if s.lambda_ == 0:
        return f"At λ = 0, ridge and the lasso are both plain least squares. {ending}"
    caption = (
        f"At λ = {ml.number(s.lambda_)}, {_SUBJECTS[s.penalty]} sets {zeros(weights) or 'none'} of "
        f"{ml.count(len(weights), 'weight')} to exactly 0"
    )
    if not optimum.certified:
        caption += " (not certified)"
    elif other.certified:
        caption += f"; {_SUBJECTS[other_penalty(s)]} would set {zeros(other.weights) or 'none'}"
    return f"{caption}. {ending}"
