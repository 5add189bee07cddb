"""The window's side of the worker. In each channel the newest job wins."""

import io
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from PySide6.QtCore import QObject, QProcess, QTimer
from shiboken6 import isValid

from mlexplorer.app.worker.protocol import AUTOSAVE_CHANNEL, Inbox, JobPickler, framed
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.room import LARGE_CELLS
from mlexplorer.data.table import Table
from mlexplorer.problem import Problem

# -P: a random.py in the user's folder must not shadow the standard library's.
ARGUMENTS = ["-P", "-m", "mlexplorer.app.worker"]
_KEPT_DATASETS = 6
_PATIENCE_MS = 2500  # how long a replaced job may keep the worker from its successor
START_PATIENCE_MS = 20_000  # how long an idle worker may take to start a job; it doubles each time
_MOST_RESTARTS = 2
_UNWRITTEN_BYTES = 1_000_000


@dataclass(frozen=True, eq=False)
class Job:
    channel: str
    function: Callable[..., Iterator[Any]] | None
    arguments: tuple[Any, ...] = ()
    on_value: Callable[[Any], None] = lambda value: None
    on_failure: Callable[[Exception], None] = lambda error: None
    on_done: Callable[[], None] = lambda: None
    owner: QObject | None = None  # once it is deleted, the answers are dropped


class Worker(QObject):
    """Does each job on the spot. For drawing without a window, and for tests."""

    @property
    def idle(self) -> bool:
        return True

    def warm_up(self) -> None:
        pass

    def submit(self, job: Job) -> None:
        try:
            values = [v for v in (job.function or tuple)(*job.arguments) if v is not None]
        except Problem as problem:
            job.on_failure(problem)
            return
        for value in values:
            job.on_value(value)
        job.on_done()

    def cancel(self, channel: str) -> None:
        """Stop the channel's job. None of its answers arrive after this."""

    def close(self) -> None:
        pass


