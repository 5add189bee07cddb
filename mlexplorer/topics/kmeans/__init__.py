"""k-means."""

from mlexplorer.core.cloud_parts import cloud_part
from mlexplorer.core.cloud_settings import CARRIED, CLOUD_TOPICS
from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.kmeans import choosing, experiment, palette, teaching
from mlexplorer.topics.kmeans.settings import KMeansSettings

TOPIC = Topic(
    id="kmeans",
    settings=KMeansSettings,
    parts={
        "steps": cloud_part(
            "Assign and move",
            experiment.Clustering,
            experiment.results,
            teaching.step_arithmetic,
            experiment.is_heavy,
        ),
        "choose": cloud_part(
            "Choosing k",
            choosing.Scan,
            choosing.results,
            teaching.scan_arithmetic,
            choosing.is_heavy,
        ),
        "colors": Part(
            "Fewer colors",
            palette.Palette,
            palette.results,
            teaching.palette_arithmetic,
            lambda s: True,
        ),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
    carry_to=CLOUD_TOPICS,
    carried=CARRIED,
)
