"""The weights are built in steps: count, count documents, multiply, and perhaps normalize."""

from dataclasses import dataclass
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.data.words import word_spans, words
from mlexplorer.models import tfidf
from mlexplorer.topics.tfidf.settings import TfidfSettings
from mlexplorer.topics.tfidf.weights import Weights

PAGE = 12  # documents side by side
COUNTED, IDF_KNOWN, MULTIPLIED, SCALED = range(4)
_ROWS, _COMMON_ROWS, _PASSAGE_WORDS, _TOP_TERMS, _RANKED = 20, 2, 160, 8, 40


class Cell(NamedTuple):
    """One term in one document."""

    term: str
    document: int
    title: str
    times: int
    length: int  # the document's words
    df: int
    tf: float
    idf: float
    norm: float  # of the document's products
    weight: float  # the last step's

    def product_written(self, sign: str) -> str:
        return ml.worked(f"{{}} {sign} {{}}", mul, self.tf, self.idf, digits=4, least=4)


class Page(NamedTuple):
    """A readable piece of the term–document matrix. The most informative terms come first."""

    documents: ml.Ints
    terms: tuple[str, ...]
    places: ml.Floats  # sorting the terms by these brings the subjects together
    tf: ml.Floats  # (terms, documents)
    idf: ml.Floats
    weights: ml.Floats


class Match(NamedTuple):
    document: int
    title: str
    cosine: float


@dataclass(frozen=True, eq=False, kw_only=True)
class WeightsFrame(ml.Frame):
    stage: int
    document_count: int
    term_count: int
    cell: Cell
    page: Page
    first_word: int  # of the passage, in its document
    passage: tuple[tuple[str, str, str, float], ...]  # as written, what follows, term, weight
    focus: int
    scrolled: int | None  # a word of the passage's first line in sight
    goes_on: bool
    top_terms: tuple[tuple[str, float], ...]
    matches: tuple[Match, ...]
    cosine_terms: tuple[float, float, float]  # q·d, ‖q‖ and ‖d‖ for the chosen document
    rows: ml.RowResults | None  # where the documents are a table's rows


def is_heavy(s: TfidfSettings) -> bool:
    return ml.characters_in(s.data) > 30_000


