"""What the commands do with their parsed options."""

import errno
import json
import shlex
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from mlexplorer.app.exporting.rows import write_rows
from mlexplorer.app.qt_start import start_qt
from mlexplorer.app.worker.jobs import ENGINE
from mlexplorer.core.editing import edited
from mlexplorer.core.engine import ViewState
from mlexplorer.core.lecture import Unrestored
from mlexplorer.core.parameters import Choice, Int, RawText
from mlexplorer.core.results import json_pieces, plain, readable
from mlexplorer.core.scene import END, Scene
from mlexplorer.core.settings import checked, unknown
from mlexplorer.core.sheet import Sheet
from mlexplorer.core.topic import TopicEntry
from mlexplorer.data.files import read_files
from mlexplorer.data.layout import Layout
from mlexplorer.problem import Problem
from mlexplorer.storage.atomic import write_atomically
from mlexplorer.storage.lecture_file import is_lecture, read_lecture
from mlexplorer.topics import registry


def topics(options: Namespace) -> None:
    for problem in registry.PLUGIN_PROBLEMS:
        _notice(problem)
    entries = [registry.entry(options.topic)] if options.topic else registry.ENTRIES
    if options.json:
        _print(json.dumps([_description(entry) for entry in entries]))
    elif options.topic:
        _print_description(_description(entries[0]))
    else:
        for chapter, members in registry.chapters().items():
            _print(chapter, *(f"  {entry.id:<17}{entry.title}" for entry in members), sep="\n")
        _print("\nmlexplorer topics TOPIC lists a topic's settings and presets.")


def run(options: Namespace) -> None:
    scene = _scene(options).at(END if options.step is None else options.step)
    view_state = _view_state(scene, options)
    settings, frame = view_state.settings, view_state.result.frame
    part = registry.entry(scene.topic).topic().parts[settings.part]
    results = part.results(settings, frame)
    if options.json:
        for piece in json_pieces(results):
            _print(piece, end="")
        _print()
    else:
        _print(frame.caption, readable(results), sep="\n")


def export(options: Namespace) -> None:
    start_qt(needs_display=False)
    from PySide6.QtCore import QSize

    from mlexplorer.app.appearance import Appearance
    from mlexplorer.app.exporting import devices, writing
    from mlexplorer.app.exporting.plots_picture import PictureStyle
    from mlexplorer.plotting.panels import panels_of

    style = PictureStyle(options.slide, not options.no_caption)
    is_handout = is_lecture(path := Path(options.topic))
    if options.notes and not is_handout:
        raise Problem("--notes only applies to a lecture.")
    if style != PictureStyle() and (is_handout or options.window):
        raise Problem("--slide and --no-caption apply to plots, not to a lecture or --window.")
    if is_handout:
        writing.require_not_data(options.out, [path])
        slides = read_lecture(path, registry.topic_of)
        list(writing.write_handout(options.out, path.stem, slides, options.notes))
        for slide in slides:
            if isinstance(slide.scene, Unrestored):
                _notice(f"“{slide.title}” cannot be shown. {slide.scene.reason}")
        return
    writing.require_not_data(options.out, options.data)
    if options.rows:
        writing.require_ending(options.out, [".csv"], " for --rows")
        _export_rows(options)
        return
    endings = tuple(devices.STILLS) if options.window else writing.ENDINGS
    ending = writing.require_ending(options.out, endings, " for --window" * options.window)
    scene = _scene(options)
    scene = scene if options.step is None else scene.at(options.step)
    view_state = _view_state(scene, options)
    layout = registry.entry(scene.topic).view()[view_state.settings.part]
    names = [panel.name for panel in panels_of(layout, view_state.settings)]
    if view_state.settings.enlarged not in ("", *names):
        raise unknown("plot", view_state.settings.enlarged, names)
    size = QSize(*options.size or ((1280, 720) if ending == ".gif" else (1920, 1080)))
    look = (
        Appearance(options.theme).for_presenting() if options.present else Appearance(options.theme)
    )
    if options.window:
        from mlexplorer.app.shell.snapshot import window_file

        write_atomically(options.out, window_file(scene, size, look, ending))
    else:
        until = END if options.step is None else options.step
        work = scene, view_state, size, look.theme(size), until
        list(writing.write_scene(options.out, *work, style=style))


def _export_rows(options: Namespace) -> None:
    scene = _scene(options).at(END if options.step is None else options.step)
    sheet = Sheet.of(registry.topic_of(scene.topic), _view_state(scene, options))
    if sheet is None:
        raise Problem("--rows needs a table or points, and this scene has neither.")
    if not sheet.results.columns:
        _notice("This scene has no results for single rows, so the table is written alone.")
    list(write_rows(options.out, sheet))


