"""The controls for typed gradients and for the examples. The view imports this to register them."""

from typing import Any

from PySide6.QtWidgets import QBoxLayout

from mlexplorer.data.typed import typed_points
from mlexplorer.topics.hog.parameters import MOST_EXAMPLES, Examples, Gradients
from mlexplorer.widgets.basics import ACROSS, DOWN, box, button
from mlexplorer.widgets.controls import Control, LongEntry, control_for


@control_for(Gradients)
class GradientsControl(Control):
    def build(self) -> QBoxLayout:
        self.entry = LongEntry()
        self.entry.entered.connect(self._enter)
        self.named(self.entry)
        return box(DOWN, self.title, self.entry, self.entry.whole, spacing=self.theme.px(5))

    def display(self, parameter: Gradients, value: Any) -> None:
        self.entry.setText(", ".join(f"({size:.15g}, {angle:.15g}°)" for size, angle in value))
        self.entry.setCursorPosition(0)

    def _enter(self, text: str) -> None:
        if (pairs := typed_points(text.replace("°", ""))) and len(pairs.places[0]) == 2:
            self.propose(pairs.places)
        else:
            self.refuse("Write each magnitude and angle in brackets, such as (10, 60), (8, 30).")
            self.entry.setText(text)


@control_for(Examples)
class ExamplesControl(Control):
    def build(self) -> QBoxLayout:
        self.add = button("Add one", self._add, "chip")
        self.remove = button("Remove last", lambda: self.propose(self._examples[:-1]), "chip")
        buttons = box(ACROSS, self.add, self.remove, spacing=self.theme.px(4))
        return box(DOWN, self.title, buttons, spacing=self.theme.px(5))

    def display(self, parameter: Examples, value: Any) -> None:
        self._crop, self._examples = parameter.crop, value
        self.add.setEnabled(len(value) < MOST_EXAMPLES)
        self.remove.setEnabled(len(value) > 1)

    def _add(self) -> None:
        left, top, width = self._examples[-1]
        has_room = left + 2.2 * width <= self._crop.picture_size[0]
        beside = round(left + (1.2 if has_room else -1.2) * width), top, width
        self.propose((*self._examples, self._crop.clamp(beside)))
