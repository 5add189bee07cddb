"""Find a topic, a part, a setting or a passage of a lesson, and go there."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from mlexplorer.app import switches
from mlexplorer.app.dialogs import Dialog, Dialogs
from mlexplorer.app.places import Place, places_in, search
from mlexplorer.app.workspace import Workspace
from mlexplorer.plotting.context import Anchor, PaintContext
from mlexplorer.topics import registry
from mlexplorer.widgets.basics import label, soon
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Font, Role, Theme

_MOST_LISTED = 60

Index = QModelIndex | QPersistentModelIndex


@guarded
class _Rows(QStyledItemDelegate):
    """Paints an item's three lines: its title, where it is, and an excerpt."""

    def __init__(self, parent: QListWidget, theme: Theme) -> None:
        super().__init__(parent)
        self._theme = theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._theme.px(54))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        px, (title, where, excerpt) = self._theme.px, index.data().split("\n", 2)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, self._theme.color(Role.ACCENT_TINT))
        room = QRectF(option.rect).adjusted(px(10), px(7), -px(10), 0)
        context, below = PaintContext(painter, self._theme), Anchor.BELOW_RIGHT
        left = room.width() - context.text_width(where, Font.SMALL) - px(14)
        top = context.text(title, room.topLeft(), below, Role.TEXT, Font.BOLD, left).bottom()
        context.text(where, room.topRight(), Anchor.BELOW_LEFT, Role.MUTED)
        room.setTop(top + px(2))
        context.text(excerpt, room.topLeft(), below, Role.TEXT, width=room.width())


@guarded
class Search(Dialog):
    def __init__(self, dialogs: Dialogs) -> None:
        super().__init__(dialogs, "Find", (820, 560))
        self._found = list[Place]()
        self.entry, self.list = QLineEdit(), QListWidget()
        self.nothing = label("Nothing was found. Try fewer words.", "muted")
        self.entry.setPlaceholderText("A topic, a setting or a term, such as “eigenvalue”")
        self.entry.setAccessibleName("Find")
        self.list.setAccessibleName("Places found")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setItemDelegate(_Rows(self.list, self.theme))
        self.entry.textChanged.connect(self._list)
        self.entry.returnPressed.connect(self._open)
        self.list.itemClicked.connect(self._open)
        for widget in (self.entry, self.nothing, self.list):
            self.column.addWidget(widget)
        self._list("")
        self._unread = list(registry.ENTRIES)
        soon(self, Search._read_ahead)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _read_ahead(self) -> None:
        """One topic at a time, while the user begins to type."""
        if self._unread:
            places_in(self._unread.pop())
            soon(self, Search._read_ahead)

    def _list(self, query: str) -> None:
        self._found = search(query)[:_MOST_LISTED]
        self.list.clear()
        self.list.addItems([f"{p.title}\n{p.where}\n{p.excerpt}" for p in self._found])
        self.list.setCurrentRow(0)
        self.nothing.setVisible(not self._found)

    def _open(self) -> None:
        if self._found:
            self.accept()
            show_place(self.workspace, self._found[self.list.currentRow()])


def show_place(workspace: Workspace, place: Place) -> None:
    workspace.open_topic(place.entry.id)
    session = workspace.session
    if session.entry != place.entry or not place.parts:
        return
    if session.topic.part_of(session.scene) not in place.parts:
        workspace.player.pause()
        session.edit({"part": place.parts[0]})
    if place.setting:
        switches.show_side(workspace, "controls")
    elif place.section:
        switches.show_study_tab(workspace, "lesson")
    if place.setting or place.section:
        workspace.place_found.emit(place)