def worksheet(options: Namespace) -> None:
    start_qt(needs_display=False)
    from mlexplorer.app.exporting.worksheet import MOST_VARIANTS, write_worksheet

    variants = checked("--variants", Int(1, MOST_VARIANTS), options.variants)
    list(write_worksheet(options.out, options.topics, variants, options.seed))


def desktop(options: Namespace) -> None:
    from mlexplorer.app import desktop_entry

    if sys.platform != "linux":
        raise Problem("`mlexplorer desktop` is for Linux. On Windows, the installer does this.")
    if options.remove:
        desktop_entry.remove()
        _print("mlexplorer is no longer in the applications menu.")
    else:
        desktop_entry.add()
        _print("mlexplorer is now in the applications menu, and opens .mlecture files.")


def _scene(options: Namespace) -> Scene:
    topic = registry.entry(options.topic).topic()
    scene = Scene(topic.id)
    if options.preset:
        names = Choice({name: name for name in topic.presets})
        scene = topic.presets[checked("The preset", names, options.preset)]
    edit: dict[str, Any] = {name: RawText(value) for name, value in options.set}
    for name in edit.keys() - topic.specs.keys():
        raise unknown("setting", name, topic.specs)
    data = {}
    if options.data:
        part = edit.get("part", topic.part_of(scene))
        layout = Layout(
            options.separator,
            options.decimal,
            options.header,
            options.baskets,
            options.sheet,
            options.encoding,
            tuple(options.missing),
        )
        data = {"data": read_files(options.data, topic.accepted_kinds(part), layout)}
    scene = edited(topic, scene, edit | data)
    for name in edit:
        if not topic.specs[name].applies_to(topic.part_of(scene)):
            _notice(f"{name} only applies with --set part={topic.specs[name].parts[0]}.")
    return scene


def _view_state(scene: Scene, options: Namespace) -> ViewState:
    topic = registry.entry(scene.topic).topic()
    view_state = ViewState.of(topic, scene, ENGINE.compute(topic, scene))
    if options.step is not None and options.step > view_state.result.last:
        _notice(f"The run ends at step {view_state.result.last}, so that step is used.")
    data = view_state.settings.data
    inputs = topic.used_columns(topic.resolve(scene)) - {getattr(view_state.settings, "label", "")}
    of_columns = data.private_notices(inputs) if data and options.data else ()
    if data and data.layout.suspected:
        codes = " ".join(
            shlex.quote(f"--missing={n}={code:g}") for n, code in data.layout.suspected[:4]
        )
        of_columns += (f"To treat such a value as missing, add {codes}",)
    for notice in dict.fromkeys((*of_columns, *view_state.notices)):
        _notice(notice)
    return view_state


def _print(*lines: object, sep: str = " ", end: str = "\n") -> None:
    try:
        print(*lines, sep=sep, end=end, flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # which is what a closed pipe gives on Windows
            raise BrokenPipeError from error
        raise


def _notice(text: str) -> None:
    print(text, file=sys.stderr)


def _description(entry: TopicEntry) -> dict[str, Any]:
    topic = entry.topic()
    by_part = [topic.resolve(Scene(topic.id, {"part": part})) for part in topic.parts]
    settings = []
    for name, spec in topic.specs.items():
        resolved = next(resolved for resolved in by_part if name in resolved.values)
        about = {"name": name, "label": spec.label, "help": spec.help}
        scope = {"parts": spec.parts or list(topic.parts), "effect": spec.effect.value}
        settings.append(
            about | resolved.types[name].describe() | {"default": resolved.values[name]} | scope
        )
    heading = {"id": entry.id, "title": entry.title, "chapter": entry.chapter}
    return plain(heading | {"settings": settings, "presets": list(topic.presets)})


def _print_description(topic: dict[str, Any]) -> None:
    _print(f"{topic['id']}: {topic['title']} ({topic['chapter']})\n\nSettings")
    for setting in topic["settings"]:
        allowed = setting["type"]
        if "choices" in setting:
            allowed = " | ".join(map(str, setting["choices"])) or "a column of the table"
        elif setting["type"] in ("number", "integer"):
            allowed += f" from {setting['min']} to {setting['max']}"
        default = json.dumps(setting["default"], ensure_ascii=False)
        default = default if len(default) <= 60 else default[:59] + "…"
        _print(f"  {setting['name']} = {default}  ({allowed})\n      {setting['help']}")
    _print("\nPresets", *topic["presets"], sep="\n  ")
