"""word2vec's live arithmetic, presets and goals."""

from math import exp
from operator import mul

import numpy as np

from mlexplorer import api as ml
from mlexplorer.topics.word2vec.experiment import TrainingFrame
from mlexplorer.topics.word2vec.one_update import UpdateFrame
from mlexplorer.topics.word2vec.settings import Word2vecSettings
from mlexplorer.topics.word2vec.sliding import WindowFrame

_HIGHEST_SCORE = 700  # exp overflows soon after
_COSINE = ml.Tex(r"\cos = \frac{a \cdot b}{\Vert a\Vert\,\Vert b\Vert}")


def cosine_arithmetic(s: Word2vecSettings, frame: TrainingFrame) -> ml.Arithmetic:
    around = frame.around
    other = around.nearest[0][0] if around.nearest else around.word
    guess, numbers = ml.Tex(r"\text{guessing} = (1 + k)\ln 2"), f"{1 + s.negatives} · ln 2"
    if frame.uses_softmax:
        guess, numbers = ml.Tex(r"\text{guessing} = \ln V"), f"ln {frame.vocabulary_size:,}"
    lines = (
        (_COSINE, f"= {ml.cosine(*around.cosine_terms)}"),
        ("loss of", guess, f"= {numbers} = {ml.number(frame.untrained_loss)}"),
    )
    figures = (f"{frame.vocabulary_size:,}", "words, V"), (str(s.dimensions), "dimensions")
    return ml.Arithmetic(f"a = “{around.word}”, b = “{other}”", lines, figures)


def pair_arithmetic(s: Word2vecSettings, frame: WindowFrame) -> ml.Arithmetic:
    (left, right), new = frame.sides, frame.new
    lines = (
        (ml.Tex(r"\text{context}"), f"= {left} on the left + {right} on the right"),
        (ml.Tex(r"\text{pairs}"), f"= {frame.made - new:,} + {new} = {frame.made:,}"),
    )
    figures = (f"{frame.made:,}", "pairs so far"), (f"{frame.total:,}", "in all")
    return ml.Arithmetic("This window", lines, figures)


def update_arithmetic(s: Word2vecSettings, frame: UpdateFrame) -> ml.Arithmetic:
    h, u, p = frame.h[0], frame.u[0, 0], frame.predictions[0, 0]
    score = ml.worked(
        " + ".join(["{}·{}"] * len(h)),
        lambda *terms: sum(map(mul, terms[::2], terms[1::2])),
        *np.column_stack([u, h]).ravel(),
        decimals=2,
        least=2,
    )
    z = min(max(frame.score, -_HIGHEST_SCORE), _HIGHEST_SCORE)
    if frame.uses_softmax:
        value = ml.worked("exp({}) / {}", lambda a, b: exp(a) / b, z, frame.total or 1, result=p)
        probability: ml.Line = ml.Tex(r"p = \frac{\exp z}{\sum \exp z_j}"), f"= {value}"
    else:
        value = ml.worked("1 / (1 + exp({}))", lambda a: 1 / (1 + exp(a)), -z, result=p)
        probability = ml.Tex(r"p = \frac{1}{1 + \exp(-z)}"), f"= {value}"
    terms, after = (u[0], s.learning_rate, p - 1, h[0]), frame.u[1, 0, 0]
    moved = ml.worked("{} − {} · {} · {}", lambda a, b, c, d: a - b * c * d, *terms, result=after)
    lines = (
        (ml.Tex(r"z = u \cdot h"), f"= {score}"),
        probability,
        (ml.Tex("e = p - 1"), f"= {ml.number(p - 1)}"),
        (ml.Tex(r"u_1 - \eta\, e\, h_1"), f"= {moved}"),
    )
    before, then = (ml.number(each, 2) for each in frame.predictions[:, 0])
    figures = (ml.number(frame.loss), "loss"), (before, "before"), (then, "after")
    return ml.Arithmetic(f"The label, “{frame.outputs[0]}”", lines, figures)


PRESETS = {
    "Before training": ml.Scene("word2vec", {}, 0),
    "King − man + woman": ml.Scene("word2vec"),
    "Puppy − dog + cat": ml.Scene("word2vec", {"word": "puppy", "analogy": "dog puppy cat"}),
    "CBOW": ml.Scene("word2vec", {"model": "cbow"}),
    "A window too narrow": ml.Scene("word2vec", {"window": 1}),
    "CBOW’s pairs": ml.Scene("word2vec", {"part": "pairs", "model": "cbow"}),
}

GOALS = (
    ml.Goal[Word2vecSettings, TrainingFrame](
        "Ask an analogy whose answer is “kitten”.",
        ml.Scene("word2vec"),
        lambda s, frame: dict(frame.around.answers[:1]).get("kitten", 0) > 0.9,
        solution=({"analogy": "dog puppy cat"},),
        insight=(
            "The same context words separate young from old everywhere, so the arrows are parallel."
        ),
        hint="Type an adult, its young, and another adult: a is to b as c is to the answer.",
    ),
    ml.Goal[Word2vecSettings, TrainingFrame](
        "Make it fail: narrow the window until “king” and “queen” have a cosine above 0.99.",
        ml.Scene("word2vec"),
        lambda s, frame: (
            frame.around.word == "king" and dict(frame.around.nearest).get("queen", 0) > 0.99
        ),
        solution=({"window": 1},),
        insight=(
            "“His” and “her” are two words away. A vector learns nothing from outside its window."
        ),
        hint="Keep the word “king”, lower Window, and train to the end.",
        shows_failure=True,
    ),
    ml.Goal[Word2vecSettings, WindowFrame](
        "In Making pairs, get exactly one pair from every word.",
        ml.Scene("word2vec", {"part": "pairs"}),
        lambda s, frame: s.model == "cbow",
        solution=({"model": "cbow"},),
        insight="CBOW averages the whole context into one input, so an epoch has fewer updates.",
        hint="Try the other Method.",
    ),
    ml.Goal[Word2vecSettings, UpdateFrame](
        "In One update, raise the label’s probability from under 0.1 to over 0.5.",
        ml.Scene("word2vec", {"part": "update", "learning_rate": 0.1}, 11),
        lambda s, frame: bool(frame.predictions[0, 0] < 0.1 and frame.predictions[1, 0] > 0.5),
        solution=({"learning_rate": 2},),
        insight=(
            "Such a large step spoils what other pairs taught. Training takes many small steps."
        ),
        hint="The size of an update is proportional to the learning rate.",
    ),
)
