"""The data settings that the topics on a cloud of points share, and the rows that they choose."""

from functools import lru_cache
from typing import Any, Literal

import numpy as np

from mlexplorer.core.parameters import Choice, Float, Int
from mlexplorer.core.settings import MORE, Effect, SettingFactory, Settings
from mlexplorer.core.sources import Source
from mlexplorer.data.features import Features
from mlexplorer.data.points import Points, PointTool
from mlexplorer.data.room import table_cache
from mlexplorer.data.table import Table
from mlexplorer.families.clouds.generators import CLOUDS, REACH, cloud, strays
from mlexplorer.families.clouds.plane import COMPONENTS, Plane
from mlexplorer.families.columns import (
    columns_setting,
    has_table,
    label_setting,
    point_tool_setting,
)
from mlexplorer.problem import Problem

CLOUD_TOPICS = "kmeans", "dbscan", "gmm", "anomaly"
CARRIED = "source", "label", "columns", "standardize", "count", "noise", "strays", "seed"
OUTLIER = "outlier"
MOST_COLUMNS, MOST_WORKED = 100, 20
_LARGEST = 1e50  # so that sums of squares, and their squares, cannot overflow
_SPANS = (-1.07 * REACH, 1.07 * REACH), (-1.07 * REACH, 1.07 * REACH)

Parts = tuple[str, ...]
Shape = Literal["blobs", "moons", "rings", "stretched", "uneven", "crossed", "oval"]
CloudSource = Literal[Shape, "blank", "penguins", "table", "points"]


class CloudSettings(Settings):
    """The fields that each of these topics declares, with the functions below."""

    source: CloudSource
    label: str
    columns: tuple[str, ...]
    standardize: bool
    across: str
    up: str
    tool: PointTool
    count: int
    noise: float
    strays: int
    seed: int

    @property
    def most_rows(self) -> int | None:
        """Of a table. A method of quadratic cost takes a sample of a longer one."""
        return None


setting = SettingFactory[CloudSettings]()


def is_drawn(s: CloudSettings) -> bool:
    return s.source in CLOUDS


def column_count(s: CloudSettings) -> int:
    return len(s.columns) if has_table(s) else 2


def row_count(s: CloudSettings) -> int:
    """At most, since a row with a missing value is dropped."""
    return int(
        s.data.row_count if has_table(s) else len(s.data.ids) if s.data else s.count + s.strays
    )


def cell_count(s: CloudSettings) -> int:
    """A cheap measure of the work."""
    return row_count(s) * column_count(s)


def is_small(s: CloudSettings) -> bool:
    """Whether the data is an exercise's, whose points are named and whose working is shown."""
    return s.source != "blank" and s.source != Points.KIND and row_count(s) <= MOST_WORKED


def point_name(s: CloudSettings, row: int) -> str:
    """Its name where the topic has a column of names in use, or else its row's number."""
    names = getattr(s, "names", "")
    return (names and s.data.column(names).text(row - 1)) or f"{row:,}"


def source_setting(default: str, parts: Parts = ()) -> Any:
    shapes = {name: shape.label for name, shape in CLOUDS.items()}
    source = Source(
        shapes | {"blank": "Empty, to paint on", "penguins": "Penguins"},
        accepts=(Table, Points),
        files={"penguins": "penguins.csv"},
    )
    help = "A shape to draw points from, a table, or your own points."
    return setting(default, source, "Source", help, group="Data", parts=parts)


def labels_setting(parts: Parts = ()) -> Any:
    return label_setting("The true classes, which the method never sees.", parts)


def cloud_columns_setting(parts: Parts = ()) -> Any:
    def first_columns(s: CloudSettings) -> Any:
        if s.source == "penguins":
            return "bill_length_mm", "flipper_length_mm"
        unlabeled = [name for name in s.data.feature_names() if name != s.label]
        return (unlabeled if len(unlabeled) > 1 else s.data.feature_names(2))[:MOST_COLUMNS]

    return columns_setting(first_columns, parts=parts)


def direction_setting(axis: int, parts: Parts = ()) -> Any:
    return setting(
        list(COMPONENTS)[axis],
        lambda s: Choice(COMPONENTS | {name: name for name in s.columns}),
        ("Horizontal axis", "Vertical axis")[axis],
        "What this axis shows. The method works on all the columns, whatever is drawn.",
        group="Data",
        effect=Effect.REDRAW,
        parts=parts,
        when=lambda s: column_count(s) > 2,
        follows=("source",),
    )


