"""Computes the frame that a scene asks for. It serves the window, worker and command line."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from operator import eq
from time import perf_counter
from typing import Any, NamedTuple

from mlexplorer.core.checkpoint import packed, types_in, unpacked
from mlexplorer.core.frame import Frame
from mlexplorer.core.look import NO_ROWS, NO_STAGING, PenTool, Staging, Stroke, Zoom
from mlexplorer.core.parameters import Choice, Float
from mlexplorer.core.scene import END, Checkpoint, Scene
from mlexplorer.core.settings import Effect, ResolvedSettings
from mlexplorer.core.timeline import MidwayChange, SteppedTimeline, Timeline
from mlexplorer.core.topic import Topic
from mlexplorer.core.wording import listing
from mlexplorer.data.room import CACHES, make_room
from mlexplorer.data.table import Table
from mlexplorer.data.texts import Texts
from mlexplorer.models.arrays import Ints

FIRST_PARTIAL_SECONDS = 0.015  # until the first picture of a run that is still on its way
PARTIAL_SECONDS = 0.06  # and between the others
KEPT_RUNS = 3


@dataclass(frozen=True)
class FrameResult:
    """A frame, and where it stands in its run."""

    frame: Frame
    step: int
    last: int
    pace: float
    carries_on: bool
    progress: float | None = None  # set while the step asked for is still being worked toward


@dataclass(frozen=True, eq=False)
class ViewState:
    """A frame result with the settings that it was made from: all that a view needs."""

    topic: str
    settings: Any
    result: FrameResult
    notices: tuple[str, ...]
    columns: tuple[str, ...]  # the table's columns that are in use
    data_key: tuple[Any, ...]  # the same in all topics that show the same rows
    zooms: Mapping[str, Zoom]
    selected: Ints = field(default_factory=lambda: NO_ROWS)  # row numbers
    pin: "Pin | None" = None
    staging: Staging = NO_STAGING
    curtain: bool = False  # whether all but the givens is hidden, for the class to predict
    ink: tuple[Stroke, ...] = ()
    pen: PenTool = ""

    @classmethod
    def of(cls, topic: Topic, scene: Scene, result: FrameResult) -> "ViewState":
        resolved = topic.resolve(scene, result.step)
        settings, data = resolved.settings, resolved.settings.data
        notices, columns = data.notices if data else (), tuple[str, ...]()
        if isinstance(data, Table):
            used = topic.used_columns(resolved)
            columns = tuple(column.name for column in data.columns if column.name in used)
            notices += data.notices_about(used)
            if left_out := len(data.left_out):
                notices += (f"You left out {left_out:,} of {data.row_count:,} rows.",)
        notices += _change_notices(topic, scene, result.step)
        notices = tuple(dict.fromkeys(notices + result.frame.notices))
        sources = [resolved.values[name] for name in topic.sources(settings.part)] or [topic.id]
        key = (data.KIND, data.name) if data else (*sources, resolved.values.get("seed"))
        return cls(topic.id, settings, result, notices, columns, key, scene.zooms)

    def looks_like(self, other: "ViewState") -> bool:
        pins = [each.pin and (id(each.pin.view_state), each.pin.beside) for each in (self, other)]
        same_frame = self.result is other.result and self.selected is other.selected
        same_frame &= (self.staging, self.curtain) == (other.staging, other.curtain)
        same_frame &= self.ink is other.ink and self.pen == other.pen
        return same_frame and self.zooms == other.zooms and pins[0] == pins[1]


class Pin(NamedTuple):
    """An earlier state to compare with."""

    view_state: ViewState
    beside: bool  # or else as a ghost under the live one
    text: str  # what differs


@dataclass(frozen=True)
class _Run:
    start: tuple[Any, ...]  # all that decides the run at step 0
    changes: tuple[tuple[int, Any], ...]
    length: tuple[Any, ...]  # all that only decides where it ends
    timeline: Timeline[Any, Any]
    tried: set[str] = field(default_factory=set)  # the tokens of saved checkpoints


class Engine:
    """Keeps the latest run of a few topics, so that stepping and redrawing recompute nothing."""

    def __init__(self) -> None:
        self._runs: dict[str, _Run] = {}
        self._latest = "", ""  # the topic and the table of the latest run on one
        CACHES.add(self)

    def cache_clear(self) -> None:
        self._runs = {}

    def compute(self, topic: Topic, scene: Scene) -> FrameResult:
        """The frame asked for, however long it takes."""
        timeline, step = self._aim(topic, scene)
        for _ in timeline.approach(step):
            pass
        return self.result_at(topic, scene, timeline, min(step, timeline.last))

    def stream(self, topic: Topic, scene: Scene) -> Iterator[FrameResult | None]:
        """Partial results, then the one asked for, and it again if the run turns out to end early.

        None is yielded between slices of work, so that the caller can give up at any time.
        """
        timeline, step = self._aim(topic, scene)
        try:
            shown = perf_counter() - PARTIAL_SECONDS + FIRST_PARTIAL_SECONDS
            for reached in timeline.approach(step):
                due = perf_counter() - shown > PARTIAL_SECONDS and timeline.progress < 1
                yield (
                    self.result_at(topic, scene, timeline, reached, timeline.progress)
                    if due
                    else None
                )
                shown = perf_counter() if due else shown
            step, last = min(step, timeline.last), timeline.last
            yield self.result_at(topic, scene, timeline, step)
            for _ in timeline.find_end():
                yield None
            if timeline.last != last:
                yield self.result_at(topic, scene, timeline, step)
        except Exception:
            self._runs.pop(topic.id, None)  # its work stopped halfway
            raise

    def result_at(
        self,
        topic: Topic,
        scene: Scene,
        timeline: Timeline[Any, Any],
        step: int,
        done: float | None = None,
    ) -> FrameResult:
        """A step that the timeline has reached. `done` is the progress, if it is going further."""
        frame = timeline.frame(step, topic.resolve(scene, step).settings)
        return FrameResult(
            frame, step, timeline.last, timeline.pace, timeline.carries_on_from(step), done
        )

    def timeline(self, topic: Topic, scene: Scene) -> Timeline[Any, Any]:
        start, changes, midway = _plan(topic, scene)
        run = self._runs.pop(topic.id, None)
        if run and run.start != start:
            run = None  # so that its rows are gone before the next are made
        length = _values_that(topic, topic.resolve(scene), Effect.EXTEND)
        if run is None or (run.changes, run.length) != (changes, length):
            settings = topic.resolve(scene).settings
            data = settings.data
            if isinstance(data, Table | Texts) and (topic.id, data.token) != self._latest:
                self._latest = topic.id, data.token
                # Otherwise each topic and each edit would keep its share.
                make_room(data.cell_count if isinstance(data, Table) else data.characters)
            timeline = topic.parts[settings.part].timeline(settings)
            if isinstance(timeline, SteppedTimeline):
                shared = _first_difference(run.changes, changes) if run else 0
                timeline.schedule(midway, run and run.timeline, shared)
            run = _Run(start, changes, length, timeline)
        for checkpoint in scene.checkpoints:
            if isinstance(run.timeline, SteppedTimeline) and checkpoint.token not in run.tried:
                run.tried.add(checkpoint.token)
                _restore(topic, checkpoint, run, run.timeline, midway)
        self._runs = dict([*self._runs.items(), (topic.id, run)][-KEPT_RUNS:])
        return run.timeline

    def checkpoint(self, topic: Topic, scene: Scene) -> Iterator[Checkpoint | None]:
        """The state at the scene's step, if replaying is the only other way to it."""
        timeline, step = self._aim(topic, scene)
        if isinstance(timeline, SteppedTimeline) and step:
            for _ in timeline.approach(step):
                yield None
            arrays: list[Any] = []
            tree = packed(timeline.state(step := min(step, timeline.last)), arrays)
            yield Checkpoint(replace(scene, step=step, checkpoints=()), tree, tuple(arrays))

    def _aim(self, topic: Topic, scene: Scene) -> tuple[Timeline[Any, Any], int]:
        timeline = self.timeline(topic, scene)
        step = timeline.opening(topic.resolve(scene).settings) if scene.step is None else scene.step
        return timeline, min(step, timeline.last)


