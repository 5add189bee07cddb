import numpy as np
import pytest
from minisom import MiniSom

from mlexplorer.models import som

POINTS = np.random.default_rng(0).normal(size=(200, 3))


def test_updates_and_errors_agree_with_minisom():
    theirs = MiniSom(4, 6, 3, sigma=1.5, learning_rate=0.4, random_seed=1)
    start, squared = theirs.get_weights().reshape(24, 3).copy(), som.lattice(4, 6)
    theirs.train(POINTS, 200)
    decay = 1 / (1 + np.arange(200) / 100)  # MiniSom's own schedule
    weights = som.train(start, squared, POINTS, 1.5 * decay, 0.4 * decay)
    np.testing.assert_allclose(weights, theirs.get_weights().reshape(24, 3), atol=1e-12)
    expected = theirs.quantization_error(POINTS), theirs.topographic_error(POINTS)
    assert som.errors(weights, squared, POINTS) == pytest.approx(expected) and expected[1] > 0


def test_the_u_matrix_averages_the_four_sides():
    weights = np.array([[0.0], [1], [5], [2], [2], [2]])
    expected = [1.5, 2, 3.5, 1, 1 / 3, 1.5]
    np.testing.assert_allclose(som.u_matrix(weights, som.lattice(2, 3)), expected)


def test_winners_are_right_far_from_the_origin():
    weights, points = POINTS[:30] + 1e9, POINTS[30:] + 1e9
    assert som.two_nearest(weights, points)[0].tolist() == [
        som.best_matching_unit(weights, x) for x in points
    ]


def test_a_far_outlier_leaves_the_other_points_their_nearest_units():
    rng = np.random.default_rng(0)
    points, weights = rng.normal(size=(200, 3)), rng.normal(size=(25, 3))
    points[0] = weights[0] = 1e12
    ranked = np.square(points[1:, None] - weights).sum(axis=2).argsort(axis=1)
    assert np.array_equal(np.transpose(som.two_nearest(weights, points))[1:], ranked[:, :2])
