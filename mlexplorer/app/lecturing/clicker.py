"""While presenting, a clicker's keys work whichever control was touched last."""

import sys

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QTableView, QWidget

from mlexplorer.app.lecturing.presenter import Presenter
from mlexplorer.core.lecture import MAX_SCENES
from mlexplorer.widgets.overrides import guarded

_ARROWS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}
# Where the presenting keys lie on a US keyboard. A clicker presses "." or B by its place, and a
# Russian or Greek layout has none of these letters.
_KEYS = ".BCDFHKOPSXZ"
_CODES = {
    "win32": (52, 48, 46, 32, 33, 35, 37, 24, 25, 31, 45, 44),
    "darwin": (47, 11, 8, 2, 3, 4, 40, 31, 35, 1, 7, 6),
}.get(sys.platform, (60, 56, 54, 40, 41, 43, 45, 32, 33, 39, 53, 52))
KEY_CODES = dict(zip(_KEYS, _CODES, strict=True))
_ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter


@guarded
class Clicker(QObject):
    """An event filter for the native window, which sees each event before any widget does."""

    pointer_moved = Signal(QPoint)

    def __init__(self, presenter: Presenter, window: QWidget) -> None:
        super().__init__(presenter)
        self._presenter, self._window = presenter, window
        self._tabbed = False  # someone who came to a control by Tab wants its arrow keys
        self._number = ""  # of a slide, as far as it has been typed

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self._tabbed &= event.type() != QEvent.Type.MouseButtonPress
            self.pointer_moved.emit(event.position().toPoint())
        is_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        return isinstance(event, QKeyEvent) and is_press and self._handle(event)

    def _handle(self, event: QKeyEvent) -> bool:
        key, focus = Qt.Key(event.key()), QApplication.focusWidget()
        field = focus if isinstance(focus, QLineEdit) else None
        self._tabbed |= key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        if QApplication.activePopupWidget() or _is_in_sheet(focus):
            return False
        pans = event.modifiers() & Qt.KeyboardModifier.AltModifier
        typed, is_free = self._number, not (field or self._tabbed)
        self._number = typed if key == Qt.Key.Key_Shift else ""  # a French layout shifts its digits
        if not field and event.text().isdecimal() and (typed or event.text() != "0"):
            self._number = (typed + event.text())[-4:]
        elif typed and key in _ENTER:
            self._presenter.jump(int(typed) - 1)
        elif (
            is_free
            and key in (Qt.Key.Key_Home, Qt.Key.Key_End)
            and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        ):
            self._presenter.jump(0 if key == Qt.Key.Key_Home else MAX_SCENES)
        elif field and key in _ENTER and not self._tabbed:
            field.clearFocus()  # which enters the text, and frees the keys that it would take
        elif key in _ARROWS and not (self._tabbed or pans or (field and field.isModified())):
            self._presenter.click(_ARROWS[key])
        elif not field and (action := self._action_for(_us_key(event))):
            action.trigger()
        else:
            return False
        return True

    def _action_for(self, key: str) -> QAction | None:
        actions = self._window.actions() if key else []
        return next((action for action in actions if QKeySequence(key) in action.shortcuts()), None)


def _is_in_sheet(widget: QWidget | None) -> bool:
    """Letters, digits and arrows are then for its cells."""
    while widget and not isinstance(widget, QTableView):
        widget = widget.parentWidget()
    typing = QTableView.EditTrigger.AnyKeyPressed
    return isinstance(widget, QTableView) and typing in widget.editTriggers()


def _us_key(event: QKeyEvent) -> str:
    """The presenting key that this press stands for, where the layout hides it from Qt."""
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    if event.text() == "." or code == KEY_CODES["."]:
        return "."
    if event.text().isascii():
        return ""
    return next((key for key in KEY_CODES if KEY_CODES[key] == code), "")
