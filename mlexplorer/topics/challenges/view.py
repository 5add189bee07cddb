"""The six experiments' layouts, and the panels of those that work on points."""

from dataclasses import replace
from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import gmm
from mlexplorer.topics.challenges import (
    GENERATING,
    LESS,
    LIKELY,
    MISSING,
    RELATED,
    UNLABELED,
    picture_view,
)
from mlexplorer.topics.challenges.curves import CurveFrame
from mlexplorer.topics.challenges.missing import FillFrame
from mlexplorer.topics.challenges.picture_view import draw_filling
from mlexplorer.topics.challenges.settings import ChallengeSettings
from mlexplorer.topics.challenges.unlabeled import LabelFrame
from mlexplorer.topics.challenges.verdict import VerdictFrame

_OLD_INK = 4  # a category: no role means the old task
_LOW, _PATCH = (260, 150), (170, 170)


def draw_verdict(plot: ml.Plot, s: ChallengeSettings, frame: VerdictFrame) -> None:
    verdict = frame.verdict
    top = 1 if verdict.is_proportion else ml.ceiling(max(verdict.baseline, verdict.method))
    better = "higher" if verdict.is_proportion else "lower"
    plot.title = f"A {verdict.outcome}"
    plot.note = f"{verdict.measure[0].upper()}{verdict.measure[1:]}: {better} is better."
    names = ml.Axis("", 1.6, -0.6, ticks=dict(enumerate(verdict.names)))
    plot.axes(ml.Axis("", 0, 1.4 * top, ticks={}), names)
    for n, value, ink in (0, verdict.baseline, ml.Role.NOISE), (1, verdict.method, ml.Role.FIT):
        plot.add(
            ml.Bars(
                n,
                value,
                ink,
                width=0.65,
                sideways=True,
                texts=[verdict.written(value)],
                names=[verdict.names[n]],
            )
        )


def draw_fits(plot: ml.Plot, s: ChallengeSettings, frame: CurveFrame) -> None:
    grid, (baseline, method) = frame.grid, frame.verdict.names
    plot.axes(ml.Axis(frame.names[0], *ml.padded(grid, 0.02)), ml.Axis(frame.names[1], *frame.span))
    if (old := frame.anchor_curve) is not None:
        plot.add(ml.Curve(grid, old, _OLD_INK, weight=ml.Weight.THIN, label="old task"))
    if frame.truth is not None:
        plot.add(ml.Curve(grid, frame.truth, ml.Role.TRUTH, weight=ml.Weight.THIN, label="truth"))
    plot.add(
        ml.Curve(grid, frame.fits[0], ml.Role.NOISE, dashed=True, label=baseline),
        ml.Curve(grid, frame.fits[1], ml.Role.FIT, weight=ml.Weight.HEAVY, label=method),
        ml.Dots(
            frame.points[:, 0],
            frame.points[:, 1],
            ml.Role.TRAINING,
            label="points",
            rows=frame.numbers,
            still=True,
        ),
    )


def draw_errors(plot: ml.Plot, s: ChallengeSettings, frame: CurveFrame) -> None:
    places, errors, less = frame.places, frame.errors, s.part == "less"
    if less:
        low = max(errors.min(), 1e-30)
        high = min(max(errors.max(), 10 * low), 1e4 * low)
        up = ml.Axis("test error", low / 1.5, high * 1.5, log=True)
        plot.axes(ml.Axis("training points", places[0] / 1.1, 1.1 * places[-1], log=True), up)
    else:
        degrees = {float(angle): f"{angle}°" for angle in range(0, 181, 30)}
        across = ml.Axis("angle between the tasks", -3, 183, ticks=degrees)
        plot.axes(across, ml.Axis("squared error", 0, ml.ceiling(errors.max())))

    def choose(x: float, y: float) -> ml.Edit:
        return {"step": int(np.abs(plot.x.fraction(places) - plot.x.fraction(x)).argmin())}

    here, (baseline, method) = places[frame.step], frame.verdict.names
    stride = np.diff(places)[max(frame.step - 1, 0) :][:2].max()
    plot.hint = "drag the line"
    line = ml.Grip.VERTICAL_LINE
    plot.add(
        ml.Curve(places, errors[:, 0], ml.Role.NOISE, dashed=True, label=baseline),
        ml.Curve(places, errors[:, 1], ml.Role.FIT, label=method),
        ml.Dots(here, errors[frame.step, 0], ml.Role.NOISE, ml.Shape.SQUARE, names=[baseline]),
        ml.Dots(here, errors[frame.step, 1], ml.Role.FIT, names=[method]),
        ml.Handle("Step", here, 0, choose, (stride, 0), line, anywhere=True, knob_on_top=True),
    )


def draw_accuracies(plot: ml.Plot, s: ChallengeSettings, frame: LabelFrame) -> None:
    up = ml.Axis("%", min(50, 95 * frame.accuracies.min()), 104)
    _draw_history(plot, frame, 100 * frame.accuracies, "iteration", up)


def draw_fill_errors(plot: ml.Plot, s: ChallengeSettings, frame: FillFrame) -> None:
    up = ml.Axis("RMS error", 0, ml.ceiling(1.1 * frame.errors.max()))
    _draw_history(plot, frame, frame.errors, "iteration", up)


