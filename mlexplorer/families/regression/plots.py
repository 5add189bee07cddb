"""The plots that the penalized regressions share: weights as bars, and the fit that they make."""

from typing import TypeVar

import numpy as np

from mlexplorer.core.scene import Edit
from mlexplorer.families.regression.data import Regression
from mlexplorer.models.arrays import Floats
from mlexplorer.plotting.axis import Axis, ceiling, point_axes
from mlexplorer.plotting.gestures import Pick
from mlexplorer.plotting.marks.bars import Bars
from mlexplorer.plotting.marks.curves import Band, Curve, Rule
from mlexplorer.plotting.marks.labels import Zone
from mlexplorer.plotting.marks.points import Dots, Shape
from mlexplorer.plotting.plot import Plot
from mlexplorer.widgets.theme import Opacity, Role, Size, Weight

T = TypeVar("T")

_SHORT_NAME = 3


def weight_axis(largest: float, data: Regression) -> Axis:
    """Linear, unless some weights dwarf ‖y − ȳ‖ by cancelling each other."""
    y_length = np.sqrt(data.loss.total)
    if largest <= 2 * y_length or y_length == 0 or not data.unit_length:
        reach = ceiling(1.1 * largest)
        return Axis("weight", -reach, reach)
    symlog_threshold = 10 ** np.floor(np.log10(y_length)) / 2
    reach = 1.3 * ceiling(largest)
    return Axis("weight, log scale", -reach, reach, symlog_threshold=symlog_threshold)


def add_weight_bars(
    plot: Plot, data: Regression, weights: Floats, axis: Axis, label: str, chosen: int | None = None
) -> Floats:
    """A bar for each weight, and a ring for each exact zero. Returns their places, from 1."""
    places, sideways = np.arange(len(weights)) + 1.0, _is_sideways(data)
    columns = _columns_axis(data)
    plot.axes(*((axis, columns) if sideways else (columns, axis)))
    if chosen is not None and sideways:
        ends = [axis.low, axis.high]
        plot.add(Band(ends, chosen - 0.5, chosen + 0.5, Role.SELECTION, silent=True))
    elif chosen is not None:
        plot.add(Zone(chosen - 0.5, chosen + 0.5, "", Role.SELECTION, strong=True))
    size, zero = Size.NORMAL if len(weights) <= 30 else Size.SMALL, np.where(weights, np.nan, 0)
    zero_x, zero_y = (0, None) if sideways else (None, 0)
    rings = *bar_xy(data, places, zero), Role.FIT, Shape.CIRCLE, size, True
    plot.add(
        Rule(x=zero_x, y=zero_y, ink=Role.NOISE, weight=Weight.HAIR),
        Bars(
            places,
            weights,
            Role.FIT,
            0,
            0.66,
            Opacity.HALF,
            sideways=sideways,
            label=label,
            names=data.labels,
        ),
        Dots(*rings, label="exactly 0", names=data.labels),
    )
    if chosen:
        plot.hint = "click one"

        def choose(x: float, y: float) -> Edit:
            return {"weight": round(y if sideways else x)}

        plot.add(Pick("Chosen weight", *bar_xy(data, chosen, 0), choose, bar_xy(data, 1, 0)))
    return places


def bar_xy(data: Regression, places: T, weights: T) -> tuple[T, T]:
    """Where these lie in the plot of `add_weight_bars`."""
    return (weights, places) if _is_sideways(data) else (places, weights)


def add_fit(plot: Plot, data: Regression, weights: Floats, label: str) -> None:
    """The curve through the points; without one x to draw it over, predictions against y."""
    if data.points:
        add_curve_fit(plot, data, data.predict(fit_grid(data)[:, None], weights), label)
        return
    margin = 0.1 * (np.ptp(data.y) or abs(data.y[0]) or 1)
    span = data.y.min() - margin, data.y.max() + margin
    plot.axes(Axis(data.target_name, *span), Axis("prediction", *span))
    size = Size.SMALL if 100 < len(data.y) <= 4000 else None
    plot.add(
        Curve(span, span, Role.NOISE, weight=Weight.THIN, label="a perfect fit"),
        Dots(
            data.y,
            data.fitted(weights),
            Role.FIT,
            size=size,
            label=label,
            rows=data.numbers,
        ),
    )


def add_curve_fit(plot: Plot, data: Regression, heights: Floats, label: str) -> None:
    """`heights` are the fit's on `fit_grid`."""
    assert data.points
    plot.axes(*point_axes(data.points))
    plot.add(
        Dots(data.inputs[:, 0], data.y, Role.TRAINING, label="points", rows=data.numbers),
        Curve(fit_grid(data), heights, Role.FIT, weight=Weight.HEAVY, label=label),
    )


def fit_grid(data: Regression) -> Floats:
    assert data.points
    return np.linspace(*data.points.spans[0], 160)


def _is_sideways(data: Regression) -> bool:
    """Long names need a line each."""
    return data.points is None and max(map(len, data.names)) > _SHORT_NAME


def _columns_axis(data: Regression) -> Axis:
    ends = 0.4, len(data.names) + 0.6
    if data.points:
        return Axis(f"power of {data.points.axis_names[0]}", *ends, whole=True)
    ticks: dict[float, str] = dict(enumerate(data.names, 1))
    return Axis("input", *(ends[::-1] if _is_sideways(data) else ends), whole=True, ticks=ticks)
