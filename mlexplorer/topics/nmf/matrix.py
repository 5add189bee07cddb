"""The non-negative matrix X, from a table's columns or from documents."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.texts.settings import chosen_texts
from mlexplorer.families.texts.stop_words import STOP_WORDS
from mlexplorer.models import nmf, tfidf
from mlexplorer.models.pca import Components, principal_components
from mlexplorer.topics.nmf.settings import NmfSettings

MOST_TERMS = 1000
_MOST_CELLS = 1_000_000
_ROWS_ALWAYS_USED, _MOST_ROWS = 2000, 20_000


@dataclass(frozen=True, eq=False)
class Matrix:
    rows: ml.Features
    texts: ml.Texts | None = None  # the documents, which `rows.numbers` count from 1

    @cached_property
    def components(self) -> Components:
        return principal_components(self.rows.values)


def matrix_of(s: NmfSettings) -> Matrix:
    if s.part == "text":
        texts = chosen_texts(s)
        return _of_texts(texts, s.stop_words, s.seed * (len(texts.documents) > _ROWS_ALWAYS_USED))
    seed = s.seed * (ml.has_table(s) and s.data.row_count > _ROWS_ALWAYS_USED)
    return _of_table(s.data, s.columns, s.rescale, seed)


@table_cache(maxsize=1)
def _of_table(table: ml.Table, columns: tuple[str, ...], rescale: str, seed: int) -> Matrix:
    rows = ml.Features.from_table(table, columns)
    values = nmf.rescaled(rows.values, rescale)
    for row, column in np.argwhere(values < 0)[:1]:
        raise ml.Problem(
            f"NMF cannot use negative numbers, and {columns[column]} is "
            f"{ml.number(values[row, column])} in row {rows.numbers[row]:,}. Set “Rescale” "
            "to “Subtract the minimum” (rescale=shift) and try again, or leave that column "
            "out."
        )
    most = min(max(_MOST_CELLS // len(columns), _ROWS_ALWAYS_USED), _MOST_ROWS)
    rows = replace(rows, values=values).sampled(most, seed)
    if not rows.values.any():
        raise ml.Problem(f"All these values of {table.name} are 0. Choose columns that vary.")
    return Matrix(rows)


@table_cache(maxsize=1)
def _of_texts(texts: ml.Texts, drop_stop_words: bool, seed: int) -> Matrix:
    """Count × smoothed idf, each document scaled to length 1."""
    from mlexplorer.data.words import words

    total = len(texts.documents)
    used = ml.Features.of(np.empty((total, 0)), ()).sampled(_ROWS_ALWAYS_USED, seed)
    dropped = STOP_WORDS if drop_stop_words else frozenset()
    documents = (texts.documents[n - 1] for n in used.numbers)
    counts = tfidf.count_terms([w for w in words(d) if w not in dropped] for d in documents)
    if not counts.terms:
        kind = "but stop words" if any(map(words, texts.documents)) else "at all"
        raise ml.Problem(f"{texts.name} has no words {kind}. Choose other documents.")
    df = counts.document_frequency
    shared = np.count_nonzero(df > 1)
    terms = np.sort(np.argsort(-df, kind="stable")[: min(shared or len(df), MOST_TERMS)])
    idf = tfidf.inverse_document_frequency(df, counts.documents, smooth=True)
    values = counts.dense(counts.count * idf[counts.term], np.arange(counts.documents), terms)
    lengths = np.linalg.norm(values, axis=1, keepdims=True)
    notices = (*texts.notices, *used.notices)
    if len(terms) < len(df):
        which = "two or more" if len(terms) == shared else "the most"
        notices += (
            f"Of {ml.count(len(df), 'word')}, the {len(terms):,} in {which} documents are used.",
        )
    names = [counts.terms[n] for n in terms]
    rows = ml.Features.of(values / np.where(lengths > 0, lengths, 1), names)
    return Matrix(replace(rows, numbers=used.numbers, notices=notices), texts)
