"""Puts columns in different units on one scale."""

import numpy as np

from mlexplorer.models.arrays import Floats
from mlexplorer.models.blocks import summed_in_blocks


def z_scores(
    values: Floats, ddof: int = 0, out: Floats | None = None
) -> tuple[Floats, Floats, Floats]:
    """z = (x − mean)/sd for each column of (n, d), with the means and sds.

    The variance divides by n − ddof. A constant column becomes 0. `out` may be `values` itself.
    """
    varies = np.ptp(values, axis=0) > 0
    center = np.where(varies, values.mean(axis=0), values[0])
    z = np.subtract(values, center, out=out)
    squares = summed_in_blocks(lambda x: np.square(x).sum(axis=0), z, width=z.shape[1])
    scale = np.where(varies, np.sqrt(squares / max(len(z) - ddof, 1)), 1)
    z /= scale
    return z, center, scale
