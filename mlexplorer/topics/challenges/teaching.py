"""The six experiments' live arithmetic, presets and goals."""

from operator import add, sub

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import gmm
from mlexplorer.topics.challenges.curves import TRIALS, CurveFrame
from mlexplorer.topics.challenges.missing import FillFrame
from mlexplorer.topics.challenges.pictures import NewFrame, ScoreFrame
from mlexplorer.topics.challenges.settings import ChallengeSettings
from mlexplorer.topics.challenges.unlabeled import LabelFrame
from mlexplorer.topics.challenges.verdict import VerdictFrame


def less_arithmetic(s: ChallengeSettings, frame: CurveFrame) -> ml.Arithmetic:
    size = len(frame.points)
    lines: list[ml.Line] = [
        (ml.Tex(r"J = \Vert y - b - \Phi w \Vert^2 + \lambda \Vert w \Vert^2"),),
        (ml.Tex(r"\lambda"), f"= {ml.number(s.lambda_)}, and 0 in the baseline"),
        (f"Errors are medians of {TRIALS} training sets.",),
    ]
    if size <= s.degree:
        lines.append(("With too few points, the baseline is the fit of minimum norm.",))
    return _judged(f"{s.degree + 1} weights from {size} points", lines, frame)


def related_arithmetic(s: ChallengeSettings, frame: CurveFrame) -> ml.Arithmetic:
    assert frame.wanted is not None and frame.anchor is not None
    to_zero, to_old = np.sum(frame.wanted**2), np.sum((frame.wanted - frame.anchor) ** 2)
    lines: list[ml.Line] = [
        (ml.Tex(r"J = \Vert y - \Phi w \Vert^2 + \lambda \Vert w - w_0 \Vert^2"),),
        (ml.Tex(r"\Vert w^* - w_0 \Vert^2"), f"= {ml.number(float(to_old))}"),
        (ml.Tex(r"\Vert w^* - 0 \Vert^2"), f"= {ml.number(float(to_zero))}"),
        (f"Errors are means of {TRIALS} training sets.",),
    ]
    return _judged("Is w₀ or 0 nearer the true weights?", lines, frame)


def unlabeled_arithmetic(s: ChallengeSettings, frame: LabelFrame) -> ml.Arithmetic:
    n = frame.rows.nearest_row(s.point)
    logs = gmm.log_joint(frame.rows.values[[n]], frame.mixtures[1])
    joint, best = np.exp(np.maximum(logs[0], -700)), int(logs.argmax())

    lines: list[ml.Line] = [
        (ml.Tex(r"r_j = \pi_j N_j(x) / p(x)"),),
        (ml.Tex("r"), f"= {ml.quotient(joint[best], joint.sum())}"),
        (f"Most likely: {frame.rows.label_names[best]}",),
    ]
    if frame.shown[n] >= 0:
        lines.append((f"It is labeled, so it stays in {frame.rows.label_names[frame.shown[n]]}.",))
    return _judged(f"Point {frame.rows.numbers[n]:,}", lines, frame)


def generating_arithmetic(s: ChallengeSettings, frame: NewFrame) -> ml.Arithmetic:
    n = s.sample - 1
    squares = float(np.sum((frame.new[n] - frame.nearest[n]) ** 2))
    means = float(frame.to_training.mean()), float(frame.real_to_training.mean() or 1)
    lines: list[ml.Line] = [
        (ml.Tex(r"\Vert x - x_{\text{seen}} \Vert"), "= " + ml.worked("√{}", np.sqrt, squares)),
        (ml.Tex(r"\Vert x - x_{\text{unseen}} \Vert"), f"= {ml.number(frame.to_held_out[n])}"),
        (f"novelty = {ml.quotient(*means, decimals=2)}",),
    ]
    return _judged(f"New image {s.sample}, and all new images", lines, frame)


def likely_arithmetic(s: ChallengeSettings, frame: ScoreFrame) -> ml.Arithmetic:
    inside, rest = frame.terms
    lines: list[ml.Line] = [
        (ml.Tex(r"\ln p(x) = \ln p(z) + \ln p(e)"),),
        ("= " + ml.worked("{} + {}", add, inside, rest, digits=4),),
        (f"{ml.percent(frame.rank)} of real images score lower.",),
    ]
    return _judged("Your drawing", lines, frame)


