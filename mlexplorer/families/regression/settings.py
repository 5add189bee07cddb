"""The settings that choose a penalized regression's data, and the data that they choose."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from mlexplorer.core.parameters import Float, Int
from mlexplorer.core.settings import SettingFactory
from mlexplorer.core.sources import ColumnChoice, ColumnList, Source
from mlexplorer.core.wording import count, listing
from mlexplorer.data.points import Points
from mlexplorer.data.roles import FEATURE_ROLES, ColumnRole
from mlexplorer.data.room import table_cache
from mlexplorer.data.table import Rows, Table
from mlexplorer.families.columns import column_choice, has_table, respecified, standardize_setting
from mlexplorer.families.curves.settings import CurveSettings, count_setting
from mlexplorer.families.regression.data import Regression, linear_rows, sine_points
from mlexplorer.models.penalized import centered
from mlexplorer.problem import Problem

MOST_WEIGHTS = 200
_MOST_UNSCALED_DIGITS = 8
_NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?|\d+/0*[1-9]\d*)", re.I)
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LINEAR = {  # the true weights, and the correlation between any two inputs
    "pair": ((0.65, -0.03), 0.7),
    "sparse": ((0, 0.5, 0, 0, -0.35, 0, 0, 0, 0.2, 0, 0, 0), 0.3),
}


RegressionSource = Literal["sine", "pair", "sparse", "penguins", "table", "points"]


class RegressionSettings(CurveSettings):
    """The fields that choose a penalized regression's data."""

    columns: tuple[str, ...]
    degree: int
    standardize: bool


setting = SettingFactory[RegressionSettings]()


def regression_source(default: str | Callable[[Any], str]) -> Any:
    options = {
        "sine": "Powers of x on a sine",
        "pair": "Two correlated inputs",
        "sparse": "12 inputs, 3 matter",
        "penguins": "Penguins",
    }
    return setting(
        default,
        Source(options, accepts=(Table, Points), files={"penguins": "penguins.csv"}),
        "Source",
        "Generated data, a table, or your own points.",
        group="Data",
    )


def target_setting() -> Any:
    def default(s: RegressionSettings) -> str:
        if has_table(s) and len(s.data.axis_names) < 2:
            s.data.require_numeric(2)
        return s.data.target_name if has_table(s) else ""

    return setting(
        default,
        lambda s: column_choice(s.data),
        "Column for y",
        "The numbers to predict.",
        group="Data",
        when=has_table,
        follows=("source",),
    )


def powers_column_setting() -> Any:
    return setting(
        _only_input,
        lambda s: ColumnChoice(
            {"": "The other columns"} | {name: f"Powers of {name}" for name in _other_axes(s)},
            excuses={**column_choice(s.data).excuses, s.y: "It is the column for y."},
        ),
        "Predict from",
        "The powers of one column x, or the table's other numeric columns.",
        group="Data",
        when=has_table,
        follows=("source",),
    )


def input_columns_setting() -> Any:
    return setting(
        lambda s: (_inputs(s) or _other_columns(s))[:MOST_WEIGHTS],
        lambda s: ColumnList(
            {name: name for name in _other_columns(s)}, int(bool(_other_columns(s)))
        ),
        "Columns",
        "The numeric columns to predict from.",
        group="Data",
        when=lambda s: has_table(s) and not s.x,
        follows=("source", "y"),
    )


def degree_setting(default: int) -> Any:
    help = "The highest power of x; each power has a weight."

    def unless_typed(s: RegressionSettings) -> int:
        return 1 if has_table(s) and s.data.is_typed else default

    return setting(unless_typed, Int(1, 15), "Degree", help, group="Data", when=uses_powers)


def scaling_setting() -> Any:
    help = "Scale each centered column to length 1, so that the penalty treats all weights alike."
    return respecified(standardize_setting(), help=help)


def rows_setting(default: Any = 60) -> Any:
    counts = Int(2, 10_000, log=True, slider=(4, 1000))
    return count_setting(default, counts, "How many points are drawn.")


def uses_powers(s: "RegressionSettings | DataChoice") -> bool:
    return bool(s.x) if has_table(s) else s.source not in _LINEAR


def weight_count(s: RegressionSettings) -> int:
    if uses_powers(s):
        return s.degree
    return len(s.columns) if has_table(s) else len(_LINEAR[s.source][0])


def lasso_top(s: RegressionSettings) -> float:
    """A power of ten above which λ leaves the lasso no weight, as no gradient exceeds 2‖y − ȳ‖."""
    if not (choice := DataChoice.of(s)).unit_length:
        with suppress(Problem):  # the run itself says what is wrong with the data
            return _power_of_ten(4 * np.abs(regression_of(choice).loss.moments).max())
    return _lasso_top(s.data, s.y) if s.data else 100.0 if s.count <= 1000 else 1000.0


