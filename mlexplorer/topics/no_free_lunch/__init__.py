"""No free lunch."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.no_free_lunch import experiment, sequence, shift, teaching
from mlexplorer.topics.no_free_lunch.settings import LunchSettings

TOPIC = Topic(
    id="no-free-lunch",
    settings=LunchSettings,
    parts={
        "worlds": Part(
            "All possible worlds",
            experiment.Worlds,
            experiment.results,
            teaching.arithmetic,
            experiment.is_heavy,
        ),
        "sequence": Part(
            "What comes next?", sequence.Continuing, sequence.results, teaching.sequence_arithmetic
        ),
        "shift": Part(
            "A world that moves", shift.Shifting, shift.results, teaching.shift_arithmetic
        ),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
