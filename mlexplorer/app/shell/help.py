"""The shortcut sheet, and the credits."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QTextBrowser, QWidget

from mlexplorer.app.dialogs import Dialog, Dialogs
from mlexplorer.assets import asset
from mlexplorer.widgets.basics import ACROSS, DOWN, box, label, scrolling
from mlexplorer.widgets.keys import key_name

_IN_A_PLOT = {
    "Tab": "Next control, plot or handle",
    "Arrows": "Move the handle; Shift: further",
    "Enter": "Put the brush down or lift it",
    "Wheel, + or −": "Zoom; 0 shows all again",
    "Drag, Alt+arrows": "Pan",
    "Shift+drag, Alt+drag": "Select by a box or a lasso",
    "E": "This plot alone, or all",
    "Space": "Play or pause",
}


def show_keys(dialogs: Dialogs, menus: Mapping[str, Sequence[QAction]]) -> None:
    """From the menus themselves, so that it cannot fall out of date."""
    dialog, sheet = Dialog(dialogs, "Keys", (1000, 860)), QWidget()
    px = dialog.theme.px
    groups = {
        title: {
            ", ".join(map(key_name, action.shortcuts()[:2])): action.iconText()
            for action in actions
            if action.shortcuts()
        }
        for title, actions in menus.items()
    } | {"In a plot": _IN_A_PLOT}
    if dialog.theme.projected:
        groups = {title: groups[title] for title in ("Present", "Steps", *groups)}
    columns = [box(DOWN, spacing=px(14)) for _ in range(2)]
    rows = [0, 0]
    for title, keys in groups.items():
        if keys:
            grid = QGridLayout()
            grid.setVerticalSpacing(px(2))
            grid.setColumnMinimumWidth(0, px(165))
            grid.setColumnStretch(1, 1)
            grid.addWidget(label(title, "heading"), 0, 0, 1, 2)
            for row, (key, text) in enumerate(keys.items(), 1):
                grid.addWidget(label(key, "small"), row, 0)
                grid.addWidget(label(text, wrap=True), row, 1)
            columns[shorter := rows.index(min(rows))].addLayout(grid)
            rows[shorter] += len(keys) + 2
    for column in columns:
        column.addStretch(1)
    box(ACROSS, *columns, spacing=px(24), on=sheet).setContentsMargins(0, 0, px(14), 0)
    dialog.column.addWidget(scrolling(sheet, dialog.theme))
    dialog.add_buttons({"Close": None})
    dialog.open()


def show_credits(dialogs: Dialogs) -> None:
    dialog, text = Dialog(dialogs, "About mlexplorer", (900, 640)), QTextBrowser()
    credits = asset("CREDITS.md").read_text("utf-8")
    text.setMarkdown(f"**mlexplorer {version('mlexplorer')}**, under the MIT license.\n\n{credits}")
    text.setOpenLinks(False)
    dialog.column.addWidget(text)
    dialog.add_buttons({"Close": None})
    dialog.open()
