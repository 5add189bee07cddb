"""Nearest neighbors, and the groups that links join, in memory linear in the points."""

from collections.abc import Iterator

import numpy as np

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.kmeans import squared_distances

_FEW_PAIRS = 400_000  # up to here, measuring every pair is quicker than importing a k-d tree
_BLOCK_ENTRIES = 500_000


def nearest(
    points: Floats, queries: Floats, k: int, within: float = np.inf
) -> Iterator[tuple[slice, Floats, Ints]]:
    """Blocks of queries, each with the distances and indices of its k nearest points, in order.

    A neighbor farther than `within` gets distance ∞ and some valid index. k is at most len(points).
    """
    if len(points) * len(queries) <= _FEW_PAIRS:
        squares = squared_distances(points, queries)
        found = squares.argmin(1)[:, None] if k == 1 else squares.argpartition(k - 1)[:, :k]
        distances = np.sqrt(np.take_along_axis(squares, found, 1))
        order = distances.argsort()
        distances, found = np.sort(distances), np.take_along_axis(found, order, 1)
        yield slice(None), np.where(distances <= within, distances, np.inf), found
        return
    from scipy.spatial import cKDTree

    tree, size = cKDTree(points, balanced_tree=False), max(_BLOCK_ENTRIES // k, 1)
    for first in range(0, len(queries), size):
        block = slice(first, first + size)
        # The tree's bound is exclusive, so it gets a wider one.
        distances, found = tree.query(queries[block], k, distance_upper_bound=within * 1.001)
        distances, found = distances.reshape(-1, k), found.reshape(-1, k) % len(points)
        yield block, np.where(distances <= within, distances, np.inf), found


def joined(roots: Ints, first: Ints, second: Ints) -> Ints:
    """Each point's root, the lowest index in its group, once first[i] is linked with second[i]."""
    roots = roots.copy()
    while len(first):
        apart = roots[first] != roots[second]
        first, second = roots[first[apart]], roots[second[apart]]
        np.minimum.at(roots, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
    return roots
