"""Under the plots: what just happened, notices, and the timeline's controls."""

from PySide6.QtCore import QPointF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QWidget

from mlexplorer.app.player import SPEEDS, Player
from mlexplorer.app.session import Session
from mlexplorer.core.wording import number
from mlexplorer.widgets.basics import (
    ACROSS,
    DOWN,
    Dropdown,
    Slider,
    box,
    button,
    fill_as_card,
    label,
    no_mnemonic,
    set_tip,
)
from mlexplorer.widgets.keys import key_name
from mlexplorer.widgets.overrides import guarded
from mlexplorer.widgets.theme import Role, Size, Theme


@guarded
class Scrubber(Slider):
    """Marks the steps at which settings were changed midway."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.changes: list[int] = []
        self._theme = theme
        self.setAccessibleName("Step")
        set_tip(self, "Drag through the run. A diamond marks a change made midway.")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        knob, r = self.knob().width(), self._theme.radius(Size.NORMAL) * 1.3
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self._theme.color(Role.CARD))
            painter.setBrush(self._theme.color(Role.CHANGE))
            for step in self.changes:
                at = QPointF(
                    knob / 2 + (self.width() - knob) * step / max(self.maximum(), 1),
                    self.height() / 2,
                )
                painter.drawPolygon(
                    [at + QPointF(*to) for to in ((r, 0), (0, r), (-r, 0), (0, -r))]
                )


@guarded
class Captions(QWidget):
    """Keeps its height while the text changes, so that the plots above hold still."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.caption, self.notices = (
            label(look="caption", wrap=True),
            label(look="small", wrap=True),
        )
        self._least, self._gap = theme.px(46), theme.px(2)
        self._texts, self._context = ("", tuple[str, ...]()), object()
        for each in (self.caption, self.notices):
            each.setParent(self)
            each.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self._least)

    def conceal(self, concealed: bool) -> None:
        """It keeps its room, so that the same plots fit behind the curtain as without it."""
        for each in (self.caption, self.notices):
            each.setHidden(concealed)

    def show_text(self, caption: str, notices: tuple[str, ...], context: object) -> None:
        """The height only shrinks when the `context` changes."""
        if (caption, notices, context) != (*self._texts, self._context):
            self.caption.setText(caption)
            self.notices.setText(" ".join(notices))
            self._fit(self.height() if context == self._context else 0)
            self._texts, self._context = (caption, notices), context

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit(0)

    def _fit(self, kept: int) -> None:
        width = self.width()
        above = self.caption.heightForWidth(width)
        below = self.notices.heightForWidth(width) + self._gap if self.notices.text() else 0
        height = max(above + below, self._least, kept)
        top = (height - above - below) // 2
        self.caption.setGeometry(0, top, width, above)
        self.notices.setGeometry(0, top + above + self._gap, width, below)
        if height != self.height():
            self.setFixedHeight(height)


