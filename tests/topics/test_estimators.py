import pytest

from mlexplorer.topics.estimators import TOPIC
from tests.running import plot_of, reseeded, results_of, run, scene_of, shown, solved
from tests.ui_driver import drag, frame, settings


@pytest.mark.parametrize("m", [2, 5, 20])
def test_the_variance_over_m_falls_short_by_m_minus_1_over_m(m):
    found = run("estimators", m=m, mu=-3, sigma=1.5, trials=50_000)
    assert found["average"]["mean"] == pytest.approx(-3, abs=0.02)
    assert found["average"]["variance_m"] == pytest.approx((m - 1) / m * 2.25, rel=0.02)
    assert found["average"] == pytest.approx(found["theory"]["average"], rel=0.02)
    assert found["mse"] == pytest.approx(found["theory"]["mse"], rel=0.06)
    mse = found["mse"]
    assert mse["variance_m_plus_1"] < mse["variance_m"] < mse["variance_m_minus_1"]
    assert found["average"]["sd_m_minus_1"] < 1.5


def test_the_sample_shown_is_the_one_estimated_from():
    showing = shown(scene_of("estimators", step=4321, m=50)).result.frame
    assert showing.estimators["variance_m"].latest == pytest.approx(showing.sample.var())
    assert showing.estimators["sd_m_minus_1"].latest == pytest.approx(showing.sample.std(ddof=1))


def test_the_four_boards_are_the_four_combinations():
    found = run("estimators", part="darts", darts=1000)
    for name, board in found.items():
        assert (board["bias2"] > 1) == name.startswith("shrunken")
        assert (board["variance"] > 1) == name.endswith("few")
        assert board["mse"] == pytest.approx(board["theory"]["mse"], rel=0.1)


def test_the_population_the_rows_and_the_bulls_eye_follow_the_mouse(open_window):
    window = open_window("estimators")
    drag(window, "sample", (1, 1), (0, 1), (-2, 1))
    drag(window, "sample", (0, 0.61), (1, 0.61))
    drag(window, "spreads", (5, 0.5))
    s = settings(window)
    assert (s.mu, s.sigma, s.divisor) == (-2, 3, "m_plus_1")
    window.session.edit({"part": "darts"})
    drag(window, "shrunken_many", (4, 3), (2, 2), (0, 0))
    assert frame(window).boards["shrunken_many"].theory.bias2 == 0


def preset(name, seed):
    return results_of(TOPIC, shown(reseeded(TOPIC.presets[name], seed)))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("goal", TOPIC.goals, ids=range(len(TOPIC.goals)))
def test_the_goals_hold_on_other_seeds(goal, seed):
    before, after = shown(reseeded(goal.start, seed)), solved(goal, seed)
    assert not goal.met(before.settings, before.result.frame)
    assert goal.met(after.settings, after.result.frame)


@pytest.mark.parametrize("seed", range(4))
def test_the_presets_show_what_they_are_named_for(seed):
    halved = preset("Two points: half the variance", seed)
    assert halved["average"]["variance_m"] == pytest.approx(4 / 2, rel=0.06)
    assert abs(preset("Large samples: little bias", seed)["bias"]["variance_m"]) < 0.03 * 4
    rooted = preset("The sample sd is biased", seed)
    assert rooted["average"]["sd_m_minus_1"] == pytest.approx(1.77, abs=0.04)
    boards = preset("Shrinkage lowers the MSE", seed)
    assert boards["shrunken_few"]["mse"] < boards["few"]["mse"]
    assert boards["shrunken_many"]["mse"] > boards["many"]["mse"]
    plain, shrunken = boards["few"]["theory"], boards["shrunken_few"]["theory"]
    assert shrunken["bias2"] == pytest.approx(1.56, abs=0.005)
    assert plain["variance"] - shrunken["variance"] == pytest.approx(3.5)


@pytest.mark.parametrize("seed", range(4))
def test_each_divisor_has_the_lesson_s_mse_bias_and_variance(seed):
    m, found = 5, run("estimators", trials=50_000, seed=seed)
    names = "variance_m_minus_1", "variance_m", "variance_m_plus_1"
    for d, name in enumerate(names, m - 1):
        mse = ((m - 1 - d) ** 2 + 2 * (m - 1)) / d**2 * 2**4
        assert found["mse"][name] == pytest.approx(mse, rel=0.04)
    assert max(names, key=lambda name: abs(found["bias"][name])) == "variance_m_plus_1"
    assert min(names, key=found["variance"].get) == "variance_m_plus_1"
    assert found["variance"]["mean"] == pytest.approx(2**2 / m, rel=0.03)


@pytest.mark.parametrize(("m", "target"), [(2, (4, 3)), (1, (1, 2)), (10, (5, 5))])
def test_the_lesson_s_shrinkage_factor_is_the_best(m, target):
    length2 = target[0] ** 2 + target[1] ** 2
    best = length2 / (length2 + 2 * 2**2 / m)
    below, at, above = (
        run("estimators", part="darts", few=m, target=target, shrink=best + by)["shrunken_few"]
        for by in (-0.01, 0, 0.01)
    )
    assert below["theory"]["mse"] > at["theory"]["mse"] < above["theory"]["mse"]


@pytest.mark.parametrize("part", ["sampling", "darts"])
def test_the_error_of_one_sample_is_not_drawn_as_bias(qapp, part):
    one, two = (
        {mark.label for mark in plot_of(scene_of("estimators", step, part=part), "errors").marks}
        for step in (1, 2)
    )
    assert one - two == {"squared error"} and two - one == {"bias²", "variance"}
