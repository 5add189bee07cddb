"""What the Gaussian mixture topic can be set to."""

from dataclasses import dataclass
from typing import Any, Literal

from mlexplorer import api as ml
from mlexplorer.families.clouds import settings as cloud
from mlexplorer.families.clouds.parameters import ChoiceOrPlaces, Placed
from mlexplorer.models.gmm import Shape

MOST_COMPONENTS = 12
MOST_SCANNED = 7
_EM, _SCAN = ("em",), ("choose",)
_SHAPES = {
    "full": "Full: any ellipse",
    "diagonal": "Diagonal: no tilt",
    "spherical": "Spherical: circles",
}
setting = ml.SettingFactory["MixtureSettings"]()


def _components(s: "MixtureSettings") -> Placed:
    columns = cloud.column_count(s)
    return Placed(1 + columns + columns**2, s.k) if columns <= cloud.MOST_COLUMNS else Placed(1, 0)


def typed_setting(label: str, placeholder: str, help: str) -> Any:
    return setting(
        "",
        ml.Text(5000, placeholder),
        label,
        help,
        group=ml.INITIALIZATION,
        parts=_EM,
        when=lambda s: isinstance(s.start, tuple),
        follows=("source", "columns", "k"),
    )


@dataclass(frozen=True, kw_only=True)
class MixtureSettings(cloud.CloudSettings):
    part: Literal["em", "choose"]
    k: int = setting(
        3,
        ml.Int(1, MOST_COMPONENTS, slider=(1, 8)),
        "Components k",
        "How many Gaussians are mixed.",
        group="Model",
        parts=_EM,
    )
    shown_k: int = setting(
        3,
        ml.Int(1, MOST_SCANNED),
        "Show the fit for k",
        "Every k is fitted here, and this picks the one that is drawn.",
        group="Model",
        effect=ml.Effect.REDRAW,
        parts=_SCAN,
    )
    covariance: Shape = setting(
        "full",
        ml.Choice(_SHAPES),
        "Covariance",
        "The shapes that a component may take.",
        group="Model",
    )
    source: cloud.CloudSource = cloud.source_setting("crossed")
    standardize: bool = ml.standardize_setting()
    label: str = cloud.labels_setting()
    columns: tuple[str, ...] = cloud.cloud_columns_setting()
    names: str = ml.names_setting()
    across: str = cloud.direction_setting(0)
    up: str = cloud.direction_setting(1)
    tool: ml.PointTool = cloud.tool_setting()
    count: int = cloud.count_setting()
    noise: float = cloud.noise_setting()
    strays: int = cloud.strays_setting()
    point: int = cloud.chosen_point_setting(_EM)
    attempt: int = cloud.attempt_setting(7, parts=_EM, group=ml.INITIALIZATION)
    restarts: int = setting(
        lambda s: 1 if s.part == "em" else 2,
        ml.Int(1, 30, slider=(1, 10)),
        "Number of initializations",
        "EM runs from this many initializations, and the most likely mixture is shown.",
        group=ml.INITIALIZATION,
        when=cloud.starts_at_random,
    )
    start: Literal["k-means++"] | tuple[tuple[float, ...], ...] = setting(
        "k-means++",
        ChoiceOrPlaces({"k-means++": "k-means++"}, most=MOST_COMPONENTS),
        "Initial means",
        "k-means++ chooses points that are far apart. Typed means are in the data’s units.",
        group=ml.INITIALIZATION,
        parts=_EM,
        follows=("source", "columns", "k"),
    )
    start_weights: str = typed_setting(
        "Initial weights",
        "equal, or type 1/3, 2/3",
        "One for each component, such as 1/3, 2/3. If empty, they are equal.",
    )
    start_covariances: str = typed_setting(
        "Initial covariances",
        "identity, or type 1, 4",
        "One variance for all, one for each component, or each matrix row by row, such as "
        "(1, 0, 0, 1), (2, 1, 1, 2). If empty, each is the identity matrix.",
    )
    placed: tuple[tuple[float, ...], ...] = setting(
        (),
        _components,
        "Placed components",
        "Each one's weight, mean and covariance (row by row), as they were dragged.",
        effect=ml.Effect.CONTINUE,
        parts=_EM,
        follows=(
            "k",
            "attempt",
            "restarts",
            "source",
            "columns",
            "standardize",
            "seed",
            "start",
            "start_weights",
            "start_covariances",
        ),
    )
    new_points: int = setting(
        300,
        ml.Int(1, 20_000, log=True, slider=(1, 5000)),
        "New points",
        "How many points are sampled from the mixture as it stands.",
        group=ml.MORE,
        effect=ml.Effect.REDRAW,
        parts=_EM,
    )
    seed: int = ml.seed_setting()
