import numpy as np
import pytest

from mlexplorer.app import carrying
from mlexplorer.data.editing import typed_table
from mlexplorer.plotting.panels import panels_of
from mlexplorer.problem import Problem
from mlexplorer.topics import registry
from tests import ui_driver as ui
from tests.running import run, scene_of, shown, table, topic_of


@pytest.mark.parametrize("angle", [0, 55, 140])
def test_kept_and_lost_are_the_projections_and_the_residuals(angle):
    frame = shown(scene_of("pca", 0, angle=angle)).result.frame
    offsets = frame.points.xy - frame.points.xy.mean(axis=0)
    along = offsets @ frame.direction
    assert frame.kept == pytest.approx(along.var())
    assert frame.lost == pytest.approx(
        ((offsets - np.outer(along, frame.direction)) ** 2).sum(1).mean()
    )


def test_the_steps_end_on_the_first_component():
    found = run("pca", angle=120)
    assert found["angle"] == pytest.approx(found["best_angle"], abs=0.02)


def test_the_first_component_runs_along_the_stripes():
    found = run("pca", cloud="stripes", count=150)
    assert found["best_angle"] == pytest.approx(np.degrees(0.5), abs=5)


def test_all_components_give_the_row_back_in_its_own_units():
    found = run("pca", part="table", components=4, row=2)
    np.testing.assert_allclose(found["rebuilt_row"], [39.5, 17.4, 186, 3800])
    assert found["rows_used"] == 342 and found["mean_squared_residual"] == 0


def test_two_rows_vary_in_one_direction():
    scene = scene_of("pca", data=table(a=[1, 2], b=[5, 3], c=[0, 7]))
    assert run("pca", data=scene.data[0])["explained_variance_ratio"] == [1, 0]
    assert "only 1 direction" in shown(scene).notices[0]
    with pytest.raises(Problem, match="from 1 to 2"):
        run("pca", data=scene.data[0], components=3)


def test_identical_rows_are_refused():
    with pytest.raises(Problem, match="two different rows"):
        run("pca", data=table(a=[0.1] * 5, b=[0.7] * 5))


def test_a_constant_column_is_named_and_weighs_nothing():
    showing = shown(scene_of("pca", data=table(a=[1, 2, 4, 3], b=[0.1] * 4, c=[2, 1, 0, 5])))
    assert showing.notices == ("Nothing varies in b.",)
    np.testing.assert_allclose(showing.result.frame.found.axes[:2, 1], 0, atol=1e-15)


def test_100000_rows_are_all_used():
    a, b = np.random.default_rng(0).normal(size=(2, 100_000))
    found = run("pca", data=table(a=a, b=a + b))
    r = np.corrcoef(a, a + b)[0, 1]
    np.testing.assert_allclose(found["explained_variance_ratio"], [(1 + r) / 2, (1 - r) / 2])
    assert found["rows_used"] == 100_000


def test_dragging_the_knob_turns_the_axis_and_a_click_adds_no_point(open_window):
    window = open_window("pca")
    knob, mean = ui.canvas(window, "cloud").plot.gestures[-2], ui.frame(window).mean
    ui.drag(window, "cloud", (knob.x, knob.y), mean + np.array([-1, 1]))
    assert ui.frame(window).angle == pytest.approx(135, abs=0.2)
    ui.drag(window, "cloud", (2.5, -1))
    assert len(ui.frame(window).points.xy) == 60


def test_clicking_a_score_and_the_scree_plot(open_window):
    window = open_window("pca")
    window.session.edit({"part": "table"})
    ui.drag(window, "scores", ui.frame(window).scores[200])
    ui.drag(window, "scree", (3, 50))
    assert (ui.frame(window).chosen, ui.frame(window).kept) == (200, 3)


def test_clicking_an_eigen_digit_keeps_that_many(open_window):
    window = open_window("pca")
    window.session.edit({"part": "digits"})
    canvas = ui.canvas(window, "loadings")
    left, top, width, _ = canvas.plot.marks[0].grid(canvas.context).boxes[4]
    ui.drag_pixels(canvas, ui.QPointF(left + width / 2, top + width / 2))
    assert ui.frame(window).kept == 5


