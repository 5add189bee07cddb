"""The data sheet, as a student uses it."""

import csv
import gc
import weakref

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog
from sklearn.metrics import adjusted_rand_score

from mlexplorer.app import carrying
from mlexplorer.cli import main
from mlexplorer.core.lecture import Slide
from mlexplorer.core.scene import END
from mlexplorer.data.editing import BLANK, with_cells
from mlexplorer.data.files import read_files
from mlexplorer.data.roles import ColumnRole
from mlexplorer.storage.lecture_file import read_lecture, write_lecture
from mlexplorer.topics import registry
from tests.running import capped, results_of, shown, table
from tests.ui_driver import (
    canvas,
    click,
    click_cell,
    click_heading,
    column_texts,
    control,
    drag,
    frame,
    press,
    settings,
    type_into,
)
from tests.window.helpers import drop, written

EXERCISE = "(1,1), (1.5,2), (3,4), (5,7), (3.5,5), (4.5,5), (3.5,4.5)"
TYPED_PARTS = [
    (entry.id, part)
    for entry in registry.ENTRIES
    for part in entry.topic().parts
    if any(source.takes_typed_table for source in entry.topic().sources(part).values())
]


def grid_of(window):
    if "data" not in window.workspace.sides_shown:
        press(window, "Ctrl+D")
    QApplication.processEvents()
    return window.page.sheet.grid


def column(window, name):
    grid = grid_of(window)
    return column_texts(grid, grid.cells.headers.index(name))[: len(grid.cells.numbers)]


def type_keys(text):
    for letter in text:
        key = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(letter, letter)
        QTest.keyClick(QApplication.focusWidget(), key)
        QApplication.processEvents()


def paste(window, text):
    QGuiApplication.clipboard().setText(text)
    press(window, "Ctrl+V")


def start_typing(window):
    dropdown = control(window, "source").dropdown
    dropdown.activated.emit(dropdown.findText("Type a table…"))
    QApplication.processEvents()


def choose_role(window, name, role):
    grid = grid_of(window)
    click_heading(grid, grid.cells.headers.index(name), down=0.8)
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if action.text() == role)
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())


def test_the_textbook_exercise_shows_its_tie_and_ends_at_its_inertia(open_window):
    window = open_window("kmeans")
    paste(window, EXERCISE)
    type_into(control(window, "start").entry, "(1,1), (5,7)")
    window.session.go_to(1)
    distances = canvas(window, "distances")
    assert "13 = 13" in distances.plot.note
    assert column_texts(distances.table, 2) == ["52", "37.25", "13", "0", "6.25", "4.25", "8.5"]
    assert column(window, "cluster") == list("1112222")
    window.session.go_to(4)
    assert frame(window).state.inertias[-1] == pytest.approx(8.525)
    assert column(window, "cluster") == list("1122222")


def test_a_typed_start_does_not_bar_other_data(open_window):
    window = open_window("kmeans")
    type_into(control(window, "start").entry, "(1,1), (2,2)")
    window.session.use(table(a=[1, 5, 2], b=[3, 1, 4], c=[0.5, 1, 7]), pytest.fail)
    assert settings(window).columns == ("a", "b", "c") and not window.session.problem


def test_a_table_is_typed_from_nothing_and_undone_cell_by_cell(open_window):
    window = open_window("kmeans")
    start_typing(window)
    type_keys("1\t")
    assert "needs 2 numeric columns" in window.page.sheet.status.text()
    type_keys("2\n3\t1/2\t5\tsix\n")
    assert "“six” is not a number" in window.page.sheet.status.text()
    assert (column(window, "x"), column(window, "y")) == (["1", "3", "5"], ["2", "0.5", ""])
    assert frame(window).plane.points.xy.tolist() == [[1, 2], [3, 0.5]]
    for _ in range(4):
        press(window, "Ctrl+Z")
    assert (column(window, "x"), column(window, "y")) == (["1"], [""])
    press(window, "Ctrl+Shift+Z")
    (work,) = window.workspace.library.works
    assert work == settings(window).data


