"""An iteration of EM with full covariances in two matrix products, for points with few columns.

With u = (1, x), component j's mean of uuᵀ is a matrix S that holds its mean and its covariance:
det S = det Σ, and uᵀS⁻¹u = 1 + (x − μ)ᵀΣ⁻¹(x − μ). So both steps are linear in the products uuᵀ.
"""

import numpy as np

from mlexplorer.models.arrays import Floats

MOST_COLUMNS = 6
_WORST_CONDITION = 1e6  # which leaves ten digits, and keeps every variance above gmm's floor
_LEAST_LOG, _LEAST_DENSITY = -200.0, 1e-60  # e⁻²⁰⁰ is nothing beside such a density


class Moments:
    def __init__(self, points: Floats, spreads: Floats) -> None:
        """`spreads` are the columns' standard deviations, in which all is measured."""
        n, d = points.shape
        u = np.vstack([np.ones(n), ((points - points.mean(axis=0)) / spreads).T])
        self._size, self._products = d + 1, (u[:, None] * u).reshape(-1, n)
        self._most_precision = _WORST_CONDITION / (d * np.square(u).sum(axis=0).max())
        self._constant = (1 - d * np.log(2 * np.pi)) / 2 - np.log(n)
        self._log_unit = np.log(spreads).sum()

    def iterated(self, responsibilities: Floats) -> tuple[Floats, Floats] | None:
        """`gmm.e_step` after `gmm.m_step`, or None if a thin component would lose digits here."""
        *stack, n, k = responsibilities.shape
        sums = responsibilities.mT.reshape(-1, n) @ self._products.T
        sizes = sums[:, :1]
        moments = (sums / sizes).reshape(-1, self._size, self._size)
        determinants = np.linalg.det(moments)
        if not determinants.min() > 0:
            return None
        coefficients = np.linalg.inv(moments).reshape(sums.shape)
        if not np.abs(coefficients).max() < self._most_precision:
            return None
        coefficients *= -0.5
        coefficients[:, 0] += np.log(sizes[:, 0] / np.sqrt(determinants)) + self._constant
        terms = (coefficients @ self._products).reshape(*stack, k, n)  # ln πⱼN(xᵢ | μⱼ, Σⱼ)
        np.exp(np.maximum(terms, _LEAST_LOG, out=terms), out=terms)
        densities = terms.sum(axis=-2, keepdims=True)
        if densities.min() < _LEAST_DENSITY:
            return None
        terms *= 1 / densities
        return terms.mT, np.log(densities).sum(axis=(-2, -1)) / n - self._log_unit
