"""CSV files become tables."""

import csv
import io

import chardet
import numpy as np

from mlexplorer.data.table import Column, Table
from mlexplorer.problem import Problem

MISSING = {"", "na", "n/a", "nan", "inf", "+inf", "-inf", "?"}


def read_table(content: bytes, name: str) -> Table:
    encoding = chardet.detect(content)["encoding"]
    if encoding is None:
        raise Problem(f"{name} is not a table. Save it as CSV.")
    try:
        rows = [row for row in csv.reader(io.StringIO(content.decode(encoding), newline="")) if row]
    except (csv.Error, UnicodeError) as error:
        raise Problem(f"{name} cannot be read as CSV: {error}.") from error
    if len(rows) < 2 or any(len(row) != len(rows[0]) for row in rows):
        raise Problem(f"{name} needs a header and rows with as many values, separated by commas.")
    columns = (_column(title.strip(), cells) for title, *cells in zip(*rows, strict=True))
    return Table(name=name, columns=tuple(columns))


def _column(name: str, cells: list[str]) -> Column:
    words = [None if cell.strip().casefold() in MISSING else cell.strip() for cell in cells]
    try:
        return Column(name, np.array(words, dtype=float))
    except ValueError:
        labels = tuple(sorted({word for word in words if word}))
        index = {label: position for position, label in enumerate(labels)}
        return Column(name, np.array([index.get(word or "") for word in words], float), labels)
