"""Paints a plot into a rectangle: card, title, legend, axes and marks. For screen and files."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from mlexplorer.widgets.axis import Axis
from mlexplorer.widgets.plot import Plot
from mlexplorer.widgets.stage import Anchor, Stage, is_vector
from mlexplorer.widgets.theme import Font, Role, Theme, Weight

CORNER_BUTTON = 34  # the square kept free at the top right for the enlarge button


def paint_figure(painter: QPainter, card: QRectF, plot: Plot, theme: Theme) -> Stage:
    """Returns the stage, which knows where everything ended up."""
    stage = Stage(painter, theme, is_vector(painter), room=card, x=plot.x, y=plot.y)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    stage.use(stage.pen(Role.BORDER, Weight.HAIR), Role.CARD)
    painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), theme.px(10), theme.px(10))

    body = card.adjusted(theme.px(15), theme.px(11), -theme.px(15), -theme.px(11))
    body.setTop(_heading(stage, plot, body))
    body.setTop(_legend(stage, plot, body) + theme.px(5))
    body.setHeight(max(body.height(), 1))
    if plot.has_axes:
        _axes(stage, plot, body)
    else:
        stage.area = _fitted(plot, body) if plot.equal else body
        stage.room = body.adjusted(-theme.px(5), -theme.px(4), theme.px(5), theme.px(5))

    painter.save()
    painter.setClipRect(stage.room)
    try:
        for mark in plot.marks:
            mark.paint(stage)
    finally:
        painter.restore()
    for gesture in plot.gestures:
        gesture.paint(stage, False)
    if plot.message:
        lines = stage.wrapped(plot.message, Font.BODY, 0.9 * stage.room.width())
        for row, line in enumerate(lines):
            down = (row - (len(lines) - 1) / 2) * stage.line_height(Font.BODY) * 1.1
            stage.label(
                line, stage.room.center() + QPointF(0, down), ink=Role.MUTED, font=Font.BODY
            )
    return stage


def _heading(stage: Stage, plot: Plot, body: QRectF) -> float:
    """Title, hint and note. Returns where they end."""
    px, top = stage.theme.px, body.top()
    width = body.width() - px(CORNER_BUTTON - 14)
    for line in stage.wrapped(plot.title, Font.BOLD, width)[:2]:
        title = stage.text(
            line, QPointF(body.left(), top), Anchor.BELOW_RIGHT, Role.TEXT, Font.BOLD, width
        )
        top = title.bottom()
    if title.width() + px(12) + stage.text_width(plot.hint) <= width:
        beside = QPointF(title.right() + px(12), title.center().y() + px(0.7))
        stage.text(plot.hint, beside, Anchor.RIGHT, Role.MUTED)
    top += px(3)
    for line in stage.wrapped(plot.note, Font.SMALL, body.width()) if plot.note else ():
        at = QPointF(body.left(), top)
        top = stage.text(line, at, Anchor.BELOW_RIGHT, Role.MUTED, width=body.width()).bottom()
    return top


def _legend(stage: Stage, plot: Plot, body: QRectF) -> float:
    """Keys in rows above the plot, where they cover nothing. Returns where they end."""
    px, height = stage.theme.px, stage.line_height() + stage.theme.px(2)
    keyed = {mark.label: mark for mark in plot.marks if mark.label}
    left, top, widest = body.left(), body.top() + px(2), min(body.width() - px(28), px(300))
    for label, mark in keyed.items():
        if left + px(28) + min(stage.text_width(label), widest) > body.right() + 0.5:
            left, top = body.left(), top + height
        key = QRectF(left, top, px(22), height)
        mark.paint_key(stage, key)
        at = QPointF(key.right() + px(6), key.center().y())
        left = stage.text(label, at, Anchor.RIGHT, width=widest).right() + px(14)
    return top + height if keyed else body.top()


def _fitted(plot: Plot, body: QRectF) -> QRectF:
    width, height = abs(plot.x.high - plot.x.low), abs(plot.y.high - plot.y.low)
    unit = min(body.width() / width, body.height() / height)
    area = QRectF(0, 0, width * unit, height * unit)
    area.moveCenter(body.center())
    return area


def _axes(stage: Stage, plot: Plot, body: QRectF) -> None:
    px, line = stage.theme.px, stage.line_height()
    under = (line + px(4)) * (plot.x.ticks != {}) + line * bool(plot.x.name)
    area = body.adjusted(0, px(5), -px(4), -under)
    area.setHeight(max(area.height(), 1))
    rows = max(2, int(area.height() / (line * (1 if plot.y.ticks else 2.3))))
    name_length = area.height() + min(under, px(16))
    name = _in_two_lines(stage, plot.y.name, name_length)
    beside = line * len(name) + px(11 if name else 7)
    for _ in range(1 + plot.equal):  # a widened range may need wider labels
        y_ticks = stage.y.tick_labels(rows)
        widest = min(max(map(stage.text_width, y_ticks.values()), default=0), body.width() / 3)
        # Rounded up, so that the plot does not shift whenever a label gains a digit.
        area.setLeft(body.left() + beside + px(14) * np.ceil(widest / px(14)))
        area.setWidth(max(area.width(), 1))
        if plot.equal:
            stage.x, stage.y = _equalized(plot.x, plot.y, area)
    y_ticks = stage.y.tick_labels(rows)
    x_ticks = _fitting_ticks(stage, area.width())
    stage.area, stage.room = area, area.adjusted(-1, -px(4), px(4), 1)

    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
    xs, ys = stage.px(list(x_ticks)), stage.py(list(y_ticks))
    grid = [] if plot.y.ticks else [(left, y, right, y) for y in np.floor(ys) + 0.5]
    grid += [] if plot.x.ticks else [(x, top, x, bottom) for x in np.floor(xs) + 0.5]
    stage.lines(np.array(grid).reshape(-1, 4), stage.pen(Role.GRID, Weight.HAIR))
    base = np.floor(bottom) + 0.5
    stage.lines(np.array([[left, base, right, base]]), stage.pen(Role.NOISE, Weight.HAIR))

    for y, text in zip(ys, y_ticks.values(), strict=True):
        at = QPointF(left - px(7), min(y, bottom - line / 2 + px(4)))
        stage.text(text, at, Anchor.LEFT, Role.MUTED, width=left - body.left() - beside)
    for x, text in zip(xs, x_ticks.values(), strict=True):
        width = min(stage.text_width(text), area.width() / max(len(xs) - 1, 1))
        at = QPointF(min(x, body.right() + px(11) - width / 2), bottom + px(4))
        stage.text(text, at, Anchor.BELOW, Role.MUTED, width=width)
    middle = QPointF(area.center().x(), body.bottom() + px(1))
    stage.text(plot.x.name, middle, Anchor.ABOVE, Role.MUTED, width=area.width())
    for n, text in enumerate(name):
        at = QPointF(body.left() - px(2) + n * line, area.center().y())
        _write_upright(stage, text, at, name_length)


def _in_two_lines(stage: Stage, text: str, width: float) -> list[str]:
    first, *rest = stage.wrapped(text, Font.SMALL, width)
    return [line for line in (first, " ".join(rest)) if line]


def _write_upright(stage: Stage, name: str, at: QPointF, length: float) -> None:
    stage.painter.save()
    stage.painter.translate(at)
    stage.painter.rotate(-90)
    box = stage.text(name, QPointF(), Anchor.BELOW, Role.MUTED, width=length)
    stage.painter.restore()
    if box.width():
        turned = QRectF(at.x(), at.y() - box.width() / 2, box.height(), box.width())
        stage.written[-1] = stage.written[-1]._replace(box=turned)


def _fitting_ticks(stage: Stage, width: float) -> dict[float, str]:
    """As many ticks as have room for their labels."""
    named = stage.x.ticks is not None
    most = len(stage.x.ticks or ()) or max(
        2, int(width / stage.theme.px(36 if stage.x.whole else 64))
    )
    while True:
        ticks = stage.x.tick_labels(most)
        gap = np.abs(np.diff(stage.x.share(list(ticks)))).min(initial=1) * width
        needed = max(map(stage.text_width, ticks.values()), default=0)
        if most <= 2 or gap >= needed + stage.theme.px(5 if named else 14):
            return ticks
        most = min(most - 1, int(width / needed) + 1)


def _equalized(x: Axis, y: Axis, area: QRectF) -> tuple[Axis, Axis]:
    unit = max(abs(x.high - x.low) / area.width(), abs(y.high - y.low) / area.height())

    def widened(axis: Axis, pixels: float) -> Axis:
        middle, half = (
            (axis.low + axis.high) / 2,
            np.copysign(unit * pixels / 2, axis.high - axis.low),
        )
        return replace(axis, low=middle - half, high=middle + half)

    return widened(x, area.width()), widened(y, area.height())
