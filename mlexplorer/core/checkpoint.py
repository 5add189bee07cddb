"""A run's state as a JSON tree and plain arrays, so that a trained model can be saved."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

_SCALARS = bool, int, float, str, type(None)


def packed(value: Any, arrays: list[NDArray[Any]]) -> Any:
    """The tree. Its arrays are appended to `arrays` and named by their position there."""
    if isinstance(value, np.ndarray | np.generic | float):
        array = np.asarray(value)
        if array.dtype.kind not in "biufc":
            raise TypeError(f"a state cannot hold an array of {array.dtype}")
        arrays.append(array)
        return {"array" if isinstance(value, np.ndarray) else "number": len(arrays) - 1}
    if isinstance(value, Enum):
        return {"type": type(value).__name__, "name": value.name}
    if isinstance(value, _SCALARS):
        return value
    if names := _field_names(type(value)):
        parts = {name: packed(getattr(value, name), arrays) for name in names}
        return {"type": type(value).__name__, "fields": parts}
    if type(value) is tuple:
        return [packed(entry, arrays) for entry in value]
    raise TypeError(f"a state cannot hold a {type(value).__name__}")


def unpacked(tree: Any, arrays: Sequence[NDArray[Any]], types: dict[str, Any]) -> Any:
    """The value again, built from `types` alone. Raises if they no longer fit the tree."""
    if isinstance(tree, list):
        return tuple(unpacked(entry, arrays, types) for entry in tree)
    if not isinstance(tree, dict):
        return tree
    if "type" not in tree:
        return arrays[tree["array"]] if "array" in tree else arrays[tree["number"]][()]
    kind = types[tree["type"]]
    if "name" in tree:
        return kind[tree["name"]]
    if set(tree["fields"]) != set(_field_names(kind)):
        raise TypeError(f"{tree['type']} has other fields now")
    return kind(**{name: unpacked(part, arrays, types) for name, part in tree["fields"].items()})


def types_in(annotation: Any, found: dict[str, Any] | None = None) -> dict[str, Any]:
    """Every record and enum that a value of this type can hold, by name."""
    found = {} if found is None else found
    inner = get_args(annotation)
    if isinstance(annotation, type) and annotation.__name__ not in found:
        if issubclass(annotation, Enum) or _field_names(annotation):
            found[annotation.__name__] = annotation
        inner = tuple(get_type_hints(annotation).values()) if _field_names(annotation) else ()
    for each in inner:
        types_in(each, found)
    return found


def _field_names(kind: type) -> tuple[str, ...]:
    if is_dataclass(kind):
        return tuple(field.name for field in fields(kind) if field.init)
    return getattr(kind, "_fields", ())
