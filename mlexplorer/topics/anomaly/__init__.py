"""Anomaly detection."""

from mlexplorer.core.cloud_parts import cloud_part
from mlexplorer.core.cloud_settings import CARRIED, CLOUD_TOPICS
from mlexplorer.core.topic import Topic
from mlexplorer.topics.anomaly import experiment, teaching
from mlexplorer.topics.anomaly.settings import AnomalySettings

TOPIC = Topic(
    id="anomaly",
    settings=AnomalySettings,
    parts={
        "scores": cloud_part(
            "Scores",
            experiment.Scoring,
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
