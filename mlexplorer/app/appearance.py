"""How the user wants the window to look, and the theme that follows from it."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication

from mlexplorer.widgets.theme import Theme, scale_for

ZOOMS = range(-3, 7)  # each is a tenth
_ROOM_FOR_BOTH_SIDES = 1480  # window width at scale 1
_NARROWEST = 1000  # zooming stops where the window has less room than this, at scale 1


@dataclass(frozen=True)
class Appearance:
    colors: str = "system"  # or "light" or "dark"
    zoom: int = 0
    sides: tuple[str, ...] = ("lesson", "controls")  # the last one wins where only one fits

    def theme(self, size: QSize) -> Theme:
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        natural = scale_for(size.width(), size.height())
        scale = min(natural * (1 + self.zoom / 10), max(natural, size.width() / _NARROWEST))
        return Theme(
            system_dark if self.colors == "system" else self.colors == "dark", round(scale, 2)
        )

    def sides_shown(self, size: QSize) -> tuple[str, ...]:
        roomy = size.width() >= self.theme(size).px(_ROOM_FOR_BOTH_SIDES)
        return self.sides if roomy else self.sides[-1:]

    def toggled(self, side: str, size: QSize) -> "Appearance":
        shown = self.sides_shown(size)
        if side in shown:
            return replace(self, sides=tuple(other for other in shown if other != side))
        return replace(self, sides=(*(other for other in self.sides if other != side), side))

    def zoomed(self, by: int) -> "Appearance":
        return replace(self, zoom=min(max(self.zoom + by, ZOOMS[0]), ZOOMS[-1]) if by else 0)
