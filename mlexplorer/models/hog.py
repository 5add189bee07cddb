"""Histogram of oriented gradients: gradients → votes → cells → normalized blocks."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.blocks import in_blocks
from mlexplorer.models.hog_cells import summed_by_cell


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
    """The `histogram` of each cell's votes: (rows, columns, bins). Pixels left over are dropped."""
    return summed_by_cell(gray, gradients, _gradient_votes, cell_size, bins, span)


def _gradient_votes(gx: NDArray[Any], gy: NDArray[Any], bins: int, span: float) -> Votes:
    magnitude, angle = polar(gx, gy, span)
    return votes(magnitude, angle, bins, span)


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
