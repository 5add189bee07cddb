"""A handout to read in a browser: one file, whose text flows to the width of the screen."""

import io
from base64 import b64encode
from collections.abc import Generator, Iterable
from hashlib import sha256
from html import escape, unescape
from importlib.resources import files
from math import ceil
from string import Template

from PIL import Image
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from mlexplorer.app.exporting.handout.painting import paint_inked_still
from mlexplorer.app.exporting.handout.stops import PROJECTED, Stop
from mlexplorer.core.engine import ViewState
from mlexplorer.core.lecture import Still
from mlexplorer.core.lesson import Paragraph, Strong
from mlexplorer.core.slide_markdown import html_of
from mlexplorer.core.teaching import Line, Tex
from mlexplorer.plotting.figure import paint_figure
from mlexplorer.problem import Problem
from mlexplorer.widgets.formula import typeset
from mlexplorer.widgets.still_painting import decoded, still_area
from mlexplorer.widgets.theme import Role, Theme

LINE_BY_LINE = False
# Each plot is a picture of its own, with labels that can be read at the width of a phone.
_PLOT, _PLOT_THEME = QRect(0, 0, 1040, 780), Theme(scale=1.9, projected=True)
_STILL = QRectF(0, 0, 1600, 1200)
_LARGEST_WEBP = 16_383
_EM, _FORMULA_SCALE = 48, 1.12  # pixels in a formula's picture; its size beside the text


def written(name: str, count: int, stops: Iterable[Stop]) -> Generator[float, None, bytes]:
    page, sections = _Page(), []
    for stop in stops:
        sections.append(page.section(stop))
        yield stop.number / count
    template = Template(files(__package__).joinpath("web_page.html").read_text("utf-8"))
    html = template.substitute(
        name=escape(name), sections="\n".join(sections), pictures="\n".join(page.pictures.values())
    )
    return html.encode(errors="replace")


