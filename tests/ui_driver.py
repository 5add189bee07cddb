"""Real mouse and key events, aimed by a plot's data coordinates or a setting's name."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QApplication

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
MIDDLE = Qt.MouseButton.MiddleButton
_KEY_TEXTS = {Qt.Key.Key_Return: "\r", Qt.Key.Key_Tab: "\t", Qt.Key.Key_Escape: "\x1b"}


def canvas(window, panel):
    QApplication.processEvents()
    found = window.page.plot_grid.views[panel]
    assert found.isVisible()
    return found


def surface(widget):
    """The part of a widget that gets the mouse."""
    return widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget


def mouse(widget, kind, at, modifiers=Qt.KeyboardModifier.NoModifier, held=LEFT, button=LEFT):
    widget = surface(widget)
    button = NONE if kind == QEvent.Type.MouseMove else button
    held = NONE if kind == QEvent.Type.MouseButtonRelease else held
    at = QPointF(at)
    event = QMouseEvent(kind, at, widget.mapToGlobal(at), button, held, modifiers)
    QApplication.sendEvent(widget, event)


def drag_pixels(widget, start, *path, **how):
    mouse(widget, QEvent.Type.MouseButtonPress, start, **how)
    for at in path:
        mouse(widget, QEvent.Type.MouseMove, at, **how)
    mouse(widget, QEvent.Type.MouseButtonRelease, path[-1] if path else start, **how)


def drag(window, panel, *places):
    """Press at the first (x, y), pass the others and let go. One place is a click."""
    plot = canvas(window, panel)
    drag_pixels(plot, *(plot.context.point(x, y) for x, y in places))


def hover(widget, at):
    mouse(widget, QEvent.Type.MouseMove, at, held=NONE)


def wheel(widget, at, notches):
    how = NONE, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    where = QPointF(at), surface(widget).mapToGlobal(QPointF(at))
    QApplication.sendEvent(
        surface(widget), QWheelEvent(*where, QPoint(), QPoint(0, 120 * notches), *how)
    )


def click(widget):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, LEFT)


def click_cell(table, line, column=0, **how):
    drag_pixels(table, table.visualRect(table.model().index(line, column)).center(), **how)


def click_heading(table, column, down=0.25):
    x = table.columnViewportPosition(column) + table.columnWidth(column) / 2
    drag_pixels(table.horizontalHeader(), QPointF(x, down * table.horizontalHeader().height()))


def column_texts(table, column):
    model = table.model()
    return [model.index(line, column).data() for line in range(model.rowCount())]


def control(window, name):
    QApplication.processEvents()
    return window.page.controls.controls[name]


def type_into(entry, text):
    entry.setFocus()
    entry.selectAll()
    QTest.keyClicks(entry, text)
    QTest.keyClick(entry, Qt.Key.Key_Return)


def press(window, keys):
    """A key or shortcut, such as "Ctrl+Z", as the system sends it to the window."""
    combination = QKeySequence(keys)[0]
    key, held = combination.key(), combination.keyboardModifiers()
    text = chr(key).lower() if key < 127 else _KEY_TEXTS.get(key, "")
    # QTest.keySequence sends several events to one window, even if that is freed between them.
    QTest.simulateEvent(window.windowHandle(), True, key, held, text, False)
    if remaining := [each for each in QApplication.topLevelWidgets() if each.isVisible()]:
        handle = (window if window in remaining else remaining[0]).windowHandle()
        QTest.simulateEvent(handle, False, key, Qt.KeyboardModifier.NoModifier, text, False)


def settings(window):
    return window.session.view_state.settings


def frame(window):
    return window.session.view_state.result.frame


def forget_lecture(window):
    window.workspace.lecture.saved_edits = window.workspace.lecture.edits
    window.workspace.lecture.path = None
    window.workspace.exports.clear()
