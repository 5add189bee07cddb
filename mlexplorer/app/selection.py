"""The selected rows of each data set. Topics that show the same data share them."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, Signal

from mlexplorer.core.engine import ViewState
from mlexplorer.core.look import NO_ROWS
from mlexplorer.data.dataset import Dataset
from mlexplorer.models.arrays import Ints


class Selection(QObject):
    changed = Signal()

    def __init__(self, on_screen: Callable[[], ViewState | None]) -> None:
        super().__init__()
        self._on_screen = on_screen
        self._by_data: dict[object, Ints] = {}

    def rows_in(self, state: ViewState) -> Ints:
        return self._by_data.get(state.data_key, NO_ROWS)

    def select(self, rows: Ints, toggles: bool = False) -> None:
        if state := self._on_screen():
            before = self.rows_in(state) if toggles else NO_ROWS
            self._by_data[state.data_key] = np.setxor1d(before, rows, assume_unique=True)
            self.changed.emit()

    def clear(self, data: Dataset) -> None:
        if self._by_data.pop((data.KIND, data.name), None) is not None:
            self.changed.emit()

    def forget(self) -> None:
        self._by_data = {}
