"""Anomaly scores: the higher, the less a point is like the rest. Points are (n, d)."""

from typing import Literal, NamedTuple

import numpy as np

from mlexplorer.models import gmm, kmeans
from mlexplorer.models.arrays import Bools, Floats
from mlexplorer.models.blocks import in_blocks

Method = Literal["gaussian", "independent", "mixture", "cluster"]

_STARTS = 3
_TOLERANCE, _MAX_ITERATIONS = 1e-3, 100


class Detector(NamedTuple):
    method: Method
    mixture: gmm.Mixture  # of clusters, only the means count
    collapsed: bool  # whether some variance rests on the floor
    whitening: Floats = np.empty((0, 0))  # for one Gaussian: W (d, d), where WᵀW = Σ⁻¹


def fit(points: Floats, method: Method, k: int, rng: np.random.Generator) -> Detector:
    """The mixture and the clusters are the best of a few starts, with at most `k` components."""
    if method in ("gaussian", "independent"):
        return _gaussian(points, method)
    starts = [np.unique(kmeans.plus_plus_start(points, k, rng), axis=0) for _ in range(_STARTS)]
    means, labels, _, _ = min((kmeans.fit(points, c) for c in starts), key=lambda c: c.inertia)
    k = len(means)
    if method == "cluster":
        identities = np.tile(np.eye(points.shape[1]), (k, 1, 1))
        return Detector(method, gmm.Mixture(np.full(k, 1 / k), means, identities), False)
    from_clusters = gmm.m_step(points, np.eye(k)[labels])[0]
    firsts = [from_clusters, *(gmm.start(points, k, rng) for _ in starts[1:])]
    best = gmm.best([gmm.fit(points, each, "full", _MAX_ITERATIONS, _TOLERANCE) for each in firsts])
    return Detector(method, best.mixture, bool(best.collapsed.any()))


def _gaussian(points: Floats, method: Method) -> Detector:
    """μ, Σ and W. With the SVD (X − μ)/√n = USVᵀ, Σ = VS²Vᵀ and W = S⁻¹Vᵀ.

    W is not taken from Σ, whose squares would lose the other rows' digits beside one far row.
    """
    (n, d), floor = points.shape, gmm.variance_floor(points)
    shape: gmm.Shape = "full" if method == "gaussian" else "diagonal"
    mixture, collapsed = gmm.m_step(points, np.ones((n, 1)), shape, floor)
    if method == "independent":
        whitening = np.diag(mixture.covariances[0].diagonal() ** -0.5)
        return Detector(method, mixture, bool(collapsed[0]), whitening)
    mean, units = mixture.means[0], np.sqrt(n * floor)  # in these units the floor is 1
    triangles = in_blocks(lambda x: _triangle((x - mean) / units), points, width=min(d, 50))
    _, sds, axes = np.linalg.svd(_triangle(triangles))
    sds = np.pad(sds, (0, d - len(sds)))
    whitening = axes / np.maximum(sds, 1)[:, None] / np.sqrt(floor)
    return Detector(method, mixture, bool(sds.min() < 1), whitening)


def _triangle(rows: Floats) -> Floats:
    """R of X = QR: at most d rows, with the singular values and axes of X."""
    return np.asarray(np.linalg.qr(rows, "r"))


def scores(points: Floats, detector: Detector) -> Floats:
    """−ln p(x) for a mixture, minⱼ ‖x − cⱼ‖ for clusters, and else √((x − μ)ᵀΣ⁻¹(x − μ)).

    The last is the Mahalanobis distance, which ranks points as a Gaussian's density does.
    """
    means = detector.mixture.means
    if detector.method == "mixture":
        return -gmm.log_density(points, detector.mixture)
    if detector.method == "cluster":
        return np.sqrt(kmeans.squared_errors(points, kmeans.assign(points, means), means))

    def mahalanobis(x: Floats) -> Floats:
        return np.linalg.norm(detector.whitening @ (x - means[0]).T, axis=0)

    return in_blocks(mahalanobis, points, width=points.shape[1])


def threshold(descending: Floats, fraction: float) -> float:
    """The score that `fraction` of the points lie above, to the nearest point.

    It runs smoothly from one score to the next, so that a dragged threshold follows the pointer.
    """
    return float(
        np.interp(fraction * len(descending), np.arange(len(descending)) + 0.5, descending)
    )


def fraction_above(descending: Floats, score: float) -> float:
    """The inverse of `threshold`."""
    ranks = np.arange(len(descending))[::-1] + 0.5
    return float(np.interp(score, descending[::-1], ranks) / len(descending))


def precision_and_recall(descending: Floats, anomalous: Bools) -> tuple[Floats, Floats]:
    """TP/(TP + FP) and TP/(TP + FN), with the threshold just below each distinct score in turn."""
    ends = np.flatnonzero(np.append(np.diff(descending) != 0, True))
    hits = np.cumsum(anomalous)[ends]
    return hits / (ends + 1), hits / max(hits[-1], 1)
