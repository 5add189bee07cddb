"""What all kinds of data have in common."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from hashlib import sha256
from typing import ClassVar
from uuid import uuid4

from mlexplorer.data.layout import FOUND, Layout
from mlexplorer.data.packing import size_of


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset:
    """Immutable data. Two datasets are equal when one is a copy of the other, in any process."""

    KIND: ClassVar[str]

    name: str
    notices: tuple[str, ...] = ()
    layout: Layout = FOUND  # of the file that it was read from
    token: str = field(default_factory=lambda: uuid4().hex, init=False, repr=False)

    @property
    def summary(self) -> str:
        return self.KIND

    @property
    def footprint(self) -> dict[int, int]:
        """The bytes of each of its parts, by the part's identity. An edit shares the unchanged."""
        return {id(part): size_of(part) for part in vars(self).values()}

    def private_notices(self, inputs: Collection[str] = ()) -> tuple[str, ...]:
        """They may tell of what is not in use, so they are for the user and not for the class."""
        return self.layout.word_notices

    def _identify(self, *content: object) -> None:
        """Makes it equal to every dataset that is identified by the same content."""
        object.__setattr__(self, "token", sha256(json.dumps(content).encode()).hexdigest()[:32])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and other.token == self.token

    def __hash__(self) -> int:
        return hash(self.token)
