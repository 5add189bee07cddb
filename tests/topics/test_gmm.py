import numpy as np
import pytest
from scipy.stats import multivariate_normal

from mlexplorer.problem import Problem
from mlexplorer.topics.gmm import TOPIC
from tests.running import run, scene_of, shown, table
from tests.ui_driver import canvas, control, drag, frame, settings, type_into


@pytest.mark.parametrize("covariance", ["full", "diagonal", "spherical"])
@pytest.mark.parametrize("restarts", [1, 3])
def test_the_likelihood_never_falls_and_em_stops_at_a_gain_under_a_millionth(covariance, restarts):
    result = run("gmm", source="uneven", strays=5, covariance=covariance, restarts=restarts)
    gains = np.diff(result["log_likelihood_by_step"])
    assert result["converged"] and gains.min() > -1e-12 and gains[-2] < 1e-6
    assert restarts > 1 or gains[1:-2:2].min() >= 1e-6


def test_a_collapsing_component_is_named_and_floored():
    showing = shown(TOPIC.presets["A component collapses"])
    seen = showing.result.frame
    assert "Component 2 has collapsed" in showing.notices[0]
    floor = np.diag(1e-6 * seen.plane.points.xy.var(axis=0))
    assert seen.run.mixture.covariances[1] == pytest.approx(floor)
    assert np.diff(seen.race.likelihoods[:, 0]).min() > -1e-12


def test_more_starts_are_never_worse():
    one, five = (run("gmm", attempt=3, restarts=n)["log_likelihood"] for n in (1, 5))
    assert five > one + 0.1


@pytest.mark.parametrize("rows", [[5], [0.1] * 6, [0.1, 0.7] * 3])
def test_k_above_the_number_of_distinct_points_is_lowered_aloud(rows):
    data = table(a=rows, b=rows)
    assert np.allclose(sorted(run("gmm", data=data)["means"]), [[v, v] for v in sorted(set(rows))])
    assert f"so k = {len(set(rows))}" in shown(scene_of("gmm", data=data)).notices[0]


def test_one_component_is_the_data_s_mean_and_covariance_in_its_units():
    a, b = np.random.default_rng(0).normal(100, [[1], [30]], (2, 50))
    result = run("gmm", data=table(a=a, b=b, c=[3.3] * 50), k=1)
    assert result["means"][0] == pytest.approx([a.mean(), b.mean(), 3.3])
    assert np.array(result["covariances"])[0, :2, :2] == pytest.approx(np.cov(a, b, bias=True))
    assert result["collapsed"] == [1]


def test_a_dragged_ellipse_carries_on_from_there(open_window):
    window = open_window("gmm")
    window.session.go_to(6)
    before = frame(window)
    drag(window, "mixture", before.run.mixture.means[0], (-2, 2))
    gestures = canvas(window, "mixture").plot.gestures
    handle = next(each for each in gestures if each.name == "Axis 1 of component 1")
    drag(window, "mixture", (handle.x, handle.y), (-1, 1))
    placed = frame(window)
    assert placed.run.mixture.means[0] == pytest.approx([-2, 2])
    assert placed.run.mixture.covariances[0] @ [1, -1] == pytest.approx([0.5, -0.5])
    assert np.array_equal(placed.race.likelihoods[:6], before.race.likelihoods[:6])
    window.page.player.move(2)
    xy, responsibilities = placed.plane.points.xy, placed.responsibilities[:, 0]
    assert frame(window).run.mixture.means[0] == pytest.approx(
        responsibilities @ xy / responsibilities.sum()
    )


@pytest.mark.parametrize(("source", "k"), [("crossed", 3), ("oval", 1)])
def test_bic_finds_the_true_number_of_gaussians(source, k):
    assert run("gmm", part="choose", source=source)["best_k"] == k


