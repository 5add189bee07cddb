import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.metrics import pairwise_distances

from mlexplorer.families.clouds.generators import cloud
from mlexplorer.models import dbscan
from mlexplorer.models.neighbor_search import nearest


def assert_matches(points, eps, min_points):
    ours = dbscan.dbscan(points, eps, min_points)
    theirs = DBSCAN(eps, min_samples=min_points, algorithm="kd_tree").fit(points)
    assert np.array_equal(np.flatnonzero(ours.core), theirs.core_sample_indices_)
    assert np.array_equal(ours.labels, theirs.labels_)


@given(st.integers(0, 9999), st.integers(1, 200), st.integers(1, 25), st.integers(1, 3))
def test_it_matches_scikit_learn_with_repeats_and_distances_of_exactly_eps(seed, n, least, width):
    rng = np.random.default_rng(seed)
    assert_matches(rng.integers(0, 14, (n, width)).astype(float), float(rng.integers(1, 4)), least)


@pytest.mark.parametrize(("eps", "min_points"), [(0.03, 3), (0.1, 5), (0.2, 40), (9, 5)])
def test_it_matches_scikit_learn_where_a_tree_is_used(eps, min_points):
    assert_matches(cloud("uneven", 2500)[0], eps, min_points)


@pytest.mark.parametrize("eps", [0.2, 0.4, 0.6])
def test_tight_clumps_are_joined_although_no_near_neighbor_lies_in_another(eps):
    rng = np.random.default_rng(0)
    clumps = np.repeat(rng.uniform(0, 5, (120, 2)), 15, axis=0)
    assert_matches(rng.permutation(clumps + rng.normal(0, 0.002, clumps.shape)), eps, 5)


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("eps", [5.5, 6.5, 50])
def test_it_matches_scikit_learn_on_many_columns_even_far_apart(eps, offset):
    points = np.random.default_rng(0).normal(size=(1200, 30))
    points[::2] += offset
    assert_matches(points, eps, 6)


@pytest.mark.parametrize("columns", [2, 20])
@pytest.mark.parametrize("eps", [0, 1, 2, 3])
def test_a_search_that_stops_at_eps_gives_the_clusters_of_a_full_one(columns, eps):
    points = np.rint(np.random.default_rng(0).normal(size=(1200, columns)) * 200 / columns**2)
    points = np.vstack([points, *[points[:5]] * 4])
    full = dbscan.finished(dbscan.cluster(dbscan.finished(dbscan.density(points, 5)), eps))
    assert all(map(np.array_equal, full, dbscan.dbscan(points, eps, 5)))
    assert np.array_equal(full.core, np.sum(cdist(points, points) <= eps, axis=1) >= 5)


def test_waves_are_the_fewest_hops_through_core_points():
    points, _ = cloud("moons", 200)
    clusters = dbscan.dbscan(points, 0.3, 6)
    waves, parents = dbscan.finished(dbscan.growth(points, clusters, 0.3))
    hops = shortest_path((pairwise_distances(points) <= 0.3) & clusters.core[:, None])
    for label in range(clusters.labels.max() + 1):
        members = clusters.labels == label
        assert np.array_equal(waves[members], hops[np.argmax(members & clusters.core), members])
    assert np.linalg.norm(points - points[parents], axis=1).max() <= 0.3
    assert np.array_equal(waves[parents], np.maximum(waves - 1, 0))


@pytest.mark.parametrize("eps", [0.01, 100])
def test_memory_on_many_columns_stays_far_below_all_pairs(eps):
    points = np.random.default_rng(0).normal(size=(5000, 20))
    tracemalloc.start()
    dbscan.dbscan(points, eps, 5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(points) ** 2 / 5


@pytest.mark.parametrize("eps", [0.01, 100])
def test_memory_stays_linear_in_the_points(eps):
    dbscan.dbscan(cloud("blobs", 1000)[0], eps, 5)  # so that imports are not counted
    points, _ = cloud("blobs", 20_000)
    tracemalloc.start()
    dbscan.dbscan(points, eps, 5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1000 * len(points)


def test_wide_data_has_the_neighbors_that_measuring_every_pair_gives():
    points = np.random.default_rng(0).normal(size=(2100, 20))
    found = np.vstack([distances for _, distances, _ in nearest(points, points[:50], 8)])
    assert found == pytest.approx(np.sort(cdist(points[:50], points))[:, :8])
