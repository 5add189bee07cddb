"""How a view declares its panels, and how they share the room that there is."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QRect

from mlexplorer.core.topic import F as PartF
from mlexplorer.core.topic import Part
from mlexplorer.core.topic import S as PartS
from mlexplorer.plotting.plot import Plot
from mlexplorer.widgets.theme import Theme

S = TypeVar("S", contravariant=True)
F = TypeVar("F", contravariant=True)

GAP = 12
_MOST_PROJECTED = 3
_SHAPES_OF_CHOSEN = 0.6, 2.5  # the range of width / height in which a plot is no strip
_ROOM_FOR_MAIN = 700, 400  # with less, even priorities 1 and 0 give way, the smallest first


@dataclass(frozen=True)
class Panel(Generic[S, F]):
    name: str
    title: str
    draw: Callable[[Plot, S, F], None]  # describes the plot for the settings and the frame
    # Higher numbers give way first on a small screen. A projector shows three plots, or all of
    # priority 0, which is for those that the part cannot be understood without.
    priority: int = 1
    weight: float = 1  # its share of the row or column
    least: tuple[int, int] = (270, 200)  # the smallest readable size, at scale 1
    when: Callable[[S], bool] | None = None  # whether these settings have this panel at all

    def plot(self, settings: S, frame: F) -> Plot:
        plot = Plot(self.title)
        self.draw(plot, settings, frame)
        return plot


class Row(Generic[S, F]):
    def __init__(self, *children: "Panel[S, F] | Row[S, F]", weight: float = 1) -> None:
        self.children, self.weight = children, weight


class Column(Row[S, F]):
    pass


AnyPanel = Panel[Any, Any]
Layout = AnyPanel | Row[Any, Any]


class View:
    """A part's plots. mypy checks that they draw the part's own settings and frames."""

    def __init__(self, part: Part[PartS, PartF], layout: Panel[PartS, PartF] | Row[PartS, PartF]):
        self.part_id = part.id
        self.layout: Layout = layout


def panels_of(layout: Layout, settings: Any) -> list[AnyPanel]:
    if isinstance(layout, Panel):
        return [layout] if layout.when is None or layout.when(settings) else []
    return [panel for child in layout.children for panel in panels_of(child, settings)]


def arrange(
    layout: Layout,
    settings: Any,
    room: QRect,
    theme: Theme,
    lesser: bool = True,
    chosen: Collection[str] = (),
) -> dict[AnyPanel, QRect]:
    """Where each shown panel goes. The least important ones are left out until the rest fit.

    Without `lesser`, only the first panel is shown. `chosen` panels are never left out.
    """
    shown = panels_of(layout, settings)
    for names in ([settings.enlarged], chosen):
        if wanted := [panel for panel in shown if panel.name in names]:
            return _chosen_places(layout, wanted, room, theme.px(GAP))
    shown = shown if lesser else shown[:1]
    tight = room.width() < theme.px(_ROOM_FOR_MAIN[0]) or room.height() < theme.px(
        _ROOM_FOR_MAIN[1]
    )
    while True:
        places = dict(_places(layout, shown, room, theme.px(GAP)))
        cramped = any(
            place.width() < theme.px(panel.least[0]) or place.height() < theme.px(panel.least[1])
            for panel, place in places.items()
        )
        priority = max(panel.priority for panel in shown)
        is_crowded = theme.projected and len(shown) > _MOST_PROJECTED and priority > 0
        fits = not cramped or len(shown) == 1 or (priority <= 1 and not tight)
        if fits and not is_crowded:
            return places
        spare = [panel for panel in shown if panel.priority == priority]
        if priority <= 1:
            # Of panels that only rounding makes unequal, the later one gives way.
            areas = {panel: places[panel].width() * places[panel].height() for panel in spare}
            spare = [panel for panel in spare if areas[panel] <= 1.02 * abs(min(areas.values()))]
        shown.remove(spare[-1])


def _chosen_places(
    layout: Layout, chosen: list[AnyPanel], room: QRect, gap: int
) -> dict[AnyPanel, QRect]:
    """As in the whole layout, or in equal columns if that would squeeze one into a strip."""
    places = dict(_places(layout, chosen, room, gap))
    low, high = _SHAPES_OF_CHOSEN
    if all(low * each.height() <= each.width() <= high * each.height() for each in places.values()):
        return places
    equal = [replace(panel, weight=1) for panel in chosen]
    columns = (place for _, place in _places(Row(*equal), equal, room, gap))
    return dict(zip(chosen, columns, strict=True)) if room.width() > room.height() else places


def _places(
    layout: Layout, shown: list[AnyPanel], room: QRect, gap: int
) -> Iterator[tuple[AnyPanel, QRect]]:
    if isinstance(layout, Panel):
        yield layout, room
        return
    children = [child for child in layout.children if _holds_any(child, shown)]
    downward = isinstance(layout, Column)
    length = (room.height() if downward else room.width()) + gap
    total, passed = sum(child.weight for child in children), 0.0
    for child in children:
        start, end = round(length * passed / total), round(length * (passed + child.weight) / total)
        passed += child.weight
        if downward:
            place = QRect(room.left(), room.top() + start, room.width(), end - start - gap)
        else:
            place = QRect(room.left() + start, room.top(), end - start - gap, room.height())
        yield from _places(child, shown, place, gap)


def _holds_any(layout: Layout, shown: list[AnyPanel]) -> bool:
    if isinstance(layout, Panel):
        return any(layout is panel for panel in shown)
    return any(_holds_any(child, shown) for child in layout.children)
