"""Settings that choose the columns of a table, or the user's points."""

import re
from collections.abc import Callable, Iterable
from dataclasses import field, replace
from typing import Any

import numpy as np

from mlexplorer.core.parameters import Bool, Choice, MultiChoice
from mlexplorer.core.settings import Effect, setting
from mlexplorer.core.sources import ColumnChoice, ColumnList
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.points import Points
from mlexplorer.data.roles import ColumnRole
from mlexplorer.data.room import table_cache
from mlexplorer.data.table import Table

MOST_CLASSES = 10


def has_table(s: Any) -> bool:
    return isinstance(s.data, Table)


def is_generated(s: Any) -> bool:
    return s.data is None


def axis_setting(
    axis: str, source: str = "source", parts: tuple[str, ...] = (), predicts: bool = True
) -> Any:
    """The table column for "x" or "y". Unless y is predicted, they start as two features."""

    def default(s: Any) -> str:
        if not has_table(s):
            return ""
        is_own = predicts and getattr(s, source) == Table.KIND
        return (_x_and_target(s.data) if is_own else s.data.varying_features(2))["xy".index(axis)]

    return setting(
        default,
        lambda s: column_choice(
            s.data, s.data.axis_names or None if has_table(s) and axis == "x" else None
        ),
        f"Column for {axis}",
        "The numbers to predict from." if axis == "x" else "The numbers to predict.",
        group="Data",
        parts=parts,
        when=has_table,
        follows=(source,),
    )


def coordinate_setting(axis: str, source: str, parts: tuple[str, ...]) -> Any:
    """The column for "x" or "y" of points in a plane, where neither is predicted."""
    declared = axis_setting(axis, source, parts, predicts=False)
    return respecified(declared, help=f"The points’ {axis} coordinate.")


def respecified(declared: Any, **changes: Any) -> Any:
    """A shared setting, with some of its spec replaced."""
    return field(metadata={"spec": replace(declared.metadata["spec"], **changes)})


def columns_setting(
    default: Callable[[Any], Any] | None = None, least: int = 2, parts: tuple[str, ...] = ()
) -> Any:
    """Some of a table's numeric columns: its features, unless `default` picks from the settings."""
    return setting(
        lambda s: (default(s) if default else s.data.feature_names(least)) if has_table(s) else (),
        lambda s: columns_choice(s.data, least),
        "Columns",
        "The numeric columns that the method works on.",
        group="Data",
        parts=parts,
        when=has_table,
        follows=("source",),
    )


def label_setting(help: str, parts: tuple[str, ...] = ()) -> Any:
    """A column of classes, or "". It starts as the table's class."""
    return setting(
        lambda s: s.data.class_name(MOST_CLASSES) if has_table(s) else "",
        lambda s: label_choice(s.data, MOST_CLASSES),
        "Labels",
        help,
        group="Data",
        parts=parts,
        when=has_table,
        follows=("source",),
    )


def names_setting(parts: tuple[str, ...] = (), sources: tuple[str, ...] = ("source",)) -> Any:
    """The column that names the rows, or "". The user's names are private until it is chosen."""

    def offered(s: Any) -> tuple[str, ...]:
        return s.data.names_in_role(ColumnRole.NAME, ColumnRole.IDENTIFIER) if has_table(s) else ()

    def default(s: Any) -> str:
        """Neither the headings of a table of distances are private, nor typed names such as A1."""
        is_own = has_table(s) and any(getattr(s, source) == Table.KIND for source in sources)
        private = is_own and s.data.distances is None and not _are_letters(s.data)
        return "" if private else next(iter(offered(s)), "")

    return setting(
        default,
        lambda s: ColumnChoice({"": "Row numbers"} | {name: name for name in offered(s)}),
        "Name rows by",
        "The column whose names appear in plots, exports and lectures.",
        group="Data",
        effect=Effect.REDRAW,
        parts=parts,
        when=lambda s: bool(offered(s)),
        follows=sources,
    )


def row_name(s: Any, number: int) -> str:
    """The row's name in the column that `names_setting` chose, or else its number."""
    return (s.names and s.data.column(s.names).text(number - 1)) or f"row {number:,}"


def standardize_setting(default: Any = True, parts: tuple[str, ...] = ()) -> Any:
    """Typed numbers are an exercise's, so for them it starts off."""

    def unless_typed(s: Any) -> bool:
        is_typed = has_table(s) and s.data.is_typed
        return not is_typed and bool(default(s) if callable(default) else default)

    return setting(
        unless_typed,
        Bool(),
        "Standardize",
        "Subtract each column's mean and divide by its standard deviation.",
        group="Data",
        parts=parts,
        when=has_table,
        follows=("source",),
    )


def point_tool_setting(
    parts: tuple[str, ...] = (), when: Callable[[Any], bool] | None = None
) -> Any:
    return setting(
        lambda s: "brush" if getattr(s, "source", "") == "blank" else "select",
        Choice(
            {"select": "Look", "move": "Move", "brush": "Paint", "eraser": "Erase"}, buttons=True
        ),
        "Pointer",
        "Look only reads, selects and pans. The other tools change the points.",
        group="Data",
        effect=Effect.REDRAW,
        parts=parts,
        when=when,
    )


def chosen_points(s: Any) -> Points | None:
    """The painted points, or the table's columns x and y; None where the data is generated."""
    return Points.from_table(s.data, s.x, s.y) if has_table(s) else s.data


def column_choice(table: Dataset | None, names: Iterable[str] | None = None) -> Choice:
    """A choice among a table's columns: `names`, or the numeric ones. No table, no columns."""
    if not isinstance(table, Table):
        return Choice({"": ""})
    excuses = {column.name: column.flaw for column in table.columns if column.flaw}
    offered = table.require_numeric(1) if names is None else names
    return ColumnChoice({name: name for name in offered}, excuses=excuses)


def columns_choice(table: Dataset | None, least: int) -> MultiChoice:
    """A choice of `least` or more of a table's numeric columns."""
    if not isinstance(table, Table):
        return MultiChoice({}, 0)
    one = column_choice(table, table.require_numeric(least))
    return ColumnList(one.options, least, one.excuses)


def label_choice(table: Dataset | None, most: int) -> Choice:
    """No column, or one that sorts the rows into at most `most` classes."""
    names = table.class_names(most) if isinstance(table, Table) else ()
    return ColumnChoice({"": "None"} | {name: name for name in names})


def _are_letters(table: Table) -> bool:
    names = table.names_in_role(ColumnRole.NAME, ColumnRole.IDENTIFIER)[:1] * table.is_typed
    labels = table.column(names[0]).labels if names else None
    return bool(labels and all(re.fullmatch(r"\w[0-9'′]{0,2}", label) for label in labels))


@table_cache(maxsize=4)
def _x_and_target(table: Table) -> tuple[str, str]:
    """x is the time of a series, or else the first feature that varies."""
    usable = [name for name in table.axis_names if not table.column(name).identifies]
    if len(usable) < 2:
        table.feature_names(2)  # raises a Problem that says what the table lacks
    y, features = table.target_name, table.feature_names()

    def rank(name: str) -> tuple[bool, ...]:
        column = table.column(name)
        is_time = column.role is ColumnRole.TIME
        is_series = is_time and 2 * len(np.unique(column.values)) > table.row_count
        return column.varies, is_series, name in features, is_time

    return max((name for name in usable if name != y), key=rank), y
