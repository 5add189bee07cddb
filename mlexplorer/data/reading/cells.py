"""Typed or pasted cells become a table, just as those of a file do."""

from collections.abc import Mapping, Sequence

from mlexplorer.data.default_roles import with_default_roles
from mlexplorer.data.layout import Layout
from mlexplorer.data.reading.columns import Coded, typed_columns
from mlexplorer.data.reading.header import column_names
from mlexplorer.data.roles import ColumnRole
from mlexplorer.data.table import Table


def table_of_cells(
    name: str,
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    roles: Mapping[str, ColumnRole] | None = None,
) -> Table:
    """Each row has a cell for each heading. Columns that `roles` does not name get the default."""
    cells = (Coded.of(row[n] for row in rows) for n in range(len(header)))
    lines = range(1, len(rows) + 1)
    columns, _ = typed_columns(column_names(header), cells, name, lines, Layout("comma"))
    return Table(name=name, columns=with_default_roles(columns, roles, any(header)))
