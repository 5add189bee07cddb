"""Lloyd's two half-steps as a timeline, for points and for pixels alike."""

from dataclasses import dataclass

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import kmeans
from mlexplorer.topics.kmeans.settings import KMeansSettings

MAX_ITERATIONS = 500
STARTED, ASSIGNED, MOVED, PLACED = range(4)


@dataclass(frozen=True, eq=False)
class Progress:
    trail: ml.Floats  # (places, k, columns): the centroids since they were last set
    labels: ml.Ints  # −1 before the first assignment
    changed: int  # points that changed cluster in the last assignment
    inertias: ml.Floats  # by step; NaN before the first assignment
    actions: ml.Ints  # by step

    @property
    def centroids(self) -> ml.Floats:
        return self.trail[-1]

    @property
    def action(self) -> int:
        return int(self.actions[-1])

    @property
    def sizes(self) -> ml.Ints:
        return np.bincount(self.labels + 1, minlength=len(self.centroids) + 1)[1:]

    @property
    def settled(self) -> bool:
        return self.action == ASSIGNED and self.changed == 0

    @property
    def algorithm_line(self) -> int:
        return 3 if self.settled else {STARTED: 1, ASSIGNED: 2, PLACED: 2, MOVED: 4}[self.action]

    @property
    def iterations(self) -> int:
        return int(np.sum(self.actions == MOVED))

    def next_step(self, noun: str) -> str:
        return f"Assign {noun}s" if self.action in (STARTED, MOVED) else "Update centroids"


class Lloyd(ml.SteppedTimeline[KMeansSettings, Progress, ml.FrameT]):
    pace, advances_at_random = 1.5, False

    def __init__(self, s: KMeansSettings, points: ml.Floats, k: int) -> None:
        super().__init__(s, cap=2 * MAX_ITERATIONS)
        self.points, self.k = np.ascontiguousarray(points, float), k

    def start(self, s: KMeansSettings, rng: np.random.Generator) -> Progress:
        unassigned = np.full(len(self.points), -1, np.int16)
        centroids = self.first_centroids(s)
        return Progress(centroids[None], unassigned, 0, np.array([np.nan]), np.array([STARTED]))

    def first_centroids(self, s: KMeansSettings) -> ml.Floats:
        return drawn_centroids(self.points, s.start, self.k, s.seed, s.attempt)

    def advance(self, state: Progress, s: KMeansSettings, rng: np.random.Generator) -> Progress:
        trail, labels, changed = state.trail, state.labels, state.changed
        if state.action in (STARTED, MOVED):
            action, labels = ASSIGNED, self._assign(state.centroids)
            changed = int(np.count_nonzero(labels != state.labels))
        else:
            action, centroids = MOVED, kmeans.move(self.points, labels, state.centroids)
            trail = np.concatenate([trail, [centroids]])
        inertia = kmeans.squared_errors(self.points, labels, trail[-1]).sum()
        inertias, actions = np.append(state.inertias, inertia), np.append(state.actions, action)
        return Progress(trail, labels, changed, inertias, actions)

    def adjust(self, state: Progress, s: KMeansSettings, changed: frozenset[str]) -> Progress:
        if not s.placed:
            return state
        centroids = np.array(s.placed)
        labels = self._assign(centroids)
        inertia = kmeans.squared_errors(self.points, labels, centroids).sum()
        inertias = np.append(state.inertias[:-1], inertia)
        return Progress(centroids[None], labels, 0, inertias, np.append(state.actions[:-1], PLACED))

    def _assign(self, centroids: ml.Floats) -> ml.Ints:
        return kmeans.assign(self.points, centroids).astype(np.int16)  # every step keeps its labels

    def ending(self, state: Progress, s: KMeansSettings) -> ml.StopReason | None:
        return ml.StopReason.CONVERGED if state.settled else None

    def notices(self, state: Progress, thing: str) -> tuple[str, ...]:
        notices, k = [], len(state.centroids)
        if k < self.k and PLACED not in state.actions:
            verb = "is" if k == 1 else "are"
            notices.append(f"There {verb} only {ml.count(k, thing)}, so k = {k}.")
        empty = [str(j + 1) for j in np.flatnonzero(state.sizes == 0)]
        if empty and state.action != STARTED:
            names = ml.listing(empty)
            notices.append(
                f"Cluster {empty[0]} is empty: it has no mean, so its centroid stays where it is."
                if len(empty) == 1
                else f"Clusters {names} are empty, so their centroids stay where they are."
            )
        return tuple(notices)


def drawn_centroids(
    points: ml.Floats, method: object, k: int, seed: int, attempt: int
) -> ml.Floats:
    """Fewer than k, if there are fewer distinct points."""
    draw = kmeans.random_start if method == "random" else kmeans.plus_plus_start
    drawn = draw(points, k, np.random.default_rng([seed, attempt]))
    return np.array(list(dict.fromkeys(map(tuple, drawn))))


def caption(state: Progress, ending: ml.StopReason | None, noun: str = "point") -> str:
    k, inertia = len(state.centroids), ml.number(state.inertias[-1], 5)
    if state.action == STARTED:
        return f"The run starts with {ml.count(k, 'centroid')}. No {noun} has a cluster yet."
    if state.action == PLACED:
        return f"With {ml.count(k, 'centroid')} in new places, the inertia is {inertia}."
    iterations = ml.count(state.iterations, "iteration")
    if state.settled:  # one line in a small window, where a notice may stand below it
        return f"It converged in {iterations}: no {noun} changed. The inertia is {inertia}."
    if ending:
        return f"After {iterations}, the inertia is {inertia}. {ending.sentence}"
    if np.isnan(state.inertias[-2]):
        return f"Each {noun} was assigned to its nearest centroid. The inertia is {inertia}."
    change = f"The inertia went from {ml.number(state.inertias[-2], 5)} to {inertia}."
    if state.action == ASSIGNED:
        return f"{ml.count(state.changed, noun)} changed to a nearer centroid. {change}"
    farthest = np.linalg.norm(state.trail[-1] - state.trail[-2], axis=1).max()
    return f"Each centroid moved to its cluster’s mean, by up to {ml.number(farthest)}. {change}"
