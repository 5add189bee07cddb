"""DBSCAN."""

from mlexplorer.core.cloud_parts import cloud_part
from mlexplorer.core.cloud_settings import CARRIED, CLOUD_TOPICS
from mlexplorer.core.topic import Topic
from mlexplorer.topics.dbscan import experiment, teaching
from mlexplorer.topics.dbscan.settings import DbscanSettings

TOPIC = Topic(
    id="dbscan",
    settings=DbscanSettings,
    parts={
        "expand": cloud_part(
            "Expansion",
            experiment.Expansion,
            experiment.results,
            teaching.arithmetic,
            experiment.is_heavy,
        )
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
    carry_to=CLOUD_TOPICS,
    carried=CARRIED,
)
