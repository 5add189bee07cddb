"""The state of presenting, and what a clicker's buttons do."""

from PySide6.QtCore import QObject, Signal

from mlexplorer.app.lecturing.navigator import Navigator
from mlexplorer.app.workspace import Workspace


class Presenter(QObject):
    changed = Signal()
    started = Signal()  # the window is to fill the screen, which it may have been made to leave
    left = Signal()

    def __init__(self, workspace: Workspace, navigator: Navigator) -> None:
        super().__init__(workspace)
        self.blank = self.spotlight = self.frozen = False
        self.has_own_view = False  # whether the presenter view is open
        self.windowed = False  # whether the audience's view is a window, to share in a video call
        self._workspace, self._navigator = workspace, navigator

    @property
    def active(self) -> bool:
        return self._workspace.appearance.presenting

    def start(self, windowed: bool = False) -> None:
        self.windowed = windowed
        workspace, lecture, was_active = self._workspace, self._workspace.lecture, self.active
        if not was_active:
            workspace.notices.clear_transient()  # one may quote cells that the class must not see
            lecture.following = self._navigator.is_on_screen
            if lecture.slides and lecture.current is None:
                self._navigator.show(0, 0)
            elif (slide := workspace.slide_on_screen) and slide.predict:
                workspace.set_curtain(True)
                if len(slide.stops) > 1:  # the givens of a later stop would show the answer
                    workspace.go_to_step(slide.stops[0])
            # Before the window moves, and for good: the class may still be watching after Esc.
            workspace.set_appearance(workspace.appearance.without_private_sides())
        self.started.emit()
        if not was_active:
            workspace.set_appearance(workspace.appearance.for_presenting())
        self.changed.emit()

    def leave(self) -> None:
        if self.active:
            self.blank = self.spotlight = self.frozen = False
            self._workspace.ink.toggle_pen("")
            self.left.emit()
            self._workspace.set_appearance(self._workspace.appearance.unprojected)
            self.changed.emit()

    def click(self, by: int) -> None:
        workspace, lecture, player = (
            self._workspace,
            self._workspace.lecture,
            self._workspace.player,
        )
        if self.blank:
            self.toggle_blank()
        elif workspace.curtain and by > 0:
            workspace.set_curtain(False)
        elif self._navigator.leads:
            self._navigator.turn(by)
        elif self.active and lecture.slide and by > 0 and workspace.session.step >= player.last:
            self._navigator.show(lecture.current or 0, 0)
        else:
            player.move(by)

    def toggle_blank(self) -> None:
        self.blank = not self.blank
        self.changed.emit()

    def jump(self, position: int) -> None:
        self._navigator.jump(position)

    def toggle_frozen(self) -> None:
        self.frozen = not self.frozen
        self.changed.emit()

    def toggle_spotlight(self) -> None:
        self.spotlight = not self.spotlight
        self.changed.emit()
