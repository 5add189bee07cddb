"""Slides as JSON entries that refer to member files. docs/lecture-format.md describes them."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Any

from mlexplorer.core.lecture import MAX_MARKDOWN, MAX_NOTE, MAX_TITLE, Slide, Still, Unrestored
from mlexplorer.core.look import MOST_STAGED_CONTROLS, Staging, Stroke, Zoom
from mlexplorer.core.results import plain
from mlexplorer.core.scene import END, Change, Checkpoint, Scene
from mlexplorer.core.settings import unknown
from mlexplorer.core.topic import Topic
from mlexplorer.data.dataset import Dataset
from mlexplorer.problem import Problem
from mlexplorer.storage.datasets import (
    Fetch,
    Members,
    array_member,
    fetch_array,
    require,
    restored,
    stored,
)
from mlexplorer.storage.migrations import (
    migrated_scene,
    migrated_state,
    scene_from_before_roles,
)

VERSION = 2
MEMBER_NAME = re.compile(r"[0-9a-z][-0-9a-z_]{0,80}\.[a-z]{1,8}")
_PNG, _JPEG = b"\x89PNG", b"\xff\xd8\xff"
MALFORMED = ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError


def scene_entry(scene: Scene, members: Members) -> dict[str, Any]:
    return {
        "topic": scene.topic,
        "settings": plain(scene.settings),
        "step": scene.step,
        "changes": [{"step": step, "settings": plain(values)} for step, values in scene.changes],
        "data": [stored(data, members) for data in scene.data],
        "zooms": {name: zoom._asdict() for name, zoom in scene.zooms.items()},
    }


def slide_entry(slide: Slide, members: Members) -> dict[str, Any]:
    words = {"title": slide.title, "note": slide.note}
    if isinstance(scene := slide.scene, Unrestored):
        members |= {name: partial(list, [content]) for name, content in scene.members.items()}
        return {**scene.entry, **words}
    showing = {"stops": list(slide.stops), "predict": slide.predict, "text": slide.text}
    showing["ink"] = [plain(stroke._asdict()) for stroke in slide.ink]
    if isinstance(scene, Still):
        return words | showing | {"still": _still_entry(scene, members)}
    showing |= {"question": slide.question, "answer": slide.answer}
    showing["staging"] = plain(slide.staging._asdict())
    showing["thumbnail"] = _picture_member(slide.thumbnail, members)
    checkpoints = [
        {
            "step": checkpoint.origin.step,
            "state": checkpoint.tree,
            "arrays": [
                array_member(members, f"{checkpoint.token}-{n}", array.view)
                for n, array in enumerate(checkpoint.arrays)
            ],
        }
        for checkpoint in scene.checkpoints
    ]
    return words | showing | scene_entry(scene, members) | {"checkpoints": checkpoints}


def _still_entry(still: Still, members: Members) -> dict[str, Any]:
    """A picture that the Markdown no longer shows is not saved."""
    shown = {name: each for name, each in still.pictures.items() if f"]({name})" in still.markdown}
    return {
        "markdown": still.markdown,
        "pictures": {name: _picture_member(each, members) for name, each in shown.items()},
        "page": _picture_member(still.page, members),
        "line_by_line": still.line_by_line,
    }


def _picture_member(content: bytes, members: Members) -> dict[str, str] | None:
    if not content:
        return None
    name = sha256(content).hexdigest()[:32] + (".png" if content.startswith(_PNG) else ".jpg")
    members[name] = lambda: [content]
    return {"member": name}


def member_names(value: Any) -> Iterator[str]:
    """Every member that an entry refers to."""
    if isinstance(value, dict):
        if isinstance(name := value.get("member"), str) and MEMBER_NAME.fullmatch(name):
            yield name
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from member_names(inner)


class EntryReader:
    """Reads entries. Scenes that were saved with the same data share it again."""

    def __init__(
        self, fetch: Fetch, topic_for: Callable[[str], Topic], keeps_tokens: bool = False
    ) -> None:
        """With `keeps_tokens`, a dataset is equal to the one that was saved."""
        self._fetch, self._topic_for, self._keeps_tokens = fetch, topic_for, keeps_tokens
        self._datasets: dict[str, Dataset] = {}

    def slide(self, entry: dict[str, Any]) -> Slide:
        """Version 1 had only the `note`, for all purposes. It becomes the private one."""
        title, note = (str(entry.get(key) or "") for key in ("title", "note"))
        try:
            texts = [str(entry.get(key, "")) for key in ("text", "question", "answer")]
            require(len(title) <= MAX_TITLE and max(map(len, (note, *texts))) <= MAX_NOTE)
            scene = self._still(entry["still"]) if "still" in entry else self._live_scene(entry)
            require(stops := tuple(sorted({_step(step) for step in entry["stops"]})))
            text, question, answer = texts
            staging, thumbnail = (
                _staging(entry.get("staging", {})),
                self._picture(entry.get("thumbnail")),
            )
            shown = bool(entry["predict"]), text, question, answer, staging, thumbnail
            return Slide(
                title, scene, note, stops, *shown, tuple(map(_stroke, entry.get("ink", ())))
            )
        except Problem as problem:
            reason = str(problem)
        except (*MALFORMED, MemoryError):
            reason = "What was saved of it is damaged."
        return Slide(title[:MAX_TITLE], Unrestored(reason, entry, self._members(entry)), note)

    def _live_scene(self, entry: Any) -> Scene:
        scene = self.scene(entry)
        self._check_settings(scene)
        require(scene.step is not None)
        saved = tuple(self._checkpoint(each, scene) for each in entry["checkpoints"])
        return replace(scene, checkpoints=saved)

    def _still(self, entry: Any) -> Still:
        require(len(markdown := str(entry["markdown"])) <= MAX_MARKDOWN)
        pictures = {name: self._picture(each) for name, each in entry["pictures"].items()}
        return Still(markdown, pictures, self._picture(entry["page"]), bool(entry["line_by_line"]))

    def _picture(self, reference: Any) -> bytes:
        if reference is None:
            return b""
        require(MEMBER_NAME.fullmatch(reference["member"]))
        require((content := self._fetch(reference["member"])).startswith((_PNG, _JPEG)))
        return content

    def scene(self, entry: Any) -> Scene:
        """Raises a Problem or one of MALFORMED."""
        entry = migrated_scene(entry)
        topic = self._topic_for(entry["topic"])
        changes = tuple(Change(_step(c["step"]), dict(c["settings"])) for c in entry["changes"])
        steps = [change.step for change in changes]
        require(steps == sorted(set(steps)) and 0 not in steps)
        step = None if entry["step"] is None else _step(entry["step"])
        data = tuple(map(self.dataset, entry["data"]))
        zooms = {name: _zoom(zoom) for name, zoom in entry["zooms"].items()}
        scene = Scene(topic.id, dict(entry["settings"]), step, changes, data, zooms)
        if any(each["kind"] == "table" and "roles" not in each for each in entry["data"]):
            return scene_from_before_roles(scene, topic)
        return scene

    def _check_settings(self, scene: Scene) -> None:
        topic = self._topic_for(scene.topic)
        topic.part_choice.check(scene.settings.get("part", topic.part_of(scene)))
        for step, values in ((0, scene.settings), *scene.changes):
            for name in values.keys() - topic.specs.keys():
                raise unknown("setting", name, topic.specs)
            topic.resolve(scene, step, strict=values)

    def dataset(self, entry: Any) -> Dataset:
        if (key := json.dumps(entry)) not in self._datasets:
            self._datasets[key] = restored(entry, self._fetch)
            if self._keeps_tokens and (member := next(member_names(entry), None)):
                object.__setattr__(self._datasets[key], "token", member.partition("-")[0])
        return self._datasets[key]

    def _checkpoint(self, entry: Any, scene: Scene) -> Checkpoint:
        arrays = tuple(fetch_array(self._fetch, each, "biufc", None) for each in entry["arrays"])
        return Checkpoint(scene.at(_step(entry["step"])), migrated_state(entry["state"]), arrays)

    def _members(self, entry: Any) -> dict[str, bytes]:
        found = {}
        for name in member_names(entry):
            try:
                found[name] = self._fetch(name)
            except MALFORMED:
                continue
        return found


def _staging(entry: Any) -> Staging:
    plots, givens, controls = (
        tuple(map(str, entry.get(key, ()))) for key in ("plots", "givens", "controls")
    )
    beside = bool(entry.get("formula")), bool(entry.get("algorithm"))
    return Staging(plots, givens, *beside, controls[:MOST_STAGED_CONTROLS])


def _stroke(entry: Any) -> Stroke:
    (x_name, y_name), points = (
        entry["axes"],
        tuple((float(x), float(y)) for x, y in entry["points"]),
    )
    require(points and all(abs(value) < 1e300 for point in points for value in point))
    return Stroke(str(entry["plot"]), (str(x_name), str(y_name)), points, bool(entry["highlights"]))


def _zoom(entry: Any) -> Zoom:
    (left, right), (low, high) = (map(float, entry[axis]) for axis in "xy")
    require(-1e300 < left < right < 1e300 and -1e300 < low < high < 1e300)
    return Zoom(str(entry["x_name"]), str(entry["y_name"]), (left, right), (low, high))


def _step(value: Any) -> int:
    require(type(value) is int and 0 <= value <= END)
    return value
