"""Which kind of grid a file holds. Weka's and Orange's files become delimited text with roles."""

import re
from codecs import BOM_UTF8
from dataclasses import replace

from mlexplorer.data.layout import SEPARATORS, Layout
from mlexplorer.data.reading.decoding import (
    OF_TABLES,
    decoded,
    guessed_encoding,
    not_in_encoding,
    unpacked_size,
)
from mlexplorer.data.reading.delimited import Delimited, quoted
from mlexplorer.data.reading.grid import Grid, require_size
from mlexplorer.data.reading.separator import find_separator
from mlexplorer.data.reading.workbook import SIGNATURES, Sheet
from mlexplorer.data.roles import ColumnRole
from mlexplorer.problem import Problem

_HEAD_BYTES = 2_000_000  # in which a file declares its columns
_ARFF = re.compile(r"(?:\s|%.*)*+@relation\s(?s:.*?)^[ \t]*@data\b.*", re.I | re.M)
_ARFF_WORD = r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
_ATTRIBUTE = re.compile(rf"^[ \t]*@attribute\s+({_ARFF_WORD}|[^\s{{]+)\s*(\S)", re.I | re.M)
_ORANGE_TYPE = r"(?:[cdst]|continuous|discrete|string|time|[^\t\n]+ [^\t\n]+|)"
_ORANGE_FLAGS = r"(?:(?:[cmiw]|class|meta|ignore|weight|\w+=[^\t\n ]*)\b *)*"
_ORANGE = re.compile(
    rf".*\n(?=.*(?<![^\t\n])(?:[cd]|continuous|discrete)[\t\n])((?:{_ORANGE_TYPE}\t)+{_ORANGE_TYPE})\n((?:{_ORANGE_FLAGS}\t)*{_ORANGE_FLAGS})\n"
)


def read_grid(content: bytes, name: str, given: Layout, ragged: bool = False) -> Grid:
    """With `ragged`, rows may differ in length, as baskets do."""
    require_size(name, size=max(len(content), unpacked_size(content)))
    if content.startswith(SIGNATURES):
        return Sheet(content, name, given.sheet)
    encoding = given.encoding or guessed_encoding(content, name, "a table", OF_TABLES)
    layout = Layout(encoding="utf-8")
    if given.encoding or encoding not in ("ascii", "utf-8"):  # pandas reads UTF-8
        text, layout = decoded(content, name, encoding)
        content = text.encode(errors="replace")
    try:
        return _delimited(content, name, layout, given.separator, ragged)
    except UnicodeError as error:
        raise not_in_encoding(name, encoding) from error


def _delimited(
    content: bytes, name: str, layout: Layout, separator: str | None, ragged: bool
) -> Delimited:
    if b"\r" in content:
        content = re.sub(rb"\r(?!\n)", b"\n", content).replace(b"\r", b"")
    if BOM_UTF8[:1] in content:  # of files that were joined. One byte is found far sooner
        content = content.replace(BOM_UTF8, b"")
    roles = dict[int, ColumnRole]()
    head = content[:_HEAD_BYTES].decode(errors="ignore")
    if hint := re.match(r'"?sep=(.)"?(?=\n)', head):  # Excel's own
        content = content[len(hint[0].encode()) :]
        separator = separator or {c: word for word, c in SEPARATORS.items()}.get(hint[1])
    elif _ARFF.match(head) and (declared := _ARFF.match(content.decode())):
        (content, roles), separator = _from_arff(declared, name), separator or "comma"
        layout = replace(layout, header=declared[0].count("\n") + 1)
    elif _ORANGE.match(head) and (declared := _ORANGE.match(content.decode())):
        (content, roles), separator = _from_orange(declared), separator or "tab"
        layout = replace(layout, header=1)
    separator = separator or find_separator(content, name, ragged)
    grid = Delimited(content, name, replace(layout, separator=separator))
    grid.roles, grid.notices = roles, layout.encoding_notices
    return grid


def _from_arff(declared: re.Match[str], name: str) -> tuple[bytes, dict[int, ColumnRole]]:
    """The header takes the place of @data, so that every line keeps its number."""

    def as_cell(word: str) -> str:
        return quoted(re.sub(r"\\(.)", r"\1", word[1:-1])) if word[0] in "'\"" else word

    attributes, data = _ATTRIBUTE.findall(declared[0]), declared.string[declared.end() :]
    if re.search(r"\n\s*\{", data[:10_000]):
        raise Problem(f"{name} is a sparse ARFF file. Save it in the full form, or as CSV.")
    data = re.sub(rf"({_ARFF_WORD})|%.*|\?", lambda m: as_cell(m[1]) if m[1] else "", data)
    header = "\n" * declared[0].count("\n") + ",".join(as_cell(word) for word, _ in attributes)
    roles = {n: ColumnRole.CLASS for n, (_, kind) in enumerate(attributes) if kind == "{"}
    return (header + data).encode(), roles


def _from_orange(declared: re.Match[str]) -> tuple[bytes, dict[int, ColumnRole]]:
    """The second line has each column's type, and the third its flags."""
    types, roles = declared[1].split("\t"), {}
    for n, (kind, flags) in enumerate(zip(types, declared[2].split("\t"), strict=False)):
        marked = {flag[0] for flag in flags.split() if "=" not in flag}
        if "c" in marked:
            roles[n] = ColumnRole.TARGET if kind in ("c", "continuous") else ColumnRole.CLASS
        elif marked:
            is_name = kind in ("s", "string") and "m" in marked
            roles[n] = ColumnRole.NAME if is_name else ColumnRole.UNUSED
    text = declared.string
    return f"{text[: declared.start(1)]}\n\n{text[declared.end() :]}".encode(), roles
