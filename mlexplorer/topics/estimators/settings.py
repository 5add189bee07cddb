"""What the estimators topic can be set to."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from mlexplorer import api as ml
from mlexplorer.families.regression.settings import typed_numbers

DIVISORS = {"m_minus_1": "m − 1", "m": "m", "m_plus_1": "m + 1"}
BOARDS = {
    "many": "Mean, large sample",
    "few": "Mean, small sample",
    "shrunken_many": "Shrunken, large sample",
    "shrunken_few": "Shrunken, small sample",
}
_SAMPLING, _DARTS = ("sampling",), ("darts",)

setting = ml.SettingFactory["EstimatorSettings"]()
sampling_setting = partial(setting, group="Sampling", parts=_SAMPLING)
spread_setting = partial(setting, group="Estimator", parts=_SAMPLING, effect=ml.Effect.REDRAW)
dart_setting = partial(setting, group="Estimators", parts=_DARTS)


def typed_sample(s: "EstimatorSettings") -> tuple[float, ...]:
    """Empty unless the text is a sample that can be used."""
    values = typed_numbers(s.first_sample) or ()
    return values if len(values) >= 2 and max(map(abs, values)) <= 1e6 else ()


@dataclass(frozen=True, kw_only=True)
class EstimatorSettings(ml.Settings):
    part: Literal["sampling", "darts"]
    mu: float = setting(
        1,
        ml.Float(-1e6, 1e6, step=0.1, slider=(-4, 4)),
        "Mean μ",
        "The true mean of the normal population.",
        group="Population",
        parts=_SAMPLING,
    )
    sigma: float = setting(
        2,
        ml.Float(1e-3, 1e6, step=0.1, slider=(0.5, 4)),
        "Standard deviation σ",
        "The true standard deviation of the population.",
        group="Population",
    )
    first_sample: str = setting(
        "",
        ml.Text(2000, "random, or type 2, 4, 9"),
        "First sample",
        "Your own numbers, such as 2, 4, 9, in place of the first random sample.",
        group=ml.MORE,
        parts=_SAMPLING,
    )
    m: int = sampling_setting(
        lambda s: len(typed_sample(s)) or 5,
        ml.Int(2, 1000, slider=(2, 50)),
        "Sample size m",
        "How many points each sample has.",
        follows=("first_sample",),
    )
    trials: int = sampling_setting(
        5000, ml.Int(1, 200_000, log=True), "Samples", "How many samples are drawn."
    )
    spread: Literal["variance", "sd"] = spread_setting(
        "variance",
        ml.Choice({"variance": "Variance σ²", "sd": "Its root σ"}, buttons=True),
        "Estimate",
        "Estimate the variance, or take its square root to estimate the standard deviation.",
    )
    divisor: Literal["m_minus_1", "m", "m_plus_1"] = spread_setting(
        "m",
        ml.Choice(DIVISORS, buttons=True),
        "Divide S by",
        "The divisor of the sum of squares S, in the estimator whose arithmetic is shown.",
    )
    few: int = dart_setting(
        2, ml.Int(1, 10), "Small sample size", "How many points a small sample has."
    )
    many: int = dart_setting(
        40, ml.Int(10, 200), "Large sample size", "How many points a large sample has."
    )
    shrink: float = dart_setting(
        0.6,
        ml.Float(0, 1),
        "Shrinkage factor c",
        "A shrunken mean is the sample mean times this, so it lies nearer the origin.",
    )
    darts: int = dart_setting(
        100, ml.Int(1, 1000, log=True), "Darts", "How many samples each estimator gets."
    )
    target: tuple[float, float] = setting(
        (4, 3),
        ml.FloatList((ml.Float(0, 5.0),) * 2),
        "True mean",
        "The bull’s-eye: the true mean of both coordinates.",
        parts=_DARTS,
    )
    board: Literal["many", "few", "shrunken_many", "shrunken_few"] = dart_setting(
        "shrunken_few",
        ml.Choice(BOARDS),
        "Arithmetic for",
        "The estimator whose arithmetic is shown.",
        effect=ml.Effect.REDRAW,
    )
    seed: int = ml.seed_setting()
