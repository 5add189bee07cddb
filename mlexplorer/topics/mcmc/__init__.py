"""Markov chain Monte Carlo."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.mcmc import experiment, teaching
from mlexplorer.topics.mcmc.settings import McmcSettings

_TITLES = {"line": "On a line", "plane": "In the plane", "weather": "The weather"}

TOPIC = Topic(
    id="mcmc",
    settings=McmcSettings,
    parts={
        name: Part(
            title, experiment.Sampler, experiment.results, teaching.arithmetic, experiment.is_heavy
        )
        for name, title in _TITLES.items()
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
