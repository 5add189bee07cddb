"""One responsibility by hand."""

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.givens import add_points, exact, listed, set_axes, squares, vector
from mlexplorer.models import gmm
from mlexplorer.topics.gmm.experiment import as_rows


def responsibility(rng: np.random.Generator) -> ml.Exercise | None:
    places, tenths = rng.integers(1, 5, (3, 2)).astype(float), rng.integers(2, 9)
    x, means, weights = places[0], places[1:], np.array([tenths, 10 - tenths]) / 10
    distances = np.sum((x - means) ** 2, axis=1)
    if distances.min() == 0 or distances.max() > 5 or np.sum((means[0] - means[1]) ** 2) < 4:
        return None
    mixture = gmm.Mixture(weights, means, np.array([np.eye(2)] * 2))
    shares = gmm.e_step(x[None], mixture)[0][0]
    j, bells = int(shares.argmax()), np.exp(-distances / 2)
    terms = weights * bells

    def draw(plot: ml.Plot) -> None:
        plot.title = "The point and the components"
        set_axes(plot, places, equal=True)
        plot.add(
            *(ml.Disc(across, up, 1, n) for n, (across, up) in enumerate(means)), ml.Badges(means)
        )
        add_points(plot, x[None], ("x",))

    mistakes = {
        "You left out the mixing weights.": bells[j] / bells.sum(),
        "That is the joint density. Divide it by the sum over both components.": terms[j]
        / (2 * np.pi),
        "The exponent is minus half of the squared distance.": (terms * bells)[j] / (terms @ bells),
    }
    settings = {
        "source": "table",
        "standardize": False,
        "k": 2,
        "placed": as_rows(mixture).tolist(),
        "point": 1,
    }
    others = means[:, None] + np.array([[-1, 0.5], [0.5, -1], [0.5, 0.5]])
    return ml.Exercise(
        f"Two Gaussians have the means {vector(means[0])} and {vector(means[1])}, the mixing "
        f"weights {weights[0]:g} and {weights[1]:g}, and the identity as their covariance. Carry "
        f"out the E step for the point $x$ = {vector(x)}.",
        draw,
        [ml.NumberBlank(f"The responsibility of component {j + 1}:", shares[j], mistakes)],
        [
            (
                "The densities’ constants cancel, which leaves",
                ml.Tex(r"\pi_j\, e^{-\|x - \mu_j\|^2 / 2}"),
            ),
            *(
                (
                    f"Component {n + 1}: {weights[n]:g} · exp(−({squares(x - means[n])}) / 2) = "
                    f"{exact(terms[n])}",
                )
                for n in range(2)
            ),
            (
                ml.Tex(f"r_{j + 1}"),
                f"= {exact(terms[j])} / ({listed(terms, ' + ')}) = {ml.number(shares[j])}",
            ),
        ],
        ml.Scene("gmm", settings, 1, data=(ml.typed_table(np.vstack([x, *others]), ("x", "y")),)),
    )


EXERCISES = [ml.ExerciseKind("responsibility", "A responsibility", responsibility)]
