"""Lines: curves, the bands between them, loose segments and rules across a plot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from mlexplorer.models.arrays import Bools, Floats
from mlexplorer.plotting.clipping import clipped_curve
from mlexplorer.plotting.context import Anchor, PaintContext
from mlexplorer.plotting.plot import OF_AN_AREA, REACH, Mark, Reading
from mlexplorer.widgets.theme import Font, Ink, Opacity, Role, Weight

_DENSE = 40  # points in a curve
_SLIGHT_TURN = 0.8  # radians; a sharper one would show the corners of square ends
_DASH, _DASH_PERIOD = 8, 13  # as the context's dashed pens have them


@dataclass(frozen=True, eq=False, kw_only=True)
class Stroked(Mark):
    key_fields = "ink", "weight", "opacity", "dashed"

    weight: Weight = Weight.NORMAL
    opacity: Opacity = Opacity.SOLID
    dashed: bool = False

    def pen(self, context: PaintContext, ink: Ink) -> QPen:
        return context.pen(ink, self.weight, self.opacity, self.dashed)

    def line_key(self, context: PaintContext, box: QRectF, ink: Ink) -> None:
        # Many faint curves add up in the plot, but the legend's single one would not show.
        opacity = max(self.opacity, Opacity.HALF, key=lambda each: each.value)
        context.use(context.pen(ink, self.weight, opacity, self.dashed))
        middle = box.center().y()
        context.painter.drawLine(QPointF(box.left(), middle), QPointF(box.right(), middle))


@dataclass(frozen=True, eq=False)
class Curve(Stroked):
    """One curve, or one for each row of a 2-D `x` or `y`. NaN leaves a gap."""

    moves = "x", "y"
    grows = has_ghost = True

    x: ArrayLike
    y: ArrayLike
    ink: Ink
    cased: bool = False  # edged with the card's color, which sets it off from curves below
    names: Sequence[str] = ()  # one for each curve, for the read-out

    def paint(self, context: PaintContext) -> None:
        xs, ys = np.broadcast_arrays(*np.atleast_2d(context.px(self.x), context.py(self.y)))
        seamless = self.weight is Weight.HAIR or self.opacity is Opacity.SOLID
        if context.vector or not (seamless or self.dashed):
            self._paint_paths(context, xs, ys)
            return
        # Separate segments look the same as a path here, and Qt draws them far faster.
        pen = context.pen(self.ink, self.weight, self.opacity)
        ends, sharp = _dashes(context, xs, ys) if self.dashed else _pieces(xs, ys), None
        if self.weight is not Weight.HAIR and not self.dashed:
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)  # round ends take twenty times as long
            sharp = _turns_sharply(xs, ys)
        for each in (_casing(context, pen), pen) if self.cased else (pen,):
            context.lines(ends if sharp is None else ends[~sharp], each)
            if sharp is not None and sharp.any():
                each.setCapStyle(Qt.PenCapStyle.RoundCap)
                context.lines(ends[sharp], each)

    def read(self, context: PaintContext, at: QPointF) -> Reading | None:
        """The nearest of the points that it was computed at, so no value is an interpolation."""
        x, y = np.broadcast_arrays(
            *np.atleast_2d(np.asarray(self.x, float), np.asarray(self.y, float))
        )
        places = context.px(x) - at.x() + 1j * (context.py(y) - at.y())
        if places.shape[1] < 2:
            return None
        start, way = places[:, :-1], np.diff(places)
        along = (-(start * way.conj()).real / np.maximum(np.abs(way) ** 2, 1e-9)).clip(0, 1)
        gaps = np.nan_to_num(np.abs(start + along * way), nan=np.inf)
        curve, piece = np.unravel_index(gaps.argmin(), gaps.shape)
        if gaps[curve, piece] > context.theme.px(REACH):
            return None
        found = curve, piece + round(along[curve, piece])
        title = self.names[curve] if len(self.names) else self.label
        anchor, values = (
            context.point(x[found], y[found]),
            context.written_values(x[found], y[found]),
        )
        return Reading(title, values, anchor, gaps[curve, piece] + REACH / 2)

    def _paint_paths(self, context: PaintContext, xs: Floats, ys: Floats) -> None:
        pen, box = self.pen(context, self.ink), context.beyond_room()
        for each in (_casing(context, pen), pen) if self.cased else (pen,):
            context.use(each)
            for x, y in map(clipped_curve, xs, ys, [box] * len(xs)):
                known = np.isfinite(x + y)
                if (known[:-1] & known[1:]).any():  # a path without a line is invalid in a PDF
                    context.painter.drawPath(pg.arrayToQPath(x, y, connect="finite"))

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        self.line_key(context, box, self.ink)

    def numbers(self) -> dict[str, Any]:
        x, y = np.broadcast_arrays(self.x, self.y)
        which = {"curve": np.repeat(np.arange(len(y)) + 1, y.shape[1])} if y.ndim == 2 else {}
        return which | {"x": x.ravel(), "y": y.ravel()}


@dataclass(frozen=True, eq=False)
class Band(Mark):
    """The area between two curves."""

    moves = "x", "low", "high"
    key_fields = "ink", "opacity"
    grows = True

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    ink: Ink
    opacity: Opacity = Opacity.TINT

    def paint(self, context: PaintContext) -> None:
        x, low, high = np.broadcast_arrays(
            context.px(self.x), context.py(self.low), context.py(self.high)
        )
        outline = np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]])
        _fill(context, [outline], self.ink, self.opacity)

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        paint_swatch(context, box, self.ink, self.opacity)

    def read(self, context: PaintContext, at: QPointF) -> Reading | None:
        x, low, high = (
            np.asarray(a, float) for a in np.broadcast_arrays(self.x, self.low, self.high)
        )
        across = context.px(x)
        if not across.min(initial=np.inf) <= at.x() <= across.max(initial=-np.inf):
            return None
        n = int(np.abs(across - at.x()).argmin())
        if (
            not context.rect(x[n], low[n], 0, high[n] - low[n])
            .adjusted(-1e4, 0, 1e4, 0)
            .contains(at)
        ):
            return None
        values = context.written_values(x[n], low[n])
        values[list(values)[-1]] += f" to {context.y.text(high[n])}"
        return Reading(self.label, values, None, OF_AN_AREA)

    def numbers(self) -> dict[str, Any]:
        x, low, high = np.broadcast_arrays(self.x, self.low, self.high)
        return {"x": x, "from": low, "to": high}


@dataclass(frozen=True, eq=False)
class Area(Mark):
    """The inside of an outline, or of one for each row. Where they overlap, their tints add up."""

    moves = "x", "y"
    key_fields = "ink", "opacity"

    x: ArrayLike
    y: ArrayLike
    ink: Ink
    opacity: Opacity = Opacity.TINT

    def paint(self, context: PaintContext) -> None:
        xs, ys = np.atleast_2d(context.px(self.x), context.py(self.y))
        _fill(context, zip(xs, ys, strict=True), self.ink, self.opacity)

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        paint_swatch(context, box, self.ink, self.opacity)

    def numbers(self) -> dict[str, Any]:
        return Curve(self.x, self.y, self.ink).numbers()


@dataclass(frozen=True, eq=False)
class Segments(Stroked):
    """Straight lines from (x0, y0) to (x1, y1), or arrows."""

    moves = "x0", "y0", "x1", "y1"

    x0: ArrayLike
    y0: ArrayLike
    x1: ArrayLike
    y1: ArrayLike
    ink: Ink
    arrows: bool = False
    halo: bool = False  # a dark edge, for lines on a picture

    def paint(self, context: PaintContext) -> None:
        pixels = context.px(self.x0), context.py(self.y0), context.px(self.x1), context.py(self.y1)
        ends = np.stack(np.broadcast_arrays(*pixels), axis=-1).reshape(-1, 4)
        pen = self.pen(context, self.ink)
        if self.arrows:
            ends = np.concatenate([ends, *_barbs(ends, 3 * pen.widthF() + 2)])
            thin = self.weight in (Weight.HAIR, Weight.THIN)
            pen.setCapStyle(Qt.PenCapStyle.SquareCap if thin else Qt.PenCapStyle.RoundCap)
        if self.halo:
            context.lines(ends, context.halo(pen))
        context.lines(ends, pen)

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        self.line_key(context, box, self.ink)

    def numbers(self) -> dict[str, Any]:
        columns = np.broadcast_arrays(self.x0, self.y0, self.x1, self.y1)
        return {n: c.ravel() for n, c in zip(("x", "y", "to x", "to y"), columns, strict=True)}


@dataclass(frozen=True, eq=False, kw_only=True)
class Rule(Stroked):
    """A line across the plot at `x` or at `y`, with `text` at its far end."""

    moves = "x", "y"
    has_ghost = True

    ink: Ink
    x: float | None = None
    y: float | None = None
    text: str = ""
    weight: Weight = Weight.THIN

    def paint(self, context: PaintContext) -> None:
        area, gap = context.area, context.theme.px(4)
        at = context.point(self.x or 0, self.y or 0)
        if self.x is None:
            start, end = QPointF(area.left(), at.y()), QPointF(area.right(), at.y())
            corner, anchor = end - QPointF(gap, gap / 2), Anchor.ABOVE_LEFT
        else:
            start, end = QPointF(at.x(), area.bottom()), QPointF(at.x(), area.top())
            corner, anchor = end + QPointF(gap, 0), Anchor.BELOW_RIGHT
        context.use(self.pen(context, self.ink))
        context.painter.drawLine(start, end)
        if self.text and context.room.contains(end):
            context.label(self.text, corner, anchor, self.ink, Font.SMALL_BOLD)

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        self.line_key(context, box, self.ink)

    def read(self, context: PaintContext, at: QPointF) -> Reading | None:
        away, upright = context.point(self.x or 0, self.y or 0) - at, self.x is not None
        gap = abs(away.x() if upright else away.y())
        if gap > context.theme.px(REACH / 2) or not (self.label or self.text):
            return None
        field = list(context.written_values(self.x or 0, self.y or 0).items())[0 if upright else -1]
        return Reading(self.label or self.text, dict([field]), None, gap + REACH)

    def numbers(self) -> dict[str, Any]:
        return {"y": [self.y]} if self.x is None else {"x": [self.x]}


def paint_swatch(
    context: PaintContext, box: QRectF, ink: Ink, opacity: Opacity = Opacity.SOLID
) -> None:
    """The legend's sample of a filled area."""
    context.use(
        None if opacity is not Opacity.WASH else context.pen(Role.BORDER, Weight.HAIR), ink, opacity
    )
    inset = box.height() / 5
    context.painter.drawRoundedRect(box.adjusted(inset / 2, inset, -inset / 2, -inset), 2, 2)


