from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mlxtend.frequent_patterns import association_rules, fpgrowth

from mlexplorer.models import apriori


def frequent_in(held, least, longest):
    levels = list(apriori.apriori(*np.nonzero(held), least, longest))
    return levels, {itemset: n for level in levels for itemset, n in level.kept.items()}


@given(st.integers(0, 999), st.integers(1, 130), st.integers(1, 12), st.integers(1, 6))
def test_it_finds_what_counting_every_subset_finds(seed, baskets, least, longest):
    held = np.random.default_rng(seed).random((baskets, 6)) < 0.4
    rows = [np.flatnonzero(row).tolist() for row in held]
    every = Counter(c for row in rows for n in range(longest) for c in combinations(row, n + 1))
    levels, frequent = frequent_in(held, least, longest)
    assert frequent == {itemset: n for itemset, n in every.items() if n >= least}
    for size, level in enumerate(levels[1:], 2):
        sets = combinations(range(6), size)
        unpruned = sum(all(c in frequent for c in combinations(each, size - 1)) for each in sets)
        assert level.candidates - level.pruned == unpruned
    pairs = Counter(pair for row in rows for pair in combinations(row, 2))
    assert apriori.commonest_pair(*np.nonzero(held)) == max(pairs.values(), default=0)


def test_the_rules_match_mlxtend():
    held = np.random.default_rng(0).random((200, 7)) < 0.55
    _, frequent = frequent_in(held, 12, 7)
    itemsets, rules = list(map(frozenset, frequent)), apriori.rules(frequent, 200)
    ours = {(itemsets[a], itemsets[b]): rest for a, b, _, *rest in zip(*rules, strict=True)}
    theirs = association_rules(fpgrowth(pd.DataFrame(held), 0.059), 200, min_threshold=0)
    assert len(ours) == len(theirs) and max(map(len, itemsets)) >= 4
    for rule in theirs.itertuples():
        expected = rule.support, rule.confidence, rule.lift
        assert ours[rule.antecedents, rule.consequents] == pytest.approx(expected)


def test_a_support_that_is_met_exactly_counts():
    assert [apriori.least_count(n / 100, 100) for n in range(101)] == [1, *range(1, 101)]
    assert apriori.least_count(0.0701, 100) == 8
