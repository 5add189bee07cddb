"""Takes the open topic's data, or the coordinates that it computed, to another topic."""

from dataclasses import replace

from mlexplorer.app.workspace import Workspace
from mlexplorer.core.editing import edited
from mlexplorer.core.scene import Scene


def carry_data_to(workspace: Workspace, topic_id: str) -> None:
    values, old = workspace.session.resolved().values, workspace.session
    workspace.open_topic(topic_id)
    carried = {name: values[name] for name in old.topic.carried}
    workspace.session.show(Scene(topic_id, carried, data=old.scene.data))


def carry_coordinates_to(workspace: Workspace, topic_id: str) -> None:
    """The results, such as PCA scores, become the features. They are in one unit already."""
    if not ((sheet := workspace.session.sheet()) and sheet.results.coordinates):
        workspace.notices.say("There are no coordinates yet.")
        return
    table, values = sheet.on_coordinates(), workspace.session.resolved().values
    workspace.library.add_opened(table)
    workspace.open_topic(topic_id)
    topic, edit = workspace.session.topic, {"data": table, "standardize": False}
    scene = edited(topic, Scene(topic_id), edit)
    chosen = {name: values[name] for name in ("label", "names") if values.get(name)}
    kept = {name: value for name, value in chosen.items() if name in topic.specs}
    workspace.session.show(replace(scene, settings={**scene.settings, **kept}))
