"""Non-negative matrix factorization."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.nmf import experiment, teaching
from mlexplorer.topics.nmf.settings import NmfSettings

_TRAINING = experiment.Factoring, experiment.results, teaching.arithmetic

TOPIC = Topic(
    id="nmf",
    settings=NmfSettings,
    parts={
        "table": Part("Parts of rows", *_TRAINING, heavy=lambda s: True),
        "text": Part("Topics of documents", *_TRAINING, heavy=lambda s: True),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
