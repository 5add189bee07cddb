"""For each kind of mark: a function from two scales to the mark and what it should look like."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mlexplorer import api as ml
from mlexplorer.core.look import Stroke
from mlexplorer.families.chains.icons import StateIcons
from mlexplorer.families.texts.passage import Passage, Word
from mlexplorer.plotting.brush import _Tip
from mlexplorer.plotting.ghosts import Ghost
from mlexplorer.plotting.ink import InkMark
from mlexplorer.plotting.marks.graph import Arrow, Tag
from mlexplorer.topics.association.focus import Status
from mlexplorer.topics.association.lattice import Lattice, Node, StatusKey
from mlexplorer.topics.dbscan.reach import Neighborhoods
from mlexplorer.topics.gan.shading import Shading
from mlexplorer.topics.kmeans.marks import Swatches, VoronoiCells
from mlexplorer.topics.manifolds.point_names import Names
from mlexplorer.topics.manifolds.turntable import Tripod
from mlexplorer.topics.nmf.word_rows import WordRows
from mlexplorer.topics.no_free_lunch.table_texts import TableTexts
from mlexplorer.topics.tfidf.experiment import MULTIPLIED, Page
from mlexplorer.topics.tfidf.product import Product
from mlexplorer.topics.word2vec.word_labels import Beside
from tests.pictures.expecting import (
    SCALES,
    WHITE,
    Scale,
    anything,
    blot,
    circle,
    filled,
    grid,
    line,
    rgb,
    text,
    tinted,
)

BLUE, RED, GREEN = ml.Role.FIT, ml.Role.TEST, ml.Role.TRUTH
WASH, TINT, FAINT = (o.value for o in (ml.Opacity.WASH, ml.Opacity.TINT, ml.Opacity.FAINT))
PLACES = [(0.15, 0.3), (0.45, 0.8), (0.8, 0.55)]
LOW, HIGH = (0.2, 0.1), (0.8, 0.7)  # the corners of a box
EVERYWHERE = anything((0, 0), (1, 1))
LINEAR = {"linear": SCALES["linear"]}
SPACE = {"space": (Scale(0, 1), Scale(2, 0))}  # for marks that lay themselves out


@dataclass(frozen=True)
class Case:
    make: object
    scale: str
    x: Scale
    y: Scale


CASES = []


def case(scales=SCALES):
    return lambda make: CASES.extend(Case(make, name, *both) for name, both in scales.items())


def xy(x, y, places=PLACES):
    us, vs = np.transpose(places)
    return np.column_stack([x(us), y(vs)])


def box(x, y, low=LOW, high=HIGH):
    corner, opposite = xy(x, y, [low, high])
    return (*corner, *(opposite - corner))


def dot(at, color):
    return [blot(at, color, 8, off=1.6), tinted(at, color)]


def in_order(colors, axis, least=20):
    """Patches of these colors follow each other, to the right for axis 0 and down for axis 1."""

    def expect(picture):
        window, spans = picture.window(picture.place(0, 0), picture.place(1, 1)), []
        for color in colors:
            alike = np.abs(picture.pixels[window] - color.astype(np.float32)) <= 3
            counts = (alike[..., 0] & alike[..., 1] & alike[..., 2]).sum(axis=axis)
            assert counts.sum() >= least * picture.ratio**2, f"no patch of {color}"
            spans.append(np.searchsorted(counts.cumsum(), np.array([0.2, 0.8]) * counts.sum()))
        assert all(first[1] < second[0] for first, second in pairwise(spans)), spans
        return ()

    return expect


# Points


@case()
def dots(x, y):
    return ml.Dots(*xy(x, y).T, RED), [each for at in PLACES for each in dot(at, rgb(RED))]


@case()
def ghost(x, y):
    mark = Ghost(ml.Dots(*xy(x, y).T, RED, size=ml.Size.SMALL))
    return mark, [EVERYWHERE, *(tinted(at, WHITE + FAINT * (rgb(RED) - WHITE)) for at in PLACES)]


@case()
def ink(x, y):
    stroke = Stroke("", ("", ""), tuple(map(tuple, xy(x, y, PLACES[:2]))))
    return InkMark([stroke]), [EVERYWHERE, *(tinted(at, rgb(ml.Role.CHANGE)) for at in PLACES[:2])]


@case()
def hollow_dots(x, y):
    mark = ml.Dots(*xy(x, y).T, RED, size=ml.Size.LARGE, hollow=True)
    return mark, [each for at in PLACES for each in (circle(at, 8, rgb(RED)), tinted(at, WHITE))]


@case()
def a_color_for_each_cluster(x, y):
    groups = np.array([3, 0, -1, 9, 1, 7, 2, 8, 4, 6, 5, 10])
    places = [(0.05 + 0.08 * n, 0.2 + 0.25 * (n % 3)) for n in range(len(groups))]
    colors = [rgb(ml.Role.NOISE if group < 0 else int(group)) for group in groups]
    assert len(np.unique(colors, axis=0)) == 11
    mark = ml.GroupedDots(xy(x, y, places), groups, shapes=np.zeros_like(groups))
    return mark, [each for pair in zip(places, colors, strict=True) for each in dot(*pair)]


@case()
def a_shape_for_each_cluster(x, y):
    circular, triangular, square = PLACES
    return ml.GroupedDots(xy(x, y), np.arange(3), size=ml.Size.HUGE), [
        *(blot(at, rgb(n), 16, off=2) for n, at in enumerate(PLACES)),
        tinted(circular, rgb(0), (-6, -6)),
        tinted(circular, WHITE, (-9.5, -9.5)),
        tinted(triangular, WHITE, (-7, -7)),
        tinted(triangular, rgb(1), (-7, 10)),
        tinted(square, rgb(2), (-8, -8)),
    ]


@case()
def blended_dots(x, y):
    shares = np.array([[1, 0], [0, 1], [0.75, 0.25]])
    colors = shares @ [rgb(0), rgb(1)]
    return ml.BlendedDots(xy(x, y), shares), [
        each for pair in zip(PLACES, colors, strict=True) for each in dot(*pair)
    ]


def crowd(low, high):
    """6,400 places, which leave no gap in a small box."""
    us, vs = np.meshgrid(*np.linspace(low, high, 80).T)
    return np.column_stack([us.ravel(), vs.ravel()])


CROWDS = [((0.1, 0.6), (0.3, 0.9)), ((0.6, 0.2), (0.8, 0.4))]


@case()
def speckled_dots(x, y):
    return ml.Dots(*xy(x, y, crowd(*CROWDS[0])).T, RED), [filled(*CROWDS[0], rgb(RED), edge=3)]


@case()
def speckled_clusters(x, y):
    places = np.concatenate([crowd(*corners) for corners in CROWDS])
    return ml.GroupedDots(xy(x, y, places), np.repeat([2, 5], 6400)), [
        filled(*corners, rgb(n), edge=3) for corners, n in zip(CROWDS, (2, 5), strict=True)
    ]


@case()
def badges(x, y):
    return ml.Badges(xy(x, y)), [
        each
        for n, at in enumerate(PLACES)
        for each in (blot(at, rgb(n), 15, off=1.5), tinted(at, rgb(n), (8.5, 0)))
    ]


@case()
def ring(x, y):
    at = PLACES[1]
    return ml.Ring(x(at[0]), y(at[1])), [blot(at, rgb(ml.Role.TEXT), 19), tinted(at, WHITE)]


@case()
def brush_tip(x, y):
    at = PLACES[2]
    return _Tip(x(at[0]), y(at[1])), [blot(at, rgb(ml.Role.PICTURE_SHADE, 0.62), 30, off=1.5)]


@case()
def swatches(x, y):
    colors = np.array([[250, 10, 10], [10, 200, 10], [240, 10, 250]], np.uint8)
    return Swatches(xy(x, y), colors), [
        blot(at, color, 11) for at, color in zip(PLACES, colors, strict=True)
    ]


@case()
def state_icons(x, y):
    room = x(0.12) - x.low, y(0.16) - y.low
    mark = StateIcons(*xy(x, y).T, [2, 0, 1], ["Sunny", "Snow", "Hot"], room)
    return mark, [blot(at, rgb(n), 22, off=1.5) for at, n in zip(PLACES, (2, 0, 1), strict=True)]


# Lines


@case()
def curve(x, y):
    return ml.Curve(*xy(x, y).T, BLUE), [line(*ends, rgb(BLUE)) for ends in pairwise(PLACES)]


@case()
def faint_curves_with_a_gap(x, y):
    us, rows = [0.1, 0.3, 0.5, 0.7, 0.9], [[0.1, 0.3, np.nan, 0.2, 0.4], [0.9, 0.6, 0.8, 0.7, 0.9]]
    pieces = [ends for vs in rows for ends in pairwise(zip(us, vs, strict=True))]
    return ml.Curve(x(us), y(rows), BLUE, opacity=ml.Opacity.HALF), [
        line(*ends, rgb(BLUE, 0.62)) for ends in pieces if np.isfinite(ends).all()
    ]


@case()
def dashed_curve(x, y):
    start = 0.2, 0.6
    return ml.Curve(x([0.2, 0.8]), y([0.6, 0.6]), BLUE, dashed=True, weight=ml.Weight.HEAVY), [
        anything(start, (0.8, 0.6), edge=3),
        *(tinted(start, rgb(BLUE), (4 + 13 * n, 0)) for n in range(12)),
        *(tinted(start, WHITE, (10.5 + 13 * n, 0)) for n in range(12)),
    ]


@case()
def segments(x, y):
    ends = [(0.3, 0.1), (0.4, 0.4), (0.6, 0.9)]
    return ml.Segments(*xy(x, y).T, *xy(x, y, ends).T, GREEN), [
        line(*pair, rgb(GREEN)) for pair in zip(PLACES, ends, strict=True)
    ]


@case()
def upright_rule(x, y):
    return ml.Rule(x=float(x(0.3)), ink=RED), [line((0.3, 0), (0.3, 1), rgb(RED))]


@case()
def level_rule(x, y):
    return ml.Rule(y=float(y(0.7)), ink=RED), [line((0, 0.7), (1, 0.7), rgb(RED))]


@case()
def arrow(x, y):
    tail, tip = (0.2, 0.7), (0.8, 0.7)
    return Arrow(xy(x, y, np.linspace(tail, tip, 9)), 0.4, BLUE), [
        line(tail, tip, rgb(BLUE)),
        blot(tip, rgb(BLUE), (20, 9), (-16, 0), off=(3, 1)),
        tinted(tip, rgb(BLUE), (-11, 3)),
    ]


@case()
def outline(x, y):
    corners = [LOW, (HIGH[0], LOW[1]), HIGH, (LOW[0], HIGH[1]), LOW]
    mark = ml.Outline(box(x, y), RED, halo=False)
    return mark, [line(*ends, rgb(RED)) for ends in pairwise(corners)]


@case()
def level_curves(x, y):
    def height(places, model):
        return x.share(places[:, 0]) + 2 * y.share(places[:, 1])

    return ml.LevelCurves(height, None, [0.5, 1.5], BLUE), [
        line((0, 0.25), (0.5, 0), rgb(BLUE)),
        line((0, 0.75), (1, 0.25), rgb(BLUE)),
    ]


# Areas


@case()
def bars(x, y):
    sides, ends = x([[0.1, 0.4, 0.7], [0.3, 0.5, 0.9]]), y([0.9, 0.1, 0.6])
    mark = ml.Bars(sides.mean(axis=0), ends - y(0.3), BLUE, y(0.3), sides[1] - sides[0])
    return mark, [
        filled((0.1, 0.3), (0.3, 0.9), rgb(BLUE)),
        filled((0.4, 0.3), (0.5, 0.1), rgb(BLUE)),
        filled((0.7, 0.3), (0.9, 0.6), rgb(BLUE)),
    ]


@case()
def sideways_bars(x, y):
    sides, ends = y([[0.1, 0.6], [0.3, 0.7]]), x([0.9, 0.1])
    at, width = sides.mean(axis=0), sides[1] - sides[0]
    return ml.Bars(at, ends - x(0.3), RED, x(0.3), width, sideways=True), [
        filled((0.3, 0.1), (0.9, 0.3), rgb(RED)),
        filled((0.3, 0.6), (0.1, 0.7), rgb(RED)),
    ]


@case()
def band(x, y):
    mark = ml.Band(x([0.1, 0.5, 0.5, 0.8]), y([0.1, 0.1, 0.3, 0.3]), y([0.5, 0.5, 0.9, 0.9]), BLUE)
    return mark, [
        filled((0.1, 0.1), (0.5, 0.5), rgb(BLUE, TINT)),
        filled((0.5, 0.3), (0.8, 0.9), rgb(BLUE, TINT)),
    ]


@case()
def area(x, y):
    mark = ml.Area(x([0.1, 0.8, 0.8, 0.4, 0.4, 0.1]), y([0.2, 0.2, 0.4, 0.4, 0.9, 0.9]), RED)
    return mark, [
        filled((0.1, 0.2), (0.4, 0.9), rgb(RED, TINT)),
        filled((0.4, 0.2), (0.8, 0.4), rgb(RED, TINT)),
    ]


@case()
def zone(x, y):
    return ml.Zone(x(0.2), x(0.45), "", RED, strong=True), [
        filled((0.2, 0), (0.45, 1), rgb(RED, TINT))
    ]


@case()
def disc(x, y):
    middle, radius = (x(0.5), y(0.6)), min(x(0.5) - x(0.3), y(0.6) - y(0.3))
    low = x.share(middle[0] - radius), y.share(middle[1] - radius)
    high = x.share(middle[0] + radius), y.share(middle[1] + radius)
    center = (low[0] + high[0]) / 2, (low[1] + high[1]) / 2
    return ml.Disc(*middle, radius, GREEN, ml.Opacity.SOLID), [
        anything(low, high),
        line((low[0], center[1]), (high[0], center[1]), rgb(GREEN)),
        line((center[0], low[1]), (center[0], high[1]), rgb(GREEN)),
    ]


@case(LINEAR)  # a distance has no one length on other axes
def neighborhoods(x, y):
    def discs(picture):
        radius = picture.width * 0.8 / (x.high - x.low)
        for at, label in zip(PLACES, (1, 0, 2), strict=True):
            yield from blot(at, rgb(label, TINT), radius + 2, off=1.5)(picture)
            yield from tinted(at, rgb(label, TINT), (radius - 2.5, 0))(picture)

    return Neighborhoods(xy(x, y), np.array([1, 0, 2]), 0.8), [discs]


@case()
def voronoi_cells(x, y):
    gap = x(0.3) - x(0.25)
    return VoronoiCells(np.array([[x(0.3) + gap, y(0.5)], [x(0.3) - gap, y(0.5)]])), [
        filled((0.3, 0), (1, 1), rgb(0, WASH)),
        filled((0, 0), (0.3, 1), rgb(1, WASH)),
    ]


# Pictures


@case()
def image(x, y):
    pixels = np.array([[[255, 0, 0], [0, 255, 0], [0, 0, 255]], [[0, 0, 0], [90] * 3, [0, 99, 99]]])
    return ml.Image(pixels, box(x, y)), grid(LOW, HIGH, pixels)


@case({"space": (Scale(0, 2), Scale(3, 0))})
def gray_image_in_its_own_space(x, y):
    levels = np.array([[0, 40], [80, 120], [160, 200]], np.uint8)
    return ml.Image(levels), grid((0, 0), (1, 1), levels)


@case(LINEAR)
def shrunken_image(x, y):
    levels = np.array([[0, 60], [120, 180]], np.uint8)
    return ml.Image(levels.repeat(250, 0).repeat(250, 1), box(x, y)), grid(LOW, HIGH, levels)


@case()
def heat(x, y):
    return ml.Heat(np.array([[4, 2, 0], [np.nan, -1, -4]]), 4, box=box(x, y)), grid(
        LOW, HIGH, [[rgb(BLUE), rgb(BLUE, 0.5), WHITE], [WHITE, rgb(RED, 0.25), rgb(RED)]]
    )


@case()
def tiles(x, y):
    return ml.Tiles(np.array([[0, 1, 2], [3, -1, 0]]), box(x, y)), grid(
        LOW, HIGH, [[rgb(0), rgb(1), rgb(2)], [rgb(3), WHITE, rgb(0)]]
    )


@case()
def gallery(x, y):
    pictures = np.array([[[1, 0], [-1, 0]], [[0, 0.5], [0, -0.5]]])
    return ml.Gallery(pictures, high=1, ink=BLUE, negative=RED, columns=2, box=box(x, y)), [
        anything(LOW, HIGH),
        in_order([rgb(BLUE), rgb(RED)], axis=1, least=1500),
        in_order([rgb(BLUE, 0.5), rgb(RED, 0.5)], axis=1, least=1500),
        tinted((0.25, 0.5), rgb(BLUE)),
        tinted((0.4, 0.5), WHITE),
        tinted((0.75, 0.3), rgb(RED, 0.5)),
    ]


@case()
def shading(x, y):
    def share(places, model):
        return (x.share(places[:, 0]) < 0.4) * np.sign(y.share(places[:, 1]) - 0.7)

    return Shading(share, None, BLUE, RED, "D"), [
        anything((0, 0), (0.45, 1)),
        filled((0, 0.75), (0.35, 1), rgb(BLUE, FAINT)),
        filled((0, 0), (0.35, 0.65), rgb(RED, FAINT)),
    ]


# Words


@case()
def label(x, y):
    return ml.Label(x(0.3), y(0.7), "HOH", RED), [text((0.3, 0.7), RED)]


@case()
def label_above_its_point(x, y):
    return ml.Label(x(0.7), y(0.3), "HOH", RED, ml.Anchor.ABOVE), [text((0.7, 0.3), RED, (0, -15))]


@case()
def tag(x, y):
    at = 0.3, 0.7
    return Tag(x(0.3), y(0.7), "HOH", RED), [blot(at, rgb(RED), (28, 14)), text(at, ml.Role.TEXT)]


@case()
def off_chart(x, y):
    return ml.OffChart(x([0.2, 0.7]), y([0.9, 1.2]), RED), [
        tinted((0.7, 1), rgb(RED), (0, 4)),
        blot((0.7, 1), rgb(RED), (22, 18), (0, 11), off=(2, 4)),
    ]


@case()
def table_texts(x, y):
    mark = TableTexts(x(0.2), y(0.7), (x(0.5) - x(0.2), 0), ["HOH"] * 3, RED)
    return mark, [text((u, 0.7), RED) for u in (0.2, 0.5, 0.8)]


@case()
def names(x, y):
    return Names(xy(x, y), ["H"] * 3), [
        text(at, ml.Role.TEXT, off=18, reach=(26, 26)) for at in PLACES
    ]


@case()
def words_beside_dots(x, y):
    inks = RED, BLUE, GREEN
    return Beside(xy(x, y), ["H"] * 3, [(ink, ml.Font.SMALL) for ink in inks]), [
        text(at, ink, off=18, reach=(26, 26)) for at, ink in zip(PLACES, inks, strict=True)
    ]


@case(SPACE)
def listing(x, y):
    plot, rows = ml.Plot(""), [[ml.Cell("HHHH", RED), "1"], ["H", ml.Cell("2", bar=1)]]
    ml.add_listing(plot, ["name", "count"], 2, rows.__getitem__)
    return plot.marks[0], [
        anything((0, 0.55), (1, 1)),
        text((0, 1), RED, (27, 47), off=4, reach=(30, 11)),
        tinted((0.7, 1), rgb(BLUE, TINT), (0, 78)),
    ]


@case(SPACE)
def passage(x, y):
    words = Word("one", shade=1, ink=RED), Word("plain"), Word("two", shade=0.5, ink=GREEN)
    return Passage(words), [
        anything((0, 0.35), (0.9, 0.65)),  # a short text is enlarged, and set halfway down
        in_order([rgb(RED, 0.4), rgb(GREEN, 0.2)], axis=0),
    ]


@case(SPACE)
def word_rows(x, y):
    return WordRows(np.array([[0, 2], [-1, 0]]), ["one", "two"]), [
        anything((0, 0.68), (0.3, 0.82)),
        anything((0, 0.18), (0.3, 0.32)),
        tinted((0, 0.75), rgb(BLUE, 0.5), (32.5, 0)),
        tinted((0, 0.25), rgb(RED, 0.5), (32.5, 0)),
    ]


@case(SPACE)
def lattice(x, y):
    nodes = (
        Node(1, 0.25, 0.5, "A", "apple", 5, Status.KEPT, True),
        Node(2, 0.75, 1.5, "B", "bread", 1, Status.RARE, False),
    )
    return Lattice(nodes, 0, 2), [
        blot((0.25, 0.75), rgb(BLUE), (45, 24), off=1.5),
        blot((0.75, 0.25), rgb(ml.Role.NOISE), (45, 24), off=1.5),
        tinted((0.25, 0.75), rgb(BLUE), (30, 0)),
        tinted((0.75, 0.25), rgb(ml.Role.NOISE, TINT), (30, 0)),
    ]


@case(SPACE)
def status_key(x, y):
    def only_in_the_legend(picture):
        legend = picture.window((0, 0), (picture.width, picture.top))
        assert len(picture.places_of(rgb(BLUE), legend)) > 150
        return ()

    return StatusKey(Status.KEPT, label="frequent"), [only_in_the_legend]


@case(SPACE)
def tripod(x, y):
    """Seen from the front, the first axis points right and the third one up."""
    ink, (right, down) = rgb(ml.Role.MUTED), (40.6, -34.2)
    return Tripod((0, 0), ["H", "H", "H"]), [
        anything((0, 0), (0.3, 0.4)),
        blot((0, 0), ink, (8, 8), (right + 18, down), off=1.5),
        blot((0, 0), ink, (8, 8), (right, down - 18), off=1.5),
    ]


@case(SPACE)
def product(x, y):
    tf, idf = np.array([[2.0, 0], [0, 1]]), np.array([1.0, 4])
    page = Page(np.arange(2), ("a", "b"), np.arange(2.0), tf, idf, tf * idf[:, None])
    counts, rarity = ml.Role.TRAINING, ml.Role.VARIANCE
    half = 0.5 * (0.5 + 0.3) / 1.3  # a term that is present has some color, however rare
    top_row = [rgb(counts, 0.5), rgb(rarity, 0.125), rgb(BLUE, half)]
    bottom_row = [rgb(counts, half), rgb(rarity, 0.5), rgb(BLUE, 0.5)]
    return Product(page, MULTIPLIED, "a", 0), [
        anything((0, 0.45), (1, 1)),
        *(in_order(row, axis=0, least=600) for row in (top_row, bottom_row)),
        *(in_order(pair, axis=1, least=600) for pair in zip(top_row, bottom_row, strict=True)),
    ]
