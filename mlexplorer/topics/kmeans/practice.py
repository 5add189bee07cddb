"""One iteration of k-means by hand."""

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.givens import vectors
from mlexplorer.models import kmeans

_NAMES = "ABCDEF"
_SIDE = 8  # the coordinates are whole numbers from 1 to this


def iteration(rng: np.random.Generator) -> ml.Exercise | None:
    points = rng.integers(1, _SIDE + 1, (len(_NAMES), 2)).astype(float)
    start = points[:2]
    distances, labels = kmeans.squared_distances(points, start), kmeans.assign(points, start)
    has_tie = np.any(distances[:, 0] == distances[:, 1])
    if has_tie or len(np.unique(points, axis=0)) < len(points) or np.bincount(labels).min() < 2:
        return None
    members, (centroid, _) = points[labels == 0], kmeans.move(points, labels, start)
    names = np.array(list(_NAMES))

    def draw(plot: ml.Plot) -> None:
        plot.title = "The points and the initial centroids"
        across, up = (ml.Axis(name, 0, _SIDE + 1, whole=True) for name in "xy")
        plot.axes(across, up, equal=True)
        dots = ml.Dots(points[:, 0], points[:, 1], ml.Role.TRAINING, names=list(_NAMES))
        plot.add(dots)
        for name, (x, y) in zip(_NAMES, points, strict=True):
            plot.add(ml.Label(x, y, name, anchor=ml.Anchor.RIGHT, clear_of=ml.Size.HUGE))
        plot.add(ml.Badges(start))

    def coordinate(axis: int) -> ml.NumberBlank:
        values = members[:, axis]
        mistakes = {
            "You divided by all 6 points. Divide by the size of the cluster.": values.sum() / 6,
            "You left out A, but it belongs to cluster 1 too.": values[1:].mean(),
        }
        return ml.NumberBlank(f"${'xy'[axis]}$ of the new $c_1$:", centroid[axis], mistakes)

    table = ml.typed_table(points, ("x", "y"))
    cluster = frozenset(names[labels == 0].tolist())
    return ml.Exercise(
        f"The points are {vectors(points, _NAMES)}. The centroid $c_1$ starts at A, "
        "and $c_2$ at B. Assign the points, and then update $c_1$.",
        draw,
        [
            ml.ChoiceBlank(
                "The points of cluster 1:", _NAMES, cluster, several=True, places=points
            ),
            coordinate(0),
            coordinate(1),
        ],
        [
            (ml.Tex(r"\|x - c_1\|^2"), "against", ml.Tex(r"\|x - c_2\|^2")),
            *(
                (f"{name}: {first:g} {'<>'[label]} {second:g}, so cluster {label + 1}",)
                for name, (first, second), label in zip(_NAMES, distances, labels, strict=True)
            ),
            (
                ml.Tex("c_1"),
                f"= {ml.place(members.sum(axis=0))} / {len(members)} = {ml.place(centroid)}",
            ),
        ],
        ml.Scene("kmeans", {"source": "table", "start": start.tolist(), "k": 2}, 2, data=(table,)),
    )


EXERCISES = [ml.ExerciseKind("iteration", "One iteration", iteration)]
