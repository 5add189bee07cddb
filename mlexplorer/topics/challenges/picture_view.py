"""The panels of the experiments that work on pixels and cells."""

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.feature_tables import side_of
from mlexplorer.families.pixels.pad import crosses, filled_path, toggling_stroke
from mlexplorer.topics.challenges.digit_rows import FULL_INK
from mlexplorer.topics.challenges.missing import FillFrame
from mlexplorer.topics.challenges.pictures import NewFrame, ScoreFrame
from mlexplorer.topics.challenges.settings import SHOWN_DIGITS, ChallengeSettings

_BINS = 36
_PEN_RADIUS = 0.95  # in pixels of the pad


def draw_new(plot: ml.Plot, s: ChallengeSettings, frame: NewFrame) -> None:
    rows = (
        (frame.new, ml.Role.FIT, "top: from the mixture"),
        (frame.nearest, ml.Role.TRAINING, "middle: its nearest training image"),
        (frame.independent, ml.Role.NOISE, "bottom: pixel by pixel"),
    )
    for n, (pictures, ink, label) in enumerate(rows):
        chosen, box = s.sample - 1 if n < 2 else None, (0, n / 3 + 0.02, 1, 1 / 3 - 0.04)
        gallery = ml.Gallery(
            pictures, (), FULL_INK, ink, chosen=chosen, columns=SHOWN_DIGITS, box=box, label=label
        )
        plot.add(gallery)
        if not n:
            plot.add(ml.GalleryPick("Chosen image", gallery, lambda n: {"sample": n + 1}))
    plot.hint = "click one"


def draw_copies(plot: ml.Plot, s: ChallengeSettings, frame: NewFrame) -> None:
    span = 0, ml.ceiling(frame.real_to_training.max())
    name, new = "distance to the nearest training image", (frame.to_training, ml.Role.FIT, "new")
    _draw_histograms(plot, name, span, frame.real_to_training, new)


def draw_pad(plot: ml.Plot, s: ChallengeSettings, frame: ScoreFrame) -> None:
    levels = np.reshape(s.drawing, frame.examples.shape[1:]).astype(float)
    plot.space(len(levels), len(levels))
    plot.hint = f"drag to {s.pen}"
    rows, columns = np.indices(levels.shape) + 0.5

    def finish(path: ml.Floats) -> ml.Edit:
        """The ink fades toward the stroke's edges, as in a scanned drawing."""
        x, y = filled_path(path).T[:, :, None, None]
        distances = np.hypot(columns - x, rows - y).min(axis=0)
        ink = FULL_INK * np.clip(2 * (_PEN_RADIUS - distances), 0, 1)
        drawn = np.minimum(levels, FULL_INK - ink) if s.pen == "erase" else np.maximum(levels, ink)
        return {"drawing": np.rint(drawn).astype(int).ravel().tolist()}

    plot.add(ml.Heat(levels, FULL_INK, ml.Role.TRAINING, quantity="ink"), ml.Stroke("Draw", finish))


def draw_examples(plot: ml.Plot, s: ChallengeSettings, frame: ScoreFrame) -> None:
    def choose(n: int) -> ml.Edit:
        return {"drawing": np.rint(frame.examples[n]).astype(int).ravel().tolist()}

    each = len(frame.examples) // 2
    captions = ["real"] * each + ["impostor"] * each + ["blank"]
    on_pad = (n for n in range(len(captions)) if tuple(choose(n)["drawing"]) == s.drawing)
    gallery = ml.Gallery(frame.examples, captions, FULL_INK, chosen=next(on_pad, None))
    plot.hint = "click one"
    plot.add(gallery, ml.GalleryPick("Example", gallery, choose))


def draw_scores(plot: ml.Plot, s: ChallengeSettings, frame: ScoreFrame) -> None:
    both = np.concatenate([frame.real, frame.false])
    low, high = ml.padded(np.quantile(both, [0.03, 1]), 0.08)
    impostors = frame.false, ml.Role.TEST, "impostors"
    _draw_histograms(plot, "ln p(x)", (low, high), frame.real, impostors)
    before, after = "← " * (frame.score < low), " →" * (frame.score > high)
    text = f"{before}yours: {ml.number(frame.score)}{after}"
    at = float(np.clip(frame.score, low, high))
    plot.add(ml.Rule(x=at, ink=ml.Role.SELECTION, text=text, weight=ml.Weight.HEAVY))


