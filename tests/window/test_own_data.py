"""Opening, dropping, pasting, previewing and typing one's own data."""

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlexplorer.app.opening.preview import Preview
from mlexplorer.core.scene import Scene
from mlexplorer.data.files import read_file
from tests.ui_driver import click, control, press, settings
from tests.window.helpers import choose_file, dialog, drop, message, photo, pick, written

LAKE = "year,depth,level\n1980,1,5.2\n1981,2,4.9\n1982,4,NA\n1983,3,5.4\n"


def test_a_picture_by_dialog_drop_paste_and_from_the_recent_files(open_window, tmp_path):
    window = open_window("hog")
    click(window.page.controls.own_data.open)
    choose_file(window, photo(tmp_path / "first.png"))
    assert settings(window).data.name == "first.png"
    drop(window, photo(tmp_path / "second.jpg", (90, 70)))
    assert settings(window).data.gray.shape == (70, 90)
    QApplication.clipboard().setImage(QImage(str(tmp_path / "first.png")))
    press(window, "Ctrl+V")
    assert (settings(window).data.name, settings(window).data.width) == ("Pasted image", 150)
    window.menus.recent.aboutToShow.emit()
    window.menus.recent.actions()[0].trigger()
    assert settings(window).data.name == "second.jpg"
    QApplication.clipboard().clear()


def test_a_refused_file_leaves_everything_as_it_was(open_window, tmp_path):
    window = open_window("hog")
    scene = window.session.scene
    for path, cause in (
        (written(tmp_path / "letter.png", "Dear all"), "not an image"),
        (photo(tmp_path / "tiny.png", (3, 3)), "too small"),
        (tmp_path / "gone.png", "cannot be opened"),
    ):
        drop(window, path)
        assert cause in message(window)
        assert window.session.scene == scene and not window.session.history.can_undo


def test_a_file_for_another_topic_offers_it_and_then_serves_all(open_window, tmp_path):
    window = open_window("hog")
    drop(window, written(tmp_path / "lake.csv", LAKE))
    click(next(iter(window.center.message.buttons.values())))
    assert settings(window).data.name == "lake.csv"
    window.workspace.open_topic("overfitting")
    pick(control(window, "source").dropdown, "lake.csv")
    assert "Dropped 1 of 4" in window.page.timeline.captions.notices.text()


def test_data_from_another_topic_is_offered_beside_data_that_was_used_here(open_window, tmp_path):
    window = open_window("overfitting")
    drop(window, written(tmp_path / "first.csv", LAKE))
    pick(control(window, "source").dropdown, "Line: 0.8x")
    window.workspace.open_topic("kmeans")
    drop(window, written(tmp_path / "second.csv", LAKE))
    window.workspace.open_topic("overfitting")
    assert control(window, "source").dropdown.findText("first.csv") >= 0
    pick(control(window, "source").dropdown, "second.csv")
    assert settings(window).data.name == "second.csv"


def test_cells_from_a_spreadsheet_come_as_cells_not_as_its_picture_of_them(open_window):
    window, mime = open_window("overfitting"), QMimeData()
    mime.setText(LAKE.replace(",", "\t"))
    mime.setImageData(QImage(20, 20, QImage.Format.Format_RGB32))
    window.controllers.loader.take(mime)
    assert (settings(window).x, settings(window).y) == ("year", "level")


def test_the_preview_settles_an_unclear_file_and_picks_columns(open_window, tmp_path):
    window = open_window("overfitting")
    drop(
        window, written(tmp_path / "pay.csv", "age;pay;<b>n\n20;1.250;1\n30;2.500;2\n40;3.125;3\n")
    )
    assert "could be 1.25 or 1250" in message(window)
    click(window.center.message.buttons["Preview…"])
    preview = dialog(window, Preview)
    assert preview.view.model().index(1, 1).data() == "1.250"
    pick(preview.overrides["decimal"], "Comma")
    assert preview.view.model().index(0, 1).data() == "1250"
    pick(preview.controls["x"].dropdown, "<b>n")
    assert (settings(window).x, settings(window).data.column("pay").values[0]) == ("<b>n", 1250)
    pick(preview.overrides["header"], "Line 2")
    assert settings(window).data.row_count == 2


