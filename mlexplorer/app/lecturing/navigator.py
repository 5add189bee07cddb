"""Moves between the lecture and the screen: shows its scenes, and captures new ones."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from mlexplorer.app import switches
from mlexplorer.app.lecturing.thumbnails import scene_thumbnail
from mlexplorer.app.worker import jobs
from mlexplorer.app.worker.client import Job
from mlexplorer.app.workspace import Workspace
from mlexplorer.core.engine import is_same_run
from mlexplorer.core.lecture import MAX_SCENES, Slide, Still, Unrestored, pinned
from mlexplorer.core.scene import Scene
from mlexplorer.core.slide_markdown import with_still
from mlexplorer.problem import Problem


class Navigator:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._lecture = workspace, workspace.lecture
        self._notices = workspace.notices
        self._opened: Scene | None = None  # the slide's scene that the screen last matched
        self._reached: int | None = None  # the stop that paging last came to, in this slide
        self._is_uncovered = False  # whether the class has seen this slide without the curtain
        self._lecture.section_chosen.connect(self.add_still)
        workspace.layout_changed.connect(self._follow_curtain)

    @property
    def is_on_screen(self) -> bool:
        """Whether the current slide's still, or its topic and part, are open."""
        if self._lecture.shown_still:
            return True
        scene, session = self._scene, self._workspace.session
        if scene is None or scene.topic != session.entry.id:
            return False
        return session.topic.part_of(scene) == session.topic.part_of(session.scene)

    @property
    def leads(self) -> bool:
        """Whether the clicker moves through the lecture rather than the timeline."""
        unrestored = self._lecture.slide and isinstance(self._lecture.slide.scene, Unrestored)
        presenting = self._workspace.appearance.presenting
        return self._lecture.following and bool(unrestored or self.is_on_screen or presenting)

    @property
    def shows_its_run(self) -> bool:
        """Whether the steps on screen are those of the current slide."""
        if not (self._scene and self.is_on_screen):
            return False
        session = self._workspace.session
        return is_same_run(session.topic, self._scene, pinned(session.topic, session.scene, 0))

    @property
    def has_changes(self) -> bool:
        """Whether the current slide has been changed on screen, and not updated since."""
        if self._scene is None or self._scene != self._opened:
            return False
        session = self._workspace.sessions[self._scene.topic]
        return pinned(session.topic, session.scene, 0) != pinned(session.topic, self._scene, 0)

    @property
    def is_asking(self) -> bool:
        """Whether the answer is still held back from the class."""
        workspace, session = self._workspace, self._workspace.session
        slide, has_ended = workspace.slide_on_screen, session.step >= workspace.player.last
        is_early = slide and slide.asks_at(session.step) and (session.busy or not has_ended)
        return workspace.curtain or bool(is_early)

    def follow(self) -> None:
        """Let the current slide lead, and keep any changes to it that are on screen."""
        if self.is_on_screen:
            self._lecture.choose(self._lecture.current, True, self._lecture.revealed)
        elif self._lecture.current is not None:
            self.show(self._lecture.current)

    def return_to_changes(self) -> None:
        if self._scene:
            self._workspace.open_topic(self._scene.topic)

    def add(self) -> None:
        """The open topic's scene, after the current slide."""
        if scene := self._captured():
            title, stops = self._workspace.session.entry.title, (scene.step or 0,)
            self.insert(
                [
                    Slide(
                        title,
                        scene,
                        stops=stops,
                        thumbnail=self._thumbnail(),
                        ink=self._workspace.ink.strokes,
                    )
                ]
            )

    def add_still(self, title: str = "", markdown: str = "") -> None:
        self.insert([with_still(Slide(title, Still()), Still(markdown))])

    def insert(self, slides: Sequence[Slide]) -> None:
        """After the current slide. The editor opens, with the cursor in a single slide's title."""
        lecture = self._lecture
        if len(lecture.slides) + len(slides) > MAX_SCENES:
            self._notices.say(f"A lecture can hold {MAX_SCENES:,} slides.")
        elif slides:
            position = len(lecture.slides) if lecture.current is None else lecture.current + 1
            lecture.following, lecture.revealed = False, None
            lecture.insert(position, *slides)
            if slides[0].scene is not self._opened:
                self.show(position)
            switches.show_side(self._workspace, "lecture")
            if len(slides) == 1:
                lecture.title_wanted.emit()

    def recapture(self) -> None:
        """The current slide becomes what is on screen."""
        old, position = self._lecture.slide, self._lecture.current
        if (
            old
            and position is not None
            and not isinstance(old.scene, Still)
            and (scene := self._captured())
        ):
            marked = old.stops if len(old.stops) > 1 and self.is_on_screen else ()
            stops = {scene.step or 0, *(n for n in marked if n <= self._workspace.player.last)}
            self._lecture.update_scene(position, scene, tuple(sorted(stops)), self._thumbnail())
            self._notices.say(f"“{old.title}” now shows this.", {"Undo": self._lecture.undo})

    def delete(self) -> None:
        if slide := self._lecture.slide:
            self._lecture.delete()
            if self._lecture.slide and isinstance(self._lecture.slide.scene, Still):
                self.show(self._lecture.current or 0)
            self._notices.say(f"Deleted “{slide.title}”.", {"Undo": self._lecture.undo})

    def toggle_stop(self) -> None:
        slide, step = self._lecture.slide, self._workspace.session.step
        if self._scene and not self.shows_its_run:
            self._notices.say("This is not the chosen scene’s run. Press Update first.")
        elif slide and self._scene and (stops := set(slide.stops) ^ {step}):
            self._lecture.change(stops=tuple(sorted(stops)))
            if step in stops:
                self._fetch_checkpoint(self._scene, step)

    def show(self, position: int, stop: int | None = None) -> None:
        """At its saved step, or at the stop of that index."""
        with self._workspace.turning_page():
            self._show(position, stop)

    def _show(self, position: int, stop: int | None) -> None:
        slide = self._lecture.slides[position]
        self._reached = slide.stops[stop] if slide.stops and stop is not None else None
        if isinstance(scene := slide.scene, Still):
            self._workspace.show_still(position, slide.stops[-1 if stop is None else stop])
            return
        if isinstance(scene, Unrestored):
            self._notices.refuse(Problem(f"“{slide.title}” cannot be shown. {scene.reason}"))
        else:
            at_stop = scene if stop is None else scene.at(slide.stops[stop])
            self._workspace.show_scene(at_stop, curtain=slide.predict and stop == 0)
            self._opened = scene if scene.topic in self._workspace.sessions else None
        self._lecture.choose(position, following=True)
        self._is_uncovered = not self._workspace.curtain

    def _follow_curtain(self) -> None:
        if self.is_on_screen:
            self._is_uncovered = not self._workspace.curtain

    def jump(self, position: int) -> None:
        """To the first stop of a slide, or of the nearest that there is."""
        if self._lecture.slides:
            self._leave_for(min(max(position, 0), len(self._lecture.slides) - 1), 0)

    def next_stop(self) -> str:
        """What Page Down will show, in words."""
        lecture, slide, position = (
            self._lecture,
            self._lecture.slide,
            (self._lecture.current or 0) + 1,
        )
        if not (slide and self.leads):
            return "the next step"
        if self._workspace.curtain and slide.stops:
            return "the plots and the caption" if slide.asks_at(slide.stops[0]) else "the answer"
        now = self._workspace.session.step if lecture.revealed is None else lecture.revealed
        if self.is_on_screen and (ahead := [stop for stop in slide.stops if stop > now]):
            answer = ", with the answer" * (slide.predict and len(ahead) == 1)
            return "the next line" if lecture.shown_still else f"step {ahead[0]:,}{answer}"
        if position == len(lecture.slides):
            return "the end of the lecture"
        return f"slide {position + 1}, {lecture.slides[position].title}".removesuffix(", ")

    def turn(self, by: int) -> None:
        """To the next or previous stop, which may be in another slide."""
        slide, position = self._lecture.slide, self._lecture.current
        assert slide and position is not None
        session, last = self._workspace.session, self._workspace.player.last
        asked = session.scene.step if session.busy else None
        step = session.step if asked is None else asked
        stops = (stop if session.busy else min(stop, last) for stop in slide.stops)
        ahead = [stop for stop in stops if (stop - step) * by > 0]
        if (lines := self._lecture.revealed) is not None:
            ahead = [stop for stop in slide.stops if (stop - lines) * by > 0]
        if by < 0 and slide.stops and not self.is_on_screen:
            was_uncovered = self._is_uncovered
            self._leave_for(position, self._stop_before_detour(slide))
            self._workspace.set_curtain(self._workspace.curtain and not was_uncovered)
        elif ahead and self.is_on_screen:
            self._reached = min(ahead) if by > 0 else max(ahead)
            if lines is None:
                self._workspace.go_to_step(self._reached)
            else:
                self._workspace.show_still(position, self._reached)
        elif 0 <= position + by < len(self._lecture.slides):
            self._leave_for(position + by, 0 if by > 0 else -1)
        elif by > 0:
            self._notices.say_briefly("That was the last slide.")

    @property
    def _scene(self) -> Scene | None:
        scene = self._lecture.slide and self._lecture.slide.scene
        return scene if isinstance(scene, Scene) else None

    def _stop_before_detour(self, slide: Slide) -> int:
        """Its index. Coming back reveals no line or answer that the class has not seen."""
        if self._reached in slide.stops:
            return slide.stops.index(self._reached)
        return 0 if slide.predict else -1

    def _leave_for(self, position: int, stop: int) -> None:
        """Paging never stops to ask. Unless presenting, it offers the way back to lost changes."""
        slide, left = self._lecture.slide, self._scene
        asks = self.has_changes and not self._workspace.appearance.presenting
        changed = self._workspace.sessions[left.topic].scene if left and asks else None
        self.show(position, stop)
        if slide and changed:
            back = {"Go back to them": partial(self._return_to, slide, changed)}
            self._notices.say(f"Your changes to “{slide.title}” are not in the lecture.", back)

    def _return_to(self, slide: Slide, changed: Scene) -> None:
        if slide in self._lecture.slides:
            self.show(self._lecture.slides.index(slide))
        self._workspace.show_scene(changed)

    def _thumbnail(self) -> bytes:
        state = self._workspace.session.view_state
        return (
            scene_thumbnail(replace(state, zooms=self._workspace.session.scene.zooms))
            if state
            else b""
        )

    def _captured(self) -> Scene | None:
        self._workspace.player.pause()
        session = self._workspace.session
        if session.problem or session.view_state is None:
            self._notices.say("There is no scene to keep yet.")
            return None
        self._opened = scene = pinned(session.topic, session.scene, session.step)
        self._fetch_checkpoint(scene, session.step)
        return scene

    def _fetch_checkpoint(self, scene: Scene, step: int) -> None:
        """Now, while the worker still has the run; saving would have to train it again."""
        session = self._workspace.session
        if session.uses_worker:
            work, keep = (
                (session.scene.at(step), scene),
                partial(self._lecture.add_checkpoint, scene),
            )
            job = Job(f"checkpoint {id(scene)} {step}", jobs.checkpoint, work, keep)
            self._workspace.worker.submit(job)
