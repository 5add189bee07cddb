"""A handout to present from, with a slide for each stop: a real title over one picture."""

import io
import re
from collections.abc import Generator, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_AUTO_SIZE, PP_ALIGN
from pptx.util import Emu, Pt
from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QPainter

from mlexplorer.app.exporting import devices
from mlexplorer.app.exporting.handout.painting import paint_inked_still, paint_scene
from mlexplorer.app.exporting.handout.stops import PROJECTED, Stop
from mlexplorer.core.lesson import plain_text
from mlexplorer.core.slide_markdown import revealed
from mlexplorer.widgets.still_painting import still_area
from mlexplorer.widgets.theme import Role

LINE_BY_LINE = True
_SLIDE, _BODY = QRect(0, 0, 1920, 1080), QRect(60, 140, 1800, 910)
_TITLE, _TITLE_OF_STILL = QRect(60, 24, 1800, 110), QRect(96, 40, 1728, 110)
_EMU = 6350  # in a pixel, for a slide that is 13⅓ inches wide
_TITLE_ONLY = 5  # among the layouts of python-pptx's template
_TITLE_POINTS, _SMALL_TITLE_POINTS, _SHORT_TITLE = 30, 18, 48
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def written(name: str, count: int, stops: Iterable[Stop]) -> Generator[float, None, bytes]:
    deck = _empty_deck(name)
    for stop in stops:
        slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
        _set_title(slide.shapes.title, stop)
        content, place = _picture_of_still(stop) if stop.still else _picture_of_scene(stop)
        picture = slide.shapes.add_picture(io.BytesIO(content), *_emus(place))
        # python-pptx has no property for the alt text.
        picture.element.xpath(".//p:cNvPr")[0].set("descr", _printable(_description(stop)))
        if not stop.still or _has_own_title(stop):
            picture.element.addnext(slide.shapes.title.element)  # in front of the picture
        if stop.note:
            slide.notes_slide.notes_text_frame.text = _printable(stop.note)
        yield stop.number / count
    deck.save(file := io.BytesIO())
    return file.getvalue()


def _empty_deck(name: str) -> Any:
    """The template is 4:3, so its layouts are widened for the slides that users add."""
    deck: Any = Presentation()
    widening = _SLIDE.width() * _EMU / deck.slide_width
    deck.slide_width, deck.slide_height = _emus(_SLIDE)[2:]
    deck.element.sldSz.attrib.pop("type", None)
    shapes = [shape for each in (deck.slide_master, *deck.slide_layouts) for shape in each.shapes]
    for shape, left, top, width, height in [(s, s.left, s.top, s.width, s.height) for s in shapes]:
        shape.left, shape.width = round(left * widening), round(width * widening)
        shape.top, shape.height = top, height
    about = deck.core_properties
    about.title, about.last_modified_by, about.comments = _printable(name)[:255], "mlexplorer", ""
    about.created = about.modified = datetime.now(UTC)
    return deck


def _has_own_title(stop: Stop) -> bool:
    """Else the still's picture shows the title, and covers the real one."""
    return bool(stop.still and not stop.still.page and 0 < len(stop.title) <= _SHORT_TITLE)


def _set_title(shape: Any, stop: Stop) -> None:
    place = _TITLE_OF_STILL if stop.still else _TITLE
    shape.left, shape.top, shape.width, shape.height = _emus(place)
    frame = shape.text_frame
    frame.margin_left, frame.auto_size = 0, MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE
    frame.paragraphs[0].alignment = PP_ALIGN.LEFT
    run = frame.paragraphs[0].add_run()
    run.text, run.font.bold = _printable(stop.title) or f"Slide {stop.number}", True
    on_one_line = _TITLE_POINTS * _SHORT_TITLE // max(len(stop.title), _SHORT_TITLE)
    run.font.size = Pt(max(on_one_line, _SMALL_TITLE_POINTS))
    accent = PROJECTED.color(Role.ACCENT)
    run.font.color.rgb = RGBColor(accent.red(), accent.green(), accent.blue())  # type: ignore[no-untyped-call]


def _picture_of_still(stop: Stop) -> tuple[bytes, QRect]:
    assert stop.still
    if stop.still.page and not stop.ink and _is_wide(stop):
        return stop.still.page, _SLIDE
    # A blank title keeps the line free for the real one.
    shown = replace(stop, title="\N{NO-BREAK SPACE}") if _has_own_title(stop) else stop
    return _png(
        _SLIDE.size(), lambda p: paint_inked_still(p, QRectF(_SLIDE), shown, PROJECTED)
    ), _SLIDE


def _is_wide(stop: Stop) -> bool:
    return bool(stop.still and still_area(QRectF(_SLIDE), stop.still).toRect() == _SLIDE)


def _picture_of_scene(stop: Stop) -> tuple[bytes, QRect]:
    room = QRect(QPoint(), _BODY.size())
    return _png(room.size(), lambda painter: paint_scene(painter, room, stop, PROJECTED)), _BODY


def _png(size: QSize, paint: devices.Paint) -> bytes:
    def on_white(painter: QPainter) -> None:
        painter.fillRect(QRect(QPoint(), size), PROJECTED.color(Role.CARD))
        paint(painter)

    return devices.png(size, on_white)


def _description(stop: Stop) -> str:
    if stop.still:
        return revealed(stop.still.markdown, stop.lines).strip() or stop.title
    plots = [f"Plot: {each.plot.title}." for each in stop.plots()]
    return "\n".join(filter(None, (plain_text(stop.text), *plots, stop.caption)))


def _emus(place: QRect) -> list[Emu]:
    return [Emu(n * _EMU) for n in (place.left(), place.top(), place.width(), place.height())]


def _printable(text: str) -> str:
    """XML cannot hold control characters."""
    return _NOT_XML.sub(" ", text)
