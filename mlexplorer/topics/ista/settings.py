"""What iterative soft thresholding can be set to."""

import math
from dataclasses import dataclass

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.curves.settings import noise_setting
from mlexplorer.families.regression import settings as shared
from mlexplorer.models.ista import safe_step

setting = ml.SettingFactory["IstaSettings"]()


def _safe_eta(s: "IstaSettings") -> float:
    try:
        return _safe_step_for(shared.DataChoice.of(s))
    except ml.Problem:  # the run itself says what is wrong with the data
        return 0.5


def _eta_type(s: "IstaSettings") -> ml.Float:
    """Columns that are not scaled move the range along with the safe step."""
    if shared.DataChoice.of(s).unit_length:
        return ml.Float(1e-6, 10, log=True, slider=(1e-3, 2))
    unit = 10.0 ** math.ceil(math.log10(_safe_eta(s)))
    return ml.Float(
        min(1e-6, unit / 1e3), max(10, 10 * unit), log=True, slider=(unit / 1e3, 2 * unit)
    )


@table_cache(maxsize=8)
def _safe_step_for(choice: shared.DataChoice) -> float:
    return safe_step(shared.regression_of(choice).gram)


@dataclass(frozen=True, kw_only=True)
class IstaSettings(shared.RegressionSettings):
    source: shared.RegressionSource = shared.regression_source("pair")
    y: str = shared.target_setting()
    x: str = shared.powers_column_setting()
    columns: tuple[str, ...] = shared.input_columns_setting()
    degree: int = shared.degree_setting(3)
    standardize: bool = shared.scaling_setting()
    names: str = ml.names_setting()
    count: int = shared.rows_setting()
    noise: float = noise_setting(0.15)
    seed: int = ml.seed_setting(10, when=ml.is_generated)
    lambda_: float = setting(
        lambda s: shared.lasso_top(s) / 50,
        lambda s: shared.strength_type(shared.lasso_top(s) / 1e4, shared.lasso_top(s)),
        "Regularization strength λ",
        "The factor of the L1 penalty that is added to the squared error.",
        group="Method",
        follows=("y",),
    )
    eta: float = setting(
        _safe_eta,
        _eta_type,
        "Step size η",
        "The learning rate of the gradient step; it starts at the safe 1/(2σ²), for Φ’s largest "
        "singular value σ.",
        group="Method",
        follows=("y", "x", "columns", "degree", "source", "standardize"),
    )
    start: str = setting(
        "",
        ml.Text(2000, "all 0, or type 1, −0.5"),
        "Starting weights",
        "One number for each weight, such as 1, −0.5; if it is empty, all weights start at 0.",
        group="Method",
        follows=("y", "x", "columns", "degree", "source"),
    )
    iterations: int = setting(
        200,
        ml.Int(1, 20_000, log=True),
        "Maximum iterations",
        "The run stops after this many, converged or not.",
        group="Method",
    )
    tolerance: float = setting(
        1e-6,
        ml.Float(0, 1, log=True, slider=(1e-12, 1e-1)),
        "Tolerance",
        "The run has converged when J falls by less than this proportion; 0 never stops it early.",
        group="Method",
    )
    weight: int = setting(
        2,
        lambda s: ml.Int(1, shared.weight_count(s)),
        "Chosen weight",
        "The weight whose arithmetic is shown.",
        effect=ml.Effect.REDRAW,
    )
