"""Histogram of oriented gradients: gradients → votes → cells → normalized blocks."""

from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats, Ints


class Votes(NamedTuple):
    """Each pixel's two votes: the bins on either side of its angle, and what each receives."""

    lower_bin: Ints
    upper_bin: Ints
    lower: Floats
    upper: Floats


def gradients(gray: Floats) -> tuple[Floats, Floats]:
    """gx = I[i, j+1] − I[i, j−1] and gy = I[i+1, j] − I[i−1, j]; 0 where a neighbor is missing."""
    gray = np.asarray(gray, dtype=float)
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


def cell_histograms(cast: Votes, cell_size: int = 8, bins: int = 9) -> Floats:
    """Add up the votes by cell: (rows, columns, bins). Pixels left over are dropped."""
    rows, columns = (length // cell_size for length in cast.lower.shape)
    i, j = np.ogrid[: rows * cell_size, : columns * cell_size]
    first_slot = (i // cell_size * columns + j // cell_size) * bins
    kept = np.s_[: rows * cell_size, : columns * cell_size]
    totals = np.zeros(rows * columns * bins)
    for chosen, amount in ((cast.lower_bin, cast.lower), (cast.upper_bin, cast.upper)):
        totals += np.bincount(
            (first_slot + chosen[kept]).ravel(), amount[kept].ravel(), totals.size
        )
    return totals.reshape(rows, columns, bins)


def blocks(cells: Floats) -> Floats:
    """Every 2×2 group of cells, row by row, as one vector: (rows − 1, columns − 1, 4·bins)."""
    corners = cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:]
    return np.concatenate(corners, axis=-1)


def normalized(vectors: Floats) -> Floats:
    """v / ‖v‖ along the last axis. A vector of zeros stays as it is."""
    length = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(length > 0, length, 1)


def descriptor(gray: Floats, cell_size: int = 8, bins: int = 9, span: float = 180) -> Floats:
    """The whole method on a (height, width) picture of gray levels, as one flat vector."""
    cast = votes(*polar(*gradients(gray), span), bins, span)
    return normalized(blocks(cell_histograms(cast, cell_size, bins))).ravel()
