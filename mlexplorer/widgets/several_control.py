"""The control for choosing several of many, such as a table's columns."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QBoxLayout, QListWidget, QListWidgetItem

from mlexplorer.core.kinds import Several
from mlexplorer.widgets.basics import ACROSS, DOWN, box, button
from mlexplorer.widgets.controls import Control

_ROWS_SHOWN = 5


class SeveralControl(Control):
    def build(self) -> QBoxLayout:
        self._kind = Several({})
        self._chosen: tuple[Any, ...] = ()
        self.list = QListWidget()
        self.list.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setUniformItemSizes(True)
        self.list.itemChanged.connect(self._toggled)
        self.named(self.list)
        self.all = button("All", self._choose_all, "link", "Tick all, or as few as will do.")
        top = box(ACROSS, self.title, self.all)
        top.setStretch(0, 1)
        return box(DOWN, top, self.list, spacing=self.theme.px(3))

    def display(self, kind: Several, value: tuple[Any, ...]) -> None:
        with QSignalBlocker(self.list):
            if kind.options != self._kind.options:
                self.list.clear()
                self.list.addItems(list(kind.options.values()))
            self._kind, self._chosen, ticked = kind, value, set(value)
            for row, option in enumerate(kind.options):
                state = Qt.CheckState.Checked if option in ticked else Qt.CheckState.Unchecked
                self.list.item(row).setCheckState(state)
        self.list.ensurePolished()
        rows = len(kind.options) if len(kind.options) <= _ROWS_SHOWN else _ROWS_SHOWN + 0.5
        self.list.setFixedHeight(round(rows * self.list.sizeHintForRow(0)) + 4)
        self.title.setText(f"{self.spec.label}: {len(value):,} of {len(kind.options):,}")
        self.all.setText("All" if len(value) < len(kind.options) else "Fewest")

    def _toggled(self, item: QListWidgetItem) -> None:
        option = list(self._kind.options)[self.list.row(item)]
        others = [each for each in self._chosen if each != option]
        self.propose([*others, option] if item.checkState() == Qt.CheckState.Checked else others)

    def _choose_all(self) -> None:
        options = list(self._kind.options)
        self.propose(options if len(self._chosen) < len(options) else options[: self._kind.least])
