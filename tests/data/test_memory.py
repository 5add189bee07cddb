"""What a table takes, measured against one matrix of its numbers or against its file."""

import pickle
import tracemalloc
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pytest

from mlexplorer.core.engine import Engine
from mlexplorer.core.history import History
from mlexplorer.core.scene import Scene
from mlexplorer.core.sheet import Sheet
from mlexplorer.data import editing
from mlexplorer.data.files import read_content
from mlexplorer.data.samples import sample
from mlexplorer.data.table import Column
from mlexplorer.data.texts import Texts
from mlexplorer.models import blocks
from mlexplorer.models.pca import principal_components
from mlexplorer.storage.datasets import identified, restored, stored
from tests.running import scene_of, shown, table, topic_of

DIGITS = np.random.default_rng(0).integers(0, 10, (40_000, 40))
MATRIX = 8 * DIGITS.size
TOPICS = "kmeans", "pca", "gmm", "ridge-lasso", "anomaly", "ista"


@pytest.fixture(autouse=True)
def small_is_large(monkeypatch):
    for name in "data.room.LARGE_CELLS", "topics.gmm.experiment.LARGE_CELLS":
        monkeypatch.setattr(f"mlexplorer.{name}", 1_000_000)
    monkeypatch.setattr("mlexplorer.data.reading.delimited._SLAB_CELLS", 100_000)
    monkeypatch.setattr("mlexplorer.data.reading.lines._BLOCK_BYTES", 100_000)
    monkeypatch.setattr(blocks, "_FACTORED_CELLS", 50_000)


@contextmanager
def measured():
    tracemalloc.start()
    try:
        yield (used := SimpleNamespace())
        used.kept, used.peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


def csv(rows):
    header = [f"c{n}" for n in range(len(rows[0]))]
    return "".join(",".join(map(str, row)) + "\n" for row in [header, *rows]).encode()


def read(content):
    return read_content(content, "t.csv", "table")


def of_digits(rows):
    return table(**{f"c{n}": column for n, column in enumerate(DIGITS[:rows].T)})


def test_short_cells_are_read_without_a_matrix_of_them():
    content = csv(DIGITS.tolist())
    read(csv([[1, 2], [3, 4]]))  # which loads the libraries
    with measured() as used:
        data = identified(read(content))
    assert used.peak < 1.5 * MATRIX and used.kept < MATRIX / 5
    assert np.array_equal(data.complete_rows(data.numeric_names).values, DIGITS)


@pytest.mark.parametrize("letter", "eé")
def test_different_texts_take_little_more_than_their_file(letter):
    rows = [[f"{letter}{20 * row + n:06x}" for n in range(20)] for row in range(2000)]
    content = csv(rows)
    sent = pickle.dumps(data := read(content), 5)
    with measured() as used:
        received = pickle.loads(sent)
    assert used.kept < 2 * len(content)  # a string for each takes ten times the file
    entry = stored(data, members := {})
    saved = restored(entry, lambda name: b"".join(members[name]()))
    for each in data, saved, received:
        assert [each.columns[-1].text(n) for n in range(2000)] == [row[-1] for row in rows]


def test_one_topic_after_another_holds_one_matrix():
    engine = Engine()

    def visit_all(data):
        for topic in TOPICS:
            scene = scene_of(topic, 1, data=data, **{"part": "table"} if topic == "pca" else {})
            assert Sheet.of(topic_of(scene), shown(scene, engine)).table == data

    visit_all(of_digits(3000))  # which loads the libraries
    data = of_digits(len(DIGITS))
    with measured() as used:
        visit_all(data)
    assert MATRIX < used.peak < 2.6 * MATRIX


@pytest.mark.parametrize(("between", "most"), [(" ", 50), ("\n", 110)], ids=["one", "many"])
@pytest.mark.parametrize("topic", ["tfidf", "word2vec"])
def test_a_text_takes_no_string_for_each_word_or_document(topic, between, most):
    """`most` is in bytes for each word."""

    def opened(count):
        text = between.join(f"w{n % 7} w{n % 11}" for n in range(count // 2))
        return shown(scene_of(topic, 0, data=Texts.from_text(text, "t.txt")), engine)

    engine = Engine()
    opened(1000)  # which loads the libraries
    with measured() as used:
        state = opened(200_000)
    assert state.settings.data.characters > 500_000 and used.peak < most * 200_000


def test_leaving_rows_out_copies_no_column():
    history = [of_digits(len(DIGITS))]
    with measured() as used:
        history += (editing.with_rows_left_out(history[-1], np.array([n])) for n in range(5))
    assert used.kept < MATRIX / 20
    assert history[-1].complete_rows(["c0"]).numbers[0] == 6


@pytest.mark.parametrize("odd", [255, 256, -1, -0.0, np.nan, 0.5, 0.1, 40_001, 2**24 + 1, 1e50])
def test_a_column_gives_back_every_bit(odd):
    values = np.append(np.arange(200.0), odd)
    assert Column("x", values).values.tobytes() == values.tobytes()


def test_slabs_of_different_types_read_as_one(monkeypatch):
    rows = [[n, n, n, f"w{n % 3}"] for n in range(3000)]
    rows[-1], rows[1500] = [0.1, "$5", "many", ""], ["", 2**40, 7, "W1"]
    whole = read(csv(rows))
    monkeypatch.setattr("mlexplorer.data.reading.delimited._SLAB_CELLS", 400)
    monkeypatch.setattr("mlexplorer.data.reading.lines._BLOCK_BYTES", 997)
    assert identified(read(csv(rows))) == identified(whole)
    assert whole.columns[1].values[[1500, -1]].tolist() == [2**40, 5]


@pytest.mark.parametrize("end", [b",\n", b"\n\n"])
def test_many_trailing_separators_or_empty_lines_change_nothing(end):
    header, rows = csv(DIGITS[:12_000, :3].tolist()).split(b"\n", 1)
    data = read(header + b"\n" + rows.replace(b"\n", end))
    assert np.array_equal(data.complete_rows(data.numeric_names).values, DIGITS[:12_000, :3])
    assert not data.notices


def test_components_in_blocks_keep_the_digits_of_small_variances():
    rows = np.random.default_rng(1).normal(size=(60_000, 3)) * [1, 1e-4, 1e-9]
    rows = rows @ np.linalg.qr(DIGITS[:3, :3])[0]
    singular = np.linalg.svd(rows - rows.mean(axis=0), compute_uv=False)
    np.testing.assert_allclose(principal_components(rows).variances, singular**2 / len(rows), 1e-5)


def test_the_undo_history_lets_the_oldest_edits_of_large_data_go(monkeypatch):
    column = np.random.default_rng(0).normal(size=10_000)
    monkeypatch.setattr("mlexplorer.core.history.MOST_BYTES", 5.5 * column.nbytes)
    history, data = History(), table(**{f"c{n}": column + n for n in range(30)})
    for n in range(20):
        history.record(Scene("kmeans", {"k": n}, data=(data,)))
        data = editing.with_cells(data, np.array([n]), [0], [["1"]])
    undone = []
    while history.can_undo:
        undone.append(history.undo(Scene("kmeans")).scene.settings["k"])
    assert undone == [19, 18, 17, 16, 15, 14]


def test_each_kind_of_data_knows_about_what_it_takes():
    words = " ".join(f"w{n}" for n in range(100_000))
    for text in words, words.replace(" ", "\n"):
        assert 1 <= sum(Texts.from_text(text, "t").footprint.values()) / len(words) < 4
    assert sum(sample("camera.png").footprint.values()) == pytest.approx(4 * 512**2, rel=0.01)
