"""The application reopens where it was left, and loses no unsaved work in a crash."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer
from PySide6.QtGui import QGuiApplication

from mlexplorer.app.appearance import Appearance
from mlexplorer.app.recovery import Recovery, lecture_entry
from mlexplorer.app.worker.client import Job, Worker
from mlexplorer.app.worker.protocol import AUTOSAVE_CHANNEL
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.library import Library
from mlexplorer.core.scene import Scene
from mlexplorer.problem import Problem
from mlexplorer.storage.autosave_folder import AutosaveFolder, Snapshot
from mlexplorer.storage.entries import MALFORMED, EntryReader
from mlexplorer.topics import registry

_INTERVAL_MS = 1500
_MOST_WINDOWS = 20
_PREFERENCES = "appearance", "display", "goals"  # a new window inherits these


def home() -> Path:
    """Where the last state and the error log are kept."""
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("MLEXPLORER_HOME") or Path(shared) / "mlexplorer").absolute()


class Autosave(QObject):
    """Restores a workspace, and keeps it. Each open window has a folder of its own."""

    def __init__(self, root: Path, worker: Worker, topic_id: str | None = None) -> None:
        super().__init__()
        self.geometry: Callable[[], bytes] = bytes  # the window sets it to its own getter
        self._root, self._warnings, self._has_failed = root, list[str](), False
        self.lock: QLockFile | None  # None if no folder can be written
        self._folder, self.lock = next(
            self._free_folders(create=True), (AutosaveFolder(root), None)
        )
        self._index = self._read_index()
        self._reader = self._folder.reader(registry.topic_of)
        self._library = Library()
        goals, drafts = dict[str, set[int]](), list[Any]()
        self._take_over(self._index, self._reader, goals, drafts)
        abandoned = list(self._take_over_other_windows(goals, drafts))

        resumes = topic_id is None
        topic_id = topic_id or self._value("topic", lambda name: registry.BY_ID[name].id)
        appearance = self._value("appearance", Appearance.restored)
        self.workspace = workspace = Workspace(
            worker, topic_id, appearance, self._scene, self._library
        )
        workspace.recent = self._value("recent", lambda names: list(map(Path, names))) or []
        self._library.paths = self._value("paths", lambda names: list(map(Path, names))) or []
        # The laptop's own screen is not restored as the projector: the class would see the notes.
        if (display := self._value("display", str)) != QGuiApplication.primaryScreen().name():
            workspace.display = display or ""
        for name, met in goals.items():
            workspace.goals_met.setdefault(name, set()).update(met)
        for warning in self._warnings:
            workspace.notices.warn(warning)
        self.recovery = Recovery(workspace, self._folder, drafts, resumes)
        self.timer = QTimer(self, singleShot=True, interval=_INTERVAL_MS)
        self.timer.timeout.connect(self._write_in_worker)
        workspace.changed.connect(self._write_soon)
        workspace.data_forgotten.connect(self._forget)
        workspace.closed.connect(self._close)
        if abandoned and self._write_now():
            for folder, _ in abandoned:
                folder.empty()

    @property
    def saved_geometry(self) -> bytes:
        return self._value("geometry", bytes.fromhex) or b""

    def _free_folders(self, create: bool) -> Iterator[tuple[AutosaveFolder, QLockFile]]:
        """Those that no running window holds, each locked for as long as its lock is kept."""
        for number in range(1, _MOST_WINDOWS + 1):
            path = self._root / f"window-{number}" if number > 1 else self._root
            with suppress(OSError):
                if create:
                    path.mkdir(parents=True, exist_ok=True, mode=0o700)
                lock = QLockFile(str(path / "lock"))
                lock.setStaleLockTime(0)
                # The system refuses to remove a lock that a living process holds.
                if path.is_dir() and (
                    lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))
                ):
                    yield AutosaveFolder(path), lock

    def _read_index(self) -> dict[str, Any]:
        index: dict[str, Any] = {}
        if self.lock is None:
            self._warnings.append(
                f"This window’s work cannot be saved automatically, since {self._root} cannot be "
                "written. Save your lecture yourself."
            )
        if self._folder.path != self._root:
            with suppress(Problem):
                index = {
                    k: v for k, v in AutosaveFolder(self._root).read().items() if k in _PREFERENCES
                }
        try:
            return index | self._folder.read()
        except Problem as problem:
            self._warnings.append(str(problem))
            with suppress(OSError):
                if self.lock:
                    self._warnings[-1] += f" It has been moved to {self._folder.set_aside()}."
            return index

    def _take_over(
        self, index: Any, reader: EntryReader, goals: dict[str, set[int]], drafts: list[Any]
    ) -> None:
        """What the user made or earned: goals, painted and typed data, and lectures."""
        with suppress(*MALFORMED):
            for topic_id, met in index["goals"].items():
                goals.setdefault(topic_id, set()).update(map(int, met))
        for entry in index["works"] if isinstance(index.get("works"), list) else ():
            try:
                self._library.keep(reader.dataset(entry), None)
            except MALFORMED:
                self._warnings.append("Some data that you painted or typed last time is damaged.")
        if index.get("draft") or index.get("lecture"):
            drafts.append({key: index.get(key) for key in ("lecture", "draft")})
        drafts += index["unopened"] if isinstance(index.get("unopened"), list) else []

    def _take_over_other_windows(
        self, goals: dict[str, set[int]], drafts: list[Any]
    ) -> Iterator[tuple[AutosaveFolder, QLockFile]]:
        for folder, lock in self._free_folders(create=False) if self.lock else ():
            with suppress(Problem):
                if index := folder.read():
                    found: list[Any] = []
                    self._take_over(index, folder.reader(registry.topic_of), goals, found)
                    self._folder.copy_members(found, folder)
                    drafts += found
                    yield folder, lock

    def _value(self, name: str, read: Callable[[Any], Any]) -> Any:
        """A preference that cannot be read back is left at its default."""
        with suppress(Problem, *MALFORMED):
            return read(self._index[name])
        return None

    def _scene(self, topic_id: str) -> Scene | None:
        def restore(entries: Any) -> Scene | None:
            scene = self._reader.scene(entries[topic_id])
            registry.topic_of(topic_id).resolve(scene)
            return scene if scene.topic == topic_id else None

        scene = self._value("scenes", restore)
        for data in scene.data if scene else ():
            if data.name not in {other.name for other in self._library.datasets}:
                self._library.add_opened(data)
        return scene

    def _write_soon(self) -> None:
        if self.lock and not self.timer.isActive():
            self.timer.start()

    def _write_in_worker(self) -> None:
        job = Job(AUTOSAVE_CHANNEL, self._folder.write, (self._snapshot(),), on_failure=self._fail)
        self.workspace.worker.submit(job)

    def _write_now(self, closing: bool = False) -> bool:
        self.timer.stop()
        try:
            if self.lock:
                list(self._folder.write(self._snapshot(closing)))
        except Problem as problem:
            logging.getLogger("mlexplorer").warning("%s", problem)
            self._fail(problem)
            return False
        return True

    def _fail(self, error: Exception) -> None:
        if not self._has_failed:
            self._has_failed = True
            self.workspace.notices.warn(f"Your work cannot be saved automatically. {error}")

    def _close(self) -> None:
        self._write_now(closing=True)
        if self.lock:
            self.lock.unlock()
        self.lock = None

    def _forget(self) -> None:
        self._index, self.recovery.unopened = {}, []
        self._reader = self._folder.reader(registry.topic_of)
        self._folder.empty(damaged_too=True)
        for folder, _ in self._free_folders(create=False):
            folder.empty(damaged_too=True)
        for log in self._root.glob("errors.log*"):
            with suppress(OSError):
                log.write_bytes(b"")
        self._write_now()

    def _snapshot(self, closing: bool = False) -> Snapshot:
        workspace, lecture = self.workspace, self.workspace.lecture
        index = {
            "topic": None if workspace.at_start_page else workspace.session.entry.id,
            "appearance": workspace.appearance.saved(),
            "geometry": self.geometry().hex(),
            "display": workspace.display,
            "recent": list(map(str, workspace.recent)),
            "paths": list(map(str, workspace.library.paths)),
            "goals": {
                topic_id: sorted(met) for topic_id, met in workspace.goals_met.items() if met
            },
            "scenes": self._value("scenes", dict) or {},
            "unopened": list(self.recovery.unopened),
        }
        # A window only closes on an unsaved lecture if the user chose to discard the changes.
        unsaved, discarded = lecture.unsaved and not closing, lecture.unsaved and closing
        draft = None
        if lecture.path or (lecture.slides and not discarded):
            index["lecture"] = lecture_entry(lecture, unsaved)
            draft = list(lecture.slides) if unsaved or not lecture.path else None
        scenes = [session.scene for session in workspace.sessions.values()]
        return Snapshot(index, scenes, list(workspace.library.works), draft)
