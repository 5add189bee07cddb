"""The heat maps of tf, idf and their product, side by side, with a row for each term."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from mlexplorer import api as ml
from mlexplorer.topics.tfidf.experiment import IDF_KNOWN, MULTIPLIED, SCALED, Page


class _Layout(NamedTuple):
    rows: list[int]  # of the page, from the top
    maps: tuple[QRectF, ...]  # tf, idf, product

    def cell(self, which: int, row: int, column: int, columns: int) -> QRectF:
        box = self.maps[which]
        width, height = box.width() / columns, box.height() / len(self.rows)
        return QRectF(box.left() + column * width, box.top() + row * height, width, height)


@dataclass(frozen=True, eq=False)
class Product(ml.Mark):
    page: Page
    stage: int
    term: str
    column: int

    def layout(self, context: ml.PaintContext) -> _Layout:
        """As many of the page's terms as have room, the chosen one among them."""
        page, area, line, px = self.page, context.area, context.line_height(), context.theme.px
        height = max(area.height() - 2.5 * line, line)
        rows = list(range(min(len(page.terms), max(int(height / (1.12 * line)), 1))))
        if (chosen := page.terms.index(self.term)) not in rows:
            rows[-1] = chosen
        rows.sort(key=lambda row: page.places[row])
        widest = max(context.text_width(term, ml.Font.SMALL_BOLD) for term in page.terms)
        names = px(20) * np.ceil(min(widest, area.width() / 5) / px(20)) + px(8)
        gap, middle = px(24), px(44)
        width = max((area.width() - names - 2 * gap - middle) / 2, 1)
        left, top = area.left() + names, area.top() + 2.5 * line
        tf = QRectF(left, top, width, min(height, 2.2 * line * len(rows)))
        idf = QRectF(left + width + gap, top, middle, tf.height())
        return _Layout(rows, (tf, idf, tf.translated(width + middle + 2 * gap, 0)))

    def paint(self, context: ml.PaintContext) -> None:
        page, layout, line = self.page, self.layout(context), context.line_height()
        chosen = layout.rows.index(page.terms.index(self.term))
        for position, row in enumerate(layout.rows):
            at = layout.cell(0, position, 0, 1)
            font = ml.Font.SMALL_BOLD if position == chosen else ml.Font.SMALL
            end = QPointF(at.left() - context.theme.px(6), at.center().y())
            width = at.left() - context.area.left()
            context.text(page.terms[row], end, ml.Anchor.LEFT, font=font, width=width)
        product = "tf · idf, normalized" if self.stage == SCALED else "tf · idf"
        maps = (
            ("tf, by document", page.tf, ml.Role.TRAINING, True),
            ("idf", page.idf[:, None], ml.Role.VARIANCE, self.stage >= IDF_KNOWN),
            (product, page.weights, ml.Role.FIT, self.stage >= MULTIPLIED),
        )
        for which, (name, values, ink, known) in enumerate(maps):
            box = layout.maps[which]
            present = page.tf > 0 if which != 1 else True
            shown = np.where(present & known, values, np.nan)[layout.rows]
            rows, columns = shown.shape
            grid = replace(context, area=box, x=ml.Axis("", 0, columns), y=ml.Axis("", rows, 0))
            high = float(values.max()) or 1
            low = -0.3 * high * (which != 1)  # so that a small count does not look absent
            ml.Heat(shown, high, ink, write=_short, low=low).paint(grid)
            heading = QPointF(box.center().x(), box.top() - 1.25 * line)
            context.text(name, heading, ml.Anchor.ABOVE, ink, ml.Font.SMALL_BOLD)
            if which:
                sign = QPointF(box.left() - context.theme.px(12), box.center().y())
                context.text("×="[which - 1], sign, font=ml.Font.CAPTION)
            if which != 1:
                self._number_documents(grid)
            context.use(context.pen(ml.Role.SELECTION, ml.Weight.NORMAL))
            column = self.column if which != 1 else 0
            context.painter.drawRect(layout.cell(which, chosen, column, columns))

    def read(self, context: ml.PaintContext, at: QPointF) -> ml.Reading | None:
        page, layout = self.page, self.layout(context)
        for which, box in enumerate(layout.maps):
            shape = len(layout.rows), 1 if which == 1 else len(page.documents)
            if cell := ml.cell_in(box, at, shape):
                row, column = layout.rows[cell[0]], cell[1]
                title, values = f"“{page.terms[row]}”", {"idf": page.idf[row]}
                if which != 1:
                    title += f" in document {page.documents[column] + 1:,}"
                    values = {"tf": page.tf[row, column]} | values
                    if self.stage >= MULTIPLIED:
                        values["weight"] = page.weights[row, column]
                fields = {name: ml.number(value, 4) for name, value in values.items()}
                return ml.Reading(title, fields, cell[2], ml.OF_AN_AREA)
        return None

    def numbers(self) -> dict[str, Any]:
        rows, columns = np.indices(self.page.tf.shape).reshape(2, -1)
        return {
            "term": [self.page.terms[row] for row in rows],
            "document": self.page.documents[columns] + 1,
            "tf": self.page.tf.ravel(),
            "idf": self.page.idf[rows],
        } | ({"weight": self.page.weights.ravel()} if self.stage >= MULTIPLIED else {})

    def _number_documents(self, grid: ml.PaintContext) -> None:
        numbers = self.page.documents + 1
        needed = grid.text_width(str(numbers[-1])) + 2
        every = int(np.ceil(needed * len(numbers) / grid.area.width()))
        columns = np.arange(self.column % every, len(numbers), every)
        above, top = [], grid.area.top() - 2
        for n, x in zip(columns.tolist(), grid.px(columns + 0.5).tolist(), strict=True):
            ink = ml.Role.TEXT if n == self.column else ml.Role.MUTED
            above.append((str(numbers[n]), x, top, ink))
        ml.write_many(grid, above, ml.Anchor.ABOVE, ml.Font.SMALL)