def test_a_notice_offers_to_treat_a_far_out_code_as_missing(open_window, tmp_path):
    window = open_window("overfitting")
    drop(window, written(tmp_path / "rain.csv", "x,rain\n1,2\n2,-999\n3,4\n4,1\n5,3\n"))
    assert "-999 in rain" in message(window)
    click(window.center.message.buttons["Treat as missing"])
    assert settings(window).data.column("rain").known.tolist() == [2, 4, 1, 3]


def test_the_preview_offers_the_encoding_of_a_table_and_of_a_text(open_window, tmp_path):
    for topic, name, text in (
        ("overfitting", "a.csv", "año,y\n1,2\n2,3\n3,5\n4,4\n"),
        ("tfidf", "a.txt", "un año\n\notro año"),
    ):
        window = open_window(topic)
        (tmp_path / name).write_text(text, "cp1252")
        drop(window, tmp_path / name)
        assert "Choose the encoding" in message(window)
        click(window.center.message.buttons["Preview…"])
        pick((preview := dialog(window, Preview)).overrides["encoding"], "Cyrillic")
        assert settings(window).data.layout.word == "a\u0441o"
        preview.close()


def test_the_preview_outlives_a_choice_that_makes_the_file_unusable(open_window, tmp_path):
    window = open_window("overfitting")
    drop(window, written(tmp_path / "lake.csv", LAKE))
    click(window.center.message.buttons["Preview…"])
    preview = dialog(window, Preview)
    pick(preview.overrides["separator"], "Tab")
    assert preview.status.property("look") == "bad"
    assert preview.view.model().headerData(2, Qt.Orientation.Horizontal) is None  # as Qt may ask
    pick(preview.overrides["separator"], "Comma")
    assert preview.view.model().index(0, 2).data() == "5.2"


def test_a_part_that_cannot_use_the_table_says_so_and_the_other_stays(open_window, tmp_path):
    window = open_window("rbm")
    words = read_file(written(tmp_path / "words.csv", "a,b\nx,y\nz,w\nq,r\n"))
    window.session.show(Scene("rbm", {"source": "table"}, data=(words,)))
    tabs, parts = window.page.parts.tabs, list(window.session.topic.parts)
    at = tabs.tabRect(parts.index("repair")).center()
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=at)
    assert "needs a numeric column" in message(window)
    assert window.session.resolved().settings.part == parts[tabs.currentIndex()] == "train"


def test_what_was_said_of_a_file_before_presenting_is_not_projected(open_window):
    window = open_window("kmeans")
    window.workspace.notices.say("The column grade has “absent” in row 3.")
    press(window, "F5")
    assert window.workspace.appearance.presenting and window.workspace.notices.current is None


def test_a_file_that_is_opened_twice_is_listed_once_unless_it_has_changed(open_window, tmp_path):
    window = open_window("overfitting")
    drop(window, written(tmp_path / "lake.csv", LAKE))
    for text, copies in (
        (LAKE, []),
        (LAKE.replace("5.2", "5.3"), ["lake.csv (this scene’s copy)"]),
    ):
        window.workspace.open_topic("kmeans")
        drop(window, written(tmp_path / "lake.csv", text))
        window.workspace.open_topic("overfitting")
        dropdown = control(window, "source").dropdown
        listed = [dropdown.itemText(n) for n in range(dropdown.count())]
        assert [name for name in listed if "lake" in name] == ["lake.csv", *copies]


def test_prose_that_is_refused_as_a_table_can_be_read_as_text(open_window, tmp_path):
    drop(window := open_window("kmeans"), written(tmp_path / "notes.txt", "One fish.\nRed fish."))
    click(window.center.message.buttons["Read as text"])
    assert window.session.entry.id == "tfidf" and window.session.own_data().name == "notes.txt"


def test_many_remedies_leave_a_notice_its_width(open_window, tmp_path):
    (window := open_window("hog")).resize(1366, 768)
    drop(window, written(tmp_path / "Mall_Customers.csv", "a,b\n1,2\n3,5\n"))
    QTest.qWait(20)
    banner = window.center.message
    assert len(banner.buttons) > 2 and banner.text.width() > banner.width() / 2


