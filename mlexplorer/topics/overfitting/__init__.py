"""Underfitting and overfitting."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.overfitting import experiment, teaching
from mlexplorer.topics.overfitting.settings import OverfittingSettings

TOPIC = Topic(
    id="overfitting",
    settings=OverfittingSettings,
    parts={
        "fit": Part(
            "Fit", experiment.Fitting, experiment.results, teaching.arithmetic, experiment.is_heavy
        )
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
