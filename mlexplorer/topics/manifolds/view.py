"""The manifolds' panels: the data, its maps, and how good they are."""

from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.feature_tables import PALE_HIGH
from mlexplorer.models.svd import rotation
from mlexplorer.models.tsne import EXAGGERATED
from mlexplorer.topics.manifolds import COMPARE, SINGLE
from mlexplorer.topics.manifolds.experiment import ITERATIONS_PER_STEP
from mlexplorer.topics.manifolds.frames import MapFrame
from mlexplorer.topics.manifolds.point_names import Names
from mlexplorer.topics.manifolds.settings import METHODS, ManifoldSettings, has_distances
from mlexplorer.topics.manifolds.solids import CLUSTER_NAMES
from mlexplorer.topics.manifolds.turntable import Tripod, Turntable, camera

_MOST_NAMED = 40  # points
_MOST_LINKS = 4000


def draw_data(plot: ml.Plot, s: ManifoldSettings, frame: MapFrame) -> None:
    if has_distances(s) and len(frame.numbers) <= _MOST_NAMED:
        _draw_distances(plot, s, frame)
        return
    seen = frame.solid @ camera(s.view)
    xy, far = seen[:, :2], seen[:, 2] > np.median(seen[:, 2])
    reach = 0.95 * np.linalg.norm(frame.solid, axis=1).max()
    plot.x, plot.y, plot.equal = ml.Axis("", -reach, reach), ml.Axis("", -reach, reach), True
    plot.hint = "drag to rotate it"
    if s.data is None and s.source != "clusters":
        plot.note = "Colors are bands of the sheet."
    elif has_distances(s) or len(s.columns) > 3:
        plot.note = "These are the three directions of most variance."
    classes, size = _classes(s, frame)[0], ml.size_for(2 * len(xy))
    plot.add(Turntable("Viewpoint", s.view))
    if s.part == "single":
        _add_links(plot, xy, frame, named=False)
    ml.add_classes(
        plot, xy[far], classes[far], size=size, opacity=ml.Opacity.FAINT, rows=frame.numbers[far]
    )
    ml.add_classes(plot, xy[~far], classes[~far], size=size, rows=frame.numbers[~far])
    _add_pair(plot, xy, frame, named=s.part == "compare")
    plot.add(Tripod(s.view, frame.solid_names))
    for end, name in enumerate("AB"):

        def move(x: float, y: float, end: int = end) -> ml.Edit:
            pair = list(frame.pair)
            pair[end] = int(np.hypot(xy[:, 0] - x, xy[:, 1] - y).argmin())
            return {"pair": frame.numbers[pair].tolist()}

        x, y = xy[frame.pair[end]]
        plot.add(ml.Handle(f"Point {name}", x, y, move, (reach / 8, reach / 8), ml.Grip.UNSEEN))


def draw_map(plot: ml.Plot, s: ManifoldSettings, frame: MapFrame, method: str = "") -> None:
    method, alone = method or s.method, s.part == "single"
    if (found := frame.maps.get(method)) is None:
        plot.message = f"{ml.percent(frame.measured)} of the shortest paths are measured."
        return
    xy = found.positions * (-1 if s.mirror else 1, 1) @ rotation(np.radians(s.turn)).T
    few = s.data is not None and len(xy) <= _MOST_NAMED
    ticks: dict[float, str] | None = None if method != "tsne" else {}
    across, up = (
        ml.Axis(name, *ml.padded(values, 0.12 if few else 0.05), ticks=ticks)
        for name, values in zip(("map x", "map y"), xy.T, strict=True)
    )
    plot.axes(across, up, equal=True)
    plot.has_axes = alone
    name = "Classical MDS" if method == "isomap" and not found.along_paths else METHODS[method]
    plot.title = (
        f"{name} embedding"
        if alone
        else f"{name}: trustworthiness {ml.fixed(found.trustworthiness, 3)}"
    )
    plot.hint = "click two points"
    classes, names = _classes(s, frame)
    if method == "isomap":
        _add_links(plot, xy, frame, named=True, faint=alone)
    legend = names if alone or (method == "mds" and len(names) <= 4) else ()
    ml.add_classes(plot, xy, classes, legend, ml.size_for(2 * len(xy)), rows=frame.numbers)
    _add_pair(plot, xy, frame, named=alone, lettered=not few)
    ml.add_class_tags(plot, xy, classes, names)
    if few:
        plot.add(Names(xy, [ml.row_name(s, row) for row in frame.numbers], frame.pair))

    def choose(index: int) -> ml.Edit | None:
        """The new point becomes B, and the old B becomes A."""
        pair = [frame.pair[1], index]
        return None if pair[0] == index else {"pair": frame.numbers[pair].tolist()}

    plot.add(ml.PointPick("Chosen points", xy, frame.pair[1], choose))


