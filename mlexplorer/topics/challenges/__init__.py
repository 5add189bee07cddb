"""Open challenges: six small experiments, each against its baseline."""

from typing import Any

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.challenges import curves, missing, pictures, teaching, unlabeled
from mlexplorer.topics.challenges.settings import ChallengeSettings
from mlexplorer.topics.challenges.verdict import results

_PARTS: dict[str, tuple[str, Any, Any]] = {
    "less": ("Less data", curves.LessData, teaching.less_arithmetic),
    "unlabeled": ("Unlabeled data", unlabeled.FewLabels, teaching.unlabeled_arithmetic),
    "related": ("A related task", curves.RelatedTask, teaching.related_arithmetic),
    "generating": ("Generating", pictures.Generating, teaching.generating_arithmetic),
    "likely": ("How likely", pictures.Scoring, teaching.likely_arithmetic),
    "missing": ("Missing values", missing.Filling, teaching.missing_arithmetic),
}

TOPIC = Topic(
    id="challenges",
    settings=ChallengeSettings,
    parts={
        name: Part(title, timeline, results, arithmetic, heavy=lambda s: True)
        for name, (title, timeline, arithmetic) in _PARTS.items()
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
