"""Term frequency and inverse document frequency."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.tfidf import experiment, teaching
from mlexplorer.topics.tfidf.settings import TfidfSettings

TOPIC = Topic(
    id="tfidf",
    settings=TfidfSettings,
    parts={
        "weights": Part(
            "Weights",
            experiment.Weighing,
            experiment.results,
            teaching.arithmetic,
            experiment.is_heavy,
        )
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
