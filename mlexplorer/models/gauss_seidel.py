"""Thousands of sweeps of coordinate descent in a few matrix products.

While no weight changes its sign, a sweep is a Gauss-Seidel step, which is linear: (w, 1) becomes
M·(w, 1). So Mᵏ makes the next k sweeps from the last k in one product, and k doubles.
"""

from functools import lru_cache

import numpy as np

from mlexplorer.models.arrays import Floats
from mlexplorer.models.penalized import Penalty, SquaredLoss

_KEPT_SIGNS = 20  # enough for the runs of a sparsity table, which take turns


def sweeps_with_fixed_signs(
    loss: SquaredLoss, start: Floats, penalty: Penalty, strength: float, count: int
) -> Floats:
    """The two rows of `start`, then the next `count` sweeps, or those before a sign changes."""
    threshold = strength / 2 if penalty == "l1" else 0
    signs, n = np.sign(start[1]), loss.size
    powers, to_rho = _sweep_matrices(
        loss, tuple(signs.tolist()), threshold, strength - 2 * threshold
    )

    path = np.empty((n + 1, count + 2))  # a column (w, 1) for each sweep
    path[:n, :2], path[n, :2] = start.T, 1
    for doubling in range(count.bit_length()):
        if doubling == len(powers):
            powers.append(powers[-1] @ powers[-1])
        k = 2**doubling
        new = min(k, count + 1 - k)
        np.matmul(powers[doubling], path[:, 1 : 1 + new], out=path[:, 1 + k : 1 + k + new])

    valid = ((path[:n, 2:] > 0) == (signs[:, None] > 0)).all(axis=0)
    if len(to_rho):
        valid &= (np.abs(to_rho @ path[:, 1:-1]) <= threshold).all(axis=0)
    return path[:n, : 2 + (count if valid.all() else valid.argmin())].T


@lru_cache(maxsize=_KEPT_SIGNS)
def _sweep_matrices(
    loss: SquaredLoss, sign_list: tuple[float, ...], threshold: float, ridge: float
) -> tuple[list[Floats], Floats]:
    """[M], to which M², M⁴, … are added as needed, and the matrix that gives the other weights' ρ.

    With L and U the triangles of ΦᵀΦ, a sweep from w to v has ρ = Φᵀ(y − ȳ) − Lv − Uw. An active
    weight becomes (ρ − threshold·sign)/(‖φ‖² + ridge), and another stays 0 while |ρ| ≤ threshold.
    """
    signs, n = np.array(sign_list), loss.size
    active, lower = signs[:, None] != 0, np.tril(loss.gram, -1)
    known = np.column_stack([-lower.T, loss.moments - threshold * signs])
    m, diagonal = np.eye(n + 1), np.diag(loss.squared_lengths + ridge)
    m[:n] = active * np.linalg.solve(diagonal + active * lower, active * known)
    return [m], (known - lower @ m[:n])[signs == 0]
