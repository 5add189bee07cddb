"""How the user wants the window to look, and the theme that follows from it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication

from mlexplorer.widgets.theme import Theme, presenting_scale, scale_for

ZOOMS = range(-3, 7)  # each is a tenth
COLORS = {"system": "Follow the &system", "light": "L&ight", "dark": "&Dark"}
SIDE_WIDTHS = {"lecture": 330, "controls": 284, "lesson": 400, "data": 440}  # at scale 1
_MOTION_SECONDS, _PRESENTING_SECONDS = 0.3, 0.6
_SHORTEST_SECONDS = 0.08  # steps that come faster than this are an animation already
_PLOTS_WIDTH = 780  # side panels fold before the plots get less
_WIDE_LESSON, _PLOTS_BESIDE_IT = 700, 600  # some 85 characters to a line
_CODE_WIDTH, _PROJECTED_PLOTS_BESIDE_CODE = 900, 400  # 100 characters to a line
_PRIVATE_SIDES = "lecture", "data"  # outside presenting, they show the notes and every column
_UNSAVED = "before", "study_tab"
# Zooming stops here: in the window, presenting, and presenting with a side panel.
_LEAST_ROOM, _LEAST_BARE_ROOM, _LEAST_SHARED_ROOM = (1000, 560), (640, 440), (760, 520)


@dataclass(frozen=True)
class Appearance:
    colors: str = "system"
    zoom: int = 0
    sides: tuple[str, ...] = ("lesson", "controls")  # the last ones win where not all fit
    motion: bool = True  # whether marks travel between steps
    wide_lesson: bool = False
    study_tab: str = "lesson"  # what the side that is named "lesson" shows
    before: "Appearance | None" = None  # while presenting, the appearance to go back to

    @property
    def presenting(self) -> bool:
        return self.before is not None

    @property
    def unprojected(self) -> "Appearance":
        """As it is when not presenting."""
        return replace(self.before, colors=self.colors, motion=self.motion) if self.before else self

    def saved(self) -> dict[str, Any]:
        return {
            name: value for name, value in vars(self.unprojected).items() if name not in _UNSAVED
        }

    def motion_seconds(self, most: float) -> float:
        """How long the marks travel, if they may take at `most` so long."""
        seconds = min(_PRESENTING_SECONDS if self.presenting else _MOTION_SECONDS, most)
        return seconds if self.motion and seconds >= _SHORTEST_SECONDS else 0

    @classmethod
    def restored(cls, kept: Any) -> "Appearance | None":
        colors, zoom, sides = kept["colors"], kept["zoom"], tuple(kept["sides"])
        valid = colors in COLORS and zoom in ZOOMS and set(sides) <= SIDE_WIDTHS.keys()
        switches = bool(kept.get("motion", True)), bool(kept.get("wide_lesson"))
        return cls(colors, int(zoom), sides, *switches) if valid else None

    def without_private_sides(self) -> "Appearance":
        return replace(self, sides=tuple(side for side in self.sides if side not in _PRIVATE_SIDES))

    def for_presenting(self) -> "Appearance":
        return replace(
            self, zoom=0, sides=(), wide_lesson=False, study_tab="lesson", before=self.unprojected
        )

    def theme(self, size: QSize) -> Theme:
        width, height = size.width(), size.height()
        natural, least = scale_for(width, height), _LEAST_ROOM
        if self.presenting:
            natural = presenting_scale(min(height, width * 0.75))
            least = _LEAST_SHARED_ROOM if self.sides else _LEAST_BARE_ROOM
        largest = max(natural, min(width / least[0], height / least[1]))
        scale = round(min(natural * (1 + self.zoom / 10), largest), 2)
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_dark if self.colors == "system" else self.colors == "dark"
        return Theme(dark and not self.presenting, scale, self.presenting)

    def export_theme(self, size: QSize) -> Theme:
        return replace(self, zoom=0).theme(size)

    def side_width(self, side: str, size: QSize) -> float:
        """At scale 1."""
        if side == "lesson" and self.study_tab == "code":
            plots = _PROJECTED_PLOTS_BESIDE_CODE if self.presenting else _PLOTS_BESIDE_IT
            room = size.width() / self.theme(size).scale - plots
            return max(min(_CODE_WIDTH, room), SIDE_WIDTHS[side])
        if side == "lesson" and self.wide_lesson:
            room = size.width() / self.theme(size).scale - _PLOTS_BESIDE_IT
            return max(min(_WIDE_LESSON, room), SIDE_WIDTHS[side])
        return SIDE_WIDTHS[side]

    def sides_shown(self, size: QSize) -> tuple[str, ...]:
        """The latest, and each earlier one that still fits."""
        room, shown = size.width() / self.theme(size).scale - _PLOTS_WIDTH, self.sides[-1:]
        for side in reversed(self.sides[:-1]):
            if sum(self.side_width(each, size) for each in (side, *shown)) <= room:
                shown = side, *shown
        return shown

    def sheet_width(self, size: QSize, sides: Collection[str]) -> float:
        """At scale 1. The data sheet takes some of the room that the plots can spare."""
        spare = (
            size.width() / self.theme(size).scale
            - _PLOTS_WIDTH
            - sum(map(SIDE_WIDTHS.__getitem__, sides))
        )
        return SIDE_WIDTHS["data"] + min(max(spare / 2, 0), SIDE_WIDTHS["data"])

    def showing(self, side: str) -> "Appearance":
        if side == "lecture" and self.presenting:  # the editor shows the private notes
            return self
        return replace(self, sides=(*(other for other in self.sides if other != side), side))

    def toggled(self, side: str, size: QSize) -> "Appearance":
        if side not in (shown := self.sides_shown(size)):
            return self.showing(side)
        others = self.sides if side in ("lecture", "data") else shown  # what they displaced returns
        return replace(self, sides=tuple(other for other in others if other != side))

    def zoomed(self, by: int) -> "Appearance":
        return replace(self, zoom=min(max(self.zoom + by, ZOOMS[0]), ZOOMS[-1]) if by else 0)