def is_same_run(topic: Topic, first: Scene, second: Scene) -> bool:
    lengths = (_values_that(topic, topic.resolve(s), Effect.EXTEND) for s in (first, second))
    return _plan(topic, first)[:2] == _plan(topic, second)[:2] and eq(*lengths)


def _change_notices(topic: Topic, scene: Scene, step: int) -> tuple[str, ...]:
    """Of the latest change made midway, so that nobody takes its effect for the method's."""
    made = [change for change in scene.changes if change.step <= step]
    if not made:
        return ()
    at, values = made[-1]
    before, after = topic.resolve(scene, at - 1), topic.resolve(scene, at)
    clauses = []
    for name in values.keys() & after.values.keys():
        clause = f"“{topic.specs[name].label}” was changed"
        if isinstance(parameter := after.types[name], Float | Choice):
            old, new = (
                before.types[name].text(before.values[name]),
                parameter.text(after.values[name]),
            )
            clause += f" from {old} to {new}"
        clauses.append(clause)
    return (f"At step {at:,}, {listing(sorted(clauses))}.",) * bool(clauses)


def _plan(topic: Topic, scene: Scene) -> tuple[Any, Any, dict[int, MidwayChange]]:
    """What decides the run at its start and at each change, and the settings after each."""
    later = {step: (topic.resolve(scene, step), frozenset(names)) for step, names in scene.changes}
    changes = tuple((step, (_run_key(topic, r), names)) for step, (r, names) in later.items())
    midway = {step: MidwayChange(r.settings, names) for step, (r, names) in later.items()}
    return _run_key(topic, topic.resolve(scene)), changes, midway


def _restore(
    topic: Topic,
    saved: Checkpoint,
    run: _Run,
    timeline: SteppedTimeline[Any, Any, Any],
    midway: dict[int, MidwayChange],
) -> None:
    start, changes, changed_then = _plan(topic, saved.origin)
    step, parting = saved.origin.step or 0, _first_difference(changes, run.changes)
    if start != run.start or parting < step or (parting == step and step in changed_then):
        return
    # A state that no longer fits its topic can fail in any way; the run is then replayed.
    with suppress(Exception):
        state = unpacked(saved.tree, saved.arrays, types_in(timeline.state_type()))
        timeline.describe(state, step, topic.resolve(saved.origin, step).settings, None)
        timeline.restore(step, timeline.adjust(state, *midway[step]) if parting == step else state)


def _run_key(topic: Topic, resolved: ResolvedSettings) -> tuple[Any, ...]:
    return resolved.settings.data, *_values_that(topic, resolved, Effect.RESTART, Effect.CONTINUE)


def _values_that(topic: Topic, resolved: ResolvedSettings, *effects: Effect) -> tuple[Any, ...]:
    return tuple(v for name, v in resolved.values.items() if topic.specs[name].effect in effects)


def _first_difference(old: tuple[tuple[int, Any], ...], new: tuple[tuple[int, Any], ...]) -> int:
    return min((c[0] for c in (*old, *new) if c not in old or c not in new), default=END)
