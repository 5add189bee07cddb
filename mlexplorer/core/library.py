"""The user's own data, which every topic that can use it offers as a source."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from pathlib import Path
from weakref import WeakValueDictionary

from mlexplorer.data.dataset import Dataset

_MOST_OPENED, _MOST_PATHS = 8, 200


class Library:
    def __init__(self, works: Iterable[Dataset] = ()) -> None:
        self.works = list(works)  # painted or typed: they exist nowhere else, so all are kept
        self.opened: list[Dataset] = []  # the newest that were read from files or pasted
        self.paths: list[Path] = []  # of the newest files that were read, which no export replaces
        self._in_memory = WeakValueDictionary[str, Dataset]()

    @property
    def datasets(self) -> list[Dataset]:
        return [*self.opened, *self.works]

    def shared(self, data: Dataset) -> Dataset:
        """The equal data that is still in memory, if any, so that undo holds a file only once."""
        return self._in_memory.setdefault(data.token, data)

    def add_opened(self, data: Dataset, paths: Iterable[Path] = ()) -> None:
        self.paths = list(dict.fromkeys([*self.paths, *paths]))[-_MOST_PATHS:]
        if data not in self.works:
            others = [d for d in self.opened if (d.KIND, d.name) != (data.KIND, data.name)]
            self.opened = [*others, data][-_MOST_OPENED:]

    def named(self, data: Dataset, edited: Dataset | None) -> Dataset:
        """`data`, which was made by editing other data, under the name that it will be kept by.

        An edit of a work keeps that work's name. Any other edit starts a new work.
        """
        if edited in self.works:
            name = self.works[self.works.index(edited)].name
        else:
            taken = {work.name for work in self.works}
            names = (data.name if n == 1 else f"{data.name} {n}" for n in count(1))
            name = next(name for name in names if name not in taken)
        return data if data.name == name else replace(data, name=name)

    def keep(self, data: Dataset, edited: Dataset | None) -> None:
        if edited in self.works:
            self.works[self.works.index(edited)] = self.named(data, edited)
        elif data not in self.works:
            self.works.append(self.named(data, edited))

    def clear(self) -> None:
        self.works, self.opened, self.paths = [], [], []

    def remove(self, data: Dataset) -> None:
        self.works = [other for other in self.works if other != data]
        self.opened = [other for other in self.opened if other != data]
