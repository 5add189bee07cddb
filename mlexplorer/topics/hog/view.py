"""HOG's panels."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import hog
from mlexplorer.topics.hog import (
    BLOCKS,
    COMPARE,
    DETECT,
    TYPED,
    VOTES,
    controls,  # noqa: F401 (registers them)
    search_view,
)
from mlexplorer.topics.hog.experiment import (
    MID_GRAY,
    BlockFrame,
    ComparisonFrame,
    Described,
    VoteFrame,
    block_cells,
)
from mlexplorer.topics.hog.marks import SMALLEST_PANEL, crop_handles, glyphs
from mlexplorer.topics.hog.settings import HogSettings, crop_box, crop_kind
from mlexplorer.topics.hog.typed import TypedFrame

_MOST_STARS = 1100  # with more cells than this, each shows only its strongest direction
_CORNERS = ("top left", "top right", "bottom left", "bottom right")


def draw_crop(plot: ml.Plot, s: HogSettings, frame: object) -> None:
    whole = 0, 0, s.data.width, s.data.height
    plot.space(*whole[2:])
    plot.add(ml.Image(s.data.color, smooth=True))
    if s.patch == "native":
        plot.note = "The whole image is used, unscaled."
        return
    plot.hint = "drag the crop"
    if s.part == "compare":
        pinned = crop_box(s.pinned, s)
        plot.add(ml.Outline(pinned, ml.Role.PICTURE_ACCENT, dashed=True, label="pinned"))
        plot.add(ml.Outline(crop_box(s.crop, s), ml.Role.PICTURE_SELECTION, label="moving"))
        plot.add(*_crop_handles("pinned", s.pinned, s, ml.Role.PICTURE_ACCENT))
    else:
        plot.add(ml.Outline(crop_box(s.crop, s), ml.Role.PICTURE_SELECTION, shades=whole))
    plot.add(*_crop_handles("crop", s.crop, s, ml.Role.PICTURE_SELECTION))


def draw_gradients(plot: ml.Plot, s: HogSettings, frame: VoteFrame) -> None:
    height, width = frame.patch.levels.shape
    gap, wide = 0.06 * max(width, height), width > 1.2 * height
    margin = 0.16 * max(width, height)  # for the names
    second = (0, height + margin) if wide else (width + gap, 0)
    plot.space(second[0] + width, second[1] + height + margin)
    plot.note = "Light is +, dark is −."
    gx, gy = hog.gradients(frame.patch.levels)
    for (x, y), name, g in (((0, 0), "gx →", gx), (second, "gy ↓", gy)):
        plot.add(
            ml.Image(MID_GRAY + g, (x, y, width, height), values=g),
            ml.Label(x + width / 2, y + height, name, ml.Role.MUTED, ml.Anchor.BELOW, backed=False),
        )


def draw_cells(plot: ml.Plot, s: HogSettings, frame: VoteFrame) -> None:
    size, (y, x) = s.cell_size, np.add(s.cell, 0.5) * s.cell_size
    _draw_glyphs(plot, s, frame.patch)
    plot.hint = "click one"
    block, cell = _square(_block_of(s, frame), 2, size), _square(s.cell, 1, size)
    plot.add(
        ml.Outline(block, ml.Role.PICTURE_ACCENT, label="its block"),
        ml.Outline(cell, ml.Role.PICTURE_SELECTION, weight=ml.Weight.HEAVY, label="chosen cell"),
        ml.Pick("Chosen cell", x, y, lambda x, y: {"cell": (y // size, x // size)}, (size, size)),
    )


def draw_pixels(plot: ml.Plot, s: HogSettings, frame: VoteFrame) -> None:
    size, (top, left) = s.cell_size, np.multiply(s.cell, s.cell_size)
    plot.title, plot.hint = f"4  The cell’s {size**2} pixels", "click one"
    plot.space(size, size)
    y, x = np.indices((size, size)).reshape(2, -1) + 0.5
    reach = 0.44 / max(frame.magnitude.max(), 60)
    dx, dy, long = frame.gx * reach, frame.gy * reach, frame.magnitude * reach > 0.07
    row, column = divmod(max(frame.voted - 1, 0), size)
    plot.note = "Arrows: from dark to light."
    ink, dot = ml.Role.PICTURE_ACCENT, ml.Size.SMALL if size <= 10 else ml.Size.SPECK
    x0, y0, x1, y1 = np.array([x - dx, y - dy, x + dx, y + dy])[:, long]

    def choose(x: float, y: float) -> ml.Edit:
        return {"step": _index(y, size) * size + _index(x, size) + 1}

    plot.add(
        ml.Image(frame.patch.levels[top : top + size, left : left + size]),
        ml.Dots(x[~long], y[~long], ink, size=dot, silent=True),
        ml.Segments(x0, y0, x1, y1, ink, arrows=True, halo=True, weight=ml.Weight.THIN),
        ml.Pick("Voting pixel", column + 0.5, row + 0.5, choose, (1, 1)),
    )
    if frame.voted:
        plot.add(ml.Outline((column, row, 1, 1), ml.Role.PICTURE_SELECTION, weight=ml.Weight.HEAVY))


def draw_votes(plot: ml.Plot, s: HogSettings, frame: VoteFrame | TypedFrame) -> None:
    bins, added, n = np.arange(s.bins), np.zeros(s.bins), frame.voted - 1
    if frame.voted:
        added[frame.votes.lower_bin[n]] += frame.votes.lower[n]
        added[frame.votes.upper_bin[n]] += frame.votes.upper[n]
    final = hog.histogram(frame.votes, s.bins, len(frame.magnitude))
    names: dict[float, str] = {k: s.bin_name(k) for k in range(s.bins)}
    directions = ml.Axis("gradient direction", -0.6, s.bins - 0.4, ticks=names)
    plot.axes(directions, ml.Axis("votes", 0, _votes_ceiling(final, s)))
    plot.add(
        ml.Bars(bins, final, ml.Role.FIT, opacity=ml.Opacity.TINT, label="to come"),
        ml.Bars(bins, frame.histogram - added, ml.Role.FIT, label="so far"),
        ml.Bars(bins, added, ml.Role.CHANGE, base=frame.histogram - added, label="new"),
    )
    given = np.flatnonzero(added >= 0.05)
    adjacent = len(given) == 2 and given[1] == given[0] + 1  # two labels there would collide
    for group in given[None] if adjacent else given[:, None]:
        text = "  ".join(f"+{ml.fixed(amount, 1)}" for amount in added[group])
        at = group.mean(), final[max(group[0] - 1, 0) : group[-1] + 2].max()
        plot.add(
            ml.Label(*at, text, ml.Role.CHANGE, ml.Anchor.ABOVE, ml.Font.SMALL_BOLD, ml.Size.SPECK)
        )


def draw_arrows(plot: ml.Plot, s: HogSettings, frame: TypedFrame) -> None:
    reach, n = frame.magnitude.max() or 1, max(frame.voted - 1, 0)
    up = 1.25 if s.span == 360 else 0.2
    plot.axes(
        ml.Axis("gx", -1.35 * reach, 1.35 * reach),
        ml.Axis("gy", 1.3 * reach, -up * reach),
        equal=True,
    )
    plot.note = "Angles run clockwise, because rows count downward."
    spokes = reach * np.exp(1j * np.radians(np.arange(s.bins) * s.span / s.bins))
    plot.add(ml.Segments(0, 0, spokes.real, spokes.imag, ml.Role.BORDER, weight=ml.Weight.THIN))
    for k, end in enumerate(1.14 * spokes):
        plot.add(ml.Label(end.real, end.imag, s.bin_name(k), ml.Role.MUTED, backed=False, shifts=0))
    ends = frame.magnitude * np.exp(1j * np.radians(frame.angle))
    names = [f"Gradient {k + 1}" for k in range(len(ends))]
    plot.add(
        ml.Segments(0, 0, ends.real, ends.imag, ml.Role.FIT, arrows=True),
        ml.Dots(ends.real, ends.imag, ml.Role.FIT, size=ml.Size.SPECK, names=names),
    )
    if frame.voted:
        plot.add(ml.Segments(0, 0, ends[n].real, ends[n].imag, ml.Role.CHANGE, arrows=True))


def draw_working(plot: ml.Plot, s: HogSettings, frame: TypedFrame) -> None:
    """A row for each gradient, and under them the histogram and its normalized form."""
    votes, rows = frame.votes, list[list[str]]()
    for n, (magnitude, angle) in enumerate(s.gradients):
        given = hog.histogram(hog.Votes._make(each[[n]] for each in votes), s.bins, 1)
        texts = [ml.number(v, 4) if v > 1e-12 and n < frame.voted else "" for v in given]
        rows.append([f"{ml.number(magnitude, 6)} at {ml.number(angle, 6)}°", *texts])
    totals = {"histogram v": frame.histogram, "v / ‖v‖": hog.normalized(frame.histogram)}
    rows += [[name, *(ml.number(v, 4) for v in values)] for name, values in totals.items()]
    headers = "gradient", *map(s.bin_name, range(s.bins))
    ml.add_listing(
        plot,
        headers,
        len(rows),
        rows.__getitem__,
        chosen=frame.voted - 1 if frame.voted else None,
        choose=lambda n: {"step": min(n + 1, len(s.gradients))},
    )


def draw_cell_block(plot: ml.Plot, s: HogSettings, frame: VoteFrame) -> None:
    block = _block_of(s, frame)
    chosen = 2 * (s.cell[0] - block[0]) + s.cell[1] - block[1]
    _draw_block_bars(plot, s, block_cells(frame.patch, block), s.normalize != "none", chosen)
    if s.normalize == "none":
        plot.title = "6  Its block, not normalized"


def draw_slide(plot: ml.Plot, s: HogSettings, frame: BlockFrame) -> None:
    rows, columns = (count - 1 for count in frame.patch.cells.shape[:2])
    size, (row, column) = s.cell_size, frame.block
    _draw_glyphs(plot, s, frame.patch)
    plot.hint = "drag it"

    def slide(x: float, y: float) -> ml.Edit:
        above, before = _index(y / size - 0.5, rows), _index(x / size - 0.5, columns)
        return {"step": above * columns + before + 1}

    plot.add(
        ml.Outline(_square(frame.block, 2, size), ml.Role.PICTURE_ACCENT, weight=ml.Weight.HEAVY),
        ml.Pick("Block", (column + 1) * size, (row + 1) * size, slide, (size, size)),
    )


def draw_block(plot: ml.Plot, s: HogSettings, frame: BlockFrame, scaled: bool) -> None:
    cells = block_cells(frame.patch, frame.block)
    _draw_block_bars(plot, s, cells, scaled and s.normalize != "none")


def draw_descriptor(plot: ml.Plot, s: HogSettings, frame: BlockFrame) -> None:
    vectors = hog.block_vectors(frame.patch.cells, s.normalize).reshape(-1, 4 * s.bins)
    high = {"block": 0.6, "cell": 1}.get(s.normalize) or ml.ceiling(vectors.max())
    (blocks, size), placed = vectors.shape, vectors[: frame.placed].T
    plot.axes(
        ml.Axis("block", 0.5, blocks + 0.5, whole=True),
        ml.Axis("number in the block", size + 0.5, 0.5, whole=True),
    )
    scale = f"0 to {ml.number(high)} or more"
    whole, quantity = (0.5, 0.5, blocks, size), "descriptor value"
    plot.add(ml.Heat(vectors.T, 3 * high, ml.Role.NOISE, box=whole, quantity=quantity))  # to come
    if frame.placed:
        so_far = 0.5, 0.5, frame.placed, size
        plot.add(ml.Heat(placed, high, box=so_far, label=scale, quantity=quantity))
    plot.add(ml.Pick("Block", frame.placed, 1, lambda x, y: {"step": max(round(x), 1)}, (1, 0)))
    if frame.placed:
        latest = frame.placed - 0.5, 0.5, 1, size
        plot.add(ml.Outline(latest, ml.Role.SELECTION, halo=False, weight=ml.Weight.THIN))


def draw_differences(plot: ml.Plot, s: HogSettings, frame: ComparisonFrame) -> None:
    distances = frame.block_distances
    high = {"block": np.sqrt(2), "cell": np.sqrt(8)}.get(s.normalize) or ml.ceiling(distances.max())
    scale = f"0 to {ml.number(high)}"
    plot.space(*distances.shape[::-1])
    plot.add(
        ml.Heat(
            distances,
            high,
            ml.Role.CHANGE,
            write=lambda d: ml.fixed(d, 1),
            label=scale,
            quantity="distance",
        )
    )


def _draw_glyphs(plot: ml.Plot, s: HogSettings, patch: Described) -> None:
    plot.space(*patch.levels.shape[::-1])
    cells = patch.cells
    crowded = cells.shape[0] * cells.shape[1] > _MOST_STARS
    strength = (cells / (_at_full_contrast(cells.max(), s) or 1)) ** 0.6
    if crowded:
        plot.note = "Each cell shows only its strongest direction."
        strength = np.where(cells == cells.max(axis=-1, keepdims=True), strength, 0)
    weight = ml.Weight.HAIR if cells.size > 3000 else ml.Weight.THIN
    plot.add(ml.Image(patch.levels, dimmed=True), glyphs(strength, s.cell_size, s.span, weight))


def _draw_block_bars(
    plot: ml.Plot, s: HogSettings, cells: ml.Floats, scaled: bool, chosen: int | None = None
) -> None:
    values = (hog.block_vectors(cells, s.normalize) if scaled else cells).reshape(4, s.bins)
    places = np.arange(4)[:, None] * (s.bins + 1) + np.arange(s.bins)
    ticks = dict(zip(places.mean(axis=1), "↖↗↙↘", strict=True))
    up = ml.Axis("v / ‖v‖", 0, 1) if scaled else ml.Axis("votes v", 0, _votes_ceiling(cells, s))
    plot.axes(ml.Axis("cell, then direction", -1, places.max() + 1, ticks=ticks), up)
    others = np.arange(4) != chosen
    bars = np.array([[f"{cell} cell, {s.bin_name(k)}" for k in range(s.bins)] for cell in _CORNERS])
    at, named = places[others].ravel(), bars[others].ravel().tolist()
    plot.add(ml.Bars(at, values[others].ravel(), ml.Role.FIT, names=named))
    if chosen is not None:
        plot.add(
            ml.Bars(places[chosen], values[chosen], ml.Role.SELECTION, names=bars[chosen].tolist())
        )


def _crop_handles(
    name: str, crop: tuple[float, ...], s: HogSettings, ink: ml.Role
) -> Iterator[ml.Gesture]:
    return crop_handles(f"the {name}", crop, crop_kind(s), ink, lambda moved: {name: moved})


def _at_full_contrast(votes: float, s: HogSettings) -> float:
    """Scales are set for contrast 1 or more, so that dimming visibly shrinks the marks."""
    return votes / min(abs(s.contrast or 1), 1)


def _votes_ceiling(votes: ml.Floats, s: HogSettings) -> float:
    return 1.25 * round(_at_full_contrast(votes.max(), s), 6) or 1


def _block_of(s: HogSettings, frame: VoteFrame) -> tuple[int, int]:
    rows, columns, _ = frame.patch.cells.shape
    return min(s.cell[0], rows - 2), min(s.cell[1], columns - 2)


def _square(cell: tuple[int, int], cells: int, size: int) -> ml.Box:
    return cell[1] * size, cell[0] * size, cells * size, cells * size


def _index(position: float, count: int) -> int:
    return min(max(int(position), 0), count - 1)


def draw_pinned(plot: ml.Plot, s: HogSettings, frame: ComparisonFrame) -> None:
    _draw_glyphs(plot, replace(s, contrast=1), frame.pinned)


def draw_moving(plot: ml.Plot, s: HogSettings, frame: ComparisonFrame) -> None:
    _draw_glyphs(plot, s, frame.patch)


_BEFORE = ml.Panel("before", "Its votes", partial(draw_block, scaled=False), 2, least=(340, 200))
VIEWS = [
    ml.View(
        VOTES,
        ml.Row(
            ml.Column(
                ml.Panel("crop", "1  Crop", draw_crop, least=SMALLEST_PANEL),
                ml.Panel(
                    "gradients", "2  Gradients", draw_gradients, weight=1.1, least=SMALLEST_PANEL
                ),
                weight=0.8,
            ),
            ml.Panel(
                "cells", "3  Cells", draw_cells, priority=0, weight=0.95, least=SMALLEST_PANEL
            ),
            ml.Column(
                ml.Panel(
                    "pixels",
                    "4  The cell’s pixels",
                    draw_pixels,
                    priority=0,
                    weight=1.35,
                    least=SMALLEST_PANEL,
                ),
                ml.Panel("votes", "5  Votes", draw_votes, priority=0, weight=1.35),
                ml.Panel("block", "6  Its block, normalized", draw_cell_block, 2, 0.8, (270, 165)),
                weight=1.15,
            ),
        ),
    ),
    ml.View(
        TYPED,
        ml.Column(
            ml.Row(
                ml.Panel("arrows", "The gradients and the bins", draw_arrows),
                ml.Panel("votes", "The histogram", draw_votes),
                weight=1.15,
            ),
            ml.Panel("working", "Each gradient’s votes", draw_working),
        ),
    ),
    ml.View(DETECT, search_view.LAYOUT),
    ml.View(
        BLOCKS,
        ml.Row(
            ml.Panel("slide", "The block", draw_slide, least=SMALLEST_PANEL),
            ml.Column(
                ml.Row(_BEFORE, ml.Panel("after", "Normalized", partial(draw_block, scaled=True))),
                ml.Panel("descriptor", "The descriptor so far", draw_descriptor),
                weight=2.1,
            ),
        ),
    ),
    ml.View(
        COMPARE,
        ml.Row(
            ml.Column(
                ml.Panel("crop", "Two crops", draw_crop, weight=1.35, least=SMALLEST_PANEL),
                ml.Panel(
                    "differences", "Distance by block", draw_differences, least=SMALLEST_PANEL
                ),
                weight=1.15,
            ),
            ml.Panel("pinned", "Pinned crop", draw_pinned, least=SMALLEST_PANEL),
            ml.Panel("moving", "Moving crop", draw_moving, least=SMALLEST_PANEL),
        ),
    ),
]