class _Page:
    """Every text is escaped here. A picture is stored once, however often it is shown."""

    def __init__(self) -> None:
        self.pictures: dict[str, str] = {}

    def section(self, stop: Stop) -> str:
        if stop.still:
            body = self._still(stop, stop.still)
        else:
            body = "".join(map(self._paragraph, stop.text))
            body += self._scene(stop, stop.view_state) if stop.view_state else ""
        if stop.note:
            body += f'<p class="note"><b>Note:</b> {escape(stop.note)}</p>'
        kind = "painted" if stop.still and _is_painted(stop) else "still" if stop.still else "scene"
        return (
            f'<section class="{kind}" data-slide="{stop.number}">'
            f"<h2>{escape(stop.title)}</h2>{body}</section>"
        )

    def _still(self, stop: Stop, still: Still) -> str:
        if _is_painted(stop):
            room = QRectF(QPointF(), still_area(_STILL, still).size())
            with QPainter(image := _blank(room.size().toSize())) as painter:
                paint_inked_still(painter, room, stop, PROJECTED)
            return self._picture(image, still.markdown or stop.title, "page")

        def picture(name: str, escaped_description: str) -> str:
            if name not in still.pictures or (image := decoded(still.pictures[name])).isNull():
                return escaped_description or escape(name)
            if image.width() > _STILL.width():
                smooth = Qt.TransformationMode.SmoothTransformation
                image = image.scaledToWidth(int(_STILL.width()), smooth)
            return self._picture(image, unescape(escaped_description), "picture")

        return html_of(still.markdown, self._formula, picture)

    def _scene(self, stop: Stop, state: ViewState) -> str:
        plots = []
        for placed in stop.plots():
            with QPainter(image := _blank(_PLOT.size())) as painter:
                paint_figure(painter, QRectF(_PLOT), placed.plot, _PLOT_THEME, framed=False)
            plots.append(self._picture(image, placed.plot.title, "plot"))
        if stop.asks:
            offer = "Go through the steps" if stop.is_early else "Show the answer"
            above, under = f'<button class="reveal">{offer}</button>', ""
        else:
            above = f'<p class="caption">{escape(stop.caption)}</p>'  # in sight on a phone
            under = "".join(f'<p class="small">{escape(each)}</p>' for each in state.notices)
        settings, side = "".join(f"<p>{escape(each)}</p>" for each in stop.settings), ""
        if algorithm := stop.algorithm:
            side += f"<h3>{escape(algorithm.title)}</h3>"
            side += "".join(self._paragraph(p, p.number in algorithm.lit) for p in algorithm.steps)
        if sums := stop.arithmetic:
            lines = "".join(f"<p>{self._line(line, ' ')}</p>" for line in sums.lines)
            figures = "".join(f"<p><b>{escape(v)}</b> {escape(n)}</p>" for v, n in sums.figures)
            content = f'<div class="sums">{lines}</div>{figures}'
            if state.staging.formula:
                side += f"<h3>{escape(sums.heading)}</h3>{content}"
            else:
                summary = f"<summary>The arithmetic: {escape(sums.heading)}</summary>"
                under += f"<details>{summary}{content}</details>"
        if side:
            side = settings + side
        else:  # alone, they are not worth a column
            under = settings + under
        main = f'<div>{above}<div class="plots of{len(plots)}">{"".join(plots)}</div>{under}</div>'
        return f'<div class="stage">{main}{f"<aside>{side}</aside>" * bool(side)}</div>'

    def _paragraph(self, paragraph: Paragraph, lit: bool = False) -> str:
        if paragraph.display:
            formulas = " ".join(self._formula(tex, True) for tex in paragraph.pieces)
            return f'<p align="center">{formulas}</p>'
        marker = f"{paragraph.number}. " if paragraph.number else "• " * paragraph.item
        look = f' class="item{" lit" * lit}"' * paragraph.item
        return f"<p{look}>{marker}{self._line(paragraph.pieces)}</p>"

    def _line(self, pieces: Line, between: str = "") -> str:
        return between.join(map(self._piece, pieces))

    def _piece(self, piece: str) -> str:
        if isinstance(piece, Tex):
            return self._formula(piece, False)
        return f"<b>{escape(piece)}</b>" if isinstance(piece, Strong) else escape(piece)

    def _formula(self, tex: str, display: bool) -> str:
        """As pixels, which take a fraction of the bytes of its outlines."""
        try:
            formula = typeset(tex, display)
        except Problem:
            return f"<code>{escape(tex)}</code>"
        height = formula.ascent + formula.descent
        em = min(_EM, 4000 / max(formula.width, height))
        image = _blank(QSize(ceil(formula.width * em) + 1, ceil(height * em) + 1))
        with QPainter(image) as painter:
            ink = PROJECTED.color(Role.TEXT)
            formula.paint(painter, QPointF(0, formula.ascent * em), em, ink, vector=True)
        width, below = (_FORMULA_SCALE * n for n in (image.width() / em, formula.descent))
        style = f"width:{width:.2f}em;vertical-align:{-below:.2f}em"
        return self._picture(image, tex, "formula", style)

    def _picture(self, image: QImage, description: str, look: str, style: str = "") -> str:
        image = image.convertToFormat(QImage.Format.Format_RGBA8888)
        width, height, pixels = image.width(), image.height(), bytes(image.constBits())
        key = f"p{width}-{sha256(pixels).hexdigest()[:12]}"
        if key not in self.pictures:
            picture = Image.frombytes("RGBA", (width, height), pixels)
            picture.thumbnail((_LARGEST_WEBP, _LARGEST_WEBP))
            picture.save(file := io.BytesIO(), "WEBP", quality=75, method=2)
            source = f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
            size = f'width="{width}" height="{height}"'
            self.pictures[key] = f'<image id="{key}" {size} href="{source}"/>'
        return (
            f'<svg class="{look}" style="{style}" viewBox="0 0 {width} {height}" role="img" '
            f'aria-label="{escape(description)}"><use href="#{key}"/></svg>'
        )


def _is_painted(stop: Stop) -> bool:
    """Ink cannot follow text that flows, so an inked slide is a picture, as a PDF's page is."""
    return bool(stop.ink or (stop.still and stop.still.page))


def _blank(size: QSize) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(PROJECTED.color(Role.CARD))
    return image
