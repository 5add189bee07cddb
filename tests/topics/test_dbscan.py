from itertools import pairwise

import numpy as np
import pytest
from sklearn.cluster import DBSCAN

from mlexplorer.core.engine import Engine
from mlexplorer.models import dbscan
from mlexplorer.topics.dbscan import TOPIC, experiment
from tests.running import capped, reseeded, run, scene_of, shown, solved, table, topic_of
from tests.ui_driver import canvas, drag, frame, settings


def test_the_opening_picture_has_two_moons_and_all_three_kinds_of_point():
    result = run("dbscan", None)
    assert result["clusters"] == 2 and result["border"] >= 5 and result["noise"] >= 10


@pytest.mark.parametrize("most_in_waves", [5000, 10])
def test_each_step_adds_to_one_cluster_and_the_last_is_the_answer(most_in_waves, monkeypatch):
    monkeypatch.setattr(experiment, "MOST_IN_WAVES", most_in_waves)
    scene, engine = scene_of("dbscan", source="uneven", eps=0.25), Engine()
    last = shown(scene, engine).result
    frames = [shown(scene.at(step), engine).result.frame for step in range(last.last + 1)]
    assert not frames[0].core.any() and frames[1].clusters == 0
    for before, after in pairwise(frames[1:-1]):
        assert np.array_equal(before.labels != after.labels, after.fresh)
        assert len(set(after.labels[after.fresh])) == 1 and not after.noise.any()
    expected = DBSCAN(0.25, min_samples=7).fit_predict(last.frame.plane.points.xy)
    assert np.array_equal(last.frame.labels, expected)


@pytest.mark.parametrize(("rows", "clusters", "noise"), [(1, 0, 1), (6, 0, 6), (7, 1, 0)])
def test_identical_points_each_count_and_so_does_the_point_itself(rows, clusters, noise):
    result = run("dbscan", data=table(a=[0.1] * rows, b=[2] * rows), min_points=7)
    assert (result["clusters"], result["noise"]) == (clusters, noise)


def test_a_constant_column_leaves_the_other_to_decide():
    data = table(a=[0, 1, 2, 10, 11, 12, 30], b=[4] * 7)
    result = run("dbscan", data=data, standardize=False, eps=1, min_points=3)
    assert result["labels"] == [1, 1, 1, 2, 2, 2, 0] and result["core"] == 2


def test_dragging_the_line_sets_eps_and_the_pointer_counts_neighbors(open_window):
    window = open_window("dbscan")
    drag(window, "distances", (100, 0.3), (100, 0.7))
    assert settings(window).eps == pytest.approx(0.7) and frame(window).clusters == 1
    circle, label = canvas(window, "clusters").plot.hover(0, 0)
    inside = np.sum(np.linalg.norm(frame(window).plane.points.xy, axis=1) <= 0.7)
    assert circle.radius == 0.7 and label.text == f"{inside} within ε"


def test_many_columns_are_worked_in_slices_that_a_new_eps_does_not_repeat():
    columns = np.random.default_rng(0).normal(size=(8, 2000))
    data, engine = table(**dict(zip("abcdefgh", columns, strict=True))), Engine()
    waiting = capped(scene_of("dbscan", data=data, eps=1.5), 20, engine).result
    assert "Finding the neighbors" in waiting.frame.caption and not waiting.frame.clusters
    scene = scene_of("dbscan", data=data, eps=1.6)
    timeline = engine.timeline(topic_of(scene), scene)
    next(timeline.approach(timeline.last))
    assert 0.4 < timeline.progress < 0.8
    standardized = (columns.T - columns.mean(axis=1)) / columns.std(axis=1)
    expected = DBSCAN(1.6, min_samples=7).fit_predict(standardized)
    assert np.array_equal(shown(scene, engine).result.frame.labels, expected)


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_no_eps_finds_all_three_uneven_blobs(seed):
    points = shown(
        reseeded(TOPIC.presets["No ε suits uneven blobs"], seed)
    ).result.frame.plane.points
    density = dbscan.finished(dbscan.density(points.xy, 7))
    for eps in np.arange(0.1, 1, 0.02):
        labels = dbscan.finished(dbscan.cluster(density, eps)).labels
        counts = np.array(
            [np.bincount(labels[points.labels == n] + 1, minlength=99)[1:] for n in range(3)]
        )
        whole = counts.max(axis=1) >= 0.8 * np.bincount(points.labels)
        assert not (whole.all() and len(set(counts.argmax(axis=1))) == 3)


@pytest.mark.parametrize("goal", TOPIC.goals)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_goals_are_typical(goal, seed):
    showing = solved(goal, seed)
    assert goal.met(showing.settings, showing.result.frame)


def test_small_data_lists_the_neighbors_and_the_axis_suits_the_k_distances(open_window):
    window = open_window("dbscan")
    window.session.edit({"eps": 30})
    assert canvas(window, "distances").plot.y.high < 4 * np.quantile(frame(window).k_distances, 0.9)
    data = table(a=[0, 1, 2, 9], b=[0] * 4)
    window.session.edit({"data": data, "standardize": False, "eps": 1, "min_points": 3, "step": 99})
    listed = canvas(window, "neighbors").plot.marks[0].numbers()
    assert list(listed["N(x)"]) == ["1, 2", "1, 2, 3", "2, 3", "4"]
    assert list(listed["kind"]) == ["border of 1", "core of 1", "border of 1", "noise"]


@pytest.mark.parametrize(("columns", "rows_used"), [(20, 90), (21, 50)])
def test_a_long_table_of_many_columns_is_sampled_with_a_notice(columns, rows_used, monkeypatch):
    monkeypatch.setattr("mlexplorer.topics.dbscan.settings.MOST_WIDE_ROWS", 50)
    values = np.random.default_rng(0).normal(size=(columns, 90))
    scene = scene_of("dbscan", data=table(**{f"x{n}": each for n, each in enumerate(values)}))
    showing = shown(scene)
    assert showing.result.frame.rows == rows_used
    assert ("sample of 50 of the 90 rows" in " ".join(showing.notices)) == (rows_used < 90)


def test_a_distance_just_over_epsilon_also_reads_larger():
    data = table(x=[0, 1.00001, 5], y=[0.5, 0.5, 0.7])
    showing = shown(scene_of("dbscan", data=data, standardize=False, eps=1, min_points=2, point=1))
    part = TOPIC.parts[showing.settings.part]
    lines = part.arithmetic(showing.settings, showing.result.frame).lines
    assert lines[2][1].endswith("= 1.00001 > 1")
