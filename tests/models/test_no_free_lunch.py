from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from mlexplorer.models import no_free_lunch as model

INPUTS = model.digits(np.arange(8), 3)


@pytest.mark.parametrize("bits", [2, 3])
def test_every_learner_gets_exactly_half_whatever_is_seen(bits):
    for size in range(1, 2**bits):
        for seen in combinations(range(2**bits), size):
            assert model.census(bits, np.array(seen)).accuracy(0).tolist() == [0.5] * 4


def test_the_census_is_a_plain_loop_over_all_targets():
    seen, unseen, right, total = [0, 3, 6], [1, 2, 4, 5, 7], np.zeros(4), 0
    pairs = [(a, b) for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1]
    for labels in map(np.array, product([False, True], repeat=8)):
        weight = 0.4 ** sum(labels[a] != labels[b] for a, b in pairs)
        total += weight
        for n, learn in enumerate(model.LEARNERS.values()):
            right[n] += weight * np.mean(
                learn(INPUTS[seen], labels[None, seen], INPUTS[unseen]) == labels[unseen]
            )
    np.testing.assert_allclose(model.census(3, np.array(seen)).accuracy(0.6), right / total)


def test_the_learners_do_what_their_names_say():
    seen, labels = INPUTS[[0, 1, 7]], np.array([[False, False, True]])
    assert not model.majority(seen, labels, INPUTS).any()
    assert model.nearest(seen, labels, INPUTS)[0].tolist() == [0, 0, 0, 1, 0, 1, 1, 1]
    plane = LinearRegression().fit(seen * 1.0, 2.0 * labels[0] - 1).predict(INPUTS * 1.0)
    assert model.linear(seen, labels, INPUTS)[0].tolist() == (plane > -1e-9).tolist()


@given(st.lists(st.integers(-999, 999), min_size=1, max_size=8))
def test_the_polynomial_hits_every_term_and_continues_as_numpy_does(terms):
    exact, n = list(map(Fraction, terms)), np.arange(1.0, len(terms) + 2)
    wanted = np.polyval(np.polyfit(n[:-1], terms, len(terms) - 1), n[-1])
    assert float(model.simplest_next(exact)) == pytest.approx(wanted, abs=1e-3)
    assert model.newton_curve(exact, n) == pytest.approx([*terms, model.simplest_next(exact)])
