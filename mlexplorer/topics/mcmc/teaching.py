"""MCMC's live arithmetic, presets and goals."""

import math
from operator import truediv

import numpy as np

from mlexplorer import api as ml
from mlexplorer.topics.mcmc.experiment import (
    Move,
    WalkFrame,
    state_name,
    weather_matrix,
    weather_proposals,
    weather_target,
)
from mlexplorer.topics.mcmc.posterior import posterior_of, target_of
from mlexplorer.topics.mcmc.settings import (
    McmcSettings,
    default_burn_in,
    default_proposal_sd,
    default_samples,
)
from mlexplorer.topics.mcmc.targets import TWO_MODES

_FEW_SAMPLES = 100  # from fewer, the estimate of τ is mostly chance
_LEAST_LOG = -600  # below which a density does not fit a floating-point number


def arithmetic(s: McmcSettings, frame: WalkFrame) -> ml.Arithmetic:
    move, summary, lines = frame.move, frame.summary, [_ratio(s, frame.move)]
    if move and move.accepted is not None:
        sign = "≤" if move.accepted else ">"
        digits = ml.digits_apart(move.draw, move.ratio)
        comparison = f"{ml.number(move.draw, digits)} {sign} {ml.number(move.ratio, digits)}"
        lines.append((ml.Tex("u"), f"= {comparison}: {move.verdict}"))
    if not np.isnan(summary.time):
        worth = "= " + ml.worked("{} / {}", truediv, summary.kept, summary.time)
        lines.append((ml.Tex(r"\mathrm{ESS} = n / \tau"), worth))
    if not np.isnan(summary.r_hat):
        lines.append((ml.Tex(r"\hat R"), f"= {ml.fixed(summary.r_hat, 3)}"))
    figures = [(ml.percent(frame.acceptance_rate), "accepted")] if frame.done else []
    if summary.kept and s.part == "weather":
        figures.append((ml.fixed(1 - summary.mean[0], 3), "sunny"))
    elif summary.kept and s.part == "posterior":
        figures += [
            (ml.fixed(summary.mean[0], 2), "mean of w₁"),
            (ml.fixed(posterior_of(s).peak[0], 2), "MAP w₁"),
        ]
    elif summary.kept:
        figures += [
            (ml.fixed(summary.mean[0], 2), "mean of x"),
            (ml.fixed(summary.sd[0], 2), "sd of x"),
        ]
    heading = f"From {state_name(move.here)} to {state_name(move.proposal)}" if move else "The rule"
    return ml.Arithmetic(heading, tuple(lines), tuple(figures))


def _ratio(s: McmcSettings, move: Move | None) -> ml.Line:
    if s.part == "weather":
        formula = ml.Tex(r"r = \frac{p(x')\, q(x \mid x')}{p(x)\, q(x' \mid x)}")
    else:
        formula = ml.Tex("r = f(w') / f(w)" if s.part == "posterior" else "r = p(x') / p(x)")
    if move is None:
        return (formula,)
    to, here = move.proposal, move.here
    if s.part == "weather":
        p, q = weather_target(s), weather_proposals(s)
        terms = p[to], q[to, here], p[here], q[here, to]
        ratio = ml.worked("({} · {}) / ({} · {})", lambda a, b, c, d: a * b / (c * d), *terms)
        return formula, f"= {ratio}"
    logs = [float(target_of(s).log_density(x)) for x in (to, here)]
    if min(logs) > _LEAST_LOG:
        return formula, "= " + ml.worked("{} / {}", truediv, *map(math.exp, logs))
    quotient = f"= exp({ml.number(logs[0], 7)}) / exp({ml.number(logs[1], 7)})"
    return formula, quotient, f"= {ml.number(move.ratio)}"


def _is_efficient(s: McmcSettings, frame: WalkFrame) -> bool:
    """The topic opens on a good proposal, which does not count as tuned."""
    is_tuned = (s.proposal_sd, s.samples) != (default_proposal_sd(s), default_samples(s))
    return is_tuned and frame.summary.kept > _FEW_SAMPLES and frame.summary.time < 5.5


