"""The kinds of value that a setting can take. A kind validates, describes and picks its control."""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlexplorer.core.wording import listing, number
from mlexplorer.problem import Problem


class Typed(str):
    """A value as someone typed it, for its kind to parse."""


class Kind(ABC):
    @abstractmethod
    def check(self, value: Any) -> Any:
        """The value in its immutable form. Raises a Problem that follows the setting's name."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """The kind and its range, for `mlexplorer topics`."""

    @abstractmethod
    def extremes(self) -> Sequence[Any]:
        """The values most likely to break an experiment, for the contract suite."""

    def nearest(self, value: Any) -> Any:
        """The closest valid value, for when another setting has moved this one's range."""
        return self.check(value)

    def parse(self, text: str) -> Any:
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            return str(text)

    def carries_on(self, old: Any, new: Any) -> bool:
        """Whether a run can switch between these values midway."""
        return True


class Worded(Kind):
    """A kind whose values are text, even when they look like numbers."""

    def parse(self, text: str) -> Any:
        value = super().parse(text)
        return value if isinstance(value, str) else str(text)


@dataclass(frozen=True)
class Real(Kind):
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

    def nearest(self, value: Any) -> Any:
        return self.check(min(max(value, self.low), self.high) if _is_number(value) else value)

    def describe(self) -> dict[str, Any]:
        return {"type": "number", "min": self.low, "max": self.high}

    def extremes(self) -> Sequence[Any]:
        return self.low, self.high

    def _range(self) -> str:
        return f"from {number(self.low, 6)} to {number(self.high, 6)}"


@dataclass(frozen=True)
class Whole(Real):
    step: float = 1

    def check(self, value: Any) -> Any:
        if not (_is_number(value) and self.low <= value <= self.high and value == int(value)):
            raise Problem(f"must be a whole number {self._range()}, not {_shown(value)}")
        return int(value)

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"type": "integer"}


@dataclass(frozen=True)
class Seed(Whole):
    low: float = 0
    high: float = 2**32 - 1


@dataclass(frozen=True)
class Switch(Kind):
    def check(self, value: Any) -> Any:
        if not isinstance(value, bool):
            raise Problem(f"must be true or false, not {_shown(value)}")
        return value

    def describe(self) -> dict[str, Any]:
        return {"type": "boolean"}

    def extremes(self) -> Sequence[Any]:
        return False, True


@dataclass(frozen=True)
class Choice(Worded):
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

    def extremes(self) -> Sequence[Any]:
        return list(self.options)


@dataclass(frozen=True)
class Several(Kind):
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

    def extremes(self) -> Sequence[Any]:
        return list(self.options)[: self.least], list(self.options)


@dataclass(frozen=True)
class Text(Worded):
    longest: int = 200

    def check(self, value: Any) -> Any:
        if not isinstance(value, str) or len(value) > self.longest:
            raise Problem(f"must be text of at most {self.longest:,} characters")
        return value

    def describe(self) -> dict[str, Any]:
        return {"type": "text"}

    def extremes(self) -> Sequence[Any]:
        return "", "<b>$x$ &amp; {0}"[: self.longest]


@dataclass(frozen=True)
class Numbers(Kind):
    """A list of numbers, each with a range of its own. Set by dragging; it has no control."""

    entries: tuple[Real, ...]

    def check(self, value: Any) -> Any:
        return tuple(kind.check(entry) for kind, entry in self._paired(value))

    def nearest(self, value: Any) -> Any:
        return tuple(kind.nearest(entry) for kind, entry in self._paired(value))

    def describe(self) -> dict[str, Any]:
        lows, highs = self.extremes()
        return {"type": "numbers", "min": lows, "max": highs}

    def extremes(self) -> Sequence[Any]:
        return [kind.low for kind in self.entries], [kind.high for kind in self.entries]

    def _paired(self, value: Any) -> list[tuple[Real, Any]]:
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
