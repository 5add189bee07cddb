"""The Markov chain's panels."""

import math
from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.chains.diagram import add_state_diagram
from mlexplorer.families.chains.icons import StateIcons
from mlexplorer.models import markov
from mlexplorer.topics.markov import WEATHER, transitions_control  # noqa: F401 (registers it)
from mlexplorer.topics.markov.experiment import SHOWN_DAYS, DayFrame
from mlexplorer.topics.markov.settings import MarkovSettings

_STRIP_DAYS = 30
_PATH_ROWS = 4
_COINCIDING = 0.005


def draw_diagram(plot: ml.Plot, s: MarkovSettings, frame: DayFrame) -> None:
    trail = frame.record.trails[-2:, 0].tolist()
    add_state_diagram(plot, np.array(s.matrix), s.names, trail, s.watch, "matrix")


def draw_probabilities(plot: ml.Plot, s: MarkovSettings, frame: DayFrame) -> None:
    record, days = frame.record, _days(frame)
    plot.axes(_day_axis(s, frame, SHOWN_DAYS), ml.Axis("probability", -0.02, 1.04))
    plot.hint = "click a day"
    watched, walkers = record.exact[:, s.watch], record.proportions[:, s.watch]
    error = 2 * markov.standard_error(watched, s.walkers)
    low, high = (watched - error).clip(0), (watched + error).clip(max=1)
    plot.add(ml.Band(days, low, high, s.watch, label="± 2 SE"))
    limits, forecast = frame.stationary[0] if len(frame.stationary) == 1 else [], frame.forecast
    if frame.converges:  # where the two would coincide, the stationary line is left in sight
        forecast = forecast[: 1 + np.sum(np.abs(forecast - limits).max(axis=1) > _COINCIDING)]
    # Among many states, only the watched one gets its line.
    ruled = {ml.fixed(y, 3): y for y in ([limits[s.watch]] if len(limits) > 2 else limits)}
    for y in ruled.values():
        plot.add(ml.Rule(y=y, ink=ml.Role.TRUTH, dashed=True, label="stationary"))
    ahead = frame.day + np.arange(len(forecast))
    for j, (past, future) in enumerate(zip(record.exact.T, forecast.T, strict=True)):
        if len(ahead) > 1:
            plot.add(
                ml.Curve(
                    ahead,
                    future,
                    j,
                    weight=ml.Weight.THIN,
                    opacity=ml.Opacity.FAINT,
                    names=[f"{s.names[j]}, forecast"],
                    still=True,
                )
            )
        plot.add(ml.Curve(days, past, j, names=[s.names[j]]))
        plot.add(ml.Dots(frame.day, past[-1], j, ml.shape_of(j), ml.Size.NORMAL, label=s.names[j]))
    few, ink = s.days <= 40, ml.Role.TRAINING
    size = ml.Size.NORMAL if few else ml.Size.SPECK
    plot.add(
        ml.Curve(days, walkers, ink, weight=ml.Weight.HAIR, opacity=ml.Opacity.HALF),
        ml.Dots(days, walkers, ink, size=size, hollow=few, label="proportion of walks"),
        _day_picker(s, frame),
    )
    for text, y in ruled.items():  # last, so that no walker covers it
        x = plot.x.high
        plot.add(ml.Label(x, y, text, ml.Role.TRUTH, ml.Anchor.ABOVE_LEFT, ml.Font.SMALL_BOLD))


def draw_strip(plot: ml.Plot, s: MarkovSettings, frame: DayFrame) -> None:
    plot.axes(_day_axis(s, frame, _STRIP_DAYS, ""), ml.Axis("", 0, 1, ticks={}))
    shown = np.s_[-_STRIP_DAYS - 1 :]
    plot.add(
        StateIcons(
            _days(frame)[shown], 0.55, frame.record.trails[shown, 0], s.names, (0.86, 0.9), True
        ),
        _day_picker(s, frame),
    )


def draw_walkers(plot: ml.Plot, s: MarkovSettings, frame: DayFrame) -> None:
    days, walkers = frame.record.trails.shape
    if walkers < s.walkers:
        plot.title = f"The first {walkers} random walks"
    plot.axes(_day_axis(s, frame, SHOWN_DAYS), ml.Axis("walk", walkers + 0.5, 0.5, whole=True))
    plot.add(
        ml.Tiles(
            frame.record.trails.T,
            (frame.day - days + 0.5, 0.5, days, walkers),
            category_names=s.names,
            row_names=[f"Walk {n + 1}" for n in range(walkers)],
            column_names=[f"day {day}" for day in _days(frame)],
        ),
        _day_picker(s, frame),
    )


