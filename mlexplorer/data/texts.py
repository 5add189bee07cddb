"""Named documents."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from mlexplorer.data.dataset import Dataset
from mlexplorer.data.packing import packed
from mlexplorer.data.roles import ColumnRole
from mlexplorer.data.room import table_cache
from mlexplorer.data.table import Table
from mlexplorer.problem import Problem

MAX_BYTES = 20_000_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Texts(Dataset):
    KIND = "text"

    titles: Sequence[str]  # all different
    documents: Sequence[str]

    def __post_init__(self) -> None:
        for name in "titles", "documents":
            object.__setattr__(self, name, packed(getattr(self, name)))

    @classmethod
    def of(
        cls, name: str, titles: Sequence[str], documents: Sequence[str], notices: Sequence[str] = ()
    ) -> "Texts":
        from mlexplorer.data.words import clean, is_unspaced

        require_within_limit(sum(len(text.encode(errors="replace")) for text in documents), name)
        if any(map(is_unspaced, documents)):
            notices = (*notices, "Chinese and Japanese are read as one word per character.")
        cleaned = [clean(document).strip() for document in documents]
        return cls(name=name, notices=tuple(notices), titles=titles, documents=cleaned)

    @classmethod
    def from_text(cls, text: str, name: str, notices: Sequence[str] = ()) -> "Texts":
        """Split at blank lines, or into lines where there are none, and numbered from 1."""
        from mlexplorer.data.words import clean

        text = clean(text).strip()
        pieces = re.split(r"\n\s*\n", text)
        pieces = pieces if len(pieces) > 1 else text.splitlines()
        return cls.of(name, [str(n + 1) for n in range(len(pieces))], pieces, notices)

    @property
    def summary(self) -> str:
        return f"documents: {len(self.documents):,}"

    @cached_property
    def characters(self) -> int:
        return sum(map(len, self.documents))


def require_within_limit(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise Problem(
            f"{name} holds more than the limit of {MAX_BYTES // 10**6} MB of text. "
            "Open a part of it."
        )


@table_cache(maxsize=2)
def text_columns(table: Table) -> list[str]:
    """The columns of words, the wordiest first, and identifiers and dates last."""
    sizes = {c.name: sum(map(len, c.labels)) for c in table.columns if c.labels and not c.flaw}
    if not sizes:
        raise Problem(f"This needs a column of text, and {table.name} has none.")
    last = table.names_in_role(ColumnRole.IDENTIFIER, ColumnRole.TIME)
    return sorted(sizes, key=lambda name: (name in last, -sizes[name]))


@table_cache(maxsize=2)
def texts_in(table: Table, name: str) -> Texts:
    """A document for each row that has one, named by the row's number."""
    rows, (labels, indices) = table.complete_rows([name]), table.column(name).categories()
    documents = [labels[index] for index in indices[rows.numbers - 1]]
    return Texts.of(table.name, list(map(str, rows.numbers)), documents, rows.notices)


def characters_in(data: Texts | Table) -> int:
    """About how much text there is, found without reading it."""
    return data.characters if isinstance(data, Texts) else _wordiest(data)


@table_cache(maxsize=2)
def _wordiest(table: Table) -> int:
    labels = table.column(text_columns(table)[0]).labels or ()
    return sum(map(len, labels)) * table.row_count // len(labels)
