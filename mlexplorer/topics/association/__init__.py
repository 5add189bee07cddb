"""Association rules."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.association import experiment, teaching
from mlexplorer.topics.association.settings import AssociationSettings

TOPIC = Topic(
    id="association",
    settings=AssociationSettings,
    parts={
        "apriori": Part(
            "Apriori",
            experiment.Search,
            experiment.results,
            teaching.arithmetic,
            experiment.is_heavy,
        )
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
