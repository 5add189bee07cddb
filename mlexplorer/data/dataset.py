"""What all kinds of data have in common."""

from dataclasses import dataclass, field
from typing import ClassVar
from uuid import uuid4


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset:
    """Immutable data. Two datasets are equal when one is a copy of the other, in any process."""

    KIND: ClassVar[str]

    name: str
    notices: tuple[str, ...] = ()
    token: str = field(default_factory=lambda: uuid4().hex, init=False, repr=False)

    @property
    def summary(self) -> str:
        return self.KIND

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and other.token == self.token

    def __hash__(self) -> int:
        return hash(self.token)