def _casing(context: PaintContext, pen: QPen) -> QPen:
    casing = context.halo(pen)
    casing.setColor(context.theme.color(Role.CARD))
    if dashes := pen.dashPattern():
        casing.setDashPattern([length * pen.widthF() / casing.widthF() for length in dashes])
    return casing


def _fill(
    context: PaintContext, outlines: Iterable[tuple[Floats, Floats]], ink: Ink, opacity: Opacity
) -> None:
    context.use(fill=ink, opacity=opacity)
    # A tint's edge is too faint to look jagged, and smoothing it takes several times as long.
    context.painter.setRenderHint(QPainter.RenderHint.Antialiasing, opacity.value > 0.2)
    for x, y in outlines:
        context.painter.drawPath(pg.arrayToQPath(x.clip(-1e6, 1e6), y.clip(-1e6, 1e6)))
    context.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _pieces(xs: Floats, ys: Floats) -> Floats:
    ends = np.empty((len(xs), max(xs.shape[1] - 1, 0), 4))
    ends[..., 0], ends[..., 1], ends[..., 2], ends[..., 3] = (
        xs[:, :-1],
        ys[:, :-1],
        xs[:, 1:],
        ys[:, 1:],
    )
    return ends.reshape(-1, 4)


def _turns_sharply(xs: Floats, ys: Floats) -> Bools | None:
    """Which pieces have a corner at an end. A curve of many points is taken to have none."""
    if not 2 < xs.shape[1] < _DENSE:
        return None
    moves = np.diff(xs + 1j * ys)
    corners = np.zeros(xs.shape, dtype=bool)
    corners[:, 1:-1] = np.abs(np.angle(moves[:, 1:] * moves[:, :-1].conj())) > _SLIGHT_TURN
    return (corners[:, :-1] | corners[:, 1:]).ravel()


