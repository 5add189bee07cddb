import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

from mlexplorer.core.scene import END, Scene
from mlexplorer.data.editing import typed_table
from mlexplorer.models.validation import fold_numbers, shuffled
from mlexplorer.problem import Problem
from mlexplorer.storage.migrations import migrated_scene
from mlexplorer.topics.ridge_lasso import TOPIC
from tests.running import capped, plot_of, reseeded, results_of, run, scene_of, shown, table
from tests.ui_driver import drag, frame, settings

WAVE = np.sin(np.arange(12.0))


def test_the_sparsity_table():
    showing = shown(TOPIC.presets["Sparsity table"].at(END))
    found, entries = results_of(TOPIC, showing), showing.result.frame.entries
    assert found["ridge_zeros"] == [0] * 10
    assert found["descent_zeros"] == [0, 0, 0, 8, 10, 12, 13, 15, 15, 15]
    assert found["sweeps"][:3] == [100_000] * 3
    assert found["optimum_zeros"][0] == "not certified"
    assert found["optimum_zeros"][3:] == [10, 11, 13, 13, 15, 15, 15]
    stopped, best = (
        showing.result.frame.data.loss.objective(each.weights, "l1", 0.0012)
        for each in entries[3][3:]
    )
    assert 1 < stopped / best < 1.001


@pytest.mark.parametrize("source", ["sine", "sparse", "penguins"])
def test_the_weights_shown_meet_the_optimality_conditions(source):
    showing = shown(scene_of("ridge-lasso", source=source))
    fit, strength = showing.result.frame, showing.settings.lambda_
    data, weights = fit.data, fit.weights
    negative_gradient = (
        2 * data.scaling.features(data.inputs).T @ (data.y - data.predict(data.inputs, weights))
    )
    assert negative_gradient[weights != 0] == pytest.approx(
        strength * np.sign(weights[weights != 0])
    )
    assert np.all(np.abs(negative_gradient[weights == 0]) < strength)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
@pytest.mark.parametrize("solver", ["exact", "coordinate-descent"])
def test_awkward_tables(penalty, solver):
    def fit(strength=0.01, **columns):
        edit = {"penalty": penalty, "solver": solver, "lambda_": strength, "sweeps": 300}
        return run("ridge-lasso", data=table(**columns), y="y", **edit)

    found = fit(0, y=3 * WAVE + 1, a=[0.1] * 12, b=WAVE)
    assert found["weights"][0] == 0 and found["weights_in_data_units"][1] == pytest.approx(3)
    assert found["intercept_in_data_units"] == pytest.approx(1)
    assert fit(x=WAVE, y=[0.1] * 12)["zeros"] == 15
    assert fit(0, x=[1, 1, 2, 2], y=[0, 2, 5, 7])["squared_error"] == pytest.approx(4)
    assert fit(0, x=[1, 2], y=[5, 3])["squared_error"] == pytest.approx(0, abs=1e-12)
    assert np.abs(fit(1e6, x=WAVE, y=WAVE**3)["weights"]).max() < 1e-5


def test_an_answer_that_rounding_may_have_decided_says_so():
    assert run("ridge-lasso", source="sine", lambda_=1.2e-13)["status"] == "not certified"
    assert "not certified" in shown(scene_of("ridge-lasso", source="sine", lambda_=0)).notices[0]


def test_lambda_the_weights_and_the_points_follow_the_mouse(open_window):
    window = open_window("ridge-lasso")
    window.session.edit({"source": "sine", "tool": "move"})
    drag(window, "paths", (0.01, 10), (0.1, 10), (1, 10))
    assert settings(window).lambda_ == 1 and np.count_nonzero(frame(window).weights) == 2
    drag(window, "weights", (9, 5))
    drag(window, "fit", (4, 1.2))
    s = settings(window)
    assert (s.weight, s.lambda_, len(frame(window).data.y)) == (9, 1, 61)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_without_a_penalty_years_get_the_least_squares_fit(penalty):
    years = np.repeat(np.arange(70.0, 83), 4)
    y = np.random.default_rng(0).normal(25, 6, len(years))
    found = run("ridge-lasso", data=table(x=years, y=y), penalty=penalty, lambda_=0)
    assert found["objective"] == pytest.approx(4 * y.reshape(13, 4).var(axis=1).sum())


def test_the_weights_of_an_unpenalized_fit_are_those_of_its_curve():
    fit = shown(scene_of("ridge-lasso", source="sine", lambda_=0)).result.frame
    assert fit.is_unpenalized
    assert fit.data.loss.error(fit.weights) == pytest.approx(fit.error, rel=1e-3)


@pytest.mark.parametrize(
    ("topic_id", "edit"),
    [
        ("ridge-lasso", {}),
        ("ridge-lasso", {"solver": "coordinate-descent", "sweeps": 3}),
        ("ridge-lasso", {"part": "table", "sweeps": 3}),
        ("ista", {"iterations": 3}),
    ],
)
def test_a_long_path_comes_in_slices_that_can_each_be_shown(topic_id, edit):
    values = np.random.default_rng(0).normal(size=(41, 90))
    data = table(**{f"c{n}": column for n, column in enumerate(values)})
    scene = scene_of(topic_id, data=data, **edit)
    scene = scene if "part" in edit else scene_of(topic_id, data=data, lambda_=0.1, **edit)
    early, done = (each.result for each in (capped(scene, 2), shown(scene)))
    assert (early.step, early.progress, done.progress) == (0, 0.5, None)
    optima = [
        (result.frame.entries[3] if "part" in edit else result.frame).optimum
        for result in (early, done)
    ]
    assert [optimum.certified for optimum in optima] == [False, True]


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_the_validation_curve_agrees_with_scikit_learn(penalty):
    fit = shown(scene_of("ridge-lasso", penalty=penalty)).result.frame
    x, y, strength, errors = fit.data.inputs, fit.data.y, fit.validation.strengths[12], []
    for held in shuffled(fold_numbers(20, 5), 10) == np.arange(5)[:, None]:
        scaled = (x - x[~held].mean(axis=0)) / (x[~held].std(axis=0) * np.sqrt(16))
        peer = Lasso(strength / 32, tol=1e-12) if penalty == "l1" else Ridge(strength)
        predicted = peer.fit(scaled[~held], y[~held]).predict(scaled[held])
        errors.append(np.mean((y[held] - predicted) ** 2))
    assert fit.validation.errors[12] == pytest.approx(np.mean(errors))


