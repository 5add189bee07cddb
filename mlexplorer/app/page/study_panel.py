"""The right panel: the lesson, and beside it as tabs the other ways to study the open part."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame

from mlexplorer.app import switches
from mlexplorer.app.page.lesson_panel import LessonPanel
from mlexplorer.app.workspace import Workspace
from mlexplorer.widgets.basics import ACROSS, DOWN, box, tab_bar


def _code_panel(workspace: Workspace) -> Any:
    from mlexplorer.app.page.code_panel import CodePanel  # here, for a quicker start

    return CodePanel(workspace)


def _practice_panel(workspace: Workspace) -> Any:
    from mlexplorer.app.page.practice_panel import PracticePanel

    return PracticePanel(workspace)


# Each makes a widget that has `refresh`, when its tab is first opened.
_TABS: dict[str, Callable[[Workspace], Any]] = {
    "lesson": LessonPanel,
    "code": _code_panel,
    "practice": _practice_panel,
}


class StudyPanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._workspace, px = workspace, workspace.theme.px
        self.lesson = LessonPanel(workspace)
        self.panels: dict[str, Any] = {"lesson": self.lesson}
        self.tabs = tab_bar("pills", "Lesson, code and practice")
        for name in _TABS:
            self.tabs.addTab(name.capitalize())
        if not workspace.session.entry.has_module("practice"):
            self.tabs.removeTab(list(_TABS).index("practice"))
        self.tabs.currentChanged.connect(
            lambda index: switches.show_study_tab(workspace, list(_TABS)[index])
        )
        top = box(ACROSS, self.tabs, None, self.lesson.widen)
        self._column = box(DOWN, top, self.lesson, on=self)
        top.setContentsMargins(px(8), 0 if workspace.theme.projected else px(7), px(10), 0)
        self.tabs.setHidden(workspace.theme.projected)

    @property
    def tab(self) -> str:
        wanted = self._workspace.appearance.study_tab
        return wanted if list(_TABS).index(wanted) < self.tabs.count() else "lesson"

    def arrange(self) -> None:
        workspace, tab = self._workspace, self.tab
        self.setFixedWidth(
            workspace.theme.px(workspace.appearance.side_width("lesson", workspace.size))
        )
        if tab not in self.panels:
            self.panels[tab] = _TABS[tab](workspace)
            self._column.addWidget(self.panels[tab])
        for name, panel in self.panels.items():
            panel.setVisible(name == tab)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(_TABS).index(tab))
        self.lesson.widen.setVisible(tab == "lesson" and not workspace.theme.projected)
        self.lesson.follow_width()

    def refresh(self) -> None:
        if panel := self.panels.get(self.tab):
            panel.refresh()
