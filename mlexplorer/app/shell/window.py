"""The main window: it shows a workspace, one topic's page at a time."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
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
from PySide6.QtWidgets import QApplication, QMainWindow

from mlexplorer.app.dialogs import Dialogs
from mlexplorer.app.page.page import Page
from mlexplorer.app.session import Session
from mlexplorer.app.shell.central_widget import CentralWidget
from mlexplorer.app.shell.controllers import Controllers
from mlexplorer.app.shell.full_screen import FullScreen
from mlexplorer.app.shell.menus import Menus
from mlexplorer.app.workspace import Workspace
from mlexplorer.assets import asset
from mlexplorer.widgets.basics import settle_layouts
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.style import style_sheet
from mlexplorer.widgets.theme import Font, Theme

SMALLEST = QSize(800, 560)
_WARM_UP_MS = 150  # after the first paint
_RESIZE_REST_MS = 120


@guarded
class Window(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self._may_close = workspace, False
        self._center: CentralWidget | None = None
        workspace.setParent(self)
        self.controllers = Controllers(workspace, Dialogs(self, workspace))
        self.menus = Menus(self, workspace, self.controllers)
        self.full_screen = FullScreen(
            self,
            workspace,
            self.controllers,
            self.menus.presenter_tools,
            lambda: self.page.plot_grid.left_out,
        )
        self.setWindowIcon(QIcon(str(asset("icon.svg"))))
        self.setMinimumSize(SMALLEST)
        self.setAcceptDrops(True)
        self._resized = QTimer(self, singleShot=True, interval=_RESIZE_REST_MS)
        self._resized.timeout.connect(self._restyle)
        workspace.layout_changed.connect(self._restyle)
        workspace.lecture.changed.connect(self._show_title)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    @property
    def center(self) -> CentralWidget:
        if self._center is None:
            self._restyle()
        assert self._center
        return self._center

    @property
    def session(self) -> Session:
        return self.workspace.session

    @property
    def page(self) -> Page:
        return self.center.current_page()

    def showEvent(self, event: QShowEvent) -> None:
        self._restyle()
        QTimer.singleShot(_WARM_UP_MS, self, self._warm_up)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._center:
            self.workspace.size = self.size()
            self._arrange()
            self._resized.start()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.workspace.lecture.check_file()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        files, exports = self.controllers.lecture_files, self.workspace.exports
        if self._may_close or not (exports or files.would_lose_work):
            self._resized.stop()
            self.workspace.close()
            return
        event.ignore()
        leave = partial(files.unless_unsaved, self._close_anyway)
        if exports:
            question = f"{next(iter(exports.values()))} is not written yet. Quit anyway?"
            self.controllers.dialogs.ask(question, {"Quit": leave, "Wait": None})
        else:
            leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space plays, unless a button or field has the focus and takes it."""
        if event.key() == Qt.Key.Key_Space and self._shows_topic:
            self.workspace.player.toggle()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.controllers.loader.can_take(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the user's file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.controllers.loader.take(event.mimeData())

    def _close_anyway(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)  # a window cannot close from within its closing

    def _warm_up(self) -> None:
        if self.isVisible():
            self.workspace.worker.warm_up()
            import_module("numpy.ma")  # or the first np.unique would load it during a paint

    def _restyle(self) -> None:
        """Widgets hold no state of their own, so a new theme simply gets new ones."""
        workspace, old = self.workspace, self._center
        workspace.size = self.size()
        theme = workspace.appearance.theme(self.size())
        if old and theme == workspace.theme:
            self._arrange()
            return
        workspace.theme = theme
        if old:
            self.takeCentralWidget()
            old.deleteLater()
        QApplication.setFont(Theme().font(Font.BODY))  # the style sheet only sets the sizes
        self.setStyleSheet(style_sheet(theme))
        self.menuBar().setVisible(not theme.projected)
        self._center = center = CentralWidget(workspace, self.controllers, self.menus)
        self.setCentralWidget(center)
        if old is None and not workspace.at_start_page:
            self.session.wake()
        self._arrange()
        center.show()
        center.setFocus()

    def _arrange(self) -> None:
        self.center.arrange()
        settle_layouts()
        self.full_screen.shade.refresh()
        self.menus.refresh()
        self._show_title()

    def _show_title(self) -> None:
        lecture = self.workspace.lecture
        shown = (
            lecture.name if lecture.shown_still else self.session.entry.title * self._shows_topic
        )
        self.setWindowTitle(f"{shown} – mlexplorer" if shown else "mlexplorer")

    @property
    def _shows_topic(self) -> bool:
        return not (self.workspace.at_start_page or self.workspace.lecture.shown_still)
