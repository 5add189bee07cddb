"""Runs experiments without a window."""

from dataclasses import replace
from itertools import islice

import numpy as np

from mlexplorer.core.editing import edited
from mlexplorer.core.engine import Engine, ViewState
from mlexplorer.core.results import plain
from mlexplorer.core.scene import END, Scene
from mlexplorer.data.default_roles import with_default_roles
from mlexplorer.data.table import Column, Table
from mlexplorer.topics import registry


def topic_of(scene):
    return registry.entry(scene.topic).topic()


def scene_of(topic_id, step=END, **edit):
    """The defaults with `edit` applied. Write lambda_ for lambda."""
    edit = {name.rstrip("_"): value for name, value in edit.items()}
    return edited(registry.entry(topic_id).topic(), Scene(topic_id), edit).at(step)


def reseeded(scene, seed):
    """For testing that what a preset or goal claims is typical."""
    return replace(scene, settings={**scene.settings, "seed": seed})


def solved(goal, seed):
    """What is shown once the goal's solution has been applied to its start."""
    scene = reseeded(goal.start, seed)
    for edit in goal.solution:
        scene = edited(topic_of(scene), scene, edit)
    return shown(scene)


def shown(scene, engine=None):
    return ViewState.of(
        topic_of(scene), scene, (engine or Engine()).compute(topic_of(scene), scene)
    )


def capped(scene, slices=40, engine=None):
    """The scene, or the step that it has reached after so many slices of work."""
    engine, topic = engine or Engine(), topic_of(scene)
    timeline = engine.timeline(topic, scene)
    step = timeline.opening(topic.resolve(scene).settings) if scene.step is None else scene.step
    reached = list(islice(timeline.approach(min(step, timeline.last)), slices))
    if len(reached) < slices:
        return shown(scene, engine)
    return ViewState.of(topic, scene, engine.result_at(topic, scene, timeline, reached[-1], 0.5))


def results_of(topic, showing):
    return plain(topic.parts[showing.settings.part].results(showing.settings, showing.result.frame))


def run(topic_id, step=END, **edit):
    """What `mlexplorer run --json` prints."""
    scene = scene_of(topic_id, step, **edit)
    return results_of(topic_of(scene), shown(scene))


def table(name="test.csv", **columns):
    """A table of numbers and, where a column holds strings, labels."""
    made = []
    for title, values in columns.items():
        if any(isinstance(value, str) for value in values):
            labels, indices = np.unique(values, return_inverse=True)
            made.append(Column(title, indices.astype(float), tuple(labels.tolist())))
        else:
            made.append(Column(title, np.array(values, dtype=float)))
    return Table(name=name, columns=with_default_roles(made))


def plot_of(scene, name):
    from mlexplorer.plotting.panels import panels_of

    showing = shown(scene)
    panels = panels_of(registry.entry(scene.topic).view()[showing.settings.part], showing.settings)
    return next(p for p in panels if p.name == name).plot(showing.settings, showing.result.frame)