def draw_shepard(plot: ml.Plot, s: ManifoldSettings, frame: MapFrame) -> None:
    found, (first, second), n = frame.maps[s.method], frame.pairs, len(frame.numbers)
    on_map = np.linalg.norm(found.positions[first] - found.positions[second], axis=1)
    wanted = frame.route.legs.sum() if frame.route and found.along_paths else frame.straight
    longest = 1.08 * max(found.wanted.max(), wanted) or 1
    highest = ml.ceiling(1.05 * on_map.max()) if s.method == "tsne" else longest
    name = "geodesic distance" if found.along_paths else "Euclidean distance"
    plot.axes(ml.Axis(name, 0, longest), ml.Axis("map distance", 0, highest))
    few = len(first) == n * (n - 1) // 2
    size, opacity = (ml.Size.SMALL, ml.Opacity.SOLID) if few else (ml.Size.SPECK, ml.Opacity.HALF)
    pairs = "a pair" if few else f"{len(first):,} random pairs"
    names = [f"Rows {a} and {b}" for a, b in frame.numbers[frame.pairs].T.tolist()]
    plot.add(
        ml.Dots(
            found.wanted, on_map, ml.Role.FIT, size=size, opacity=opacity, names=names, label=pairs
        )
    )
    if s.method != "tsne":
        thin = ml.Weight.THIN
        plot.add(ml.Segments(0, 0, longest, longest, ml.Role.TRUTH, weight=thin, label="equal"))
    plot.add(ml.Ring(wanted, found.distance(frame.pair), label="A, B"))


def draw_cost(plot: ml.Plot, s: ManifoldSettings, frame: MapFrame) -> None:
    found = frame.maps[s.method]
    if s.method == "isomap":
        ratios, order = found.eigenvalues / found.eigenvalues.sum(), np.arange(5) + 1
        texts = [ml.percent(ratio) for ratio in ratios]
        plot.title = "The five largest eigenvalues"
        up = ml.Axis("% of their sum", 0, 125, ticks={0: "0", 50: "50", 100: "100"})
        plot.axes(ml.Axis("direction", 0.4, 5.6, whole=True), up)
        plot.add(
            ml.Bars(order[:2], 100 * ratios[:2], ml.Role.FIT, texts=texts[:2], label="on the map"),
            ml.Bars(order[2:], 100 * ratios[2:], ml.Role.NOISE, texts=texts[2:], label="left out"),
        )
        return
    steps, costs = np.arange(len(found.costs)), found.costs
    if s.method == "mds":
        plot.title, name, last = "Stress", "stress in %", ml.ceiling(max(steps[-1], 10))
        costs = 100 * costs
    else:
        plot.title, name, last = "KL divergence", "KL(P‖Q)", s.iterations + ITERATIONS_PER_STEP
        steps = steps * ITERATIONS_PER_STEP
        plot.add(ml.Zone(0, EXAGGERATED, "exaggeration"))
    up = ml.Axis(name, 0, 1.3 * costs.max() or 1)
    plot.axes(ml.Axis("iteration", 0, 1.03 * last, whole=True), up)
    plot.add(ml.Curve(steps, costs, ml.Role.FIT), ml.Dots(steps[-1], costs[-1], ml.Role.FIT))