@guarded
class TimelineBar(QFrame):
    def __init__(self, session: Session, player: Player, theme: Theme) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._session, self._player, px = session, player, theme.px
        self.bare = False  # while presenting, only the caption shows without the controls
        self.captions = Captions(theme)
        self.restart = button(
            "Restart", lambda: player.jump(0), tip=f"Replay the same run ({key_name('Ctrl+Home')})."
        )
        self.back = button(
            "Back", lambda: player.move(-1), tip=f"One step back ({key_name('Shift+PgUp')})."
        )
        self.next = button(
            "Next", lambda: player.move(1), "primary", f"One step on ({key_name('Shift+PgDown')})."
        )
        self._least_next, self._part = px(140), ""
        self._position: object = None  # as it is shown
        self.play = button("Play", player.toggle, tip="Play or pause (Space).")
        self.play.setFixedWidth(px(76))
        self.scrubber = Scrubber(theme)
        self.scrubber.valueChanged.connect(lambda step: player.jump(step))
        self.position = label(look="heading")
        self.position.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.speed = Dropdown(theme)
        self.speed.addItems([f"{number(speed)}×" for speed in SPEEDS])
        self.speed.setCurrentIndex(SPEEDS.index(player.speed))
        self.speed.setFixedWidth(px(88))
        self.speed.setAccessibleName("Speed")
        set_tip(self.speed, "How fast Play goes.")
        self.speed.activated.connect(lambda row: setattr(player, "speed", SPEEDS[row]))
        self.new_draw = button(
            "New draw", session.new_draw, tip="Run again with other random numbers."
        )

        self.offer = button("", self._take_offer, "chip")
        self.offer.hide()
        self.selection = button("", lambda: None, "chip", "Clear the selection.")
        self.selection.hide()
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(px(110))
        self.stop = button("Stop", self._stop, tip="Stop computing and stay at the step reached.")
        self.working = QWidget()
        box(ACROSS, self.progress, self.stop, spacing=px(8), on=self.working)
        self.working.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.working.hide()
        self.transport = QWidget()
        row = box(
            ACROSS, self.restart, self.back, self.next, self.play, spacing=px(7), on=self.transport
        )
        row.addSpacing(px(6))
        row.addWidget(self.scrubber, 1)
        row.addWidget(self.position)
        row.addWidget(self.speed)
        self.transport.setMinimumWidth(1)
        for each in (self.captions, self.transport):
            fill_as_card(each, theme)
        self._roomy_width = px(670)  # without the position
        beside = self.working, self.selection, self.offer, self.new_draw
        top = box(ACROSS, self.captions, *beside, spacing=px(10))
        box(DOWN, top, self.transport, spacing=px(4), margins=(px(15), px(9)), on=self)
        player.changed.connect(self.refresh)

    def refresh(self) -> None:
        session = self._session
        self.play.setText("Pause" if self._player.playing else "Play")
        self.transport.setVisible(self._player.last > 0 and not self.bare)
        if session.view_state is None:
            self.new_draw.hide()
            return
        settings, result, step = (
            session.view_state.settings,
            session.view_state.result,
            session.step,
        )
        self.new_draw.setVisible(session.topic.draws_at_random(settings) and not self.bare)
        if offer := result.frame.offer:
            self.offer.setText(no_mnemonic(offer.text))
        self.offer.setVisible(bool(offer) and not (self.bare or self.captions.caption.isHidden()))
        context = settings.part, type(settings.data), settings.data and settings.data.name
        self.captions.show_text(result.frame.caption, session.view_state.notices, context)
        self._name_next(result.frame.next_step if step < result.last else "Finished", settings.part)
        if (step, result.last, self.scrubber.value()) != self._position:
            self._show_position(step, result.last)
        changes = [change.step for change in session.scene.changes]
        if changes != self.scrubber.changes:
            self.scrubber.changes = changes
            self.scrubber.update()

    def _show_position(self, step: int, last: int) -> None:
        self._position = step, last, step
        self.restart.setEnabled(step > 0)
        self.back.setEnabled(step > 0)
        self.next.setEnabled(step < last)
        self.position.setText(f"{step:,} / {last:,}")
        self.scrubber.announce(f"{step:,} of {last:,}")
        widest = "0" * (2 * len(f"{last:,}") + 2)  # a fixed size spares a new layout
        self.position.setFixedSize(self.position.fontMetrics().size(0, widest))
        self._leave_room_to_scrub()
        with QSignalBlocker(self.scrubber):
            self.scrubber.setMaximum(last)
            if not self.scrubber.isSliderDown():
                self.scrubber.setValue(step)

    def _name_next(self, text: str, part: str) -> None:
        """Within a part the button only grows, so that Play stays under the pointer."""
        if (no_mnemonic(text), part) == (self.next.text(), self._part):
            return
        kept = self.next.width() if part == self._part else self._least_next
        self.next.setText(no_mnemonic(text))
        self.next.setFixedSize(self.next.sizeHint().expandedTo(QSize(kept, 0)))
        self._part = part

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._leave_room_to_scrub()

    def _leave_room_to_scrub(self) -> None:
        is_roomy = self.width() - self.position.minimumWidth() >= self._roomy_width
        if is_roomy == self.speed.isHidden():
            for rarely_needed in (self.speed, self.restart):
                rarely_needed.setVisible(is_roomy)

    def show_selection(self, count: int) -> None:
        self.selection.setText(f"{count:,} selected  ×")
        if bool(count) == self.selection.isHidden():
            self.selection.setVisible(count > 0)

    def show_work(self, working: bool) -> None:
        if working:
            state = None if self._session.outdated else self._session.view_state
            done = state.result.progress if state else None
            self.progress.setMaximum(0 if done is None else 100)
            self.progress.setValue(round(100 * (done or 0)))
        self.working.setVisible(working)

    def _take_offer(self) -> None:
        session = self._session
        if (
            session.view_state
            and not session.outdated
            and (offer := session.view_state.result.frame.offer)
        ):
            session.edit(offer.edit)

    def _stop(self) -> None:
        self._player.pause()
        self._session.stop()
