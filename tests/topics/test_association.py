import math
import re
from collections import Counter

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mlexplorer.app.opening.editors import BasketEditor
from mlexplorer.core.engine import Engine
from mlexplorer.data.baskets import Baskets
from mlexplorer.plotting.marks.bars import Bars
from mlexplorer.topics.association import TOPIC
from mlexplorer.topics.association.focus import Phase, Status
from tests.running import run, scene_of, shown
from tests.ui_driver import (
    canvas,
    click,
    click_cell,
    click_heading,
    control,
    drag,
    frame,
    settings,
    type_into,
)
from tests.window.helpers import dialog, drop, written


def caption(**edit):
    return shown(scene_of("association", **edit)).result.frame.caption


@pytest.mark.parametrize("support", [0.05, 0.15, 0.2, 0.45])
def test_the_lattice_shows_what_the_search_did_at_every_step(support):
    scene, engine = scene_of("association", min_support=support, max_length=5), Engine()
    for step in range(shown(scene, engine).result.last + 1):
        seen = shown(scene.at(step), engine).result.frame
        candidates, pruned, kept = seen.levels[-1]
        masks = seen.focus.level(seen.level)
        statuses = Counter(
            seen.focus.status(m, seen.min_count, seen.level, seen.phase) for m in masks
        )
        assert len(masks) - statuses[Status.UNSEEN] == candidates
        assert statuses[Status.PRUNED] == (0 if seen.phase is Phase.JOIN else pruned)
        assert statuses[Status.KEPT] == (
            len(kept) if seen.phase in (Phase.KEEP, Phase.RULES) else 0
        )


def test_tea_and_coffee_have_the_lesson_s_numbers():
    row = shown(TOPIC.presets["Tea → coffee misleads"]).result.frame.chosen
    rule = run("association")["rules"][row]
    assert (rule["if"], rule["then"]) == (["tea"], ["coffee"])
    assert (rule["confidence"], rule["lift"]) == pytest.approx((4 / 6, (4 / 6) / (17 / 20)))


@pytest.mark.parametrize(
    "edit",
    [
        {"min_support": 0.9, "min_confidence": 1},
        {"min_support": 0.5},
        {"min_support": 0.3, "min_confidence": 1},
    ],
)
def test_without_a_rule_it_names_thresholds_that_give_one(edit):
    advice = re.findall(r"minimum (\w+) to (\d\.\d+)", caption(**edit))
    assert advice and run("association", **edit)["rule_count"] == 0
    followed = edit | {f"min_{name}": float(value) for name, value in advice}
    assert run("association", **followed)["rule_count"] > 0


def test_baskets_without_a_pair_say_that_no_threshold_helps():
    assert "no basket holds two" in caption(data=Baskets.of("singles", [["a"], ["b"], ["a"]]))


@pytest.mark.parametrize(
    ("items", "longest", "limit"),
    [(2500, 2, "2,000,000 candidates"), (60, 3, "20,000 frequent"), (13, 12, "300,000 possible")],
)
def test_a_tiny_support_stops_at_a_stated_limit(items, longest, limit):
    data = Baskets.of("one big basket", [[f"item {n}" for n in range(items)]])
    edit = {"data": data, "min_support": 1e-9, "max_length": longest}
    (notice,), result = shown(scene_of("association", **edit)).notices, run("association", **edit)
    missing = int(re.fullmatch(rf".*{limit}.*sets of (\d+) items.*Raise the minimum.*", notice)[1])
    assert not result["complete"]
    assert result["itemset_count"] == sum(math.comb(items, n) for n in range(1, missing))


def test_dense_baskets_open_at_the_limit_and_a_higher_support_completes_them(open_window, tmp_path):
    held = np.random.default_rng(0).random((40, 55)) < 0.8
    lines = (",".join(f"item {n}" for n in np.flatnonzero(row)) for row in held)
    window = open_window("association")
    drop(window, written(tmp_path / "dense.csv", "\n".join(lines)))
    assert settings(window).data.name == "dense.csv" and not frame(window).complete
    assert "Raise the minimum support" in window.page.timeline.captions.notices.text()
    type_into(control(window, "min_support").entry, "0.7")
    assert frame(window).complete and len(frame(window).rules.left)


def test_typed_baskets_are_searched_and_one_undo_takes_them_back(open_window, qtbot):
    window = open_window("association")
    window.page.player.jump(window.page.player.last)
    click(window.page.controls.own_data.edit)
    editor = dialog(window, BasketEditor)
    assert len(editor.text.toPlainText().splitlines()) == 20
    editor.text.selectAll()
    for line in ('"salt, coarse", <b>oil', '"salt, coarse", <b>oil, <b>oil', "rice"):
        QTest.keyClicks(editor.text, line)
        QTest.keyClick(editor.text, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: settings(window).data.count == 3)
    assert set(settings(window).data.items) == {"salt, coarse", "<b>oil", "rice"}
    assert frame(window).rules.support.tolist() == pytest.approx([2 / 3, 2 / 3])
    editor.accept()
    window.session.undo()
    assert settings(window).data.count == 20 and not window.session.history.can_undo


def test_among_many_items_the_lattice_follows_the_chosen_rule():
    held = np.random.default_rng(0).random((300, 40)) < 0.15
    data = Baskets.of("shop", [[f"item {n:02}" for n in np.flatnonzero(row)] for row in held])
    seen = shown(scene_of("association", data=data, min_confidence=0.2, rule=5)).result.frame
    items = sum(seen.sides(5), ())
    assert (
        seen.focus.counts[seen.focus.mask(items)]
        == held[:, items].all(axis=1).sum()
        == seen.rules.both[5]
    )


def test_clicks_sort_the_rules_and_highlight_a_rule_s_or_an_itemset_s_baskets(open_window):
    window = open_window("association")
    window.page.player.jump(window.page.player.last)
    rules = canvas(window, "rules").table
    click_heading(rules, 2)
    assert settings(window).sort == "confidence"
    assert np.all(np.diff(frame(window).rules.confidence) <= 0)

    def highlighted():
        return [
            (m.at + 1).tolist() for m in canvas(window, "baskets").plot.marks if isinstance(m, Bars)
        ]

    click_cell(rules, 1)  # milk → coffee
    assert highlighted() == [[2, 5, 6, 8, 12, 15, 16, 17, 20], [13]]
    drag(window, "lattice", (0.95, 1.5))  # milk and tea
    assert highlighted() == [[8, 13, 16]]


@pytest.mark.parametrize("count", [12, 900])
def test_baskets_open_at_thresholds_that_give_rules(count):
    rng = np.random.default_rng(0)
    lists = [rng.choice(list("abcdefghijkl"), 2, replace=False) for _ in range(count)]
    assert run("association", data=Baskets.of("shop", lists))["rule_count"] > 0


@pytest.mark.parametrize(("typed", "count"), [("3", 3), ("2/9", 5), ("35%", 7), ("1", 20)])
def test_the_minimum_support_can_be_a_count_or_a_fraction(typed, count, open_window):
    window = open_window("association")
    type_into(control(window, "min_support").entry, typed)
    assert frame(window).min_count == count


def test_a_support_just_under_the_minimum_also_reads_lower():
    data = Baskets.of("shop", [["a", "b"]] * 2 + [["b"]] * 7)
    showing = shown(scene_of("association", data=data, min_support=0.2223, node=1))
    part = TOPIC.parts[showing.settings.part]
    lines = part.arithmetic(showing.settings, showing.result.frame).lines
    assert lines[-1] == ("0.2222 < 0.2223: infrequent",)
