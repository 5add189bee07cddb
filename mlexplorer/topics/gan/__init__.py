"""Generative adversarial network."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.gan import experiment, teaching
from mlexplorer.topics.gan.settings import GanSettings

_TRAINING = experiment.Contest, experiment.results, teaching.arithmetic

TOPIC = Topic(
    id="gan",
    settings=GanSettings,
    parts={
        "plane": Part("In a plane", *_TRAINING, heavy=lambda s: True),
        "line": Part("On a line", *_TRAINING, heavy=lambda s: True),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
