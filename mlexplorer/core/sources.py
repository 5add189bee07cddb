"""Settings that choose data: a built-in source or the user's own, and a table's columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from mlexplorer.core.kinds import Choice, Several
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.samples import sample
from mlexplorer.data.table import Table


@dataclass(frozen=True)
class Source(Choice):
    """Where a part's data comes from. The user's own is chosen by its kind, such as "table"."""

    accepts: tuple[type[Dataset], ...] = ()
    files: Mapping[str, str] = field(default_factory=dict)  # options that are sample files

    def offering(self, own: Iterable[Dataset]) -> "Source":
        usable = {data.KIND: data.name for data in own if isinstance(data, self.accepts)}
        return replace(self, options={**self.options, **usable})

    def load(self, option: str, own: Iterable[Dataset]) -> Dataset | None:
        """The chosen dataset, or None for an option that the experiment generates."""
        if option in self.files:
            return sample(self.files[option], tuple(data.KIND for data in self.accepts))
        return next((data for data in own if option == data.KIND), None)


def column_choice(table: Dataset | None, names: Iterable[str] | None = None) -> Choice:
    """A choice among a table's columns: `names`, or the numeric ones. No table, no columns."""
    if not isinstance(table, Table):
        return Choice({"": ""})
    excuses = {column.name: column.flaw for column in table.columns if column.flaw}
    offered = table.require_numeric(1) if names is None else names
    return Choice({name: name for name in offered}, excuses=excuses)


def columns_choice(table: Dataset | None, least: int) -> Several:
    """A choice of `least` or more of a table's numeric columns."""
    if not isinstance(table, Table):
        return Several({}, 0)
    one = column_choice(table, table.require_numeric(least))
    return Several(one.options, least, one.excuses)


def label_choice(table: Dataset | None, most: int) -> Choice:
    """No column, or one that sorts the rows into at most `most` classes."""
    names = table.class_names(most) if isinstance(table, Table) else ()
    return Choice({"": "None"} | {name: name for name in names})


def numeric_pair(table: Dataset | None) -> tuple[str, ...]:
    """The default x and y: the first two numeric columns, if possible not codes of classes."""
    if not isinstance(table, Table):
        return "", ""
    codes = table.class_names(min(10, table.row_count // 10))
    return tuple(sorted(table.require_numeric(2), key=codes.__contains__)[:2])
