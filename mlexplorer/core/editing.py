"""How an edit turns one scene into the next."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from mlexplorer.core.scene import Change, Edit, Scene
from mlexplorer.core.settings import Effect, checked, unknown
from mlexplorer.core.sources import Source
from mlexplorer.core.topic import Topic
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.drawing import Drawing
from mlexplorer.data.table import Table
from mlexplorer.problem import Problem


def edited(topic: Topic, scene: Scene, edit: Edit, at_step: int = 0) -> Scene:
    """Apply an edit made while `at_step` is shown, or raise a Problem and change nothing."""
    values = dict(edit)
    step, data = values.pop("step", scene.step), values.pop("data", None)
    for name in values.keys() - topic.specs.keys():
        raise unknown("setting", name, topic.specs)
    if "part" in values:
        values["part"] = checked("part", topic.part_choice, values["part"])

    before = topic.resolve(scene, at_step)
    renewed = set()
    if data is not None:
        part, source = place_for(topic, values.get("part", before.values["part"]), data)
        values = {"part": part, source: data.KIND} | values
        scene, renewed = scene.holding(data), {source}

    # Typed values can only be compared once they are parsed, and parsing needs the ranges.
    trial = replace(scene, settings=scene.settings_at(at_step) | values, changes=())
    parsed = (after := topic.resolve(trial, strict=values)).values
    changed = {n for n in values if n in parsed and parsed[n] != before.values.get(n)} | renewed
    reset = followers(topic, changed) - values.keys()
    if reset:
        after = topic.resolve(without_settings(trial, reset), strict=values)
    if isinstance(after.settings.data, Table) and after.settings.data is not before.settings.data:
        topic.used_columns(after)  # which refuses a table that lacks them
    values = {name: after.values[name] for name in values if name in after.values}

    def carries_on(name: str) -> bool:
        return (
            topic.specs[name].effect is Effect.CONTINUE
            and name in before.values
            and after.types[name].can_change_midway(before.values[name], values[name])
        )

    midway = {name: values[name] for name in changed if at_step > 0 and carries_on(name)}
    from_start = {
        name: value
        for name, value in values.items()
        if name not in midway and (name in changed or at_step == 0 or not carries_on(name))
    }
    if "part" in changed or values.keys() & topic.sources(after.values["part"]).keys():
        scene = replace(scene, draft=None)
    scene = without_settings(scene, reset | from_start.keys())
    scene = replace(scene, settings={**scene.settings, **from_start}, step=step)
    if any(isinstance(after.types.get(name), Source) for name in changed - renewed):
        scene = replace(scene, zooms={})
    if "part" in changed:
        return replace(scene, zooms={}, changes=(), step=edit.get("step"))
    if midway:
        return _changed_midway(scene, at_step, midway).at(edit.get("step", at_step))
    return scene


def clamped(topic: Topic, scene: Scene, edit: Edit, at_step: int = 0) -> Edit:
    """A gesture's edit, with each value moved into its setting's range."""
    values = {name: value for name, value in edit.items() if name in topic.specs}
    trial = replace(scene, settings=scene.settings_at(at_step) | values, changes=())
    types = topic.resolve(trial).types
    return {name: types[name].clamp(v) if name in types else v for name, v in edit.items()}


def edit_that_uses(topic: Topic, data: Dataset) -> Edit:
    if isinstance(data, Drawing) and (choice := topic.specs[data.setting].drawn_for):
        return {choice[0]: choice[1], data.setting: data.value}
    return {"data": data}


def with_blank_drawing(topic: Topic, scene: Scene, edit: Edit, kept: Collection[Dataset]) -> Scene:
    """Choosing to draw starts afresh, provided that the earlier drawing is among those `kept`."""
    blank = [
        name
        for name, spec in topic.specs.items()
        if spec.drawn_for
        and spec.drawn_for in edit.items()
        and name in scene.settings.keys() - edit.keys()
        and Drawing(topic=topic.id, setting=name, value=scene.settings[name]) in kept
    ]
    return without_settings(scene, blank) if blank else scene


def place_for(topic: Topic, part: str, data: Dataset) -> tuple[str, str]:
    """The part and Source setting that take this data: the open part's, if it has one."""
    for candidate in (part, *topic.parts):
        for name, source in topic.sources(candidate).items():
            if source.takes(data):
                return candidate, name
    raise Problem(f"This topic cannot use a {data.KIND} such as {data.name}.")


def followers(topic: Topic, changed: Collection[str]) -> set[str]:
    """The settings that go back to their defaults when these change."""
    found: set[str] = set()
    for name, spec in topic.specs.items():  # a setting only follows those above it
        if any(leader in changed or leader in found for leader in spec.follows):
            found.add(name)
    return found


def without_settings(scene: Scene, names: Collection[str]) -> Scene:
    def kept(values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in values.items() if name not in names}

    changes = (Change(step, kept(values)) for step, values in scene.changes if kept(values))
    return replace(scene, settings=kept(scene.settings), changes=tuple(changes))


def _changed_midway(scene: Scene, step: int, values: Mapping[str, Any]) -> Scene:
    """Later changes are dropped: they belonged to a future that no longer happens."""
    earlier = [change for change in scene.changes if change.step < step]
    here = next((change.values for change in scene.changes if change.step == step), {})
    return replace(scene, changes=(*earlier, Change(step, {**here, **values})))
