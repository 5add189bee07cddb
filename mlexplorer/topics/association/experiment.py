"""Apriori, level by level: join, prune, count and keep. The last step makes the rules."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import apriori
from mlexplorer.models.apriori import Itemset, Level, Rules
from mlexplorer.topics.association.focus import Focus, Phase
from mlexplorer.topics.association.settings import AssociationSettings

_LISTED_RULES = 1000  # in the results


@dataclass(frozen=True, eq=False, kw_only=True)
class AprioriFrame(ml.Frame):
    level: int
    phase: Phase
    min_count: int  # baskets that make an itemset frequent
    levels: tuple[Level, ...]  # up to this one
    itemsets: tuple[Itemset, ...]  # those kept so far
    rules: Rules | None  # the confident ones, in the table's order, once they are made
    chosen: int | None  # a row of them
    focus: Focus
    complete: bool  # False if the search stopped at a limit

    def sides(self, row: int) -> tuple[Itemset, Itemset]:
        assert self.rules
        return self.itemsets[self.rules.left[row]], self.itemsets[self.rules.right[row]]


def is_heavy(s: AssociationSettings) -> bool:
    return len(s.data.items) > 9 or len(s.data.members) > 20_000


class Search(ml.Timeline[AssociationSettings, AprioriFrame]):
    pace = 1

    def __init__(self, s: AssociationSettings) -> None:
        baskets = s.data
        if not baskets.items:
            raise ml.Problem(f"{baskets.name} holds no items. Add some, or open another file.")
        self._owners = np.repeat(np.arange(baskets.count), np.diff(baskets.starts))
        self._min_count = apriori.least_count(s.min_support, baskets.count)
        self._levels: list[Level] = []
        self._limit = ""
        try:
            for found in apriori.apriori(
                self._owners, baskets.members, self._min_count, s.max_length
            ):
                self._levels.append(found)
        except apriori.TooMany as limit:
            self._limit = str(limit)
        frequent = {key: n for level in self._levels for key, n in level.kept.items()}
        self._rules = apriori.rules(frequent, baskets.count)
        self._itemsets = tuple(frequent)
        self._steps = [
            (level, phase)
            for level in range(1, len(self._levels) + 1)
            for phase in _phases(level, self._levels[level - 1])
        ] + [(len(self._levels), Phase.RULES)]
        self.last = len(self._steps) - 1

    def frame(self, step: int, s: AssociationSettings) -> AprioriFrame:
        (level, phase), rules = self._steps[step], self._confident(s)
        done = level - (phase not in (Phase.KEEP, Phase.RULES))
        chosen = min(s.rule, len(rules.left) - 1) if len(rules.left) else None
        sides = () if chosen is None else (rules.left[chosen], rules.right[chosen])
        wanted = tuple(item for side in sides for item in self._itemsets[side])
        finished = phase is Phase.RULES
        caption = self._summary(s, len(rules.left)) if finished else self._caption(s, level, phase)
        return AprioriFrame(
            caption=caption,
            next_step=self._steps[min(step + 1, self.last)][1].value,
            algorithm_lines=(_algorithm_line(level, phase),),
            notices=self._notices(),
            complete=not self._limit,
            level=level,
            phase=phase,
            min_count=self._min_count,
            levels=tuple(self._levels[:level]),
            itemsets=self._itemsets[: sum(len(each.kept) for each in self._levels[:done])],
            rules=rules if finished else None,
            chosen=chosen if finished else None,
            focus=Focus.around(s.data, self._owners, wanted),
        )

    def _notices(self) -> tuple[str, ...]:
        stopped = (
            f"The search stopped at its limit of {self._limit}, so itemsets of "
            f"{len(self._levels) + 1} items or more are missing. Raise the minimum support "
            "(min_support) to get them."
        )
        return (stopped,) if self._limit else ()

    def _confident(self, s: AssociationSettings) -> Rules:
        rules = self._rules
        rows = np.flatnonzero(rules.confidence >= s.min_confidence)
        keys: list[np.ndarray]
        if s.sort == "rule":
            ranks = np.argsort(sorted(range(len(self._itemsets)), key=self._itemsets.__getitem__))
            keys = [ranks[rules.right], ranks[rules.left]]
        else:
            keys = [-rules.support, -rules.confidence, -rules.lift, -getattr(rules, s.sort)]
        rows = rows[np.lexsort([key[rows] for key in keys])]
        return Rules._make(column[rows] for column in rules)

    def _caption(self, s: AssociationSettings, size: int, phase: Phase) -> str:
        candidates, pruned, kept = self._levels[size - 1]
        counted = candidates - pruned
        if phase is Phase.JOIN and size == 1:
            verb = "is" if counted == 1 else "are"
            return f"Every item is a candidate: there {verb} {counted:,}."
        if phase is Phase.JOIN:
            joined = "the frequent items" if size == 2 else f"frequent itemsets of {size - 1} items"
            return f"Joining {joined} gives {ml.count(candidates, 'candidate')} of {size} items."
        if phase is Phase.PRUNE:
            return (
                f"Pruning drops {pruned:,} of {ml.count(candidates, 'candidate')}, "
                "for having an infrequent subset."
            )
        if phase is Phase.COUNT:
            baskets = ml.count(s.data.count, "basket")
            return f"One pass through {baskets} counts {ml.count(counted, 'candidate')}."
        return (
            f"Apriori keeps {len(kept):,} of {ml.count(counted, 'itemset')}. The minimum support "
            f"{ml.number(s.min_support)} means at least "
            f"{ml.count(self._min_count, 'basket')}."
        )

    def _summary(self, s: AssociationSettings, rules: int) -> str:
        found = ml.count(len(self._itemsets), "frequent itemset")
        if rules:
            least = ml.number(s.min_confidence)
            return f"{found} give {ml.count(rules, 'rule')} with confidence {least} or more."
        if len(self._rules.left):
            best = _rounded_down(self._rules.confidence.max())
            return f"{found}, and no rule. Lower the minimum confidence to {best} to get one."
        if self._limit:
            return f"{found}, and too many pairs to look for rules. Raise the minimum support."
        if s.max_length == 1:
            return f"{found}, and no rule. Raise the maximum itemset size to 2."
        together = apriori.commonest_pair(self._owners, s.data.members)
        if not together:
            return f"{found}, and no rule at any threshold: no basket holds two items."
        return f"{found}, and no rule. {self._remedy(s, together)}"

    def _remedy(self, s: AssociationSettings, together: int) -> str:
        remedy = f"Lower the minimum support to {_rounded_down(together / s.data.count)}"
        try:
            levels = list(apriori.apriori(self._owners, s.data.members, together, 2))
        except apriori.TooMany:
            return f"The most common pair is in only {ml.count(together, 'basket')}."
        best = apriori.rules(levels[0].kept | levels[1].kept, s.data.count).confidence.max()
        if best < s.min_confidence:
            remedy += f" and the minimum confidence to {_rounded_down(best)}"
        return f"{remedy} to get one."


def _algorithm_line(size: int, phase: Phase) -> int:
    return 1 if size == 1 and phase is Phase.JOIN else list(Phase).index(phase) + 2


def _phases(size: int, level: Level) -> list[Phase]:
    """Pairs are made of frequent items, so pruning starts with three."""
    counting = [Phase.COUNT, Phase.KEEP] * (level.candidates > level.pruned)
    return [Phase.JOIN, *[Phase.PRUNE] * (size > 2), *counting]


def _rounded_down(fraction: float) -> str:
    """Two digits, and never more than `fraction`, so that typing it works."""
    unit = 10.0 ** (math.floor(math.log10(fraction)) - 1)
    nearest = float(f"{fraction:.2g}")
    return f"{nearest if nearest <= fraction else nearest - unit:.2g}"


def results(s: AssociationSettings, frame: AprioriFrame) -> dict[str, Any]:
    rules, items, listed = frame.rules, s.data.items, []
    for row in range(min(len(rules.left), _LISTED_RULES) if rules else 0):
        left, right = ([items[n] for n in side] for side in frame.sides(row))
        measures = {name: getattr(rules, name)[row] for name in ("support", "confidence", "lift")}
        listed.append({"if": left, "then": right, **measures})
    return {
        "itemset_count": len(frame.itemsets),
        "rule_count": len(rules.left) if rules else 0,
        "complete": frame.complete,
        "basket_count": s.data.count,
        "item_count": len(items),
        "rules": listed,
    }
