"""What the word2vec topic can be set to. The defaults suit the length of the text."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from mlexplorer import api as ml
from mlexplorer.families.texts.settings import TextSettings, text_column_setting, text_source

MOST_FOR_SOFTMAX = 500  # words; a larger vocabulary trains by negative sampling
_TRAINING, _LEARNING = ("training",), ("training", "update")
setting = ml.SettingFactory["Word2vecSettings"]()
query_setting = partial(
    setting, group="Text", effect=ml.Effect.REDRAW, parts=_TRAINING, follows=("source",)
)


def is_long(s: "Word2vecSettings") -> bool:
    return ml.characters_in(s.data) > 10_000


def _is_book(s: "Word2vecSettings") -> bool:
    return ml.characters_in(s.data) > 200_000


def _first_rate(s: "Word2vecSettings") -> float:
    return 0.5 if s.part == "update" else 0.05 if s.model == "skip-gram" else 0.2


@dataclass(frozen=True, kw_only=True)
class Word2vecSettings(TextSettings):
    part: Literal["training", "pairs", "update"]
    source: Literal["kingdom", "text", "table"] = setting(
        "kingdom",
        text_source("kingdom", "A little kingdom", "little_kingdom.txt"),
        "Source",
        "The text to learn from, up to a whole novel.",
        group="Text",
    )
    column: str = text_column_setting("Text")
    word: str = query_setting(
        lambda s: "king" if s.source == "kingdom" else "",
        ml.Text(placeholder="a frequent word"),
        "Word",
        "The word whose nearest words are listed; if empty, a frequent one.",
    )
    analogy: str = query_setting(
        lambda s: "man king woman" if s.source == "kingdom" else "",
        ml.Text(placeholder="three words"),
        "Analogy: a b c",
        "Three words, such that a is to b as c is to the answer.",
    )
    model: Literal["skip-gram", "cbow"] = setting(
        "skip-gram",
        ml.Choice({"skip-gram": "Skip-gram", "cbow": "CBOW"}, buttons=True),
        "Method",
        "Skip-gram predicts the context from a word; CBOW predicts the word from its context.",
        group="Model",
    )
    window: int = setting(
        2, ml.Int(1, 10), "Window", "How many words on each side count as context.", group="Model"
    )
    dimensions: int = setting(
        lambda s: 6 if s.part == "update" else 50 if is_long(s) else 10,
        lambda s: ml.Int(2, 12) if s.part == "update" else ml.Int(2, 100),
        "Dimensions",
        "How many numbers a word's vector has.",
        group="Model",
        parts=_LEARNING,
        follows=("source", "part"),
    )
    epochs: int = setting(
        lambda s: 5 if _is_book(s) else 20 if is_long(s) else 60,
        ml.Int(0, 1000, slider=(0, 100)),
        "Epochs",
        "How many times training goes through the text.",
        group="Model",
        parts=_TRAINING,
        follows=("source",),
    )
    learning_rate: float = setting(
        _first_rate,
        ml.Float(0.001, 2, log=True),
        "Learning rate η",
        "The size of an update; in training it decays linearly to a tenth of this.",
        group="Model",
        effect=ml.Effect.CONTINUE,
        parts=_LEARNING,
        follows=("part", "model"),
    )
    min_count: int = setting(
        lambda s: 5 if _is_book(s) else 2 if is_long(s) else 1,
        ml.Int(1, 1000, slider=(1, 20)),
        "Minimum count",
        "Rarer words are taken out of the text before the window slides.",
        group=ml.MORE,
        follows=("source",),
    )
    negatives: int = setting(
        5,
        ml.Int(1, 20),
        "Negative samples",
        f"How many random words each pair gets, in a vocabulary of over {MOST_FOR_SOFTMAX} words.",
        group=ml.MORE,
        parts=_LEARNING,
    )
    seed: int = ml.seed_setting(parts=_LEARNING)
