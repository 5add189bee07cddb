"""Histogram of oriented gradients."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.hog import experiment, teaching
from mlexplorer.topics.hog.settings import HogSettings

TOPIC = Topic(
    id="hog",
    settings=HogSettings,
    parts={
        "votes": Part(
            "Pixel votes",
            experiment.PixelVotes,
            experiment.results,
            teaching.pixel_arithmetic,
            experiment.is_heavy,
        ),
        "blocks": Part(
            "Blocks",
            experiment.SlidingBlock,
            experiment.block_results,
            teaching.block_arithmetic,
            experiment.is_heavy,
        ),
        "compare": Part(
            "Comparing crops",
            experiment.Comparison,
            experiment.comparison_results,
            teaching.comparison_arithmetic,
        ),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
