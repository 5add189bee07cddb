"""Baskets of items, for association rules."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from mlexplorer.data.dataset import Dataset
from mlexplorer.data.table import label_key
from mlexplorer.models.arrays import Ints


@dataclass(frozen=True, eq=False, kw_only=True)
class Baskets(Dataset):
    """Basket b holds the items numbered members[starts[b] : starts[b + 1]], each once, in order."""

    KIND = "baskets"

    items: tuple[str, ...]  # in alphabetical order
    members: Ints
    starts: Ints

    @classmethod
    def of(
        cls, name: str, baskets: Iterable[Sequence[str]], notices: Sequence[str] = ()
    ) -> "Baskets":
        """Spacing and letter case do not tell items apart; the first spelling is kept."""
        spellings: dict[str, tuple[int, str]] = {}  # by key, and numbered as they come

        @cache
        def number(item: str) -> int:
            key, spelling = label_key(item), " ".join(item.split())
            return spellings.setdefault(key, (len(spellings), spelling))[0]

        held, starts = array("i"), [0]
        for basket in baskets:
            held.extend({number(item) for item in basket if item.strip()})
            starts.append(len(held))
        in_order = [spellings[key] for key in sorted(spellings)]
        members = np.argsort([n for n, _ in in_order]).astype(np.int32)[np.asarray(held)]
        for start, end in pairwise(starts):
            members[start:end].sort()
        return cls(
            name=name,
            notices=tuple(notices),
            items=tuple(spelling for _, spelling in in_order),
            members=members,
            starts=np.array(starts),
        )

    @property
    def count(self) -> int:
        return len(self.starts) - 1

    @property
    def summary(self) -> str:
        return f"baskets: {self.count:,}, different items: {len(self.items):,}"

    def names_in(self, index: int) -> list[str]:
        return [self.items[item] for item in self.basket(index)]

    def basket(self, index: int) -> Ints:
        return self.members[self.starts[index] : self.starts[index + 1]]
