"""What a lecture's scene projects, and predicting first."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlexplorer.app.exporting.handout.stops import stops_of
from mlexplorer.core.scene import Scene
from mlexplorer.plotting.panels import arrange
from mlexplorer.topics import registry
from tests.contract.checks import ROOMS
from tests.ui_driver import LEFT, click, control, press, type_into
from tests.window.helpers import choose_file, drop, message, pick


def shown_plots(window):
    QApplication.processEvents()
    return {
        name: view.plot for name, view in window.page.plot_grid.views.items() if view.isVisible()
    }


def tick(*boxes):
    for each in boxes:
        QTest.mouseClick(each, LEFT, pos=QPoint(8, each.height() // 2))


def test_the_question_comes_with_its_givens_and_then_the_answer_with_what_was_chosen(
    open_window, tmp_path
):
    press(window := open_window("kmeans"), "Ctrl+L")
    click(window.center.lecture.projection)
    dialog = QApplication.activeModalWidget()
    tick(dialog.plots["inertia"], dialog.plots["sizes"], dialog.predict, dialog.givens["clusters"])
    tick(*dialog.beside.values())
    pick(dialog.controls[0], "Clusters k")
    QTest.keyClicks(dialog.question, "Does it fall?")
    QTest.keyClicks(dialog.answer, "It never rises.")
    click(dialog.buttons["Done"])
    window.activateWindow()
    window.controllers.lecture_files.save()
    choose_file(window, tmp_path / "talk")
    drop(window := open_window("hog"), tmp_path / "talk.mlecture")
    press(window, "F5")
    QTest.qWait(200)  # for the window to settle on the full screen
    plots, side = shown_plots(window), window.page.staged
    assert {name: bool(plot.marks) for name, plot in plots.items()} == {
        "clusters": True,
        "inertia": False,
        "sizes": False,
    }
    assert window.center.heading.text.accessibleName() == "Does it fall?"
    assert not (side.arithmetic.isVisible() or window.page.timeline.captions.caption.isVisible())
    press(window, "PgDown")
    plots = shown_plots(window)
    assert len(plots) == 3 and all(plot.marks and not plot.hint for plot in plots.values())
    assert window.center.heading.text.accessibleName() == "Answer: It never rises."
    assert side.arithmetic.isVisible() and side.algorithm.isVisible()
    type_into(side.controls["k"].entry, "4")
    assert window.session.view_state.settings.k == 4


def test_the_curtain_and_the_last_banner_stay_with_their_lecture(open_window):
    press(window := open_window("kmeans"), "Ctrl+L")
    window.controllers.navigator.show(0)
    press(window, "PgDown")
    assert "last slide" in message(window)
    press(window, "F7")
    window.workspace.open_topic("markov")
    assert not message(window) and all(plot.marks for plot in shown_plots(window).values())


def test_chosen_plots_that_would_be_strips_stand_side_by_side(open_window):
    window = open_window("hog")
    view_state = window.session.view_state
    layout, theme = window.session.entry.view()[view_state.settings.part], window.workspace.theme
    room, chosen = QRect(0, 0, 1900, 800), ("pixels", "votes")
    left, right = arrange(layout, view_state.settings, room, theme, chosen=chosen).values()
    assert left.size() == right.size() and left.height() == 800 and left.right() < right.left()


def test_few_plots_are_projected(open_window):
    press(window := open_window("hog"), "F5")
    assert 1 <= len(shown_plots(window)) <= 3


def test_a_change_made_midway_is_named_from_its_step_on(open_window):
    window = open_window("gan")
    window.page.player.jump(3)
    name = next(
        n
        for n in window.page.controls.controls
        if window.session.topic.specs[n].effect.name == "CONTINUE" and "rate" in n
    )
    type_into(control(window, name).entry, "0.003")
    assert any(
        n.startswith("At step 3,") and "to 0.003" in n for n in window.session.view_state.notices
    )
    window.page.player.jump(2)
    assert not any(n.startswith("At step") for n in window.session.view_state.notices)


@pytest.mark.parametrize(
    ("topic_id", "part", "needed"),
    [
        ("estimators", "darts", 4),
        ("hog", "votes", 3),
        ("manifolds", "compare", 4),
        ("svd", "matrix", 5),
        ("challenges", "missing", 3),
    ],
)
def test_plots_that_belong_together_are_all_projected(qapp, topic_id, part, needed):
    entry = registry.entry(topic_id)
    s = entry.topic().resolve(Scene(topic_id, {"part": part})).settings
    for room, theme in ROOMS["presenting at 1920×1080"], ROOMS["presenting at 1024×768"]:
        places = arrange(entry.view()[part], s, room, theme._replace(projected=True))
        assert [panel.priority for panel in places] == [0] * needed


@pytest.mark.parametrize("text", ["", "Look at this."])
@pytest.mark.parametrize(("topic", "part"), [("kmeans", "steps"), ("pca", "table")])
def test_a_handout_has_the_plots_that_were_projected(open_window, topic, part, text):
    window = open_window(topic)
    window.workspace.show_scene(Scene(topic, {"part": part}))
    press(window, "Ctrl+L")
    window.workspace.lecture.change(text=text)
    press(window, "Ctrl+F5")
    window.resize(1920, 1080)
    QTest.qWait(300)  # for the window to be built at its new scale
    (stop,) = stops_of(window.workspace.lecture.slides, private=False, line_by_line=False)
    assert {each.name for each in stop.plots()} == set(shown_plots(window))
