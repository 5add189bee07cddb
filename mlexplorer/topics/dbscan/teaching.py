"""DBSCAN's live arithmetic, presets and goals."""

import math

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds.parts import cross_counts, with_points
from mlexplorer.families.clouds.settings import point_name
from mlexplorer.models.agreement import purity
from mlexplorer.topics.dbscan.experiment import DensityFrame
from mlexplorer.topics.dbscan.settings import DbscanSettings


def arithmetic(s: DbscanSettings, frame: DensityFrame) -> ml.Arithmetic:
    neighbors = frame.chosen_neighbors
    is_core = neighbors >= s.min_points
    verdict = f"≥ {s.min_points}: core" if is_core else f"< {s.min_points}: not core"
    lines: list[ml.Line] = [
        (ml.Tex(r"N(x) = \{y : \|x - y\| \le \varepsilon\}"),),
        (ml.Tex("|N(x)|"), f"= {neighbors:,} {verdict}"),
    ]
    if frame.chosen_gap is not None:
        sign = "≤" if is_core else ">"
        digits = ml.digits_apart(math.hypot(*frame.chosen_gap), s.eps, 4)
        reach = ml.worked_sum(frame.chosen_gap, squared=True, root=True, digits=digits)
        lines.append((ml.Tex("d_m(x)"), f"= {reach} {sign} {ml.number(s.eps, digits)}"))
    if not is_core and not np.isnan(frame.chosen_to_core):
        gap = frame.chosen_to_core
        eps = ml.number(s.eps, digits := ml.digits_apart(gap, s.eps, 4))
        verdict = f"≤ {eps}: border" if gap <= s.eps else f"> {eps}: noise"
        nearest = f"nearest core: {ml.number(gap, digits)} {verdict}"
        lines.append((nearest if np.isfinite(gap) else "There is no core point, so it is noise.",))
    figures = (
        (f"{frame.clusters:,}", "clusters"),
        (f"{frame.core.sum():,}", "core"),
        (f"{frame.noise.sum():,}", "noise"),
    )
    name = point_name(s, frame.plane.points.rows[frame.chosen])
    return ml.Arithmetic(f"Point {name}", tuple(lines), figures)


def _finds_the_rings(s: DbscanSettings, frame: DensityFrame) -> bool:
    counts = cross_counts(frame.labels, frame.clusters, frame.plane)
    agrees = purity(counts) > 0.95 and counts.sum() > 0.85 * frame.rows
    return s.source == "rings" and frame.finished and frame.clusters == 2 and agrees


def _parts_the_moons(s: DbscanSettings, frame: DensityFrame) -> bool:
    return s.source == "moons" and s.eps >= 0.7 and frame.finished and frame.clusters == 2


def _keeps_the_wide_blob(s: DbscanSettings, frame: DensityFrame) -> bool:
    if s.source != "uneven":
        return False
    counts = cross_counts(frame.labels, frame.clusters, frame.plane)
    wide = np.count_nonzero(frame.plane.points.labels == 0)
    holds_wide = counts[:, 0].max(initial=0) >= 0.9 * wide
    return bool(holds_wide and counts[:, 1].argmax() == counts[:, 2].argmax())


_UNEVEN = {"source": "uneven", "noise": 1.3, "strays": 0, "eps": 0.18}

PRESETS = {
    "Halfway along a moon": ml.Scene("dbscan", {"eps": 0.3}, 11),
    "A ring inside a ring": ml.Scene("dbscan", {"source": "rings", "eps": 0.4}),
    "ε too small": ml.Scene("dbscan", {"eps": 0.15}),
    "ε too large": ml.Scene("dbscan", {"eps": 0.7}),
    "No ε suits uneven blobs": ml.Scene("dbscan", _UNEVEN),
    "Penguins": ml.Scene("dbscan", {"source": "penguins", "eps": 0.25, "min_points": 5}),
}

GOALS: tuple[ml.Goal[DbscanSettings, DensityFrame], ...] = (
    ml.Goal(
        "Drag ε on the sorted k-distances until the two rings are two clusters.",
        ml.Scene("dbscan", {"source": "rings", "eps": 0.15}),
        with_points(_finds_the_rings),
        solution=({"eps": 0.4},),
        insight="Just above the knee, the rings are dense and the outliers are not.",
        hint="Put the line a little above the knee, where the curve starts to rise steeply.",
    ),
    ml.Goal(
        "Leave ε at 0.7, and separate the moons again by raising minPts.",
        ml.Scene("dbscan", {"eps": 0.7}),
        with_points(_parts_the_moons),
        solution=({"min_points": 20},),
        insight="The points in the gap are no longer core points, so they connect nothing.",
        hint="A point in the gap has fewer neighbors than one inside a moon. Try about 20.",
    ),
    ml.Goal(
        "Make it fail: raise ε until one cluster holds 90% of the wide blob.",
        ml.Scene("dbscan", _UNEVEN),
        with_points(_keeps_the_wide_blob),
        solution=({"eps": 0.85},),
        insight="By then the two dense blobs have merged. One ε stands for one density.",
        hint="Drag ε up until little noise is left, and watch the two small blobs.",
        shows_failure=True,
    ),
)
