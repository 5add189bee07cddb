"""The state that is kept between runs: nothing is lost, and nothing unused is kept."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtGui import QScreen

from mlexplorer.app import switches
from mlexplorer.app.shell.restoring import restored_window
from mlexplorer.app.shell.start_page import StartPage
from mlexplorer.app.worker import jobs
from mlexplorer.app.worker.client import Worker
from mlexplorer.problem import Problem
from tests.ui_driver import click, control, drag, forget_lecture, frame, settings, type_into
from tests.window.helpers import answer, back_to, drop, message, pick, written
from tests.window.test_lectures import build, place

CLASS = "name,hours,score\n" + "".join(f"Secret {n},{n},{n * n % 7}\n" for n in range(12))


@pytest.fixture
def start(qtbot, logged):
    def start(topic=None):
        window, autosave = restored_window(topic, Worker())
        window.autosave = autosave
        qtbot.addWidget(window, before_close_func=forget_lecture)
        window.resize(1920, 1080)
        window.show()
        back_to(window)
        return window

    return start


def crash(window):
    window.autosave.timer.timeout.emit()
    window.autosave.timer.blockSignals(True)  # a dead window saves no more
    window.autosave.lock.unlock()  # as the death of its process would
    window.autosave.lock = None


def kept_bytes(home):
    return b"".join(p.read_bytes() for p in home.rglob("*") if p.is_file() and p.name != "lock")


def titles(window):
    return [slide.title for slide in window.workspace.lecture.slides]


def add_scene(window, title):
    window.controllers.navigator.add()
    window.workspace.lecture.change(title=title)


def paint(window):
    window.workspace.open_topic("overfitting")
    window.session.edit({"tool": "brush"})
    drag(window, "fit", (0.5, 1.5), (0.6, 1.5))
    return settings(window).data.xy


def test_it_reopens_where_a_crash_left_it(start, tmp_path):
    build(window := start("hog"), tmp_path)
    type_into(control(window, "days").entry, "30")
    switches.set_colors(window.workspace, "dark")
    crash(window)
    again = start()
    assert (place(again), settings(again).days) == (("markov", 12), 30)
    assert again.workspace.theme.dark and again.workspace.lecture.unsaved
    assert titles(again)[0] == "<b>Mine"
    again.workspace.open_topic("hog")
    assert settings(again).data.name == again.workspace.recent[0].name == "mine.png"


def test_after_a_crash_a_slide_comes_back_and_a_question_hides_its_answer(start):
    add_scene(window := start("markov"), "Mine")
    window.workspace.lecture.change(predict=True, answer="Hidden")
    window.controllers.navigator.add_still("Lines", "- one\n- two")
    window.controllers.navigator.jump(1)
    crash(window)
    again = start()
    assert again.center.still_page.isVisible() and again.workspace.lecture.revealed == 1
    again.controllers.navigator.jump(0)
    crash(again)
    assert start().workspace.curtain


def test_a_discarded_lecture_is_gone(start, tmp_path):
    build(window := start("hog"), tmp_path)
    window.close()
    answer(window, "Discard")
    assert not window.isVisible() and not titles(start())


def test_every_window_keeps_its_own_draft_and_paintings(start):
    first, second = start("markov"), start("markov")
    add_scene(first, "First")
    add_scene(second, "Second")
    painted = paint(second)
    crash(first)
    crash(second)
    again = start()
    assert titles(again) == ["First"] and "left unsaved too" in message(again)
    assert (again.workspace.library.works[0].xy == painted).all()
    crash(again)  # the offer was not answered, so it comes again
    click((again := start()).center.message.buttons["Reopen it"])
    answer(again, "Discard")
    assert titles(again) == ["Second"] and len(again.workspace.library.works) == 1


@pytest.mark.parametrize("lock", ["", "4321\npython\nanother-machine\n"], ids=["empty", "foreign"])
def test_a_lock_that_nobody_holds_is_no_obstacle(start, home, lock):
    add_scene(window := start("markov"), "Mine")
    crash(window)
    (home / "lock").write_text(lock)
    again = start()
    assert titles(again) == ["Mine"] and not message(again)


def test_a_folder_that_cannot_be_written_is_named(start, tmp_path, monkeypatch):
    monkeypatch.setenv("MLEXPLORER_HOME", str(written(tmp_path / "file", "") / "home"))
    window = start("markov")
    type_into(control(window, "days").entry, "30")
    assert "cannot be saved automatically" in message(window)


def test_a_draft_outlives_a_worker_that_dies_before_it_is_reopened(start, monkeypatch):
    add_scene(window := start("markov"), "Mine")
    crash(window)

    def cut_off(*arguments):
        raise Problem("The computation was cut off.")

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "open_draft", cut_off)
        window = start()
        assert "could not be reopened" in message(window) and not titles(window)
        crash(window)
    assert titles(start()) == ["Mine"]


def test_damage_is_reported_and_nothing_is_overwritten(start, home):
    add_scene(window := start("markov"), "Mine")
    crash(window)
    whole = (home / "desk.json").read_bytes()
    (home / "desk.json").write_text(json.dumps(json.loads(whole) | {"draft": "junk"}))
    window = start()
    assert "damaged" in message(window)
    crash(window)
    (home / "desk.json").write_bytes(whole[:-9])
    window = start()
    assert "cannot be read" in message(window) and window.workspace.at_start_page
    window.close()
    assert (home / "damaged" / "1" / "desk.json").read_bytes() == whole[:-9]


@pytest.mark.parametrize("junk", [None, 7, "x", [[]], {"hog": {"topic": "hog"}, "path": 3}, {}])
def test_damaged_preferences_never_stop_it(start, home, junk):
    start("hog").close()
    keys = [*json.loads((home / "desk.json").read_text()), "draft", "lecture"]
    (home / "desk.json").write_text(json.dumps(dict.fromkeys(keys, junk) | {"version": 1}))
    window = start("hog")
    assert frame(window).caption and window.close()


def test_goals_and_paintings_are_kept_and_a_painting_stays_one_work(start):
    window = start("overfitting")
    type_into(control(window, "degree").entry, "3")
    paint(window)
    window.close()
    start("markov").close()
    window = start("overfitting")
    assert 0 in window.session.goals_met
    paint(window)
    assert [work.name for work in window.workspace.library.works] == ["Your points"]


def test_solved_exercises_are_kept_and_shown_on_the_start_page(start, qtbot):
    practice = (window := start("markov")).workspace.practice
    practice.answer(0, practice.exercise.blanks[0].written)
    practice.check()
    window.close()
    start("kmeans").close()
    window = start("markov")
    assert window.workspace.practice.solved == {practice.seed}
    page = StartPage(window.workspace, print)
    page.show()
    qtbot.waitUntil(lambda: page.cards["markov"].progress == "✓ 1 exercise")
    assert not page.cards["kmeans"].progress
    page.close()


def test_data_that_no_scene_uses_is_not_kept(start, home, tmp_path):
    drop(window := start("overfitting"), written(tmp_path / "class.csv", CLASS))
    window.workspace.open_topic("kmeans")
    window.autosave.timer.timeout.emit()
    assert b"Secret" in kept_bytes(home)
    window.workspace.open_topic("overfitting")
    pick(control(window, "source").dropdown, "Line: 0.8x")
    window.close()
    assert b"Secret" not in kept_bytes(home)


def test_forget_my_data(start, home, tmp_path):
    drop(window := start("kmeans"), written(tmp_path / "class.csv", CLASS))
    add_scene(window, "Secret scene")
    paint(window)
    crash(window)
    window = start("markov")
    window.menus.forget.trigger()
    answer(window, "Forget it")
    answer(window, "Discard")
    assert not [word for word in (b"Secret", b"class.csv", b"Your") if word in kept_bytes(home)]
    window.workspace.open_topic("kmeans")
    assert settings(window).data is None and not window.session.history.can_undo
    assert (tmp_path / "class.csv").exists() and not window.workspace.library.datasets


def test_the_state_of_release_0_1_opens_whole(start, home):
    shutil.copytree(Path(__file__).parents[1] / "storage" / "version-1" / "state", home)
    for _ in range(2):  # the second time, it has been through today's writing
        window = start("markov")
        assert (place(window), settings(window).days) == (("markov", 12), 30)
        assert titles(window)[0] == "Hours and scores" and window.workspace.lecture.unsaved
        assert {w.name for w in window.workspace.library.works} == {"Your points", "Your texts"}
        window.workspace.open_topic("overfitting")
        assert settings(window).data.column("name").text(0) == "Student A"
        window.workspace.open_topic("kmeans")
        assert settings(window).data.xy.tolist() == [[0, 0], [0, 1], [2, 2], [2, 3]]
        crash(window)


def test_the_laptops_own_screen_is_not_remembered_as_the_projector(start, monkeypatch):
    monkeypatch.setattr(QScreen, "name", lambda screen: "laptop")
    for chosen, restored in (("projector", "projector"), ("laptop", "")):
        (window := start("markov")).workspace.display = chosen
        window.close()
        again = start()
        assert again.workspace.display == restored
        again.close()
