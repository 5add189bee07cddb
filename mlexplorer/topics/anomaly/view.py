"""Anomaly detection's panels."""

from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds.plots import beside_canvas, is_picking, on_canvas
from mlexplorer.models import anomaly
from mlexplorer.topics.anomaly import SCORES
from mlexplorer.topics.anomaly.experiment import ScoreFrame
from mlexplorer.topics.anomaly.settings import AnomalySettings

_SCORES = {
    "gaussian": "Mahalanobis distance D",
    "independent": "length D of the z-scores",
    "mixture": "−ln p(x)",
    "cluster": "distance to a centroid",
}
_BINS, _CURVE_POINTS, _LEVELS = 36, 400, 8


@on_canvas
def draw_scores(plot: ml.Plot, s: AnomalySettings, frame: ScoreFrame) -> None:
    plane, detector, size = frame.plane, frame.detector, ml.size_for(frame.rows)
    if plane.flat:
        levels = list(ml.Axis("", *_score_span(frame)).tick_labels(_LEVELS))
        spacing = f", {ml.number(levels[1] - levels[0])} apart" if levels[1:] else ""
        contours = partial(ml.LevelCurves, anomaly.scores, detector)
        thin, half = ml.Weight.HAIR, ml.Opacity.HALF
        plot.add(
            contours(
                levels,
                ml.Role.FIT,
                weight=thin,
                opacity=half,
                label=f"contours{spacing}",
                quantity=_SCORES[s.method],
            )
        )
        plot.add(contours([frame.threshold], ml.Role.BAD, label="threshold"))
    (x, y), alarms = plane.points.xy.take(frame.order, axis=0).T, frame.alarms
    rows = plane.points.rows[frame.order]
    plot.add(
        ml.Dots(
            x[alarms:],
            y[alarms:],
            ml.Role.TRAINING,
            size=ml.size_for(2 * frame.rows),
            rows=rows[alarms:],
        ),
        ml.Dots(
            x[:alarms],
            y[:alarms],
            ml.Role.BAD,
            ml.Shape.TRIANGLE,
            size,
            label="flagged",
            rows=rows[:alarms],
        ),
    )
    if frame.anomalous.any():
        ring = ml.Size.LARGE if size is ml.Size.NORMAL else ml.Size.NORMAL
        x, y, square = x[frame.anomalous], y[frame.anomalous], ml.Shape.SQUARE
        plot.add(
            ml.Dots(
                x, y, ml.Role.TRUTH, square, ring, hollow=True, label="true anomaly", silent=True
            )
        )
    if s.method == "cluster":
        x, y = plane.project(detector.mixture.means).T
        plot.add(ml.Dots(x, y, ml.Role.FIT, ml.Shape.PLUS, ml.Size.LARGE, label="centroid"))

    def move(x: float, y: float) -> ml.Edit:
        return {"probe": [plane.shifted(frame.probe, x, y)]}

    x, y = plane.project(frame.probe)
    text = f"probe: {ml.number(frame.probe_score)}"
    plot.add(
        ml.Label(x, y, text, ml.Role.SELECTION, ml.Anchor.ABOVE, ml.Font.SMALL_BOLD, ml.Size.HUGE),
        ml.Handle("Probe", x, y, move, anywhere=is_picking(s, plane)),
    )
    plot.hint = "drag the probe" if is_picking(s, plane) else plot.hint


def _score_span(frame: ScoreFrame) -> tuple[float, float]:
    return ml.padded(frame.descending[[0, -1]], 0.03)


