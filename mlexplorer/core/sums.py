"""Sums and rows of numbers as they are written in a topic's arithmetic."""

import math

import numpy as np

from mlexplorer.core.by_hand import worked
from mlexplorer.core.wording import fixed, number, operand
from mlexplorer.models.arrays import Floats

_WRITTEN = 4  # coordinates of a row, or terms of a sum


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
    shown = values if len(values) <= _WRITTEN else values[: _WRITTEN - 1]
    numbers = [number(value, digits) for value in shown]
    return f"({', '.join(numbers + ['…'] * (len(shown) < len(values)))})"


def worked_mean(mean: Floats, size: float) -> tuple[str, str]:
    """ "= (a, b) / n" and "= (c, d)", with the digits that the division needs."""
    for digits in range(4, 10):
        *sums, count = (float(f"{value:.{digits - 1}e}") for value in (*mean * size, size))
        if place(np.array(sums) / count) == place(mean):
            break
    return f"= {place(mean * size, digits)} / {number(size, digits)}", f"= {place(mean)}"
