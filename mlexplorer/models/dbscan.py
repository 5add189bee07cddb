"""DBSCAN. A core point has at least `min_points` points within ε, itself included.

Core points within ε of each other share a cluster. Any other point joins the first cluster that has
a core point within ε of it, or is noise. No list of all neighbors is ever made, since with a large
ε it would have n² entries.

`dbscan` does it all. Its stages are generators, which yield the share of their work that is done.
"""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

import numpy as np

from mlexplorer.models.arrays import Bools, Floats, Ints
from mlexplorer.models.neighbor_search import joined, nearest

NOISE = -1
_LINKS = 8  # the nearest neighbors kept for each place

Result = TypeVar("Result")
Work = Generator[float, None, Result]


class Density(NamedTuple):
    """All that does not depend on ε. Identical points share a place."""

    places: Floats  # (places, d), in the order of their first points
    place_of: Ints  # (n,)
    min_points: int
    k_distances: Floats  # (places,): the least ε at which each is core; ∞ with too few points
    link_lengths: Floats  # (places, links)
    links: Ints


class Clusters(NamedTuple):
    labels: Ints  # numbered in the order of their first core points
    core: Bools


class Growth(NamedTuple):
    waves: Ints  # how many hops from its cluster's first core point each point is reached
    parents: Ints  # the core point that reached it; itself for a first point and for noise


def density(points: Floats, min_points: int) -> Work[Density]:
    places, place_of = _distinct(points)
    repeats, k = np.bincount(place_of), min(max(min_points, _LINKS), len(places))
    k_distances = np.empty(len(places))
    shape, done = (len(places), min(k, _LINKS)), 0
    lengths, links = np.empty(shape), np.empty(shape, int)
    for block, distances, found in nearest(places, places, k):
        enough = np.cumsum(repeats[found], axis=1) >= min_points
        k_distances[block] = np.where(enough, distances, np.inf).min(axis=1)
        lengths[block], links[block] = distances[:, :_LINKS], found[:, :_LINKS]
        yield (done := done + len(block)) / len(places)
    return Density(places, place_of, min_points, k_distances, lengths, links)


def cluster(dense: Density, eps: float) -> Work[Clusters]:
    core = dense.k_distances <= eps
    near = (dense.link_lengths <= eps) & core[:, None] & core[dense.links]
    roots = joined(np.arange(len(core)), np.nonzero(near)[0], dense.links[near])
    # Only two places that both have more neighbors than links can be close and not yet joined.
    crowded = np.flatnonzero(core & (dense.link_lengths[:, -1] <= eps))
    roots = yield from _bridged(dense.places, crowded, roots, eps)

    labels = np.full(len(core), NOISE)
    labels[core] = np.unique(roots[core], return_inverse=True)[1]
    others, k = np.flatnonzero(~core), min(dense.min_points, int(core.sum()))
    if k and len(others):  # these have fewer than min_points neighbors, so k finds them all
        owners, done = labels[core], 0
        for block, distances, found in nearest(dense.places[core], dense.places[others], k, eps):
            first = np.where(np.isfinite(distances), owners[found], len(core)).min(axis=1)
            labels[others[block]] = np.where(first < len(core), first, NOISE)
            yield (done := done + len(block)) / len(others)
    return Clusters(labels[dense.place_of], core[dense.place_of])


def dbscan(points: Floats, eps: float, min_points: int) -> Clusters:
    return finished(cluster(finished(density(points, min_points)), eps))


def finished(work: Work[Result]) -> Result:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result


def growth(points: Floats, clusters: Clusters, eps: float) -> Work[Growth]:
    """The order of the textbook search: each wave's core points take in all within ε of them."""
    waves, parents = np.zeros(len(points), int), np.arange(len(points))
    count = clusters.labels.max() + 1
    for label in range(count):
        members = np.flatnonzero(clusters.labels == label)
        front = members[clusters.core[members]][:1]
        waiting, wave = members[members != front[0]], 0
        while len(waiting) and len(front):
            reached, wave = np.zeros(len(waiting), bool), wave + 1
            for block, distances, found in nearest(points[front], points[waiting], 1, eps):
                reached[block] = np.isfinite(distances[:, 0])
                parents[waiting[block]] = front[found[:, 0]]
                yield label / count
            front, waiting = waiting[reached], waiting[~reached]
            waves[front] = wave
            front = front[clusters.core[front]]
    return Growth(waves, parents)


def _bridged(places: Floats, crowded: Ints, roots: Ints, eps: float) -> Work[Ints]:
    """Join the groups that come within ε, without looking at the pairs inside a group.

    Any two groups differ in some bit of their number, so for each bit it is enough to ask the
    places on one side for their nearest on the other. That repeats until nothing joins.
    """
    while True:
        before = roots
        distinct, groups = np.unique(roots[crowded], return_inverse=True)
        for bit in range(max(len(distinct) - 1, 0).bit_length()):
            side = (groups >> bit & 1).astype(bool)
            asking, asked = crowded[side], crowded[~side]
            for block, distances, found in nearest(places[asked], places[asking], 1, eps):
                close = np.isfinite(distances[:, 0])
                if close.any():
                    roots = joined(roots, asking[block][close], asked[found[close, 0]])
                yield 0
        if np.array_equal(roots, before):
            return roots


def _distinct(points: Floats) -> tuple[Floats, Ints]:
    """A k-d tree cannot split identical points, and would compare all pairs of them."""
    order = np.lexsort(points.T)
    opens = np.append(True, (np.diff(points[order], axis=0) != 0).any(axis=1))
    firsts = np.empty(len(points), int)
    firsts[order] = order[opens][np.cumsum(opens) - 1]
    is_first = firsts == np.arange(len(points))
    return points[is_first], (np.cumsum(is_first) - 1)[firsts]
