"""DBSCAN as a notebook."""

from typing import TYPE_CHECKING, Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds.notebook import cloud_inputs
from mlexplorer.models import dbscan, standardizing
from mlexplorer.topics.dbscan import EXPAND
from mlexplorer.topics.dbscan.experiment import DensityFrame
from mlexplorer.topics.dbscan.settings import DbscanSettings

if TYPE_CHECKING:
    import matplotlib.pyplot as plt


def expand(
    data: ml.Floats,
    columns: list[str],
    standardize: bool,
    eps: float,
    min_points: int,
    counted: bool,
    reached: ml.Ints | None,
) -> None:
    points = standardizing.z_scores(data)[0] if standardize else data
    # %% Find the core points
    # lesson: The formulas
    density = dbscan.finished(dbscan.density(points, min_points))  # steps 1 and 2
    k_distances = density.k_distances[density.inverse]
    core = k_distances <= eps
    # %% Connect them into clusters
    # lesson: Algorithm: DBSCAN
    labels = dbscan.finished(dbscan.cluster(density, eps)).labels  # steps 3, 4 and 5
    # %% The clusters and the k-distances
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    left.scatter(*points[labels >= 0, :2].T, c=labels[labels >= 0], s=15)
    left.scatter(*points[labels < 0, :2].T, c="black", marker="x", label="noise")
    left.set(xlabel=columns[0], ylabel=columns[1], aspect="equal")
    left.legend()
    right.plot(np.sort(k_distances))
    right.axhline(eps, color="orange")
    right.set(xlabel="points, sorted", ylabel="k-distance")
    plt.show()
    # %% The numbers on screen
    if counted:
        ml.check("core", core.sum())
    if reached is None:
        ml.check("clusters", labels.max() + 1)
        ml.check("noise", np.sum(labels < 0))
        ml.check("sizes", np.bincount(labels + 1)[1:])
    else:
        # The run on screen had not finished, and had reached only these points.
        ml.check("sizes", np.bincount(labels[reached]))
    # %% The same with scikit-learn
    # `min_samples` is minPts, and counts the point itself too. Noise has the label −1.
    from sklearn.cluster import DBSCAN

    theirs = DBSCAN(eps=eps, min_samples=min_points, algorithm="kd_tree").fit(points)
    assert np.array_equal(theirs.labels_, labels)


def inputs(s: DbscanSettings, frame: DensityFrame) -> dict[str, Any]:
    points = cloud_inputs(s)
    reached = None if frame.finished else np.flatnonzero(frame.labels >= 0)
    return points | {"counted": frame.step > 0, "reached": reached}


NOTEBOOKS = [ml.Notebook(EXPAND, expand, inputs)]
