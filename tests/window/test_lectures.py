"""Building, saving, presenting and exporting a lecture, and coming back to it."""

import pypdf
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from mlexplorer.core.lecture import Unrestored
from mlexplorer.core.scene import Scene
from mlexplorer.storage.lecture_file import read_lecture
from mlexplorer.topics.registry import topic_of
from tests.storage.test_lecture_file import rewritten
from tests.ui_driver import click, control, frame, press, settings, type_into
from tests.window.helpers import answer, back_to, choose_file, dialog, drop, message, photo


def place(window):
    return window.session.entry.id, window.session.step


def build(window, folder):
    """A photo's scene, and the weather with stops at days 10 and 12."""
    drop(window, photo(folder / "mine.png"))
    window.page.player.jump(7)
    press(window, "Ctrl+L")
    type_into(window.center.lecture.title, "<b>Mine")
    window.workspace.open_topic("markov")
    window.page.player.jump(10)
    click(window.center.lecture.add)
    QTest.keyClicks(window.center.lecture.note, "Ask first.")
    window.workspace.lecture.change(predict=True)
    window.page.player.jump(12)
    click(window.center.lecture.mark)


@pytest.fixture
def saved(open_window, tmp_path):
    build(window := open_window("hog"), tmp_path)
    press(window, "Ctrl+S")
    choose_file(window, tmp_path / "talk")
    (tmp_path / "mine.png").unlink()
    window.close()
    return tmp_path / "talk.mlecture"


def test_a_lecture_is_presented_with_the_clicker_alone(saved, open_window):
    window = open_window("overfitting")
    drop(window, saved)
    press(window, "F5")
    assert window.isFullScreen() and window.center.heading.title.text() == "<b>Mine"
    assert place(window) == ("hog", 7) and settings(window).data.name == "mine.png"
    press(window, "PgDown")
    assert not any(view.plot.marks for view in window.page.plot_grid.views.values())
    seen = []
    for key in ("PgDown", "PgDown", "PgDown", "PgUp", "PgUp"):
        press(window, key)
        seen.append(place(window))
    assert seen == [("markov", 10), ("markov", 12), ("markov", 12), ("markov", 10), ("hog", 7)]
    press(window, "Esc")
    assert not window.isFullScreen() and window.center.navigation.isVisible()


def test_outside_a_lecture_the_clicker_steps_and_the_screen_can_be_shaded(open_window, qtbot):
    window = open_window("markov")
    press(window, "F5")
    qtbot.waitUntil(
        lambda: window.size() == window.screen().size() and window.workspace.theme.scale < 1.5
    )
    press(window, "PgDown")
    assert frame(window).day == 3 and not window.page.controls.isVisible()
    press(window, "C")
    assert window.page.controls.isVisible() and window.page.timeline.next.isVisible()
    press(window, "B")
    assert window.grab().toImage().pixelColor(300, 300).lightness() == 0
    press(window, "PgDown")
    assert frame(window).day == 3
    plain = window.grab().toImage()
    press(window, "S")
    QTest.mouseMove(window.windowHandle(), QPoint(400, 400))
    lit = window.grab().toImage()
    assert lit.pixel(400, 400) == plain.pixel(400, 400) and lit.pixel(4, 4) != plain.pixel(4, 4)


def test_scenes_are_reordered_and_deleted_with_a_way_back(open_window, tmp_path):
    build(window := open_window("hog"), tmp_path)
    click(window.center.lecture.up)
    assert [slide.scene.topic for slide in window.workspace.lecture.slides] == ["markov", "hog"]
    click(window.center.lecture.delete)
    assert window.center.lecture.list.count() == 1
    click(window.center.message.buttons["Undo"])
    assert (window.workspace.lecture.slide.stops, window.workspace.lecture.slide.note) == (
        (10, 12),
        "Ask first.",
    )


def test_a_deletion_can_be_taken_back_after_its_banner_is_gone(open_window, tmp_path):
    build(window := open_window("hog"), tmp_path)
    click(window.center.lecture.delete)
    type_into(control(window, "days").entry, "30")
    window.menus.take_back.trigger()
    assert window.workspace.lecture.slide.note == "Ask first."


def test_update_keeps_the_stops_and_another_runs_step_cannot_be_marked(open_window, tmp_path):
    build(window := open_window("hog"), tmp_path)
    type_into(control(window, "days").entry, "100")
    window.page.player.jump(80)
    press(window, "Ctrl+M")
    assert window.workspace.lecture.slide.stops == (10, 12) and "Update first" in message(window)
    click(window.center.lecture.recapture)
    assert window.workspace.lecture.slide.stops == (10, 12, 80)
    click(window.center.message.buttons["Undo"])
    assert window.workspace.lecture.slide.stops == (10, 12)


