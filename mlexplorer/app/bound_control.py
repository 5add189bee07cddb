"""Connects a setting's control to a session."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from mlexplorer.app.notices import Notices
from mlexplorer.app.session import Session
from mlexplorer.core.parameters import Choice
from mlexplorer.core.scene import Edit
from mlexplorer.core.settings import ResolvedSettings
from mlexplorer.core.sources import Source
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.drawing import Drawing
from mlexplorer.data.editing import BLANK
from mlexplorer.problem import Problem
from mlexplorer.widgets.controls import Control, control_type
from mlexplorer.widgets.theme import Theme


def bound_control(session: Session, notices: Notices, name: str, theme: Theme) -> Control:
    """A control whose edits go to the session, and which says so if one is refused.

    A choice that is made with Shift held is shown beside the one before.
    """
    parameter = session.resolved().types[name]
    control = control_type(parameter)(name, session.topic.specs[name], theme)

    def apply(edit: Edit, gesture: object) -> None:
        shown, before = control.shown, session.before
        try:
            if isinstance(chosen := edit.get(name), Dataset):
                session.use(chosen, notices.refuse)
            else:
                session.edit(edit, gesture, from_start=session.is_at_opening)
        except Problem as problem:
            control.refuse(re.sub(f"^{name} ", "This ", str(problem)))
        else:
            if control.shown is shown:  # the edit has changed nothing that it shows
                control.settle()
            is_shifted = QGuiApplication.keyboardModifiers() == Qt.KeyboardModifier.ShiftModifier
            if is_shifted and type(parameter) is Choice and session.before is not before:
                session.comparison_wanted.emit()

    control.edited.connect(apply)
    return control


def show_setting(control: Control, session: Session, resolved: ResolvedSettings) -> None:
    """A choice of data also offers what the library holds for it."""
    parameter, value = resolved.types[control.name], resolved.values[control.name]
    own = [data for data in session.library.datasets if _chooses(session, control.name, data)]
    if isinstance(parameter, Choice) and (own or isinstance(parameter, Source)):
        options = dict(parameter.options)
        if isinstance(parameter, Source) and parameter.takes_typed_table:
            options[BLANK] = "Type a table…"
        options |= {data: data.name for data in own}
        for held in session.scene.data:  # the scene chooses them by their kind
            if options.pop(held.KIND, None) is not None and held not in own:
                is_copy = held.name in options.values()
                if value == held.KIND or not is_copy:
                    options[held] = held.name + " (this scene’s copy)" * is_copy
        in_use = session.own_data()
        if in_use and in_use == session.scene.draft and isinstance(parameter, Source):
            options.setdefault(in_use, in_use.name)
        parameter, value = Choice(options), in_use if in_use in options else value
    control.show_value(parameter, value)


def _chooses(session: Session, name: str, data: Dataset) -> bool:
    """Whether the setting `name` is the one by which this data is put to use."""
    specs = session.topic.specs
    if isinstance(data, Drawing):
        drawn = specs.get(data.setting) if data.topic == session.topic.id else None
        return bool(drawn and drawn.drawn_for and drawn.drawn_for[0] == name)
    return isinstance(source := specs[name].type, Source) and source.takes(data)
