"""A lecture's file: a zip archive of lecture.json and the members that it refers to."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from mlexplorer.core.lecture import MAX_SCENES, Slide
from mlexplorer.core.topic import Topic
from mlexplorer.problem import Problem
from mlexplorer.storage.atomic import write_atomically
from mlexplorer.storage.datasets import Members, json_bytes, require
from mlexplorer.storage.entries import MALFORMED, VERSION, EntryReader, slide_entry

ENDING = ".mlecture"
ENDINGS = ENDING, ".mlx"  # version 1 had the second, which belongs to MATLAB
FORMAT = "mlexplorer lecture"
MAX_BYTES = 200_000_000
_INDEX = "lecture.json"
_BROKEN_ZIP = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError


def is_lecture(path: Path) -> bool:
    return path.suffix.lower() in ENDINGS


def write_lecture(path: Path, slides: Sequence[Slide]) -> Iterator[None]:
    """Yields between members. The earlier file stays whole until the new one is."""
    if len(slides) > MAX_SCENES:
        raise Problem(f"A lecture can hold {MAX_SCENES:,} scenes. Delete some, then save.")
    members: Members = {}
    index = {
        "format": FORMAT,
        "version": VERSION,
        "scenes": [slide_entry(s, members) for s in slides],
    }
    size = 0
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, make in {_INDEX: lambda: [json_bytes(index, indent=1)], **members}.items():
            content = bytearray()
            for piece in make():
                content += memoryview(piece)
                if size + len(content) > MAX_BYTES:
                    raise Problem(
                        f"{path.name} was not saved: its data is over the limit of "
                        f"{MAX_BYTES // 10**6} MB. Delete a scene with large data, then save."
                    )
            size += len(content)
            how = zipfile.ZIP_STORED if name.endswith((".png", ".jpg")) else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), content, how, 3)
            yield
    write_atomically(path, file.getvalue())


def read_lecture(path: Path, topic_for: Callable[[str], Topic]) -> list[Slide]:
    try:
        if path.exists() and not path.is_file():
            raise Problem(f"{path.name} is not an ordinary file.")
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise Problem(
                    f"{path.name} unpacks to more than the limit of {MAX_BYTES // 10**6} MB."
                )

            @cache
            def fetch(name: str) -> bytes:
                member = archive.getinfo(name)
                require(member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED))
                try:
                    with archive.open(member) as file:
                        return file.read(member.file_size)  # whatever it really unpacks to
                except _BROKEN_ZIP as error:
                    raise ValueError(name) from error

            entries = _entries(json.loads(fetch(_INDEX), parse_constant=int), path.name)
            return list(map(EntryReader(fetch, topic_for).slide, entries))
    except OSError as error:
        if error.filename:
            raise Problem(f"{path.name} cannot be opened: {error.strerror}.") from error
    except (*MALFORMED, *_BROKEN_ZIP):
        pass
    raise Problem(f"{path.name} is damaged, cut off, or not a lecture.")


def _entries(index: Any, name: str) -> list[dict[str, Any]]:
    require(index["format"] == FORMAT and type(index["version"]) is int and index["version"] > 0)
    if index["version"] > VERSION:
        raise Problem(
            f"{name} has format version {index['version']}, and this mlexplorer reads up to "
            f"version {VERSION}. Update mlexplorer to open it."
        )
    if len(entries := index["scenes"]) > MAX_SCENES:
        raise Problem(f"{name} has {len(entries):,} scenes, and the limit is {MAX_SCENES:,}.")
    require(isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries))
    json_bytes(entries)  # what is opened must be able to be saved again
    return entries
