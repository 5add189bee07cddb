"""MCMC's main panels."""

from dataclasses import replace

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.chains.diagram import add_state_diagram
from mlexplorer.families.chains.icons import StateIcons
from mlexplorer.topics.mcmc import LINE, PLANE, POSTERIOR, TWO_STATES, diagnostics
from mlexplorer.topics.mcmc.diagnostics import axis_names, chain_ink, verdict_ink
from mlexplorer.topics.mcmc.experiment import (
    RECENT,
    Move,
    WalkFrame,
    weather_matrix,
    weather_target,
)
from mlexplorer.topics.mcmc.posterior import posterior_of, target_of
from mlexplorer.topics.mcmc.settings import REACH, WEATHER, McmcSettings
from mlexplorer.topics.mcmc.summary import EDGES
from mlexplorer.topics.mcmc.targets import TWO_MODES, Target

_GRID = np.linspace(-REACH, REACH, 161)
_LEAST_BINNED = 30  # fewer samples are drawn one by one
_LEVELS = np.log([0.1, 0.02, 0.002]).tolist()


def draw_histogram(plot: ml.Plot, s: McmcSettings, frame: WalkFrame) -> None:
    summary, density = frame.summary, np.exp(target_of(s).log_marginal(_GRID))
    top = (1.9 if s.target in TWO_MODES else 1.4) * density.max()  # a stuck chain piles up higher
    across = ml.Axis(axis_names(s)[0], -1.03 * REACH, 1.03 * REACH)
    plot.axes(across, ml.Axis("density", -0.05 * top, top))
    if summary.kept >= _LEAST_BINNED:
        x, width = (EDGES[1:] + EDGES[:-1]) / 2, 0.94 * (EDGES[1] - EDGES[0])
        plot.add(_sample_bars(x, summary.density, width))
    else:
        x = summary.drawn.real[:, 1:]
        y = top * (0.03 + 0.25 * summary.at[1:] / max(s.burn_in + _LEAST_BINNED, 1))
        plot.add(ml.Dots(x, y, ml.Role.FIT, size=ml.Size.SMALL, label="samples"))
    plot.add(ml.Curve(_GRID, density, ml.Role.TRUTH, label="target p"))
    if s.part == "posterior":
        plot.add(ml.Rule(x=posterior_of(s).peak[0], ink=ml.Role.TEST, dashed=True, label="MAP"))


def draw_line(plot: ml.Plot, s: McmcSettings, frame: WalkFrame) -> None:
    draw_histogram(plot, s, frame)
    log_density, move = target_of(s).log_density, frame.move
    x = move.here if move else s.start
    p, z = np.exp(log_density(x)), np.linspace(-3.5, 3.5, 57)
    bell = np.exp(-(z**2) / 2) / (s.proposal_sd * np.sqrt(2 * np.pi))
    jumps, thin = x + s.proposal_sd * z, ml.Weight.THIN
    plot.add(ml.Curve(jumps, bell, ml.Role.CHANGE, weight=thin, label="proposal q"))
    plot.add(ml.Segments(x, 0, x, p, ml.Role.TEXT, weight=thin))
    if move:
        to = float(np.clip(move.proposal, -REACH, REACH))
        height = np.exp(log_density(move.proposal))
        text = f"x′ {move.verdict}" + ", off the plot" * (to != move.proposal)
        plot.add(ml.Segments(to, 0, to, height, verdict_ink(move), weight=thin))
        _add_proposal(plot, move, complex(x, p), complex(to, height), text)
    plot.add(
        ml.Dots(x, p, ml.Role.TEXT, size=ml.Size.LARGE),
        _label_away(complex(x, p), move.proposal if move else 0, "x", ml.Role.TEXT),
    )
    _add_start(plot, s.start, 0, ml.Anchor.ABOVE, lambda x, y: {"start": round(x, 2)})


