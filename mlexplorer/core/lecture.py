"""A lecture: slides in order. Each holds a live scene, or words and pictures, and has its stops."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mlexplorer.core.look import NO_STAGING, Staging, Stroke
from mlexplorer.core.scene import Change, Scene
from mlexplorer.core.topic import Topic
from mlexplorer.core.wording import listing
from mlexplorer.data.table import Table

MAX_SCENES = 1000
DEFAULT_QUESTION = "**Predict first:** what will the plots show?"
_MOST_NAMED = 3
MAX_TITLE, MAX_NOTE, MAX_MARKDOWN = 200, 2000, 10_000


@dataclass(frozen=True)
class Unrestored:
    """A scene that this release cannot show, kept exactly as it was saved."""

    reason: str
    entry: Mapping[str, Any]
    members: Mapping[str, bytes] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Still:
    """What a slide shows in place of a live scene: Markdown, or a page of a PDF.

    Its slide's stops count the lines of the Markdown that have been revealed.
    """

    markdown: str = ""
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False)  # PNG or JPEG, by name
    page: bytes = field(default=b"", repr=False)  # a picture that fills the slide
    line_by_line: bool = True


@dataclass(frozen=True, eq=False)
class Slide:
    title: str
    scene: Scene | Still | Unrestored
    note: str = ""  # private: it is never projected, and only exported on request
    stops: tuple[int, ...] = ()  # rising
    predict: bool = False  # whether it opens behind the curtain
    text: str = ""  # projected under the title of a scene, in the lessons' Markdown
    question: str = ""  # projected in its place while the class predicts
    answer: str = ""  # projected after that, and only exported on request
    staging: Staging = NO_STAGING
    thumbnail: bytes = field(default=b"", repr=False)  # of a scene, as it was captured
    ink: tuple[Stroke, ...] = field(default=(), repr=False)

    def asks_at(self, step: int) -> bool:
        """Whether its question is still open at this step. The last stop answers it."""
        return self.predict and len(self.stops) > 1 and step < self.stops[-1]

    def projected_text(self, asking: bool) -> str:
        """The question while it is open, and then the text with the answer."""
        if self.predict and asking:
            return self.question or self.text
        answer = f"**Answer:** {self.answer}" if self.predict and self.answer else ""
        return "\n\n".join(filter(None, (self.text, answer)))

    @property
    def for_students(self) -> "Slide":
        """Without its private texts. Those of an unrestored scene cannot be told from the rest."""
        if isinstance(self.scene, Unrestored):
            return Slide(self.title, Still("This scene cannot be shown."), stops=(1,))
        return replace(self, note="", answer="")

    @classmethod
    def of(cls, title: str, topic: Topic, scene: Scene, step: int) -> "Slide":
        return cls(title, pinned(topic, scene, step), stops=(step,))


def pinned(topic: Topic, scene: Scene, step: int) -> Scene:
    """With no value left to a default, which may change, and no data that is not in use."""
    used = {
        name
        for at in (0, *(change.step for change in scene.changes))
        for name in topic.used_columns(topic.resolve(scene, at))
    }
    resolved, scene = topic.resolve(scene), replace(scene, draft=None)
    in_use = (each for each in scene.data if each == resolved.settings.data)
    data = (each.only(used) if isinstance(each, Table) else each for each in in_use)
    # A checkpoint is taken to be of its scene's own run, which this scene's may not be.
    scene = replace(scene, settings=dict(resolved.values), data=tuple(data), checkpoints=())
    changes = []
    for at, values in scene.changes:
        later = topic.resolve(scene, at).values
        changes.append(Change(at, {name: later[name] for name in values if name in later}))
    # Resolving again drops the names of unused columns from settings that are out of use.
    settings = dict(topic.resolve(scene).values)
    return replace(scene, settings=settings, step=step, changes=tuple(changes))


def unrestored_notice(slides: Sequence[Slide]) -> str:
    titles = [f"“{slide.title}”" for slide in slides if isinstance(slide.scene, Unrestored)]
    more = [f"{len(titles) - _MOST_NAMED} more"] * (len(titles) > _MOST_NAMED)
    return (
        f"{listing(titles[:_MOST_NAMED] + more)} cannot be shown here, and will be kept as saved."
    )
