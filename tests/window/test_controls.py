"""Controls, the timeline, undo and the lesson, with real mouse and key events."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit

from mlexplorer.app.shell.search import Search
from mlexplorer.widgets.basics import Dropdown
from mlexplorer.widgets.theme import Theme
from tests.ui_driver import canvas, click, control, drag_pixels, frame, press, settings, type_into
from tests.window.helpers import back_to, dialog, pick


def test_plots_follow_a_drag_that_is_one_undo(open_window):
    window = open_window("overfitting")
    slider, first, seen = control(window, "degree").slider, settings(window).degree, []
    window.session.changed.connect(lambda: seen.append(settings(window).degree))
    path = [QPointF(slider.width() * share, 10) for share in (0.5, 0.25, 0)]
    drag_pixels(slider, slider.knob().center(), *path)
    assert len(set(seen)) == 3 and seen[-1] == 0
    press(window, "Ctrl+Z")
    assert settings(window).degree == first and not window.session.history.can_undo
    press(window, "Ctrl+Shift+Z")
    assert settings(window).degree == 0


@pytest.mark.parametrize(
    ("typed", "noise"), [("0,5", 0.5), ("1e-1", 0.1), ("7", None), ("x", None)]
)
def test_a_typed_value_is_taken_or_refused_in_place(open_window, typed, noise):
    window = open_window("overfitting")
    before, field = settings(window).noise, control(window, "noise")
    type_into(field.entry, typed)
    assert settings(window).noise == (noise or before)
    assert field._problem.isVisible() == (noise is None)


def test_ten_days_back_five_a_new_matrix_play_on_and_undo(open_window, qtbot):
    window = open_window("markov")
    bar = window.page.timeline
    click(bar.restart)
    for _ in range(10):
        click(bar.next)
    first_run = frame(window).record.exact.copy()
    for _ in range(5):
        click(bar.back)
    type_into(control(window, "matrix").cells[0, 0], "0.2")
    assert [change.step for change in window.session.scene.changes] == [5]
    pick(bar.speed, "16×")
    click(bar.play)
    qtbot.waitUntil(lambda: not window.page.player.playing)
    assert frame(window).day == 20
    assert (frame(window).record.exact[:6] == first_run[:6]).all()
    assert frame(window).record.exact[-1, 0] == pytest.approx(0.5 / 1.3)
    click(window.center.navigation.buttons[window.menus.undo])
    assert (frame(window).day, settings(window).matrix[0]) == (5, (0.9, 0.1))


def test_a_preset_and_a_goal(open_window):
    window = open_window("markov")
    card = window.page.lesson.goals[3]
    click(card.set_up)
    assert frame(window).day == 0 and not card.met
    pick(window.page.controls.presets, "A periodic chain")
    assert card.met and card.insight.isVisible()


def test_a_handle_moves_by_keyboard_and_a_plot_stands_alone(open_window):
    window = open_window("hog")
    cells, (row, column) = canvas(window, "cells"), settings(window).cell
    cells.setFocus(Qt.FocusReason.TabFocusReason)
    press(window, "Down")
    press(window, "Right")
    assert settings(window).cell == (row + 1, column + 1)
    press(window, "E")
    assert [n for n, c in window.page.plot_grid.views.items() if c.isVisible()] == ["cells"]


def test_tab_reaches_every_control_and_plot_and_each_has_a_name(open_window):
    window, reached = open_window("markov"), set()
    for _ in range(150):
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        reached.add(window.focusWidget())
    kinds = QAbstractButton, QAbstractSlider, QComboBox, QLineEdit
    wanted = [w for kind in kinds for w in window.page.findChildren(kind) if w.isVisible()]
    wanted = [w for w in wanted if w.isEnabled() and w.focusPolicy() & Qt.FocusPolicy.TabFocus]
    assert len(wanted) > 20 and {*wanted, *window.page.plot_grid.views.values()} <= reached
    assert all(w.accessibleName() or w.text() for w in wanted)


def test_search_knows_synonyms(open_window):
    window = open_window("hog")
    press(window, "Ctrl+K")
    type_into(dialog(window, Search).entry, "steady sta")
    assert window.session.entry.id == "markov"


def test_the_key_sheet_lists_the_menus_keys(open_window):
    window = open_window("hog")
    press(window, "F1")
    texts = {each.text() for each in dialog(window).findChildren(type(window.center.message.text))}
    assert {"Ctrl+K", "Find", "Spotlight"} <= texts


def test_theme_zoom_and_size_keep_the_scene(open_window, qtbot):
    window = open_window("markov")
    click(window.page.timeline.next)
    scene = window.session.scene
    window.menus.colors["dark"].trigger()
    press(window, "Ctrl+=")
    assert (window.workspace.theme.dark, window.workspace.theme.scale) == (True, 1.1)
    window.resize(1024, 768)
    qtbot.waitUntil(lambda: window.workspace.theme.scale < 1)
    assert window.page.controls.isVisible() and not window.page.lesson.isVisible()
    back_to(window)
    press(window, "F3")
    assert window.page.lesson.isVisible() and window.session.scene == scene
    assert window.width() == 1024


def test_the_start_page_opens_a_topic(open_window):
    window = open_window(None)
    click(window.center.start_page.cards["markov"])
    assert window.page.isVisible() and frame(window).day == 2


@pytest.mark.parametrize(
    "where",
    [
        "topics.markov.view.StateIcons",
        "plotting.marks.matrix.Tiles.paint",
        "models.markov.next_states",
    ],
)
def test_an_error_stays_in_its_topic_and_is_logged(open_window, monkeypatch, logged, where, qtbot):
    window = open_window("overfitting")
    type_into(control(window, "degree").entry, "4")
    monkeypatch.setattr("mlexplorer.app.worker.jobs.ENGINE._runs", {})
    monkeypatch.setattr(f"mlexplorer.{where}", lambda *arguments: 1 / 0)
    window.workspace.open_topic("markov")
    qtbot.waitUntil(lambda: window.page.problem.isVisible())
    assert "division by zero" in window.page.problem.text.text() and "Traceback" in logged.text
    window.workspace.open_topic("overfitting")
    assert settings(window).degree == 4 and not window.page.problem.isVisible()
    logged.clear()


def test_stepping_back_over_a_run_moves_neither_play_nor_the_goals(open_window, qtbot):
    window = open_window("kmeans")
    bar, goal, places, names = window.page.timeline, window.page.lesson.goals[0], set(), set()
    click(bar.restart)
    while bar.next.isEnabled():
        click(bar.next)
        qtbot.wait(1)
    while bar.back.isEnabled():
        places.add((bar.play.x(), goal.y()))
        names.add(bar.next.text())
        click(bar.back)
        qtbot.wait(1)
    assert len(names) > 2 and len(places) == 1


def test_a_plot_that_is_left_no_room_still_answers(open_window):
    window = open_window("kmeans")
    plot_grid = window.page.plot_grid
    plot_grid.setFixedHeight(0)
    shown = [each for each in plot_grid.views.values() if each.isVisible()]
    assert shown and all(each.context and not each.plot.message for each in shown)


def test_a_dropdown_shows_its_prompt_and_marks_a_choice_that_is_cut_off(qtbot):
    def picture(choices, prompt=""):
        qtbot.addWidget(dropdown := Dropdown(Theme()))
        dropdown.setPlaceholderText(prompt)
        dropdown.addItems(choices)
        dropdown.setFixedWidth(120)
        return dropdown.grab().toImage()

    assert picture([], "Choose") != picture([])
    dots = (picture(["W" * count + "…"]) for count in range(12))
    assert picture(["W" * 30]) in dots
