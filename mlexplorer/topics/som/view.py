"""The self-organizing map's panels: the net among the data, and the lattice seen from above."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mlexplorer import api as ml
from mlexplorer.families.clouds import places_control  # noqa: F401 (registers)
from mlexplorer.families.feature_tables import side_of
from mlexplorer.models import som
from mlexplorer.topics.som import COLORS, POINTS, TABLE
from mlexplorer.topics.som.experiment import Move, SomFrame, agreement, unit_name
from mlexplorer.topics.som.settings import SomSettings, shape_of

_COLOR_STEP = 8  # gray levels that share one search for the nearest unit
_MOST_PICTURES = 144
_LOW = 210, 155


def draw_net(plot: ml.Plot, s: SomSettings, frame: SomFrame) -> None:
    xy, rows = frame.unit_xy, frame.row_xy
    spans = frame.points.spans if frame.points else (ml.padded(rows[:, 0]), ml.padded(rows[:, 1]))
    x_name, y_name = frame.plane_names
    plot.axes(ml.Axis(x_name, *spans[0]), ml.Axis(y_name, *spans[1]), equal=True)
    if frame.points:
        ml.add_point_tool(plot, frame.points, s.tool)
        plot.note = _scores(s, frame)
    if s.part == "table" and s.label:
        classes, _ = ml.classes_of(s.data, s.label, frame.numbers)
        ml.add_classes(
            plot, rows, classes, size=ml.Size.SMALL, opacity=ml.Opacity.HALF, rows=frame.numbers
        )
    else:
        size = ml.Size.SMALL if s.part == "points" else ml.Size.SPECK
        name, numbers = ("pixel", None) if s.part == "colors" else ("point", frame.numbers)
        plot.add(
            ml.Dots(rows[:, 0], rows[:, 1], ml.Role.NOISE, size=size, label=name, rows=numbers)
        )
    grid, main = xy.reshape(*shape_of(s), 2), s.part == "points"
    ink, weight = (ml.Role.FIT, ml.Weight.THIN) if main else (ml.Role.TRAINING, ml.Weight.HAIR)
    for lines in (grid, grid.swapaxes(0, 1))[: 1 + (s.shape == "grid")]:
        (x0, y0), (x1, y1) = lines[:, :-1].T, lines[:, 1:].T
        plot.add(ml.Segments(x0, y0, x1, y1, ink, weight=weight))
    size = ml.Size.NORMAL if main and len(xy) <= 150 else ml.Size.SMALL if main else ml.Size.SPECK
    names = [unit_name(unit, s).capitalize() for unit in range(len(xy))]
    plot.add(ml.Dots(xy[:, 0], xy[:, 1], ink, ml.Shape.SQUARE, size, names=names, label="unit"))
    _add_update(plot, frame)
    plot.add(ml.Ring(xy[s.unit, 0], xy[s.unit, 1], label="chosen"))


def draw_lattice(plot: ml.Plot, s: SomSettings, frame: SomFrame) -> None:
    """The U-matrix, or in slow motion the winner's neighborhood."""
    _lay_out(plot, s)
    if frame.slow and frame.move is not Move.MATCH:
        plot.title, neighborhood = "Neighborhood", frame.slow.neighborhood.reshape(shape_of(s))
        plot.add(
            ml.Heat(neighborhood, 1, ml.Role.CHANGE, quantity="neighborhood h", label="h, 0 to 1")
        )
    else:
        gaps = frame.u_matrix.reshape(shape_of(s))
        low, high = gaps.min(), max(gaps.max(), 1.5 * gaps.min())  # an even net stays pale
        label = f"distance, {ml.number(low, 2)} to {ml.number(high, 2)}"
        plot.add(
            ml.Heat(
                gaps,
                high,
                ml.Role.TRAINING,
                low=low,
                quantity="mean distance to its neighbors",
                label=label,
            )
        )
    _add_choice(plot, s, frame)


def draw_palette(plot: ml.Plot, s: SomSettings, frame: SomFrame) -> None:
    _lay_out(plot, s)
    plot.add(ml.Image(frame.weights.reshape(*shape_of(s), 3)))
    _add_choice(plot, s, frame)


