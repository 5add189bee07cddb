"""The panels of the detector."""

from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import detection
from mlexplorer.topics.hog.marks import SMALLEST_PANEL, crop_handles, glyphs
from mlexplorer.topics.hog.search import SearchFrame
from mlexplorer.topics.hog.settings import WINDOWS, HogSettings, example_kind

_MOST_LABELED = 12
_NOT_YET = "Step on to slide the template."


def draw_examples(plot: ml.Plot, s: HogSettings, frame: SearchFrame) -> None:
    plot.space(s.data.width, s.data.height)
    if s.template:
        plot.message = "The template is kept, so it needs no examples."
        return
    crop, ink = example_kind(s).crop, ml.Role.PICTURE_SELECTION
    plot.hint = "drag the boxes"
    plot.add(ml.Image(s.data.color, smooth=True))

    def edit(n: int, example: tuple[float, ...]) -> ml.Edit:
        return {"examples": (*s.examples[:n], example, *s.examples[n + 1 :])}

    for n, example in enumerate(s.examples):
        plot.add(ml.Outline(crop.box(example), ink, weight=ml.Weight.HEAVY))
        plot.add(*crop_handles(f"example {n + 1}", example, crop, ink, partial(edit, n)))


def draw_template(plot: ml.Plot, s: HogSettings, frame: SearchFrame) -> None:
    rows, columns = cells = WINDOWS[s.window]
    plot.space(columns, rows)
    if frame.template is None:
        plot.message = "Step on to learn it."
        return
    weights = detection.by_cell(frame.template.weights, cells)
    top = np.abs(weights).max() or 1
    if s.features == "hog":
        plot.note = "Edges that raise the score."
        plot.add(
            ml.Image(np.full(cells, 30), values=weights.max(axis=-1)),
            glyphs(weights.clip(0) / (weights.max() or 1), 1, 180, ml.Weight.THIN),
        )
    else:
        plot.note = "Light weights are positive."
        side = detection.CELL
        pixels = weights.reshape(*cells, side, side).swapaxes(1, 2).reshape(rows * side, -1)
        plot.add(ml.Image(128 + 127 * pixels / top, (0, 0, columns, rows), values=pixels))


def draw_boxes(plot: ml.Plot, s: HogSettings, frame: SearchFrame) -> None:
    whole, boxes = (0, 0, s.data.width, s.data.height), frame.boxes
    plot.space(*whole[2:])
    plot.add(ml.Image(frame.image, whole, smooth=True))
    if frame.candidates is None:
        plot.title = "3  The best window at this scale" if len(boxes) else "3  The image to search"
    elif not frame.suppressed:
        plot.title = "3  Windows that reach the threshold"
        if frame.candidates > len(boxes):
            plot.note = f"The best {len(boxes)} are drawn."
    if not len(boxes):
        return
    crowded = frame.candidates is not None and not frame.suppressed
    weight = ml.Weight.HAIR if crowded else ml.Weight.HEAVY
    for box in np.delete(boxes, frame.chosen, axis=0):
        ink = ml.Role.PICTURE_ACCENT
        plot.add(ml.Outline(tuple(box[:4]), ink, not crowded, weight=weight, still=True))
    plot.add(
        ml.Outline(
            tuple(boxes[frame.chosen, :4]), ml.Role.PICTURE_SELECTION, weight=ml.Weight.HEAVY
        )
    )
    for left, top, width, _, score in boxes[: 1 if crowded else _MOST_LABELED]:
        look = ml.Role.TEXT, ml.Anchor.ABOVE, ml.Font.SMALL_BOLD
        plot.add(ml.Label(left + width / 2, top, ml.fixed(score, 2), *look, still=True))
    if frame.suppressed:
        x, y = (boxes[:, :2] + boxes[:, 2:4] / 2).T

        def choose(at_x: float, at_y: float) -> ml.Edit:
            return {"box": int(np.hypot(x - at_x, y - at_y).argmin()) + 1}

        plot.hint = "click a box"
        plot.add(
            ml.Pick("Chosen box", x[frame.chosen], y[frame.chosen], choose, (frame.width,) * 2)
        )


def draw_scores(plot: ml.Plot, s: HogSettings, frame: SearchFrame) -> None:
    plot.space(s.data.width, s.data.height)
    if frame.scores is None:
        plot.message = _NOT_YET
        return
    (rows, columns), (down, across) = frame.scores.shape, WINDOWS[s.window]
    cell = frame.width / across
    centers = (across - 1) * cell / 2, (down - 1) * cell / 2, columns * cell, rows * cell
    plot.title = f"4  Score map at {frame.width:.0f} px"
    plot.add(
        ml.Heat(frame.scores, 1, box=centers, label="−1 to 1", quantity="score"),
        ml.Outline((0, 0, s.data.width, s.data.height), ml.Role.BORDER, False),
    )
    for box in frame.boxes[frame.chosen :][:1]:
        plot.add(ml.Outline(tuple(box[:4]), ml.Role.SELECTION, False, weight=ml.Weight.THIN))


def draw_contributions(plot: ml.Plot, s: HogSettings, frame: SearchFrame) -> None:
    plot.space(*WINDOWS[s.window][::-1])
    if (terms := frame.contributions) is None:
        plot.message = "There is no box." if frame.windows else _NOT_YET
        return
    plot.note = f"They add up to {ml.fixed(terms.sum(), 2)}."
    plot.add(
        ml.Heat(
            terms,
            3 / terms.size,
            write=lambda term: ml.fixed(term, 2),
            terse=lambda term: ml.fixed(term, 2).replace("0.", "."),
            quantity="contribution to the score",
        )
    )


LAYOUT = ml.Row(
    ml.Column(
        ml.Panel(
            "examples", "1  Examples", draw_examples, priority=0, weight=1.1, least=SMALLEST_PANEL
        ),
        ml.Panel("template", "2  The template", draw_template, priority=0, least=SMALLEST_PANEL),
    ),
    ml.Column(
        ml.Panel(
            "boxes", "3  Detections", draw_boxes, priority=0, weight=1.45, least=SMALLEST_PANEL
        ),
        ml.Row(
            ml.Panel(
                "scores", "4  Score map", draw_scores, priority=0, weight=1.25, least=SMALLEST_PANEL
            ),
            ml.Panel("contributions", "5  Score by cell", draw_contributions, least=SMALLEST_PANEL),
        ),
        weight=1.75,
    ),
)
