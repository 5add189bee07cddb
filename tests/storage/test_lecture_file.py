import contextlib
import errno
import io
import json
import os
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlexplorer.app.worker.jobs import save_lecture
from mlexplorer.core.editing import edited
from mlexplorer.core.lecture import Slide, Unrestored
from mlexplorer.plotting.plot import looks_same
from mlexplorer.problem import Problem
from mlexplorer.storage import lecture_file
from mlexplorer.storage.datasets import restored, stored
from mlexplorer.storage.lecture_file import read_lecture, write_lecture
from mlexplorer.topics.markov.experiment import Weather
from mlexplorer.topics.registry import topic_of
from tests.contract.awkward import AWKWARD
from tests.running import results_of, scene_of, shown, table

KEPT = Path(__file__).with_name("version-1") / "lecture.mlx"


def slide_of(scene, step=5):
    return Slide.of("A scene", topic_of(scene.topic), scene, step)


def rewritten(path, change, source=None):
    """Lets `change` edit lecture.json."""
    with zipfile.ZipFile(source or path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(index := json.loads(members["lecture.json"]))
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | {"lecture.json": json.dumps(index)}).items():
            archive.writestr(name, content)
    return path


@pytest.fixture
def path(tmp_path):
    list(save_lecture(path := tmp_path / "talk.mlx", [slide_of(scene_of("markov"))]))
    return path


@pytest.mark.parametrize("data", AWKWARD, ids=lambda data: data.name)
def test_each_kind_of_data_comes_back_whole(data):
    members = {}
    entry = json.loads(json.dumps(stored(data, members)))
    again = restored(entry, lambda name: b"".join(members[name]()))
    object.__setattr__(again, "token", data.token)
    assert looks_same(again, data)


def test_only_the_data_in_use_is_saved():
    scene = scene_of("overfitting").holding(table("private.csv", a=[1], b=[2]))
    assert slide_of(scene).scene.data == ()


def test_a_saved_step_is_shown_and_carried_on_without_a_replay(path, monkeypatch):
    scene, topic = read_lecture(path, topic_of)[0].scene, topic_of("markov")
    changed = edited(topic, scene, {"matrix": [[0.5, 0.5], [0.5, 0.5]]}, at_step=5).at(6)
    wanted = [shown(replace(each, checkpoints=())).result.frame for each in (scene, changed)]
    steps, advance = [], Weather.advance
    monkeypatch.setattr(Weather, "advance", lambda *a: steps.append(1) or advance(*a))
    assert looks_same([shown(each).result.frame for each in (scene, changed)], wanted)
    assert len(steps) == 1


def test_a_checkpoint_of_another_run_or_shape_is_ignored(path):
    scene = read_lecture(path, topic_of)[0].scene
    assert (
        shown(edited(topic_of("markov"), scene, {"start": 1})).result.frame.record.exact[0, 1] == 1
    )
    rewritten(path, lambda index: index["scenes"][0]["checkpoints"][0]["state"]["fields"].clear())
    assert looks_same(
        shown(read_lecture(path, topic_of)[0].scene).result.frame, shown(scene).result.frame
    )


def test_a_changed_scene_is_not_kept_with_its_old_checkpoint(path):
    scene = edited(topic_of("markov"), read_lecture(path, topic_of)[0].scene, {"start": 1})
    list(write_lecture(path, [slide_of(scene)]))
    assert shown(read_lecture(path, topic_of)[0].scene).result.frame.record.exact[0, 1] == 1


def test_a_scene_whose_run_fails_is_saved_all_the_same(path, monkeypatch):
    monkeypatch.setattr(Weather, "advance", lambda *arguments: 1 / 0)
    list(save_lecture(path, [slide_of(scene_of("markov"))] * 2))
    assert len(read_lecture(path, topic_of)) == 2


