"""An axis: its range, how values map onto it, and where its ticks go."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mlexplorer.core.wording import fixed, number, raised
from mlexplorer.data.points import Points
from mlexplorer.models.arrays import Floats
from mlexplorer.plotting.date_ticks import date_text, date_ticks, is_date


@dataclass(frozen=True)
class Axis:
    name: str
    low: float
    high: float
    log: bool = False
    whole: bool = False  # ticks at whole numbers only
    dates: bool = False  # whether its values count the days since 1 January 1970
    ticks: Mapping[float, str] | None = None  # in place of automatic ones
    symlog_threshold: float = 0  # if set: linear within ± this, and logarithmic beyond
    staggers: bool = False  # whether names that lack room on the x axis go on two lines

    @property
    def view_range(self) -> tuple[float, float]:
        """Rising, in the view box's coordinates."""
        low, high = sorted(self._ends)
        return (low, high) if high > low else (low - max(abs(low), 1), high + max(abs(low), 1))

    def to_view(self, values: ArrayLike) -> Floats:
        """The view box's coordinates, in which the axis is linear."""
        array = np.asarray(values, dtype=float)
        if self.symlog_threshold:
            return np.arcsinh(array / self.symlog_threshold)
        return np.log10(np.maximum(array, 1e-300)) if self.log else array

    def from_view(self, position: float) -> float:
        if self.symlog_threshold:
            return self.symlog_threshold * math.sinh(min(max(position, -690), 690))
        return 10 ** min(max(position, -300), 300) if self.log else position

    def showing(self, first: float, last: float) -> "Axis":
        """The same axis, in the same direction, over this range of the view box."""
        low, high = sorted(map(self.from_view, (first, last)), reverse=bool(self.high < self.low))
        return replace(self, low=low, high=high)

    def fraction(self, values: ArrayLike) -> Floats:
        """0 at `low` and 1 at `high`."""
        low, high = self._ends
        return (self.to_view(values) - low) / (high - low or 1)

    def value(self, fraction: float) -> float:
        low, high = self._ends
        return self.from_view(float(low + fraction * (high - low)))

    def values(self, fractions: Floats) -> Floats:
        return np.array([self.value(fraction) for fraction in fractions.tolist()])

    def text(self, value: float) -> str:
        """For a read-out: a tick's name, or a number with the digits that the axis tells apart."""
        if self.ticks and value in self.ticks:
            return self.ticks[value]
        if self.dates and is_date(value):
            return date_text(value, abs(self.high - self.low))
        return _in_full(value, 4 if self.log else self._digits + 1)

    def tick_labels(self, most: int) -> dict[float, str]:
        """Up to about `most` ticks, at round values."""
        low, high = sorted((self.low, self.high))
        if self.ticks is not None:
            inside = [(value, text) for value, text in self.ticks.items() if low <= value <= high]
            return dict(inside[:: max(1, math.ceil(len(inside) / most))])
        if self.dates and is_date(low) and is_date(high):
            return date_ticks(low, high, most)
        if self.log and 10 <= high / low < 200 and most >= 5:
            decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
            steps = (float(f"{n}e{power}") for power in decades for n in (1, 3))
            return {value: number(value) for value in steps if low <= value <= high}
        if self.log and high / low >= 30:
            powers = _scale_values(math.log10(low), math.log10(high), most, True)
            return _power_labels([round(power) for power in powers])
        if self.symlog_threshold and max(-low, high) >= 10 * self.symlog_threshold:
            return self._signed_powers(low, high, most)
        values = _scale_values(low, high, most, self.whole)
        if len(values) < 2 or not 1e-4 <= max(abs(low), abs(high)) < 1e7:
            return {value: _in_full(value, self._digits) for value in values}
        decimals = max(0, -math.floor(math.log10(values[1] - values[0]) + 1e-6))
        decimals += any(abs(round(v, decimals) - v) > 0.1 * 10**-decimals for v in values)
        return {value: fixed(value, decimals) for value in values}

    @property
    def _digits(self) -> int:
        """How many significant digits tell the values along the axis apart."""
        offset = max(abs(self.low), abs(self.high)) / (abs(self.high - self.low) or 1)
        return min(3 + int(math.log10(max(offset, 1))), 16)

    @cached_property
    def _ends(self) -> tuple[float, float]:
        return float(self.to_view(self.low)), float(self.to_view(self.high))

    def _signed_powers(self, low: float, high: float, most: int) -> dict[float, str]:
        first = math.ceil(math.log10(2 * self.symlog_threshold))
        last = math.floor(math.log10(max(-low, high)) + 1e-9)
        stride = math.ceil((last - first + 1) / max(most // 2, 1))
        above = _power_labels(list(range(last, first + stride // 2 - 1, -stride))[::-1])
        ticks = {-value: f"−{text}" for value, text in reversed(above.items())} | {0: "0"} | above
        return {value: text for value, text in ticks.items() if low <= value <= high}


def point_axes(points: Points) -> tuple[Axis, Axis]:
    (x_name, y_name), (x_span, y_span) = points.axis_names, points.spans
    return Axis(x_name, *x_span, dates=points.x_is_date), Axis(y_name, *y_span)


def ceiling(value: float) -> float:
    """The next round number up, so that an axis holds still while its data moves a little."""
    if not 0 < value < math.inf:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return next(n * power for n in (1, 1.5, 2, 3, 5, 7.5, 10, 15) if n * power >= value)


def _in_full(value: float, digits: int) -> str:
    """A power of ten saves nothing where most digits are needed, as in a Unix time."""
    if digits > 5 and 1e7 <= abs(value) < 1e15:
        decimals = max(digits - len(f"{abs(value):.0f}"), 0)
        return fixed(value, decimals).rstrip("0").rstrip(".") if decimals else fixed(value, 0)
    return number(value, digits)


def _power_labels(powers: list[int]) -> dict[float, str]:
    """All written out, or all as powers of ten."""
    short = all(-3 <= power <= 4 for power in powers)
    return {10.0**n: number(10.0**n) if short or n in (0, 1) else f"10{raised(n)}" for n in powers}


def _scale_values(low: float, high: float, most: int, whole: bool) -> list[float]:
    """Round values; two or three of a finer kind in place of a lone one, which gives no scale."""
    values = _round_values(low, high, most, whole)
    if len(values) > 1 or len(finer := _round_values(low, high, 2 * most, whole)) < 2:
        return values
    nearest_zero = int(np.abs(finer).argmin())
    return finer if len(finer) <= 3 else finer[nearest_zero % 2 :: 2]


def _round_values(low: float, high: float, most: int, whole: bool) -> list[float]:
    rough = (high - low) / most
    if not 0 < rough < math.inf:
        return [low]
    power = 10.0 ** math.floor(math.log10(rough))
    spacing = next(n * power for n in (1, 2, 5, 10, 20) if n * power >= rough)
    spacing = max(spacing, 1) if whole else spacing
    first, last = math.ceil(low / spacing - 1e-9), math.floor(high / spacing + 1e-9)
    return [n * spacing for n in range(first, min(last, first + most + 1) + 1)]
