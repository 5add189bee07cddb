"""The whole working for a few rows: covariance matrix, eigenvalues and scores."""

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.matrix_listing import add_matrix
from mlexplorer.models.pca import covariance
from mlexplorer.topics.pca import turning
from mlexplorer.topics.pca.experiment import TableFrame
from mlexplorer.topics.pca.settings import PcaSettings


def draw_centered(plot: ml.Plot, s: PcaSettings, frame: TableFrame) -> None:
    assert frame.rows is not None
    plot.note = f"The mean is {ml.place(frame.found.mean * frame.scale + frame.center, 4)}."
    if s.standardize:
        plot.title = "1  Standardized rows"
        plot.note += f" The standard deviations are {ml.place(frame.scale, 4)}."
    centered = frame.rows - frame.found.mean
    add_matrix(plot, centered, _row_names(s, frame), frame.names, rows=frame.numbers)


def draw_covariance(plot: ml.Plot, s: PcaSettings, frame: TableFrame) -> None:
    assert frame.rows is not None
    divisor = "n − 1" if s.ddof else "n"
    plot.note = f"The sums of products are divided by {divisor} = {len(frame.rows) - s.ddof}."
    add_matrix(plot, covariance(frame.rows, s.ddof), frame.names, frame.names)


def draw_eigenvalues(plot: ml.Plot, s: PcaSettings, frame: TableFrame) -> None:
    found, names = frame.found, _component_names(frame)
    values = np.vstack([found.variances, 100 * found.ratios, found.axes.T])
    dropped = range(frame.kept, len(names))
    add_matrix(plot, values, ("λ", "% of variance", *frame.names), names, muted_columns=dropped)


def draw_score_table(plot: ml.Plot, s: PcaSettings, frame: TableFrame) -> None:
    assert frame.rows is not None
    scores, names = frame.found.scores(frame.rows), _component_names(frame)
    dropped = range(frame.kept, len(names))
    add_matrix(plot, scores, _row_names(s, frame), names, rows=frame.numbers, muted_columns=dropped)


def draw_axis_table(plot: ml.Plot, s: PcaSettings, frame: turning.AxisFrame) -> None:
    points, found = frame.points, turning.row_results(s, frame).columns
    if not len(points.xy):
        plot.message = ml.NO_POINTS
        return
    eigenvalues = ml.listing([ml.number(value, 4) for value in frame.variances])
    plot.note = f"The mean is {ml.place(frame.mean, 4)}. The eigenvalues are {eigenvalues}."
    values = np.column_stack([points.xy - frame.mean, *found.values()])
    headers = *(f"{name} − mean" for name in points.axis_names), *found
    add_matrix(plot, values, list(map(str, points.rows)), headers, corner="row", rows=points.rows)


def _row_names(s: PcaSettings, frame: TableFrame) -> list[str]:
    return [ml.row_name(s, number) for number in frame.numbers]


def _component_names(frame: TableFrame) -> list[str]:
    return [f"PC{n + 1}" for n in range(len(frame.found.axes))]
