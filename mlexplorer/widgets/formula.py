"""LaTeX, typeset once by ziamath and drawn at any size."""

import io
import json
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from math import ceil
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from mlexplorer.assets import asset
from mlexplorer.problem import Problem

READY = "formulas.zip"  # made by tools/formulas.py
_LONGEST = 800
_EM = 100.0
_TEXT_OR_SIGN = re.compile(r"(\\text\w*\{[^}]*\})|=\s*-")
_WITH_LIMITS = "msub", "msubsup", "munder", "munderover"


@dataclass(frozen=True)
class Formula:
    """Lengths are in units of the font size."""

    svg: str
    width: float
    ascent: float
    descent: float

    def paint(
        self, painter: QPainter, baseline: QPointF, size: float, color: QColor, vector: bool
    ) -> None:
        top = baseline - QPointF(0, self.ascent * size)
        if vector:
            _renderer(self, color.name()).render(painter, self._box(size).translated(top))
        else:
            ratio = painter.device().devicePixelRatioF()
            painter.drawPixmap(top.toPoint(), _pixmap(self, size, color.name(), ratio))

    def _box(self, size: float) -> QRectF:
        return QRectF(0, 0, self.width * size, (self.ascent + self.descent) * size)


@lru_cache(maxsize=2048)
def typeset(tex: str, display: bool = False) -> Formula:
    """From the shipped stock if possible: ziamath takes 300 ms to load, and 12 ms a formula.

    Raises a Problem if it is not LaTeX.
    """
    try:
        return Formula(*json.loads(_stock().read(stored_name(tex, display))))
    except KeyError:
        pass
    try:
        if len(tex) <= _LONGEST and (formula := typeset_anew(tex, display)).width > 0:
            return formula
    except Exception:  # ziamath fails in many ways on a user's half-typed formula
        pass
    raise Problem(f"The formula {tex[:60]} cannot be typeset.")


def stored_name(tex: str, display: bool) -> str:
    return sha256(f"{display} {tex}".encode()).hexdigest()[:16]


def typeset_anew(tex: str, display: bool) -> Formula:
    import ziamath
    from ziamath.tex import tex2mml
    from ziamath.zmath import denamespace

    ziamath.config.precision = 1
    ziamath.config.svg2 = False  # QtSvg draws nothing for SVG 2's reused glyphs
    # ziamath would space the sign in "= -x" like a subtraction.
    signed = _TEXT_OR_SIGN.sub(lambda found: found[1] or "= {-}", tex)
    numbered = re.sub(r"\\tag\{([^{}]*)\}", r"\\qquad\\text{(\1)}", signed)
    mathml = denamespace(fromstring(tex2mml(numbered, inline=not display)))
    mathml.set("mathcolor", "currentColor")
    _space_large_operators(mathml)
    _keep_hats_narrow(mathml)
    math = ziamath.Math(mathml, size=_EM)
    # ziamath would print a misspelled command as it is, and guess where a brace is missing.
    names = (element.text or "" for element in math.mathml.iter("mi"))
    braces = re.findall(r"\\.|[{}]", tex)
    if any(re.match(r"\\[a-zA-Z]", n) for n in names) or braces.count("{") != braces.count("}"):
        raise ValueError(f"{tex} has an unknown command or an unmatched brace")
    _, top, width, height = map(float, math.svgxml().attrib["viewBox"].split())
    return Formula(math.svg(), width / _EM, -top / _EM, (top + height) / _EM)


def _space_large_operators(mathml: Element) -> None:
    """ziamath leaves no space before a sum, so the limits of a double sum would touch."""
    for row in list(mathml.iter("mrow")):
        for n in range(len(row) - 1, 0, -1):
            before, base = row[n - 1], row[n][0] if row[n].tag in _WITH_LIMITS else row[n]
            if base.text in ("∑", "∏") and (before.tag != "mo" or before.text == ")"):
                row.insert(n, Element("mspace", width="0.2em"))


def _keep_hats_narrow(mathml: Element) -> None:
    """ziamath stretches a hat to as much as twice the width of its letter."""
    for over in mathml.iter("mover"):
        if over.get("accent") == "true" and over[1].text == "\N{COMBINING CIRCUMFLEX ACCENT}":
            over[1].tag, over[1].text = "mtext", "\N{MODIFIER LETTER CIRCUMFLEX ACCENT}"


@cache
def _stock() -> ZipFile:
    return ZipFile(io.BytesIO(asset(READY).read_bytes()))


def _renderer(formula: Formula, color: str) -> QSvgRenderer:
    return QSvgRenderer(formula.svg.replace("currentColor", color).encode())


@lru_cache(maxsize=512)
def _pixmap(formula: Formula, size: float, color: str, ratio: float) -> QPixmap:
    box = formula._box(size)
    pixmap = QPixmap(ceil(box.width() * ratio) + 1, ceil(box.height() * ratio) + 1)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        _renderer(formula, color).render(painter, box)
    return pixmap