def test_nothing_typed_is_replaced(open_window):
    window = open_window("kmeans")
    paste(window, "A(1,1) B(2,3) C(4,4)")
    assert column_texts(canvas(window, "distances").table, 0) == ["A", "B", "C"]
    window.session.edit({"tool": "brush"})
    drag(window, "clusters", (3, 1.5))
    start_typing(window)
    type_keys("7\n")
    window.session.edit({"source": "blobs"})
    assert len(column(window, "x")) == 300
    typed, painted, unfinished = window.workspace.library.works
    assert (typed.row_count, painted.KIND) == (3, "points")
    window.session.use(unfinished, window.workspace.notices.refuse)
    assert column(window, "x") == ["7"]


def test_editing_a_sample_makes_a_copy_that_keeps_the_settings(open_window):
    window = open_window("kmeans")
    window.session.edit({"source": "penguins", "standardize": False})
    before, grid = settings(window), grid_of(window)
    click_cell(grid, 0, grid.cells.headers.index("bill_length_mm"))
    grid.setFocus()
    type_keys("40\n")
    after = settings(window)
    assert (after.columns, after.label, after.standardize) == (before.columns, "species", False)
    assert after.data.name == "penguins.csv (edited)" and frame(window).plane.points.xy[0, 0] == 40
    assert before.data.column("bill_length_mm").values[0] == 39.1


def test_editing_generated_points_keeps_their_places(open_window):
    window = open_window("kmeans")
    xy, grid = frame(window).plane.points.xy, grid_of(window)
    click_cell(grid, 1, 0)
    grid.setFocus()
    paste(window, "9\t8\n7\t6\n")
    assert np.array_equal(frame(window).plane.points.xy, [xy[0], (9, 8), (7, 6), *xy[3:]])
    assert settings(window).label == "class"


def test_roles_and_names_of_columns_reach_the_settings(open_window):
    window = open_window("kmeans")
    data = table(a=[1, 5, 2.5, 7], b=[3, 1, 4.5, 1], c=[0, 1, 0, 1], d=[2, 2.5, 9, 1])
    window.session.edit({"data": data, "columns": ["a", "c", "d"]})
    grid_of(window)
    window.page.sheet.edits.ask_for_name(0)
    type_keys("age\n")
    assert settings(window).columns == ("age", "c", "d")
    choose_role(window, "c", "Class")
    assert (settings(window).columns, settings(window).label) == (("age", "b", "d"), "c")


def test_selection_goes_both_ways_and_rows_are_left_out_saved_and_taken_back(open_window, tmp_path):
    window = open_window("kmeans")
    paste(window, EXERCISE)
    grid, session = grid_of(window), window.session
    click_heading(grid, 1)
    click_heading(grid, 1)
    click_cell(grid, 0)
    assert window.workspace.view_state().selected.tolist() == [4]
    drag(window, "clusters", (3.5, 4.5))
    assert grid.selected_rows().tolist() == [6]
    click(window.page.sheet.leave_out)
    assert frame(window).rows == 6 and "You left out 1 of 7 rows." in session.view_state.notices
    list(
        write_lecture(
            path := tmp_path / "a.mlecture", [Slide.of("", session.topic, session.scene, 1)]
        )
    )
    saved = read_lecture(path, registry.topic_of)[0].scene
    assert shown(saved).result.frame.rows == 6 and saved.data[0].is_typed
    assert saved.data[0].with_all_rows.column("y").values[6] == 4.5
    click(window.page.sheet.leave_out)
    assert frame(window).rows == 7


def test_a_row_typed_into_a_sorted_sheet_stays_under_the_cursor(open_window):
    window = open_window("kmeans")
    paste(window, "(5,1), (3,2)")
    click_heading(grid_of(window), 0)
    click(window.page.sheet.add_row)
    type_keys("1\t9\n")
    assert frame(window).plane.points.xy.tolist() == [[5, 1], [3, 2], [1, 9]]
    assert column(window, "x") == ["3", "5", "1"]


def test_the_class_sees_only_the_columns_in_use(open_window):
    window = open_window("kmeans")
    window.session.edit({"data": table(pupil=["Ann", "Bo", "Cy"], a=[1, 5, 2.5], b=[3, 1, 4.5])})
    assert grid_of(window).cells.headers == ["pupil", "a", "b", "cluster"]
    press(window, "F5")
    assert grid_of(window).cells.headers == ["a", "b", "cluster"]
    window.workspace.set_curtain(True)
    assert column(window, "cluster") == [""] * 3


