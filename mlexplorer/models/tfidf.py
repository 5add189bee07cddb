"""Term frequency × inverse document frequency, on a sparse document × term table."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.vocabulary import number_words


@dataclass(frozen=True, eq=False)
class Counts:
    """Entry k says: `terms[term[k]]` occurs `count[k]` times in `document[k]`. Zeros are left out.

    Entries are in order of document, then of term.
    """

    terms: tuple[str, ...]  # in alphabetical order
    documents: int
    document: Ints
    term: Ints
    count: Ints

    @property
    def lengths(self) -> Floats:
        """The number of words in each document."""
        return np.bincount(self.document, self.count, self.documents).astype(float)

    @property
    def document_frequency(self) -> Ints:
        """df: in how many documents each term occurs."""
        return np.bincount(self.term, minlength=len(self.terms))

    def entries_of(self, document: int) -> slice:
        return slice(*np.searchsorted(self.document, [document, document + 1]))

    def dense(self, values: Floats, documents: Ints, terms: Ints) -> Floats:
        """A value for each entry, laid out for some documents and terms."""
        row, column = np.full(self.documents, -1), np.full(len(self.terms), -1)
        row[documents], column[terms] = np.arange(len(documents)), np.arange(len(terms))
        kept = (row[self.document] >= 0) & (column[self.term] >= 0)
        table = np.zeros((len(documents), len(terms)))
        table[row[self.document[kept]], column[self.term[kept]]] = values[kept]
        return table


def count_terms(documents: Iterable[Sequence[str]]) -> Counts:
    """The bag of words: how often each term occurs in each document, a list of its words."""
    terms, word, lengths = number_words(documents)
    alphabetical = sorted(range(len(terms)), key=terms.__getitem__)
    word = np.argsort(alphabetical)[word]
    place = np.repeat(np.arange(len(lengths)), lengths)
    pairs, count = np.unique(place * len(terms) + word, return_counts=True)
    document, term = np.divmod(pairs, max(len(terms), 1))
    return Counts(tuple(terms[n] for n in alphabetical), len(lengths), document, term, count)


def term_frequency(count: Ints, length: Floats, form: str = "count", base: float = np.e) -> Floats:
    """For counts c ≥ 1: c itself, its `share` c / length, `log` 1 + log c, or `binary` 1."""
    if form == "share":
        return count / length
    if form == "log":
        return 1 + np.log(count) / np.log(base)
    return np.ones(len(count)) if form == "binary" else count.astype(float)


def inverse_document_frequency(
    df: Ints, documents: int, base: float = np.e, smooth: bool = False
) -> Floats:
    """log(N / df), or smoothed as in scikit-learn: log((1 + N) / (1 + df)) + 1."""
    if smooth:
        return np.log((1 + documents) / (1 + df)) / np.log(base) + 1
    return np.log(documents / df) / np.log(base)


def weights(counts: Counts, tf: Floats, idf: Floats) -> Floats:
    """w = tf · idf, from a tf for each entry and an idf for each term."""
    return tf * idf[counts.term]


def row_lengths(counts: Counts, weights: Floats) -> Floats:
    """‖d‖ = √Σ w² for each document."""
    return np.sqrt(np.bincount(counts.document, weights**2, counts.documents))


def unit_rows(counts: Counts, weights: Floats) -> Floats:
    """Each document's weights divided by their length. Weights that are all 0 stay so."""
    lengths = row_lengths(counts, weights)
    return weights / np.where(lengths > 0, lengths, 1)[counts.document]


def position_of(term: str, terms: Sequence[str]) -> int | None:
    """Among terms in alphabetical order."""
    position = bisect_left(terms, term)
    return position if term in terms[position : position + 1] else None


def query_tf(words: Sequence[str], terms: Sequence[str], form: str, base: float) -> Floats:
    """The query's tf for each of the terms. A word that no document has is left out."""
    tf = np.zeros(len(terms))
    for word, count in Counter(words).items():
        if (position := position_of(word, terms)) is not None:
            tf[[position]] = term_frequency(np.array([count]), np.array([len(words)]), form, base)
    return tf


def cosines(counts: Counts, weights: Floats, query: Floats) -> Floats:
    """q·d / (‖q‖ ‖d‖) for each document, with a weight in `query` for each term; 0 for 0 / 0."""
    products = np.bincount(counts.document, weights * query[counts.term], counts.documents)
    lengths = row_lengths(counts, weights) * np.linalg.norm(query)
    return products / np.where(lengths > 0, lengths, 1)
