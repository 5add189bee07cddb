"""Nearest neighbors, and the groups that links join, in memory linear in the points."""

from collections.abc import Iterator

import numpy as np

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.kmeans import squared_distances

_FEW_PAIRS = 400_000  # up to here, measuring every pair is quicker than importing a k-d tree
_BLOCK_ENTRIES = 130_000


def nearest(
    points: Floats, queries: Floats, k: int, within: float = np.inf
) -> Iterator[tuple[Ints, Floats, Ints]]:
    """Blocks of queries: their indices, and the distances and indices of the k nearest, in order.

    A neighbor farther than `within` gets distance ∞ and some valid index. k is at most len(points).
    """
    if len(points) * len(queries) <= _FEW_PAIRS:
        squares, asking = squared_distances(points, queries), np.arange(len(queries))
        found = squares.argmin(1)[:, None] if k == 1 else squares.argpartition(k - 1)[:, :k]
        if k > 1:
            found = found[asking[:, None], squares[asking[:, None], found].argsort()]
        distances = np.sqrt(squares[asking[:, None], found])
        yield asking, np.where(distances <= within, distances, np.inf), found
        return
    from scipy.spatial import cKDTree

    tree = cKDTree(points, balanced_tree=False)
    # Each column more makes a search about twice as slow, and a block should take only some ms.
    size = max(_BLOCK_ENTRIES // max(k, 8) >> points.shape[1], 4)
    # In the tree's own order, one search finds in the cache what the last one touched.
    order = tree.indices if queries is points else np.arange(len(queries))
    for first in range(0, len(queries), size):
        block = order[first : first + size]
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
