"""Self-organizing map."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.som import experiment, teaching
from mlexplorer.topics.som.settings import SomSettings

_TRAINING = experiment.Organizing, experiment.results, teaching.arithmetic

TOPIC = Topic(
    id="som",
    settings=SomSettings,
    parts={
        "points": Part("Points in a plane", *_TRAINING, heavy=lambda s: True),
        "colors": Part("A picture’s colors", *_TRAINING, heavy=lambda s: True),
        "table": Part("Any table", *_TRAINING, heavy=lambda s: True),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
