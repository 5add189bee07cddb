"""Histogram of oriented gradients: gradients → votes → cells → normalized blocks."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.blocks import in_blocks

_STEEPEST = 255  # no difference of 8-bit gray levels is larger
_LEAST_LOOKED_UP = 100_000  # pixels; for fewer, the table of votes costs more than it saves


class Votes(NamedTuple):
    """Each pixel's two votes: the bins on either side of its angle, and what each receives."""

    lower_bin: Ints
    upper_bin: Ints
    lower: Floats
    upper: Floats


def lit(gray: NDArray[Any], contrast: float, brightness: float) -> Floats:
    """The gray levels in another light: 128 + c (I − 128) + b. Nothing is clipped."""
    return (gray.astype(float) - 128) * contrast + 128 + brightness


def gradients(gray: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """gx = I[i, j+1] − I[i, j−1] and gy = I[i+1, j] − I[i−1, j]; 0 where a neighbor is missing."""
    gray = gray.astype(np.int16 if gray.dtype == np.uint8 else float)
    gx, gy = np.zeros_like(gray), np.zeros_like(gray)
    gx[:, 1:-1] = gray[:, 2:] - gray[:, :-2]
    gy[1:-1, :] = gray[2:, :] - gray[:-2, :]
    return gx, gy


def polar(gx: Floats, gy: Floats, span: float = 180) -> tuple[Floats, Floats]:
    """The magnitude √(gx² + gy²) and the angle atan2(gy, gx) mod `span`, in degrees."""
    angle = np.degrees(np.arctan2(gy, gx, dtype=float))
    return np.sqrt((1.0 * gx) ** 2 + (1.0 * gy) ** 2), angle - span * np.floor(angle / span)


def votes(magnitude: Floats, angle: Floats, bins: int = 9, span: float = 180) -> Votes:
    """Split each magnitude between the two nearest bins, centered on 0, span/bins, …

    At `position` = angle / bin width, the upper bin gets the magnitude times the position's
    fractional part, and the lower bin the rest. The bin after the last is the first.
    """
    position = angle / (span / bins)
    below = position.astype(np.intp)
    upper = magnitude * (position - below)
    wrapped = np.arange(bins + 2) % bins
    return Votes(wrapped[below], wrapped[below + 1], magnitude - upper, upper)


def histogram(cast: Votes, bins: int, voters: int) -> Floats:
    """The votes of the first `voters` pixels, added up by bin."""
    totals = np.zeros(bins)
    np.add.at(totals, cast.lower_bin[:voters], cast.lower[:voters])
    np.add.at(totals, cast.upper_bin[:voters], cast.upper[:voters])
    return totals


def cell_histograms(
    gray: NDArray[Any], cell_size: int = 8, bins: int = 9, span: float = 180
) -> Floats:
    """Each cell's votes added up by bin: (rows, columns, bins). Pixels left over are dropped."""
    rows, columns = (length // cell_size for length in gray.shape)
    vote = _looked_up_votes if gray.dtype == np.uint8 and gray.size >= _LEAST_LOOKED_UP else _votes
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
        lower_bin, both = vote(gx, gy, bins, span)
        totals = np.zeros((len(tops), columns, bins), complex)
        np.add.at(totals.ravel(), (first_bins(len(tops)) + lower_bin).ravel(), both.ravel())
        return totals.real + totals.imag[..., np.arange(bins) - 1]  # the upper bin is the next one

    if not rows:
        return np.zeros((0, columns, bins))
    return in_blocks(histograms, np.arange(rows) * cell_size, width=2 * cell_size * width)


def blocks(cells: Floats) -> Floats:
    """Every 2×2 group of cells, row by row, as one vector: (rows − 1, columns − 1, 4·bins)."""
    return _joined(*_corners(cells))


def normalized(vectors: Floats) -> Floats:
    """v / ‖v‖ along the last axis. A vector of zeros stays as it is."""
    length = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return vectors / np.where(length > 0, length, 1)


def block_vectors(cells: Floats, normalize: str = "block") -> Floats:
    """Each block's piece of the descriptor, normalized by "block", by "cell" or not at all."""

    def formula(*corners: Floats) -> Floats:
        return normalized(_joined(*corners)) if normalize == "block" else _joined(*corners)

    corners = _corners(normalized(cells) if normalize == "cell" else cells)
    return in_blocks(formula, *corners, width=16 * cells[:1].size)


def descriptor(gray: NDArray[Any], cell_size: int = 8, bins: int = 9, span: float = 180) -> Floats:
    """The whole method on a (height, width) image of gray levels, as one flat vector."""
    return block_vectors(cell_histograms(gray, cell_size, bins, span)).ravel()


def _corners(cells: Floats) -> tuple[Floats, ...]:
    return cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:]


def _joined(*corners: Floats) -> Floats:
    return np.concatenate(corners, axis=-1)


def _votes(gx: NDArray[Any], gy: NDArray[Any], bins: int, span: float) -> tuple[Ints, Any]:
    """The lower bin, and both votes as one complex number, which is added up in one pass."""
    cast = votes(*polar(gx, gy, span), bins, span)
    return cast.lower_bin, np.stack([cast.lower, cast.upper], axis=-1).view(complex)[..., 0]


def _looked_up_votes(
    gx: NDArray[Any], gy: NDArray[Any], bins: int, span: float
) -> tuple[Ints, Any]:
    """The same, from a table: 8 bits allow only 511 × 511 gradients, and atan2 is slow."""
    entry = ((gy + _STEEPEST) * np.int32(2 * _STEEPEST + 1) + (gx + _STEEPEST)).astype(np.intp)
    lower_bin, both = _vote_table(bins, span)
    return lower_bin.take(entry), both.take(entry)


@lru_cache(maxsize=2)
def _vote_table(bins: int, span: float) -> tuple[Ints, Any]:
    gy, gx = np.indices((2 * _STEEPEST + 1,) * 2) - _STEEPEST
    lower_bin, both = _votes(gx, gy, bins, span)
    return lower_bin.astype(np.min_scalar_type(bins)), both
