"""Which control each kind of setting gets."""

from mlexplorer.core.chain_kinds import Transitions
from mlexplorer.core.cloud_kinds import ChoiceOrPlaces
from mlexplorer.core.kinds import Choice, Kind, Real, Seed, Several, Switch, Text
from mlexplorer.widgets import controls
from mlexplorer.widgets.places_control import ChoiceOrPlacesControl
from mlexplorer.widgets.several_control import SeveralControl
from mlexplorer.widgets.transitions_control import TransitionsControl

_CONTROLS: dict[type[Kind], type[controls.Control]] = {
    Real: controls.NumberControl,
    Seed: controls.SeedControl,
    Choice: controls.ChoiceControl,
    ChoiceOrPlaces: ChoiceOrPlacesControl,
    Several: SeveralControl,
    Switch: controls.SwitchControl,
    Text: controls.TextControl,
    Transitions: TransitionsControl,
}


def control_type(kind: Kind) -> type[controls.Control]:
    if isinstance(kind, Choice) and kind.buttons:
        return controls.ButtonsControl
    return next(_CONTROLS[base] for base in type(kind).__mro__ if base in _CONTROLS)
