"""Bars, plain or stacked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from mlexplorer.models.arrays import Floats
from mlexplorer.plotting.context import Anchor, PaintContext
from mlexplorer.plotting.marks.curves import paint_swatch
from mlexplorer.plotting.plot import REACH, Mark, Reading
from mlexplorer.widgets.theme import Font, Ink, Opacity, Role, Weight


@dataclass(frozen=True, eq=False)
class Bars(Mark):
    """Bars centered on `at`, from `base` to `base + length`. Stack them by giving a base."""

    moves = "at", "length", "base"
    key_fields = "ink", "opacity"
    has_ghost = True

    at: ArrayLike
    length: ArrayLike
    ink: Ink
    base: ArrayLike = 0.0
    width: ArrayLike = 0.8
    opacity: Opacity = Opacity.SOLID
    sideways: bool = False
    texts: Sequence[str] = ()  # one for each bar's end
    names: Sequence[str] = ()  # one for each bar, for the read-out

    def paint(self, context: PaintContext) -> None:
        boxes, sides, ends, length = self._pixels(context)
        context.use(fill=self.ink, opacity=self.opacity)
        thin = (boxes[:, 2 + self.sideways] < 4).any()  # wide ones look crisper without smoothing
        context.painter.setRenderHint(QPainter.RenderHint.Antialiasing, bool(thin))
        context.rects(boxes[np.isfinite(length) & (length != 0)])
        context.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

        gap = context.theme.px(3)
        for text, (near, far), end, size in zip(self.texts, sides.T, ends[1], length, strict=False):
            middle = (near + far) / 2
            sign = -1 if size < 0 else 1
            if self.sideways:
                place, anchor = QPointF(end + 2 * sign * gap, middle), Anchor((sign, 0))
            else:
                place, anchor = QPointF(middle, end - sign * gap), Anchor((0, -sign))
            if text:
                context.label(text, place, anchor, self.ink, Font.SMALL_BOLD, shifts=1)

    def paint_outlines(self, context: PaintContext) -> None:
        boxes, _, _, length = self._pixels(context)
        context.use(
            context.pen(Role.TEXT, Weight.THIN if len(boxes) <= 40 else Weight.HAIR, Opacity.HALF)
        )
        context.rects(boxes[np.isfinite(length) & (length != 0)])

    def read(self, context: PaintContext, at: QPointF) -> Reading | None:
        """A short bar is also read from beyond its end."""
        boxes, sides, ends, length = self._pixels(context)
        across, along = (at.y(), at.x()) if self.sideways else (at.x(), at.y())
        aside = np.abs(across - sides.mean(axis=0)) - np.abs(sides[1] - sides[0]) / 2
        beyond = np.abs(along - ends.mean(axis=0)) - np.abs(ends[1] - ends[0]) / 2
        gaps = np.where(
            np.isfinite(length), np.maximum(aside, 0) * 4 + np.maximum(beyond, 0), np.inf
        )
        if not gaps.min(initial=np.inf) <= 2 * context.theme.px(REACH):
            return None
        n = int(gaps.argmin())
        place = float(np.broadcast_to(np.asarray(self.at, float), length.shape)[n])
        values = (length[n], place) if self.sideways else (place, length[n])
        title = self.names[n] if len(self.names) else self.label
        return Reading(title, context.written_values(*values), QRectF(*boxes[n]), gaps[n] + REACH)

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        paint_swatch(context, box, self.ink, self.opacity)

    def numbers(self) -> dict[str, Any]:
        at, length = np.broadcast_arrays(np.atleast_1d(self.at), self.length)
        return {"y": at, "x": length} if self.sideways else {"x": at, "y": length}

    def _pixels(self, context: PaintContext) -> tuple[Floats, Floats, Floats, Floats]:
        """The boxes (n, 4), their two sides and two ends (2, n), and the lengths in data units."""
        edges = np.empty((4, np.broadcast(self.at, self.length, self.base, self.width).size))
        half = np.divide(self.width, 2)
        edges[0], edges[1] = np.subtract(self.at, half), np.add(self.at, half)
        edges[2], edges[3] = self.base, np.add(self.base, self.length)
        across, along = (context.py, context.px) if self.sideways else (context.px, context.py)
        sides, ends = across(edges[:2]), along(edges[2:])
        first, second = np.array([ends, sides] if self.sideways else [sides, ends]).swapaxes(0, 1)
        boxes = np.concatenate([np.minimum(first, second), np.abs(second - first)]).T
        return boxes, sides, ends, edges[3] - edges[2]
