"""MDS, Isomap and t-SNE."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.manifolds import experiment, teaching
from mlexplorer.topics.manifolds.settings import ManifoldSettings

TOPIC = Topic(
    id="manifolds",
    settings=ManifoldSettings,
    parts={
        "single": Part(
            "One method",
            experiment.timeline,
            experiment.results,
            teaching.arithmetic,
            heavy=lambda s: True,
        ),
        "compare": Part(
            "Side by side",
            experiment.Descending,
            experiment.comparison_results,
            teaching.comparison_arithmetic,
            heavy=lambda s: True,
        ),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
