"""Nearest neighbors and connected components, in memory linear in the points."""

from collections.abc import Generator, Iterator
from typing import TypeVar

import numpy as np

from mlexplorer.models.arrays import Bools, Floats, Ints
from mlexplorer.models.blocks import in_blocks
from mlexplorer.models.kmeans import squared_distances
from mlexplorer.models.products import DistanceBounds
from mlexplorer.models.shortlists import shortlists

_FEW_PAIRS = 400_000  # up to here, measuring every pair is quicker than importing a k-d tree
_BLOCK_PAIRS = 2_000_000
_BLOCK_NEIGHBORS = 130_000
_GROUP = 32
_MOST_SHORTLISTED, _SPARE = 64, 2  # the spare ones show that no other point can be as near
_LARGE_GROUP = 1 / 16  # of the points that are still to be linked

Result = TypeVar("Result")
Work = Generator[float, None, Result]  # yields the fraction that is done, and returns its result
Neighbors = Iterator[tuple[Ints, Floats, Ints]]


def nearest(points: Floats, queries: Floats, k: int, within: float = np.inf) -> Neighbors:
    """Blocks of queries: their indices, and the distances and indices of the k nearest, in order.

    A neighbor farther than `within` gets distance ∞ and some valid index. k is at most len(points).
    """
    n, columns = points.shape
    if n * len(queries) <= _FEW_PAIRS:
        blocks = _by_brute_force(points, queries, k)
    elif 2**columns <= 8 * n:  # a k-d tree only saves work with far more than 2^columns points
        blocks = _by_tree(points, queries, k, within)
    elif queries is points and k <= _MOST_SHORTLISTED:
        blocks = _by_shortlists(points, k, within)
    else:
        blocks = _by_screening(points, queries, k, within)
    for block, distances, found in blocks:
        yield block, np.where(distances <= within, distances, np.inf), found


def _by_shortlists(points: Floats, k: int, within: float) -> Neighbors:
    """Measures a few candidates for each point, and all points where that leaves a doubt."""
    # In a random order, the first points seen already rule out most of the others.
    shuffled, doubtful = np.random.default_rng(0).permutation(len(points)), []
    mixed = points.take(shuffled, axis=0)
    bounds = DistanceBounds(mixed, mixed)
    for band, candidates, rest in shortlists(bounds, len(points), k + _SPARE, within):
        block, (distances, found) = shuffled[band], _measured(mixed, mixed[band], candidates)
        sure = bounds.of(np.minimum(distances[:, k - 1], within)) < rest
        doubtful.append(block[~sure])
        yield block[sure], distances[sure, :k], shuffled[found[sure, :k]]
    yield from _by_brute_force_for(points, points, np.concatenate(doubtful), k)