class WeightingTimeline(ml.Timeline[TfidfSettings, WeightsFrame]):
    pace = 0.5

    def __init__(self, s: TfidfSettings) -> None:
        self.last, self._w = SCALED if s.normalize else MULTIPLIED, Weights(s)

    def frame(self, step: int, s: TfidfSettings) -> WeightsFrame:
        w, counts = self._w, self._w.counts
        document = min(s.document, counts.documents) - 1
        values = w.tf if step < MULTIPLIED else w.product if step == MULTIPLIED else w.final
        own = counts.entries_of(document)
        by_term = np.bincount(counts.term[own], values[own], len(counts.terms))
        top = counts.term[own][np.argsort(-values[own], kind="stable")[:_TOP_TERMS]]

        def value_of(term: str) -> float:
            return 0.0 if (number := w.number_of(term)) is None else float(by_term[number])

        cell = self._cell(document, s.term)
        written, spans = _words_and_spans(text := w.texts.documents[document])
        clicked = written[s.word : s.word + 1] == [s.term]
        focus = s.word if clicked else written.index(cell.term) if cell.times else 0
        scrolled = min(s.scroll, len(written)) - 1
        first = (focus if scrolled < 0 else scrolled) // _PASSAGE_WORDS * _PASSAGE_WORDS
        shown = spans[first : first + _PASSAGE_WORDS + 1].tolist()
        ends = [start for start, _ in shown[1:]] + [len(text)]
        terms = written[first : first + _PASSAGE_WORDS]
        passage = tuple(
            (text[start:end], _between(text[end:until]), term, value_of(term))
            for term, (start, end), until in zip(terms, shown, ends, strict=False)
        )
        query, unknown = w.of_query(s.query)
        cosines = tfidf.cosines(counts, w.final, query)
        best = np.argsort(-cosines, kind="stable")[:_RANKED].tolist()
        dot = float(query[counts.term[own]] @ w.final[own])
        return WeightsFrame(
            caption=_caption(step, cell, counts.documents),
            next_step=("Count documents", "Multiply", "Normalize", "")[step],
            algorithm_lines=(step + 1,),
            notices=self._notices(s, unknown),
            stage=step,
            document_count=counts.documents,
            term_count=len(counts.terms),
            cell=cell,
            page=self._page(document, cell.term, values),
            first_word=first,
            passage=passage,
            focus=focus - first,
            scrolled=None if scrolled < 0 else scrolled - first,
            goes_on=len(shown) > _PASSAGE_WORDS,
            top_terms=tuple((counts.terms[term], float(by_term[term])) for term in top),
            matches=tuple(Match(n, self._title(n), cosines[n]) for n in best if cosines[n] > 0),
            cosine_terms=(dot, float(np.linalg.norm(query)), float(np.linalg.norm(w.final[own]))),
            rows=self._rows(s, cosines) if ml.has_table(s) else None,
        )

    def _rows(self, s: TfidfSettings, cosines: ml.Floats) -> ml.RowResults:
        columns = {"words": self._w.lengths, "top term": self._w.top_terms}
        matches = {"cosine with the query": cosines} if s.query.strip() else {}
        return ml.RowResults(self._w.row_numbers, columns | matches)

    def _cell(self, document: int, wanted: str) -> Cell:
        w, own = self._w, self._w.counts.entries_of(document)
        terms, product = w.counts.term[own], w.product[own]
        term = w.number_of("".join(words(wanted)[:1]))
        if term is None:
            term = int(terms[np.lexsort((w.tf[own], product))[-1]]) if len(terms) else 0
        here = terms == term  # no entry is a count of 0
        return Cell(
            w.counts.terms[term],
            document,
            w.texts.titles[document],
            int(w.counts.count[own][here].sum()),
            int(w.lengths[document]),
            int(w.df[term]),
            float(w.tf[own][here].sum()),
            float(w.idf[term]),
            float(np.linalg.norm(product)),
            float(w.final[own][here].sum()),
        )

    def _page(self, document: int, chosen: str, values: ml.Floats) -> Page:
        """The terms are picked by count × ln(N/df), so that no switch moves them."""
        w, counts = self._w, self._w.counts
        start = document // PAGE * PAGE
        documents = np.arange(start, min(start + PAGE, counts.documents))
        entries = slice(counts.entries_of(start).start, counts.entries_of(documents[-1]).stop)
        present = np.union1d(counts.term[entries], [w.number_of(chosen) or 0])
        count = counts.dense(counts.count.astype(float), documents, present).T
        spread = np.count_nonzero(count, axis=1)
        common = np.lexsort((-count.sum(axis=1), -w.df[present]))[:_COMMON_ROWS]
        weight = count.sum(axis=1) * np.log((counts.documents + 0.5) / w.df[present])
        weight[np.isin(present, w.stop_terms)] *= 0.3
        informative = np.argsort(-weight * np.where(spread > 1, 1.5, 1), kind="stable")
        rows = list(dict.fromkeys([*common.tolist(), *informative[:_ROWS].tolist()]))[:_ROWS]
        rows += [n for n in np.flatnonzero(present == w.number_of(chosen)) if n not in rows]
        places = count[rows] @ np.arange(len(documents)) / np.maximum(count[rows].sum(axis=1), 1)
        places[: len(common)] = -1
        terms = present[rows]
        return Page(
            documents,
            tuple(counts.terms[term] for term in terms),
            places,
            counts.dense(w.tf, documents, terms).T,
            w.idf[terms],
            counts.dense(values, documents, terms).T,
        )

    def _title(self, document: int) -> str:
        title = self._w.texts.titles[document]
        opening = " ".join(self._w.texts.documents[document][:200].split()[:5]).rstrip(",.;:")
        return f"{title}  {opening}…" if title.isdigit() else title

    def _notices(self, s: TfidfSettings, unknown: list[str]) -> tuple[str, ...]:
        notices = self._w.texts.notices
        if self._w.counts.documents == 1 and not s.smooth:
            notices += (
                "With one document every term is in all documents: each idf is log(1/1) = 0, and "
                "so is each weight. Add documents, or separate them by blank lines.",
            )
        if unknown:
            notices += (f"No document has {ml.listing([f'“{w}”' for w in unknown[:4]], 'or')}.",)
        return notices


def results(s: TfidfSettings, frame: WeightsFrame) -> dict[str, Any]:
    w = Weights(s)
    table: dict[str, dict[str, float]] = {title: {} for title in w.texts.titles}
    entries = np.column_stack([w.counts.document, w.counts.term]).tolist()
    for (document, term), weight in zip(entries, w.final.tolist(), strict=True):
        table[w.texts.titles[document]][w.counts.terms[term]] = weight
    rows = {"rows_used": frame.document_count} if ml.has_table(s) else {}
    return rows | {
        "document_count": frame.document_count,
        "term_count": frame.term_count,
        "cosines": {w.texts.titles[match.document]: match.cosine for match in frame.matches},
        "tfidf": table,
    }


def row_results(s: TfidfSettings, frame: WeightsFrame) -> ml.RowResults | None:
    return frame.rows


@table_cache(maxsize=1)
def _words_and_spans(text: str) -> tuple[list[str], np.ndarray]:
    return words(text), word_spans(text)


def _between(text: str) -> str:
    signs = " ".join(f"<{text}>".split())[1:-1]
    return signs if len(signs) <= 8 else " … "


def _caption(step: int, cell: Cell, documents: int) -> str:
    term, where = f"“{cell.term}”", f"document {cell.title}"
    times = {1: "once", 2: "twice"}.get(cell.times, f"{cell.times:,} times")
    if step == COUNTED:
        return f"{term} occurs {times} in {where}, so its tf there is {ml.number(cell.tf)}."
    if step == IDF_KNOWN:
        return (
            f"{term} is in {cell.df:,} of {ml.count(documents, 'document')}, so its idf is "
            f"{ml.number(cell.idf, 4)}."
        )
    if step == SCALED:
        return (
            f"The weights of {where} are divided by their L2 norm, {ml.number(cell.norm)}. Now "
            f"{term} weighs {ml.number(cell.weight)} there."
        )
    return (
        f"{term} occurs {times} in {where}, and in {cell.df:,} of "
        f"{ml.count(documents, 'document')}: it weighs {cell.product_written('×')}."
    )
