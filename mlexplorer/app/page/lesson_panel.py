"""The right panel: the open part's lesson, with its algorithm, live arithmetic and goals."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from mlexplorer.app import switches
from mlexplorer.app.page.arithmetic_view import ArithmeticView
from mlexplorer.app.places import Place
from mlexplorer.app.session import Session
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.frame import Frame
from mlexplorer.core.lesson import ALGORITHM, Lesson, Paragraph, Prose, markdown
from mlexplorer.core.teaching import Goal
from mlexplorer.widgets.basics import (
    ACROSS,
    DOWN,
    Fold,
    box,
    button,
    discard,
    fill_as_card,
    label,
    scroll_to,
    scrolling,
    set_look,
    settle_layouts,
)
from mlexplorer.widgets.keys import key_name, shortcut
from mlexplorer.widgets.theme import Font, Theme
from mlexplorer.widgets.typeset_text import TypesetText

_AS_SLIDE = "Add this section to the lecture as a slide"


def _sentence(theme: Theme, text: str, font: Font = Font.BODY) -> TypesetText:
    return TypesetText(theme, (Paragraph((text,)),), font)


class GoalCard(QFrame):
    hint_opened = Signal(QWidget)

    def __init__(self, goal: Goal[Any, Any], session: Session, theme: Theme) -> None:
        super().__init__()
        px = theme.px
        self.met = False
        self.mark = label("○", "muted")
        self.mark.setFixedWidth(px(18))
        self.set_up = button("Set up", lambda: session.show(goal.start), "link", "Load its start.")
        self.set_up.setAccessibleName(f"Set up: {goal.task}")
        self.hint = _sentence(theme, goal.hint, Font.SMALL)
        self.ask = button("Hint", self._toggle_hint, "fold")
        self.ask.setAccessibleName(f"Hint: {goal.task}")
        self.insight = _sentence(theme, goal.insight, Font.SMALL)
        self.setProperty("look", "goal")
        top = box(ACROSS, self.mark, _sentence(theme, goal.task), spacing=px(8))
        top.addLayout(box(DOWN, self.set_up, self.ask))
        top.setStretch(1, 1)
        box(DOWN, top, self.hint, self.insight, spacing=px(6), margins=(px(11), px(9)), on=self)
        self.hint.hide()
        self.insight.hide()
        self.ask.setVisible(bool(goal.hint))

    def _toggle_hint(self) -> None:
        self.hint.setVisible(self.hint.isHidden())
        if not self.hint.isHidden():
            self.hint_opened.emit(self.hint)

    def tick(self) -> None:
        if not self.met:
            self.met = True
            self.mark.setText("✓")
            self.set_up.setText("Again")
            self.ask.hide()
            self.hint.hide()
            self.insight.show()
            set_look(self.mark, "good")
            set_look(self, "met")


class AlgorithmView(QWidget):
    """The numbered steps, with those that led to the frame lit."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.title = TypesetText(theme, font=Font.BOLD)
        self.steps = TypesetText(theme, font=Font.SMALL)
        box(DOWN, self.title, self.steps, spacing=theme.px(5), on=self)

    def show_frame(self, lesson: Lesson, frame: Frame) -> None:
        if lesson.algorithms:
            title, steps = lesson.algorithm_of(frame)
            self.title.show_prose((Paragraph((title,)),))
            self.steps.show_prose(steps)
            self.steps.light(frame.algorithm_lines)
        self.setVisible(bool(lesson.algorithms))


class LessonPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._session, self._theme = workspace, workspace.session, workspace.theme
        theme, px = self._theme, self._theme.px
        self.question, self.idea = TypesetText(theme, font=Font.QUESTION), TypesetText(theme)
        self.algorithm, self.arithmetic = AlgorithmView(theme), ArithmeticView(theme)
        for each in (self.algorithm, self.arithmetic):
            fill_as_card(each, theme)
        self.goals: dict[int, GoalCard] = {}  # by their positions in the topic
        self.folds: dict[str, Fold] = {}
        self.widen = button(
            "",
            partial(switches.toggle_wide_lesson, workspace),
            "chip",
            key_name(shortcut("Shift+F3")),
        )
        self._settings: object = None
        self._part, self._is_wide = "", False
        self._opening, self._depth, content = QWidget(), QWidget(), QWidget()
        box(DOWN, self.question, self.idea, spacing=px(7), on=self._opening)
        pieces = self._opening, self.algorithm, self.arithmetic, self._depth, None
        self._column = box(DOWN, *pieces, spacing=px(13), margins=(px(17), px(13)), on=content)
        self._area = scrolling(content, theme)
        box(DOWN, self._area, on=self)
        self._opening.setHidden(theme.projected)  # the lecturer gives the introduction
        self._opening.addAction(
            _AS_SLIDE, lambda: self._make_slide(self.question.accessibleName(), self.idea.prose)
        )
        self.algorithm.addAction(_AS_SLIDE, self._algorithm_as_slide)
        self.addAction("Copy the whole lesson", self._copy)

    def follow_width(self) -> None:
        """A wide lesson is for reading through, so its sections are open."""
        appearance = self._workspace.appearance
        self.widen.setText("Narrow" if appearance.wide_lesson else "Wide")
        if appearance.wide_lesson != self._is_wide:
            self._is_wide = appearance.wide_lesson
            for fold in self.folds.values():
                fold.open(self._is_wide)

    def refresh(self) -> None:
        session = self._session
        if (part := session.topic.part_of(session.scene)) != self._part:
            self._show_part(part)
        if view_state := session.view_state:
            settings, frame = view_state.settings, view_state.result.frame
            self.algorithm.show_frame(session.entry.lesson(settings.part), frame)
            arithmetic = session.topic.parts[settings.part].arithmetic(settings, frame)
            self.arithmetic.show_arithmetic(arithmetic, same_run=settings == self._settings)
            self._settings = settings
        for index, card in self.goals.items():
            if index in session.goals_met:
                card.tick()

    def reveal(self, place: Place) -> None:
        fold = self.folds.get(place.section)
        is_algorithm = place.section.startswith(ALGORITHM)
        text = fold.open() if fold else self.algorithm.steps if is_algorithm else self.idea
        assert isinstance(text, TypesetText)
        text.setFocus()
        scroll_to(self._area, text)  # which also lays it out
        scroll_to(self._area, text, text.select_matches(place.words))

    def _show_part(self, part: str) -> None:
        self._part, theme, session = part, self._theme, self._session
        if theme.projected:
            return
        lesson = session.entry.lesson(part)
        self.question.show_prose((Paragraph((lesson.question,)),))
        self.idea.show_prose(lesson.idea)
        self.folds = {
            title: Fold(title, partial(self._section, title, prose), theme.px(6))
            for title, prose in lesson.sections.items()
            if not title.startswith(ALGORITHM)
        }
        goals = session.topic.goals_in(part)
        self.goals = {index: GoalCard(goal, session, theme) for index, goal in goals.items()}
        for card in self.goals.values():
            card.hint_opened.connect(self._show_hint)
        discard(self._depth)
        self._depth = QWidget()
        groups: list[QBoxLayout] = [box(DOWN, *self.folds.values(), spacing=theme.px(5))]
        if goals:
            heading = label("Try it", "heading")
            groups.append(box(DOWN, heading, *self.goals.values(), spacing=theme.px(7)))
        box(DOWN, *groups, spacing=theme.px(13), on=self._depth)
        self._column.insertWidget(self._column.count() - 1, self._depth)
        self._depth.show()
        for fold in self.folds.values() if self._is_wide else ():
            fold.open()
        self._area.verticalScrollBar().setValue(0)

    def _show_hint(self, hint: QWidget) -> None:
        settle_layouts()
        self._area.ensureWidgetVisible(hint, 0, self._theme.px(20))

    def _section(self, title: str, prose: Prose) -> QWidget:
        text = TypesetText(self._theme, prose)
        text.addAction(_AS_SLIDE, lambda: self._make_slide(title, prose))
        return text

    def _make_slide(self, title: str, prose: Sequence[Paragraph]) -> None:
        self._workspace.lecture.section_chosen.emit(title, markdown(prose))

    def _algorithm_as_slide(self) -> None:
        self._make_slide(self.algorithm.title.accessibleName(), self.algorithm.steps.prose)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._session.entry.lesson(self._part).text)
