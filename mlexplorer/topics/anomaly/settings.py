"""What the anomaly topic can be set to."""

from dataclasses import dataclass

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.clouds import settings as cloud
from mlexplorer.families.clouds.parameters import Placed
from mlexplorer.models.anomaly import Method

_RARE = 0.25  # of two classes, one with less than this proportion is taken for the anomalies
_VALUES = {"stray": cloud.OUTLIER}  # lectures and scripts choose generated outliers by this value
setting = ml.SettingFactory["AnomalySettings"]()


def has_components(s: "AnomalySettings") -> bool:
    return s.method in ("mixture", "cluster")


@table_cache(maxsize=4)
def _table_classes(table: ml.Table, label: str) -> tuple[tuple[str, ...], str]:
    texts, labels = table.column(label).categories()
    names = tuple(texts)
    sizes = np.bincount(labels[labels >= 0], minlength=len(names))
    is_rare = len(names) == 2 and sizes.min() < _RARE * sizes.sum()
    return names, names[sizes.argmin()] if is_rare else ""


def classes(s: "AnomalySettings") -> dict[str, str]:
    """The points' labels, by the value that chooses each."""
    if ml.has_table(s):
        return {name: name for name in _table_classes(s.data, s.label)[0]} if s.label else {}
    planted = (cloud.OUTLIER,) if cloud.is_drawn(s) and s.strays else ()
    names = s.data.label_names if s.data else planted
    values = {label: value for value, label in _VALUES.items()}
    return {values.get(name, name): name for name in names}


def _likely_anomalous(s: "AnomalySettings") -> str:
    if ml.has_table(s):
        return _table_classes(s.data, s.label)[1] if s.label else ""
    return next((value for value in _VALUES if value in classes(s)), "")


@dataclass(frozen=True, kw_only=True)
class AnomalySettings(cloud.CloudSettings):
    method: Method = setting(
        "gaussian",
        ml.Choice(
            {
                "gaussian": "One Gaussian",
                "independent": "A Gaussian per column",
                "mixture": "Mixture of Gaussians",
                "cluster": "Nearest centroid",
            }
        ),
        "Method",
        "The model of the normal points.",
        group="Model",
    )
    k: int = setting(
        3,
        ml.Int(1, 12, slider=(1, 10)),
        "Components k",
        "How many Gaussians or clusters describe the normal points.",
        group="Model",
        when=has_components,
    )
    flagged: float = setting(
        4,
        ml.Float(0, 100, step=0.25, unit="%", slider=(0, 25)),
        "Flag the top",
        "The threshold is the score that this proportion of the points lies above.",
        group="Model",
        effect=ml.Effect.REDRAW,
    )
    source: cloud.CloudSource = cloud.source_setting("oval")
    standardize: bool = ml.standardize_setting()
    label: str = cloud.labels_setting()
    columns: tuple[str, ...] = cloud.cloud_columns_setting()
    names: str = ml.names_setting()
    across: str = cloud.direction_setting(0)
    up: str = cloud.direction_setting(1)
    tool: ml.PointTool = cloud.tool_setting()
    count: int = cloud.count_setting()
    noise: float = cloud.noise_setting()
    strays: int = cloud.strays_setting(14)
    anomalous: str = setting(
        _likely_anomalous,
        lambda s: ml.Choice({"": "Not known"} | classes(s)),
        "True anomalies",
        "The label of the points that ought to be flagged, for precision and recall.",
        group="Data",
        effect=ml.Effect.REDRAW,
        when=lambda s: bool(classes(s)) and not cloud.is_drawn(s),
    )
    point: int = cloud.chosen_point_setting()
    probe: tuple[tuple[float, ...], ...] = setting(
        (),
        lambda s: Placed(cloud.column_count(s), 1),
        "Probe",
        "A list of one place, in the units that the method works in; empty for the chosen point.",
        effect=ml.Effect.REDRAW,
        follows=("source", "columns", "standardize", "point"),
    )
    seed: int = ml.seed_setting(when=lambda s: cloud.is_drawn(s) or has_components(s))
