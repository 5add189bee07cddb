import numpy as np
import pytest

from mlexplorer.core.scene import END
from mlexplorer.data.texts import Texts
from mlexplorer.models import word2vec
from mlexplorer.plotting.listing_view import ListingView
from mlexplorer.problem import Problem
from mlexplorer.topics.word2vec import TOPIC
from tests.running import run, scene_of, shown, solved
from tests.ui_driver import canvas, drag, frame, settings


@pytest.mark.parametrize("model", ["skip-gram", "cbow"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_neighbors_and_the_analogy_emerge(model, seed):
    results = run("word2vec", model=model, seed=seed)
    assert next(iter(results["analogy"])) == "queen"
    assert set(list(results["nearest"])[:2]) <= {"queen", "prince", "man"}


def test_words_used_alike_meet_under_negative_sampling():
    rng = np.random.default_rng(0)
    groups = rng.integers(0, 30, (6000, 1))
    text = "\n".join(" ".join(f"g{g}w{n}" for n in rng.integers(0, 20, 6)) for (g,) in groups)
    results = run("word2vec", data=Texts.from_text(text, "groups"), epochs=3, word="g7w1")
    assert results["vocabulary_size"] == 600
    assert all(word.startswith("g7w") for word in results["nearest"])


def test_pairs_stay_inside_sentences_and_rare_words_go_first():
    data = Texts.from_text("Mr. Fox ran. Fox hid here. Fox ran.", "fox")
    results = run("word2vec", data=data, window=1, epochs=0, model="cbow")
    assert results["pairs"][:4] == [
        [["fox"], "mr"],
        [["mr", "ran"], "fox"],
        [["fox"], "ran"],
        [["hid"], "fox"],
    ]
    results = run("word2vec", data=data, window=1, epochs=0, min_count=2)
    assert (results["tokens"], results["pair_count"]) == (8, 4)
    with pytest.raises(Problem, match="Lower the minimum count"):
        run("word2vec", data=data, min_count=3)


def test_one_update_raises_the_labels_probability_as_its_formula_says():
    update = shown(scene_of("word2vec", 15, part="update")).result.frame
    (before, after), u, h = update.predictions[:, 0], update.u[:, 0], update.h[0]
    assert after > before == pytest.approx(np.exp(update.score) / update.total)
    assert u[1] == pytest.approx(u[0] - 0.5 * (before - 1) * h)


def test_too_large_a_rate_is_called_diverged():
    assert "diverged" in shown(scene_of("word2vec", learning_rate=2)).result.frame.caption


def test_clicking_a_word_on_the_map(open_window):
    window = open_window("word2vec")
    around = frame(window).around
    drag(window, "map", around.places[around.mapped.index("dog")])
    assert settings(window).word == "dog" and frame(window).around.nearest[0][0] in ("cat", "puppy")


FOX = "the quick brown fox jumped over the lazy dog"


def test_a_short_text_has_every_word_in_its_cooccurrence_matrix():
    words, data = FOX.split(), Texts.from_text(FOX, "fox")
    found = shown(scene_of("word2vec", len(words), part="pairs", data=data)).result.frame
    assert found.rows == found.columns and set(found.rows) == set(words)
    expected = np.zeros((8, 8))
    for i, j in np.ndindex(len(words), len(words)):
        expected[found.rows.index(words[i]), found.rows.index(words[j])] += 0 < abs(i - j) <= 2
    np.testing.assert_array_equal(found.table, expected)


def test_a_short_text_has_every_word_on_its_map():
    found = shown(scene_of("word2vec", 1, data=Texts.from_text(f"{FOX} of a barn", "fox")))
    assert set(found.result.frame.around.mapped) == {*FOX.split(), "of", "a", "barn"}


@pytest.mark.parametrize(("model", "count"), [("skip-gram", 30), ("cbow", 9)])
def test_all_pairs_of_the_sentence_are_listed_at_any_step(model, count):
    data = Texts.from_text(f"{FOX}. It slept.", "fox")
    found = shown(scene_of("word2vec", 3, part="pairs", data=data, model=model)).result.frame
    assert len(found.pairs) == count
    now = [pair[1:] for pair in found.pairs if pair.step == 3]
    skip_gram = [("brown", word) for word in ("the", "quick", "fox", "jumped")]
    assert now == (skip_gram if model == "skip-gram" else [("the quick fox jumped", "brown")])


def test_cbows_mean_moves_by_one_nth_of_its_gradient():
    v, u = np.random.default_rng(0).normal(size=(2, 5, 3))
    pair = word2vec.Examples(np.array([[0, 1, 2, 3]]), np.array([4]))
    h = word2vec.hidden(v, pair.inputs)
    moved = word2vec.hidden(word2vec.descend(v, u, [pair], 0.5)[0], pair.inputs)
    gradient = word2vec.softmax_gradient(h, u, pair.labels).by_hidden
    assert moved - h == pytest.approx(-0.5 * gradient / 4)


@pytest.mark.parametrize("seed", [2, 3, 4])
@pytest.mark.parametrize("goal", TOPIC.goals[:2], ids=["kitten", "narrow"])
def test_the_training_goals_hold_for_other_seeds(goal, seed):
    showing = solved(goal, seed)
    assert goal.met(showing.settings, showing.result.frame)


def test_no_scroll_bar_covers_the_cosines_when_their_table_shrinks(open_window, qtbot):
    window = open_window("word2vec", (1366, 748))
    window.workspace.player.pause()
    for height in range(760, 720, -4):
        window.resize(1366, height)
        window.workspace.toggle_pin()
        qtbot.wait(20)
        for table in window.findChildren(ListingView):
            assert not table.horizontalScrollBar().isVisible(), height


def test_a_table_that_is_scrolled_down_can_lose_its_rows(open_window):
    window = open_window("word2vec")
    long = Texts.from_text("red fish and blue fish " * 8, "long")
    window.session.edit({"part": "pairs", "data": long, "window": 3, "step": END})
    table = canvas(window, "pairs").table
    assert table.rowAt(0) > 6
    window.session.edit({"data": Texts.from_text("one small fish", "short"), "step": END})
    assert table.cells.count == 6 and table.rowAt(0) == 0


def test_each_column_of_the_matrix_is_named_on_a_small_screen(open_window):
    window = open_window("word2vec", (1024, 768))
    window.session.edit({"part": "pairs"})
    view = canvas(window, "company")
    view.grab()
    assert {each.text for each in view.figure.axes[1].written} >= set(frame(window).columns)
