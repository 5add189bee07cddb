"""Marks that stand out among many points: numbered discs, and a ring around one point."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QPointF, QRectF

from mlexplorer.models.arrays import Floats
from mlexplorer.widgets.plot import Mark
from mlexplorer.widgets.stage import Stage
from mlexplorer.widgets.theme import Font, Ink, Role, Size, Weight


@dataclass(frozen=True, eq=False)
class Badges(Mark):
    """A disc for each row of `xy`, in the color of its category and numbered from 1."""

    xy: Floats

    def paint(self, stage: Stage) -> None:
        radius = 1.15 * stage.theme.radius(Size.HUGE)
        places = list(map(QPointF, stage.px(self.xy[:, 0]), stage.py(self.xy[:, 1])))
        for n, at in enumerate(places):
            _paint_disc(stage, at, radius, n)
        for n, at in reversed(list(enumerate(places))):  # the top one of a pile keeps its number
            if stage.area.contains(at):
                ink = stage.theme.text_on(stage.theme.color(n))
                stage.label(str(n + 1), at, ink=ink, font=Font.SMALL_BOLD, backed=False, shifts=0)

    def paint_key(self, stage: Stage, box: QRectF) -> None:
        _paint_disc(stage, box.center(), stage.theme.radius(Size.LARGE), Role.NOISE)

    def numbers(self) -> dict[str, Any]:
        return {"cluster": range(1, len(self.xy) + 1), "x": self.xy[:, 0], "y": self.xy[:, 1]}


@dataclass(frozen=True, eq=False)
class Ring(Mark):
    """Its edge keeps it apart from points of any color."""

    x: float
    y: float

    def paint(self, stage: Stage) -> None:
        _paint_ring(stage, stage.point(self.x, self.y), stage.theme.radius(Size.HUGE))

    def paint_key(self, stage: Stage, box: QRectF) -> None:
        _paint_ring(stage, box.center(), 0.8 * stage.theme.radius(Size.LARGE))


def _paint_ring(stage: Stage, at: QPointF, radius: float) -> None:
    pen = stage.pen(Role.PICTURE_SELECTION)
    for each in stage.halo(pen), stage.halo(pen), pen:
        stage.use(each)
        stage.painter.drawEllipse(at, radius, radius)


def _paint_disc(stage: Stage, at: QPointF, radius: float, ink: Ink) -> None:
    stage.use(stage.pen(Role.TEXT, Weight.THIN), ink)
    stage.painter.drawEllipse(at, radius, radius)
