"""Words inside a plot. They are plain text, stay within it, and never overlap each other."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from mlexplorer.widgets.plot import Mark
from mlexplorer.widgets.stage import Anchor, Stage
from mlexplorer.widgets.theme import Font, Ink, Opacity, Role, Size


@dataclass(frozen=True, eq=False)
class Label(Mark):
    """Text at a point. Earlier labels win where there is no room for all."""

    x: float
    y: float
    text: str
    ink: Ink = Role.TEXT
    anchor: Anchor = Anchor.CENTER
    font: Font = Font.SMALL
    clear_of: Size = Size.NORMAL  # the size of the dot at that point
    backed: bool = True  # on a patch of the card's color
    shifts: int = 2  # how many lines it may move to avoid other text
    most: float | None = None  # its greatest width, in data units

    def paint(self, stage: Stage) -> None:
        across, down = self.anchor.value
        gap = stage.theme.radius(self.clear_of) + stage.theme.px(2)
        at = stage.point(self.x, self.y) + QPointF(across, down) * gap
        width = (
            stage.rect(self.x, self.y, self.most, 0).width() if self.most else stage.room.width()
        )
        text = stage.shortened(self.text, self.font, width)
        stage.label(text, at, self.anchor, self.ink, self.font, self.backed, self.shifts)


@dataclass(frozen=True, eq=False)
class Zone(Mark):
    """A named stretch of the x axis."""

    start: float
    end: float
    text: str
    ink: Ink = Role.MUTED

    def paint(self, stage: Stage) -> None:
        left, right = stage.px([self.start, self.end])
        rect = QRectF(left, stage.area.top(), right - left, stage.area.height()) & stage.area
        stage.painter.fillRect(rect, stage.theme.color(self.ink, Opacity.WASH))
        top = QPointF(rect.center().x(), rect.top() + stage.theme.px(4))
        stage.label(self.text, top, Anchor.BELOW, self.ink, backed=False)
