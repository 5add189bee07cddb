"""ISTA's panels."""

from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.regression.plots import add_fit, add_weight_bars, bar_xy, weight_axis
from mlexplorer.families.regression.settings import lasso_top, weight_count
from mlexplorer.models.ista import gradient_step
from mlexplorer.models.level_curves import level_curves
from mlexplorer.models.penalized import soft_threshold
from mlexplorer.topics.ista import STEPS
from mlexplorer.topics.ista.experiment import IstaFrame
from mlexplorer.topics.ista.settings import IstaSettings

_LEVELS = np.linspace(0.1, 1.3, 13) ** 2  # of J above its minimum, as fractions of that at w = 0
_MOST_ARROWS = 15
_MOST_POINTS = 400


_optimum = partial(ml.Dots, ink=ml.Role.TRUTH, shape=ml.Shape.STAR, label="optimum")


def draw_path(plot: ml.Plot, s: IstaSettings, frame: IstaFrame) -> None:
    data, best, trail = frame.data, frame.optimum.weights, frame.trail
    loss = data.loss
    first = gradient_step(loss, frame.start, frame.safe_eta)
    corners = np.array([[0, 0], frame.start, first, best])
    wild = s.eta > 2 * frame.safe_eta
    margin = (1.5 if wild else 0.22) * (np.ptp(corners, axis=0).max() or 1)
    spans = zip(
        data.labels, corners.min(axis=0) - margin, corners.max(axis=0) + margin, strict=True
    )
    x, y = (ml.Axis(f"weight of {name}", low, high) for name, low, high in spans)
    plot.axes(x, y, equal=True)

    drop = float(frame.objectives[0] - loss.objective(best, "l1", s.lambda_))
    rises = max(drop, 0.2 * loss.total) * _LEVELS * (1 + 8 * wild)
    levels = [f"J = {ml.number(frame.objectives[0] - drop + rise, 4)}" for rise in rises]
    xs, ys = np.moveaxis(level_curves(loss, "l1", s.lambda_, best, rises), -1, 0)
    plot.add(
        ml.Rule(x=0, ink=ml.Role.NOISE),
        ml.Rule(y=0, ink=ml.Role.NOISE),
        ml.Curve(
            xs,
            ys,
            ml.Role.NOISE,
            weight=ml.Weight.HAIR,
            opacity=ml.Opacity.HALF,
            label="equal J",
            names=levels,
        ),
    )
    if frame.optimum.certified:
        plot.add(_optimum(best[0], best[1], size=ml.Size.LARGE))
    few = len(trail) <= _MOST_ARROWS
    weights = (ml.Weight.NORMAL, ml.Weight.THIN) if few else (ml.Weight.THIN, ml.Weight.HAIR)
    if len(trail) < frame.iteration:
        plot.note = f"Of {frame.iteration:,} iterations, {len(trail)} are drawn."
    now = frame.after if frame.shrunk else frame.stepped
    for half, ink, name in (
        (0, ml.Role.FIT, "gradient step"),
        (1, ml.Role.CHANGE, "soft threshold"),
    ):
        x0, y0, x1, y1 = trail[:, half : half + 2].reshape(-1, 4).T
        plot.add(
            ml.Segments(x0, y0, x1, y1, ink, few, weight=weights[half], label=name, still=True)
        )
    plot.add(
        ml.Dots(
            trail[:, ::2, 0],
            trail[:, ::2, 1],
            ml.Role.TRAINING,
            size=ml.Size.SMALL,
            still=True,
            names=["w"] * (2 * len(trail)),
        ),
        ml.Dots(now[0], now[1], ml.Role.SELECTION, size=ml.Size.HUGE, hollow=True, label="now"),
    )


def draw_bars(plot: ml.Plot, s: IstaSettings, frame: IstaFrame) -> None:
    data, axis = frame.data, weight_axis(frame.reach, frame.data)
    shown = frame.after if frame.shrunk else frame.stepped
    places = add_weight_bars(plot, frame.data, shown, axis, "w" if frame.shrunk else "u", s.weight)
    if frame.iteration:
        start, name = (
            (frame.stepped, "soft threshold") if frame.shrunk else (frame.before, "gradient step")
        )
        ink = ml.Role.CHANGE if frame.shrunk else ml.Role.TRAINING
        plot.add(
            ml.Segments(
                *bar_xy(data, places, start),
                *bar_xy(data, places, shown),
                ink,
                arrows=True,
                label=name,
                still=True,
            )
        )
    if frame.optimum.certified:
        x, y = bar_xy(data, places + 0.42, frame.optimum.weights)
        plot.add(_optimum(x, y, size=ml.Size.NORMAL, names=[f"{n}, optimum" for n in data.labels]))


def draw_working(plot: ml.Plot, s: IstaSettings, frame: IstaFrame) -> None:
    """The whole iteration, as it is worked by hand. What is still to come stays blank."""
    names, gradient = frame.data.labels, -frame.data.loss.negative_gradient(frame.before) + 0.0
    columns = frame.before, gradient, frame.stepped, frame.after
    known = 2 if not frame.iteration else 4 if frame.shrunk else 3

    def row(n: int) -> list[str]:
        return [names[n], *(ml.number(c[n], 4) if k < known else "" for k, c in enumerate(columns))]

    plot.title = f"Iteration {max(frame.iteration, 1):,} in numbers"
    headers = "input", "w", "g", "u", "new w"
    ml.add_listing(
        plot, headers, len(names), row, chosen=s.weight - 1, choose=lambda n: {"weight": n + 1}
    )


