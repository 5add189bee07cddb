"""A topic's page: controls left, plots in the middle, lesson right, timeline below."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from mlexplorer.app.banner import Banner, Remedies
from mlexplorer.app.board import Board
from mlexplorer.app.controls_panel import ControlsPanel
from mlexplorer.app.lesson_panel import LessonPanel
from mlexplorer.app.part_bar import PartBar
from mlexplorer.app.player import Player
from mlexplorer.app.session import Session
from mlexplorer.app.timeline_bar import TimelineBar
from mlexplorer.core.scene import Edit
from mlexplorer.problem import Problem
from mlexplorer.widgets.basics import ACROSS, DOWN, box
from mlexplorer.widgets.panels import GAP
from mlexplorer.widgets.theme import Theme

CONTROLS_WIDTH, LESSON_WIDTH = 284, 400
_PATIENCE_MS = 200  # work that ends sooner shows no progress, which would only flicker


class Page(QWidget):
    def __init__(
        self, session: Session, player: Player, theme: Theme, choose_file: Callable[[], None]
    ) -> None:
        super().__init__()
        self.session, self.player = session, player
        self.controls = ControlsPanel(session, theme, choose_file)
        self.board = Board(session.entry.view(), theme)
        self.parts = PartBar(session, self.board, theme)
        self.problem, self.message = Banner(theme), Banner(theme)
        self.timeline = TimelineBar(session, player, theme)
        self.lesson = LessonPanel(session, theme)
        self.controls.setFixedWidth(theme.px(CONTROLS_WIDTH))
        self.lesson.setFixedWidth(theme.px(LESSON_WIDTH))
        gap = theme.px(GAP)
        middle = box(
            DOWN, self.parts, self.problem, self.message, self.board, self.timeline, spacing=gap
        )
        box(
            ACROSS, self.controls, middle, self.lesson, spacing=gap, margins=(gap, gap), on=self
        ).setStretch(1, 1)

        self._slow = False
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._show_slowness)
        self._seen: object = None
        self._latest: object = None
        self.board.edited.connect(self._apply)
        session.changed.connect(self.refresh)
        session.refused.connect(self.refuse)

    def show_sides(self, controls: bool, lesson: bool) -> None:
        self.controls.setVisible(controls)
        self.lesson.setVisible(lesson)
        self.refresh()

    def say(self, text: str, remedies: Remedies | None = None, look: str = "problem") -> None:
        """A passing message: it goes when dismissed, or with the next change."""
        self.message.say(text, {**(remedies or {}), "Dismiss": self.message.hide}, look)

    def refuse(self, error: Exception) -> None:
        self.say(str(error))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        session = self.session
        if not self.isVisible():
            return
        if (session.scene.settings, session.scene.data) != self._seen:
            self._seen = session.scene.settings, session.scene.data
            self.message.hide()
        if session.problem:
            self.problem.say(
                session.problem, {"Undo": session.undo} if session.history.can_undo else {}
            )
        else:
            self.problem.hide()
        self._show_work()
        self.timeline.refresh()
        self.parts.refresh()
        if not self.controls.isHidden():
            self.controls.refresh()
        if session.shown:
            self.board.show_frame(session.shown)
        if not self.lesson.isHidden():
            self.lesson.refresh()

    def _apply(self, edit: Edit, gesture: object) -> None:
        try:
            self.session.edit(edit, gesture)
        except Problem as problem:
            self.refuse(problem)

    def _show_work(self) -> None:
        session = self.session
        shown, arrived = session.shown, session.shown is not self._latest
        self._latest = shown
        if not session.busy or (arrived and shown and shown.shot.progress is None):
            self._slow = False
            self._patience.stop()
        if session.busy and not (self._slow or self._patience.isActive()):
            self._patience.start()
        self.timeline.show_work(self._slow)
        self.board.set_veiled(bool(session.problem) or (self._slow and session.outdated))

    def _show_slowness(self) -> None:
        self._slow = True
        self._show_work()
