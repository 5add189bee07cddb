"""Which reader a file goes to. Readers load on first use."""

from collections.abc import Sequence
from pathlib import Path

from mlexplorer.data.dataset import Dataset
from mlexplorer.problem import Problem

ENDINGS = {
    "picture": (
        *(".jpg", ".jpeg", ".jfif", ".mpo", ".png", ".webp", ".gif", ".bmp"),
        *(".tif", ".tiff", ".heic", ".heif", ".avif"),
    ),
    "table": (".csv",),
}


def kind_of(path: Path, wanted: Sequence[str]) -> str:
    """The kind of data that a file holds by its ending, or else the first kind `wanted`."""
    named = [kind for kind, endings in ENDINGS.items() if path.suffix.lower() in endings]
    kinds = named or [kind for kind in wanted if kind in ENDINGS]
    if not kinds:
        raise Problem(f"{path.name} is neither a picture nor a table.")
    return kinds[0]


def read_files(paths: Sequence[Path], wanted: Sequence[str] = ()) -> Dataset:
    if len(paths) > 1:
        raise Problem(f"Open one picture or table at a time, not {len(paths)} files.")
    return read_file(paths[0], wanted)


def read_file(path: Path, wanted: Sequence[str] = ()) -> Dataset:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise Problem(f"{path.name} cannot be opened: {error.strerror}.") from error
    return read_content(content, path.name, kind_of(path, wanted))


def read_content(content: bytes, name: str, kind: str) -> Dataset:
    if not content:
        raise Problem(f"{name} is empty.")
    if kind == "picture":
        from mlexplorer.data.read_picture import read_picture

        return read_picture(content, name)
    from mlexplorer.data.read_table import read_table

    return read_table(content, name)
