"""What the DBSCAN topic can be set to."""

import math
from dataclasses import dataclass

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.clouds import settings as cloud
from mlexplorer.families.clouds.generators import REACH
from mlexplorer.models.kmeans import squared_distances

_SAMPLED_ROWS = 200
MANY_COLUMNS, MOST_WIDE_ROWS = 20, 100_000
setting = ml.SettingFactory["DbscanSettings"]()


def default_eps(s: "DbscanSettings") -> float:
    """A radius that suits the data's scale, to two digits. Painting does not change it."""
    if ml.has_table(s):
        radius = _sampled_radius(s.data, s.columns[: cloud.MOST_COLUMNS], s.standardize)
    else:
        radius = max(np.ptp(s.data.spans, axis=1)) / 21.4 if s.data else REACH / 10
    return float(f"{radius:.2g}") if 1e-60 < radius < 1e60 else 1.0


@table_cache(maxsize=8)
def _sampled_radius(table: ml.Table, columns: tuple[str, ...], standardize: bool) -> float:
    """The distance to the sixth neighbor that most of a few rows stay under."""
    rows = slice(None, None, -(-table.row_count // _SAMPLED_ROWS))
    values = np.column_stack([table.column(name).values[rows].copy() for name in columns])
    values = values[(np.abs(values) < 1e60).all(axis=1)]
    if len(values) < 2:
        return 1.0
    values = ml.Features.of(values, columns).standardized().values if standardize else values
    squares = np.sort(squared_distances(values, values))[:, min(6, len(values) - 1)]
    return float(np.sqrt(np.quantile(squares, 0.75)))


def _radii(s: "DbscanSettings") -> ml.Float:
    usual = default_eps(s)
    step = 10.0 ** math.floor(math.log10(usual / 15))
    return ml.Float(1e-70, 1e70, step, slider=(step, float(f"{4 * usual:.2g}")))


@dataclass(frozen=True, kw_only=True)
class DbscanSettings(cloud.CloudSettings):
    min_points: int = setting(
        7,
        ml.Int(1, 200, slider=(1, 30)),
        "minPts",
        "A core point has at least this many points within ε, itself included.",
        group="Model",
    )
    source: cloud.CloudSource = cloud.source_setting("moons")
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
    point: int = cloud.chosen_point_setting()
    eps: float = setting(
        default_eps,
        _radii,
        "Radius ε",
        "Two points are neighbors if they are at most this far apart.",
        group="Model",
    )
    seed: int = ml.seed_setting(when=cloud.is_drawn)

    @property
    def most_rows(self) -> int | None:
        """With many columns no tree helps, so every pair of points is measured."""
        return MOST_WIDE_ROWS if len(self.columns) > MANY_COLUMNS else None
