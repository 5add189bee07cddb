"""Dialogs. None of them blocks: each takes what to do with its answer."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QPushButton, QWidget

from mlexplorer.widgets.basics import ACROSS, DOWN, box, button, label
from mlexplorer.widgets.theme import Theme


class Dialog(QDialog):
    def __init__(self, parent: QWidget, theme: Theme, title: str, size: tuple[int, int]) -> None:
        super().__init__(parent)
        self.theme, self.buttons = theme, dict[str, QPushButton]()
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.column = box(DOWN, spacing=theme.px(12), margins=(theme.px(18), theme.px(16)), on=self)
        self.resize(
            min(theme.px(size[0]), parent.width() - 40),
            min(theme.px(size[1]), parent.height() - 40),
        )

    def add_buttons(self, actions: Mapping[str, Callable[[], object] | None]) -> None:
        """Each closes the dialog and then acts. Enter presses the last."""
        row = box(ACROSS, None, spacing=self.theme.px(7))
        for text, action in actions.items():
            made = self.buttons[text] = button(text, self.accept)
            if action:
                made.clicked.connect(lambda checked=False, action=action: action())
            row.addWidget(made)
        made.setProperty("look", "primary")
        made.setDefault(True)
        self.column.addLayout(row)


def ask(
    parent: QWidget, theme: Theme, question: str, answers: Mapping[str, Callable[[], object] | None]
) -> None:
    dialog = Dialog(parent, theme, "mlexplorer", (520, 120))
    dialog.column.addWidget(label(question, "caption", wrap=True))
    dialog.add_buttons(answers)
    dialog.open()


def ask_for_files(
    parent: QWidget,
    folder: str,
    what: str,
    endings: Sequence[str],
    use: Callable[[list[Path]], None],
) -> None:
    """Without `endings`, for a folder."""
    patterns = " ".join(f"*{ending} *{ending.upper()}" for ending in dict.fromkeys(endings))
    dialog = QFileDialog(parent, "Open", folder, f"{what} ({patterns});;All files (*)")
    mode = QFileDialog.FileMode
    dialog.setFileMode(mode.ExistingFiles if endings else mode.Directory)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.filesSelected.connect(lambda names: use([Path(name) for name in names]))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def ask_where_to_save(
    parent: QWidget, title: str, proposal: Path, use: Callable[[Path], object]
) -> None:
    """The file gets the ending of the `proposal`."""
    ending = proposal.suffix
    dialog = QFileDialog(parent, title, str(proposal), f"{ending[1:].upper()} (*{ending})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(ending)

    def chosen(name: str) -> None:
        if name.lower().endswith(ending):
            use(Path(name))
        elif (
            path := Path(name + ending)
        ).exists():  # the dialog only asked about the name as typed
            ask_where_to_save(parent, title, path, use)
        else:
            use(path)

    dialog.fileSelected.connect(chosen)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