def draw_erased(plot: ml.Plot, s: ChallengeSettings, frame: FillFrame) -> None:
    def erase(cells: tuple[int, ...]) -> ml.Edit:
        return {"erased": cells + s.erased[len(cells) :]}

    _draw_patch(plot, s, frame, np.where(frame.erased, np.nan, frame.patches[0]), ml.Role.TRAINING)
    plot.hint = "drag to erase or restore"
    plot.add(crosses(frame.erased, "erased"), toggling_stroke("Erase", frame.erased, erase))


def draw_cells(plot: ml.Plot, s: ChallengeSettings, frame: FillFrame) -> None:
    (true, means, filled), span = frame.plotted, ml.padded(np.array(frame.span), 0.15)
    if len(true) < frame.erased_count:
        plot.hint = f"{len(true)} of {frame.erased_count:,}"
    plot.axes(ml.Axis("true value", *span), ml.Axis("filled in", *span))
    plot.add(
        ml.Curve(span, span, ml.Role.TRUTH, weight=ml.Weight.THIN, label="exact"),
        ml.Dots(true, means, ml.Role.NOISE, ml.Shape.SQUARE, ml.Size.SMALL, label="mean"),
        ml.Dots(
            true, filled, ml.Role.FIT, size=ml.Size.SMALL, opacity=ml.Opacity.HALF, label="low rank"
        ),
    )


def draw_filling(plot: ml.Plot, s: ChallengeSettings, frame: FillFrame, low_rank: bool) -> None:
    values, ink = frame.patches[1 + low_rank], ml.Role.FIT if low_rank else ml.Role.TRAINING
    _draw_patch(plot, s, frame, values, ink)
    if frame.erased.any():
        squares = np.square(values - frame.patches[0])[frame.erased]
        error = ml.number(np.sqrt(squares.mean()), 2)
        plot.add(_outline(frame.erased, f"these cells: error {error}"))


def _outline(cells: ml.Bools, label: str) -> ml.Segments:
    """The edges between these cells and the others; a frame around each would hide small ones."""
    level = np.argwhere(np.diff(cells, axis=0, prepend=False, append=False))
    vertical = np.argwhere(np.diff(cells, axis=1, prepend=False, append=False))
    y0, x0 = np.concatenate([level, vertical]).T
    y1, x1 = np.concatenate([level + np.array([0, 1]), vertical + np.array([1, 0])]).T
    return ml.Segments(x0, y0, x1, y1, ml.Role.CHANGE, label=label)


def _draw_patch(
    plot: ml.Plot, s: ChallengeSettings, frame: FillFrame, values: ml.Floats, ink: ml.Ink
) -> None:
    (low, high), is_picture = frame.span, bool(side_of(s))
    plot.space(values.shape[1], len(values), equal=is_picture)
    if is_picture:
        plot.add(ml.Heat(values.clip(low, high), high, ink, low=low, quantity="ink"))
    else:
        rows = [f"row {number:,}" for number in frame.patch_rows]
        name = "standardized value" if s.standardize else "value"
        plot.add(
            ml.Heat(
                values,
                max(high, -low) or 1,
                ink,
                write=_written,
                row_names=rows,
                column_names=s.columns,
                quantity=name,
            )
        )


def _written(value: float) -> str:
    return ml.fixed(value, 2) if abs(value) < 10 else ml.number(value)


def _draw_histograms(
    plot: ml.Plot, name: str, span: ml.Span, real: ml.Floats, other: tuple[ml.Floats, ml.Ink, str]
) -> None:
    """Values beyond the span count in its outermost bins."""
    edges, (values, ink, label) = np.linspace(*span, _BINS + 1), other
    first, second = (100 * np.histogram(v.clip(*span), edges)[0] / len(v) for v in (real, values))
    middles, width = (edges[1:] + edges[:-1]) / 2, 0.9 * (edges[1] - edges[0])
    top = ml.ceiling(1.15 * max(*first, *second))
    plot.axes(ml.Axis(name, *span), ml.Axis("% of images", 0, top))
    plot.add(
        ml.Bars(middles, first, ml.Role.TRUTH, 0, width, ml.Opacity.HALF, label="real, unseen"),
        ml.Curve(np.repeat(edges, 2)[1:-1], np.repeat(second, 2), ink, label=label),
    )
