"""One topic's scene, its undo history, and the newest frame computed for it."""

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import NamedTuple, cast

from PySide6.QtCore import QObject, Signal

from mlexplorer.app.worker import jobs
from mlexplorer.app.worker.client import Job, Worker
from mlexplorer.core.editing import edit_that_uses, edited, with_blank_drawing
from mlexplorer.core.engine import FrameResult, ViewState
from mlexplorer.core.history import Entry, History
from mlexplorer.core.library import Library
from mlexplorer.core.look import Zoom
from mlexplorer.core.parameters import Seed
from mlexplorer.core.scene import END, Edit, Scene
from mlexplorer.core.settings import Effect, ResolvedSettings
from mlexplorer.core.sheet import Sheet
from mlexplorer.core.table_edits import why_unusable, with_edited_table, with_typed_table
from mlexplorer.core.topic import TopicEntry
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.drawing import Drawing
from mlexplorer.data.editing import BLANK
from mlexplorer.data.room import make_room
from mlexplorer.data.table import Table
from mlexplorer.problem import Problem

_CHANNEL = "frames"
_MOST_KEPT_ROWS = 200_000
_INLINE_SECONDS = 0.02  # a run that needs longer on this thread moves to the worker


class _Trial(NamedTuple):
    """Data that is being tried: the scene to go back to, and whom to tell how it went."""

    before: Scene
    refused: Callable[[Exception], None]
    taken: Callable[[], None]


class Snapshot(NamedTuple):
    scene: Scene
    view_state: ViewState


