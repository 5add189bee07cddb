"""Small widgets that everything else is built from. All of them show text as typed."""

import html
import weakref
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    QObject,
    QPoint,
    QPointF,
    QRectF,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import (
    QAccessible,
    QAccessibleValueChangeEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAccessibleWidget,
    QBoxLayout,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QScrollBar,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
    QStyleOptionSlider,
    QStylePainter,
    QTabBar,
    QWidget,
)

from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.style import SCROLL_BAR_WIDTH
from mlexplorer.widgets.theme import Role, Theme, Weight

ACROSS, DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
_DEEPEST_LAYOUT = 8
_Widget = TypeVar("_Widget", bound=QWidget)


def box(
    direction: QBoxLayout.Direction,
    *items: QWidget | QLayout | None,
    spacing: int = 0,
    margins: tuple[int, int] = (0, 0),
    on: QWidget | None = None,
) -> QBoxLayout:
    """A row or column of `items`, in which None stretches."""
    layout = QBoxLayout(direction, on)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins, *margins)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
    return layout


def frame(look: str = "") -> QFrame:
    widget = QFrame()
    widget.setProperty("look", look)
    return widget


def label(text: str = "", look: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("look", look)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(1)  # a long word of the user's must not widen the window
    return widget


def button(text: str, action: Callable[[], object], look: str = "", tip: str = "") -> QPushButton:
    widget = QPushButton(no_mnemonic(text))
    widget.setProperty("look", look)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    set_tip(widget, tip)
    return widget


def tab_bar(look: str, name: str) -> QTabBar:
    tabs = QTabBar()
    tabs.setProperty("look", look)
    tabs.setAccessibleName(name)
    tabs.setDrawBase(False)
    tabs.setExpanding(False)
    tabs.setElideMode(Qt.TextElideMode.ElideNone)
    tabs.setUsesScrollButtons(True)
    return tabs


@guarded
class _BarIfNeeded(QScrollBar):
    def paintEvent(self, event: QPaintEvent) -> None:
        if self.maximum():
            super().paintEvent(event)


def scrolling(content: QWidget, theme: Theme) -> QScrollArea:
    """The bar lies over the content's right margin, so the content's width never depends on it.

    A narrower formula is also lower. If the bar took room, such content could fit only while the
    bar shows, and Qt would try both widths in turn until the stack overflows.
    """
    content.setProperty("look", "sheet")
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    area.setVerticalScrollBar(_BarIfNeeded())
    area.setViewportMargins(0, 0, -theme.px(SCROLL_BAR_WIDTH), 0)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.viewport().setAutoFillBackground(False)
    content.setAutoFillBackground(False)
    return area


def scroll_to(area: QScrollArea, widget: QWidget, y: float = 0) -> None:
    """Bring this height of the widget into view, once nested layouts have settled."""
    settle_layouts()
    if content := area.widget():
        area.ensureVisible(0, widget.mapTo(content, QPoint(0, int(y))).y(), 0, area.height() // 3)


def fill_as_card(widget: QWidget, theme: Theme) -> None:
    """For a widget on a card that changes often: Qt then repaints nothing that lies behind it."""
    palette = widget.palette()
    palette.setColor(widget.backgroundRole(), theme.color(Role.CARD))
    widget.setPalette(palette)
    widget.setAutoFillBackground(True)


def focus_first(parent: QWidget) -> None:
    for child in parent.findChildren(QWidget):
        if child.isVisible() and child.focusPolicy() & Qt.FocusPolicy.TabFocus:
            child.setFocus(Qt.FocusReason.TabFocusReason)
            return


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(f"<p>{html.escape(text)}</p>" if text else "")


def set_look(widget: QWidget, look: str) -> None:
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def no_mnemonic(text: str) -> str:
    return text.replace("&", "&&")


def settle_layouts() -> None:
    """A new size climbs one parent for each turn of the event loop, which paints in between."""
    for _ in range(_DEEPEST_LAYOUT):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def soon(widget: _Widget, method: Callable[[_Widget], object]) -> None:
    """Calls it after the pending events, unless the widget is gone by then.

    PySide never frees a call whose widget has gone, so the call must not hold the widget.
    """
    weak = weakref.ref(widget)
    QTimer.singleShot(0, widget, lambda: (alive := weak()) and method(alive))


def discard(widget: QWidget) -> None:
    """Remove a widget, even from inside one of its own signals."""
    widget.hide()
    if (parent := widget.parentWidget()) and (layout := parent.layout()):
        layout.removeWidget(widget)
    widget.deleteLater()


@guarded
class Slider(QSlider):
    """Jumps to a click, and leaves the wheel to the panel that it sits in."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.value_text = ""

    def announce(self, value_text: str) -> None:
        """What a screen reader says for it, in place of the knob's position."""
        if value_text != self.value_text:
            self.value_text = value_text
            if QAccessible.isActive():
                QAccessible.updateAccessibility(QAccessibleValueChangeEvent(self, value_text))

    def knob(self) -> QRectF:
        option = QStyleOptionSlider()
        self.initStyleOption(option)
        slider, handle = QStyle.ComplexControl.CC_Slider, QStyle.SubControl.SC_SliderHandle
        return QRectF(self.style().subControlRect(slider, option, handle, self))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            if not self.knob().left() <= event.position().x() <= self.knob().right():
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            knob = self.knob().width()
            at, span = round(event.position().x() - knob / 2), round(self.width() - knob)
            self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), at, span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


@guarded
class _AccessibleSlider(QAccessibleWidget):
    def text(self, which: QAccessible.Text) -> str:
        if which == QAccessible.Text.Value and isinstance(slider := self.widget(), Slider):
            return slider.value_text
        return super().text(which)


def _accessible(class_name: str, widget: QObject) -> QAccessibleWidget | None:
    return (
        _AccessibleSlider(widget, QAccessible.Role.Slider) if isinstance(widget, Slider) else None
    )


QAccessible.installFactory(_accessible)


@guarded
class Dropdown(QComboBox):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMaxVisibleItems(16)

    def showPopup(self) -> None:
        widest = self.view().sizeHintForColumn(0) + self._theme.px(36)
        self.view().setMinimumWidth(min(widest, self._theme.px(600)))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionComboBox())
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        option.currentText = self.fontMetrics().elidedText(
            self.currentText() or self.placeholderText(), Qt.TextElideMode.ElideRight, room
        )
        arm = self._theme.px(4)
        tip = QPointF(self.width() - 4 * arm, (self.height() + arm) / 2)
        with (painter := QStylePainter(self)):
            painter.setPen(self.palette().text().color())
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self._theme.color(Role.MUTED), self._theme.width(Weight.THIN)))
            painter.drawPolyline([tip - QPointF(arm, arm), tip, tip + QPointF(arm, -arm)])

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