def draw_plane(plot: ml.Plot, s: McmcSettings, frame: WalkFrame) -> None:
    summary, move, reach = frame.summary, frame.move, 0.85 * REACH
    across, up = (ml.Axis(name, -reach, reach) for name in axis_names(s))
    plot.axes(across, up, equal=True)
    if summary.stride > 1:
        plot.note = f"One sample in {summary.stride:,} is drawn."
    burnt = summary.at <= s.burn_in
    for chain, states in enumerate(summary.drawn):
        early, kept = states[burnt], np.unique(states[~burnt])
        ink, label = chain_ink(s, chain), "samples" * (chain == 0)
        small, opacity = (
            ml.Size.SMALL,
            ml.Opacity.FAINT if s.part == "posterior" else ml.Opacity.HALF,
        )
        plot.add(
            ml.Curve(early.real, early.imag, ml.Role.NOISE, weight=ml.Weight.HAIR, label="burn-in"),
            ml.Dots(
                kept.real, kept.imag, ink, size=small, opacity=opacity, label=label, still=True
            ),
        )
    target, recent, thin = target_of(s), frame.recent, ml.Weight.THIN
    here = move.here if move else recent[-1]
    recent = recent[-4:] if s.part == "posterior" else recent  # more would hide the MAP
    quantity = "ln (likelihood · prior)" if s.part == "posterior" else "ln density"
    plot.add(
        ml.LevelCurves(
            _log_heights, target, _levels(s), ml.Role.TRUTH, quantity, weight=thin, label="target p"
        ),
        ml.Curve(
            recent.real, recent.imag, ml.Role.TEXT, weight=thin, label="latest steps", still=True
        ),
        ml.Disc(here.real, here.imag, s.proposal_sd, ml.Role.CHANGE, None, label="proposal sd"),
    )
    if move:
        _add_proposal(plot, move, here, move.proposal, move.verdict)
    plot.add(ml.Dots(here.real, here.imag, ml.Role.TEXT, size=ml.Size.LARGE))
    x, y = s.start_xy
    _add_start(plot, x, y, ml.Anchor.BELOW, lambda x, y: {"start_xy": (round(x, 2), round(y, 2))})


def draw_posterior(plot: ml.Plot, s: McmcSettings, frame: WalkFrame) -> None:
    draw_plane(plot, s, frame)
    peak, (x, y), large = posterior_of(s).peak, s.optimum, ml.Size.LARGE
    plot.hint = "drag the least-squares optimum"
    if frame.summary.kept:
        mean = frame.summary.mean
        plot.add(
            ml.Dots(mean[0], mean[1], ml.Role.VALIDATION, ml.Shape.SQUARE, large, label="mean")
        )
    look = ml.Role.SELECTION, ml.Anchor.ABOVE_RIGHT, ml.Font.SMALL_BOLD, large
    plot.add(
        ml.Dots(
            peak[0], peak[1], ml.Role.TEST, ml.Shape.STAR, ml.Size.HUGE, names=["MAP estimate"]
        ),
        ml.Label(peak[0], peak[1], "MAP", ml.Role.TEST, ml.Anchor.LEFT, ml.Font.BOLD, ml.Size.HUGE),
        ml.Label(x, y, "least squares", *look),
        ml.Handle(
            "Least-squares optimum", x, y, lambda x, y: {"optimum": (round(x, 2), round(y, 2))}
        ),
    )


def _levels(s: McmcSettings) -> list[float]:
    if s.part != "posterior":
        return _LEVELS
    target, peak = posterior_of(s)
    return [float(target.log_density(complex(*peak))) - sds**2 / 2 for sds in (1, 2, 3)]


def _log_heights(places: ml.Floats, target: Target) -> ml.Floats:
    return np.asarray(target.log_density(places[:, 0] + 1j * places[:, 1]))


def _sample_bars(x: np.ndarray, heights: ml.Floats, width: float) -> ml.Bars:
    return ml.Bars(x, heights, ml.Role.FIT, 0, width, ml.Opacity.FAINT, label="samples")


def _add_start(plot: ml.Plot, x: float, y: float, side: ml.Anchor, drag: ml.Move) -> None:
    plot.hint = "drag the start"
    plot.add(ml.Label(x, y, "start", ml.Role.SELECTION, side, ml.Font.SMALL_BOLD, ml.Size.HUGE))
    plot.add(ml.Handle("Start", x, y, drag))


def _add_proposal(plot: ml.Plot, move: Move, here: complex, to: complex, text: str) -> None:
    ink, shape = verdict_ink(move), ml.Shape.CROSS if move.accepted is False else ml.Shape.DIAMOND
    plot.add(
        ml.Segments(here.real, here.imag, to.real, to.imag, ink, arrows=True),
        ml.Dots(to.real, to.imag, ink, shape, ml.Size.LARGE),
        _label_away(to, here.real, text, ink),
    )


def _label_away(at: complex, other_x: float, text: str, ink: ml.Role) -> ml.Label:
    side = ml.Anchor.ABOVE_LEFT if at.real < other_x else ml.Anchor.ABOVE_RIGHT
    return ml.Label(at.real, at.imag, text, ink, side, ml.Font.BOLD, ml.Size.LARGE)


