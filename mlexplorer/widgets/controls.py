"""A control for each parameter type."""

import math
import re
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QStyle,
    QStyleOptionFrame,
    QWidget,
)

from mlexplorer.core.parameters import (
    Bool,
    Choice,
    Float,
    Int,
    MultiChoice,
    ParameterType,
    RawText,
    Seed,
    Text,
)
from mlexplorer.core.settings import SettingSpec
from mlexplorer.core.wording import number
from mlexplorer.data import typed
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
    soon,
)
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Theme

_ROWS_SHOWN = 5
_MOST_REPEATED = 300  # characters under an entry; more would push the other controls away
_CURSOR_ROOM = 4  # pixels that QLineEdit keeps free of text

ControlClass = TypeVar("ControlClass", bound=type["Control"])

_LOG_STOPS = 10  # slider positions per factor of ten
_MOST_STOPS = 1000
_CONTROLS: dict[type[ParameterType], type["Control"]] = {}


def control_for(parameter: type[ParameterType]) -> Callable[[ControlClass], ControlClass]:
    """Declares the control that settings of this parameter type get."""

    def register(control: ControlClass) -> ControlClass:
        _CONTROLS[parameter] = control
        return control

    return register


def control_type(parameter: ParameterType) -> type["Control"]:
    if isinstance(parameter, Choice) and parameter.buttons:
        return ButtonsControl
    return next(_CONTROLS[base] for base in type(parameter).__mro__ if base in _CONTROLS)


class Control(QWidget):
    """Shows a setting and proposes edits. It keeps no value of its own."""

    edited = Signal(object, object)  # the edit, and a token that is the same throughout a drag

    def __init__(self, name: str, spec: SettingSpec, theme: Theme) -> None:
        super().__init__()
        self.name, self.spec, self.theme = name, spec, theme
        words = re.sub(r" (?=\S{1,2}$)", "\u00a0", spec.label)  # a symbol never wraps alone
        self.title = label(words, "muted", wrap=True)
        self.shown: tuple[ParameterType, Any] | None = None
        self._problem = label(look="bad", wrap=True)
        self._problem.hide()
        box(DOWN, self.build(), self._problem, spacing=theme.px(4), on=self)
        set_tip(self, spec.help)

    def build(self) -> QBoxLayout:
        raise NotImplementedError

    def display(self, parameter: Any, value: Any) -> None:
        raise NotImplementedError

    def show_value(self, parameter: ParameterType, value: Any) -> None:
        if self.shown != (parameter, value):
            self.shown = parameter, value
            self._problem.hide()
            self.display(parameter, value)

    def settle(self) -> None:
        """Show the value in force in place of whatever was typed."""
        self._problem.hide()
        if self.shown:
            self.display(*self.shown)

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

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        is_short = self.property("look") in ("value", "cell")
        if is_short and event.reason() == Qt.FocusReason.MouseFocusReason:
            soon(self, Entry.selectAll)  # after the click, which would deselect it

    def event(self, event: Any) -> bool:
        untouched = event.type() == event.Type.ShortcutOverride and not self.isModified()
        if untouched and event.key() in (Qt.Key.Key_Z, Qt.Key.Key_Y) and event.text() < " ":
            return False
        return super().event(event)


@guarded
class LongEntry(Entry):
    """An entry with a label, `whole`, that shows all of a text that is too long for the line."""

    def __init__(self) -> None:
        super().__init__()
        self.whole = label(look="small", wrap=True)
        self.whole.hide()
        self.textChanged.connect(self._show_whole)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_whole()

    def _show_whole(self) -> None:
        option = QStyleOptionFrame()
        self.initStyleOption(option)
        room = self.style().subElementRect(QStyle.SubElement.SE_LineEditContents, option, self)
        text = self.text()
        fits = self.fontMetrics().horizontalAdvance(text) <= room.width() - _CURSOR_ROOM
        # A short group in brackets, such as a point, is not split between two lines.
        text = re.sub(r"\([^()]{,20}\)", lambda group: group[0].replace(" ", "\u00a0"), text)
        text = re.sub(r"\),(?=\S)", "), ", text)
        self.whole.setText(text[:_MOST_REPEATED] + "…" * (len(text) > _MOST_REPEATED))
        self.whole.setHidden(fits)