@pytest.mark.parametrize(("topic_id", "part"), TYPED_PARTS)
def test_every_part_survives_each_state_of_a_typed_table(topic_id, part, open_window, monkeypatch):
    frames = lambda scene: iter([capped(scene, 4).result])  # noqa: E731
    monkeypatch.setattr("mlexplorer.app.worker.jobs.frames", frames)
    window = open_window(topic_id, (1366, 768))
    session = window.session
    session.edit({"part": part})
    if generated := session.sheet():
        session.edit_table(with_cells(generated.table, np.array([0]), [0], [[""]]), {})
        assert not session.problem and session.sheet().table.row_count == generated.table.row_count
    session.use(BLANK, window.workspace.notices.refuse)
    for n, text in enumerate(["1", "2", "3", "5", "4", "1"]):
        edited = with_cells(session.sheet().table, np.array([n // 2]), [n % 2], [[text]])
        session.edit_table(edited, {})
        QApplication.processEvents()
    assert column(window, "x") == ["1", "3", "4"] and session.resolved().settings.part == part


def test_scores_flow_to_the_clusterings_and_the_labeled_table_is_saved(open_window, tmp_path):
    window = open_window("pca")
    window.session.edit({"part": "table", "step": END})
    scores, rows = frame(window).scores, frame(window).numbers
    QTest.keyClick(window.page.controls.own_data.carry, Qt.Key.Key_K)
    assert np.allclose(frame(window).plane.points.xy, scores)
    species = settings(window).data.column("species").values[rows - 1]
    for topic_id in ("dbscan", "gmm", "kmeans"):
        carrying.carry_data_to(window.workspace, topic_id)
        window.session.go_to(END)
        found = results_of(window.session.topic, window.session.view_state)["adjusted_rand_index"]
        assert found == pytest.approx(adjusted_rand_score(species, frame(window).assignments))
        main_plot = next(iter(window.page.plot_grid.views.values())).plot
        assert f"adjusted Rand index {found:.3f}" in main_plot.note
    press(window, "Ctrl+Shift+E")
    window.findChild(QFileDialog).fileSelected.emit(str(path := tmp_path / "labeled.csv"))
    saved = read_files([path], ["table"])
    assert saved.row_count == 344 and saved.column("species").role is ColumnRole.CLASS
    assert np.array_equal(saved.column("cluster").values[rows - 1], frame(window).assignments + 1)
    assert np.allclose(saved.column("PC1").values[rows - 1], scores[:, 0], rtol=1e-14)


def test_rows_are_exported_in_place_and_never_over_the_data(tmp_path, qapp):
    text = 'who,a,b,cluster\n=1+1,0.1,1,p\n"Bo, Jr",,2,p\nCy,9,9.5,q\nDi,0.3,1,q\n'
    (source := tmp_path / "in.csv").write_text(text)
    state = ["--rows", "--data", str(source), "--set", "start=(0, 0), (9, 9)"]
    assert main(["export", "kmeans", str(out := tmp_path / "out.csv"), *state]) == 0
    assert list(csv.reader(out.read_text("utf-8-sig").splitlines())) == [
        ["who", "a", "b", "cluster", "cluster 2"],
        ["'=1+1", "0.1", "1", "p", "1"],
        ["Bo, Jr", "", "2", "p", ""],
        ["Cy", "9", "9.5", "q", "2"],
        ["Di", "0.3", "1", "q", "1"],
    ]
    assert main(["export", "kmeans", str(source), *state]) == 2 and source.read_text() == text


def test_on_a_laptop_the_controls_stay_when_the_lesson_replaces_the_sheet(open_window):
    window = open_window("kmeans", (1366, 768))
    press(window, "Ctrl+D")
    assert set(window.workspace.sides_shown) == {"controls", "data"}
    press(window, "F3")
    assert set(window.workspace.sides_shown) == {"controls", "lesson"}


def test_other_data_shows_from_its_first_row_and_an_edit_stays_in_place(open_window):
    window = open_window("kmeans")
    window.session.edit({"source": "penguins"})
    grid = grid_of(window)
    grid.scrollToBottom()
    window.session.edit_table(with_cells(grid.cells.sheet.table, np.array([300]), [2], [["1"]]), {})
    assert grid_of(window).rowAt(0) > 200
    window.session.edit({"source": "blobs"})
    assert grid_of(window).rowAt(0) == 0


def test_every_cell_can_be_asked_about_while_the_sheet_changes_its_shape(open_window):
    window, answers = open_window("pca"), []
    small, large = (
        table(a=[1, 2, 4], b=[3, 1, 2]),
        table(**dict(zip("abcdef", np.eye(6, 9), strict=True))),
    )
    window.session.edit({"data": large})
    cells = grid_of(window).cells

    def ask():
        last = cells.index(cells.rowCount() - 1, cells.columnCount() - 1)
        answers.append((cells.flags(last), cells.data(last)))

    for signal in ("rowsAboutToBeRemoved", "columnsAboutToBeRemoved", "rowsInserted"):
        getattr(cells, signal).connect(ask)
    for data in (small, large):
        window.session.edit({"data": data})
    assert len(answers) >= 3 and not window.session.problem


def test_a_topic_that_is_left_lets_go_of_a_long_tables_frame(open_window, monkeypatch):
    monkeypatch.setattr("mlexplorer.app.session._MOST_KEPT_ROWS", 5)
    window = open_window("kmeans")
    window.session.edit({"data": table(a=np.arange(9.0) ** 2, b=np.arange(9.0) % 4), "step": 2})
    caption, left = frame(window).caption, weakref.ref(window.session.view_state)
    window.workspace.open_topic("markov")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert left() is None
    window.workspace.open_topic("kmeans")
    assert frame(window).caption == caption and window.page.plot_grid.views


def test_enter_takes_a_cell_before_anything_else_can_change_the_table(open_window):
    paste(window := open_window("kmeans"), EXERCISE)
    grid_of(window).go_to_cell(6, 1)
    type_keys("9")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert window.session.own_data().columns[1].values[6] == 9


def test_rows_that_are_sorted_by_a_result_hold_still_while_a_cell_is_typed_in(open_window):
    paste(window := open_window("kmeans"), EXERCISE)
    type_into(control(window, "start").entry, "(5,7), (1,1)")
    window.session.go_to(1)
    (grid := grid_of(window)).sort_by(grid.cells.headers.index("cluster"))
    row = grid.cells.row_on(0)
    grid.go_to_cell(0, 1)
    type_keys("9")
    window.session.go_to(0)
    QApplication.processEvents()
    type_keys("\n")
    assert row > 0 and window.session.own_data().columns[1].values[row] == 9


def test_the_cursor_stays_in_its_row_when_an_edit_changes_the_result_that_sorts_them(open_window):
    paste(window := open_window("pca"), "age\tpay\n1\t2\n4\t1\n2\t5\n9\t7\n6\t3\n")
    (grid := grid_of(window)).sort_by(grid.cells.headers.index("PC1"))
    row = grid.cells.row_on(0)
    grid.go_to_cell(0, 0)
    type_keys("70\t80\n")
    assert [column.values[row] for column in window.session.own_data().columns] == [70, 80]


def test_the_cursor_follows_its_column_when_results_come_before_it(open_window):
    window = open_window("pca")
    values = np.random.default_rng(0).normal(size=(6, 9))
    window.session.use(table(**dict(zip("abcdef", values, strict=True))), pytest.fail)
    (grid := grid_of(window)).go_to_cell(2, before := grid.cells.headers.index("b"))
    window.session.edit({"components": 4})
    QApplication.processEvents()
    assert grid.currentIndex().column() == grid.cells.headers.index("b") != before


def test_paste_and_delete_change_only_the_marked_cells(open_window):
    window = open_window("pca")
    window.session.use(table(a=[1, 5, 2], b=[3, 1, 4], c=[8, 6, 9]), pytest.fail)

    def cells():
        return [column.values.tolist() for column in window.session.own_data().columns]

    (grid := grid_of(window)).go_to_cell(0, 0)
    type_keys("99\t")
    press(window, "Ctrl+Z")  # which takes the selection from the cells, but not the cursor
    paste(window, "7")
    assert cells() == [[1, 5, 2], [7, 1, 4], [8, 6, 9]]
    grid.go_to_cell(1, 0)
    corner = grid.visualRect(grid.cells.index(2, 1)).center()
    held = Qt.KeyboardModifier.ControlModifier
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, held, corner)
    paste(window, "0")
    assert cells() == [[1, 0, 2], [7, 1, 0], [8, 6, 9]]
    grid.go_to_cell(0, grid.cells.headers.index("PC1"))
    paste(window, "41\t42")
    assert cells() == [[1, 0, 2], [7, 1, 0], [8, 6, 9]]
    assert "hold results" in window.page.sheet.status.text()


@pytest.mark.parametrize("key", ["\n", "\t"])
@pytest.mark.parametrize("place", [(6, 1), (6, 0), (7, 0), (3, 0)])
def test_an_edit_may_take_away_the_place_that_it_was_typed_in(open_window, key, place, qtlog):
    paste(window := open_window("kmeans"), EXERCISE)
    (grid := grid_of(window)).go_to_cell(*place)
    grid.cells.typed.connect(lambda: window.session.use(table(a=[1, 5], b=[3, 1]), pytest.fail))
    type_keys(["9", key])
    assert column(window, "a") == ["1", "5"] and grid.hasFocus() and not qtlog.records


def test_text_that_is_being_typed_does_not_enter_another_table(open_window):
    window = open_window("kmeans")
    window.session.use(first := table(a=[1, 5, 2], b=[3, 1, 4]), pytest.fail)
    window.session.use(table(a=[7, 8, 6], b=[3, 2, 9]), pytest.fail)
    (grid := grid_of(window)).go_to_cell(0, 1)
    type_keys("9")
    assert grid.is_typing
    window.session.undo()
    assert window.session.own_data() == first and not grid.is_typing


def test_closing_the_sheet_brings_back_the_lesson_that_it_displaced(open_window):
    window = open_window("kmeans", (1366, 768))
    shown = []
    for _ in range(2):
        press(window, "Ctrl+D")
        shown.append(set(window.workspace.sides_shown))
    assert shown == [{"controls", "data"}, {"controls", "lesson"}]


def test_the_keys_of_a_spreadsheet_move_the_cursor_and_not_the_run(open_window):
    window = open_window("kmeans")
    grid, step = grid_of(window), window.session.step
    grid.go_to_cell(0, 0)
    press(window, "PgDown")
    assert grid.currentIndex().row() > 10
    press(window, "Ctrl+End")
    assert (grid.currentIndex().row(), window.session.step) == (grid.cells.count - 1, step)
    press(window, "Shift+PgDown")
    assert window.session.step == step + 1


def test_other_data_takes_over_no_selection(open_window):
    window = open_window("kmeans")
    grid_of(window).go_to_cell(7, 0)
    wide = table(**{f"c{n}": np.arange(30.0) ** n % 17 for n in range(1, 7)})
    window.session.use(wide, pytest.fail)
    assert not len(window.workspace.view_state().selected)


def test_a_refusal_outlasts_new_results_but_not_the_next_edit(open_window):
    window = open_window("kmeans")
    grid_of(window).go_to_cell(0, 0)
    type_keys("abc\n")
    window.session.edit({"k": 4})
    assert "“abc” is not a number" in window.page.sheet.status.text()
    type_keys("1\n")
    assert "abc" not in window.page.sheet.status.text()


def test_a_date_or_an_identifier_has_no_thousands_separators(open_window, tmp_path):
    window = open_window("kmeans")
    rows = "".join(f"{20240301 + n},{100200 + 7 * n},{n * n},{n % 3}\n" for n in range(9))
    drop(window, written(tmp_path / "t.csv", f"date,id,a,b\n{rows}"))
    assert [grid_of(window).cells.cell(0, n).text for n in (0, 1)] == ["20240301", "100200"]
    banner, plots = window.center.message, window.page.plot_grid
    QTest.qWait(20)
    assert banner.isVisible() and banner.geometry().bottom() + 4 < plots.geometry().top()
