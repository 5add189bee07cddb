"""PCA's layouts, and the panels of a table's components."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds.settings import MOST_WORKED
from mlexplorer.families.feature_tables import PALE_HIGH, is_small_table
from mlexplorer.topics.pca import AXIS, DIGITS, TABLE, axis_view, working
from mlexplorer.topics.pca.experiment import TableFrame
from mlexplorer.topics.pca.settings import MOST_KEPT, PcaSettings

_MOST_COLUMNS = 8
_MOST_LOADINGS = 6
_PICTURES = 12  # on a page of the gallery


def draw_scores(plot: ml.Plot, s: PcaSettings, frame: TableFrame) -> None:
    across, up = (
        ml.Axis(f"PC{n + 1}, {ml.percent(frame.found.ratios[n], 1)}", *ml.padded(scores))
        for n, scores in zip(frame.plane, frame.scores.T, strict=True)
    )
    plot.axes(across, up, equal=True)
    plot.hint = "click a row"
    ml.add_classes(plot, frame.scores, frame.classes, frame.class_names, rows=frame.numbers)
    ml.add_class_tags(plot, frame.scores, frame.classes, frame.class_names)
    plot.add(
        ml.Ring(*frame.scores[frame.chosen], label="chosen"),
        ml.PointPick(
            "Chosen row", frame.scores, frame.chosen, lambda n: {"row": int(frame.numbers[n])}
        ),
    )


def draw_scree(plot: ml.Plot, s: PcaSettings, frame: TableFrame) -> None:
    ratios = 100 * frame.found.ratios[:MOST_KEPT]
    order, totals, kept = np.arange(len(ratios)) + 1, np.cumsum(ratios), frame.kept
    across = ml.Axis("component", 0.4, len(ratios) + 0.6, whole=True)
    plot.axes(across, ml.Axis("% of variance", 0, 116))
    plot.hint, half = "click a component", ml.Opacity.HALF
    names = [f"PC{n}" for n in order]
    plot.add(
        ml.Bars(
            order[kept:],
            ratios[kept:],
            ml.Role.NOISE,
            opacity=half,
            label="dropped",
            names=names[kept:],
        ),
        ml.Bars(order[:kept], ratios[:kept], ml.Role.FIT, label="kept", names=names),
        ml.Curve(order, totals, ml.Role.TRAINING, weight=ml.Weight.THIN, label="cumulative"),
        ml.Pick("Components kept", max(kept, 1), 50, lambda x, y: _keeping(x), (1, 0)),
    )
    if kept:
        plot.add(ml.Ring(kept, totals[kept - 1]))


def draw_loadings(plot: ml.Plot, s: PcaSettings, frame: TableFrame) -> None:
    if frame.side:
        _draw_eigenpictures(plot, frame)
        return
    axes = frame.found.axes[:_MOST_LOADINGS]
    shown = _largest(np.abs(axes[list(np.minimum(frame.plane, len(axes) - 1))]).max(axis=0))
    if len(shown) < len(frame.names):
        plot.note = f"The {len(shown)} of {len(frame.names):,} columns with the largest loadings."
    components = ml.Axis("", 0, len(axes), ticks={n + 0.5: f"PC{n + 1}" for n in range(len(axes))})
    plot.axes(components, _column_axis(frame, shown))
    loadings = ml.Heat(
        axes[:, shown].T,
        PALE_HIGH,
        write=lambda v: ml.fixed(v, 2),
        row_names=[frame.names[c] for c in shown],
        column_names=[f"PC{n + 1}" for n in range(len(axes))],
        quantity="loading",
        label="negative to positive",
    )
    plot.add(loadings)


def draw_rebuilt(plot: ml.Plot, s: PcaSettings, frame: TableFrame) -> None:
    plot.title = f"Reconstruction of {frame.chosen_name}"
    if frame.side:
        row, rebuilt = (v * frame.scale + frame.center for v in (frame.row, frame.rebuilt))
        pictures = np.array([row, rebuilt, row - rebuilt]).reshape(3, frame.side, frame.side)
        captions = "original", f"k = {frame.kept}", "residual"
        plot.add(ml.Gallery(pictures, captions, float(np.abs(row).max()) or 1))
        return
    row, rebuilt = frame.row - frame.found.mean, frame.rebuilt - frame.found.mean
    shown = _largest(np.abs(row))
    if len(shown) < len(row):
        plot.note = f"The {len(shown)} of {len(row):,} columns farthest from their mean."
    typical = 2.5 * np.sqrt(frame.found.variances.sum() / len(row))
    reach = ml.ceiling(1.05 * max(typical, float(np.linalg.norm(row))))
    unit = "z-score" if s.standardize else "difference from the mean"
    plot.axes(ml.Axis(unit, -reach, reach), _column_axis(frame, shown))
    row, rebuilt, y = row[shown], rebuilt[shown], np.arange(len(shown)) + 0.5
    names, half = [frame.names[c] for c in shown], ml.Opacity.HALF
    plot.add(
        ml.Rule(x=0, ink=ml.Role.NOISE, weight=ml.Weight.HAIR),
        ml.Bars(y, rebuilt, ml.Role.FIT, 0, 0.6, half, True, names=names, label="reconstructed"),
        ml.Segments(rebuilt, y, row, y, axis_view.LOST, label="residual"),
        ml.Dots(
            row, y, ml.Role.TRAINING, ml.Shape.CIRCLE, ml.Size.NORMAL, names=names, label="actual"
        ),
    )


def _draw_eigenpictures(plot: ml.Plot, frame: TableFrame) -> None:
    """The page of components that holds the latest one, each with the chosen row's score."""
    first = max(frame.kept - 1, 0) // _PICTURES * _PICTURES
    axes = frame.found.axes[first : first + _PICTURES]
    scores = axes @ (frame.row - frame.found.mean)
    plot.title, plot.hint = f"Components {first + 1} to {first + len(axes)}", "click one"
    gallery = ml.Gallery(
        axes.reshape(-1, frame.side, frame.side),
        [f"× {ml.number(z, 2)}" if first + n < frame.kept else "" for n, z in enumerate(scores)],
        ink=ml.Role.FIT,
        chosen=frame.kept - first - 1,
        label="loading; below: × score",
    )
    plot.add(gallery, ml.GalleryPick("Components kept", gallery, lambda n: _keeping(first + n + 1)))


