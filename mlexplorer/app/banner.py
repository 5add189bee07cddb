"""A message above the plots, with buttons for its remedies."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame, QPushButton

from mlexplorer.widgets.basics import ACROSS, box, button, discard, label, set_look
from mlexplorer.widgets.theme import Theme

Remedies = Mapping[str, Callable[[], object]]


class Banner(QFrame):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self.buttons: dict[str, QPushButton] = {}
        self._row = box(
            ACROSS, self.text, spacing=theme.px(8), margins=(theme.px(15), theme.px(8)), on=self
        )
        self._row.setStretch(0, 1)
        self.hide()

    def say(self, text: str, remedies: Remedies, look: str = "problem") -> None:
        self.text.setText(text)
        set_look(self, look)
        for old in self.buttons.values():
            discard(old)
        self.buttons = {name: button(name, action, "chip") for name, action in remedies.items()}
        for each in self.buttons.values():
            self._row.addWidget(each)
        self.show()
