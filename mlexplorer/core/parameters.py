"""Parameter types: the values that a setting can take. A type validates and describes them."""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlexplorer.core.wording import listing, number
from mlexplorer.problem import Problem


class RawText(str):
    """A value as someone typed it, for its parameter type to parse."""


class ParameterType(ABC):
    @abstractmethod
    def check(self, value: Any) -> Any:
        """The value in its immutable form. Raises a Problem that follows the setting's name."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """The type and its range, for `mlexplorer topics`."""

    @abstractmethod
    def extremes(self) -> Sequence[Any]:
        """The values most likely to break an experiment, for the contract suite."""

    def nearest(self, value: Any) -> Any:
        """The closest valid value, for when another setting has moved this one's range."""
        return self.check(self.clamp(value))

    def clamp(self, value: Any) -> Any:
        """The value moved into range, for a gesture that is dragged past an end."""
        return value

    def text(self, value: Any) -> str:
        """The value in a few words, or "" if it has no short form."""
        return ""

    def parse(self, text: str) -> Any:
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            return str(text)

    def can_change_midway(self, old: Any, new: Any) -> bool:
        """Whether a run can switch between these values midway."""
        return True


class TextParameter(ParameterType):
    """A type whose values are text, even when they look like numbers."""

    def parse(self, text: str) -> Any:
        value = super().parse(text)
        return value if isinstance(value, str) else str(text)


@dataclass(frozen=True)
class Float(ParameterType):
    low: float
    high: float
    step: float = 0.01  # of the slider; any value in range can be typed
    unit: str = ""
    log: bool = False
    slider: tuple[float, float] | None = None  # if narrower; a log slider's left end gives 0
    least_positive: float = 0  # for a range from 0 in which tiny values cannot be computed

    def check(self, value: Any) -> Any:
        if not (_is_number(value) and self.low <= value <= self.high):
            raise Problem(f"must be a number {self._range()}, not {_shown(value)}")
        if 0 < value < self.least_positive:
            raise Problem(f"must be 0, or at least {number(self.least_positive)}")
        return float(value)

    def clamp(self, value: Any) -> Any:
        return min(max(value, self.low), self.high) if _is_number(value) else value

    def describe(self) -> dict[str, Any]:
        return {"type": "number", "min": self.low, "max": self.high}

    def extremes(self) -> Sequence[Any]:
        return self.low, self.high

    def text(self, value: Any) -> str:
        return number(value, 12 if isinstance(value, int) else 4) + self.unit

    def _range(self) -> str:
        return f"from {number(self.low, 6)} to {number(self.high, 6)}"


@dataclass(frozen=True)
class Int(Float):
    step: float = 1

    def check(self, value: Any) -> Any:
        if not (_is_number(value) and self.low <= value <= self.high and value == int(value)):
            raise Problem(f"must be a whole number {self._range()}, not {_shown(value)}")
        return int(value)

    def clamp(self, value: Any) -> Any:
        return super().clamp(round(value) if _is_number(value) else value)

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"type": "integer"}


@dataclass(frozen=True)
class Seed(Int):
    low: float = 0
    high: float = 2**32 - 1


@dataclass(frozen=True)
class Bool(ParameterType):
    def check(self, value: Any) -> Any:
        if not isinstance(value, bool):
            raise Problem(f"must be true or false, not {_shown(value)}")
        return value

    def describe(self) -> dict[str, Any]:
        return {"type": "boolean"}

    def text(self, value: Any) -> str:
        return "on" if value else "off"

    def extremes(self) -> Sequence[Any]:
        return False, True


@dataclass(frozen=True)
class Choice(TextParameter):
    """One of `options`, which map values to labels. Letter case and spacing do not matter."""

    options: Mapping[Any, str]
    buttons: bool = False  # side by side instead of in a list
    excuses: Mapping[str, str] = field(default_factory=dict)  # why a likely value is no option

    def check(self, value: Any) -> Any:
        for form in (str, _folded):
            for option in self.options:
                if form(option) == form(value):
                    return option
        for name, excuse in self.excuses.items():
            if _folded(name) == _folded(value):
                raise Problem(f"cannot be {name}. {excuse.rstrip('.')}")
        names = [str(option) for option in self.options]
        offered = listing(names if len(names) <= 20 else [*names[:20], "another"], "or")
        raise Problem(f"must be {offered}, not {_shown(value)}")

    def describe(self) -> dict[str, Any]:
        return {"type": "choice", "choices": list(self.options)}

    def text(self, value: Any) -> str:
        return self.options.get(value, "as given")

    def extremes(self) -> Sequence[Any]:
        return list(self.options)


@dataclass(frozen=True)
class MultiChoice(ParameterType):
    """At least `least` of `options`, in the order chosen."""

    options: Mapping[Any, str]
    least: int = 1
    excuses: Mapping[str, str] = field(default_factory=dict)

    def check(self, value: Any) -> Any:
        one = Choice(self.options, excuses=self.excuses)
        if isinstance(value, str):
            value = [value] if value in self.options else value.split(",")
        if not is_list(value):
            raise Problem("must be a list of names")
        known = (n if isinstance(n, str) and n in self.options else one.check(n) for n in value)
        if len(chosen := tuple(dict.fromkeys(known))) < self.least:
            raise Problem(f"must name at least {self.least}")
        return chosen

    def describe(self) -> dict[str, Any]:
        return {"type": "list", "choices": list(self.options)}

    def text(self, value: Any) -> str:
        return listing(value) if len(value) <= 3 else f"{len(value):,} chosen"

    def extremes(self) -> Sequence[Any]:
        return list(self.options)[: self.least], list(self.options)


@dataclass(frozen=True)
class Text(TextParameter):
    longest: int = 200
    placeholder: str = ""  # shown in the empty field

    def check(self, value: Any) -> Any:
        if not isinstance(value, str) or len(value) > self.longest:
            raise Problem(f"must be text of at most {self.longest:,} characters")
        return value

    def describe(self) -> dict[str, Any]:
        return {"type": "text"}

    def text(self, value: Any) -> str:
        return _shown(value)

    def extremes(self) -> Sequence[Any]:
        return "", "<b>$x$ &amp; {0}"[: self.longest]


@dataclass(frozen=True)
class FloatList(ParameterType):
    """A list of numbers, each with a range of its own. Set by dragging; it has no control."""

    entries: tuple[Float, ...]

    def check(self, value: Any) -> Any:
        return tuple(parameter.check(entry) for parameter, entry in self._paired(value))

    def clamp(self, value: Any) -> Any:
        return tuple(parameter.clamp(entry) for parameter, entry in self._paired(value))

    def describe(self) -> dict[str, Any]:
        lows, highs = self.extremes()
        return {"type": "numbers", "min": lows, "max": highs}

    def extremes(self) -> Sequence[Any]:
        return [parameter.low for parameter in self.entries], [
            parameter.high for parameter in self.entries
        ]

    def _paired(self, value: Any) -> list[tuple[Float, Any]]:
        if not is_list(value) or len(value) != len(self.entries):
            raise Problem(f"must be a list of {len(self.entries)} numbers")
        return list(zip(self.entries, value, strict=True))


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | np.ndarray)


def _is_number(value: Any) -> bool:
    if isinstance(value, float | np.floating):
        return math.isfinite(value)
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def _folded(value: Any) -> str:
    return " ".join(str(value).casefold().split())


def _shown(value: Any) -> str:
    return f"“{value!s:.40}”"
