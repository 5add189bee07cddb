"""Ridge and lasso's panels."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.curves.plots import cased_truth
from mlexplorer.families.regression.plots import (
    add_curve_fit,
    add_fit,
    add_weight_bars,
    bar_xy,
    fit_grid,
    weight_axis,
)
from mlexplorer.topics.ridge_lasso import FIT, TABLE
from mlexplorer.topics.ridge_lasso.experiment import PenalizedFrame, other_penalty
from mlexplorer.topics.ridge_lasso.paths import zeros
from mlexplorer.topics.ridge_lasso.settings import NAMES, RidgeLassoSettings
from mlexplorer.topics.ridge_lasso.sparsity import TableFrame

_MOST_NAMED = 8
_NOTE_LETTERS = 38
_LEAST_NAMED = 0.15  # of the largest weight
_NOT_CERTIFIED = ml.Cell("not certified", ml.Role.MUTED)


_optimum = partial(ml.Dots, ink=ml.Role.TRUTH, shape=ml.Shape.DIAMOND)


def draw_fit(plot: ml.Plot, s: RidgeLassoSettings, frame: PenalizedFrame) -> None:
    data = frame.data
    if data.points and frame.paths.unpenalized:
        grid = fit_grid(data)
        unpenalized = frame.paths.unpenalized.predict(grid)[-1]
        ml.add_point_tool(plot, data.points, s.tool)
        if frame.is_unpenalized:
            add_curve_fit(plot, data, unpenalized, "no penalty")
            return
        plot.add(
            ml.Curve(grid, unpenalized, ml.Role.NOISE, weight=ml.Weight.THIN, label="no penalty")
        )
    add_fit(plot, data, frame.weights, NAMES[s.penalty])


def draw_weights(plot: ml.Plot, s: RidgeLassoSettings, frame: PenalizedFrame) -> None:
    largest = max(frame.paths.largest, np.abs(frame.weights).max())
    axis = weight_axis(largest, frame.data)
    places = add_weight_bars(plot, frame.data, frame.weights, axis, NAMES[s.penalty], s.weight)
    if frame.descent is None:
        weights, ink, label = frame.other_optimum, ml.Role.TRAINING, NAMES[other_penalty(s)]
    else:
        weights, ink, label = frame.optimum.weights, ml.Role.TRUTH, "optimum"
    if frame.descent is None or frame.optimum.certified:
        x, y = bar_xy(frame.data, places, weights)
        names = [f"{name}, {label}" for name in frame.data.labels]
        plot.add(_optimum(x, y, ink=ink, size=ml.Size.SMALL, label=label, names=names))


def draw_paths(plot: ml.Plot, s: RidgeLassoSettings, frame: PenalizedFrame) -> None:
    strengths, paths, chosen = frame.paths.strengths, frame.paths.weights.T, s.weight - 1
    names = frame.data.labels
    _add_strength_axes(plot, s, frame, weight_axis(frame.paths.largest, frame.data))
    nonzero = np.pad(paths != 0, ((0, 0), (1, 1)))
    lifted = np.where(nonzero[:, :-2] | nonzero[:, 1:-1] | nonzero[:, 2:], paths, np.nan)
    # The weights that are in use stand out, so that they can be followed through the others.
    used, curves = frame.optimum.weights != 0, partial(ml.Curve, strengths, names=names, still=True)
    weight = ml.Weight.THIN if len(paths) <= 20 else ml.Weight.HAIR
    plot.add(ml.Rule(y=0, ink=ml.Role.NOISE, weight=ml.Weight.HAIR))
    if s.penalty == "l1":
        plot.note = plot.note or _zeros_named(names, used)
    if not used.all():
        unused = np.where(used[:, None], np.nan, lifted)
        plot.add(curves(unused, ml.Role.NOISE, weight=ml.Weight.HAIR, label="0 at this λ"))
    plot.add(
        curves(np.where(used[:, None], lifted, np.nan), ml.Role.FIT, weight=weight, label="not 0"),
        ml.Curve(strengths, paths[chosen], ml.Role.SELECTION, label=names[chosen]),
    )
    if not frame.data.points:
        for n in np.argsort(-np.abs(paths[:, 0]))[:_MOST_NAMED]:
            if abs(paths[n, 0]) > _LEAST_NAMED * frame.paths.largest:
                anchor = ml.Anchor.ABOVE_RIGHT if paths[n, 0] > 0 else ml.Anchor.BELOW_RIGHT
                at = strengths[0], paths[n, 0]
                plot.add(ml.Label(*at, names[n], anchor=anchor, clear_of=ml.Size.SPECK, shifts=0))


def _zeros_named(names: Sequence[str], used: np.ndarray) -> str:
    """As many names as fit on a line, so that the chart holds still while λ is dragged."""
    unused = [name for name, is_used in zip(names, used, strict=True) if not is_used]
    if len(unused) in (0, len(names)):
        return f"{'All weights are' if unused else 'No weight is'} 0 at this λ."
    letters = np.cumsum([len(name) + len(", ") for name in unused])
    room = _NOTE_LETTERS if letters[-1] <= _NOTE_LETTERS else _NOTE_LETTERS - len(" and 9 more")
    fit = int(np.sum(letters <= room))
    if fit == 0:
        return f"{ml.count(len(unused), 'weight is', 'weights are')} 0 at this λ."
    more = [f"{len(unused) - fit:,} more"] * (fit < len(unused))
    return f"Exactly 0: {ml.listing(unused[:fit] + more)}"


def draw_errors(plot: ml.Plot, s: RidgeLassoSettings, frame: PenalizedFrame) -> None:
    curve, loss, rows = frame.validation, frame.data.loss, len(frame.data.y)
    training = loss.error(frame.paths.weights) / rows
    lowest = curve.errors[curve.best] if curve else 0
    top = ml.ceiling(3 * (loss.total / rows or 1))
    bottom = ml.ceiling(np.clip(max(training.min() / 2, lowest / 20), top / 1e5, top / 10))
    _add_strength_axes(plot, s, frame, ml.Axis("mean squared error", bottom, top, log=True))
    plot.add(
        ml.Curve(frame.paths.strengths, training, ml.Role.TRAINING, label="training", dashed=True)
    )
    if curve is None:
        plot.note = "Cross-validation is running." if rows > 1 else "Validation needs 2 rows."
        return
    best = curve.strengths[curve.best]
    look = ml.Role.VALIDATION, ml.Shape.SQUARE, ml.Size.LARGE
    plot.note = f"{curve.folds}-fold cross-validation chooses λ = {ml.number(best)}."
    plot.add(
        ml.Curve(curve.strengths, curve.errors, ml.Role.VALIDATION, label="validation"),
        ml.Dots(best, lowest, *look, label=f"lowest: {ml.number(lowest)}"),
        ml.OffChart(curve.strengths[2::9], curve.errors[2::9], ml.Role.VALIDATION),
    )


def _add_strength_axes(
    plot: ml.Plot, s: RidgeLassoSettings, frame: PenalizedFrame, y: ml.Axis
) -> None:
    low, high = frame.paths.strengths[[0, -1]]
    plot.axes(ml.Axis("regularization strength λ", low, high, log=True), y)
    if not low <= s.lambda_ <= high:
        plot.note = f"λ = {ml.number(s.lambda_)} lies beyond this chart."

    def choose(x: float, y: float) -> ml.Edit:
        return {"lambda": float(f"{x:.2g}")}

    plot.hint, here = "drag λ", (min(max(s.lambda_, low), high), max(y.low, 0))
    line = ml.Grip.VERTICAL_LINE
    plot.add(ml.Handle("Regularization strength λ", *here, choose, grip=line, anywhere=True))


def draw_zero_counts(plot: ml.Plot, s: RidgeLassoSettings, frame: PenalizedFrame) -> None:
    counts, size = frame.paths.zero_counts, len(frame.weights)

    def row(n: int) -> list[str | ml.Cell]:
        strength, lasso, ridge = counts[n]
        cells = [
            _NOT_CERTIFIED if k is None else ml.Cell(str(k), bar=k / size) for k in (lasso, ridge)
        ]
        return [ml.number(strength), ml.number(strength / (2 * len(frame.data.y)), 2), *cells]

    plot.hint = "click a row"
    ml.add_listing(
        plot,
        ("λ", "alpha", "lasso", "ridge"),
        len(counts),
        row,
        words=2,
        chosen=next(
            (n for n, entry in enumerate(counts) if np.isclose(entry[0], s.lambda_, atol=0)), None
        ),
        choose=lambda n: {"lambda": counts[n][0]},
    )


def draw_units(plot: ml.Plot, s: RidgeLassoSettings, frame: PenalizedFrame) -> None:
    data, weights = frame.data, frame.weights
    unscaled, intercept = data.scaling.in_data_units(weights, data.y.mean())
    names = data.labels

    def row(n: int) -> list[ml.Cell]:
        if n == len(weights):
            return [
                ml.Cell("intercept"),
                ml.Cell(ml.number(data.y.mean())),
                ml.Cell(ml.number(intercept)),
            ]
        ink = ml.Role.TEXT if weights[n] else ml.Role.MUTED
        return [
            ml.Cell(text, ink) for text in (names[n], ml.number(weights[n]), ml.number(unscaled[n]))
        ]

    ml.add_listing(
        plot,
        ("input", "scaled" if data.unit_length else "centered", "data units"),
        len(weights) + 1,
        row,
        chosen=s.weight - 1,
        choose=lambda n: {"weight": n + 1},
    )


def draw_table(plot: ml.Plot, s: RidgeLassoSettings, frame: TableFrame) -> None:
    size = len(frame.data.names)

    def row(n: int) -> list[str | ml.Cell]:
        entry = frame.entries[n]
        reached, exact = zeros(entry.descent.weights), zeros(entry.optimum.weights)
        return [
            _alpha(entry.alpha),
            ml.number(entry.strength),
            str(entry.ridge_zeros),
            ml.Cell(str(reached), bar=reached / size),
            ml.Cell(str(exact), bar=exact / size) if entry.optimum.certified else _NOT_CERTIFIED,
        ]

    plot.title, plot.hint = f"How many of the {size} weights are exactly 0", "click a row"
    plot.note = "The lasso is solved twice: by coordinate descent, and exactly."
    headers = "alpha", "λ", "ridge", "lasso, descent", "lasso, exact"
    ml.add_listing(
        plot,
        headers,
        len(frame.entries),
        row,
        words=2,
        chosen=s.row - 1,
        choose=lambda n: {"row": n + 1},
    )


def draw_counts(plot: ml.Plot, s: RidgeLassoSettings, frame: TableFrame) -> None:
    entries, places = frame.entries, np.arange(len(frame.entries)) + 1.0
    ticks = dict(zip(places, (_alpha(entry.alpha) for entry in entries), strict=True))
    plot.axes(
        ml.Axis("alpha", 0.4, len(entries) + 0.6, ticks=ticks),
        ml.Axis("weights that are 0", 0, 1.08 * len(frame.data.names), whole=True),
    )
    sweeps = [f"After {ml.count(each.descent.sweeps, 'sweep')}" for each in entries]
    reached = [zeros(each.descent.weights) for each in entries]
    best = [zeros(each.optimum.weights) if each.optimum.certified else np.nan for each in entries]
    plot.add(
        ml.Zone(s.row - 0.5, s.row + 0.5, "", ml.Role.SELECTION, strong=True),
        ml.Bars(places, reached, ml.Role.FIT, width=0.66, label="lasso, descent", names=sweeps),
        _optimum(places, best, label="lasso, exact"),
        ml.Pick("Chosen row", s.row, 0, lambda x, y: {"row": round(x)}, (1, 0)),
    )


def draw_row_weights(plot: ml.Plot, s: RidgeLassoSettings, frame: TableFrame) -> None:
    entry = frame.entries[s.row - 1]
    optimum, weights = entry.optimum.weights * entry.optimum.certified, entry.descent.weights
    axis = weight_axis(np.abs([optimum, weights]).max(), frame.data)
    plot.title = f"The weights at alpha = {ml.number(entry.alpha)}"
    places = add_weight_bars(plot, frame.data, weights, axis, "descent")
    if entry.optimum.certified:
        for is_zero, size, label in (True, ml.Size.SMALL, ""), (False, None, "exact"):
            x, y = bar_xy(frame.data, places, np.where((optimum == 0) == is_zero, optimum, np.nan))
            plot.add(_optimum(x, y, size=size, label=label, names=frame.data.labels))


def draw_row_fit(plot: ml.Plot, s: RidgeLassoSettings, frame: TableFrame) -> None:
    entry, data = frame.entries[s.row - 1], frame.data
    add_fit(plot, data, entry.descent.weights, "descent")
    if data.points and entry.optimum.certified:
        grid = fit_grid(data)
        best = data.predict(grid[:, None], entry.optimum.weights)
        plot.add(cased_truth(grid, best, ml.Weight.THIN, "exact"))


def _alpha(value: float) -> str:
    power = round(np.log10(value))
    return f"10{ml.raised(power)}" if value == float(f"1e{power}") < 1 else ml.number(value)


VIEWS = [
    ml.View(
        FIT,
        ml.Row(
            ml.Column(
                ml.Row(
                    ml.Panel("fit", "The fit", draw_fit, priority=0),
                    ml.Panel("weights", "The weights", draw_weights, priority=0, weight=1.05),
                ),
                ml.Row(
                    ml.Panel("paths", "Regularization path", draw_paths),
                    ml.Panel("errors", "Error by λ", draw_errors),
                    weight=1.1,
                ),
                weight=2.6,
            ),
            ml.Column(
                ml.Panel(
                    "units",
                    "The weights in numbers",
                    draw_units,
                    priority=3,
                    weight=1.8,
                    least=(310, 240),
                ),
                ml.Panel(
                    "zeros",
                    "Weights that are 0, by λ",
                    draw_zero_counts,
                    priority=2,
                    least=(310, 205),
                ),
            ),
        ),
    ),
    ml.View(
        TABLE,
        ml.Row(
            ml.Column(
                ml.Panel("table", "Exact zeros", draw_table, weight=1.3, least=(400, 300)),
                ml.Panel("counts", "The lasso’s zeros", draw_counts, priority=3, least=(400, 220)),
                weight=1.35,
            ),
            ml.Column(
                ml.Panel("weights", "The weights", draw_row_weights, weight=1.2),
                ml.Panel("fit", "The two fits", draw_row_fit, priority=2),
            ),
        ),
    ),
]
