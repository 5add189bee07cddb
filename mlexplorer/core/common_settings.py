"""Settings and readings of them that several topics share."""

from collections.abc import Callable
from typing import Any

from mlexplorer.core.kinds import Choice
from mlexplorer.core.settings import Effect, setting
from mlexplorer.core.sources import column_choice, numeric_pair
from mlexplorer.data.points import Points
from mlexplorer.data.table import Table


def has_table(s: Any) -> bool:
    return isinstance(s.data, Table)


def is_generated(s: Any) -> bool:
    return s.data is None


def axis_setting(axis: str, source: str = "source", parts: tuple[str, ...] = ()) -> Any:
    """The table column for "x" or "y". They start as the first two numeric columns."""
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
