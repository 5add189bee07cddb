"""Choosing what the current scene projects, and the question that the class answers first."""

from collections.abc import Collection, Mapping

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from mlexplorer.app.dialogs import Dialog, Dialogs
from mlexplorer.app.lecturing.slide_fields import SlideText
from mlexplorer.core.look import MOST_STAGED_CONTROLS, Staging
from mlexplorer.core.parameters import Bool, Choice, Float, Seed
from mlexplorer.core.scene import Scene
from mlexplorer.core.sources import Source
from mlexplorer.plotting.panels import panels_of
from mlexplorer.topics import registry
from mlexplorer.widgets.basics import ACROSS, DOWN, Dropdown, box, label, no_mnemonic


class StagingDialog(Dialog):
    def __init__(self, dialogs: Dialogs) -> None:
        super().__init__(dialogs, "What this scene projects", (640, 0))
        self._lecture, px = self.workspace.lecture, self.theme.px
        slide = self._lecture.slide
        assert slide and isinstance(slide.scene, Scene)
        entry, staging = registry.entry(slide.scene.topic), slide.staging
        settings = entry.topic().resolve(slide.scene).settings
        titles = {p.name: p.title for p in panels_of(entry.view()[settings.part], settings)}
        self.plots = self._boxes(titles, staging.plots)
        self.givens = self._boxes(dict.fromkeys(titles, "Given with the question"), staging.givens)
        beside = {"formula": "The formula"} | {"algorithm": "The algorithm"}
        self.beside = self._boxes(beside, [name for name in beside if getattr(staging, name)])
        self.beside["algorithm"].setEnabled(bool(entry.lesson(settings.part).algorithms))
        chosen = [*staging.controls, *[""] * MOST_STAGED_CONTROLS][:MOST_STAGED_CONTROLS]
        self.controls = [self._control_choice(slide.scene, name) for name in chosen]
        (self.predict,) = self._boxes({"": "Predict first"}, [""] * slide.predict).values()
        self.question = SlideText(
            self.workspace, "question", "Question", "The question for the class"
        )
        self.answer = SlideText(
            self.workspace, "answer", "Answer", "The answer, shown by Page Down"
        )
        self._asking, grid = QWidget(), QGridLayout()
        for row, name in enumerate(titles):
            grid.addWidget(self.plots[name], row, 0)
            grid.addWidget(self.givens[name], row, 1)
        box(ACROSS, self.question, self.answer, spacing=px(8), on=self._asking)
        self._asking.setFixedHeight(px(130))
        about = label("Plots. If you choose none, the most important ones are shown.", "muted")
        side = box(ACROSS, *self.beside.values(), *self.controls, spacing=px(12))
        pieces = about, grid, label("Beside the plots", "muted"), side, self.predict, self._asking
        self.column.addLayout(box(DOWN, *pieces, spacing=px(9)))
        self.add_buttons({"Done": None})
        self._enable()

    def _boxes(self, texts: Mapping[str, str], checked: Collection[str]) -> dict[str, QCheckBox]:
        boxes = {name: QCheckBox(no_mnemonic(text)) for name, text in texts.items()}
        for name, each in boxes.items():
            each.setChecked(name in checked)
            each.clicked.connect(self._apply)
        return boxes

    def _control_choice(self, scene: Scene, chosen: str) -> Dropdown:
        topic, dropdown = registry.topic_of(scene.topic), Dropdown(self.theme)
        resolved = topic.resolve(scene)
        dropdown.setAccessibleName("A control beside the plots")
        dropdown.addItem("No control", "")
        for name, parameter in resolved.types.items():
            spec = topic.specs[name]
            is_simple = isinstance(parameter, Float | Bool | Choice) and not isinstance(
                parameter, Source | Seed
            )
            if is_simple and spec.group and (spec.when is None or spec.when(resolved.settings)):
                dropdown.addItem(spec.label, name)
        dropdown.setCurrentIndex(max(dropdown.findData(chosen), 0))
        dropdown.activated.connect(self._apply)
        return dropdown

    def _apply(self) -> None:
        plots, givens, beside = (
            tuple(name for name, each in boxes.items() if each.isChecked())
            for boxes in (self.plots, self.givens, self.beside)
        )
        controls = tuple(dict.fromkeys(filter(None, (c.currentData() for c in self.controls))))
        plots = tuple(name for name in self.plots if name in plots or (plots and name in givens))
        staging = Staging(plots, givens, "formula" in beside, "algorithm" in beside, controls)
        self._lecture.change(staging=staging, predict=self.predict.isChecked())
        self._enable()

    def _enable(self) -> None:
        for each in (self._asking, *self.givens.values()):
            each.setEnabled(self.predict.isChecked())
