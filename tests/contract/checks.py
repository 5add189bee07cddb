"""What every frame of every topic must be."""

import ast
import json
import pickle
import re
from itertools import combinations

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter

from mlexplorer.app.coding.cells import cells_of
from mlexplorer.app.coding.files import script
from mlexplorer.app.coding.values import Values
from mlexplorer.app.exporting.rows import write_rows
from mlexplorer.core.scene import Scene
from mlexplorer.core.sheet import Sheet
from mlexplorer.core.teaching import Tex
from mlexplorer.plotting.figure import paint_figure
from mlexplorer.plotting.panels import arrange, panels_of
from mlexplorer.problem import Problem
from mlexplorer.widgets.text_layout import TextLayout
from mlexplorer.widgets.theme import Theme, presenting_scale
from tests.running import results_of

# The room that the plots get, and the theme there
ROOMS = {
    "1920×1080": (QRect(0, 0, 1188, 770), Theme()),
    "1024×768": (QRect(0, 0, 750, 490), Theme(scale=0.85)),
    "presenting at 1920×1080": (QRect(0, 0, 1878, 860), Theme(scale=presenting_scale(1080))),
    "presenting at 1024×768": (QRect(0, 0, 994, 600), Theme(scale=presenting_scale(768))),
}
_NOT_A_NUMBER = re.compile(r"\b(nan|inf|None)\b|np\.\w+\(")


def part_scenes(topic):
    return {f"part {part}": Scene(topic.id, {"part": part}) for part in topic.parts}


def showcase(topic):
    return part_scenes(topic) | dict(topic.presets)


def paint(plot, place, theme):
    image = QImage(place.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        return paint_figure(painter, QRectF(image.rect()), plot, theme)


def assert_sound(entry, showing, where):
    """It has results, words and pictures, and no NaN shows."""
    topic, s, frame = entry.topic(), showing.settings, showing.result.frame
    pickle.dumps(frame)  # it must be able to leave the worker
    if showing.result.progress is None:
        json.dumps(results_of(topic, showing), allow_nan=False)
    arithmetic = topic.parts[s.part].arithmetic(s, frame)
    assert frame.caption and arithmetic.lines and len(arithmetic.figures) <= 3, where
    TextLayout(Theme(), 340).add_arithmetic(arithmetic.lines)
    texts = [frame.caption, *showing.notices, arithmetic.heading]
    texts += [piece for line in arithmetic.lines for piece in line if not isinstance(piece, Tex)]
    texts += [value for value, _ in arithmetic.figures]
    for panel in panels_of(entry.view()[s.part], s):
        plot = panel.plot(s, frame)
        assert plot.marks or plot.message, f"{where}: {panel.name} is blank"
        assert np.isfinite([plot.x.low, plot.x.high, plot.y.low, plot.y.high]).all(), where
        texts += [each.text for each in paint(plot, QRect(0, 0, 360, 260), Theme()).written]
        for mark in plot.marks:
            assert len({len(column) for column in mark.numbers().values()}) <= 1, where
    if sheet := Sheet.of(topic, showing):
        for column in sheet.table.columns:
            assert column.labels is None or column.known.max(initial=-1) < len(column.labels), where
    assert not [text for text in texts if _NOT_A_NUMBER.search(text)], where


def assert_exports(entry, scene, showing, folder):
    """Its code and its table with results are written, or refused in words."""
    if showing.result.progress is not None:
        return
    try:
        if sheet := Sheet.of(entry.topic(), showing):
            list(write_rows(folder / "rows.csv", sheet))
        ast.parse(script(cells_of(entry, scene, showing.result, Values("", ""))))
    except Problem as problem:
        assert str(problem).endswith("."), problem


def layout_faults(entry, showing, room, theme):
    """Text that is cut short, sticks out or overlaps, and plots squeezed to nothing."""
    s = showing.settings
    for panel, place in arrange(entry.view()[s.part], s, room, theme).items():
        plot = panel.plot(s, showing.result.frame)
        stage, card = paint(plot, place, theme), QRectF(0, 0, place.width(), place.height())
        if max(stage.area.width(), stage.area.height()) < theme.px(70) or (
            stage.area.height() < theme.px(24)
        ):
            yield f"{panel.name} has no room left to draw in"
        for each in stage.written:
            if each.shortened or not card.contains(each.box):
                yield f"{panel.name}: “{each.text}” is cut off"
        boxes = [(each.text, each.box.adjusted(1, 2, -1, -2)) for each in stage.written]
        for (first, first_box), (second, second_box) in combinations(boxes, 2):
            if first_box.intersects(second_box):
                yield f"{panel.name}: “{first}” overlaps “{second}”"
