"""The menus, and the actions that the buttons in the tab rows share with them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QMenu

from mlexplorer.app import switches
from mlexplorer.app.appearance import COLORS
from mlexplorer.app.exporting.dialog import copy_code, copy_plots, save_rows
from mlexplorer.app.lecturing.files import ready_lectures
from mlexplorer.app.lecturing.lesson_menu import add_lesson_menu
from mlexplorer.app.shell.controllers import Controllers
from mlexplorer.app.shell.full_screen import audience_screen
from mlexplorer.app.shell.help import show_credits, show_keys
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.look import PenTool
from mlexplorer.core.scene import END
from mlexplorer.plotting.panels import panels_of
from mlexplorer.topics import registry
from mlexplorer.widgets.basics import no_mnemonic
from mlexplorer.widgets.keys import shortcut

Run = Callable[[], object]

_PENS: tuple[tuple[PenTool, str, str], ...] = (
    ("pen", "Pe&n", "D"),
    ("highlighter", "&Highlighter", "H"),
    ("eraser", "&Eraser", "X"),
)
_FORGET = (
    "Forget the data that you opened, painted or typed, the settings of all topics, unsaved "
    "lectures and the list of recent files? This cannot be undone. Your own files stay as they are."
)


class Menus:
    def __init__(self, window: QMainWindow, workspace: Workspace, controllers: Controllers) -> None:
        self._window, self._workspace = window, workspace
        self._dialogs, self._loader = controllers.dialogs, controllers.loader
        self._navigator, self._presenter = controllers.navigator, controllers.presenter
        self._files = controllers.lecture_files
        self.by_menu: dict[str, list[QAction]] = {}
        fillers = {"&File": self._file, "&Edit": self._edit, "&View": self._view}
        fillers |= {"&Topic": self._topics, "&Steps": self._steps, "&Lecture": self._lecture}
        for title, fill in (fillers | {"&Present": self._present, "&Help": self._help}).items():
            fill(menu := window.menuBar().addMenu(title))
            self.by_menu[title.replace("&", "")] = menu.actions()
        workspace.changed.connect(self._follow_state)

    def _follow_state(self) -> None:
        workspace, history = self._workspace, self._workspace.session.history
        self.undo.setEnabled(history.can_undo and not workspace.at_start_page)
        self.redo.setEnabled(history.can_redo and not workspace.at_start_page)
        self.take_back.setEnabled(workspace.lecture.can_undo)
        self.handout.setEnabled(bool(workspace.lecture.slides))
        self.pin.setChecked(workspace.comparison.for_session(workspace.session) is not None)
        for tool, action in self.pens.items():
            action.setChecked(tool == workspace.ink.pen)

    def refresh(self) -> None:
        """After a change of layout."""
        self._follow_state()
        workspace, sides = self._workspace, self._workspace.sides_shown
        for side, action in self.sides.items():
            action.setChecked(side in sides)
        for action in (self.sides["data"], self.save_rows):
            action.setEnabled(workspace.session.topic.has_sheet)
        self.wide.setChecked(workspace.appearance.wide_lesson and "lesson" in sides)
        self.curtain.setChecked(workspace.curtain)
        for action in self._presenting_only:
            action.setEnabled(workspace.appearance.presenting)
        self.blank.setChecked(self._presenter.blank)
        self.freeze.setChecked(self._presenter.frozen)
        self.freeze.setEnabled(self._presenter.has_own_view)
        self.swap.setEnabled(self._presenter.has_own_view and not self._presenter.windowed)

    def _file(self, menu: QMenu) -> None:
        self._add(menu, "&Open…", self._loader.choose, "Ctrl+O")
        self._add(menu, "Open a &folder of texts…", self._loader.choose_folder)
        self.recent = menu.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self.export = self._add(menu, "&Export…", self._paused(self._export), "Ctrl+E")
        self.export.setProperty("look", "plain")
        self.worksheet = self._add(menu, "Export a &worksheet…", self._export_worksheet)
        save = self._paused(partial(save_rows, self._dialogs))
        self.save_rows = self._add(menu, "Save the &table with results…", save, "Ctrl+Shift+E")
        menu.addSeparator()
        forget = partial(self._files.unless_unsaved, self._workspace.forget_data)
        ask = partial(self._dialogs.ask, _FORGET, {"Forget it": forget, "Cancel": None})
        self.forget = self._add(menu, "Forget my &data…", ask)
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q")

    def _edit(self, menu: QMenu) -> None:
        workspace, clipboard = self._workspace, QGuiApplication.clipboard()
        undo, redo = (lambda: workspace.session.undo()), (lambda: workspace.session.redo())
        self.undo = self._add(menu, "&Undo", self._paused(undo), "Ctrl+Z")
        self.redo = self._add(menu, "&Redo", self._paused(redo), "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self._add(menu, "&Copy the plots", self._in_topic(partial(copy_plots, workspace)), "Ctrl+C")
        self._add(
            menu, "Copy as P&ython", self._in_topic(partial(copy_code, workspace)), "Ctrl+Shift+C"
        )
        self._add(menu, "&Paste data", lambda: self._loader.take(clipboard.mimeData()), "Ctrl+V")
        self._add(menu, "Reset this &topic", self._paused(lambda: workspace.session.reset()))

    def _view(self, menu: QMenu) -> None:
        workspace = self._workspace
        self.sides = {}
        for side, text, key in (
            ("controls", "&Controls", "F2"),
            ("data", "Data s&heet", "Ctrl+D"),
            ("lesson", "&Lesson", "F3"),
            ("lecture", "Lec&ture", "F4"),
        ):
            self.sides[side] = self._add(
                menu, text, partial(switches.toggle_side, workspace, side), key
            )
            self.sides[side].setCheckable(True)
        self._add(menu, "C&ode", partial(switches.toggle_study_tab, workspace, "code"), "Ctrl+F3")
        self.wide = self._add(
            menu, "&Wide lesson", partial(switches.toggle_wide_lesson, workspace), "Shift+F3"
        )
        self.wide.setCheckable(True)
        self.sides["data"].setIconText("Data")
        self._add(menu, "Next plot &alone", self._in_topic(self._enlarge_next), "F6")
        menu.addSeparator()
        self.pin = self._add(menu, "&Pin", self._in_topic(workspace.toggle_pin), "F8")
        self.pin.setCheckable(True)
        self.pin.setToolTip("Keep this state to compare with, or let it go.")
        for text, run, key in (
            ("Pin si&de by side", partial(workspace.toggle_pin, True), "F9"),
            ("Compare with &before the last change", workspace.pin_before, "Shift+F8"),
            ("Compare with before, side by s&ide", partial(workspace.pin_before, True), "Shift+F9"),
        ):
            self._add(menu, text, self._in_topic(run), key)
        motion = self._add(menu, "Animate st&eps", partial(switches.toggle_motion, workspace))
        motion.setCheckable(True)
        motion.setChecked(workspace.appearance.motion)
        menu.addSeparator()
        self._add(menu, "Lar&ger", partial(switches.zoom_by, workspace, 1), "Ctrl++", "Ctrl+=")
        self._add(menu, "S&maller", partial(switches.zoom_by, workspace, -1), "Ctrl+-")
        self._add(menu, "&Normal size", partial(switches.zoom_by, workspace, 0), "Ctrl+0")
        menu.addSeparator()
        group = QActionGroup(menu)
        self.colors = {}
        for name, text in COLORS.items():
            action = self.colors[name] = self._add(
                menu, text, partial(switches.set_colors, workspace, name)
            )
            action.setCheckable(True)
            action.setChecked(name == workspace.appearance.colors)
            group.addAction(action)

    def _topics(self, menu: QMenu) -> None:
        self.start = self._add(menu, "&All topics", self._show_start_page, "Ctrl+T")
        self.find = self._add(menu, "&Find…", self._find, "Ctrl+K")
        for action in (self.start, self.find):
            action.setProperty("look", "plain")
        self._add(menu, "&Next topic", partial(self._turn, 1), "Ctrl+Tab")
        self._add(menu, "&Previous topic", partial(self._turn, -1), "Ctrl+Shift+Tab")
        menu.addSeparator()
        for chapter, entries in registry.chapters().items():
            submenu = menu.addMenu(no_mnemonic(chapter))
            for entry in entries:
                open_it = partial(self._workspace.open_topic, entry.id)
                self._add(submenu, no_mnemonic(entry.title), open_it)

    def _steps(self, menu: QMenu) -> None:
        workspace = self._workspace
        for text, run, keys in (
            ("Next step or st&op", partial(self._presenter.click, 1), "PgDown"),
            ("Previous step or s&top", partial(self._presenter.click, -1), "PgUp"),
            ("&Next step", lambda: workspace.player.move(1), "Shift+PgDown"),
            ("&Back a step", lambda: workspace.player.move(-1), "Shift+PgUp"),
            ("&Play or pause", lambda: workspace.player.toggle(), "Ctrl+Space"),
            ("&Restart", lambda: workspace.player.jump(0), "Ctrl+Home"),
            ("Go to the &end", lambda: workspace.player.jump(END), "Ctrl+End"),
            ("New &draw", lambda: workspace.session.new_draw(), "Ctrl+R"),
        ):
            self._add(menu, text, self._in_topic(run), keys)

    def _lecture(self, menu: QMenu) -> None:
        files, lecture = self._files, self._workspace.lecture
        self._add(menu, "&Add this scene", self._in_topic(self._navigator.add), "Ctrl+L")
        self._add(menu, "Add a slide of &text", self._navigator.add_still, "Ctrl+Shift+L")
        add_lesson_menu(menu, "Add a se&ction of the lesson", self._workspace, self._navigator)
        self._add(menu, "Add the pages of a &PDF…", files.choose_pdf)
        self._add(menu, "Add another &lecture…", files.choose_to_merge)
        self._add(menu, "&Mark or unmark this step", self._navigator.toggle_stop, "Ctrl+M")
        self.take_back = self._add(menu, "&Undo a deletion or update", lecture.undo)
        menu.addSeparator()
        ready = menu.addMenu("&Ready lectures")
        for chapter, path in ready_lectures().items():
            self._add(ready, chapter, partial(files.open, path))
        self._add(menu, "&New lecture", files.new, "Ctrl+N")
        self._add(menu, "&Open a lecture…", files.choose, "Ctrl+Shift+O")
        self._add(menu, "&Save", files.save, "Ctrl+S")
        self._add(menu, "Sa&ve as…", files.save_as, "Ctrl+Shift+S")
        self.handout = self._add(menu, "Export a &handout…", self._export_handout)

    def _present(self, menu: QMenu) -> None:
        workspace, presenter = self._workspace, self._presenter
        self.present = self._add(
            menu, "&Present", self._in_topic(presenter.start), "F5", "Shift+F5"
        )
        self.present.setProperty("look", "primary")
        in_window = self._in_topic(partial(presenter.start, windowed=True))
        self.in_window = self._add(
            menu, "Present in a &window, for a video call", in_window, "Ctrl+F5"
        )
        self.displays = menu.addMenu("On the &display")
        self.displays.aboutToShow.connect(self._list_displays)
        draw = self._in_topic(lambda: workspace.set_curtain(not workspace.curtain))
        self.curtain = self._add(menu, "Predict &first: the curtain", draw, "F7")
        self.curtain.setCheckable(True)
        menu.addSeparator()
        self.pens: dict[PenTool, QAction] = {}
        for tool, text, key in _PENS:
            self.pens[tool] = self._add(menu, text, partial(workspace.ink.toggle_pen, tool), key)
        self.blank = self._add(menu, "&Blank screen", presenter.toggle_blank, "B", ".")
        self.freeze = self._add(menu, "Free&ze", presenter.toggle_frozen, "Z")
        self.swap = self._add(menu, "Swap displa&ys", self._swap_displays)
        for action in (*self.pens.values(), self.blank, self.freeze):
            action.setCheckable(True)
        self.presenter_tools = [
            *self.pens.values(),
            self._add(menu, "Cle&ar the ink", workspace.ink.clear, "Shift+X"),
            self._add(menu, "O&verview", self._show_overview, "O"),
            self.blank,
            self.freeze,
            self.swap,
            self._add(menu, "&Leave", presenter.leave, "Esc"),
        ]
        presenter.changed.connect(self.refresh)
        self._presenting_only = [
            *self.presenter_tools,
            self._add(menu, "Curta&in", draw, "P"),
            self._add(menu, "&Controls", partial(switches.toggle_side, workspace, "controls"), "C"),
            self._add(
                menu,
                "F&ormula and algorithm",
                partial(switches.toggle_study_tab, workspace, "lesson"),
                "F",
            ),
            self._add(
                menu, "The co&de", partial(switches.toggle_study_tab, workspace, "code"), "K"
            ),
            self._add(menu, "&Spotlight", presenter.toggle_spotlight, "S"),
        ]

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Keys", partial(show_keys, self._dialogs, self.by_menu), "F1")
        self._add(menu, "&About and credits", partial(show_credits, self._dialogs))

    def _add(self, menu: QMenu, text: str, run: Run, *keys: str) -> QAction:
        action = menu.addAction(text)
        action.setIconText(text.replace("&", "").removesuffix("…"))
        action.setShortcuts(list(map(shortcut, keys)))
        action.triggered.connect(lambda: run())
        if keys:
            self._window.addAction(action)  # so that they work while the menu bar is hidden
        return action

    def _in_topic(self, run: Run) -> Run:
        """From the start page, these first go back to the open topic."""

        def act() -> None:
            self._workspace.open_topic()
            run()

        return act

    def _paused(self, run: Run) -> Run:
        def act() -> None:
            self._workspace.player.pause()
            run()

        return self._in_topic(act)

    def _show_start_page(self) -> None:
        self._presenter.leave()
        self._workspace.show_start_page()

    def _turn(self, by: int) -> None:
        position = registry.ENTRIES.index(self._workspace.session.entry) + by
        self._workspace.open_topic(registry.ENTRIES[position % len(registry.ENTRIES)].id)

    def _enlarge_next(self) -> None:
        """Each plot alone in turn, and then all again."""
        session = self._workspace.session
        settings = session.resolved().settings
        names = ["", *(panel.name for panel in panels_of(session.layouts[settings.part], settings))]
        now = names.index(settings.enlarged) if settings.enlarged in names else 0
        session.edit({"enlarged": names[(now + 1) % len(names)]})

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._workspace.recent:
            text = no_mnemonic(f"{path.name}  ({path.parent.name})")
            self._add(self.recent, text, partial(self._loader.open_paths, [path]))
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)

    def _find(self) -> None:
        from mlexplorer.app.shell.search import Search

        Search(self._dialogs).open()

    def _export_handout(self) -> None:
        from mlexplorer.app.exporting.handout_dialog import HandoutDialog

        HandoutDialog(self._dialogs).open()

    def _show_overview(self) -> None:
        if self._workspace.lecture.slides:
            from mlexplorer.app.lecturing.overview import Overview

            Overview(self._dialogs, self._navigator).open()

    def _swap_displays(self) -> None:
        screens = QGuiApplication.screens()
        following = screens.index(audience_screen(self._workspace.display)) + 1
        self._workspace.display = screens[following % len(screens)].name()
        self._presenter.start()

    def _list_displays(self) -> None:
        self.displays.clear()
        screens = {
            s.name(): f"{s.name()}  {s.size().width()} × {s.size().height()}"
            for s in QGuiApplication.screens()
        }
        chosen = audience_screen(self._workspace.display).name()
        for name, text in screens.items():
            choose = partial(setattr, self._workspace, "display", name)
            action = self._add(self.displays, no_mnemonic(text), choose)
            action.setCheckable(True)
            action.setChecked(name == chosen)

    def _export_worksheet(self) -> None:
        from mlexplorer.app.exporting.worksheet_dialog import WorksheetDialog

        WorksheetDialog(self._dialogs).open()

    def _export(self) -> None:
        if (view_state := self._workspace.view_state()) and not self._workspace.session.problem:
            from mlexplorer.app.exporting.plots_dialog import ExportDialog

            ExportDialog(self._dialogs, view_state).open()
