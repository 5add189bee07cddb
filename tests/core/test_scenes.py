"""Numbers in words, edits, checkpoints and undo."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlexplorer.core import timeline
from mlexplorer.core.editing import edited
from mlexplorer.core.engine import Engine
from mlexplorer.core.history import History
from mlexplorer.core.scene import END, Scene
from mlexplorer.core.wording import number
from mlexplorer.plotting.plot import looks_same
from mlexplorer.problem import Problem
from mlexplorer.topics import registry
from mlexplorer.widgets.controls import typed_number
from mlexplorer.widgets.formula import typeset, typeset_anew
from tests.running import scene_of, shown

MARKOV = registry.topic_of("markov")
EVEN = {"matrix": [[0.5, 0.5], [0.5, 0.5]]}


@given(st.floats(-1e30, 1e30).filter(lambda value: value == 0 or abs(value) > 1e-30))
def test_a_number_as_shown_can_be_typed_back(value):
    assert float(typed_number(number(value, 4))) == pytest.approx(value, rel=5.01e-4, abs=0)


def test_a_change_midway_drops_the_future_it_replaces():
    scene = edited(MARKOV, Scene("markov"), EVEN, at_step=8)
    scene = edited(MARKOV, scene, {"matrix": [[1, 0], [0, 1]]}, at_step=3)
    assert [change.step for change in scene.changes] == [3] and scene.step == 3


def test_a_moved_range_pulls_a_setting_along_and_a_bad_value_is_refused():
    scene = scene_of("markov", matrix=[[1, 0, 0], [0, 1, 0], [0, 0, 1]], start=2)
    assert MARKOV.resolve(edited(MARKOV, scene, EVEN)).settings.start == 0
    with pytest.raises(Problem, match="start must be"):
        edited(MARKOV, scene, {"start": 3})


def test_thinned_history_stays_bounded_and_replays_the_same(monkeypatch):
    scene = scene_of("markov", days=300)
    wanted = shown(scene.at(123)).result.frame
    monkeypatch.setattr(timeline, "HISTORY_BYTES", 200_000)
    shown(scene.at(END), engine := Engine())
    assert engine.timeline(MARKOV, scene)._bytes <= 200_000
    assert looks_same(shown(scene.at(123), engine).result.frame, wanted)


def test_a_new_edit_forgets_what_was_undone():
    history, scenes = History(), [replace(Scene("markov"), step=n) for n in range(3)]
    history.record(scenes[0])
    assert history.undo(scenes[1]).scene == scenes[0] and history.can_redo
    history.record(scenes[0])
    assert not history.can_redo


def test_a_shipped_formula_is_what_ziamath_sets():
    assert typeset("g_x") == typeset_anew("g_x", False)


def test_a_sign_is_set_closer_than_a_subtraction_and_text_stays_as_typed():
    def width(tex):
        return typeset_anew(tex, False).width

    assert width("a = -b") < width("a = b") + 0.8 < width("a - b = b") - width("b")
    assert width(r"\text{a = -b}") == pytest.approx(width(r"\text{a - =b}"), abs=0.05)
