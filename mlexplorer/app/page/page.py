"""A topic's page: controls left, plots in the middle, lesson right, timeline below."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from mlexplorer.app.appearance import SIDE_WIDTHS
from mlexplorer.app.opening.loader import Loader
from mlexplorer.app.page.comparison_bar import ComparisonBar
from mlexplorer.app.page.controls_panel import ControlsPanel
from mlexplorer.app.page.part_bar import PartBar
from mlexplorer.app.page.plot_grid import PlotGrid
from mlexplorer.app.page.study_panel import StudyPanel
from mlexplorer.app.page.timeline_bar import TimelineBar
from mlexplorer.app.places import Place
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.editing import clamped
from mlexplorer.core.look import NO_ROWS
from mlexplorer.core.scene import Edit
from mlexplorer.plotting.panels import GAP
from mlexplorer.problem import Problem
from mlexplorer.widgets.banner import Banner, Underlay
from mlexplorer.widgets.basics import ACROSS, DOWN, box, settle_layouts
from mlexplorer.widgets.overrides import guarded

if TYPE_CHECKING:  # each is loaded when it is first shown
    from mlexplorer.app.page.staged_panel import StagedPanel
    from mlexplorer.app.sheet.panel import SheetPanel
_PATIENCE_MS = 200  # work that ends sooner shows no progress, which would only flicker


@guarded
class Page(QWidget):
    def __init__(self, workspace: Workspace, loader: Loader) -> None:
        """The page of the workspace's open topic."""
        super().__init__()
        session, player, theme = workspace.session, workspace.player, workspace.theme
        self.session, self.player, self._workspace, self._theme = session, player, workspace, theme
        self._dialogs = loader.dialogs
        self.plot_grid = PlotGrid(theme)
        self.comparison = ComparisonBar(workspace.comparison, theme)
        self.controls = ControlsPanel(workspace, loader)
        self.parts = PartBar(session, self.plot_grid, theme)
        self.problem = Banner(theme)
        self.timeline = TimelineBar(session, player, theme)
        self.timeline.selection.clicked.connect(lambda: workspace.selection.select(NO_ROWS))
        self.study = StudyPanel(workspace)
        self.lesson = self.study.lesson
        self.controls.setFixedWidth(theme.px(SIDE_WIDTHS["controls"]))
        gap = theme.px(GAP)
        self.underlay = Underlay(box(DOWN, self.plot_grid), theme)  # takes the window's notice too
        self.underlay.hold(self.problem)
        self._foot = box(ACROSS, self.timeline, spacing=gap)
        middle = box(DOWN, self.parts, self.comparison, self.underlay, self._foot, spacing=gap)
        middle.setStretchFactor(self.underlay, 1)
        row = box(ACROSS, self.controls, middle, self.study, spacing=gap, on=self)
        row.setContentsMargins(gap, gap // 2 if theme.projected else gap, gap, gap)
        row.setStretch(1, 1)
        self._row = row
        self.staged: StagedPanel | None = None  # made when it is first shown, as is the sheet
        self.sheet: SheetPanel | None = None

        self._slow = False
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._show_slowness)
        self._latest: object = None
        self.plot_grid.edited.connect(self._apply)
        self.plot_grid.zoomed.connect(workspace.set_zoom)
        self.plot_grid.selected.connect(workspace.selection.select)
        self.parts.edited.connect(self._apply)
        workspace.look_changed.connect(self._show_look)
        workspace.turning.connect(self._hold_plots)
        self.plot_grid.failed.connect(session.fail, Qt.ConnectionType.QueuedConnection)
        self.problem.hide()
        self.problem.answered.connect(
            lambda text: (session.undo if text == "Undo" else session.reset)()
        )
        session.changed.connect(self.refresh)
        workspace.place_found.connect(self._reveal)

    def arrange(self, sides: Collection[str], curtained: bool) -> None:
        """The curtain also hides the caption and the arithmetic, which give the answer away."""
        self.controls.setVisible("controls" in sides)
        self.study.arrange()
        self.study.setVisible("lesson" in sides and not (curtained and self._theme.projected))
        self.parts.bare = self.timeline.bare = self._theme.projected and "controls" not in sides
        self._arrange_sheet(sides)
        self._arrange_staged()
        self.timeline.captions.conceal(curtained)
        self.lesson.arithmetic.setHidden(curtained)
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        try:
            if self.isVisible():
                self._show_session()
        except Exception as error:
            self.plot_grid.failed.emit(error)

    def _arrange_staged(self) -> None:
        wanted = self._theme.projected and self._workspace.staging.has_side
        if wanted and self.staged is None:
            from mlexplorer.app.page.staged_panel import StagedPanel

            self.staged = StagedPanel(self._workspace)
            self._row.addWidget(self.staged)
        if self.staged:
            self.staged.refresh()
            homes = self._row, self._foot
            home, other = reversed(homes) if self.staged.is_strip else homes
            if home.indexOf(self.staged) < 0:
                other.removeWidget(self.staged)
                home.addWidget(self.staged)

    def _arrange_sheet(self, sides: Collection[str]) -> None:
        workspace = self._workspace
        if "data" in sides and self.sheet is None:
            from mlexplorer.app.sheet.panel import SheetPanel

            self.sheet = SheetPanel(workspace, self._dialogs)
            self._row.insertWidget(2, self.sheet)
        if self.sheet:
            width = workspace.appearance.sheet_width(workspace.size, sides)
            self.sheet.setFixedWidth(self._theme.px(width))
            self.sheet.setVisible("data" in sides)

    def _show_session(self) -> None:
        session = self.session
        if session.problem:
            remedy = "Undo" if session.history.can_undo else "Reset this topic"
            self.problem.show_message(session.problem, [remedy])
        self.problem.setVisible(bool(session.problem))
        self._show_work()
        self.parts.refresh()
        self.timeline.refresh()
        if not self.controls.isHidden():
            self.controls.refresh()
        if not self.study.isHidden():
            self.study.refresh()
        self._show_look()
        settle_layouts()

    def _hold_plots(self, held: bool) -> None:
        settle_layouts()
        self.plot_grid.hold(held)

    def _show_look(self) -> None:
        workspace = self._workspace
        if self.sheet and self.sheet.isVisible() and workspace.session is self.session:
            self.sheet.refresh()
        if (
            self.isVisible()
            and workspace.session is self.session
            and (state := workspace.view_state())
        ):
            seconds = workspace.appearance.motion_seconds(self.session.step_seconds)
            self._arrange_staged()
            self.comparison.show_pin(None if workspace.curtain else state.pin)
            self.timeline.show_selection(len(state.selected))
            settle_layouts()  # so that the plots are made once, in their final size
            self.plot_grid.show_frame(state, seconds)

    def _reveal(self, place: Place) -> None:
        if self.isVisible():
            (self.controls if place.setting else self.lesson).reveal(place)

    def _apply(self, edit: Edit, gesture: object) -> None:
        if "ink" in edit:
            self._workspace.ink.change(*edit["ink"])
            return
        try:
            session = self.session
            session.edit(clamped(session.topic, session.scene, edit, session.step), gesture)
        except Problem as problem:
            self._workspace.notices.refuse(problem)

    def _show_work(self) -> None:
        session = self.session
        view_state, arrived = session.view_state, session.view_state is not self._latest
        self._latest = view_state
        if not session.busy or (arrived and view_state and view_state.result.progress is None):
            self._slow = False
            self._patience.stop()
        if session.busy and not (self._slow or self._patience.isActive()):
            self._patience.start()
        self.timeline.show_work(self._slow)
        self.plot_grid.set_veiled(
            bool(session.problem or session.scene.draft) or (self._slow and session.outdated)
        )

    def _show_slowness(self) -> None:
        self._slow = True
        self._show_work()
