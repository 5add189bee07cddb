"""The control for a start that is either chosen or typed. A view imports this to register it."""

from typing import Any

from PySide6.QtWidgets import QBoxLayout

from mlexplorer.core.parameters import Choice
from mlexplorer.data.typed import typed_points
from mlexplorer.families.clouds.parameters import ChoiceOrPlaces
from mlexplorer.widgets.controls import ChoiceControl, LongEntry, control_for


@control_for(ChoiceOrPlaces)
class ChoiceOrPlacesControl(ChoiceControl):
    def build(self) -> QBoxLayout:
        column = super().build()
        self.entry = LongEntry()
        self.entry.setPlaceholderText("or type (1, 1), (5, 7)")
        self.entry.entered.connect(self._enter)
        self.named(self.entry, ", typed")
        column.addWidget(self.entry)
        column.addWidget(self.entry.whole)
        return column

    def display(self, parameter: Any, value: Any) -> None:
        self._parameter: ChoiceOrPlaces = parameter
        places = value if isinstance(value, tuple) else ()
        listed: dict[Any, str] = {value: "As typed below"} if places else {}
        super().display(Choice({**listed, **parameter.options}), value)
        written = (", ".join(f"{number:.15g}" for number in place) for place in places)
        self.entry.setText(", ".join(f"({place})" for place in written))
        self.entry.setCursorPosition(0)

    def _enter(self, text: str) -> None:
        if points := typed_points(text):
            edit = {self.name: points.places, self._parameter.counted_by: len(points.places)}
            self.edited.emit(edit | {"step": 0}, None)
        elif text.strip():
            self.refuse("Write each group of numbers in brackets, such as (1, 1), (5, 7).")
            self.entry.setText(text)
        else:
            self.propose(next(iter(self._parameter.options)))
