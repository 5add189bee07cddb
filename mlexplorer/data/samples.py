"""The shipped sample files; assets/CREDITS.md says whose they are."""

from functools import cache

from mlexplorer.assets import asset
from mlexplorer.data.dataset import Dataset
from mlexplorer.data.files import read_file


@cache
def sample(file_name: str, wanted: tuple[str, ...] = ()) -> Dataset:
    return read_file(asset("samples") / file_name, wanted)
