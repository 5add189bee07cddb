"""The plots of a topic, laid out by priority."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from mlexplorer.core.engine import Shown
from mlexplorer.widgets.canvas import Canvas
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.panels import Panel, View, arrange, panels_of
from mlexplorer.widgets.plot import Plot
from mlexplorer.widgets.theme import Theme


@guarded
class Board(QWidget):
    edited = Signal(object, object)
    arranged = Signal()
    failed = Signal(object)

    def __init__(self, view: View, theme: Theme) -> None:
        super().__init__()
        self.canvases: dict[str, Canvas] = {}
        self.left_out: list[Panel] = []  # for lack of room
        self._view, self._theme = view, theme
        self._shown: Shown | None = None
        self._drawn: dict[str, Shown] = {}
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_frame(self, shown: Shown) -> None:
        if shown is not self._shown:
            self._shown = shown
            self._arrange()

    def enlarge_next(self) -> None:
        """Each plot alone in turn, and then all again."""
        if self._shown:
            settings = self._shown.settings
            names = ["", *(panel.name for panel in panels_of(self._view[settings.part], settings))]
            now = names.index(settings.enlarged) if settings.enlarged in names else 0
            self.edited.emit({"enlarged": names[(now + 1) % len(names)]}, None)

    def set_veiled(self, veiled: bool) -> None:
        for canvas in self.canvases.values():
            canvas.set_veiled(veiled)

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if (shown := self._shown) is None or self.isHidden():
            return
        settings, layout = shown.settings, self._view[shown.settings.part]
        places = arrange(layout, settings, self.rect(), self._theme)
        for name in self.canvases.keys() - {panel.name for panel in places}:
            self.canvases[name].hide()
        for panel, place in places.items():
            canvas = self.canvases.get(panel.name) or self._add_canvas(panel.name)
            if self._drawn.get(panel.name) is not shown:
                self._drawn[panel.name] = shown
                canvas.show_plot(self._plot(panel, shown))
            canvas.setGeometry(place)
            canvas.show()
        self.left_out = [panel for panel in panels_of(layout, settings) if panel not in places]
        self.arranged.emit()

    def _plot(self, panel: Panel, shown: Shown) -> Plot:
        try:
            return panel.plot(shown.settings, shown.shot.frame)
        except Exception as error:
            self.failed.emit(error)
            return Plot(panel.title, message="This plot could not be drawn.")

    def _add_canvas(self, name: str) -> Canvas:
        canvas = Canvas(self._theme, self)
        canvas.setObjectName(name)
        canvas.edited.connect(self.edited)
        canvas.failed.connect(self.failed)
        canvas.enlarge_toggled.connect(lambda: self._toggle_enlarged(name))
        QWidget.setTabOrder([self, *self.canvases.values()][-1], canvas)
        self.canvases[name] = canvas
        return canvas

    def _toggle_enlarged(self, name: str) -> None:
        alone = self._shown is not None and self._shown.settings.enlarged == name
        self.edited.emit({"enlarged": "" if alone else name}, None)
