"""ISTA's live arithmetic, presets and goals."""

from operator import mul

import numpy as np

from mlexplorer import api as ml
from mlexplorer.topics.ista.experiment import IstaFrame
from mlexplorer.topics.ista.settings import IstaSettings

_STEP = ml.Tex(r"u = w - \eta\, g")
_SHRINK = ml.Tex(r"w = \mathrm{sign}(u)\,\max(|u| - \lambda\eta, 0)")


def arithmetic(s: IstaSettings, frame: IstaFrame) -> ml.Arithmetic:
    n, data, amount = s.weight - 1, frame.data, s.lambda_ * s.eta
    before, stepped, after = frame.before[n], frame.stepped[n], frame.after[n]
    gradient = -data.loss.negative_gradient(frame.before)[n]
    step = ml.worked(
        "= {} − {} · {}", lambda w, eta, g: w - eta * g, before, s.eta, gradient, least=4
    )
    lines: list[ml.Line] = [
        (ml.Tex(r"g = 2\phi^\top(\Phi w - (y - \bar y))"), f"= {ml.number(gradient, 4)}"),
        (_STEP, step) if frame.iteration else (_STEP,),
        (ml.Tex(r"\lambda\eta"), ml.worked("= {} · {}", mul, s.lambda_, s.eta, least=4)),
        (_SHRINK,),
    ]
    if frame.iteration and frame.shrunk:
        lines[-1] += (
            ml.worked(
                "= −max({} − {}, 0)" if stepped < 0 else "= max({} − {}, 0)",
                lambda size, cut: np.sign(stepped) * max(size - cut, 0),
                abs(stepped),
                amount,
                result=after,
            ),
        )
    unscaled, _ = data.scaling.in_data_units(frame.weights, 0)
    figures = (
        (ml.number(unscaled[n]), "in data units"),
        (ml.number(frame.safe_eta), "safe η"),
        (ml.number(s.lambda_ / (2 * len(data.y)), 2), "alpha = λ/2n"),
    )
    return ml.Arithmetic(f"The weight of {data.labels[n]}", tuple(lines), figures)


PRESETS = {
    "Both weights stay nonzero": ml.Scene("ista", {"lambda": 0.01, "noise": 0.4}),
    "Small steps": ml.Scene("ista", {"eta": 0.05}, ml.END),
    "Too large a step": ml.Scene("ista", {"eta": 0.7}, 12),
    "Twelve weights": ml.Scene("ista", {"source": "sparse", "lambda": 1.5}),
    "A long, flat valley": ml.Scene(
        "ista", {"source": "sine", "degree": 2, "lambda": 1, "iterations": 400}, ml.END
    ),
    "A penguin’s mass": ml.Scene("ista", {"source": "penguins"}, ml.END),
}

GOALS: tuple[ml.Goal[IstaSettings, IstaFrame], ...] = (
    ml.Goal(
        "Find a λ at which no weight ever leaves 0.",
        ml.Scene("ista", step=ml.END),
        lambda s, frame: bool(frame.ending and frame.stepped.any() and not frame.after.any()),
        solution=({"lambda": 20},),
        hint="Drag the threshold until it is wider than the first gradient step.",
        insight=(
            "The first gradient step ends within λη of 0, so the soft threshold undoes it. The "
            "optimum is w = 0."
        ),
    ),
    ml.Goal(
        "Use a larger η than the safe one, and converge in fewer than 10 iterations.",
        ml.Scene("ista", {"eta": 0.02}, ml.END),
        lambda s, frame: (
            frame.ending is ml.StopReason.CONVERGED
            and frame.iteration < 10
            and s.tolerance <= 1e-6
            and bool(frame.after.any())
            and s.eta > 1.01 * frame.safe_eta
        ),
        solution=({"eta": 0.45},),
        hint="Try a value between the safe η and twice the safe η.",
        insight=(
            "η changes the path, but not the optimum, because the threshold λη grows with the "
            "step size."
        ),
    ),
    ml.Goal(
        "Make it fail: raise η until J rises.",
        ml.Scene("ista", step=ml.END),
        lambda s, frame: frame.rose_at is not None,
        solution=({"eta": 0.8},),
        hint="Try three times the safe η.",
        insight=(
            "Such a long step overshoots the minimum, and ends at a higher J. That can happen "
            "only above twice the safe η."
        ),
        shows_failure=True,
    ),
)
