"""The data sheet's edits. Each gives a new table. Rows and columns count from 0."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np

from mlexplorer.data.dates import stray_among_dates
from mlexplorer.data.default_roles import with_default_roles
from mlexplorer.data.points import Points
from mlexplorer.data.reading.columns import not_a_date
from mlexplorer.data.reading.grid import require_size
from mlexplorer.data.reading.numbers import are_codes, decimal_evidence, is_missing
from mlexplorer.data.roles import FEATURE_ROLES, ColumnRole
from mlexplorer.data.table import Column, Table
from mlexplorer.data.typed import Block, TypedPoints, typed_block, typed_number, typed_points
from mlexplorer.models.arrays import Floats, Ints
from mlexplorer.problem import Problem

TYPED = "Your table"
_EDITED = " (edited)"
_SYMBOL = re.compile(r"[^\W\d][0-9₀-₉]{0,2}|")
_MOST_EXERCISE_LINES, _LONGEST_EXERCISE = 21, 5_000  # 20 rows and a header; characters


def typed_table(values: Floats, names: Sequence[str]) -> Table:
    """(rows, columns) of features."""
    columns = map(Column, names, np.array(values, dtype=float).T)
    return Table(name=TYPED, columns=tuple(columns), is_typed=True)


BLANK = typed_table(np.full((1, 2), np.nan), ("x", "y"))


def table_of(points: Points) -> Table:
    x, y = points.axis_names
    table = typed_table(
        points.xy if len(points.xy) else np.full((1, 2), np.nan), (x, free_name(y, [x]))
    )
    if points.labels is None or not (points.label_names and len(points.xy)):
        return table
    labels = np.where(points.labels >= 0, points.labels, np.nan)
    classes = Column(free_name("class", (x, y)), labels, points.label_names, role=ColumnRole.CLASS)
    return replace(table, columns=(*table.columns, classes))


def free_name(wanted: str, taken: Collection[str]) -> str:
    names = (wanted if n == 1 else f"{wanted} {n}" for n in count(1))
    return next(name for name in names if name not in taken)


def is_blank(table: Table) -> bool:
    return all(column.is_empty for column in table.with_all_rows.columns)


def with_cells(table: Table, rows: Ints, columns: Sequence[int], block: Block) -> Table:
    """The table grows to hold them. A block of one cell fills all the cells named."""
    made = list(table.with_all_rows.columns)
    length, width = max(table.row_count, int(rows.max()) + 1), max(len(made), max(columns) + 1)
    _require_room(length, width)
    while len(made) < width:
        made.append(_new_column(made))
    made = [_lengthened(column, length) for column in made]
    for place, n in enumerate(columns):
        made[n] = _written(made[n], rows, [line[place % len(line)].strip() for line in block])
    return _edited(table, made)


def with_block(table: Table, rows: Ints, columns: Sequence[int], block: Block) -> Table:
    """In a blank table, words above numbers name the columns, and words before them the rows."""
    is_number = [[typed_number(cell) is not None for cell in line] for line in block[:2]]
    has_header = len(block) > 1 and not any(is_number[0]) and any(is_number[1])
    if not has_header and is_blank(table) and (points := _named_points(block)):
        return with_points(table, rows, points)
    if not has_header and table == BLANK and len(columns) > 3 and rows[0] == columns[0] == 0:
        has_header, block = True, [[f"x{n + 1}" for n in columns], *block]  # short, for a matrix
    if not (has_header and is_blank(table)):
        return with_cells(table, rows, columns, block)
    names: list[str] = []
    for n, name in enumerate(block[0], 1):
        names.append(free_name(name.strip() or f"column {n}", names))
    empty = typed_table(np.full((1, len(names)), np.nan), names)
    filled = with_cells(empty, np.arange(len(block) - 1), range(len(names)), block[1:])
    return _edited(table, with_default_roles(filled.columns))


def exercise_table(text: str) -> Table | None:
    """Pasted points, or a few lines of numbers that have at most symbols such as x or A1 as names.

    Anything else is somebody's data, which is read as a file is.
    """
    if points := typed_points(text):
        return with_points(BLANK, np.arange(len(points.places)), points)
    if len(text) > _LONGEST_EXERCISE or not text.strip():
        return None
    _, *cells = chain(*(block := typed_block(text)))
    numbers = [cell for cell in cells if not _SYMBOL.fullmatch(cell.strip())]
    is_small = 2 <= len(block) <= _MOST_EXERCISE_LINES and len(block[0]) >= 2
    if not (is_small and numbers) or None in map(typed_number, numbers):
        return None
    return with_block(BLANK, np.arange(len(block)), range(len(block[0])), block)


def with_points(table: Table, rows: Ints, points: TypedPoints) -> Table:
    """Coordinates go into the first features, and names into the column of names."""
    made = list(table.with_all_rows.columns)
    if any(points.names) and not table.names_in_role(ColumnRole.NAME):
        name = free_name("name", [column.name for column in made])
        made.insert(0, Column(name, np.full(table.row_count, np.nan), (), role=ColumnRole.NAME))
    columns = [n for n, column in enumerate(made) if column.role in FEATURE_ROLES]
    columns = [*columns, *range(len(made), len(made) + len(points.places[0]))]
    columns, block = columns[: len(points.places[0])], [list(map(repr, p)) for p in points.places]
    if any(points.names):
        columns.append([column.role for column in made].index(ColumnRole.NAME))
        block = [[*line, name] for line, name in zip(block, points.names, strict=True)]
    return with_cells(_edited(table, made), rows, columns, block)


def with_new_column(table: Table) -> Table:
    columns = table.with_all_rows.columns
    _require_room(table.row_count, len(columns) + 1)
    return _edited(table, (*columns, _new_column(columns)))


def with_column_name(table: Table, old: str, new: str) -> Table:
    if not new or any(column.name == new != old for column in table.columns):
        raise Problem("Give each column a name of its own.")
    columns = table.with_all_rows.columns
    return _edited(
        table, (replace(c, name=new, notice="") if c.name == old else c for c in columns)
    )


def with_role(table: Table, name: str, role: ColumnRole) -> Table:
    return _edited(table, table.with_all_rows.with_role(name, role).columns)


def without_column(table: Table, name: str) -> Table:
    if len(table.columns) == 1:
        raise Problem("A table needs at least one column.")
    return _edited(table, (c for c in table.with_all_rows.columns if c.name != name))


def without_rows(table: Table, rows: Ints) -> Table:
    kept = np.delete(np.arange(table.row_count), rows)
    columns = (replace(c, cells=c.cells[kept]) for c in table.with_all_rows.columns)
    left_out = np.flatnonzero(np.isin(kept, table.left_out))
    return _edited(table, (_tidied(_lengthened(column, 1)) for column in columns), left_out)


def with_rows_left_out(table: Table, rows: Ints, left_out: bool = True) -> Table:
    """Or, without `left_out`, taken back."""
    rows = (np.union1d if left_out else np.setdiff1d)(table.left_out, rows)
    return _edited(table, table.with_all_rows.columns, rows)


def _named_points(block: Block) -> TypedPoints | None:
    names = [line[0].strip() for line in block]
    places = [[n for n in map(typed_number, line[1:]) if n is not None] for line in block]
    is_whole = {len(place) for place in places} == {len(block[0]) - 1} and len(block[0]) > 2
    are_names = len(set(names)) == len(names) and set(map(typed_number, names)) == {None}
    return TypedPoints(names, places) if is_whole and are_names else None


def _edited(table: Table, columns: Iterable[Column], left_out: Ints | None = None) -> Table:
    name = table.name if table.is_typed or _EDITED in table.name else table.name + _EDITED
    whole = Table(name=name, columns=tuple(columns), is_typed=table.is_typed)
    return whole.leaving_out(table.left_out if left_out is None else left_out)


def _require_room(rows: int, columns: int) -> None:
    """So that a table, once saved, can be read again."""
    require_size("That", rows, columns, rows * columns, remedy="Nothing was changed.")


def _new_column(others: Sequence[Column]) -> Column:
    taken = [column.name for column in others]
    is_third_axis = {"x", "y"} <= set(taken) and "z" not in taken
    name = "z" if is_third_axis else free_name(f"column {len(taken) + 1}", taken)
    return Column(name, np.full(len(others[0].cells), np.nan))


def _lengthened(column: Column, length: int) -> Column:
    if (more := length - len(column.cells)) <= 0:
        return column
    return replace(column, cells=np.append(column.values, np.full(more, np.nan)))


def _written(column: Column, rows: Ints, texts: Sequence[str]) -> Column:
    values, role, labels = column.cells.astype(float), column.role, column.labels
    values[rows] = np.nan
    if labels is None:
        decimal = decimal_evidence(texts)[0]
        numbers = [np.nan if is_missing(text) else typed_number(text, decimal) for text in texts]
        if None not in numbers:
            values[rows] = np.array(numbers, dtype=float)
            return replace(column, cells=values)
        if role in FEATURE_ROLES and not np.isnan(values).all():
            text = texts[numbers.index(None)][:40]
            raise Problem(f"“{text}” is not a number, and the column {column.name} holds numbers.")
        labels, indices = Column("", values).categories()
        values = np.where(indices >= 0, indices, np.nan)
        if role in (*FEATURE_ROLES, ColumnRole.TIME):
            repeats = len(set(texts)) < len(texts) or column.name.casefold() in ("class", "label")
            role = ColumnRole.CLASS if repeats else ColumnRole.NAME
    indices_of = {label: n for n, label in enumerate(labels)}
    values[rows] = [indices_of.setdefault(t, len(indices_of)) if t else np.nan for t in texts]
    made = _tidied(replace(column, cells=values, labels=tuple(indices_of), role=role))
    if column.holds_dates and made.role is ColumnRole.TIME and made.labels and made.days is None:
        raise Problem(not_a_date(stray_among_dates(made.labels) or texts[0], column.name))
    return made


def _tidied(column: Column) -> Column:
    """Labels that no row has are dropped. Once its last slip is mended, a column is numeric."""
    if not column.labels:
        return column
    indices = column.categories()[1]
    used = np.flatnonzero(np.bincount(indices + 1, minlength=len(column.labels) + 1)[1:])
    labels, lookup = (
        tuple(column.labels[n] for n in used.tolist()),
        np.full(len(column.labels) + 1, np.nan),
    )
    may_be_numeric = labels and (column.flaw or column.role is ColumnRole.NAME)
    if may_be_numeric and not are_codes(labels) and None not in map(typed_number, labels):
        lookup[used] = np.array([typed_number(label) for label in labels], dtype=float)
        return Column(column.name, lookup[indices])
    lookup[used] = np.arange(len(used))
    return replace(
        column, cells=lookup[indices], labels=labels, notice=column.flaw and column.notice
    )
