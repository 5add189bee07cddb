"""The black-and-white images that the machine learns."""

from dataclasses import dataclass

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.pixels.digits import pixel_columns
from mlexplorer.topics.rbm.bitmaps import bars_and_stripes
from mlexplorer.topics.rbm.settings import (
    BARS_SIDE,
    RbmSettings,
    is_drawn,
    pad_setting,
    unit_columns,
)

_MOST_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Pictures:
    listed: ml.Floats  # (images, pixels)
    numbers: ml.Ints  # each one's, from 1
    learned: ml.Floats  # those that it trains on
    notices: tuple[str, ...] = ()

    def index_of(self, number: int) -> int:
        return min(int(np.searchsorted(self.numbers, number)), len(self.numbers) - 1)


def pictures_of(s: RbmSettings) -> Pictures:
    if isinstance(s.data, ml.Table):
        return _of_table(s.data, s.seed)
    drawn = getattr(s, pad_setting(s))
    rows = np.array(drawn, dtype=float) if is_drawn(s) else bars_and_stripes(BARS_SIDE)
    numbers = np.arange(len(rows)) + 1
    if not rows.any():
        notice = "Nothing is drawn yet, so it learns the empty image. Draw under Train."
        return Pictures(rows, numbers, rows[:1], (notice,))
    return Pictures(rows, numbers, rows[rows.any(axis=1)] if is_drawn(s) else rows)


@table_cache(maxsize=1)
def _of_table(table: ml.Table, seed: int) -> Pictures:
    features = ml.Features.from_table(table, unit_columns(table))
    used, values = features.sampled(_MOST_ROWS, seed), features.values
    if pixel_columns(table.numeric_names):
        middle = (values.min() + values.max()) / 2
        on = (used.values >= middle) & (middle > values.min())
        notice = f"A pixel counts as on if its level is {ml.number(middle)} or more."
    else:
        on = (used.values > values.mean(axis=0)) & (np.ptp(values, axis=0) > 0)
        notice = "Each feature is a pixel, on where it is above its mean."
    rows = on.astype(float)
    return Pictures(rows, used.numbers, rows, (*used.notices, notice))
