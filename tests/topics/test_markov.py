import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtTest import QTest

from mlexplorer.families.chains.icons import StateIcons
from mlexplorer.topics import registry
from mlexplorer.topics.markov import TOPIC
from mlexplorer.widgets.theme import Theme
from tests.contract.checks import ROOMS, layout_faults, paint
from tests.running import run, scene_of, shown, table
from tests.ui_driver import canvas, click, control, drag, drag_pixels, frame, settings, type_into


def gesture(plot, name):
    return next(each for each in plot.plot.gestures if each.name == name)


@pytest.mark.parametrize("start", [0, 1])
def test_the_probabilities_are_powers_of_the_matrix_and_settle_at_five_sixths(start):
    power = np.linalg.matrix_power([[0.9, 0.1], [0.5, 0.5]], 3)
    assert run("markov", 3, start=start)["distribution"] == pytest.approx(power[start])
    assert run("markov", start=start)["distribution"] == pytest.approx([5 / 6, 1 / 6])


def test_a_periodic_chain_is_named_and_not_said_to_converge():
    scene = scene_of("markov", matrix=np.roll(np.eye(3), 1, axis=1))
    showing = shown(scene)
    assert "periodic with period 3" in showing.notices[0]
    assert not showing.result.frame.converges and "settled" not in showing.result.frame.caption


def test_with_several_closed_classes_the_limit_depends_on_the_start():
    showing = shown(TOPIC.presets["Two absorbing states"])
    assert "the limit depends on the start" in showing.notices[0]
    limits = [run("markov", matrix=showing.settings.matrix, start=n, days=99) for n in (1, 2)]
    assert np.allclose([each["distribution"] for each in limits], [[0, 1, 0], [2 / 3, 1 / 3, 0]])


def test_fifty_walkers_stray_by_their_standard_error():
    proportions = shown(scene_of("markov", days=365)).result.frame.record.proportions[10:, 0]
    assert proportions.std() == pytest.approx(0.053, rel=0.15)


def test_a_column_of_labels_gives_the_matrix():
    result = run("markov", data=table(sky=list("aabbbab")))
    assert np.allclose(result["matrix"], [[1 / 3, 2 / 3], [1 / 3, 2 / 3]])


def test_dragging_an_arrow_changes_its_row_from_that_day_on_as_one_undo(open_window):
    window = open_window("markov")
    before, plot = frame(window), canvas(window, "diagram")
    tag = gesture(plot, "Probability of Rainy after Sunny").place(plot.context)
    drag_pixels(plot, tag, tag - QPointF(0, 15), tag - QPointF(0, 40))
    (stay, leave), other = settings(window).matrix
    assert leave > 0.4 and stay + leave == pytest.approx(1) and other == (0.5, 0.5)
    assert np.array_equal(frame(window).record.exact, before.record.exact)
    window.page.player.move(1)
    assert frame(window).record.exact[-1] == pytest.approx(
        before.record.exact[-1] @ settings(window).matrix
    )
    window.session.undo()
    assert settings(window).matrix[0] == (0.9, 0.1)


def test_a_matrix_typed_before_stepping_holds_from_day_0_and_takes_fractions(open_window):
    window = open_window("markov")
    type_into(control(window, "matrix").cells[0, 0], "7/10")
    assert window.session.step == 2 and not window.session.scene.changes
    assert frame(window).record.exact[-1][0] == pytest.approx(0.7 * 0.7 + 0.3 * 0.5)


def test_typing_in_the_matrix_keeps_rows_whole_and_refuses_what_is_no_probability(open_window):
    window = open_window("markov")
    matrix = control(window, "matrix")
    type_into(matrix.cells[1, 0], "0,25")
    assert settings(window).matrix == ((0.9, 0.1), (0.25, 0.75))
    type_into(matrix.cells[1, 0], "1.5")
    assert settings(window).matrix[1] == (0.25, 0.75) and matrix.cells[1, 0].text() == "0.25"
    type_into(matrix.names[1], "Wet")
    assert settings(window).names[:2] == ("Sunny", "Wet")


def test_typing_along_a_row_with_tab_leaves_what_was_typed(open_window):
    window = open_window("markov")
    click(control(window, "matrix").add)
    control(window, "matrix").cells[0, 0].setFocus(Qt.FocusReason.TabFocusReason)
    for text in "0.5", "0.3", "0.2":
        QTest.keyClicks(window.focusWidget(), text)
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
    assert settings(window).matrix[0] == pytest.approx((0.5, 0.3, 0.2), abs=1e-14)


@pytest.mark.parametrize("states", [2, 3, 5, 8])
def test_a_row_typed_in_any_order_again_and_again_is_what_was_typed(states, open_window):
    window, rng = open_window("markov"), np.random.default_rng(states)
    window.session.edit({"matrix": np.eye(states).tolist()})
    for row in 1, 1, 0, 1:
        wanted = rng.multinomial(20, rng.dirichlet(np.ones(states))) / 20
        for column in rng.permutation(states).tolist():
            type_into(control(window, "matrix").cells[row, column], str(wanted[column]))
        assert settings(window).matrix[row] == pytest.approx(wanted, abs=1e-14)


def test_states_are_added_up_to_eight_and_a_click_watches_one(open_window):
    window = open_window("markov")
    for _ in range(6):
        click(control(window, "matrix").add)
    assert not control(window, "matrix").add.isEnabled()
    assert np.sum(settings(window).matrix, axis=1) == pytest.approx(np.ones(8))
    spot = gesture(canvas(window, "diagram"), "Watch Snowy")
    drag(window, "diagram", (spot.x, spot.y))
    assert settings(window).watch == 3


@pytest.mark.parametrize("states", range(3, 9))
def test_nothing_clips_or_overlaps_with_more_states(states, qapp):
    matrix = np.random.default_rng(0).multinomial(20, np.ones(states) / states, states) / 20
    showing = shown(scene_of("markov", matrix=matrix))
    for room, theme in ROOMS.values():
        assert not list(layout_faults(registry.entry("markov"), showing, room, theme))


def test_the_weather_icons_keep_their_size_late_in_a_long_run(qapp):
    showing = shown(scene_of("markov", days=900))
    strip = registry.entry("markov").view()["weather"].children[1]
    plot = strip.plot(showing.settings, showing.result.frame)
    context = paint(plot, QRect(0, 0, 1200, 120), Theme())
    icons = next(mark for mark in plot.marks if isinstance(mark, StateIcons))
    assert icons.radius(context) > 10


def test_each_row_of_a_table_gets_its_state_and_the_probability_of_getting_there():
    showing = shown(scene_of("markov", data=table(sky=["sun", "sun", "rain", "sun", "sun"])))
    rows = TOPIC.parts["weather"].row_results(showing.settings, showing.result.frame).columns
    assert rows["state"].tolist() == ["sun", "sun", "rain", "sun", "sun"]
    np.testing.assert_allclose(rows["transition probability"], [np.nan, 2 / 3, 1 / 3, 1, 2 / 3])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_averaging_over_days_also_reduces_the_error(seed):
    record = shown(scene_of("markov", days=365, seed=seed)).result.frame.record
    sunny = record.proportions[20:, 0]
    assert sunny.std() == pytest.approx(0.053, abs=0.01)
    assert sunny.mean() == pytest.approx(5 / 6, abs=0.012)
