"""A mixture for every k, scored by BIC."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds.parts import ClusteringFrame
from mlexplorer.families.clouds.settings import cloud_features, cloud_plane
from mlexplorer.models import gmm
from mlexplorer.topics.gmm.experiment import mixture_notices, possible_k
from mlexplorer.topics.gmm.settings import MOST_SCANNED, MixtureSettings

MOST_ROWS = 5000
SCAN_TOLERANCE = 1e-4  # spare components creep for hundreds of iterations, and gain next to nothing
MAX_ITERATIONS, TRIAL_ITERATIONS = 600, 4


@dataclass(frozen=True, eq=False, kw_only=True)
class BicFrame(ClusteringFrame):
    fitted_rows: int
    likelihoods: ml.Floats  # for k = 1, 2, …; NaN where there is none (yet)
    parameters: ml.Ints
    bics: ml.Floats
    collapsed: ml.Bools
    mixture: gmm.Mixture | None  # for the k shown, once it is fitted
    responsibilities: ml.Floats | None
    best_k: int | None

    @property
    def assignments(self) -> ml.Ints | None:
        return None if self.responsibilities is None else self.responsibilities.argmax(axis=1)


def _best_k(bics: ml.Floats, collapsed: ml.Bools) -> int | None:
    """A collapsed fit owes its likelihood to the floor, so it only counts if all are."""
    sound = np.where(collapsed, np.nan, bics)
    scores = bics if np.isnan(sound).all() else sound
    return None if np.isnan(scores).all() else int(np.nanargmin(scores)) + 1


class Scan(ml.Timeline[MixtureSettings, BicFrame]):
    def __init__(self, s: MixtureSettings) -> None:
        self._s, self._all = s, cloud_features(s)
        self._sample = self._all.sampled(MOST_ROWS, s.seed)
        self._most = possible_k(self._sample.values, MOST_SCANNED)
        self._fits: list[gmm.Fit] = []

    def prepare(self) -> Iterator[float]:
        points, shape = self._sample.values, self._s.covariance
        ks = range(1, self._most + 1)
        streams = np.random.default_rng([self._s.seed, 1]).spawn(self._s.restarts)
        drawn = [gmm.starts(points, ks, rng, shape) for rng in streams]
        for k in ks:
            starts = list(map(next, drawn))
            # Random starts often miss two small neighbors; splitting the last fit finds them.
            if splits := [gmm.split(self._fits[-1].mixture, j) for j in range(k - 1)]:
                starts.append((yield from self._best(splits, TRIAL_ITERATIONS, -np.inf)).mixture)
            self._fits.append((yield from self._best(starts, MAX_ITERATIONS, SCAN_TOLERANCE)))

    def _best(
        self, starts: list[gmm.Mixture], iterations: int, tolerance: float
    ) -> Generator[float, None, gmm.Fit]:
        fits: dict[int, gmm.Fit] = {}
        points, shape = self._sample.values, self._s.covariance
        for ended in gmm.fit_together(points, starts, shape, iterations, tolerance):
            fits |= ended
            yield len(self._fits) / self._most
        return gmm.best([fits[n] for n in sorted(fits)])

    def frame(self, step: int, s: MixtureSettings) -> BicFrame:
        rows, columns = self._sample.values.shape
        likelihoods, collapsed = np.full(MOST_SCANNED, np.nan), np.zeros(MOST_SCANNED, bool)
        for n, fit in enumerate(self._fits):
            likelihoods[n], collapsed[n] = fit.log_likelihood, fit.collapsed.any()
        ks = range(1, MOST_SCANNED + 1)
        parameters = np.array([gmm.parameter_count(k, columns, s.covariance) for k in ks])
        bics = np.array([gmm.bic(likelihoods[k - 1], rows, parameters[k - 1]) for k in ks])
        k, best = min(s.shown_k, self._most), _best_k(bics, collapsed)
        caption, notices = f"Fitting k = {len(self._fits) + 1}…", self._sample.notices
        mixture = responsibilities = None
        if best and k <= len(self._fits):
            mixture = self._fits[k - 1].mixture
            responsibilities = gmm.e_step(self._all.values, mixture)[0]
            notices = mixture_notices(self._sample, self._fits[k - 1].collapsed, s.shown_k)
            bic, lowest = ml.fixed(bics[k - 1], 1), ml.fixed(bics[best - 1], 1)
            caption = f"k = {k} has {parameters[k - 1]:,} parameters and BIC {bic}"
            other = f". The lowest BIC is {lowest}, at k = {best}."
            caption += ", the lowest of any k." if k == best else other
        return BicFrame(
            caption=caption,
            notices=notices,
            plane=cloud_plane(s),
            fitted_rows=rows,
            likelihoods=likelihoods,
            parameters=parameters,
            bics=bics,
            best_k=best,
            collapsed=collapsed,
            mixture=mixture,
            responsibilities=responsibilities,
        )


def results(s: MixtureSettings, frame: BicFrame) -> dict[str, Any]:
    return {
        "bic_by_k": frame.bics,
        "log_likelihood_by_k": frame.likelihoods,
        "best_k": frame.best_k,
    }
