"""What does not change as λ moves: both penalties' solutions over the slider's whole range."""

from dataclasses import dataclass

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.regression.settings import DataChoice, regression_of
from mlexplorer.models.lasso import LassoPath, PathSearch
from mlexplorer.models.penalized import Penalty, ridge_path
from mlexplorer.models.polynomial import Polynomials, fit_polynomials


@dataclass(frozen=True, eq=False)
class WeightPaths:
    strengths: ml.Floats
    weights: ml.Floats  # (strengths, weights), for the chosen penalty
    largest: float  # of any weight on the paths
    zero_counts: tuple[tuple[float, int | None, int], ...]  # λ, lasso if certified, ridge
    unpenalized: Polynomials | None  # where Φ holds powers


@table_cache(maxsize=4)
def search_of(choice: DataChoice, least: float) -> PathSearch:
    return PathSearch(regression_of(choice).loss, least)


@table_cache(maxsize=4)
def weight_paths(
    choice: DataChoice,
    path: LassoPath,
    penalty: Penalty,
    shown: tuple[float, float],
    lasso_range: tuple[float, float],
) -> WeightPaths:
    data = regression_of(choice)
    if penalty == "l1":
        knots = path.strengths[(shown[0] <= path.strengths) & (path.strengths <= shown[1])]
        strengths = np.union1d(np.geomspace(*shown, 41), knots)
        paths = path.at(strengths)
    else:
        strengths = np.geomspace(*shown, 49)
        paths = ridge_path(data.loss, strengths)
    first, last = np.rint(np.log10(lasso_range)).astype(int)
    powers = [float(f"1e{power}") for power in range(first, last + 1)]
    optima, shrunk = map(path.solve, powers), ridge_path(data.loss, np.array(powers))
    lasso_zeros = [zeros(each.weights) if each.certified else None for each in optima]
    counts = zip(powers, lasso_zeros, map(zeros, shrunk), strict=True)
    unpenalized = (
        fit_polynomials(data.inputs[:, 0], data.y, choice.degree)[0] if data.points else None
    )
    return WeightPaths(strengths, paths, float(np.abs(paths).max()), tuple(counts), unpenalized)


def zeros(weights: ml.Floats) -> int:
    return int(np.sum(weights == 0))
