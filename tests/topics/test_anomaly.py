from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import mahalanobis
from scipy.stats import multivariate_normal

from mlexplorer.topics.anomaly import TOPIC
from tests.running import run, scene_of, shown, table
from tests.ui_driver import canvas, click_cell, control, drag, frame, hover, settings

METHODS = "gaussian", "independent", "mixture", "cluster"


@pytest.mark.parametrize("method", METHODS)
def test_rows_keep_their_numbers_past_dropped_ones_and_a_constant_column(method):
    a = [1, np.nan, 2, 1.5, 1.2, 9, 1.7, 1.1]
    ranking = run("anomaly", data=table(a=a, b=[7.7] * 8), method=method, k=1)["ranking"]
    assert ranking[0] == 6 and sorted(ranking) == [1, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rows", [1, 60])
def test_among_identical_points_none_is_flagged(method, rows):
    assert run("anomaly", data=table(a=[0.1] * rows, b=[3] * rows), method=method)["flagged"] == 0


def test_a_label_column_gives_precision_and_recall_and_is_not_used_for_scoring():
    a, b = np.random.default_rng(0).normal(size=(2, 50))
    a[:3], fraud = (30, -30, 0), np.isin(np.arange(50), (0, 2, 3, 4)).astype(int)
    result = run("anomaly", data=table(a=a, b=b, fraud=fraud), label="fraud")
    assert (result["flagged"], result["precision"], result["recall"]) == (2, 1 / 2, 1 / 4)
    assert result["scores"] == run("anomaly", data=table(a=a, b=b))["scores"]


def test_the_probe_the_threshold_and_the_list_follow_the_mouse(open_window):
    window = open_window("anomaly")
    xy = frame(window).plane.points.xy
    drag(window, "scores", (-1, 1), (-2, 1))
    expected = mahalanobis([-2, 1], xy.mean(axis=0), np.linalg.inv(np.cov(xy.T, bias=True)))
    assert frame(window).probe_score == pytest.approx(expected)
    drag(window, "histogram", (4.2, 10))
    assert frame(window).threshold == pytest.approx(4.2, abs=0.01)
    assert frame(window).alarms == np.sum(frame(window).descending > 4.2)
    click_cell(canvas(window, "ranking").table, 1)
    assert settings(window).point == run("anomaly")["ranking"][1]
    assert frame(window).probe_score == frame(window).descending[1]


def test_the_list_names_rows_by_a_column_of_names(open_window):
    window = open_window("anomaly")
    data = table(city=list("pqrstu"), a=[np.nan, 1, 2, 1.5, 40, 1.2], b=[1] * 6)
    window.session.edit({"data": data, "names": "city"})
    listed = canvas(window, "ranking").plot.marks[0].numbers()
    assert (listed["point"][0], listed["name"][0]) == ("5", "t")


def with_far_row(far, at):
    """Ordinary rows, and a table of them with one more row inserted."""
    rows = np.random.default_rng(0).normal(size=(200, 3))
    return rows, table(**dict(zip("abc", np.insert(rows, at, far, axis=0).T, strict=True)))


def other_scores(data, at, **edit):
    result = run("anomaly", data=data, **edit)
    return np.delete(np.array(result["scores"])[np.argsort(result["ranking"])], at)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("at", [0, 200])
@pytest.mark.parametrize("far", [99_999, 1e9])
def test_one_far_row_leaves_the_other_scores_right(far, at, standardize):
    rows, data = with_far_row(far, at)
    every = np.insert(rows, at, far, axis=0)
    unit = every.std(axis=0) if standardize else 1
    # The squared Mahalanobis distance is n times the leverage, less 1.
    basis = np.linalg.qr(np.column_stack([np.ones(201), every]))[0]
    expected = {
        "gaussian": np.delete(np.sqrt(201 * np.square(basis).sum(axis=1) - 1), at),
        "independent": np.linalg.norm((rows - every.mean(axis=0)) / every.std(axis=0), axis=1),
        "cluster": np.linalg.norm((rows - rows.mean(axis=0)) / unit, axis=1),
        "mixture": -np.log(200 / 201)
        - multivariate_normal(rows.mean(axis=0), np.cov(rows.T, bias=True)).logpdf(rows)
        - np.log(unit * np.ones(3)).sum(),
    }
    for method, scores in expected.items():
        found = other_scores(data, at, method=method, k=2, standardize=standardize)
        assert found == pytest.approx(scores, rel=1e-5, abs=0), method


def test_pointing_names_the_outlier_s_row_and_its_label_keeps_the_saved_value(open_window):
    window = open_window("anomaly")
    view, seen = canvas(window, "scores"), frame(window)
    hover(view, view.context.point(*seen.plane.points.xy[seen.order[1]]))
    assert window.page.plot_grid.read_out.reading.row == run("anomaly")["ranking"][1]
    assert seen.plane.points.label_names[-1] == "outlier"
    assert run("anomaly", anomalous="stray")["recall"] > 0.5


@pytest.mark.parametrize("topic_id", ["kmeans", "dbscan", "gmm", "anomaly"])
def test_standardize_and_the_columns_show_on_a_laptop(topic_id, open_window, qtbot):
    window = open_window(topic_id, (1366, 768))
    window.session.edit({"source": "penguins"})
    for each in control(window, "standardize"), control(window, "columns"):
        qtbot.waitUntil(
            lambda c=each: c.visibleRegion().boundingRect().height() >= min(c.height(), 75),
            timeout=1000,
        )


def test_a_score_just_over_the_threshold_also_reads_larger():
    showing = shown(scene_of("anomaly"))
    close = replace(showing.result.frame, probe_score=2.7004, threshold=2.7)
    lines = TOPIC.parts[showing.settings.part].arithmetic(showing.settings, close).lines
    assert lines[-1] == ("2.7004 > 2.7: flagged",)
