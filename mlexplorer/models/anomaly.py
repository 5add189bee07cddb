"""Anomaly scores: the higher, the less a point is like the rest. Points are (n, d)."""

from typing import NamedTuple

import numpy as np

from mlexplorer.models import gmm, kmeans
from mlexplorer.models.arrays import Bools, Floats

_STARTS = 3
_TOLERANCE, _MOST_ROUNDS = 1e-3, 100


class Detector(NamedTuple):
    method: str  # "gaussian", "independent", "mixture" or "cluster"
    mixture: gmm.Mixture  # of clusters, only the means count
    collapsed: bool  # whether some variance rests on the floor


def fit(points: Floats, method: str, k: int, rng: np.random.Generator) -> Detector:
    """The mixture and the clusters are the best of a few starts, with at most `k` components."""
    if method in ("gaussian", "independent"):
        shape = "full" if method == "gaussian" else "diagonal"
        mixture, collapsed = gmm.m_step(points, np.ones((len(points), 1)), shape)
        return Detector(method, mixture, bool(collapsed.any()))
    starts = [np.unique(kmeans.plus_plus_start(points, k, rng), axis=0) for _ in range(_STARTS)]
    clusterings = sorted((kmeans.fit(points, each) for each in starts), key=lambda c: c.inertia)
    if method == "cluster":
        means = clusterings[0].centroids
        units = np.tile(np.eye(points.shape[1]), (len(means), 1, 1))
        return Detector(
            method, gmm.Mixture(np.full(len(means), 1 / len(means)), means, units), False
        )
    k = len(starts[0])
    shares = (clusterings[0].labels[:, None] == np.arange(k)).astype(float)
    firsts = [gmm.m_step(points, shares)[0], *(gmm.start(points, k, rng) for _ in starts[1:])]
    best = gmm.best([gmm.fit(points, first, "full", _MOST_ROUNDS, _TOLERANCE) for first in firsts])
    return Detector(method, best.mixture, bool(best.collapsed.any()))


def scores(points: Floats, detector: Detector) -> Floats:
    """−ln p(x) for a mixture, minⱼ ‖x − cⱼ‖ for clusters, and else √((x − μ)ᵀΣ⁻¹(x − μ)).

    The last is the Mahalanobis distance, which ranks points as a Gaussian's density does.
    """
    _, means, covariances = detector.mixture
    if detector.method == "mixture":
        return -gmm.log_density(points, detector.mixture)
    if detector.method == "cluster":
        return np.sqrt(kmeans.assign(points, means)[1])
    return np.sqrt(gmm.squared_mahalanobis(points, means, covariances)[0])


def threshold(descending: Floats, share: float) -> float:
    """The score that `share` of the points lie above, to the nearest point.

    It runs smoothly from one score to the next, so that a dragged threshold follows the pointer.
    """
    return float(np.interp(share * len(descending), np.arange(len(descending)) + 0.5, descending))


def share_above(descending: Floats, score: float) -> float:
    """The inverse of `threshold`."""
    ranks = np.arange(len(descending))[::-1] + 0.5
    return float(np.interp(score, descending[::-1], ranks) / len(descending))


def precision_and_recall(descending: Floats, anomalous: Bools) -> tuple[Floats, Floats]:
    """TP/(TP + FP) and TP/(TP + FN), with the threshold just below each distinct score in turn."""
    ends = np.flatnonzero(np.append(np.diff(descending) != 0, True))
    hits = np.cumsum(anomalous)[ends]
    return hits / (ends + 1), hits / max(hits[-1], 1)
