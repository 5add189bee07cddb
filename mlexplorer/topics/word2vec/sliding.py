"""The window slides over the text. A step is a word."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import word2vec
from mlexplorer.topics.word2vec.corpus import corpus_of, pair_results
from mlexplorer.topics.word2vec.settings import Word2vecSettings

FIRST_STEP = 3
_LISTED_CENTERS = 40  # of a longer sentence, only the pairs of the nearest words are listed
_PASSAGE = 160  # words
_TABLE = 12  # words along each side


class Pair(NamedTuple):
    step: int  # that makes it
    inputs: str
    label: str


@dataclass(frozen=True, eq=False, kw_only=True)
class WindowFrame(ml.Frame):
    first: int  # the passage's place in the text
    passage: tuple[tuple[str, bool], ...]  # each word, and whether it ends its sentence
    goes_on: bool
    center: int  # in the passage; −1 before the first step
    sides: tuple[int, int]  # the context's words to its left and right
    pairs: tuple[Pair, ...]  # of the whole sentence
    new: int  # how many of them the center word makes
    made: int
    total: int
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    table: ml.Floats  # how often each column's word has been in each row's window
    vocabulary_size: int
    highest: float  # in the table at the end


class WindowTimeline(ml.Timeline[Word2vecSettings, WindowFrame]):
    pace = 1.5

    def __init__(self, s: Word2vecSettings) -> None:
        self._corpus = corpus = corpus_of(s)
        self.last = len(corpus.words)
        self._made = np.concatenate([[0], np.cumsum(corpus.pairs_by_center(s))])
        self._rows = np.array(corpus.featured(s, _TABLE))
        self._centers = np.flatnonzero(np.isin(corpus.words, self._rows))
        self._context = word2vec.contexts(corpus.words, corpus.sentence, s.window, self._centers)
        seen = np.bincount(self._context[self._context >= 0], minlength=len(corpus.vocabulary))
        self._columns = np.argsort(-seen, kind="stable")[:_TABLE]
        if len(self._rows) == len(corpus.vocabulary):  # the whole matrix is shown symmetric
            self._columns = self._rows
        self._highest = float(self._table(self.last).max())

    def opening(self, s: Word2vecSettings) -> int:
        """A word with a full window, far enough in for the table to have taken shape."""
        start = min(self.last * 9 // 10, 5000)
        return start + int(np.diff(self._made[start : start + 30]).argmax()) + 1

    def frame(self, step: int, s: Word2vecSettings) -> WindowFrame:
        corpus, center = self._corpus, np.array([max(step - 1, 0)])
        first = min(int(center[0]) // _PASSAGE * _PASSAGE, max(self.last - _PASSAGE, 0))
        ends = np.append(np.diff(corpus.sentence[first : first + _PASSAGE + 1]) > 0, True)
        context = word2vec.contexts(corpus.words, corpus.sentence, s.window, center)[0]
        word = corpus.vocabulary[corpus.words[center[0]]]
        around = corpus.named(context) if step else []
        left, right = (int(np.sum(side >= 0)) if step else 0 for side in np.split(context, 2))
        passage = corpus.named(corpus.words[first : first + _PASSAGE])
        return WindowFrame(
            caption=self._caption(step, word, around, s),
            next_step="Slide the window",
            algorithm_lines=(2, 3) if step else (1,),
            notices=corpus.notices,
            first=first,
            passage=tuple(zip(passage, ends.tolist(), strict=False)),
            goes_on=first + _PASSAGE < self.last,
            center=step - 1 - first,
            sides=(left, right),
            pairs=tuple(self._sentence_pairs(int(center[0]), s)),
            new=int(self._made[step] - self._made[center[0]]),
            made=int(self._made[step]),
            total=int(self._made[-1]),
            rows=tuple(corpus.named(self._rows)),
            columns=tuple(corpus.named(self._columns)),
            table=self._table(step),
            vocabulary_size=len(corpus.vocabulary),
            highest=self._highest,
        )

    def _sentence_pairs(self, center: int, s: Word2vecSettings) -> Iterator[Pair]:
        corpus, first = self._corpus, max(center - _LISTED_CENTERS, 0)
        near = corpus.sentence[first : center + _LISTED_CENTERS]
        centers = first + np.flatnonzero(near == corpus.sentence[center])
        steps = np.repeat(centers + 1, self._made[centers + 1] - self._made[centers])
        inputs, labels, _ = corpus.examples(s, centers)
        for step, given, label in zip(steps.tolist(), inputs, labels, strict=True):
            yield Pair(step, " ".join(corpus.named(given)), corpus.vocabulary[label])

    def _table(self, step: int) -> ml.Floats:
        passed = np.searchsorted(self._centers, step)
        in_row = self._corpus.words[self._centers[:passed]] == self._rows[:, None]
        in_column = [np.sum(self._context[:passed] == word, axis=1) for word in self._columns]
        return in_row.astype(float) @ np.transpose(in_column)

    def _caption(self, step: int, word: str, around: list[str], s: Word2vecSettings) -> str:
        so_far = f"{ml.count(int(self._made[step]), 'pair')} so far."
        context = ml.listing([f"“{w}”" for w in around])
        if not step:
            return f"The window is about to slide over {ml.count(self.last, 'word')}."
        if not around:
            return f"“{word}” is alone in its sentence, so it makes no pair. {so_far}"
        if s.model == "cbow":
            return f"From {context}, the model is to predict “{word}”. {so_far}"
        return f"From “{word}”, the model is to predict {context}, one by one. {so_far}"


def results(s: Word2vecSettings, frame: WindowFrame) -> dict[str, Any]:
    return pair_results(s) | {"pairs_so_far": frame.made}
