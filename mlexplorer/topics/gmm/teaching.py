"""The mixture's live arithmetic, presets and goals."""

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds.parts import cross_counts, with_points
from mlexplorer.families.clouds.settings import point_name
from mlexplorer.models.agreement import purity
from mlexplorer.topics.gmm.choosing import BicFrame
from mlexplorer.topics.gmm.experiment import MAXIMIZED, EmFrame
from mlexplorer.topics.gmm.settings import MixtureSettings

_LARGEST_LOG = 600  # beyond which a density does not fit a floating-point number


def em_arithmetic(s: MixtureSettings, frame: EmFrame) -> ml.Arithmetic:
    logs, run = frame.chosen_logs, frame.run
    j, total = int(logs.argmax()), np.logaddexp.reduce(logs)
    responsibility = ml.number(np.exp(logs[j] - total))
    lines: list[ml.Line]
    if frame.race.action == MAXIMIZED:
        weight, mean = run.mixture.weights[j], run.mixture.means[j]
        size = weight * frame.rows
        lines = [
            (
                ml.Tex(r"n_j = \sum_i r_{ij}"),
                f"= {ml.number(size, 4)}, with {responsibility} from this point",
            ),
            (ml.Tex(r"\pi_j = n_j / n"), f"= {ml.quotient(size, frame.rows)}"),
            (ml.Tex(r"\mu_j = \sum_i r_{ij} x_i / n_j"), *ml.worked_mean(mean, size)),
        ]
    elif abs(total) > _LARGEST_LOG:
        lines = [
            (ml.Tex(r"\ln \pi_j N_j(x)"), f"= {ml.number(logs[j], 7)}"),
            (ml.Tex(r"\ln p(x)"), f"= {ml.number(total, 7)}"),
            (ml.Tex(r"r_j = \pi_j N_j(x) / p(x)"), f"= {responsibility}"),
        ]
    else:
        terms, weight = np.exp(logs), run.basis.weights[j]
        product = ml.worked("{} · {}", lambda a, b: a * b, weight, terms[j] / weight)
        lines = [
            (ml.Tex(r"\pi_j N_j(x)"), f"= {product}"),
            (ml.Tex("p(x)"), f"= {ml.worked_sum(terms)}"),
            (ml.Tex("r_j"), "= " + ml.worked("{} / {}", lambda a, b: a / b, terms[j], terms.sum())),
        ]
    figures = (
        (ml.fixed(frame.log_likelihood, 3), "mean log-likelihood"),
        (responsibility, "responsibility"),
    )
    name = point_name(s, frame.plane.points.rows[frame.chosen])
    return ml.Arithmetic(f"Point {name} and component j = {j + 1}", tuple(lines), figures)


def bic_arithmetic(s: MixtureSettings, frame: BicFrame) -> ml.Arithmetic:
    formula = ml.Tex(r"\mathrm{BIC} = -2 n \ell + q \ln n")
    if frame.mixture is None:
        return ml.Arithmetic("Fitting", ((formula,),))
    k, n = len(frame.mixture.weights), frame.fitted_rows
    likelihood, parameters = frame.likelihoods[k - 1], frame.parameters[k - 1]
    bic = ml.worked(
        f"−2 · {n:,} · {{}} + {parameters:,} · {{}}",
        lambda mean, price: -2 * n * mean + parameters * price,
        likelihood,
        np.log(n),
        decimals=1,
        least=4,
    )
    lines = (formula,), (f"= {bic}",)
    figures = (f"{parameters:,}", "parameters q"), (str(frame.best_k), "best k")
    return ml.Arithmetic(f"The mixture with k = {k}", lines, figures)


def _finds_the_stripes(s: MixtureSettings, frame: EmFrame | BicFrame) -> bool:
    if (
        s.source != "stretched"
        or frame.responsibilities is None
        or frame.responsibilities.shape[1] != 3
    ):
        return False
    return purity(cross_counts(frame.responsibilities.argmax(axis=1), 3, frame.plane)) > 0.95


_FAR_START = tuple((1, x, y, 0.3, 0, 0, 0.3) for x, y in ((-2, -2), (2, 2), (-2, 1.5)))
_ONE_OUTLIER = {"source": "oval", "k": 2, "strays": 1, "seed": 5, "attempt": 2}
_ON_THE_OUTLIER = (1, 0, 0, 1, 0, 0, 1), (1, 1.2, -2.5, 0.1, 0, 0, 0.1)

PRESETS = {
    "From the first step": ml.Scene("gmm", {"placed": _FAR_START}, 1),
    "Where k-means fails": ml.Scene("gmm", {"source": "stretched", "attempt": 4}),
    "Circles only": ml.Scene("gmm", {"covariance": "spherical"}),
    "Six initializations": ml.Scene(
        "gmm", {"source": "stretched", "restarts": 6, "attempt": 2}, 16
    ),
    "A component collapses": ml.Scene("gmm", _ONE_OUTLIER | {"placed": _ON_THE_OUTLIER}),
    "Six Gaussians for two moons": ml.Scene("gmm", {"source": "moons", "k": 6, "attempt": 2}),
    "Penguins": ml.Scene("gmm", {"source": "penguins", "restarts": 3}),
    "BIC finds three": ml.Scene("gmm", {"part": "choose"}),
}

GOALS = (
    ml.Goal[MixtureSettings, EmFrame | BicFrame](
        "Give each of the three stripes a Gaussian of its own.",
        ml.Scene("gmm", {"source": "stretched", "covariance": "spherical"}),
        with_points(_finds_the_stripes),
        solution=({"covariance": "full", "restarts": 5},),
        insight="Circles cut the stripes as k-means does. Ellipses can follow them.",
        hint="Choose the full covariance, and raise the number of initializations.",
        also_in=("choose",),
    ),
    ml.Goal[MixtureSettings, EmFrame](
        "Make it fail: drag a Gaussian onto the outlier, and press Play.",
        ml.Scene("gmm", _ONE_OUTLIER, 0),
        with_points(lambda s, frame: bool(s.placed) and frame.run.collapsed.any()),
        solution=({"placed": _ON_THE_OUTLIER}, {"step": ml.END}),
        insight="On one point, the likelihood grows without limit. Only the floor stops it.",
        hint="The outlier is the point far from the blob. Drag a numbered mean onto it.",
        shows_failure=True,
    ),
    ml.Goal[MixtureSettings, BicFrame](
        "Let BIC choose k for the uneven blobs.",
        ml.Scene("gmm", {"part": "choose", "source": "uneven", "shown_k": 6}),
        with_points(lambda s, frame: s.source == "uneven" and s.shown_k == frame.best_k),
        solution=({"shown_k": 3},),
        insight="More Gaussians fit a little better, but the penalty grows faster.",
        hint="Click the lowest point of the BIC curve.",
    ),
)
