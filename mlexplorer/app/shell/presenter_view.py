"""The lecturer's own window while presenting: the live scene with its controls, and the notes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QElapsedTimer, QSize, Qt, QTime, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QPlainTextEdit, QStackedLayout, QWidget

from mlexplorer.app import switches
from mlexplorer.app.appearance import Appearance
from mlexplorer.app.lecturing.still_view import StillView
from mlexplorer.app.page.page import Page
from mlexplorer.app.shell.controllers import Controllers
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.engine import ViewState
from mlexplorer.core.lesson import parse_prose
from mlexplorer.core.wording import listing
from mlexplorer.plotting.panels import GAP, AnyPanel
from mlexplorer.widgets.banner import Banner, Underlay
from mlexplorer.widgets.basics import (
    ACROSS,
    DOWN,
    box,
    button,
    discard,
    frame,
    label,
    set_tip,
    soon,
)
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.style import style_sheet
from mlexplorer.widgets.typeset_text import TypesetText

_SIDE_WIDTH = 360


class _PresenterWorkspace:
    """The workspace as this window sees it: at its own size, with controls, and with no curtain."""

    curtain = False

    def __init__(self, workspace: Workspace, size: QSize) -> None:
        self._workspace, self.size = workspace, size
        self.appearance = Appearance("light", motion=workspace.appearance.motion)
        self.theme = self.appearance.theme(size)

    @property
    def sides_shown(self) -> tuple[str, ...]:
        """The data sheet while the class sees it, since this is where it is typed in."""
        return ("data",) if "data" in self._workspace.sides_shown else ("controls",)

    def view_state(self) -> ViewState | None:
        state = self._workspace.view_state()
        return state and replace(state, curtain=False)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._workspace, name)


@guarded
class PresenterView(QMainWindow):
    def __init__(
        self,
        workspace: Workspace,
        controllers: Controllers,
        tools: list[QAction],
        size: QSize,
        unseen: Callable[[], list[AnyPanel]],
    ) -> None:
        """`unseen` gives the plots that the audience's screen has no room for."""
        super().__init__()
        self._unseen, self.unseen = unseen, label(look="muted", wrap=True)
        self.setCentralWidget(center := QWidget())
        self._workspace, self._controllers = workspace, controllers
        self._own_workspace = cast(Workspace, _PresenterWorkspace(workspace, size))
        theme, px = self._own_workspace.theme, self._own_workspace.theme.px
        self.setWindowTitle("Presenter view – mlexplorer")
        self.setStyleSheet(style_sheet(theme))
        self.page: Page | None = None
        self._sides: tuple[str, ...] = ()  # that the page has
        self.still, self._stack = StillView(self._own_workspace), QStackedLayout()
        self._still_page = QWidget()
        self._underlay = Underlay(box(DOWN, self.still), theme)
        box(DOWN, self._underlay, margins=(px(GAP), px(GAP)), on=self._still_page)
        self._stack.addWidget(self._still_page)
        self.title, self.clock = label(look="question", wrap=True), label(look="figure")
        self.state, self.next = label(look="bad", wrap=True), label(look="muted", wrap=True)
        self.projected, self.message = TypesetText(theme), Banner(theme)
        self.message.answered.connect(workspace.notices.answer)
        self.note = QPlainTextEdit(readOnly=True, placeholderText="This slide has no private note.")
        self.note.setAccessibleName("Private note")
        self.note.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tools = {action: button(action.iconText(), action.trigger, "chip") for action in tools}
        for action, each in self.tools.items():
            each.setCheckable(action.isCheckable())
            set_tip(each, action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
        back, forward = (partial(controllers.presenter.click, by) for by in (-1, 1))
        self.forward = button("Next", forward, "primary")
        paging = box(ACROSS, button("Back", back), self.forward, spacing=px(6))
        side = frame("card")
        side.setFixedWidth(px(_SIDE_WIDTH))
        self.close_sheet = button(
            "Close the data sheet", partial(switches.toggle_side, workspace, "data")
        )
        states = self.clock, self.close_sheet, self.state, self.unseen
        pieces = *states, self.projected, self.note, self.next, paging
        box(DOWN, *pieces, spacing=px(9), margins=(px(15), px(13)), on=side)
        top = box(ACROSS, self.title, *self.tools.values(), spacing=px(6), margins=(px(GAP), 0))
        top.setStretch(0, 1)
        (row := box(ACROSS)).addLayout(self._stack, 1)
        row.addLayout(box(DOWN, side, margins=(0, px(GAP))))
        column = box(DOWN, top, row, on=center)
        column.setContentsMargins(0, px(GAP), px(GAP), 0)
        column.setStretch(1, 1)
        self._elapsed, ticks = QElapsedTimer(), QTimer(self, interval=1000)
        self._elapsed.start()
        ticks.timeout.connect(self._show_time)
        ticks.start()
        for changed in (
            workspace.changed,
            workspace.notices.changed,
            controllers.presenter.changed,
        ):
            changed.connect(self.refresh)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._show_time()

    def refresh(self) -> None:
        workspace, lecture, presenter = (
            self._workspace,
            self._workspace.lecture,
            self._controllers.presenter,
        )
        slide = workspace.slide_on_screen
        position = f"{(lecture.current or 0) + 1} / {len(lecture.slides)}  "
        self.title.setText(position + slide.title if slide else workspace.session.entry.title)
        asked = [slide.question] if slide and slide.predict else []
        text = "\n\n".join(filter(None, (*asked, slide.projected_text(False) if slide else "")))
        self.projected.show_prose(parse_prose(text) if text else ())
        if self.note.toPlainText() != (note := slide.note if slide else ""):
            self.note.setPlainText(note)
        self.next.setText(f"Next: {self._controllers.navigator.next_stop()}")
        states = {
            "The audience’s screen is blank.": presenter.blank,
            "The audience’s screen is frozen.": presenter.frozen,
            "The audience does not see the answer yet.": self._controllers.navigator.is_asking,
        }
        self.state.setText(next((text for text, holds in states.items() if holds), ""))
        if notice := workspace.notices.current:
            self.message.show_message(notice.text, notice.remedies, notice.look)
        for action, each in self.tools.items():
            each.setChecked(action.isChecked())
            each.setEnabled(action.isEnabled())
        shown = self._still_page if lecture.shown_still else self._current_page()
        self._stack.setCurrentWidget(shown)
        underlay = self.page.underlay if self.page and not lecture.shown_still else self._underlay
        underlay.hold(self.message, floats=notice is None or notice.floats)
        self.message.setVisible(notice is not None)
        self.close_sheet.setVisible("data" in self._own_workspace.sides_shown)
        soon(self, PresenterView._show_unseen)  # once both windows are laid out

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not self._workspace.lecture.shown_still:
            self._workspace.player.toggle()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._controllers.presenter.leave()

    def _current_page(self) -> Page:
        if self.page is None or self.page.session is not self._workspace.session:
            if self.page:
                self.setFocus()
                self._stack.removeWidget(self.page)
                discard(self.page)
            self.page = Page(self._own_workspace, self._controllers.loader)
            self._stack.addWidget(self.page)
            self._sides = ()
        if self._sides != (sides := self._own_workspace.sides_shown):
            self._sides = sides
            self.page.arrange(sides, curtained=False)
        return self.page

    def _show_unseen(self) -> None:
        own = self.page.plot_grid.left_out if self.page else []
        panels = [] if self._workspace.lecture.shown_still else self._unseen()
        titles = [f"“{panel.title}”" for panel in panels if panel not in own]
        self.unseen.setText(f"The audience does not see {listing(titles, 'or')}." if titles else "")
        self.unseen.setVisible(bool(titles))

    def _show_time(self) -> None:
        minutes, seconds = divmod(self._elapsed.elapsed() // 1000, 60)
        self.clock.setText(
            f"{QTime.currentTime().toString('HH:mm')}    {minutes}:{seconds:02} elapsed"
        )
