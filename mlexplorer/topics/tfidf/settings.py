"""What the tf-idf topic can be set to."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from mlexplorer import api as ml
from mlexplorer.families.texts.settings import (
    TextSettings,
    row_count,
    text_column_setting,
    text_source,
)

_FORMS = {
    "count": "Count c",
    "share": "Proportion c / n",
    "log": "1 + log c",
    "binary": "1 if present",
}
setting = ml.SettingFactory["TfidfSettings"]()
variant_setting = partial(setting, group="Weighting", follows=("variant",))


def _is_sklearn(s: "TfidfSettings") -> bool:
    return s.variant == "sklearn"


@dataclass(frozen=True, kw_only=True)
class TfidfSettings(TextSettings):
    source: Literal["short", "text", "table"] = setting(
        "short",
        text_source("short", "Space, food and sport", "short_documents.txt"),
        "Source",
        "The documents: one file split at blank lines, several files, or a table's column.",
        group="Documents",
    )
    column: str = text_column_setting("Documents")
    query: str = setting(
        lambda s: "bake the bread" if s.source == "short" else "",
        ml.Text(placeholder="words to search for"),
        "Query",
        "Words to search for; the documents are ranked by their cosine with it.",
        group="Documents",
        effect=ml.Effect.REDRAW,
    )
    document: int = setting(
        lambda s: 5 if s.source == "short" else 1,
        lambda s: ml.Int(1, row_count(s)),
        "Document",
        "The document that is shown, by its position.",
        group="Documents",
        effect=ml.Effect.REDRAW,
    )
    term: str = setting(
        "",
        ml.Text(placeholder="the top term"),
        "Term",
        "The chosen term; if empty, the one with the document's highest weight.",
        effect=ml.Effect.REDRAW,
    )
    word: int = setting(
        0,
        ml.Int(0, 10**8),
        "Word",
        "Which of the document's words was clicked, from 0.",
        effect=ml.Effect.REDRAW,
        follows=("document",),
    )
    scroll: int = setting(
        0,
        ml.Int(0, 10**8),
        "Scroll",
        "The word that the document is scrolled to, from 1; with 0, the chosen word is shown.",
        effect=ml.Effect.REDRAW,
        follows=("source", "column", "document", "term", "word"),
    )
    variant: Literal["textbook", "sklearn"] = setting(
        "textbook",
        ml.Choice({"textbook": "Textbook", "sklearn": "scikit-learn"}, buttons=True),
        "Variant",
        "scikit-learn smooths the idf and uses L2 normalization.",
        group="Weighting",
    )
    tf: Literal["count", "share", "log", "binary"] = variant_setting(
        "count",
        ml.Choice(_FORMS),
        "Term frequency",
        "How a term's count in a document becomes its tf.",
    )
    base: Literal["e", "2", "10"] = variant_setting(
        "e",
        ml.Choice({"e": "e", "2": "2", "10": "10"}, buttons=True),
        "Base of the log",
        "Another base multiplies every logarithm by the same factor.",
    )
    smooth: bool = variant_setting(
        _is_sklearn,
        ml.Bool(),
        "Smooth the idf",
        "Use log((1 + N) / (1 + df)) + 1, which is never 0.",
    )
    normalize: bool = variant_setting(
        _is_sklearn,
        ml.Bool(),
        "L2 normalization",
        "Divide each document's weights by their L2 norm.",
    )
    stop_words: bool = setting(
        False,
        ml.Bool(),
        "Drop stop words",
        "Leave out common English words such as “the” and “of”.",
        group="Weighting",
    )
