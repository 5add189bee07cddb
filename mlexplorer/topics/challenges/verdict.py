"""What all six experiments end in: one measure, for a method and for its baseline."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mlexplorer import api as ml
from mlexplorer.topics.challenges.settings import ChallengeSettings

_MOST_EXTRA_DIGITS = 4  # beyond which the two figures would no longer fit their panel


@dataclass(frozen=True)
class Verdict:
    measure: str
    names: tuple[str, str]  # of the baseline and the method
    baseline: float
    method: float
    is_proportion: bool = False  # of cases got right; any other measure is an error

    @property
    def gain(self) -> float:
        """In the measure's units. A loss is negative."""
        gain = self.method - self.baseline if self.is_proportion else self.baseline - self.method
        return gain if abs(gain) > 1e-12 * max(self.baseline, self.method) else 0.0

    def written(self, value: float) -> str:
        if self.is_proportion:
            return ml.percent(value, self._decimals)
        return ml.number(value, self._digits)

    @property
    def outcome(self) -> str:
        size = self._size(self.gain) + " percentage points" * self.is_proportion
        return f"{'gain' if self.gain > 0 else 'loss'} of {size}" if self.gain else "tie"

    @property
    def sentence(self) -> str:
        both = f"{self.written(self.method)} against the baseline’s {self.written(self.baseline)}"
        return f"the {self.measure} is {both}: a {self.outcome}."

    def _size(self, gain: float) -> str:
        return ml.fixed(100 * abs(gain), 1) if self.is_proportion else ml.number(abs(gain))

    @cached_property
    def _decimals(self) -> int:
        """Of a percentage: the fewest with which the two subtract to the gain as it is written."""
        return self._fewest(1, lambda value, decimals: round(100 * value, decimals) / 100)

    @cached_property
    def _digits(self) -> int:
        return self._fewest(3, ml.as_written)

    def _fewest(self, least: int, rounded: Callable[[float, int], float]) -> int:
        for tried in range(least, least + _MOST_EXTRA_DIGITS):
            difference = rounded(self.baseline, tried) - rounded(self.method, tried)
            if self._size(difference * ml.HALF_UP) == self._size(self.gain):
                return tried
        return least


@dataclass(frozen=True, eq=False, kw_only=True)
class VerdictFrame(ml.Frame):
    verdict: Verdict
    rows_used: int
    by_row: ml.RowResults | None = None

    def details(self) -> dict[str, Any]:
        """Its part's own results."""
        return {}


def results(s: ChallengeSettings, frame: VerdictFrame) -> dict[str, Any]:
    verdict = frame.verdict
    return {
        "measure": verdict.measure,
        "baseline": verdict.baseline,
        "method": verdict.method,
        "gain": verdict.gain,
        "rows_used": frame.rows_used,
    } | frame.details()


def row_results(s: ChallengeSettings, frame: VerdictFrame) -> ml.RowResults | None:
    return frame.by_row


def closing(ending: ml.StopReason | None) -> str:
    return f" {ending.sentence}" if ending else ""
