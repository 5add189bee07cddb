"""Kohonen's rule on many columns, without a pass over all the weights for each sample.

When a unit moves the fraction a of its way to x, Stewart's theorem gives its squared distance to
any other sample y: ‖w′ − y‖² = (1 − a)‖w − y‖² + a‖x − y‖² − a(1 − a)‖w − x‖². So the samples
still take turns, and the weights catch up with a batch of them in one product.
"""

from collections.abc import Callable

import numpy as np

from mlexplorer.models.arrays import Floats

_BATCH = 64


def train_in_batches(
    weights: Floats, samples: Floats, fractions: Callable[[int, int], Floats]
) -> Floats:
    """`fractions(n, winner)` is how far each unit moves toward sample n, if that unit wins it."""
    center = weights.mean(axis=0)  # data far from 0 would lose its digits in the squares
    w = weights - center
    for first in range(0, len(samples), _BATCH):
        x = samples[first : first + _BATCH] - center
        to_units, to_samples = _squared_distances(x, w), _squared_distances(x, x)
        moves = np.empty((len(x), len(w)))
        for n, own in enumerate(to_units):
            a = moves[n] = fractions(first + n, int(own.argmin()))
            later = to_units[n + 1 :]
            later += a * (to_samples[n + 1 :, n, None] - later - (1 - a) * own)
        kept = np.cumprod(1 - moves[::-1], axis=0)[::-1]  # of a weight, from each sample on
        moves[:-1] *= kept[1:]
        w *= kept[0, :, None]
        w += moves.T @ x
    return w + center


def _squared_distances(x: Floats, y: Floats) -> Floats:
    return np.vecdot(x, x)[:, None] - 2 * (x @ y.T) + np.vecdot(y, y)
