"""Principal component analysis."""

from mlexplorer.core.topic import Part, Topic
from mlexplorer.topics.pca import experiment, teaching, turning
from mlexplorer.topics.pca.settings import PcaSettings

_ROWS = experiment.Rebuilding, experiment.results, teaching.row_arithmetic, experiment.is_heavy

TOPIC = Topic(
    id="pca",
    settings=PcaSettings,
    parts={
        "axis": Part("Turn an axis", turning.Turning, turning.results, teaching.axis_arithmetic),
        "table": Part("Any table", *_ROWS),
        "digits": Part("Eigen-digits", *_ROWS),
    },
    presets=teaching.PRESETS,
    goals=teaching.GOALS,
)