def typed_number(text: str, unit: str = "") -> RawText:
    """A number as people type it: with its unit, a decimal comma, as a fraction, or as shown."""
    if "/" in text and (fraction := typed.typed_number(text)) is not None:
        text = repr(fraction)
    text = text.strip().removesuffix(unit.strip()).strip().replace("−", "-")
    text = re.sub("^10(?=[⁻⁰¹²³⁴-⁹])", "1e", text).replace("×10", "e").translate(_LOWERED)
    grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
    try:
        return RawText(repr(float(text.replace(",", "" if grouped else "."))).removesuffix(".0"))
    except ValueError:
        return RawText(text)


_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


@control_for(Float)
class NumberControl(Control):
    """A value that can be typed, and a slider."""

    def build(self) -> QBoxLayout:
        self._parameter: Float | None = None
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

    def display(self, parameter: Float, value: float) -> None:
        with QSignalBlocker(self.slider):
            if parameter != self._parameter:
                self._parameter, self._stops = parameter, self.stops(parameter)
                self.slider.setRange(0, len(self._stops) - 1)
                self.slider.setHidden(not self._stops)
            distances = [abs(stop - value) for stop in self._stops] or [0]
            self.slider.setValue(distances.index(min(distances)))
        self.entry.setText(self._text(value))
        self.slider.announce(self._text(value))
        self.entry.setCursorPosition(0)
        # It only grows, so that the title beside it is not laid out again at every step of a drag.
        needed = self.theme.px(max(56, 10 * len(self.entry.text()) + 14))
        if needed > self.entry.minimumWidth():
            self.entry.setFixedWidth(needed)

    def stops(self, parameter: Float) -> list[float]:
        """The values that the slider can take: round ones, from end to end."""
        low, high = parameter.slider or (parameter.low, parameter.high)
        if parameter.log:
            powers = range(
                round(math.log10(low) * _LOG_STOPS), round(math.log10(high) * _LOG_STOPS)
            )
            values = [float(f"{10 ** (power / _LOG_STOPS):.2g}") for power in powers]
            low = parameter.low if parameter.low == 0 else low
        else:
            step = parameter.step * max(1, math.ceil((high - low) / parameter.step / _MOST_STOPS))
            multiples = range(math.ceil(low / step), math.ceil(high / step))
            values = [float(f"{n * step:.12g}") for n in multiples]
        values = [round(value) for value in values] if isinstance(parameter, Int) else values
        return sorted({low, high, *(value for value in values if low < value < high)})

    def _text(self, value: float) -> str:
        assert self._parameter
        shown = number(value, 12 if isinstance(self._parameter, Int) else 4)
        return shown + self._parameter.unit

    def _typed(self, text: str) -> None:
        self.propose(typed_number(text, self._parameter.unit if self._parameter else ""))

    def _begin_drag(self) -> None:
        self._gesture = object()

    def _slid(self, position: int) -> None:
        self.propose(self._stops[position], self._gesture if self.slider.isSliderDown() else None)


@control_for(Seed)
class SeedControl(NumberControl):
    def stops(self, parameter: Float) -> list[float]:
        return []


@control_for(Choice)
class ChoiceControl(Control):
    def build(self) -> QBoxLayout:
        self._options: dict[Any, str] = {}
        self.dropdown = Dropdown(self.theme)
        self.dropdown.activated.connect(lambda row: self.propose(list(self._options)[row]))
        self.named(self.dropdown)
        return box(DOWN, self.title, self.dropdown, spacing=self.theme.px(5))

    def display(self, parameter: Choice, value: Any) -> None:
        if list(parameter.options.items()) != list(self._options.items()):
            self._options = dict(parameter.options)
            self.dropdown.clear()
            self.dropdown.addItems(list(self._options.values()))
        self.dropdown.setCurrentIndex(list(self._options).index(value))


