"""Anomaly detection as a notebook."""

from typing import TYPE_CHECKING, Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds.notebook import cloud_inputs, sampled_rows
from mlexplorer.models import anomaly, standardizing
from mlexplorer.topics.anomaly import SCORES
from mlexplorer.topics.anomaly.experiment import MOST_FITTED, ScoreFrame
from mlexplorer.topics.anomaly.settings import AnomalySettings

if TYPE_CHECKING:
    import matplotlib.pyplot as plt


def scored(
    data: ml.Floats,
    columns: list[str],
    standardize: bool,
    sample: ml.Ints | None,
    truth: ml.Ints | None,
    method: anomaly.Method,
    k: int,
    seed: int,
    flagged: float,
) -> None:
    points = standardizing.z_scores(data)[0] if standardize else data
    # %% Fit the model, and score every point
    # lesson: The formulas
    if method in ("mixture", "cluster"):
        fitted = points if sample is None else points[sample]
        detector = anomaly.fit(fitted, method, k, np.random.default_rng(seed))
    else:
        detector = anomaly.fit(points, method, 1, np.random.default_rng())
    point_scores = anomaly.scores(points, detector)
    # %% Flag the highest scores
    # `flagged` is the percentage of the points that lie above the threshold.
    descending = np.sort(point_scores)[::-1]
    limit = anomaly.threshold(descending, flagged / 100)
    alarms = point_scores > limit
    plt.colorbar(plt.scatter(points[:, 0], points[:, 1], c=point_scores, s=15), label="score")
    plt.scatter(*points[alarms, :2].T, c="red", marker="^", label="flagged")
    plt.gca().set(xlabel=columns[0], ylabel=columns[1], aspect="equal")
    plt.legend()
    plt.show()
    # %% The numbers on screen
    ml.check("threshold", limit)
    ml.check("highest_scores", descending[:10])
    if truth is not None:
        # `truth` is 1 for an anomaly, 0 for a normal point, and −1 for a point without a label.
        ml.check("precision", np.mean(truth[alarms & (truth >= 0)]))
        ml.check("recall", np.mean(alarms[truth == 1]))
    if method == "gaussian":
        # %% The same with scikit-learn
        # `mahalanobis` gives the square of the distance. It has no floor for the variances.
        from sklearn.covariance import EmpiricalCovariance

        squares = EmpiricalCovariance().fit(points).mahalanobis(points)
        assert detector.collapsed or np.allclose(squares, point_scores**2)
    elif method == "independent":
        # %% The same with scikit-learn
        # The score is the length of a point’s z-scores.
        from sklearn.preprocessing import StandardScaler

        lengths = np.linalg.norm(StandardScaler().fit_transform(points), axis=1)
        assert detector.collapsed or np.allclose(lengths, point_scores)
    elif method == "cluster":
        # %% The same with scikit-learn
        # These are the distances to the nearest of the centroids above.
        from sklearn.metrics import pairwise_distances_argmin_min

        _, distances = pairwise_distances_argmin_min(points, detector.mixture.means)
        assert np.allclose(distances, point_scores, atol=1e-6 * np.abs(points).max())
    else:
        # %% The same with SciPy
        # This is −ln p(x) for the mixture above.
        from scipy.stats import multivariate_normal

        if not detector.collapsed:
            logs = [
                np.log(weight) + multivariate_normal(mean, matrix).logpdf(points)
                for weight, mean, matrix in zip(*detector.mixture, strict=True)
            ]
            assert np.allclose(-np.logaddexp.reduce(logs), point_scores)


def inputs(s: AnomalySettings, frame: ScoreFrame) -> dict[str, Any]:
    points, truth, found = cloud_inputs(s), None, frame.confusion
    if frame.known is not None and found and found.alarms and found.anomalies:
        truth = np.where(frame.known, frame.anomalous, -1)[np.argsort(frame.order)]
    sample, highest = sampled_rows(s, MOST_FITTED), frame.descending[:10]
    return points | {"sample": sample, "truth": truth, "highest_scores": highest}


NOTEBOOKS = [ml.Notebook(SCORES, scored, inputs)]
