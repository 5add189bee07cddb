"""Large data: the window's answers, its longest stalls, and how cost grows."""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path
from timeit import timeit

import numpy as np
from PySide6.QtCore import Qt

from mlexplorer.core.scene import END, Scene
from mlexplorer.data.files import read_file
from mlexplorer.topics import registry
from tests.benchmarks import inputs
from tests.benchmarks.driving import key_on, longest_stall, settle, to_paint, window_on
from tests.benchmarks.latency import TRAINING, step_times
from tests.benchmarks.rows import at_most, timed
from tests.running import scene_of, shown, table


def cloud(count):
    x, y = inputs.blobs(count).T
    return table(x=x, y=y)


def large_rows():
    with window_on("overfitting") as window:
        for count, target in ((10_000, 33), (100_000, 100)):
            window.workspace.open_topic("overfitting")
            window.session.show(scene_of("overfitting", None, data=cloud(count)))
            settle(window)
            slider = window.page.controls.controls["degree"].slider
            times = [to_paint(window, key_on(slider, Qt.Key.Key_Left)) for _ in range(9)]
            yield at_most(f"degree change, {count:,} points", np.median(times), target)
            window.workspace.open_topic("kmeans")
            window.session.show(scene_of("kmeans", 5, data=cloud(count), k=5, start="random"))
            settle(window)
            yield at_most(f"k-means step, {count:,} points", np.median(step_times(window)), target)


def stall_rows(folder):
    novel = folder / "novel.txt"
    novel.write_text("\n\n".join(inputs.novel().documents), "utf-8")
    points = inputs.csv_file(folder / "points.csv", inputs.blobs(100_000))
    loads = [
        ("hog", inputs.photo(folder / "12 megapixels.jpg")),
        ("svd", folder / "12 megapixels.jpg"),
    ]
    loads += [(topic_id, novel) for topic_id in ("tfidf", "word2vec", "nmf")]
    loads += [
        (t, points)
        for t in ("overfitting", "kmeans", "dbscan", "gmm", "anomaly", "pca", "manifolds", "som")
    ]
    runs = {"20,000 fits": Scene("bias-variance", {"fits": 20_000})}
    runs["the sparsity table"] = registry.topic_of("ridge-lasso").presets["Sparsity table"]
    runs |= {f"training {t}": Scene(t, {"seed": 7}, END) for t in sorted(TRAINING)}
    with window_on("hog") as window:
        for name, scene in runs.items():
            window.workspace.open_topic(scene.topic)
            settle(window)
            yield at_most(
                f"stall: {name}", longest_stall(window, lambda s=scene: window.session.show(s)), 50
            )
        for topic_id, path in loads:
            window.workspace.open_topic(topic_id)
            window.session.show(Scene(topic_id))
            settle(window)
            stall = longest_stall(
                window, lambda path=path: window.controllers.loader.open_paths([path])
            )
            taken = window.session.view_state.settings.data.name == path.name
            yield at_most(f"stall: {path.name} in {topic_id}", stall, 50, sound=taken)


def reading_rows(folder):
    """A million rows of five columns, in the forms that programs write."""
    import pandas as pd

    rng = np.random.default_rng(0)
    numbers = pd.DataFrame(rng.normal(50, 20, (1_000_000, 5)), columns=[*"abcde"])
    short, places = numbers.round(3), rng.choice(["Zürich", "Genève", "Bern"], len(numbers))
    minutes = pd.date_range("2021-01-01", periods=len(numbers), freq="min")
    forms = {
        "whole numbers": (numbers.astype(int), {}),
        "three decimals": (short, {}),
        "all digits": (numbers, {}),
        "5% missing": (short.mask(rng.random(short.shape) < 0.05), {}),
        "a class": (short.assign(e=rng.choice(["red", "green"], len(numbers))), {}),
        "Excel’s UTF-8": (
            short.assign(e=places),
            {"lineterminator": "\r\n", "encoding": "utf-8-sig"},
        ),
        "different times": (short.assign(e=minutes), {"date_format": "%m/%d/%Y %H:%M"}),
        "different names": (short.assign(e=[f"Person {n}" for n in short.index]), {}),
    }
    for name, (frame, options) in forms.items():
        frame.to_csv(path := folder / "million.csv", index=False, **options)
        times = [
            [timeit(partial(read, path), number=1) for read in (read_file, pd.read_csv)]
            for _ in range(7)
        ]
        ours, theirs = np.median(times, axis=0)
        note = f"{ours:.2f} s against {theirs:.2f} s"
        yield at_most(f"reading 1,000,000 × 5, {name} / pandas", ours / theirs, 3, "×", note)


def growth_rows(folder):
    """Ten times the input may cost 15 times as much, for sorting and for leaving the cache."""

    def running(topic_id, make, step=END, **edit):
        return lambda size: lambda: shown(scene_of(topic_id, step, data=make(size), **edit))

    def reading(size):
        path = inputs.csv_file(folder / "rows.csv", inputs.blobs(size))
        return lambda: read_file(path)

    def texts(size):
        novel = inputs.made_up_novel(10 * size)
        return type(novel).of("text", novel.titles, novel.documents)

    jobs = {
        "reading a table": reading,
        "overfitting": running("overfitting", cloud),
        "kmeans, 10 half-steps": running("kmeans", cloud, 10, k=8, start="random"),
        "dbscan, a large ε": running("dbscan", cloud, eps=2),
        "gmm, 10 half-steps": running("gmm", cloud, 10, k=4),
        "pca": running("pca", cloud),
        "tfidf": running("tfidf", texts),
        "word2vec, one epoch": running("word2vec", texts, epochs=1, min_count=5),
    }
    for name, job in jobs.items():
        costs = []
        for size in (10_000, 100_000):
            took, _ = timed(work := job(size), 3)
            tracemalloc.start()
            work()
            costs.append((took, tracemalloc.get_traced_memory()[1] / 1e6))
            tracemalloc.stop()
        for what, unit, small, large in zip(("time", "memory"), ("ms", "MB"), *costs, strict=True):
            yield at_most(
                f"{what} at ten times the input: {name}",
                large / small,
                15,
                "×",
                f"{small:,.1f} to {large:,.1f} {unit}",
            )


def rows():
    with tempfile.TemporaryDirectory() as folder:
        yield from large_rows()
        yield from stall_rows(Path(folder))
        yield from reading_rows(Path(folder))
        yield from growth_rows(Path(folder))
