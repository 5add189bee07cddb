"""Above the plots: the topic's parts, and the plots that have no room beside the others."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from mlexplorer.app.page.plot_grid import PlotGrid
from mlexplorer.app.session import Session
from mlexplorer.widgets.basics import ACROSS, box, button, no_mnemonic, soon, tab_bar
from mlexplorer.widgets.theme import Theme


class PartBar(QWidget):
    edited = Signal(object, object)

    def __init__(self, session: Session, plot_grid: PlotGrid, theme: Theme) -> None:
        super().__init__()
        self.bare = False  # while presenting, it only comes with the controls
        self._session, self._plot_grid = session, plot_grid
        self.tabs = tab_bar("pills", "Parts")
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.setUsesScrollButtons(False)
        for part in session.topic.parts.values():
            self.tabs.addTab(no_mnemonic(part.title))
        self.tabs.currentChanged.connect(self._choose_part)
        self.all_plots = button("All plots", partial(self._enlarge, ""), "chip")
        self.more = button("", lambda: None, "chip", "Show a plot that has no room here.")
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_left_out)
        self.more.setMenu(self.menu)
        box(ACROSS, self.tabs, None, self.all_plots, self.more, spacing=theme.px(6), on=self)
        self.tabs.setVisible(len(session.topic.parts) > 1)
        plot_grid.arranged.connect(self.refresh)

    def refresh(self) -> None:
        session, left_out = self._session, len(self._plot_grid.left_out)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(
                list(session.topic.parts).index(session.topic.part_of(session.scene))
            )
        enlarged = bool(session.view_state and session.view_state.settings.enlarged)
        self.all_plots.setVisible(enlarged)
        self.more.setText(f"{left_out} more {'plot' if left_out == 1 else 'plots'} ▾")
        self.more.setVisible(left_out > 0)
        wanted = not self.bare and (enlarged or left_out > 0 or not self.tabs.isHidden())
        if wanted == self.isHidden():
            # A resize of the plots leads here, and the layout under way then ignores the change.
            soon(self, PartBar._lay_out_page)
        self.setVisible(wanted)

    def _lay_out_page(self) -> None:
        if (page := self.parentWidget()) and (layout := page.layout()):
            layout.update()

    def _choose_part(self, index: int) -> None:
        self.edited.emit({"part": list(self._session.topic.parts)[index]}, None)
        self.refresh()  # the tab goes back if the part was refused

    def _list_left_out(self) -> None:
        self.menu.clear()
        for panel in self._plot_grid.left_out:
            self.menu.addAction(no_mnemonic(panel.title), partial(self._enlarge, panel.name))

    def _enlarge(self, name: str) -> None:
        self.edited.emit({"enlarged": name}, None)
