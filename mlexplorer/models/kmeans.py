"""k-means by Lloyd's algorithm. Points are (n, d), centroids (k, d) and labels (n,)."""

from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats, Ints

_BLOCK = 10_000  # points at a time, so that their distances stay in the processor's cache
_FEW = 800


class Clustering(NamedTuple):
    centroids: Floats
    labels: Ints
    inertia: float
    rounds: int


def squared_distances(points: Floats, centroids: Floats) -> Floats:
    """‖xᵢ − cⱼ‖² as (k, n). Subtracting first keeps the digits of data that lies far from 0."""
    total = np.ascontiguousarray(points[:, 0], float) - centroids[:, :1]
    total *= total
    gaps = np.empty_like(total)
    for column, places in zip(points.T[1:], centroids.T[1:], strict=True):
        np.subtract(np.ascontiguousarray(column), places[:, None], out=gaps)
        total += np.square(gaps, out=gaps)
    return total


def assign(points: Floats, centroids: Floats) -> tuple[Ints, Floats]:
    """Each point's nearest centroid, the first of equals, and its squared distance to it."""
    if len(points) <= _FEW:
        distances = squared_distances(points, centroids)
        return distances.argmin(axis=0).astype(np.int16), distances.min(axis=0)
    labels, least = np.zeros(len(points), np.int16), np.empty(len(points))
    for first in range(0, len(points), _BLOCK):
        block = slice(first, first + _BLOCK)
        distances = squared_distances(points[block], centroids)
        distances.min(axis=0, out=least[block])
        # Among many points, counting the centroids before the nearest is faster than argmin.
        farther = np.ones(distances.shape[1], bool)
        for row in distances[:-1]:
            farther &= row > least[block]
            labels[block] += farther
    return labels, least


def move(points: Floats, labels: Ints, centroids: Floats) -> Floats:
    """cⱼ = the mean of the points labeled j. A centroid without points stays where it is."""
    k, labels = len(centroids), labels.astype(np.intp)
    sizes = np.maximum(np.bincount(labels, minlength=k), 1)
    # Averaging the gaps to the old centroid leaves one that sits on identical points exactly there.
    gaps = points.T - centroids.T.take(labels, axis=1)
    return centroids + (np.array([np.bincount(labels, row, k) for row in gaps]) / sizes).T


def inertia(points: Floats, labels: Ints, centroids: Floats) -> float:
    """J = Σᵢ ‖xᵢ − c(label i)‖²."""
    return float(np.square(points.T - centroids.T.take(labels, axis=1)).sum())


def random_start(points: Floats, k: int, rng: np.random.Generator) -> Floats:
    """k of the points, at k different places as long as there are that many."""
    return _drawn(points, k, rng, by_distance=False)


def plus_plus_start(points: Floats, k: int, rng: np.random.Generator) -> Floats:
    """k-means++: a point's chance to be next is its squared distance to those already chosen."""
    return _drawn(points, k, rng, by_distance=True)


def _drawn(points: Floats, k: int, rng: np.random.Generator, by_distance: bool) -> Floats:
    """The largest weight / exponential lot wins, which happens in proportion to the weight.

    Each point has lots of its own, so painting a few more points seldom changes the draw.
    """
    chosen: list[int] = []
    weights, nearest = np.ones(len(points)), np.full(len(points), np.inf)
    for lots in rng.spawn(k):
        chosen.append(int(np.argmax(weights / lots.standard_exponential(len(points)))))
        nearest = np.minimum(nearest, squared_distances(points, points[chosen[-1:]])[0])
        weights = nearest if by_distance else np.sign(nearest)
    return points[chosen].astype(float)


def fit(points: Floats, centroids: Floats, most_rounds: int = 300) -> Clustering:
    """Assign and move in turn, until no point changes its cluster."""
    points, rounds = np.asfortranarray(points), 0
    labels, distances = assign(points, centroids)
    while rounds < most_rounds:
        centroids, before, rounds = move(points, labels, centroids), labels, rounds + 1
        labels, distances = assign(points, centroids)
        if (labels == before).all():
            break
    return Clustering(centroids, labels, float(distances.sum()), rounds)


def silhouettes(distances: Floats, labels: Ints) -> Floats:
    """s = (b − a) / max(a, b) for each point, from all the distances (n, n).

    a is its mean distance to the rest of its cluster, and b to the nearest other cluster. A point
    alone in its cluster gets 0; with a single cluster, all get NaN.
    """
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return np.full(len(labels), np.nan)
    own = labels[:, None] == np.arange(len(sizes))
    totals = distances @ own.astype(float)
    a = totals[own] / np.maximum(sizes[labels] - 1, 1)
    b = np.where(own, np.inf, totals / sizes).min(axis=1)
    larger = np.maximum(a, b)
    return np.divide(b - a, larger, out=np.zeros(len(a)), where=(sizes[labels] > 1) & (larger > 0))
