"""k-means by Lloyd's algorithm. Points are (n, d), centroids (k, d) and labels (n,)."""

from typing import NamedTuple

import numpy as np

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.blocks import in_blocks, summed_in_blocks
from mlexplorer.models.products import NearestCenters

_FEW_CELLS = 25_000  # up to here, numpy is done long before scipy would be imported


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

    return (search or NearestCenters(points)).among(centroids, formula)


def move(points: Floats, labels: Ints, centroids: Floats) -> Floats:
    """The update step: cⱼ = the mean of the points labeled j. An empty cluster's cⱼ stays.

    It is computed as cⱼ + mean(xᵢ − cⱼ), which is exact for a centroid on identical points.
    """
    return centroids + _offsets(points, labels, centroids) / _sizes(labels, len(centroids))


def _offsets(points: Floats, labels: Ints, centroids: Floats) -> Floats:
    """Σ (xᵢ − cⱼ) over the points labeled j: (k, d)."""
    k, d = centroids.shape

    def formula(x: Floats, label: Ints) -> Floats:
        membership = label == np.arange(k)[:, None]
        return membership @ (x - centroids.take(label, axis=0))

    return summed_in_blocks(formula, points, labels, width=k + d)


def _sizes(labels: Ints, k: int) -> Floats:
    """How many points each cluster has: (k, 1). An empty one has ∞, so that it moves by 0."""
    sizes = np.bincount(labels, minlength=k)
    return np.where(sizes, sizes, np.inf)[:, None]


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
    search = NearestCenters(points)
    if search.has_many_points:
        found = _lloyd(points, centroids, max_iterations, search, by_changes=True)
        # Far from 0, moving by changes can gather enough rounding to mislabel points.
        if np.array_equal(found.labels, assign(points, found.centroids, search)):
            return found
    return _lloyd(points, centroids, max_iterations, search, by_changes=False)


def _lloyd(
    points: Floats, centroids: Floats, max_iterations: int, search: NearestCenters, by_changes: bool
) -> Clustering:
    labels = before = assign(points, centroids, search)
    iterations = 0
    while iterations < max_iterations:
        if by_changes and iterations:
            centroids = _move_by_changes(points, labels, centroids, before)
        else:
            centroids = move(points, labels, centroids)
        before, labels, iterations = labels, assign(points, centroids, search), iterations + 1
        if np.array_equal(labels, before):
            break
    if by_changes and iterations:  # once more from all points, to shed the gathered rounding
        centroids = move(points, before, centroids)
    inertia = float(squared_errors(points, labels, centroids).sum())
    return Clustering(centroids, labels, inertia, iterations)


def _move_by_changes(points: Floats, labels: Ints, centroids: Floats, before: Ints) -> Floats:
    """`move` from the means under the labels `before`: only points that join or leave count."""
    rows = np.flatnonzero(labels != before)
    x = points.take(rows, axis=0)
    joined, left = _offsets(x, labels[rows], centroids), _offsets(x, before[rows], centroids)
    return centroids + (joined - left) / _sizes(labels, len(centroids))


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
