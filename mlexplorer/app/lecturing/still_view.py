"""A slide without a live scene, in the place of the topic's page, and the field to write it in."""

from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from mlexplorer.app.dialogs import Dialogs
from mlexplorer.app.worker import slide_jobs
from mlexplorer.app.worker.client import Job
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.lecture import MAX_MARKDOWN, Still
from mlexplorer.data import files
from mlexplorer.plotting.context import PaintContext
from mlexplorer.plotting.ink import InkMark, slide_context, with_ink
from mlexplorer.plotting.panels import GAP
from mlexplorer.plotting.pixmap_cache import PixmapCache
from mlexplorer.plotting.plot import Drag, Plot
from mlexplorer.widgets.basics import ACROSS, DOWN, Toggle, box, button, label, set_look
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.still_painting import formula_problem, paint_still, still_area
from mlexplorer.widgets.theme import Font, Role

_SYNTAX = "Markdown: - item, **bold**, $x^2$, and $$a formula$$ on a line of its own."
_CUT_OFF = f"Only the first {MAX_MARKDOWN:,} characters are kept. Go on in another slide."


@guarded
class StillView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._lecture, self._theme = workspace, workspace.lecture, workspace.theme
        self._cache, self._cached = PixmapCache(), object()
        self._drag: Drag | None = None
        workspace.look_changed.connect(self.refresh)

    @property
    def context(self) -> PaintContext:
        """The slide's own coordinates, which are the same in a window of any size."""
        area = still_area(QRectF(self.rect()), self._lecture.shown_still or Still())
        return slide_context(QPainter(), area, self._theme)

    def refresh(self) -> None:
        if self._lecture.shown_still and self._lecture.slide:
            self.setAccessibleName(self._lecture.slide.title)
            self.setCursor(
                Qt.CursorShape.CrossCursor
            ) if self._workspace.ink.pen else self.unsetCursor()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        lecture, room = self._lecture, QRectF(self.rect())
        if not ((still := lecture.shown_still) and lecture.slide):
            return
        if self._cached != (shown := (room, lecture.slide.title, still, lecture.revealed or 0)):
            self._cached = shown
            self._cache.clear()
        with QPainter(self) as painter:
            paper = room if self._theme.projected else still_area(room, still)
            painter.fillRect(paper, self._theme.color(Role.CARD))
            self._cache.paint(painter, room, lambda own: paint_still(own, *shown, self._theme))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            InkMark(lecture.slide.ink).paint(
                slide_context(painter, still_area(room, still), self._theme)
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        workspace, self._drag = self._workspace, None
        if workspace.ink.pen and self._lecture.shown_still:
            (inking,) = with_ink(Plot(""), "", workspace.ink.strokes, workspace.ink.pen).gestures
            self._drag = inking.grab(self.context, event.position())
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag and self._lecture.shown_still and (edit := self._drag(event.position())):
            self._workspace.ink.change(*edit["ink"])


class StillPage(QWidget):
    def __init__(self, dialogs: Dialogs) -> None:
        super().__init__()
        self._dialogs, self._workspace = dialogs, dialogs.workspace
        lecture, theme = self._workspace.lecture, self._workspace.theme
        self._lecture, px = lecture, theme.px
        self.view, self.source = StillView(self._workspace), QPlainTextEdit()
        self.source.setAccessibleName("The slide's Markdown")
        self.source.setPlaceholderText("Write the slide’s text here.")
        self.source.setStyleSheet(f'font-family: "{theme.font(Font.CODE).families()[0]}";')
        self.source.setTabChangesFocus(True)
        self.source.textChanged.connect(self._typed)
        self.about, self.line_by_line = label(_SYNTAX, "small", wrap=True), Toggle(theme)
        self.line_by_line.setAccessibleName("Reveal line by line")
        self.line_by_line.clicked.connect(lambda on: lecture.change_still(line_by_line=on))
        self.picture = button("Insert an image…", self._choose_picture, "chip")
        tools = self.about, self.picture, label("Reveal line by line", "muted"), self.line_by_line
        (row := box(ACROSS, *tools, spacing=px(10))).setStretch(0, 1)
        self._editor, gap = QWidget(), 0 if theme.projected else px(GAP)
        box(DOWN, row, self.source, spacing=px(6), on=self._editor)
        column = box(DOWN, self.view, self._editor, spacing=gap, margins=(gap, gap), on=self)
        column.setStretch(0, 3)
        column.setStretch(1, 2)
        lecture.changed.connect(self.refresh)

    def refresh(self) -> None:
        if still := self._lecture.shown_still:
            self._editor.setVisible("lecture" in self._workspace.sides_shown and not still.page)
            self.line_by_line.setChecked(still.line_by_line)
            if self.source.toPlainText()[:MAX_MARKDOWN] != still.markdown:
                with QSignalBlocker(self.source):
                    self.source.setPlainText(still.markdown)
            self._show_problem()

    def _typed(self) -> None:
        self._lecture.change_still(markdown=self.source.toPlainText()[:MAX_MARKDOWN])
        self._show_problem()

    def _show_problem(self) -> None:
        if self._editor.isHidden():
            return
        text = self.source.toPlainText()
        problem = _CUT_OFF if len(text) > MAX_MARKDOWN else formula_problem(text)
        self.about.setText(problem or _SYNTAX)
        set_look(self.about, "bad" if problem else "small")

    def _choose_picture(self) -> None:
        def read(paths: list[Path]) -> None:
            insert, refuse = (
                partial(self._insert, self._lecture.shown_still),
                self._workspace.notices.refuse,
            )
            self._workspace.worker.submit(
                Job(
                    "slide image", slide_jobs.slide_picture, (paths[0],), insert, refuse, owner=self
                )
            )

        self._dialogs.ask_for_files("Images", files.ENDINGS["picture"], read)

    def _insert(self, asked_for: Still | None, content: bytes) -> None:
        if (
            (still := self._lecture.shown_still)
            and asked_for
            and still.pictures is asked_for.pictures
        ):
            name = next(n for number in count(1) if (n := f"image-{number}") not in still.pictures)
            self._lecture.change_still(pictures={**still.pictures, name: content})
            self.source.insertPlainText(f"\n\n![]({name})\n")
