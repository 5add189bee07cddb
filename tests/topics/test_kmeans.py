import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.metrics import silhouette_score
from sklearn.neighbors import NearestCentroid

from mlexplorer.core.scene import END
from mlexplorer.families.clouds.generators import CLOUDS
from mlexplorer.models import kmeans
from mlexplorer.problem import Problem
from mlexplorer.topics.kmeans import TOPIC
from mlexplorer.topics.kmeans.lloyd import drawn_centroids
from tests.running import reseeded, run, scene_of, shown, solved, table
from tests.ui_driver import canvas, click, control, drag, drag_pixels, frame, settings, type_into


@pytest.mark.parametrize("source", CLOUDS)
def test_the_inertia_never_rises(source):
    result = run("kmeans", source=source, k=6, start="random")
    assert result["converged"] and np.diff(result["inertia_by_step"][1:]).max() <= 0


def test_an_empty_cluster_is_named_and_keeps_its_centroid():
    showing = shown(TOPIC.presets["An empty cluster"])
    assert "Cluster 4 is empty" in showing.notices[0]
    assert tuple(showing.result.frame.state.centroids[3]) == showing.settings.placed[3]


@pytest.mark.parametrize("rows", [[5], [0.1] * 6, [0.1, 0.7] * 3])
def test_k_above_the_number_of_distinct_points_is_lowered_aloud(rows):
    data, distinct = table(a=rows, b=rows), len(set(rows))
    result = run("kmeans", data=data)
    assert result["inertia"] == 0 and result["sizes"] == [len(rows) // distinct] * distinct
    assert f"so k = {distinct}" in shown(scene_of("kmeans", data=data)).notices[0]


def test_a_constant_column_changes_nothing():
    a, b = np.random.default_rng(0).normal(size=(2, 40))
    plain, padded = (run("kmeans", data=table(a=a, b=b, **c)) for c in ({}, {"c": [3.3] * 40}))
    assert padded["clusters"] == plain["clusters"]
    assert padded["inertia"] == pytest.approx(plain["inertia"])


def test_a_given_start_is_in_the_data_s_units_and_sets_k():
    start = [[39, 181], [50, 218]]
    result = run("kmeans", 0, source="penguins", start=start)
    assert np.allclose(result["centroids"], start)
    with pytest.raises(Problem, match="k = 3 centroids of 2 numbers"):
        run("kmeans", source="penguins", start=start, k=3)


def test_a_dragged_centroid_carries_on_from_there_and_can_be_undone(open_window):
    window = open_window("kmeans")
    window.session.go_to(4)
    before = frame(window).state
    drag(window, "clusters", before.centroids[0], (1, 1), (2.5, 2))
    assert frame(window).state.centroids == pytest.approx(
        np.array([[2.5, 2], *before.centroids[1:]])
    )
    assert np.array_equal(frame(window).state.inertias[1:4], before.inertias[1:4])
    own = frame(window).plane.points.xy[frame(window).state.labels == 0]
    window.page.player.move(1)
    assert frame(window).state.centroids[0] == pytest.approx(own.mean(axis=0))
    window.session.undo()
    assert np.array_equal(frame(window).state.centroids, before.centroids)


def test_centroids_come_from_the_corner_and_return_to_it(open_window):
    window = open_window("kmeans")
    plot = canvas(window, "clusters")
    corner = next(g for g in plot.plot.gestures if g.name == "Add a centroid").place(plot.context)
    drag_pixels(plot, corner, plot.context.point(0, 0), plot.context.point(-2, 2))
    assert control(window, "k").entry.text() == "4"
    assert frame(window).state.centroids[3] == pytest.approx([-2, 2])
    for left in (3, 2):
        drag_pixels(plot, plot.context.point(*frame(window).state.centroids[0]), corner)
        assert len(frame(window).state.centroids) == settings(window).k == left
    type_into(control(window, "k").entry, "5")
    assert len(frame(window).state.centroids) == 5


def test_revealed_labels_score_the_nearest_class_mean():
    seen = shown(scene_of("kmeans", source="penguins", reveal=True)).result.frame
    xy, labels = seen.plane.points.xy, seen.plane.points.labels
    assert seen.supervised.accuracy == NearestCentroid().fit(xy, labels).score(xy, labels)
    assert (
        run("kmeans", source="penguins", label="")["clusters"] == (seen.state.labels + 1).tolist()
    )


def test_the_scan_finds_three_blobs_and_a_click_shows_another_k(open_window):
    window = open_window("kmeans")
    window.session.edit({"part": "choose"})
    drag(window, "elbow", (5.2, 500))
    scan = frame(window)
    assert scan.best_k == 3 and len(scan.centroids) == 5
    expected = silhouette_score(scan.plane.points.xy, scan.labels)
    assert scan.mean_silhouettes[4] == pytest.approx(expected)
    a, b = scan.chosen_gaps
    assert (b - a) / max(a, b) == pytest.approx(scan.scores[scan.chosen])


def test_the_reduced_picture_has_k_colors_and_the_stated_error():
    showing = shown(scene_of("kmeans", part="colors", picture="chelsea", colors=4))
    reduced = showing.result.frame.palette[showing.result.frame.indices].astype(float)
    assert len(np.unique(reduced @ [65536, 256, 1])) == 4
    error = np.sqrt(np.mean((reduced - showing.settings.data.color) ** 2))
    assert showing.result.frame.error == pytest.approx(error)


@pytest.mark.parametrize(
    "name", ["A poor local minimum", "It fails on two moons", "It fails on stretched blobs"]
)
@pytest.mark.parametrize("seed", range(4))
def test_the_failing_presets_fail(name, seed):
    counts = shown(reseeded(TOPIC.presets[name], seed)).result.frame.counts
    assert counts.max(axis=1).sum() < 0.8 * counts.sum()


@pytest.mark.parametrize("colors", [1, 7, 64])
def test_each_pixel_gets_exactly_its_nearest_color(colors):
    showing = shown(scene_of("kmeans", 3, part="colors", picture="chelsea", colors=colors))
    seen, pixels = showing.result.frame, showing.settings.data.color.reshape(-1, 3)
    squares = cdist(pixels, seen.palette, "sqeuclidean")
    assert np.array_equal(seen.indices.ravel(), squares.argmin(axis=1))
    assert seen.squared_error == squares.min(axis=1).sum()


def test_each_step_lights_its_line():
    lines = [shown(scene_of("kmeans", n)).result.frame.algorithm_lines for n in (0, 1, 2, 3, END)]
    assert lines == [(1,), (2,), (4,), (2,), (3,)]


def test_a_poor_minimum_on_iris_is_named_and_the_best_is_offered(open_window):
    iris = load_iris().data
    window = open_window("kmeans")
    window.session.use(table(**dict(zip("abcd", iris.T, strict=True))), pytest.fail)
    poor = frame(window).state.inertias[-1]
    best = KMeans(3, n_init=20, random_state=0).fit((iris - iris.mean(0)) / iris.std(0)).inertia_
    assert poor > 1.3 * best and "local minimum" in window.page.timeline.captions.notices.text()
    click(window.page.timeline.offer)
    assert frame(window).state.inertias[-1] == pytest.approx(best, rel=0.01)
    assert not window.page.timeline.offer.isVisible()
    window.session.undo()
    assert frame(window).state.inertias[-1] == poor


@pytest.mark.parametrize("count", [300, 3000])
@pytest.mark.parametrize("extra", [(), ((0, 2.9),)])
def test_the_offer_reaches_what_its_notice_says(open_window, count, extra):
    window = open_window("kmeans")
    window.session.edit({"noise": 0.6, "count": count})
    stuck = TOPIC.presets["A poor local minimum"].settings["placed"]
    window.session.edit({"placed": stuck + extra, "step": END})
    promised = float(frame(window).notices[-1].split()[-1].rstrip(".").replace(",", ""))
    assert promised < frame(window).state.inertias[-1]
    click(window.page.timeline.offer)
    state = frame(window).state
    assert state.settled and len(state.centroids) == 3 + len(extra)
    assert 0.98 * promised < state.inertias[-1] < 1.0001 * promised


def test_k_means_plus_plus_fails_less_often_but_does_fail():
    points = shown(scene_of("kmeans", noise=0.6)).result.frame.plane.points.xy
    inertias = [
        [kmeans.fit(points, drawn_centroids(points, method, 3, 0, n)).inertia for n in range(200)]
        for method in ("k-means++", "random")
    ]
    careful, plain = np.sum(inertias > 1.5 * np.min(inertias), axis=1)
    assert 0 < careful < plain


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("goal", TOPIC.goals, ids=range(len(TOPIC.goals)))
def test_the_goals_hold_on_other_seeds(goal, seed):
    before, after = shown(reseeded(goal.start, seed)), solved(goal, seed)
    assert not goal.met(before.settings, before.result.frame)
    assert goal.met(after.settings, after.result.frame)


@pytest.mark.parametrize("seed", range(4))
def test_the_elbow_and_the_silhouette_find_three_blobs(seed):
    found = run("kmeans", part="choose", seed=seed)
    gains = -np.diff(found["inertia_by_k"])
    assert found["best_k"] == 3 and gains.min() > 0 and gains[1] > 4 * gains[2]


def test_unstandardized_penguins_are_clustered_by_mass_alone():
    showing = shown(TOPIC.goals[1].start).result.frame
    mass, centers = showing.plane.points.xy[:, 1], showing.state.centroids[:, 1]
    assert np.array_equal(np.abs(mass[:, None] - centers).argmin(axis=1), showing.state.labels)


def test_the_class_means_of_the_default_moons_are_right_for_81_percent():
    moons = shown(TOPIC.presets["It fails on two moons"]).result.frame
    assert moons.supervised.accuracy == pytest.approx(0.81, abs=0.005)


def test_sixteen_colors_take_a_sixth_of_the_size():
    showing = solved(TOPIC.goals[3], 0)
    figures = TOPIC.parts["colors"].arithmetic(showing.settings, showing.result.frame).figures
    assert float(figures[2][0].rstrip("%")) == pytest.approx(100 / 6, abs=0.1)


def test_the_knob_that_chooses_k_does_not_hide_the_elbow(open_window):
    window = open_window("kmeans", (1024, 768))
    window.session.edit({"part": "choose"})
    view = canvas(window, "elbow")
    knob = view.plot.gestures[-1].place(view.context)
    elbow = view.context.point(3, frame(window).inertias[2])
    assert abs(knob.y() - elbow.y()) > 30
    drag_pixels(view, knob, view.context.point(5, 500))
    assert settings(window).shown_k == 5


def test_the_centroids_of_a_table_are_listed_under_its_columns_names(open_window):
    window = open_window("kmeans")
    assert not canvas(window, "sizes").plot.note
    window.session.edit({"data": table(age=[20, 22, 60, 64], income=[10, 12, 50, 55])})
    assert "A centroid is (age, income)" in canvas(window, "sizes").plot.note
