"""Slides of Markdown and of PDF pages: writing, revealing, saving and merging them."""

import zipfile
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlexplorer.app.exporting import devices
from mlexplorer.core.lecture import Slide, Still
from mlexplorer.core.slide_markdown import html_of, with_still
from mlexplorer.storage.lecture_file import read_lecture
from mlexplorer.topics.registry import topic_of
from mlexplorer.widgets.still_painting import formula_problem, paint_still
from mlexplorer.widgets.theme import Theme
from tests.data.test_texts import write_pdf
from tests.ui_driver import LEFT, click, press
from tests.window.helpers import choose_file, drop, photo

MARKDOWN = (
    "The loss is $L(w)$.\n\n$$J = L + \\lambda R$$\n\n- one\n- two\n\n|a|b|\n|-|-|\n|1|2|\n|3|4|"
)


def inked_rows(still, lines):
    def paint(painter):
        painter.fillRect(0, 0, 800, 450, QColor("white"))
        paint_still(painter, QRectF(0, 0, 800, 450), "Title", still, lines, Theme())

    image = devices.image(QSize(800, 450), paint)
    return np.flatnonzero(
        (np.frombuffer(image.constBits(), np.uint8).reshape(450, -1) < 128).any(1)
    )


def test_each_stop_reveals_one_more_line_below_the_others(qapp):
    slide = with_still(Slide("", Still()), Still(MARKDOWN))
    assert slide.stops == (1, 3, 5, 6, 10, 11)
    rows = [inked_rows(slide.scene, lines) for lines in slide.stops]
    for before, after in pairwise(rows):
        assert before[-1] < after[-1] and len(set(before) - set(after)) <= 2


def test_a_long_slide_shrinks_to_fit_and_a_broken_formula_stays_as_typed(qapp):
    still = Still("\n".join(f"- line {n} $\\frac{{$" for n in range(20)))
    assert 330 < inked_rows(still, 20)[-1] < 432


def test_users_text_stays_text():
    text = "<script>x</script> costs $5 and $6 [a](http://a.test) ![<b>](http://a.test/b.png)"
    html = html_of(text, lambda tex, display: "FORMULA", lambda name, about: about)
    assert html.count("<") == 2 and "$5 and $6" in html


def test_a_lecture_of_pdf_pages_a_written_slide_and_a_scene(open_window, tmp_path):
    window = open_window("markov")
    lecture = window.workspace.lecture
    window.controllers.lecture_files.choose_pdf()
    choose_file(window, write_pdf(tmp_path / "deck.pdf", ["First page", "Second page"]))
    assert [slide.title for slide in lecture.slides] == ["First page", "Second page"]
    press(window, "Ctrl+Shift+L")
    QTest.keyClicks(QApplication.focusWidget(), "The loss")
    page = window.center.still_page
    before = page.view.grab().toImage()
    QTest.keyClicks(page.source, "- one $x^2$")
    assert page.view.grab().toImage() != before
    click(page.picture)
    choose_file(window, photo(tmp_path / "photo.jpg", (60, 40)))
    press(window, "Ctrl+L")
    assert not page.isVisible() and QApplication.focusWidget() is window.center.lecture.title
    window.center.lecture.text.setPlainText("It costs $5, or $\\frac{$.")
    window.center.lecture.note.setPlainText("A secret")
    press(window, "Ctrl+S")
    choose_file(window, tmp_path / "talk")
    drop(window := open_window("hog"), tmp_path / "talk.mlecture")
    lecture = window.workspace.lecture
    assert "lecture" not in window.workspace.sides_shown
    press(window, "F5")
    seen = []
    for _ in range(5):
        seen.append(
            (lecture.current, lecture.revealed, window.center.heading.text.accessibleName())
        )
        press(window, "PgDown")
    assert [each[:2] for each in seen] == [(0, 1), (1, 1), (1, 4), (2, None), (3, 1)]
    assert seen[3][2].startswith("It costs $5") and "secret" not in repr(seen)
    assert list(lecture.slides[1].scene.pictures) == ["image-1"] and lecture.slides[2].thumbnail


