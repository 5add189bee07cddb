"""A step is one multiplicative update of the weights and the parts."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.feature_tables import side_of
from mlexplorer.models import nmf
from mlexplorer.topics.nmf.matrix import matrix_of
from mlexplorer.topics.nmf.settings import NmfSettings, Start, is_exercise

_TOLERANCE = 1e-8  # it has converged once the relative error drops by less
_EXCERPT = 110  # characters
_TOP_WORDS = 8


@dataclass(frozen=True, eq=False)
class Training:
    factors: nmf.Factors
    errors: ml.Floats  # by iteration
    settled: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class PartsFrame(ml.Frame):
    parts: ml.Floats  # (rank, columns), each with 1 as its largest entry
    errors: ml.Floats
    names: tuple[str, ...]  # of the columns
    side: int  # of a row's picture, or 0
    numbers: ml.Ints  # of the rows
    chosen: int  # an index into them
    factors: nmf.Factors  # scaled as `parts` are, except in an exercise
    exercise: ml.Floats | None  # X, if it is small enough for the whole working
    purest: ml.Ints  # for each part, the number of the row that is most made of it
    components: ml.Floats  # as many of PCA's
    pca_error: float  # of the mean and those
    row: ml.Floats  # the chosen one
    row_name: str
    excerpt: str
    weights: ml.Floats  # of the chosen row

    @property
    def amounts(self) -> ml.Floats:
        return self.weights * self.parts.sum(axis=1)

    def top_names(self, part: int, most: int) -> list[str]:
        order = np.argsort(-self.parts[part], kind="stable")[:most]
        return [self.names[n] for n in order if self.parts[part, n] >= 0.01]


class NmfTimeline(ml.SteppedTimeline[NmfSettings, Training, PartsFrame]):
    looks_ahead = advances_at_random = False

    def __init__(self, s: NmfSettings) -> None:
        super().__init__(s, cap=s.iterations)
        self._matrix = matrix_of(s)
        self._x = self._matrix.rows.values
        self.pace = 12

    def start(self, s: NmfSettings, rng: np.random.Generator) -> Training:
        factors = nmf.random_start(self._x, s.rank, rng)
        if is_exercise(s):
            _fill(factors.weights.T, s.start_w, "column of W", "row")
            _fill(factors.parts, s.start_h, "row of H", "column")
        return self._measured(factors, np.empty(0))

    def advance(self, state: Training, s: NmfSettings, rng: np.random.Generator) -> Training:
        factors = nmf.update(self._x, state.factors)
        errors = np.append(state.errors, nmf.relative_error(self._x, factors))
        return Training(factors, errors, bool(errors[-2] - errors[-1] < _TOLERANCE))

    def adjust(self, state: Training, s: NmfSettings, changed: frozenset[str]) -> Training:
        rng = np.random.default_rng([s.seed, len(state.errors), s.rank])
        return self._measured(nmf.resized(self._x, state.factors, s.rank, rng), state.errors[:-1])

    def ending(self, state: Training, s: NmfSettings) -> ml.StopReason | None:
        return ml.StopReason.CONVERGED if state.settled else None

    def describe(
        self, state: Training, step: int, s: NmfSettings, ending: ml.StopReason | None
    ) -> PartsFrame:
        rows, texts, found = self._matrix.rows, self._matrix.texts, self._matrix.components
        factors, rank = state.factors.scaled(), len(state.factors.parts)
        chosen, amounts = rows.nearest_row(s.row), factors.amounts
        number = int(rows.numbers[chosen])
        text = " ".join(texts.documents[number - 1][: 4 * _EXCERPT].split()) if texts else ""
        dropped = found.variances[rank:].sum() * len(self._x)
        pca_error = float(np.sqrt(dropped) / np.linalg.norm(self._x))
        return PartsFrame(
            caption=_caption(state.errors, pca_error, ml.count(rank, _noun(s)), ending),
            next_step="Update W and H",
            algorithm_lines=(2, 3, 4) if step else (1,),
            notices=rows.notices,
            parts=factors.parts,
            errors=state.errors,
            names=rows.names,
            side=0 if texts else side_of(s),
            numbers=rows.numbers,
            chosen=chosen,
            factors=state.factors if is_exercise(s) else factors,
            exercise=self._x if is_exercise(s) else None,
            purest=rows.numbers[(2 * amounts - amounts.sum(axis=1, keepdims=True)).argmax(axis=0)],
            components=found.axes[:rank][found.variances[:rank] > 0],
            pca_error=pca_error,
            row=self._x[chosen],
            row_name=f"document {texts.titles[number - 1]}" if texts else ml.row_name(s, number),
            excerpt=text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]}…",
            weights=factors.weights[chosen],
        )

    def _measured(self, factors: nmf.Factors, errors: ml.Floats) -> Training:
        return Training(factors, np.append(errors, nmf.relative_error(self._x, factors)))


def results(s: NmfSettings, frame: PartsFrame) -> dict[str, Any]:
    topics = [frame.top_names(part, _TOP_WORDS) for part in range(len(frame.parts))]
    return {
        "relative_error": frame.errors[-1],
        "pca_relative_error": frame.pca_error,
        "iterations": len(frame.errors) - 1,
        "rows_used": len(frame.numbers),
        **({"topics": topics} if s.part == "text" else {}),
        "weights": frame.weights,
        "columns": frame.names,
        "parts": frame.parts,
        **({"w": frame.factors.weights, "h": frame.factors.parts} if is_exercise(s) else {}),
    }


def row_results(s: NmfSettings, frame: PartsFrame) -> ml.RowResults:
    noun = _noun(s)
    weights = {f"{noun} {k}": column for k, column in enumerate(frame.factors.weights.T, 1)}
    numbers = frame.numbers
    if s.part == "text" and ml.has_table(s):  # rows without a text are not among the documents
        numbers = s.data.complete_rows([s.column]).numbers[numbers - 1]
    return ml.RowResults(numbers, weights)


def _fill(vectors: ml.Floats, start: Start, what: str, entry: str) -> None:
    """Typed vectors replace the first of the random ones."""
    if start == "random":
        return
    typed, length = np.array(start)[: len(vectors)], vectors.shape[1]
    if typed.shape[1] != length or typed.min() < 0:
        raise ml.Problem(
            f"Each starting {what} needs {ml.count(length, 'number')}, one for each {entry} of "
            "the table, and none may be negative. Type it again, or choose “Random”."
        )
    vectors[: len(typed)] = typed


def _noun(s: NmfSettings) -> str:
    return "topic" if s.part == "text" else "part"


def _caption(errors: ml.Floats, pca_error: float, parts: str, ending: ml.StopReason | None) -> str:
    if len(errors) == 1:
        return f"The starting W and H have a relative error of {ml.percent(errors[0], 1)}."
    return (
        f"Iteration {len(errors) - 1:,}: with {parts} the relative error is "
        f"{ml.percent(errors[-1], 2)}. PCA reaches {ml.percent(pca_error, 2)}."
        + (f" {ending.sentence}" if ending else "")
    )
