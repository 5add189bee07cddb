"""Small pictures of slides, for the editor's list and the overview."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from mlexplorer.app.composition import Composer
from mlexplorer.app.exporting import devices
from mlexplorer.app.exporting.plots_picture import paint_plots
from mlexplorer.assets import asset
from mlexplorer.core.engine import ViewState
from mlexplorer.core.lecture import Slide, Still
from mlexplorer.core.scene import Scene
from mlexplorer.widgets.still_painting import paint_still
from mlexplorer.widgets.theme import Role, Theme

SIZE = QSize(320, 180)
_DRAWN, _THEME = QRect(0, 0, 960, 540), Theme()
_SMOOTH = Qt.TransformationMode.SmoothTransformation


def scene_thumbnail(view_state: ViewState) -> bytes:
    """A JPEG, which the lecture keeps, since computing the scene again may take long."""

    def paint(painter: QPainter) -> None:
        painter.fillRect(_DRAWN, _THEME.color(Role.WINDOW))
        composer = Composer(_THEME, failed=lambda error: None)
        paint_plots(painter, composer.place(replace(view_state, pin=None), _DRAWN), _THEME)

    return _jpeg(paint, 80)


def _jpeg(paint: Callable[[QPainter], None], quality: int) -> bytes:
    small = devices.image(_DRAWN.size(), paint).scaled(SIZE, mode=_SMOOTH)
    small.save(buffer := QBuffer(), "JPG", quality)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def thumbnail_of(slide: Slide) -> QImage:
    """A scene that was saved without one gets its topic's."""
    if isinstance(slide.scene, Still):
        title = slide.title * (not slide.scene.page)
        return QImage.fromData(_of_still(title, slide.scene, slide.stops[-1]))
    if isinstance(slide.scene, Scene) and not slide.thumbnail:
        return QImage(str(asset("thumbnails") / f"{slide.scene.topic}-light.webp"))
    return QImage.fromData(slide.thumbnail)


@lru_cache(maxsize=200)
def _of_still(title: str, still: Still, lines: int) -> bytes:
    def paint(painter: QPainter) -> None:
        painter.fillRect(_DRAWN, _THEME.color(Role.CARD))
        paint_still(painter, QRectF(_DRAWN), title, still, lines, _THEME)

    return _jpeg(paint, 92)
