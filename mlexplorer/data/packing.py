"""Numbers and texts in the least memory that holds them exactly."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_TRIED_FIRST = 100  # values, which rule out a type for most columns that it does not fit
_MOST_UNPACKED = 256  # texts


def narrowed(values: NDArray[Any]) -> NDArray[Any]:
    """In the narrowest type that gives every bit back. float16 holds NaN and counts to 2,048."""
    if values.itemsize < 8:
        return values
    values = values.astype(float, copy=False)
    tried = values[:: len(values) // _TRIED_FIRST + 1]
    for kind in np.uint8, np.int16, np.float16, np.float32:
        with np.errstate(all="ignore"):
            if _same_bits(tried.astype(kind), tried) and _same_bits(
                narrow := values.astype(kind), values
            ):
                return narrow
    return values


def _same_bits(narrow: NDArray[Any], values: NDArray[Any]) -> bool:
    return np.array_equal(narrow.astype(float).view(np.int64), values.view(np.int64))


def packed(texts: Sequence[str]) -> Sequence[str]:
    if isinstance(texts, PackedTexts):
        return texts
    return PackedTexts(texts) if len(texts) > _MOST_UNPACKED else tuple(texts)


class PackedTexts(Sequence[str]):
    """End to end as UTF-8, since a string of its own takes some 60 bytes more for each."""

    def __init__(self, texts: Sequence[str]) -> None:
        whole = "".join(texts)
        self._is_ascii, self._bytes = whole.isascii(), np.frombuffer(_encoded(whole), np.uint8)
        lengths = map(len, texts if self._is_ascii else map(_encoded, texts))
        self._bounds = np.cumsum([0, *lengths], dtype=np.uint32)

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, index: Any) -> Any:
        at = range(len(self))[index]
        if isinstance(at, range):
            return tuple(self[n] for n in at)
        return _decoded(self._bytes[self._bounds[at] : self._bounds[at + 1]])

    def __iter__(self) -> Iterator[str]:
        places = map(slice, self._bounds.data, self._bounds[1:].data)
        if self._is_ascii:  # several times as quick
            return map(_decoded(self._bytes).__getitem__, places)
        return (_decoded(self._bytes[place]) for place in places)


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _decoded(content: NDArray[np.uint8]) -> str:
    return str(content.data, "utf-8", "surrogatepass")