def _draw_distances(plot: ml.Plot, s: ManifoldSettings, frame: MapFrame) -> None:
    given, (first, second) = s.data.distances, frame.pair
    count, longest = len(given), np.nanmax(given)
    places = [column.name for column in s.data.columns[1:]]
    names = {n + 0.5: name for n, name in enumerate(places)}
    across = ml.Axis("to each, in the same order", 0, count, ticks={})
    plot.axes(across, ml.Axis("", count, 0, ticks=names))
    plot.title, plot.hint = "The distances", "click one"

    def choose(x: float, y: float) -> ml.Edit:
        return {"pair": [int(y) + 1, int(x) + 1]}

    plot.add(
        ml.Heat(
            given,
            PALE_HIGH * longest,
            write=ml.number,
            row_names=places,
            column_names=places,
            quantity="distance",
            label=f"0 to {ml.number(longest)}",
        ),
        ml.Outline((second, first, 1, 1), ml.Role.SELECTION, halo=False),
        ml.Pick("Chosen points", second + 0.5, first + 0.5, choose, (1, 1)),
    )


def _classes(s: ManifoldSettings, frame: MapFrame) -> tuple[ml.Ints, tuple[str, ...]]:
    if frame.bands is None:
        return ml.classes_of(s.data, s.label, frame.numbers)
    return frame.bands, CLUSTER_NAMES if s.source == "clusters" else ()


def _add_links(
    plot: ml.Plot, xy: ml.Floats, frame: MapFrame, named: bool, faint: bool = True
) -> None:
    """The links that join separate pieces, and with `faint` the graph's own."""
    if frame.links is None or frame.bridges is None:
        return
    links, label = frame.links, "link"
    if len(links) > _MOST_LINKS:
        links = links[:: -(-len(links) // _MOST_LINKS)]
        label = f"{len(links):,} of {len(frame.links):,} links"
    kinds = [(links, ml.Role.NOISE, ml.Weight.HAIR, ml.Opacity.FAINT, label)] * faint
    kinds += [(frame.bridges, ml.Role.BAD, ml.Weight.THIN, ml.Opacity.SOLID, "added link")]
    for pairs, ink, weight, opacity, name in kinds:
        if len(pairs):
            (x0, y0), (x1, y1) = xy[pairs[:, 0]].T, xy[pairs[:, 1]].T
            plot.add(
                ml.Segments(x0, y0, x1, y1, ink, weight=weight, opacity=opacity, label=name * named)
            )


def _add_pair(
    plot: ml.Plot, xy: ml.Floats, frame: MapFrame, named: bool, lettered: bool = True
) -> None:
    (x0, y0), (x1, y1) = ends = xy[list(frame.pair)]
    if frame.route:
        x, y = xy[frame.route.points].T
        plot.add(ml.Curve(x, y, ml.Role.TEXT, label="shortest path" * named))
    ink, label = ml.Role.TEXT, "straight from A to B" * named
    plot.add(ml.Segments(x0, y0, x1, y1, ink, weight=ml.Weight.THIN, dashed=True, label=label))
    for (x, y), name in zip(ends, "AB", strict=True):
        plot.add(ml.Ring(x, y))
        if lettered:
            plot.add(ml.Label(x, y, name, ink, ml.Anchor.ABOVE_RIGHT, ml.Font.BOLD, ml.Size.LARGE))


def _beside(method: str) -> ml.Panel[ManifoldSettings, MapFrame]:
    return ml.Panel(method, METHODS[method], partial(draw_map, method=method), priority=0)


VIEWS = [
    ml.View(
        SINGLE,
        ml.Column(
            ml.Row(
                ml.Panel("data", "The data", draw_data),
                ml.Panel("map", "The map", draw_map, weight=1.35),
                weight=1.65,
            ),
            ml.Row(
                ml.Panel("shepard", "Shepard plot", draw_shepard, 2, least=(270, 185)),
                ml.Panel("cost", "Cost", draw_cost, 2, least=(270, 185)),
            ),
        ),
    ),
    ml.View(
        COMPARE,
        ml.Column(
            ml.Row(ml.Panel("data", "The data", draw_data, priority=0), _beside("mds")),
            ml.Row(_beside("isomap"), _beside("tsne")),
        ),
    ),
]
