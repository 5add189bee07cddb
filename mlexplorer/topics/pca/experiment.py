"""A table's principal components. Each step rebuilds the rows from one component more."""

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.feature_tables import is_small_table, side_of
from mlexplorer.families.pixels.digits import digits
from mlexplorer.models.blocks import in_blocks
from mlexplorer.models.pca import Components, principal_components, project
from mlexplorer.models.standardizing import z_scores
from mlexplorer.topics.pca.settings import MOST_KEPT, PcaSettings

_BLOCK_WIDTH = 32  # whatever the table's, since each block takes a call for each column


@dataclass(frozen=True, eq=False, kw_only=True)
class TableFrame(ml.Frame):
    kept: int
    found: Components  # all the variances, but at most MOST_KEPT axes
    names: tuple[str, ...]  # of the columns
    side: int  # of a row's picture, or 0
    numbers: ml.Ints  # of the rows
    plane: tuple[int, int]  # the two components drawn, from 0
    scores: ml.Floats  # (rows, 2), on those
    classes: ml.Ints
    class_names: tuple[str, ...]
    chosen: int  # an index into the rows
    chosen_name: str
    row: ml.Floats  # the chosen one, standardized if the table is
    center: ml.Floats
    scale: ml.Floats
    rows: ml.Floats | None  # all of them, if they are few enough for the whole working

    @property
    def row_scores(self) -> ml.Floats:
        return self.found.scores(self.row, self.kept)

    @property
    def rebuilt(self) -> ml.Floats:
        return self.found.rebuilt(self.row_scores)

    @property
    def explained(self) -> float:
        return float(self.found.ratios[: self.kept].sum())


def is_heavy(s: PcaSettings) -> bool:
    if s.part == "digits":
        return False
    return s.data.row_count * len(s.columns) > 120_000 or len(s.columns) > 100


class ReconstructionTimeline(ml.Timeline[PcaSettings, TableFrame]):
    def __init__(self, s: PcaSettings) -> None:
        if s.part == "digits":
            self._rows, self._found = _analyzed_digits(s.ddof)
        else:
            self._rows, self._found = _analyzed(s.data, s.columns, s.standardize, s.ddof)
        self.last = min(s.components, len(self._found.axes))
        self.pace = max(2, self.last / 8)

    def frame(self, step: int, s: PcaSettings) -> TableFrame:
        rows, found, chosen = self._rows, self._found, self._rows.nearest_row(s.row)
        across, up = (min(n, len(found.axes)) - 1 for n in (s.across, s.up))
        on_plane = partial(project, mean=found.mean, axes=found.axes[[across, up]])
        if s.part == "digits":
            classes, class_names, name = digits().labels, tuple("0123456789"), f"row {s.row:,}"
        else:
            classes, class_names = ml.classes_of(s.data, s.label, rows.numbers)
            name = ml.row_name(s, rows.numbers[chosen])
        return TableFrame(
            caption=_caption(found, step),
            next_step="Add a component",
            algorithm_lines=(3, 4) if step else (1, 2),
            notices=(*rows.notices, *self._limits()),
            kept=step,
            found=found._replace(axes=found.axes[:MOST_KEPT]),
            names=rows.names,
            side=digits().images.shape[1] if s.part == "digits" else side_of(s),
            numbers=rows.numbers,
            plane=(across, up),
            scores=in_blocks(on_plane, rows.values, width=len(rows.names)),
            classes=classes,
            class_names=class_names,
            chosen=chosen,
            chosen_name=name,
            row=rows.values[chosen],
            center=rows.center,
            scale=rows.scale,
            rows=rows.values if is_small_table(s) else None,
        )

    def _limits(self) -> tuple[str, ...]:
        rows, spanned = len(self._rows.values), np.count_nonzero(self._found.variances)
        if spanned >= self.last:
            return ()
        return (
            f"These {ml.count(rows, 'row')} vary in only {ml.count(int(spanned), 'direction')}. "
            "Later components have no variance, and their directions mean nothing.",
        )


def results(s: PcaSettings, frame: TableFrame) -> dict[str, Any]:
    count = len(frame.numbers)
    return {
        "explained_variance_ratio": frame.found.ratios,
        "variances": frame.found.variances,
        "loadings": frame.found.axes[: frame.kept],
        "scores": frame.scores,
        "mean_squared_residual": frame.found.variances[frame.kept :].sum() * (1 - s.ddof / count),
        "rebuilt_row": frame.rebuilt * frame.scale + frame.center,
        "rows_used": count,
    }


def row_results(s: PcaSettings, frame: TableFrame) -> ml.RowResults:
    """The scores on the components kept, and at least on the two that a plot needs."""

    def scores_of(numbers: ml.Ints) -> ml.Floats:
        rows = (s.data.matrix(frame.names, numbers - 1) - frame.center) / frame.scale
        return frame.found.scores(rows, max(frame.kept, 2))

    scores = in_blocks(scores_of, frame.numbers, width=_BLOCK_WIDTH)
    columns = {f"PC{n}": column for n, column in enumerate(scores.T, 1)}
    return ml.RowResults(frame.numbers, columns, tuple(columns), "PCA scores")


@table_cache(maxsize=2)
def _analyzed(
    table: ml.Table, columns: tuple[str, ...], standardize: bool, ddof: int
) -> tuple[ml.Features, Components]:
    rows = ml.Features.from_table(table, columns)
    constant = [columns[n] for n in np.flatnonzero(np.ptp(rows.values, axis=0) == 0)]
    if len(constant) == len(columns):
        raise ml.Problem(
            f"Nothing varies in the chosen columns of {table.name}. "
            "PCA needs at least two different rows."
        )
    if constant:
        named = ml.listing(constant) if len(constant) <= 3 else ml.count(len(constant), "column")
        rows = replace(rows, notices=(*rows.notices, f"Nothing varies in {named}."))
    if standardize:
        values, center, scale = z_scores(rows.values, ddof, out=rows.values)
        rows = replace(rows, values=values, center=center, scale=scale)
    return rows, principal_components(rows.values, ddof)


@cache
def _analyzed_digits(ddof: int) -> tuple[ml.Features, Components]:
    rows = digits().rows
    names = [f"pixel {n + 1}" for n in range(rows.shape[1])]
    return ml.Features.of(rows, names), principal_components(rows, ddof)


def _caption(found: Components, kept: int) -> str:
    if kept == 0:
        return (
            "With no component, every row is reconstructed as the mean. No variance is explained."
        )
    return (
        f"Component {kept} explains {ml.percent(found.ratios[kept - 1], 1)} of the variance. "
        f"The total so far is {ml.percent(found.ratios[:kept].sum(), 1)}."
    )
