"""Singular value decomposition."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.svd import experiment, teaching
from mlexplorer.topics.svd.settings import SvdSettings

TOPIC = Topic(
    id="svd",
    settings=SvdSettings,
    parts={
        "picture": Part(
            "A picture in layers",
            experiment.Layering,
            experiment.results,
            teaching.layer_arithmetic,
            heavy=lambda s: True,
        ),
        "matrix": Part(
            "Turn, stretch, turn",
            experiment.Transforming,
            experiment.matrix_results,
            teaching.matrix_arithmetic,
        ),
        "pca": Part(
            "The link to PCA",
            experiment.Centering,
            experiment.link_results,
            teaching.link_arithmetic,
        ),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