@beside_canvas
def draw_histogram(plot: ml.Plot, s: AnomalySettings, frame: ScoreFrame) -> None:
    scores, (low, high) = frame.descending, _score_span(frame)
    width, plot.hint = (high - low) / _BINS, "drag the threshold"
    bins = np.minimum(((scores - low) / width).astype(int), _BINS - 1)
    middles = low + width * (np.arange(_BINS) + 0.5)
    counts, flagged = (np.bincount(b, minlength=_BINS) for b in (bins, bins[: frame.alarms]))
    powers = {10.0**n: f"{10**n:,}" for n in range(7)}
    points = ml.Axis("points", 0.5, max(2 * counts.max(), 20), log=True, ticks=powers)
    plot.axes(ml.Axis(_SCORES[s.method], low, high), points)
    probe, top = min(max(frame.probe_score, low), high), 1.5 * max(counts.max(), 10)
    plot.add(
        ml.Bars(middles, counts, ml.Role.NOISE, width=0.9 * width, label="not flagged"),
        ml.Bars(middles, flagged, ml.Role.BAD, width=0.9 * width, label="flagged"),
        ml.Dots(probe, top, ml.Role.SELECTION, ml.Shape.DOWN, label="probe"),
    )

    def drag(x: float, y: float) -> ml.Edit:
        return {"flagged": float(f"{100 * anomaly.fraction_above(scores, x):.4g}")}

    line, red = ml.Grip.VERTICAL_LINE, ml.Role.BAD
    plot.add(ml.Handle("Threshold", frame.threshold, 1, drag, None, line, red, anywhere=True))


@beside_canvas
def draw_ranking(plot: ml.Plot, s: AnomalySettings, frame: ScoreFrame) -> None:
    points, scores, naming = frame.plane.points, frame.descending, s.names
    labels = None if naming and not s.anomalous else points.labels
    decimals = int(np.clip(2 - np.floor(np.log10(abs(scores[0]) or 1)), 0, 8))

    def row(rank: int) -> list[str | ml.Cell]:
        index, flagged = frame.order[rank], rank < frame.alarms
        cells: list[str | ml.Cell] = [f"{points.ids[index] + 1:,}"]
        if naming:
            cells.append(s.data.column(naming).text(points.ids[index]))
        if labels is not None:
            cells.append((*points.label_names, "")[labels[index]])
        verdict = ml.Cell("yes", ml.Role.BAD) if flagged else "no"
        return [*cells, verdict, ml.fixed(scores[rank], decimals)]

    def choose(rank: int) -> ml.Edit:
        return {"point": int(points.ids[frame.order[rank]]) + 1, "probe": ()}

    plot.hint = "click a row"
    words = "point", *["name"] * bool(naming), *["label"] * (labels is not None), "flagged"
    headers, chosen = (*words, "score"), frame.chosen_rank

    def sort_keys(column: int) -> ml.Floats | ml.Ints:
        if headers[column] == "name":
            return s.data.column(naming).ranks[points.ids[frame.order]]
        if headers[column] == "label" and labels is not None:
            return labels[frame.order]
        return rows if headers[column] == "point" else scores

    rows = points.rows[frame.order]
    ml.add_listing(
        plot,
        headers,
        frame.rows,
        row,
        words=len(words),
        chosen=chosen,
        choose=choose,
        rows=rows,
        sort_keys=sort_keys,
    )


@beside_canvas
def draw_tradeoff(plot: ml.Plot, s: AnomalySettings, frame: ScoreFrame) -> None:
    plot.axes(ml.Axis("recall", 0, 1.02), ml.Axis("precision", 0, 1.05))
    if frame.known is None or not (found := frame.confusion) or not found.anomalies:
        plot.message = "No point has that label."
        return
    scores, anomalous = frame.descending[frame.known], frame.anomalous[frame.known]
    precision, recall = anomaly.precision_and_recall(scores, anomalous)
    shown = np.unique(np.geomspace(1, len(recall), _CURVE_POINTS).round().astype(int)) - 1
    x, y = recall[shown], precision[shown]
    plot.add(ml.Curve(x, y, ml.Role.FIT, weight=ml.Weight.THIN, label="all thresholds"))
    plot.add(ml.Dots(found.recall, found.precision, ml.Role.BAD, label="this threshold"))


def _has_truth(s: AnomalySettings) -> bool:
    return bool(s.anomalous)


_POINTS = ml.Panel("scores", "The points and their scores", draw_scores, weight=1.5)
_DETAILS = ml.Column(
    ml.Panel("histogram", "The scores", draw_histogram),
    ml.Panel("ranking", "Most anomalous first", draw_ranking, 2, 1.05),
    ml.Panel("tradeoff", "Precision–recall curve", draw_tradeoff, 3, 0.9, (300, 200), _has_truth),
)

VIEWS = [ml.View(SCORES, ml.Row(_POINTS, _DETAILS))]
