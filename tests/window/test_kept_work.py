"""Nothing that the user painted, typed, earned or saved is replaced unasked."""

import stat

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mlexplorer.app.lecturing.files import ready_lectures
from mlexplorer.storage.lecture_file import read_lecture
from mlexplorer.topics.registry import topic_of
from tests.ui_driver import click, control, press, settings, type_into
from tests.window.helpers import answer, back_to, choose_file, dialog, drop, message, pick, written
from tests.window.test_autosave import CLASS, add_scene, paint, titles


def sources(window, name="source"):
    dropdown = control(window, name).dropdown
    return [dropdown.itemText(row) for row in range(dropdown.count())]


def choose_scene(window, row):
    scenes = window.center.lecture.list
    at = scenes.visualItemRect(scenes.item(row)).center()
    QTest.mouseClick(scenes.viewport(), Qt.MouseButton.LeftButton, pos=at)


def test_each_painting_is_a_named_source_in_every_topic(open_window):
    first = paint(window := open_window("overfitting"))
    click(window.page.controls.reset)
    paint(window)
    second = paint(window)
    pick(window.page.controls.presets, "A good fit")
    window.workspace.open_topic("kmeans")
    assert sources(window)[-2:] == ["Your points", "Your points 2"]
    for name, painted in (("Your points", first), ("Your points 2", second)):
        pick(control(window, "source").dropdown, name)
        assert (settings(window).data.xy == painted).all()
    click(window.page.controls.own_data.remove)
    answer(window, "Delete")
    assert sources(window)[-1] == "Your points" and settings(window).data is None


def test_a_painting_follows_undo_but_not_a_lectures_older_copy(open_window):
    first = paint(window := open_window("overfitting"))
    add_scene(window, "Painted")
    second, works = paint(window), window.workspace.library.works
    press(window, "Ctrl+Z")
    assert [len(work.xy) for work in works] == [len(first)]
    press(window, "Ctrl+Y")
    window.controllers.navigator.show(0)
    paint(window)
    assert len(works) == 2 and (works[0].xy == second).all()


def test_typed_documents_outlive_an_opened_text(open_window, tmp_path):
    window = open_window("tfidf")
    click(window.page.controls.own_data.edit)
    QTest.keyClicks(dialog(window).text, "zebra ")
    answer(window, "Done")
    drop(window, written(tmp_path / "other.txt", "one fish\n\ntwo fish"))
    pick(control(window, "source").dropdown, "Your texts")
    assert settings(window).data.documents[0].startswith("zebra")


def test_a_drawing_outlives_a_reset_and_a_new_drawing(open_window):
    window = open_window("rbm")
    window.session.edit({"source": "blank", "updates": 20})
    blank = settings(window).sketches
    first, second = ([[0] * n + [1] * (64 - n), *blank[1:]] for n in (3, 9))
    window.session.edit({"sketches": second})
    window.session.edit({"sketches": first})
    pick(control(window, "source").dropdown, "Empty, to draw on")
    assert settings(window).sketches == blank
    window.session.edit({"sketches": second})
    click(window.page.controls.reset)
    window.session.edit({"updates": 20})
    assert sources(window)[-2:] == ["Your drawing", "Your drawing 2"]
    pick(control(window, "source").dropdown, "Your drawing")
    assert list(settings(window).sketches[0]) == first[0]


def test_paging_through_a_lecture_ticks_no_goal(open_window):
    drop(window := open_window("overfitting"), ready_lectures()["Generalization"])
    while "last slide" not in message(window):
        press(window, "PgDown")
    assert len(window.workspace.sessions) > 3 and not any(window.workspace.goals_met.values())


@pytest.mark.parametrize(
    ("choice", "days"),
    [("Update it", [20, 30]), ("Add as a new scene", [20, 20, 30]), ("Discard", [20, 20])],
)
def test_clicking_another_scene_asks_about_changes(open_window, choice, days):
    window = open_window("markov")
    add_scene(window, "First")
    add_scene(window, "Second")
    type_into(control(window, "days").entry, "30")
    choose_scene(window, 0)
    answer(window, "Cancel")
    assert (settings(window).days, window.center.lecture.list.currentRow()) == (30, 1)
    choose_scene(window, 0)
    answer(window, choice)
    lecture = window.workspace.lecture
    assert [slide.scene.settings["days"] for slide in lecture.slides] == days
    assert (lecture.slide.title, settings(window).days) == ("First", 20)


def test_paging_offers_the_way_back_to_changes(open_window):
    window = open_window("overfitting")
    add_scene(window, "First")
    add_scene(window, "Second")
    choose_scene(window, 0)
    type_into(control(window, "degree").entry, "2")
    press(window, "PgDown")
    click(window.center.message.buttons["Go back to them"])
    assert (window.workspace.lecture.slide.title, settings(window).degree) == ("First", 2)


def test_steps_can_be_marked_in_a_scene_that_uses_some_of_a_tables_columns(open_window, tmp_path):
    drop(window := open_window("kmeans"), written(tmp_path / "class.csv", CLASS))
    add_scene(window, "Clusters")
    window.page.player.jump(0)
    click(window.center.lecture.mark)
    choose_scene(window, 0)
    assert 0 in window.workspace.lecture.slide.stops
    assert "class.csv" in sources(window) and not window.controllers.navigator.has_changes


@pytest.fixture
def saved(open_window, tmp_path):
    add_scene(window := open_window("markov"), "Mine")
    press(window, "Ctrl+S")
    choose_file(window, tmp_path / "talk.mlecture")
    return window, tmp_path / "talk.mlecture"


def test_save_asks_before_it_overwrites_someone_elses_change(saved):
    window, path = saved
    path.write_bytes(b"theirs")
    press(window, "Ctrl+S")
    answer(window, "Cancel")
    assert path.read_bytes() == b"theirs"
    back_to(window)
    press(window, "Ctrl+S")
    answer(window, "Overwrite it")
    assert len(read_lecture(path, topic_of)) == 1


def test_a_read_only_lecture_is_saved_elsewhere(saved):
    window, path = saved
    before = path.read_bytes()
    path.chmod(stat.S_IREAD)
    add_scene(window, "More")
    press(window, "Ctrl+S")
    answer(window, "Save as…")
    choose_file(window, path.with_name("copy.mlecture"))
    assert path.read_bytes() == before and window.workspace.lecture.name == "copy"
    path.chmod(stat.S_IREAD | stat.S_IWRITE)


def test_a_deleted_lecture_is_unsaved(saved):
    window, path = saved
    path.unlink()
    assert not window.close()
    answer(window, "Cancel")
    click(window.center.lecture.save)
    assert [slide.title for slide in read_lecture(path, topic_of)] == titles(window)


def test_an_export_never_replaces_the_data(open_window, tmp_path):
    drop(window := open_window("kmeans"), path := written(tmp_path / "class.csv", CLASS))
    press(window, "Ctrl+E")
    answer(window, "CSV…")
    chooser = dialog(window)
    chooser.setOption(chooser.Option.DontConfirmOverwrite)
    choose_file(window, path)
    assert path.read_text() == CLASS and "is a file that you opened" in message(window)
