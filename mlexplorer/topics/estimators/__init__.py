"""Bias and variance of an estimator."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.estimators import darts, experiment, teaching
from mlexplorer.topics.estimators.settings import EstimatorSettings

TOPIC = Topic(
    id="estimators",
    settings=EstimatorSettings,
    parts={
        "sampling": Part(
            "Sampling distributions",
            experiment.Sampling,
            experiment.results,
            teaching.arithmetic,
            experiment.is_heavy,
        ),
        "darts": Part("Dartboard", darts.Throwing, darts.results, teaching.dart_arithmetic),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