EXERCISE = np.array([[4, 11], [8, 4], [13, 5], [7, 14]])


@pytest.mark.parametrize("part", ["axis", "table"])
def test_the_divisor_scales_the_eigenvalues(part):
    for divisor, ddof in (("n", 0), ("n-1", 1)):
        found = run("pca", part=part, data=typed_table(EXERCISE, "xy"), divisor=divisor)
        wanted = np.linalg.eigvalsh(np.cov(EXERCISE.T, ddof=ddof))[::-1]
        np.testing.assert_allclose(found["variances"], wanted)


def test_standardized_eigenvalues_add_up_to_the_columns_with_either_divisor():
    over_n, unbiased = (run("pca", part="table", divisor=d) for d in ("n", "n-1"))
    np.testing.assert_allclose(over_n["variances"], unbiased["variances"])
    assert sum(unbiased["variances"]) == pytest.approx(4)


def test_a_small_table_shows_the_whole_working():
    state = shown(scene_of("pca", part="table", data=typed_table(EXERCISE, "xy"), divisor="n-1"))
    panels = panels_of(registry.entry("pca").view()["table"], state.settings)
    listed = {p.name: p.plot(state.settings, state.result.frame).marks[0].numbers() for p in panels}
    assert listed["centered"]["x"] == ["−4", "0", "5", "−1"]
    assert listed["covariance"]["y"] == ["−11", "23"]
    assert listed["eigenvalues"]["PC1"] == ["30.38", "82.12", "−0.5574", "0.8303"]
    assert listed["score table"]["PC1"][0] == "4.305"


def test_what_the_lessons_say_about_the_penguins():
    found = run("pca", part="table")
    assert np.sign(found["loadings"][0]).tolist() == [1, -1, 1, 1]
    assert found["loadings"][0][1] == pytest.approx(-0.40, abs=0.005)
    assert sum(found["explained_variance_ratio"][:2]) == pytest.approx(0.88, abs=0.005)
    raw = run("pca", part="table", standardize=False)
    assert raw["explained_variance_ratio"][0] > 0.99 and raw["loadings"][0][3] > 0.99


@pytest.mark.parametrize("seed", range(4))
def test_the_stripes_are_separated_by_the_residual_and_the_rings_have_no_best_axis(seed):
    scene = scene_of("pca", cloud="stripes", count=150, seed=seed)
    state = shown(scene)
    found = topic_of(scene).parts["axis"].row_results(state.settings, state.result.frame).columns
    between = {
        name: values.reshape(-1, 3).mean(axis=0).var() / values.var()
        for name, values in found.items()
    }
    assert between["score"] < 0.1 and between["residual"] > 0.9
    assert run("pca", cloud="rings", count=150, seed=seed)["explained_variance_ratio"][0] < 0.6


def test_the_scores_on_the_axis_flow_on(open_window):
    window = open_window("pca")
    carrying.carry_coordinates_to(window.workspace, "kmeans")
    assert ui.settings(window).columns == ("score", "residual")


@pytest.mark.parametrize("size", [(1024, 768), (1366, 768)])
def test_each_reconstructed_column_is_named_on_a_small_screen(open_window, size):
    window = open_window("pca", size)
    rows = np.random.default_rng(1).normal(size=(40, 13))
    window.session.edit({"part": "table", "data": typed_table(rows, tuple("abcdefghijklm"))})
    for panel in ("loadings", "rebuilt"):
        (view := ui.canvas(window, panel)).grab()
        assert len(view.figure.axes[0].written) == 8


def test_a_digit_is_reconstructed_on_a_small_screen(open_window):
    window = open_window("pca", (1024, 768))
    window.session.edit({"part": "digits"})
    assert ui.canvas(window, "rebuilt").plot.title == "Reconstruction of row 4"
