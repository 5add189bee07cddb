"""The work that the window hands to the worker. Each job is a generator; see worker_process."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mlexplorer.core.desk import fetch_member
from mlexplorer.core.engine import Engine, Shot
from mlexplorer.core.lecture import Slide
from mlexplorer.core.lecture_entries import Restorer
from mlexplorer.core.lecture_file import read_lecture, write_lecture
from mlexplorer.core.scene import Checkpoint, Scene
from mlexplorer.topics.registry import topic_of

ENGINE = Engine()


def shots(scene: Scene) -> Iterator[Shot | None]:
    yield from ENGINE.shots(topic_of(scene.topic), scene)


def call(function: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
    """Work that comes in one piece, such as reading a file."""
    yield function(*arguments)


def checkpoint(scene: Scene) -> Iterator[Checkpoint | None]:
    yield from ENGINE.checkpoint(topic_of(scene.topic), scene)


def open_lecture(path: Path) -> Iterator[list[Slide]]:
    yield read_lecture(path, topic_of)


def open_draft(folder: Path, entries: Any) -> Iterator[list[Slide]]:
    yield list(map(Restorer(partial(fetch_member, folder), topic_of).slide, entries))


def save_lecture(path: Path, slides: Sequence[Slide]) -> Iterator[None]:
    """With a checkpoint of its own run at each stop, and no others."""
    engine, complete = Engine(), []
    for slide in slides:
        if isinstance(scene := slide.scene, Scene):
            kept = []
            with suppress(Exception):  # a run that fails says so when shown; it must still be saved
                for step in sorted({*slide.stops, scene.step or 0}):
                    for made in engine.checkpoint(topic_of(scene.topic), scene.at(step)):
                        kept += [made] if made else []
                        yield None
            slide = replace(slide, scene=replace(scene, checkpoints=tuple(kept)))
        complete.append(slide)
    yield from write_lecture(path, complete)
