"""Above a lecture's scene: its title, its number and the text that the class sees."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from mlexplorer.app.lecturing.navigator import Navigator
from mlexplorer.app.session import Session
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.lecture import DEFAULT_QUESTION
from mlexplorer.core.lesson import parse_prose
from mlexplorer.plotting.panels import GAP
from mlexplorer.widgets.basics import ACROSS, DOWN, box, label
from mlexplorer.widgets.keys import key_name
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Font
from mlexplorer.widgets.typeset_text import TypesetText

_HINT_MS, _SPACING = 6000, 14


@guarded
class Heading(QWidget):
    """When presenting it replaces the tabs. Otherwise it shows while a lecture leads."""

    def __init__(self, workspace: Workspace, navigator: Navigator) -> None:
        super().__init__()
        self._workspace, self._navigator = workspace, navigator
        theme, px = workspace.theme, workspace.theme.px
        self.title, self.text = (
            label(look="question", wrap=True),
            TypesetText(theme, font=Font.CAPTION),
        )
        keys = f"{key_name('PgDown')} goes on, F5 presents, and F4 edits."
        self.hint = label("Esc leaves, F1 lists the keys" if theme.projected else keys, "small")
        self.position = label(look="muted")
        row = box(ACROSS, self.title, self.hint, self.position, spacing=px(_SPACING))
        row.setStretch(0, 1)
        column = box(DOWN, row, self.text, spacing=px(2), on=self)
        column.setContentsMargins(px(GAP + 4), px(7), px(GAP + 4), 0)
        self._offers_hint = True
        if theme.projected:
            QTimer.singleShot(_HINT_MS, self, self._end_hint)
        workspace.changed.connect(self.refresh)

    def refresh(self) -> None:
        workspace, lecture = self._workspace, self._workspace.lecture
        slide = lecture.slide if self._navigator.leads and not workspace.at_start_page else None
        own = slide if slide and (self._navigator.is_on_screen or not slide.stops) else None
        title = own.title if own else _title_of(workspace.session)
        self.title.setText("" if lecture.shown_still else title)
        position = f"{(lecture.current or 0) + 1} / {len(lecture.slides)}"
        self.position.setText(position if slide else "")
        text = own.projected_text(self._navigator.is_asking) if own else ""
        text = text or DEFAULT_QUESTION * workspace.curtain
        self.text.show_prose(parse_prose(text) if text else ())
        self.text.setVisible(bool(text))
        self.setVisible(
            not lecture.shown_still if workspace.theme.projected else bool(slide or text)
        )
        self._fit_hint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_hint()

    def _end_hint(self) -> None:
        self._offers_hint = False
        self._fit_hint()

    def _fit_hint(self) -> None:
        """It gives way to a title that would wrap beside it."""
        labels = self.title, self.hint, self.position
        for each in labels:
            each.ensurePolished()
        words = sum(each.fontMetrics().size(0, each.text()).width() for each in labels)
        gaps = 2 * self._workspace.theme.px(GAP + 4) + 3 * self._workspace.theme.px(_SPACING)
        self.hint.setVisible(self._offers_hint and words + gaps <= self.width())


def _title_of(session: Session) -> str:
    """The topic's, and the part's unless it is the main one: the tabs are not projected."""
    main, *_ = parts = session.topic.parts
    part = session.topic.part_of(session.scene)
    return session.entry.title + f"  ·  {parts[part].title}" * (part != main)