def draw_paths(plot: ml.Plot, s: MarkovSettings, frame: DayFrame) -> None:
    """Every way through the last two days, weighted by the probability of where it begins."""
    record, hops = frame.record, len(frame.record.matrices)
    plot.title = f"The paths to {s.names[s.watch]} on day {frame.day}"
    plot.space(10, _PATH_ROWS + 2, equal=False)
    if not hops:
        plot.message = "Day 0 is given. Step on to see the paths that add up."
        return
    paths = []
    for earlier in np.ndindex(*[len(s.matrix)] * hops):
        states = (*earlier, s.watch)
        factors = [record.exact[-1 - hops, states[0]]] if frame.day > hops else []
        factors += [record.matrices[n, states[n], states[n + 1]] for n in range(hops)]
        if record.exact[-1 - hops, states[0]] > 0 and np.prod(factors) > 0:
            paths.append((np.prod(factors), states, factors))
    paths.sort(key=lambda path: -path[0])
    listed = paths if len(paths) <= _PATH_ROWS else paths[: _PATH_ROWS - 1]

    rest, total = sum(path[0] for path in paths[len(listed) :]), sum(path[0] for path in paths)
    column = np.array([rest, *(path[0] for path in listed)])
    adding_up = [n for n in (4, 3) if ml.fixed(column.round(n).sum(), n) == ml.fixed(total, n)]
    decimals, together = (
        (adding_up[0], "together") if adding_up else (4, "together, before rounding,")
    )

    if alone := s.enlarged == "paths":
        plot.space(10, min(len(paths), _PATH_ROWS) + 2, equal=False)

    label = partial(ml.Label, backed=False, shifts=0)

    def write(row: int, line: str, font: ml.Font = ml.Font.BODY) -> None:
        font = ml.Font.FIGURE if alone else font
        plot.add(label(10, row + 1.5, line, anchor=ml.Anchor.LEFT, font=font))

    xs = 0.6 + 1.3 * np.arange(hops + 1)
    for n, x in enumerate(xs):
        plot.add(label(x, 0.5, f"{'day ' * (n == 0)}{frame.day - hops + n}", ml.Role.MUTED))
    for row, (_, states, factors) in enumerate(listed):
        plot.add(StateIcons(xs, row + 1.5, states, s.names, (0.9, 0.86)))
        plot.add(*(label(x + 0.65, row + 1.5, "›", ml.Role.MUTED) for x in xs[:-1]))
        product = " · ".join(["{}"] * len(factors))
        write(row, ml.worked(product, lambda *each: math.prod(each), *factors, decimals=decimals))
    if left_out := len(paths) - len(listed):
        write(len(listed), f"{left_out} less likely paths: {ml.fixed(rest, decimals)}")
    verdict = together if paths else "no path leads there:"
    write(min(len(paths), _PATH_ROWS), f"{verdict} {ml.fixed(total, decimals)}", ml.Font.BOLD)


def _days(frame: DayFrame) -> np.ndarray:
    return np.arange(1 - len(frame.record.exact), 1) + frame.day


def _day_axis(s: MarkovSettings, frame: DayFrame, most: int, name: str = "day") -> ml.Axis:
    last = max(min(s.days, most), frame.day, 1)
    return ml.Axis(name, max(last - most, 0) - 0.5, last + 0.5, whole=True)


def _day_picker(s: MarkovSettings, frame: DayFrame) -> ml.Pick:
    def go(x: float, y: float) -> ml.Edit:
        return {"step": int(np.clip(round(x), 0, s.days))}

    return ml.Pick("Day", frame.day, 0.5, go, (1, 0))


_CHAIN = ml.Row(
    ml.Panel("diagram", "The chain", draw_diagram),
    ml.Panel("chances", "The probability of each state", draw_probabilities, weight=1.05),
    weight=3.35,
)
_STRIP = ml.Panel("strip", "The weather of walk 1, day by day", draw_strip, least=(300, 100))
_DETAILS = ml.Row(
    ml.Panel("paths", "The paths that add up", draw_paths, priority=2, least=(400, 175)),
    ml.Panel("walkers", "All random walks", draw_walkers, 3, 1.05, (400, 190)),
    weight=1.8,
)

VIEWS = [ml.View(WEATHER, ml.Column(_CHAIN, _STRIP, _DETAILS))]
