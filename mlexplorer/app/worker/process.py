"""The worker process: it takes jobs on stdin and answers on stdout.

A job is a generator. What it yields, other than None, is sent back, and between yields a newer
job of the same channel may replace it. Jobs of different channels take turns.
"""

import io
import os
import sys
import traceback
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from time import perf_counter
from typing import Any, BinaryIO

from mlexplorer.app.worker.protocol import AUTOSAVE_CHANNEL, Inbox, JobUnpickler, framed
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.room import release_memory
from mlexplorer.problem import Problem
from mlexplorer.storage.atomic import uninterrupted
from mlexplorer.topics import registry

_SLOW_LIBRARIES = (
    "pandas",
    "scipy.special",
    "scipy.sparse",
    "scipy.linalg",
    "scipy.spatial",
    "scipy.sparse.csgraph",
)
_READ_BYTES = 1_000_000
_IDLE_SECONDS = 3
_GRACE_SECONDS = 0.12  # a job may go on this long for its first answer, so a drag gets pictures


@dataclass
class _Job:
    id: int
    steps: Generator[Any, None, None] | None  # None only cancels the one before
    started: float = field(default_factory=perf_counter)
    answered: bool = False


class _Server:
    """Runs the jobs of one thread."""

    def __init__(self, answer: Callable[..., None]) -> None:
        self.requests: SimpleQueue[tuple[str, int, dict[str, Dataset], bytes]] = SimpleQueue()
        self.datasets: dict[int, Dataset] = {}  # that jobs have answered with, by their ids
        self._answer = answer
        self._running: dict[str, _Job] = {}
        self._waiting: dict[str, _Job] = {}

    def serve(self, *preloads: str, tidies: bool = False) -> None:
        """While there is nothing else to do, it imports the `preloads` and `tidies` its memory."""
        unloaded = list(preloads)
        while True:
            while unloaded and self.requests.empty() and not (self._running or self._waiting):
                with suppress(Exception):  # the job that needs it will tell
                    import_module(unloaded.pop(0))
            if tidies and not (self._running or self._waiting):
                try:
                    self._accept(*self.requests.get(timeout=_IDLE_SECONDS))
                except Empty:
                    release_memory()
            while not (self.requests.empty() and (self._running or self._waiting)):
                self._accept(*self.requests.get())
            for channel in list(self._waiting):
                self._start_if_due(channel)
            for channel in list(self._running):
                self._advance(channel)

    def _accept(self, channel: str, id: int, datasets: dict[str, Dataset], job: bytes) -> None:
        unpickler = JobUnpickler(io.BytesIO(job))
        unpickler.datasets = datasets
        function, arguments = unpickler.load()
        self._waiting[channel] = _Job(id, function and function(*arguments))

    def _start_if_due(self, channel: str) -> None:
        old, new = self._running.get(channel), self._waiting[channel]
        if old and new.steps and not old.answered and perf_counter() - old.started < _GRACE_SECONDS:
            return
        if old and old.steps:
            old.steps.close()
        new.started = perf_counter()
        self._running[channel] = self._waiting.pop(channel)
        self._answer(new.id, "started")

    def _advance(self, channel: str) -> None:
        job = self._running[channel]
        try:
            if (value := next(job.steps or iter(()))) is not None:
                job.answered = True
                if isinstance(value, Dataset):
                    self.datasets[job.id] = value
                self._answer(job.id, "value", value)
            return
        except StopIteration:
            self._answer(job.id, "done")
        except Problem as problem:
            self._answer(job.id, "failed", Problem(str(problem)))
        except Exception as error:
            failure = RuntimeError(f"{type(error).__name__}: {error}")
            failure.add_note(traceback.format_exc())
            self._answer(job.id, "failed", failure)
        del self._running[channel]


def _answer(pipe: BinaryIO, lock: "Lock", id: int, event: str, value: Any = None) -> None:
    message = framed((id, event, value))
    try:
        with lock:
            pipe.writelines(message)
            pipe.flush()
    except OSError:
        _leave()


def _leave() -> None:
    """The window is gone, whether it closed or crashed. A file being written is finished first."""
    with uninterrupted():
        os._exit(0)


def _listen(pipe: io.BufferedReader, server: _Server, autosaver: _Server) -> None:
    datasets, inbox = dict[str, Dataset](), Inbox()
    try:
        while received := pipe.read1(_READ_BYTES):
            inbox.received += received
            for channel, id, new, kept, job in iter(inbox.take, None):
                new = (server.datasets.pop(n) if isinstance(n, int) else n for n in new)
                datasets = {data.token: data for data in new} | datasets
                datasets = {token: datasets[token] for token in kept}
                chosen = autosaver if channel == AUTOSAVE_CHANNEL else server
                chosen.requests.put((channel, id, datasets, job))
    finally:
        _leave()


def main() -> None:
    if sys.platform != "win32":
        os.nice(5)  # painting comes first
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # On Windows, loading scipy hangs while a thread reads descriptor 0 (numpy#24290).
    os.dup2(nothing := os.open(os.devnull, os.O_RDWR), 0)
    os.dup2(2 if sys.stderr else nothing, 1)  # a library that prints must not garble the answers
    import mlexplorer.app.worker.jobs  # noqa: F401 (warm before the first job)

    answer = partial(_answer, answers, Lock())
    server, autosaver = _Server(answer), _Server(answer)
    Thread(target=_listen, args=(requests, server, autosaver), daemon=True).start()
    Thread(target=autosaver.serve, daemon=True).start()
    answer(0, "ready")
    server.serve(*(entry.package for entry in registry.ENTRIES), *_SLOW_LIBRARIES, tidies=True)
