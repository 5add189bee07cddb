"""Paints a slide of Markdown, or a PDF's page, at any size. It is laid out on 1600 × 900."""

from functools import lru_cache, partial
from html import escape
from math import ceil
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QImage,
    QPainter,
    QPalette,
    QTextDocument,
)

from mlexplorer.core.lecture import Still
from mlexplorer.core.slide_markdown import html_of, revealed
from mlexplorer.problem import Problem
from mlexplorer.widgets.formula import Formula, typeset
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.text_drawing import is_vector
from mlexplorer.widgets.theme import Font, Role, Theme

CANVAS = QSizeF(1600, 900)
_ROOM = QRectF(80, 48, 1440, 812)
_TEXT_SIZES = 42, 38, 34, 30, 26, 22, 18, 14  # the first that fits is used
_TITLE_SIZE = 54
_PRINTED_PIXELS = 3  # for each unit of the canvas, in a PDF
_FORMULA_SCALE = 1.12  # a formula's letters are smaller than the text's
_AXIS_HEIGHT = 0.27  # of the middle of an inline picture above the baseline, in text sizes


@guarded
class _Document(QTextDocument):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """No address in a slide is ever opened."""
        return None


def still_area(room: QRectF, still: Still) -> QRectF:
    """The largest rectangle of its shape in the middle of the room."""
    shape = QSizeF(decoded(still.page).size()) if still.page else CANVAS
    area = QRectF(QPointF(), shape.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    area.moveCenter(room.center())
    return area


def paint_still(
    painter: QPainter, room: QRectF, title: str, still: Still, lines: int, theme: Theme
) -> None:
    """With the first `lines` of its Markdown revealed."""
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    area = still_area(room, still)
    if still.page:
        _paint_page(painter, area, decoded(still.page))
    else:
        painter.translate(area.topLeft())
        painter.scale(*[area.width() / CANVAS.width()] * 2)
        painter.translate(_ROOM.topLeft())
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, theme.color(Role.TEXT))
        painter.setClipRect(QRectF(QPointF(), _ROOM.size()).adjusted(-9, -9, 9, 30))
        size = text_size(title, still, theme)
        ratio = painter.device().devicePixelRatioF() * area.width() / CANVAS.width()
        pixels = _PRINTED_PIXELS if is_vector(painter) else 1.5 * ratio
        _document(title, still, lines, size, theme, pixels).documentLayout().draw(painter, context)
    painter.restore()


@lru_cache(maxsize=64)
def text_size(title: str, still: Still, theme: Theme) -> int:
    """At which all of it fits, so that revealing a line moves nothing."""
    lines = still.markdown.count("\n") + 1

    def fits(size: int) -> bool:
        return _document(title, still, lines, size, theme, 0).size().height() <= _ROOM.height()

    return next(filter(fits, _TEXT_SIZES), _TEXT_SIZES[-1])


def formula_problem(markdown: str) -> str:
    """What is wrong with the first formula that cannot be typeset, if there is one."""

    def check(tex: str, display: bool) -> str:
        typeset(tex, display)
        return ""

    try:
        html_of(markdown, check, lambda name, description: "")
    except Problem as problem:
        return f"{problem} Check its commands and braces."
    return ""


def _paint_page(painter: QPainter, area: QRectF, image: QImage) -> None:
    size = (area.size() * painter.device().devicePixelRatioF()).toSize()
    if size.width() < image.width() and not is_vector(painter):  # the painter would skip pixels
        image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    painter.drawImage(area, image)


@lru_cache(maxsize=3)
def decoded(content: bytes) -> QImage:
    return QImage.fromData(content)


