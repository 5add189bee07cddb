"""Words and formulas set on shared baselines and wrapped to a width."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from mlexplorer.core.lesson import Paragraph, Strong
from mlexplorer.core.teaching import Line, Tex
from mlexplorer.problem import Problem
from mlexplorer.widgets.formula import Formula, typeset
from mlexplorer.widgets.text_drawing import draw_text, is_vector, text_width
from mlexplorer.widgets.theme import Font, Role, Theme

# Arithmetic breaks before = if it can, else before + or −, else at any space.
_BREAKS = (r" (?=[=≈])", r" (?=[+−] )", r" ")


@dataclass(frozen=True)
class _Piece:
    content: str | Formula
    font: Font
    size: float
    width: float
    ascent: float
    descent: float
    text: str  # as it is copied


_Word = list[_Piece]  # pieces that stay together, such as a formula and its comma


class PlacedWord(NamedTuple):
    text: str  # with the space or line break that follows it
    box: QRectF


class TextLayout:
    """A block of text laid out for one width. It paints on a widget or a page alike."""

    def __init__(self, theme: Theme, width: float) -> None:
        self.theme, self.width, self.height = theme, max(width, theme.px(60)), 0.0
        self.placed: list[tuple[_Piece, QPointF]] = []
        self.words: list[PlacedWord] = []
        self.numbered: dict[int, QRectF] = {}  # the items of a numbered list

    def add_arithmetic(self, lines: Sequence[Line]) -> "TextLayout":
        indent = self.theme.px(18)
        for line in lines:
            words: list[_Word] = []
            for piece in line:
                if isinstance(piece, Tex):
                    words.append([self._formula(piece, self.width, Font.MATH)])
                else:
                    words += self._terms(piece, self.width - indent, _BREAKS)
            self._set(words, indent, self.theme.px(5), self.theme.px(7))
        return self

    def add_prose(self, paragraphs: Sequence[Paragraph], font: Font = Font.BODY) -> "TextLayout":
        space = self._text(" ", font).width
        for paragraph in paragraphs:
            if paragraph.display:
                words = [
                    [self._formula(tex, self.width, Font.MATH, True)] for tex in paragraph.pieces
                ]
                self._set(words, self.theme.px(18), space, self.theme.px(10))
                continue
            if paragraph.number:
                self._add_numbered(paragraph, font, space)
                continue
            indent = self.theme.px(14) if paragraph.item else 0
            words = list(self._words(paragraph.pieces, font, self.width - indent))
            self._set(words, indent, space, self.theme.px(3 if paragraph.item else 9))
        return self

    def paint(self, painter: QPainter, origin: QPointF) -> None:
        color, vector = self.theme.color(Role.TEXT), is_vector(painter)
        painter.setPen(color)
        for piece, at in self.placed:
            if isinstance(piece.content, Formula):
                piece.content.paint(painter, origin + at, piece.size, color, vector)
            else:
                text = piece.content + " " * vector  # so that a search finds two words
                draw_text(painter, origin + at, self.theme, piece.font, text, vector)

    def _add_numbered(self, paragraph: Paragraph, font: Font, space: float) -> None:
        px, first = self.theme.px, len(self.words)
        margin, indent = px(9), px(30)
        number = replace(self._text(f"{paragraph.number}.", font), width=indent - margin - space)
        words = [[number], *self._words(paragraph.pieces, font, self.width - indent)]
        self._set(words, indent, space, px(3), margin)
        top = self.words[first].box.top()
        self.numbered[paragraph.number] = QRectF(0, top, self.width, self.height - top)

    def _text(self, text: str, font: Font) -> _Piece:
        size, width = self.theme.font(font).pixelSize(), text_width(self.theme, font, text)
        ascent, descent = (0.88, 0.34) if font is Font.MATH else (1.02, 0.34)
        return _Piece(text, font, size, width, ascent * size, descent * size, text)

    def _formula(self, tex: str, room: float, font: Font, display: bool = False) -> _Piece:
        try:
            formula, line = typeset(tex, display), self._text("", font)
        except Problem:  # a lecturer's own text may hold a lone $ or a slip
            return self._text(f"${tex}$", font)
        natural = line.size if font is Font.MATH else line.size * 1.14  # its letters are smaller
        size = min(natural, (room - self.theme.px(18)) / formula.width)
        pad = self.theme.px(2)
        ascent, descent = formula.ascent * size + pad, formula.descent * size + pad
        piece = replace(
            line, content=formula, size=size, width=formula.width * size, text=f"${tex}$"
        )
        return replace(piece, ascent=max(ascent, line.ascent), descent=max(descent, line.descent))

    def _terms(self, text: str, room: float, breaks: Sequence[str]) -> Iterator[_Word]:
        for term in re.split(breaks[0], text):
            if (piece := self._text(term, Font.MATH)).width <= room:
                yield [piece]
            elif breaks[1:]:
                yield from self._terms(term, room, breaks[1:])
            else:
                yield from self._letters(term, Font.MATH, room)

    def _letters(self, word: str, font: Font, room: float) -> Iterator[_Word]:
        """A word that is longer than a line, in lines."""
        length = max(1, int(0.9 * len(word) * room / self._text(word, font).width))
        for start in range(0, len(word), length):
            yield [self._text(word[start : start + length], font)]

    def _words(self, pieces: Line, font: Font, room: float) -> Iterator[_Word]:
        word: _Word = []
        bold = Font.SMALL_BOLD if font is Font.SMALL else Font.BOLD
        for piece in pieces:
            if isinstance(piece, Tex):
                word.append(self._formula(piece, room, font))
                continue
            for position, text in enumerate(re.split(r"[ \t\n]+", piece)):
                if position and word:
                    yield word
                    word = []
                chosen = bold if isinstance(piece, Strong) else font
                if (part := self._text(text, chosen)).width > room:
                    yield from self._letters(text, chosen, room)
                elif text:
                    word.append(part)
        if word:
            yield word

    def _set(self, words: list[_Word], hang: float, space: float, gap: float, x: float = 0) -> None:
        lines: list[list[tuple[_Word, float]]] = [[]]
        for word in words:
            if lines[-1] and x + sum(piece.width for piece in word) > self.width:
                lines.append([])
                x = hang
            lines[-1].append((word, x))
            x += sum(piece.width for piece in word) + space
        self.height += gap if self.placed else 0
        for line in filter(None, lines):
            top, pieces = self.height, [piece for word, _ in line for piece in word]
            baseline = round(top + max(piece.ascent for piece in pieces))
            self.height = baseline + max(piece.descent for piece in pieces)
            for word, left in line:
                x = left
                for piece in word:
                    self.placed.append((piece, QPointF(x, baseline)))
                    x += piece.width
                text = "".join(piece.text for piece in word) + ("\n" if word is words[-1] else " ")
                box = QRectF(left, top, x - left + space, self.height - top)
                self.words.append(PlacedWord(text, box))
