"""A folder in which one window keeps where it was left.

Data is written once, in files of its own, so that noting a changed setting stays cheap.
"""

import json
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mlexplorer.core.lecture import Slide
from mlexplorer.core.scene import Scene
from mlexplorer.core.topic import Topic
from mlexplorer.data.dataset import Dataset
from mlexplorer.problem import Problem
from mlexplorer.storage.atomic import write_atomically
from mlexplorer.storage.datasets import Members, json_bytes, require, stored
from mlexplorer.storage.entries import (
    MALFORMED,
    MEMBER_NAME,
    EntryReader,
    member_names,
    scene_entry,
    slide_entry,
)
from mlexplorer.storage.migrations import migrated_index

VERSION = 2
_INDEX, _DATA, _DAMAGED = "desk.json", "data", "damaged"


@dataclass(frozen=True)
class Snapshot:
    """What is to be written: JSON values, and what has yet to become such values."""

    index: Mapping[str, Any]
    scenes: Sequence[Scene] = ()  # in place of their topics' entries in the index
    works: Sequence[Dataset] = ()
    draft: Sequence[Slide] | None = None


@dataclass(frozen=True)
class AutosaveFolder:
    path: Path

    def read(self) -> dict[str, Any]:
        """The index, which is empty if nothing was kept. Raises a Problem if it is unusable."""
        try:
            index = json.loads((self.path / _INDEX).read_bytes(), parse_constant=int)
            require(index["version"] in (1, VERSION))
            json_bytes(index)
            return migrated_index(index)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, *MALFORMED) as error:
            raise Problem("What was kept from last time cannot be read.") from error

    def reader(self, topic_for: Callable[[str], Topic]) -> EntryReader:
        return EntryReader(self.fetch, topic_for, keeps_tokens=True)

    def fetch(self, name: str) -> bytes:
        require(MEMBER_NAME.fullmatch(name))
        try:
            return (self.path / _DATA / name).read_bytes()
        except OSError as error:
            raise LookupError(name) from error

    def write(self, snapshot: Snapshot) -> Iterator[None]:
        """Yields between files. Data that the new index does not refer to is deleted."""
        members: Members = {}
        scenes = snapshot.index.get("scenes", {}) | {
            scene.topic: scene_entry(scene, members) for scene in snapshot.scenes
        }
        index = {**snapshot.index, "version": VERSION}
        index["scenes"] = {topic: _without_unused_data(entry) for topic, entry in scenes.items()}
        index["works"] = [stored(data, members) for data in snapshot.works]
        if snapshot.draft is not None:
            index["draft"] = [slide_entry(slide, members) for slide in snapshot.draft]
        used, data = set(member_names(index)), self._data_folder()
        for name in used & members.keys():
            if not (data / name).exists():
                write_atomically(data / name, members[name]())
                yield
        write_atomically(self.path / _INDEX, json_bytes(index))
        with suppress(OSError):
            for path in data.iterdir():
                is_ours = MEMBER_NAME.fullmatch(path.name) or path.suffix == ".part"
                if is_ours and path.name not in used:
                    path.unlink()

    def copy_members(self, entry: Any, other: "AutosaveFolder") -> None:
        """Take over the files that an entry of another folder refers to."""
        for name in member_names(entry):
            with suppress(LookupError):
                write_atomically(self._data_folder() / name, other.fetch(name))

    def set_aside(self) -> Path:
        """Moves an index that cannot be read, and its data, to where they are not overwritten."""
        (aside := self.path / _DAMAGED).mkdir(exist_ok=True)
        (place := aside / str(len(list(aside.iterdir())) + 1)).mkdir(exist_ok=True)
        for name in (_INDEX, _DATA):
            with suppress(FileNotFoundError):
                (self.path / name).replace(place / name)
        return place

    def empty(self, damaged_too: bool = False) -> None:
        with suppress(OSError):
            (self.path / _INDEX).unlink()
        for name in (_DATA, _DAMAGED) if damaged_too else (_DATA,):
            shutil.rmtree(self.path / name, ignore_errors=True)

    def _data_folder(self) -> Path:
        with suppress(OSError):  # writing says why
            (self.path / _DATA).mkdir(parents=True, exist_ok=True, mode=0o700)
        return self.path / _DATA


def _without_unused_data(entry: Any) -> Any:
    """A scene uses a dataset when a source is set to that dataset's kind."""
    with suppress(*MALFORMED):
        chosen = list(entry["settings"].values())
        return entry | {"data": [data for data in entry["data"] if data["kind"] in chosen]}
    return None
