"""A control for each kind of setting."""

import math
import re
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QPushButton, QWidget

from mlexplorer.core.kinds import Choice, Kind, Real, Typed, Whole
from mlexplorer.core.settings import Spec
from mlexplorer.core.wording import number
from mlexplorer.widgets.basics import (
    ACROSS,
    DOWN,
    Dropdown,
    Slider,
    Toggle,
    box,
    button,
    discard,
    label,
    set_tip,
)
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Theme

_LOG_STOPS = 10  # slider positions per factor of ten
_MOST_STOPS = 1000


class Control(QWidget):
    """Shows a setting and proposes edits. It keeps no value of its own."""

    edited = Signal(object, object)  # the edit, and a token that is the same throughout a drag

    def __init__(self, name: str, spec: Spec, theme: Theme) -> None:
        super().__init__()
        self.name, self.spec, self.theme = name, spec, theme
        self.title = label(spec.label, "muted", wrap=True)
        self._shown: tuple[Kind, Any] | None = None
        self._problem = label(look="bad", wrap=True)
        self._problem.hide()
        box(DOWN, self.build(), self._problem, spacing=theme.px(4), on=self)
        set_tip(self, spec.help)

    def build(self) -> QBoxLayout:
        raise NotImplementedError

    def display(self, kind: Any, value: Any) -> None:
        raise NotImplementedError

    def show_value(self, kind: Kind, value: Any) -> None:
        if self._shown != (kind, value):
            self._shown = kind, value
            self._problem.hide()
            self.display(kind, value)

    def settle(self) -> None:
        """Show the value in force in place of whatever was typed."""
        self._problem.hide()
        if self._shown:
            self.display(*self._shown)

    def refuse(self, message: str) -> None:
        self.settle()
        self._problem.setText(message)
        self._problem.show()

    def propose(self, value: Any, gesture: object = None) -> None:
        self.edited.emit({self.name: value}, gesture)

    def named(self, widget: QWidget, suffix: str = "") -> None:
        widget.setAccessibleName(self.spec.label + suffix)
        widget.setAccessibleDescription(self.spec.help)


@guarded
class Entry(QLineEdit):
    """A line of text that reports once, when the user has finished changing it."""

    entered = Signal(str)

    def __init__(
        self, look: str = "", align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
    ) -> None:
        super().__init__()
        self.setProperty("look", look)
        self.setAlignment(align)
        self.setAcceptDrops(False)
        self.setMinimumWidth(1)
        self.editingFinished.connect(self._finish)

    def _finish(self) -> None:
        if self.isModified():
            self.setText(self.text())  # forgets the typing, so that Undo goes to the topic
            self.entered.emit(self.text())

    def event(self, event: Any) -> bool:
        untouched = event.type() == event.Type.ShortcutOverride and not self.isModified()
        if untouched and event.key() in (Qt.Key.Key_Z, Qt.Key.Key_Y) and event.text() < " ":
            return False
        return super().event(event)


def typed_number(text: str, unit: str = "") -> Typed:
    """A number as people type it: with its unit, a true minus, a decimal comma, or as shown."""
    text = text.strip().removesuffix(unit.strip()).strip().replace("−", "-")
    text = re.sub("^10(?=[⁻⁰¹²³⁴-⁹])", "1e", text).replace("×10", "e").translate(_LOWERED)
    grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
    try:
        return Typed(repr(float(text.replace(",", "" if grouped else "."))))
    except ValueError:
        return Typed(text)


_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


