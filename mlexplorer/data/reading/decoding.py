"""Bytes become text, and archives are sized up before they are unpacked."""

import io
import re
import zipfile

import chardet

from mlexplorer.problem import Problem

# A table has too few letters to tell all encodings apart: € and ° would become Hebrew and Thai.
OF_TABLES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1256", "cp932", "gb18030", "cp949"),
)
# Lines with no letters but A to Z would outweigh the few that tell, and £ or ² would pass for one.
_PLAIN_LINES = re.compile(r"(?m)^(?:[\t\r -~€£¥°±²³µ\xa0]*+$\n?)++".encode("cp1252"))


def decoded(content: bytes, name: str, what: str, among: tuple[str, ...] | None = None) -> str:
    encoding = chardet.detect(
        _PLAIN_LINES.sub(b"", content),
        max_bytes=len(content),
        prefer_superset=True,
        include_encodings=among,
        empty_input_encoding="cp1252",
    )["encoding"]
    if encoding is None:
        raise Problem(f"{name} holds binary data, not {what}.")
    try:
        return content.decode(encoding)
    except UnicodeError as error:
        raise Problem(f"The text of {name} is damaged or cut off. Save it again.") from error


def unpacked_size(content: bytes, ending: str = "") -> int:
    """Of the members whose names end so, or the file's own size if it is no zip archive."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(m.file_size for m in archive.infolist() if m.filename.endswith(ending))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return len(content)
