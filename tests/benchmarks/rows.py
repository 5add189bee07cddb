"""A measure beside its target."""

import time
from typing import NamedTuple

import numpy as np


class Row(NamedTuple):
    name: str
    measured: float
    target: float
    met: bool
    unit: str
    note: str = ""


def at_most(name, measured, target, unit="ms", note="", sound=True):
    """`sound` is whether the result had the quality that makes its time count."""
    return Row(
        name, float(f"{measured:.3g}"), target, bool(sound and measured <= target), unit, note
    )


def at_least(name, measured, target, unit="×", note="", sound=True):
    return Row(
        name, float(f"{measured:.3g}"), target, bool(sound and measured >= target), unit, note
    )


def timed(work, repeats=5):
    """The median of several runs in ms, after one to warm up, and the result."""
    result, times = work() if repeats > 1 else None, []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(1000 * (time.perf_counter() - start))
    return float(np.median(times)), result
