"""tf-idf's panels."""

from mlexplorer import api as ml
from mlexplorer.families.texts.passage import Passage, Word, WordPicker
from mlexplorer.topics.tfidf import WEIGHTS
from mlexplorer.topics.tfidf.experiment import MULTIPLIED, WeightsFrame
from mlexplorer.topics.tfidf.product import CellPicker, Product
from mlexplorer.topics.tfidf.settings import TfidfSettings

_SURELY_IN_SIGHT = 30  # words


def draw_product(plot: ml.Plot, s: TfidfSettings, frame: WeightsFrame) -> None:
    plot.title = f"Term–document matrix, for some of {ml.count(frame.term_count, 'term')}"
    plot.hint = "click a cell; blank means absent"
    if len(frame.page.terms) == frame.term_count:
        plot.title = "Term–document matrix"
    column = frame.cell.document - int(frame.page.documents[0])
    product = Product(frame.page, frame.stage, frame.cell.term, column)
    plot.add(product, CellPicker("Chosen cell", product))


def draw_document(plot: ml.Plot, s: TfidfSettings, frame: WeightsFrame) -> None:
    weighed = frame.stage >= MULTIPLIED
    plot.title = f"Document {frame.cell.title}, shaded by {'weight' if weighed else 'tf'}"
    if not frame.passage:
        plot.message = "This document has no words."
        return
    highest = max((value for _, value in frame.top_terms), default=0) or 1
    ink = ml.Role.FIT if weighed else ml.Role.TRAINING
    words = tuple(
        Word(text, after, value / highest, ink, term == frame.cell.term)
        for text, after, term, value in frame.passage
    )
    passage = Passage(words, frame.focus, frame.goes_on, frame.scrolled, frame.first_word)
    plot.hint = (
        "scroll, or click a word" if frame.cell.length > _SURELY_IN_SIGHT else "click a word"
    )

    def choose(position: int) -> ml.Edit:
        return {"term": frame.passage[position][2][:200], "word": frame.first_word + position}

    def show(position: int) -> ml.Edit:
        return {"scroll": frame.first_word + position + 1}

    plot.add(passage, WordPicker("Chosen word", passage, choose, show))


def draw_top_terms(plot: ml.Plot, s: TfidfSettings, frame: WeightsFrame) -> None:
    top, terms = frame.top_terms, [term for term, _ in frame.top_terms]
    rows = [
        (_name(term, term == frame.cell.term), ml.Cell(ml.number(w), bar=w / (top[0][1] or 1)))
        for term, w in top
    ]
    headers = "term", "weight" if frame.stage >= MULTIPLIED else "tf"
    ml.add_listing(
        plot, headers, len(rows), rows.__getitem__, choose=lambda n: {"term": terms[n][:200]}
    )


def draw_matches(plot: ml.Plot, s: TfidfSettings, frame: WeightsFrame) -> None:
    if not frame.matches:
        no_match = "No document has a term of the query that weighs more than 0."
        plot.message = no_match if s.query.strip() else "Type a query."
        return
    plot.title = f"Best matches for “{s.query[:24]}{'…' * (len(s.query) > 24)}”"
    rows = [
        (_name(title, document == frame.cell.document), ml.Cell(ml.fixed(cosine, 3), bar=cosine))
        for document, title, cosine in frame.matches
    ]

    def choose(n: int) -> ml.Edit:
        return {"document": frame.matches[n].document + 1, "term": ""}

    ml.add_listing(plot, ("document", "cosine"), len(rows), rows.__getitem__, choose=choose)


def _name(text: str, is_chosen: bool) -> ml.Cell:
    """A ranking marks its chosen row itself, since a listing would page away from the top to it."""
    return ml.Cell(f"→ {text}", ml.Role.SELECTION) if is_chosen else ml.Cell(text)


_DETAILS = ml.Row(
    ml.Panel("document", "The document", draw_document, weight=1.5, least=(300, 140)),
    ml.Panel("terms", "Its top terms", draw_top_terms, priority=2, weight=0.8, least=(220, 200)),
    ml.Panel("query", "Best matches for the query", draw_matches, weight=1.15, least=(280, 140)),
)
_PRODUCT = ml.Panel("product", "tf, idf and their product", draw_product, weight=1.65)
VIEWS = [ml.View(WEIGHTS, ml.Column(_PRODUCT, _DETAILS))]
