"""NMF's live arithmetic, presets and goals."""

import numpy as np

from mlexplorer import api as ml
from mlexplorer.topics.nmf.experiment import PartsFrame
from mlexplorer.topics.nmf.settings import NmfSettings

_TRAINED = 25  # iterations, after which the random start has faded


def arithmetic(s: NmfSettings, frame: PartsFrame) -> ml.Arithmetic:
    w, h = frame.factors.weights[frame.chosen], frame.factors.parts
    row, rebuilt = frame.row, w @ h
    column, k = int((row * rebuilt).argmax()), int(frame.amounts.argmax())
    numerator, denominator = float(row @ h[k]), float(rebuilt @ h[k])
    terms = w * h[:, column]
    used = terms > 1e-7 * terms.sum()
    weights, entries = w[used], h[used, column]
    lines: list[ml.Line] = [
        (ml.Tex(r"\hat{x} = \sum w_k h_k"), f"at “{frame.names[column]}”:"),
        (ml.worked_sum(weights, entries, most=3, result=rebuilt[column]),),
        ("The row itself has", ml.Tex("x"), f"= {ml.number(row[column])}"),
    ]
    if denominator > 0:
        ratio = ml.quotient(numerator, denominator, decimals=4)
        lines += [
            (f"Next, part {k + 1}’s weight is multiplied by",),
            (ml.Tex(r"(x \cdot h_k) / (\hat{x} \cdot h_k)"), f"= {ratio}"),
        ]
    figures = (
        (ml.percent(frame.errors[-1], 1), "NMF’s error"),
        (ml.percent(frame.pca_error, 1), "PCA’s error"),
        (ml.percent(float(np.mean(frame.parts < 0.01))), "near 0 in H"),
    )
    return ml.Arithmetic(f"The sum for {frame.row_name}", tuple(lines), figures)


def _topics_of(s: NmfSettings, frame: PartsFrame) -> list[int]:
    """Where three of the sample's words weigh most, once training has had time to tell."""
    if s.documents != "short" or len(frame.errors) <= _TRAINED:
        return []
    return [int(frame.parts[:, frame.names.index(w)].argmax()) for w in ("moon", "flour", "ball")]


_TEXT = {"part": "text"}

PRESETS = {
    "Strokes of digits": ml.Scene("nmf", {"rank": 16}),
    "Few parts are whole digits": ml.Scene("nmf", {"rank": 6}),
    "Many parts are dots": ml.Scene("nmf", {"rank": 49}),
    "From the random start": ml.Scene("nmf", {"rank": 16, "iterations": 100}, 0),
    "Two kinds of penguin body": ml.Scene("nmf", {"source": "penguins", "rank": 2}),
    "Sky, kitchen and sport": ml.Scene("nmf", _TEXT | {"rank": 3}),
}

GOALS: tuple[ml.Goal[NmfSettings, PartsFrame], ...] = (
    ml.Goal(
        "Bring the digits’ error below 20%.",
        ml.Scene("nmf", {"rank": 6}),
        lambda s, frame: s.source == "digits" and frame.errors[-1] < 0.2,
        solution=({"rank": 30},),
        hint="Raise the rank, and play to the end.",
        insight="More parts fit better, but they shrink toward single pixels and explain less.",
    ),
    ml.Goal(
        "Find a document in which a second topic makes up over 15%.",
        ml.Scene("nmf", _TEXT),
        lambda s, frame: (
            len(frame.errors) > _TRAINED
            and sum(map(bool, frame.amounts > 0.15 * frame.amounts.sum())) >= 2
        ),
        solution=({"row": 11},),
        hint="Go through the documents with “Chosen row”, and watch the bars.",
        insight="Unlike a cluster, a topic need not have a whole document: each one is a mixture.",
    ),
    ml.Goal(
        "Make it fail: get the documents’ “moon”, “flour” and “ball” into only two topics.",
        ml.Scene("nmf", _TEXT),
        lambda s, frame: len(set(_topics_of(s, frame))) == 2,
        solution=({"rank": 2, "step": ml.END},),
        hint="The rank is the number of topics.",
        insight="NMF cannot tell how many topics there are. With too few, it merges or drops one.",
        shows_failure=True,
    ),
)