def draw_diagram(plot: ml.Plot, s: McmcSettings, frame: WalkFrame) -> None:
    add_state_diagram(plot, weather_matrix(s), WEATHER, frame.recent[-2:].tolist())


def draw_proportions(plot: ml.Plot, s: McmcSettings, frame: WalkFrame) -> None:
    plot.axes(
        ml.Axis("", -0.6, 1.6, ticks=dict(enumerate(WEATHER))),
        ml.Axis("proportion of days", 0, 1.12),
    )
    plot.hint = "drag the target"
    wanted, states = weather_target(s), np.arange(2)
    if frame.summary.kept:
        proportions = np.array([1 - frame.summary.mean[0], frame.summary.mean[0]])
        plot.add(_sample_bars(states, proportions, 0.55))
        for state, top in enumerate(np.maximum(proportions, wanted)):
            text = ml.fixed(proportions[state], 3)
            plot.add(ml.Label(state, top, text, ml.Role.FIT, ml.Anchor.ABOVE, ml.Font.SMALL_BOLD))
    plot.add(
        ml.Segments(states - 0.4, wanted, states + 0.4, wanted, ml.Role.TRUTH, label="target p"),
        ml.Dots(states, wanted, ml.Role.TRUTH, size=ml.Size.SMALL, names=["target p"] * 2),
        ml.Handle("Target", 0.4, s.sunny, lambda x, y: {"sunny": round(y, 2)}, (0, 0.01)),
    )


def draw_strip(plot: ml.Plot, s: McmcSettings, frame: WalkFrame) -> None:
    first, move = max(frame.done - RECENT, 0), frame.move
    rows = {0.5: "sample", 1.5: "proposal"}
    plot.axes(
        ml.Axis("day", first - 0.5, first + RECENT + 1.5, whole=True), ml.Axis("", 0, 2, ticks=rows)
    )
    days, proposals = first + np.arange(len(frame.recent)), frame.recent_proposals
    if move and move.accepted is None:
        proposals = np.append(proposals, move.proposal)
    room, rejected = (0.8, 0.85), days[1:][~frame.recent_accepted]
    key = "rejected: the day before repeats"
    plot.add(
        ml.Bars(rejected, 2, ml.Role.BAD, 0, 0.94, ml.Opacity.TINT, label=key),
        StateIcons(days, 0.5, frame.recent, WEATHER, room, True),
        StateIcons(first + 1 + np.arange(len(proposals)), 1.5, proposals, WEATHER, room, True),
        ml.Segments(rejected - 0.4, 1.1, rejected + 0.4, 1.9, ml.Role.BAD),
    )


_DECISION = ml.Panel("decision", "The decision", diagnostics.draw_decision, least=(270, 165))
_CORRELATIONS = ml.Panel("correlations", "Autocorrelation", diagnostics.draw_correlations, 2)
_TRACE = ml.Panel("trace", "The trace", diagnostics.draw_trace)
_SAMPLES = "The samples and their target"

_ON_A_LINE = ml.Row(
    ml.Column(ml.Panel("target", _SAMPLES, draw_line, weight=1.5), _TRACE, weight=1.9),
    ml.Column(
        replace(_DECISION, priority=3, weight=0.68),
        _CORRELATIONS,
        ml.Panel("estimate", "The estimate", diagnostics.draw_estimate, 4),
    ),
)
_DIAGNOSTICS = ml.Column(
    _TRACE, ml.Panel("histogram", "The marginal distribution", draw_histogram, 3), _CORRELATIONS
)
_IN_THE_PLANE, _POSTERIOR = (
    ml.Row(ml.Column(main, replace(_DECISION, priority=4), weight=1.35), _DIAGNOSTICS)
    for main in (
        ml.Panel("target", _SAMPLES, draw_plane, weight=3.3),
        ml.Panel("target", "Samples of the posterior", draw_posterior, weight=3.3),
    )
)
_WEATHER = ml.Column(
    ml.Row(
        ml.Panel("diagram", "The chain that it builds", draw_diagram, weight=1.2),
        ml.Panel("shares", _SAMPLES, draw_proportions),
        weight=1.95,
    ),
    ml.Panel("strip", "The latest days", draw_strip, least=(300, 165)),
    ml.Row(replace(_DECISION, priority=2), replace(_CORRELATIONS, priority=3), weight=1.2),
)

VIEWS = [
    ml.View(LINE, _ON_A_LINE),
    ml.View(PLANE, _IN_THE_PLANE),
    ml.View(POSTERIOR, _POSTERIOR),
    ml.View(TWO_STATES, _WEATHER),
]
