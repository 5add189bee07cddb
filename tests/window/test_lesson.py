"""The lesson panel, the opening step and the search, with real mouse and key events."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlexplorer.app.places import search
from mlexplorer.app.shell.search import Search
from mlexplorer.core.scene import Scene
from mlexplorer.topics import registry
from tests.running import shown
from tests.ui_driver import click, control, drag_pixels, frame, press, settings, type_into
from tests.window.helpers import back_to, dialog, pick

LAPTOP = 1366, 700  # what a title bar and a task bar leave


def settled(window):
    for _ in range(12):
        QApplication.processEvents()
    return window.page.lesson


def is_in_sight(widget, panel):
    box = QRect(widget.mapTo(panel, QPoint()), widget.size())
    return widget.isVisible() and panel.rect().contains(box)


def find(window, query):
    press(window, "Ctrl+K")
    QTest.keyClicks((entry := dialog(window, Search).entry), query)
    entry.returnPressed.emit()
    back_to(window)


def test_a_laptop_shows_the_algorithm_and_the_arithmetic_together(open_window):
    window = open_window("estimators", LAPTOP)
    lesson = settled(window)
    assert window.page.controls.isVisible()
    assert is_in_sight(lesson.algorithm, lesson) and is_in_sight(lesson.arithmetic, lesson)
    assert "Now at step 2." in lesson.algorithm.steps.accessibleDescription()
    click(window.page.timeline.restart)
    assert lesson.algorithm.steps.accessibleDescription() == "Now at step 1."
    press(window, "F5")
    back_to(window)
    press(window, "F")
    lesson = settled(window)
    assert lesson.algorithm.isVisible() and not lesson.idea.isVisible()


@pytest.mark.parametrize("size", [LAPTOP, (1024, 768)])
def test_the_wide_lesson_opens_its_sections(open_window, size):
    window = open_window("estimators", size)
    press(window, "Shift+F3")
    lesson = settled(window)
    assert lesson.width() > 500 and window.width() == size[0]
    assert all(fold.button.text().startswith("▾") for fold in lesson.folds.values())
    click(lesson.widen)
    assert lesson.width() < 400


def test_the_lesson_and_its_goals_follow_the_part(open_window):
    window = open_window("estimators")
    lesson = settled(window)
    assert list(lesson.goals) == [0, 1, 2]
    window.session.edit({"part": "darts"})
    assert "bull’s-eye" in settled(window).idea.accessibleName()
    (card,) = lesson.goals.values()
    assert not card.hint.isVisible()
    click(card.ask)
    assert card.hint.isVisible()
    type_into(control(window, "shrink").entry, "0.9")
    assert card.met and window.session.goals_met == {3}


def test_the_start_page_counts_the_goals_met(open_window, qtbot):
    window = open_window("estimators")
    window.session.edit({"divisor": "m_plus_1"})
    press(window, "Ctrl+T")
    cards = window.center.start_page.cards
    qtbot.waitUntil(lambda: cards["estimators"].progress == "✓ 1 of 4 goals")
    assert not cards["clt"].progress


def test_text_is_selected_and_copied_with_its_formulas(open_window):
    window = open_window("estimators")
    steps = settled(window).algorithm.steps
    steps.setFocus()
    drag_pixels(steps, *(steps.flow.words[n].box.center() for n in (3, 5, 8)))
    press(window, "Ctrl+C")
    assert QGuiApplication.clipboard().text() == "population and a sample size $m$."
    window.page.lesson.actions()[0].trigger()
    assert r"$$\mathrm{bias} = E[\hat\theta] - \theta$$" in QGuiApplication.clipboard().text()


def test_the_run_is_ahead_on_opening_a_part_and_on_reset(open_window):
    window = open_window("estimators")
    assert frame(window).drawn == 1000 and window.page.timeline.next.isEnabled()
    assert shown(Scene("estimators")).result.step == 5000
    type_into(control(window, "m").entry, "9")
    assert frame(window).drawn == 1000
    pick(window.page.controls.presets, "Two points: half the variance")
    assert frame(window).drawn == 5000
    window.page.parts.tabs.setCurrentIndex(1)
    assert window.session.step == 40
    click(window.page.controls.reset)
    assert (settings(window).part, window.session.step) == ("sampling", 1000)


def test_a_part_that_trains_opens_playing_once(open_window, monkeypatch, qtbot):
    parts = registry.topic_of("clt").parts
    monkeypatch.setitem(parts, "means", replace(parts["means"], opens_playing=True))
    window = open_window("clt")
    workspace = window.workspace
    qtbot.waitUntil(lambda: workspace.player.playing and window.session.step > 1000)
    workspace.open_topic("estimators")
    workspace.open_topic("clt")
    assert not workspace.player.playing
    click(window.page.controls.reset)
    assert workspace.player.playing
    workspace.show_scene(Scene("clt", step=5))
    assert not workspace.player.playing


@pytest.mark.parametrize(
    ("query", "topic_id"),
    [
        ("outliers", "anomaly"),
        ("tsne", "manifolds"),
        ("L1", "ridge-lasso"),
        ("K-Means", "kmeans"),
        ("metropolos", "mcmc"),
        ("detailed balance", "mcmc"),
        ("non-maximum suppression", "hog"),
        ("bag of words", "tfidf"),
        ("minimax", "gan"),
        ("partition function", "rbm"),
        ("imputation", "challenges"),
        ("PCA", "pca"),
        ("eigenvalue", "pca"),
        ("SSE", "kmeans"),
        ("MinPts", "dbscan"),
        ("standard error", "clt"),
    ],
)
def test_the_best_hit(query, topic_id):
    assert search(query)[0].entry.id == topic_id


def test_a_search_goes_to_a_part_a_setting_and_a_passage(open_window):
    window = open_window("clt", LAPTOP)
    find(window, "dartboard")
    assert settings(window).part == "darts"
    find(window, "sample size m")
    assert control(window, "m").isAncestorOf(window.focusWidget())
    find(window, "characteristic functions")
    lesson, text = settled(window), window.focusWidget()
    assert text.selected_text() == "characteristic functions."
    assert lesson.rect().contains(text.mapTo(lesson, text.rect().bottomLeft()))


def test_the_arithmetic_has_its_height_before_it_is_first_painted(open_window):
    window = open_window("estimators", (1366, 768))
    window.workspace.open_topic("kmeans")
    arithmetic = window.page.lesson.arithmetic
    assert arithmetic.height() == arithmetic.sizeHint().height() > 100


def test_a_hint_at_the_end_of_the_lesson_opens_in_sight(open_window):
    window = open_window("kmeans", LAPTOP)
    lesson = settled(window)
    bar = lesson._area.verticalScrollBar()
    bar.setValue(bar.maximum())
    *_, card = lesson.goals.values()
    click(card.ask)
    assert is_in_sight(card.hint, settled(window))
