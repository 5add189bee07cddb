"""The side panel that edits the lecture."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QSplitter, QWidget

from mlexplorer.app.dialogs import Dialogs
from mlexplorer.app.lecturing.files import LectureFiles
from mlexplorer.app.lecturing.lesson_menu import add_lesson_menu
from mlexplorer.app.lecturing.navigator import Navigator
from mlexplorer.app.lecturing.slide_fields import SlideText
from mlexplorer.app.lecturing.slide_list import SlideList
from mlexplorer.app.lecturing.staging_dialog import StagingDialog
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.lecture import MAX_TITLE, Still
from mlexplorer.core.scene import Scene
from mlexplorer.core.wording import listing
from mlexplorer.widgets.basics import ACROSS, DOWN, box, button, label, soon
from mlexplorer.widgets.controls import Entry
from mlexplorer.widgets.keys import key_name


class LecturePanel(QFrame):
    def __init__(
        self, workspace: Workspace, navigator: Navigator, files: LectureFiles, dialogs: Dialogs
    ) -> None:
        super().__init__()
        self.setProperty("look", "card")
        lecture, theme, px = workspace.lecture, workspace.theme, workspace.theme.px
        self._workspace, self._lecture = workspace, lecture
        self._navigator, self._dialogs = navigator, dialogs
        self.name = label(look="heading")
        self.name.setMinimumWidth(1)
        self.save = button(
            "Save", files.save, "chip", f"Save it as one file ({key_name('Ctrl+S')})."
        )
        self.add = button(
            "Add this scene",
            navigator.add,
            "primary",
            f"Keep what is on screen ({key_name('Ctrl+L')}).",
        )
        self.list = SlideList(lecture, theme)
        self.list.currentRowChanged.connect(lambda row: self._choose(row) if row >= 0 else None)
        self.list.chosen_again.connect(self._choose)
        self.up = button("↑", lambda: lecture.move((lecture.current or 0) - 1), "chip", "Earlier.")
        self.down = button("↓", lambda: lecture.move((lecture.current or 0) + 1), "chip", "Later.")
        self.recapture = button(
            "Update", navigator.recapture, "chip", "Replace it by what is on screen."
        )
        self.delete = button("Delete", navigator.delete, "chip", "Take this slide out.")
        self.up.setAccessibleName("Move the slide up")
        self.down.setAccessibleName("Move the slide down")
        self.title = Entry()
        self.title.setAccessibleName("Title")
        self.title.setMaxLength(MAX_TITLE)
        self.title.textEdited.connect(lambda text: lecture.change(title=text))
        self.title.setPlaceholderText("Title")
        self.text = SlideText(workspace, "text", "Projected text", "Text that the class sees")
        self.note = SlideText(workspace, "note", "Private note", "A private note, for you alone")
        self.stops = label(look="small", wrap=True)
        self.mark = button(
            "", navigator.toggle_stop, "chip", "Where Page Down stops in this scene."
        )
        tip = "Choose the plots, the formula and controls, and a question to predict first."
        self.projection = button("Projection and question…", self._stage, "", tip)
        self.more = button("More ▾", lambda: None, "", "Add a slide, a PDF or another lecture.")
        self.more.setMenu(menu := QMenu(self))
        menu.addAction("A slide of text", navigator.add_still)
        add_lesson_menu(menu, "A section of the lesson", workspace, navigator)
        menu.addAction("The pages of a PDF…", files.choose_pdf)
        menu.addAction("Another lecture…", files.choose_to_merge)
        self._of_scene, self._details = QWidget(), QWidget()
        stopping = box(ACROSS, self.stops, self.mark, spacing=px(6))
        box(DOWN, stopping, self.projection, spacing=px(6), on=self._of_scene)
        tools = box(ACROSS, self.up, self.down, self.recapture, self.delete, spacing=px(4))
        words = self.title, self.text, self.note
        box(DOWN, tools, *words, self._of_scene, spacing=px(6), on=self._details)
        (halves := QSplitter(Qt.Orientation.Vertical)).addWidget(self.list)
        halves.addWidget(self._details)
        halves.setChildrenCollapsible(False)
        halves.setHandleWidth(px(9))
        halves.setSizes([1000, 1000])
        top = box(ACROSS, self.name, self.save, spacing=px(6))
        top.setStretch(0, 1)
        adding = box(ACROSS, self.add, self.more, spacing=px(6))
        box(DOWN, top, adding, halves, spacing=px(9), margins=(px(13), px(13)), on=self).setStretch(
            2, 1
        )
        lecture.title_wanted.connect(self._edit_title)
        lecture.changed.connect(self.refresh)
        workspace.changed.connect(self._offer_mark)
        self.refresh()
        self._offer_mark()

    def refresh(self) -> None:
        lecture, slide = self._lecture, self._lecture.slide
        self.name.setText(lecture.name + " •" * lecture.unsaved)
        self.save.setEnabled(bool(lecture.slides or lecture.path))
        self.list.refresh()
        self._details.setVisible(slide is not None)
        if slide is None:
            return
        self.up.setEnabled(lecture.current != 0)
        self.down.setEnabled(lecture.current != len(lecture.slides) - 1)
        if self.title.text() != slide.title:
            self.title.setText(slide.title)
            self.title.setCursorPosition(0)
        for each in (self.text, self.recapture, self._of_scene):
            each.setHidden(isinstance(slide.scene, Still))
        self.stops.setText(
            f"Stops at {listing([f'{stop:,}' for stop in slide.stops]) or 'no step'}"
        )
        self.projection.setEnabled(isinstance(slide.scene, Scene))

    def _offer_mark(self) -> None:
        """Offer to mark or unmark the step on screen."""
        slide, step = self._lecture.slide, self._workspace.session.step
        stops = slide.stops if slide else ()
        self.mark.setText(f"{'Unmark' if step in stops else 'Mark'} {step:,}")
        shows_its_run = self._navigator.shows_its_run
        self.mark.setEnabled(shows_its_run and stops != (step,))
        has_no_steps = shows_its_run and stops == (0,) and not self._workspace.player.last
        for each in (self.stops, self.mark):
            each.setHidden(has_no_steps)

    def _choose(self, row: int) -> None:
        lecture, navigator, chosen = self._lecture, self._navigator, self._lecture.slides[row]
        if row == lecture.current and navigator.has_changes and not navigator.is_on_screen:
            navigator.return_to_changes()
            return
        if not (lecture.slide and navigator.has_changes):
            navigator.show(row)
            return

        def leave(keep: Callable[[], None] | None) -> None:
            if keep:
                navigator.return_to_changes()
                keep()
            if chosen in lecture.slides:
                navigator.show(lecture.slides.index(chosen))

        soon(self, LecturePanel.refresh)  # the list stays on the scene that is asked about
        answers = {
            "Discard": partial(leave, None),
            "Cancel": None,
            "Add as a new scene": partial(leave, navigator.add),
            "Update it": partial(leave, navigator.recapture),
        }
        self._dialogs.ask(f"You have changed “{lecture.slide.title}”. Keep the changes?", answers)

    def _stage(self) -> None:
        self._navigator.follow()
        StagingDialog(self._dialogs).open()

    def _edit_title(self) -> None:
        self.title.setFocus()
        self.title.selectAll()
