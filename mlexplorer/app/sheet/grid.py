"""The sheet's table as it is seen and moved through: roles on top, row numbers at the left."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from typing import Any

from PySide6.QtCore import QEvent, QItemSelectionRange, QModelIndex, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QMenu,
    QStyledItemDelegate,
    QTableView,
    QWidget,
)

from mlexplorer.app.sheet.model import SheetModel
from mlexplorer.core.sheet import Sheet
from mlexplorer.plotting.context import PaintContext
from mlexplorer.plotting.marks.listing import Cell, paint_cell, row_heights
from mlexplorer.plotting.table_view import TableView
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Font, Opacity, Role, Theme, Weight

Key = Qt.Key
Hint = QAbstractItemDelegate.EndEditHint
Move = QTableView.CursorAction
_LEAST_WIDTH, _MOST_WIDTH = 76, 190  # of a column, in pixels at scale 1
_MEASURED_ROWS, _MEASURED_COLUMNS = 12, 100
_TYPING_MODIFIERS = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier
_ENTER = Key.Key_Return, Key.Key_Enter
_FAR_MOVES = Key.Key_Home, Key.Key_End, Key.Key_PageUp, Key.Key_PageDown


@guarded
class _CellDelegate(QStyledItemDelegate):
    """Enter takes the text at once. Qt would take it later, when the cell may be gone."""

    editor: QWidget  # the newest

    def createEditor(self, parent: QWidget, option: Any, index: Any) -> QWidget:
        self.editor = super().createEditor(parent, option, index)
        return self.editor

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if isinstance(event, QKeyEvent) and is_press and event.key() in _ENTER:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, Hint.SubmitModelCache)
            return True
        return super().eventFilter(editor, event)


@guarded
class SheetGrid(TableView):
    role_clicked = Signal(int)  # the column
    pasted = Signal()
    cleared = Signal()
    typing_ended = Signal()
    menu_opened = Signal(QMenu)
    cells: SheetModel

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, SheetModel, None)
        height = round(row_heights(self.ruler)[0]) + theme.px(5)
        self.is_presented = False
        self._tabbed_from: int | None = None  # the column that Enter goes back to
        self.setAccessibleName("Data sheet")
        self.verticalHeader().setDefaultSectionSize(height)
        self.horizontalHeader().setFixedHeight(2 * height - theme.px(6))
        self.horizontalHeader().setDefaultSectionSize(theme.px(_LEAST_WIDTH))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.AnyKeyPressed)
        self._delegate = _CellDelegate(self)
        self.setItemDelegate(self._delegate)

    @property
    def is_typing(self) -> bool:
        return self.state() == self.State.EditingState

    def show_sheet(self, sheet: Sheet, names: Collection[str] | None, is_editable: bool) -> None:
        """The cursor stays on its cell: the rows keep their order, and it follows its column."""
        if self.is_typing:  # in a table that has been replaced
            self.closeEditor(self._delegate.editor, Hint.RevertModelCache)
        cells, cursor = self.cells, self.currentIndex()
        place = cells.places[cursor.column()] if cursor.isValid() else None
        line, flag = cursor.row(), self.selectionModel().SelectionFlag
        selects = flag.ClearAndSelect if self.selectionModel().hasSelection() else flag.NoUpdate
        cells.show(sheet, names, is_editable, keeps_order=place is not None)
        if place and place in cells.places:
            index = cells.index(line, cells.places.index(place))
            if index.isValid() and index != self.currentIndex():
                with cells.reshaping(cells.headers, cells.count):  # the user chose no row
                    self.selectionModel().setCurrentIndex(index, selects)

    def fit_columns(self, may_shrink: bool) -> None:
        cells, ruler, px = self.cells, self.ruler, self.theme.px
        rows = [*range(min(cells.count, _MEASURED_ROWS)), *map(cells.row_on, self.lines_in_sight())]
        for column, name in enumerate(cells.headers[:_MEASURED_COLUMNS]):
            if may_shrink or not cells.own_column(column):
                widths = [ruler.text_width(cells.cell(row, column).text + "0") for row in rows]
                widths += [ruler.text_width(f"{name} ▾", Font.SMALL_BOLD)]
                widest = max(*widths, ruler.text_width(self._role(column).text)) + px(14)
                least = px(_LEAST_WIDTH) if may_shrink else self.columnWidth(column)
                self.setColumnWidth(column, round(max(min(widest, px(_MOST_WIDTH)), least)))
        widest = ruler.text_width("0" * len(f"{max(int(cells.sheet.numbers[-1]), 10):,}"))
        self.verticalHeader().setFixedWidth(round(widest) + px(14))

    def own_columns(self) -> list[int]:
        return [n for n, place in enumerate(self.cells.places) if place.position is not None]

    def marked_blocks(self) -> list[tuple[range, range]]:
        """The lines and columns of each selected block, or else of the cursor's cell."""
        cursor = self.currentIndex()
        blocks = self.selected_ranges() or [QItemSelectionRange(cursor)] * cursor.isValid()
        return [(range(b.top(), b.bottom() + 1), range(b.left(), b.right() + 1)) for b in blocks]

    def go_to_cell(self, line: int, column: int) -> None:
        index = self.cells.index(min(line, self.cells.count - 1), column)
        self.selectionModel().setCurrentIndex(
            index, self.selectionModel().SelectionFlag.ClearAndSelect
        )
        self.setFocus()

    def heading_clicked(self, column: int) -> None:
        """The name sorts, and the role under it opens the column's menu."""
        header = self.headings
        if header.pressed_at.y() > header.height() / 2 and self._has_menu(column):
            self.role_clicked.emit(column)
        else:
            super().heading_clicked(column)

    def sort_by(self, column: int) -> None:
        super().heading_clicked(column)

    def fill_menu(self, menu: QMenu) -> None:
        super().fill_menu(menu)
        self.menu_opened.emit(menu)

    def paint_header(self, context: PaintContext, header: QHeaderView) -> None:
        if header.orientation() == Qt.Orientation.Horizontal:
            super().paint_header(context, header)
            return
        numbers = self.cells.sheet.numbers if self.cells.count else ()
        for line in self.lines_in_sight():
            row = self.cells.row_on(line)
            text = f"{numbers[row]:,}" if row < len(numbers) else "+"
            box = QRectF(0, self.rowViewportPosition(line), header.width(), self.rowHeight(line))
            paint_cell(context, Cell(text, Role.MUTED), box, False)

    def paint_heading(self, context: PaintContext, column: int, box: QRectF) -> None:
        is_words, half = self.cells.holds_words(column), box.height() / 2
        if not self.cells.own_column(column):
            context.painter.fillRect(box, self.theme.color(Role.FIT, Opacity.WASH))
        name = Cell(self.cells.heading(column))
        paint_cell(context, name, box.adjusted(0, 2, 0, -half), is_words, Font.SMALL_BOLD)
        paint_cell(context, self._role(column), box.adjusted(0, half, 0, -4), is_words)

    def paint_backdrop(self, context: PaintContext) -> None:
        """The grid, and a tint behind the results."""
        lines, columns, painter = self.lines_in_sight(), self.columns_in_sight(), context.painter
        if not (lines and columns):
            return
        height = self.verticalHeader().defaultSectionSize()
        bottom = self.rowViewportPosition(lines[-1]) + height
        context.use(context.pen(Role.GRID, Weight.HAIR))
        for column in columns:
            left, width = self.columnViewportPosition(column), self.columnWidth(column)
            if not self.cells.own_column(column):
                painter.fillRect(left, 0, width, bottom, self.theme.color(Role.FIT, Opacity.WASH))
            painter.drawLine(right := left + width - 1, 0, right, bottom)
        for line in lines:
            top = self.rowViewportPosition(line)
            painter.drawLine(0, top + height - 1, right, top + height - 1)

    def paint_over_row(self, context: PaintContext, row: int, box: QRectF) -> None:
        if self.cells.is_left_out(row):
            context.use(context.pen(Role.MUTED, Weight.HAIR))
            right, middle = self.horizontalHeader().length(), round(box.center().y())
            context.painter.drawLine(0, middle, right, middle)

    def takes_key(self, event: QKeyEvent) -> bool:
        pastes = self.cells.is_editable and event.matches(QKeySequence.StandardKey.Paste)
        holds_files = pastes and QGuiApplication.clipboard().mimeData().hasUrls()
        is_plain = not event.modifiers() & ~_TYPING_MODIFIERS
        types = self.cells.is_editable and is_plain and event.text() > " "  # as B when presenting
        # When presenting these keys are the clicker's, and with Shift they take a step.
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        moves = event.key() in _FAR_MOVES and not (self.is_presented or shifted)
        return (pastes and not holds_files) or types or moves or super().takes_key(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, index = event.key(), self.currentIndex()
        if event.matches(QKeySequence.StandardKey.Paste):
            self.pasted.emit()
        elif key in (Key.Key_Delete, Key.Key_Backspace):
            self.cleared.emit()
        elif key in _ENTER:
            if self.cells.flags(index) & Qt.ItemFlag.ItemIsEditable:
                self.edit(index)
        elif key == Key.Key_Escape:  # Tab stays among the cells
            QWidget.focusNextPrevChild(self, True)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._tabbed_from = None
        super().mousePressEvent(event)

    def moveCursor(
        self, move: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Tab goes along the cells that can be typed in, and then on to the next row."""
        own, index = self.own_columns(), self.currentIndex()
        if move not in (Move.MoveNext, Move.MovePrevious) or not own:
            self._tabbed_from = None
            return super().moveCursor(move, modifiers)
        after, before = bisect_right(own, index.column()), bisect_left(own, index.column()) - 1
        down, place = divmod(after if move == Move.MoveNext else before, len(own))
        here = index.column() if index.column() in own else own[place]
        start = here if self._tabbed_from is None else self._tabbed_from
        self._tabbed_from = None if down else start
        return self.cells.index(index.row() + down, own[place])

    def closeEditor(self, editor: Any, hint: Hint) -> None:
        """As in a spreadsheet: Tab goes right, and Enter down, to where the tabbing began."""
        super().closeEditor(editor, Hint.NoHint)
        self.cells.apply_typed()
        self.typing_ended.emit()
        index = self.currentIndex()
        if hint == Hint.SubmitModelCache:
            column, self._tabbed_from = self._tabbed_from, None
            self.go_to_cell(index.row() + 1, index.column() if column is None else column)
        elif hint in (Hint.EditNextItem, Hint.EditPreviousItem):
            move = Move.MoveNext if hint == Hint.EditNextItem else Move.MovePrevious
            if (index := self.moveCursor(move, Qt.KeyboardModifier.NoModifier)).isValid():
                self.go_to_cell(index.row(), index.column())

    def _has_menu(self, column: int) -> bool:
        return self.cells.is_editable and self.cells.own_column(column) is not None

    def _role(self, column: int) -> Cell:
        if (own := self.cells.own_column(column)) is None:
            return Cell("Result", Role.MUTED)
        if self._has_menu(column):
            return Cell(f"{own.role.label} ▾", Role.ACCENT)
        return Cell(own.role.label, Role.MUTED)