@lru_cache(maxsize=8)
def _document(
    title: str, still: Still, lines: int, size: int, theme: Theme, pixels: float
) -> QTextDocument:
    """Its formulas have so many `pixels` for each unit of the canvas."""
    document, font = _Document(), QFont(theme.font(Font.BODY))
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # it is scaled
    document.setDefaultFont(font)
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setIndentWidth(1.3 * size)
    document.setTextWidth(_ROOM.width())
    document.setDefaultStyleSheet(_style(size, theme))
    formula, picture = (
        partial(_formula, document, size, theme, pixels),
        partial(_picture, document, still, size),
    )
    body = html_of(revealed(still.markdown, lines), formula, picture)
    document.setHtml(f'<p class="title">{escape(title)}</p>' * bool(title) + body.strip())
    return document


def _style(size: int, theme: Theme) -> str:
    accent, border = (theme.color(role).name() for role in (Role.ACCENT, Role.BORDER))
    headings = "".join(f"h{level} {{ font-size: medium; }}" for level in range(1, 7))
    return f"""
        p, ul, ol, pre, table, h1, h2, h3 {{ margin-top: {size // 2}px; margin-bottom: 0; }}
        li {{ margin-top: {size // 3}px; }}
        .title {{ font-size: {_TITLE_SIZE}px; font-weight: 600; color: {accent};
            margin-top: 0; margin-bottom: {size * 3 // 4}px; }}
        strong, th, h1, h2, h3 {{ font-weight: 600; }} {headings}
        code, pre {{ font-family: "{theme.font(Font.CODE).families()[0]}";
            font-size: {size * 5 // 6}px; }}
        table {{ border-collapse: collapse; }}
        td, th {{ text-align: left; padding: {size // 5}px {size // 2}px;
            border-bottom: 2px solid {border}; }}
        .wrong {{ color: {theme.color(Role.BAD).name()}; }}
    """


def _formula(
    document: QTextDocument, size: int, theme: Theme, pixels: float, tex: str, display: bool
) -> str:
    """As a picture whose middle Qt puts on the line's. One that cannot be set stays as typed."""
    try:
        formula = typeset(tex, display)
        em = min(_FORMULA_SCALE * size, (_ROOM.width() - 3 * size) / formula.width)
    except Problem:
        return f'<code class="wrong">{escape(tex)}</code>'
    image, extent = _formula_image(formula, em, size, theme, pixels)
    return _image_tag(document, image, extent)


@lru_cache(maxsize=256)
def _formula_image(
    formula: Formula, em: float, size: int, theme: Theme, pixels: float
) -> tuple[QImage, QSizeF]:
    axis = _AXIS_HEIGHT * size
    half = ceil(max(formula.ascent * em - axis, formula.descent * em + axis))
    width = ceil(formula.width * em) + 2
    image = QImage(
        ceil(pixels * width) or 1,
        ceil(pixels * 2 * half) or 1,
        QImage.Format.Format_ARGB32_Premultiplied,
    )
    image.fill(Qt.GlobalColor.transparent)
    if not pixels:  # only its size is wanted
        return image, QSizeF(width, 2 * half)
    with QPainter(image) as painter:
        painter.scale(image.width() / width, image.height() / (2 * half))
        formula.paint(painter, QPointF(1, half + axis), em, theme.color(Role.TEXT), vector=True)
    return image, QSizeF(width, 2 * half)


def _picture(document: QTextDocument, still: Still, size: int, name: str, description: str) -> str:
    """It shrinks with the text, so that a full slide still fits."""
    if name not in still.pictures or (image := decoded(still.pictures[name])).isNull():
        return f'<span class="wrong">{description or escape(name)}</span>'
    most = QSizeF(_ROOM.width() - 3 * size, 620 * (size / _TEXT_SIZES[0]) ** 2)
    return _image_tag(
        document, image, QSizeF(image.size()).scaled(most, Qt.AspectRatioMode.KeepAspectRatio)
    )


def _image_tag(document: QTextDocument, image: QImage, size: QSizeF) -> str:
    name = f"image:{image.cacheKey()}"
    document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    extent = f'width="{round(size.width())}" height="{round(size.height())}"'
    return f'<img src="{name}" {extent} style="vertical-align: middle">'
