r"""A topic's lesson.md.

`# The question` comes first, then the idea. Each `## Title` starts a folded section. Paragraphs
hold **strong** words and $inline$ LaTeX, `- ` starts an item, and a paragraph of $$…$$ is a
displayed formula, which may break wherever one $$…$$ ends and the next begins.
"""

import re
from dataclasses import dataclass

from mlexplorer.core.teaching import Line, Tex


class Strong(str):
    """Words to set in bold."""


@dataclass(frozen=True)
class Paragraph:
    pieces: Line
    item: bool = False
    display: bool = False


@dataclass(frozen=True)
class Lesson:
    question: str
    idea: tuple[Paragraph, ...]
    sections: dict[str, tuple[Paragraph, ...]]


def parse_lesson(markdown: str) -> Lesson:
    opening, *rest = (part.partition("\n") for part in re.split(r"^#+ ", markdown, flags=re.M)[1:])
    sections = {title: _paragraphs(body) for title, _, body in rest}
    return Lesson(opening[0], _paragraphs(opening[2]), sections)


def _paragraphs(text: str) -> tuple[Paragraph, ...]:
    return tuple(_paragraph(block) for block in re.split(r"\n\s*\n|\n(?=- )", text.strip()))


def _paragraph(block: str) -> Paragraph:
    block = " ".join(block.split())
    if block.startswith("$$"):
        return Paragraph(tuple(map(Tex, re.findall(r"\$\$(.+?)\$\$", block))), display=True)
    parts = re.split(r"(\$.+?\$|\*\*.+?\*\*)", block.removeprefix("- "))
    return Paragraph(tuple(_piece(part) for part in parts if part), item=block.startswith("- "))


def _piece(text: str) -> str:
    if text.startswith("$"):
        return Tex(text[1:-1])
    return Strong(text[2:-2]) if text.startswith("**") else text
