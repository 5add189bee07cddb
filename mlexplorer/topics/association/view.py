"""The association rules' panels."""

from itertools import islice

import numpy as np

from mlexplorer import api as ml
from mlexplorer.topics.association import APRIORI
from mlexplorer.topics.association.experiment import AprioriFrame
from mlexplorer.topics.association.focus import Phase, Status
from mlexplorer.topics.association.lattice import Lattice, Node, StatusKey
from mlexplorer.topics.association.settings import SORTS, AssociationSettings
from mlexplorer.topics.association.teaching import chosen_node, named

_SHOWN_BASKETS = 24


def _sides(s: AssociationSettings, frame: AprioriFrame) -> tuple[int, int]:
    """The chosen rule's sides as masks, or the chosen itemset and 0."""
    if mask := chosen_node(s, frame):
        return mask, 0
    left, right = frame.sides(frame.chosen or 0)
    return frame.focus.mask(left), frame.focus.mask(right)


def draw_lattice(plot: ml.Plot, s: AssociationSettings, frame: AprioriFrame) -> None:
    focus, chosen = frame.focus, sum(_sides(s, frame))
    levels = [focus.level(size + 1) for size in range(min(len(focus.items), s.max_length))]
    widest = max(map(len, levels))
    nodes = tuple(
        Node(
            mask,
            0.5 + (n - (len(level) - 1) / 2) * min(1 / len(level), 1.6 / widest),
            row + 0.5,
            focus.code(mask),
            " + ".join(name for bit, name in enumerate(focus.names) if mask >> bit & 1),
            int(focus.counts[mask]),
            focus.status(mask, frame.min_count, frame.level, frame.phase),
            bool(focus.counts[mask] >= frame.min_count),
        )
        for row, level in enumerate(levels)
        for n, mask in enumerate(level)
    )
    plot.space(1, len(levels), equal=False)
    if len(focus.items) < len(s.data.items):
        plot.title = f"The itemsets of {len(focus.items)} of the {len(s.data.items):,} items"
    keys = (f"{letter} = {name}" for letter, name in zip(focus.letters, focus.names, strict=True))
    plot.note = ", ".join(key.replace(" ", "\N{NO-BREAK SPACE}") for key in keys)
    plot.hint = "and how many baskets hold each; click one"
    waiting = Status.COUNTED if frame.phase is Phase.COUNT else Status.CANDIDATE
    statuses = [
        Status.KEPT,
        Status.RARE,
        Status.PRUNED,
        Status.UNSEEN,
        *[waiting] * (frame.rules is None),
    ]
    plot.add(
        *(StatusKey(status, label=status.value) for status in statuses),
        Lattice(nodes, chosen, widest),
    )

    def choose(x: float, y: float) -> ml.Edit:
        return {"node": min(nodes, key=lambda node: 9 * abs(node.y - y) + abs(node.x - x)).mask}

    at = next((node for node in nodes if node.mask == chosen), nodes[0])
    across = 1 / len(levels[int(at.y)])
    plot.add(ml.Pick("Chosen itemset", at.x, at.y, choose, (min(across, 1.6 / widest), 1)))


def draw_rules(plot: ml.Plot, s: AssociationSettings, frame: AprioriFrame) -> None:
    rules = frame.rules
    if rules is None or frame.chosen is None:
        _list_itemsets(plot, s, frame)
        return
    decimals = 2 if s.data.count <= 100 else 3 if frame.min_count > s.data.count / 100 else 5

    def row(n: int) -> list[str | ml.Cell]:
        (left, right), lift = frame.sides(n), rules.lift[n]
        return [
            f"{named(s, left)}  →  {named(s, right)}",
            ml.fixed(rules.support[n], decimals),
            ml.Cell(ml.fixed(rules.confidence[n], 3), bar=rules.confidence[n]),
            ml.Cell(f"↓ {ml.fixed(lift, 2)}", ml.Role.BAD) if lift < 1 else ml.fixed(lift, 2),
        ]

    plot.hint = "click a rule or a heading; ↓ marks a lift below 1"
    ml.add_listing(
        plot,
        list(SORTS),
        len(rules.left),
        row,
        chosen=frame.chosen,
        choose=lambda n: {"rule": n, "node": 0},
        sorted_by=list(SORTS).index(s.sort),
        sort=lambda column: {"sort": list(SORTS)[column]},
    )


