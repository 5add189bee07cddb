"""A message above the plots, with a button for each remedy."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QPushButton

from mlexplorer.widgets.basics import ACROSS, DOWN, box, button, discard, label, set_look
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Theme

_LONGEST = 600


@guarded
class Banner(QFrame):
    answered = Signal(str)  # the text of the button that was pressed

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self.buttons: dict[str, QPushButton] = {}
        self._row = box(ACROSS, None, spacing=theme.px(8))
        margins = theme.px(15), theme.px(8)
        self._whole = box(
            ACROSS, self.text, self._row, spacing=theme.px(8), margins=margins, on=self
        )
        self._whole.setStretch(0, 1)
        self.setMinimumWidth(1)

    def show_message(self, text: str, remedies: Iterable[str], look: str = "problem") -> None:
        self.text.setText(text if len(text) <= _LONGEST else text[:_LONGEST] + "…")
        set_look(self, look)
        if list(remedies) != list(self.buttons):
            for old in self.buttons.values():
                discard(old)
            self.buttons = {n: button(n, partial(self.answered.emit, n), "chip") for n in remedies}
            for each in self.buttons.values():
                self._row.addWidget(each)
                each.show()
            self._fit()

    def move_to(self, slot: QLayout) -> None:
        if slot.indexOf(self) < 0:
            slot.addWidget(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Buttons that would take most of the width stand under the text."""
        needed = sum(each.sizeHint().width() for each in self.buttons.values())
        self._whole.setDirection(DOWN if 2 * needed > self.width() else ACROSS)
