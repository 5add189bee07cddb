"""What the class sees, and when: no note, and no answer before its time."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from mlexplorer.app.exporting.handout.stops import stops_of
from mlexplorer.app.notices import Notices
from mlexplorer.app.shell.search import Search
from mlexplorer.core.lesson import plain_text
from mlexplorer.core.look import Staging
from tests.monkey import deleted_but_held
from tests.running import table
from tests.ui_driver import canvas, click, press
from tests.window.helpers import back_to, choose_file
from tests.window.test_presenting import present, words_in


@pytest.fixture
def quiz(open_window):
    """In the editor, at the last of the three stops of a question."""
    window = open_window("kmeans")
    navigator, lecture = window.controllers.navigator, window.workspace.lecture
    window.workspace.go_to_step(2)
    navigator.add()
    words = {"note": "Private note", "question": "Guess.", "answer": "Hidden answer"}
    lecture.change(predict=True, stops=(0, 1, 2), **words)
    navigator.add_still("Lines", "- one\n- two\n- three")
    navigator.show(0)
    return window


def test_the_answer_waits_for_the_last_stop(quiz):
    present(quiz)
    seen = []
    for key in ("PgDown", "PgDown", "PgDown", "PgUp"):
        seen.append((quiz.session.step, "Hidden" in words_in(quiz), "Guess." in words_in(quiz)))
        press(quiz, key)
    assert seen == [(0, False, True), (0, False, True), (1, False, True), (2, True, False)]
    pages = stops_of(quiz.workspace.lecture.slides[:1], private=True, line_by_line=False)
    assert [plain_text(page.text) for page in pages] == [*["Guess."] * 3, "Answer: Hidden answer"]


def test_the_editor_closes_before_the_window_moves_and_stays_closed(quiz):
    seen = [words_in(quiz)]
    quiz.controllers.presenter.started.connect(lambda: seen.append(words_in(quiz)))
    for key in ("F5", "F4", "Esc"):
        present(quiz, key)
        seen.append(words_in(quiz))
    shown = [("Private note" in words, "Hidden" in words) for words in seen]
    assert shown == [(True, True), *[(False, False)] * 4]


def test_the_overview_does_not_picture_an_answer(quiz):
    present(quiz)
    lecture, pictures = quiz.workspace.lecture, []
    for thumbnail in (lecture.slide.thumbnail, b""):
        lecture.change(thumbnail=thumbnail)
        press(quiz, "O")
        pictures.append((overview := QApplication.activeModalWidget()).list.grab().toImage())
        overview.reject()
        back_to(quiz)
    assert pictures[0] == pictures[1]


def test_a_detour_returns_to_the_stop_that_was_left(quiz):
    present(quiz)
    workspace, seen = quiz.workspace, []
    for clicks in (0, 1, 1, 3):
        for _ in range(clicks):
            press(quiz, "PgDown")
        workspace.open_topic("markov")
        press(quiz, "PgUp")
        seen.append(workspace.lecture.revealed or (workspace.curtain, quiz.session.step))
    assert seen == [(True, 0), (False, 0), (False, 1), 2]


def test_the_plots_that_a_question_promises_are_those_of_its_answer(quiz):
    quiz.workspace.lecture.change(staging=Staging(formula=True))
    present(quiz, "Ctrl+F5")
    own, seen = quiz.full_screen.presenter_view, []
    for _ in range(2):
        QTest.qWait(50)
        seen.append(quiz.page.plot_grid.size())
        press(own, "PgDown")
    assert seen[0] == seen[1]
    own.resize(1600, 900)
    press(own, "PgUp")
    QTest.qWait(50)
    assert "does not see “Inertia by step”" in own.unseen.text()


def test_the_presenter_view_has_the_data_sheet_while_the_class_sees_it(quiz, qtbot, tmp_path):
    quiz.session.use(table(x=[1, 2, 6, 7], y=[1, 2, 5, 9]), pytest.fail)
    present(quiz, "Ctrl+F5")
    own = quiz.full_screen.presenter_view
    (edit,) = (each for each in own.findChildren(QPushButton) if each.text() == "Edit…")
    for button in (edit, own.close_sheet):
        click(button)
        assert [each.page.sheet.isVisible() for each in (quiz, own)] == [button is edit] * 2
    click(edit)
    own.page.sheet.grid.go_to_cell(0, own.page.sheet.grid.cells.headers.index("x"))
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Period, Qt.Key.Key_5, Qt.Key.Key_Return):
        QTest.keyClick(own.windowHandle(), key)
    assert quiz.session.own_data().column("y").values[0] == 0.5
    assert not quiz.controllers.presenter.blank
    click(own.page.sheet.save)
    choose_file(own, tmp_path / "rows.csv")
    qtbot.waitUntil(lambda: not quiz.workspace.exports, timeout=30_000)
    assert (tmp_path / "rows.csv").read_text("utf-8-sig").startswith("x,y,cluster")
    own.activateWindow()
    own.page.sheet.grid.setFocus()
    before = own.next.text()
    press(own, "PgDown")
    assert own.next.text() != before


def test_a_notice_moves_no_control_and_no_plot(quiz):
    page, lecture = quiz.page, quiz.center.lecture
    places = []
    for text in ("", "A notice", ""):
        quiz.workspace.notices.say(text) if text else quiz.workspace.notices.clear()
        QTest.qWait(20)
        assert quiz.center.message.isVisible() == bool(text)
        pieces = page.controls, page.parts, page.timeline.next, page.study, lecture, page.plot_grid
        places.append([(each.mapTo(quiz, QPoint()), each.size()) for each in pieces])
    assert places[0] == places[1] == places[2]


def test_a_brief_notice_ends_by_itself_and_takes_no_later_one_along(qtbot, monkeypatch):
    monkeypatch.setattr("mlexplorer.app.notices._BRIEF_MS", 1)
    (notices := Notices()).say_briefly("Saved.")
    qtbot.waitUntil(lambda: notices.current is None)
    notices.say_briefly("Saved.")
    notices.say("Deleted.")
    QTest.qWait(20)
    assert notices.current.text == "Deleted."


@pytest.mark.parametrize("shown", ["topic", "start page"])
def test_a_notice_lies_on_top_and_shows_all_of_its_text(open_window, shown):
    window = open_window("kmeans" if shown == "topic" else None, (1024, 768))
    banner = window.center.message
    for text in "Saved.", "A long notice. " * 30, "Saved again.":
        window.workspace.notices.say(text, {"Treat as missing": print, "Preview…": print})
        QTest.qWait(20)
        dismiss = banner.buttons["Dismiss"]
        assert window.childAt(dismiss.mapTo(window, dismiss.rect().center())) is dismiss
        assert banner.text.height() >= banner.text.heightForWidth(banner.text.width())
    assert banner.height() < 2 * dismiss.height()


def test_the_spotlight_follows_the_pointer_in_the_presenter_view(quiz):
    present(quiz, "Ctrl+F5")
    own = quiz.full_screen.presenter_view
    press(own, "S")
    here, there = own.page.plot_grid.views["clusters"], canvas(quiz, "clusters")
    at = here.context.point(1, -1).toPoint()
    QTest.mouseMove(own.windowHandle(), here.mapTo(own, at))
    wanted = there.mapTo(quiz, there.context.point(1, -1).toPoint())
    assert (quiz.full_screen.shade._lit().center() - wanted).manhattanLength() < 6


def test_controls_alone_leave_the_plots_the_whole_width(quiz):
    quiz.workspace.lecture.change(staging=Staging(controls=("k",)), predict=False)
    present(quiz)
    page = quiz.page
    assert page.plot_grid.width() > 0.95 * page.width()
    assert page.staged.controls["k"].mapTo(page, QPoint()).y() > page.plot_grid.geometry().bottom()


def test_numbered_plots_lose_their_numbers_when_some_are_left_out(open_window):
    window = open_window("hog")
    assert canvas(window, "crop").plot.title.startswith("1  ")
    window.controllers.navigator.add()
    window.workspace.lecture.change(staging=Staging(("pixels", "votes")))
    present(window)
    assert canvas(window, "pixels").plot.title.startswith("The cell’s")


def test_the_editor_offers_the_sections_of_the_lesson(quiz):
    (menu,) = quiz.center.lecture.more.menu().findChildren(QMenu)
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text().startswith("Algorithm")).trigger()
    slide = quiz.workspace.lecture.slide
    assert "Lloyd" in slide.title and "nearest centroid" in slide.scene.markdown


def test_a_closed_search_and_presenter_view_are_freed(quiz):
    before = deleted_but_held()
    present(quiz, "Ctrl+F5")
    quiz.full_screen.presenter_view.refresh()
    quiz.controllers.presenter.leave()
    Search(quiz.controllers.dialogs).deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not {"Search", "PresenterView"} & (deleted_but_held() - before).keys()
