"""Text becomes words and sentences."""

import sys
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from operator import methodcaller

import numpy as np
import regex
from numpy.typing import NDArray

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー"
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]"
# Joiners shape the letters of Persian and Indic words without ending them.
_RUN = rf"{_LETTER}[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]*"
_WORD = regex.compile(rf"{_RUN}(?:['\u200c\u200d]{_RUN})*|[{_UNSPACED}]\p{{M}}*", regex.V1)
_PLAIN_WORD = regex.compile(r"[a-z0-9]+(?:'[a-z0-9]+)*", regex.ASCII)
_PIECE_LENGTH = 50_000
_PIECE = regex.compile(rf".{{1,{_PIECE_LENGTH}}}[^\s\p{{Han}},;]*", regex.DOTALL)
_ANY_UNSPACED = regex.compile(f"[{_UNSPACED}]")
_DIVISION = regex.compile(r"[-\u2010\u00ad](?<=\p{L}.) *\n[ \t]*(?=\p{Ll})")
_TITLES = (
    "mr|mrs|ms|messrs|mme|mlle|dr|prof|st|mt|jr|sr|rev|capt|col|gen|lt|sgt|vs|cf|fig|e\\.g|i\\.e"
)
_SENTENCE_END = regex.compile(
    rf"""(?: [!?…]
        | \. (?<!\b(?i:{_TITLES})\.) (?<!\b[\p{{Lu}}--I]\.)  # nor after an initial, as in J. Smith
        ) (?=["'”’»)\]_*]*(?:\s|$))
    | [。！？।॥؟] | \n\s*\n""",
    regex.VERBOSE | regex.V1,
)


def clean(text: str) -> str:
    """One form for what looks the same: NFC, \\n line ends, no divided words."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _DIVISION.sub("", text).replace("\u00ad", "")
    return unicodedata.normalize("NFC", text.replace("\ufeff", ""))


def words(text: str) -> list[str]:
    """Runs of letters, marks and digits, case-folded, with inner apostrophes kept."""
    if len(text) > 2 * _PIECE_LENGTH and len(pieces := _PIECE.findall(text)) > 1:
        # Equal words share one string, since each takes ten times the room that it has in the text.
        return list(map(sys.intern, chain.from_iterable(map(words, pieces))))
    if (text := _straightened(text)).isascii():
        return _PLAIN_WORD.findall(text.lower())
    return list(map(_folded, _WORD.findall(text)))


def word_spans(text: str) -> NDArray[np.int32]:
    """Where each word of `words` starts and ends in the text, as (words, 2)."""
    spans = map(methodcaller("span"), _WORD.finditer(_straightened(text)))
    return np.fromiter(chain.from_iterable(spans), np.int32).reshape(-1, 2)


def sentences(text: str) -> Iterator[list[str]]:
    """The words of each sentence. A blank line ends one too; "Mr." and the like end none."""
    return filter(None, map(words, _SENTENCE_END.splititer(text)))


def is_unspaced(text: str) -> bool:
    """Whether it holds Chinese or Japanese, whose words no spaces set apart."""
    return not text.isascii() and _ANY_UNSPACED.search(text) is not None


@lru_cache(maxsize=65_536)
def _folded(word: str) -> str:
    """Case folding leaves the dot of a capital İ behind as a mark."""
    folded = unicodedata.normalize("NFKC", word).casefold().replace("i\u0307", "i")
    return unicodedata.normalize("NFC", folded)


def _straightened(text: str) -> str:
    return text.replace("’", "'").replace("ʼ", "'")