def typed_numbers(text: str) -> tuple[float, ...] | None:
    """The numbers in “1, −0.5”, “(1/2; 3)” or “1e-3 1e-2”, or None if anything else is there."""
    words = re.findall(r"[^\s,;()\[\]]+", text.replace("−", "-"))
    if not all(len(word) <= 30 and _NUMBER.fullmatch(word) for word in words):
        return None
    return tuple(float(Fraction(word)) for word in words)


def strength_type(low: float, high: float) -> Float:
    return Float(0, max(1e6, 1e3 * high), log=True, slider=(low, high), least_positive=low * 1e-20)


@dataclass(frozen=True)
class DataChoice:
    """All that decides the data. It is the cache key for work on that data."""

    source: str
    data: Any
    y: str
    x: str
    columns: tuple[str, ...]
    degree: int
    count: int
    noise: float
    seed: int
    unit_length: bool

    @classmethod
    def of(cls, s: RegressionSettings) -> "DataChoice":
        drawn, unit_length = (s.count, s.noise, s.seed), s.standardize or not has_table(s)
        return cls(s.source, s.data, s.y, s.x, s.columns, s.degree, *drawn, unit_length)


@table_cache(maxsize=3)
def regression_of(s: DataChoice) -> Regression:
    with np.errstate(over="ignore"):
        data = _chosen_regression(s)
    if not s.unit_length:
        sizes = np.log10(
            data.scaling.unit[[column.max() > column.min() for column in data.columns]]
        )
        if np.any(np.abs(sizes) * (data.scaling.degree or 1) > _MOST_UNSCALED_DIGITS):
            raise Problem(
                "These inputs are too large or too small as they are. Turn on Standardize."
            )
    return data


def _chosen_regression(s: DataChoice) -> Regression:
    if uses_powers(s):
        points = Points.from_table(s.data, s.x, s.y) if has_table(s) else s.data
        if points and not len(points.ids):
            raise Problem("There are no points left to fit. Undo, or choose another source.")
        return Regression.of_powers(
            points or sine_points(s.count, s.noise, s.seed), s.degree, s.unit_length
        )
    if not has_table(s):
        weights, correlation = _LINEAR[s.source]
        values = linear_rows(np.array(weights), correlation, s.count, s.noise, s.seed)
        names = (f"x{n + 1}".translate(_LOWERED) for n in range(len(weights)))
        return Regression.of_columns(Rows(values, np.arange(s.count) + 1, ()), [*names, "y"])
    if not s.columns:
        raise Problem(f"{s.data.name} has no other numeric column to predict {s.y} from.")
    if len(s.columns) > MOST_WEIGHTS:
        raise Problem(f"This fits at most {MOST_WEIGHTS} weights. Choose fewer columns.")
    data = Regression.of_table(s.data, (*s.columns, s.y), s.unit_length)
    offered = len(_other_columns(s))
    limit = (f"Using {MOST_WEIGHTS} of the {offered:,} other columns, which is the limit.",)
    return replace(data, notices=data.notices + limit * (len(s.columns) == MOST_WEIGHTS < offered))


def notices_of(data: Regression) -> tuple[str, ...]:
    """What was dropped, and what is odd about the rest."""
    notices, constant, rows = data.notices, data.constant_names, len(data.y)
    if not np.ptp(data.y):
        return (*notices, f"{data.target_name} has one value only, so every weight is 0.")
    if len(constant) > 3:
        notices += (f"{len(constant)} columns are constant, so their weights are 0.",)
    elif constant:
        notices += (f"A constant column gets weight 0: {listing(constant)}.",)
    if (weights := len(data.names) - len(constant)) >= rows:
        notices += (
            f"{count(weights, 'weight')} and an intercept for {rows} rows: only the penalty "
            "decides between the many exact fits.",
        )
    return notices


def _other_columns(s: RegressionSettings | DataChoice) -> tuple[str, ...]:
    return tuple(name for name in s.data.numeric_names if name != s.y) if has_table(s) else ()


def _other_axes(s: RegressionSettings) -> tuple[str, ...]:
    return tuple(name for name in s.data.axis_names if name != s.y) if has_table(s) else ()


def _inputs(s: RegressionSettings) -> tuple[str, ...]:
    """The features, and years: a trend over them is worth a weight."""
    roles = (*FEATURE_ROLES, ColumnRole.TIME)
    return tuple(name for name in _other_columns(s) if s.data.column(name).role in roles)


def _only_input(s: RegressionSettings) -> str:
    """The column whose powers are fitted where there is just one to predict from, or ""."""
    inputs = _inputs(s) or _other_axes(s)[:1]
    return inputs[0] if len(inputs) == 1 else ""


@table_cache(maxsize=8)
def _lasso_top(data: Table | Points, column: str) -> float:
    values = data.column(column).values if isinstance(data, Table) else data.xy[:, 1]
    length = float(np.linalg.norm(centered(values[~np.isnan(values)]))) if len(values) else 0
    return _power_of_ten(4 * length)


def _power_of_ten(least: float) -> float:
    return float(f"1e{math.ceil(math.log10(least))}") if least else 100.0
