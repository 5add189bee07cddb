"""A frame's results as strict JSON values, and as readable text."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

_LISTED = 12  # entries of a list that readable text shows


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


def readable(results: Mapping[str, Any], indent: str = "") -> str:
    lines = []
    for name, value in list(results.items())[: 4 * _LISTED]:
        if isinstance(value, dict) and value:
            lines += [f"{indent}{name}:", readable(value, indent + "  ")]
        else:
            lines.append(f"{indent}{name}: {_inline(value)}")
    if len(results) > 4 * _LISTED:
        lines.append(f"{indent}… {len(results):,} in all; --json gives them")
    return "\n".join(lines)


def _inline(value: Any) -> str:
    if isinstance(value, list):
        shape, first = [], value
        while isinstance(first, list) and first:
            shape.append(len(first))
            first = first[0]
        if math.prod(shape) > _LISTED**2:
            return f"{' × '.join(f'{n:,}' for n in shape)} values; --json gives them"
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, float):
        return f"{value:.10g}"
    return "none" if value is None else str(value)
