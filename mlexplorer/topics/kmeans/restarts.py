"""Whether another initialization ends lower than the run that is shown."""

from typing import NamedTuple

from mlexplorer import api as ml
from mlexplorer.data.room import table_cache
from mlexplorer.models import kmeans
from mlexplorer.topics.kmeans.lloyd import drawn_centroids
from mlexplorer.topics.kmeans.settings import KMeansSettings

OTHERS = 5
MOST_ROWS = 1000  # that the others are fitted to, so that they take a moment on any table
_WORTH_SAYING = 0.99  # of the shown inertia


class Restart(NamedTuple):
    inertia: float  # of all the rows
    edit: ml.Edit  # that shows it


def better_restart(
    features: ml.Features, s: KMeansSettings, k: int, inertia: float
) -> Restart | None:
    method = s.start if isinstance(s.start, str) else "k-means++"
    best = _best_other(features, method, k, s.seed, s.attempt)
    return best if best.inertia < _WORTH_SAYING * inertia else None


@table_cache(maxsize=1)
def _best_other(features: ml.Features, method: str, k: int, seed: int, shown: int) -> Restart:
    points, sample = features.values, features.sampled(MOST_ROWS, seed).values
    fits = {
        attempt: kmeans.fit(sample, drawn_centroids(sample, method, k, seed, attempt))
        for attempt in [n for n in range(1, OTHERS + 2) if n != shown][:OTHERS]
    }
    attempt, best = min(fits.items(), key=lambda pair: pair[1].inertia)
    if len(sample) == len(points):
        return Restart(best.inertia, {"start": method, "k": k, "attempt": attempt, "step": ml.END})
    # That number would draw other centroids from all the rows, so these are placed instead.
    errors = kmeans.squared_errors(points, kmeans.assign(points, best.centroids), best.centroids)
    return Restart(float(errors.sum()), {"placed": best.centroids, "step": ml.END})
