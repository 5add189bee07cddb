"""Calculations written so that a student who redoes them gets the last digit shown."""

from collections.abc import Callable
from functools import partial

from mlexplorer.core.wording import fixed, number, operand

_MOST_DIGITS = 12
HALF_UP = 1 + 1e-13  # by hand, a final 5 rounds away from 0


def worked(
    pattern: str,
    redo: Callable[..., float],
    *values: float,
    result: float | None = None,
    digits: int = 3,
    decimals: int | None = None,
    least: int = 3,
) -> str:
    """`worked("{} · {}", mul, 2.5, 1.8431)` is "2.5 · 1.843 = 4.61", since 1.84 would give 4.6.

    The values get the fewest digits, from `least`, with which `redo` gives the result as it is
    written. `result` is the model's own number, where it has one.
    """
    write = (
        partial(number, digits=digits) if decimals is None else partial(fixed, decimals=decimals)
    )
    exact = redo(*values) if result is None else result
    answer = write(exact * HALF_UP)
    for tried in range(least, _MOST_DIGITS + 1):
        rounded = [as_written(value, tried) for value in values]
        if write(redo(*rounded) * HALF_UP) == answer:
            return f"{_filled(pattern, values, tried)} = {answer}"
    # The terms cancel down to rounding error, which no number of digits explains.
    return f"{_filled(pattern, values, least)} ≈ {answer}"


def quotient(above: float, below: float, digits: int = 3, decimals: int | None = None) -> str:
    return worked(
        "{} / {}", lambda a, b: a / b, above, below, digits=digits, decimals=decimals, least=4
    )


def mean_of(mean: float, count: int) -> str:
    """The sum behind a mean, divided by its count."""
    return worked(
        f"{{}} / {count:,}", lambda total: total / count, mean * count, result=mean, least=4
    )


def cosine(dot: float, first_length: float, second_length: float) -> str:
    terms = dot, first_length, second_length
    return worked("{} / ({} · {})", lambda a, b, c: a / (b * c or 1), *terms, decimals=3, least=4)


def as_written(value: float, digits: int) -> float:
    """`number` writes whole numbers in full, up to seven digits."""
    whole = 10 ** (digits - 1) <= abs(value) < 1e7
    return float(round(value)) if whole else float(f"{value:.{digits - 1}e}")


def _filled(pattern: str, values: tuple[float, ...], digits: int) -> str:
    text, *gaps = pattern.split("{}")
    for value, after in zip(values, gaps, strict=True):
        bound = text.rstrip().endswith(tuple("+−·×/")) or after.startswith("²")
        text += (operand if bound else number)(value, digits) + after
    return text
