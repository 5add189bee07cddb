"""The documents' counts and weights under the chosen switches, and a query's."""

from functools import cached_property

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.data.words import words
from mlexplorer.families.texts.settings import chosen_texts
from mlexplorer.families.texts.stop_words import STOP_WORDS
from mlexplorer.models import tfidf
from mlexplorer.topics.tfidf.settings import TfidfSettings


class Weights:
    def __init__(self, s: TfidfSettings) -> None:
        self._s, self._base = s, np.e if s.base == "e" else float(s.base)
        self.texts = chosen_texts(s)
        self.counts = counts = _counts(self.texts, s.stop_words)
        if not counts.terms:
            other = " other than stop words" * s.stop_words
            raise ml.Problem(f"{self.texts.name} holds no words{other}. Type or open some text.")
        self.df, self.lengths = counts.document_frequency, counts.lengths
        lengths = self.lengths[counts.document]
        self.tf = tfidf.term_frequency(counts.count, lengths, s.tf, self._base)
        self.idf = tfidf.inverse_document_frequency(self.df, counts.documents, self._base, s.smooth)
        self.product = tfidf.weights(counts, self.tf, self.idf)
        self.final = tfidf.unit_rows(counts, self.product) if s.normalize else self.product

    @cached_property
    def top_terms(self) -> np.ndarray:
        """Each document's term of the highest weight, or "" if none weighs anything."""
        counts, highest = self.counts, np.zeros(self.counts.documents)
        np.maximum.at(highest, counts.document, self.final)
        is_top = (self.final == highest[counts.document]) & (self.final > 0)
        documents, first = np.unique(counts.document[is_top], return_index=True)
        terms = np.full(counts.documents, "", object)
        terms[documents] = np.array(counts.terms, object)[counts.term[is_top][first]]
        return terms

    @cached_property
    def row_numbers(self) -> ml.Ints:
        """Of a table, whose documents are named by their rows."""
        return np.array(list(self.texts.titles), dtype=int)

    @cached_property
    def stop_terms(self) -> list[int]:
        return [number for number in map(self.number_of, STOP_WORDS) if number is not None]

    def number_of(self, term: str) -> int | None:
        return tfidf.position_of(term, self.counts.terms)

    def of_query(self, query: str) -> tuple[ml.Floats, list[str]]:
        """Its weight for each term, and those of its words that no document has."""
        kept = kept_words(query, self._s.stop_words)
        unknown = [word for word in dict.fromkeys(kept) if self.number_of(word) is None]
        return tfidf.query_tf(kept, self.counts.terms, self._s.tf, self._base) * self.idf, unknown


@table_cache(maxsize=2)
def _counts(texts: ml.Texts, stop_words: bool) -> tfidf.Counts:
    return tfidf.count_terms(kept_words(document, stop_words) for document in texts.documents)


def kept_words(text: str, stop_words: bool) -> list[str]:
    return [word for word in words(text) if word not in STOP_WORDS] if stop_words else words(text)
