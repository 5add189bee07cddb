"""A lecture: scenes in order, each with a title, a note and the steps to stop at."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from mlexplorer.core.scene import Change, Scene
from mlexplorer.core.topic import Topic

MAX_SCENES = 1000
MAX_TITLE, MAX_NOTE = 200, 2000


@dataclass(frozen=True)
class Unrestored:
    """A scene that this release cannot show, kept exactly as it was saved."""

    reason: str
    entry: Mapping[str, Any]
    members: Mapping[str, bytes] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Slide:
    title: str
    scene: Scene | Unrestored
    note: str = ""
    stops: tuple[int, ...] = ()  # rising
    predict: bool = False  # whether it opens behind the curtain

    @classmethod
    def of(cls, title: str, topic: Topic, scene: Scene, step: int) -> "Slide":
        return cls(title, pinned(topic, scene, step), stops=(step,))


def pinned(topic: Topic, scene: Scene, step: int) -> Scene:
    """With no value left to a default, which may change, and no data that is not in use."""
    resolved = topic.resolve(scene)
    changes = []
    for at, values in scene.changes:
        later = topic.resolve(scene, at).values
        changes.append(Change(at, {name: later[name] for name in values if name in later}))
    return replace(
        scene,
        settings=dict(resolved.values),
        step=step,
        changes=tuple(changes),
        data=tuple(data for data in scene.data if data == resolved.settings.data),
        checkpoints=(),  # an entry takes them to be of its own run, which these may not be
    )
