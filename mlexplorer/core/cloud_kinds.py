"""The kinds that place centroids, components and probes among the points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mlexplorer.core.kinds import Choice, Kind, Numbers, Real, Whole, is_list
from mlexplorer.problem import Problem

_ANY_NUMBER = Real(-1e120, 1e120)


@dataclass(frozen=True)
class Placed(Kind):
    """Up to `most` rows of `width` numbers. Set by dragging; it has no control."""

    width: int
    most: int

    def check(self, value: Any) -> Any:
        if not is_list(value) or len(value) > self.most:
            raise Problem(f"must be a list of at most {self.most} lists of {self.width} numbers")
        try:
            return tuple(map(Numbers((_ANY_NUMBER,) * self.width).check, value))
        except Problem as problem:
            raise Problem(f"has an entry that {problem}") from None

    def describe(self) -> dict[str, Any]:
        return {"type": "matrix"}

    def extremes(self) -> Sequence[Any]:
        return [[1e-9] * self.width], [[n + 1] * self.width for n in range(self.most)]

    def carries_on(self, old: Any, new: Any) -> bool:
        return bool(new)


@dataclass(frozen=True)
class Counted(Whole):
    """A number that shows how many things are `placed` by hand, until it is set again."""

    placed: int = 0

    def nearest(self, value: Any) -> Any:
        return self.placed or super().nearest(value)


@dataclass(frozen=True)
class ChoiceOrPlaces(Choice):
    """One of the options, or a list of up to `most` equally long lists of numbers."""

    most: int = 1

    def parse(self, text: str) -> Any:
        return Kind.parse(self, text)

    def check(self, value: Any) -> Any:
        if not is_list(value):
            return super().check(value)
        if not (len(value) and is_list(value[0]) and len(value[0])):
            raise Problem("must be a name, or a list of places such as [[1, 2], [3, 4]]")
        return Placed(len(value[0]), self.most).check(value)
