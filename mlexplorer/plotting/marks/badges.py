"""Marks that stand out among many points: numbered discs, and a ring around one point."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF

from mlexplorer.plotting.context import PaintContext
from mlexplorer.plotting.marks.points import PlacedPoints
from mlexplorer.plotting.plot import Mark
from mlexplorer.plotting.sprites import stamp
from mlexplorer.widgets.theme import Font, Ink, Role, Size, Weight

_TICK = 1.75  # how far a ring's ticks reach, in radii


@dataclass(frozen=True, eq=False)
class Badges(PlacedPoints):
    """A disc for each row of `xy`, in the color of its category and numbered from 1."""

    def name_of(self, index: int) -> str:
        return f"{self.label.removesuffix('s')} {index + 1}".strip().capitalize()

    def paint(self, context: PaintContext) -> None:
        radius = 1.15 * context.theme.radius(Size.HUGE)
        places = list(map(QPointF, context.px(self.xy[:, 0]), context.py(self.xy[:, 1])))
        for n, at in enumerate(places):
            _stamp_disc(context, at, radius, n)
        for n, at in reversed(list(enumerate(places))):  # the top one of a pile keeps its number
            if context.area.contains(at):
                ink = context.theme.text_on(context.theme.color(n))
                context.label(str(n + 1), at, ink=ink, font=Font.SMALL_BOLD, backed=False, shifts=0)

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        _stamp_disc(context, box.center(), context.theme.radius(Size.LARGE), Role.NOISE)

    def numbers(self) -> dict[str, Any]:
        return {"cluster": range(1, len(self.xy) + 1), "x": self.xy[:, 0], "y": self.xy[:, 1]}


@dataclass(frozen=True, eq=False)
class Ring(Mark):
    """A sight on the chosen point. Its four ticks set it apart from a category of like color."""

    moves = "x", "y"

    x: float
    y: float

    def paint(self, context: PaintContext) -> None:
        _stamp_ring(context, context.point(self.x, self.y), 1.15 * context.theme.radius(Size.LARGE))

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        _stamp_ring(context, box.center(), 1.1 * context.theme.radius(Size.NORMAL))


def _stamp_ring(context: PaintContext, at: QPointF, radius: float) -> None:
    stamp(context, at.x(), at.y(), _TICK * radius + context.theme.px(2), _paint_ring, radius)


def _paint_ring(context: PaintContext, at: QPointF, radius: float) -> None:
    dark = context.pen(Role.TEXT)
    ways = QPointF(radius, 0), QPointF(0, radius), QPointF(-radius, 0), QPointF(0, -radius)
    for pen in context.halo(dark, Role.CARD), dark:
        context.use(pen)
        context.painter.drawLines([QLineF(at + way, at + way * _TICK) for way in ways])
    bright = context.pen(Role.PICTURE_SELECTION, Weight.THIN)
    for pen in context.halo(bright), context.halo(bright), bright:
        context.use(pen)
        context.painter.drawEllipse(at, radius, radius)


def _stamp_disc(context: PaintContext, at: QPointF, radius: float, ink: Ink) -> None:
    stamp(context, at.x(), at.y(), radius + context.theme.px(4), _paint_disc, radius, ink)


def _paint_disc(context: PaintContext, at: QPointF, radius: float, ink: Ink) -> None:
    rim = radius + context.theme.px(2.5)  # which sets it off from a dense cloud of its own color
    context.use(fill=Role.CARD)
    context.painter.drawEllipse(at, rim, rim)
    context.use(context.pen(Role.TEXT, Weight.THIN), ink)
    context.painter.drawEllipse(at, radius, radius)