def test_a_file_that_is_opened_again_is_held_once_unless_it_has_changed(open_window, tmp_path):
    window, opened = open_window("hog"), []
    first, second = photo(tmp_path / "a.png"), photo(tmp_path / "b.png")
    for path in first, second, first:
        drop(window, path)
        opened.append(window.session.own_data())
    assert opened[2] is opened[0] != opened[1]
    drop(window, photo(first, (90, 90)))
    assert window.session.own_data().width == 90


def paste(window, text):
    QApplication.clipboard().setText(text)
    press(window, "Ctrl+V")
    QApplication.clipboard().clear()
    return settings(window)


@pytest.mark.parametrize(
    ("text", "columns", "names"),
    [
        ("2 10\n2 5\n8 4\n5 8", ["x", "y"], ""),
        ("Point\tX\tY\nA1\t2\t10\nA2\t2\t5\nA3\t8\t4\nA4\t5\t8", ["X", "Y"], "Point"),
        ("A 2 10\nB 2 5\nC 8 4\nD 5 8", ["x", "y"], "name"),
    ],
)
def test_an_exercise_pasted_as_cells_is_taken_as_typed(open_window, text, columns, names):
    s = paste(open_window("kmeans"), text)
    assert (list(s.columns), s.names, s.standardize) == (columns, names, False)
    assert s.data.matrix(columns, np.arange(4)).tolist() == [[2, 10], [2, 5], [8, 4], [5, 8]]


def test_pasted_data_is_standardized_and_keeps_its_names_private(open_window):
    s = paste(open_window("kmeans"), "who\tage\tpay\nAda\t30\t900\nBo\t41\t700\nCy\t52\t950")
    assert s.standardize and not s.names


def test_a_pasted_exercise_of_many_columns_goes_to_the_part_that_uses_all(open_window):
    s = paste(open_window("pca"), "1 2 3 0\n2 4 6 1\n3 1 0 1\n4 3 3 5")
    assert (s.part, list(s.columns), s.standardize) == ("table", ["x1", "x2", "x3", "x4"], False)


def test_lines_of_numbers_are_a_matrix_to_nmf_and_words_to_word2vec(open_window, tmp_path):
    text = "".join(f"{n} {n % 3} {n % 7}\n" for n in range(30))
    window = open_window("nmf")
    assert paste(window, text).data.row_count == 30
    drop(window, written(tmp_path / "matrix.txt", text))
    assert (settings(window).part, settings(window).data.name) == ("table", "matrix.txt")
    window.controllers.loader.preview()
    assert dialog(window).overrides["separator"].isVisible()
    dialog(window).reject()
    window.workspace.open_topic("word2vec")
    assert paste(window, text).data.KIND == "text"


def test_a_selection_does_not_pass_to_other_rows(open_window, tmp_path):
    window = open_window("kmeans")
    first = paste(window, "age\tpay\n1\t2\n3\t5\n4\t4\n6\t1").data
    window.workspace.selection.select(np.array([3, 4]))
    second = paste(window, "age\tpay\n7\t2\n3\t8\n4\t9").data
    assert not len(window.workspace.view_state().selected)
    assert window.workspace.library.opened == [first, second]
    for text in LAKE, LAKE + "1984,5,5.0\n":
        drop(window, written(tmp_path / "lake.csv", text))
        assert not len(window.workspace.view_state().selected)
        window.workspace.selection.select(np.array([1]))


def test_rounding_error_in_a_score_shows_as_zero(open_window):
    window = open_window("pca")
    paste(window, "1 7 0.3\n2.5 1 0.7\n4 -5 1.1")
    row = window.session.sheet().results.of_row(1)
    assert row["PC2"] == 0 and abs(row["PC1"]) == pytest.approx(np.sqrt(1.5**2 + 6**2 + 0.4**2))


def test_an_exercise_finds_a_topic_from_the_start_page_and_from_one_without_tables(open_window):
    window = open_window(None)
    assert paste(window, "A1(2, 10), A2(2, 5), A3(8, 4)").data.is_typed
    window.workspace.open_topic("hog")
    paste(window, "1 1\n2 5\n8 4\n9 9")
    assert "takes no table" in message(window)
    click(next(iter(window.center.message.buttons.values())))
    assert settings(window).data.is_typed and settings(window).data.row_count == 4
