"""Where own data came from, so that it can be read again in another way."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from mlexplorer.data import files
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.layout import FOUND, Layout
from mlexplorer.storage.datasets import identified


@dataclass(frozen=True)
class Origin:
    """Files, or pasted `content`. The first of the `wanted` kinds that fits is read."""

    name: str
    wanted: tuple[str, ...]
    paths: tuple[Path, ...] = ()
    content: bytes = b""
    layout: Layout = FOUND

    @property
    def has_cells(self) -> bool:
        if not self.paths:
            return self.wanted[0] in files.IN_CELLS
        return len(self.paths) == 1 and files.kind_of(self.paths[0], self.wanted) in files.IN_CELLS

    def read(self) -> Dataset:
        if self.paths:
            return identified(files.read_files(self.paths, self.wanted, self.layout))
        return identified(files.read_content(self.content, self.name, self.wanted[0], self.layout))

    def first_rows(self) -> tuple[Layout, list[tuple[int, list[str]]]]:
        """The cells as they stand, by line, for a file that could not be understood."""
        from mlexplorer.data.reading.formats import read_grid

        content = files.cell_bytes(self.paths[0]) if self.paths else self.content
        grid = read_grid(content, self.name, self.layout)
        return grid.layout, [(row.line, row.cells[:100]) for row in islice(grid.rows(), 200)]
