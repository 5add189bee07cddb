import numpy as np
import pytest
from minisom import MiniSom
from sklearn.metrics.cluster import adjusted_rand_score, contingency_matrix

from mlexplorer.core.editing import edited
from mlexplorer.core.scene import END
from mlexplorer.core.sheet import Sheet
from mlexplorer.topics.som.inputs import inputs_of
from mlexplorer.topics.som.settings import shape_of
from mlexplorer.topics.som.teaching import GOALS
from tests import ui_driver as ui
from tests.running import results_of, run, scene_of, shown, solved, table, topic_of


@pytest.mark.parametrize(
    "edit",
    [
        {},
        {"cloud": "blobs", "radius": 1},
        {"cloud": "square", "shape": "chain"},
        {"cloud": "moons", "start": "random"},
        {"part": "table"},
        {"part": "colors", "width": 6, "height": 4, "radius": 2},
    ],
    ids=str,
)
def test_the_quantization_error_is_at_most_10_percent_above_minisoms(edit):
    showing = shown(scene_of("som", epochs=8, slow_samples=0, **edit))
    s, rows = showing.settings, inputs_of(showing.settings).rows.values
    theirs = MiniSom(*shape_of(s), rows.shape[1], s.radius, s.rate, random_seed=0)
    theirs.random_weights_init(rows)
    theirs.train(rows, s.epochs * len(rows), random_order=True)
    assert showing.result.frame.errors[-1, 0] <= 1.1 * theirs.quantization_error(rows)


def test_slow_motion_is_one_update_in_three_steps():
    start, won, weighed, pulled = (shown(scene_of("som", step)).result.frame for step in range(4))
    np.testing.assert_array_equal(weighed.weights, start.weights)
    x, h = won.slow.sample, weighed.slow.neighborhood
    assert won.slow.winner == np.linalg.norm(start.weights - x, axis=1).argmin() == h.argmax()
    expected = start.weights + 0.3 * h[:, None] * (x - start.weights)
    np.testing.assert_allclose(pulled.weights, expected)
    assert (start.next_step, weighed.next_step) == ("Find the BMU", "Update")


def test_slow_motion_can_come_after_any_epoch():
    frame = shown(scene_of("som", 6, slow_after=5)).result.frame
    assert frame.epoch == 5 and frame.slow


def test_a_smaller_radius_midway_carries_on():
    scene = scene_of("som", 10)
    changed = edited(topic_of(scene), scene, {"radius": 0.5}, at_step=10)
    np.testing.assert_array_equal(
        shown(changed).result.frame.weights, shown(scene).result.frame.weights
    )
    assert (
        shown(changed.at(12)).result.frame.errors[-1, 0]
        < shown(scene.at(12)).result.frame.errors[-1, 0]
    )


def test_identical_rows_two_rows_and_a_constant_column():
    assert run("som", data=table(a=[0.1] * 4, b=[7] * 4))["quantization_error"] == 0
    found = run("som", data=table(a=[0, 4], b=[7, 7], c=[1, 3]), epochs=200)
    assert found["quantization_error"] < 0.01 and np.unique(np.array(found["weights"])[..., 1]) == 7


def test_100000_rows_give_a_stated_sample():
    a, b = np.random.default_rng(0).random((2, 100_000))
    assert "2,000 of the 100,000" in shown(scene_of("som", 7, data=table(a=a, b=b))).notices[0]


def test_clicking_a_unit_and_painting_points(open_window):
    window = open_window("som")
    window.session.edit({"epochs": 2, "tool": "brush"})
    ui.drag(window, "lattice", (7.5, 2.5))
    assert ui.settings(window).unit == 27
    ui.drag(window, "net", (-0.3, 0), (0.3, 0))
    assert len(ui.frame(window).row_xy) > 600


@pytest.mark.parametrize(("epochs", "ending"), [(10, 10), (2, 5), (30, 30)])
def test_other_epochs_midway_keep_the_past_and_still_end_at_the_last_radius(epochs, ending):
    scene = scene_of("som", 10, count=40)  # after four epochs
    changed = edited(topic_of(scene), scene, {"epochs": epochs}, at_step=10)
    before, after, end = (shown(each).result.frame for each in (scene, changed, changed.at(END)))
    assert np.array_equal(before.weights, after.weights) and before.radius == after.radius
    assert end.epoch == ending and end.radius == pytest.approx(3.5 / 6)
    assert "Training is over" in end.caption


@pytest.mark.parametrize("seed", [2, 3])
@pytest.mark.parametrize("goal", GOALS, ids=range(len(GOALS)))
def test_the_goals_do_not_depend_on_the_seed(goal, seed):
    state = solved(goal, seed)
    assert goal.met(state.settings, state.result.frame)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_empty_units_lie_where_the_u_matrix_is_high(seed):
    found = run("som", part="table", epochs=8, seed=seed)
    hits, gaps = np.array(found["hits"]), np.array(found["u_matrix"])
    assert gaps[hits == 0].mean() > 1.3 * gaps[hits > 0].mean()


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_smaller_radius_quantizes_better_with_less_order(seed):
    wide, narrow = (run("som", part="colors", radius=r, seed=seed) for r in (3.5, 1.5))
    assert narrow["quantization_error"] < wide["quantization_error"]
    assert narrow["topographic_error"] > wide["topographic_error"]


def test_the_sheet_gives_each_row_its_unit():
    scene = scene_of("som", 8, part="table")
    sheet, found = Sheet.of(topic_of(scene), shown(scene)), run("som", 8, part="table")
    assert np.nanmean(sheet.result("distance to BMU")) == pytest.approx(found["quantization_error"])
    in_corner = (sheet.result("BMU row") == 1) & (sheet.result("BMU column") == 10)
    assert in_corner.sum() == found["hits"][0][9]


def test_the_units_are_scored_as_clusters_where_there_is_a_class():
    scene = scene_of("som", 8, part="table", width=2, height=2)
    sheet = Sheet.of(topic_of(scene), state := shown(scene))
    found = results_of(topic_of(scene), state)
    units = 2 * sheet.result("BMU row") + sheet.result("BMU column")
    used = ~np.isnan(units)
    species, units = sheet.table.column("species").values[used], units[used]
    assert found["adjusted_rand_index"] == pytest.approx(adjusted_rand_score(species, units))
    commonest = contingency_matrix(species, units).max(axis=0)
    assert found["purity"] == pytest.approx(commonest.sum() / used.sum())
    assert "purity" not in run("som", 1, part="table", label="") | run("som", 1)
