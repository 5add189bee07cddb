"""The presenter view, ink, and jumping between slides."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from mlexplorer.app.dialogs import Dialogs
from mlexplorer.app.lecturing.overview import Overview
from mlexplorer.storage.lecture_file import read_lecture
from mlexplorer.topics.registry import topic_of
from tests.ui_driver import LEFT, canvas, click, drag, drag_pixels, press, type_into, wheel
from tests.window.helpers import choose_file


@pytest.fixture
def talk(open_window):
    window = open_window("overfitting")
    navigator, lecture = window.controllers.navigator, window.workspace.lecture
    navigator.add()
    lecture.change(note="Private note", predict=True, question="Guess.", answer="Hidden answer")
    for n in range(11):
        navigator.add_still(f"Slide {n + 2}", "- one\n- two")
    navigator.show(0, 0)
    return window


def present(window, keys="F5"):
    press(window, keys)
    QTest.qWait(200)  # for the window to settle at its new size


def words_in(window):
    shown = (each for each in window.findChildren(QWidget) if each.isVisible())
    getters = "text", "toPlainText", "accessibleName"
    found = (getattr(each, name, None) for each in shown for name in getters)
    return " ".join(getter() for getter in found if callable(getter))


def test_a_guess_is_drawn_on_empty_axes_stays_in_data_units_and_is_saved(talk, tmp_path):
    present(talk)
    scene = talk.session.scene
    press(talk, "D")
    drag(talk, "fit", (-0.5, -1), (0, 0), (0.5, 1))
    press(talk, "H")
    drag(talk, "fit", (-0.5, 1), (-0.2, 1))
    press(talk, "PgDown")
    view = canvas(talk, "fit")
    wheel(view, view.context.point(0, 0), 1)
    guess, highlight = view.plot.marks[-1].strokes
    assert guess.points[-1] == pytest.approx((0.5, 1), abs=0.02) and highlight.highlights
    press(talk, "X")
    drag(talk, "fit", (-0.3, 1))
    assert talk.workspace.ink.strokes == (guess,) and talk.session.scene == scene
    press(talk, "PgDown")
    press(talk, "D")
    drag_pixels(talk.center.still_page.view, QPointF(300, 400), QPointF(400, 400))
    press(talk, "Esc")
    talk.controllers.lecture_files.save()
    choose_file(talk, tmp_path / "talk")
    slides = read_lecture(tmp_path / "talk.mlecture", topic_of)
    assert (
        slides[0].ink == (guess,)
        and len(slides[1].ink[0].points) == 2
        and not talk.workspace.ink.pen
    )


def test_home_end_a_number_and_the_overview_jump(talk):
    present(talk)
    lecture, seen = talk.workspace.lecture, []
    for keys in (["End"], ["Home"], ["1", "0", "Return"], ["9", "9", "Return"], ["3", "Return"]):
        for key in keys:
            press(talk, key)
        seen.append(lecture.current + 1)
    assert seen == [12, 1, 10, 12, 3]
    press(talk, "O")
    rows = QApplication.activeModalWidget().list
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(rows.item(4)).center())
    assert lecture.current == 4 and QApplication.activeModalWidget() is None


def test_the_presenter_sees_notes_answer_and_controls_and_the_audience_does_not(talk):
    present(talk, "Ctrl+F5")
    own = talk.full_screen.presenter_view
    assert not talk.isFullScreen() and own.next.text() == "Next: the answer"
    assert "Private note" in words_in(own) and "Hidden answer" in words_in(own)
    assert "Private" not in words_in(talk) and "Hidden" not in words_in(talk)
    assert own.page.plot_grid.views["fit"].plot.marks and not canvas(talk, "fit").plot.marks
    press(own, "PgDown")
    assert "Hidden answer" in words_in(talk) and own.next.text() == "Next: slide 2, Slide 2"
    click(own.tools[talk.menus.freeze])
    frozen = talk.grab().toImage()
    type_into(own.page.controls.controls["degree"].entry, "2")
    assert talk.grab().toImage() == frozen
    click(own.tools[talk.menus.freeze])
    assert talk.grab().toImage() != frozen and talk.session.view_state.settings.degree == 2
    QTest.keyClick(own.windowHandle(), Qt.Key.Key_Right)
    assert own.still.isVisible()
    own.close()
    assert not talk.workspace.appearance.presenting and talk.controllers.dialogs.parent is talk


@pytest.mark.parametrize("keys", ["F4", "Ctrl+F5"], ids=["editing", "presenting"])
def test_the_key_hint_never_makes_a_title_wrap(talk, keys):
    present(talk, keys)
    talk.resize(1024, 768)
    QTest.qWait(300)  # for the window to be built at its new scale
    heading, hinted = talk.center.heading, set()
    for length in range(20, 130, 3):
        talk.workspace.lecture.change(title=("Three kinds of customers " * 6)[:length].strip())
        QTest.qWait(1)
        title = heading.title
        is_on_one_line = title.heightForWidth(title.width()) < 2 * title.fontMetrics().height()
        assert is_on_one_line or not heading.hint.isVisible()
        hinted.add(heading.hint.isVisible())
    assert hinted == {True, False}


def test_the_overview_has_fewer_columns_on_a_narrow_screen(talk):
    present(talk, "Ctrl+F5")
    columns = []
    for size in ((1280, 720), (960, 720)):
        talk.resize(*size)
        overview = Overview(Dialogs(talk, talk.workspace), talk.controllers.navigator)
        overview.show()
        slides = overview.list
        columns.append(len({slides.visualItemRect(slides.item(n)).left() for n in range(6)}))
        overview.reject()
    assert columns == [3, 2]


def test_a_slide_stands_clear_of_the_notes_in_the_presenter_view(talk):
    talk.controllers.navigator.show(1)
    present(talk, "Ctrl+F5")
    own = talk.full_screen.presenter_view
    notes_left = own.note.parentWidget().mapTo(own, QPoint()).x()
    assert own.still.isVisible()
    assert own.still.mapTo(own, own.still.rect().topRight()).x() < notes_left - 5


def test_a_notice_lies_over_the_presenter_views_slide_and_moves_nothing(talk):
    talk.controllers.navigator.show(1)
    present(talk, "Ctrl+F5")
    own = talk.full_screen.presenter_view
    before = own.still.size(), own.note.size()
    talk.workspace.notices.say("That was the last slide.")
    QTest.qWait(20)
    assert (own.still.size(), own.note.size()) == before
    assert own.childAt(own.message.text.mapTo(own, QPoint(2, 2))) is own.message.text
