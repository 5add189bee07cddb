"""The left panel: presets, and a control for each setting that applies."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from mlexplorer.app.session import Session
from mlexplorer.core.scene import Edit, Scene
from mlexplorer.core.settings import MORE, Resolved
from mlexplorer.core.sources import Source
from mlexplorer.problem import Problem
from mlexplorer.widgets.basics import (
    DOWN,
    Dropdown,
    Fold,
    box,
    button,
    discard,
    label,
    scrolling,
    set_tip,
)
from mlexplorer.widgets.control_kinds import control_type
from mlexplorer.widgets.controls import Control
from mlexplorer.widgets.theme import Theme

_OPEN = {"picture": "Open an image…", "table": "Open a table…", "text": "Open texts…"}


class ControlsPanel(QFrame):
    def __init__(self, session: Session, theme: Theme, choose_file: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.controls: dict[str, Control] = {}
        self._session, self._theme, self._choose_file = session, theme, choose_file
        self._groups: dict[str, tuple[QWidget, list[Control]]] = {}
        self._part = ""
        px = theme.px

        self.presets = Dropdown(theme)
        self.presets.setPlaceholderText("Choose a preset")
        self.presets.setAccessibleName("Presets")
        self.presets.addItems(list(session.topic.presets))
        self.presets.textActivated.connect(lambda name: session.show(session.topic.presets[name]))
        set_tip(self.presets, "Load a classic demonstration.")
        self.reset = button("Reset this topic", self._reset, tip="Go back to the opening picture.")
        self._body = QWidget()
        content = QWidget()
        self._column = box(
            DOWN,
            self.presets,
            self._body,
            None,
            self.reset,
            spacing=px(16),
            margins=(px(15), px(15)),
            on=content,
        )
        box(DOWN, scrolling(content), on=self)

    def refresh(self) -> None:
        resolved, scene = self._session.resolved(), self._session.scene
        if resolved.settings.part != self._part:
            self._build(resolved)
        for name, control in self.controls.items():
            applies = control.spec.when is None or control.spec.when(resolved.settings)
            if applies:
                control.show_value(resolved.kinds[name], resolved.values[name])
            if applies == control.isHidden():
                control.setVisible(applies)
        for group, controls in self._groups.values():
            if (empty := all(control.isHidden() for control in controls)) != group.isHidden():
                group.setHidden(empty)
        presets = enumerate(self._session.topic.presets.values())
        self.presets.setCurrentIndex(
            next((n for n, p in presets if p.settings == scene.settings), -1)
        )

    def _build(self, resolved: Resolved) -> None:
        self._part, self.controls, self._groups = resolved.settings.part, {}, {}
        discard(self._body)
        self._body = QWidget()
        column = box(DOWN, spacing=self._theme.px(18), on=self._body)
        specs = {
            n: s for n, s in self._session.topic.specs.items() if s.group and n in resolved.kinds
        }
        for title in sorted(dict.fromkeys(spec.group for spec in specs.values()), key=MORE.__eq__):
            content = QWidget()
            rows = box(DOWN, spacing=self._theme.px(9), on=content)
            names = [name for name, spec in specs.items() if spec.group == title]
            controls = [self._add_control(name, resolved, rows) for name in names]
            group = content
            if title == MORE:
                group = Fold("More settings", lambda made=content: made, self._theme.px(8))  # type: ignore[misc]
                content.setParent(group)
                content.hide()
            else:
                rows.insertWidget(0, label(title, "heading"))
            column.addWidget(group)
            self._groups[title] = group, controls
        self._column.insertWidget(1, self._body)
        self._body.show()

    def _add_control(self, name: str, resolved: Resolved, rows: QBoxLayout) -> Control:
        kind, spec = resolved.kinds[name], self._session.topic.specs[name]
        control = self.controls[name] = control_type(kind)(name, spec, self._theme)
        control.edited.connect(partial(self._apply, control))
        rows.addWidget(control)
        opens = (
            [_OPEN[data.KIND] for data in kind.accepts if data.KIND in _OPEN]
            if isinstance(kind, Source)
            else []
        )
        if opens:
            self.open = button(
                opens[0], self._choose_file, tip="Your file never leaves this computer."
            )
            hint = label("or drop or paste one", "small")
            hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
            rows.addLayout(box(DOWN, self.open, hint, spacing=self._theme.px(3)))
        return control

    def _apply(self, control: Control, edit: Edit, gesture: object) -> None:
        try:
            self._session.edit(edit, gesture)
        except Problem as problem:
            control.refuse(re.sub(f"^{control.name} ", "This ", str(problem)))
        else:
            control.settle()

    def _reset(self) -> None:
        self._session.show(Scene(self._session.topic.id))
