"""Undo and redo."""

from collections import deque
from typing import NamedTuple

from mlexplorer.core.scene import Scene

DEPTH, MOST_BYTES = 200, 200_000_000  # edits, and the data that they replaced


class Entry(NamedTuple):
    scene: Scene
    edits_work: bool  # whether the way there changes one of the library's works
    own_bytes: int = 0  # of data that the next entry no longer holds


class History:
    def __init__(self) -> None:
        self._undone: list[Entry] = []
        self._past: deque[Entry] = deque(maxlen=DEPTH)
        self._gesture: object = None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def record(self, before: Scene, gesture: object = None, edits_work: bool = False) -> bool:
        """Note the scene that an edit replaces, and say whether that began a new undo.

        All edits of one `gesture` are one undo.
        """
        if is_new := gesture is None or gesture is not self._gesture:
            self._add(Entry(before, edits_work))
        self._gesture = gesture
        self._undone.clear()
        return is_new

    def undo(self, current: Scene) -> Entry:
        self._gesture = None
        self._undone.append(self._past[-1]._replace(scene=current))
        return self._past.pop()

    def redo(self, current: Scene) -> Entry:
        self._add(Entry(current, self._undone[-1].edits_work))
        return self._undone.pop()

    def _add(self, entry: Entry) -> None:
        """The newest entry always stays, however large its data is."""
        past = self._past
        if past:
            past[-1] = past[-1]._replace(own_bytes=_bytes_beyond(past[-1].scene, entry.scene))
        past.append(entry)
        while sum(each.own_bytes for each in past) > MOST_BYTES:
            past.popleft()


def _bytes_beyond(scene: Scene, other: Scene) -> int:
    if (scene.data, scene.draft) == (other.data, other.draft):
        return 0
    shared = _footprint(other)
    return sum(size for part, size in _footprint(scene).items() if part not in shared)


def _footprint(scene: Scene) -> dict[int, int]:
    datasets = filter(None, (*scene.data, scene.draft))
    return {part: size for data in datasets for part, size in data.footprint.items()}
