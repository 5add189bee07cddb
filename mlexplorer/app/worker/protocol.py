"""How the window and the worker exchange messages: as pickles, in length-prefixed pieces.

A request is (channel, job id, new datasets, tokens of the datasets to keep, the pickled job).
A new dataset that a job has answered with does not travel back: that job's id stands for it.
An answer is (job id, event, value), with the event "ready", "started", "value", "failed" or "done".
"""

import pickle
import struct
from typing import Any

from mlexplorer.data.dataset import Dataset

_HEADER = struct.Struct("<?Q")  # whether the piece is the pickle, and its length
_LARGE_ARRAY = 32_768  # bytes
AUTOSAVE_CHANNEL = "autosave"  # has a thread of its own, so that no long job holds it up


def framed(message: Any) -> list[bytes | memoryview]:
    """Large arrays go ahead of the pickle as they lie in memory, so that no table is copied."""
    pieces: list[bytes | memoryview] = []

    def stays_inside(buffer: pickle.PickleBuffer) -> bool:
        if len(view := buffer.raw()) >= _LARGE_ARRAY:
            pieces.extend((_HEADER.pack(False, len(view)), view))
        return len(view) < _LARGE_ARRAY

    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL, buffer_callback=stays_inside)
    return [*pieces, _HEADER.pack(True, len(body)), body]


class Inbox:
    """Puts messages together from bytes as they arrive."""

    def __init__(self) -> None:
        self.received, self._arrays = bytearray(), list[bytearray]()

    def take(self) -> Any:
        """The next message, or None until it is whole."""
        while len(self.received) >= _HEADER.size:
            is_pickle, length = _HEADER.unpack_from(self.received)
            if len(self.received) < (end := _HEADER.size + length):
                break
            piece = self.received[_HEADER.size : end]
            del self.received[:end]
            if is_pickle:
                arrays, self._arrays = self._arrays, []
                return pickle.loads(piece, buffers=arrays)
            self._arrays.append(piece)
        return None


class JobPickler(pickle.Pickler):
    """Leaves datasets out and notes them by token, so that each travels only once."""

    used: dict[str, Dataset]

    def persistent_id(self, value: Any) -> str | None:
        return (
            self.used.setdefault(value.token, value).token if isinstance(value, Dataset) else None
        )


class JobUnpickler(pickle.Unpickler):
    datasets: dict[str, Dataset]

    def persistent_load(self, token: str) -> Dataset:
        return self.datasets[token]
