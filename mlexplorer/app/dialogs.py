"""Dialogs. None of them blocks: each takes what to do with its answer."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QPushButton, QWidget

from mlexplorer.app.workspace import Workspace
from mlexplorer.widgets.basics import ACROSS, DOWN, box, button, label

Answers = Mapping[str, Callable[[], object] | None]


class Dialogs:
    """Opens dialogs over a window, for code that knows nothing else of that window."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        self.parent, self.workspace = parent, workspace

    def ask(self, question: str, answers: Answers) -> None:
        dialog = Dialog(self, "mlexplorer", (520, 0))
        dialog.column.addWidget(label(question, "caption", wrap=True))
        dialog.add_buttons(answers)
        dialog.resize(dialog.width(), dialog.column.heightForWidth(dialog.width()))
        dialog.open()

    def ask_for_files(
        self, what: str, endings: Sequence[str], use: Callable[[list[Path]], None]
    ) -> None:
        """Without `endings`, for a folder."""
        patterns = " ".join(f"*{ending} *{ending.upper()}" for ending in dict.fromkeys(endings))
        filters, mode = f"{what} ({patterns});;All files (*)", QFileDialog.FileMode
        dialog = QFileDialog(self.parent, "Open", str(self.workspace.folder), filters)
        dialog.setFileMode(mode.ExistingFiles if endings else mode.Directory)
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
        dialog.filesSelected.connect(lambda names: use([Path(name) for name in names]))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def ask_where_to_save(self, title: str, proposal: Path, use: Callable[[Path], object]) -> None:
        """The file gets the ending of the `proposal`."""
        ending = proposal.suffix
        dialog = QFileDialog(self.parent, title, str(proposal), f"{ending} files (*{ending})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(ending)

        def chosen(name: str) -> None:
            path = Path(name if name.lower().endswith(ending) else name + ending)
            if path != Path(name) and path.exists():  # the dialog only asked about the typed name
                self.ask_where_to_save(title, path, use)
            else:
                use(path)

        dialog.fileSelected.connect(chosen)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


class Dialog(QDialog):
    def __init__(self, dialogs: Dialogs, title: str, size: tuple[int, int]) -> None:
        super().__init__(parent := dialogs.parent)
        self.workspace, self.theme = dialogs.workspace, dialogs.workspace.theme
        self.buttons: dict[str, QPushButton] = {}
        px = self.theme.px
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.column = box(DOWN, spacing=px(12), margins=(px(18), px(16)), on=self)
        self.resize(min(px(size[0]), parent.width() - 40), min(px(size[1]), parent.height() - 40))

    def add_buttons(self, answers: Answers) -> None:
        """Each closes the dialog and then acts. Enter presses the last."""
        row = box(ACROSS, None, spacing=self.theme.px(7))
        for text, action in answers.items():
            made = self.buttons[text] = button(text, self.accept)
            if action:
                made.clicked.connect(lambda checked=False, action=action: action())
            row.addWidget(made)
        made.setProperty("look", "primary")
        made.setDefault(True)
        self.column.addLayout(row)
