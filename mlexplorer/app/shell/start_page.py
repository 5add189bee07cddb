"""A card for each topic, with its question and progress, beside its chapter's ready lecture."""

from collections.abc import Callable
from functools import partial
from importlib import resources
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from mlexplorer.app.lecturing.files import ready_lectures
from mlexplorer.app.workspace import Workspace
from mlexplorer.assets import asset
from mlexplorer.core.topic import TopicEntry
from mlexplorer.core.wording import count
from mlexplorer.plotting.context import Anchor, PaintContext
from mlexplorer.topics import registry
from mlexplorer.widgets.basics import ACROSS, DOWN, box, button, label, scrolling
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Font, Role, Theme, Weight

_CARD, _PICTURE_HEIGHT, _GAP = (250, 268), 156, 12
_CHAPTER_GAP = 30
_AFTER_PAINT_MS = 30


@guarded
class Card(QAbstractButton):
    def __init__(self, entry: TopicEntry, theme: Theme) -> None:
        super().__init__()
        self._entry, self._theme, self._question = entry, theme, entry.question
        self.progress = ""  # the goals met and the exercises solved, as text
        self._picture: QPixmap | None = None
        self.setAccessibleName(entry.title)
        self.setAccessibleDescription(self._question)
        self.setFixedSize(QSize(*map(theme.px, _CARD)))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        px, card = self._theme.px, QRectF(self.rect()).adjusted(1, 1, -1, -1)
        inner = card.adjusted(px(12), px(8), -px(12), -px(8))
        frame = QRectF(
            card.left() + px(6), inner.top(), card.width() - px(12), px(_PICTURE_HEIGHT - 8)
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            context, lit = PaintContext(painter, self._theme), self.hasFocus() or self.underMouse()
            context.use(
                context.pen(Role.ACCENT) if lit else context.pen(Role.BORDER, Weight.HAIR),
                Role.CARD,
            )
            painter.drawRoundedRect(card, px(10), px(10))
            painter.drawPixmap(frame.toRect(), self._thumbnail(frame))
            inner.setTop(frame.bottom() + px(8))
            if self.progress:
                self._paint_progress(context, frame)
            lines = [
                (line, Role.TEXT, Font.BOLD)
                for line in context.wrapped(self._entry.title, Font.BOLD, inner.width())
            ]
            lines += [
                (line, Role.MUTED, Font.SMALL)
                for line in context.wrapped(self._question, Font.SMALL, inner.width())
            ]
            for text, ink, font in lines:
                written = context.text(
                    text, inner.topLeft(), Anchor.BELOW_RIGHT, ink, font, inner.width()
                )
                inner.setTop(written.bottom() + px(1))

    def show_progress(self, earned: dict[str, set[int]]) -> None:
        """If any goal was met, this loads the topic to count them."""
        topic_id, done = self._entry.id, []
        if met := earned.get(topic_id):
            goals = range(len(self._entry.topic().goals))
            done.append(f"{len(met.intersection(goals))} of {count(len(goals), 'goal')}")
        if solved := sum(len(earned[key]) for key in earned if key.startswith(f"{topic_id}/")):
            done.append(count(solved, "exercise"))
        self.progress = f"✓ {', '.join(done)}" if done else ""
        self.setAccessibleDescription(f"{self._question} {self.progress}")
        self.update()

    def _paint_progress(self, context: PaintContext, frame: QRectF) -> None:
        px = self._theme.px
        width = context.text_width(self.progress, Font.SMALL_BOLD) + px(18)
        pill = QRectF(frame.right() - width, frame.top(), width, px(24))
        context.use(context.pen(Role.GOOD, Weight.HAIR), Role.GOOD_TINT)
        context.painter.drawRoundedRect(pill, px(12), px(12))
        context.text(self.progress, pill.center(), Anchor.CENTER, Role.TEXT, Font.SMALL_BOLD)

    def _thumbnail(self, frame: QRectF) -> QPixmap:
        if self._picture is None:
            name = f"{self._entry.id}-{'dark' if self._theme.dark else 'light'}.webp"
            of_plugin = resources.files(self._entry.package) / "thumbnail.png"
            picture = QPixmap(str(of_plugin if of_plugin.is_file() else asset("thumbnails") / name))
            size = (frame.size() * self.devicePixelRatioF()).toSize()
            smooth = Qt.TransformationMode.SmoothTransformation
            self._picture = picture if picture.isNull() else picture.scaled(size, mode=smooth)
        return self._picture


@guarded
class StartPage(QWidget):
    def __init__(self, workspace: Workspace, open_lecture: Callable[[Path], None]) -> None:
        super().__init__()
        theme, open_topic, self._met = workspace.theme, workspace.open_topic, workspace.goals_met
        self._px = px = theme.px
        self.cards = {entry.id: Card(entry, theme) for entry in registry.ENTRIES}
        for topic_id, card in self.cards.items():
            card.clicked.connect(lambda checked=False, chosen=topic_id: open_topic(chosen))
        self.lectures = {
            chapter: button("Open the lecture", partial(open_lecture, path), "link")
            for chapter, path in ready_lectures().items()
        }
        self._columns, content = 0, QWidget()
        self._grid = QGridLayout()
        self._grid.setSpacing(px(_GAP))
        self._headings = {}
        for chapter in registry.chapters():
            row = box(
                ACROSS, label(chapter, "question"), spacing=px(12), on=(heading := QWidget(content))
            )
            row.setContentsMargins(px(2), px(10), 0, 0)
            if chapter in self.lectures:
                self.lectures[chapter].setAccessibleName(f"Open the lecture {chapter}")
                row.addWidget(self.lectures[chapter])
            row.addStretch(1)
            self._headings[chapter] = heading
        centered = box(ACROSS, None, None)
        centered.insertLayout(1, self._grid)
        box(DOWN, centered, None, margins=(0, px(_GAP)), on=content)
        box(DOWN, scrolling(content, workspace.theme), on=self)

    def showEvent(self, event: QShowEvent) -> None:
        """After the first paint, since counting the goals loads the topics."""
        for card in self.cards.values():
            QTimer.singleShot(_AFTER_PAINT_MS, card, partial(card.show_progress, self._met))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Chapters follow each other along a row, and none is torn apart unless it must be."""
        columns = max((self.width() - self._px(_CHAPTER_GAP)) // self._px(_CARD[0] + _GAP), 1)
        if columns == self._columns:
            return
        self._columns, row, column = columns, 0, 0
        while self._grid.count():
            self._grid.takeAt(0)
        for chapter, entries in registry.chapters().items():
            if column and column + len(entries) > columns:
                row, column = row + 2, 0
            self._grid.addWidget(
                self._headings[chapter], row, column, 1, min(len(entries), columns)
            )
            for entry in entries:
                if column == columns:
                    row, column = row + 1, 0
                self._grid.addWidget(self.cards[entry.id], row + 1, column)
                column += 1
            if len(entries) > columns:
                column = columns
