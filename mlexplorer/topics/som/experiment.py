"""A step is an epoch, or one third of a sample in slow motion: BMU, neighborhood, update."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import som
from mlexplorer.models.agreement import adjusted_rand_index, contingency, purity
from mlexplorer.models.som import Cooling
from mlexplorer.topics.som.inputs import inputs_of
from mlexplorer.topics.som.settings import SomSettings, shape_of

_NO_DATA = np.array([[-1.0, -1.0], [1.0, 1.0]])  # gives an empty canvas a grid around the origin


class Move(Enum):
    """What a step does, as the Next button names it."""

    START = "Start"
    MATCH = "Find the BMU"
    NEIGHBORHOOD = "Neighborhood"
    UPDATE = "Update"
    EPOCH = "Train an epoch"


_ALGORITHM_LINES = {
    Move.START: (1,),
    Move.MATCH: (2,),
    Move.NEIGHBORHOOD: (3,),
    Move.UPDATE: (4,),
    Move.EPOCH: (2, 3, 4, 5),
}


@dataclass(frozen=True, eq=False)
class Net:
    weights: ml.Floats  # (units, dimensions)
    errors: ml.Floats  # (epochs + 1, 2): quantization and topographic, by epoch
    cooling: Cooling
    step: int = 0
    sample: int = 0  # the row in slow motion
    before: ml.Floats | None = None  # the weights before its update
    pace: tuple[float, float] = (1.0, 1.0)  # the σ and η of that update


@dataclass(frozen=True, eq=False)
class SampleUpdate:
    """One sample's update."""

    sample: ml.Floats
    place: ml.Floats  # its place in the plane
    winner: int
    before: ml.Floats
    before_xy: ml.Floats
    neighborhood: ml.Floats  # each unit's h


@dataclass(frozen=True, eq=False, kw_only=True)
class SomFrame(ml.Frame):
    moves: tuple[Move, ...]  # of all steps so far, from 0
    weights: ml.Floats
    in_data_units: ml.Floats
    unit_xy: ml.Floats  # in the plane that is drawn
    row_xy: ml.Floats
    plane_names: tuple[str, ...]
    points: ml.Points | None
    numbers: ml.Ints  # of the rows
    winners: ml.Ints  # each row's best-matching unit
    distances: ml.Floats  # to that unit
    u_matrix: ml.Floats
    errors: ml.Floats  # by epoch; the last are the present ones
    cooling: Cooling
    radius: float
    rate: float
    slow: SampleUpdate | None

    @property
    def move(self) -> Move:
        return self.moves[-1]

    @property
    def epoch(self) -> int:
        return len(self.errors) - 1


class SomTimeline(ml.SteppedTimeline[SomSettings, Net, SomFrame]):
    looks_ahead = False

    def __init__(self, s: SomSettings) -> None:
        self._inputs, self._squared = inputs_of(s), som.lattice(*shape_of(s))
        self._x = self._inputs.rows.values
        self._plan = _plan(s, s.epochs)
        super().__init__(s, cap=len(self._plan) - 1 if len(self._x) else 0)
        self.pace = max(2, s.epochs / 15)

    def schedule(
        self, changes: Mapping[int, ml.MidwayChange], earlier: Any, shared_until: int
    ) -> None:
        for step, (s, changed) in sorted(changes.items()):
            if "epochs" in changed and step <= self.cap and len(self._x):
                over = self._plan[: step + 1].count(Move.EPOCH)
                self._plan = _plan(self._initial, max(s.epochs, over + 1))
                self.last = self.cap = len(self._plan) - 1
        super().schedule(changes, earlier, shared_until)

    def start(self, s: SomSettings, rng: np.random.Generator) -> Net:
        rows, columns = shape_of(s)
        if isinstance(s.start, tuple):
            weights = np.array(s.start)
            if weights.shape != (rows * columns, 2):
                raise ml.Problem(
                    f"The map has {rows * columns} units. Type a place (x, y) for each, or choose "
                    "another initialization."
                )
        elif s.start == "random" and len(self._x):
            weights = som.random_start(self._x, rows * columns, rng)
        else:
            weights = som.ordered_start(self._x if len(self._x) else _NO_DATA, rows, columns)
        return Net(weights, self._errors(weights)[None], Cooling(s.epochs))

    def advance(self, state: Net, s: SomSettings, rng: np.random.Generator) -> Net:
        move, epoch, x = self._plan[state.step + 1], len(state.errors) - 1, self._x
        state = replace(state, step=state.step + 1, before=None)
        if move is Move.MATCH:
            return replace(state, sample=int(rng.integers(len(x))))
        if move is Move.NEIGHBORHOOD:
            return state
        samples = x[[state.sample]] if move is Move.UPDATE else x[rng.permutation(len(x))]
        done = state.cooling.at(epoch + np.arange(len(samples)) / len(x))
        radii, rates = som.schedule(s.radius, s.rate, done)
        weights = som.train(state.weights, self._squared, samples, radii, rates)
        if move is Move.UPDATE:
            state = replace(state, before=state.weights, pace=(radii[0], rates[0]))
        earlier = state.errors[:-1] if move is Move.UPDATE else state.errors
        return replace(state, weights=weights, errors=np.vstack([earlier, self._errors(weights)]))

    def adjust(self, state: Net, s: SomSettings, changed: frozenset[str]) -> Net:
        if "epochs" not in changed:
            return state
        return replace(state, cooling=state.cooling.changed(len(state.errors) - 1, s.epochs))

    def describe(
        self, state: Net, step: int, s: SomSettings, ending: ml.StopReason | None
    ) -> SomFrame:
        inputs, x, move = self._inputs, self._x, self._plan[step]
        done = np.array(state.cooling.at(len(state.errors) - 1))
        radius, rate = state.pace if move is Move.UPDATE else som.schedule(s.radius, s.rate, done)
        slow = None if move in (Move.START, Move.EPOCH) else self._slow(state, float(radius))
        winners = som.two_nearest(state.weights, x)[0] if len(x) else np.empty(0, np.intp)
        frame = SomFrame(
            caption="",
            next_step=self._plan[min(step + 1, len(self._plan) - 1)].value,
            notices=inputs.rows.notices,
            algorithm_lines=_ALGORITHM_LINES[move],
            moves=tuple(self._plan[: step + 1]),
            weights=state.weights,
            in_data_units=inputs.rows.in_data_units(state.weights),
            unit_xy=inputs.in_plane(state.weights),
            row_xy=inputs.in_plane(x),
            plane_names=inputs.rows.names if x.shape[1] == 2 else ("PC1", "PC2"),
            points=inputs.points,
            numbers=inputs.rows.numbers,
            winners=winners,
            distances=np.linalg.norm(x - state.weights[winners], axis=1),
            u_matrix=som.u_matrix(state.weights, self._squared),
            errors=state.errors,
            cooling=state.cooling,
            radius=float(radius),
            rate=float(rate),
            slow=slow,
        )
        return replace(frame, caption=_caption(frame, s))

    def _slow(self, state: Net, radius: float) -> SampleUpdate:
        sample, in_plane = self._x[state.sample], self._inputs.in_plane
        before = state.weights if state.before is None else state.before
        winner = som.best_matching_unit(before, sample)
        neighborhood = som.neighborhood(self._squared[winner], radius)
        return SampleUpdate(
            sample, in_plane(sample[None])[0], winner, before, in_plane(before), neighborhood
        )

    def _errors(self, weights: ml.Floats) -> ml.Floats:
        return np.array(som.errors(weights, self._squared, self._x) if len(self._x) else (0.0, 0.0))


