"""Typed or pasted cells become a table, just as those of a file do."""

from collections.abc import Mapping, Sequence

from mlexplorer.data.default_roles import with_default_roles
from mlexplorer.data.layout import Layout
from mlexplorer.data.reading.columns import Coded, Source, typed_column
from mlexplorer.data.reading.header import column_names
from mlexplorer.data.reading.numbers import shared_mark
from mlexplorer.data.roles import ColumnRole
from mlexplorer.data.table import Table


def table_of_cells(
    name: str,
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    roles: Mapping[str, ColumnRole] | None = None,
) -> Table:
    """Each row has a cell for each heading. Columns that `roles` does not name get the default."""
    cells = [[row[n].strip() for row in rows] for n in range(len(header))]
    source = Source(name, range(1, len(rows) + 1), Layout("comma"), shared_mark(cells))
    named = zip(column_names(header), cells, strict=True)
    columns = [typed_column(heading, Coded.of(texts), source) for heading, texts in named]
    return Table(name=name, columns=with_default_roles(columns, roles, any(header)))
