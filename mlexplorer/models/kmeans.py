"""k-means by Lloyd's algorithm. Points are (n, d), centroids (k, d) and labels (n,)."""

from functools import partial
from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.blocks import in_blocks, summed_in_blocks
from mlexplorer.models.products import NearestCenters

_FEW_CELLS = 25_000  # up to here, numpy is done long before scipy would be imported
_MANY_POINTS = 2000  # from here on, the shortcuts save more than they cost


class Clustering(NamedTuple):
    centroids: Floats
    labels: Ints
    inertia: float
    iterations: int


def squared_distances(points: Floats, centroids: Floats) -> Floats:
    """‖xᵢ − cⱼ‖²: (n, k). Subtracting first keeps the digits of data that lies far from 0."""
    if points.size > _FEW_CELLS:
        from scipy.spatial.distance import cdist

        return cdist(points, centroids, "sqeuclidean")
    columns = zip(np.ascontiguousarray(points.T), centroids.T, strict=True)
    return np.transpose(sum(np.square(x - c[:, None]) for x, c in columns))


def assign(points: Floats, centroids: Floats, search: NearestCenters | None = None) -> Ints:
    """The assignment step: label i = argminⱼ ‖xᵢ − cⱼ‖². A tie goes to the first centroid.

    A `search` of these points only saves time, when they are assigned again and again.
    """

    def formula(x: Floats) -> Ints:
        return squared_distances(x, centroids).argmin(axis=1)

    exactly = partial(in_blocks, formula, width=4 * len(centroids))
    search = search or _search_of(points)
    return search.among(centroids, exactly) if search else exactly(points)


def move(points: Floats, labels: Ints, centroids: Floats, before: Ints | None = None) -> Floats:
    """The update step: cⱼ = the mean of the points labeled j. An empty cluster's cⱼ stays.

    It is computed as cⱼ + mean(xᵢ − cⱼ), which is exact for a centroid on identical points. If the
    centroids are the means under the labels `before`, only points that join or leave add to that.
    """
    k, d = centroids.shape

    def offsets(x: Floats, label: Ints) -> Floats:
        membership = label == np.arange(k)[:, None]
        return membership @ (x - centroids.take(label, axis=0))

    def joined_less_left(rows: Ints, new: Ints, old: Ints) -> Floats:
        x = points.take(rows, axis=0)
        return offsets(x, new) - offsets(x, old)

    if before is None:
        totals = summed_in_blocks(offsets, points, labels, width=k + d)
    else:
        rows = np.flatnonzero(labels != before)
        totals = summed_in_blocks(joined_less_left, rows, labels[rows], before[rows], width=k + d)
    sizes = np.bincount(labels, minlength=k)
    return centroids + totals / np.where(sizes, sizes, np.inf)[:, None]


def squared_errors(points: Floats, labels: Ints, centroids: Floats) -> Floats:
    """‖xᵢ − c(label i)‖²: (n,). Their sum is the inertia J."""

    def formula(x: Floats, label: Ints) -> Floats:
        return np.square(x - centroids.take(label, axis=0)) @ np.ones(x.shape[1])

    return in_blocks(formula, points, labels, width=points.shape[1])


def random_start(points: Floats, k: int, rng: np.random.Generator) -> Floats:
    """Forgy's start: k random points, all different as long as there are that many."""
    return _seeds(points, k, rng, by_distance=False)


def plus_plus_start(points: Floats, k: int, rng: np.random.Generator) -> Floats:
    """k-means++: point i is next with probability ∝ minⱼ ‖xᵢ − cⱼ‖² over the cⱼ already chosen."""
    return _seeds(points, k, rng, by_distance=True)


def _seeds(points: Floats, k: int, rng: np.random.Generator, by_distance: bool) -> Floats:
    """Weighted sampling by random keys: the largest weight / exponential key is chosen.

    Each point has a key of its own, so painting a few more points seldom changes the choice.
    """
    chosen: list[int] = []
    weights, nearest = np.ones(len(points)), np.full(len(points), np.inf)
    for stream in rng.spawn(k):
        chosen.append(int(np.argmax(weights / stream.standard_exponential(len(points)))))
        nearest = np.minimum(nearest, squared_distances(points, points[chosen[-1:]])[:, 0])
        weights = nearest if by_distance else np.sign(nearest)
    return points[chosen].astype(float)


def fit(points: Floats, centroids: Floats, max_iterations: int = 300) -> Clustering:
    """Lloyd's algorithm: assign and move in turn, until no point changes its cluster."""
    search, before = _search_of(points), None
    labels, iterations = assign(points, centroids, search), 0
    while iterations < max_iterations:
        centroids = move(points, labels, centroids, before if search else None)
        before, labels, iterations = labels, assign(points, centroids, search), iterations + 1
        if np.array_equal(labels, before):
            break
    if search and before is not None:  # afresh, without the rounding that the updates gathered
        centroids = move(points, before, centroids)
    inertia = float(squared_errors(points, labels, centroids).sum())
    return Clustering(centroids, labels, inertia, iterations)


def _search_of(points: Floats) -> NearestCenters | None:
    many = len(points) >= _MANY_POINTS or points.size > _FEW_CELLS
    return NearestCenters(points) if many else None


def cohesion_and_separation(distances: Floats, labels: Ints) -> tuple[Floats, Floats]:
    """Each point's mean distances: a to the rest of its cluster, and b to the nearest other one.

    `distances` is (n, n). a is NaN for a point alone in its cluster, and b is ∞ with one cluster.
    """
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    own = labels[:, None] == np.arange(len(sizes))
    totals = distances @ own.astype(float)
    a = totals[own] / np.where(sizes > 1, sizes - 1, np.nan)[labels]
    return a, np.where(own, np.inf, totals / sizes).min(axis=1)


def silhouettes(a: Floats, b: Floats) -> Floats:
    """s = (b − a) / max(a, b): (n,). It is 0 for a lone point, and NaN with a single cluster."""
    with np.errstate(invalid="ignore"):
        return np.where(np.isinf(b), np.nan, np.nan_to_num((b - a) / np.maximum(a, b)))