def missing_arithmetic(s: ChallengeSettings, frame: FillFrame) -> ml.Arithmetic:
    lines: list[ml.Line] = [(ml.Tex(r"\hat{x} = \mu + V V^T (x - \mu)"),)]
    if frame.erased.any():
        true, mean, filled = frame.patches[:, frame.erased][:, 0]
        for name, value in ("mean", mean), ("low rank", filled):
            lines.append((f"{name}:", ml.worked("{} − {}", sub, value, true)))
    return _judged("The first erased cell’s error", lines, frame)


def _judged(heading: str, lines: list[ml.Line], frame: VerdictFrame) -> ml.Arithmetic:
    baseline, method = map(frame.verdict.written, (frame.verdict.baseline, frame.verdict.method))
    return ml.Arithmetic(heading, tuple(lines), ((baseline, "baseline"), (method, "method")))


def _scene(part: str, step: int | None = None, **settings: object) -> ml.Scene:
    return ml.Scene("challenges", {"part": part, **settings}, step)


PRESETS = {
    "A prior that is too strong": ml.Scene("challenges", {"lambda": 10}, 9),
    "Three labeled penguins": _scene("unlabeled", cloud="penguins", labels=1),
    "Transfer hurts": _scene("related", 13),
    "A model that only copies": _scene("generating", examples=20),
    "Faded digits seem likelier": _scene("likely", impostors="faded"),
    "Gaps in a table": _scene("missing", source="penguins"),
}

GOALS = (
    ml.Goal[ChallengeSettings, CurveFrame](
        "Find a prior so strong that it doubles the test error with 70 points or more.",
        _scene("less", 9),
        lambda s, frame: (
            len(frame.points) >= 70 and frame.verdict.method > 2 * frame.verdict.baseline
        ),
        solution=({"lambda": 10},),
        insight="A prior far from the truth adds bias, and it takes much data to outweigh it.",
        hint="Raise the regularization strength λ.",
    ),
    ml.Goal[ChallengeSettings, CurveFrame](
        "Make it fail: widen the angle between the tasks until transfer hurts.",
        _scene("related", 0),
        lambda s, frame: frame.verdict.gain < 0,
        solution=({"step": 9},),
        insight="Beyond about 60°, the old weights are farther from the truth than 0 is.",
        hint="Press Next, or drag the line to the right.",
        shows_failure=True,
    ),
    ml.Goal[ChallengeSettings, NewFrame](
        "Make the model copy: bring its novelty below 0.3.",
        _scene("generating", 3),
        lambda s, frame: frame.novelty < 0.3,
        solution=({"examples": 20},),
        insight="With a Gaussian for each image the samples look perfect, and nothing is new.",
        hint="Use as few training images as there are Gaussians.",
        shows_failure=True,
    ),
    ml.Goal[ChallengeSettings, ScoreFrame](
        "Draw something that is less likely than every real digit.",
        _scene("likely", 3),
        lambda s, frame: frame.rank == 0,
        solution=({"drawing": [16] * 64},),
        insight="What the principal components cannot reconstruct lowers ln p by its square.",
        hint="Draw in the corners, where no digit has ink.",
    ),
    ml.Goal[ChallengeSettings, LabelFrame](
        "Raise the accuracy above that of the labels alone.",
        _scene("unlabeled", 0),
        lambda s, frame: frame.verdict.gain > 0,
        solution=({"step": 20},),
        insight="The unlabeled points show each class’s shape, which a few labels cannot.",
        hint="Press Play to run EM.",
    ),
    ml.Goal[ChallengeSettings, FillFrame](
        "Fill the erased cells with an error 20% below that of the column means.",
        _scene("missing", 3, rank=1),
        lambda s, frame: frame.verdict.method < 0.8 * frame.verdict.baseline,
        solution=({"rank": 10}, {"step": 8}),
        insight="Pixels are correlated, so the known ones say much about the erased ones.",
        hint="One principal component is too few to describe a digit. Use more, and refill.",
    ),
)
