"""Bytes become text, and archives are sized up before they are unpacked."""

import codecs
import io
import re
import zipfile

from mlexplorer.data.layout import ENCODINGS, Layout
from mlexplorer.problem import Problem

# A table has too few letters to tell all encodings apart: € and ° would become Hebrew and Thai.
_OF_TABLES = (*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
_EXAMINED_BYTES = 1_000_000


def decoded(content: bytes, name: str, what: str, encoding: str | None) -> tuple[str, Layout]:
    """The text, and how it was read. Without an `encoding`, it is guessed."""
    return _decoded_as(encoding or _guessed_encoding(content, None), content, name, what, encoding)


def _decoded_as(
    used: str | None, content: bytes, name: str, what: str, encoding: str | None
) -> tuple[str, Layout]:
    if used is None:
        raise Problem(f"{name} holds binary data, not {what}.")
    try:
        text, used = content.decode(used).removeprefix("\ufeff"), codecs.lookup(used).name
    except LookupError:
        raise Problem(f"There is no encoding “{used}”. Try {', '.join(ENCODINGS)}.") from None
    except UnicodeError as error:
        raise Problem(
            f"The text of {name} is damaged, cut off, or not in the encoding {used}. "
            "Choose another, or save it again as UTF-8."
        ) from error
    if used.startswith("utf") or text.isascii():
        return text, Layout(encoding=encoding or ("utf-16" if "16" in used else "utf-8"))
    at = next(re.finditer(r"[^\0-\x7f]", text)).start()
    word = (
        re.findall(r"\w*$", text[max(at - 20, 0) : at])[0]
        + re.findall(r".\w*", text[at : at + 20])[0]
    )
    return text, Layout(encoding=used, word=word)


def in_utf8(content: bytes, name: str, encoding: str | None) -> tuple[bytes, Layout]:
    """A table, for pandas."""
    content = content.removeprefix(codecs.BOM_UTF8)
    used = encoding or _guessed_encoding(content, _OF_TABLES)
    if used == "ascii" and not encoding:
        return content, Layout(encoding="utf-8")
    text, layout = _decoded_as(used, content, name, "a table", encoding)
    return content if used == "utf-8" else text.encode(errors="replace"), layout


def _guessed_encoding(content: bytes, among: tuple[str, ...] | None) -> str | None:
    import chardet  # the shipped samples, which the window reads itself, do without it

    head = content[:_EXAMINED_BYTES]
    return chardet.detect(
        content,
        max_bytes=_EXAMINED_BYTES if head.isascii() == content.isascii() else len(content),
        prefer_superset=among is None,
        compat_names=False,
        include_encodings=among,
    )["encoding"]


def unpacked_size(content: bytes, ending: str = "") -> int:
    """Of the members whose names end so, or the file's own size if it is no zip archive."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(m.file_size for m in archive.infolist() if m.filename.endswith(ending))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return len(content)
