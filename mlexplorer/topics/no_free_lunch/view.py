"""No free lunch's panels."""

from functools import partial

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.curves.plots import faint_curves, residuals, true_curve
from mlexplorer.models.no_free_lunch import newton_curve
from mlexplorer.topics.no_free_lunch import SEQUENCE, SHIFT, WORLDS, worlds_view
from mlexplorer.topics.no_free_lunch.sequence import SequenceFrame, exact
from mlexplorer.topics.no_free_lunch.settings import MOST_SHIFT, NoFreeLunchSettings
from mlexplorer.topics.no_free_lunch.shift import CURVE, SHIFTS, ShiftFrame

_SHIFT_REACH = 3.0
_number = partial(ml.Label, font=ml.Font.BOLD, clear_of=ml.Size.HUGE)


def draw_sequence(plot: ml.Plot, s: NoFreeLunchSettings, frame: SequenceFrame) -> None:
    terms, place = np.array(frame.terms, dtype=float), len(frame.terms) + 1
    reach = ml.ceiling(max(3 * np.abs(terms).max(), 1.2 * abs(frame.simplest), abs(s.next)))
    plot.axes(
        ml.Axis("place in the sequence, n", 0.6, place + 0.5, whole=True),
        ml.Axis("p(n)", -1.05 * reach, 1.05 * reach),
    )
    n = np.linspace(0.6, place + 0.5, 140)
    simplest = newton_curve(frame.terms, n)
    # Any multiple of a polynomial that is 0 at the known places can be added.
    bump = np.prod((n[:, None] - np.arange(1, place)) / np.arange(1, place), axis=1)
    others = np.linspace(-reach, reach, 11)[:, None] - float(frame.simplest)
    plot.add(
        faint_curves(n, simplest + others * bump, "others that fit"),
        ml.Curve(
            n,
            simplest,
            ml.Role.NOISE,
            dashed=True,
            label=f"the simplest, which gives {exact(frame.simplest)}",
        ),
        ml.Curve(
            n,
            newton_curve(frame.table[0], n),
            ml.Role.FIT,
            weight=ml.Weight.HEAVY,
            label="your polynomial",
        ),
        ml.Dots(np.arange(1, place), terms, ml.Role.TRAINING, size=ml.Size.LARGE, label="given"),
        _number(place, s.next, exact(frame.chosen), ml.Role.SELECTION, ml.Anchor.LEFT),
    )
    for at, term in enumerate(frame.terms, 1):
        plot.add(_number(at, float(term), exact(term), anchor=ml.Anchor.ABOVE))
    grain = 10 ** np.floor(np.log10(reach / 10))

    def move(x: float, y: float) -> ml.Edit:
        return {"next": float(f"{np.clip(round(y / grain) * grain, -reach, reach):.12g}") + 0.0}

    plot.hint = "drag the next number"
    plot.add(ml.Handle("The next number", place, s.next, move, (0, grain)))


def draw_differences(plot: ml.Plot, s: NoFreeLunchSettings, frame: SequenceFrame) -> None:
    size = len(frame.table)

    def row(k: int) -> list[str | ml.Cell]:
        """The first is a coefficient of p, and the last depends on the chosen number."""
        inks = [ml.Role.TEXT if n else ml.Role.FIT for n in range(size - k)]
        inks[-1] = ml.Role.SELECTION
        texts = (ml.number(float(value), 6) for value in frame.table[k])
        return [f"Δ{ml.raised(k)}", *map(ml.Cell, texts, inks), *[""] * k]

    plot.note = "A row holds the differences of the row above. The first column gives p."
    ml.add_listing(plot, ("n", *map(str, range(1, size + 1))), size, row)


def draw_shift(plot: ml.Plot, s: NoFreeLunchSettings, frame: ShiftFrame) -> None:
    right = MOST_SHIFT + 1.1
    plot.axes(ml.Axis("x", -1.1, right), ml.Axis("y", -_SHIFT_REACH, _SHIFT_REACH))
    grid, floor = np.linspace(-1.1, right, 200), -0.86 * _SHIFT_REACH
    x, y, _ = frame.tests.T
    plot.add(
        ml.Zone(-1, 1, "trained here", ml.Role.TRAINING),
        ml.Band(
            [s.shift - 1, s.shift + 1],
            floor - 0.14,
            floor + 0.14,
            ml.Role.TEST,
            ml.Opacity.FAINT,
            label="tested here",
        ),
        true_curve(CURVE, (-1.1, right)),
        residuals(frame.tests, ml.Role.TEST, ml.Weight.HAIR, ml.Opacity.HALF),
        ml.Dots(frame.training[:, 0], frame.training[:, 1], ml.Role.TRAINING, label="training"),
        ml.Dots(x, y, ml.Role.TEST, ml.Shape.TRIANGLE, label="test"),
        ml.Curve(
            grid, frame.fits.predict(grid)[-1], ml.Role.FIT, weight=ml.Weight.HEAVY, label="fit f"
        ),
        ml.Handle("Test points", s.shift, floor, _shift, (0.05, 0), anywhere=True),
    )
    plot.hint = "drag the test points"


def draw_shift_errors(plot: ml.Plot, s: NoFreeLunchSettings, frame: ShiftFrame) -> None:
    plot.axes(
        ml.Axis("shift of the test inputs", -0.05, MOST_SHIFT + 0.05),
        ml.Axis("MSE", 1e-3, 1e4, log=True),
    )
    plot.add(
        ml.Rule(y=frame.train_error, ink=ml.Role.TRAINING, dashed=True, label="training"),
        ml.Curve(SHIFTS, frame.errors, ml.Role.TEST, label="test"),
        ml.Dots(s.shift, frame.test_error, ml.Role.TEST, ml.Shape.TRIANGLE, ml.Size.LARGE),
        ml.OffChart(s.shift, frame.test_error, ml.Role.TEST),
        ml.Handle("Shift", s.shift, 1, _shift, (0.05, 0), ml.Grip.VERTICAL_LINE, anywhere=True),
    )


def _shift(x: float, y: float) -> ml.Edit:
    return {"shift": round(x, 2) + 0.0}


VIEWS = [
    ml.View(WORLDS, worlds_view.LAYOUT),
    ml.View(
        SEQUENCE,
        ml.Column(
            ml.Panel("sequence", "The sequence", draw_sequence, weight=2),
            ml.Panel(
                "differences",
                "The differences",
                draw_differences,
                priority=2,
                weight=1.2,
                least=(420, 250),
            ),
        ),
    ),
    ml.View(
        SHIFT,
        ml.Column(
            ml.Panel("fit", "Training and test inputs differ", draw_shift, weight=1.6),
            ml.Panel("errors", "Error by shift", draw_shift_errors),
        ),
    ),
]
