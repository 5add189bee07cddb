"""k-means' panels."""

from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds import places_control  # noqa: F401 (registers)
from mlexplorer.families.clouds.plots import (
    add_curve_by_k,
    add_point_picker,
    beside_canvas,
    on_canvas,
    plane_axes,
)
from mlexplorer.families.clouds.settings import is_small, point_name
from mlexplorer.models.agreement import purity
from mlexplorer.topics.kmeans import CHOOSE, COLORS, STEPS
from mlexplorer.topics.kmeans.choosing import ScanFrame
from mlexplorer.topics.kmeans.experiment import LloydFrame
from mlexplorer.topics.kmeans.lloyd import ASSIGNED, MOVED, PLACED, STARTED
from mlexplorer.topics.kmeans.marks import CentroidHandle, CentroidTray, Swatches, VoronoiCells
from mlexplorer.topics.kmeans.palette import PaletteFrame
from mlexplorer.topics.kmeans.settings import MOST_CENTROIDS, KMeansSettings, has_labels

_ACTIONS = (
    (ASSIGNED, "assign", ml.Role.TRAINING, ml.Shape.CIRCLE),
    (MOVED, "update", ml.Role.FIT, ml.Shape.SQUARE),
    (PLACED, "placed", ml.Role.CHANGE, ml.Shape.DIAMOND),
)
_COLOR_CELLS = 96  # along each side of the picture of the color cube


@on_canvas
def draw_clusters(plot: ml.Plot, s: KMeansSettings, frame: LloydFrame) -> None:
    plane, state = frame.plane, frame.state
    trail, xy = plane.project(state.trail), plane.points.xy
    xs, ys = trail.T
    if plane.flat:
        plot.add(VoronoiCells(trail[-1]))
    plot.add(ml.GroupedDots(xy, state.labels, rows=plane.points.rows))
    own = state.labels[frame.chosen]
    if own >= 0:
        x, y = np.transpose([xy[frame.chosen], trail[-1, own]])
        plot.add(ml.Curve(x, y, ml.Role.TEXT, weight=ml.Weight.THIN, dashed=True))
    add_point_picker(plot, s, plane, frame.chosen, "drag a centroid, or click a point")
    plot.add(
        ml.Curve(xs, ys, ml.Role.TEXT, weight=ml.Weight.THIN, label="trail"),
        ml.Dots(trail[:-1, :, 0], trail[:-1, :, 1], ml.Role.TEXT, size=ml.Size.SMALL),
        ml.Badges(trail[-1], label="centroid"),
    )

    def placed(j: int, x: float, y: float) -> ml.Edit:
        centroids = list(state.centroids)
        centroids[j : j + 1] = [plane.shifted([*centroids, plane.mean][j], x, y)]
        return {"placed": centroids[:MOST_CENTROIDS]}

    def removed(j: int) -> ml.Edit | None:
        return {"placed": np.delete(state.centroids, j, axis=0)} if len(trail[-1]) > 1 else None

    plot.add(CentroidTray("Add a centroid", partial(placed, len(state.centroids))))
    for j, (x, y) in enumerate(trail[-1]):
        name, move, remove = f"Centroid {j + 1}", partial(placed, j), partial(removed, j)
        plot.add(CentroidHandle(name, x, y, move, grip=ml.Grip.UNSEEN, remove=remove))


def draw_inertia(plot: ml.Plot, s: KMeansSettings, frame: LloydFrame | PaletteFrame) -> None:
    inertias, actions = frame.state.inertias, frame.state.actions
    steps = np.arange(len(inertias))
    plot.axes(
        ml.Axis("step", 0, max(ml.ceiling(steps[-1] + 0.5), 15), whole=True),
        ml.Axis("inertia J", 0, ml.ceiling(1.05 * np.nan_to_num(inertias).max())),
    )
    if frame.state.action == STARTED:
        plot.message = "Assign the points to get an inertia."
    size = ml.Size.NORMAL if len(steps) <= 40 else ml.Size.SMALL
    plot.add(ml.Curve(steps, inertias, ml.Role.NOISE, weight=ml.Weight.THIN))
    for action, name, ink, shape in _ACTIONS:
        if action != PLACED or PLACED in actions:
            done = actions == action
            plot.add(ml.Dots(steps[done], inertias[done], ink, shape, size, label=name))
    plot.hint = "click a step"
    plot.add(ml.step_picker(steps[-1], 0))


@beside_canvas
def draw_sizes(plot: ml.Plot, s: KMeansSettings, frame: LloydFrame) -> None:
    sizes = frame.state.sizes
    if frame.columns != ("x", "y"):
        plot.note = f"A centroid is {ml.bracketed(frame.columns)}, in the units of the data."

    def row(j: int) -> list[str | ml.Cell]:
        size = ml.Cell(f"{sizes[j]:,}", bar=sizes[j] / frame.rows)
        centroid = ml.place(frame.in_data_units[j])
        return [ml.Cell(str(j + 1), j), centroid, size, ml.number(frame.within[j], 4)]

    ml.add_listing(plot, ("j", "centroid", "points", "inertia"), len(sizes), row, words=2)


