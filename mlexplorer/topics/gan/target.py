"""The real points."""

from dataclasses import dataclass, replace

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.clouds.generators import REACH, cloud
from mlexplorer.topics.gan.settings import GanSettings

_DRAWN = 800  # points from a built-in shape
_MOST_ROWS = 5000
_LARGEST = 1000
_SPAN = -REACH, REACH
_RING = 2 * np.exp(2j * np.pi * np.arange(8) / 8)
_GAUSSIANS = {  # their centers, and their standard deviation
    "ring": (np.column_stack([_RING.real, _RING.imag]), 0.1),
    "one": (np.array([[1.2]]), 0.4),
    "two": (np.array([[-1.1], [1.1]]), 0.5),
    "three": (np.array([[-1.7], [0], [1.7]]), 0.4),
}


@dataclass(frozen=True, eq=False)
class Target:
    rows: ml.Floats  # (n, 1 or 2)
    numbers: ml.Ints  # each row's, from 1
    names: tuple[str, ...]
    spans: tuple[ml.Span, ...]
    notices: tuple[str, ...] = ()
    modes: ml.Floats | None = None  # the centers of the ring's Gaussians
    sigma: float = 0
    points: ml.Points | None = None  # all of them, for the brush


def target_of(s: GanSettings) -> Target:
    if isinstance(s.data, ml.Table):
        columns = (s.x, s.y) if s.part == "plane" else (s.column,)
        return _of_table(s.data, columns, s.standardize, s.seed)
    if s.data is not None:
        return _of_features(ml.Features.of(s.data.xy, s.data.axis_names), s.seed, s.data)
    if (name := s.source or s.shape) in _GAUSSIANS:
        modes, sigma = _GAUSSIANS[name]
        jitter = np.random.default_rng([s.seed, 0, 1]).normal(0, sigma, (_DRAWN, modes.shape[1]))
        rows = modes[np.arange(_DRAWN) % len(modes)] + jitter
        # The bumps on a line overlap, so a fake within 3σ of one need not belong to it.
        return replace(_generated(rows), modes=modes if name == "ring" else None, sigma=sigma)
    blank = s.source == "blank"
    return _generated(np.empty((0, 2)) if blank else cloud(s.source, _DRAWN, seed=s.seed)[0])


def _generated(rows: ml.Floats) -> Target:
    width, numbers = rows.shape[1], np.arange(len(rows)) + 1
    return _with_points(Target(rows, numbers, ("x", "y")[:width], (_SPAN,) * width), rows)


@table_cache(maxsize=1)
def _of_table(table: ml.Table, columns: tuple[str, ...], standardize: bool, seed: int) -> Target:
    features = ml.Features.from_table(table, columns)
    if standardize:
        names = tuple(f"{name}, standardized" for name in columns)
        features = replace(features.standardized(), names=names)
    return _of_features(features, seed)


def _of_features(features: ml.Features, seed: int, points: ml.Points | None = None) -> Target:
    if np.abs(features.values).max(initial=0) > _LARGEST:
        raise ml.Problem(
            f"The networks start near 0, and cannot reach numbers beyond {_LARGEST:,}. "
            "Use a table with Standardize turned on."
        )
    used = features.sampled(_MOST_ROWS, seed)
    if points:
        return Target(
            used.values, used.numbers, used.names, points.spans, used.notices, points=points
        )
    spans = tuple(ml.padded(np.append(column, [-1, 1]), 0.1) for column in used.values.T)
    target = Target(used.values, used.numbers, used.names, spans, used.notices)
    return _with_points(target, features.values)


def _with_points(target: Target, xy: ml.Floats) -> Target:
    if xy.shape[1] == 1:
        return target
    (x, y), (x_span, y_span) = target.names, target.spans
    ids = np.arange(len(xy))
    points = ml.Points(name="", xy=xy, ids=ids, axis_names=(x, y), spans=(x_span, y_span))
    return replace(target, points=points)
