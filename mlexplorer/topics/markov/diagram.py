"""The state diagram. An arrow bulges with its chance, so that dragging it outward raises it."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from mlexplorer.core.scene import Edit
from mlexplorer.core.wording import number
from mlexplorer.models.arrays import Floats
from mlexplorer.models.markov import with_entry
from mlexplorer.topics.markov.experiment import DayFrame
from mlexplorer.topics.markov.icons import StateIcons
from mlexplorer.topics.markov.settings import MarkovSettings
from mlexplorer.widgets.gestures import Grip, Handle
from mlexplorer.widgets.marks.graph import Arrow, Disc, Tag
from mlexplorer.widgets.marks.labels import Label
from mlexplorer.widgets.plot import Plot
from mlexplorer.widgets.stage import Anchor
from mlexplorer.widgets.theme import Font, Opacity, Role, Size, Weight

_ALL_TAGGED = 4  # with more states, only the watched state's arrows carry their numbers


@dataclass(frozen=True)
class _Ring:
    """Where the states lie. Places in the plane are complex numbers."""

    states: int

    @property
    def middle(self) -> complex:
        return {2: 2.45 + 1.35j, 3: 2.3 + 2.35j}.get(self.states, 2.4 + 2.4j)

    @property
    def size(self) -> tuple[float, float]:
        return {2: (4.9, 2.7), 3: (4.6, 3.75)}.get(self.states, (4.8, 4.8))

    @property
    def radius(self) -> float:
        return {2: 0.56, 3: 0.47, 4: 0.47}.get(self.states, 0.38)

    def outward(self, state: int) -> complex:
        first = {2: -1, 4: np.exp(-0.75j * np.pi)}.get(self.states, -1j)
        return complex(first * np.exp(2j * np.pi * state / self.states))

    def center(self, state: int) -> complex:
        return self.middle + {2: 1.0, 3: 1.2}.get(self.states, 1.45) * self.outward(state)

    def rail(self, source: int, target: int) -> tuple[complex, complex]:
        """Where an arrow's tag lies at chance 0, and how far it has moved at chance 1."""
        start, end, few = self.center(source), self.center(target), self.states == 2
        if source == target:
            return start + (self.radius + 0.2) * self.outward(source), (
                0.45 if few else 0.27
            ) * self.outward(source)
        side = -1j * (end - start) / abs(end - start)
        return (start + end) / 2 + (0.42 if few else 0.17) * side, (0.72 if few else 0.4) * side

    def path(self, source: int, target: int, tag: complex) -> Floats:
        """Through the tag, from rim to rim."""
        start, end, t = self.center(source), self.center(target), np.linspace(0, 1, 120)
        if source == target:
            width = 0.62 * self.radius * 1j * self.outward(source)
            points = (
                start
                + (tag - start) * (0.6 - 0.4 * np.cos(2 * np.pi * t))
                - width * np.sin(2 * np.pi * t)
            )
        else:
            points = start + (end - start) * t + (tag - (start + end) / 2) * 4 * t * (1 - t)
        clear = np.minimum(np.abs(points - start), np.abs(points - end)) > 1.1 * self.radius
        return np.column_stack([points.real, points.imag])[clear]


def draw_diagram(plot: Plot, s: MarkovSettings, frame: DayFrame) -> None:
    ring, trail = _Ring(len(s.matrix)), frame.record.trails[-2:, 0]
    plot.space(*ring.size)
    plot.hint = "drag a number"
    tags = []
    for (source, target), chance in np.ndenumerate(s.matrix):
        origin, travel = ring.rail(source, target)
        at, tagged = origin + chance * travel, ring.states <= _ALL_TAGGED or source == s.watch
        taken = (source, target) == tuple(trail)
        if chance > 0 or tagged:
            opacity = Opacity.SOLID if tagged or taken else Opacity.FAINT
            plot.add(
                Arrow(
                    ring.path(source, target, at),
                    chance,
                    Role.CHANGE if taken else Role.NOISE,
                    opacity,
                )
            )
        if tagged:
            tags.append(Tag(at.real, at.imag, number(round(chance, 3)), Role.SELECTION))
            name = f"Chance of {s.names[target]} after {s.names[source]}"
            plot.add(
                Handle(
                    name,
                    at.real,
                    at.imag,
                    partial(_dragged, s, ring, source, target),
                    grip=Grip.UNSEEN,
                )
            )
    plot.add(*tags)
    for state in range(ring.states):
        at, r = ring.center(state), ring.radius
        plot.add(
            Disc(at.real, at.imag, r, state),
            StateIcons(at.real, at.imag - 0.25 * r, state, s.names, (0.95 * r, 0.95 * r)),
            Label(
                at.real,
                at.imag + 0.2 * r,
                s.names[state],
                anchor=Anchor.BELOW,
                font=Font.SMALL_BOLD,
                clear_of=Size.SPECK,
                backed=False,
                most=2 * r,
            ),
        )
    token = ring.center(trail[-1])
    plot.add(
        Disc(
            token.real,
            token.imag,
            ring.radius,
            Role.CHANGE,
            None,
            Weight.HEAVY,
            label="the token, and its last hop",
        )
    )


def _dragged(s: MarkovSettings, ring: _Ring, source: int, target: int, x: float, y: float) -> Edit:
    origin, travel = ring.rail(source, target)
    chance = float(np.clip(round(((complex(x, y) - origin) / travel).real, 2), 0, 1))
    return {"matrix": with_entry(np.array(s.matrix), source, target, chance).round(15)}
