"""Restricted Boltzmann machine."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.rbm import experiment, sampling, teaching
from mlexplorer.topics.rbm.settings import RbmSettings

TOPIC = Topic(
    id="rbm",
    settings=RbmSettings,
    parts={
        "train": Part(
            "Train", experiment.Training, experiment.results, teaching.arithmetic, lambda s: True
        ),
        "repair": Part(
            "Repair",
            sampling.Repairing,
            sampling.repair_results,
            teaching.chain_arithmetic,
            lambda s: True,
        ),
        "dream": Part(
            "Dream",
            sampling.Dreaming,
            sampling.dream_results,
            teaching.chain_arithmetic,
            lambda s: True,
        ),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
