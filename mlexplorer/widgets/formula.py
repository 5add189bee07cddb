"""LaTeX, typeset once by ziamath and drawn at any size."""

import io
import json
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from math import ceil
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

    ziamath.config.precision = 1
    ziamath.config.svg2 = False  # QtSvg draws nothing for SVG 2's reused glyphs
    # ziamath would space the sign in "= -x" like a subtraction.
    signed = _TEXT_OR_SIGN.sub(lambda found: found[1] or "= {-}", tex)
    math = ziamath.Latex(signed, size=_EM, inline=not display, color="currentColor")
    # ziamath would print a misspelled command as it is, and guess where a brace is missing.
    names = (element.text or "" for element in math.mathml.iter("mi"))
    braces = re.findall(r"\\.|[{}]", tex)
    if any(re.match(r"\\[a-zA-Z]", n) for n in names) or braces.count("{") != braces.count("}"):
        raise ValueError(f"{tex} has an unknown command or an unmatched brace")
    _, top, width, height = map(float, math.svgxml().attrib["viewBox"].split())
    return Formula(math.svg(), width / _EM, -top / _EM, (top + height) / _EM)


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
