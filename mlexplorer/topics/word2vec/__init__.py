"""Skip-gram and CBOW."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.word2vec import experiment, one_update, sliding, teaching
from mlexplorer.topics.word2vec.settings import Word2vecSettings, is_long

TOPIC = Topic(
    id="word2vec",
    settings=Word2vecSettings,
    parts={
        "training": Part(
            "The word map",
            experiment.Training,
            experiment.results,
            teaching.cosine_arithmetic,
            lambda s: True,
        ),
        "pairs": Part(
            "Making pairs", sliding.Sliding, sliding.results, teaching.pair_arithmetic, is_long
        ),
        "update": Part(
            "One update",
            one_update.SlowMotion,
            one_update.results,
            teaching.update_arithmetic,
            is_long,
        ),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