def test_a_picture_that_is_no_longer_shown_is_not_saved(open_window, tmp_path):
    press(window := open_window("markov"), "Ctrl+Shift+L")
    click(window.center.still_page.picture)
    choose_file(window, photo(tmp_path / "photo.jpg", (60, 40)))
    window.center.still_page.source.setPlainText("Only words")
    press(window, "Ctrl+S")
    choose_file(window, tmp_path / "talk")
    assert zipfile.ZipFile(tmp_path / "talk.mlecture").namelist() == ["lecture.json"]


def test_no_topic_is_marked_under_a_slide_of_text_and_its_tab_leads_back(open_window):
    window = open_window("markov")
    tabs, title = window.center.navigation.topics, window.windowTitle()
    marked = tabs.grab().toImage()
    press(window, "Ctrl+Shift+L")
    assert window.windowTitle() == f"{window.workspace.lecture.name} – mlexplorer"
    assert tabs.grab().toImage() != marked
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(tabs.currentIndex()).center())
    assert window.windowTitle() == title and window.page.isVisible()


def test_the_algorithm_becomes_a_slide_and_a_click_returns_to_the_chosen_one(open_window):
    window = open_window("kmeans")
    window.page.lesson.algorithm.actions()[0].trigger()
    (slide,) = window.workspace.lecture.slides
    assert slide.title.startswith("Lloyd") and len(slide.stops) == 4
    window.workspace.open_topic("gmm")
    assert not window.center.still_page.isVisible()
    rows = window.center.lecture.list
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(rows.item(0)).center())
    assert window.center.still_page.isVisible()


@pytest.mark.parametrize("old", [*Path(__file__).parents[1].glob("storage/version-1/*.mlx")])
def test_a_version_1_lecture_is_merged_and_saved_anew_with_its_notes_private(
    open_window, tmp_path, old
):
    (copy := tmp_path / old.name).write_bytes(old.read_bytes())
    drop(window := open_window("markov"), copy)
    notes = [slide.note for slide in window.workspace.lecture.slides]
    window.controllers.lecture_files.choose_to_merge()
    choose_file(window, copy)
    press(window, "Ctrl+S")
    choose_file(window, copy.with_suffix(".mlecture"))
    slides = read_lecture(copy.with_suffix(".mlecture"), topic_of)
    assert [slide.note for slide in slides] == [notes[0], *notes, *notes[1:]]
    assert not any(slide.text for slide in slides) and copy.read_bytes() == old.read_bytes()


def test_a_file_that_is_no_image_is_refused_for_a_slide(open_window, tmp_path):
    press(window := open_window("markov"), "Ctrl+Shift+L")
    click(window.center.still_page.picture)
    (path := tmp_path / "marks.csv").write_text("a,b\n1,2\n3,5\n")
    choose_file(window, path)
    assert window.workspace.notices.current.text == "marks.csv is not an image."


@pytest.mark.parametrize("tex", [r"\alpah + 1", r"\frac{a}{", r"\sum_{i=1^n x", "a} + b", "x^"])
def test_the_editor_names_a_formula_with_a_typo(open_window, tex):
    window = open_window("markov")
    press(window, "Ctrl+Shift+L")
    page = window.center.still_page
    page.source.setPlainText(f"- $x^2$\n- ${tex}$")
    assert f"{tex} cannot be typeset" in page.about.text()
    page.source.setPlainText("- $x^2$")
    assert page.about.text().startswith("Markdown")


def test_escaped_braces_and_line_breaks_are_no_typos():
    assert not formula_problem(
        r"$\left\{ a \backslash b \right.$ $\begin{matrix}a\\{b}\end{matrix}$"
    )
