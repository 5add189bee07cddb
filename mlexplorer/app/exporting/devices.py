"""Things to paint on, each of which ends as the bytes of a file."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

Paint = Callable[[QPainter], None]

_POINTS_PER_PIXEL = 0.75


def image(size: QSize, paint: Paint) -> QImage:
    picture = QImage(size, QImage.Format.Format_RGB32)
    with QPainter(picture) as painter:
        paint(painter)
    return picture


def png(size: QSize, paint: Paint) -> bytes:
    image(size, paint).save(buffer := QBuffer(), "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg(size: QSize, paint: Paint) -> bytes:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip
    generator.setOutputDevice(buffer := QBuffer())
    generator.setResolution(96)
    generator.setSize(size)
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    generator.setTitle("mlexplorer")
    with QPainter(generator) as painter:
        paint(painter)
    return bytes(buffer.data().data())


def pdf(size: QSize, paint: Paint) -> bytes:
    paper = QPageSize(
        QSizeF(size) * _POINTS_PER_PIXEL,
        QPageSize.Unit.Point,
        "",
        QPageSize.SizeMatchPolicy.ExactMatch,
    )
    pages = Pages(size, QPageLayout(paper, QPageLayout.Orientation.Portrait, QMarginsF()))
    return pages.filled([paint])


class Pages:
    """A PDF whose pages are each `size` large to the painter."""

    def __init__(self, size: QSize, paper: QPageLayout, title: str = "") -> None:
        self._buffer, self._size, self._count = QBuffer(), size, 0
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = QPdfWriter(self._buffer)
        self._writer.setPageLayout(paper)
        self._writer.setTitle(title)
        self._writer.setCreator("mlexplorer")
        self._painter = QPainter(self._writer)
        self._painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        self._painter.scale(*[self._writer.width() / size.width()] * 2)

    def add(self, paint: Paint) -> None:
        if self._count:
            self._writer.newPage()
        self._count += 1
        self._painter.save()
        paint(self._painter)
        self._painter.restore()

    def filled(self, pages: Iterable[Paint] = ()) -> bytes:
        try:
            for paint in pages:
                self.add(paint)
        finally:
            self._painter.end()
        return bytes(self._buffer.data().data())


STILLS: dict[str, Callable[[QSize, Paint], bytes]] = {".png": png, ".svg": svg, ".pdf": pdf}
