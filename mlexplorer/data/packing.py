"""Numbers and texts in the least memory that holds them exactly."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

_TRIED_FIRST = 100  # values, which rule out a type for most columns that it does not fit
_MOST_UNPACKED, _UNPACKED_AT_ONCE = 256, 4_096  # texts
_JOINT = "\0"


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
    # A text that holds the joint would come apart.
    if len(texts) > _MOST_UNPACKED and len(joined := PackedTexts(texts)) == len(texts):
        return joined
    return tuple(texts)


def size_of(value: object) -> int:
    """Roughly, in bytes, of an array or of texts."""
    if isinstance(value, tuple):
        return sum(map(size_of, value))
    return len(value) if isinstance(value, str) else getattr(value, "nbytes", 0)


class PackedTexts(Sequence[str]):
    """Joined as UTF-8, since a string of its own takes some 60 bytes more for each."""

    def __init__(self, texts: Sequence[str]) -> None:
        content = _JOINT.join(chain([""], texts, [""])).encode("utf-8", "surrogatepass")
        self._bytes = np.frombuffer(content, np.uint8)
        self._joints = np.flatnonzero(self._bytes == ord(_JOINT)).astype(np.uint32)
        self.nbytes = self._bytes.nbytes + self._joints.nbytes

    def __len__(self) -> int:
        return len(self._joints) - 1

    def __getitem__(self, index: Any) -> Any:
        at = range(len(self))[index]
        return tuple(self[n] for n in at) if isinstance(at, range) else self._run(at, 1)[0]

    def __iter__(self) -> Iterator[str]:
        firsts = range(0, len(self), _UNPACKED_AT_ONCE)
        return chain.from_iterable(self._run(first, _UNPACKED_AT_ONCE) for first in firsts)

    def _run(self, first: int, count: int) -> list[str]:
        start, end = self._joints[first] + 1, self._joints[min(first + count, len(self))]
        return str(self._bytes[start:end].data, "utf-8", "surrogatepass").split(_JOINT)