@pytest.mark.parametrize("seed", range(8, 13))
def test_a_penalty_raises_the_training_error_and_lowers_the_validation_error(seed):
    fit = shown(scene_of("ridge-lasso", seed=seed)).result.frame
    assert np.all(np.diff(fit.data.loss.error(fit.paths.weights)) > -1e-12)
    assert 0 < fit.validation.best < 40


def test_usually_some_lambda_keeps_just_the_inputs_that_matter():
    paths = (shown(reseeded(TOPIC.goals[1].start, n)).result.frame.paths for n in range(20))
    kept = [[np.flatnonzero(weights).tolist() for weights in path.weights] for path in paths]
    assert sum([1, 4, 8] in each for each in kept) > 10


def test_the_presets_show_what_their_names_say():
    def weights(name, seed=10):
        return shown(reseeded(TOPIC.presets[name], seed)).result.frame.weights

    assert np.flatnonzero(weights("Finding the inputs that matter")).tolist() == [1, 4, 8]
    assert np.count_nonzero(weights("Lasso selects")) == 2
    assert np.abs(weights("Almost no penalty")).max() > 1000
    assert all(weights("Ridge shrinks", seed).all() for seed in range(5))


@pytest.mark.parametrize("solver", ["exact", "coordinate-descent"])
def test_a_typed_exercise_is_not_scaled(solver):
    data = typed_table(np.array([[1.0, 1], [2, 3], [3, 2], [6, 6]]), ("x", "y"))
    edit = {"data": data, "solver": solver, "lambda_": 2}  # Sxx = 14 and Sxy = 13
    assert run("ridge-lasso", penalty="l2", **edit)["weights"] == pytest.approx([13 / 16])
    assert run("ridge-lasso", penalty="l1", **edit)["weights"] == pytest.approx([12 / 14])


@pytest.mark.parametrize("solver", ["exact", "coordinate-descent"])
def test_unscaled_columns_agree_with_scikit_learn(solver):
    a, b, c = np.random.default_rng(0).normal(size=(3, 30))
    x, y = np.column_stack([30 * a, a + b / 2, c / 50]), a + b + c
    data = table(a=x[:, 0], b=x[:, 1], c=x[:, 2], y=y)
    found = run(
        "ridge-lasso",
        data=data,
        y="y",
        standardize=False,
        lambda_=3,
        solver=solver,
        tolerance=1e-12,
    )
    assert found["weights"] == pytest.approx(Lasso(3 / 60, tol=1e-14).fit(x, y).coef_)


def test_inputs_that_cannot_stay_unscaled_are_refused():
    with pytest.raises(Problem, match="Turn on Standardize"):
        run("ridge-lasso", data=table(x=1e30 * WAVE, y=WAVE), standardize=False)


def test_the_table_takes_typed_strengths():
    found = run("ridge-lasso", part="table", alphas="1/100; 1e-3")
    assert (found["lambda"], found["descent_zeros"]) == (pytest.approx([1.2, 0.12]), [13, 12])
    for alphas in "", "0", "1, x", "1e999", "1/0", "1 " * 16:
        with pytest.raises(Problem, match="Type 1 to 15 values"):
            run("ridge-lasso", part="table", alphas=alphas)


def test_weights_have_the_users_names_and_rows_keep_their_numbers(open_window):
    showing = shown(
        scene_of("ridge-lasso", data=table(hp=[1, np.nan, 3, 5], y=[2, 1, 6, 10]), degree=2)
    )
    fit = showing.result.frame
    assert fit.data.labels == ("hp", "hp²")
    assert TOPIC.parts["fit"].row_results(showing.settings, fit).numbers.tolist() == [1, 3, 4]
    window = open_window("ridge-lasso")
    window.session.edit({"source": "penguins"})
    drag(window, "weights", (100, 2))
    assert settings(window).weight == 2


@pytest.mark.parametrize(("saved", "weights"), [({}, 15), ({"source": "sparse"}, 12)])
def test_a_scene_saved_with_the_earlier_defaults_keeps_its_data(saved, weights):
    entry = migrated_scene({"topic": "ridge-lasso", "settings": saved})
    fit = shown(Scene("ridge-lasso", entry["settings"])).result.frame
    assert (len(fit.data.y), len(fit.weights)) == (60, weights)


@pytest.mark.parametrize(
    ("strength", "note"),
    [
        (0.5, "Exactly 0: x₁, x₃, x₄, x₆, x₇, x₈, x₁₀ and x₁₂"),
        (2, "Exactly 0: x₁, x₃, x₄, x₅, x₆, x₇ and 4 more"),
        (50, "All weights are 0 at this λ."),
    ],
)
def test_the_path_names_the_weights_that_are_zero(qapp, strength, note):
    assert plot_of(scene_of("ridge-lasso", **{"lambda": strength}), "paths").note == note
