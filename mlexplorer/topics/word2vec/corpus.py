"""The text as numbers: a vocabulary, and each word's number and sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.data.words import sentences
from mlexplorer.families.texts.settings import chosen_texts
from mlexplorer.families.texts.stop_words import STOP_WORDS
from mlexplorer.models import word2vec, word2vec_training
from mlexplorer.topics.word2vec.settings import MOST_FOR_SOFTMAX, Word2vecSettings

MOST_WORDS = 50_000
_LISTED_PAIRS = 100
_BEINGS = "king queen prince princess man woman boy girl dog cat puppy kitten"


@dataclass(frozen=True, eq=False)
class Corpus:
    vocabulary: tuple[str, ...]  # the most frequent first
    counts: ml.Ints
    words: ml.Ints  # the text, less the rare words
    sentence: ml.Ints
    tokens: int  # with the rare words
    notices: tuple[str, ...]

    @property
    def uses_softmax(self) -> bool:
        return len(self.vocabulary) <= MOST_FOR_SOFTMAX

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.vocabulary)}

    @cached_property
    def by_interest(self) -> list[int]:
        """The vocabulary's numbers, with stop words and single letters moved to the end."""
        is_minor = [word in STOP_WORDS or len(word) < 2 for word in self.vocabulary]
        return np.argsort(is_minor, kind="stable").tolist()

    def featured(self, s: Word2vecSettings, most: int) -> list[int]:
        """The words to show first: the kingdom's people and pets, or the most interesting."""
        beings = [self.numbers[word] for word in _BEINGS.split() if word in self.numbers]
        return beings if beings and s.source == "kingdom" else self.by_interest[:most]

    def examples(self, s: Word2vecSettings, centers: ml.Ints) -> word2vec.Examples:
        context = word2vec.contexts(self.words, self.sentence, s.window, centers)
        return word2vec.examples(self.words[centers], context, s.model)

    def pairs_by_center(self, s: Word2vecSettings) -> ml.Ints:
        position = np.arange(len(self.words))
        before = position - np.searchsorted(self.sentence, self.sentence)
        after = np.searchsorted(self.sentence, self.sentence, "right") - 1 - position
        context = np.minimum(before, s.window) + np.minimum(after, s.window)
        return np.minimum(context, 1) if s.model == "cbow" else context

    def first_examples(self, s: Word2vecSettings, count: int) -> word2vec.Examples:
        inputs, labels, _ = self.examples(s, np.flatnonzero(self.pairs_by_center(s))[:count])
        return word2vec.Examples(inputs[:count], labels[:count])

    def named(self, inputs: ml.Ints) -> list[str]:
        return [self.vocabulary[word] for word in inputs if word >= 0]


def corpus_of(s: Word2vecSettings) -> Corpus:
    return _corpus(chosen_texts(s), s.min_count)


def pair_results(s: Word2vecSettings) -> dict[str, Any]:
    corpus, pairs = corpus_of(s), []
    for inputs, label in zip(*corpus.first_examples(s, _LISTED_PAIRS)[:2], strict=True):
        named = corpus.named(inputs)
        pairs.append([named if s.model == "cbow" else named[0], corpus.vocabulary[label]])
    return {
        "tokens": corpus.tokens,
        "vocabulary_size": len(corpus.vocabulary),
        "pair_count": corpus.pairs_by_center(s).sum(),
        "pairs": pairs,
    }


def sentences_of(texts: ml.Texts) -> Iterator[list[str]]:
    return (sentence for document in texts.documents for sentence in sentences(document))


@table_cache(maxsize=1)
def _numbered(texts: ml.Texts) -> tuple[tuple[str, ...], ml.Ints, ml.Ints]:
    return word2vec_training.numbered(sentences_of(texts))


@table_cache(maxsize=2)
def _corpus(texts: ml.Texts, min_count: int) -> Corpus:
    vocabulary, words, sentence = _numbered(texts)
    counts = np.bincount(words)
    size = min(int(np.count_nonzero(counts >= min_count)), MOST_WORDS)
    kept, notices = words < size, texts.notices
    if not (np.diff(sentence[kept]) == 0).any():
        remedy = "Lower the minimum count." if size < len(counts) else "Type or open more text."
        raise ml.Problem(f"No sentence of {texts.name} has two words to make a pair of. {remedy}")
    if size < len(counts):
        why = f"occur fewer than {min_count} times"
        if size == MOST_WORDS:
            why = f"are beyond the limit of {size:,}"
        notices += (
            f"{len(counts) - size:,} of {len(counts):,} different words {why}, and are left out.",
        )
    return Corpus(
        vocabulary[:size], counts[:size], words[kept], sentence[kept], len(words), notices
    )
