"""Iterative soft thresholding."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.ista import experiment, teaching
from mlexplorer.topics.ista.settings import IstaSettings

TOPIC = Topic(
    id="ista",
    settings=IstaSettings,
    parts={
        "steps": Part(
            "Steps",
            experiment.Iterating,
            experiment.results,
            teaching.arithmetic,
            experiment.is_heavy,
        )
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
