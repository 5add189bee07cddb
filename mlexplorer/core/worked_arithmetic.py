"""Calculations written so that a student who redoes them gets the last digit shown."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from mlexplorer.core.wording import fixed, number, operand
from mlexplorer.models.arrays import Floats

_WRITTEN = 4  # coordinates of a row, or terms of a sum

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


def digits_apart(first: float, second: float, least: int = 3) -> int:
    """With which two numbers that differ also read differently, so that "<" is seen to hold."""
    tried = range(least, _MOST_DIGITS + 1)
    return next((n for n in tried if number(first, n) != number(second, n)), least)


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


def worked_sum(
    *factors: Floats,
    squared: bool = False,
    root: bool = False,
    most: int = _WRITTEN,
    digits: int = 3,
    decimals: int | None = None,
    result: float | None = None,
) -> str:
    """ "a·b + c·d = e", for the factors (a, c) and (b, d). Of over `most` terms, the largest."""
    rows, power = np.column_stack(factors).astype(float), 1 + squared
    term, around = "·".join(["{}"] * len(factors)) + "²" * squared, "√({})" if root else "{}"

    def total(*values: float) -> float:
        inside = float(np.sum(np.reshape(values, rows.shape).prod(axis=1) ** power))
        return math.sqrt(max(inside, 0)) if root else inside

    values = rows.ravel().tolist()
    if 0 < len(rows) <= most:
        pattern = around.format(" + ".join([term] * len(rows)))
        return worked(pattern, total, *values, result=result, digits=digits, decimals=decimals)
    largest = rows[np.argsort(-np.abs(rows.prod(axis=1)), kind="stable")[: most - 1]]
    terms = [term.format(*map(operand, row)) for row in largest]
    result = total(*values) if result is None else result
    answer = number(result, digits) if decimals is None else fixed(result, decimals)
    return f"{around.format(' + '.join([*terms, '…']))} = {answer}" if terms else answer


def place(values: Floats, digits: int = 3) -> str:
    """A row's first coordinates, in brackets."""
    return bracketed([number(value, digits) for value in values[: _WRITTEN + 1]])


def bracketed(texts: Sequence[str]) -> str:
    """All of a few, or the first of many."""
    shown = texts if len(texts) <= _WRITTEN else [*texts[: _WRITTEN - 1], "…"]
    between = "; " if any("," in each for each in shown) else ", "  # as in (5; 12,300)
    return f"({between.join(shown)})"


def worked_mean(mean: Floats, size: float) -> tuple[str, str]:
    """ "= (a, b) / n" and "= (c, d)", with the digits that the division needs."""
    for digits in range(4, 10):
        *sums, count = (float(f"{value:.{digits - 1}e}") for value in (*mean * size, size))
        if place(np.array(sums) / count) == place(mean):
            break
    return f"= {place(mean * size, digits)} / {number(size, digits)}", f"= {place(mean)}"


def logistic(a: float) -> str:
    return worked("1 / (1 + exp({}))", lambda power: float(np.exp(-np.logaddexp(0, power))), -a)
