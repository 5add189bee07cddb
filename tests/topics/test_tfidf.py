import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mlexplorer.app.opening.editors import DocumentEditor
from mlexplorer.data.texts import Texts
from mlexplorer.plotting.panels import arrange
from mlexplorer.topics import registry
from tests.contract.checks import ROOMS, paint
from tests.running import run, scene_of, shown, table
from tests.ui_driver import (
    canvas,
    click,
    control,
    drag_pixels,
    frame,
    press,
    settings,
    type_into,
    wheel,
)
from tests.window.helpers import back_to, dialog

PETS = Texts.from_text("the cat saw a cat\nthe dog saw a bone\nthe bird sang", "pets")


def test_a_term_in_every_document_weighs_nothing():
    assert {weights["the"] for weights in run("tfidf")["tfidf"].values()} == {0}


def test_a_single_document_says_why_all_weights_are_zero():
    showing = shown(scene_of("tfidf", data=Texts.from_text("just one line", "one")))
    assert not showing.result.frame.page.weights.any() and "log(1/1) = 0" in showing.notices[0]


@pytest.mark.parametrize(
    ("switches", "weight"),
    [
        ({"tf": "share"}, 2 / 5 * math.log(3)),
        ({"tf": "share", "stop_words": True}, 2 / 3 * math.log(3)),
        ({"tf": "log", "base": "2"}, 2 * math.log2(3)),
        ({"tf": "binary", "base": "10"}, math.log10(3)),
        ({"smooth": True}, 2 * (math.log(2) + 1)),
    ],
)
def test_each_switch_by_hand(switches, weight):
    assert run("tfidf", data=PETS, **switches)["tfidf"]["1"]["cat"] == pytest.approx(weight)


def test_a_tables_wordiest_column_is_the_documents():
    results = run("tfidf", data=table(kind=["a", "b"], review=["good soup", "cold soup"]))
    assert results["tfidf"]["2"] == {"cold": math.log(2), "soup": 0}


def test_clicking_a_cell_a_word_and_a_match(open_window):
    window = open_window("tfidf")
    heat = canvas(window, "product")
    drag_pixels(heat, heat.plot.marks[0].layout(heat.context).cell(0, 0, 8, 12).center())
    assert (frame(window).cell.term, frame(window).cell.times, settings(window).document) == (
        "the",
        6,
        9,
    )
    text = canvas(window, "document")
    drag_pixels(text, text.plot.marks[0].boxes(text.context)[0][1].center())
    assert frame(window).cell.term == "striker"
    assert "= ln(12 / 2) = 1.792" in window.page.lesson.arithmetic.lines.accessibleName()
    type_into(control(window, "query").entry, "Red planet")
    assert frame(window).matches[0].document == 2


def test_typed_documents_are_weighed_and_are_one_undo(open_window, qtbot):
    window = open_window("tfidf")
    click(window.page.controls.own_data.edit)
    editor = dialog(window, DocumentEditor)
    click(editor.add)
    qtbot.waitUntil(lambda: frame(window).document_count == 13)
    QTest.keyClicks(editor.text, "zebra zebra")
    click(editor.buttons["Done"])
    assert settings(window).data.documents[-1] == "zebra zebra"
    back_to(window)
    press(window, "Ctrl+Z")
    assert frame(window).document_count == 12


@pytest.mark.parametrize("screen", ROOMS)
def test_rankings_show_their_top_rows_whichever_row_is_chosen(qapp, screen):
    settings, (room, theme) = {"query": "a moon star", "smooth": True}, ROOMS[screen]
    last = shown(scene_of("tfidf", **settings)).result.frame.matches[-1].document + 1
    weakest = shown(scene_of("tfidf", document=last, **settings)).result.frame.top_terms[-1][0]
    showing = shown(scene_of("tfidf", document=last, term=weakest, **settings))
    s, found = showing.settings, showing.result.frame
    best = {"query": [match.title for match in found.matches], "terms": list(dict(found.top_terms))}
    places = arrange(registry.entry("tfidf").view()["weights"], s, room, theme)
    assert "query" in [panel.name for panel in places]
    for panel, place in places.items():
        written = {each.text for each in paint(panel.plot(s, found), place, theme).written}
        assert set(best.get(panel.name, [])[:2]) <= written


def test_a_term_adds_its_idf_squared_to_the_dot_product():
    found = shown(scene_of("tfidf", data=PETS, query="cat saw", document=1)).result.frame
    assert found.cosine_terms[0] == pytest.approx(2 * math.log(3) ** 2 + math.log(3 / 2) ** 2)


def test_each_row_of_a_table_gets_its_top_term_and_cosine():
    data = table(review=["good soup", "cold cold soup", "soup"])
    rows = shown(scene_of("tfidf", data=data, query="cold")).result.frame.rows
    assert rows.columns["top term"].tolist() == ["good", "cold", ""]
    assert rows.of_row(2) == {"words": 3, "top term": "cold", "cosine with the query": 1}


def test_every_word_of_a_long_document_can_be_scrolled_to_and_clicked(open_window):
    words = [a + b + c for a in "bd" for b in "aeioulrmnp" for c in "bcdfgklmnp"]
    window = open_window("tfidf", (1024, 768))
    window.session.edit({"data": Texts.from_text(" ".join(words) + "\n\nshort text", "long")})
    view, chosen = canvas(window, "document"), frame(window).cell.term

    def in_sight():
        passage = view.plot.marks[0]
        return {passage.words[n].text: box for n, box in passage.boxes(view.context)[0].items()}

    assert len(in_sight()) < 100
    for notches, end in (1, words[0]), (-1, words[-1]), (1, words[0]):
        seen = set(in_sight())
        for _ in range(30):
            wheel(view, view.context.area.center(), notches)
            seen |= set(in_sight())
        assert end in in_sight() and frame(window).cell.term == chosen
    assert seen == set(words)
    wheel(view, view.context.area.center(), -3)
    before = in_sight()
    drag_pixels(view, before[last := list(before)[-1]].center())
    assert frame(window).cell.term == last and in_sight() == before
    window.session.edit({"term": words[-2]})
    assert words[-2] in in_sight()
    window.session.edit({"term": words[159]})
    view.setFocus(Qt.FocusReason.TabFocusReason)
    view.focusNextPrevChild(True)
    for _ in range(2):
        QTest.keyClick(view, Qt.Key.Key_Right)
    assert frame(window).cell.term == words[160]
