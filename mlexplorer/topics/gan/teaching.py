"""The GAN's live arithmetic, presets and goals."""

from operator import add

from mlexplorer import api as ml
from mlexplorer.models import gan
from mlexplorer.topics.gan.experiment import DISTANCE, FAKE_LOSS, REAL_LOSS, GanFrame, Move
from mlexplorer.topics.gan.settings import GanSettings


def arithmetic(s: GanSettings, frame: GanFrame) -> ml.Arithmetic:
    n, now, minimax = s.fake - 1, frame.history[-1], s.loss == "minimax"
    logit = frame.logits[n : n + 1]
    loss = ml.number(gan.generator_loss(logit, minimax))
    real, fake = now[REAL_LOSS], now[FAKE_LOSS]
    lines: tuple[ml.Line, ...] = (
        (ml.Tex("G(z)"), f"= G({_listed(frame.noise[n])}) = {_vector(frame.fakes[n])}"),
        (ml.Tex("D"), f"= {ml.logistic(logit[0])}"),
        (ml.Tex(r"\ell = \ln(1 - D)" if minimax else r"\ell = -\ln D"), f"= {loss}"),
        (ml.Tex(r"-\nabla \ell"), f"= {_vector(frame.negative_gradients[n])}"),
    )
    if not len(frame.target.rows):
        return ml.Arithmetic(f"Fake {s.fake}", lines)
    total = ml.Tex("L_D"), "= " + ml.worked("{} + {}", add, real, fake)
    figures = [(f"{frame.rounds:,}", "iterations"), (ml.number(now[DISTANCE], 2), "Wasserstein")]
    if frame.mode_proportions is not None:
        figures.append((f"{frame.covered} of {len(frame.mode_proportions)}", "modes"))
    return ml.Arithmetic(f"Fake {s.fake}, and all points", (*lines, total), tuple(figures))


def _vector(values: ml.Floats) -> str:
    return f"({_listed(values)})" if len(values) > 1 else _listed(values)


def _listed(values: ml.Floats) -> str:
    return ", ".join(ml.number(value, 2) for value in values)


def _collapsed(s: GanSettings, frame: GanFrame) -> bool:
    both_learn = s.generator_rate > 0 and s.discriminator_rate > 0
    return s.source == "ring" and both_learn and frame.rounds >= 500 and (frame.covered or 0) <= 2


# Far apart, since a run is chaotic: at 0.02 against 0.001, one seed in ten still finds 5 modes.
_COLLAPSING = {"generator_rate": 0.03, "discriminator_rate": 0.0003}

PRESETS = {
    "Converging on the ring": ml.Scene("gan"),
    "Mode collapse": ml.Scene("gan", _COLLAPSING, 74),
    "One iteration in half-steps": ml.Scene(
        "gan", {"part": "line", "shape": "one", "slow": True, "generator_rate": 0.005}, 7
    ),
    "Two moons": ml.Scene("gan", {"source": "moons"}),
}

GOALS: tuple[ml.Goal[GanSettings, GanFrame], ...] = (
    ml.Goal(
        "Step until each network has been updated once.",
        ml.Scene("gan", {"part": "line", "shape": "one"}, 0),
        lambda s, frame: frame.move is Move.GENERATOR,
        solution=({"step": 2},),
        insight="The generator never sees a real point. It learns only from the gradient of D.",
        also_in=("plane",),
        hint="Press Next twice, and watch which network changes.",
    ),
    ml.Goal(
        "Train until the fakes cover 7 of the ring’s 8 modes.",
        ml.Scene("gan", step=4),
        lambda s, frame: s.source == "ring" and (frame.covered or 0) >= 7,
        solution=({"step": 64},),
        insight="G is continuous, so a few fakes always lie between the modes.",
        hint="Press Play. It usually takes some hundreds of iterations.",
    ),
    ml.Goal(
        "Make it fail: cover 2 modes at most, after 500 iterations or more.",
        ml.Scene("gan", step=0),
        _collapsed,
        solution=(_COLLAPSING | {"discriminator_rate": 0.0001}, {"step": 54}),
        insight="This is mode collapse: a fast generator sends all noise to where D is highest.",
        hint="Make the learning rate of G some hundred times that of D.",
        shows_failure=True,
    ),
)