def _by_screening(points: Floats, queries: Floats, k: int, within: float) -> Neighbors:
    """Searches only for the queries that may have a point `within` reach."""
    n, may_reach = len(points), np.ones(len(queries), bool)
    if within < np.inf:
        bounds, size = DistanceBounds(points, queries), max(_BLOCK_PAIRS // n, 1)
        for first in range(0, len(queries), size):
            least = bounds.between(slice(first, first + size), slice(n)).min(axis=1)
            may_reach[first : first + size] = least <= bounds.of(within)
            block = first + np.flatnonzero(~may_reach[first : first + size])
            yield block, np.full((len(block), k), np.inf), np.zeros((len(block), k), int)
    yield from _by_brute_force_for(points, queries, np.flatnonzero(may_reach), k)


def _by_brute_force_for(points: Floats, queries: Floats, chosen: Ints, k: int) -> Neighbors:
    if len(chosen):
        for block, distances, found in _by_brute_force(points, queries[chosen], k):
            yield chosen[block], distances, found


def _measured(points: Floats, queries: Floats, found: Ints) -> tuple[Floats, Ints]:
    """The distances from each query to its row of points, and those points, the nearest first.

    An index of −1 is infinitely far.
    """

    def formula(own: Floats, near: Ints) -> Floats:
        gaps = points.take(near, axis=0).astype(float, copy=False)
        gaps -= own[:, None]
        return np.square(gaps, out=gaps).sum(axis=2)

    squares = in_blocks(formula, queries, found, width=found.shape[1] * points.shape[1])
    squares[found < 0] = np.inf
    order = np.arange(len(queries))[:, None], squares.argsort()
    return np.sqrt(squares[order]), found[order]


def _by_brute_force(points: Floats, queries: Floats, k: int) -> Neighbors:
    """Ranks by ‖p‖²/2 − q·p, which is one matrix product, and measures the k nearest exactly."""
    centered, size = points - points[0], max(_BLOCK_PAIRS // max(len(points), k * 100), 1)
    extended = np.vstack([centered.T, np.square(centered).sum(axis=1) / 2])
    for first in range(0, len(queries), size):
        block = np.arange(first, min(first + size, len(queries)))
        own, shifted = queries[block], queries[block] - points[0]
        scores = np.column_stack([-shifted, np.ones(len(block))]) @ extended
        distances, found = _measured(points, own, _smallest(scores, k))
        # Far from the origin, the product has too few digits to tell close neighbors apart.
        for row in np.flatnonzero(distances[:, -1] ** 2 < 1e-8 * np.square(shifted).sum(axis=1)):
            exact = _smallest(squared_distances(points, own[[row]]).T, k)
            distances[[row]], found[[row]] = _measured(points, own[[row]], exact)
        yield block, distances, found


def _smallest(values: Floats, k: int) -> Ints:
    """The columns of each row's k smallest. They lie in the k groups with the smallest minima."""
    rows, n = values.shape
    if k == 1:
        return values.argmin(axis=1)[:, None]
    if (groups := n // _GROUP) < 8 * k:
        return values.argpartition(k - 1)[:, :k]
    minima = values[:, : _GROUP * groups].reshape(rows, _GROUP, groups).min(axis=1)
    members = minima.argpartition(k - 1)[:, :k, None] + groups * np.arange(_GROUP)
    left_over = np.tile(np.arange(_GROUP * groups, n), (rows, 1))
    columns = np.hstack([members.reshape(rows, -1), left_over])
    best = np.take_along_axis(values, columns, axis=1).argpartition(k - 1)[:, :k]
    return np.take_along_axis(columns, best, axis=1)


def _by_tree(points: Floats, queries: Floats, k: int, within: float) -> Neighbors:
    from scipy.spatial import cKDTree

    tree = cKDTree(points, 32, balanced_tree=False, compact_nodes=False)
    # Each column more makes a search about twice as slow, and a block should take only some ms.
    size = max(_BLOCK_NEIGHBORS // max(k, 8) >> points.shape[1], 4)
    bound = within * 1.001 + 1e-150  # the tree's bound is exclusive, so it gets a wider one
    # In the tree's own order, consecutive searches touch the same memory.
    order = tree.indices if queries is points else np.arange(len(queries))
    for first in range(0, len(queries), size):
        block = order[first : first + size]
        distances, found = tree.query(queries.take(block, 0), k, distance_upper_bound=bound)
        yield block, distances.reshape(-1, k), np.minimum(found, len(points) - 1).reshape(-1, k)


def components(
    points: Floats, members: Bools, radius: float, neighbors: Ints, distances: Floats
) -> Work[Ints]:
    """The connected components of the graph that links members within `radius`: (members,).

    They are numbered in the order of their first points. `neighbors` and `distances` are (n, k),
    for each point's few nearest. Those links join most of each component, and the rest is found
    without listing all pairs. All other points look for their nearest in each large group. Any two
    small groups differ in some bit of their number, so for each bit the points on one side look
    for their nearest on the other, until nothing more joins.
    """
    roots: Ints = np.arange(len(points))
    for neighbor, distance in zip(neighbors.T, distances.T, strict=True):
        linked = np.flatnonzero((distance <= radius) & members & members[neighbor])
        roots = _union(roots, linked, neighbor[linked])
    crowded = np.flatnonzero(members & (distances[:, -1] <= radius))  # with unlisted links, maybe

    def joined(roots: Ints, seekers: Ints, sought: Ints) -> Work[Ints]:
        for block, gaps, found in nearest(points[sought], points[seekers], 1, radius):
            near = np.isfinite(gaps[:, 0])
            roots = _union(roots, seekers[block][near], sought[found[near, 0]])
            yield 0
        return roots

    while len(crowded):
        largest = roots[crowded] == np.bincount(roots[crowded]).argmax()
        if largest.mean() < _LARGE_GROUP:
            break
        group, crowded = crowded[largest], crowded[~largest]
        roots = yield from joined(roots, crowded, group)
    while True:
        before = roots
        distinct_roots, groups = np.unique(roots[crowded], return_inverse=True)
        for bit in range(max(len(distinct_roots) - 1, 0).bit_length()):
            side = (groups >> bit & 1).astype(bool)
            roots = yield from joined(roots, crowded[side], crowded[~side])
        if np.array_equal(roots, before):
            return np.unique(roots[members], return_inverse=True)[1]


def _union(roots: Ints, first: Ints, second: Ints) -> Ints:
    """Union-find: each point's root, its group's lowest index, once first[i] joins second[i]."""
    while len(first):
        first, second = roots.take(first), roots.take(second)
        if not len(apart := np.flatnonzero(first != second)):
            break
        roots, first, second = roots.copy(), first[apart], second[apart]
        np.minimum.at(roots, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(higher := roots.take(roots), roots):
            roots = higher
    return roots


def distinct(points: Floats) -> tuple[Floats, Ints]:
    """The distinct points in order of appearance, and each point's index among them."""
    if np.diff(np.sort(points[:, 0])).all():  # which spares sorting by every column
        return points, np.arange(len(points))
    order = np.lexsort(points.T)
    differ = in_blocks(
        lambda a, b: (points[a] != points[b]).any(axis=1),
        order[1:],
        order[:-1],
        width=points.shape[1],
    )
    is_new = np.append(True, differ)
    firsts = np.empty(len(points), int)
    firsts[order] = order[is_new][np.cumsum(is_new) - 1]
    is_first = firsts == np.arange(len(points))
    return points if is_first.all() else points[is_first], (np.cumsum(is_first) - 1)[firsts]
