"""Settings and readings of them that several topics share."""

from collections.abc import Callable
from typing import Any

from mlexplorer.core.kinds import Choice, Switch
from mlexplorer.core.settings import Effect, setting
from mlexplorer.core.sources import column_choice, columns_choice, label_choice, numeric_pair
from mlexplorer.data.points import Points
from mlexplorer.data.table import Table
from mlexplorer.data.texts import Texts, text_columns, texts_in

MOST_CLASSES = 10


def has_table(s: Any) -> bool:
    return isinstance(s.data, Table)


def is_generated(s: Any) -> bool:
    return s.data is None


def axis_setting(axis: str, source: str = "source", parts: tuple[str, ...] = ()) -> Any:
    """The table column for "x" or "y". They start as `numeric_pair` has it."""
    return setting(
        lambda s: numeric_pair(s.data)["xy".index(axis)],
        lambda s: column_choice(s.data),
        f"Column for {axis}",
        "The numbers to predict from." if axis == "x" else "The numbers to predict.",
        group="Data",
        parts=parts,
        when=has_table,
        follows=(source,),
    )


def columns_setting(
    default: Callable[[Any], Any] | None = None, least: int = 2, parts: tuple[str, ...] = ()
) -> Any:
    """Some of a table's numeric columns: all, unless `default` picks from the settings."""
    return setting(
        lambda s: (default(s) if default else s.data.numeric_names) if has_table(s) else (),
        lambda s: columns_choice(s.data, least),
        "Columns",
        "The numeric columns that the method works on.",
        group="Data",
        parts=parts,
        when=has_table,
        follows=("source",),
    )


def label_setting(help: str, parts: tuple[str, ...] = ()) -> Any:
    """A column of classes, or "". It starts as the first column of words that can be one."""
    return setting(
        lambda s: next(iter(s.data.label_names(MOST_CLASSES)), "") if has_table(s) else "",
        lambda s: label_choice(s.data, MOST_CLASSES),
        "Labels",
        help,
        group="Data",
        parts=parts,
        when=has_table,
        follows=("source",),
    )


def standardize_setting(default: Any = True, parts: tuple[str, ...] = ()) -> Any:
    return setting(
        default,
        Switch(),
        "Standardize",
        "Subtract each column's mean and divide by its standard deviation.",
        group="Data",
        parts=parts,
        when=has_table,
        follows=("source",),
    )


def text_column_setting(parts: tuple[str, ...] = (), group: str = "Data") -> Any:
    return setting(
        lambda s: text_columns(s.data)[0] if has_table(s) else "",
        lambda s: column_choice(s.data, text_columns(s.data) if has_table(s) else None),
        "Column",
        "The column that holds a document in each row.",
        group=group,
        parts=parts,
        when=has_table,
        follows=("source",),
    )


def point_tool_setting(
    parts: tuple[str, ...] = (), when: Callable[[Any], bool] | None = None
) -> Any:
    return setting(
        "move",
        Choice({"move": "Move", "brush": "Paint", "eraser": "Erase"}, buttons=True),
        "Pointer",
        "What dragging in the plot does to the points.",
        group="Data",
        effect=Effect.REDRAW,
        parts=parts,
        when=when,
    )


def chosen_points(s: Any) -> Points | None:
    """The painted points, or the table's columns x and y; None where the data is generated."""
    return Points.from_table(s.data, s.x, s.y) if has_table(s) else s.data


def chosen_texts(s: Any) -> Texts:
    return texts_in(s.data, s.column) if has_table(s) else s.data
