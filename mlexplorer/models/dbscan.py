"""DBSCAN. A core point has at least `min_points` points within ε, itself included.

Core points within ε of each other share a cluster. Any other point joins the first cluster that has
a core point within ε of it, or is noise. No list of all neighbors is ever made, since with a large
ε it would have n² entries.

`dbscan` does it all. Its stages are generators, which yield the fraction that is done.
"""

from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Bools, Floats, Ints
from mlexplorer.models.neighbor_search import Result, Work, components, distinct, nearest

NOISE = -1
_KEPT_NEIGHBORS = 8


class Density(NamedTuple):
    """All that does not depend on ε. Identical points are merged: a k-d tree cannot split them."""

    points: Floats  # (m, d): the distinct ones
    inverse: Ints  # (n,): each point's index among those
    min_points: int
    k_distances: Floats  # (m,): the least ε at which each is core; ∞ with too few points
    neighbors: Ints  # (m, a few): the nearest
    distances: Floats  # to those


class Clusters(NamedTuple):
    labels: Ints  # (n,), numbered in the order of their first core points
    core: Bools


class Growth(NamedTuple):
    waves: Ints  # how many hops from its cluster's first core point each point is reached
    parents: Ints  # the core point that reached it; itself for a first point and for noise


def dbscan(points: Floats, eps: float, min_points: int) -> Clusters:
    """The clusters of points (n, d), where x is core if |{y : ‖x − y‖ ≤ ε}| ≥ `min_points`."""
    return finished(cluster(finished(density(points, min_points, eps)), eps))


def density(points: Floats, min_points: int, most_eps: float = np.inf) -> Work[Density]:
    """Each point's k-distance: the radius that holds `min_points` points, itself included.

    No neighbor is looked for beyond `most_eps`, so a larger k-distance is ∞.
    """
    points, inverse = distinct(points)
    m, repeats, done = len(points), np.bincount(inverse), 0
    kept, k_distances = min(_KEPT_NEIGHBORS, m), np.empty(m)
    neighbors, distances = np.empty((m, kept), int), np.empty((m, kept))
    for block, radii, found in nearest(points, points, min(max(min_points, kept), m), most_eps):
        enough = np.cumsum(repeats[found], axis=1) >= min_points
        reach = radii[np.arange(len(block)), enough.argmax(axis=1)]
        k_distances[block] = np.where(enough[:, -1], reach, np.inf)
        neighbors[block], distances[block] = found[:, :kept], radii[:, :kept]
        yield (done := done + len(block)) / m
    return Density(points, inverse, min_points, k_distances, neighbors, distances)


def cluster(density: Density, eps: float) -> Work[Clusters]:
    """The clusters are the core points' connected components, and the points on their borders."""
    points, inverse, min_points, k_distances, neighbors, distances = density
    core, labels = k_distances <= eps, np.full(len(points), NOISE)
    labels[core] = core_labels = yield from components(points, core, eps, neighbors, distances)

    # Any other point has fewer than min_points neighbors, so its k nearest cores include them all.
    # Where even the listed neighbors reach beyond ε, no search is needed.
    crowded = distances[:, -1] <= eps
    listed, others = np.flatnonzero(~core & ~crowded), np.flatnonzero(~core & crowded)
    k, done = min(min_points, len(core_labels)), 0
    near = neighbors[listed]
    labels[listed] = _first_cluster(labels[near], core[near] & (distances[listed] <= eps))
    if k and len(others):
        for block, radii, found in nearest(points[core], points[others], k, eps):
            labels[others[block]] = _first_cluster(core_labels[found], radii <= eps)
            yield (done := done + len(block)) / len(others)
    return Clusters(labels[inverse], core[inverse])


def _first_cluster(labels: Ints, in_reach: Bools) -> Ints:
    """The lowest of each row's labels that are in reach, or noise."""
    first = np.where(in_reach, labels, np.inf).min(axis=1)
    return np.where(first < np.inf, first, NOISE).astype(int)


def finished(work: Work[Result]) -> Result:
    """The result of a stage, run to its end."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result


def growth(points: Floats, clusters: Clusters, eps: float) -> Work[Growth]:
    """Breadth-first search: each wave's core points take in all the points within ε of them."""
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
