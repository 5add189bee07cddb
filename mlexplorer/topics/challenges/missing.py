"""Erased cells, filled with their column's mean and then from a low rank. A step refills them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.feature_tables import side_of
from mlexplorer.models.borrowing import mean_filled, refilled
from mlexplorer.topics.challenges.settings import ChallengeSettings, patch_shape
from mlexplorer.topics.challenges.verdict import Verdict, VerdictFrame, closing

_MOST_ROWS = 2000
_MOST_PLOTTED = 600
_CAP = 12
_TOLERANCE = 1e-4  # of the baseline's error, that a filled cell may still move by


@dataclass(frozen=True, eq=False)
class Filled:
    cells: ml.Floats  # the erased ones
    errors: ml.Floats  # by step; the first is the baseline's
    moved: float


@dataclass(frozen=True, eq=False, kw_only=True)
class FillFrame(VerdictFrame):
    patches: ml.Floats  # (3, height, width): the truth, the means and the low-rank filling
    patch_rows: ml.Ints  # the row, from 1, of each of their lines
    erased: ml.Bools  # (height, width)
    plotted: ml.Floats  # (3, cells): the same three, for some erased cells of the whole table
    span: tuple[float, float]  # of the table's values
    errors: ml.Floats
    erased_count: int

    def details(self) -> dict[str, Any]:
        return {"cells_erased": self.erased_count, "errors": self.errors}


class Filling(ml.SteppedTimeline[ChallengeSettings, Filled, FillFrame]):
    advances_at_random = False

    def __init__(self, s: ChallengeSettings) -> None:
        self._rows, self._patch, self._missing = erased_table(s)
        self._truth = truth = self._rows.values
        self._means = mean_filled(truth, self._missing)
        super().__init__(s, _CAP if self._missing.any() else 0)

    def start(self, s: ChallengeSettings, rng: np.random.Generator) -> Filled:
        cells = self._means[self._missing]
        return Filled(cells, np.array([self._error(cells)]), np.inf)

    def advance(self, state: Filled, s: ChallengeSettings, rng: np.random.Generator) -> Filled:
        cells = refilled(self._whole(state), self._missing, s.rank)[self._missing]
        moved = float(np.abs(cells - state.cells).max())
        return Filled(cells, np.append(state.errors, self._error(cells)), moved)

    def adjust(self, state: Filled, s: ChallengeSettings, changed: frozenset[str]) -> Filled:
        return Filled(state.cells, state.errors, np.inf)

    def ending(self, state: Filled, s: ChallengeSettings) -> ml.StopReason | None:
        return ml.StopReason.CONVERGED if state.moved <= _TOLERANCE * state.errors[0] else None

    def describe(
        self, state: Filled, step: int, s: ChallengeSettings, ending: ml.StopReason | None
    ) -> FillFrame:
        first, now = state.errors[[0, -1]]
        verdict = Verdict("RMS error", ("column means", "low rank"), first, now)
        caption = f"After {ml.count(step, 'iteration')}, {verdict.sentence}{closing(ending)}"
        if not step:
            erased = ml.count(len(state.cells), "erased cell")
            caption = f"Column means fill {erased}, with an RMS error of {verdict.written(first)}."
        versions = self._truth, self._means, self._whole(state)
        counts, gaps = self._missing.sum(axis=1), versions[2] - self._truth
        row_errors = np.sqrt(np.vecdot(gaps, gaps) / np.where(counts, counts, np.nan))
        stride = len(state.cells) // _MOST_PLOTTED + 1
        return FillFrame(
            caption=caption if len(state.cells) else "No cell is erased. Drag over some.",
            next_step="Refill",
            algorithm_lines=(2, 3) if step else (1,),
            by_row=ml.RowResults(
                self._rows.numbers, {"cells erased": counts, "RMS error": row_errors}
            ),
            patch_rows=self._rows.numbers[self._patch[:, 0] // self._truth.shape[1]],
            notices=self._rows.notices,
            verdict=verdict,
            rows_used=len(self._truth),
            patches=np.array([each.take(self._patch) for each in versions]),
            erased=self._missing.take(self._patch),
            plotted=np.array([each[self._missing][::stride] for each in versions]),
            span=(float(self._truth.min()), float(self._truth.max())),
            errors=state.errors,
            erased_count=len(state.cells),
        )

    def _whole(self, state: Filled) -> ml.Floats:
        rows = self._means.copy()
        rows[self._missing] = state.cells
        return rows

    def _error(self, cells: ml.Floats) -> float:
        squares = np.square(cells - self._truth[self._missing])
        return float(np.sqrt(squares.mean())) if len(cells) else 0.0


def erased_table(s: ChallengeSettings) -> tuple[ml.Features, ml.Ints, ml.Bools]:
    """The rows, the flat indices of the cells that are shown, and which cells are erased."""
    rows = _rows(s.data, s.columns, s.standardize, s.seed)
    (height, width), first = patch_shape(s), rows.nearest_row(s.row)
    cells = np.arange(rows.values.size).reshape(rows.values.shape)
    if side_of(s):
        patch = cells[first].reshape(height, width)
    else:
        first = max(min(first, len(cells) - height), 0)
        patch = cells[first : first + height, :width]
    missing = np.random.default_rng([s.seed, 0, 1]).random(cells.shape) < s.share
    missing.flat[patch.ravel()] = s.erased[: patch.size]
    missing[-1, missing.all(axis=0)] = False  # a mean needs one known cell
    return rows, patch, missing


@table_cache(maxsize=1)
def _rows(table: ml.Table, columns: tuple[str, ...], standardize: bool, seed: int) -> ml.Features:
    rows = ml.Features.from_table(table, columns)
    return (rows.standardized(overwrite=True) if standardize else rows).sampled(_MOST_ROWS, seed)