def _misses_a_mode(s: McmcSettings, frame: WalkFrame) -> bool:
    summary = frame.summary
    return s.target in TWO_MODES and bool(summary.sd[0] < 0.7 and summary.effective > 100)


def _forgets_the_start(s: McmcSettings, frame: WalkFrame) -> bool:
    is_dragged = s.burn_in not in (0, default_burn_in(s))
    return is_dragged and bool(abs(frame.summary.mean[0]) < 0.15)


PRESETS = {
    "One proposal at a time": ml.Scene("mcmc", {"samples": 100, "burn_in": 0, "start": -1.5}, 1),
    "Steps too small": ml.Scene("mcmc", {"proposal_sd": 0.1}),
    "Steps too large": ml.Scene("mcmc", {"proposal_sd": 32}),
    "Stuck in one mode": ml.Scene("mcmc", {"target": "bimodal", "proposal_sd": 0.5}),
    "Four chains disagree": ml.Scene(
        "mcmc", {"target": "bimodal", "proposal_sd": 0.5, "chains": 4}
    ),
    "Along a narrow ridge": ml.Scene("mcmc", {"part": "plane", "target": "correlated"}),
    "Two modes, long jumps": ml.Scene(
        "mcmc", {"part": "plane", "target": "two-modes", "proposal_sd": 3.2, "samples": 10_000}
    ),
    "The lasso’s posterior": ml.Scene("mcmc", {"part": "posterior"}),
    "Ridge’s posterior": ml.Scene("mcmc", {"part": "posterior", "prior": "gaussian"}),
    "An asymmetric proposal": ml.Scene(
        "mcmc", {"part": "weather", "offer_rain": 0.9, "offer_sun": 0.2}
    ),
}

GOALS: tuple[ml.Goal[McmcSettings, WalkFrame], ...] = (
    ml.Goal(
        "Tune the proposal until τ is below 5.5.",
        ml.Scene("mcmc", {"proposal_sd": 0.2, "samples": 4000}),
        _is_efficient,
        solution=({"proposal_sd": 2.5},),
        insight="The best proposal is rejected about half the time. Short steps mix slowly.",
        hint="Raise the proposal sd, until between 35% and 55% of the proposals are accepted.",
        also_in=("plane",),
    ),
    ml.Goal(
        "Drag the burn-in until the mean is within 0.15 of 0.",
        ml.Scene("mcmc", {"proposal_sd": 0.3, "start": -5, "samples": 400, "burn_in": 0}),
        _forgets_the_start,
        solution=({"burn_in": 100},),
        insight="The first samples show where the chain began, not where the target lies.",
        hint="Leave out the part of the trace that is still climbing from −5.",
        also_in=("plane",),
    ),
    ml.Goal(
        "Make it fail: get an ESS above 100 that misses a whole mode.",
        ml.Scene("mcmc", {"target": "bimodal", "proposal_sd": 5}),
        _misses_a_mode,
        solution=({"proposal_sd": 0.8},),
        insight="One chain cannot reveal a mode that it never visits. Run several chains.",
        hint="Make the steps too short to cross the gap, but long enough to explore one mode.",
        shows_failure=True,
        also_in=("plane",),
    ),
    ml.Goal(
        "Keep the target, but never let it rain twice in a row.",
        ml.Scene("mcmc", {"part": "weather"}),
        lambda s, frame: abs(s.sunny - 5 / 6) < 0.005 and bool(weather_matrix(s)[1, 0] > 0.999),
        solution=({"offer_sun": 1},),
        insight="The stationary distribution is the same: the Hastings ratio corrects for q.",
        hint="After a rainy day, sun must always be proposed and always be accepted.",
    ),
    ml.Goal(
        "Widen the Laplace prior until the MAP estimate of w₁ is no longer 0.",
        ml.Scene("mcmc", {"part": "posterior"}),
        lambda s, frame: s.prior == "laplace" and s.scale > 1 and bool(posterior_of(s).peak[0]),
        solution=({"scale": 4},),
        insight="The posterior mean was never 0. A Laplace prior makes only the maximum sparse.",
        hint="Keep the Laplace prior, and raise its scale.",
    ),
)
