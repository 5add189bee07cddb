"""Words become numbers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from mlexplorer.models.arrays import Ints


def number_words(pieces: Iterable[Sequence[str]]) -> tuple[list[str], Ints, list[int]]:
    """The different words in the order they come, each word's number, and each piece's length."""
    number: dict[str, int] = defaultdict(count().__next__)  # a new word gets the next number
    words: list[int] = []
    lengths = []
    for piece in pieces:
        words += map(number.__getitem__, piece)
        lengths.append(len(piece))
    return list(number), np.array(words, np.int64), lengths
