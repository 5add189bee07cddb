"""The sigmoid as it is written in a topic's arithmetic."""

import numpy as np

from mlexplorer.core.by_hand import worked


def logistic(a: float) -> str:
    return worked("1 / (1 + exp({}))", lambda power: float(np.exp(-np.logaddexp(0, power))), -a)
