"""The rows that the map learns from, and the plane in which they are drawn."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.clouds.generators import REACH, cloud
from mlexplorer.models.pca import Components, leading_components
from mlexplorer.topics.som.settings import AREAS, MOST_ROWS, SomSettings

_PIXELS_USED = 1000


@dataclass(frozen=True, eq=False)
class Inputs:
    rows: ml.Features
    components: Components
    points: ml.Points | None = None  # where the rows are points in a plane

    def in_plane(self, values: ml.Floats) -> ml.Floats:
        """Two coordinates as they are; of more, the first two principal components."""
        if values.shape[1] == 2:
            return values
        scores = self.components.scores(values, 2)
        return np.pad(scores, ((0, 0), (0, 2 - scores.shape[1])))


def inputs_of(s: SomSettings) -> Inputs:
    if s.part == "colors":
        return _of_picture(s.data, s.seed)
    if s.part == "table":
        return _of_table(s.data, s.columns, s.standardize, s.seed)
    points = ml.chosen_points(s) or _generated(s)
    rows = replace(
        ml.Features.of(points.xy, points.axis_names), numbers=points.rows, notices=points.notices
    )
    return _analyzed(rows.sampled(MOST_ROWS, s.seed), points)


def _analyzed(rows: ml.Features, points: ml.Points | None = None) -> Inputs:
    values = rows.values if len(rows.values) else np.zeros((1, 2))
    return Inputs(rows, leading_components(values, 2), points)


@lru_cache(maxsize=1)
def _of_picture(picture: ml.Picture, seed: int) -> Inputs:
    colors = picture.color.reshape(-1, 3)
    used = np.random.default_rng(seed).choice(len(colors), min(len(colors), _PIXELS_USED), False)
    notice = f"The map learns from {len(used):,} of the {len(colors):,} pixels, drawn at random."
    rows = ml.Features.of(colors[used].astype(float), ("red", "green", "blue"))
    return _analyzed(replace(rows, notices=(notice,) * (len(used) < len(colors))))


@table_cache(maxsize=1)
def _of_table(table: ml.Table, columns: tuple[str, ...], standardize: bool, seed: int) -> Inputs:
    rows = ml.Features.from_table(table, columns)
    return _analyzed(
        (rows.standardized(overwrite=True) if standardize else rows).sampled(MOST_ROWS, seed)
    )


def _generated(s: SomSettings) -> ml.Points:
    if s.cloud in AREAS:
        u, v = np.random.default_rng(s.seed).random((s.count, 2)).T
        places = {
            "ring": np.sqrt(1.4**2 + u * (2.8**2 - 1.4**2)) * np.exp(2j * np.pi * v),
            "square": 5.4 * (u - 0.5 + 1j * (v - 0.5)),
            "triangle": 5.6 * np.sqrt(u) * (v - 0.5) + 5.2j * (0.5 - np.sqrt(u)),
        }[s.cloud]
        xy = np.column_stack([places.real, places.imag])
    else:
        xy = cloud(s.cloud, s.count, seed=s.seed)[0]
    span = -REACH, REACH
    return ml.Points(name=s.cloud, xy=xy, ids=np.arange(s.count), spans=(span, span))
