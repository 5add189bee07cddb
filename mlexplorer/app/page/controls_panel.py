"""The left panel: presets, and a control for each setting that applies."""

from dataclasses import replace

from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from mlexplorer.app.bound_control import bound_control, show_setting
from mlexplorer.app.opening.loader import Loader
from mlexplorer.app.page.own_data import OwnData
from mlexplorer.app.places import Place
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.settings import INITIALIZATION, MORE, ResolvedSettings
from mlexplorer.core.sources import Source
from mlexplorer.widgets.basics import (
    DOWN,
    Dropdown,
    Fold,
    box,
    button,
    discard,
    fill_as_card,
    focus_first,
    label,
    scroll_to,
    scrolling,
    set_tip,
)
from mlexplorer.widgets.controls import Control


class ControlsPanel(QFrame):
    def __init__(self, workspace: Workspace, loader: Loader) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.controls: dict[str, Control] = {}
        session, theme = workspace.session, workspace.theme
        self._workspace, self._loader, self._session, self._theme = (
            workspace,
            loader,
            session,
            theme,
        )
        self.own_data: OwnData | None = None
        self._groups: dict[str, tuple[QWidget, list[Control]]] = {}
        self._part = ""
        px = theme.px

        self.presets = Dropdown(theme)
        self.presets.setPlaceholderText("Choose a preset")
        self.presets.setAccessibleName("Presets")
        self.presets.addItems(list(session.topic.presets))
        self.presets.textActivated.connect(lambda name: session.show(session.topic.presets[name]))
        set_tip(self.presets, "Load a classic demonstration.")
        self.reset = button("Reset this topic", session.reset, tip="Go back to the opening view.")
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
        self._area = scrolling(content, workspace.theme)
        box(DOWN, self._area, on=self)

    def reveal(self, place: Place) -> None:
        control = self.controls.get(place.setting)
        if control is None or control.isHidden():
            self._workspace.notices.say(f"“{place.title}” does not apply to the present settings.")
            return
        if isinstance(group := self._groups[control.spec.group][0], Fold):
            group.open()
        focus_first(control)
        scroll_to(self._area, control)

    def refresh(self) -> None:
        resolved, scene = self._session.resolved(), self._session.scene
        if resolved.settings.part != self._part:
            self._build(resolved)
        for control in self.controls.values():
            applies = control.spec.when is None or control.spec.when(resolved.settings)
            if applies:
                show_setting(control, self._session, resolved)
            if applies == control.isHidden():
                control.setVisible(applies)
        for group, controls in self._groups.values():
            if (empty := all(control.isHidden() for control in controls)) != group.isHidden():
                group.setHidden(empty)
        if self.own_data:
            self.own_data.refresh(resolved)
        presets, bare = list(self._session.topic.presets.values()), replace(scene, data=())
        self.presets.setCurrentIndex(presets.index(bare) if bare in presets else -1)

    def _build(self, resolved: ResolvedSettings) -> None:
        self._part, self.controls, self._groups = resolved.settings.part, {}, {}
        self.own_data = None
        discard(self._body)
        self._body = QWidget()
        column = box(DOWN, spacing=self._theme.px(18), on=self._body)
        specs = {
            n: s for n, s in self._session.topic.specs.items() if s.group and n in resolved.types
        }
        shown = {spec.group for spec in specs.values()}
        # In the topic's order, which is then the same in all its parts.
        declared = (spec.group for spec in self._session.topic.specs.values())
        titles = dict.fromkeys(title for title in declared if title in shown)
        for title in sorted(titles, key=lambda title: (title == MORE, title == INITIALIZATION)):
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

    def _add_control(self, name: str, resolved: ResolvedSettings, rows: QBoxLayout) -> Control:
        parameter = resolved.types[name]
        control = self.controls[name] = bound_control(
            self._session, self._workspace.notices, name, self._theme
        )
        fill_as_card(control, self._theme)
        rows.addWidget(control)
        if isinstance(parameter, Source):
            self.own_data = OwnData(parameter, self._workspace, self._loader)
            rows.addWidget(self.own_data)
        return control
