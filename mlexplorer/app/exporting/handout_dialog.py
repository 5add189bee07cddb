"""Choosing a handout's format, and whether it holds the private texts."""

from mlexplorer.app.dialogs import Dialog, Dialogs
from mlexplorer.app.exporting.dialog import export
from mlexplorer.app.exporting.writing import write_handout
from mlexplorer.storage.lecture_file import ENDING
from mlexplorer.widgets.basics import ACROSS, Dropdown, Toggle, box, label

_FORMATS = {
    "PDF, to print": ".pdf",
    "Web page, to read offline or on a phone": ".html",
    "PowerPoint, to present": ".pptx",
    "Lecture file, to try out in mlexplorer": ENDING,
}
_PRIVATE = "Include my private notes and answers"


class HandoutDialog(Dialog):
    def __init__(self, dialogs: Dialogs) -> None:
        super().__init__(dialogs, "Handout", (480, 100))
        self._dialogs = dialogs
        self.formats, self.private = Dropdown(self.theme), Toggle(self.theme)
        self.formats.setAccessibleName("Format")
        self.private.setAccessibleName(_PRIVATE)
        for text, ending in _FORMATS.items():
            self.formats.addItem(text, ending)
        self.column.addWidget(self.formats)
        row = box(ACROSS, self.private, label(_PRIVATE), None, spacing=self.theme.px(8))
        self.column.addLayout(row)
        self.add_buttons({"Cancel": None, "Export…": self._export})

    def _export(self) -> None:
        lecture, private = self.workspace.lecture, self.private.isChecked()
        # Its name keeps it from being taken for the students' copy, or replacing the imported deck.
        ending = self.formats.currentData()
        public = " for students" if ending == ENDING else " handout"
        name = lecture.name + (" with notes" if private else public)
        export(
            self._dialogs,
            name + ending,
            write_handout,
            lecture.name,
            tuple(lecture.slides),
            private,
        )
