"""A table that scrolls, sorts, copies and shares the plots' selection.

Qt asks a model seven questions about each cell that it paints, which is slow in Python. So the
cells in sight are painted here, as they are in an export, and QTableView does all the rest.
"""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QItemSelection, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QToolTip, QWidget

from mlexplorer.core.cell_text import as_text, for_spreadsheet
from mlexplorer.core.look import NO_ROWS
from mlexplorer.models.arrays import Ints
from mlexplorer.plotting.context import PaintContext
from mlexplorer.plotting.marks.listing import Cell, paint_cell
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Font, Opacity, Role, Theme, Weight

_MOST_COPIED = 500_000  # cells
_TEXT_ROLES = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole


@guarded
class TableModel(QAbstractTableModel):
    """A `row` counts in the table's own order, and a `line` in the order on screen."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.headers: Sequence[str] = ()
        self.count = 0
        self.numbers: Ints | None = None  # of the data's rows, if its rows are those
        self.order: Ints | None = None  # the row on each line
        self.sorted_by: int | None = None
        self.descending = False
        self.is_reshaping = False  # Qt then moves the selection, which is no choice of the user's

    def cell(self, row: int, column: int) -> Cell:
        raise NotImplementedError

    def holds_words(self, column: int) -> bool:
        raise NotImplementedError

    def sort_keys(self, column: int) -> Any:
        """A number for each row. NaN comes last."""
        raise NotImplementedError

    def exact_text(self, row: int, column: int) -> str:
        return self.cell(row, column).text

    def row_on(self, line: int) -> int:
        return line if self.order is None or line >= len(self.order) else int(self.order[line])

    def line_of(self, row: int) -> int:
        return row if self.order is None else int(np.argmax(self.order == row))

    def heading(self, column: int) -> str:
        return self.headers[column] + (" ▴", " ▾")[self.descending] * (column == self.sorted_by)

    @contextmanager
    def reshaping(self, headers: Sequence[str], count: int) -> Iterator[None]:
        """Around a change of content. Rows and columns come and go at the end, so that the view
        keeps its place. They go before and come after, since Qt asks about any cell meanwhile.
        """
        root, old, new = self.index(-1, -1), len(self.headers), len(headers)
        self.is_reshaping = True
        if count < self.count:
            self.beginRemoveRows(root, count, self.count - 1)
            self.count, self.order = count, None
            self.endRemoveRows()
        if new < old:
            self.beginRemoveColumns(root, new, old - 1)
            self.headers = self.headers[:new]
            self.endRemoveColumns()
        yield
        if count > self.count:
            self.beginInsertRows(root, self.count, count - 1)
            self.count = count
            self.endInsertRows()
        if new > old:
            self.beginInsertColumns(root, old, new - 1)
            self.headers = headers
            self.endInsertColumns()
        self.headers, self.is_reshaping = headers, False

    def sort_by(self, column: int | None, descending: bool = False) -> None:
        self.sorted_by, self.descending, self.order = column, descending, None
        if column is not None:
            keys = np.asarray(self.sort_keys(column), dtype=float)
            self.order = np.argsort(-keys if descending else keys, kind="stable")

    def rowCount(self, parent: Any = None) -> int:
        return self.count

    def columnCount(self, parent: Any = None) -> int:
        return len(self.headers)

    def data(self, index: Any, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in _TEXT_ROLES or role == Qt.ItemDataRole.EditRole:
            return self.exact_text(self.row_on(index.row()), index.column())
        return None

    def headerData(self, section: int, way: Qt.Orientation, role: int = 0) -> Any:
        is_named = role in _TEXT_ROLES and way == Qt.Orientation.Horizontal
        return self.headers[section] if is_named and section < len(self.headers) else None


@guarded
class Header(QHeaderView):
    """Its table paints it."""

    def __init__(self, way: Qt.Orientation, table: "TableView") -> None:
        super().__init__(way, table)
        self.pressed_at = QPointF()
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed_at = event.position()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # a second click, which turns the order round

    def paintEvent(self, event: QPaintEvent) -> None:
        if isinstance(table := self.parentWidget(), TableView):
            with QPainter(self.viewport()) as painter:
                painter.fillRect(event.rect(), table.theme.color(Role.CARD))
                table.paint_header(PaintContext(painter, table.theme), self)


@guarded
class TableView(QTableView):
    selected = Signal(object, bool)  # row numbers, and whether they add to the selection
    failed = Signal(object)

    def __init__(self, theme: Theme, model: type[TableModel], parent: QWidget | None) -> None:
        super().__init__(parent)
        self.theme, self.ruler = theme, PaintContext(QPainter(), theme)
        self.cells = model(self)
        self.chosen: int | None = None  # the row whose arithmetic is shown
        self.veiled = False
        self._selection: Ints = NO_ROWS  # the rows that are selected in the plots
        self._is_selecting = False
        self.setProperty("look", "table")
        self.headings = Header(Qt.Orientation.Horizontal, self)
        self.setHorizontalHeader(self.headings)
        self.setVerticalHeader(Header(Qt.Orientation.Vertical, self))
        self.setModel(self.cells)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setCornerButtonEnabled(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.horizontalHeader().sectionPressed.disconnect()  # which would select the column
        self.horizontalHeader().sectionEntered.disconnect()
        self.horizontalHeader().sectionClicked.connect(self.heading_clicked)

    def heading_clicked(self, column: int) -> None:
        """Rising, falling, and then in the table's own order again."""
        cells, again = self.cells, column == self.cells.sorted_by
        cells.sort_by(None if again and cells.descending else column, again)
        self.selectionModel().reset()
        self.scrollToTop()
        self.repaint_all()

    def repaint_all(self) -> None:
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.viewport().update()

    def show_selection(self, numbers: Ints) -> None:
        """A selection that was made elsewhere replaces the table's own, and comes into sight."""
        before, self._selection = self._selection, numbers
        if before is numbers or self.cells.numbers is None:
            return
        if not self._is_selecting:
            self.selectionModel().select(
                QItemSelection(), self.selectionModel().SelectionFlag.Clear
            )
            if len(lines := self._lines_selected_in_plots()):
                self.bring_into_sight(int(lines[0]))
        self.viewport().update()

    def bring_into_sight(self, line: int) -> None:
        self.updateGeometries()
        self.scrollTo(self.cells.index(line, max(self.columnAt(0), 0)))

    def selected_lines(self) -> Ints:
        spans = [np.arange(each.top(), each.bottom() + 1) for each in self.selected_ranges()]
        if len(spans) > 1:
            return np.unique(np.concatenate(spans))
        return spans[0] if spans else self._lines_selected_in_plots()

    def selected_rows(self) -> Ints:
        lines, order, numbers = self.selected_lines(), self.cells.order, self.cells.numbers
        lines = lines if numbers is None else lines[lines < len(numbers)]
        return lines if order is None else order[lines]

    def selected_columns(self) -> list[int]:
        spans = (range(each.left(), each.right() + 1) for each in self.selected_ranges())
        return sorted(set().union(*spans) or range(len(self.cells.headers)))

    def copy(self, whole: bool = False) -> None:
        """The selected cells, or else the whole table with its headings."""
        cells, columns = self.cells, self.selected_columns()
        rows: Any = self.selected_rows()
        if whole := whole or not len(rows):
            count = cells.count if cells.numbers is None else len(cells.numbers)
            rows, columns = map(cells.row_on, range(count)), list(range(len(cells.headers)))
        if (count if whole else len(rows)) * len(columns) > _MOST_COPIED:
            refusal = f"At most {_MOST_COPIED:,} cells can be copied. Select fewer."
            QToolTip.showText(self.mapToGlobal(self.rect().center()), refusal, self)
            return
        writer = csv.writer(text := io.StringIO(), "excel-tab", lineterminator="\n")
        writer.writerows([map(as_text, cells.headers)] * whole)
        writer.writerows([for_spreadsheet(cells.exact_text(r, c)) for c in columns] for r in rows)
        QGuiApplication.clipboard().setText(text.getvalue())

    def fill_menu(self, menu: QMenu) -> None:
        menu.addAction("&Copy", self.copy)
        menu.addAction("Copy the &whole table", lambda: self.copy(whole=True))

    def new_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        return menu

    def lines_in_sight(self) -> range:
        first, height = max(self.rowAt(0), 0), self.verticalHeader().defaultSectionSize()
        return range(first, min(first + self.viewport().height() // height + 1, self.cells.count))

    def columns_in_sight(self) -> range:
        last = self.columnAt(self.viewport().width() - 1)
        return range(max(self.columnAt(0), 0), last + 1 if last >= 0 else len(self.cells.headers))

    def paint_header(self, context: PaintContext, header: QHeaderView) -> None:
        for column in self.columns_in_sight():
            left, width = self.columnViewportPosition(column), self.columnWidth(column)
            self.paint_heading(context, column, QRectF(left, 0, width, header.height()))
        context.use(context.pen(Role.BORDER, Weight.HAIR))
        context.painter.drawLine(header.rect().bottomLeft(), header.rect().bottomRight())

    def paint_heading(self, context: PaintContext, column: int, box: QRectF) -> None:
        cell = Cell(self.cells.heading(column), Role.MUTED)
        paint_cell(context, cell, box, self.cells.holds_words(column), Font.SMALL_BOLD)

    def paint_backdrop(self, context: PaintContext) -> None:
        """What lies under the cells."""

    def paint_over_row(self, context: PaintContext, row: int, box: QRectF) -> None:
        if row == self.chosen:
            self._outline(context, box.adjusted(1, 1, -1, -1), Role.SELECTION)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.theme.color(Role.CARD))
            painter.setOpacity(Opacity.FAINT.value if self.veiled else 1)
            context = PaintContext(painter, self.theme)
            try:
                self.paint_backdrop(context)
                self._paint_cells(context)
            except Exception as error:
                self.failed.emit(error)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self.viewport().update()
        if self.selected_ranges() and not self.cells.is_reshaping:
            self.pass_on_selection()

    def pass_on_selection(self) -> None:
        if self.cells.numbers is not None:
            self._is_selecting = True
            self.selected.emit(self.cells.numbers[self.selected_rows()], False)
            self._is_selecting = False

    def takes_key(self, event: QKeyEvent) -> bool:
        """Whether the key is the table's, although a menu has it too."""
        return event.matches(QKeySequence.StandardKey.Copy)

    def event(self, event: QEvent) -> bool:
        is_asked = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if isinstance(event, QKeyEvent) and is_asked and self.takes_key(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() == Qt.Key.Key_Space:
            event.ignore()  # the window takes Space, to play or pause
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Turned off, since Qt would read every row at each key."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.fill_menu(menu := self.new_menu())
        menu.popup(event.globalPos())

    def selected_ranges(self) -> list[Any]:
        selection = self.selectionModel().selection()
        return [selection.at(n) for n in range(selection.count())]

    def _lines_selected_in_plots(self) -> Ints:
        numbers, order = self.cells.numbers, self.cells.order
        if numbers is None or not len(self._selection):
            return NO_ROWS
        return np.flatnonzero(
            np.isin(numbers if order is None else numbers[order], self._selection)
        )

    def _is_selected_in_plots(self, row: int) -> bool:
        numbers, selection = self.cells.numbers, self._selection
        if numbers is None or row >= len(numbers) or not len(selection):
            return False
        return bool(
            selection.take(selection.searchsorted(numbers[row]), mode="clip") == numbers[row]
        )

    def _paint_cells(self, context: PaintContext) -> None:
        cells, painter, tint = self.cells, context.painter, self.theme.color(Role.ACCENT_TINT)
        height, width = self.verticalHeader().defaultSectionSize(), self.viewport().width()
        columns = [
            (n, self.columnViewportPosition(n), self.columnWidth(n), cells.holds_words(n))
            for n in self.columns_in_sight()
        ]
        blocks = [(r.top(), r.bottom(), r.left(), r.right()) for r in self.selected_ranges()]
        for line in self.lines_in_sight():
            row, top = cells.row_on(line), self.rowViewportPosition(line)
            if self._is_selected_in_plots(row):
                shade = self.theme.color(Role.ACCENT, Opacity.WASH) if blocks else tint
                painter.fillRect(QRectF(0, top, width, height), shade)
            spans = [(left, right) for first, last, left, right in blocks if first <= line <= last]
            for column, left, length, is_words in columns:
                box = QRectF(left, top, length, height)
                if spans and any(first <= column <= last for first, last in spans):
                    painter.fillRect(box, tint)
                paint_cell(context, cells.cell(row, column), box, is_words)
            self.paint_over_row(context, row, QRectF(0, top, width, height))
        by_cell = self.selectionBehavior() == self.SelectionBehavior.SelectItems
        if by_cell and self.hasFocus() and (current := self.currentIndex()).isValid():
            box = QRectF(self.visualRect(current))
            self._outline(context, box.adjusted(1, 1, -1, -1), Role.ACCENT)

    def _outline(self, context: PaintContext, box: QRectF, ink: Role) -> None:
        context.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        context.use(context.pen(ink, Weight.THIN), ink, Opacity.WASH)
        context.painter.drawRoundedRect(box, 4, 4)
        context.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
