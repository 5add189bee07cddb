"""The shipped sample files; assets/CREDITS.md says whose they are."""

import csv
from functools import cache

from mlexplorer.assets import asset
from mlexplorer.data.baskets import Baskets
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.files import kind_of, read_file
from mlexplorer.data.layout import Layout


@cache
def sample(file_name: str, wanted: tuple[str, ...] = ()) -> Dataset:
    """They load on the window's thread, so without pandas. Being clean, they need none."""
    path = asset("samples") / file_name
    if path.suffix != ".csv":
        return read_file(path, wanted, Layout(encoding="utf-8"))
    rows = list(csv.reader(path.read_text("utf-8").splitlines()))
    if kind_of(path, wanted) == Baskets.KIND:
        return Baskets.of(path.name, rows)
    from mlexplorer.data.reading.cells import table_of_cells

    header, *rows = ([("" if cell == "NA" else cell) for cell in row] for row in rows)
    return table_of_cells(path.name, header, rows)
