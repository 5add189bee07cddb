"""Undo and redo."""

from collections import deque

from mlexplorer.core.scene import Scene

DEPTH = 200


class History:
    def __init__(self) -> None:
        self._undone: list[Scene] = []
        self._past: deque[Scene] = deque(maxlen=DEPTH)
        self._gesture: object = None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def record(self, before: Scene, gesture: object = None) -> None:
        """Note the scene that an edit replaces. All edits of one `gesture` are one undo."""
        if gesture is None or gesture is not self._gesture:
            self._past.append(before)
        self._gesture = gesture
        self._undone.clear()

    def undo(self, current: Scene) -> Scene:
        self._gesture = None
        self._undone.append(current)
        return self._past.pop()

    def redo(self, current: Scene) -> Scene:
        self._past.append(current)
        return self._undone.pop()
