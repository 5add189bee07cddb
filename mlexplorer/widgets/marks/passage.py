"""Running text whose words can be shaded, framed and clicked."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt

from mlexplorer.core.scene import Edit
from mlexplorer.widgets.plot import Drag, Gesture, Mark
from mlexplorer.widgets.stage import Anchor, Stage
from mlexplorer.widgets.theme import Font, Ink, Opacity, Role, Weight

_DEEPEST = 0.5  # the opacity of a full shade, under which text stays readable


class Word(NamedTuple):
    text: str
    after: str = " "  # the spaces and signs up to the next word
    shade: float = 0  # from 0 to 1
    ink: Ink = Role.FIT
    framed: bool = False


@dataclass(frozen=True, eq=False)
class Passage(Mark):
    """Fills a plot with the lines that have room, those around the word `focus` among them."""

    words: tuple[Word, ...]
    focus: int = 0
    goes_on: bool = False  # whether the text has more words after these

    def boxes(self, stage: Stage) -> tuple[dict[int, QRectF], Font]:
        area = stage.area
        for font in (Font.CAPTION, Font.BODY):
            height, x, line, placed = 1.3 * stage.line_height(font), 0.0, 0, []
            for word in self.words:
                width = min(stage.text_width(word.text, font), area.width())
                full = width + stage.text_width(word.after.rstrip(), font)
                x, line = (0, line + 1) if x and x + full > area.width() else (x, line)
                placed.append((x, line, width))
                x += (
                    width
                    + stage.text_width(word.after, font)
                    + stage.theme.px(3) * (" " in word.after)
                )
            if line < (fit := max(int(area.height() / height), 1)):
                break
        top = placed[self.focus][1] // fit * fit if placed else 0
        return {
            n: QRectF(area.left() + x, area.top() + (line - top) * height, width, height)
            for n, (x, line, width) in enumerate(placed)
            if top <= line < top + fit
        }, font

    def paint(self, stage: Stage) -> None:
        boxes, font = self.boxes(stage)
        pad = stage.theme.px(2.5)
        for n, box in boxes.items():
            word = self.words[n]
            if word.shade or word.framed:
                color = stage.theme.color(word.ink)
                color.setAlphaF(_DEEPEST * word.shade)
                stage.use(stage.pen(Role.SELECTION, Weight.NORMAL) if word.framed else None)
                stage.painter.setBrush(color)
                stage.painter.drawRoundedRect(box.adjusted(-pad, pad / 2, pad, -pad / 2), 4, 4)
            more = n == max(boxes) and (self.goes_on or n < len(self.words) - 1)
            text = word.text + ("…" if more else word.after.rstrip())
            room = stage.room.right() + stage.theme.px(8) - box.left()
            stage.text(
                text, QPointF(box.left(), box.center().y()), Anchor.RIGHT, font=font, width=room
            )

    def paint_key(self, stage: Stage, box: QRectF) -> None:
        stage.use(fill=Role.FIT, opacity=Opacity.FAINT)
        stage.painter.drawRoundedRect(box.adjusted(2, 3, -2, -3), 3, 3)


@dataclass(frozen=True, eq=False)
class WordPicker(Gesture):
    """`choose` gets a position in the passage's words."""

    cursor = Qt.CursorShape.PointingHandCursor
    scrolls = True

    passage: Passage
    choose: Callable[[int], Edit]

    def place(self, stage: Stage) -> QPointF:
        return self.passage.boxes(stage)[0][self.passage.focus].center()

    def grab(self, stage: Stage, at: QPointF) -> Drag | None:
        boxes = self.passage.boxes(stage)[0] if stage.area.contains(at) else {}
        hit = next((n for n, box in boxes.items() if box.contains(at)), None)
        return None if hit is None else lambda to: self.choose(hit)

    def nudge(self, stage: Stage, right: int, down: int) -> Edit | None:
        boxes, focus = self.passage.boxes(stage)[0], self.passage.focus
        in_line = sum(box.top() == boxes[focus].top() for box in boxes.values())
        return self.choose(min(max(focus + right + down * in_line, 0), len(self.passage.words) - 1))
