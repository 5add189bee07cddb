"""All the state of one window, without any widget. The widgets observe it."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QSize, Signal

from mlexplorer.app.appearance import Appearance
from mlexplorer.app.comparison import Comparison
from mlexplorer.app.ink import Ink, Surface
from mlexplorer.app.lecture import Lecture
from mlexplorer.app.notices import Notices
from mlexplorer.app.player import Player
from mlexplorer.app.practice import Practice
from mlexplorer.app.selection import Selection
from mlexplorer.app.session import Session
from mlexplorer.app.worker.client import Worker
from mlexplorer.core.engine import ViewState
from mlexplorer.core.lecture import Slide
from mlexplorer.core.library import Library
from mlexplorer.core.look import NO_STAGING, Staging, Zoom
from mlexplorer.core.scene import Scene
from mlexplorer.problem import Problem
from mlexplorer.topics import registry
from mlexplorer.widgets.theme import Theme

_MOST_RECENT = 10


class Workspace(QObject):
    changed = Signal()  # in anything at all
    topic_opened = Signal()
    layout_changed = Signal()  # in which page and panels are shown, or in how they look
    look_changed = Signal()  # in the zoom, the selection, the ink or the comparison
    place_found = Signal(object)  # a Place in the open part, to bring into view
    turning = Signal(bool)  # whether the plots must wait for a slide's changes
    data_forgotten = Signal()
    closed = Signal()

    def __init__(
        self,
        worker: Worker,
        topic_id: str | None,
        appearance: Appearance | None = None,
        first_scene: Callable[[str], Scene | None] = lambda topic_id: None,
        library: Library | None = None,
    ) -> None:
        """Without a topic it opens on the start page. `first_scene` takes a topic's id."""
        super().__init__()
        self.worker, self.library = worker, library or Library()
        self.notices, self.lecture, self.comparison = Notices(), Lecture(), Comparison()
        self.selection = Selection(lambda: self.session.view_state)
        self.ink = Ink(self.lecture, self._ink_surface)
        self.appearance = appearance or Appearance()
        self.size, self.theme = QSize(), Theme()  # of the window, which keeps them up to date
        self.curtain = False  # whether the plots are hidden until the class has predicted them
        self.display = ""  # the name of the screen to present on; else one that is not the primary
        self.recent: list[Path] = []
        self.exports: dict[object, str] = {}  # the names of the files being written
        self.sessions: dict[str, Session] = {}
        self.goals_met: dict[str, set[int]] = {}  # by topic; solved exercises by topic/kind
        self._practices: dict[str, Practice] = {}
        self._players: dict[str, Player] = {}
        self._first_scene = first_scene
        self._seen: object = None  # the topic, settings and data that the notices are about
        self.at_start_page = True
        for problem in registry.PLUGIN_PROBLEMS:
            self.notices.warn(problem)
        first = self._usable_session(topic_id) if topic_id else None
        self.session = first or self._session_for(registry.FIRST_TOPIC)
        self.at_start_page = first is None
        for signal in (self.layout_changed, self.look_changed):
            signal.connect(self.changed)
        for state in (self.comparison, self.lecture, self.selection, self.ink):
            state.changed.connect(self.look_changed)

    @property
    def player(self) -> Player:
        return self._players[self.session.entry.id]

    @property
    def practice(self) -> Practice:
        """Of the open topic, which must have exercises."""
        if (entry := self.session.entry).id not in self._practices:
            self._practices[entry.id] = Practice(entry, self.goals_met)
            self._practices[entry.id].changed.connect(self.changed)
        return self._practices[entry.id]

    @property
    def slide_on_screen(self) -> Slide | None:
        """The lecture's current slide, while it leads and its still or its part is shown."""
        slide, session, part_of = self.lecture.slide, self.session, self.session.topic.part_of
        if slide and self.lecture.following and isinstance(scene := slide.scene, Scene):
            is_open = scene.topic == session.entry.id and part_of(scene) == part_of(session.scene)
            return slide if is_open else None
        return slide if self.lecture.shown_still else None

    @property
    def is_presenting(self) -> bool:
        """It also holds in the presenter view, which has an appearance of its own."""
        return self.appearance.presenting

    @property
    def staging(self) -> Staging:
        return slide.staging if (slide := self.slide_on_screen) else NO_STAGING

    @property
    def folder(self) -> Path:
        """Where file dialogs start."""
        return self.recent[0].parent if self.recent else Path.cwd()

    @property
    def sides_shown(self) -> tuple[str, ...]:
        return () if self.at_start_page else self.with_offered_sides.sides_shown(self.size)

    @property
    def with_offered_sides(self) -> Appearance:
        """A topic without a table has no data sheet."""
        sides = (s for s in self.appearance.sides if s != "data" or self.session.topic.has_sheet)
        return replace(self.appearance, sides=tuple(sides))

    def view_state(self) -> ViewState | None:
        """The open topic's frame, as the user is looking at it."""
        if (state := self.session.view_state) is None:
            return None
        return replace(
            state,
            zooms=self.session.scene.zooms,
            selected=self.selection.rows_in(state),
            pin=self.comparison.for_session(self.session),
            staging=self.staging,
            curtain=self.curtain,
            ink=self.ink.strokes,
            pen=self.ink.pen,
        )

    def set_zoom(self, plot: str, zoom: Zoom | None) -> None:
        self.session.set_zoom(plot, zoom)
        self.look_changed.emit()

    def toggle_pin(self, beside: bool = False) -> None:
        """If a state is pinned, it is unpinned, or with `beside` shown the other way."""
        pin = self.comparison.for_session(self.session)
        if pin is None:
            self.comparison.pin(self.session.snapshot(), beside)
        else:
            self.comparison.pin(self.comparison.pinned if beside else None, not pin.beside)

    def pin_before(self, beside: bool = False) -> None:
        if self.session.before:
            self.comparison.pin(self.session.before, beside)
        else:
            self.notices.say("Nothing has been changed here yet.")

    @contextmanager
    def turning_page(self) -> Iterator[None]:
        """The plots wait until all that a slide changes has changed, and are laid out once."""
        self.turning.emit(True)
        try:
            yield
        finally:
            self.turning.emit(False)

    def open_topic(self, topic_id: str | None = None, wakes: bool = True) -> None:
        """Without an id, go back from the start page to the topic that was open."""
        session = self._usable_session(topic_id) if topic_id else self.session
        if topic_id and session:
            self.leave_still()
        if session and (session is not self.session or self.at_start_page):
            self._rest()
            if session is not self.session:
                self.session.leave()
            self.session, self.at_start_page, self.curtain = session, False, False
            self.notices.clear_transient()
            self.topic_opened.emit()
            if wakes:
                session.wake()
            self.layout_changed.emit()

    def show_start_page(self) -> None:
        self._rest()
        self.leave_still()
        self.at_start_page = True
        self.layout_changed.emit()

    def show_still(self, position: int, lines: int) -> None:
        """The lecture's slide at this position covers the open topic."""
        self.open_topic()
        self.player.pause()
        self.notices.clear()
        self.curtain = False
        self.lecture.choose(position, following=True, revealed=lines)

    def leave_still(self) -> None:
        if self.lecture.revealed is not None:
            self.lecture.choose(self.lecture.current, self.lecture.following)

    def show_scene(self, scene: Scene, curtain: bool = False) -> None:
        """A scene that someone else prepared, such as a lecture's."""
        self.open_topic(scene.topic, wakes=False)
        if self.session.entry.id == scene.topic:
            self.player.pause()
            self.notices.clear()
            self.comparison.pinned = None
            self.set_curtain(self.curtain or curtain)  # so that the answer never flashes up
            self.session.show(scene, earns_goals=False)
            self.set_curtain(curtain)

    def go_to_step(self, step: int) -> None:
        self.player.pause()
        self.session.go_to(step, math.inf)

    def set_appearance(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self.layout_changed.emit()

    def show_sheet(self) -> None:
        self.set_appearance(self.appearance.showing("data"))

    def set_curtain(self, closed: bool) -> None:
        if closed != self.curtain:
            self.curtain = closed
            self.layout_changed.emit()

    def remember_file(self, path: Path) -> None:
        self.recent = [path, *(other for other in self.recent if other != path)][:_MOST_RECENT]
        self.changed.emit()

    def forget_data(self) -> None:
        """Everything of the user's, except the appearance and the goals that were met."""
        self._rest()
        self.worker.close()  # it holds copies; the next job starts a new one
        self.library.clear()
        self.comparison.pinned, self.recent = None, []
        self.selection.forget()
        self.ink.forget()
        self.lecture.replace_all()
        for session in self.sessions.values():
            session.forget()
        self.data_forgotten.emit()
        self.session.wake()
        self.notices.dismiss_all()
        self.notices.say("Your data is forgotten. Your own files are as they were.")

    def close(self) -> None:
        self._rest()
        self.worker.close()
        self.closed.emit()

    def _usable_session(self, topic_id: str) -> Session | None:
        try:
            return self._session_for(topic_id)
        except Problem as problem:  # a plugin's view that cannot be loaded
            self.notices.warn(str(problem))
            return None

    def _session_for(self, topic_id: str) -> Session:
        if topic_id not in self.sessions:
            entry, met = registry.entry(topic_id), self.goals_met.setdefault(topic_id, set())
            session = Session(entry, self._first_scene(topic_id), self.worker, self.library, met)
            session.setParent(self)
            session.changed.connect(self._follow_session)
            session.typing_began.connect(self.show_sheet)
            session.comparison_wanted.connect(self._pin_before_beside)
            self.sessions[topic_id], self._players[topic_id] = session, Player(session)
        return self.sessions[topic_id]

    def _ink_surface(self) -> Surface:
        session = self.session
        return self.slide_on_screen or (session.entry.id, session.topic.part_of(session.scene))

    def _pin_before_beside(self) -> None:
        self.pin_before(beside=True)

    def _rest(self) -> None:
        self.player.pause()
        self.session.rest()

    def _follow_session(self) -> None:
        scene = self.session.scene
        if (seen := (scene.topic, scene.settings, scene.data)) != self._seen:
            self._seen = seen
            self.notices.clear_transient()
        self.changed.emit()
