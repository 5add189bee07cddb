"""What a student types into a field, and the working that comes of it, can be read."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from mlexplorer.data.editing import typed_table
from tests.ui_driver import canvas, column_texts, control, press, type_into

POINTS = np.array([(1, 1), (1.5, 2), (3, 4), (5, 7), (3.5, 5), (4.5, 5), (3.5, 4.5)])
PAIRS = "(10, 60), (8, 30), (6.5, 175), (12, 105), (3, 20)"


@pytest.mark.parametrize(
    ("topic", "part", "name", "long", "short"),
    [
        ("kmeans", "steps", "start", PAIRS, "(1, 1)"),
        ("hog", "typed", "gradients", PAIRS, "(1, 1)"),
        ("tfidf", "weights", "query", "the red planet and the moons that go round it", "red"),
    ],
)
def test_a_text_that_overflows_is_shown_whole(open_window, topic, part, name, long, short):
    window = open_window(topic)
    window.session.edit({"part": part})
    entry = control(window, name).entry
    type_into(entry, long)
    QApplication.processEvents()
    assert entry.whole.isVisible() and entry.whole.text().split() == entry.text().split()
    assert entry.whole.height() >= entry.whole.heightForWidth(entry.whole.width())
    type_into(entry, short)
    assert not entry.whole.isVisible()


@pytest.mark.parametrize(
    ("topic", "name"),
    [("ista", "start"), ("gmm", "start_weights"), ("gmm", "start_covariances")],
)
def test_an_empty_start_shows_an_example_that_works(open_window, topic, name):
    window = open_window(topic)
    if topic == "gmm":
        type_into(control(window, "start").entry, "(1, 1), (-1, 0)")
    entry = control(window, name).entry
    example = entry.placeholderText().partition("or type ")[2]
    type_into(entry, example.replace("−", "-"))
    assert example and not window.session.problem
    window.session.edit({name: example})
    assert not window.session.problem


def test_a_short_exact_entry_of_a_matrix_is_not_rounded(open_window):
    window = open_window("svd")
    window.session.edit({"part": "table", "data": typed_table(POINTS, "xy")})
    assert column_texts(canvas(window, "gram").table, 2) == ["106.75", "140.25"]
    assert column_texts(canvas(window, "right").table, 2) == ["0.7947", "−0.607"]


def test_long_numbers_that_are_gone_push_no_column_out(open_window):
    window = open_window("gmm", (1366, 748))
    press(window, "Ctrl+D")
    window.session.edit({"data": typed_table(POINTS, "xy")})
    type_into(control(window, "start").entry, "(-1.234e-20, -1.234e-20), (5, 7)")
    type_into(control(window, "start_covariances").entry, "(1, -1.234e-9, -1.234e-9, 1), " * 2)
    QApplication.processEvents()
    table = canvas(window, "parameters").table
    assert table.horizontalScrollBar().isVisible()
    type_into(control(window, "start_covariances").entry, "1")
    type_into(control(window, "start").entry, "(1, 1), (5, 7)")
    QApplication.processEvents()
    assert not table.horizontalScrollBar().isVisible()
