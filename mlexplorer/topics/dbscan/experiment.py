"""DBSCAN: find the core points, grow each cluster wave by wave, and call the rest noise."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.clouds.parts import (
    ClusteringFrame,
    central_index,
    chosen_index,
    reported_if,
)
from mlexplorer.families.clouds.settings import (
    cell_count,
    cloud_features,
    cloud_plane,
    is_small,
    point_name,
)
from mlexplorer.models import dbscan
from mlexplorer.models.kmeans import squared_distances
from mlexplorer.models.neighbor_search import Result, Work
from mlexplorer.topics.dbscan.settings import DbscanSettings

MOST_IN_WAVES = 5000  # with more points, a step is a whole cluster
_CURVE_POINTS = 400
_FIRST_GROWING_STEP = 2


@dataclass(frozen=True, eq=False, kw_only=True)
class DensityFrame(ClusteringFrame):
    step: int
    finished: bool
    labels: ml.Ints  # −1 until a cluster reaches the point
    core: ml.Bools  # none before they are counted
    fresh: ml.Bools  # reached in this step
    parents: ml.Ints | None
    ranks: ml.Ints  # some positions, from 1, along the sorted k-distances
    k_distances: ml.Floats  # at those ranks; NaN while they are being found
    chosen: int
    chosen_neighbors: int
    chosen_gap: ml.Floats | None  # to the point that fills its `min_points`, if there are so many
    chosen_to_core: float  # the distance to the nearest core point
    neighbors: ml.Bools | None  # of small data: (points, points)

    @property
    def clusters(self) -> int:
        return int(self.labels.max()) + 1

    @property
    def border(self) -> ml.Bools:
        return (self.labels >= 0) & ~self.core

    @property
    def noise(self) -> ml.Bools:
        return (self.labels < 0) & self.finished

    @property
    def assignments(self) -> ml.Ints | None:
        return self.labels if self.finished else None


def is_heavy(s: DbscanSettings) -> bool:
    return cell_count(s) > 1200


class _DensitySearch:
    """The long stage. It does not depend on ε, so a run with a new ε resumes or reuses it."""

    def __init__(self, features: ml.Features, min_points: int) -> None:
        self.density: dbscan.Density | None = None
        self.work = self._count(features.values, min_points)

    def _count(self, points: ml.Floats, min_points: int) -> Iterator[float]:
        self.density = yield from dbscan.density(points, min_points)


_density_search = table_cache(maxsize=1)(_DensitySearch)


class Expansion(ml.PrecomputedTimeline[DbscanSettings, DensityFrame]):
    pace = 3

    def __init__(self, s: DbscanSettings) -> None:
        self._s, self._features = s, cloud_features(s)
        rows = len(self._features.values)
        self.last = _FIRST_GROWING_STEP + rows  # at most, until the clusters are known
        self._labels: ml.Ints = np.full(rows, dbscan.NOISE)
        self._core, self._reached_at = np.zeros(rows, bool), np.full(rows, self.last)
        self._sorted = np.full(rows, np.nan)
        self._parents: ml.Ints | None = None
        self._default_point = 0

    def prepare(self) -> Iterator[float]:
        rows, columns = self._features.values.shape
        return reported_if(rows * min(columns, 10) ** 2 > 100_000, self._work_through())

    def _work_through(self) -> Iterator[float]:
        points, eps = self._features.values, self._s.eps
        search = _density_search(self._features, self._s.min_points)
        for fraction in search.work:
            yield 0.8 * fraction
        assert search.density
        clusters = yield from _rescaled(dbscan.cluster(search.density, eps), 0.8, 0.95)
        waves: ml.Ints = np.zeros(len(points), int)
        if len(points) <= MOST_IN_WAVES:
            growing = dbscan.growth(points, clusters, eps)
            waves, self._parents = yield from _rescaled(growing, 0.95, 0.99)
        self._labels, self._core = clusters
        self._sorted = np.sort(search.density.k_distances[search.density.inverse])
        lengths = np.zeros(self._labels.max() + 2, int)  # of each cluster's growth; noise is last
        np.maximum.at(lengths, self._labels, waves + 1)
        self._openings = _FIRST_GROWING_STEP + np.cumsum([0, *lengths[:-1]])
        self._reached_at = self._openings[self._labels] + waves
        self.last = int(self._openings[-1])
        border = np.flatnonzero((self._labels >= 0) & ~self._core)
        self._default_point = int(border[0]) if len(border) else central_index(points)

    def frame(self, step: int, s: DbscanSettings) -> DensityFrame:
        points, fresh = self._features.values, (self._reached_at == step) & (self._labels >= 0)
        chosen = chosen_index(self._features, s.point, self._default_point)
        distances = np.sqrt(squared_distances(points, points[[chosen]])[:, 0])
        place, gap = s.min_points - 1, None
        if place < len(points):
            gap = points[distances.argpartition(place)[place]] - points[chosen]
        to_core = distances[self._core].min(initial=np.inf) if self.progress >= 1 else np.nan
        ranks = np.unique(np.linspace(1, len(points), _CURVE_POINTS).round().astype(int))
        return DensityFrame(
            caption=self._caption(step, s, fresh),
            next_step=self._next_step(step),
            algorithm_lines=self._algorithm_lines(step),
            notices=self._features.notices,
            plane=cloud_plane(s),
            step=step,
            finished=step == self.last,
            labels=np.where(self._reached_at <= step, self._labels, -1).astype(np.int32),
            core=self._core & (step > 0),
            fresh=fresh,
            parents=self._parents,
            ranks=ranks,
            k_distances=self._sorted[ranks - 1],
            chosen=chosen,
            chosen_neighbors=int(np.count_nonzero(distances <= s.eps)),
            chosen_gap=gap,
            chosen_to_core=to_core,
            neighbors=np.sqrt(squared_distances(points, points)) <= s.eps if is_small(s) else None,
        )

    def _algorithm_lines(self, step: int) -> tuple[int, ...]:
        if step < _FIRST_GROWING_STEP or self.progress < 1:
            return (min(step + 1, 2),)
        if step == self.last:
            return (5,)
        if self._parents is None:
            return 3, 4
        return (3,) if step in self._openings else (4,)

    def _next_step(self, step: int) -> str:
        if step == 0:
            return "Count neighbors"
        if step + 1 >= self.last:
            return "Mark the noise"
        if step + 1 not in self._openings:
            return "Expand"
        return "Grow a cluster" if self._parents is None else "Start a cluster"

    def _caption(self, step: int, s: DbscanSettings, fresh: ml.Bools) -> str:
        labels, core, rows = self._labels, int(self._core.sum()), len(self._labels)
        eps = ml.number(s.eps)
        if self.progress < 1:
            return f"Finding the neighbors of {ml.count(rows, 'point')}…"
        if step == 0:
            return f"No point has been visited yet. Neighbors are at most ε = {eps} apart."
        if step == 1:
            within = f"at least {ml.count(s.min_points, 'point')} within ε = {eps}"
            return f"Core points have {within}. That holds for {core:,} of {rows:,}."
        if step == self.last:
            noise = int(np.sum(labels < 0))
            return (
                f"DBSCAN found {ml.count(labels.max() + 1, 'cluster')}, with {core:,} core and "
                f"{ml.count(rows - core - noise, 'border point')}. "
                f"{ml.count(noise, 'point')} {'is' if noise == 1 else 'are'} noise."
            )
        first, reached = int(fresh.argmax()), int(fresh.sum())
        name = f"Cluster {labels[first] + 1:,}"
        cores = ml.count(int(self._core[fresh].sum()), "core point")
        if self._parents is None:
            return f"{name} has {ml.count(reached, 'point')}, including {cores}."
        if step in self._openings:
            point = point_name(s, self._features.numbers[first])
            return f"{name} starts at point {point}, the first core point without a cluster."
        grown = f"{name} gained {ml.count(reached, 'point')}, including {cores}"
        return f"{grown}. It is now complete." if step + 1 in self._openings else f"{grown}."


def _rescaled(work: Work[Result], start: float, end: float) -> Work[Result]:
    """The work, with its progress rescaled to run from `start` to `end`."""
    try:
        while True:
            yield start + (end - start) * next(work)
    except StopIteration as stop:
        result: Result = stop.value
        return result


def results(s: DbscanSettings, frame: DensityFrame) -> dict[str, Any]:
    return {
        "clusters": frame.clusters,
        "core": frame.core.sum(),
        "border": frame.border.sum(),
        "noise": frame.noise.sum(),
        "sizes": np.bincount(frame.labels + 1)[1:],
        "labels": frame.labels + 1,
    }


def row_results(s: DbscanSettings, frame: DensityFrame) -> dict[str, ml.Floats | ml.Ints]:
    return {"core": frame.core.astype(int) if frame.step else np.full(frame.rows, np.nan)}
