"""The central limit theorem."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.clt import experiment, teaching
from mlexplorer.topics.clt.settings import CltSettings

TOPIC = Topic(
    id="clt",
    settings=CltSettings,
    parts={
        "means": Part(
            "Sample means",
            experiment.Piling,
            experiment.results,
            teaching.arithmetic,
            experiment.is_heavy,
        )
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