def _list_itemsets(plot: ml.Plot, s: AssociationSettings, frame: AprioriFrame) -> None:
    plot.title = "No rule" if frame.rules else "The frequent itemsets so far"
    if not frame.itemsets:
        plot.message = (
            "Not even one item is frequent." if frame.rules else "No itemset has been kept yet."
        )
        return
    kept = (pair for level in frame.levels for pair in level.kept.items())
    counts = dict(islice(kept, len(frame.itemsets)))
    order = sorted(sorted(counts, key=counts.__getitem__, reverse=True), key=len, reverse=True)

    def row(n: int) -> list[str | ml.Cell]:
        count = counts[order[n]]
        support = count / s.data.count
        return [named(s, order[n]), f"{count:,}", ml.Cell(ml.fixed(support, 3), bar=support)]

    ml.add_listing(plot, ("frequent itemset", "baskets", "support"), len(order), row)


def draw_baskets(plot: ml.Plot, s: AssociationSettings, frame: AprioriFrame) -> None:
    focus, (left, right) = frame.focus, _sides(s, frame)
    shown = np.arange(s.data.count)
    if len(shown) > _SHOWN_BASKETS:
        holding = np.flatnonzero(focus.masks & left == left)
        shown = (holding if len(holding) else shown)[:_SHOWN_BASKETS]
        plot.title = f"The first baskets{f' with {focus.code(left)}' * bool(len(holding))}"
    masks, rows = focus.masks[shown], np.arange(len(shown))
    brief = sum(map(len, focus.names)) <= 6 * len(focus.names)
    names = dict(enumerate(focus.names if brief else focus.letters))
    numbers = {n: f"{basket + 1:,}" for n, basket in enumerate(shown)}
    plot.axes(
        ml.Axis("", -0.5, len(focus.items) - 0.5, ticks=dict(names.items())),
        ml.Axis("basket", len(shown) - 0.5, -0.5, ticks=dict(numbers.items())),
    )
    has_left, has_all = masks & left == left, masks & (left | right) == left | right
    bands = [(rows[has_all], ml.Role.FIT, f"holds {focus.code(left | right)}")]
    if right:
        without = f"{focus.code(left)} without {focus.code(right)}"
        bands.append((rows[has_left & ~has_all], ml.Role.BAD, without))
    for held, ink, label in bands:
        plot.add(
            ml.Bars(
                held,
                len(names),
                ink,
                -0.5,
                0.9,
                ml.Opacity.TINT,
                True,
                label=label,
                still=True,
                silent=True,
            )
        )
    y, x = np.nonzero(masks[:, None] >> np.arange(len(names)) & 1)
    chosen, size = ((left | right) >> x & 1).astype(bool) & has_left[y], ml.Size.NORMAL
    places = np.array(
        [f"{focus.names[i]} in basket {shown[n] + 1:,}" for i, n in zip(x, y, strict=True)]
    )
    others, own = places[~chosen].tolist(), places[chosen].tolist()
    plot.add(
        ml.Dots(
            x[~chosen],
            y[~chosen],
            ml.Role.NOISE,
            size=size,
            label="other item",
            names=others,
            still=True,
        ),
        ml.Dots(
            x[chosen],
            y[chosen],
            ml.Role.TEXT,
            ml.Shape.SQUARE,
            size,
            label="chosen item",
            names=own,
            still=True,
        ),
    )


def draw_levels(plot: ml.Plot, s: AssociationSettings, frame: AprioriFrame) -> None:
    def row(n: int) -> list[str]:
        candidates, pruned, kept = frame.levels[n]
        numbers = candidates, pruned, candidates - pruned, len(kept)
        known = list(Phase).index(frame.phase) if n + 1 == frame.level else len(numbers)
        return [str(n + 1), *(f"{v:,}" if at <= known else "" for at, v in enumerate(numbers))]

    ml.add_listing(plot, ("size", "joined", "pruned", "counted", "kept"), frame.level, row)


_LATTICE = ml.Panel("lattice", "The itemsets", draw_lattice, weight=1.2, least=(680, 250))
_RULES = ml.Panel("rules", "The rules", draw_rules, least=(400, 200))
_DETAILS = ml.Column(
    ml.Panel("baskets", "The baskets", draw_baskets, 2, 3.1, (280, 400)),
    ml.Panel("levels", "Candidates by size", draw_levels, 3, least=(330, 150)),
)

VIEWS = [ml.View(APRIORI, ml.Row(ml.Column(_LATTICE, _RULES, weight=2.15), _DETAILS))]