def test_refusals_are_plain(path, monkeypatch):
    whole = path.read_bytes()
    for change, cause in (
        (lambda index: index.update(version=3), "version 3.*Update"),
        (lambda index: index.update(scenes=[{}] * 1001), "1,001 scenes"),
        (lambda index: index.update(format="other"), "not a lecture"),
    ):
        with pytest.raises(Problem, match=cause):
            read_lecture(rewritten(path, change, io.BytesIO(whole)), topic_of)
    for content in (b"", whole[: len(whole) // 2], b"text"):
        path.write_bytes(content)
        with pytest.raises(Problem, match="damaged"):
            read_lecture(path, topic_of)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("lecture.json", bytes(lecture_file.MAX_BYTES + 1))
    with pytest.raises(Problem, match="200 MB"):
        read_lecture(path, topic_of)


def test_a_pickle_is_never_loaded(path):
    with zipfile.ZipFile(path, "a") as archive, archive.open("objects.npy", "w") as member:
        np.save(member, np.array([print], dtype=object), allow_pickle=True)
    rewritten(
        path, lambda i: i["scenes"][0]["checkpoints"][0]["arrays"][0].update(member="objects.npy")
    )
    assert isinstance(read_lecture(path, topic_of)[0].scene, Unrestored)


def test_a_full_disk_or_too_much_data_leaves_the_earlier_file(path, monkeypatch):
    whole, slides = path.read_bytes(), [slide_of(scene_of("hog"))]

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Problem, match="No space"):
        list(write_lecture(path, slides))
    monkeypatch.setattr(lecture_file, "MAX_BYTES", 100)
    with pytest.raises(Problem, match="over the limit"):
        list(write_lecture(path, slides))
    assert path.read_bytes() == whole and list(path.parent.iterdir()) == [path]


def test_a_save_that_is_killed_midway_leaves_the_earlier_file(path):
    whole = path.read_bytes()
    code = (
        "import os, pathlib, sys; from mlexplorer.storage.lecture_file import write_lecture;"
        "saving = write_lecture(pathlib.Path(sys.argv[1]), []); next(saving); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", code, path], check=False).returncode == 9
    assert path.read_bytes() == whole


def places_in(value):
    if isinstance(value, dict | list):
        for key, inner in list(value.items() if isinstance(value, dict) else enumerate(value))[:30]:
            yield value, key
            yield from places_in(inner)


@settings(max_examples=120)
@given(st.integers(0, 10**6), st.sampled_from([None, -1, 1e308, "x", [], [[]], {}, True, 10**30]))
def test_no_value_in_the_index_breaks_the_reader(tmp_path_factory, where, junk):
    def damage(index):
        places = list(places_in(index))
        container, key = places[where * 7919 % len(places)]
        container[key] = junk

    path = rewritten(tmp_path_factory.getbasetemp() / "damaged.mlx", damage, KEPT)
    with contextlib.suppress(Problem):
        slides = read_lecture(path, topic_of)
        assert sum(isinstance(slide.scene, Unrestored) for slide in slides) <= 1
        list(write_lecture(path, slides))
        assert len(read_lecture(path, topic_of)) == len(slides)


@given(st.integers(0, 10**6), st.integers(1, 255))
def test_no_flipped_byte_breaks_the_reader(tmp_path_factory, where, mask):
    content = bytearray(KEPT.read_bytes())
    content[where * 7919 % len(content)] ^= mask
    (path := tmp_path_factory.getbasetemp() / "flipped.mlx").write_bytes(content)
    with contextlib.suppress(Problem):
        assert len(read_lecture(path, topic_of)) == len(read_lecture(KEPT, topic_of))


def test_a_file_of_version_1_opens_whole():
    """Each note holds the numbers among its scene's results when it was saved."""
    slides = read_lecture(KEPT, topic_of)
    for slide in slides:
        then, now = (
            json.loads(slide.note),
            results_of(topic_of(slide.scene.topic), shown(slide.scene)),
        )
        for name, value in then.items():
            assert now[name] == pytest.approx(value), name
    kinds = {data.KIND for slide in slides for data in slide.scene.data}
    assert kinds == {"picture", "table", "points", "text", "baskets"}
