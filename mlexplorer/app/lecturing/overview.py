"""All the slides at a glance. A click or Enter goes to one."""

from PySide6.QtCore import QModelIndex

from mlexplorer.app.dialogs import Dialog, Dialogs
from mlexplorer.app.lecturing.navigator import Navigator
from mlexplorer.app.lecturing.slide_list import SlideList

_LEAST_COLUMN = 320  # holds a thumbnail and a long word of its title


class Overview(Dialog):
    def __init__(self, dialogs: Dialogs, navigator: Navigator) -> None:
        super().__init__(dialogs, "Slides", (1100, 700))
        self._navigator = navigator
        columns = max(self.width() // self.theme.px(_LEAST_COLUMN), 2)
        self.list = SlideList(self.workspace.lecture, self.theme, columns)
        self.list.refresh()
        self.list.clicked.connect(self._clicked)
        self.list.chosen_again.connect(self._go_to)
        self.column.addWidget(self.list)
        self.list.setFocus()

    def _clicked(self, index: QModelIndex) -> None:
        self._go_to(index.row())

    def _go_to(self, position: int) -> None:
        if self.isVisible():
            self.accept()
            self._navigator.jump(position)
