"""The distributions to sample. Each function takes one place or an array; the plane is complex."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

_LOG_ROOT = math.log(2 * math.pi) / 2
_RHO = 0.9

LogDensity = Callable[[Any], Any]


class Target(NamedTuple):
    label: str
    log_density: LogDensity
    log_marginal: LogDensity  # of x alone
    mean: float  # of x
    sd: float


def _normal(x: Any, mean: Any = 0.0, sd: float = 1.0) -> Any:
    return -0.5 * ((x - mean) / sd) ** 2 - math.log(sd) - _LOG_ROOT


def _two_modes(x: Any) -> Any:
    return np.logaddexp(math.log(0.4) + _normal(x, -2.5, 0.5), math.log(0.6) + _normal(x, 2.5, 0.5))


def _gumbel(x: Any) -> Any:
    return -(x + 2) - np.exp(-(x + 2))


def _correlated(z: Any) -> Any:
    return _wide(z.real) + _normal(z.imag, _RHO * z.real, 1.3 * math.sqrt(1 - _RHO**2))


def _wide(x: Any) -> Any:
    return _normal(x, 0, 1.3)


def _banana(z: Any) -> Any:
    return _wide(z.real) + _normal(z.imag, 0.38 * z.real**2 - 1.5, 0.6)


def _two_hills(z: Any) -> Any:
    left = math.log(0.4) + _normal(z.real, -2.5, 0.5) + _normal(z.imag, -1, 0.5)
    return np.logaddexp(left, math.log(0.6) + _normal(z.real, 2.5, 0.5) + _normal(z.imag, 1, 0.5))


TARGETS = {
    "line": {
        "normal": Target("Standard normal", _normal, _normal, 0, 1),
        "skewed": Target("Skewed (Gumbel)", _gumbel, _gumbel, np.euler_gamma - 2, math.pi / 6**0.5),
        "bimodal": Target("Two modes", _two_modes, _two_modes, 0.5, 2.5),
    },
    "plane": {
        "banana": Target("Banana", _banana, _wide, 0, 1.3),
        "correlated": Target(f"Correlated, ρ = {_RHO}", _correlated, _wide, 0, 1.3),
        "two-modes": Target("Two modes", _two_hills, _two_modes, 0.5, 2.5),
    },
}
