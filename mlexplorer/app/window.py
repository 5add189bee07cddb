"""The main window: it owns the sessions and shows one topic's page at a time."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QIcon,
    QKeyEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QMainWindow, QStackedLayout, QWidget

from mlexplorer.app.appearance import Appearance
from mlexplorer.app.loader import Loader
from mlexplorer.app.menus import Menus
from mlexplorer.app.navigation import Navigation
from mlexplorer.app.page import Page
from mlexplorer.app.player import Player
from mlexplorer.app.session import Session
from mlexplorer.app.worker import Worker
from mlexplorer.assets import asset
from mlexplorer.data.dataset import Dataset
from mlexplorer.topics import registry
from mlexplorer.widgets.basics import DOWN, box
from mlexplorer.widgets.style import style_sheet
from mlexplorer.widgets.theme import Theme

SMALLEST = QSize(800, 560)
_WARM_UP_MS = 150  # after the first paint
_RESIZE_REST_MS = 120


class Window(QMainWindow):
    def __init__(self, worker: Worker, topic_id: str, appearance: Appearance | None = None) -> None:
        super().__init__()
        self.worker, self.appearance = worker, appearance or Appearance()
        self.theme = Theme()
        self.sessions: dict[str, Session] = {}
        self.pages: dict[str, Page] = {}
        self._players: dict[str, Player] = {}
        self._shelf: dict[str, Dataset] = {}  # the newest own data of each kind, for all topics
        self.session = self._session_for(topic_id)
        self.loader = Loader(self)
        self.menus = Menus(self)
        self.setWindowIcon(QIcon(str(asset("icon.svg"))))
        self.setMinimumSize(SMALLEST)
        self.setAcceptDrops(True)
        self._resized = QTimer(self, singleShot=True, interval=_RESIZE_REST_MS)
        self._resized.timeout.connect(self._restyle)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    @property
    def page(self) -> Page:
        return self.pages[self.session.entry.id]

    def open_topic(self, topic_id: str) -> None:
        if topic_id != self.session.entry.id:
            self._players[self.session.entry.id].pause()
            self.session.rest()
            self.session = self._session_for(topic_id)
            self._show_page()

    def set_colors(self, colors: str) -> None:
        self._set_appearance(replace(self.appearance, colors=colors))

    def zoom_by(self, steps: int) -> None:
        self._set_appearance(self.appearance.zoomed(steps))

    def toggle_side(self, side: str) -> None:
        self._set_appearance(self.appearance.toggled(side, self.size()))

    def export(self) -> None:
        from mlexplorer.app.export import ask_and_export

        ask_and_export(self)

    def showEvent(self, event: QShowEvent) -> None:
        self._restyle()
        QTimer.singleShot(_WARM_UP_MS, self, self._warm_up)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.pages:
            self._show_sides()
            self._resized.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._players[self.session.entry.id].pause()
        self._resized.stop()
        self.worker.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:  # only arrives if no button or field wanted it
            self.page.player.toggle()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.loader.can_take(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the user's file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.loader.take(event.mimeData())

    def _warm_up(self) -> None:
        if self.isVisible():
            self.worker.warm_up()

    def _session_for(self, topic_id: str) -> Session:
        if topic_id not in self.sessions:
            session = self.sessions[topic_id] = Session(registry.entry(topic_id), self.worker, self)
            self._players[topic_id] = Player(session)
            session.changed.connect(self._follow_session)
            session.gained.connect(self._shelve)
        return self.sessions[topic_id]

    def _set_appearance(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self._restyle()

    def _restyle(self) -> None:
        """Widgets hold no state of their own, so a new theme simply gets new ones."""
        theme = self.appearance.theme(self.size())
        if theme != self.theme or not self.pages:
            self.theme, self.pages = theme, {}
            if old := self.takeCentralWidget():
                old.deleteLater()
            self.setStyleSheet(style_sheet(theme))
            menus, center = self.menus, QWidget()
            self.navigation = Navigation(
                theme, [menus.export], [menus.undo, menus.redo, menus.controls, menus.lesson]
            )
            self.navigation.chosen.connect(self.open_topic)
            self._stack = QStackedLayout()
            box(DOWN, self.navigation, on=center).addLayout(self._stack, 1)
            center.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            self.setCentralWidget(center)
            self._show_page()
            center.show()
            center.setFocus()
        self._show_sides()

    def _show_page(self) -> None:
        session, topic_id = self.session, self.session.entry.id
        kinds = session.topic.accepted_kinds()
        session.offer(*(data for kind, data in self._shelf.items() if kind in kinds))
        session.wake()
        if topic_id not in self.pages:
            self.pages[topic_id] = Page(
                session, self._players[topic_id], self.theme, self.loader.choose
            )
            self._stack.addWidget(self.page)
        self._show_sides()
        self._stack.setCurrentWidget(self.page)
        self.navigation.show_topic(session.entry)
        self.setWindowTitle(f"{session.entry.title} – mlexplorer")

    def _show_sides(self) -> None:
        sides = self.appearance.sides_shown(self.size())
        self.menus.controls.setChecked("controls" in sides)
        self.menus.lesson.setChecked("lesson" in sides)
        self.page.show_sides("controls" in sides, "lesson" in sides)

    def _follow_session(self) -> None:
        session = self.session
        self.menus.undo.setEnabled(session.history.can_undo)
        self.menus.redo.setEnabled(session.history.can_redo)

    def _shelve(self, data: Dataset) -> None:
        self._shelf[data.KIND] = data