class ButtonsControl(Control):
    def build(self) -> QBoxLayout:
        self.buttons: dict[Any, QPushButton] = {}
        self._row = box(ACROSS, spacing=self.theme.px(4))
        return box(DOWN, self.title, self._row, spacing=self.theme.px(5))

    def display(self, parameter: Choice, value: Any) -> None:
        if self.buttons.keys() != parameter.options.keys():
            for old in self.buttons.values():
                discard(old)
            self.buttons = {
                option: self._add(option, text) for option, text in parameter.options.items()
            }
        self.buttons[value].setChecked(True)

    def _add(self, option: Any, text: str) -> QPushButton:
        choice = button(text, lambda: self.propose(option), "segment")
        set_tip(choice, f"{self.spec.help} Shift and a click puts it beside the present choice.")
        choice.setCheckable(True)
        choice.setAutoExclusive(True)
        self.named(choice, f": {text}")
        self._row.addWidget(choice)
        return choice


@control_for(Bool)
class BoolControl(Control):
    def build(self) -> QBoxLayout:
        self.toggle = Toggle(self.theme)
        self.toggle.clicked.connect(lambda: self.propose(self.toggle.isChecked()))
        self.named(self.toggle)
        return box(ACROSS, self.title, self.toggle)

    def display(self, parameter: ParameterType, value: bool) -> None:
        self.toggle.setChecked(value)


@control_for(Text)
class TextControl(Control):
    """Follows each keystroke. All typing up to leaving the field is one undo."""

    def build(self) -> QBoxLayout:
        self._gesture = object()
        self.entry = LongEntry()
        self.entry.textEdited.connect(lambda text: self.propose(text, self._gesture))
        self.entry.entered.connect(lambda: setattr(self, "_gesture", object()))
        self.named(self.entry)
        return box(DOWN, self.title, self.entry, self.entry.whole, spacing=self.theme.px(5))

    def display(self, parameter: Text, value: str) -> None:
        self.entry.setPlaceholderText(parameter.placeholder)
        if value != self.entry.text():
            self.entry.setText(value)
            self.entry.setCursorPosition(0)  # a long text shows its beginning


@control_for(MultiChoice)
class MultiChoiceControl(Control):
    def build(self) -> QBoxLayout:
        self._parameter = MultiChoice({})
        self._chosen: tuple[Any, ...] = ()
        self.list = QListWidget()
        self.list.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setUniformItemSizes(True)
        self.list.itemChanged.connect(self._toggled)
        self.named(self.list)
        self.all = button("All", self._choose_all, "link", "Tick all, or as few as will do.")
        top = box(ACROSS, self.title, self.all)
        top.setStretch(0, 1)
        return box(DOWN, top, self.list, spacing=self.theme.px(3))

    def display(self, parameter: MultiChoice, value: tuple[Any, ...]) -> None:
        with QSignalBlocker(self.list):
            if parameter.options != self._parameter.options:
                self.list.clear()
                self.list.addItems(list(parameter.options.values()))
            self._parameter, self._chosen, ticked = parameter, value, set(value)
            for row, option in enumerate(parameter.options):
                state = Qt.CheckState.Checked if option in ticked else Qt.CheckState.Unchecked
                self.list.item(row).setCheckState(state)
        self.list.ensurePolished()
        rows = (
            len(parameter.options) if len(parameter.options) <= _ROWS_SHOWN else _ROWS_SHOWN + 0.5
        )
        self.list.setFixedHeight(round(rows * self.list.sizeHintForRow(0)) + 4)
        self.title.setText(f"{self.spec.label}: {len(value):,} of {len(parameter.options):,}")
        self.all.setText("All" if len(value) < len(parameter.options) else "Fewest")

    def _toggled(self, item: QListWidgetItem) -> None:
        option = list(self._parameter.options)[self.list.row(item)]
        others = [each for each in self._chosen if each != option]
        self.propose([*others, option] if item.checkState() == Qt.CheckState.Checked else others)

    def _choose_all(self) -> None:
        options = list(self._parameter.options)
        self.propose(
            options if len(self._chosen) < len(options) else options[: self._parameter.least]
        )