class Session(QObject):
    changed = Signal()
    typing_began = Signal()
    comparison_wanted = Signal()  # with the state before the last change

    def __init__(
        self,
        entry: TopicEntry,
        scene: Scene | None,
        worker: Worker,
        library: Library,
        goals_met: set[int],
    ) -> None:
        """Without a scene it opens afresh."""
        super().__init__()
        self.entry, self.topic, self.layouts = entry, entry.topic(), entry.view()
        self._to_play: Scene | None = None
        self.scene, self.history = scene or self._opening(Scene(entry.id)), History()
        self.library, self.goals_met = library, goals_met
        self.view_state: ViewState | None = None
        self.before: Snapshot | None = None  # as it was before the last change
        self.step_seconds = 0.0  # that the way to the latest frame may take; 0 for a jump
        self.problem = ""  # why the scene has no frame
        self.uses_worker = False  # for the latest request
        self._worker = worker
        self._asked = self._drawn = self._answered = 0  # requests are numbered
        self._trial: _Trial | None = None
        self._too_slow: object = None
        self._is_prepared = False  # the scene is a lecture's, and the user has not changed it

    @property
    def busy(self) -> bool:
        return self._answered < self._asked

    @property
    def outdated(self) -> bool:
        """Whether what is shown belongs to an earlier scene."""
        return self._drawn < self._asked

    @property
    def step(self) -> int:
        """The step that the user sees, or has just asked for."""
        if self.view_state is None:
            return 0
        if self.outdated and self.scene.step is not None:
            return min(self.scene.step, self.view_state.result.last)
        return self.view_state.result.step

    @property
    def is_at_opening(self) -> bool:
        """Whether the step is the one that the part opens on, rather than the user's choice."""
        scene = self.scene
        return not scene.changes and scene.step == self.topic.at_first_step(scene).step

    def take_wish_to_play(self) -> bool:
        """True once, when a part that opens playing shows its first step."""
        if self.scene is not self._to_play or self.outdated or self.view_state is None:
            return False
        self._to_play, self._is_prepared = None, True  # playing by itself ticks no goal
        return True

    def resolved(self) -> ResolvedSettings:
        return self.topic.resolve(self.scene, self.step)

    def snapshot(self) -> Snapshot | None:
        return (
            Snapshot(self.scene, self.view_state) if self.view_state and not self.problem else None
        )

    def set_zoom(self, plot: str, zoom: Zoom | None) -> None:
        """It is no edit: it makes no undo and needs no new frame."""
        zooms = {name: each for name, each in {**self.scene.zooms, plot: zoom}.items() if each}
        self.scene = replace(self.scene, zooms=zooms)

    def own_data(self) -> Dataset | None:
        return self.topic.own_data(self.scene)

    def edit(self, edit: Edit, gesture: object = None, from_start: bool = False) -> None:
        """Raises a Problem, and changes nothing, if a value is not allowed.

        Data in the edit is taken to be painted or typed, and is kept in the library.
        With `from_start`, it holds for the whole run even where it could be made midway.
        """
        if edit.keys() == {"step"}:
            self.go_to(round(edit["step"]))
            return
        scene, result, old = self.scene, self.view_state and self.view_state.result, self.own_data()
        effects = {self.topic.specs[name].effect for name in edit if name in self.topic.specs}
        if result and 0 < result.last == scene.step and Effect.CONTINUE not in effects:
            scene = scene.at(END)  # a run that gets longer is still shown at its end
        if result and self.busy and Effect.CONTINUE in effects:
            edit = {"step": scene.step, **edit}  # a run that is on its way keeps going
        if "data" in edit:
            if old and old.KIND != edit["data"].KIND:
                old = None  # painting on a typed table must not replace it
            edit = {**edit, "data": self.library.named(edit["data"], old)}
        start = with_blank_drawing(self.topic, scene, edit, self.library.works)
        is_midway = result and result.carries_on and not from_start
        after = edited(self.topic, start, edit, self.step if is_midway else 0)
        if self._same(after, scene):
            return
        if self.topic.part_of(after) != self.topic.part_of(scene) and "step" not in edit:
            after = self._opening(after)
        new, edits_work = self.topic.own_data(after), False
        if new and ("data" in edit or (isinstance(new, Drawing) and new.setting in edit)):
            edits_work = old in self.library.works
            self.library.keep(new, old)
        self._change_to(after, gesture, edits_work)

    def sheet(self) -> Sheet | None:
        """The present data, with the results if the frame belongs to it."""
        settings, state = self.resolved().settings, self.view_state
        is_same = state and (state.settings.data, state.settings.part) == (
            settings.data,
            settings.part,
        )
        if state and is_same and not (self.scene.draft or self.problem):
            return Sheet.of(self.topic, state)
        return Sheet.of_data(self.scene.draft or settings.data)

    def edit_table(self, table: Table, renamed: Mapping[str, str]) -> None:
        """`table` is the sheet's, edited. `renamed` has its columns' new names by their old."""
        old = own if isinstance(own := self.own_data(), Table) else None
        named, edits_work = self.library.named(table, old), old in self.library.works
        assert isinstance(named, Table)
        scene, result = self.scene, self.view_state and self.view_state.result
        if result and 0 < result.last == scene.step:
            scene = scene.at(END)
        scene = with_edited_table(self.topic, scene, named, renamed)
        self.library.keep(named, old)
        self._change_to(scene, None, edits_work)

    def type_table(self, table: Table) -> None:
        """Start on a blank table or on pasted points, or go on with a table that is unfinished."""
        if table != BLANK and table not in self.library.works:
            self.library.keep(table, None)
            table = cast(Table, self.library.works[-1])
        self._change_to(with_typed_table(self.topic, self.scene, table))
        self.typing_began.emit()

    def show(self, scene: Scene, earns_goals: bool = True) -> None:
        """Go to a scene, as one undo. Own data that the scene lacks stays on offer."""
        scene = replace(scene, data=self.scene.holding(*scene.data).data)
        self._change_to(scene, is_prepared=not earns_goals)

    def reset(self, without: Dataset | None = None) -> None:
        data = tuple(data for data in self.scene.data if data != without)
        self._change_to(self._opening(Scene(self.entry.id, data=data)), is_prepared=True)
        self._is_prepared = self.topic.parts[self.topic.part_of(self.scene)].opens_playing

    def forget(self) -> None:
        self.scene, self.history = self._opening(Scene(self.entry.id)), History()
        self.before = self.view_state = None

    def use(
        self,
        data: Dataset,
        refused: Callable[[Exception], None],
        taken: Callable[[], None] = lambda: None,
    ) -> None:
        """Try the user's data. If the experiment refuses it, all goes back to how it was."""
        is_kept = data == BLANK or data in self.library.works
        if isinstance(data, Table) and is_kept and why_unusable(self.topic, self.scene, data):
            self.type_table(data)
            return
        try:
            scene = edited(
                self.topic, self.scene, {**edit_that_uses(self.topic, data), "step": None}
            )
        except Problem as problem:
            refused(problem)
            return
        self._accept_trial()
        self._trial, self._is_prepared = _Trial(self.scene, refused, taken), False
        self.before = self.snapshot()
        self._request(replace(scene, zooms={}))

    def new_draw(self) -> None:
        if self.topic.draws_at_random(settings := self.resolved().settings):
            self.edit({"seed": (settings.seed + 1) % (int(Seed().high) + 1)})

    def go_to(self, step: int, seconds: float = 0) -> None:
        self._request(self.scene.at(max(step, 0)), not self._is_prepared, seconds)

    def undo(self) -> None:
        self._accept_trial()
        if self.history.can_undo:
            self._travel(self.history.undo(self.scene))

    def redo(self) -> None:
        if self.history.can_redo and not self._trial:
            self._travel(self.history.redo(self.scene))

    def stop(self) -> None:
        """Give up on the step being worked toward, and stay at the one reached."""
        self.rest()
        if self.outdated:
            self.problem = "Stopped. Change a setting or undo to go on."
        elif self.view_state:
            self.scene = self.scene.at(self.view_state.result.step)
        self.changed.emit()

    def wake(self) -> None:
        self._request(self.scene)

    def rest(self) -> None:
        """A hidden topic does nothing."""
        self._worker.cancel(_CHANNEL)
        self._answered = self._asked
        self._accept_trial()

    def leave(self) -> None:
        """Another topic is opened. Frames of a long table would add up, so they are let go."""
        data = self.view_state and self.view_state.settings.data
        if isinstance(data, Table) and data.row_count > _MOST_KEPT_ROWS:
            self.view_state = self.before = None
            make_room(data.cell_count)

    def fail(self, error: BaseException) -> None:
        unexpected = f"Something went wrong here ({error}). Undo, or reset this topic."
        problem = str(error) if isinstance(error, Problem) else unexpected
        if problem != self.problem or self.busy:
            if not isinstance(error, Problem):
                logging.getLogger("mlexplorer").error("In %s:", self.entry.id, exc_info=error)
            self.problem, self._answered = problem, self._asked
            self.changed.emit()

    def _opening(self, scene: Scene) -> Scene:
        scene = self.topic.at_first_step(scene)
        self._to_play = scene if self.topic.parts[self.topic.part_of(scene)].opens_playing else None
        return scene

    def _change_to(
        self,
        scene: Scene,
        gesture: object = None,
        edits_work: bool = False,
        is_prepared: bool = False,
    ) -> None:
        self._accept_trial()
        if scene != self.scene and self.history.record(self.scene, gesture, edits_work):
            self.before = self.snapshot()
        self._is_prepared = is_prepared
        self._request(scene, earns_goals=not is_prepared)

    def _travel(self, to: Entry) -> None:
        old, new = self.own_data(), self.topic.own_data(to.scene)
        if to.edits_work and new and old in self.library.works:
            self.library.keep(new, old)
        self.before = self.snapshot()
        self._request(to.scene)

    def _same(self, first: Scene, second: Scene) -> bool:
        """Setting a value to what it already is makes no undo."""
        resolve = self.topic.resolve
        alike = replace(first, settings=second.settings) == second
        return alike and resolve(first).values == resolve(second).values

    def _accept_trial(self) -> None:
        trial, self._trial = self._trial, None
        if trial:
            self.history.record(trial.before)
            self.changed.emit()  # before its notice, which the change would clear away
            trial.taken()

    def _request(self, scene: Scene, earns_goals: bool = False, seconds: float = 0) -> None:
        self.scene, self.step_seconds = scene, seconds
        self._asked += 1
        received = partial(self._received, self._asked, scene, earns_goals)
        failed = partial(self._failed, self._asked)
        try:
            results = list(self._quick_results(scene))
        except Exception as error:
            failed(error)
            return
        self.uses_worker = not results
        if results:
            self._worker.cancel(_CHANNEL)
            received(results[-1])
        else:
            self._worker.submit(Job(_CHANNEL, jobs.frames, (scene,), received, failed))
            self.changed.emit()

    def _quick_results(self, scene: Scene) -> Iterator[FrameResult]:
        """The scene's result if it takes only a few milliseconds here; otherwise none."""
        settings = self.topic.resolve(scene).settings
        if self.topic.parts[settings.part].is_heavy(settings):
            return
        timeline = jobs.ENGINE.timeline(self.topic, scene)
        if timeline is self._too_slow:
            return
        results, deadline = [], perf_counter() + _INLINE_SECONDS
        for result in jobs.frames(scene):
            if result:
                results.append(result)
            elif perf_counter() > deadline:
                self._too_slow = timeline
                return
        yield from results[-1:]  # the others would be replaced before they were painted

    def _received(self, request: int, scene: Scene, earns_goals: bool, result: FrameResult) -> None:
        if request < self._drawn:
            return
        self._drawn, self.problem = request, ""
        self.view_state = ViewState.of(self.topic, scene, result)
        if result.progress is None:
            self._answered = max(self._answered, request)
            if earns_goals:
                self._tick_goals(self.view_state)
        if request == self._asked and self._trial:
            self._accept_trial()
        else:
            self.changed.emit()

    def _failed(self, request: int, error: Exception) -> None:
        if request != self._asked:
            return
        self._worker.cancel(_CHANNEL)
        if trial := self._trial:
            self._trial = None
            self._request(trial.before)
            trial.refused(error)
        else:
            self.fail(error)

    def _tick_goals(self, view_state: ViewState) -> None:
        settings, frame = view_state.settings, view_state.result.frame
        for index, goal in self.topic.goals_in(settings.part).items():
            if index not in self.goals_met and goal.met(settings, frame):
                self.goals_met.add(index)
