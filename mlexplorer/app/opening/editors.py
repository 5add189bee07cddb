"""Type documents or baskets; the plots follow."""

import csv

from PySide6.QtCore import QModelIndex, QPoint, QSignalBlocker, QStringListModel, QTimer
from PySide6.QtWidgets import QListView, QPlainTextEdit

from mlexplorer.app.dialogs import Dialog, Dialogs
from mlexplorer.core.parameters import Text
from mlexplorer.data.baskets import Baskets
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.texts import Texts
from mlexplorer.problem import Problem
from mlexplorer.widgets.basics import ACROSS, DOWN, box, button, label
from mlexplorer.widgets.overrides import guarded

MOST_EDITED_ITEMS, MOST_EDITED_CHARACTERS = 100_000, 2_000_000
_REST_MS = 150


def open_editor(dialogs: Dialogs) -> None:
    data = dialogs.workspace.session.resolved().settings.data
    if isinstance(data, Texts) and data.characters <= MOST_EDITED_CHARACTERS:
        DocumentEditor(dialogs, data).show()
    elif isinstance(data, Baskets) and len(data.members) <= MOST_EDITED_ITEMS:
        BasketEditor(dialogs, data).show()
    else:
        dialogs.workspace.notices.say(
            f"{data.name} is too large to edit here. Edit the file, and open it again."
        )


@guarded
class _Editor(Dialog):
    """All typing is one undo. The editor closes once the topic shows other data."""

    def __init__(self, dialogs: Dialogs, data: Dataset, title: str, hint: str) -> None:
        super().__init__(dialogs, title, (620, 330))
        self._typing = object()  # the gesture that makes all its edits one undo
        self.move(
            dialogs.parent.geometry().bottomLeft() + QPoint(0, -self.height() - self.theme.px(40))
        )
        self._session = self.workspace.session
        self._data: Dataset | None = data
        self.text, self._problem = QPlainTextEdit(), label(look="bad", wrap=True)
        self.text.setAccessibleName(title)
        self.text.setTabChangesFocus(True)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._send)
        self.body = box(ACROSS, self.text, spacing=self.theme.px(12))
        self.column.addWidget(label(hint, "muted", wrap=True))
        self.column.addLayout(self.body, 1)
        self.column.addWidget(self._problem)
        self._problem.hide()
        self.add_buttons({"Done": None})
        self._session.changed.connect(self._close_if_outdated)
        self.workspace.topic_opened.connect(self.close)

    def typed(self) -> Dataset:
        raise NotImplementedError

    def done(self, result: int) -> None:
        if self._rest.isActive():
            self._send()
        super().done(result)

    def _send(self) -> None:
        self._rest.stop()
        self._data = None  # the topic's data changes, but not behind the editor's back
        try:
            # A query must not go back to its default because the source is now the user's.
            resolved = self._session.resolved()
            words = {
                n: resolved.values[n]
                for n, kind in resolved.types.items()
                if isinstance(kind, Text)
            }
            self._session.edit({"data": self.typed(), **words}, self._typing)
            self._problem.hide()
        except Problem as problem:
            self._problem.setText(str(problem))
            self._problem.show()
        self._data = self._session.resolved().settings.data

    def _close_if_outdated(self) -> None:
        if self._data and self._session.resolved().settings.data != self._data:
            self._rest.stop()
            self.close()


class BasketEditor(_Editor):
    def __init__(self, dialogs: Dialogs, baskets: Baskets) -> None:
        super().__init__(
            dialogs, baskets, "Baskets", "A line per basket, with commas between items."
        )
        rows = map(baskets.names_in, range(baskets.count))
        lines = (", ".join(map(_quoted, names)) or "," for names in rows)
        self.text.setPlainText("\n".join(lines))
        self.text.textChanged.connect(self._rest.start)

    def typed(self) -> Dataset:
        lines = [line for line in self.text.toPlainText().splitlines() if line.strip()]
        # Line by line, so that a quote still being typed swallows no other basket.
        rows = (next(csv.reader([line], skipinitialspace=True)) for line in lines)
        return Baskets.of("Your baskets", rows)


class DocumentEditor(_Editor):
    def __init__(self, dialogs: Dialogs, texts: Texts) -> None:
        super().__init__(
            dialogs, texts, "Documents", "Choose a document, and type or paste its text."
        )
        self._documents = list(texts.documents)
        self._titles = QStringListModel(list(texts.titles), self)
        self.list = QListView()
        self.list.setModel(self._titles)
        self.list.setAccessibleName("Documents; F2 renames one")
        self.list.setUniformItemSizes(True)
        self.list.setFixedWidth(self.theme.px(170))
        self.add = button("Add", self._add, "chip")
        self.remove = button("Remove", self._remove, "chip")
        gap = self.theme.px(6)
        buttons = box(ACROSS, self.add, self.remove, spacing=gap)
        self.body.insertLayout(0, box(DOWN, self.list, buttons, spacing=gap))
        self.list.selectionModel().currentChanged.connect(self._show_document)
        self._titles.dataChanged.connect(lambda: self._rest.start())
        self.text.textChanged.connect(self._keep_typing)
        self._choose(0)

    def typed(self) -> Dataset:
        titles = [title.strip() for title in self._titles.stringList()]
        if len(set(titles)) < len(titles) or "" in titles:
            raise Problem("Give each document a name of its own.")
        return Texts.of("Your texts", titles, self._documents)

    def _choose(self, row: int) -> None:
        self.list.setCurrentIndex(self._titles.index(row))
        self._show_document(self.list.currentIndex())
        self.text.setFocus()

    def _show_document(self, index: QModelIndex) -> None:
        with QSignalBlocker(self.text):
            self.text.setPlainText("".join(self._documents[index.row() :][:1]))
        self.text.setEnabled(index.isValid())
        self.remove.setEnabled(len(self._documents) > 1)

    def _keep_typing(self) -> None:
        self._documents[self.list.currentIndex().row()] = self.text.toPlainText()
        self._rest.start()

    def _add(self) -> None:
        titles = self._titles.stringList()
        free = next(
            str(n) for n in range(len(titles) + 1, 2 * len(titles) + 2) if str(n) not in titles
        )
        self._documents.append("")
        self._titles.setStringList([*titles, free])
        self._choose(len(titles))
        self._rest.start()

    def _remove(self) -> None:
        row, titles = self.list.currentIndex().row(), self._titles.stringList()
        del self._documents[row], titles[row]
        self._titles.setStringList(titles)
        self._choose(min(row, len(titles) - 1))
        self._rest.start()


def _quoted(item: str) -> str:
    return '"' + item.replace('"', '""') + '"' if "," in item or '"' in item else item
