"""Running text whose words can be shaded, framed and clicked."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt

from mlexplorer.core.scene import Edit
from mlexplorer.plotting.context import Anchor, PaintContext
from mlexplorer.plotting.plot import Drag, Gesture, Mark
from mlexplorer.plotting.text_batch import write_many
from mlexplorer.widgets.text_drawing import text_width
from mlexplorer.widgets.theme import Font, Ink, Opacity, Role, Theme, Weight

_LEADING = 1.3
_ENLARGEMENTS, _MOST_ENLARGED = (2.4, 1.8, 1.4), 20  # the sizes tried for up to this many words
_DEEPEST = 0.4  # the opacity of a full shade, under which text stays readable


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
    top: int | None = None  # a word of the first line, if the user has scrolled
    before: int = 0  # how many words of the text come before these

    def enlarged(self, context: PaintContext) -> PaintContext:
        """A short text is set as large as has room, and halfway down."""
        area, texts = context.area, tuple(word[:2] for word in self.words)
        is_short = 0 < len(texts) <= _MOST_ENLARGED and not self.before
        for factor in _ENLARGEMENTS if is_short else ():
            theme = context.theme._replace(scale=factor * context.theme.scale)
            lines = _placed(texts, theme, Font.CAPTION, area.width())[-1][1] + 1
            large = replace(context, theme=theme)
            if (spare := area.height() - lines * _LEADING * large.line_height(Font.CAPTION)) > 1:
                return replace(large, area=area.adjusted(0, spare / 2, 0, 0))
        return context

    def boxes(self, context: PaintContext) -> tuple[dict[int, QRectF], Font]:
        context = self.enlarged(context)
        area, texts = context.area, tuple(word[:2] for word in self.words)
        for font in (Font.CAPTION, Font.BODY):
            placed = _placed(texts, context.theme, font, area.width())
            height, lines = _LEADING * context.line_height(font), placed[-1][1] + 1 if placed else 0
            if lines <= (fit := max(int(area.height() / height), 1)):
                break
        # It turns a page at a time, and the last page is filled up from the one before.
        top = 0
        if placed:
            top = placed[self.focus][1] // fit * fit if self.top is None else placed[self.top][1]
            top = min(top, max(lines - fit, 0))
        left, first = area.left(), area.top() - top * height
        return {
            n: QRectF(left + x, first + line * height, width, height)
            for n, (x, line, width) in enumerate(placed)
            if top <= line < top + fit
        }, font

    def scrolled(self, context: PaintContext, down: int) -> int | None:
        """The word to show first, some lines further. It may lie just before or after these."""
        boxes, font = self.boxes(context)
        first, last = min(boxes), max(boxes)
        if down > 0 and last == len(self.words) - 1:
            return last + 1 if self.goes_on else None
        if down < 0 and first == 0:
            return -1 if self.before else None
        texts = tuple(word[:2] for word in self.words)
        lines = [line for _, line, _ in _placed(texts, context.theme, font, context.area.width())]
        return lines.index(min(max(lines[first] + down, 0), lines[-1]))

    def paint(self, context: PaintContext) -> None:
        (boxes, font), context = self.boxes(context), self.enlarged(context)
        pad, last, texts = context.theme.px(2.5), max(boxes, default=0), []
        right = context.room.right() + context.theme.px(8)
        for n, box in boxes.items():
            word = self.words[n]
            if word.shade or word.framed:
                color = context.theme.color(word.ink)
                color.setAlphaF(_DEEPEST * word.shade)
                context.use(context.pen(Role.SELECTION, Weight.NORMAL) if word.framed else None)
                context.painter.setBrush(color)
                context.painter.drawRoundedRect(box.adjusted(-pad, pad / 2, pad, -pad / 2), 4, 4)
            more = n == last and (self.goes_on or n < len(self.words) - 1)
            text, signs = word.text, "…" if more else word.after.rstrip()
            past_frame = box.right() + 1.5 * pad
            if word.framed and signs and past_frame + context.text_width(signs, font) <= right:
                texts.append((signs, past_frame, box.center().y(), Role.TEXT))
            else:
                text += signs
            if box.right() + 3 * box.height() > right:
                text = context.shortened(text, font, right - box.left())
            texts.append((text, box.left(), box.center().y(), Role.TEXT))
        write_many(context, texts, Anchor.RIGHT, font)

    def paint_key(self, context: PaintContext, box: QRectF) -> None:
        context.use(fill=Role.FIT, opacity=Opacity.FAINT)
        context.painter.drawRoundedRect(box.adjusted(2, 3, -2, -3), 3, 3)


@dataclass(frozen=True, eq=False)
class WordPicker(Gesture):
    """`choose` gets a position in the passage's words, and `show` the one to scroll to."""

    cursor = Qt.CursorShape.PointingHandCursor

    passage: Passage
    choose: Callable[[int], Edit]
    show: Callable[[int], Edit] | None = None

    def place(self, context: PaintContext) -> QPointF:
        boxes = self.passage.boxes(context)[0]
        return boxes.get(self.passage.focus, boxes[min(boxes)]).center()

    def grab(self, context: PaintContext, at: QPointF) -> Drag | None:
        boxes = self.passage.boxes(context)[0] if context.area.contains(at) else {}
        hit = next((n for n, box in boxes.items() if box.contains(at)), None)
        if hit is None:
            return None
        in_place = self.show(min(boxes)) if self.show else {}
        return lambda to: {**self.choose(hit), **in_place}

    def nudge(self, context: PaintContext, right: int, down: int) -> Edit | None:
        boxes, focus = self.passage.boxes(context)[0], self.passage.focus
        if focus not in boxes:
            return self.choose(min(boxes))
        in_line = sum(box.top() == boxes[focus].top() for box in boxes.values())
        wanted = min(max(focus + right + down * in_line, 0), len(self.passage.words) - 1)
        return self.scroll(context, right + down) if wanted == focus else self.choose(wanted)

    def scroll(self, context: PaintContext, down: int) -> Edit | None:
        if self.show is None or (top := self.passage.scrolled(context, down)) is None:
            return None
        return self.show(top)


@lru_cache(maxsize=8)
def _placed(
    texts: tuple[tuple[str, str], ...], theme: Theme, font: Font, room: float
) -> list[tuple[float, int, float]]:
    """Each word's x, line and width, from the words and what follows them."""
    x, line, placed = 0.0, 0, []
    for text, after in texts:
        width = min(text_width(theme, font, text), room)
        if x and x + width + text_width(theme, font, after.rstrip()) > room:
            x, line = 0, line + 1
        placed.append((x, line, width))
        x += width + text_width(theme, font, after) + theme.px(3) * (" " in after)
    return placed
