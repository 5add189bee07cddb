"""The estimators' panels."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import estimators as model
from mlexplorer.topics.estimators import DARTS, SAMPLING
from mlexplorer.topics.estimators.darts import DartsFrame, ErrorTerms
from mlexplorer.topics.estimators.experiment import Estimator, SamplingFrame, divisor_of
from mlexplorer.topics.estimators.settings import BOARDS, DIVISORS, EstimatorSettings

_ROWS = dict(zip(DIVISORS, (2.0, 1.0, 0.0), strict=True))  # the baseline of each histogram
_ROW_HEIGHT = 0.8
_FULL_HEIGHT_SAMPLES = 40  # with fewer samples the bars are lower, so that they are seen to grow
_MOST_DEVIATIONS = 30
_TITLES = {
    "many": "Low bias, low variance",
    "few": "Low bias, high variance",
    "shrunken_many": "High bias, low variance",
    "shrunken_few": "High bias, high variance",
}


_latest = partial(ml.Dots, ink=ml.Role.CHANGE, shape=ml.Shape.DOWN, label="latest")
_theory = partial(ml.Curve, ink=ml.Role.TEXT, weight=ml.Weight.THIN, label="theory")
_bold = partial(ml.Label, anchor=ml.Anchor.RIGHT, font=ml.Font.SMALL_BOLD)


def draw_sample(plot: ml.Plot, s: EstimatorSettings, frame: SamplingFrame) -> None:
    x = _population_axis("x", s)
    plot.axes(x, ml.Axis("", 0, 1.4, ticks={}))
    grid = s.mu + s.sigma * np.linspace(-4, 4, 81)
    bell = np.exp(-(((grid - s.mu) / s.sigma) ** 2) / 2)
    plot.add(
        ml.Band(grid, 0, bell, ml.Role.TRUTH, ml.Opacity.WASH, silent=True),
        ml.Curve(grid, bell, ml.Role.TRUTH, weight=ml.Weight.THIN, label="population"),
    )
    if frame.drawn:
        sample, mean = frame.sample, frame.sample.mean()
        heights = np.linspace(0.15, 0.7, s.m)
        plot.title = f"Sample {frame.drawn:,}"
        if s.m <= _MOST_DEVIATIONS:
            plot.add(
                ml.Segments(
                    mean,
                    heights,
                    sample,
                    heights,
                    ml.Role.TRAINING,
                    weight=ml.Weight.THIN,
                    opacity=ml.Opacity.HALF,
                    still=True,
                    silent=True,
                )
            )
        plot.add(
            ml.Rule(x=mean, ink=ml.Role.CHANGE, label="sample mean"),
            ml.Dots(sample, heights, ml.Role.TRAINING, label="points", still=True),
        )

    def move(x: float, y: float) -> ml.Edit:
        return {"mu": round(x, 1) + 0.0}

    def widen(x: float, y: float) -> ml.Edit:
        return {"sigma": max(round(abs(x - s.mu), 1), 0.1)}

    plot.hint = "drag μ or σ"
    side = s.mu + s.sigma, float(np.exp(-0.5))
    plot.add(
        ml.Label(s.mu, 1, "μ", ml.Role.TRUTH, ml.Anchor.ABOVE_LEFT, ml.Font.BOLD, backed=False),
        ml.Label(*side, "σ", ml.Role.TRUTH, ml.Anchor.ABOVE_RIGHT, ml.Font.BOLD, backed=False),
        ml.Handle("Mean μ", s.mu, 1, move, (0.1, 0), ink=ml.Role.TRUTH),
        ml.Handle("Standard deviation σ", *side, widen, (0.1, 0), ink=ml.Role.TRUTH),
    )


def draw_means(plot: ml.Plot, s: EstimatorSettings, frame: SamplingFrame) -> None:
    mean = frame.estimators["mean"]
    sd, width = np.sqrt(mean.theory.variance), mean.centers[1] - mean.centers[0]
    x = _population_axis("sample mean", s)
    grid = s.mu + sd * np.linspace(-4, 4, 61)
    density = model.normal_density(grid, s.mu, sd)
    plot.axes(x, ml.Axis("density", 0, ml.ceiling(1.15 * density.max())))
    heights = _bar_heights(mean, frame) / width
    if mean.observed:
        plot.title = f"The sample means average {ml.number(mean.observed.average)}"
    plot.add(
        ml.Bars(mean.centers, heights, ml.Role.FIT, width=0.86 * width, opacity=ml.Opacity.HALF),
        _theory(grid, density),
        ml.Rule(x=s.mu, ink=ml.Role.TRUTH, dashed=True, weight=ml.Weight.NORMAL, label="true μ"),
        _latest(mean.latest, 0.06 * plot.y.high),
    )


def draw_spreads(plot: ml.Plot, s: EstimatorSettings, frame: SamplingFrame) -> None:
    rows = {name: frame.estimators[f"{s.spread}_{name}"] for name in DIVISORS}
    centers, truth = rows["m"].centers, rows["m"].truth
    width, symbol = 2 * centers[0], "σ²" if s.spread == "variance" else "σ"
    right = centers[-1] + width / 2
    plot.title = f"Three estimators of {symbol} = {ml.number(truth)}"
    plot.axes(ml.Axis(f"estimate of {symbol}", 0, right), _divisor_axis("divisor of S"))
    grid = np.linspace(width / 4, right, 120)
    density_of = model.variance_density if s.spread == "variance" else model.root_density
    curves = np.array([density_of(grid, s.sigma, s.m, divisor_of(name, s.m)) for name in rows])
    scale = _ROW_HEIGHT / max(curves[:, 1:].max(), 1e-9 / width)
    _add_row_choice(plot, s)
    bases = np.array(list(_ROWS.values()))
    heights = np.array([_bar_heights(each, frame) for each in rows.values()]) / width * scale
    plot.add(
        ml.Bars(
            np.tile(centers, 3),
            heights.clip(max=0.95).ravel(),
            ml.Role.FIT,
            np.repeat(bases, len(centers)),
            0.86 * width,
            ml.Opacity.FAINT,
            names=[f"Divided by {text}" for text in DIVISORS.values() for _ in centers],
        ),
        _theory(grid, bases[:, None] + (curves * scale).clip(max=0.95)),
        ml.Rule(
            x=truth, ink=ml.Role.TRUTH, dashed=True, weight=ml.Weight.NORMAL, label=f"true {symbol}"
        ),
    )
    if observed := [each.observed for each in rows.values() if each.observed]:
        averages, level = np.array([each.average for each in observed]), bases + 0.72
        gap = "bias" if frame.drawn > 1 else "error"
        plot.add(
            ml.Segments(averages, bases, averages, bases + 0.85, ml.Role.FIT, label="average"),
            ml.Bars(level, averages - truth, ml.Role.BIAS, truth, 0.09, sideways=True, label=gap),
            _latest([each.latest for each in rows.values()], bases + 0.07),
        )
        for average, height in zip(averages, level, strict=True):
            text = f"average {ml.number(average)}"
            plot.add(_bold(min(max(average, truth), right), height, text, ml.Role.FIT))


def draw_errors(plot: ml.Plot, s: EstimatorSettings, frame: SamplingFrame) -> None:
    rows = [frame.estimators[f"{s.spread}_{name}"] for name in DIVISORS]
    expected = [each.theory.mse for each in rows]
    plot.axes(ml.Axis("mean squared error", 0, ml.ceiling(1.2 * max(expected))), _divisor_axis(""))
    _add_row_choice(plot, s)
    observed = [
        ErrorTerms(each.observed.bias**2, each.observed.variance, each.observed.mse)
        for each in rows
        if each.observed
    ]
    _add_error_bars(plot, np.array(list(_ROWS.values())) + 0.45, observed, expected)


def draw_board(name: str, plot: ml.Plot, s: EstimatorSettings, frame: DartsFrame) -> None:
    board, (x, y) = frame.boards[name], s.target
    plot.x, plot.y, plot.equal = ml.Axis("x", -0.6, 7.6), ml.Axis("y", -0.5, 6.7), True
    shrunken = f"{ml.number(board.factor)} × " * (board.factor < 1)
    plot.note = f"Each dart is {shrunken}the mean of {ml.count(board.m, 'point')}."
    plot.hint = "drag the bull’s-eye"
    if "shrunken" in name and board.theory.bias2 < board.theory.variance / 4:
        plot.title = plot.title.replace("High bias", "Little bias")
    plot.add(*(ml.Disc(x, y, radius, ml.Role.TRUTH, weight=ml.Weight.HAIR) for radius in (3, 2, 1)))
    if name == "many":
        plot.add(
            ml.Label(x + 3, y, "3 from μ", ml.Role.TRUTH, ml.Anchor.RIGHT, clear_of=ml.Size.SPECK)
        )
    if board.factor < 1:
        plot.add(
            ml.Dots(0, 0, ml.Role.MUTED, ml.Shape.PLUS, names=["Origin"]),
            ml.Label(0, 0, "origin", ml.Role.MUTED, ml.Anchor.LEFT),
        )
    if len(board.darts):
        xs, ys = board.darts.T
        names = [f"Dart {n + 1:,}" for n in range(len(xs))]
        plot.add(
            ml.Dots(xs, ys, ml.Role.FIT, size=ml.Size.SMALL, opacity=ml.Opacity.HALF, names=names),
            ml.Dots(xs[-1], ys[-1], ml.Role.CHANGE, names=names[-1:], still=True),
            ml.Segments(x, y, xs.mean(), ys.mean(), ml.Role.BIAS, arrows=True),
        )
        if name == "few":
            outward = ml.Anchor.LEFT if xs[-1] < x else ml.Anchor.RIGHT
            plot.add(_bold(xs[-1], ys[-1], "latest", ml.Role.CHANGE, anchor=outward, still=True))
        if board.theory.bias2 > 1:
            middle = (x + xs.mean()) / 2, (y + ys.mean()) / 2
            gap = "bias" if len(xs) > 1 else "error"
            plot.add(_bold(*middle, gap, ml.Role.BIAS, anchor=ml.Anchor.ABOVE_LEFT))

    def move(x: float, y: float) -> ml.Edit:
        return {"target": np.round([x, y], 1) + 0.0, "board": name}

    plot.add(
        ml.Dots(x, y, ml.Role.TRUTH, ml.Shape.CROSS, names=["True mean μ"]),
        ml.Handle("Bull’s-eye", x, y, move, (0.1, 0.1), ml.Grip.UNSEEN),
    )


def draw_dart_errors(plot: ml.Plot, s: EstimatorSettings, frame: DartsFrame) -> None:
    boards, places = list(frame.boards.values()), np.arange(4.0)[::-1]
    expected = [board.theory.mse for board in boards]
    plot.axes(
        ml.Axis("mean squared error", 0, ml.ceiling(1.3 * max(expected))),
        ml.Axis("", -0.5, 3.7, ticks={}),
    )
    for place, name in zip(places, BOARDS.values(), strict=True):
        plot.add(
            ml.Label(0, place + 0.2, name, anchor=ml.Anchor.ABOVE_RIGHT, clear_of=ml.Size.SPECK)
        )
    _add_error_bars(plot, places, [board.observed for board in boards if board.observed], expected)


def _add_error_bars(
    plot: ml.Plot, places: ml.Floats, observed: Sequence[ErrorTerms], expected: Sequence[float]
) -> None:
    if observed:
        bias2, variance, mse = np.array(observed).T
        bars = partial(ml.Bars, places, width=0.36, sideways=True)
        if variance.any():
            plot.add(
                bars(variance, ml.Role.VARIANCE, label="variance"),
                bars(bias2, ml.Role.BIAS, variance, label="bias²"),
            )
        else:  # one sample cannot tell them apart
            plot.add(bars(mse, ml.Role.FIT, label="squared error"))
        for place, total in zip(places, mse, strict=True):
            plot.add(_bold(min(total, plot.x.high), place, ml.number(total)))
    plot.add(ml.Dots(expected, places - 0.25, ml.Role.TEXT, ml.Shape.TRIANGLE, label="theory"))


def _add_row_choice(plot: ml.Plot, s: EstimatorSettings) -> None:
    base = _ROWS[s.divisor]

    def choose(x: float, y: float) -> ml.Edit:
        return {"divisor": min(_ROWS, key=lambda name: abs(_ROWS[name] + 0.5 - y))}

    plot.hint = "click one"
    plot.add(
        ml.Band(
            [0, plot.x.high], base, base + 0.97, ml.Role.SELECTION, ml.Opacity.WASH, silent=True
        ),
        ml.Pick("Divisor", plot.x.high / 2, base + 0.5, choose, (0, 1)),
    )


def _divisor_axis(name: str) -> ml.Axis:
    return ml.Axis(name, 0, 3, ticks={_ROWS[key] + 0.45: text for key, text in DIVISORS.items()})


def _population_axis(name: str, s: EstimatorSettings) -> ml.Axis:
    """The same for all that the sliders reach."""
    if abs(s.mu) <= 8 and 0.1 <= s.sigma <= 10:
        return ml.Axis(name, -8, 8) if s.sigma <= 4 else ml.Axis(name, -30, 30)
    return ml.Axis(name, s.mu - 4 * s.sigma, s.mu + 4 * s.sigma)


def _bar_heights(estimator: Estimator, frame: SamplingFrame) -> ml.Floats:
    return estimator.proportions * min(frame.drawn / _FULL_HEIGHT_SAMPLES, 1)


_BOARDS = [
    ml.Panel(name, title, partial(draw_board, name), priority=0) for name, title in _TITLES.items()
]

VIEWS = [
    ml.View(
        SAMPLING,
        ml.Column(
            ml.Row(
                ml.Panel("sample", "The population", draw_sample, weight=1.5),
                ml.Panel("means", "The sample means", draw_means, priority=2, least=(330, 170)),
            ),
            ml.Row(
                ml.Panel("spreads", "Three estimators", draw_spreads, weight=1.5),
                ml.Panel("errors", "MSE = bias² + variance", draw_errors),
                weight=1.7,
            ),
        ),
    ),
    ml.View(
        DARTS,
        ml.Row(
            ml.Column(ml.Row(*_BOARDS[:2]), ml.Row(*_BOARDS[2:]), weight=3),
            ml.Panel(
                "errors", "MSE = bias² + variance", draw_dart_errors, priority=2, least=(260, 300)
            ),
        ),
    ),
]
