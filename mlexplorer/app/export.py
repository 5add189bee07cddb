"""The plots, or the whole window, as a PNG file."""

from argparse import Namespace
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QFileDialog

from mlexplorer.app.appearance import Appearance
from mlexplorer.app.window import Window
from mlexplorer.app.worker import Worker
from mlexplorer.core.engine import Shown
from mlexplorer.core.scene import Scene
from mlexplorer.data.saving import replacing
from mlexplorer.problem import Problem
from mlexplorer.topics import registry
from mlexplorer.widgets.figure import paint_figure
from mlexplorer.widgets.panels import GAP, arrange
from mlexplorer.widgets.theme import Role, Theme


def plots_image(topic_id: str, shown: Shown, size: QSize, theme: Theme) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(theme.color(Role.WINDOW))
    gap, layout = theme.px(GAP), registry.entry(topic_id).view()[shown.settings.part]
    room = QRect(0, 0, size.width(), size.height()).adjusted(gap, gap, -gap, -gap)
    with QPainter(image) as painter:
        for panel, place in arrange(layout, shown.settings, room, theme).items():
            paint_figure(
                painter, QRectF(place), panel.plot(shown.settings, shown.shot.frame), theme
            )
    return image


def window_image(scene: Scene, size: QSize, appearance: Appearance) -> QImage:
    window = Window(Worker(), scene.topic, appearance)
    window.session.scene = scene
    window.setMinimumSize(1, 1)
    window.resize(size)
    window.show()
    for _ in range(4):  # each pass settles one level of nested layouts
        QApplication.processEvents()
    image = window.grab().toImage()
    window.close()
    window.deleteLater()
    return image


def save_png(image: QImage, path: Path) -> None:
    if path.suffix.lower() != ".png":
        raise Problem(f"{path.name} must end in .png.")
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    with replacing(path) as file:
        file.write(buffer.data().data())


def export_from_command_line(scene: Scene, shown: Shown, options: Namespace) -> None:
    size, appearance = QSize(*options.size), Appearance(options.theme)
    if options.window:
        save_png(window_image(scene, size, appearance), options.out)
    else:
        save_png(plots_image(scene.topic, shown, size, appearance.theme(size)), options.out)


def ask_and_export(window: Window) -> None:
    session = window.session
    dialog = QFileDialog(window, "Export the plots", f"{session.entry.id}.png", "PNG (*.png)")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("png")

    def save(name: str) -> None:
        size = QSize(1920, 1080)
        try:
            if session.shown:
                save_png(
                    plots_image(
                        session.entry.id, session.shown, size, window.appearance.theme(size)
                    ),
                    Path(name),
                )
        except Problem as problem:
            window.page.refuse(problem)

    dialog.fileSelected.connect(save)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
