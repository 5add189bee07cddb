"""The restricted Boltzmann machine's live arithmetic, presets and goals."""

from operator import add
from typing import Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import rbm
from mlexplorer.topics.rbm.experiment import ERROR, LIKELIHOOD, Move, TrainingFrame
from mlexplorer.topics.rbm.sampling import ChainFrame
from mlexplorer.topics.rbm.settings import DREAMS, RbmSettings


def arithmetic(s: RbmSettings, frame: TrainingFrame) -> ml.Arithmetic:
    state, seen, j = frame.learned, frame.seen, s.unit - 1
    machine, v, h = state.before or state.machine, seen.data[0], seen.hidden[0]
    lines = _unit_lines(machine, v, j)
    if state.move is Move.UPDATE:
        i = int(np.abs(seen.weight_change[:, j]).argmax())
        positive, negative = seen.data_probabilities[0, j], seen.rebuilt_probabilities[0, j]
        terms = state.rate, v[i], positive, seen.rebuilt[0, i], negative
        change = ml.worked("{}·({}·{} − {}·{})", lambda r, a, b, c, d: r * (a * b - c * d), *terms)
        lines += (
            (f"For pixel {i + 1}, at η over the batch size:",),
            (ml.Tex(r"\Delta W_{ij}"), f"= {change}"),
        )
    elif state.move is not Move.VISIBLE:
        parts = -v @ machine.visible_bias, h @ machine.hidden_bias, v @ machine.weights @ h
        total = ml.worked("{} − {} − {}", lambda a, b, c: a - b - c, *map(float, parts))
        lines += ((ml.Tex(r"E = -a \cdot v - b \cdot h - v^T W h"),), (f"= {total}",))
    now = state.history[-1]
    figures = [(f"{state.updates:,}", "updates"), (ml.percent(now[ERROR], 1), "pixel error")]
    if not np.isnan(now[LIKELIHOOD]):
        figures.append((ml.fixed(now[LIKELIHOOD], 2), "mean ln p"))
    return ml.Arithmetic(f"Hidden unit {s.unit}, on this image", lines, tuple(figures))


def chain_arithmetic(s: RbmSettings, frame: ChainFrame) -> ml.Arithmetic:
    machine, v = frame.learned.machine, frame.chain[-1]
    energy, biases = float(rbm.free_energy(machine, v)), float(v @ machine.visible_bias)
    total = "= " + ml.worked("{} − {}", lambda a, b: a - b, -biases, -energy - biases)
    outcome = f"{frame.misses[0]}", "wrong pixels"
    if s.part == "dream":
        outcome = f"{np.sum(frame.misses == 0)} of {DREAMS}", "training images"
    lines = (*_unit_lines(machine, v, s.unit - 1), (ml.Tex("F(v)"), total))
    figures = (f"{frame.sweep}", "sweeps"), outcome
    return ml.Arithmetic(f"Hidden unit {s.unit}, now", lines, figures)


def _unit_lines(machine: rbm.Machine, v: ml.Floats, j: int) -> tuple[ml.Line, ...]:
    bias, match = float(machine.hidden_bias[j]), float(v @ machine.weights[:, j])
    return (
        (ml.Tex(r"b_j + v \cdot W_j"), "= " + ml.worked("{} + {}", add, bias, match)),
        (ml.Tex("p_j"), f"= {ml.logistic(bias + match)}"),
    )


def _repaired(s: RbmSettings, frame: ChainFrame) -> bool:
    return bool(np.sum(frame.chain[0] != frame.page[frame.chosen]) >= 6 and frame.misses[0] <= 1)


PRESETS = {
    "One update in slow motion": ml.Scene("rbm", {"seed": 5}, 4),
    "Strokes of digits": ml.Scene("rbm", {"source": "digits", "updates": 1000}),
    "Repair an image of bars": ml.Scene("rbm", {"part": "repair", "source": "bars", "picture": 11}),
    "Generate digits": ml.Scene("rbm", {"part": "dream", "source": "digits"}),
}

GOALS: tuple[ml.Goal[RbmSettings, Any], ...] = (
    ml.Goal(
        "Step through one update, until the weights change.",
        ml.Scene("rbm", step=0),
        lambda s, frame: frame.learned.move is Move.UPDATE,
        solution=({"step": 4},),
        insight="The update of a weight depends only on the two units that it joins.",
        hint="Press Next four times, and follow the steps of the algorithm.",
    ),
    ml.Goal(
        "Raise the log-likelihood of bars and stripes above −6.",
        ml.Scene("rbm", {"hidden": 2, "updates": 1000}),
        lambda s, frame: s.source == "bars" and frame.likelihood > -6,
        solution=({"hidden": 12},),
        insight="There are 30 different images, and two hidden units have only four states.",
        hint="The model is too small. Give it more hidden units.",
    ),
    ml.Goal(
        "Make it fail: train until the log-likelihood is below that of random pixels.",
        ml.Scene("rbm", step=0),
        lambda s, frame: frame.learned.updates >= 200 and frame.likelihood < frame.chance,
        solution=({"k": 1, "rate": 10}, {"step": 24}),
        insight="Large updates also give wrong images a low energy, and a short chain misses them.",
        shows_failure=True,
        hint="Use the largest learning rate, with one sweep per update.",
    ),
    ml.Goal[RbmSettings, ChainFrame](
        "Repair an image with at least 6 wrong pixels, until at most 1 is wrong.",
        ml.Scene("rbm", {"part": "repair"}, 51),
        _repaired,
        solution=({"step": 59},),
        insight="The known pixels turn on hidden units, and these predict the erased pixels.",
        hint="Each press of Next is one Gibbs sweep.",
    ),
    ml.Goal[RbmSettings, ChainFrame](
        "Run the chains until a third of them show a training image.",
        ml.Scene("rbm", {"part": "dream"}, 76),
        lambda s, frame: bool(np.mean(frame.misses == 0) >= 1 / 3),
        solution=({"step": 136},),
        insight="A chain spends most of its time on images of low free energy.",
        hint="Press Play, and watch the free energy fall.",
    ),
)