def test_the_collapse_goal_needs_no_more_than_dragging_a_mean(open_window):
    window = open_window("gmm")
    window.session.show(TOPIC.goals[1].start)
    drag(window, "mixture", frame(window).run.mixture.means[1], frame(window).plane.points.xy[-1])
    window.page.player.jump(window.page.player.last)
    assert 1 in window.session.goals_met


@pytest.mark.parametrize("covariance", ["full", "diagonal", "spherical"])
@pytest.mark.parametrize("far", [99_999, 1e12])
def test_one_far_row_takes_a_component_and_leaves_the_others_right(far, covariance):
    a, b = np.random.default_rng(0).normal(size=(2, 200)) + 20 * (np.arange(200) % 2)
    edit = {"covariance": covariance, "standardize": False, "restarts": 3}
    alone = run("gmm", data=table(a=a, b=b), k=2, **edit)
    data = table(a=[*a, far], b=[*b, far])
    beside = run("gmm", data=data, k=3, **edit)
    for name in "means", "covariances":
        ours, wanted = (
            np.array(r[name])[np.argsort(r["means"], 0)[:2, 0]] for r in (beside, alone)
        )
        assert ours == pytest.approx(wanted, abs=1e-6)
    assert len(beside["collapsed"]) == 1
    assert np.isfinite(run("gmm", data=data, k=1, **edit)["log_likelihood"])


EXERCISE = {
    "data": table(a=[1, 1.5, 3, 5, 3.5], b=[1, 2, 4, 7, 5]),
    "k": 2,
    "start": [[1, 1], [5, 7]],
}


@pytest.mark.parametrize("standardize", [False, True])
def test_a_typed_start_gives_the_responsibilities_worked_by_hand(standardize):
    typed = {"start_weights": "1/3, 2/3", "start_covariances": "(4, 0, 0, 4), (3, 1, 1, 5)"}
    seen = shown(scene_of("gmm", 1, **EXERCISE, **typed, standardize=standardize)).result.frame
    xy = EXERCISE["data"].complete_rows(("a", "b")).values
    first = multivariate_normal([1, 1], 4).pdf(xy) / 3
    second = multivariate_normal([5, 7], [[3, 1], [1, 5]]).pdf(xy) * 2 / 3
    assert seen.responsibilities[:, 0] == pytest.approx(first / (first + second))


@pytest.mark.parametrize(
    "typed",
    [{"start_weights": text} for text in ("1", "1, 0", "a, b", ",")]
    + [{"start_covariances": text} for text in ("-1", "1 2 3", "1 2 2 1 1 0 0 1", "()")],
)
def test_a_start_that_is_no_mixture_is_refused(typed):
    with pytest.raises(Problem, match="nitial"):
        run("gmm", **EXERCISE, **typed)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_bic_spends_more_than_two_gaussians_on_two_moons(seed):
    assert run("gmm", part="choose", source="moons", seed=seed)["best_k"] > 2


def test_typed_means_set_k_and_another_k_drops_them(open_window):
    window = open_window("gmm")
    type_into(control(window, "start").entry, "(1, 1), (-1, 0)")
    assert frame(window).run.mixture.means.tolist() == [[1, 1], [-1, 0]]
    type_into(control(window, "start_weights").entry, "1/4, 3/4")
    assert frame(window).run.mixture.weights == pytest.approx([0.25, 0.75])
    assert control(window, "start_covariances").isVisible()
    assert not any(control(window, name).isVisible() for name in ("attempt", "restarts"))
    window.session.edit({"k": 3})
    assert control(window, "attempt").isVisible()
    assert settings(window).start == "k-means++" and not window.session.problem


@pytest.mark.parametrize("part", TOPIC.parts)
def test_the_responsibilities_of_a_row_sum_to_one_in_all_their_digits(part):
    shares = shown(scene_of("gmm", part=part)).result.frame.responsibilities
    assert np.abs(shares.sum(axis=1, dtype=float) - 1).max() < 1e-12
