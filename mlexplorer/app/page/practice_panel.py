"""The Practice tab: a fresh exercise with its plot, the blanks to fill in, and the solution."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QWidget

from mlexplorer.app.practice import Practice
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.lesson import parse_prose
from mlexplorer.core.practice import ChoiceBlank, Exercise
from mlexplorer.core.wording import count
from mlexplorer.plotting.marks.points import Dots, shape_of
from mlexplorer.plotting.plot import Plot
from mlexplorer.plotting.read_out import ReadOutBox
from mlexplorer.plotting.scatter import PointPick
from mlexplorer.plotting.view import PlotView
from mlexplorer.widgets.basics import (
    ACROSS,
    DOWN,
    Dropdown,
    box,
    button,
    discard,
    frame,
    label,
    scroll_to,
    scrolling,
    set_look,
    settle_layouts,
)
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Role, Size, Theme
from mlexplorer.widgets.typeset_text import TypesetText

_PLOT_HEIGHT, _LOWEST_PLOT, _ENTRY_WIDTH = 290, 220, 96
_CHARACTERS_IN_A_ROW = 40  # of option buttons; each one's padding counts as four characters


class BlankRow(QWidget):
    def __init__(self, practice: Practice, index: int, theme: Theme) -> None:
        super().__init__()
        self._practice, self._index, px = practice, index, theme.px
        blank = self._blank = practice.exercise.blanks[index]
        self.verdict, self.entry = label(), QLineEdit()
        self.options: dict[str, QPushButton] = {}
        self.verdict.setFixedWidth(px(18))
        top = box(ACROSS, TypesetText(theme, parse_prose(blank.label)), spacing=px(8))
        top.setStretch(0, 1)
        column = box(DOWN, top, spacing=px(5), on=self)
        if isinstance(blank, ChoiceBlank):
            column.addLayout(grid := QGridLayout())
            grid.setSpacing(px(5))
            across = max(_CHARACTERS_IN_A_ROW // (max(map(len, blank.options)) + 4), 1)
            for n, option in enumerate(blank.options):
                self.options[option] = button(option, partial(self.choose, option), "segment")
                self.options[option].setCheckable(True)
                grid.addWidget(self.options[option], *divmod(n, across))
        else:
            self.entry.setText(practice.answers[index])
            self.entry.setAccessibleName(blank.label.replace("$", ""))
            self.entry.setFixedWidth(px(_ENTRY_WIDTH))
            self.entry.textEdited.connect(partial(practice.answer, index))
            self.entry.returnPressed.connect(practice.check)
            top.addWidget(self.entry)
        top.addWidget(self.verdict)

    def choose(self, option: str) -> None:
        several = isinstance(self._blank, ChoiceBlank) and self._blank.several
        before = self._practice.answers[self._index] if several else frozenset()
        self._practice.answer(self._index, before ^ {option})

    def refresh(self) -> None:
        verdicts = self._practice.verdicts
        is_right = bool(verdicts) and verdicts[self._index]
        self.verdict.setText(("✓" if is_right else "✗") if verdicts else "")
        set_look(self.verdict, "good" if is_right else "bad")
        for option, each in self.options.items():
            each.setChecked(option in self._practice.answers[self._index])


@guarded
class PracticePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._theme, px = workspace, workspace.theme, workspace.theme.px
        self._practice = practice = workspace.practice
        self._exercise: Exercise | None = None
        self._told = "", False
        self.rows: list[BlankRow] = []
        self.kinds, self.progress = Dropdown(self._theme), label("", "small")
        self.kinds.setAccessibleName("Kind of exercise")
        self.kinds.addItems([kind.title for kind in practice.kinds])
        self.kinds.activated.connect(lambda index: practice.pose(practice.kinds[index]))
        self.question, self.solution = TypesetText(self._theme), TypesetText(self._theme)
        self.plot = PlotView(self._theme, ReadOutBox(self._theme, self), self)
        self.plot.setFixedHeight(px(_PLOT_HEIGHT))
        self.plot.edited.connect(lambda edit, _: self._pick(edit["option"]))
        self.check = button("Check", practice.check, "primary")
        self.reveal = button("Solution", practice.give_away)
        self.new = button("New exercise", lambda: practice.pose(practice.kind))
        self.open = button("Open it as a scene", self._open_scene, "link")
        self.open.setToolTip("Undo brings back the scene that you have now.")
        self.feedback, self._well = label(wrap=True), frame("well")
        box(DOWN, self.solution, margins=(px(13), px(10)), on=self._well)
        self._blanks = box(DOWN, spacing=px(7))
        buttons = box(ACROSS, self.check, self.reveal, None, self.new, spacing=px(6))
        footer = box(ACROSS, self.open, None, self.progress)
        pieces = self.kinds, self.question, self.plot, self._blanks, buttons, self.feedback
        content = QWidget()
        box(
            DOWN,
            *pieces,
            self._well,
            footer,
            None,
            spacing=px(10),
            margins=(px(17), px(11)),
            on=content,
        )
        self._area = scrolling(content, self._theme)
        box(DOWN, self._area, on=self)
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit_plot)
        practice.changed.connect(self.refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fitting.start()

    def refresh(self) -> None:
        practice = self._practice
        if practice.exercise is not self._exercise:
            self._show_exercise(practice.exercise)
        for row in self.rows:
            row.refresh()
        self.plot.show_plot(self._plot())
        self.feedback.setText(practice.feedback)
        set_look(self.feedback, "good" if practice.is_right else "bad")
        self.feedback.setVisible(bool(practice.feedback))
        self._well.setVisible(practice.shows_solution)
        self.progress.setText(f"{count(len(practice.solved), 'exercise')} solved")
        if (told := (practice.feedback, practice.shows_solution)) != self._told and any(told):
            scroll_to(self._area, self.check, -self._area.height() / 3)
        self._told = told

    def _show_exercise(self, exercise: Exercise) -> None:
        self._exercise, practice = exercise, self._practice
        with QSignalBlocker(self.kinds):
            self.kinds.setCurrentIndex(practice.kinds.index(practice.kind))
        self.question.show_prose(exercise.prose)
        self.solution.show_arithmetic(tuple(exercise.solution), same_run=False)
        for row in self.rows:
            discard(row)
        self.rows = [BlankRow(practice, n, self._theme) for n in range(len(exercise.blanks))]
        for row in self.rows:
            self._blanks.addWidget(row)
        stops: list[QWidget] = [self.plot]
        stops += [each for row in self.rows for each in row.options.values() or [row.entry]]
        for before, after in zip(stops, [*stops[1:], self.check], strict=True):
            QWidget.setTabOrder(before, after)
        self._area.verticalScrollBar().setValue(0)
        self._fitting.start()

    def _fit_plot(self) -> None:
        """On a low screen the plot shrinks, if that brings the Check button into view."""
        settle_layouts()
        px, spare = self._theme.px, self._area.height() - self.check.geometry().bottom()
        height = self.plot.height() + spare - px(8)
        helps = px(_LOWEST_PLOT) <= height < px(_PLOT_HEIGHT)
        self.plot.setFixedHeight(height if helps else px(_PLOT_HEIGHT))

    def _clickable(self) -> dict[int, ChoiceBlank]:
        """By position. They share their options and places."""
        blanks = enumerate(self._practice.exercise.blanks)
        return {n: b for n, b in blanks if isinstance(b, ChoiceBlank) and b.places is not None}

    def _plot(self) -> Plot:
        """With an outline around each point that has been chosen in it."""
        self._practice.exercise.draw(plot := Plot(""))
        if not (blanks := self._clickable()):
            return plot
        for n, (index, blank) in enumerate(blanks.items()):
            chosen = [option in self._practice.answers[index] for option in blank.options]
            x, y = blank.places[chosen].T
            ink, key = (
                (n, blank.label.rstrip(":").lower()) if len(blanks) > 1 else (Role.SELECTION, "")
            )
            plot.add(Dots(x, y, ink, shape_of(n), Size.HUGE, hollow=True, silent=True, label=key))
        plot.hint = "click to choose" + ", again to change" * (len(blanks) > 1)
        plot.add(PointPick("Answer", blank.places, 0, lambda n: {"option": blank.options[n]}))
        return plot

    def _pick(self, option: str) -> None:
        """Each click moves a point on to the next blank, and from the last to none."""
        indices = list(self._clickable())
        holding = [n for n in indices if option in self._practice.answers[n]]
        following = [n for n in indices if n > max(holding, default=-1)]
        for index in holding + following[:1]:
            self.rows[index].choose(option)

    def _open_scene(self) -> None:
        """Its data is named apart from the student's own, which stays among the sources."""
        self._practice.give_away(shows_solution=False)
        scene = self._practice.exercise.scene
        data = tuple(replace(each, name="Exercise") for each in scene.data)
        session = self._workspace.session
        before = session.scene
        self._workspace.show_scene(replace(scene, data=data))
        if session.scene != before:
            self._workspace.notices.say(
                "The exercise has replaced your settings.", {"Undo": session.undo}
            )