def draw_repainted(plot: ml.Plot, s: SomSettings, frame: SomFrame) -> None:
    colors, color_of_pixel = _distinct_colors(s.data)
    palette = np.rint(frame.weights.clip(0, 255)).astype(np.uint8)
    nearest = palette[som.two_nearest(frame.weights, colors)[0]]
    plot.space(s.data.width, s.data.height)
    plot.title = f"Repainted in {len(palette)} colors"
    plot.add(ml.Image(nearest.take(color_of_pixel, axis=0)))


def draw_units(plot: ml.Plot, s: SomSettings, frame: SomFrame) -> None:
    """Each unit as a picture, or the rows that it wins."""
    (_, columns), units = shape_of(s), len(frame.weights)
    plot.note = _scores(s, frame)
    if (side := side_of(s)) and units <= _MOST_PICTURES:
        pictures = frame.in_data_units.reshape(units, side, side)
        per_row = columns if s.shape == "grid" else None
        gallery = ml.Gallery(pictures, high=float(pictures.max()), chosen=s.unit, columns=per_row)
        plot.title, plot.hint = "The units as images", "click one"
        plot.add(gallery, ml.GalleryPick("Chosen unit", gallery, lambda unit: {"unit": unit}))
        return
    _lay_out(plot, s)
    plot.add(ml.Heat(np.zeros(shape_of(s)), 1, silent=True))
    classes, names = ml.classes_of(s.data, s.label, frame.numbers)
    ml.add_classes(
        plot,
        _in_their_cells(frame.winners, columns),
        classes,
        names,
        ml.Size.SMALL,
        rows=frame.numbers,
    )
    _add_choice(plot, s, frame)


def draw_quantization(plot: ml.Plot, s: SomSettings, frame: SomFrame) -> None:
    errors = frame.errors[:, 0]
    _draw_errors(plot, frame, errors, ml.Axis("mean distance", 0, ml.ceiling(1.05 * errors.max())))


def draw_topographic(plot: ml.Plot, s: SomSettings, frame: SomFrame) -> None:
    errors = 100 * frame.errors[:, 1]
    _draw_errors(plot, frame, errors, ml.Axis("% of points", 0, max(20, ml.ceiling(errors.max()))))


def _scores(s: SomSettings, frame: SomFrame) -> str:
    if not (scores := agreement(s, frame)):
        return ""
    purity, rand = (ml.fixed(score, 3) for score in scores.values())
    return f"With units as clusters: purity {purity}, adjusted Rand index {rand}."


def _draw_errors(plot: ml.Plot, frame: SomFrame, errors: ml.Floats, axis: ml.Axis) -> None:
    epochs = np.arange(len(errors))
    plot.axes(ml.Axis("epoch", 0, 1.04 * frame.cooling.epochs, whole=True), axis)
    plot.add(
        ml.Curve(epochs, errors, ml.Role.FIT),
        ml.Dots(epochs[-1], errors[-1], ml.Role.FIT, names=["Now"]),
    )


def _add_update(plot: ml.Plot, frame: SomFrame) -> None:
    if not (slow := frame.slow):
        return
    (x, y), (x0, y0), (x1, y1) = slow.place, slow.before_xy.T, frame.unit_xy.T
    won, ink, thin = slow.winner, ml.Role.CHANGE, ml.Weight.THIN
    if frame.move is Move.UPDATE:
        plot.add(ml.Segments(x0, y0, x1, y1, ink, arrows=True, weight=thin, label="update"))
    else:
        plot.add(ml.Segments(x0[won], y0[won], x, y, ink, weight=thin, dashed=True))
    if frame.move is Move.NEIGHBORHOOD:
        near = slow.neighborhood > 0.5
        plot.add(ml.Dots(x1[near], y1[near], ink, ml.Shape.SQUARE, ml.Size.NORMAL, label="h > ½"))
    plot.add(
        ml.Dots(x1[won], y1[won], ink, ml.Shape.DIAMOND, ml.Size.LARGE, label="BMU", still=True),
        ml.Dots(x, y, ml.Role.TEXT, ml.Shape.STAR, ml.Size.LARGE, label="sample", still=True),
    )


