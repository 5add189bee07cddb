"""Beside the projected plots: the controls, algorithm and formula that the scene's slide chose."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from mlexplorer.app.bound_control import bound_control, show_setting
from mlexplorer.app.page.arithmetic_view import ArithmeticView
from mlexplorer.app.page.lesson_panel import AlgorithmView
from mlexplorer.app.workspace import Workspace
from mlexplorer.widgets.basics import ACROSS, DOWN, box, discard, label, scrolling
from mlexplorer.widgets.controls import Control

_WIDTH, _WIDTH_OF_CONTROL = 390, 250


class StagedPanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._workspace, self._session, self._theme = workspace, workspace.session, workspace.theme
        px, content = self._theme.px, QWidget()
        self.algorithm, self.arithmetic = AlgorithmView(self._theme), ArithmeticView(self._theme)
        self.controls: dict[str, Control] = {}
        self.is_strip = False  # controls alone stand beside the caption, and leave the plots wide
        self._rows, self._area = box(DOWN, margins=(px(15), 0)), scrolling(content, self._theme)
        self._question = label("?", "muted")
        self._question.setAlignment(Qt.AlignmentFlag.AlignCenter)
        pieces = self.algorithm, self.arithmetic, self._question, None
        column = box(DOWN, *pieces, spacing=px(11), margins=(px(15), 0), on=content)
        column.setStretchFactor(self._question, 100)
        box(DOWN, self._rows, self._area, spacing=px(11), margins=(0, px(9)), on=self)

    def refresh(self) -> None:
        """What a whole side panel is showing already is left out."""
        workspace, session, sides = self._workspace, self._session, self._workspace.sides_shown
        staging, state, resolved = workspace.staging, session.view_state, session.resolved()
        names = [n for n in staging.controls if n in resolved.values and "controls" not in sides]
        algorithm = staging.algorithm and "lesson" not in sides
        formula = staging.formula and "lesson" not in sides
        self.setVisible(bool(names or algorithm or formula))
        self.is_strip = not (algorithm or formula)
        # Behind the curtain it keeps its room, so that the same plots fit before and after.
        self._question.setVisible(formula and workspace.curtain)
        formula = formula and not workspace.curtain
        if names != list(self.controls):
            self._make_controls(names)
        for control in self.controls.values():
            show_setting(control, session, resolved)
        self.algorithm.setVisible(algorithm)
        self.arithmetic.setVisible(formula)
        self._fit()
        if state and algorithm:
            self.algorithm.show_frame(session.entry.lesson(state.settings.part), state.result.frame)
        if state and formula:
            arithmetic = session.topic.parts[state.settings.part].arithmetic
            self.arithmetic.show_arithmetic(arithmetic(state.settings, state.result.frame), False)

    def _fit(self) -> None:
        px = self._theme.px
        self._area.setHidden(self.is_strip)
        self._rows.setDirection(ACROSS if self.is_strip else DOWN)
        self._rows.setSpacing(px(18 if self.is_strip else 8))
        width = px(_WIDTH_OF_CONTROL * len(self.controls) if self.is_strip else _WIDTH)
        self.setFixedWidth(max(width, self._rows.minimumSize().width() + 2 * self.frameWidth()))

    def _make_controls(self, names: list[str]) -> None:
        for control in self.controls.values():
            discard(control)
        notices = self._workspace.notices
        self.controls = {n: bound_control(self._session, notices, n, self._theme) for n in names}
        for control in self.controls.values():
            self._rows.addWidget(control)
