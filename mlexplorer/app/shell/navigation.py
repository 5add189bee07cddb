"""The two rows of tabs: chapters, and the open chapter's topics."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from mlexplorer.core.topic import TopicEntry
from mlexplorer.topics import registry
from mlexplorer.widgets.basics import ACROSS, DOWN, box, frame, no_mnemonic, tab_bar
from mlexplorer.widgets.keys import key_name
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Theme


class ActionButton(QPushButton):
    """A button that mirrors a menu's action."""

    def __init__(self, action: QAction, look: str) -> None:
        super().__init__(action.iconText())
        self._action = action
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setProperty("look", look)
        self.setCheckable(action.isCheckable())
        self.setToolTip(f"{action.toolTip()}  {key_name(action.shortcut())}".strip())
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setEnabled(self._action.isEnabled())
        self.setChecked(self._action.isChecked())


@guarded
class Navigation(QWidget):
    chosen = Signal(str)

    def __init__(
        self,
        theme: Theme,
        upper: Sequence[QAction],
        lower: Sequence[QAction],
        spare: Collection[QAction],
    ) -> None:
        """Where room is short, the buttons of the `spare` actions give way first."""
        super().__init__()
        self._gap = theme.px(6)
        self._chapters = registry.chapters()
        self._latest = {name: entries[0].id for name, entries in self._chapters.items()}
        self._listed: list[TopicEntry] = []
        self.chapters, self.topics = tab_bar("chapters", "Chapters"), tab_bar("pills", "Topics")
        for name in self._chapters:
            self.chapters.addTab(no_mnemonic(name))
        for tabs, choose in (
            (self.chapters, self._choose_chapter),
            (self.topics, self._choose_topic),
        ):
            tabs.currentChanged.connect(choose)
            tabs.tabBarClicked.connect(choose)
        self.buttons = {a: ActionButton(a, a.property("look") or "chip") for a in (*upper, *lower)}

        px, rows = theme.px, (frame("bar"), frame("bar"))
        for row, tabs, actions, above in zip(
            rows, (self.chapters, self.topics), (upper, lower), (0, px(7)), strict=True
        ):
            buttons = (self.buttons[action] for action in actions)
            box(ACROSS, tabs, None, *buttons, spacing=self._gap, margins=(px(12), above), on=row)
        box(DOWN, *rows, on=self)
        self._lower = rows[1]
        self._rows = [
            (tabs, [self.buttons[a] for a in sorted(actions, key=lambda a: a not in spare)])
            for tabs, actions in ((self.chapters, upper), (self.topics, lower))
        ]

    def _choose_chapter(self, index: int) -> None:
        if index >= 0:
            self.chosen.emit(self._latest[list(self._chapters)[index]])

    def _choose_topic(self, index: int) -> None:
        if index >= 0:
            self.chosen.emit(self._listed[index].id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Buttons, which the menus have too, give way before a tab does."""
        for tabs, buttons in self._rows:
            room = self.width() - tabs.sizeHint().width() - 4 * self._gap
            for button in reversed(buttons):
                room -= button.sizeHint().width() + self._gap
                button.setVisible(room >= 0)

    def show_topic(self, entry: TopicEntry | None, is_covered: bool) -> None:
        """None is the start page. No tab is marked there, nor while a slide covers the topic."""
        self._lower.setVisible(entry is not None)
        for tabs in self.chapters, self.topics:
            if bool(tabs.property("resting")) != (resting := entry is None or is_covered):
                tabs.setProperty("resting", resting)
                tabs.style().unpolish(tabs)
                tabs.style().polish(tabs)
        if entry is None:
            return
        self._latest[entry.chapter] = entry.id
        with QSignalBlocker(self.chapters), QSignalBlocker(self.topics):
            self.chapters.setCurrentIndex(list(self._chapters).index(entry.chapter))
            if entry not in self._listed:
                self._listed = self._chapters[entry.chapter]
                while self.topics.count():
                    self.topics.removeTab(0)
                for listed in self._listed:
                    index = self.topics.addTab(no_mnemonic(listed.tab or listed.title))
                    self.topics.setTabToolTip(index, listed.tab and listed.title)
                self.topics.updateGeometry()  # a bar that is not shown yet keeps quiet about it
            self.topics.setCurrentIndex(self._listed.index(entry))
        self._fit()