@beside_canvas
def draw_distances(plot: ml.Plot, s: KMeansSettings, frame: LloydFrame) -> None:
    squares, rows, labels = frame.distances, frame.plane.points.rows, frame.state.labels
    assert squares is not None
    is_nearest = np.isclose(squares, squares.min(axis=1, keepdims=True), rtol=1e-12, atol=0)

    def row(n: int) -> list[str | ml.Cell]:
        cells = (
            ml.Cell(
                ml.number(square * ml.HALF_UP, 6),
                j if is_nearest[n, j] else ml.Role.MUTED,
                float(is_nearest[n, j]),
            )
            for j, square in enumerate(squares[n])
        )
        own = int(labels[n])
        return [point_name(s, rows[n]), *cells, ml.Cell(str(own + 1), own) if own >= 0 else ""]

    centroids = frame.state.centroids
    places = [f"c{j} = {ml.place(each, 4)}" for j, each in enumerate(centroids, 1)]
    plot.note = f"{ml.listing(places)}." if len(places) <= 4 else ""
    for n in np.flatnonzero(is_nearest.sum(axis=1) > 1)[:1]:
        tie = " = ".join(ml.number(square * ml.HALF_UP, 6) for square in squares[n, is_nearest[n]])
        plot.note += f" Point {point_name(s, rows[n])} has a tie, {tie}: the first centroid wins."
    plot.note = plot.note.strip()
    plot.title += ", standardized" * bool(ml.has_table(s) and s.standardize)
    headers = "point", *(f"to c{j + 1}" for j in range(len(centroids))), "cluster"
    ml.add_listing(
        plot,
        headers,
        frame.rows,
        row,
        chosen=frame.chosen,
        choose=lambda n: {"point": int(rows[n])},
        rows=rows,
    )


@beside_canvas
def draw_truth(plot: ml.Plot, s: KMeansSettings, frame: LloydFrame) -> None:
    points, known = frame.plane.points, frame.supervised
    plane_axes(plot, frame.plane)
    if known is None or points.labels is None:
        plot.message = "None of these points has a label."
        return
    plot.note = f"The nearest class mean has an accuracy of {ml.percent(known.accuracy)}."
    if frame.counts.any():
        plot.note += f" The clusters have a purity of {ml.percent(purity(frame.counts))}."
    size = ml.size_for(4 * frame.rows)
    for n in known.classes.tolist():
        x, y = points.xy[members := points.labels == n].T
        ink = len(frame.state.centroids) + n  # a color that no cluster has
        name, rows = points.label_names[n], points.rows[members]
        plot.add(ml.Dots(x, y, ink, ml.shape_of(n), size, label=name, rows=rows))
    x, y = frame.plane.project(known.means).T
    plot.add(ml.Dots(x, y, ml.Role.TEXT, ml.Shape.CROSS, ml.Size.LARGE, label="class mean"))


@beside_canvas
def draw_agreement(plot: ml.Plot, s: KMeansSettings, frame: LloydFrame) -> None:
    counts = frame.counts

    def row(j: int) -> list[str | ml.Cell]:
        cells = (ml.Cell(f"{n:,}", bar=n / max(counts[j].sum(), 1)) for n in counts[j])
        return [ml.Cell(str(j + 1), j), *cells]

    ml.add_listing(plot, ("cluster", *frame.plane.points.label_names), len(counts), row)


@on_canvas
def draw_scanned(plot: ml.Plot, s: KMeansSettings, frame: ScanFrame) -> None:
    plane, centroids = frame.plane, frame.plane.project(frame.centroids)
    if plane.flat and len(centroids):
        plot.add(VoronoiCells(centroids))
    plot.add(ml.GroupedDots(plane.points.xy, frame.labels, rows=plane.points.rows))
    add_point_picker(plot, s, plane, frame.chosen, "click a point")
    plot.add(ml.Badges(centroids, label="centroid"))


@beside_canvas
def draw_elbow(plot: ml.Plot, s: KMeansSettings, frame: ScanFrame) -> None:
    axis = ml.Axis("inertia J", 0, ml.ceiling(1.05 * frame.inertias[0]))
    add_curve_by_k(plot, s.shown_k, frame.inertias, axis, lower_is_better=True)


@beside_canvas
def draw_silhouette_by_k(plot: ml.Plot, s: KMeansSettings, frame: ScanFrame) -> None:
    add_curve_by_k(plot, s.shown_k, frame.mean_silhouettes, ml.Axis("mean silhouette", 0, 1.03))