def _lay_out(plot: ml.Plot, s: SomSettings) -> None:
    rows, columns = shape_of(s)
    plot.space(columns, rows, equal=s.shape == "grid")
    plot.hint = "click a unit"


def _add_choice(plot: ml.Plot, s: SomSettings, frame: SomFrame) -> None:
    rows, columns = shape_of(s)
    row, column = divmod(s.unit, columns)

    def choose(x: float, y: float) -> ml.Edit:
        return {"unit": int(np.clip(y, 0, rows - 1)) * columns + int(np.clip(x, 0, columns - 1))}

    plot.add(
        ml.Outline((column, row, 1, 1), ml.Role.PICTURE_SELECTION),
        ml.Pick("Chosen unit", column + 0.5, row + 0.5, choose, (1, 1)),
    )
    if frame.slow:
        row, column = divmod(frame.slow.winner, columns)
        plot.add(ml.Dots(column + 0.5, row + 0.5, ml.Role.CHANGE, ml.Shape.DIAMOND, ml.Size.NORMAL))


def _in_their_cells(winners: ml.Ints, columns: int) -> ml.Floats:
    """Each unit's rows in a sunflower pattern around the middle of its cell."""
    order, hits = np.argsort(winners, kind="stable"), np.bincount(winners)
    nth = np.empty(len(winners))
    nth[order] = np.arange(len(winners)) - (hits.cumsum() - hits)[winners[order]]
    offset = 0.4 * np.sqrt(nth / max(hits.max(), 6)) * np.exp(2.4j * nth)
    row, column = np.divmod(winners, columns)
    return np.column_stack([column + offset.real, row + offset.imag]) + 0.5


@lru_cache(maxsize=2)
def _distinct_colors(picture: ml.Picture) -> tuple[ml.Floats, NDArray[np.intp]]:
    """The mean colors of groups of pixels that are nearly alike, and each pixel's group."""
    red, green, blue = (picture.color // _COLOR_STEP).astype(np.intp).transpose(2, 0, 1)
    levels = 256 // _COLOR_STEP
    codes = (red * levels + green) * levels + blue
    sizes = np.bincount(codes.ravel())
    sums = [np.bincount(codes.ravel(), picture.color[..., c].ravel()) for c in range(3)]
    return np.transpose(sums)[sizes > 0] / sizes[sizes > 0, None], (np.cumsum(sizes > 0) - 1)[codes]


_NET = ml.Panel("net", "The units among the data", draw_net)
_LATTICE = ml.Panel("lattice", "U-matrix", draw_lattice, least=(170, 170))
_QUANTIZATION = ml.Panel("quantization", "Quantization error", draw_quantization, 2, least=_LOW)
_TOPOGRAPHIC = ml.Panel("topographic", "Topographic error", draw_topographic, 3, least=_LOW)
_SIDE_NET = replace(_NET, priority=4, least=(270, 260))
_MEASURES = ml.Column(replace(_LATTICE, weight=2), _QUANTIZATION, _TOPOGRAPHIC)
_REPAINTED = ml.Panel("picture", "Repainted", draw_repainted, weight=1.5)
_PALETTE = ml.Panel("palette", "The units’ colors", draw_palette, least=(170, 170))
_UNITS = ml.Panel("units", "The rows in their best-matching units", draw_units, weight=1.6)

VIEWS = [
    ml.View(POINTS, ml.Row(replace(_NET, weight=1.9), _MEASURES)),
    ml.View(
        COLORS,
        ml.Row(
            ml.Column(_REPAINTED, _SIDE_NET, weight=1.35),
            ml.Column(_PALETTE, _LATTICE),
            ml.Column(_QUANTIZATION, _TOPOGRAPHIC, weight=0.85),
        ),
    ),
    ml.View(TABLE, ml.Row(ml.Column(_UNITS, _SIDE_NET, weight=1.6), _MEASURES)),
]
