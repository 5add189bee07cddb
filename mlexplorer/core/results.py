"""A frame's results as strict JSON values, and as readable text."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

_LISTED = 12  # entries of a list that readable text shows
_PIECE = 100_000  # entries of an array that become JSON at a time


def plain(value: Any) -> Any:
    """Arrays become lists, and numbers that JSON cannot hold become None."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf" and np.isfinite(value).all():
        return value.tolist()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [plain(entry) for entry in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def json_pieces(value: Any) -> Iterator[str]:
    """Its JSON text. As one list or string, a large array would take many times its memory."""
    if isinstance(value, Mapping) and value:
        for n, (key, entry) in enumerate(value.items()):
            yield f"{', ' if n else '{'}{json.dumps(str(key))}: "
            yield from json_pieces(entry)
        yield "}"
    elif isinstance(value, np.ndarray) and value.size > _PIECE:
        for n, piece in enumerate(np.array_split(value, min(len(value), value.size // _PIECE))):
            yield f"{', ' if n else '['}{json.dumps(plain(piece))[1:-1]}"
        yield "]"
    else:
        yield json.dumps(plain(value))


def readable(results: Mapping[str, Any], indent: str = "") -> str:
    lines = []
    for name, value in list(results.items())[: 4 * _LISTED]:
        if isinstance(value, Mapping) and value:
            lines += [f"{indent}{name}:", readable(value, indent + "  ")]
        else:
            lines.append(f"{indent}{name}: {_inline(value)}")
    if len(results) > 4 * _LISTED:
        lines.append(f"{indent}… {len(results):,} in all; --json gives them")
    return "\n".join(lines)


def _inline(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.size > _LISTED**2:
        return _size(value.shape)
    if isinstance(value := plain(value), list):
        shape, first = [], value
        while isinstance(first, list) and first:
            shape.append(len(first))
            first = first[0]
        if math.prod(shape) > _LISTED**2:
            return _size(shape)
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, float):
        return f"{value:.10g}"
    return "none" if value is None else str(value)


def _size(shape: Sequence[int]) -> str:
    return f"{' × '.join(f'{n:,}' for n in shape)} values; --json gives them"
