"""The chosen data as distances, and all that the three methods derive from them, computed once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.models import embedding, isomap, mds, tsne
from mlexplorer.topics.manifolds.settings import MOST_ROWS, ManifoldSettings
from mlexplorer.topics.manifolds.solids import solid

_SHEPARD_PAIRS = 1000
_PATHS_PER_SLICE, _MOST_SLICES = 65_000, 10


@dataclass(frozen=True, eq=False)
class Space:
    rows: ml.Features  # for a table of distances, those are its values
    distances: ml.Floats
    given: bool = False  # whether the distances are the data itself

    @cached_property
    def order(self) -> ml.Ints:
        return embedding.neighbor_order(self.distances)

    @cached_property
    def ranks(self) -> ml.Ints:
        return embedding.neighbor_ranks(self.distances, self.order)

    @cached_property
    def classical(self) -> mds.Classical:
        return mds.classical(self.distances)

    @cached_property
    def solid(self) -> tuple[ml.Floats, tuple[str, ...]]:
        """Three coordinates to look at, and their names."""
        values, names = self.rows.values, self.rows.names
        if self.given or len(names) > 3:
            return self.classical.coordinates[:, :3], ("PC1", "PC2", "PC3")
        centered = values - (values.min(axis=0) + values.max(axis=0)) / 2
        if len(names) == 2:  # a vertical plane, facing the viewer
            return np.insert(centered, 1, 0, axis=1), (names[0], "", names[1])
        return centered, names

    @cached_property
    def pairs(self) -> ml.Ints:
        """(2, pairs): all of them, or a fixed random choice, for the Shepard plot."""
        count = len(self.distances)
        if count * (count - 1) // 2 <= _SHEPARD_PAIRS:
            return np.array(np.triu_indices(count, 1))
        first, further = np.random.default_rng(0).integers([[0], [1]], count, (2, _SHEPARD_PAIRS))
        return np.array([first, (first + further) % count])


class Paths:
    """The neighbor graph, and the lengths of its shortest paths, found a slice at a time."""

    def __init__(self, space: Space, neighbors: int) -> None:
        self.graph = isomap.neighbor_graph(space.distances, space.order, neighbors)
        count = len(space.distances)
        slices = min(-(-(count**2) // _PATHS_PER_SLICE), _MOST_SLICES)
        self._sources = np.array_split(np.arange(count), slices)
        self._lengths, self._done = np.empty((count, count)), 0
        self.slices = len(self._sources)

    def measure(self, slices: int) -> Iterator[float]:
        """Work until so many slices are done, yielding the fraction done after each."""
        while self._done < min(slices, self.slices):
            sources = self._sources[self._done]
            self._lengths[sources] = isomap.geodesics(self.graph, sources)
            self._done += 1
            yield self._done / self.slices

    @cached_property
    def lengths(self) -> ml.Floats:
        list(self.measure(self.slices))
        return self._lengths

    @cached_property
    def classical(self) -> mds.Classical:
        return mds.classical(self.lengths)


def space_of(s: ManifoldSettings) -> Space:
    if s.data is None:
        return _generated(s.source, s.count, s.seed)
    return _tabled(s.data, s.columns, s.standardize, s.seed if s.data.row_count > MOST_ROWS else 0)


def usable_neighbors(space: Space, s: ManifoldSettings) -> int:
    return min(s.neighbors, len(space.distances) - 1)


def usable_perplexity(space: Space, s: ManifoldSettings) -> float:
    return tsne.usable_perplexity(s.perplexity, len(space.distances))


def paths_of(space: Space, s: ManifoldSettings) -> Paths:
    return _paths(space, usable_neighbors(space, s))


def affinities_of(space: Space, s: ManifoldSettings) -> tsne.Affinities:
    return _affinities(space, usable_perplexity(space, s))


_paths = lru_cache(maxsize=2)(Paths)


@lru_cache(maxsize=1)
def _affinities(space: Space, perplexity: float) -> tsne.Affinities:
    return tsne.affinities(space.distances, space.order, perplexity)


@lru_cache(maxsize=2)
def _generated(name: str, count: int, seed: int) -> Space:
    points, bands = solid(name, count, seed)
    rows = replace(ml.Features.of(points, "xyz"), labels=bands)
    return Space(rows, embedding.pairwise_distances(points))


@table_cache(maxsize=1)
def _tabled(table: ml.Table, columns: tuple[str, ...], standardize: bool, seed: int) -> Space:
    if table.distances is None:
        rows = ml.Features.from_table(table, columns)
        rows = (rows.standardized(overwrite=True) if standardize else rows).sampled(MOST_ROWS, seed)
        space = Space(rows, embedding.pairwise_distances(rows.values))
    else:
        distances, notices = _symmetric(table, table.distances)
        names = [column.name for column in table.columns[1:]]
        space = Space(replace(ml.Features.of(distances, names), notices=notices), distances, True)
    if not space.distances.any():
        raise ml.Problem(f"No two rows of {table.name} differ. A map needs at least two that do.")
    return space


def _symmetric(table: ml.Table, given: ml.Floats) -> tuple[ml.Floats, tuple[str, ...]]:
    """A distance may be given one way only, as in a road atlas, and the diagonal left blank."""
    distances = np.where(np.isnan(given), given.T, given)
    np.fill_diagonal(distances, np.nan_to_num(np.diag(distances)))
    faults = {
        "is missing": np.isnan(distances),
        "is negative": distances < 0,
        "is not 0": np.diag(np.diag(distances) != 0),
    }
    for fault, where in faults.items():
        for pair in np.argwhere(where)[:1]:
            start, end = (table.columns[n + 1].name for n in pair)
            raise ml.Problem(
                f"The distance from {start} to {end} {fault}. Correct it in {table.name}."
            )
    notice = "Some distances differ between the two directions; the mean of the two is used."
    return (distances + distances.T) / 2, () if (distances == distances.T).all() else (notice,)
