"""Bytes become text, and archives are sized up before they are unpacked."""

import codecs
import io
import re
import zipfile

from mlexplorer.data.layout import ENCODINGS, GUESSED_ENCODINGS, Layout
from mlexplorer.problem import Problem

OF_TABLES = (*GUESSED_ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
_EXAMINED_BYTES = 1_000_000


def guessed_encoding(
    content: bytes, name: str, what: str, among: tuple[str, ...] | None = None
) -> str:
    import chardet  # the shipped samples, which the window reads itself, do without it

    head = content[:_EXAMINED_BYTES]
    guess = chardet.detect(
        content,
        max_bytes=_EXAMINED_BYTES if head.isascii() == content.isascii() else len(content),
        prefer_superset=among is None,
        compat_names=False,
        include_encodings=among,
    )["encoding"]
    if guess is None:
        raise Problem(f"{name} holds binary data, not {what}.")
    return guess


def decoded(content: bytes, name: str, encoding: str) -> tuple[str, Layout]:
    """The text, and how it was read."""
    try:
        text, used = content.decode(encoding).removeprefix("\ufeff"), codecs.lookup(encoding).name
    except LookupError:
        raise Problem(f"There is no encoding “{encoding}”. Try {', '.join(ENCODINGS)}.") from None
    except UnicodeError as error:
        raise not_in_encoding(name, encoding) from error
    if used.startswith("utf") or text.isascii():
        return text, Layout(encoding="utf-16" if "16" in used else "utf-8")
    at = next(re.finditer(r"[^\0-\x7f]", text)).start()
    before, after = text[max(at - 20, 0) : at], text[at : at + 20]
    word = re.findall(r"\w*$", before)[0] + re.findall(r".\w*", after)[0]
    return text, Layout(encoding=used, word=word)


def not_in_encoding(name: str, encoding: str) -> Problem:
    return Problem(
        f"The text of {name} is damaged, cut off, or not in the encoding {encoding}. "
        "Choose another, or save it again as UTF-8."
    )


def unpacked_size(content: bytes, ending: str = "") -> int:
    """Of the members whose names end so, or the file's own size if it is no zip archive."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(m.file_size for m in archive.infolist() if m.filename.endswith(ending))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return len(content)
