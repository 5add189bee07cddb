"""What the MCMC topic can be set to."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from mlexplorer import api as ml
from mlexplorer.families.columns import respecified
from mlexplorer.models.level_curves import Prior
from mlexplorer.topics.mcmc.targets import TARGETS

REACH = 5.0  # of the plots, and of the start
WEATHER = "Sunny", "Rainy"
IN_THE_PLANE = "plane", "posterior"
_WEATHER = ("weather",)
setting = ml.SettingFactory["McmcSettings"]()
posterior_setting = partial(setting, group="Posterior", parts=("posterior",))


def _targets(s: "McmcSettings") -> ml.Choice:
    other = "plane" if s.part == "line" else "line"
    excuses = dict.fromkeys(TARGETS[other], f"Set part to {other} for it.")
    return ml.Choice({name: each.label for name, each in TARGETS[s.part].items()}, excuses=excuses)


def default_proposal_sd(s: "McmcSettings") -> float:
    return 2 if s.part == "line" else 1.3


def default_samples(s: "McmcSettings") -> int:
    return 2000 if s.part in IN_THE_PLANE else 1000


def default_burn_in(s: "McmcSettings") -> int:
    return min(s.samples // 10, 50)


@dataclass(frozen=True, kw_only=True)
class McmcSettings(ml.Settings):
    part: Literal["line", "plane", "posterior", "weather"]
    prior: Prior = posterior_setting(
        "laplace",
        ml.Choice({"gaussian": "Gaussian", "laplace": "Laplace"}, buttons=True),
        "Prior on each weight",
        "What is believed about the weights before any data is seen.",
    )
    scale: float = posterior_setting(
        0.8,
        ml.Float(0.2, 10, log=True),
        "Prior scale",
        "The Gaussian’s standard deviation, or the Laplace density’s b.",
    )
    sigma: float = posterior_setting(
        1, ml.Float(0.2, 1.5), "Noise σ", "The standard deviation of the noise in the data."
    )
    optimum: tuple[float, float] = posterior_setting(
        (0.8, 2.3),
        ml.FloatList((ml.Float(-3, 3),) * 2),
        "Least-squares optimum",
        "The weights with the highest likelihood.",
        group="",
    )
    tilt: float = posterior_setting(
        -35,
        ml.Float(-90, 90, step=1, unit="°"),
        "Tilt",
        "The direction in which the likelihood’s ellipses are longest.",
        group=ml.MORE,
    )
    stretch: float = posterior_setting(
        2,
        ml.Float(1, 4, step=0.1),
        "Stretch",
        "How many times longer than wide the likelihood’s ellipses are.",
        group=ml.MORE,
    )
    target: Literal["normal", "skewed", "bimodal", "banana", "correlated", "two-modes"] = setting(
        lambda s: next(iter(TARGETS[s.part])),
        _targets,
        "Target",
        "The distribution that the samples should follow.",
        group="Chain",
        parts=("line", "plane"),
    )
    proposal_sd: float = setting(
        default_proposal_sd,
        ml.Float(0.001, 50, log=True, slider=(0.02, 50)),
        "Proposal sd",
        "The standard deviation of the Gaussian jump that is proposed, along each axis.",
        group="Chain",
        parts=("line", *IN_THE_PLANE),
    )
    sunny: float = setting(
        5 / 6,
        ml.Float(0.01, 0.99),
        "Target: sunny",
        "The proportion of the days that should be sunny.",
        group="Chain",
        parts=_WEATHER,
    )
    offer_rain: float = setting(
        0.5,
        ml.Float(0.01, 1),
        "Propose rain after sun",
        "The probability of proposing a change on a sunny day.",
        group="Chain",
        parts=_WEATHER,
    )
    offer_sun: float = setting(
        0.5,
        ml.Float(0.01, 1),
        "Propose sun after rain",
        "The probability of proposing a change on a rainy day.",
        group="Chain",
        parts=_WEATHER,
    )
    start: float = setting(
        -3, ml.Float(-REACH, REACH), "Start", "Where the first chain begins.", parts=("line",)
    )
    start_xy: tuple[float, float] = setting(
        (3.5, -3),
        ml.FloatList((ml.Float(-REACH, REACH),) * 2),
        "Start",
        "Where in the plane the first chain begins.",
        parts=IN_THE_PLANE,
    )
    samples: int = setting(
        default_samples,
        ml.Int(1, 200_000, log=True, slider=(10, 100_000)),
        "Samples",
        "How many proposals each chain decides on, burn-in included.",
        group="Run",
    )
    burn_in: int = setting(
        default_burn_in,
        lambda s: ml.Int(
            0, s.samples - 1, slider=(0, max(min(s.samples // 2, 1000), s.samples > 1))
        ),
        "Burn-in",
        "How many of each chain's first samples are left out.",
        group="Run",
        effect=ml.Effect.REDRAW,
    )
    chains: int = setting(
        1,
        ml.Int(1, 8),
        "Chains",
        "How many chains run side by side, from starts far apart.",
        group="Run",
    )
    seed: int = respecified(ml.seed_setting(), default=lambda s: 11 if s.part == "weather" else 21)