def test_the_clicker_returns_to_the_lecture_after_a_detour(saved, open_window):
    drop(window := open_window("hog"), saved)
    press(window, "F5")
    window.session.edit({"part": "blocks"})
    press(window, "PgUp")
    assert (place(window), settings(window).part) == (("hog", 7), "votes")
    window.workspace.open_topic("overfitting")
    press(window, "PgDown")
    assert place(window) == ("markov", 10)


def test_closing_asks_before_edits_are_lost(open_window, tmp_path, qtbot):
    build(window := open_window("hog"), tmp_path)
    window.close()
    answer(window, "Cancel")
    assert window.isVisible()
    window.close()
    answer(window, "Save")
    choose_file(window, tmp_path / "kept.mlecture")
    qtbot.waitUntil(lambda: not window.isVisible())
    assert len(read_lecture(tmp_path / "kept.mlecture", topic_of)) == 2


def test_a_scene_that_cannot_be_restored_is_named_and_kept(saved, open_window):
    rewritten(saved, lambda index: index["scenes"][0].update(topic="astrology"))
    window = open_window("hog")
    drop(window, saved)
    assert "“<b>Mine” cannot be shown" in message(window) and place(window) == ("markov", 10)
    press(window, "Ctrl+S")
    assert isinstance(read_lecture(saved, topic_of)[0].scene, Unrestored)
    rewritten(saved, lambda index: index["scenes"][0].update(topic="hog"))
    assert read_lecture(saved, topic_of)[0].scene.data[0].name == "mine.png"


def test_exports_from_the_window(saved, open_window, tmp_path):
    window = open_window("hog")
    drop(window, saved)
    window.menus.handout.trigger()
    answer(window, "Export…")
    choose_file(window, tmp_path / "handout")
    pages = pypdf.PdfReader(tmp_path / "handout.pdf").pages
    assert len(pages) == 4 and not any("Ask" in page.extract_text() for page in pages)
    press(window, "Ctrl+E")
    dialog(window).plots.setCurrentIndex(1)
    answer(window, "PNG…")
    choose_file(window, tmp_path / "one.png")
    assert Image.open(tmp_path / "one.png").size == (1200, 900)
    back_to(window)
    press(window, "Ctrl+C")
    assert QApplication.clipboard().image().width() == 1920
    QApplication.clipboard().clear()


def test_a_handout_with_notes_from_the_window(saved, open_window, tmp_path):
    window = open_window("hog")
    drop(window, saved)
    window.menus.handout.trigger()
    dialog(window).formats.setCurrentIndex(1)
    QTest.mouseClick(dialog(window).private, Qt.MouseButton.LeftButton)
    answer(window, "Export…")
    choose_file(window, tmp_path / "mine")
    assert "Ask first." in (tmp_path / "mine.html").read_text("utf-8")


def test_the_preview_follows_the_choices_for_a_figure(open_window, tmp_path):
    window = open_window("markov")
    press(window, "Ctrl+E")
    export, previews = dialog(window), []
    for choose in (
        lambda: QTest.keyClick(export.sizes, Qt.Key.Key_End),
        lambda: QTest.keyClick(export.plots, Qt.Key.Key_Down),
        lambda: QTest.mouseClick(export.for_slide, Qt.MouseButton.LeftButton),
        lambda: QTest.mouseClick(export.caption, Qt.MouseButton.LeftButton),
    ):
        choose()
        preview = export.preview.pixmap().toImage()
        assert preview not in previews
        previews.append(preview)
    answer(window, "PNG…")
    choose_file(window, tmp_path / "figure.png")
    figure = Image.open(tmp_path / "figure.png")
    assert figure.size == (3840, 2160) and figure.getpixel((0, 0)) == (255, 255, 255)


def test_a_handout_is_not_offered_the_name_of_the_lecturers_own_deck(saved, open_window):
    drop(window := open_window("hog"), saved)
    window.menus.handout.trigger()
    answer(window, "Export…")
    (proposal,) = (chooser := dialog(window, QFileDialog)).selectedFiles()
    chooser.reject()
    assert proposal.endswith(f"{saved.stem} handout.pdf")


def test_the_editor_offers_stops_only_where_there_are_steps(open_window):
    window, offered = open_window("kmeans"), []
    for scene in (Scene("kmeans"), Scene("kmeans", {"part": "choose"}), Scene("markov")):
        window.workspace.show_scene(scene.at(0))
        press(window, "Ctrl+L")
        offered.append(window.center.lecture.mark.isVisible())
    assert offered == [True, False, True]


def test_an_empty_slide_says_where_to_write(open_window):
    press(window := open_window("kmeans"), "Ctrl+Shift+L")
    source = window.center.still_page.source
    assert source.isVisible() and "text here" in source.placeholderText()
