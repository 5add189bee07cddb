"""How a text becomes batches of word2vec's examples. A step trains on one stretch of it."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from mlexplorer.models import word2vec
from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.models.vocabulary import number_words

_STRETCH = 3000  # words
_GROUP = 16  # examples that share their negative samples
_LARGEST_BATCH = 1024


def numbered(sentences: Iterable[Sequence[str]]) -> tuple[tuple[str, ...], Ints, Ints]:
    """The vocabulary, the most frequent word first; each word's number; and its sentence's."""
    different, words, lengths = number_words(sentences)
    by_count = np.argsort(-np.bincount(words), kind="stable")
    vocabulary = tuple(different[n] for n in by_count)
    return vocabulary, np.argsort(by_count)[words], np.repeat(np.arange(len(lengths)), lengths)


def initial_vectors(size: int, dimensions: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Small random input vectors v, and output vectors u of zeros."""
    v = (rng.random((size, dimensions), np.float32) - 0.5) * np.float32(2 / dimensions)
    return v, np.zeros_like(v)


def stretch_count(words: Ints) -> int:
    """The steps of an epoch. A short text is one stretch."""
    return -(-len(words) // _STRETCH)


def decayed(rate: float, progress: float) -> float:
    """Learning-rate decay: the rate falls linearly to a tenth, as `progress` goes from 0 to 1."""
    return rate * (1 - 0.9 * progress)


def stretch_examples(
    words: Ints,
    sentence: Ints,
    stretch: int,
    window: int,
    model: str,
    keep: Floats | None,
    rng: np.random.Generator,
) -> word2vec.Examples:
    """With `keep`, each word is first kept only with that probability: subsampling."""
    first, end = (len(words) * n // stretch_count(words) for n in (stretch, stretch + 1))
    places = np.arange(max(first - 10 * window, 0), min(end + 10 * window, len(words)))
    if keep is not None:
        places = places[rng.random(len(places)) < keep[words[places]]]
    centers = np.flatnonzero((places >= first) & (places < end))
    context = word2vec.contexts(words[places], sentence[places], window, centers)
    return word2vec.examples(words[places[centers]], context, model)


def batches(
    examples: word2vec.Examples, noise: Floats, negatives: int, rng: np.random.Generator
) -> Iterator[word2vec.Examples]:
    """Shuffled, with negative samples from the `noise` distribution; none for the full softmax."""
    # A batch's updates are added up, so no word should come up in it too often.
    size = min(max(len(noise) // (2 * _GROUP), 1) * _GROUP, _LARGEST_BATCH)
    order, drawn, totals = rng.permutation(len(examples.labels)), None, np.cumsum(noise[:-1])
    whole = len(order) // _GROUP * _GROUP
    for batch in filter(len, np.split(order, [*range(size, whole, size), whole])):
        if negatives:
            drawn = np.searchsorted(totals, rng.random((max(len(batch) // _GROUP, 1), negatives)))
        yield word2vec.Examples(examples.inputs[batch], examples.labels[batch], drawn)
