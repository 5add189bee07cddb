"""k-means on a cloud of points, a half-step at a time."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds.parts import (
    ClusteringFrame,
    central_index,
    chosen_index,
    cross_counts,
)
from mlexplorer.families.clouds.settings import cell_count, cloud_features, cloud_plane, is_small
from mlexplorer.models import kmeans
from mlexplorer.topics.kmeans.lloyd import Lloyd, Progress, caption
from mlexplorer.topics.kmeans.restarts import OTHERS, better_restart
from mlexplorer.topics.kmeans.settings import KMeansSettings


@dataclass(frozen=True, eq=False)
class NearestCentroid:
    """The nearest centroid classifier, which shows what knowing the labels gives."""

    classes: ml.Ints  # those that occur
    means: ml.Floats
    accuracy: float


@dataclass(frozen=True, eq=False, kw_only=True)
class LloydFrame(ClusteringFrame):
    state: Progress
    in_data_units: ml.Floats  # the centroids
    columns: tuple[str, ...]
    within: ml.Floats  # each cluster's part of the inertia
    chosen: int
    chosen_values: ml.Floats
    distances: ml.Floats | None  # of small data, squared: (points, centroids)
    supervised: NearestCentroid | None

    @property
    def counts(self) -> ml.Ints:
        return cross_counts(self.state.labels, len(self.state.centroids), self.plane)

    @property
    def assignments(self) -> ml.Ints | None:
        return self.state.labels if self.state.labels[0] >= 0 else None


def is_heavy(s: KMeansSettings) -> bool:
    return cell_count(s) * s.k > 8000


class Clustering(Lloyd[LloydFrame]):
    def __init__(self, s: KMeansSettings) -> None:
        self._features = cloud_features(s)
        super().__init__(s, self._features.values, s.k)
        self._central = central_index(self.points)
        wanted = s.k, self.points.shape[1]
        if isinstance(s.start, tuple) and not s.placed and np.array(s.start).shape != wanted:
            raise ml.Problem(
                f"start must list k = {ml.count(s.k, 'centroid')} of {wanted[1]} numbers each, one "
                "for each column. Change k, the columns or the start."
            )

    def first_centroids(self, s: KMeansSettings) -> ml.Floats:
        if s.placed:
            return np.array(s.placed)
        if isinstance(s.start, tuple):
            return (np.array(s.start) - self._features.center) / self._features.scale
        return super().first_centroids(s)

    def describe(
        self, state: Progress, step: int, s: KMeansSettings, ending: ml.StopReason | None
    ) -> LloydFrame:
        chosen, labels = chosen_index(self._features, s.point, self._central), state.labels
        squares = kmeans.squared_errors(self.points, labels, state.centroids)
        notices, offer = (*self._features.notices, *self.notices(state, "distinct point")), None
        k, inertia = len(state.centroids), state.inertias[-1]
        if state.settled and (better := better_restart(self._features, s, k, inertia)):
            notices += (
                f"This is only a local minimum: the best of {OTHERS} other initializations "
                f"reaches the inertia {ml.number(better.inertia, 5)}.",
            )
            offer = ml.Offer("Show the best", better.edit)
        return LloydFrame(
            caption=caption(state, ending),
            next_step=state.next_step("point"),
            algorithm_lines=(state.algorithm_line,),
            notices=notices,
            offer=offer,
            plane=cloud_plane(s),
            state=state,
            in_data_units=self._features.in_data_units(state.centroids),
            columns=self._features.names,
            within=np.bincount(labels + 1, squares, k + 1)[1:].astype(float),
            chosen=chosen,
            chosen_values=self.points[chosen],
            distances=np.square(self.points[:, None] - state.centroids).sum(axis=2)
            if is_small(s)
            else None,
            supervised=self._supervised if s.reveal else None,
        )

    @cached_property
    def _supervised(self) -> NearestCentroid | None:
        labels = self._features.labels
        if labels is None or labels.max() < 0:
            return None
        points = self.points if labels.min() >= 0 else self.points[labels >= 0]
        classes, labels = np.unique(labels[labels >= 0], return_inverse=True)
        means = kmeans.move(points, labels, np.tile(points[0], (len(classes), 1)))
        accuracy = float(np.mean(kmeans.assign(points, means) == labels))
        return NearestCentroid(classes, means, accuracy)


def results(s: KMeansSettings, frame: LloydFrame) -> dict[str, Any]:
    state = frame.state
    return {
        "inertia": state.inertias[-1],
        "sizes": state.sizes,
        "centroids": frame.in_data_units,
        "converged": state.settled,
        "inertia_by_step": state.inertias,
        "clusters": state.labels + 1,
    }
