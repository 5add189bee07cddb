"""The cross-validation error along the regularization path."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.families.regression.settings import DataChoice, regression_of
from mlexplorer.models.lasso import PathSearch
from mlexplorer.models.penalized import Penalty, ridge_path
from mlexplorer.models.polynomial import without_rounding
from mlexplorer.models.validation import best_candidate, fold_numbers, path_errors, shuffled

FOLDS = 5
_STRENGTHS = 41


class ValidationCurve(NamedTuple):
    strengths: ml.Floats
    errors: ml.Floats  # the mean over the folds
    folds: int

    @property
    def best(self) -> int:
        return best_candidate(self.errors, prefer_last=True)


class CrossValidation:
    """It is done in slices, so that the fit need not wait. `curve` is None until the last one."""

    def __init__(self, choice: DataChoice, penalty: Penalty, span: tuple[float, float]) -> None:
        self.curve: ValidationCurve | None = None
        self._slices = self._run(choice, penalty, span)

    def follow(self) -> Iterator[float]:
        """Another caller can carry on where one has stopped."""
        while (fraction := next(self._slices, None)) is not None:
            yield fraction

    def _run(
        self, choice: DataChoice, penalty: Penalty, span: tuple[float, float]
    ) -> Iterator[float]:
        data, errors = regression_of(choice), []
        if (count := min(FOLDS, len(data.y))) < 2:
            return
        # Two digits, so that dragging λ can reach each of them.
        strengths = np.array([float(f"{each:.2g}") for each in np.geomspace(*span, _STRENGTHS)])
        folds = shuffled(fold_numbers(len(data.y), count), choice.seed)
        for fold in range(count):
            yield fold / count
            loss, held = (training := data.of_rows(folds != fold)).loss, data.of_rows(folds == fold)
            if penalty == "l1":
                search = PathSearch(loss, strengths[0])
                yield from ((fold + fraction) / count for fraction in search.follow())
            path = search.path.at(strengths) if penalty == "l1" else ridge_path(loss, strengths)
            features = training.scaling.features(held.inputs)
            errors.append(path_errors(features, held.y, training.y.mean(), path))
        self.curve = ValidationCurve(strengths, without_rounding(np.mean(errors, 0), data.y), count)


cross_validation = table_cache(maxsize=4)(CrossValidation)
