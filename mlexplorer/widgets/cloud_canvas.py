"""The canvas that the topics on a cloud of points share: axes, brush, eraser and point picker."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Qt

from mlexplorer.core.cloud_parts import CloudFrame
from mlexplorer.core.scene import Edit
from mlexplorer.data.plane import Plane
from mlexplorer.data.points import Points
from mlexplorer.widgets.axis import Axis
from mlexplorer.widgets.brush import add_point_tool
from mlexplorer.widgets.marks.badges import Ring
from mlexplorer.widgets.plot import Drag, Gesture, Plot
from mlexplorer.widgets.stage import Stage

_DENSITY = 3  # one stroke of the brush is dense enough to be one cluster

Draw = Callable[[Plot, Any, Any], None]


def plane_axes(plot: Plot, plane: Plane) -> None:
    names, spans = plane.points.axis_names, plane.points.spans
    plot.axes(Axis(names[0], *spans[0]), Axis(names[1], *spans[1]), equal=True)


def on_canvas(draw: Draw) -> Draw:
    """Give a panel the plane's axes and the chosen tool. It is drawn only if there are points."""

    @wraps(draw)
    def drawn(plot: Plot, s: Any, frame: CloudFrame) -> None:
        plane_axes(plot, frame.plane)
        if not frame.rows:
            plot.message = "Drag here to paint points."
            add_point_tool(plot, frame.plane.points, "brush", _DENSITY)
            return
        if not frame.plane.flat:
            plot.note = f"Computed on all {len(frame.plane.mean)} columns, and drawn in two."
        elif s.tool != "select":
            add_point_tool(plot, frame.plane.points, s.tool, _DENSITY)
        draw(plot, s, frame)

    return drawn


def beside_canvas(draw: Draw) -> Draw:
    """A panel that has nothing to show without points."""

    @wraps(draw)
    def drawn(plot: Plot, s: Any, frame: CloudFrame) -> None:
        if frame.rows:
            draw(plot, s, frame)
        else:
            plot.message = "There are no points yet."

    return drawn


def is_picking(s: Any, plane: Plane) -> bool:
    return s.tool == "select" or not plane.flat


def add_point_picker(
    plot: Plot, s: Any, plane: Plane, chosen: int, hint: str, also: Edit | None = None
) -> None:
    """Ring the chosen point, and let a click choose another. Add handles after this."""
    x, y = plane.points.xy[chosen]
    plot.add(Ring(x, y, label="chosen point"))
    if is_picking(s, plane):
        plot.hint = hint
        plot.add(_PointPicker("Chosen point", plane.points, chosen, also or {}))


@dataclass(frozen=True, eq=False)
class _PointPicker(Gesture):
    cursor = Qt.CursorShape.PointingHandCursor

    points: Points
    chosen: int
    also: Edit

    def place(self, stage: Stage) -> QPointF:
        return stage.point(*self.points.xy[self.chosen])

    def grab(self, stage: Stage, at: QPointF) -> Drag | None:
        def pick(to: QPointF) -> Edit:
            return self._choose(np.square(self.points.xy - stage.data_at(to)).sum(axis=1))

        return pick if stage.area.contains(at) else None

    def nudge(self, stage: Stage, right: int, down: int) -> Edit | None:
        """The nearest point that lies that way."""
        gaps = (self.points.xy - self.points.xy[self.chosen]) @ [1, 1j] / complex(right, -down)
        costs = np.where(gaps.real > 0, gaps.real + 2 * np.abs(gaps.imag), np.inf)
        return self._choose(costs) if np.isfinite(costs).any() else None

    def _choose(self, costs: np.ndarray) -> Edit:
        return {"point": int(self.points.ids[costs.argmin()]) + 1, **self.also}
