"""Marks that stand out among many points: numbered discs, and a ring around one point."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF

from mlexplorer.models.arrays import Floats
from mlexplorer.widgets.plot import Mark
from mlexplorer.widgets.sprites import stamp
from mlexplorer.widgets.stage import Stage
from mlexplorer.widgets.theme import Font, Ink, Role, Size, Weight

_TICK = 1.75  # how far a ring's ticks reach, in radii


@dataclass(frozen=True, eq=False)
class Badges(Mark):
    """A disc for each row of `xy`, in the color of its category and numbered from 1."""

    xy: Floats

    def paint(self, stage: Stage) -> None:
        radius = 1.15 * stage.theme.radius(Size.HUGE)
        places = list(map(QPointF, stage.px(self.xy[:, 0]), stage.py(self.xy[:, 1])))
        for n, at in enumerate(places):
            _stamp_disc(stage, at, radius, n)
        for n, at in reversed(list(enumerate(places))):  # the top one of a pile keeps its number
            if stage.area.contains(at):
                ink = stage.theme.text_on(stage.theme.color(n))
                stage.label(str(n + 1), at, ink=ink, font=Font.SMALL_BOLD, backed=False, shifts=0)

    def paint_key(self, stage: Stage, box: QRectF) -> None:
        _stamp_disc(stage, box.center(), stage.theme.radius(Size.LARGE), Role.NOISE)

    def numbers(self) -> dict[str, Any]:
        return {"cluster": range(1, len(self.xy) + 1), "x": self.xy[:, 0], "y": self.xy[:, 1]}


@dataclass(frozen=True, eq=False)
class Ring(Mark):
    """A sight on the chosen point. Its four ticks set it apart from a category of like color."""

    x: float
    y: float

    def paint(self, stage: Stage) -> None:
        _stamp_ring(stage, stage.point(self.x, self.y), 1.15 * stage.theme.radius(Size.LARGE))

    def paint_key(self, stage: Stage, box: QRectF) -> None:
        _stamp_ring(stage, box.center(), 1.1 * stage.theme.radius(Size.NORMAL))


def _stamp_ring(stage: Stage, at: QPointF, radius: float) -> None:
    stamp(stage, at.x(), at.y(), _TICK * radius + stage.theme.px(2), _paint_ring, radius)


def _paint_ring(stage: Stage, at: QPointF, radius: float) -> None:
    dark = stage.pen(Role.TEXT)
    ways = QPointF(radius, 0), QPointF(0, radius), QPointF(-radius, 0), QPointF(0, -radius)
    for pen in stage.halo(dark, Role.CARD), dark:
        stage.use(pen)
        stage.painter.drawLines([QLineF(at + way, at + way * _TICK) for way in ways])
    bright = stage.pen(Role.PICTURE_SELECTION, Weight.THIN)
    for pen in stage.halo(bright), stage.halo(bright), bright:
        stage.use(pen)
        stage.painter.drawEllipse(at, radius, radius)


def _stamp_disc(stage: Stage, at: QPointF, radius: float, ink: Ink) -> None:
    stamp(stage, at.x(), at.y(), radius + stage.theme.px(2), _paint_disc, radius, ink)


def _paint_disc(stage: Stage, at: QPointF, radius: float, ink: Ink) -> None:
    stage.use(stage.pen(Role.TEXT, Weight.THIN), ink)
    stage.painter.drawEllipse(at, radius, radius)
