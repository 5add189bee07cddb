"""The tables among the plots scroll, sort, copy and select."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from mlexplorer.core.cell_text import for_spreadsheet, sort_key
from mlexplorer.core.wording import number
from tests.running import table
from tests.ui_driver import canvas, click_cell, click_heading, column_texts, press, settings, wheel


def test_written_numbers_sort_and_copy_as_numbers():
    values = [-2.5e9, -12345, -1, -1e-7, 0, 1e-9, 3e-7, 0.5, 9, 10, 12345, 1e8]
    texts = [number(value) for value in values]
    assert sorted(sorted(texts), key=lambda text: sort_key(text, False)) == texts
    assert [float(for_spreadsheet(text)) for text in texts] == pytest.approx(values)


def test_a_listing_scrolls_without_changing_the_scene(open_window):
    window = open_window("anomaly")
    ranking, scene = canvas(window, "ranking").table, window.session.scene
    wheel(ranking, QPoint(20, 20), -5)
    assert ranking.rowAt(0) > 0 and window.session.scene is scene


def test_a_sorted_listing_chooses_and_selects_the_row_that_is_clicked(open_window):
    window = open_window("anomaly")
    ranking = canvas(window, "ranking").table
    click_heading(ranking, 0)
    assert column_texts(ranking, 0)[:11] == [str(n) for n in range(1, 12)]
    click_cell(ranking, 2)
    assert settings(window).point == 3 and window.workspace.view_state().selected.tolist() == [3]
    QTest.keyClick(ranking, Qt.Key.Key_Down)
    assert settings(window).point == 4
    window.workspace.selection.select([200])
    assert 199 in ranking.lines_in_sight()


def test_cells_are_sorted_by_their_numbers_and_stay_sorted(open_window):
    window = open_window("kmeans")
    window.session.edit({"k": 7})
    sizes = canvas(window, "sizes").table
    click_heading(sizes, 2)
    click_heading(sizes, 2)
    window.session.edit({"k": 10, "count": 1000})
    counts = list(map(int, column_texts(sizes, 2)))
    assert counts == sorted(counts, reverse=True) and counts[0] >= 100 > counts[-1]


def test_copied_text_is_no_formula(open_window):
    window = open_window("anomaly")
    data = table(city=["=1+1", *"qrstu"], a=[40, 1, 2, 1.5, 3, 1.2], b=[1] * 6)
    window.session.edit({"data": data, "names": "city"})
    ranking = canvas(window, "ranking").table
    ranking.setFocus()
    click_cell(ranking, 0)
    press(window, "Ctrl+C")
    assert QGuiApplication.clipboard().text().split("\t")[:2] == ["1", "'=1+1"]
    ranking.copy(whole=True)
    lines = QGuiApplication.clipboard().text().splitlines()
    assert lines[0] == "point\tname\tflagged\tscore" and len(lines) == 7


def test_the_undo_history_holds_no_widget(open_window):
    window = open_window("anomaly")
    for view in window.page.plot_grid.views.values():
        if view.table:
            click_cell(view.table, 2, 0)
    history = window.session.history
    assert history.can_undo and not any(isinstance(v, QWidget) for v in vars(history).values())
