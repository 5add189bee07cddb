"""Applies a formula to many rows a block at a time, so that its temporary arrays stay small."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

_BLOCK_CELLS = 65_536  # half a megabyte of floats, which fits the processor's cache
_FACTORED_CELLS = 2_000_000


def in_blocks(
    formula: Callable[..., NDArray[Any]], *arrays: NDArray[Any], width: int, axis: int = 0
) -> NDArray[Any]:
    """`formula(*arrays)`, for a formula that treats each row on its own.

    The arrays have equally many rows. `width` is how many numbers the formula makes for each, and
    `axis` is the axis of its result that runs over the rows. A block may give fewer rows.
    """
    rows, size = len(arrays[0]), _rows_per_block(width)
    if rows <= size:
        return formula(*arrays)
    results = (formula(*block) for block in _blocks(arrays, size))
    shape = list((first := next(results)).shape)
    shape[axis] = rows
    whole = np.empty_like(first, shape=shape)  # filled as they come, so that none is held twice
    by_row, filled = whole.swapaxes(0, axis), 0
    for result in chain([first], results):
        start, filled = filled, filled + result.shape[axis]
        by_row[start:filled] = result.swapaxes(0, axis)
    return by_row[:filled].swapaxes(0, axis)


def summed_in_blocks(formula: Callable[..., Any], *arrays: NDArray[Any], width: int) -> Any:
    """`formula(*arrays)`, for a formula that is a sum over the rows."""
    if len(arrays[0]) <= (size := _rows_per_block(width)):
        return formula(*arrays)
    return sum(formula(*block) for block in _blocks(arrays, size))


def triangle_in_blocks(formula: Callable[..., Any], *arrays: NDArray[Any], width: int) -> Any:
    """R of QR = `formula(*arrays)`, which has `width` columns and treats each row on its own.

    The R of the rows so far stands in for them, which loses no digits.
    """
    triangle: Any = np.empty((0, width))
    for block in _blocks(arrays, max(_FACTORED_CELLS // width, width)):
        triangle = np.linalg.qr(np.vstack([triangle, formula(*block)]), mode="r")
    return triangle


def _rows_per_block(width: int) -> int:
    return max(_BLOCK_CELLS // max(width, 1), 1)


def _blocks(arrays: Sequence[NDArray[Any]], size: int) -> Iterator[list[NDArray[Any]]]:
    for first in range(0, len(arrays[0]), size):
        yield [array[first : first + size] for array in arrays]
