"""The panels of choosing a model."""

from dataclasses import replace
from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.curves.plots import residuals
from mlexplorer.topics.model_selection import BOOTSTRAP, CHOOSE, bootstrap_view
from mlexplorer.topics.model_selection.experiment import (
    Phase,
    SelectionFrame,
    fold_word,
)
from mlexplorer.topics.model_selection.roles import add_draws, add_folds, add_roles
from mlexplorer.topics.model_selection.settings import SelectionSettings

_MOST_RESIDUALS = 200
_test_dots = partial(ml.Dots, ink=ml.Role.TEST, shape=ml.Shape.TRIANGLE, label="test")


def draw_fit(plot: ml.Plot, s: SelectionSettings, frame: SelectionFrame) -> None:
    opened, size = frame.phase is Phase.TEST, ml.size_for(len(frame.points.ids))
    xy = np.column_stack([frame.x, frame.y])
    add_roles(plot, s, frame.points, frame.rows, xy, frame.counts, "validation")
    if len(frame.tests):
        opacity, label = (ml.Opacity.SOLID, "test") if opened else (ml.Opacity.HALF, "test, unused")
        x, y = frame.tests.T
        plot.add(
            _test_dots(
                x,
                y,
                size=size,
                hollow=not opened,
                opacity=opacity,
                label=label,
                rows=frame.test_rows,
            )
        )
    if frame.curve is None:
        return
    which = f"{fold_word(s)} {frame.fold + 1:,}" if frame.phase < Phase.REFIT else "refitted"
    plot.title = f"The fit: {frame.name}, {which}"
    if len(frame.scored) <= _MOST_RESIDUALS:
        plot.add(residuals(frame.scored, ml.Role.TEST if opened else ml.Role.VALIDATION))
    plot.add(ml.Curve(frame.grid, frame.curve, ml.Role.FIT, label="fit"))


def draw_strip(plot: ml.Plot, s: SelectionSettings, frame: SelectionFrame) -> None:
    fold = frame.fold if Phase.SCORE <= frame.phase <= Phase.PICK else None
    if s.method == "bootstrap":
        plot.title = "All points" if frame.phase > Phase.PICK else f"Resample {frame.fold + 1:,}"
        add_draws(plot, frame.points, frame.rows, frame.x, frame.counts)
    else:
        add_folds(plot, frame.strip, fold_word(s), fold)


def draw_table(plot: ml.Plot, s: SelectionSettings, frame: SelectionFrame) -> None:
    candidates, folds = frame.errors.shape
    first, rows = frame.strip.first, len(frame.strip.counts)
    gap = 0.25 if folds > 1 else -1  # one split is its own mean
    ticks = {n + 0.5: f"{first + n + 1:,}" for n in range(rows)} | {
        rows + gap + 0.5: "mean" if folds > 1 else "1"
    }
    plot.axes(_candidate_axis(frame), ml.Axis(fold_word(s), rows + gap + 1, 0, ticks=ticks))
    high = float(np.var(frame.y)) or 1
    unit = 1 if 0.1 <= high < 300 else 10 ** (np.floor(np.log10(high)) - 1)
    plot.hint = "click a cell"
    notes = [f"In units of {ml.number(unit)}."] * bool(unit != 1)
    plot.note = " ".join(notes + [f"The mean is of all {folds:,}."] * (rows < folds))

    write, terse = partial(_written, unit), partial(_written_tersely, unit)
    names = [replace(frame, candidate=n).name for n in range(candidates)]
    cells = partial(
        ml.Heat,
        high=high,
        ink=ml.Role.VALIDATION,
        write=write,
        terse=terse,
        column_names=names,
        quantity="validation error",
    )
    fold_names = [f"{fold_word(s)} {first + n + 1:,}" for n in range(rows)]
    plot.add(
        cells(
            frame.errors[:, first : first + rows].T,
            box=(-0.5, 0, candidates, rows),
            row_names=fold_names,
        )
    )
    if folds > 1:
        plot.add(
            cells(frame.means[None], box=(-0.5, rows + gap, candidates, 1), row_names=["mean"])
        )
    if frame.phase:
        top = frame.fold - first if frame.best is None else rows + gap
        plot.add(ml.Outline((frame.candidate - 0.5, top, 1, 1), ml.Role.SELECTION, halo=False))

    def go(x: float, y: float) -> ml.Edit:
        fold = int(np.clip(first + np.floor(y), 0, folds - 1))
        return {"step": int(np.clip(round(x), 0, candidates - 1)) * folds + fold + 1}

    plot.add(ml.Pick("Cell", frame.candidate, frame.fold - first + 0.5, go, (1, 1)))


