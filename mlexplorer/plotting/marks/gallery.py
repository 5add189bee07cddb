"""Small pictures in a grid, each with a caption, laid out to be as large as the plot allows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from mlexplorer.core.scene import Edit
from mlexplorer.core.wording import number
from mlexplorer.models.arrays import Floats
from mlexplorer.plotting.context import Anchor, PaintContext
from mlexplorer.plotting.marks.images import Box, cell_in, paint_pixels
from mlexplorer.plotting.marks.matrix import heat_colors, paint_ramp
from mlexplorer.plotting.plot import OF_AN_AREA, Drag, Gesture, Mark, Reading
from mlexplorer.widgets.theme import Ink, Role, Weight

_LEAST_GAP, _WIDEST_GAP = 7, 20  # pixels at scale 1
_GAP_SHARE = 0.2  # of a picture's side; a narrower gap reads as one of its own blank pixels
_LEAST_CAPTIONED = 20  # the side below which the pictures get the captions' room


class _Grid(NamedTuple):
    boxes: Floats  # (pictures, 4): left, top, width, height
    columns: int
    captioned: bool


@dataclass(frozen=True, eq=False)
class Gallery(Mark):
    """Pictures (count, height, width), colored as Heat colors its values. Needs no axes.

    The captions are left out where they do not all fit. Give the scale in the `label`.
    """

    has_cells = True

    pictures: Floats
    captions: Sequence[str] = ()
    high: float | None = None  # the value that gets the full ink; None is each picture's largest
    ink: Ink = Role.TRAINING
    negative: Ink = Role.TEST
    chosen: int | None = None  # the picture that gets a frame
    columns: int | None = None  # None makes the pictures largest
    box: Box | None = None  # None fills the plot, whose x and y run from 0 to 1 by default

    def grid(self, context: PaintContext) -> _Grid:
        room = context.rect(*self.box) if self.box else context.whole_area()
        if self.captions:
            grid = self._fitted(context, room, max(map(context.text_width, self.captions)))
            if len(grid.boxes) and grid.boxes[0, 3] >= context.theme.px(_LEAST_CAPTIONED):
                return grid
        return self._fitted(context, room, None)

    def paint(self, context: PaintContext) -> None:
        if not len(self.pictures):
            return
        grid = self.grid(context)
        high = self.high or np.nan_to_num(np.abs(self.pictures)).max(axis=(1, 2), keepdims=True)
        fractions = self.pictures / np.where(high > 0, high, 1)
        colors = heat_colors(context.theme, fractions, self.ink, self.negative)
        for pixels, box in zip(colors, grid.boxes, strict=True):
            paint_pixels(context, pixels, QRectF(*box))
        context.use(context.pen(Role.NOISE, Weight.HAIR))
        context.rects(grid.boxes + np.array([-0.5, -0.5, 1, 1]))
        if self.chosen is not None and 0 <= self.chosen < len(grid.boxes):
            context.use(context.pen(Role.SELECTION))
            context.painter.drawRect(QRectF(*grid.boxes[self.chosen]).adjusted(-1, -1, 1, 1))
        for caption, (left, top, width, height) in zip(self.captions, grid.boxes, strict=False):
            if grid.captioned:
                under = QPointF(left + width / 2, top + height + context.theme.px(2))
                context.text(caption, under, Anchor.BELOW, Role.MUTED)

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        paint_ramp(context, box, self.ink, self.negative if np.any(self.pictures < 0) else None)

    def read(self, context: PaintContext, at: QPointF) -> Reading | None:
        for n, box in enumerate(self.grid(context).boxes if len(self.pictures) else ()):
            if cell := cell_in(QRectF(*box), at, self.pictures.shape[1:]):
                row, column, rect = cell
                name = self.captions[n] if n < len(self.captions) else ""
                value = self.pictures[n, row, column]
                fields = {"pixel": f"row {row + 1}, column {column + 1}"}
                fields["value"] = "missing" if np.isnan(value) else number(value, 4)
                return Reading(
                    f"Image {n + 1}" + f": {name}" * bool(name), fields, rect, OF_AN_AREA
                )
        return None

    def numbers(self) -> dict[str, Any]:
        which, rows, columns = np.indices(self.pictures.shape).reshape(3, -1)
        named = {"caption": [self.captions[n] for n in which]} if self.captions else {}
        cells = {"row": rows, "column": columns, "value": self.pictures.ravel()}
        return {"image": which + 1} | named | cells

    def _fitted(self, context: PaintContext, room: QRectF, caption_width: float | None) -> _Grid:
        least = context.theme.px(_LEAST_GAP if len(self.pictures) <= 64 else _LEAST_GAP / 2)
        side = self._spaced(context, room, caption_width, least).boxes[:, 2].max(initial=0)
        gap = min(max(_GAP_SHARE * side, least), context.theme.px(_WIDEST_GAP))
        return self._spaced(context, room, caption_width, gap)

    def _spaced(
        self, context: PaintContext, room: QRectF, caption_width: float | None, gap: float
    ) -> _Grid:
        count, height, width = self.pictures.shape
        under = 0 if caption_width is None else context.line_height() + context.theme.px(1)
        columns = np.array([self.columns]) if self.columns else np.arange(max(count, 1)) + 1
        rows = np.maximum(-(-count // columns), 1)
        across, down = (room.width() + gap) / columns - gap, (room.height() + gap) / rows - gap
        units = np.minimum(across / width, (down - under) / height)
        units[across < (caption_width or 0)] = 0
        best = int(units.argmax())
        size = np.maximum(np.floor(units[best] * np.array([width, height])), 1)
        pitch = np.array([max(size[0], caption_width or 0), size[1] + under]) + gap
        places = np.column_stack(np.divmod(np.arange(count), columns[best])[::-1])
        middle = np.array(room.center().toTuple()) - (0, under / 2)
        centers = middle + (places - (np.array([columns[best], rows[best]]) - 1) / 2) * pitch
        boxes = np.column_stack([np.rint(centers - size / 2), np.tile(size, (count, 1))])
        return _Grid(boxes, int(columns[best]), caption_width is not None)


@dataclass(frozen=True, eq=False)
class GalleryPick(Gesture):
    """Click one of a gallery's pictures. `choose` gets its index."""

    cursor = Qt.CursorShape.PointingHandCursor

    gallery: Gallery
    choose: Callable[[int], Edit | None]

    def only_clicks(self, context: PaintContext, at: QPointF, zoomed: bool) -> bool:
        return zoomed

    def place(self, context: PaintContext) -> QPointF:
        return QRectF(*self.gallery.grid(context).boxes[self._current]).center()

    def grab(self, context: PaintContext, at: QPointF) -> Drag | None:
        boxes = self.gallery.grid(context).boxes
        centers = boxes[:, :2] + boxes[:, 2:] / 2

        def distances(to: QPointF) -> Floats:
            return np.abs(centers - np.array(to.toTuple())).max(axis=1)

        if distances(at).min() > boxes[0, 2:].max() / 2 + context.theme.px(_WIDEST_GAP / 2):
            return None
        return lambda to: self.choose(int(distances(to).argmin()))

    def nudge(self, context: PaintContext, right: int, down: int) -> Edit | None:
        index = self._current + right + down * self.gallery.grid(context).columns
        return self.choose(min(max(index, 0), len(self.gallery.pictures) - 1))

    @property
    def _current(self) -> int:
        return min(max(self.gallery.chosen or 0, 0), len(self.gallery.pictures) - 1)
