"""What the k-means topic can be set to."""

from dataclasses import dataclass
from typing import Literal

from mlexplorer import api as ml
from mlexplorer.families.clouds import settings as cloud
from mlexplorer.families.clouds.parameters import ChoiceOrPlaces, Placed
from mlexplorer.topics.kmeans.parameters import PlacedCount

MOST_CENTROIDS = 30
MOST_SCANNED = 8
MOST_COLORS = 64
_STEPS, _SCAN, _COLORS, _POINTS = ("steps",), ("choose",), ("colors",), ("steps", "choose")
setting = ml.SettingFactory["KMeansSettings"]()


def has_labels(s: "KMeansSettings") -> bool:
    if ml.has_table(s):
        return bool(s.label)
    return s.data.labels is not None if s.data else cloud.is_drawn(s)


@dataclass(frozen=True, kw_only=True)
class KMeansSettings(cloud.CloudSettings):
    part: Literal["steps", "choose", "colors"]
    attempt: int = cloud.attempt_setting(parts=("steps", "colors"), group=ml.INITIALIZATION)
    shown_k: int = setting(
        3,
        ml.Int(1, MOST_SCANNED),
        "Show the fit for k",
        "Every k is fitted here, and this picks the one that is drawn.",
        group="Model",
        effect=ml.Effect.REDRAW,
        parts=_SCAN,
    )
    restarts: int = setting(
        3,
        ml.Int(1, 20),
        "Initializations for each k",
        "Of this many k-means++ runs, the one with the lowest inertia is kept.",
        group="Model",
        parts=_SCAN,
    )
    colors: int = setting(
        6,
        ml.Int(1, MOST_COLORS, slider=(1, 32)),
        "Colors k",
        "How many colors the palette has.",
        group="Model",
        parts=_COLORS,
    )
    picture: Literal["astronaut", "chelsea", "picture"] = setting(
        "astronaut",
        ml.Source(
            {"astronaut": "Astronaut", "chelsea": "Cat"},
            accepts=(ml.Picture,),
            files={"astronaut": "astronaut.png", "chelsea": "chelsea.png"},
        ),
        "Source",
        "The image whose pixels are the points.",
        group="Image",
        parts=_COLORS,
    )
    source: cloud.CloudSource = cloud.source_setting("blobs", _POINTS)
    standardize: bool = ml.standardize_setting(parts=_POINTS)
    label: str = cloud.labels_setting(_POINTS)
    columns: tuple[str, ...] = cloud.cloud_columns_setting(_POINTS)
    names: str = ml.names_setting(_POINTS)
    across: str = cloud.direction_setting(0, _POINTS)
    up: str = cloud.direction_setting(1, _POINTS)
    tool: ml.PointTool = cloud.tool_setting(_POINTS)
    count: int = cloud.count_setting(_POINTS)
    noise: float = cloud.noise_setting(_POINTS)
    strays: int = cloud.strays_setting(parts=_POINTS)
    point: int = cloud.chosen_point_setting(_POINTS)
    start: Literal["k-means++", "random"] | tuple[tuple[float, ...], ...] = setting(
        "k-means++",
        ChoiceOrPlaces({"k-means++": "k-means++", "random": "Random points"}, most=MOST_CENTROIDS),
        "Initialization method",
        "How the first centroids are chosen. k-means++ prefers points that are far apart.",
        group=ml.INITIALIZATION,
        parts=_STEPS,
        follows=("source", "columns"),
    )
    placed: tuple[tuple[float, ...], ...] = setting(
        (),
        lambda s: Placed(cloud.column_count(s), MOST_CENTROIDS),
        "Placed centroids",
        "The centroids as they were dragged, in the units that the method works in.",
        effect=ml.Effect.CONTINUE,
        parts=_STEPS,
        follows=("start", "source", "columns", "standardize", "k", "attempt", "seed"),
    )
    k: int = setting(
        lambda s: len(s.start) if isinstance(s.start, tuple) else 3,
        lambda s: PlacedCount(1, MOST_CENTROIDS, slider=(1, 10), placed=len(s.placed)),
        "Clusters k",
        "How many centroids there are.",
        group="Model",
        parts=_STEPS,
    )
    reveal: bool = setting(
        False,
        ml.Bool(),
        "Reveal true labels",
        "Compare the clusters with the classes that k-means was never told.",
        group="Model",
        effect=ml.Effect.REDRAW,
        parts=_STEPS,
        when=has_labels,
    )
    seed: int = ml.seed_setting()