def _plan(s: SomSettings, epochs: int) -> list[Move]:
    plan = [Move.START, *[Move.EPOCH] * epochs]
    if s.slow_after <= epochs:
        slow = [Move.MATCH, Move.NEIGHBORHOOD, Move.UPDATE] * s.slow_samples
        plan[s.slow_after + 1 : s.slow_after + 1] = slow
    return plan


def results(s: SomSettings, frame: SomFrame) -> dict[str, Any]:
    shape = shape_of(s)
    return {
        "quantization_error": frame.errors[-1, 0],
        "topographic_error": frame.errors[-1, 1],
        "epochs": frame.epoch,
        "rows_used": len(frame.numbers),
        "weights": frame.in_data_units.reshape(*shape, -1),
        "u_matrix": frame.u_matrix.reshape(shape),
        "hits": np.bincount(frame.winners, minlength=len(frame.weights)).reshape(shape),
        **agreement(s, frame),
    }


def agreement(s: SomSettings, frame: SomFrame) -> dict[str, float]:
    """With the rows' classes, if they have some. Each unit counts as a cluster."""
    if s.part == "table":
        classes, names = ml.classes_of(s.data, s.label, frame.numbers)
    elif (points := frame.points) and points.labels is not None:
        classes, names = points.labels[np.isin(points.rows, frame.numbers)], points.label_names
    else:
        return {}
    counts = contingency(frame.winners, classes, (len(frame.weights), len(names)))
    if not counts.any():
        return {}
    return {"purity": purity(counts), "adjusted_rand_index": adjusted_rand_index(counts)}


def row_results(s: SomSettings, frame: SomFrame) -> ml.RowResults:
    row, column = np.divmod(frame.winners, shape_of(s)[1])
    place = {"BMU row": row + 1, "BMU column": column + 1}
    unit = place if s.shape == "grid" else {"BMU": column + 1}
    return ml.RowResults(frame.numbers, {**unit, "distance to BMU": frame.distances})


def unit_name(unit: int, s: SomSettings) -> str:
    row, column = divmod(unit, shape_of(s)[1])
    return f"unit {column + 1}" if s.shape == "chain" else f"unit ({row + 1}, {column + 1})"


def _caption(frame: SomFrame, s: SomSettings) -> str:
    (quantization, topographic), slow = frame.errors[-1], frame.slow
    errors = (
        f"The quantization error is {ml.number(quantization)}, and the topographic error is "
        f"{ml.percent(topographic, 1)}."
    )
    if not len(frame.numbers):
        return ml.NO_POINTS
    if slow is None and frame.move is Move.START:
        return f"The {len(frame.weights)} units have not seen a sample yet. {errors}"
    if slow is None:
        end = " Training is over." * (frame.epoch == frame.cooling.epochs)
        return f"After epoch {frame.epoch}, σ is {ml.number(frame.radius)}. {errors}{end}"
    distance = float(np.linalg.norm(slow.sample - slow.before[slow.winner]))
    if frame.move is Move.MATCH:
        name = unit_name(slow.winner, s)
        return f"The sample’s best-matching unit (BMU) is {name}, {ml.number(distance)} away."
    if frame.move is Move.NEIGHBORHOOD:
        near = ml.count(int(np.count_nonzero(slow.neighborhood > 0.5)) - 1, "other unit")
        sigma = ml.number(frame.radius)
        return f"With σ = {sigma} on the lattice, the neighborhood h is above ½ for {near}."
    return (
        f"The BMU moves by {ml.number(frame.rate * distance)}, which is "
        f"{ml.percent(frame.rate)} of its distance to the sample."
    )
