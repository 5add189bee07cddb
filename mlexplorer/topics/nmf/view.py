"""NMF's panels. Parts are drawn as images, as a grid of numbers, or as rows of words."""

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds import places_control  # noqa: F401 (registers)
from mlexplorer.families.feature_tables import PALE_HIGH
from mlexplorer.families.matrix_listing import add_matrix
from mlexplorer.topics.nmf import TABLE, TEXT
from mlexplorer.topics.nmf.experiment import PartsFrame
from mlexplorer.topics.nmf.settings import NmfSettings, is_exercise
from mlexplorer.topics.nmf.word_rows import WordRows

_MOST_IN_GRID = 8  # columns
_MOST_SUMMED = 4  # parts shown in a sum


def draw_parts(plot: ml.Plot, s: NmfSettings, frame: PartsFrame) -> None:
    rank, strongest = len(frame.parts), int(frame.amounts.argmax())
    plot.title = "NMF’s topics" if s.part == "text" else "NMF’s parts"
    plot.hint = "click one"

    def choose(part: float) -> ml.Edit:
        return {"row": int(frame.purest[int(np.clip(part, 0, rank - 1))])}

    if gallery := _add_vectors(plot, s, frame, frame.parts, "part", "they only add", strongest):
        plot.add(ml.GalleryPick("Part", gallery, choose))
    elif plot.has_axes:
        plot.add(ml.Pick("Part", strongest + 0.5, 0.5, lambda x, y: choose(x), (1, 0)))
    else:
        plot.add(ml.Pick("Part", 0.5, strongest + 0.5, lambda x, y: choose(y), (0, 1)))


def draw_components(plot: ml.Plot, s: NmfSettings, frame: PartsFrame) -> None:
    if len(frame.components):
        _add_vectors(plot, s, frame, frame.components, "PC", "they add and subtract")
    else:
        plot.message = "The rows do not differ, so there are none."


def draw_sum(plot: ml.Plot, s: NmfSettings, frame: PartsFrame) -> None:
    name = frame.row_name if len(frame.row_name) <= 40 else f"{frame.row_name[:39]}…"
    plot.title = f"{name[0].upper()}{name[1:]} as a sum"
    order = np.argsort(-frame.amounts, kind="stable")[:_MOST_SUMMED]
    if frame.side:
        _draw_picture_sum(plot, frame, order)
    elif _fits_grid(s, frame):
        _draw_stacked_sum(plot, frame)
    else:
        proportions = frame.amounts[order] / (frame.amounts.sum() or 1)
        names = {
            float(n): f"{k + 1}: {''.join(frame.top_names(k, 1))}" for n, k in enumerate(order)
        }
        plot.note, texts = frame.excerpt, [ml.percent(each) for each in proportions]
        plot.axes(
            ml.Axis("proportion", 0, 1.2, ticks={}),
            ml.Axis("", len(order) - 0.4, -0.6, ticks=names),
        )
        plot.add(
            ml.Bars(
                list(names),
                proportions,
                ml.Role.FIT,
                sideways=True,
                texts=texts,
                names=list(names.values()),
            )
        )


def draw_errors(plot: ml.Plot, s: NmfSettings, frame: PartsFrame) -> None:
    errors, steps = 100 * frame.errors, np.arange(len(frame.errors))
    last = min(ml.ceiling(max(steps[-1], 10)), s.iterations)
    plot.axes(
        ml.Axis("iteration", 0, 1.03 * last, whole=True),
        ml.Axis("relative error, %", 0, 1.1 * errors.max() or 1),
    )
    plot.add(
        ml.Rule(y=100 * frame.pca_error, ink=ml.Role.NOISE, dashed=True, label="PCA"),
        ml.Curve(steps, errors, ml.Role.FIT, label="NMF"),
        ml.Dots(steps[-1], errors[-1], ml.Role.FIT),
    )


def draw_given(plot: ml.Plot, s: NmfSettings, frame: PartsFrame) -> None:
    assert frame.exercise is not None
    plot.title += ", rescaled" * (s.rescale != "none")
    _add_rows(plot, s, frame, frame.exercise, frame.names)


def draw_product(plot: ml.Plot, s: NmfSettings, frame: PartsFrame) -> None:
    _add_rows(plot, s, frame, frame.factors.weights @ frame.factors.parts, frame.names)


def draw_w(plot: ml.Plot, s: NmfSettings, frame: PartsFrame) -> None:
    _add_rows(plot, s, frame, frame.factors.weights, _part_names(frame))


def draw_h(plot: ml.Plot, s: NmfSettings, frame: PartsFrame) -> None:
    add_matrix(plot, frame.factors.parts, _part_names(frame), frame.names)