def draw_threshold(plot: ml.Plot, s: IstaSettings, frame: IstaFrame) -> None:
    amount, reach, chosen = s.lambda_ * s.eta, ml.ceiling(1.25 * frame.reach), s.weight - 1
    plot.axes(
        ml.Axis("u, after the gradient step", -reach, reach),
        ml.Axis("w, after the soft threshold", -reach, reach),
    )
    plot.hint = "drag λη"
    knots = np.array([-reach, -amount, amount, reach]).clip(-reach, reach)
    plot.add(
        ml.Zone(-amount, amount, "", ml.Role.CHANGE),
        ml.Curve(
            [-reach, reach], [-reach, reach], ml.Role.NOISE, weight=ml.Weight.HAIR, label="w = u"
        ),
        ml.Curve(knots, soft_threshold(knots, amount), ml.Role.CHANGE, label="soft threshold"),
    )
    u = frame.stepped
    w = frame.after if frame.shrunk else u
    plot.add(
        ml.Segments(u, u, u, w, ml.Role.CHANGE),
        ml.Dots(
            u, w, ml.Role.TRAINING, size=ml.Size.NORMAL, label="weights", names=frame.data.labels
        ),
        ml.Dots(
            u[chosen], w[chosen], ml.Role.SELECTION, size=ml.Size.LARGE, hollow=True, silent=True
        ),
    )
    if frame.iteration and len(u) <= 3:
        for name, at, height in zip(frame.data.labels, u, w, strict=True):
            if abs(at) < reach:
                plot.add(
                    ml.Label(at, height, name, anchor=ml.Anchor.ABOVE_LEFT, clear_of=ml.Size.LARGE)
                )
    order = np.argsort(u, kind="stable")

    def choose(x: float, y: float) -> ml.Edit:
        return {"weight": int(np.abs(u - x).argmin()) + 1}

    def resize(x: float, y: float) -> ml.Edit:
        strength = np.clip(x / s.eta, lasso_top(s) / 1e4, lasso_top(s))
        return {"lambda": float(f"{strength:.2g}")}

    rank = int(np.flatnonzero(order == chosen)[0])
    gap = np.diff(u[order])[max(rank - 1, 0) : rank + 1].max(initial=0)
    edge, text = min(amount, reach), f"λη = {ml.number(amount)}"
    plot.add(
        ml.Label(edge, -0.72 * reach, text, ml.Role.SELECTION, ml.Anchor.RIGHT, ml.Font.SMALL_BOLD),
        ml.Pick("Chosen weight", u[chosen], w[chosen], choose, (gap, 0)),
        ml.Handle("Threshold λη", edge, 0, resize, grip=ml.Grip.VERTICAL_LINE),
    )


def draw_objective(plot: ml.Plot, s: IstaSettings, frame: IstaFrame) -> None:
    loss, values = frame.data.loss, frame.objectives
    top = ml.ceiling(max(loss.total, values[0]) * (3 if frame.rose_at else 1.05))
    plot.axes(
        ml.Axis("iteration", 0, max(frame.iterations, 1), whole=True),
        ml.Axis("objective J", 0, top),
    )
    plot.hint = "click to go there"
    if frame.optimum.certified:
        lowest = float(loss.objective(frame.optimum.weights, "l1", s.lambda_))
        plot.add(
            ml.Rule(
                y=lowest, ink=ml.Role.TRUTH, dashed=True, text=f"minimum {ml.number(lowest, 4)}"
            )
        )
    done = len(values) - 1
    shown = np.arange(done + 1)
    shown = shown[
        (shown < _MOST_POINTS) | (shown % (done // _MOST_POINTS + 1) == 0) | (shown == done)
    ]

    def go(x: float, y: float) -> ml.Edit:
        return {"step": 2 * int(np.clip(round(x), 0, frame.iterations))}

    ink = ml.Role.BAD if frame.rose_at else ml.Role.FIT
    plot.add(
        ml.Curve(
            shown, values[shown], ink, label="J rises: η is too large" if frame.rose_at else ""
        ),
        ml.Dots(done, values[-1], ink),
        ml.OffChart(done, values[-1], ink),
        ml.Pick("Iteration", done, values[-1], go, (1, 0)),
    )


def draw_fit(plot: ml.Plot, s: IstaSettings, frame: IstaFrame) -> None:
    add_fit(plot, frame.data, frame.weights, "the fit")


def _is_pair(s: IstaSettings) -> bool:
    return weight_count(s) == 2


VIEWS = [
    ml.View(
        STEPS,
        ml.Row(
            ml.Column(
                ml.Panel("path", "The path of the weights", draw_path, weight=1.9, when=_is_pair),
                ml.Panel(
                    "weights", "The weights", draw_bars, weight=1.9, when=lambda s: not _is_pair(s)
                ),
                ml.Row(
                    ml.Panel(
                        "working",
                        "In numbers",
                        draw_working,
                        priority=2,
                        weight=1.4,
                        least=(400, 150),
                    ),
                    ml.Panel("fit", "The fit so far", draw_fit, priority=3, least=(240, 240)),
                ),
                weight=1.6,
            ),
            ml.Column(
                ml.Panel("threshold", "The soft threshold", draw_threshold, weight=1.4),
                ml.Panel("objective", "J by iteration", draw_objective),
            ),
        ),
    )
]
