"""A message over the plots, with a button for each remedy."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QPushButton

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
        margins = theme.px(15), theme.px(5)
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
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        """As wide as it takes to stand in one line."""
        text = self.text.fontMetrics().size(0, self.text.text()).width()
        around = 2 * (self._whole.contentsMargins().left() + self._whole.spacing())
        return QSize(text + self._row.sizeHint().width() + around, super().sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Buttons that would take most of the width stand under the text."""
        is_tight = self.width() < min(2 * self._row.sizeHint().width(), self.sizeHint().width())
        self._whole.setDirection(DOWN if is_tight else ACROSS)


class Underlay(QGridLayout):
    """Content with banners. A floating one lies over it, so nothing jumps under the pointer."""

    def __init__(self, content: QLayout, theme: Theme) -> None:
        super().__init__()
        gap = theme.px(4)
        self._above, self._over = box(DOWN), box(DOWN, None, spacing=gap, margins=(gap, gap))
        for layer, row in (self._above, 0), (self._over, 1), (content, 1):
            self.addLayout(layer, row, 0)
        self.setRowStretch(1, 1)
        self.setVerticalSpacing(2 * gap)

    def hold(self, banner: Banner, floats: bool = True) -> None:
        slot, other = (self._over, self._above) if floats else (self._above, self._over)
        if slot.indexOf(banner) < 0:
            other.removeWidget(banner)
            slot.insertWidget(0, banner)
            if floats:
                slot.setAlignment(banner, Qt.AlignmentFlag.AlignRight)
        banner.raise_()
