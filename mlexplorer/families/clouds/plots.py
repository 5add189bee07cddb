"""The canvas that the topics on a cloud of points share: axes, brush, eraser and point picker."""

from collections.abc import Callable
from dataclasses import replace

from mlexplorer.core.wording import NO_POINTS, fixed
from mlexplorer.families.clouds.parts import ClusteringFrame, F, S
from mlexplorer.families.clouds.plane import Plane
from mlexplorer.families.clouds.settings import CloudSettings, is_small, point_name
from mlexplorer.models.arrays import Floats
from mlexplorer.plotting.axis import Axis, point_axes
from mlexplorer.plotting.brush import add_point_tool
from mlexplorer.plotting.context import Anchor
from mlexplorer.plotting.gestures import whole_number_line
from mlexplorer.plotting.marks.badges import Ring
from mlexplorer.plotting.marks.curves import Curve
from mlexplorer.plotting.marks.labels import Label
from mlexplorer.plotting.marks.points import Dots
from mlexplorer.plotting.plot import Mark, Plot
from mlexplorer.plotting.scatter import PointPick
from mlexplorer.widgets.theme import Role, Size

_DENSITY = 3  # one stroke of the brush is dense enough to be one cluster

Draw = Callable[[Plot, S, F], None]


def plane_axes(plot: Plot, plane: Plane) -> None:
    plot.axes(*point_axes(plane.points), equal=True)


def on_canvas(draw: Draw[S, F]) -> Draw[S, F]:
    """Give a panel the plane's axes and the chosen tool. It is drawn only if there are points."""

    def drawn(plot: Plot, s: S, frame: F) -> None:
        plane_axes(plot, frame.plane)
        if not frame.rows:
            plot.message = "Drag here to paint points."
            add_point_tool(plot, frame.plane.points, "brush", _DENSITY)
            return
        if not frame.plane.flat:
            plot.note = f"Computed on all {len(frame.plane.mean)} columns, and drawn in two."
        elif s.tool != "select":
            add_point_tool(plot, frame.plane.points, s.tool, _DENSITY)
        if isinstance(frame, ClusteringFrame) and frame.plane.points.labels is not None:
            plot.note = f"{_agreement(frame)} {plot.note}".strip()
        draw(plot, s, frame)
        if is_small(s):
            for row, (x, y) in zip(frame.plane.points.rows, frame.plane.points.xy, strict=True):
                plot.add(
                    Label(
                        x,
                        y,
                        point_name(s, row),
                        Role.MUTED,
                        Anchor.BELOW_RIGHT,
                        clear_of=Size.LARGE,
                        backed=False,
                    )
                )

    return drawn


def _agreement(frame: ClusteringFrame) -> str:
    """Also before there are clusters, so that the plot holds still."""
    if not frame.agreement:
        return "The purity is not known yet."
    purity, rand = (fixed(score, 3) for score in frame.agreement.values())
    return f"Purity {purity}, adjusted Rand index {rand}."


def beside_canvas(draw: Draw[S, F]) -> Draw[S, F]:
    """A panel that has nothing to show without points."""

    def drawn(plot: Plot, s: S, frame: F) -> None:
        if frame.rows:
            draw(plot, s, frame)
        else:
            plot.message = NO_POINTS

    return drawn


def is_picking(s: CloudSettings, plane: Plane) -> bool:
    return s.tool == "select" or not plane.flat


def add_point_picker(plot: Plot, s: CloudSettings, plane: Plane, chosen: int, hint: str) -> None:
    """Ring the chosen point, and let a click choose another. Add handles after this."""
    xy, ids = plane.points.xy, plane.points.ids
    plot.add(Ring(xy[chosen, 0], xy[chosen, 1], label="chosen point"))
    if is_picking(s, plane):
        plot.hint = hint
        plot.add(PointPick("Chosen point", xy, chosen, lambda n: {"point": int(ids[n]) + 1}))


def add_curve_by_k(
    plot: Plot, shown_k: int, values: Floats, y: Axis, *marks: Mark, lower_is_better: bool = False
) -> None:
    """A value for each k = 1, 2, …, any further marks, and the line that chooses the k shown."""
    ks = range(1, len(values) + 1)
    plot.axes(Axis("k", 0.5, ks[-1] + 0.5, whole=True), y)
    plot.hint = "click a k"
    plot.add(Curve(ks, values, Role.FIT), Dots(ks, values, Role.FIT), *marks)
    line = whole_number_line("k", "shown_k", shown_k, 1, ks[-1])
    plot.add(replace(line, knob_on_top=lower_is_better))
