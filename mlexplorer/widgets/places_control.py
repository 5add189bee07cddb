"""The control for a choice that may also be a list of places."""

from typing import Any

from mlexplorer.core.kinds import Choice
from mlexplorer.widgets.controls import ChoiceControl


class ChoiceOrPlacesControl(ChoiceControl):
    def display(self, kind: Choice, value: Any) -> None:
        super().display(
            Choice(
                {value: "The places given", **kind.options}
                if isinstance(value, tuple)
                else kind.options
            ),
            value,
        )
