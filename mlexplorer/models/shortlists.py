"""A shortlist of each point's nearest neighbors, from one visit to every pair of points."""

from collections.abc import Iterator

import numpy as np

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.products import DistanceBounds

_TILE = 512  # points on a side of the square of pairs that stays in the processor's cache
_TILES_PER_MERGE = 4
_INDEX_BITS = 32
_EMPTY = int(np.float32(np.inf).view(np.int32)) << _INDEX_BITS | 2**_INDEX_BITS - 1


def shortlists(
    bounds: DistanceBounds, count: int, length: int, within: float
) -> Iterator[tuple[slice, Ints, Floats]]:
    """Bands of points, each one's `length` nearest by the bounds, and a bound for all the rest.

    Points that are surely not `within` reach are left out, and a short list is filled up with −1.
    A band is compared with itself and with later points, and both sides keep what they find. An
    entry is one integer, a bound's bits and then an index, so that entries sort by their bounds.
    """
    entries = np.full((count, length), _EMPTY, np.int64)
    # What does not get below these is of no interest.
    limits = np.nextafter(np.full(count, bounds.of(within), np.float32), np.inf)

    def merge(owners: Ints, others: Ints, values: Floats) -> None:
        """Merge each pair (owner, other) into the owner's list, and tighten its limit."""
        # A stable sort of small integers is numpy's fast radix sort.
        order = owners.astype(np.min_scalar_type(count)).argsort(kind="stable")
        owners, others, values = owners[order], others[order], values[order]
        starts = np.flatnonzero(np.diff(owners, prepend=-1))
        sizes, changed = np.diff(starts, append=len(owners)), owners[starts]
        width = length + sizes.max(initial=0)
        merged = np.full((len(changed), width), _EMPTY, np.int64)
        merged[:, :length] = entries[changed]
        places = np.repeat(np.arange(len(changed)) * width + length - starts, sizes)
        bits = np.maximum(values, 0).view(np.int32).astype(np.int64)
        merged.ravel()[places + np.arange(len(owners))] = bits << _INDEX_BITS | others
        merged.sort()
        entries[changed] = merged[:, :length]
        worst = (merged[:, length - 1] >> _INDEX_BITS).astype(np.int32).view(np.float32)
        # With a list full of zeros, the bounds can tell no more about a point.
        limits[changed] = np.minimum(limits[changed], np.where(worst > 0, worst, -np.inf))

    def below_limits(top: int, left: int) -> tuple[Ints, Ints, Floats]:
        """The rows, columns and bounds of the pairs in one tile that interest either side."""
        band, side = slice(top, top + _TILE), slice(left, left + _TILE)
        values = bounds.between(band, side)
        if top == 0:
            limits[side] = limits[side].clip(max=_enough_for(values.T if left else values, length))
        found = np.flatnonzero((values < limits[band, None]) | (values < limits[side]))
        rows, columns = np.divmod(found, values.shape[1])
        return top + rows, left + columns, values.take(found)

    for top in range(0, count, _TILE):
        for group in range(top, count, _TILE * _TILES_PER_MERGE):
            lefts = range(group, count, _TILE)[:_TILES_PER_MERGE]
            tiles = [below_limits(top, left) for left in lefts]
            rows, columns, near = map(np.concatenate, zip(*tiles, strict=True))
            own, later = near < limits[rows], (near < limits[columns]) & (columns >= top + _TILE)
            merge(rows[own], columns[own], near[own])
            merge(columns[later], rows[later], near[later])
        band = slice(top, top + _TILE)
        yield band, entries[band].astype(np.int32), limits[band]


def _enough_for(values: Floats, length: int) -> Floats:
    """For each row, a limit with `length` values below it: the minima of so many groups are."""
    rows, columns = values.shape
    groups = min(4 * length, columns)
    least = values[:, : columns - columns % groups].reshape(rows, columns // groups, groups).min(1)
    return np.nextafter(np.partition(least, length - 1)[:, length - 1].clip(0), np.inf)