@dataclass(frozen=True, eq=False)
class CellPicker(ml.Gesture):
    cursor = Qt.CursorShape.PointingHandCursor

    product: Product

    def place(self, context: ml.PaintContext) -> QPointF:
        layout, row = self._chosen(context)
        return layout.cell(2, row, self.product.column, len(self.product.page.documents)).center()

    def grab(self, context: ml.PaintContext, at: QPointF) -> ml.Drag | None:
        layout, columns = self.product.layout(context), len(self.product.page.documents)
        row = int((at.y() - layout.maps[0].top()) * len(layout.rows) // layout.maps[0].height())
        if not (context.area.contains(at) and 0 <= row < len(layout.rows)):
            return None
        inside = (
            int((at.x() - box.left()) * columns / box.width())
            for box in layout.maps[::2]
            if box.contains(at)
        )
        column = min(next(inside, self.product.column), columns - 1)
        return lambda to: self._edit(layout.rows[row], column)

    def nudge(self, context: ml.PaintContext, right: int, down: int) -> ml.Edit | None:
        layout, row = self._chosen(context)
        row = min(max(row + down, 0), len(layout.rows) - 1)
        return self._edit(layout.rows[row], self.product.column + right)

    def _chosen(self, context: ml.PaintContext) -> tuple[_Layout, int]:
        layout = self.product.layout(context)
        return layout, layout.rows.index(self.product.page.terms.index(self.product.term))

    def _edit(self, row: int, column: int) -> ml.Edit:
        document = int(self.product.page.documents[0]) + column + 1
        return {"term": self.product.page.terms[row][:200], "document": document}


def _short(value: float) -> str:
    return ml.number(round(value, 1), 2) if value >= 1 or value == 0 else f"{value:.2f}".lstrip("0")
