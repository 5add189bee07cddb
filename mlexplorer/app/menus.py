"""The menus, and the actions that the buttons in the tab rows share with them."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QDialog, QMenu, QTextBrowser

from mlexplorer.assets import asset
from mlexplorer.core.scene import END, Scene
from mlexplorer.topics import registry
from mlexplorer.widgets.basics import DOWN, box

if TYPE_CHECKING:
    from mlexplorer.app.window import Window


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        self._topics(bar.addMenu("&Topic"))
        self._steps(bar.addMenu("&Steps"))
        self._add(bar.addMenu("&Help"), "&About and credits", self._about)

    def _file(self, menu: QMenu) -> None:
        window = self._window
        self.open = self._add(menu, "&Open…", window.loader.choose, "Ctrl+O")
        self.export = self._add(menu, "&Export…", window.export, "Ctrl+E")
        self.export.setProperty("look", "plain")
        menu.addSeparator()
        self._add(menu, "&Quit", window.close, "Ctrl+Q")

    def _edit(self, menu: QMenu) -> None:
        window = self._window
        self.undo = self._add(menu, "&Undo", lambda: self._paused(window.session.undo), "Ctrl+Z")
        self.redo = self._add(
            menu, "&Redo", lambda: self._paused(window.session.redo), "Ctrl+Shift+Z", "Ctrl+Y"
        )
        menu.addSeparator()
        self._add(
            menu,
            "&Paste data",
            lambda: window.loader.take(QGuiApplication.clipboard().mimeData()),
            "Ctrl+V",
        )
        self._add(
            menu, "Reset this &topic", lambda: window.session.show(Scene(window.session.entry.id))
        )

    def _view(self, menu: QMenu) -> None:
        window = self._window
        self.controls = self._add(menu, "&Controls", partial(window.toggle_side, "controls"), "F2")
        self.lesson = self._add(menu, "&Lesson", partial(window.toggle_side, "lesson"), "F3")
        self.controls.setCheckable(True)
        self.lesson.setCheckable(True)
        menu.addSeparator()
        self._add(menu, "Lar&ger", partial(window.zoom_by, 1), "Ctrl++", "Ctrl+=")
        self._add(menu, "S&maller", partial(window.zoom_by, -1), "Ctrl+-")
        self._add(menu, "&Normal size", partial(window.zoom_by, 0), "Ctrl+0")
        menu.addSeparator()
        group = QActionGroup(menu)
        self.colors = {}
        for name, text in {
            "system": "Follow the &system",
            "light": "L&ight",
            "dark": "&Dark",
        }.items():
            action = self.colors[name] = self._add(menu, text, partial(window.set_colors, name))
            action.setCheckable(True)
            action.setChecked(name == window.appearance.colors)
            group.addAction(action)

    def _topics(self, menu: QMenu) -> None:
        for chapter, entries in registry.chapters().items():
            submenu = menu.addMenu(chapter)
            for entry in entries:
                self._add(submenu, entry.title, partial(self._window.open_topic, entry.id))
        menu.addSeparator()
        self._add(menu, "&Next topic", partial(self._turn, 1), "Ctrl+Tab")
        self._add(menu, "&Previous topic", partial(self._turn, -1), "Ctrl+Shift+Tab")

    def _steps(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "&Next", lambda: window.page.player.move(1), "PgDown")
        self._add(menu, "&Back", lambda: window.page.player.move(-1), "PgUp")
        self._add(menu, "&Play or pause", lambda: window.page.player.toggle(), "Ctrl+Space")
        self._add(menu, "&Restart", lambda: window.page.player.jump(0), "Ctrl+Home")
        self._add(menu, "Go to the &end", lambda: window.page.player.jump(END), "Ctrl+End")
        self._add(menu, "New &draw", lambda: window.page.timeline.draw_again(), "Ctrl+R")

    def _add(self, menu: QMenu, text: str, run: Callable[[], object], *keys: str) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(lambda: run())
        self._window.addAction(action)  # so that its keys work while the menu bar is hidden
        return action

    def _paused(self, change: Callable[[], None]) -> None:
        self._window.page.player.pause()
        change()

    def _turn(self, by: int) -> None:
        position = registry.ENTRIES.index(self._window.session.entry) + by
        self._window.open_topic(registry.ENTRIES[position % len(registry.ENTRIES)].id)

    def _about(self) -> None:
        dialog, text, px = QDialog(self._window), QTextBrowser(), self._window.theme.px
        dialog.setWindowTitle("About mlexplorer")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        credits = asset("CREDITS.md").read_text("utf-8")
        text.setMarkdown(
            f"**mlexplorer {version('mlexplorer')}**, under the MIT license.\n\n{credits}"
        )
        text.setOpenLinks(False)
        box(DOWN, text, margins=(px(12), px(12)), on=dialog)
        dialog.resize(px(900), px(640))
        dialog.open()
