"""A listing as the window shows it: a real table in its plot's card."""

from functools import lru_cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from mlexplorer.core.cell_text import sort_key
from mlexplorer.models.arrays import Floats
from mlexplorer.plotting.marks.listing import Cell, Listing, fitted_widths, row_heights
from mlexplorer.plotting.plot import looks_same
from mlexplorer.plotting.table_view import TableModel, TableView
from mlexplorer.widgets.basics import no_mnemonic
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Theme


class _ListingModel(TableModel):
    listing: Listing

    def show(self, listing: Listing) -> None:
        kept = self.sorted_by if listing.headers == self.headers else None
        with self.reshaping(listing.headers, listing.count):
            self.listing, self.numbers = listing, listing.rows
            self.cells_of = lru_cache(maxsize=256)(listing.cells_of)
        if listing.sort:
            self.sorted_by, self.descending, self.order = listing.sorted_by, True, None
        else:
            self.sort_by(kept, self.descending)

    def shows(self, listing: Listing) -> bool:
        is_whole = len(listing.near) == listing.count
        return listing is self.listing or (is_whole and looks_same(listing, self.listing))

    def cell(self, row: int, column: int) -> Cell:
        return self.cells_of(row)[column]

    def holds_words(self, column: int) -> bool:
        return column < self.listing.words

    def sort_keys(self, column: int) -> Any:
        if self.listing.sort_keys:
            return self.listing.sort_keys(column)
        texts = [self.listing.cells_of(row)[column].text for row in range(self.count)]
        distinct = sorted(set(texts), key=lambda t: sort_key(t, not self.holds_words(column)))
        ranks = {text: rank if text else np.nan for rank, text in enumerate(distinct)}
        return [ranks[text] for text in texts]


@guarded
class ListingView(TableView):
    edited = Signal(object, object)
    cells: _ListingModel

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(theme, _ListingModel, parent)
        self._is_live = True
        self._choosing = object()  # the gesture that makes a series of choices one undo
        self._headings: object = None  # as they were last painted
        self._needed: Floats = np.zeros(0)  # widths only grow, so that the columns hold still
        self.verticalHeader().hide()
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.clicked.connect(lambda: self.pass_on_selection())  # it may be selected already
        self.verticalScrollBar().valueChanged.connect(lambda: self._fit_columns())

    def show_listing(self, listing: Listing, area: QRect, is_live: bool) -> None:
        """A pinned listing is not live: it makes no edits."""
        if self.isVisible() and area == self.geometry() and self.cells.shows(listing):
            self.cells.listing = listing  # it looks the same, but its cells may make other edits
            return
        if listing.headers != self.cells.headers or area.size() != self.size():
            self._needed = np.zeros(len(listing.headers))
        self._is_live = is_live
        self.cells.show(listing)
        self.setGeometry(area)
        least, most = row_heights(self.ruler)
        height = int(min(max(area.height() / (listing.count + 1), least), most))
        if height != self.horizontalHeader().maximumHeight():
            self.horizontalHeader().setFixedHeight(height)
            self.verticalHeader().setDefaultSectionSize(height)
        self.show()
        if listing.chosen != self.chosen:
            self.chosen = listing.chosen
            self._follow_chosen()
        self._fit_columns()
        self.viewport().update()
        if (headings := (listing.headers, self.cells.sorted_by)) != self._headings:
            self._headings = headings
            self.headings.viewport().update()

    def heading_clicked(self, column: int) -> None:
        if not (sort := self.cells.listing.sort):
            super().heading_clicked(column)
            self._fit_columns()
        elif self._is_live and (edit := sort(column)):
            self.selectionModel().reset()
            self.edited.emit(edit, None)

    def fill_menu(self, menu: QMenu) -> None:
        super().fill_menu(menu)
        by = menu.addMenu("&Sort by")
        for column, name in enumerate(self.cells.headers):
            by.addAction(no_mnemonic(name), partial(self.heading_clicked, column))

    def pass_on_selection(self) -> None:
        super().pass_on_selection()
        ranges, choose = self.selected_ranges(), self.cells.listing.choose
        if choose and self._is_live and len(ranges) == 1 and ranges[0].height() == 1:
            self.edited.emit(choose(self.cells.row_on(ranges[0].top())), self._choosing)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_E:
            event.ignore()  # the plot view takes E, to enlarge the plot
        else:
            super().keyPressEvent(event)

    def _follow_chosen(self) -> None:
        """The arrow keys go on from the chosen row."""
        if self.chosen is None or not 0 <= self.chosen < self.cells.count:
            return
        line, selection = self.cells.line_of(self.chosen), self.selectionModel()
        if line != self.currentIndex().row():
            selection.reset()
            index = self.cells.index(line, max(self.columnAt(0), 0))
            selection.setCurrentIndex(index, selection.SelectionFlag.NoUpdate)
        self.bring_into_sight(line)

    def _fit_columns(self) -> None:
        cells, height = self.cells, self.verticalHeader().defaultSectionSize()
        if cells.is_reshaping or len(self._needed) != len(cells.headers):
            return  # Qt scrolls while rows and columns come and go
        first, fit = max(self.rowAt(0), 0), self.height() // height
        rows = [
            cells.cells_of(cells.row_on(n)) for n in range(first, min(first + fit, cells.count))
        ]
        headings = list(map(cells.heading, range(len(cells.headers))))
        needed = Listing.needed_widths(self.ruler, headings, rows)
        self._needed = np.maximum(self._needed, needed)
        room = self.width() - self.verticalScrollBar().sizeHint().width() * (cells.count >= fit)
        if needed.sum() <= room < self._needed.sum():
            self._needed = needed  # longer numbers that are gone must not push a column out
        widths = fitted_widths(self.ruler, self._needed, cells.listing, room)
        for column, width in enumerate(np.diff(np.cumsum([0, *widths]).round()).tolist()):
            self.setColumnWidth(column, int(width))
        # Once both scroll bars show, each takes the room that keeps the other there.
        fits = cells.count < fit and round(widths.sum()) <= room
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOff if fits else policy.ScrollBarAsNeeded
        )