def count_setting(parts: Parts = ()) -> Any:
    kind = Int(1, 100_000, log=True, slider=(10, 100_000))
    help = "How many points are drawn from the shape."
    return setting(300, kind, "Points", help, group="Data", parts=parts, when=is_drawn)


def noise_setting(parts: Parts = ()) -> Any:
    kind, help = Float(0, 3, 0.05, " ×"), "Multiplies the points’ standard deviation."
    return setting(1, kind, "Noise", help, group="Data", parts=parts, when=is_drawn)


def strays_setting(default: int = 0, parts: Parts = ()) -> Any:
    kind, help = Int(0, 1000, slider=(0, 60)), "How many more points lie far from the shape."
    return setting(default, kind, "Outliers", help, group=MORE, parts=parts, when=is_drawn)


def tool_setting(parts: Parts = ()) -> Any:
    return point_tool_setting(parts, lambda s: column_count(s) == 2)


def chosen_point_setting(parts: Parts = ()) -> Any:
    return setting(
        0,
        Int(0, 10**9),
        "Chosen point",
        "The row, from 1, whose arithmetic is shown; 0 leaves the choice to the topic.",
        effect=Effect.REDRAW,
        parts=parts,
        follows=("source",),
    )


def attempt_setting(default: int = 1, parts: Parts = (), group: str = "Model") -> Any:
    kind, help = (
        Int(1, 1000, slider=(1, 20)),
        "Each number is another random initialization on the same points.",
    )
    return setting(
        default, kind, "Initialization", help, group=group, parts=parts, when=starts_at_random
    )


def starts_at_random(s: Any) -> bool:
    return not isinstance(getattr(s, "start", None), tuple)


def cloud_features(s: CloudSettings) -> Features:
    """The rows that the method works on: the same object for as long as the settings stay."""
    if has_table(s):
        return _of_table(s.data, s.columns, s.label, s.standardize, s.most_rows)
    return _of_points(_points(s))


def cloud_plane(s: CloudSettings) -> Plane:
    if has_table(s):
        return _plane(cloud_features(s), s.across, s.up)
    return Plane(_points(s), np.zeros(2), np.eye(2), np.zeros(2))


def _points(s: CloudSettings) -> Points:
    return s.data or _drawn(s.source, s.count, s.noise, s.strays, s.seed)


@table_cache(maxsize=2)
def _of_table(
    table: Table, columns: tuple[str, ...], label: str, standardize: bool, most_rows: int | None
) -> Features:
    if len(columns) > MOST_COLUMNS:
        raise Problem(f"This works on at most {MOST_COLUMNS} columns. Choose fewer.")
    features = Features.from_table(table, columns, label)
    features = features.sampled(most_rows, seed=0) if most_rows else features
    sizes = np.maximum(features.values.max(axis=0), -features.values.min(axis=0))
    for name, size in zip(columns, sizes, strict=True):
        if size > _LARGEST or 0 < size < 1 / _LARGEST:
            raise Problem(f"The numbers in {name} are too far from 1 to square. Rescale them.")
    return features.standardized(overwrite=True) if standardize else features


@lru_cache(maxsize=2)
def _of_points(points: Points) -> Features:
    numbers, center, scale = points.ids + 1, np.zeros(2), np.ones(2)
    classes = points.labels, points.label_names
    return Features(points.xy, points.axis_names, numbers, center, scale, *classes)


_plane = table_cache(maxsize=2)(Plane.of_features)


@lru_cache(maxsize=2)
def _drawn(source: str, count: int, noise: float, stray_count: int, seed: int) -> Points:
    if source not in CLOUDS:
        return Points(name=source, xy=np.empty((0, 2)), ids=np.arange(0), spans=_SPANS)
    xy, labels = cloud(source, count, noise, seed)
    names = tuple(f"group {n + 1}" for n in range(max(CLOUDS[source].pattern) + 1))
    if stray_count:
        xy = np.concatenate([xy, strays(source, stray_count, seed)])
        labels, names = np.append(labels, [len(names)] * stray_count), (*names, OUTLIER)
    ids, labels = np.arange(len(xy), dtype=np.int32), labels.astype(np.int8)  # keeps frames small
    return Points(name=source, xy=xy, ids=ids, spans=_SPANS, labels=labels, label_names=names)
