"""Messages for the user. The window shows the current one at the top of the plots."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QObject, QTimer, Signal

from mlexplorer.problem import Problem

Remedies = Mapping[str, Callable[[], object]]
_BRIEF_MS = 6_000
_DISMISS: Remedies = {"Dismiss": lambda: None}


@dataclass(frozen=True, eq=False)
class Notice:
    text: str
    remedies: Remedies  # a button for each; pressing one also ends the notice
    look: Literal["notice", "problem"] = "notice"
    transient: bool = True  # whether the next change of a setting ends it
    floats: bool = True  # over the plots, or else in room of its own above them


class Notices(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._latest: Notice | None = None
        self._warnings: list[Notice] = []
        self._expiry = QTimer(self, singleShot=True)
        self._expiry.timeout.connect(self.clear)

    @property
    def current(self) -> Notice | None:
        return self._latest or next(iter(self._warnings), None)

    def say(self, text: str, remedies: Remedies | None = None) -> None:
        self._show(Notice(text, {**(remedies or {}), **_DISMISS}))

    def say_briefly(self, text: str) -> None:
        """It needs no answer, so it ends by itself."""
        self.say(text)
        self._expiry.start(_BRIEF_MS)

    def report_reading(self, text: str, remedies: Remedies) -> None:
        """It is read beside the new data's results, so it must cover none of them."""
        self._show(Notice(text, {**remedies, **_DISMISS}, floats=False))

    def report_work(self, text: str, stop: Callable[[], None]) -> None:
        self._show(Notice(text, {"Stop": stop}, transient=False))

    def refuse(self, error: Exception, remedies: Remedies | None = None) -> None:
        if not isinstance(error, Problem):
            logging.getLogger("mlexplorer").error("Unexpected error", exc_info=error)
            error = Problem(f"Something went wrong ({error}). Your work is as it was.")
        self._show(Notice(str(error), {**(remedies or {}), **_DISMISS}, "problem"))

    def warn(self, text: str, remedies: Remedies | None = None) -> None:
        """A warning comes back after other notices, until one of its buttons is pressed."""
        self._warnings.append(Notice(text, {**(remedies or {}), **_DISMISS}, "problem"))
        self.changed.emit()

    def answer(self, remedy: str) -> None:
        if notice := self.current:
            self._warnings = [other for other in self._warnings if other is not notice]
            self.clear()
            notice.remedies[remedy]()

    def clear(self) -> None:
        self._show(None)

    def dismiss_all(self) -> None:
        self._warnings = []
        self.clear()

    def clear_transient(self) -> None:
        if self._latest and self._latest.transient:
            self.clear()

    def _show(self, notice: Notice | None) -> None:
        self._latest = notice
        self._expiry.stop()
        self.changed.emit()
