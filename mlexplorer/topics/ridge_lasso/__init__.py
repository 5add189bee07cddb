"""Ridge and lasso."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.ridge_lasso import experiment, sparsity, teaching
from mlexplorer.topics.ridge_lasso.settings import RidgeLassoSettings

TOPIC = Topic(
    id="ridge-lasso",
    settings=RidgeLassoSettings,
    parts={
        "fit": Part(
            "Shrinking weights",
            experiment.timeline,
            experiment.results,
            teaching.arithmetic,
            experiment.is_heavy,
        ),
        "table": Part(
            "Sparsity table",
            sparsity.SparsityTable,
            sparsity.results,
            teaching.table_arithmetic,
            lambda s: True,
        ),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
