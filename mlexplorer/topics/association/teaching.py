"""The association rules' live arithmetic, presets and goals."""

from mlexplorer import api as ml
from mlexplorer.models.apriori import Itemset
from mlexplorer.topics.association.experiment import AprioriFrame
from mlexplorer.topics.association.focus import Status, short, subsets
from mlexplorer.topics.association.settings import AssociationSettings


def named(s: AssociationSettings, itemset: Itemset) -> str:
    return " + ".join(short(s.data.items[item]) for item in itemset)


def chosen_node(s: AssociationSettings, frame: AprioriFrame) -> int:
    """The itemset that is worked out, or 0 while a rule is. Unasked, one of the present level."""
    focus = frame.focus
    if 0 < s.node < len(focus.counts):
        return s.node
    if frame.chosen is not None:
        return 0
    level = focus.level(min(frame.level, len(focus.items)))
    statuses = {
        focus.status(mask, frame.min_count, frame.level, frame.phase): mask for mask in level[::-1]
    }
    preferred = (
        Status.PRUNED,
        Status.RARE,
        Status.KEPT,
        Status.COUNTED,
        Status.CANDIDATE,
        Status.UNSEEN,
    )
    return next(statuses[status] for status in preferred if status in statuses)


def arithmetic(s: AssociationSettings, frame: AprioriFrame) -> ml.Arithmetic:
    n = s.data.count
    figures = (
        (f"{n:,}", "baskets"),
        (f"{len(frame.itemsets):,}", "frequent itemsets"),
        (f"{len(frame.rules.left):,}" if frame.rules else "–", "rules"),
    )
    if mask := chosen_node(s, frame):
        items = tuple(item for bit, item in enumerate(frame.focus.items) if mask >> bit & 1)
        return ml.Arithmetic(f"X = {named(s, items)}", _node_lines(s, frame, mask), figures)
    assert frame.rules and frame.chosen is not None
    left, right = frame.sides(frame.chosen)
    _, _, both, support, confidence, lift = (column[frame.chosen] for column in frame.rules)
    with_left, with_right = (frame.levels[len(side) - 1].kept[side] for side in (left, right))
    lines = (
        (ml.Tex(r"\text{support} = n_{XY} / n"), f"= {both:,} / {n:,} = {ml.number(support)}"),
        (
            ml.Tex(r"\text{confidence} = n_{XY} / n_X"),
            f"= {both:,} / {with_left:,} = {ml.number(confidence)}",
        ),
        (
            ml.Tex(r"\text{lift} = \text{confidence} / (n_Y / n)"),
            f"= ({both:,} / {with_left:,}) / ({with_right:,} / {n:,}) = {ml.number(lift)}",
        ),
    )
    return ml.Arithmetic(f"X → Y: {named(s, left)} → {named(s, right)}", lines, figures)


def _node_lines(s: AssociationSettings, frame: AprioriFrame, mask: int) -> tuple[ml.Line, ...]:
    focus, formula = frame.focus, ml.Tex(r"\text{support} = n_X / n")
    status = focus.status(mask, frame.min_count, frame.level, frame.phase)
    rare = [each for each in subsets(mask) if each and focus.counts[each] < frame.min_count]
    if status in (Status.PRUNED, Status.UNSEEN) and rare and mask.bit_count() <= frame.level:
        bound = f"= {focus.counts[rare[0]]:,} < {frame.min_count:,}"
        reason = f"{status.value}, as {focus.code(rare[0])} is infrequent"
        return (ml.Tex(r"n_X \le n_{\text{subset}}"), bound), (reason,)
    if status in (Status.UNSEEN, Status.CANDIDATE):
        return (formula,), ("not counted yet" if status is Status.CANDIDATE else "not a candidate",)
    held, n = focus.counts[mask], s.data.count
    verdict = "≥" if held >= frame.min_count else "<"
    digits = ml.digits_apart(held / n, s.min_support)
    support, least = ml.number(held / n, digits), ml.number(s.min_support, digits)
    return (
        (formula, f"= {held:,} / {n:,} = {support}"),
        (f"{support} {verdict} {least}: {status.value}",),
    )


def _chose(
    s: AssociationSettings, frame: AprioriFrame, confidence: float, lifts: tuple[float, float]
) -> bool:
    rules, row = frame.rules, frame.chosen
    if s.source != "cafe" or rules is None or row is None:
        return False
    return bool(rules.confidence[row] >= confidence and lifts[0] <= rules.lift[row] < lifts[1])


PRESETS = {
    "From the first step": ml.Scene("association", {"min_support": 0.2}, 0),
    "Pruned without counting": ml.Scene("association", {"min_support": 0.2, "node": 0b01110}, 7),
    "Tea → coffee misleads": ml.Scene("association", {"rule": 9}),
    "Support too low": ml.Scene("association", {"min_support": 0.05}),
    "Support too high": ml.Scene("association", {"min_support": 0.5}),
}

GOALS: tuple[ml.Goal[AssociationSettings, AprioriFrame], ...] = (
    ml.Goal(
        "Make it fail: pick a confident café rule with a lift below 0.8.",
        ml.Scene("association"),
        lambda s, frame: _chose(s, frame, 0.6, (0, 0.8)),
        solution=({"rule": 9},),
        insight="Most orders with tea have coffee, but among all orders it is more common still.",
        hint="Go to the last step, and look for a red ↓ in the column of lifts.",
        shows_failure=True,
    ),
    ml.Goal(
        "Click an itemset that was dropped without being counted.",
        ml.Scene("association"),
        lambda s, frame: (
            0 < s.node < len(frame.focus.counts)
            and frame.focus.status(s.node, frame.min_count, frame.level, frame.phase)
            is Status.PRUNED
        ),
        solution=({"node": 0b01110},),
        insight="No itemset is in more baskets than its rarest subset, so it cannot be frequent.",
        hint="Go to the last step, and look for a dashed red box among the itemsets.",
    ),
    ml.Goal(
        "Find a café rule with lift 2 or more. How many baskets hold it?",
        ml.Scene("association"),
        lambda s, frame: _chose(s, frame, 0, (2, float("inf"))),
        solution=({"min_support": 0.05},),
        insight="Very few do. The highest lifts come from rare itemsets, and may be luck.",
        hint="Lower the minimum support, and go to the last step.",
    ),
)