def _keeping(components: float) -> ml.Edit:
    return {"components": components, "step": ml.END}


def _largest(sizes: ml.Floats) -> ml.Ints:
    return np.sort(np.argsort(-sizes, kind="stable")[:_MOST_COLUMNS])


def _column_axis(frame: TableFrame, shown: ml.Ints) -> ml.Axis:
    return ml.Axis("", len(shown), 0, ticks={n + 0.5: frame.names[c] for n, c in enumerate(shown)})


def _is_large(s: PcaSettings) -> bool:
    return not is_small_table(s)


def _has_few_points(s: PcaSettings) -> bool:
    return ml.has_table(s) and s.data.row_count <= MOST_WORKED


def _worked(
    name: str,
    title: str,
    draw: Callable[[ml.Plot, PcaSettings, TableFrame], None],
    weight: float = 1,
) -> ml.Panel[PcaSettings, TableFrame]:
    return ml.Panel(name, title, draw, weight=weight, least=(200, 120), when=is_small_table)


_SCORES = ml.Panel("scores", "Scores", draw_scores, weight=1.7)
_SCREE = ml.Panel("scree", "Scree plot", draw_scree, priority=2, least=(270, 170), when=_is_large)
_LOADINGS = ml.Panel("loadings", "Loadings", draw_loadings, when=_is_large)
_REBUILT = ml.Panel(  # high enough to name each of its columns
    "rebuilt", "Reconstruction of a row", draw_rebuilt, priority=3, least=(240, 280), when=_is_large
)

VIEWS = [
    ml.View(
        AXIS,
        ml.Row(
            ml.Panel("cloud", "The axis through the cloud", axis_view.draw_cloud, weight=1.5),
            ml.Column(
                ml.Panel(
                    "trade", "Explained and residual variance", axis_view.draw_variances, weight=1.6
                ),
                ml.Panel(
                    "projections",
                    "Histogram of the scores",
                    axis_view.draw_projections,
                    2,
                    when=lambda s: not _has_few_points(s),
                ),
                ml.Panel(
                    "working",
                    "Each point",
                    working.draw_axis_table,
                    weight=1.5,
                    when=_has_few_points,
                ),
            ),
        ),
    ),
    ml.View(
        TABLE,
        ml.Row(
            ml.Column(
                _SCORES, _SCREE, _worked("centered", "1  Centered rows", working.draw_centered, 1.7)
            ),
            ml.Column(
                _LOADINGS,
                _REBUILT,
                _worked("covariance", "2  Covariance matrix C", working.draw_covariance),
                _worked(
                    "eigenvalues", "3  Eigenvalues and eigenvectors", working.draw_eigenvalues, 1.4
                ),
                _worked("score table", "4  Scores", working.draw_score_table, 1.4),
                weight=1.05,
            ),
        ),
    ),
    ml.View(
        DIGITS,
        ml.Row(
            ml.Column(_SCORES, _SCREE),
            ml.Column(
                replace(_LOADINGS, weight=1.7), replace(_REBUILT, priority=1, least=(240, 150))
            ),
        ),
    ),
]
