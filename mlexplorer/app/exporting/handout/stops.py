"""What a handout shows at each stop of a lecture. The writers see nothing else of the lecture."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QRect

from mlexplorer.app.composition import Composer, Placement
from mlexplorer.core.engine import Engine, ViewState
from mlexplorer.core.lecture import DEFAULT_QUESTION, Slide, Still, Unrestored
from mlexplorer.core.lesson import Paragraph, Prose, parse_prose
from mlexplorer.core.look import Stroke
from mlexplorer.core.scene import Scene
from mlexplorer.core.teaching import Arithmetic
from mlexplorer.plotting.gestures import Handle
from mlexplorer.plotting.panels import arrange
from mlexplorer.plotting.plot import Plot
from mlexplorer.problem import Problem
from mlexplorer.topics import registry
from mlexplorer.widgets.theme import Theme, presenting_scale

PROJECTED = Theme(scale=presenting_scale(1080), projected=True)
_PROJECTOR = QRect(0, 0, 1878, 861)  # the room for plots on 1,080 lines
_TEXT_HEIGHT = 46  # what a line of the slide's text takes from it


class Algorithm(NamedTuple):
    title: str
    steps: Prose
    lit: Collection[int]  # the numbers of the steps that led to the frame


@dataclass(frozen=True, eq=False)
class Stop:
    """It has a `still`, or a `view_state`, or only a text that says why it has neither."""

    number: int  # of its slide, from 1
    title: str
    note: str
    text: Prose = ()
    still: Still | None = None
    lines: int = 0  # of the still's Markdown that are revealed
    ink: tuple[Stroke, ...] = ()  # on the still
    view_state: ViewState | None = None
    is_early: bool = False  # whether the answer to its question lies at a later step
    settings: tuple[str, ...] = ()  # the projected controls, each with its value
    algorithm: Algorithm | None = None
    arithmetic: Arithmetic | None = None

    @property
    def asks(self) -> bool:
        """Whether it is a question behind the curtain."""
        return bool(self.view_state and self.view_state.curtain)

    @property
    def caption(self) -> str:
        return self.view_state.result.frame.caption if self.view_state and not self.asks else ""

    def plots(self, room: QRect = _PROJECTOR, theme: Theme = PROJECTED) -> list[Placement]:
        """Handles stay, since they mark values. Other tools, which only invite a drag, go."""
        placed = Composer(theme).place(self.view_state, room) if self.view_state else []
        return [each._replace(plot=_without_tools(each.plot)) for each in placed]


def stops_of(slides: Sequence[Slide], private: bool, line_by_line: bool) -> Iterator[Stop]:
    """Notes and answers are dropped here, unless the `private` texts are asked for."""
    engine = Engine()
    for number, slide in enumerate(slides, 1):
        slide = slide if private else replace(slide, note="", answer="")
        stop, scene = Stop(number, slide.title, slide.note), slide.scene
        if isinstance(scene, Still):
            for lines in slide.stops if line_by_line else slide.stops[-1:]:
                yield replace(stop, still=scene, lines=lines, ink=slide.ink)
        elif isinstance(scene, Unrestored):
            yield _not_shown(stop, slide, scene.reason)
        else:
            try:
                for step in slide.stops:
                    if slide.predict and step == slide.stops[0]:
                        yield _of_scene(stop, slide, scene.at(step), engine, curtain=True)
                    yield _of_scene(stop, slide, scene.at(step), engine, curtain=False)
            except Problem as problem:
                yield _not_shown(stop, slide, str(problem))


def _without_tools(plot: Plot) -> Plot:
    return replace(plot, gestures=[each for each in plot.gestures if isinstance(each, Handle)])


def _not_shown(stop: Stop, slide: Slide, reason: str) -> Stop:
    why = Paragraph((f"This scene cannot be shown. {reason}",))
    return replace(stop, text=(why, *_prose(slide.projected_text(False))))


def _of_scene(stop: Stop, slide: Slide, scene: Scene, engine: Engine, curtain: bool) -> Stop:
    entry, staging = registry.entry(scene.topic), slide.staging
    topic = entry.topic()
    state = ViewState.of(topic, scene, engine.compute(topic, scene))
    state = replace(state, curtain=curtain, ink=slide.ink)
    part, frame = state.settings.part, state.result.frame
    # Chosen once, so that all formats show the same plots whatever room they have.
    room = _PROJECTOR.adjusted(0, 0, 0, -_TEXT_HEIGHT * bool(slide.text or slide.predict))
    shown = arrange(entry.view()[part], state.settings, room, PROJECTED, chosen=staging.plots)
    state = replace(state, staging=staging._replace(plots=tuple(panel.name for panel in shown)))
    is_early, algorithm = slide.asks_at(scene.step or 0), None
    if staging.algorithm and (lesson := entry.lesson(part)).algorithms:
        algorithm = Algorithm(*lesson.algorithm_of(frame), frame.algorithm_lines)
    resolved = topic.resolve(scene, state.result.step)
    values = {
        topic.specs[name].label: resolved.types[name].text(resolved.values[name])
        for name in staging.controls
        if name in resolved.values
    }
    # Without a text or an answer to replace it, the question stays over the plots that answer it.
    text = slide.projected_text(curtain or is_early) or slide.projected_text(asking=True)
    return replace(
        stop,
        text=_prose(text or DEFAULT_QUESTION * curtain),
        view_state=state,
        is_early=is_early,
        settings=tuple(f"{label}: {value}" for label, value in values.items() if value),
        algorithm=algorithm,
        arithmetic=None if curtain else topic.parts[part].arithmetic(state.settings, frame),
    )


def _prose(text: str) -> Prose:
    return parse_prose(text) if text.strip() else ()
