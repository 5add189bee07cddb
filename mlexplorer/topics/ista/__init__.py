"""Iterative soft thresholding."""

from mlexplorer import api as ml
from mlexplorer.topics.ista import experiment, teaching
from mlexplorer.topics.ista.settings import IstaSettings

STEPS = ml.Part(
    "steps",
    "Steps",
    experiment.IstaTimeline,
    experiment.results,
    teaching.arithmetic,
    experiment.is_heavy,
    lambda s, frame: frame.data.row_results(frame.data.fitted(frame.weights)),
    first_step=lambda s: min(4, 2 * s.iterations - 1),
    generated_data=lambda s, frame: frame.data.rows,
)

TOPIC = ml.Topic(
    id="ista",
    settings=IstaSettings,
    parts=[STEPS],
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
