"""The side panel that lists the lecture's scenes."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFrame, QListWidget, QPlainTextEdit, QWidget

from mlexplorer.app.lecturing.files import LectureFiles
from mlexplorer.app.lecturing.lecture import Lecture
from mlexplorer.app.session import Session
from mlexplorer.core.lecture import MAX_NOTE, MAX_TITLE, Unrestored
from mlexplorer.core.wording import listing
from mlexplorer.widgets.basics import ACROSS, DOWN, Toggle, box, button, label, set_tip
from mlexplorer.widgets.controls import Entry
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Theme


@guarded
class _SceneList(QListWidget):
    def __init__(self, lecture: Lecture) -> None:
        super().__init__()
        self._lecture = lecture
        self.setAccessibleName("Scenes")
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.currentRowChanged.connect(lambda row: lecture.show(row) if row >= 0 else None)
        self.itemActivated.connect(lambda: lecture.show(self.currentRow()))

    def dropEvent(self, event: QDropEvent) -> None:
        row = self.indexAt(event.position().toPoint()).row()
        event.setDropAction(
            Qt.DropAction.IgnoreAction
        )  # the lecture moves it, and the list follows
        self._lecture.move(row if row >= 0 else self.count() - 1)
        self.stopAutoScroll()
        self.setState(QListWidget.State.NoState)


class LecturePanel(QFrame):
    def __init__(self, lecture: Lecture, files: LectureFiles, theme: Theme) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._lecture, px = lecture, theme.px
        self.name = label(look="heading")
        self.name.setMinimumWidth(1)
        self.save = button("Save", files.save, "chip", "Save the lecture as one file (Ctrl+S).")
        self.add = button(
            "Add this scene", lecture.add, "primary", "Keep what is on screen (Ctrl+L)."
        )
        self.list = _SceneList(lecture)
        self.up = button("↑", lambda: lecture.move((lecture.current or 0) - 1), "chip", "Earlier.")
        self.down = button("↓", lambda: lecture.move((lecture.current or 0) + 1), "chip", "Later.")
        self.recapture = button(
            "Update", lecture.recapture, "chip", "Replace it by what is on screen."
        )
        self.delete = button("Delete", lecture.delete, "chip", "Take this scene out.")
        self.up.setAccessibleName("Move the scene up")
        self.down.setAccessibleName("Move the scene down")
        self.title, self.note = Entry(), QPlainTextEdit()
        self.title.setAccessibleName("Title")
        self.title.setMaxLength(MAX_TITLE)
        self.title.textEdited.connect(lambda text: lecture.change(title=text))
        self.note.setAccessibleName("Note")
        self.note.setPlaceholderText("A note, for you and the handout")
        self.note.setTabChangesFocus(True)
        self.note.setFixedHeight(px(150))
        self.note.textChanged.connect(self._note_typed)
        self.too_long = label(f"Only the first {MAX_NOTE:,} characters are kept.", "bad", wrap=True)
        self.stops = label(look="small", wrap=True)
        self.mark = button("", lecture.toggle_stop, "chip", "Where Page Down stops in this scene.")
        self.predict = Toggle(theme)
        self.predict.setAccessibleName("Predict first")
        set_tip(self.predict, "Open this scene behind the curtain, until the class has guessed.")
        self.predict.clicked.connect(lambda: lecture.change(predict=self.predict.isChecked()))

        self._details = QWidget()
        box(
            DOWN,
            box(ACROSS, self.up, self.down, self.recapture, self.delete, spacing=px(4)),
            self.title,
            self.note,
            self.too_long,
            box(ACROSS, self.stops, self.mark, spacing=px(6)),
            box(ACROSS, label("Predict first", "muted"), self.predict),
            spacing=px(8),
            on=self._details,
        )
        top = box(ACROSS, self.name, self.save, spacing=px(6))
        top.setStretch(0, 1)
        box(
            DOWN,
            top,
            self.add,
            self.list,
            self._details,
            spacing=px(9),
            margins=(px(13), px(13)),
            on=self,
        )
        self.too_long.hide()
        lecture.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        lecture, slide = self._lecture, self._lecture.slide
        self.name.setText(lecture.name + " •" * lecture.unsaved)
        self.save.setEnabled(lecture.unsaved or (bool(lecture.slides) and not lecture.path))
        texts = [
            f"{n}  {'⚠ ' * isinstance(each.scene, Unrestored)}{each.title}"
            for n, each in enumerate(lecture.slides, 1)
        ]
        with QSignalBlocker(self.list):
            if len(texts) != self.list.count():
                self.list.clear()
                self.list.addItems(texts)
            for row, text in enumerate(texts):
                self.list.item(row).setText(text)
            self.list.setCurrentRow(-1 if lecture.current is None else lecture.current)
        self._details.setVisible(slide is not None)
        if slide is None:
            return
        self.up.setEnabled(lecture.current != 0)
        self.down.setEnabled(lecture.current != len(texts) - 1)
        if self.title.text() != slide.title:
            self.title.setText(slide.title)
            self.title.setCursorPosition(0)
        if self.note.toPlainText()[:MAX_NOTE] != slide.note:
            with QSignalBlocker(self.note):
                self.note.setPlainText(slide.note)
        self.too_long.setVisible(len(self.note.toPlainText()) > MAX_NOTE)
        self.stops.setText(
            f"Stops at {listing([f'{stop:,}' for stop in slide.stops]) or 'no step'}"
        )
        self.predict.setChecked(slide.predict)

    def follow(self, session: Session) -> None:
        """Offer to mark or unmark the step on screen."""
        slide, step = self._lecture.slide, session.step
        stops = slide.stops if slide else ()
        self.mark.setText(f"{'Unmark' if step in stops else 'Mark'} {step:,}")
        self.mark.setEnabled(self._lecture.shows_its_run and stops != (step,))

    def _note_typed(self) -> None:
        self._lecture.change(note=self.note.toPlainText()[:MAX_NOTE])
