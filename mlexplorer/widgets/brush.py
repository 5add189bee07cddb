"""The point brush: drag, add, spray and erase the points of a plot."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt

from mlexplorer.core.scene import Edit
from mlexplorer.data.points import Points
from mlexplorer.models.arrays import Floats
from mlexplorer.widgets.gestures import REACH
from mlexplorer.widgets.plot import Drag, Gesture, Mark, Plot
from mlexplorer.widgets.stage import Stage
from mlexplorer.widgets.theme import Role, Weight

_RADIUS = 26  # of the brush and the eraser, in pixels at scale 1
_SPRAY_SPACING = 7  # pixels of stroke per point


def add_point_tool(plot: Plot, points: Points, tool: str, density: float = 1) -> None:
    """Let the user edit `points` with the chosen tool. `density` multiplies the brush's flow."""
    if tool == "move":
        plot.hint = "drag a point, or click to add one"
        plot.add(_Mover("Add or move a point", points))
        return
    plot.hint = "drag to paint points" if tool == "brush" else "drag to erase points"
    brush = _Brush("Paint points", points, density)
    plot.add(brush if tool == "brush" else _Eraser("Erase points", points))
    plot.hover = lambda x, y: [_Tip(x, y)]


@dataclass(frozen=True, eq=False)
class _Tip(Mark):
    x: float
    y: float

    def paint(self, stage: Stage) -> None:
        radius = stage.theme.px(_RADIUS)
        pen = stage.pen(Role.PICTURE_SELECTION, Weight.THIN)
        for each in stage.halo(pen), pen:  # the dark edge shows among points of its own color
            stage.use(each)
            stage.painter.drawEllipse(stage.point(self.x, self.y), radius, radius)


@dataclass(frozen=True, eq=False)
class _Tool(Gesture):
    points: Points

    def distances(self, stage: Stage, at: QPointF) -> Floats:
        x, y = self.points.xy.T
        return np.hypot(stage.px(x) - at.x(), stage.py(y) - at.y())


class _Mover(_Tool):
    def cursor_at(self, stage: Stage, at: QPointF) -> Qt.CursorShape:
        on_point = self._under(stage, at) is not None
        return Qt.CursorShape.OpenHandCursor if on_point else self.cursor

    def grab(self, stage: Stage, at: QPointF) -> Drag | None:
        if not stage.area.contains(at):
            return None

        def drag(to: QPointF) -> Edit | None:
            index = self._under(stage, at)
            if index is None:
                return {"data": self.points.added(np.array([stage.data_at(to)]))}
            moved = stage.point(*self.points.xy[index]) + to - at
            return None if to is at else {"data": self.points.moved(index, *stage.data_at(moved))}

        return drag

    def _under(self, stage: Stage, at: QPointF) -> int | None:
        distances = self.distances(stage, at)
        near = distances.min(initial=np.inf) <= stage.theme.px(REACH * 0.75)
        return int(distances.argmin()) if near else None


@dataclass(frozen=True, eq=False)
class _Brush(_Tool):
    density: float

    def grab(self, stage: Stage, at: QPointF) -> Drag | None:
        if not stage.area.contains(at):
            return None
        rng = np.random.default_rng(len(self.points.ids))
        sprayed: list[tuple[float, float]] = []
        latest, spacing = at, stage.theme.px(_SPRAY_SPACING) / self.density

        def drag(to: QPointF) -> Edit | None:
            nonlocal latest
            centers = _along(latest, to, spacing) if sprayed else [to] * 3
            for latest in centers:
                spot = latest + QPointF(*rng.normal(0, stage.theme.px(_RADIUS) / 2, 2))
                if stage.area.contains(spot):
                    sprayed.append(stage.data_at(spot))
            return {"data": self.points.added(np.array(sprayed))} if centers and sprayed else None

        return drag


class _Eraser(_Tool):
    def grab(self, stage: Stage, at: QPointF) -> Drag | None:
        if not stage.area.contains(at):
            return None
        erased = np.zeros(len(self.points.ids), dtype=bool)
        latest, radius = at, stage.theme.px(_RADIUS)

        def drag(to: QPointF) -> Edit | None:
            nonlocal latest
            before = erased.sum()
            for latest in (*_along(latest, to, radius / 2), to):  # noqa: B020
                erased[self.distances(stage, latest) <= radius] = True
            return {"data": self.points.without(erased)} if erased.sum() > before else None

        return drag


def _along(start: QPointF, end: QPointF, spacing: float) -> list[QPointF]:
    """Evenly spaced places after `start`, so that a fast stroke leaves no gaps."""
    line = QLineF(start, end)
    count = int(line.length() / spacing)
    return [line.pointAt(n * spacing / line.length()) for n in range(1, count + 1)]
