"""Level curves and priors."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.priors import experiment, teaching
from mlexplorer.topics.priors.settings import PriorsSettings

TOPIC = Topic(
    id="priors",
    settings=PriorsSettings,
    parts={
        "curves": Part(
            "Level curves", experiment.Touching, experiment.results, teaching.arithmetic
        ),
        "bayes": Part(
            "The Bayesian reading",
            experiment.Posterior,
            experiment.posterior_results,
            teaching.posterior_arithmetic,
        ),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