class NumberControl(Control):
    """A value that can be typed, and a slider."""

    def build(self) -> QBoxLayout:
        self._kind: Real | None = None
        self._stops: list[float] = []
        self._gesture: object = None
        self.entry = Entry("value", Qt.AlignmentFlag.AlignRight)
        self.entry.entered.connect(self._typed)
        self.slider = Slider()
        self.slider.sliderPressed.connect(self._begin_drag)
        self.slider.valueChanged.connect(self._slid)
        self.named(self.entry, ", typed")
        self.named(self.slider)
        top = box(ACROSS, self.title, self.entry)
        top.setStretch(0, 1)
        return box(DOWN, top, self.slider, spacing=self.theme.px(2))

    def display(self, kind: Real, value: float) -> None:
        with QSignalBlocker(self.slider):
            if kind != self._kind:
                self._kind, self._stops = kind, self.stops(kind)
                self.slider.setRange(0, len(self._stops) - 1)
                self.slider.setHidden(not self._stops)
            distances = [abs(stop - value) for stop in self._stops] or [0]
            self.slider.setValue(distances.index(min(distances)))
        self.entry.setText(self._text(value))
        self.entry.setCursorPosition(0)
        # It only grows, so that the title beside it is not laid out again at every step of a drag.
        needed = self.theme.px(max(56, 10 * len(self.entry.text()) + 14))
        if needed > self.entry.minimumWidth():
            self.entry.setFixedWidth(needed)

    def stops(self, kind: Real) -> list[float]:
        """The values that the slider can take: round ones, from end to end."""
        low, high = kind.slider or (kind.low, kind.high)
        if kind.log:
            powers = range(
                round(math.log10(low) * _LOG_STOPS), round(math.log10(high) * _LOG_STOPS)
            )
            values = [float(f"{10 ** (power / _LOG_STOPS):.2g}") for power in powers]
            low = kind.low if kind.low == 0 else low
        else:
            step = kind.step * max(1, math.ceil((high - low) / kind.step / _MOST_STOPS))
            multiples = range(math.ceil(low / step), math.ceil(high / step))
            values = [float(f"{n * step:.12g}") for n in multiples]
        values = [round(value) for value in values] if isinstance(kind, Whole) else values
        return sorted({low, high, *(value for value in values if low < value < high)})

    def _text(self, value: float) -> str:
        assert self._kind
        shown = number(value, 12 if isinstance(self._kind, Whole) else 4)
        return shown + self._kind.unit

    def _typed(self, text: str) -> None:
        self.propose(typed_number(text, self._kind.unit if self._kind else ""))

    def _begin_drag(self) -> None:
        self._gesture = object()

    def _slid(self, position: int) -> None:
        self.propose(self._stops[position], self._gesture if self.slider.isSliderDown() else None)


class SeedControl(NumberControl):
    def stops(self, kind: Real) -> list[float]:
        return []


class ChoiceControl(Control):
    def build(self) -> QBoxLayout:
        self._options: dict[Any, str] = {}
        self.dropdown = Dropdown(self.theme)
        self.dropdown.activated.connect(lambda row: self.propose(list(self._options)[row]))
        self.named(self.dropdown)
        return box(DOWN, self.title, self.dropdown, spacing=self.theme.px(5))

    def display(self, kind: Choice, value: Any) -> None:
        if list(kind.options.items()) != list(self._options.items()):
            self._options = dict(kind.options)
            self.dropdown.clear()
            self.dropdown.addItems(list(self._options.values()))
        self.dropdown.setCurrentIndex(list(self._options).index(value))


class ButtonsControl(Control):
    def build(self) -> QBoxLayout:
        self.buttons: dict[Any, QPushButton] = {}
        self._row = box(ACROSS, spacing=self.theme.px(4))
        return box(DOWN, self.title, self._row, spacing=self.theme.px(5))

    def display(self, kind: Choice, value: Any) -> None:
        if self.buttons.keys() != kind.options.keys():
            for old in self.buttons.values():
                discard(old)
            self.buttons = {
                option: self._add(option, text) for option, text in kind.options.items()
            }
        self.buttons[value].setChecked(True)

    def _add(self, option: Any, text: str) -> QPushButton:
        choice = button(text, lambda: self.propose(option), "segment")
        choice.setCheckable(True)
        choice.setAutoExclusive(True)
        self.named(choice, f": {text}")
        self._row.addWidget(choice)
        return choice


class SwitchControl(Control):
    def build(self) -> QBoxLayout:
        self.toggle = Toggle(self.theme)
        self.toggle.clicked.connect(lambda: self.propose(self.toggle.isChecked()))
        self.named(self.toggle)
        return box(ACROSS, self.title, self.toggle)

    def display(self, kind: Kind, value: bool) -> None:
        self.toggle.setChecked(value)


class TextControl(Control):
    """Follows each keystroke. All typing up to leaving the field is one undo."""

    def build(self) -> QBoxLayout:
        self._gesture = object()
        self.entry = Entry()
        self.entry.textEdited.connect(lambda text: self.propose(text, self._gesture))
        self.entry.entered.connect(lambda: setattr(self, "_gesture", object()))
        self.named(self.entry)
        return box(DOWN, self.title, self.entry, spacing=self.theme.px(5))

    def display(self, kind: Kind, value: str) -> None:
        if value != self.entry.text():
            self.entry.setText(value)
