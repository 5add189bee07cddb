"""Typesets every formula into assets/formulas.zip: python -m tools.formulas.

A formula that is missing there still works. It costs a pause when it is first shown.
"""

import ast
import json
import re
import zipfile
from dataclasses import astuple
from pathlib import Path

import mlexplorer
from mlexplorer.assets import asset
from mlexplorer.core.lesson import parse_prose
from mlexplorer.core.parameters import Bool, Choice
from mlexplorer.core.scene import Scene
from mlexplorer.core.slide_markdown import html_of
from mlexplorer.core.teaching import Tex
from mlexplorer.topics import registry
from mlexplorer.widgets.formula import READY, stored_name, typeset_anew
from tools import lectures

_MOST_NUMBERED = 12  # centroids, components and the like, which formulas name by an index


def all_formulas():
    """Each (LaTeX, whether it is displayed) of the lessons and lectures, and of each Tex(…)."""
    found = lecture_formulas()
    for entry in registry.BUILT_IN:
        for part in entry.topic().parts:
            found |= _formulas_in(entry.lesson(part).paragraphs)
        for exercise in (kind.posed(seed) for kind in entry.exercises() for seed in range(1, 9)):
            found |= {(str(p), False) for line in exercise.solution for p in line if type(p) is Tex}
            texts = exercise.question, *(blank.label for blank in exercise.blanks)
            found |= _formulas_in(each for text in texts for each in parse_prose(text))
    for path in Path(mlexplorer.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("Tex", "ml.Tex"):
                found |= {(tex, False) for tex in _strings(node.args[0])}
    return found


def lecture_formulas():
    found = set()

    def collect(tex, display):
        found.add((tex, display))
        return ""

    for source in (each for chapter in registry.chapters() for each in lectures.sources(chapter)):
        for key in ("text", "question", "answer"):
            found.update(_formulas_in(parse_prose(lectures.words_of(source)[key])))
        html_of(lectures.still_of(source).markdown, collect, lambda *_: "")
    return found


def _formulas_in(prose):
    return {(str(p), each.display) for each in prose for p in each.pieces if isinstance(p, Tex)}


def _strings(node):
    if isinstance(node, ast.IfExp):
        return [*_strings(node.body), *_strings(node.orelse)]
    if isinstance(node, ast.JoinedStr) and all(map(_is_text_or_index, node.values)):
        return [
            "".join(p.value if isinstance(p, ast.Constant) else str(n) for p in node.values)
            for n in range(1, _MOST_NUMBERED + 1)
        ]
    return [node.value] if isinstance(node, ast.Constant) else []


def _is_text_or_index(piece):
    return isinstance(piece, ast.Constant) or re.fullmatch(r"\w( \+ 1)?", ast.unparse(piece.value))


def formulas_shown():
    """Those that are put together at run time, as far as presets and choices show them."""
    from tests.contract.checks import showcase
    from tests.running import capped

    for topic in map(registry.TopicEntry.topic, registry.BUILT_IN):
        for scene in (*showcase(topic).values(), *_other_choices(topic)):
            for step in (0, 1, 2, 3, scene.step):
                shown = capped(scene.at(step))
                lines = (
                    topic.parts[shown.settings.part]
                    .arithmetic(shown.settings, shown.result.frame)
                    .lines
                )
                yield from ((str(p), False) for line in lines for p in line if isinstance(p, Tex))


def _other_choices(topic):
    """Each part, with one switch or choice changed."""
    for part in topic.parts:
        for name, parameter in topic.resolve(Scene(topic.id, {"part": part})).types.items():
            if name != "part" and type(parameter) in (Bool, Choice):
                for value in parameter.extremes():
                    yield Scene(topic.id, {"part": part, name: value}, 3)


if __name__ == "__main__":
    with zipfile.ZipFile(asset(READY), "w") as archive:
        for formula in sorted(all_formulas() | set(formulas_shown())):
            content = json.dumps(astuple(typeset_anew(*formula)))
            archive.writestr(
                zipfile.ZipInfo(stored_name(*formula)), content, zipfile.ZIP_DEFLATED, 9
            )
