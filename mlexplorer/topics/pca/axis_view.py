"""The panels in which an axis turns through a cloud."""

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models.pca import variance_along
from mlexplorer.topics.pca.settings import PcaSettings
from mlexplorer.topics.pca.turning import AxisFrame

KEPT, LOST = ml.Role.FIT, ml.Role.BAD
_MOST_RESIDUALS = 400
_ANGLES = np.linspace(0, 180, 61)
_BINS = 25


def draw_cloud(plot: ml.Plot, s: PcaSettings, frame: AxisFrame) -> None:
    points, u, mean = frame.points, frame.direction, frame.mean
    plot.axes(*ml.point_axes(points), True)
    ml.add_point_tool(plot, points, s.tool)
    reach = max(np.ptp(points.spans, axis=1))
    (x, y), (foot_x, foot_y) = points.xy.T, (mean + np.outer((points.xy - mean) @ u, u)).T
    (x0, y0), (x1, y1) = mean - 2 * reach * u, mean + 2 * reach * u
    few = len(x) <= _MOST_RESIDUALS
    weight = ml.Weight.THIN if few else ml.Weight.HAIR
    opacity = ml.Opacity.HALF if few else ml.Opacity.TINT
    plot.add(
        ml.Segments(x, y, foot_x, foot_y, LOST, weight=weight, opacity=opacity, label="residual"),
        ml.Segments(x0, y0, x1, y1, KEPT, weight=ml.Weight.THIN, label="axis u"),
        ml.Dots(foot_x, foot_y, KEPT, ml.Shape.DIAMOND, ml.Size.SMALL, label="projection"),
    )
    if points.labels is None:
        plot.add(ml.Dots(x, y, ml.Role.TRAINING, label="point", rows=points.rows))
    else:
        plot.add(
            ml.GroupedDots(points.xy, points.labels, label="point, by group", rows=points.rows)
        )

    def turn(x: float, y: float) -> ml.Edit:
        return _turned_to(np.degrees(np.arctan2(y - mean[1], x - mean[0])) % 180)

    if s.tool in ("select", "move"):
        plot.hint = "drag a handle" + " or a point" * (s.tool == "move")
    room = np.abs(np.array(points.spans) - mean[:, None]).min()
    arm = max(0.9 * room, 0.1 * reach) * u
    for name, knob in (("Rotate the axis", mean + arm), ("Rotate its other end", mean - arm)):
        plot.add(ml.Handle(name, knob[0], knob[1], turn))


def draw_variances(plot: ml.Plot, s: PcaSettings, frame: AxisFrame) -> None:
    ticks = {float(angle): f"{angle}°" for angle in range(0, 181, 45)}
    plot.axes(
        ml.Axis("angle of the axis", 0, 180, ticks=ticks),
        ml.Axis("variance", 0, 1.18 * frame.total or 1),
    )
    plot.hint = "drag the line"
    kept = variance_along(frame.covariance, np.radians(_ANGLES))
    plot.add(
        ml.Rule(y=frame.total, ink=ml.Role.TRAINING, weight=ml.Weight.HAIR, text="total"),
        ml.Curve(_ANGLES, kept, KEPT, names=["explained variance"]),
        ml.Curve(_ANGLES, frame.total - kept, LOST, names=["residual variance"]),
        ml.Dots(frame.angle, frame.kept, KEPT, ml.Shape.DIAMOND, ml.Size.LARGE, label="explained"),
        ml.Dots(frame.angle, frame.lost, LOST, ml.Shape.TRIANGLE, ml.Size.LARGE, label="residual"),
    )
    line = ml.Grip.VERTICAL_LINE
    plot.add(
        ml.Handle(
            "Angle", frame.angle, 0, _turned_to, (1, 0), line, anywhere=True, knob_on_top=True
        )
    )
    if frame.total:
        best, variance = f"best, {ml.fixed(frame.best_angle, 1)}°", frame.variances[0]
        plot.add(ml.Dots(frame.best_angle, variance, ml.Role.TRUTH, ml.Shape.STAR, label=best))


def draw_projections(plot: ml.Plot, s: PcaSettings, frame: AxisFrame) -> None:
    offsets = frame.points.xy - frame.mean
    reach = 1.02 * np.hypot(*offsets.T).max(initial=0) or 1
    counts, edges = np.histogram(offsets @ frame.direction, _BINS, (-reach, reach))
    tallest = max(0.3 * len(offsets), counts.max(), 1)
    across = ml.Axis("score: position along the axis", -reach, reach)
    plot.axes(across, ml.Axis("points", 0, tallest, whole=True))
    width = edges[1] - edges[0]
    middles, labels = edges[:-1] + width / 2, frame.points.labels
    if labels is None:
        plot.add(ml.Bars(middles, counts, KEPT, width=0.88 * width, names=["Points"] * _BINS))
        return
    for group in np.unique(labels).tolist():
        own = np.histogram(offsets[labels == group] @ frame.direction, edges)[0]
        counts = counts - own
        ink = group if group >= 0 else ml.Role.NOISE
        plot.add(ml.Bars(middles, own, ink, counts, 0.88 * width, names=["One group"] * _BINS))
    plot.note = "The bars are stacked by group, which PCA never sees."


def _turned_to(angle: float, y: float = 0) -> ml.Edit:
    return {"angle": round(float(angle), 1), "step": 0}
