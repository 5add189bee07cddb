"""Every topic's experiment keeps these promises."""

import json
from dataclasses import replace
from itertools import product

import pytest

from mlexplorer.core.checkpoint import packed, types_in, unpacked
from mlexplorer.core.editing import edited
from mlexplorer.core.engine import Engine
from mlexplorer.core.results import plain
from mlexplorer.core.scene import END, Change, Scene
from mlexplorer.core.settings import Effect
from mlexplorer.core.sources import Source
from mlexplorer.core.timeline import SteppedTimeline
from mlexplorer.data.table import Table
from mlexplorer.models import blocks
from mlexplorer.plotting.panels import panels_of
from mlexplorer.plotting.plot import looks_same
from mlexplorer.problem import Problem
from mlexplorer.topics import registry
from tests.contract.awkward import AWKWARD
from tests.contract.checks import assert_exports, assert_sound, part_scenes, showcase
from tests.running import capped, results_of, shown

pytestmark = pytest.mark.usefixtures("qapp")


def same(topic, first, second):
    outcomes = [(each.result.frame.caption, results_of(topic, each)) for each in (first, second)]
    return outcomes[0] == outcomes[1]


def test_defaults_and_presets_are_sound(entry, topic):
    assert len(topic.presets) >= 2
    for name, scene in showcase(topic).items():
        resolved, engine = topic.resolve(scene, strict=scene.settings), Engine()
        assert scene.settings.keys() <= resolved.values.keys(), f"{name} sets something unused"
        for step in (0, 1, scene.step):
            assert_sound(entry, capped(scene.at(step), engine=engine), f"{name}, step {step}")


def test_every_extreme_is_sound_or_refused_in_words(entry, topic):
    for start in part_scenes(topic).values():
        for name, parameter in topic.resolve(start).types.items():
            for value in () if name in ("part", "enlarged", "seed") else parameter.extremes():
                scene = edited(topic, start, {name: value, "step": END})
                try:
                    showing = capped(scene, slices=4)
                except Problem:
                    assert not isinstance(parameter, Source), f"the built-in {value} is refused"
                    continue
                assert_sound(entry, showing, f"{start.settings}, {name} = {value!s:.40}")


def test_degenerate_data_is_sound_or_refused_in_words(entry, topic, tmp_path):
    for part in topic.parts:
        accepted = tuple(parameter for s in topic.sources(part).values() for parameter in s.accepts)
        for data in (data for data in AWKWARD if isinstance(data, accepted)):
            try:
                scene = edited(topic, Scene(topic.id, {"part": part}), {"data": data})
                showing = capped(scene.at(END), slices=12)
            except Problem as problem:
                assert str(problem).endswith("."), problem
                continue
            assert_sound(entry, showing, f"{part}, {data.name}")
            assert_exports(entry, scene, showing, tmp_path)


def test_a_table_that_a_scene_takes_has_the_columns_that_it_reads(topic):
    for part, data in product(topic.parts, (data for data in AWKWARD if isinstance(data, Table))):
        try:
            scene = edited(topic, Scene(topic.id, {"part": part}), {"data": data})
        except Problem:
            continue
        assert topic.used_columns(topic.resolve(scene)) <= {column.name for column in data.columns}


def test_working_in_blocks_changes_no_result(topic, monkeypatch):
    """Default data fits in one block, so the blocks are made small."""
    for name, scene in part_scenes(topic).items():
        whole = results_of(topic, shown(scene.at(1)))
        with monkeypatch.context() as patch:
            patch.setattr(blocks, "_BLOCK_CELLS", 300)
            in_blocks = results_of(topic, shown(scene.at(1)))
        assert numbers_in(in_blocks) == pytest.approx(numbers_in(whole), 1e-4, 1e-6), name


def numbers_in(result):
    if isinstance(result, dict | list):
        values = result.values() if isinstance(result, dict) else result
        return [number for value in values for number in numbers_in(value)]
    return [result] if isinstance(result, int | float) else []


def test_going_back_equals_a_replay_with_the_same_seed(topic):
    for name, scene in part_scenes(topic).items():
        engine = Engine()
        shown(scene.at(5), engine)
        assert same(topic, shown(scene.at(2), engine), shown(scene.at(2))), name