@beside_canvas
def draw_silhouettes(plot: ml.Plot, s: KMeansSettings, frame: ScanFrame) -> None:
    scores, labels = frame.scores, frame.score_labels
    plot.axes(
        ml.Axis("points, by cluster", 0, max(len(scores), 1), ticks={}),
        ml.Axis("silhouette s", -0.3, 1),
    )
    if np.isnan(scores).all():
        plot.message = "Silhouettes need two clusters or more."
        return
    first = 0
    for j in np.unique(labels).tolist():
        own = np.sort(scores[labels == j])[::-1]
        at = np.linspace(0, len(own), min(len(own) + 1, 60))
        heights = own.take(at.astype(int), mode="clip")
        plot.add(ml.Band(first + at, 0, heights, j, ml.Opacity.HALF))
        first += len(own)
    plot.add(ml.Rule(y=scores.mean(), ink=ml.Role.TEXT, dashed=True, text="mean"))


def draw_original(plot: ml.Plot, s: KMeansSettings, frame: PaletteFrame) -> None:
    plot.space(s.data.width, s.data.height)
    plot.add(ml.Image(s.data.color, smooth=True))


def draw_reduced(plot: ml.Plot, s: KMeansSettings, frame: PaletteFrame) -> None:
    plot.title = f"In {ml.count(len(frame.palette), 'color')}"
    plot.space(s.data.width, s.data.height)
    plot.add(ml.Image(frame.palette.take(frame.indices, axis=0), smooth=True))


def draw_cube(plot: ml.Plot, s: KMeansSettings, frame: PaletteFrame) -> None:
    plot.axes(ml.Axis("red", -12, 268), ml.Axis("blue", -12, 268), equal=True)
    cells = np.zeros((_COLOR_CELLS, _COLOR_CELLS, 4), np.uint8)
    red, _, blue = frame.fitted.T.astype(int) * _COLOR_CELLS // 256
    cells[_COLOR_CELLS - 1 - blue, red] = np.insert(frame.fitted, 3, 255, axis=1)
    trail = frame.state.trail
    reds, _, blues = trail.T
    plot.add(
        ml.Image(cells, (0, 0, 256, 256)),
        ml.Curve(reds, blues, ml.Role.TEXT, weight=ml.Weight.HAIR, label="trail"),
        Swatches(trail[-1][:, [0, 2]], frame.palette, label="centroid"),
    )


def _revealed(s: KMeansSettings) -> bool:
    return s.reveal and has_labels(s)


def _hidden(s: KMeansSettings) -> bool:
    return not _revealed(s)


def _worked(s: KMeansSettings) -> bool:
    return _hidden(s) and is_small(s)


_STEP_DETAILS = ml.Column[KMeansSettings, LloydFrame](
    ml.Panel("distances", "Squared distances", draw_distances, weight=2.4, when=_worked),
    ml.Panel(
        "inertia",
        "Inertia by step",
        beside_canvas(draw_inertia),
        weight=1.9,
        when=lambda s: _hidden(s) and not _worked(s),
    ),
    ml.Panel("sizes", "Each cluster", draw_sizes, 2, least=(340, 170), when=_hidden),
    ml.Panel("truth", "The true labels", draw_truth, weight=2.2, when=_revealed),
    ml.Panel("agreement", "Clusters by label", draw_agreement, 2, least=(400, 170), when=_revealed),
)
_SCANNED = ml.Column[KMeansSettings, ScanFrame](
    ml.Panel("clusters", "The clusters", draw_scanned, weight=2.6),
    ml.Panel("silhouettes", "Each point’s silhouette", draw_silhouettes, 2, least=(300, 190)),
    weight=1.3,
)
_BY_K = ml.Column[KMeansSettings, ScanFrame](
    ml.Panel("elbow", "Inertia by k: the elbow", draw_elbow),
    ml.Panel("by k", "Mean silhouette by k", draw_silhouette_by_k),
)
_REDUCED = ml.Column[KMeansSettings, PaletteFrame](
    ml.Panel("reduced", "The quantized image", draw_reduced, weight=2.4),
    ml.Panel("inertia", "Inertia by step", draw_inertia, 3, least=(400, 200)),
    weight=1.3,
)
_ORIGINAL = ml.Column[KMeansSettings, PaletteFrame](
    ml.Panel("original", "The original image", draw_original),
    ml.Panel("cube", "Pixels as points, green left out", draw_cube, 2, 1.15, (380, 330)),
)
_CLUSTERS = ml.Panel("clusters", "The clusters", draw_clusters, weight=1.5)

VIEWS = [
    ml.View(STEPS, ml.Row(_CLUSTERS, _STEP_DETAILS)),
    ml.View(CHOOSE, ml.Row(_SCANNED, _BY_K)),
    ml.View(COLORS, ml.Row(_REDUCED, _ORIGINAL)),
]
