"""Adds up HOG's votes by cell, in bands of the image that stay in the processor's cache.

A pixel's two votes are held as one complex number, so that they are added up in one pass.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.blocks import in_blocks

_STEEPEST = 255  # no difference of 8-bit gray levels is larger
_LEAST_LOOKED_UP = 100_000  # pixels; for fewer, the table of votes costs more than it saves

Differences = Callable[[NDArray[Any]], tuple[NDArray[Any], NDArray[Any]]]
Voting = Callable[[NDArray[Any], NDArray[Any], int, float], tuple[Ints, Ints, Floats, Floats]]


def summed_by_cell(
    gray: NDArray[Any],
    gradients: Differences,
    voting: Voting,
    cell_size: int,
    bins: int,
    span: float,
) -> Floats:
    """The histogram of `voting(*gradients(gray), bins, span)` in each cell."""
    rows, columns = (length // cell_size for length in gray.shape)
    vote = (
        _looked_up_votes
        if gray.dtype == np.uint8 and gray.size >= _LEAST_LOOKED_UP
        else _paired_votes
    )
    width = columns * cell_size

    @lru_cache(maxsize=1)
    def first_bins(count: int) -> Ints:
        """For each pixel in so many rows of cells, where its cell's bins begin."""
        row, column = np.ogrid[: count * cell_size, :width]
        return (row // cell_size * columns + column // cell_size) * bins

    def histograms(tops: Ints) -> Floats:
        above, height = min(tops[0], 1), len(tops) * cell_size
        band = gray[tops[0] - above : tops[0] + height + 1]  # with the pixels above and below
        gx, gy = (g[above : above + height, :width] for g in gradients(band))
        lower_bin, both = vote(voting, gx, gy, bins, span)
        totals = np.zeros((len(tops), columns, bins), complex)
        np.add.at(totals.ravel(), (first_bins(len(tops)) + lower_bin).ravel(), both.ravel())
        return totals.real + totals.imag[..., np.arange(bins) - 1]  # the upper bin is the next one

    if not rows:
        return np.zeros((0, columns, bins))
    return in_blocks(histograms, np.arange(rows) * cell_size, width=2 * cell_size * width)


def _paired_votes(
    voting: Voting, gx: NDArray[Any], gy: NDArray[Any], bins: int, span: float
) -> tuple[Ints, Any]:
    """The lower bin, and both votes as one complex number."""
    lower_bin, _, lower, upper = voting(gx, gy, bins, span)
    return lower_bin, np.stack([lower, upper], axis=-1).view(complex)[..., 0]


def _looked_up_votes(
    voting: Voting, gx: NDArray[Any], gy: NDArray[Any], bins: int, span: float
) -> tuple[Ints, Any]:
    """The same, from a table: 8 bits allow only 511 × 511 gradients, and atan2 is slow."""
    entry = ((gy + _STEEPEST) * np.int32(2 * _STEEPEST + 1) + (gx + _STEEPEST)).astype(np.intp)
    lower_bin, both = _vote_table(voting, bins, span)
    return lower_bin.take(entry), both.take(entry)


@lru_cache(maxsize=2)
def _vote_table(voting: Voting, bins: int, span: float) -> tuple[Ints, Any]:
    gy, gx = np.indices((2 * _STEEPEST + 1,) * 2) - _STEEPEST
    lower_bin, both = _paired_votes(voting, gx, gy, bins, span)
    return lower_bin.astype(np.min_scalar_type(bins)), both
