"""When presenting, puts the window on the projector and the presenter view on the other display."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, QPoint, QSize, QTimer
from PySide6.QtGui import QAction, QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from mlexplorer.app.lecturing.clicker import Clicker
from mlexplorer.app.lecturing.pointing import same_place
from mlexplorer.app.lecturing.shade import Shade
from mlexplorer.app.shell.controllers import Controllers
from mlexplorer.app.workspace import Workspace
from mlexplorer.plotting.panels import AnyPanel

if TYPE_CHECKING:  # each is loaded when it is first shown
    from mlexplorer.app.shell.presenter_view import PresenterView
_SHARED = QSize(1280, 720)  # the audience's window in a video call


class FullScreen(QObject):
    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        controllers: Controllers,
        tools: list[QAction],
        unseen: Callable[[], list[AnyPanel]],
    ) -> None:
        """The presenter view has a button for each of the `tools`, and names the `unseen` plots."""
        super().__init__(window)
        presenter = controllers.presenter
        self.shade = Shade(presenter, window)
        self.presenter_view: PresenterView | None = None
        self._window, self._workspace = window, workspace
        self._controllers, self._tools, self._unseen = controllers, tools, unseen
        self._before: QByteArray | None = None
        self._clicker, self._own_clicker = Clicker(presenter, window), Clicker(presenter, window)
        self._clicker.pointer_moved.connect(self.shade.move_spot)
        self._own_clicker.pointer_moved.connect(self._point_from_presenter_view)
        presenter.started.connect(self._enter)
        presenter.left.connect(self._leave)
        workspace.closed.connect(self._close_presenter_view)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.screenAdded.connect(self._follow_screens)
            application.screenRemoved.connect(self._follow_screens)

    def normal_geometry(self) -> bytes:
        return bytes((self._before or self._window.saveGeometry()).data())

    def _enter(self) -> None:
        window, screens = self._window, QGuiApplication.screens()
        self._before = self._before or window.saveGeometry()
        audience = audience_screen(self._workspace.display)
        others = [screen for screen in screens if screen.geometry() != audience.geometry()]
        window.repaint()  # or its last picture as a window would travel to the projector
        if self._controllers.presenter.windowed:
            window.showNormal()
            window.resize(_SHARED.boundedTo(window.screen().availableSize()))
            self._open_presenter_view(others[0] if others else audience)
        else:
            _fill(window, audience)
            self._open_presenter_view(others[0]) if others else self._close_presenter_view()
        window.windowHandle().installEventFilter(self._clicker)

    def _leave(self) -> None:
        self._close_presenter_view()
        self._window.windowHandle().removeEventFilter(self._clicker)
        self._window.showNormal()
        if self._before:
            self._window.restoreGeometry(self._before)
        self._before = None
        self._window.activateWindow()

    def _open_presenter_view(self, screen: QScreen) -> None:
        """It takes the keys, the dialogs and the notices, which are not for the audience."""
        if (view := self.presenter_view) is None:
            size = screen.availableSize()
            from mlexplorer.app.shell.presenter_view import PresenterView

            view = PresenterView(
                self._workspace, self._controllers, self._tools, size, self._unseen
            )
            view.addActions(self._window.actions())
            view.setWindowIcon(self._window.windowIcon())
        self.presenter_view = self._controllers.dialogs.parent = view
        self._controllers.presenter.has_own_view = True
        view.setScreen(screen)
        view.setGeometry(screen.availableGeometry().adjusted(0, 32, 0, 0))  # under its title bar
        view.refresh()
        view.show()
        view.windowHandle().installEventFilter(self._own_clicker)
        view.activateWindow()
        view.setFocus()
        self._controllers.presenter.changed.emit()

    def _close_presenter_view(self) -> None:
        if view := self.presenter_view:
            self.presenter_view, self._controllers.dialogs.parent = None, self._window
            view.hide()
            view.deleteLater()
            presenter = self._controllers.presenter
            presenter.has_own_view = presenter.frozen = False
            presenter.changed.emit()

    def _point_from_presenter_view(self, at: QPoint) -> None:
        view = self.presenter_view
        is_lit = view and self._controllers.presenter.spotlight
        if view and is_lit and (spot := same_place(view, at, self._window)) is not None:
            self.shade.move_spot(spot)

    def _follow_screens(self) -> None:
        if self._before:
            if self.presenter_view:
                self.presenter_view.hide()  # or the system might move it in front of the audience
            QTimer.singleShot(0, self, lambda: self._enter() if self._before else None)


def audience_screen(name: str) -> QScreen:
    """The one of that name, or else one that is not the laptop's own."""
    screens, primary = QGuiApplication.screens(), QGuiApplication.primaryScreen()
    return max(screens, key=lambda screen: (screen.name() == name, screen is not primary))


def _fill(window: QWidget, screen: QScreen) -> None:
    if window.isFullScreen() and window.geometry() != screen.geometry():
        window.showNormal()  # Qt ignores showFullScreen on a window that is full screen
    if screen is not window.screen():
        window.showNormal()
        window.setScreen(screen)
        window.move(screen.geometry().topLeft())
    window.showFullScreen()
