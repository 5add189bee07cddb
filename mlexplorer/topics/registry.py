"""Every topic, in the order of the tabs. A topic's own code loads when it is first used."""

from dataclasses import dataclass
from importlib import import_module, resources
from typing import Any

from mlexplorer.core.lesson import Lesson, parse_lesson
from mlexplorer.core.settings import unknown
from mlexplorer.core.topic import Topic


@dataclass(frozen=True)
class Entry:
    id: str
    chapter: str
    title: str
    synonyms: str  # other words that people search for it by

    @property
    def package(self) -> str:
        return f"mlexplorer.topics.{self.id.replace('-', '_')}"

    def topic(self) -> Topic:
        return import_module(self.package).TOPIC

    def view(self) -> Any:
        return import_module(f"{self.package}.view").VIEW

    def lesson(self) -> Lesson:
        return parse_lesson((resources.files(self.package) / "lesson.md").read_text("utf-8"))


ENTRIES = (
    Entry(
        "overfitting",
        "Generalization",
        "Under- and overfitting",
        "underfitting polynomial regression least squares capacity complexity test error",
    ),
    Entry(
        "bias-variance",
        "Generalization",
        "Bias and variance",
        "decomposition tradeoff trade-off dilemma noise irreducible error",
    ),
    Entry(
        "hog",
        "Images and text",
        "Histogram of gradients",
        "oriented edges features descriptor vision picture photo image",
    ),
    Entry(
        "markov",
        "Chains",
        "A weather Markov chain",
        "transition matrix stationary distribution steady state random walk",
    ),
)
FIRST_TOPIC = "hog"
BY_ID = {entry.id: entry for entry in ENTRIES}


def entry(topic_id: str) -> Entry:
    if topic_id not in BY_ID:
        raise unknown("topic", topic_id, BY_ID)
    return BY_ID[topic_id]


def chapters() -> dict[str, list[Entry]]:
    names = dict.fromkeys(entry.chapter for entry in ENTRIES)
    return {name: [entry for entry in ENTRIES if entry.chapter == name] for name in names}


def accepting(kind: str) -> list[Entry]:
    """The topics that take own data of this kind."""
    return [entry for entry in ENTRIES if kind in entry.topic().accepted_kinds()]
