"""Which plots a view state shows, and where: with its zooms, selection and pinned comparison.

The window and the exports both draw what this gives.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRect

from mlexplorer.core.engine import ViewState
from mlexplorer.core.look import RowResults
from mlexplorer.core.wording import number
from mlexplorer.data.roles import ColumnRole
from mlexplorer.data.table import Table
from mlexplorer.plotting.gestures import Grip, Handle
from mlexplorer.plotting.ghosts import have_same_axes, on_common_axes, with_ghost
from mlexplorer.plotting.ink import with_ink
from mlexplorer.plotting.marks.curves import Rule
from mlexplorer.plotting.panels import GAP, AnyPanel, arrange, panels_of
from mlexplorer.plotting.plot import Plot, Reading
from mlexplorer.plotting.selection import with_selection
from mlexplorer.topics import registry
from mlexplorer.widgets.theme import Theme

PINNED = "pinned "  # before a panel's name, for its pinned copy
_NUMBER = re.compile(r"^\d  ")  # before the title of a plot that is one stage of several
_MOST_COLUMNS = 8  # in a read-out


class Placement(NamedTuple):
    name: str
    rect: QRect
    plot: Plot
    zoom_key: str  # plots with the same key zoom together


class FramePlots:
    """The plots of one frame, each described only once."""

    def __init__(self, view_state: ViewState, failed: Callable[[Exception], None] | None) -> None:
        self.view_state, self.settings, self._failed = view_state, view_state.settings, failed
        self._entry = registry.entry(view_state.topic)
        self.layout = self._entry.view()[self.settings.part]
        self._plots: dict[str, Plot] = {}

    def shows(self, view_state: ViewState) -> bool:
        return view_state.result is self.view_state.result and view_state.settings is self.settings

    def plot(self, panel: AnyPanel) -> Plot:
        if panel.name not in self._plots:
            try:
                plot = panel.plot(self.settings, self.view_state.result.frame)
            except Exception as error:
                if self._failed is None:
                    raise
                self._failed(error)
                plot = Plot(panel.title, message="This plot could not be drawn.")
            self._plots[panel.name] = plot
        return self._plots[panel.name]

    def describe_row(self, reading: Reading, shows_names: bool) -> Reading:
        """With the row's name, its values in the table's own units, and its present result."""
        row, table, fields = reading.row or 0, self.settings.data, dict(reading.fields)
        title = f"Row {row:,}"
        if isinstance(table, Table) and row <= table.row_count:
            chosen = getattr(self.settings, "names", "")
            private = table.names_in_role(ColumnRole.NAME)[:1] if shows_names else ()
            naming = (chosen,) if chosen else private
            title = ": ".join(
                [title, *filter(None, (table.column(n).text(row - 1) for n in naming))]
            )
            used = [name for name in self.view_state.columns if name not in naming]
            drawn = {key: key.removesuffix(", standardized") for key in fields}
            shown = used if len(used) <= _MOST_COLUMNS else [n for n in used if n in drawn.values()]
            values = {name: table.column(name).text(row - 1) or "missing" for name in shown}
            fields = values | {
                key: text for key, text in fields.items() if drawn[key] not in values
            }
        results = self._row_results.of_row(row) if self._row_results else {}
        written = {name: _text(value) for name, value in results.items() if _text(value)}
        return reading._replace(title=title, fields=fields | written)

    @cached_property
    def _row_results(self) -> RowResults | None:
        of_rows = self._entry.topic().parts[self.settings.part].row_results
        return of_rows(self.settings, self.view_state.result.frame) if of_rows else None


class Composer:
    def __init__(self, theme: Theme, failed: Callable[[Exception], None] | None = None) -> None:
        """Without `failed`, an error in a view is raised."""
        self.left_out: list[AnyPanel] = []  # of the live plots, for lack of room
        self._theme, self._failed = theme, failed
        self._frames: list[FramePlots] = []

    def place(self, view_state: ViewState, room: QRect) -> list[Placement]:
        pin, staging = None if view_state.curtain else view_state.pin, view_state.staging
        self._frames = [self._frame(view_state), *([self._frame(pin.view_state)] if pin else [])]
        live, pinned = self._frames[0], self._frames[-1]
        if pin and pin.beside:
            placed = self._side_by_side(live, pinned, room)
        else:
            placed = []
            places = arrange(live.layout, live.settings, room, self._theme, chosen=staging.plots)
            for panel, rect in places.items():
                plot = self._plot(live, panel)
                if view_state.curtain and panel.name not in staging.givens:
                    plot = _behind_curtain(plot, panel.title)
                if pin and panel in panels_of(pinned.layout, pinned.settings):
                    plot = with_ghost(plot, pinned.plot(panel))
                placed.append(Placement(panel.name, rect, plot, panel.name))
        names = {each.name for each in placed}
        self.left_out = [p for p in panels_of(live.layout, live.settings) if p.name not in names]
        is_excerpt = self._theme.projected or staging.plots or live.settings.enlarged
        if is_excerpt and any(_NUMBER.match(panel.title) for panel in self.left_out):
            placed = [each._replace(plot=_unnumbered(each.plot)) for each in placed]
        return [each._replace(plot=_as_looked_at(each, view_state)) for each in placed]

    def _side_by_side(self, live: FramePlots, pinned: FramePlots, room: QRect) -> list[Placement]:
        left, right = QRect(room), QRect(room)
        left.setWidth((room.width() - self._theme.px(GAP)) // 2)
        right.setLeft(room.right() + 1 - left.width())
        alike = pinned.view_state.topic == live.view_state.topic
        settings = replace(pinned.settings, enlarged=live.settings.enlarged * alike)
        rights = [
            Placement(panel.name, rect, self._plot(live, panel), panel.name)
            for panel, rect in arrange(
                live.layout, live.settings, right, self._theme, alike
            ).items()
        ]
        lefts = []
        for panel, rect in arrange(pinned.layout, settings, left, self._theme, alike).items():
            plot, zoom_key = self._plot(pinned, panel), PINNED + panel.name
            title = f"Pinned: {plot.title}"
            plot = replace(plot, title=title, marks=[*plot.marks, *_lines_of_handles(plot)])
            plot = replace(plot, hint="", gestures=[], hover=None, is_pinned=True)
            for n, other in enumerate(rights):
                if (other.name == panel.name or not alike) and have_same_axes(plot, other.plot):
                    plot, linked = on_common_axes(plot, other.plot)
                    rights[n], zoom_key = other._replace(plot=linked), other.name
            lefts.append(Placement(PINNED + panel.name, rect, plot, zoom_key))
        return lefts + rights

    def _frame(self, view_state: ViewState) -> FramePlots:
        kept = next((each for each in self._frames if each.shows(view_state)), None)
        return kept or FramePlots(view_state, self._failed)

    def _plot(self, frame: FramePlots, panel: AnyPanel) -> Plot:
        """The class sees only the names that the lecturer has chosen to show."""
        shows_names = not self._theme.projected
        plot = replace(frame.plot(panel), describe_row=lambda r: frame.describe_row(r, shows_names))
        return replace(plot, hint="") if self._theme.projected else plot


def _lines_of_handles(plot: Plot) -> Iterator[Rule]:
    """They mark chosen values, such as λ on its path, so they stay where nothing can be dragged."""
    for each in plot.gestures:
        if isinstance(each, Handle) and each.grip is Grip.VERTICAL_LINE:
            yield Rule(ink=each.ink, x=each.x)
        elif isinstance(each, Handle) and each.grip is Grip.HORIZONTAL_LINE:
            yield Rule(ink=each.ink, y=each.y)


def _unnumbered(plot: Plot) -> Plot:
    return replace(plot, title=_NUMBER.sub("", plot.title))


def _behind_curtain(plot: Plot, title: str) -> Plot:
    """Its empty axes stay, for the class's guess to be drawn on."""
    return Plot(title, message="?", x=plot.x, y=plot.y, has_axes=plot.has_axes, equal=plot.equal)


def _as_looked_at(placed: Placement, view_state: ViewState) -> Plot:
    plot, zoom = placed.plot, view_state.zooms.get(placed.zoom_key)
    if zoom and plot.zoomable and (zoom.x_name, zoom.y_name) == (plot.x.name, plot.y.name):
        plot = replace(plot, zoom=zoom)
    plot = with_selection(plot, view_state.selected)
    return with_ink(plot, placed.name, view_state.ink, view_state.pen)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if np.isnan(value) else number(float(value), 4)
