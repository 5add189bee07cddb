"""Zoom, pan, read-out, ink and motion: the time for one picture, in each topic's main plot."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF

from mlexplorer.topics import registry
from tests.benchmarks.driving import finish_painting, settle, to_paint, window_on
from tests.benchmarks.load import cloud
from tests.benchmarks.rows import at_most
from tests.running import scene_of
from tests.ui_driver import MIDDLE, hover, mouse, wheel

_FRAME_MS = 1000 / 60


def moving_views(window):
    return [view for view in window.page.plot_grid.views.values() if view.is_moving]


def motion_times(window):
    """The pictures between two steps, in all the plots that move."""
    window.page.player.move(-1 if window.session.step else 1)
    settle(window)
    views = moving_views(window)

    def advance(time):
        for view in views:
            view._move_marks(time)

    times = [to_paint(window, lambda t=t: advance(t)) for t in np.linspace(0.2, 0.9, 8)]
    advance(1)
    finish_painting()
    return times if views else []


def pointer_times(window):
    views = [v for v in window.page.plot_grid.views.values() if v.isVisible() and v.plot.zoomable]
    if not views:
        return {}
    view = max(views, key=lambda each: each.width() * each.height())
    center = view.context.area.center()
    path = [center + QPointF(7 * n, 3 * n) for n in range(1, 9)]
    times = {
        "read-out": [to_paint(window, lambda at=at: hover(view, at)) for at in path],
        "zoom": [to_paint(window, lambda n=n: wheel(view, center, n)) for n in (1, 1, 1, -1) * 2],
    }
    mouse(view, QEvent.Type.MouseButtonPress, center, button=MIDDLE, held=MIDDLE)
    move = QEvent.Type.MouseMove
    times["pan"] = [
        to_paint(window, lambda at=at: mouse(view, move, at, held=MIDDLE)) for at in path
    ]
    mouse(view, QEvent.Type.MouseButtonRelease, path[-1], button=MIDDLE)
    view.reset_zoom()
    window.workspace.ink.toggle_pen("pen")
    mouse(view, QEvent.Type.MouseButtonPress, center)
    times["ink"] = [to_paint(window, lambda at=at: mouse(view, move, at)) for at in path]
    mouse(view, QEvent.Type.MouseButtonRelease, path[-1])
    assert window.workspace.ink.strokes
    window.workspace.ink.clear()
    window.workspace.ink.toggle_pen("pen")
    return times


def measured(window, name):
    settle(window)
    for what, times in ({"motion": motion_times(window)} | pointer_times(window)).items():
        if times:
            yield at_most(f"{what}, median: {name}", np.median(times), round(_FRAME_MS, 1))


def rows():
    with window_on(registry.FIRST_TOPIC) as window:
        for entry in registry.ENTRIES:
            window.workspace.open_topic(entry.id)
            window.page.player.pause()
            yield from measured(window, entry.id)
        window.workspace.open_topic("kmeans")
        window.session.show(scene_of("kmeans", 4, data=cloud(100_000), k=5, start="random"))
        yield from measured(window, "kmeans, 100,000 points")
