"""There is room for one topic's work on large data at a time, so caches give way to the next."""

import gc
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Protocol, TypeVar, cast
from weakref import WeakSet

LARGE_CELLS = 6_000_000  # or characters of text

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Cache(Protocol):
    def cache_clear(self) -> None: ...


CACHES = WeakSet[Cache]()


def table_cache(maxsize: int) -> Callable[[_Function], _Function]:
    """An `lru_cache` whose arguments or results hold a table, or much that is made from one."""

    def decorate(function: _Function) -> _Function:
        CACHES.add(cached := lru_cache(maxsize)(function))
        return cast(_Function, cached)

    return decorate


def make_room(cells: int) -> None:
    if cells > LARGE_CELLS:
        for cache in list(CACHES):
            cache.cache_clear()
        release_memory()


def release_memory() -> None:
    """Collects cycles, such as a run that is under way, and gives the free heap back.

    Linux's allocator keeps all that lies below one live block, unless it is asked.
    """
    gc.collect()
    if sys.platform == "linux":
        import ctypes

        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # musl has none
            trim(0)
