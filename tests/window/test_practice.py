"""Practice under real mouse and key events, and worksheets."""

import pypdfium2
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlexplorer.cli import main
from mlexplorer.core.practice import ChoiceBlank
from mlexplorer.data.editing import typed_table
from mlexplorer.topics import registry
from tests.ui_driver import LEFT, click, drag_pixels, frame, type_into
from tests.window.helpers import choose_file

WITH_EXERCISES = [entry.id for entry in registry.BUILT_IN if entry.has_module("practice")]


def practice_panel(window):
    tabs = window.page.study.tabs
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(2).center())
    QApplication.processEvents()
    return window.page.study.panels["practice"]


def text_of(path):
    return " ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path))


@pytest.mark.parametrize("topic_id", WITH_EXERCISES)
def test_each_kind_can_be_answered_and_opened(open_window, topic_id):
    window = open_window(topic_id, (1366, 768))
    panel, practice = practice_panel(window), window.workspace.practice
    for kind in practice.kinds:
        practice.pose(kind, 1)
        QApplication.processEvents()
        for row, blank in zip(panel.rows, practice.exercise.blanks, strict=True):
            if isinstance(blank, ChoiceBlank):
                for option in blank.answer:
                    click(row.options[option])
            else:
                type_into(row.entry, blank.written.replace("−", "-"))
        click(panel.check)
        assert panel.feedback.text() == "That is right." and practice.solved == {1}
        assert panel.plot.plot.marks and panel.plot.plot.title
        click(panel.open)
        assert window.session.view_state.result.step == (
            practice.exercise.scene.step or window.session.step
        )
        assert not window.session.problem


@pytest.mark.parametrize("height", [680, 768])  # a low screen, with and without its task bar
def test_check_is_in_view_on_a_low_screen_and_the_plot_holds_still(open_window, qtbot, height):
    window = open_window("kmeans", (1366, height))
    panel, practice = practice_panel(window), window.workspace.practice
    practice.pose(practice.kind, 1)
    QApplication.processEvents()
    qtbot.waitUntil(lambda: panel.check.visibleRegion().boundingRect() == panel.check.rect())
    size = panel.plot.size()
    click(panel.reveal)
    QApplication.processEvents()
    assert window.height() == height and panel.plot.height() == size.height()


def test_points_are_clicked_a_mistake_is_named_and_a_shown_solution_earns_nothing(open_window):
    window = open_window("kmeans")
    panel, practice = practice_panel(window), window.workspace.practice
    practice.pose(practice.kind, 2)
    QApplication.processEvents()
    cluster, x, y = practice.exercise.blanks
    for option in cluster.answer:
        drag_pixels(
            panel.plot, panel.plot.context.point(*cluster.places[cluster.options.index(option)])
        )
    why, value = next(iter(x.mistakes.items()))
    type_into(panel.rows[1].entry, f"{value:.3f}")
    assert panel.feedback.text() == why
    assert [row.verdict.text() for row in panel.rows] == ["✓", "✗", "✗"]
    click(panel.reveal)
    window.menus.colors["dark"].trigger()
    panel = window.page.study.panels["practice"]
    QApplication.processEvents()
    assert panel.solution.isVisible() and panel.rows[1].entry.text() == f"{value:.3f}"
    type_into(panel.rows[1].entry, x.written)
    type_into(panel.rows[2].entry, y.written)
    assert practice.is_right and not practice.solved
    click(panel.open)
    assert frame(window).in_data_units[0] == pytest.approx([x.answer, y.answer])


def test_each_click_moves_a_point_on_from_core_to_border_to_noise(open_window):
    window = open_window("dbscan")
    panel, practice = practice_panel(window), window.workspace.practice
    practice.pose(practice.kind, 1)
    QApplication.processEvents()
    for clicks, blank in enumerate(practice.exercise.blanks, 1):
        for option in list(blank.answer) * clicks:
            place = blank.places[blank.options.index(option)]
            drag_pixels(panel.plot, panel.plot.context.point(*place))
    click(panel.check)
    assert practice.is_right


def test_opening_an_exercise_keeps_what_the_student_typed(open_window):
    window = open_window("kmeans")
    session, library = window.session, window.workspace.library
    session.type_table(typed_table([[1, 2], [3, 4], [5, 9], [7, 7]], ("x", "y")))
    own, scene = session.own_data(), session.scene
    click(practice_panel(window).open)
    assert session.own_data().name == "Exercise" and library.works == [own]
    session.undo()
    assert session.scene == scene
    session.redo()
    session.edit_table(typed_table([[0, 0], [1, 1], [2, 5]], ("x", "y")), {})
    assert len(library.works) == 2 and library.works[0] == own


def test_a_worksheet_is_repeatable_and_its_key_is_apart(open_window, tmp_path):
    for name, seed in (("a", "5"), ("b", "6")):
        out = str(tmp_path / f"{name}.pdf")
        assert main(["worksheet", "kmeans", out, "--variants", "2", "--seed", seed]) == 0
    (window := open_window("kmeans")).menus.worksheet.trigger()
    dialog = QApplication.activeModalWidget()
    dialog.variants.setValue(2)
    dialog.seed.setValue(5)
    click(dialog.buttons["Export…"])
    choose_file(window, tmp_path / "c.pdf")
    a, b, c, key = (text_of(tmp_path / f"{name}.pdf") for name in ("a", "b", "c", "a-key"))
    assert a == c and a.replace("Worksheet 5", "Worksheet 6") != b and "variant 2" in a
    assert "cluster 2" in key and "cluster 2" not in a
    assert main(["worksheet", "gan", "kmeans", str(tmp_path / "d.png")]) == 2


def test_opening_an_exercise_offers_the_typed_settings_back(open_window):
    window = open_window("markov")
    session, notices = window.session, window.workspace.notices
    session.edit({"matrix": ((0.123, 0.877), (0.5, 0.5))})
    scene = session.scene
    click(practice_panel(window).open)
    assert session.scene != scene and "replaced" in notices.current.text
    notices.answer("Undo")
    assert session.scene == scene


def test_an_exercise_is_as_wide_with_a_scroll_bar_as_without(open_window):
    """This one is lower when it is narrower, so a bar that took room would come and go forever."""
    window = open_window("nmf", (1366, 768))
    area, widths, scrolls = practice_panel(window)._area, set(), set()
    window.workspace.practice.pose(window.workspace.practice.kinds[0], 1)
    for height in range(400, 760):
        area.setFixedHeight(height)
        QApplication.processEvents()
        widths.add(area.widget().width())
        scrolls.add(area.verticalScrollBar().maximum() > 0)
    assert widths == {area.width()} and scrolls == {True, False}
