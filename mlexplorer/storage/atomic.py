"""Atomic writing: a file is either replaced whole or left as it was."""

import os
import signal
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from mlexplorer.problem import Problem

FileStamp = tuple[int, int]  # the time of the last change, and the size

_PREFIX = ".mlexplorer-"
_ABANDONED_SECONDS = 60
# On Windows a virus scanner or a sync client holds a new file for a moment.
_RETRY_SECONDS = 0.02, 0.05, 0.1, 0.2, 0.4
_WRITING = threading.RLock()


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl+C waits until the block is done, and so does such a block in another thread."""
    with _WRITING:
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        pressed: list[int] = []
        before = signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, before)
            if pressed:
                signal.raise_signal(signal.SIGINT)


@uninterrupted()
def write_atomically(path: Path, content: bytes | Iterable[bytes | memoryview]) -> None:
    """The content may come in pieces, so that it is never held whole."""
    if is_read_only(path):
        raise Problem(f"{path.name} is read-only. Save under another name.")
    target = Path(os.path.realpath(path))
    remove_leftovers(target)
    temporary = target.parent / f"{_prefix_for(target)}{uuid4().hex[:8]}.part"
    try:
        with temporary.open("xb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            temporary.chmod(target.stat().st_mode)
        _replace(temporary, target)
    except OSError as error:
        raise Problem(f"{path.name} could not be saved: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def remove_leftovers(path: Path) -> None:
    """What killed saves have left beside it: those of this file, and old ones of any other."""
    target = Path(os.path.realpath(path))
    with suppress(OSError):
        for part in target.parent.glob(f"{_PREFIX}*.part"):
            is_old = time.time() - part.stat().st_mtime > _ABANDONED_SECONDS
            if is_old or part.name.startswith(_prefix_for(target)):
                part.unlink()


def stamp_of(path: Path) -> FileStamp | None:
    """None if there is no such file."""
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def is_read_only(path: Path) -> bool:
    """Replacing a file only needs the right to write its folder, so this has to be asked."""
    with suppress(OSError):
        return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
    return False


def _prefix_for(target: Path) -> str:
    return f"{_PREFIX}{sha256(os.fsencode(target.name)).hexdigest()[:8]}-"


def _replace(temporary: Path, target: Path) -> None:
    for pause in _RETRY_SECONDS:
        try:
            temporary.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    raise Problem(f"{target.name} is open in another program. Close it there, and save again.")
