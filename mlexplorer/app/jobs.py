"""The work that the window hands to the worker. Each job is a generator; see worker_process."""

from collections.abc import Callable, Iterator
from typing import Any

from mlexplorer.core.engine import Engine, Shot
from mlexplorer.core.scene import Scene
from mlexplorer.topics import registry

ENGINE = Engine()


def shots(scene: Scene) -> Iterator[Shot | None]:
    yield from ENGINE.shots(registry.entry(scene.topic).topic(), scene)


def call(function: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
    """Work that comes in one piece, such as reading a file."""
    yield function(*arguments)
