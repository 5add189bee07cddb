"""EM in half-steps. Several initializations run side by side, and the most likely one is shown."""

from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.data.room import LARGE_CELLS
from mlexplorer.families.clouds.parts import (
    ClusteringFrame,
    central_index,
    chosen_index,
)
from mlexplorer.families.clouds.settings import cell_count, cloud_features, cloud_plane
from mlexplorer.models import gmm, kmeans
from mlexplorer.models.gmm import Mixture
from mlexplorer.topics.gmm.settings import MixtureSettings
from mlexplorer.topics.gmm.typed_start import typed_mixture

MAX_ITERATIONS = 2000
SURE = 0.9  # a point with no responsibility this high counts as shared
STARTED, EXPECTED, MAXIMIZED, PLACED = range(4)
_KEPT_BYTES = 80_000_000


@dataclass(frozen=True, eq=False)
class Run:
    mixture: Mixture
    basis: Mixture  # the mixture that the last E step used
    collapsed: ml.Bools
    gain: float = np.inf  # of the last iteration


@dataclass(frozen=True, eq=False)
class Race:
    runs: tuple[Run, ...]
    likelihoods: ml.Floats  # (steps, runs)
    action: int
    rounds: int = 0
    placed_at: tuple[int, ...] = ()

    @property
    def leader(self) -> int:
        return int(self.likelihoods[-1].argmax())

    @property
    def settled(self) -> bool:
        return self.action == EXPECTED and all(run.gain < gmm.TOLERANCE for run in self.runs)

    @property
    def algorithm_line(self) -> int:
        return (
            3 if self.settled else {STARTED: 1, EXPECTED: 2, PLACED: 2, MAXIMIZED: 4}[self.action]
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class EmFrame(ClusteringFrame):
    race: Race
    responsibilities: ml.Floats | None  # once there has been an E step
    chosen: int
    chosen_logs: ml.Floats  # ln πⱼN(x | μⱼ, Σⱼ) in the mixture that gave the responsibilities
    sampled: ml.Floats  # new points, as drawn
    sampled_from: ml.Ints
    in_data_units: Mixture

    @property
    def run(self) -> Run:
        return self.race.runs[self.race.leader]

    @property
    def log_likelihood(self) -> float:
        return float(self.race.likelihoods[-1].max())

    @property
    def assignments(self) -> ml.Ints | None:
        return None if self.responsibilities is None else self.responsibilities.argmax(axis=1)


def is_heavy(s: MixtureSettings) -> bool:
    """Spare components take hundreds of iterations to settle."""
    return cell_count(s) > 4000 or s.k * s.restarts > 3 or len(s.columns) > 10


def possible_k(points: ml.Floats, k: int) -> int:
    """k, or the number of distinct points if that is less."""
    return len(np.unique(kmeans.random_start(points, k, np.random.default_rng(0)), axis=0))


def mixture_notices(features: ml.Features, collapsed: ml.Bools, k: int) -> tuple[str, ...]:
    notices = list(features.notices)
    if (fitted := len(collapsed)) < k:
        notices.append(f"The data has {ml.count(fitted, 'distinct point')}, so k = {fitted}.")
    if names := [str(j + 1) for j in np.flatnonzero(collapsed)]:
        who = f"Components {ml.listing(names)} have" if names[1:] else f"Component {names[0]} has"
        notices.append(
            f"{who} collapsed onto points with no variance in some direction. That variance is "
            "held at a floor, or the likelihood would grow without limit."
        )
    return tuple(notices)


class Em(ml.SteppedTimeline[MixtureSettings, Race, EmFrame]):
    advances_at_random = False

    def __init__(self, s: MixtureSettings) -> None:
        super().__init__(s, cap=2 * MAX_ITERATIONS)
        self._features = cloud_features(s)
        values = self._features.values  # the other order is quicker, where there is room for a copy
        self._points = np.asfortranarray(values) if values.size <= LARGE_CELLS else values
        self._floor, self._k = gmm.variance_floor(self._points), possible_k(self._points, s.k)
        self._central = central_index(self._points)
        room = _KEPT_BYTES // (8 * s.k * len(self._points))
        self._kept: deque[tuple[Mixture, tuple[ml.Floats, float]]]
        self._kept = deque(maxlen=max(2, min(2 * s.restarts, room)))

    def start(self, s: MixtureSettings, rng: np.random.Generator) -> Race:
        streams = np.random.default_rng([s.seed, s.attempt]).spawn(s.restarts)
        starts = (gmm.start(self._points, self._k, stream, s.covariance) for stream in streams)
        rows = given_rows(s)
        mixtures = list(starts) if rows is None else [self._checked(rows, s)]
        runs = tuple(Run(each, each, np.zeros(len(each.weights), bool)) for each in mixtures)
        return Race(runs, np.array([[self._e_step(each)[1] for each in mixtures]]), STARTED)

    def advance(self, state: Race, s: MixtureSettings, rng: np.random.Generator) -> Race:
        runs, likelihoods = list(state.runs), state.likelihoods[-1].copy()
        for n, run in enumerate(runs):
            if state.action != EXPECTED:
                runs[n] = Run(run.mixture, run.mixture, run.collapsed, run.gain)
            elif run.gain >= gmm.TOLERANCE:
                r, before = self._e_step(run.mixture)
                mixture, collapsed = gmm.m_step(self._points, r, s.covariance, self._floor)
                likelihoods[n] = self._e_step(mixture)[1]
                runs[n] = Run(mixture, run.mixture, collapsed, likelihoods[n] - before)
        action = MAXIMIZED if state.action == EXPECTED else EXPECTED
        history = np.concatenate([state.likelihoods, [likelihoods]])
        iterations = state.rounds + (action == MAXIMIZED)
        return Race(tuple(runs), history, action, iterations, state.placed_at)

    def adjust(self, state: Race, s: MixtureSettings, changed: frozenset[str]) -> Race:
        if not s.placed:
            return state
        mixture, past = self._checked(np.array(s.placed), s), state.likelihoods[:-1].max(axis=1)
        history = np.append(past, self._e_step(mixture)[1])[:, None]
        run = Run(mixture, mixture, np.zeros(len(mixture.weights), bool))
        return Race((run,), history, PLACED, state.rounds, (*state.placed_at, len(past)))

    def ending(self, state: Race, s: MixtureSettings) -> ml.StopReason | None:
        return ml.StopReason.CONVERGED if state.settled else None

    def describe(
        self, state: Race, step: int, s: MixtureSettings, ending: ml.StopReason | None
    ) -> EmFrame:
        run, plane = state.runs[state.leader], cloud_plane(s)
        responsibilities = None if state.action == STARTED else self._e_step(run.basis)[0]
        default = self._central
        if responsibilities is not None and state.settled:
            default = int(responsibilities.max(axis=1).argmin())
        chosen = chosen_index(self._features, s.point, default)
        scale = self._features.scale
        sampled, sources = gmm.sample(run.mixture, s.new_points, np.random.default_rng([s.seed, 5]))
        wanted = s.k if self._k < s.k else 0
        return EmFrame(
            caption=_caption(state, responsibilities, ending),
            next_step="M step" if state.action == EXPECTED else "E step",
            algorithm_lines=(state.algorithm_line,),
            notices=mixture_notices(self._features, run.collapsed, wanted),
            plane=plane,
            race=state,
            responsibilities=responsibilities,
            chosen=chosen,
            chosen_logs=gmm.log_joint(self._points[[chosen]], run.basis)[0],
            sampled=plane.project(sampled),
            sampled_from=sources,
            in_data_units=run.mixture._replace(
                means=self._features.in_data_units(run.mixture.means),
                covariances=run.mixture.covariances * np.outer(scale, scale),
            ),
        )

    def _e_step(self, mixture: Mixture) -> tuple[ml.Floats, float]:
        """Scoring a mixture gives the responsibilities that its next iteration needs."""
        for known, result in self._kept:
            if known is mixture:
                return result
        self._kept.append((mixture, gmm.e_step(self._points, mixture)))
        return self._kept[-1][1]

    def _checked(self, rows: ml.Floats, s: MixtureSettings) -> Mixture:
        width = self._points.shape[1]
        reach = np.sqrt(self._floor) * 1e7 + np.abs(self._points[0])
        if rows[:, 0].min() <= 0 or np.any(np.abs(rows[:, 1 : 1 + width]) > 1e30 * reach):
            raise ml.Problem("Components need weights above 0, and means near the data.")
        mixture = from_rows(rows, width, s.covariance, self._floor)
        try:
            np.linalg.cholesky(mixture.covariances)
        except np.linalg.LinAlgError:
            raise ml.Problem("A placed component is too thin for its length. Undo that.") from None
        return mixture


def given_rows(s: MixtureSettings) -> ml.Floats | None:
    """The initial mixture, if it was placed or typed."""
    if s.placed:
        return np.array(s.placed)
    return as_rows(typed_mixture(s, cloud_features(s))) if isinstance(s.start, tuple) else None


def from_rows(rows: ml.Floats, columns: int, shape: gmm.Shape, floor: ml.Floats) -> Mixture:
    """Each row holds a component's weight, its mean, and its covariance row by row."""
    weights, covariances = rows[:, 0], rows[:, 1 + columns :].reshape(-1, columns, columns)
    covariances, _ = gmm.constrained(covariances, shape, floor)
    return Mixture(weights / weights.sum(), rows[:, 1 : 1 + columns], covariances)


def as_rows(mixture: Mixture) -> ml.Floats:
    """A mixture in the form of the `placed` setting."""
    weights, means, covariances = mixture
    return np.column_stack([weights, means, covariances.reshape(len(weights), -1)])


def _caption(state: Race, responsibilities: ml.Floats | None, ending: ml.StopReason | None) -> str:
    k, value = len(state.runs[state.leader].collapsed), ml.fixed(state.likelihoods[-1].max(), 4)
    lead = f" Initialization {state.leader + 1} of {len(state.runs)} is best." * (
        len(state.runs) > 1
    )
    mean = "mean log-likelihood per point"
    if responsibilities is None:
        return f"EM starts with {ml.count(k, 'Gaussian')}. The {mean} is {value}.{lead}"
    if state.action == PLACED:
        return f"With the components in new places, the {mean} is {value}."
    if ending := ml.StopReason.CONVERGED if state.settled else ending:
        iterations = ml.count(state.rounds, "iteration")
        return f"After {iterations}, the {mean} is {value}. {ending.sentence}{lead}"
    if state.action == MAXIMIZED:
        gain = ml.number(max(state.likelihoods[-1].max() - state.likelihoods[-2].max(), 0), 2)
        return f"The M step raised the {mean} by {gain}, to {value}.{lead}"
    unsure = ml.count(int(np.sum(responsibilities.max(axis=1) < SURE)), "point")
    return f"The E step found the responsibilities. For {unsure}, none reaches {SURE}.{lead}"


def results(s: MixtureSettings, frame: EmFrame) -> dict[str, Any]:
    weights, means, covariances = frame.in_data_units
    parameters = gmm.parameter_count(len(weights), means.shape[1], s.covariance)
    return {
        "log_likelihood": frame.log_likelihood,
        "bic": gmm.bic(frame.log_likelihood, frame.rows, parameters),
        "weights": weights,
        "means": means,
        "covariances": covariances,
        "collapsed": np.flatnonzero(frame.run.collapsed) + 1,
        "converged": frame.race.settled,
        "log_likelihood_by_step": frame.race.likelihoods.max(axis=1),
    }
