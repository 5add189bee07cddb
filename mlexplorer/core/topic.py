"""A topic, as its package declares it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from mlexplorer.core.kinds import Choice
from mlexplorer.core.scene import Scene
from mlexplorer.core.settings import Resolved, Settings, Spec, resolve, specs_of
from mlexplorer.core.sources import Source
from mlexplorer.core.teaching import Arithmetic, Goal
from mlexplorer.core.timeline import Timeline

_KEPT_ANSWERS = 24
_RECENT: dict[object, tuple[Scene, Resolved]] = {}


@dataclass(frozen=True)
class Part:
    """One experiment of a topic. The functions take the settings, then the frame."""

    title: str
    timeline: Callable[[Any], Timeline[Any, Any]]
    results: Callable[[Any, Any], Mapping[str, Any]]
    arithmetic: Callable[[Any, Any], Arithmetic]
    # Whether building the timeline, one slice of its work or a frame takes over a few ms.
    heavy: Callable[[Any], bool] = lambda s: False


@dataclass(frozen=True)
class Topic:
    id: str
    settings: type[Settings]
    parts: Mapping[str, Part]  # the first is the main experiment
    presets: Mapping[str, Scene]
    goals: tuple[Goal, ...]
    carry_to: tuple[str, ...] = ()  # topics that can take its data over, as it is set up here
    carried: tuple[str, ...] = ()  # the settings that describe that data

    @cached_property
    def part_choice(self) -> Choice:
        return Choice({name: part.title for name, part in self.parts.items()})

    @cached_property
    def specs(self) -> dict[str, Spec]:
        """Every setting by its public name, in order."""
        part = Spec(next(iter(self.parts)), self.part_choice, "Part", "Which experiment is shown.")
        return {"part": part} | {n.rstrip("_"): s for n, s in specs_of(self.settings).items()}

    def part_of(self, scene: Scene) -> str:
        part = scene.settings.get("part")
        return str(part if part in self.parts else self.specs["part"].default)

    def sources(self, part: str) -> dict[str, Source]:
        specs = self.specs.items()
        return {n: s.kind for n, s in specs if isinstance(s.kind, Source) and s.applies_to(part)}

    def accepted_kinds(self, first_part: str = "") -> list[str]:
        """The kinds of own data that any part takes, those of `first_part` first."""
        parts = sorted(self.parts, key=lambda part: part != first_part)
        sources = [source for part in parts for source in self.sources(part).values()]
        return list(dict.fromkeys(data.KIND for source in sources for data in source.accepts))

    def draws_at_random(self, settings: Any) -> bool:
        if getattr(settings, "seed", None) is None:
            return False
        when = self.specs["seed"].when
        return when is None or when(settings)

    def resolve(self, scene: Scene, step: int = 0, strict: Collection[str] = ()) -> Resolved:
        """The settings in force at a step of the scene."""
        if strict:
            return self._resolve(scene, step, strict)
        # One edit asks a dozen times. The scene is kept with the answer, so its ids stay its own.
        made = sum(change.step <= step for change in scene.changes)
        key = self.id, id(scene.settings), scene.data, made and id(scene.changes), made
        if key not in _RECENT:
            _RECENT[key] = scene, self._resolve(scene, step, strict)
            if len(_RECENT) > _KEPT_ANSWERS:
                del _RECENT[next(iter(_RECENT))]
        return _RECENT[key][-1]

    def _resolve(self, scene: Scene, step: int, strict: Collection[str]) -> Resolved:
        part = self.part_of(scene)
        resolved = resolve(self.settings, part, scene.settings_at(step), scene.data, strict)
        values, kinds = {"part": part, **resolved.values}, {"part": self.part_choice}
        return replace(resolved, values=values, kinds={**kinds, **resolved.kinds})
