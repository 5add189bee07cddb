"""All that is inside the window, built for one theme."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout, QWidget

from mlexplorer.app.appearance import SIDE_WIDTHS
from mlexplorer.app.lecturing.heading import Heading
from mlexplorer.app.page.page import Page
from mlexplorer.app.shell.controllers import Controllers
from mlexplorer.app.shell.menus import Menus
from mlexplorer.app.shell.navigation import Navigation
from mlexplorer.app.workspace import Workspace
from mlexplorer.plotting.panels import GAP
from mlexplorer.widgets.banner import Banner, Underlay
from mlexplorer.widgets.basics import ACROSS, DOWN, box, discard

if TYPE_CHECKING:  # each is loaded when it is first shown
    from mlexplorer.app.lecturing.panel import LecturePanel
    from mlexplorer.app.lecturing.still_view import StillPage
    from mlexplorer.app.shell.start_page import StartPage
_KEPT_PAGES = 4  # no more, since each holds its plots' pixels in memory


class CentralWidget(QWidget):
    def __init__(self, workspace: Workspace, controllers: Controllers, menus: Menus) -> None:
        super().__init__()
        self._workspace, self._controllers, self._theme = workspace, controllers, workspace.theme
        self._pages: dict[str, Page] = {}
        self.start_page: StartPage | None = None
        self.still_page: StillPage | None = None
        self.lecture: LecturePanel | None = None
        upper = [menus.find, menus.start, menus.export, menus.present]
        lower = [menus.pin, menus.undo, menus.redo, *menus.sides.values()]
        self.navigation = Navigation(self._theme, upper, lower, (menus.pin, menus.redo))
        self.navigation.chosen.connect(workspace.open_topic)
        self.message = Banner(self._theme)
        self.message.answered.connect(workspace.notices.answer)
        self._lecture_area, gap = QWidget(), self._theme.px(GAP)
        self._left = box(ACROSS, on=self._lecture_area)
        self._left.setContentsMargins(gap, gap, 0, gap)
        self._stack = QStackedLayout()
        self._underlay = Underlay(self._stack, self._theme)
        self.heading = Heading(workspace, controllers.navigator)
        (shown := box(DOWN, self.heading)).addLayout(self._underlay, 1)
        (row := box(ACROSS, self._lecture_area)).addLayout(shown, 1)
        box(DOWN, self.navigation, on=self).addLayout(row, 1)
        self.navigation.setHidden(self._theme.projected)
        workspace.lecture.changed.connect(self._follow_lecture)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        workspace.notices.changed.connect(self._show_notice)
        controllers.presenter.changed.connect(self._show_notice)
        self._show_notice()

    def current_page(self) -> Page:
        topic_id = self._workspace.session.entry.id
        if (page := self._pages.pop(topic_id, None)) is None:
            self._stack.addWidget(page := Page(self._workspace, self._controllers.loader))
        self._pages[topic_id] = page
        return page

    def arrange(self) -> None:
        workspace, sides = self._workspace, self._workspace.sides_shown
        files, navigator = self._controllers.lecture_files, self._controllers.navigator
        if "lecture" in sides and self.lecture is None:
            from mlexplorer.app.lecturing.panel import LecturePanel

            self.lecture = LecturePanel(workspace, navigator, files, self._controllers.dialogs)
            self.lecture.setFixedWidth(self._theme.px(SIDE_WIDTHS["lecture"]))
            self._left.addWidget(self.lecture)
        self._lecture_area.setVisible("lecture" in sides)
        entry = None if workspace.at_start_page else workspace.session.entry
        self.navigation.show_topic(entry, is_covered=bool(workspace.lecture.shown_still))
        self.heading.refresh()
        if workspace.lecture.shown_still:
            if self.still_page is None:
                from mlexplorer.app.lecturing.still_view import StillPage

                self._stack.addWidget(page_of_still := StillPage(self._controllers.dialogs))
                self.still_page = page_of_still
            self.still_page.refresh()
            self._turn_to(self.still_page)
            return
        if workspace.at_start_page:
            if self.start_page is None:
                from mlexplorer.app.shell.start_page import StartPage

                self.start_page = StartPage(workspace, files.open)
                self._stack.addWidget(self.start_page)
            self._stack.setCurrentWidget(self.start_page)
            self._place_notice()
            return
        page = self.current_page()
        page.arrange(sides, workspace.curtain)
        self._turn_to(page)
        *earlier, _ = self._pages
        emptied = (each for each in earlier if self._pages[each].session.view_state is None)
        for topic_id in {*earlier[: 1 - _KEPT_PAGES], *emptied}:
            self._stack.removeWidget(old := self._pages.pop(topic_id))
            discard(old)

    def _turn_to(self, page: QWidget) -> None:
        if (before := self._stack.currentWidget()) is not page:
            focus = self.focusWidget()
            if focus and before and before.isAncestorOf(focus):
                self.setFocus()  # or Qt would give the focus to the new page's first control
            self._stack.setCurrentWidget(page)
        self._place_notice()

    def _follow_lecture(self) -> None:
        shows_still = self.still_page is not None and self._stack.currentWidget() is self.still_page
        if shows_still != bool(self._workspace.lecture.shown_still):
            self.arrange()

    def _show_notice(self) -> None:
        if notice := self._workspace.notices.current:
            self.message.show_message(notice.text, notice.remedies, notice.look)
        self._place_notice()

    def _place_notice(self) -> None:
        """On a topic's page it keeps to the plots, so that it moves no control."""
        page, notice = self._stack.currentWidget(), self._workspace.notices.current
        underlay = page.underlay if isinstance(page, Page) else self._underlay
        underlay.hold(self.message, floats=notice is None or notice.floats)
        self.message.setVisible(bool(notice) and not self._controllers.presenter.has_own_view)
