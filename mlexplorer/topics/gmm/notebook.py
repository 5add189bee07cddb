"""Gaussian mixtures as notebooks."""

from typing import TYPE_CHECKING, Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds.notebook import cloud_inputs, sampled_rows
from mlexplorer.models import gmm, standardizing
from mlexplorer.topics.gmm import CHOOSE, EM, choosing
from mlexplorer.topics.gmm.experiment import EmFrame, from_rows, given_rows, possible_k
from mlexplorer.topics.gmm.settings import MixtureSettings

if TYPE_CHECKING:
    import matplotlib.pyplot as plt


def em(
    data: ml.Floats,
    columns: list[str],
    standardize: bool,
    given: ml.Floats | None,
    k: int,
    covariance: gmm.Shape,
    restarts: int,
    seed: int,
    attempt: int,
    step: int,
    changes: ml.Changes,
) -> None:
    if standardize:
        # %% Standardize the columns
        points, center, scale = standardizing.z_scores(data)
    else:
        points = data
    # %% Initialize
    # lesson: Algorithm: EM
    floor, d = gmm.variance_floor(points), points.shape[1]
    if given is not None:
        mixtures = [from_rows(given, d, covariance, floor)]  # step 1
    else:
        k, streams = possible_k(points, k), np.random.default_rng([seed, attempt]).spawn(restarts)
        mixtures = [gmm.start(points, k, rng, covariance) for rng in streams]  # step 1
    # %% Take E and M steps in turn
    # lesson: The formulas
    gains, expects_next = np.full(len(mixtures), np.inf), True
    for half_step in range(1, step + 1):
        if expects_next:
            expected = [gmm.e_step(points, each) for each in mixtures]  # steps 2 and 3
        else:
            for n in np.flatnonzero(gains >= gmm.TOLERANCE):  # the runs that have not converged
                responsibilities, before = expected[n]
                mixtures[n], _ = gmm.m_step(points, responsibilities, covariance, floor)  # step 4
                gains[n] = gmm.e_step(points, mixtures[n])[1] - before
        expects_next = not expects_next
        if changes:
            if changes.get(half_step, {}).get("placed"):  # a component was dragged
                mixtures = [from_rows(np.array(changes[half_step]["placed"]), d, covariance, floor)]
                gains, expects_next = np.array([np.inf]), True
    mixture = max(mixtures, key=lambda each: gmm.e_step(points, each)[1])
    responsibilities, log_likelihood = gmm.e_step(points, mixture)
    # %% The components, at two standard deviations
    angles = np.linspace(0, 2 * np.pi, 100)
    plt.scatter(points[:, 0], points[:, 1], c=responsibilities.argmax(axis=1), s=15)
    for mean, matrix in zip(mixture.means, mixture.covariances, strict=True):
        x, y = 2 * np.linalg.cholesky(matrix[:2, :2]) @ [np.cos(angles), np.sin(angles)]
        plt.plot(mean[0] + x, mean[1] + y, color="red")
    plt.gca().set(xlabel=columns[0], ylabel=columns[1], aspect="equal")
    plt.show()
    # %% The numbers on screen
    ml.check("log_likelihood", log_likelihood)
    ml.check("weights", mixture.weights)
    ml.check("means", mixture.means * scale + center if standardize else mixture.means)
    # %% The same with scikit-learn
    # Both take two more iterations from the mixture above. `GaussianMixture` starts from inverse
    # covariances. It has no floor, and adds `reg_covar` to the variances instead.
    from sklearn.mixture import GaussianMixture

    ours, inverses = (
        gmm.fit(points, mixture, covariance, 2, -np.inf),
        np.linalg.inv(mixture.covariances),
    )
    if covariance == "full":
        kind, precisions = "full", inverses
    elif covariance == "diagonal":
        kind, precisions = "diag", inverses.diagonal(0, 1, 2)
    else:
        kind, precisions = "spherical", inverses[:, 0, 0]
    if not ours.collapsed.any():
        theirs = GaussianMixture(
            len(inverses), covariance_type=kind, reg_covar=0, max_iter=2, tol=1e99
        )
        theirs.set_params(
            weights_init=mixture.weights, means_init=mixture.means, precisions_init=precisions
        )
        assert np.isclose(theirs.fit(points).score(points), ours.log_likelihood)


def em_inputs(s: MixtureSettings, frame: EmFrame) -> dict[str, Any]:
    return cloud_inputs(s) | {"given": given_rows(s)}


def choose(
    data: ml.Floats,
    standardize: bool,
    sample: ml.Ints | None,
    largest_k: int,
    covariance: gmm.Shape,
    restarts: int,
    seed: int,
) -> None:
    points = standardizing.z_scores(data)[0] if standardize else data
    if sample is not None:
        points = points[sample]  # a random sample is fitted, to save time
    # %% Fit a mixture for each k
    # Besides its random initializations, each k also starts from the fit before it, with one
    # component split in two.
    ks, fits = range(1, largest_k + 1), list[gmm.Fit]()
    streams = np.random.default_rng([seed, 1]).spawn(restarts)
    drawn = [list(gmm.starts(points, ks, rng, covariance)) for rng in streams]
    for k in ks:
        starts = [each[k - 1] for each in drawn]
        if k > 1:
            splits = [gmm.split(fits[-1].mixture, j) for j in range(k - 1)]
            tried = [
                gmm.fit(points, each, covariance, choosing.TRIAL_ITERATIONS, -np.inf)
                for each in splits
            ]
            starts.append(gmm.best(tried).mixture)
        limits = choosing.MAX_ITERATIONS, choosing.SCAN_TOLERANCE
        fits.append(gmm.best([gmm.fit(points, each, covariance, *limits) for each in starts]))
    # %% Score each mixture
    # lesson: The formulas
    (n, d), bics = points.shape, []
    for k, fitted in zip(ks, fits, strict=True):
        bics.append(gmm.bic(fitted.log_likelihood, n, gmm.parameter_count(k, d, covariance)))
    plt.plot(ks, bics, "o-")
    plt.gca().set(xlabel="k", ylabel="BIC")
    plt.show()
    # %% The numbers on screen
    ml.check("bic_by_k", bics)
    # %% The same with scikit-learn
    # Its random initializations differ from these, so only k = 1 must give the same BIC.
    from sklearn.mixture import GaussianMixture

    if not fits[0].collapsed.any():
        kind = "diag" if covariance == "diagonal" else covariance
        theirs = GaussianMixture(1, covariance_type=kind, reg_covar=0).fit(points)
        assert np.isclose(theirs.bic(points), bics[0])


def scan_inputs(s: MixtureSettings, frame: choosing.BicFrame) -> dict[str, Any]:
    points = cloud_inputs(s)
    bics, sample = frame.bics[~np.isnan(frame.bics)], sampled_rows(s, choosing.MOST_ROWS)
    return points | {"sample": sample, "largest_k": len(bics), "bic_by_k": bics}


NOTEBOOKS = [ml.Notebook(EM, em, em_inputs), ml.Notebook(CHOOSE, choose, scan_inputs)]
