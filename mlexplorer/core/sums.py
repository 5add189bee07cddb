"""A long sum as it is written in a topic's arithmetic."""

import numpy as np

from mlexplorer.core.wording import operand
from mlexplorer.models.arrays import Floats


def sum_of_products(first: Floats, second: Floats, most: int = 4) -> str:
    """a·b + c·d + …: all the terms in order, or if there are more than `most`, the largest."""
    shown = np.arange(len(first))
    if len(first) > most:
        shown = np.argsort(-np.abs(first * second), kind="stable")[: most - 1]
    terms = [f"{operand(first[n])}·{operand(second[n])}" for n in shown]
    return " + ".join(terms + ["…"] * (len(first) > most)) or "0"
