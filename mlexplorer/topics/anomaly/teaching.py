"""Anomaly detection's live arithmetic, presets and goals."""

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds.parts import with_points
from mlexplorer.families.clouds.settings import point_name
from mlexplorer.models import gmm
from mlexplorer.topics.anomaly.experiment import ScoreFrame
from mlexplorer.topics.anomaly.settings import AnomalySettings

_LARGEST_LOG = 600  # beyond which a density does not fit a floating-point number


def arithmetic(s: AnomalySettings, frame: ScoreFrame) -> ml.Arithmetic:
    x, score, mixture = frame.probe, ml.number(frame.probe_score), frame.detector.mixture
    gaps = x - mixture.means
    lines: list[ml.Line]
    if s.method == "mixture":
        lines = [(ml.Tex("x"), f"= {ml.place(x)}"), (ml.Tex(r"-\ln p(x)"), f"= {score}")]
        if abs(frame.probe_score) < _LARGEST_LOG:
            terms = np.sort(np.exp(gmm.log_joint(x[None], mixture)[0]))[::-1]
            lines.insert(1, (ml.Tex(r"p(x) = \sum_j \pi_j N_j(x)"), f"= {ml.worked_sum(terms)}"))
    elif s.method == "cluster":
        j = int(np.square(gaps).sum(axis=1).argmin())
        lines = [
            (ml.Tex("x"), f"= {ml.place(x)}"),
            (ml.Tex(f"c_{{{j + 1}}}"), f"= {ml.place(mixture.means[j])}"),
            (ml.Tex(rf"\|x - c_{{{j + 1}}}\|"), f"= {_length(gaps[j])}"),
        ]
    elif s.method == "independent":
        sds = np.sqrt(np.diag(mixture.covariances[0]))
        lines = [
            (ml.Tex(r"x - \mu"), f"= {ml.place(gaps[0])}"),
            (ml.Tex(r"\sigma"), f"= {ml.place(sds)}"),
            (ml.Tex(r"D = \|(x - \mu)/\sigma\|"), f"= {_length(gaps[0] / sds)}"),
        ]
    else:
        solved = frame.detector.whitening.T @ (frame.detector.whitening @ gaps[0])
        distance = ml.worked_sum(gaps[0], solved, root=True)
        lines = [
            (ml.Tex(r"u = x - \mu"), f"= {ml.place(gaps[0])}"),
            (ml.Tex(r"\Sigma^{-1} u"), f"= {ml.place(solved)}"),
            (ml.Tex(r"D = \sqrt{u^T \Sigma^{-1} u}"), f"= {distance}"),
        ]
    digits = ml.digits_apart(frame.probe_score, frame.threshold)
    score, limit = ml.number(frame.probe_score, digits), ml.number(frame.threshold, digits)
    above = frame.probe_score > frame.threshold
    lines.append((f"{score} > {limit}: flagged" if above else f"{score} ≤ {limit}: not flagged",))
    figures = [(f"{frame.alarms:,}", "flagged")]
    if frame.confusion:
        rates = {"precision": frame.confusion.precision, "recall": frame.confusion.recall}
        figures += [("–" if np.isnan(v) else ml.percent(v), name) for name, v in rates.items()]
    row = frame.plane.points.ids[frame.order[frame.chosen_rank]] + 1
    heading = "The probe" if s.probe else f"The probe, on point {point_name(s, row)}"
    return ml.Arithmetic(heading, tuple(lines), tuple(figures))


def _length(values: ml.Floats) -> str:
    return ml.worked_sum(values, squared=True, root=True)


def _is_odd_only_together(s: AnomalySettings, frame: ScoreFrame) -> bool:
    xy, probe = frame.plane.points.xy, frame.plane.project(frame.probe)
    ordinary = np.all(np.abs(probe - xy.mean(axis=0)) < xy.std(axis=0))
    return bool(ordinary and frame.probe_score > frame.threshold)


def _catches_the_outliers(s: AnomalySettings, frame: ScoreFrame) -> bool:
    found = frame.confusion
    return bool(s.source == "moons" and found and found.precision >= 0.8 and found.recall >= 0.9)


PRESETS = {
    "Each column alone misses them": ml.Scene("anomaly", {"method": "independent"}),
    "One Gaussian for three blobs": ml.Scene("anomaly", {"source": "blobs"}),
    "A mixture for three blobs": ml.Scene(
        "anomaly", {"source": "blobs", "method": "mixture", "noise": 0.7}
    ),
    "Clusters along two moons": ml.Scene(
        "anomaly", {"source": "moons", "method": "cluster", "k": 6}
    ),
    "Odd penguins": ml.Scene("anomaly", {"source": "penguins", "flagged": 2}),
}

GOALS: tuple[ml.Goal[AnomalySettings, ScoreFrame], ...] = (
    ml.Goal(
        "Get the probe flagged within one standard deviation of the mean in x and in y.",
        ml.Scene("anomaly", {"strays": 0, "probe": ((1, 1),)}),
        with_points(_is_odd_only_together),
        solution=({"probe": ((-0.65, 0.55),)},),
        insight="Only the pair of values is unusual. A Gaussian per column cannot see that.",
        hint="Drag the probe across the blob, in the direction in which it is thin.",
    ),
    ml.Goal(
        "Reach a recall of 90% and a precision of 80% on the moons.",
        ml.Scene("anomaly", {"source": "moons"}),
        with_points(_catches_the_outliers),
        solution=({"method": "mixture", "k": 7},),
        insight="The threshold trades one error for the other. A better model reduces both.",
        hint="One Gaussian cannot follow a curve. Try a mixture of about seven.",
    ),
    ml.Goal(
        "Make it fail: find a place whose score is lower than that of any point.",
        ml.Scene("anomaly", {"source": "rings", "strays": 0}),
        with_points(lambda s, frame: frame.probe_score < frame.descending[-1]),
        solution=({"probe": ((0, 0),)},),
        insight="A Gaussian’s density is highest at its mean, even if no point lies there.",
        hint="Drag the probe to the empty center of the rings.",
        shows_failure=True,
    ),
)
