"""Which reader a file goes to. Readers load on first use."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mlexplorer.data.dataset import Dataset
from mlexplorer.data.layout import FOUND, Layout
from mlexplorer.data.texts import require_within_limit
from mlexplorer.problem import Problem

_GRIDS = ".csv", ".tsv", ".tab", ".dat", ".data", ".arff", ".xlsx", ".xlsm", ".xls", ".ods"
ENDINGS = {
    "picture": (
        *(".jpg", ".jpeg", ".jfif", ".mpo", ".png", ".webp", ".gif", ".bmp"),
        *(".tif", ".tiff", ".heic", ".heif", ".avif"),
    ),
    "text": (".txt", ".md", ".docx", ".pdf"),
    "table": (*_GRIDS, ".txt"),
    "baskets": (*_GRIDS, ".txt"),
}
IN_CELLS = "table", "baskets"
_EXAMINED_BYTES = 10_000
_LARGEST_DOCUMENT = 500_000_000  # a Word or PDF file is mostly pictures


def kind_of(path: Path, wanted: Sequence[str]) -> str:
    """The kind of data that a file's ending allows, preferably one that is `wanted`."""
    if path.is_dir():
        return "text"
    named = [kind for kind, endings in ENDINGS.items() if path.suffix.lower() in endings]
    kinds = (
        [kind for kind in named if kind in wanted] or named or [k for k in wanted if k in ENDINGS]
    )
    if not kinds:
        raise Problem(f"{path.name} is not an image, text or table that can be opened.")
    if kinds[:2] == ["text", "table"]:
        with suppress(Problem), _opened(path) as file:  # reading it tells the problem
            return "table" if is_wanted_matrix(file.read(_EXAMINED_BYTES), wanted) else "text"
    return kinds[0]


def read_files(
    paths: Sequence[Path], wanted: Sequence[str] = (), layout: Layout = FOUND
) -> Dataset:
    if len(paths) == 1 and not paths[0].is_dir():
        return read_file(paths[0], wanted, layout)
    if any(kind_of(path, ["text"]) != "text" for path in paths):
        raise Problem(f"Open one image or table at a time, not {len(paths)} files.")
    from mlexplorer.data.reading.texts import read_texts

    name = paths[0].resolve().name if len(paths) == 1 else f"{len(paths):,} files"
    found = [file for path in paths for file in (_listed(path) if path.is_dir() else [path])]
    texts = [file for file in found if file in paths or file.suffix.lower() in ENDINGS["text"]]
    if not texts:
        raise Problem(f"The folder {name} holds no .txt, .md, .docx or .pdf file.")
    left_out = f"Left out {len(found) - len(texts):,} of {len(found):,} files that are not text."
    files = ((path.name, _text_bytes(path)) for path in texts)
    return read_texts(files, name, layout.encoding, [left_out] * (len(texts) < len(found)))


def read_file(path: Path, wanted: Sequence[str] = (), layout: Layout = FOUND) -> Dataset:
    kind = kind_of(path, wanted)
    if kind == "text":
        return read_content(_text_bytes(path), path.name, kind, layout)
    if kind in IN_CELLS:
        return read_content(cell_bytes(path), path.name, kind, layout)
    with _opened(path) as file:
        return _read_picture(file, path.name)


def is_wanted_matrix(content: bytes, wanted: Sequence[str]) -> bool:
    """Whether text has only numbers under its first line, where a table is wanted before a text."""
    body = content[:_EXAMINED_BYTES].strip().partition(b"\n")[2]
    return "table" in wanted[:1] and re.fullmatch(rb"[-+.,;\s0-9eE]+", body) is not None


def cell_bytes(path: Path) -> bytes:
    from mlexplorer.data.reading.grid import require_size

    with _opened(path) as file:
        require_size(path.name, size=(size := path.stat().st_size))
        if file.read(len(BOM_UTF8)) != BOM_UTF8:  # to remove it later would copy the whole file
            file.seek(0)
        return file.read(size)


def read_content(content: bytes, name: str, kind: str, layout: Layout = FOUND) -> Dataset:
    if not content:
        raise Problem(f"{name} is empty.")
    if kind == "picture":
        return _read_picture(io.BytesIO(content), name)
    if kind == "text":
        from mlexplorer.data.reading.texts import read_text

        return read_text(content, name, layout.encoding)
    if kind == "baskets":
        from mlexplorer.data.reading.baskets import read_baskets

        return read_baskets(content, name, layout)
    from mlexplorer.data.reading.tables import read_table

    return read_table(content, name, layout)


def _read_picture(file: BinaryIO, name: str) -> Dataset:
    from mlexplorer.data.reading.pictures import read_picture

    if not file.read(1):
        raise Problem(f"{name} is empty.")
    return read_picture(file, name)


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        if path.exists() and not path.is_file():
            raise Problem(f"{path.name} is not an ordinary file.")
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise Problem(f"{path.name} cannot be opened: {error.strerror}.") from error


def _text_bytes(path: Path) -> bytes:
    with _opened(path) as file:
        size = path.stat().st_size
        if path.suffix.lower() not in (".pdf", ".docx"):
            require_within_limit(size // 2 - 1, path.name)  # UTF-16 takes two bytes a letter
        elif size > _LARGEST_DOCUMENT:
            raise Problem(f"{path.name} is over the limit of {_LARGEST_DOCUMENT // 10**6} MB.")
        return file.read()


def _listed(folder: Path) -> list[Path]:
    """Its own files, without hidden ones and Word's locks, with 2 before 10."""
    try:
        files = [p for p in folder.iterdir() if not p.name.startswith((".", "~$"))]
    except OSError as error:
        raise Problem(f"{folder.name} cannot be opened: {error.strerror}.") from error
    padded = {p: re.sub("[0-9]+", lambda m: m[0].zfill(12), p.name.casefold()) for p in files}
    return sorted(files, key=padded.__getitem__)
