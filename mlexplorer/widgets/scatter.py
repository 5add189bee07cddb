"""Rows of data as points in a plane: colored by class, and chosen by a click."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from mlexplorer.core.scene import Edit
from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.widgets.marks.graph import Tag
from mlexplorer.widgets.marks.points import Dots, shape_of, size_for
from mlexplorer.widgets.plot import Drag, Gesture, Mark, Plot
from mlexplorer.widgets.stage import Stage
from mlexplorer.widgets.theme import Font, Opacity, Role, Size

_LONGEST_TAG = 3  # letters
_SIDES = (0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)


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
    if names and max(map(len, names)) <= _LONGEST_TAG:
        for n in np.unique(classes[classes >= 0]).tolist():
            x, y = np.median(xy[classes == n], axis=0)
            plot.add(Tag(x, y, names[n], n))


@dataclass(frozen=True, eq=False)
class Names(Mark):
    """A name right beside each of a few points, on a side where it covers nothing, if any."""

    xy: Floats
    names: Sequence[str]
    chosen: Sequence[int] = ()  # have a Ring, and come first

    def paint(self, stage: Stage) -> None:
        xs, ys = stage.px(self.xy[:, 0]), stage.py(self.xy[:, 1])
        taken = [QRectF(x - 3, y - 3, 6, 6) for x, y in zip(xs, ys, strict=True)]
        crowding = (np.hypot(xs - xs[:, None], ys - ys[:, None]) < stage.theme.px(60)).sum(axis=1)
        for n in sorted(range(len(xs)), key=lambda n: (n not in self.chosen, -crowding[n])):
            font, size = (
                (Font.SMALL_BOLD, Size.HUGE) if n in self.chosen else (Font.SMALL, Size.NORMAL)
            )
            text = stage.shortened(self.names[n], font, stage.room.width() / 3)
            box = QRectF(0, 0, stage.text_width(text, font), stage.line_height(font))
            for across, down in _SIDES:
                gap = (stage.theme.radius(size) + 1) / np.hypot(across, down)
                away = QPointF(
                    across * (gap + 2 + box.width() / 2), down * (gap + box.height() / 2)
                )
                box.moveCenter(QPointF(xs[n], ys[n]) + away)
                others = (*taken, *(each.box for each in stage.written))
                if stage.room.contains(box) and not any(map(box.intersects, others)):
                    stage.text(text, box.center(), font=font)
                    break

    def numbers(self) -> dict[str, Any]:
        return {"name": list(self.names), "x": self.xy[:, 0], "y": self.xy[:, 1]}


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
        """To the nearest point that lies that way, with a step aside counting double."""
        ahead = self._offsets(stage, self.place(stage)) / complex(right, down)
        costs = np.where(ahead.real > 1e-6, ahead.real + 2 * np.abs(ahead.imag), np.inf)
        return self.choose(int(costs.argmin())) if np.isfinite(costs).any() else None

    def _offsets(self, stage: Stage, at: QPointF) -> np.ndarray:
        return stage.px(self.xy[:, 0]) - at.x() + 1j * (stage.py(self.xy[:, 1]) - at.y())
