"""A table's images as rows of ink levels, with every third one held out."""

import math
from dataclasses import dataclass

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.pixels.digits import SMALLEST_SIDE, pixel_columns

FULL_INK = 16  # a pixel's level runs from 0, blank, to this
_LONGEST_SIDE = 28
_FEWEST_ROWS, _MOST_ROWS = 6, 2000


@dataclass(frozen=True, eq=False)
class DigitRows:
    side: int
    pool: ml.Floats  # to train on
    held_out: ml.Floats
    held_out_numbers: ml.Ints  # their rows, from 1
    notices: tuple[str, ...]


@table_cache(maxsize=2)
def digit_rows(table: ml.Table) -> DigitRows:
    pixels = pixel_columns(table.numeric_names)
    if not 0 < (side := math.isqrt(len(pixels))) <= _LONGEST_SIDE:
        raise ml.Problem(
            "This needs an image in each row: columns named like p00 or pixel17 that fill a "
            f"square, {SMALLEST_SIDE} to {_LONGEST_SIDE} pixels wide."
        )
    used = ml.Features.from_table(table, pixels).sampled(_MOST_ROWS, 0)
    low, high = used.values.min(), used.values.max()
    if len(used.values) < _FEWEST_ROWS or low == high:
        raise ml.Problem(f"This needs at least {_FEWEST_ROWS} images that are not all one gray.")
    rows, held = FULL_INK * (used.values - low) / (high - low), np.arange(len(used.values)) % 3 == 0
    scaled = (
        [f"The pixels are scaled to run from 0 to {FULL_INK}."] if low or high != FULL_INK else []
    )
    return DigitRows(side, rows[~held], rows[held], used.numbers[held], (*used.notices, *scaled))
