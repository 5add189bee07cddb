"""Shows what was understood of a file, with the means to correct it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtWidgets import QTableView, QWidget

from mlexplorer.app.bound_control import bound_control
from mlexplorer.app.dialogs import Dialog, Dialogs
from mlexplorer.app.opening.origin import Origin
from mlexplorer.app.worker import jobs
from mlexplorer.app.worker.client import Job
from mlexplorer.data.baskets import Baskets
from mlexplorer.data.layout import BASKET_LAYOUTS, DECIMALS, ENCODINGS, FOUND, SEPARATORS, Layout
from mlexplorer.data.table import Column, Table
from mlexplorer.data.texts import Texts
from mlexplorer.widgets.basics import ACROSS, DOWN, Dropdown, box, label, set_look
from mlexplorer.widgets.controls import Control
from mlexplorer.widgets.overrides import guarded

_COLUMN_SETTINGS = "x", "y", "column", "columns", "label", "names"
_OVERRIDES: dict[str, tuple[str, dict[Any, str]]] = {
    "separator": ("Separator", {name: name.capitalize() for name in SEPARATORS}),
    "decimal": ("Decimal mark", {name: name.capitalize() for name in DECIMALS}),
    "header": ("Header row", {0: "None"} | {n: f"Line {n}" for n in range(1, 51)}),
    "baskets": ("Basket layout", dict(BASKET_LAYOUTS)),
    "sheet": ("Sheet", {}),
    "encoding": ("Encoding", dict(ENCODINGS)),
}


@guarded
class _Cells(QAbstractTableModel):
    def __init__(
        self, headers: Sequence[str], numbers: Sequence[int], text: Callable[[int, int], str]
    ) -> None:
        super().__init__()
        self._headers, self._numbers, self._text = headers, numbers, text

    def rowCount(self, parent: Any = None) -> int:
        return len(self._numbers)

    def columnCount(self, parent: Any = None) -> int:
        return len(self._headers)

    def data(self, index: Any, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        shown = role == Qt.ItemDataRole.DisplayRole
        return self._text(index.row(), index.column())[:300] if shown else None

    def headerData(self, n: int, side: Qt.Orientation, role: int = 0) -> str | None:
        names = self._headers if side == Qt.Orientation.Horizontal else self._numbers
        # While a view changes its model, it still asks for the sections of the last one.
        return str(names[n]) if role == Qt.ItemDataRole.DisplayRole and n < len(names) else None


@guarded
class Preview(Dialog):
    """Every choice takes effect at once, in the topic behind it too."""

    reread = Signal(object)  # the origin, with another layout

    def __init__(self, dialogs: Dialogs, origin: Origin | None, outcome: object) -> None:
        super().__init__(dialogs, "Preview", (1040, 640))
        self._session, self._origin = self.workspace.session, origin
        px = self.theme.px
        self.status, self.view = label(wrap=True), QTableView()
        self.view.setAccessibleName("Cells")
        self.view.setWordWrap(False)
        self.view.setTabKeyNavigation(False)
        self.view.horizontalHeader().setDefaultSectionSize(px(140))
        self.view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.view.horizontalHeader().setStretchLastSection(True)
        self.view.verticalHeader().setDefaultSectionSize(px(32))
        self.overrides: dict[str, Dropdown] = {}
        top = box(ACROSS, *map(self._add_override, _OVERRIDES), None, spacing=px(12))
        self.controls: dict[str, Control] = {}
        self._picker = QWidget()
        self._picker.setFixedWidth(px(230))
        self._picked = box(
            DOWN, label("Columns in use", "heading"), None, spacing=px(9), on=self._picker
        )
        self.column.addLayout(top)
        self.column.addWidget(self.status)
        self.column.addLayout(box(ACROSS, self.view, self._picker, spacing=px(14)), 1)
        self.add_buttons({"Done": None})
        self.workspace.topic_opened.connect(self.close)
        self.workspace.data_forgotten.connect(self.close)
        self._session.changed.connect(self._show_columns)
        self.show_outcome(outcome)

    def _add_override(self, name: str) -> QWidget:
        dropdown = self.overrides[name] = Dropdown(self.theme)
        dropdown.setAccessibleName(_OVERRIDES[name][0])
        dropdown.setPlaceholderText("Choose")
        dropdown.setFixedWidth(
            self.theme.px(220 if name in ("baskets", "sheet", "encoding") else 150)
        )
        dropdown.activated.connect(partial(self._override, name))
        title = label(_OVERRIDES[name][0], "muted")
        box(DOWN, title, dropdown, spacing=self.theme.px(4), on=(pair := QWidget(self)))
        return pair

    def _override(self, name: str, row: int) -> None:
        assert self._origin
        chosen = {name: self.overrides[name].itemData(row)}
        layout = replace(FOUND if name == "sheet" else self._origin.layout, **chosen)
        self._origin = replace(self._origin, layout=layout)
        self.reread.emit(self._origin)

    def show_outcome(self, outcome: object) -> None:
        self._failed = not isinstance(outcome, Table | Baskets | Texts)
        set_look(self.status, "bad" if self._failed else "muted")
        if isinstance(outcome, Table | Baskets | Texts):
            of_columns = outcome.private_notices()
            summary = f"{outcome.name} ({outcome.summary})."
            self.status.setText(" ".join((summary, *outcome.notices, *of_columns)))
            chosen = self._origin.layout.encoding if self._origin else None  # ASCII fits them all
            layout = replace(outcome.layout, encoding=chosen or outcome.layout.encoding)
            self._show_cells(layout, _understood(outcome))
        elif isinstance(outcome, Exception) and self._origin:
            self.status.setText(str(outcome))
            self._show_cells(self._origin.layout, _Cells((), (), lambda row, column: ""))
            work = Origin.first_rows, self._origin
            self.workspace.worker.submit(
                Job("preview", jobs.call, work, self._show_raw, owner=self)
            )
        self._show_columns()

    def _show_raw(self, found: tuple[Layout, list[tuple[int, list[str]]]]) -> None:
        assert self._origin
        layout, rows = found
        width = max((len(cells) for _, cells in rows), default=0)
        cells = _Cells(
            [f"column {n + 1}" for n in range(width)],
            [line for line, _ in rows],
            lambda row, column: "".join(rows[row][1][column : column + 1]),
        )
        given = self._origin.layout
        self._show_cells(
            replace(given, separator=layout.separator, sheet=layout.sheet, sheets=layout.sheets),
            cells,
        )

    def _show_cells(self, layout: Layout, cells: _Cells) -> None:
        self.view.setModel(cells)
        self._cells = cells  # only now may the last one go
        baskets = bool(self._origin and "baskets" in self._origin.wanted)
        applies = {"separator": not layout.sheets, "decimal": not baskets, "header": True}
        applies |= {
            "baskets": baskets,
            "sheet": len(layout.sheets) > 1,
            "encoding": not layout.sheets,
        }
        if self._origin and not self._origin.has_cells:
            applies = {name: name == "encoding" for name in applies}
        for name, dropdown in self.overrides.items():
            dropdown.clear()
            for value, text in (_OVERRIDES[name][1] or {n: n for n in layout.sheets}).items():
                dropdown.addItem(text, value)
            dropdown.setCurrentIndex(dropdown.findData(getattr(layout, name)))
            if pair := dropdown.parentWidget():
                pair.setVisible(self._origin is not None and applies[name])

    def _show_columns(self) -> None:
        resolved, specs = self._session.resolved(), self._session.topic.specs
        usable = not self._failed and isinstance(resolved.settings.data, Table)
        for name in _COLUMN_SETTINGS:
            when = specs[name].when if name in resolved.types else None
            shown = bool(usable and when and when(resolved.settings))
            if shown and name not in self.controls:
                control = bound_control(self._session, self.workspace.notices, name, self.theme)
                self.controls[name] = control
                self._picked.insertWidget(len(self.controls), control)
            if name in self.controls:
                self.controls[name].setVisible(shown)
            if shown:
                self.controls[name].show_value(resolved.types[name], resolved.values[name])
        self._picker.setVisible(usable and bool(self.controls))


def _understood(data: Table | Baskets | Texts) -> _Cells:
    if isinstance(data, Texts):
        return _Cells(["text"], range(1, len(data.documents) + 1), lambda n, _: data.documents[n])
    if isinstance(data, Baskets):
        return _Cells(
            ["items"], range(1, data.count + 1), lambda row, _: ", ".join(data.names_in(row))
        )
    headers = [f"{column.name}\n{_type_of(column)}" for column in data.columns]
    return _Cells(
        headers,
        range(1, data.row_count + 1),
        lambda row, n: data.columns[n].text(row) or "(missing)",
    )


def _type_of(column: Column) -> str:
    return "not all numbers" if column.flaw else column.role.label