class ProcessWorker(Worker):
    """Talks to one warm process over pipes, without threads, so nothing here can block."""

    def __init__(self) -> None:
        super().__init__()
        self._process: QProcess | None = None
        self._ids = count(1)
        self._sent: dict[int, Job] = {}
        self._unstarted: dict[str, int] = {}  # at most one job per channel is on its way
        self._held: dict[str, Job] = {}  # and the newest waits here
        self._tokens: list[str] = []
        self._answered: list[int] = []  # the jobs that gave a dataset, since the last request
        self._inbox, self._outbox = Inbox(), deque[bytes | memoryview]()
        self._ready = False
        self._watchdog = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._watchdog.timeout.connect(self._restart_if_stuck)
        self._restarts = 0  # since a job last started
        self._start_watchdog = QTimer(self, singleShot=True)
        self._start_watchdog.timeout.connect(self._restart_if_stalled)

    @property
    def idle(self) -> bool:
        return not (self._sent or self._held)

    def warm_up(self) -> None:
        if self._process is None:
            self._process = process = QProcess(self)
            process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
            process.readyReadStandardOutput.connect(self._receive)
            process.bytesWritten.connect(self._write)
            process.errorOccurred.connect(self._died)
            process.finished.connect(self._died)
            if sys.platform != "win32":  # a terminal's Ctrl+C would reach it while Python starts
                process.setUnixProcessParameters(QProcess.UnixProcessFlag.CreateNewSession)
            process.start(sys.executable, ARGUMENTS)

    def submit(self, job: Job) -> None:
        self._held[job.channel] = job
        self._send_held()

    def cancel(self, channel: str) -> None:
        self._held.pop(channel, None)
        if running := [
            id for id, job in self._sent.items() if job.channel == channel and job.function
        ]:
            self._sent.update(dict.fromkeys(running, Job(channel, None)))
            self.submit(Job(channel, None))

    def close(self) -> None:
        process, self._process = self._process, None
        self._sent, self._unstarted, self._held, self._tokens = {}, {}, {}, []
        self._inbox, self._outbox, self._ready = Inbox(), deque(), False
        self._answered = []
        self._watchdog.stop()
        self._start_watchdog.stop()
        if process:
            process.blockSignals(True)
            process.kill()
            process.waitForFinished(1000)
            process.deleteLater()

    def _send_held(self) -> None:
        self.warm_up()
        if (self._held or self._unstarted) and not self._start_watchdog.isActive():
            self._start_watchdog.start(START_PATIENCE_MS << self._restarts)
        for channel in list(self._held):
            if self._process and self._ready and channel not in self._unstarted:
                id, job = next(self._ids), self._held.pop(channel)
                self._sent[id], self._unstarted[channel] = job, id
                self._outbox += framed((channel, id, *self._packed(job)))
                self._write()
                self._watchdog.start()

    def _write(self) -> None:
        """A little at a time, since Qt copies all that it is given."""
        while self._process and self._outbox and self._process.bytesToWrite() < _UNWRITTEN_BYTES:
            self._process.write(bytes(self._outbox.popleft()))

    def _packed(self, job: Job) -> tuple[list[Dataset | int], list[str], bytes]:
        pickler = JobPickler(body := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
        pickler.used = used = dict[str, Dataset]()
        pickler.dump((job.function, job.arguments))
        new = [data for token, data in used.items() if token not in self._tokens]
        is_large = any(isinstance(data, Table) and data.cell_count > LARGE_CELLS for data in new)
        others = [] if is_large else [token for token in self._tokens if token not in used]
        self._tokens = [*others[-_KEPT_DATASETS:], *used]
        answered, self._answered = self._answered, []
        return [*answered, *new], self._tokens, body.getvalue()

    def _receive(self) -> None:
        if self._process:
            self._inbox.received += self._process.readAllStandardOutput().data()
        while message := self._inbox.take():
            self._handle(*message)

    def _handle(self, id: int, event: str, value: Any) -> None:
        if (job := self._sent.get(id)) and job.owner is not None and not isValid(job.owner):
            self._sent[id] = Job(job.channel, None)
        if event == "ready":
            self._ready = True
            self._send_held()
        elif event == "started":
            channel = self._sent[id].channel
            self._sent = {
                n: job for n, job in self._sent.items() if n >= id or job.channel != channel
            }
            del self._unstarted[channel]
            if channel != AUTOSAVE_CHANNEL or not (self._unstarted or self._held):
                self._restarts = 0
                self._start_watchdog.stop()
            self._send_held()
        elif event == "value":
            if isinstance(value, Dataset):
                self._answered.append(id)
                self._tokens = [*(t for t in self._tokens if t != value.token), value.token]
            self._sent[id].on_value(value)
        elif event == "failed":
            self._sent.pop(id).on_failure(value)
        else:
            self._sent.pop(id).on_done()

    def _newest(self) -> list[Job]:
        newest = {job.channel: job for job in self._sent.values()} | self._held
        return [job for job in newest.values() if job.function]

    def _started(self) -> list[Job]:
        return [job for id, job in self._sent.items() if id not in self._unstarted.values()]

    def _restart_if_stuck(self) -> None:
        """Work that never yields cannot be asked to stop. End it, if nobody waits for it."""
        if (started := self._started()) and all(job.channel in self._unstarted for job in started):
            self._restart()
        elif self._unstarted:
            self._watchdog.start()

    def _restart_if_stalled(self) -> None:
        """A worker that has no job under way, and yet starts none, hangs in loading its code."""
        if self._started():
            self._start_watchdog.start()
        elif self._newest() and self._restarts == _MOST_RESTARTS:
            self._restarts = 0
            self._fail_all("The process that computes does not start. Start mlexplorer again.")
        elif self._held or self._unstarted:
            self._restarts = min(self._restarts + 1, _MOST_RESTARTS)
            self._restart()

    def _restart(self) -> None:
        wanted = self._newest()
        self.close()
        for job in wanted:
            self.submit(job)

    def _died(self) -> None:
        self._fail_all("The computation was cut off, perhaps for lack of memory.")

    def _fail_all(self, reason: str) -> None:
        lost = self._newest()
        self.close()
        for job in lost:
            job.on_failure(Problem(reason))
