"""The quick routes for large inputs give what the plain formulas give."""

import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from mlexplorer.models import gmm, hog, kmeans, som
from mlexplorer.models.blocks import in_blocks
from mlexplorer.models.gmm_moments import Moments
from mlexplorer.models.neighbor_search import nearest
from mlexplorer.models.products import DistanceBounds

KINDS = {
    "plain": lambda x: x,
    "whole numbers with ties": lambda x: np.rint(x).astype(int),
    "far from 0": lambda x: x + 1e9,
    "coarse": lambda x: x + 1e15,  # a float has steps of 1/8 there
    "in two far parts": lambda x: x + 1e7 * (np.arange(len(x)) % 2)[:, None],
    "one far point": lambda x: np.vstack([x[:1] + 1e25, x[1:]]),
    "huge": lambda x: x * 1e60,
    "large": lambda x: x * 1e19,
    "small": lambda x: x * 1e-21,
    "tiny": lambda x: x * 1e-60,
}


def points_of(kind, count, columns):
    return KINDS[kind](np.random.default_rng(0).normal(size=(count, columns)))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("columns", "k"), [(1, 1), (2, 11), (2, 12), (20, 5), (3, 200)])
def test_many_points_go_to_the_first_of_their_nearest_centroids(kind, columns, k):
    points = points_of(kind, 2500, columns)
    wanted = cdist(points, points[:k], "sqeuclidean").argmin(axis=1)
    assert np.array_equal(kmeans.assign(points, points[:k]), wanted)


def test_a_point_a_hair_from_the_boundary_goes_to_its_side():
    offsets = np.random.default_rng(0).normal(size=3000) * 1e-11
    points = np.column_stack([0.3 + offsets, np.linspace(-1, 1, 3000)])
    assert np.array_equal(kmeans.assign(points, np.array([[-0.7, 0], [1.3, 0]])), offsets > 0)


@pytest.mark.parametrize("kind", ["plain", "in two far parts", "one far point", "tiny", "coarse"])
def test_kmeans_on_many_points_ends_where_the_two_steps_do(kind):
    points = points_of(kind, 2500, 3)
    centroids = points[:6]
    found = kmeans.fit(points, centroids, 25)
    for _ in range(found.iterations):
        centroids = kmeans.move(points, kmeans.assign(points, centroids), centroids)
    assert np.array_equal(found.labels, kmeans.assign(points, centroids))
    np.testing.assert_allclose(found.centroids, centroids, rtol=1e-12)


def test_a_cluster_that_all_its_points_leave_stays_where_it_is():
    points, before = np.array([[0.1], [0.7], [5.0]]), np.array([0, 0, 1])
    moved = kmeans._move_by_changes(points, np.array([1, 1, 1]), np.array([[0.4], [5.0]]), before)
    assert moved.ravel() == pytest.approx([0.4, 5.8 / 3])


@pytest.mark.parametrize("kind", KINDS)
def test_no_bound_exceeds_its_distance(kind):
    points = points_of(kind, 300, 40)
    bounds = DistanceBounds(points, points[:100])
    found = bounds.between(slice(None), slice(None))
    assert np.all(found <= bounds.of(cdist(points[:100], points)))


@pytest.mark.parametrize("kind", KINDS)
def test_wide_points_find_their_exact_neighbors_among_themselves(kind):
    points = points_of(kind, 1100, 16)
    exact, seen = cdist(points, points), []
    for block, distances, found in nearest(points, points, 7):
        np.testing.assert_allclose(distances, np.sort(exact[block])[:, :7], rtol=1e-12)
        np.testing.assert_allclose(distances, exact[block[:, None], found], rtol=1e-12)
        assert np.diff(np.sort(found)).all()
        seen += block.tolist()
    assert sorted(seen) == list(range(len(points)))


def test_a_wide_neighbor_at_exactly_the_radius_is_within_it():
    points, queries = np.split(points_of("whole numbers with ties", 1400, 16), 2)
    wanted, found = cdist(queries, points).min(axis=1), np.zeros(700)
    for block, distances, _ in nearest(points, queries, 1, within=3):
        found[block] = distances[:, 0]
    assert np.any(wanted == 3)
    assert np.array_equal(found, np.where(wanted <= 3, wanted, np.inf))


@pytest.mark.parametrize("columns", [1, 2, 6])
def test_moments_give_the_two_steps_of_em(columns):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(200, columns)) * np.geomspace(1e-3, 1e3, columns) + 5
    shares = rng.dirichlet(np.ones(3), (2, 200))
    found = Moments(points, points.std(axis=0)).iterated(shares)
    for ours, wanted in zip(found, gmm.e_step(points, gmm.m_step(points, shares)[0]), strict=True):
        np.testing.assert_allclose(ours, wanted, rtol=1e-9)


@pytest.mark.parametrize("width", [0, 1e-4])
def test_moments_leave_a_collapsing_component_to_the_plain_steps(width):
    points = np.random.default_rng(0).normal(size=(60, 2))
    points[:30, 1] *= width
    assert Moments(points, points.std(axis=0)).iterated(np.eye(2).repeat(30, axis=0)) is None


def test_starts_for_several_k_are_each_ks_own():
    points = points_of("plain", 80, 2)
    for k, shared in enumerate(gmm.starts(points, range(1, 6), np.random.default_rng(3)), 1):
        assert all(map(np.array_equal, shared, gmm.start(points, k, np.random.default_rng(3))))


@pytest.mark.parametrize("rate", [0.3, 1])
def test_a_wide_map_learns_as_if_sample_by_sample(rate):
    samples, squared = points_of("plain", 150, 120) + 1000, som.lattice(3, 4)
    radii, rates = som.schedule(2, rate, np.arange(150) / 150)
    w = samples[-12:] + 0.5
    found = som.train(w, squared, samples, radii, rates)
    for x, radius, eta in zip(samples, radii, rates, strict=True):
        h = som.neighborhood(squared[som.best_matching_unit(w, x)], radius)
        w = w + eta * h[:, None] * (x - w)
    np.testing.assert_allclose(found, w, rtol=1e-13)


@pytest.mark.parametrize("kind", [np.uint8, float])
def test_hog_in_bands_adds_up_the_votes_of_the_whole_image(kind):
    gray = np.random.default_rng(0).integers(0, 256, (302, 403)).astype(kind)
    cast = hog.votes(*hog.polar(*(g[:300, :400] for g in hog.gradients(gray))))
    wanted, cell = np.zeros((60, 80, 9)), tuple(np.indices((300, 400)) // 5)
    np.add.at(wanted, (*cell, cast.lower_bin), cast.lower)
    np.add.at(wanted, (*cell, cast.upper_bin), cast.upper)
    np.testing.assert_allclose(hog.cell_histograms(gray, 5), wanted, rtol=1e-12)


def test_a_fine_descriptor_is_held_only_once():
    cells = np.ones((150, 150, 36))
    tracemalloc.start()
    size = hog.block_vectors(cells).nbytes
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.2 * size


@pytest.mark.parametrize("rows", [0, 3, 10])
def test_blocks_are_put_together_along_any_axis(rows):
    x = np.arange(rows * 2).reshape(rows, 2)
    assert np.array_equal(in_blocks(np.transpose, x, width=20_000, axis=-1), x.T)
