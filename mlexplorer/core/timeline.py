"""Timelines: frame n of a run, by indexing or by replaying from a checkpoint."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, Generic, NamedTuple, TypeVar, get_type_hints

import numpy as np

from mlexplorer.core.frame import Frame, StopReason
from mlexplorer.core.scene import END

S = TypeVar("S")
FrameT = TypeVar("FrameT", bound=Frame)
StateT = TypeVar("StateT")

HISTORY_BYTES = 64_000_000
_IDLE = np.random.default_rng(0)


class Timeline(ABC, Generic[S, FrameT]):
    """A run whose frames can be computed directly. Built from the settings alone.

    `frame` and `opening` get the settings again, since those that only redraw may have changed.
    """

    last = 0  # the last step; 0 where the method has no steps
    pace = 2.0  # steps per second at normal speed
    progress = 0.0  # the fraction of the work under way that is done
    _work: Iterator[float] | None = None

    @abstractmethod
    def frame(self, step: int, s: S) -> FrameT: ...

    def opening(self, s: S) -> int:
        """The step that teaches most."""
        return self.last

    def prepare(self) -> Iterator[float]:
        """Long work, in slices of a few ms. Each yields the fraction done, of work and steps."""
        yield 1.0

    def approach(self, step: int) -> Iterator[int]:
        """Work until `step` can be shown, yielding between slices the nearest step that can."""
        if self._work is None:
            self._work = self.prepare()
        while self.progress < 1 and (self.last == 0 or self.progress * self.last < step):
            self.progress = next(self._work, 1.0)
            yield min(int(self.progress * self.last), step)

    def find_end(self) -> Iterator[int]:
        """Work until `last` is final."""
        yield from ()

    def carries_on_from(self, step: int) -> bool:
        """Whether a change made at this step has a future to act on."""
        return False


class MidwayChange(NamedTuple):
    settings: Any
    changed: frozenset[str]


class SteppedTimeline(Timeline[S, FrameT], Generic[S, StateT, FrameT]):
    """A run in which each state follows from the one before, and settings may change midway.

    A state is a frozen dataclass of arrays and plain values. Each step gets a random generator
    of its own, made from the seed and the step, so a state alone is a complete checkpoint.
    """

    looks_ahead = True  # run on to find the end; turn off for training, which takes long
    advances_at_random = True  # turn off if `advance` draws nothing: a generator costs 20 µs

    def __init__(self, s: S, cap: int) -> None:
        self.last = self.cap = cap
        self._initial = s
        self._changes: Mapping[int, MidwayChange] = {}
        self._checkpoints: dict[int, StateT] = {}
        self._latest: tuple[int, StateT] | None = None
        self._spacing, self._bytes = 1, 0

    @abstractmethod
    def start(self, s: S, rng: np.random.Generator) -> StateT: ...

    @abstractmethod
    def advance(self, state: StateT, s: S, rng: np.random.Generator) -> StateT: ...

    @abstractmethod
    def describe(self, state: StateT, step: int, s: S, ending: StopReason | None) -> FrameT: ...

    def adjust(self, state: StateT, s: S, changed: frozenset[str]) -> StateT:
        """The state once the settings named in `changed` have been changed at its step."""
        return state

    def ending(self, state: StateT, s: S) -> StopReason | None:
        """Why the run stops at this state, if it does."""
        return None

    def schedule(
        self, changes: Mapping[int, MidwayChange], earlier: Any, shared_until: int
    ) -> None:
        """Take the midway changes, and an `earlier` run's checkpoints before `shared_until`."""
        self._changes = changes
        if earlier is not None:
            self._spacing = earlier._spacing
            for step, state in earlier._checkpoints.items():
                if step < min(shared_until, self.cap + 1):
                    self._keep(step, state)

    @classmethod
    def state_type(cls) -> Any:
        return get_type_hints(cls.start)["return"]

    def restore(self, step: int, state: StateT) -> None:
        """Take a saved state, so that its step needs no replay."""
        self._nearest(0)
        if step <= self.cap:
            self._keep(step, state)

    def frame(self, step: int, s: S) -> FrameT:
        state = self.state(step)
        ending = self.ending(state, s) if step == self.last else None
        return self.describe(
            state, step, s, ending or (StopReason.CAPPED if step == self.cap else None)
        )

    def state(self, step: int) -> StateT:
        for _ in self.approach(step):
            pass
        return self._nearest(step)[1]

    def approach(self, step: int) -> Iterator[int]:
        at, state = self._nearest(step)
        while True:
            s = self._settings_at(at)
            if self.ending(state, s) and not any(later > at for later in self._changes):
                self.last = at
            if at >= min(step, self.last):
                return
            at += 1
            state = self.advance(
                state, s, self._generator(at) if self.advances_at_random else _IDLE
            )
            if at in self._changes:
                state = self.adjust(state, *self._changes[at])
            self._latest, self.progress = (at, state), at / min(step, self.last)
            if at % self._spacing == 0:
                self._keep(at, state)
            yield at

    def find_end(self) -> Iterator[int]:
        if self.looks_ahead:
            yield from self.approach(self.last)

    def carries_on_from(self, step: int) -> bool:
        return step < self.cap

    def _nearest(self, step: int) -> tuple[int, StateT]:
        if not self._checkpoints:
            self._keep(0, self.start(self._initial, self._generator(0)))
        at = step if step in self._checkpoints else max(n for n in self._checkpoints if n <= step)
        if self._latest and at < self._latest[0] <= step:
            return self._latest
        return at, self._checkpoints[at]

    def _keep(self, step: int, state: StateT) -> None:
        if step in self._checkpoints:
            return
        self._checkpoints[step] = state
        self._bytes += _size(state)
        while self._bytes > HISTORY_BYTES and len(self._checkpoints) > 2:
            self._spacing *= 2
            kept = self._checkpoints.items()
            self._checkpoints = {n: value for n, value in kept if n % self._spacing == 0}
            self._bytes = sum(map(_size, self._checkpoints.values()))

    def _settings_at(self, step: int) -> S:
        made = [at for at in self._changes if at <= step]
        return self._changes[max(made)].settings if made else self._initial

    def _generator(self, step: int) -> np.random.Generator:
        return np.random.default_rng([getattr(self._initial, "seed", None) or 0, step])


def _size(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return value.nbytes + 128
    if isinstance(value, tuple):
        return sum(map(_size, value))
    if names := getattr(value, "__dataclass_fields__", None):
        return sum([_size(getattr(value, name)) for name in names])
    return 32


class PrecomputedTimeline(Timeline[S, FrameT]):
    """Until `prepare` has finished, which may also settle `last`, it shows step 0."""

    def approach(self, step: int) -> Iterator[int]:
        for _ in super().approach(END):
            yield min(step, self.last) if self.progress >= 1 else 0
