"""Histogram of oriented gradients: gradients → votes → cells → normalized blocks."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlexplorer.models.arrays import Floats, Ints

_BAND = 16_384  # pixels worked on at a time: so few stay in the processor's cache
_STEEPEST = 255  # no difference of 8-bit gray levels is larger
_LEAST_LOOKED_UP = 100_000  # pixels; for fewer, the table costs more than it saves


class Votes(NamedTuple):
    """Each pixel's two votes: the bins on either side of its angle, and what each receives."""

    lower_bin: Ints
    upper_bin: Ints
    lower: Floats
    upper: Floats


def gradients(gray: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """gx = I[i, j+1] − I[i, j−1] and gy = I[i+1, j] − I[i−1, j]; 0 where a neighbor is missing."""
    gray = gray.astype(np.int32 if gray.dtype == np.uint8 else float)
    gx, gy = np.zeros_like(gray), np.zeros_like(gray)
    gx[:, 1:-1] = gray[:, 2:] - gray[:, :-2]
    gy[1:-1, :] = gray[2:, :] - gray[:-2, :]
    return gx, gy


def polar(gx: Floats, gy: Floats, span: float = 180) -> tuple[Floats, Floats]:
    """The magnitude √(gx² + gy²) and the angle atan2(gy, gx) mod `span`, in degrees."""
    angle = np.degrees(np.arctan2(gy, gx))
    return np.sqrt(gx**2 + gy**2), angle - span * np.floor(angle / span)


def votes(magnitude: Floats, angle: Floats, bins: int = 9, span: float = 180) -> Votes:
    """Split each magnitude between the two nearest bins, centered on 0, span/bins, …

    The nearer bin gets the larger share, and the bin after the last is the first.
    """
    position = angle / (span / bins)
    below = position.astype(np.intp)
    upper = magnitude * (position - below)
    wrapped = np.arange(bins + 2) % bins
    return Votes(wrapped[below], wrapped[below + 1], magnitude - upper, upper)


def cell_histograms(
    gray: NDArray[Any], cell_size: int = 8, bins: int = 9, span: float = 180
) -> Floats:
    """Each cell's votes added up: (rows, columns, bins). Pixels left over are dropped."""
    rows, columns = (length // cell_size for length in gray.shape)
    band = cell_size * max(_BAND // (cell_size * gray.shape[1]), 1)
    i, j = np.ogrid[:band, : columns * cell_size]
    first_slot = (i // cell_size * columns + j // cell_size) * bins
    looks_up = gray.dtype == np.uint8 and gray.size >= _LEAST_LOOKED_UP
    cells = np.zeros((rows, columns, bins))
    for top in range(0, rows * cell_size, band):
        height, above = min(band, rows * cell_size - top), min(top, 1)
        inside = np.s_[above : above + height, : columns * cell_size]
        gx, gy = (g[inside] for g in gradients(gray[top - above : top + height + 1]))
        if looks_up:
            lower_bin, lower, upper = _looked_up_votes(gx, gy, bins, span)
        else:
            lower_bin, _, lower, upper = votes(*polar(gx, gy, span), bins, span)
        totals = cells[top // cell_size : (top + height) // cell_size]
        slots = (first_slot[:height] + lower_bin).ravel()
        for amounts, bins_on in ((lower, 0), (upper, 1)):
            sums = np.bincount(slots, amounts.ravel(), totals.size).reshape(totals.shape)
            totals += np.roll(sums, bins_on, axis=-1)
    return cells


def blocks(cells: Floats) -> Floats:
    """Every 2×2 group of cells, row by row, as one vector: (rows − 1, columns − 1, 4·bins)."""
    corners = cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:]
    return np.concatenate(corners, axis=-1)


def normalized(vectors: Floats) -> Floats:
    """v / ‖v‖ along the last axis. A vector of zeros stays as it is."""
    length = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return vectors / np.where(length > 0, length, 1)


def descriptor(gray: NDArray[Any], cell_size: int = 8, bins: int = 9, span: float = 180) -> Floats:
    """The whole method on a (height, width) picture of gray levels, as one flat vector."""
    return normalized(blocks(cell_histograms(gray, cell_size, bins, span))).ravel()


def _looked_up_votes(gx: Ints, gy: Ints, bins: int, span: float) -> list[NDArray[Any]]:
    """An 8-bit picture has only 511 × 511 possible gradients, and atan2 is most of the work."""
    entry = ((gy + _STEEPEST) * (2 * _STEEPEST + 1) + (gx + _STEEPEST)).astype(np.intp)
    return [column.take(entry) for column in _vote_table(bins, span)]


@lru_cache(maxsize=2)
def _vote_table(bins: int, span: float) -> tuple[NDArray[Any], ...]:
    gy, gx = np.indices((2 * _STEEPEST + 1,) * 2, dtype=float) - _STEEPEST
    cast = votes(*polar(gx, gy, span), bins, span)
    return cast.lower_bin.astype(np.int16), cast.lower, cast.upper
