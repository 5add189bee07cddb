"""Bars, plain or stacked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from mlexplorer.widgets.marks.curves import paint_swatch
from mlexplorer.widgets.plot import Mark
from mlexplorer.widgets.stage import Anchor, Stage
from mlexplorer.widgets.theme import Font, Ink, Opacity


@dataclass(frozen=True, eq=False)
class Bars(Mark):
    """Bars centered on `at`, from `base` to `base + length`. Stack them by giving a base."""

    at: ArrayLike
    length: ArrayLike
    ink: Ink
    base: ArrayLike = 0.0
    width: ArrayLike = 0.8
    opacity: Opacity = Opacity.SOLID
    sideways: bool = False
    texts: Sequence[str] = ()  # one for each bar's end

    def paint(self, stage: Stage) -> None:
        at, length, base, width = np.broadcast_arrays(
            np.atleast_1d(self.at), self.length, self.base, self.width
        )
        across, along = (stage.py, stage.px) if self.sideways else (stage.px, stage.py)
        sides, ends = across([at - width / 2, at + width / 2]), along([base, base + length])
        xs, ys = (ends, sides) if self.sideways else (sides, ends)
        boxes = np.column_stack([xs.min(0), ys.min(0), np.ptp(xs, axis=0), np.ptp(ys, axis=0)])
        stage.use(fill=self.ink, opacity=self.opacity)
        thin = bool(np.any(np.ptp(sides, axis=0) < 4))  # wide ones look crisper without smoothing
        stage.painter.setRenderHint(QPainter.RenderHint.Antialiasing, thin)
        stage.rects(boxes[np.isfinite(length) & (length != 0)])
        stage.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

        gap = stage.theme.px(3)
        for text, middle, end, size in zip(
            self.texts, sides.mean(0), ends[1], length, strict=False
        ):
            sign = -1 if size < 0 else 1
            if self.sideways:
                place, anchor = QPointF(end + 2 * sign * gap, middle), Anchor((sign, 0))
            else:
                place, anchor = QPointF(middle, end - sign * gap), Anchor((0, -sign))
            if text:
                stage.label(text, place, anchor, self.ink, Font.SMALL_BOLD, shifts=1)

    def paint_key(self, stage: Stage, box: QRectF) -> None:
        paint_swatch(stage, box, self.ink, self.opacity)

    def numbers(self) -> dict[str, Any]:
        at, length = np.broadcast_arrays(np.atleast_1d(self.at), self.length)
        return {"y": at, "x": length} if self.sideways else {"x": at, "y": length}