def test_settings_that_only_redraw_need_no_new_run(topic):
    for start in part_scenes(topic).values():
        engine, start = Engine(), start.at(2)
        shown(start, engine)
        for name, parameter in topic.resolve(start).types.items():
            if topic.specs[name].effect is Effect.REDRAW and name != "enlarged":
                scene = edited(topic, start, {name: parameter.extremes()[-1]})
                assert same(topic, shown(scene, engine), shown(scene)), name


def test_a_run_that_is_made_longer_equals_one_that_was_long_from_the_start(topic):
    for start in part_scenes(topic).values():
        for name, parameter in topic.resolve(start).types.items():
            if topic.specs[name].effect is Effect.EXTEND:
                engine = Engine()
                short, long = (
                    edited(topic, start, {name: parameter.low + more}) for more in (2, 9)
                )
                steps = shown(short.at(END), engine).result.step + 2
                assert same(topic, shown(long.at(steps), engine), shown(long.at(steps))), name
                assert same(topic, shown(short.at(END), engine), shown(short.at(END))), name


def test_a_change_made_midway_leaves_the_past_alone(entry, topic):
    for start in part_scenes(topic).values():
        for name, parameter in topic.resolve(start).types.items():
            if topic.specs[name].effect is not Effect.CONTINUE:
                continue
            engine = Engine()
            if not shown(start.at(2), engine).result.carries_on:
                continue
            for value in parameter.extremes()[:2]:
                scene = edited(topic, start.at(2), {name: value}, at_step=2)
                later = shown(scene.at(4), engine)
                assert_sound(entry, later, f"{name} = {value!s:.40} from step 2")
                assert same(topic, later, shown(scene.at(4))), name
                if scene.changes:
                    assert same(topic, shown(scene.at(1), engine), shown(start.at(1))), name


def test_a_scene_survives_json(topic):
    for name, scene in showcase(topic).items():
        values = topic.resolve(scene).values
        saved = json.loads(json.dumps(plain([values, scene.changes]), allow_nan=False))
        again = replace(scene, settings=saved[0], changes=tuple(Change(*c) for c in saved[1]))
        assert topic.resolve(again, strict=values).values == values, name
        assert topic.resolve(again, END).values == topic.resolve(scene, END).values, name


def test_a_saved_state_carries_on_as_the_run_would_have(topic):
    for name, scene in part_scenes(topic).items():
        first, second, arrays = Engine(), Engine(), []
        timeline = first.timeline(topic, scene)
        if isinstance(timeline, SteppedTimeline):
            step = shown(scene.at(3), first).result.step
            tree = json.loads(json.dumps(packed(timeline.state(step), arrays)))
            state = unpacked(tree, arrays, types_in(timeline.state_type()))
            second.timeline(topic, scene).restore(step, state)
            for later in (scene.at(step), scene.at(step + 2)):
                assert same(topic, shown(later, second), shown(later, first)), name


def test_a_view_draws_a_frame_without_knowing_the_one_before(entry, topic):
    for name, scene in part_scenes(topic).items():
        engine = Engine()
        early = shown(scene.at(1), engine)
        panels = panels_of(entry.view()[early.settings.part], early.settings)
        before = [panel.plot(early.settings, early.result.frame) for panel in panels]
        shown(scene.at(4), engine)
        for panel, plot in zip(panels, before, strict=True):
            again = panel.plot(early.settings, shown(scene.at(1), engine).result.frame)
            assert looks_same(plot, again), f"{name}, {panel.name}"


def test_each_goal_is_unmet_at_its_start_and_met_by_its_solution(topic):
    assert len(topic.goals) >= 3 and any(goal.shows_failure for goal in topic.goals)
    for goal in topic.goals:
        scene, engine = goal.start, Engine()
        showing = shown(scene, engine)
        assert not goal.met(showing.settings, showing.result.frame), goal.task
        for edit in goal.solution:
            scene = edited(
                topic, scene, edit, showing.result.step if showing.result.carries_on else 0
            )
            showing = shown(scene, engine)
        assert goal.met(showing.settings, showing.result.frame), goal.task


def test_the_topics_suggested_for_a_kind_of_data_take_it(entry, topic):
    suggested = {parameter for parameter, ids in registry.SUGGESTED.items() if entry.id in ids}
    assert suggested <= set(topic.accepted_kinds())


def test_each_setting_explains_itself(topic):
    for name, spec in topic.specs.items():
        assert spec.label and spec.help.endswith("."), name
        assert set(spec.parts) <= topic.parts.keys() and set(spec.follows) <= topic.specs.keys()