@guarded
class Toggle(QAbstractButton):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self._theme.px(42), self._theme.px(25))

    def paintEvent(self, event: QPaintEvent) -> None:
        color, track = self._theme.color, QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5)
        radius = track.height() / 2
        x = track.right() - radius if self.isChecked() else track.left() + radius
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(color(Role.TEXT), 2) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(color(Role.ACCENT if self.isChecked() else Role.NOISE))
            painter.drawRoundedRect(track, radius, radius)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(color(Role.CARD))
            painter.drawEllipse(QPointF(x, track.center().y()), radius * 0.74, radius * 0.74)


class Fold(QWidget):
    """A title that opens onto its content, which is only made when first needed."""

    def __init__(self, title: str, make: Callable[[], QWidget], spacing: int) -> None:
        super().__init__()
        self._title, self._make = title, make
        self._content: QWidget | None = None
        self.button = button(f"▸ {title}", self.toggle, "fold")
        self.button.setAccessibleName(title)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._layout = box(DOWN, self.button, spacing=spacing, on=self)

    def toggle(self) -> None:
        self.open(self._content is None or self._content.isHidden())

    def open(self, opening: bool = True) -> QWidget:
        """Gives the content."""
        if self._content is None:
            self._content = self._make()
            self._layout.addWidget(self._content)
        self._content.setVisible(opening)
        self.button.setText(no_mnemonic(f"{'▾' if opening else '▸'} {self._title}"))
        return self._content
