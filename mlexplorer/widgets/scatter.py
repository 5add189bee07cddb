"""Rows of data as points in a plane: colored by class, and chosen by a click."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, Qt

from mlexplorer.core.scene import Edit
from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.widgets.marks.graph import Tag
from mlexplorer.widgets.marks.points import Dots, shape_of, size_for
from mlexplorer.widgets.plot import Drag, Gesture, Plot
from mlexplorer.widgets.stage import Stage
from mlexplorer.widgets.theme import Opacity, Role, Size

_LONGEST_TAG = 3  # letters


def add_classes(
    plot: Plot,
    xy: Floats,
    classes: Ints,
    names: Sequence[str] = (),
    size: Size | None = None,
    opacity: Opacity = Opacity.SOLID,
) -> None:
    """Each class in its color and shape, and class −1 in gray. `names` go in the legend."""
    for n in np.unique(classes).tolist():
        x, y = xy[classes == n].T
        ink, name = (n, names[n] if names else "") if n >= 0 else (Role.TRAINING, "no label")
        look = shape_of(max(n, 0)), size or size_for(len(xy)), n < 0 < len(names), opacity
        plot.add(Dots(x, y, ink, *look, label=name if names else ""))


def add_class_tags(plot: Plot, xy: Floats, classes: Ints, names: Sequence[str]) -> None:
    """Short names, such as digits, in the middle of their classes."""
    if max(map(len, names), default=0) <= _LONGEST_TAG:
        for n in np.unique(classes[classes >= 0]).tolist():
            x, y = np.median(xy[classes == n], axis=0)
            plot.add(Tag(x, y, names[n], n))


def ring(x: float, y: float, label: str = "") -> Dots:
    """The mark around a chosen point."""
    return Dots(x, y, Role.SELECTION, size=Size.LARGE, hollow=True, label=label)


@dataclass(frozen=True, eq=False)
class PointPick(Gesture):
    """Click or drag to choose the nearest of some points. `choose` gets its index."""

    cursor = Qt.CursorShape.PointingHandCursor

    xy: Floats
    chosen: int
    choose: Callable[[int], Edit | None]

    def place(self, stage: Stage) -> QPointF:
        return stage.point(*self.xy[self.chosen])

    def grab(self, stage: Stage, at: QPointF) -> Drag | None:
        if not stage.area.contains(at):
            return None
        return lambda to: self.choose(int(np.abs(self._offsets(stage, to)).argmin()))

    def nudge(self, stage: Stage, right: int, down: int) -> Edit | None:
        """To the nearest point that lies within 45° of the arrow's direction."""
        ahead = self._offsets(stage, self.place(stage)) / complex(right, down)
        beyond = np.flatnonzero(ahead.real > np.abs(ahead.imag))
        return self.choose(int(beyond[np.abs(ahead[beyond]).argmin()])) if len(beyond) else None

    def _offsets(self, stage: Stage, at: QPointF) -> np.ndarray:
        return stage.px(self.xy[:, 0]) - at.x() + 1j * (stage.py(self.xy[:, 1]) - at.y())
