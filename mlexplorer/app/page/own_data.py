"""Under a source's control: the buttons that open, preview, edit, delete and pass on data."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mlexplorer.app.carrying import carry_coordinates_to, carry_data_to
from mlexplorer.app.opening.loader import Loader
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.settings import ResolvedSettings
from mlexplorer.core.sources import Source
from mlexplorer.data.files import IN_CELLS
from mlexplorer.topics import registry
from mlexplorer.widgets.basics import (
    ACROSS,
    DOWN,
    Dropdown,
    box,
    button,
    label,
    set_tip,
)

_NAMES = {"picture": "an image", "table": "a table", "text": "texts", "baskets": "baskets"}


class OwnData(QWidget):
    def __init__(self, source: Source, workspace: Workspace, loader: Loader) -> None:
        super().__init__()
        self._workspace, self._loader, self._source = workspace, loader, source
        self._session, self._topic, theme = (
            workspace.session,
            workspace.session.topic,
            workspace.theme,
        )
        self.remove = button("Delete…", loader.delete_work, "chip", "Take it off the sources.")
        names = [_NAMES[data.KIND] for data in source.accepts if data.KIND in _NAMES]
        what = names[0] if len(names) == 1 or "texts" in names[:1] else "a file"
        self.open = button(
            f"Open {what}…", loader.choose, tip="Your file never leaves this computer."
        )
        hint = label("or drop or paste one", "small")
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview = button(
            "Preview…", loader.preview, "chip", "See the cells as they were read."
        )
        self.edit = button("Edit…", self._edit, "chip", "Type in it; the plots follow.")
        self.carry = Dropdown(theme)
        others = [name for name in self._topic.carry_to if name != self._topic.id]
        carry, title = carry_data_to, "Take this data to"
        set_tip(self.carry, "Open another method on exactly these points.")
        if self._topic.coordinates_to:
            others, carry = list(self._topic.coordinates_to), carry_coordinates_to
            title = "Take the result to"
            set_tip(self.carry, "Open another method on the rows’ new coordinates.")
        self.carry.setPlaceholderText(f"{title}…")
        self.carry.setAccessibleName(title)
        self.carry.addItems([registry.entry(name).title for name in others])
        self.carry.activated.connect(lambda row: carry(workspace, others[row]))
        gap = theme.px(4)
        box(
            DOWN,
            self.open,
            hint,
            box(ACROSS, self.edit, self.preview, self.remove, spacing=gap),
            self.carry,
            spacing=gap,
            on=self,
        )
        for opener in (self.open, hint):
            opener.setHidden(not names)

    def refresh(self, resolved: ResolvedSettings) -> None:
        kind, carried = getattr(resolved.settings.data, "KIND", ""), set(self._topic.carried)
        is_work = self._session.own_data() in self._session.library.works
        has_results = self._topic.parts[resolved.settings.part].row_results is not None
        can_carry = has_results if self._topic.coordinates_to else carried <= resolved.values.keys()
        for widget, applies in (
            (self.remove, is_work),
            (self.preview, kind in IN_CELLS and not is_work),
            (
                self.edit,
                kind in ("text", "baskets") or (kind == "table" and self._source.takes_typed_table),
            ),
            (self.carry, bool(self.carry.count()) and can_carry and not self._session.scene.draft),
        ):
            if applies == widget.isHidden():
                widget.setVisible(applies)
        self.carry.setCurrentIndex(-1)

    def _edit(self) -> None:
        (self._workspace.show_sheet if self._source.takes_typed_table else self._loader.edit)()
