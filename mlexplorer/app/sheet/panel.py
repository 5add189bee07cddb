"""The side panel that holds the data sheet."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy

from mlexplorer.app.dialogs import Dialogs
from mlexplorer.app.exporting.dialog import save_rows
from mlexplorer.app.sheet.edits import SheetEdits
from mlexplorer.app.sheet.grid import SheetGrid
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.look import NO_ROWS, RowResults
from mlexplorer.core.sheet import Sheet
from mlexplorer.core.table_edits import why_unusable
from mlexplorer.data.editing import BLANK, is_blank
from mlexplorer.data.table import Table
from mlexplorer.models.arrays import Ints
from mlexplorer.widgets.basics import ACROSS, DOWN, box, button, label, set_look

_HOW_TO_BEGIN = "Type numbers, or paste cells or points such as (1, 1), (1.5, 2) or A(1, 1)."
_HOW_TO_EDIT = "Type or paste in the cells. A click on a name sorts; a click on a role changes it."


class SheetPanel(QFrame):
    def __init__(self, workspace: Workspace, dialogs: Dialogs) -> None:
        super().__init__()
        self._workspace, self._session, px = workspace, workspace.session, workspace.theme.px
        self._shown: tuple[object, ...] = ()
        self._sheet: Sheet | None = None
        self._refused_in: Table | None = None
        self.setProperty("look", "card")
        self._dialogs = dialogs
        self.grid = SheetGrid(workspace.theme)
        self.edits = edits = SheetEdits(self._session, self.grid)
        self.title, self.size_label = label(look="heading"), label(look="small")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.status = label(look="small", wrap=True)
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.status.setFixedHeight(round(2 * self.grid.ruler.line_height()) + px(4))
        self.add_row = button("Add row", edits.add_row, "chip", "Go to the empty row at the end.")
        self.add_column = button("Add column", edits.add_column, "chip")
        self.leave_out = button(
            "Leave out",
            edits.leave_out,
            "chip",
            "Compute without the selected rows, or with them again.",
        )
        self.save = button("Save…", self._save, "chip", "Save the table with results, as CSV.")
        self._editing = self.add_row, self.add_column, self.leave_out
        (top := box(ACROSS, self.title, self.size_label, spacing=px(8))).setStretch(0, 1)
        buttons = box(ACROSS, *self._editing, None, self.save, spacing=px(4))
        column = box(DOWN, top, buttons, self.status, self.grid, spacing=px(8), on=self)
        column.setContentsMargins(px(12), px(11), px(12), px(8))
        column.setStretch(3, 1)
        column.addStretch(0)
        self.grid.selected.connect(self._select)
        self.grid.typing_ended.connect(self.refresh, Qt.ConnectionType.QueuedConnection)
        self.grid.failed.connect(self._session.fail, Qt.ConnectionType.QueuedConnection)
        edits.refused.connect(self._show_refusal)

    def refresh(self) -> None:
        session, workspace = self._session, self._workspace
        self.grid.is_presented = workspace.is_presenting
        data, state = session.scene.draft or session.resolved().settings.data, session.view_state
        shown = data, state, workspace.curtain, bool(session.problem)
        # New results may move rows and columns, so they wait while a cell is being typed in.
        if shown != self._shown and not (self.grid.is_typing and data == self._shown[0]):
            self._shown = shown
            self._show(session.sheet())
        if self._sheet:
            looked_at = None if session.scene.draft else workspace.view_state()
            self.grid.show_selection(looked_at.selected if looked_at else NO_ROWS)
            self.leave_out.setText("Take back" if self.edits.takes_back else "Leave out")

    def _show(self, sheet: Sheet | None) -> None:
        session, before, self._sheet = self._session, self._sheet, sheet
        sources = session.topic.sources(session.topic.part_of(session.scene)).values()
        is_editable = sheet is not None and any(Table in each.accepts for each in sources)
        for each in self._editing:
            each.setVisible(is_editable)
        for shown in (self.grid, self.save, self.size_label):
            shown.setVisible(sheet is not None)
        if sheet is None:
            self._refused_in = None
            self.title.setText("Data")
            self._say("This data is no table. Choose another source or part, or open a table.")
            return
        if self._workspace.curtain or (session.outdated and not sheet.results.columns and before):
            # The columns stay, so that nothing shifts until the results are there.
            names = (before if before and session.outdated else sheet).results.columns
            blank = RowResults(NO_ROWS, dict.fromkeys(names, NO_ROWS))
            self._sheet = sheet = replace(sheet, results=blank)
        table, headers = sheet.table, self.grid.cells.headers
        self.grid.show_sheet(sheet, self._public_columns(table), is_editable)
        is_new = not before or before.table != table or headers != self.grid.cells.headers
        self.grid.fit_columns(may_shrink=is_new)
        names_before = {column.name for column in before.table.columns} if before else set()
        if names_before.isdisjoint(column.name for column in table.columns):  # and so not an edit
            self.grid.selectionModel().reset()
            self.grid.scrollToTop()
        self.grid.repaint_all()
        self.title.setText(self._name_of(table))
        left_out = f", {len(table.left_out):,} left out" * bool(len(table.left_out))
        self.size_label.setText(f"{table.row_count:,} × {len(table.columns):,}{left_out}")
        if table == self._refused_in:
            return  # new results must not wipe out a refusal
        self._refused_in = None
        if session.scene.draft and not is_blank(table):
            self._say(why_unusable(session.topic, session.scene, table))
        else:
            self._say(_HOW_TO_BEGIN if session.scene.draft else _HOW_TO_EDIT * is_editable)
        if table == BLANK:
            self.grid.go_to_cell(0, 0)

    def _public_columns(self, table: Table) -> set[str] | None:
        """The class sees the columns that the scene uses, and those still to be typed in."""
        session, resolved = self._session, self._session.resolved()
        is_scenes = table == resolved.settings.data
        if not self._workspace.theme.projected or (table.is_typed and not is_scenes):
            return None
        empty = {column.name for column in table.with_all_rows.columns if column.is_empty}
        return session.topic.used_columns(resolved) | empty

    def _name_of(self, table: Table) -> str:
        session, resolved = self._session, self._session.resolved()
        if own := session.own_data():
            return own.name
        sources = session.topic.sources(resolved.settings.part)
        return next((each.text(resolved.values[n]) for n, each in sources.items()), table.name)

    def _select(self, rows: Ints) -> None:
        if not self._session.scene.draft:  # whose rows are not those in the plots
            self._workspace.selection.select(rows)

    def _say(self, text: str, look: str = "small") -> None:
        self.status.setText(text)
        set_look(self.status, look)

    def _show_refusal(self, text: str) -> None:
        self._refused_in = self._sheet.table if self._sheet else None
        self._say(text, "bad")

    def _save(self) -> None:
        save_rows(self._dialogs)
