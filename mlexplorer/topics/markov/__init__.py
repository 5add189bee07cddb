"""A weather Markov chain."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.markov import experiment, teaching
from mlexplorer.topics.markov.settings import MarkovSettings

TOPIC = Topic(
    id="markov",
    settings=MarkovSettings,
    parts={"weather": Part("Weather", experiment.Weather, experiment.results, teaching.arithmetic)},
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