def draw_errors(plot: ml.Plot, s: SelectionSettings, frame: SelectionFrame) -> None:
    places, variance = np.arange(len(frame.means)), float(np.var(frame.y)) or 1
    top = ml.ceiling(2.5 * max(variance, frame.lowest))
    bottom = ml.ceiling(max(frame.lowest / 10, top / 1e5))
    plot.axes(
        _candidate_axis(frame),
        ml.Axis("mean squared error", min(bottom, top / 30), top, log=True),
    )
    if (best := frame.best) is not None:
        plot.note = "An error of 0 lies below the chart." if frame.lowest == 0 else ""
        avoid = (places, frame.means), (places, frame.training)
        plot.add(ml.Zone(best - 0.5, best + 0.5, "best", ml.Role.SELECTION, avoid, strong=True))
    if frame.errors.shape[1] > 1:
        each = frame.errors[:, frame.strip.first : frame.strip.first + len(frame.strip.counts)]
        plot.add(
            ml.Dots(
                places[:, None],
                each,
                ml.Role.VALIDATION,
                size=ml.Size.SMALL,
                opacity=ml.Opacity.HALF,
                label=f"one {fold_word(s)}",
            )
        )
    for errors, ink, shape, name in (
        (frame.training, ml.Role.TRAINING, ml.Shape.CIRCLE, "training"),
        (frame.means, ml.Role.VALIDATION, ml.Shape.SQUARE, "validation"),
    ):
        plot.add(
            ml.Curve(places, errors, ink, silent=True),
            ml.Dots(places, errors, ink, shape, label=name),
        )
    plot.add(ml.OffChart(places, frame.means, ml.Role.VALIDATION))
    if frame.test_error is not None:
        plot.add(
            _test_dots(frame.candidate, frame.test_error, size=ml.Size.LARGE),
            ml.OffChart(frame.candidate, frame.test_error, ml.Role.TEST),
        )


def _written(unit: float, error: float) -> str:
    value = error / unit
    return ">999" if value >= 999.5 else ml.fixed(value, 2 if value < 9.995 else int(value < 99.95))


def _written_tersely(unit: float, error: float) -> str:
    value = error / unit
    if value < 0.995:
        return ml.fixed(value, 2).lstrip("0")
    return "99+" if value >= 99.5 else ml.fixed(value, int(value < 9.95))


def _candidate_axis(frame: SelectionFrame) -> ml.Axis:
    count = len(frame.means)
    if frame.strengths is None:
        return ml.Axis("degree", -0.5, count - 0.5, ticks={n: str(n) for n in range(count)})
    powers = np.rint(np.log10(frame.strengths)).astype(int)
    ticks: dict[float, str] = {n: f"10{ml.raised(power)}" for n, power in enumerate(powers)}
    return ml.Axis("regularization strength λ", -0.5, count - 0.5, ticks=ticks)


VIEWS = [
    ml.View(
        CHOOSE,
        ml.Row(
            ml.Column(
                ml.Panel("fit", "The points", draw_fit, priority=0, weight=1.25),
                ml.Panel("strip", "Each point’s role", draw_strip, priority=0),
            ),
            ml.Column(
                ml.Panel(
                    "errors",
                    "Training and validation error",
                    draw_errors,
                    priority=0,
                    weight=1.25,
                    least=(270, 240),
                ),
                ml.Panel("table", "Each fold’s validation error", draw_table, priority=0),
                weight=1.2,
            ),
        ),
    ),
    ml.View(BOOTSTRAP, bootstrap_view.LAYOUT),
]
