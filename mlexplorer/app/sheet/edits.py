"""Turns what the user does in the sheet into edits of the session's table."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from mlexplorer.app.session import Session
from mlexplorer.app.sheet.grid import SheetGrid
from mlexplorer.data import editing
from mlexplorer.data.table import Table
from mlexplorer.data.typed import typed_block, typed_points
from mlexplorer.models.arrays import Ints
from mlexplorer.problem import Problem
from mlexplorer.widgets.controls import Entry

_LONGEST_PASTE = 1_000_000  # characters


class SheetEdits(QObject):
    refused = Signal(str)

    def __init__(self, session: Session, grid: SheetGrid) -> None:
        super().__init__(grid)
        self._session, self._grid, self._cells = session, grid, grid.cells
        self.name_entry = Entry(look="cell")
        self.name_entry.setAccessibleName("The column’s name")
        self.name_entry.setParent(grid.horizontalHeader())
        self.name_entry.hide()
        self.name_entry.entered.connect(self._rename)
        self.name_entry.editingFinished.connect(self._end_naming)
        self._named = ""
        grid.cells.typed.connect(self._type)
        grid.pasted.connect(self.paste)
        grid.cleared.connect(self.clear)
        grid.role_clicked.connect(self._open_column_menu)
        grid.menu_opened.connect(self._fill_menu)

    @property
    def takes_back(self) -> bool:
        """Whether all the selected rows are left out already, or with none selected, any is."""
        rows, left_out = self._grid.selected_rows(), self._cells.sheet.table.left_out
        return bool(len(left_out) and np.isin(rows, left_out).all())

    def add_row(self) -> None:
        blank = editing.is_blank(self._cells.sheet.table)
        self._grid.go_to_cell(0 if blank else self._cells.count, [*self._grid.own_columns(), 0][0])

    def add_column(self) -> None:
        if self._apply(editing.with_new_column):
            self._grid.go_to_cell(
                max(self._grid.rowAt(0), 0), column := self._grid.own_columns()[-1]
            )
            self.ask_for_name(column)

    def leave_out(self) -> None:
        rows, takes_back = self._grid.selected_rows(), self.takes_back
        if len(rows) or takes_back:
            rows = rows if len(rows) else self._cells.sheet.table.left_out
            self._apply(editing.with_rows_left_out, rows, not takes_back)
        else:
            self.refused.emit("Select the rows to leave out, here or in a plot.")

    def delete_rows(self) -> None:
        if len(rows := self._grid.selected_rows()) and self._apply(editing.without_rows, rows):
            self._grid.selected.emit(rows[:0], False)  # the numbers are other rows' now

    def clear(self) -> None:
        self._fill("")

    def paste(self) -> None:
        text, blocks = QGuiApplication.clipboard().text(), self._grid.marked_blocks()
        if len(text) > _LONGEST_PASTE:
            self.refused.emit("That is too much for these cells. Use Paste data in the Edit menu.")
        elif text.strip():
            line = min((lines[0] for lines, _ in blocks), default=0)
            own = self._grid.own_columns()
            marked = [n for n in own if not blocks or any(n in columns for _, columns in blocks)]
            if marked or typed_points(text):
                self._enter(line, min(marked, default=0), text, is_pasted=True)
            else:
                self.refused.emit("These cells hold results. Paste into the table’s own columns.")

    def ask_for_name(self, column: int) -> None:
        grid, entry = self._grid, self.name_entry
        self._named, height = self._cells.headers[column], grid.horizontalHeader().height()
        entry.setGeometry(
            grid.columnViewportPosition(column), 0, grid.columnWidth(column), height // 2 + 2
        )
        entry.setText(self._named)
        entry.selectAll()
        entry.show()
        entry.setFocus()

    def _type(self, line: int, column: int, text: str) -> None:
        self._enter(line, column, text, is_pasted=False)

    def _enter(self, line: int, column: int, text: str, is_pasted: bool) -> None:
        block = typed_block(text) if is_pasted else [[text]]
        if points := typed_points(text):
            self._apply(editing.with_points, self._rows_from(line, len(points.places)), points)
        elif is_pasted and np.shape(block) == (1, 1) and self._marked_cells():
            self._fill(block[0][0])
        else:
            shown = [
                self._cells.places[n].position for n in self._grid.own_columns() if n >= column
            ]
            first_new, width = len(self._cells.sheet.table.columns), len(block[0])
            columns = [*shown, *range(first_new, first_new + width)][:width]
            self._apply(editing.with_block, self._rows_from(line, len(block)), columns, block)

    def _rows_from(self, line: int, count: int) -> Ints:
        return np.array([self._cells.row_on(n) for n in range(line, line + count)])

    def _marked_cells(self) -> list[tuple[Ints, list[int]]]:
        """Blocks of the table's own rows and columns."""
        count, places = len(self._cells.sheet.numbers), self._cells.places
        order = np.arange(count) if self._cells.order is None else self._cells.order
        blocks = (
            (order[lines.start : lines.stop], [places[n].position for n in columns])
            for lines, columns in self._grid.marked_blocks()
        )
        own = ((rows, [n for n in columns if n is not None]) for rows, columns in blocks)
        return [(rows, columns) for rows, columns in own if len(rows) and columns]

    def _fill(self, text: str) -> None:
        def filled(table: Table) -> Table:
            for rows, columns in blocks:
                table = editing.with_cells(table, rows, columns, [[text]])
            return table

        if blocks := self._marked_cells():
            self._apply(filled)

    def _rename(self, name: str) -> None:
        if (name := name.strip()) != self._named:
            self._apply(editing.with_column_name, self._named, name, renamed={self._named: name})

    def _end_naming(self) -> None:
        if self.name_entry.hasFocus():
            self._grid.setFocus()
        self.name_entry.hide()

    def _fill_menu(self, menu: QMenu) -> None:
        column = self._grid.currentIndex().column()
        if column >= 0:
            menu.addAction("S&ort by this column", partial(self._grid.sort_by, column))
        if not self._cells.is_editable:
            return
        menu.addAction("&Paste", self.paste)
        menu.addSeparator()
        menu.addAction(
            "&Take the rows back" if self.takes_back else "&Leave the rows out", self.leave_out
        )
        menu.addAction("&Delete the rows", self.delete_rows)
        if column in self._grid.own_columns():
            self._fill_column_menu(menu.addMenu("This colum&n"), column)

    def _open_column_menu(self, column: int) -> None:
        header = self._grid.horizontalHeader()
        self._fill_column_menu(menu := self._grid.new_menu(), column)
        corner = QPoint(self._grid.columnViewportPosition(column), header.height())
        menu.popup(header.mapToGlobal(corner))

    def _fill_column_menu(self, menu: QMenu, column: int) -> None:
        own = self._cells.own_column(column)
        assert own
        for role in own.possible_roles:
            action = menu.addAction(role.label)
            action.setCheckable(True)
            action.setChecked(role is own.role)
            if role is not own.role:
                action.triggered.connect(partial(self._run, editing.with_role, (own.name, role)))
        menu.addSeparator()
        menu.addAction("&Rename…", partial(self.ask_for_name, column))
        menu.addAction(
            "&Delete the column", partial(self._run, editing.without_column, (own.name,))
        )

    def _run(self, edit: Callable[..., Table], arguments: Any, checked: bool = False) -> None:
        self._apply(edit, *arguments)

    def _apply(
        self, edit: Callable[..., Table], *arguments: Any, renamed: Mapping[str, str] | None = None
    ) -> bool:
        if not self._cells.is_editable:
            return False
        try:
            self._session.edit_table(edit(self._cells.sheet.table, *arguments), renamed or {})
        except Problem as problem:
            self.refused.emit(str(problem))
            return False
        return True