def _dashes(context: PaintContext, xs: Floats, ys: Floats) -> Floats:
    """Straight dashes, evenly spaced along each stretch of curve between gaps."""
    found, px = [np.empty((0, 4))], context.theme.px
    for x, y in map(clipped_curve, xs, ys, [context.beyond_room()] * len(xs)):
        curve = x + 1j * y
        for stretch in np.split(curve, np.flatnonzero(np.isnan(curve))):
            if len(points := stretch[~np.isnan(stretch)]) > 1:
                along = np.concatenate([[0], np.abs(np.diff(points)).cumsum()])
                starts = np.arange(0, along[-1], px(_DASH_PERIOD))
                ends = np.interp(starts[:, None] + (0, px(_DASH)), along, points)
                found.append(ends.view(float))
    return np.concatenate(found)


def _barbs(ends: Floats, longest: float) -> list[Floats]:
    back = (ends[:, 0] - ends[:, 2]) + 1j * (ends[:, 1] - ends[:, 3])
    back *= np.minimum(0.45, longest / np.maximum(np.abs(back), 1e-9))
    tips = ends[:, 2:]
    turned = (back * np.exp(turn * 1j) for turn in (0.5, -0.5))
    return [np.column_stack([tips, tips[:, 0] + t.real, tips[:, 1] + t.imag]) for t in turned]
