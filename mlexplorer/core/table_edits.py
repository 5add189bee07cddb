"""How an edit in the data sheet turns one scene into the next.

New data starts a topic afresh. An edited table keeps the settings, as far as they still apply.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from mlexplorer.core.editing import followers, place_for, without_settings
from mlexplorer.core.scene import Scene
from mlexplorer.core.settings import ResolvedSettings
from mlexplorer.core.sources import ColumnChoice, ColumnList
from mlexplorer.core.topic import Topic
from mlexplorer.data.roles import FEATURE_ROLES
from mlexplorer.data.table import Table
from mlexplorer.problem import Problem


def with_typed_table(topic: Topic, scene: Scene, table: Table) -> Scene:
    """Another table, which may still be blank. An exercise is followed from its first step."""
    part, source = place_for(topic, topic.part_of(scene), table)
    if len(table.names_in_role(*FEATURE_ROLES)) > 2:  # it goes where a file's table would
        part, source = place_for(topic, topic.part_of(scene), replace(table, is_typed=False))
    scene = without_settings(scene, followers(topic, {source}))
    fresh = replace(scene, settings={**scene.settings, "part": part}, changes=(), zooms={})
    return _in_use_or_draft(topic, fresh.at(0), table)


def with_edited_table(
    topic: Topic, scene: Scene, table: Table, renamed: Mapping[str, str]
) -> Scene:
    before = topic.resolve(scene)
    old, of_columns = before.settings.data, _column_settings(before)
    if scene.draft:
        return _in_use_or_draft(topic, scene, table)
    if not isinstance(old, Table):  # what only a table has is still at its default
        specs = {name: topic.specs[name] for name in before.values}
        unseen = [n for n, spec in specs.items() if spec.when and not spec.when(before.settings)]
        return _in_use_or_draft(topic, without_settings(scene, unseen), table)
    # A sample's defaults may be its own, and its copy keeps them.
    as_own = _values(topic, scene, old)
    kept = {n: v for n, v in before.values.items() if as_own.get(n, v) not in (v, Table.KIND)}
    settings = {**scene.settings, **kept}
    settings |= {n: _renamed(settings[n], renamed) for n in of_columns if n in settings}
    # A choice of columns gives way if the edit changes what would be chosen by default.
    bare = without_settings(scene, of_columns)
    earlier, later = _values(topic, bare, old), _values(topic, bare, table)
    outdated = [n for n in of_columns if _renamed(earlier.get(n, ""), renamed) != later.get(n, "")]
    scene = without_settings(replace(scene, settings=settings), outdated if later else ())
    return _in_use_or_draft(topic, scene, table)


def why_unusable(topic: Topic, scene: Scene, table: Table) -> str:
    """What the topic lacks in this table, or ""."""
    try:
        table.require_numeric(1)
        topic.used_columns(topic.resolve(_using(topic, scene, table)))
    except Problem as problem:
        return str(problem)
    return ""


def _in_use_or_draft(topic: Topic, scene: Scene, table: Table) -> Scene:
    if why_unusable(topic, scene, table):
        return replace(scene, draft=table)
    return _using(topic, scene, table)


def _using(topic: Topic, scene: Scene, table: Table) -> Scene:
    part, source = place_for(topic, topic.part_of(scene), table)
    settings = {**scene.settings, "part": part, source: table.KIND}
    return replace(scene.holding(table), settings=settings, draft=None)


def _values(topic: Topic, scene: Scene, table: Table) -> Mapping[str, Any]:
    with suppress(Problem):
        return topic.resolve(_using(topic, scene, table)).values
    return {}


def _column_settings(resolved: ResolvedSettings) -> list[str]:
    return [n for n, kind in resolved.types.items() if isinstance(kind, ColumnChoice | ColumnList)]


def _renamed(value: Any, renamed: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return renamed.get(value, value)
    return tuple(renamed.get(name, name) for name in value)