def _add_rows(
    plot: ml.Plot, s: NmfSettings, frame: PartsFrame, values: ml.Floats, names: tuple[str, ...]
) -> None:
    row_names = [ml.row_name(s, number) for number in frame.numbers]
    add_matrix(plot, values, row_names, names, rows=frame.numbers)


def _part_names(frame: PartsFrame) -> tuple[str, ...]:
    return tuple(f"part {k + 1}" for k in range(len(frame.parts)))


def _is_large(s: NmfSettings) -> bool:
    return not is_exercise(s)


def _fits_grid(s: NmfSettings, frame: PartsFrame) -> bool:
    return s.part == "table" and len(frame.names) <= _MOST_IN_GRID


def _add_vectors(
    plot: ml.Plot,
    s: NmfSettings,
    frame: PartsFrame,
    vectors: ml.Floats,
    noun: str,
    label: str,
    chosen: int | None = None,
) -> ml.Gallery | None:
    count = len(vectors)
    if frame.side:
        pictures = vectors.reshape(count, frame.side, frame.side)
        captions = [str(n + 1) for n in range(count)]
        gallery = ml.Gallery(pictures, captions, ink=ml.Role.FIT, chosen=chosen, label=label)
        plot.add(gallery)
        return gallery
    if _fits_grid(s, frame):
        names = [f"{noun} {n + 1}" for n in range(count)]
        across = ml.Axis("", 0, count, ticks={n + 0.5: name for n, name in enumerate(names)})
        plot.axes(across, _column_axis(frame))
        plot.add(
            ml.Heat(
                vectors.T,
                PALE_HIGH,
                write=lambda value: ml.fixed(value, 2),
                row_names=frame.names,
                column_names=names,
                quantity="entry",
                label=label,
            )
        )
    else:
        plot.space(1, count, equal=False)
        plot.add(WordRows(vectors, frame.names, chosen, label=label))
    return None


def _draw_picture_sum(plot: ml.Plot, frame: PartsFrame, order: np.ndarray) -> None:
    pieces = frame.weights[:, None] * frame.parts
    whole = pieces.sum(axis=0)
    pictures, captions = [frame.row, whole, *pieces[order]], ["row", "sum"]
    captions += [f"{'+' if n else '='} #{k + 1}" for n, k in enumerate(order)]
    if len(order) < len(pieces):
        pictures.append(np.maximum(whole - pieces[order].sum(axis=0), 0))
        captions.append("+ rest")
    weights = ", ".join(ml.number(weight, 2) for weight in frame.weights[order])
    plot.note = f"Its strongest parts have the weights {weights}."
    stack = np.reshape(pictures, (-1, frame.side, frame.side))
    plot.add(ml.Gallery(stack, captions, float(frame.row.max()) or 1, columns=len(stack)))


def _draw_stacked_sum(plot: ml.Plot, frame: PartsFrame) -> None:
    pieces, places = frame.weights[:, None] * frame.parts, np.arange(len(frame.names)) + 0.5
    ends = pieces.cumsum(axis=0)
    longest = ml.ceiling(1.05 * max(ends.max(), frame.row.max()))
    plot.axes(ml.Axis("value", 0, longest), _column_axis(frame))
    for k, (piece, start) in enumerate(zip(pieces, ends - pieces, strict=True)):
        plot.add(ml.Bars(places, piece, k, start, 0.6, sideways=True, label=f"part {k + 1}"))
    plot.add(
        ml.Dots(
            frame.row,
            places,
            ml.Role.TRAINING,
            size=ml.Size.NORMAL,
            names=frame.names,
            label="actual",
        )
    )


def _column_axis(frame: PartsFrame) -> ml.Axis:
    names = {n + 0.5: name for n, name in enumerate(frame.names)}
    return ml.Axis("", len(names), 0, ticks=names)


_SMALL = 150, 120
_LAYOUT = ml.Column(
    ml.Row(
        ml.Panel("parts", "NMF’s parts", draw_parts, when=_is_large),
        ml.Panel("components", "PCA’s components", draw_components, when=_is_large),
        weight=1.7,
    ),
    ml.Row(
        ml.Panel("given", "The matrix X", draw_given, priority=0, least=_SMALL, when=is_exercise),
        ml.Panel(
            "product", "The product WH", draw_product, priority=0, least=_SMALL, when=is_exercise
        ),
    ),
    ml.Row(
        ml.Panel("w", "The weights W", draw_w, priority=0, least=_SMALL, when=is_exercise),
        ml.Panel("h", "The parts H", draw_h, priority=0, least=_SMALL, when=is_exercise),
    ),
    ml.Row(
        ml.Panel("sum", "A row as a sum", draw_sum, weight=1.6),
        ml.Panel("errors", "Error by iteration", draw_errors, priority=2, least=(250, 170)),
    ),
)
VIEWS = [ml.View(TABLE, _LAYOUT), ml.View(TEXT, _LAYOUT)]
