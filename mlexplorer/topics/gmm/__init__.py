"""Gaussian mixtures and EM."""

from mlexplorer.core.cloud_parts import cloud_part
from mlexplorer.core.cloud_settings import CARRIED, CLOUD_TOPICS
from mlexplorer.core.topic import Topic
from mlexplorer.topics.gmm import choosing, experiment, teaching
from mlexplorer.topics.gmm.settings import MixtureSettings

TOPIC = Topic(
    id="gmm",
    settings=MixtureSettings,
    parts={
        "em": cloud_part(
            "E and M",
            experiment.Em,
            experiment.results,
            teaching.em_arithmetic,
            experiment.is_heavy,
        ),
        "choose": cloud_part(
            "Choosing k", choosing.Scan, choosing.results, teaching.bic_arithmetic, lambda s: True
        ),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
    carry_to=CLOUD_TOPICS,
    carried=CARRIED,
)
