"""DBSCAN's panels."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds.parts import cross_counts
from mlexplorer.families.clouds.plots import add_point_picker, beside_canvas, is_picking, on_canvas
from mlexplorer.families.clouds.settings import is_small, point_name
from mlexplorer.topics.dbscan import EXPAND
from mlexplorer.topics.dbscan.experiment import DensityFrame
from mlexplorer.topics.dbscan.reach import Neighborhoods
from mlexplorer.topics.dbscan.settings import DbscanSettings, default_eps

_MOST_DISCS = 1500
_MOST_NAMED = 12


@on_canvas
def draw_clusters(plot: ml.Plot, s: DbscanSettings, frame: DensityFrame) -> None:
    plane, labels, size = frame.plane, frame.labels, ml.size_for(frame.rows)
    xy, rows, spreading = plane.points.xy, plane.points.rows, frame.core & (labels >= 0)
    if plane.flat and frame.rows <= _MOST_DISCS:
        plot.add(Neighborhoods(xy[spreading], labels[spreading], s.eps, label="within ε of core"))
    if frame.parents is not None and not frame.finished:
        (x0, y0), (x1, y1) = xy[frame.parents[frame.fresh]].T, xy[frame.fresh].T
        ring = ml.Size.LARGE if size is ml.Size.NORMAL else ml.Size.NORMAL
        plot.add(
            ml.Segments(x0, y0, x1, y1, ml.Role.CHANGE, weight=ml.Weight.THIN, still=True),
            ml.Dots(x1, y1, ml.Role.CHANGE, size=ring, silent=True, still=True),
        )
    for name, kind in ("core", frame.core), ("border", frame.border):
        own, shapes = xy.compress(kind, axis=0), np.zeros(kind.sum(), int)
        plot.add(
            ml.GroupedDots(
                own, labels[kind], shapes, size, name == "border", label=name, rows=rows[kind]
            )
        )
    others = (labels < 0) & ~frame.core
    (x, y), rows = xy.compress(others, axis=0).T, rows[others]
    if frame.finished:
        plot.add(ml.Dots(x, y, ml.Role.TRAINING, ml.Shape.CROSS, size, label="noise", rows=rows))
    else:
        small = ml.size_for(4 * frame.rows)
        plot.add(
            ml.Dots(x, y, ml.Role.NOISE, ml.Shape.DIAMOND, small, label="not reached", rows=rows)
        )
    hint = "point anywhere to count; " * plane.flat + "click a point"
    add_point_picker(plot, s, plane, frame.chosen, hint)
    if plane.flat:
        x, y = xy[frame.chosen]
        plot.add(ml.Disc(x, y, s.eps, ml.Role.TEXT, None))
    if plane.flat and is_picking(s, plane):
        plot.hover = partial(_counted_circle, s.eps, xy)
    for label in np.argsort(-np.bincount(labels + 1)[1:], kind="stable")[:_MOST_NAMED].tolist():
        x, y = xy[np.where(labels == label, xy[:, 1], -np.inf).argmax()]
        plot.add(ml.Label(x, y, str(label + 1), label, ml.Anchor.ABOVE, ml.Font.BOLD, shifts=0))


def _counted_circle(eps: float, xy: ml.Floats, x: float, y: float) -> Sequence[ml.Mark]:
    inside = f"{np.count_nonzero(np.hypot(xy[:, 0] - x, xy[:, 1] - y) <= eps):,} within ε"
    label = ml.Label(x, y + eps, inside, anchor=ml.Anchor.ABOVE, clear_of=ml.Size.SPECK)
    return ml.Disc(x, y, eps, ml.Role.TEXT), label


@beside_canvas
def draw_distances(plot: ml.Plot, s: DbscanSettings, frame: DensityFrame) -> None:
    knee = frame.k_distances[int(0.9 * len(frame.k_distances))]
    top = min(3 * knee, 1.5 * frame.k_distances[-1]) if 0 < knee < np.inf else 4.2 * default_eps(s)
    plot.axes(
        ml.Axis("points, sorted", 0, 1.02 * frame.rows, whole=True),
        ml.Axis(f"k-distance, for k = {s.min_points}", 0, top),
    )
    plot.hint = "drag ε"
    dense = frame.k_distances <= s.eps
    if dense.any():
        plot.add(ml.Zone(0, frame.ranks[dense][-1], "core", ml.Role.FIT))
    if np.isfinite(frame.k_distances[0]):
        plot.add(ml.Curve(frame.ranks, frame.k_distances, ml.Role.FIT, names=["k-distance"]))
    elif np.isnan(frame.k_distances[0]):
        plot.message = "Measuring…"
    else:
        plot.message = f"There are fewer than {s.min_points} points."
    x, y, text = 0.1 * frame.rows, min(s.eps, top), f"ε = {ml.number(s.eps)}"
    text += " ↑" * bool(s.eps > top)  # the axis suits the curve, however large ε is
    anchor = ml.Anchor.BELOW_RIGHT if y > 0.85 * top else ml.Anchor.ABOVE_RIGHT
    plot.add(ml.Label(x, y, text, ml.Role.SELECTION, anchor, ml.Font.BOLD))

    def drag(x: float, y: float) -> ml.Edit:
        return {"eps": float(f"{min(max(y, top / 200), 0.995 * top):.3g}")}

    plot.add(ml.Handle("Radius ε", 0, y, drag, grip=ml.Grip.HORIZONTAL_LINE, anywhere=True))


@beside_canvas
def draw_sizes(plot: ml.Plot, s: DbscanSettings, frame: DensityFrame) -> None:
    if not frame.clusters:
        plot.message = (
            "There is no core point. Raise ε." if frame.finished else "There is no cluster yet."
        )
        return
    sizes, cores = (np.bincount(n + 1)[1:] for n in (frame.labels, frame.labels[frame.core]))
    counts = cross_counts(frame.labels, frame.clusters, frame.plane)
    names = frame.plane.points.label_names
    order = np.argsort(-sizes, kind="stable")

    def row(n: int) -> list[str | ml.Cell]:
        j = int(order[n])
        mostly = [names[counts[j].argmax()] if counts[j].any() else ""] if names else []
        core = ml.Cell(f"{cores[j]:,}", bar=cores[j] / frame.rows)
        return [ml.Cell(str(j + 1), j), *mostly, core, f"{sizes[j] - cores[j]:,}"]

    headers = ("cluster", *["most common label"] * bool(names), "core", "border")
    ml.add_listing(plot, headers, frame.clusters, row, words=len(headers) - 2)


@beside_canvas
def draw_neighbors(plot: ml.Plot, s: DbscanSettings, frame: DensityFrame) -> None:
    neighbors, rows = frame.neighbors, frame.plane.points.rows
    assert neighbors is not None
    names = np.array([point_name(s, row) for row in rows])
    kinds = np.select([frame.core, frame.border, frame.noise], ["core", "border", "noise"], "")

    def row(n: int) -> list[str | ml.Cell]:
        own, listed = int(frame.labels[n]), names[neighbors[n]]
        kind = ml.Cell(f"{kinds[n]} of {own + 1}", own) if own >= 0 else str(kinds[n])
        return [str(names[n]), ", ".join(listed), kind, str(len(listed))]

    plot.title += ", standardized" * bool(ml.has_table(s) and s.standardize)
    ml.add_listing(
        plot,
        ("x", "N(x)", "kind", "count"),
        frame.rows,
        row,
        words=3,
        chosen=frame.chosen,
        choose=lambda n: {"point": int(rows[n])},
        rows=rows,
    )


VIEWS = [
    ml.View(
        EXPAND,
        ml.Row(
            ml.Panel("clusters", "The clusters", draw_clusters, weight=1.5),
            ml.Column(
                ml.Panel(
                    "neighbors", "Neighbors within ε", draw_neighbors, weight=3, when=is_small
                ),
                ml.Panel("distances", "Sorted k-distances", draw_distances, weight=2.2),
                ml.Panel(
                    "sizes",
                    "The largest clusters",
                    draw_sizes,
                    2,
                    least=(360, 170),
                    when=lambda s: not is_small(s),
                ),
            ),
        ),
    )
]