def _draw_history(
    plot: ml.Plot, frame: VerdictFrame, values: ml.Floats, step: str, up: ml.Axis
) -> None:
    steps, (baseline, method) = np.arange(len(values)), frame.verdict.names
    plot.axes(ml.Axis(step, 0, 1.04 * ml.ceiling(max(steps[-1], 12)), whole=True), up)
    plot.add(
        ml.Rule(y=values[0], ink=ml.Role.NOISE, dashed=True, label=baseline),
        ml.Curve(steps, values, ml.Role.FIT, label=method),
        ml.Dots(steps[-1], values[-1], ml.Role.FIT, names=[method]),
    )


def draw_classes(plot: ml.Plot, s: ChallengeSettings, frame: LabelFrame, which: int) -> None:
    mixture = frame.mixtures[which]
    rows, xy, labeled = frame.rows, frame.rows.values, frame.shown >= 0
    guesses = gmm.log_joint(xy, mixture).argmax(axis=1)
    wrong_x, wrong_y = xy[(guesses != frame.truth) & (frame.truth >= 0) & ~labeled].T
    across, up = (ml.Axis(rows.names[n], *ml.padded(xy[:, n])) for n in (0, 1))
    plot.axes(across, up, equal=True)
    for j in range(len(mixture.weights)):
        plot.add(ml.LevelCurves(_lead, (mixture, j), [0], ml.Role.MUTED, weight=ml.Weight.THIN))
    plot.add(
        ml.GroupedDots(
            xy[~labeled],
            guesses[~labeled],
            size=ml.Size.SMALL,
            rows=rows.numbers[~labeled],
        ),
        ml.Dots(
            wrong_x,
            wrong_y,
            ml.Role.BAD,
            size=ml.Size.NORMAL,
            hollow=True,
            silent=True,
            still=True,
            label="wrong",
        ),
    )
    ml.add_classes(
        plot,
        xy[labeled],
        frame.shown[labeled],
        rows.label_names,
        ml.Size.LARGE,
        rows=rows.numbers[labeled],
    )

    def choose(x: float, y: float) -> ml.Edit:
        return {"point": int(rows.numbers[np.square(xy - (x, y)).sum(axis=1).argmin()])}

    x, y = xy[rows.nearest_row(s.point)]
    plot.note = "Large points are labeled, and small ones predicted."
    plot.add(ml.Ring(x, y, label="chosen"), ml.Pick("Chosen point", x, y, choose))


def _lead(places: ml.Floats, model: tuple[gmm.Mixture, int]) -> ml.Floats:
    """By how much one class's log-probability is ahead of the best other's: 0 on its border."""
    logs, j = gmm.log_joint(places, model[0]), model[1]
    return logs[:, j] - np.delete(logs, j, axis=1).max(axis=1)


_VERDICT = ml.Panel("verdict", "Against the baseline", draw_verdict, least=(260, 120))
_FITS = ml.Panel("fits", "A typical training set", draw_fits, weight=1.15)


def _of_curves(title: str) -> ml.Row[ChallengeSettings, CurveFrame]:
    return ml.Row(_FITS, ml.Column(ml.Panel("errors", title, draw_errors, weight=2.4), _VERDICT))


VIEWS = [
    ml.View(LESS, _of_curves("Learning curves")),
    ml.View(
        UNLABELED,
        ml.Column(
            ml.Row(
                ml.Panel("alone", "The labels alone", partial(draw_classes, which=0)),
                ml.Panel("em", "EM on all points", partial(draw_classes, which=1)),
                weight=2.5,
            ),
            ml.Row(ml.Panel("accuracy", "Accuracy", draw_accuracies, 2, least=_LOW), _VERDICT),
        ),
    ),
    ml.View(RELATED, _of_curves("Error by angle")),
    ml.View(
        GENERATING,
        ml.Column(
            ml.Panel("new", "New images", picture_view.draw_new, weight=1.7),
            ml.Row(
                ml.Panel("copies", "Are they copies?", picture_view.draw_copies, 2, least=_LOW),
                _VERDICT,
            ),
        ),
    ),
    ml.View(
        LIKELY,
        ml.Row(
            ml.Column(
                ml.Panel(
                    "pad", "Draw a digit", picture_view.draw_pad, weight=2.4, least=(200, 200)
                ),
                ml.Panel("examples", "Start from", picture_view.draw_examples, least=(200, 110)),
            ),
            ml.Column(
                ml.Panel("scores", "How likely it is", picture_view.draw_scores, weight=2.4),
                _VERDICT,
                weight=1.25,
            ),
        ),
    ),
    ml.View(
        MISSING,
        ml.Column(
            ml.Row(
                ml.Panel("erased", "Erased", picture_view.draw_erased, priority=0, least=_PATCH),
                ml.Panel(
                    "means",
                    "Column means",
                    partial(draw_filling, low_rank=False),
                    priority=0,
                    least=_PATCH,
                ),
                ml.Panel(
                    "filled",
                    "Low rank",
                    partial(draw_filling, low_rank=True),
                    priority=0,
                    least=_PATCH,
                ),
                weight=1.35,
            ),
            ml.Row(
                ml.Panel("cells", "Erased cells", picture_view.draw_cells, 3, least=(260, 230)),
                ml.Panel("errors", "The error", draw_fill_errors, 2, least=_LOW),
                replace(_VERDICT, weight=1.05),
            ),
        ),
    ),
]
