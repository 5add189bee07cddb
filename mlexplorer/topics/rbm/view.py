"""The restricted Boltzmann machine's panels. Images, units and weights are all small squares."""

from dataclasses import replace

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.pixels.pad import crosses, toggling_stroke
from mlexplorer.models import rbm
from mlexplorer.topics.rbm import DREAM, REPAIR, TRAIN
from mlexplorer.topics.rbm.diagram import HIDDEN_INK, draw_network
from mlexplorer.topics.rbm.experiment import (
    DATA_ENERGY,
    ERROR,
    LIKELIHOOD,
    NOISE_ENERGY,
    UPDATES,
    MachineFrame,
    Move,
    TrainingFrame,
)
from mlexplorer.topics.rbm.sampling import ChainFrame
from mlexplorer.topics.rbm.settings import (
    STRIDE,
    RbmSettings,
    is_drawn,
    pad_setting,
    side_of,
    training_steps,
)

_SWEEPS_SHOWN = 6
_STATIONS = 0.0, 1.4, 2.8  # where the three squares of a pass begin; each is 1 wide
_REACHED = {Move.VISIBLE: 1, Move.HIDDEN: 2}
_LOW = 215, 160


def draw_pass(plot: ml.Plot, s: RbmSettings, frame: TrainingFrame) -> None:
    seen, move = frame.seen, frame.learned.move
    columns = int(np.ceil(np.sqrt(s.hidden)))
    hidden = np.append(seen.hidden, np.full(-s.hidden % columns, np.nan)).reshape(-1, columns)
    tall = len(hidden) / columns
    stations: tuple[tuple[ml.Floats, ml.Ink, str, float], ...] = (
        (_squares(seen.data, s)[0], ml.Role.TRAINING, "visible v", 1.0),
        (hidden, HIDDEN_INK, "hidden h", tall),
        (_squares(seen.rebuilt, s)[0], ml.Role.FIT, "reconstruction v′", 1.0),
    )
    plot.space(_STATIONS[-1] + 1, 1.25)
    plot.title = (
        "This update’s training image" if frame.learned.seen else "An image and its reconstruction"
    )
    for n, (left, (values, ink, name, height)) in enumerate(zip(_STATIONS, stations, strict=True)):
        reached, box = n < _REACHED.get(move, 3), (left, (1 - height) / 2, 1, height)
        name_ink = ink if reached else ml.Role.MUTED
        plot.add(
            ml.Heat(values * reached, 1, ink, box=box, quantity=name),
            ml.Outline(box, ml.Role.NOISE, halo=False, weight=ml.Weight.HAIR),
            ml.Label(left + 0.5, 1, name, name_ink, ml.Anchor.BELOW, shifts=0),
        )
        if n and reached:
            plot.add(ml.Segments(left - 0.33, 0.5, left - 0.07, 0.5, ml.Role.MUTED, arrows=True))
    row, column = divmod(s.unit - 1, columns)
    cell = _STATIONS[1] + column / columns, (1 - tall) / 2 + row / columns, 1 / columns, 1 / columns
    plot.add(ml.Outline(cell, ml.Role.SELECTION, halo=False))


def draw_weights(plot: ml.Plot, s: RbmSettings, frame: MachineFrame) -> None:
    state = frame.learned
    weights, name = state.machine.weights, "weight"
    if state.move is Move.UPDATE and state.before:
        plot.title, weights, name = "The weights’ change", weights - state.before.weights, "change"
    high = ml.ceiling(float(np.quantile(np.abs(weights), 0.98)))
    label, pictures = f"{name}, ±{ml.number(high)}", _squares(weights.T, s)
    gallery = ml.Gallery(pictures, (), high, ml.Role.FIT, chosen=s.unit - 1, label=label)
    plot.hint = "click a unit"
    plot.add(gallery, ml.GalleryPick("Chosen unit", gallery, lambda unit: {"unit": unit + 1}))


def draw_pictures(plot: ml.Plot, s: RbmSettings, frame: MachineFrame) -> None:
    gallery = ml.Gallery(_squares(frame.page, s), high=1, chosen=frame.chosen)
    plot.hint, numbers = "click one", frame.page_numbers.tolist()
    plot.add(gallery, ml.GalleryPick("Chosen image", gallery, lambda n: {"picture": numbers[n]}))


def draw_pad(plot: ml.Plot, s: RbmSettings, frame: MachineFrame) -> None:
    drawn = getattr(s, pad_setting(s))

    def redrawn(pixels: tuple[int, ...]) -> ml.Edit:
        return {pad_setting(s): (*drawn[: s.picture - 1], pixels, *drawn[s.picture :])}

    picture = _squares(np.array(drawn[s.picture - 1]), s)[0]
    plot.space(*picture.shape)
    plot.hint = "start on ink to erase"
    plot.add(
        ml.Heat(picture, 1, ml.Role.TRAINING, quantity="pixel"),
        toggling_stroke("Draw", picture > 0, redrawn),
    )


def draw_progress(plot: ml.Plot, s: RbmSettings, frame: TrainingFrame) -> None:
    updates, values = frame.learned.history[:, [UPDATES, LIKELIHOOD]].T
    if np.isnan(values[-1]):
        plot.title, plot.note = "Reconstruction error", "Z has too many terms to add up."
        values = 100 * frame.learned.history[:, ERROR]
        plot.axes(_update_axis(s), ml.Axis("% per pixel", 0, 55))
    else:
        low = min(1.1 * frame.chance, 1.05 * values.min())
        plot.axes(_update_axis(s), ml.Axis("mean ln p", low, 0))
        plot.add(
            ml.Rule(y=frame.best, ink=ml.Role.TRUTH, dashed=True, text="best possible"),
            ml.Rule(y=frame.chance, ink=ml.Role.NOISE, dashed=True, text="random pixels"),
        )
    plot.add(
        ml.Curve(updates, values, ml.Role.FIT, names=["training images"]),
        ml.Dots(updates[-1], values[-1], ml.Role.FIT),
    )


def draw_energies(plot: ml.Plot, s: RbmSettings, frame: TrainingFrame) -> None:
    updates, data, noise = frame.learned.history[:, [UPDATES, DATA_ENERGY, NOISE_ENERGY]].T
    span = ml.padded(np.concatenate([data, noise, [0]]), 0.08)
    plot.axes(_update_axis(s), ml.Axis("mean F", *span))
    plot.add(
        ml.Curve(updates, noise, ml.Role.NOISE, dashed=True, label="noise"),
        ml.Curve(updates, data, ml.Role.TRAINING, label="images"),
        ml.Dots(updates[-1], data[-1], ml.Role.TRAINING),
    )


def draw_damage(plot: ml.Plot, s: RbmSettings, frame: ChainFrame) -> None:
    pixels = frame.page[frame.chosen]
    original, damaged = _squares(np.array([pixels, s.damage[: len(pixels)]]), s)
    shown = np.where(damaged > 0, 0 if s.harm == "erased" else 1 - original, original)
    plot.space(*original.shape)
    plot.hint = "drag on it"
    plot.add(
        ml.Heat(shown, 1, ml.Role.TRAINING, quantity="pixel"),
        crosses(damaged > 0, s.harm),
        toggling_stroke("Damage", damaged > 0, lambda pixels: {"damage": pixels}),
    )


def draw_repaired(plot: ml.Plot, s: RbmSettings, frame: ChainFrame) -> None:
    now, original = _squares(np.array([frame.now[0], frame.page[frame.chosen]]), s)
    plot.space(*now.shape)
    plot.title = f"After sweep {frame.sweep}" if frame.sweep else "The chain’s start"
    plot.add(
        ml.Heat(now, 1, ml.Role.FIT, quantity="pixel"),
        crosses(np.abs(now - original) > 0, f"{frame.misses[0]} wrong"),
    )


def draw_dreams(plot: ml.Plot, s: RbmSettings, frame: ChainFrame) -> None:
    captions = [f"{miss:.0f} off" if miss else "exact" for miss in frame.misses]
    gallery = ml.Gallery(_squares(frame.now, s), captions, 1, ml.Role.FIT, chosen=s.dream - 1)
    plot.hint, plot.note = "click one", "Under each: how many pixels it is from a training image."
    plot.add(gallery, ml.GalleryPick("Chosen chain", gallery, lambda n: {"dream": n + 1}))


def draw_chain(plot: ml.Plot, s: RbmSettings, frame: ChainFrame) -> None:
    """Sweeps at widening gaps, since the first ones change most."""
    spread = np.rint(np.geomspace(1, s.sweeps + 1, _SWEEPS_SHOWN)).astype(int) - 1
    sweeps = np.unique(np.maximum(spread, np.arange(_SWEEPS_SHOWN)).clip(0, s.sweeps))
    pictures = frame.chain[sweeps.clip(0, frame.sweep)] * (sweeps <= frame.sweep)[:, None]
    plot.add(ml.Gallery(_squares(pictures, s), [str(sweep) for sweep in sweeps], 1, ml.Role.FIT))


def draw_descent(plot: ml.Plot, s: RbmSettings, frame: ChainFrame) -> None:
    sweeps, energies = np.arange(frame.sweep + 1), frame.energies[:, : frame.sweep + 1]
    followed, goal = energies[(s.dream or 1) - 1], frame.learned.history[-1, DATA_ENERGY]
    if s.part == "repair":
        goal = rbm.free_energy(frame.learned.machine, frame.page[frame.chosen])
    span = ml.padded(np.append(frame.energies, goal), 0.1)
    plot.axes(ml.Axis("sweep", 0, 1.04 * s.sweeps, whole=True), ml.Axis("F", *span))
    if s.part == "dream":
        hair, faint = ml.Weight.HAIR, ml.Opacity.FAINT
        plot.add(
            ml.Curve(
                sweeps, energies, ml.Role.NOISE, weight=hair, opacity=faint, label="all chains"
            )
        )
    name = "original" if s.part == "repair" else "data"
    plot.add(
        ml.Rule(y=float(goal), ink=ml.Role.TRUTH, dashed=True, label=name),
        ml.Curve(sweeps, followed, ml.Role.FIT, label="chain" if s.part == "repair" else "chosen"),
        ml.Dots(sweeps[-1], followed[-1], ml.Role.FIT),
    )


def _squares(rows: ml.Floats, s: RbmSettings) -> ml.Floats:
    """Cells of the square that are no unit are NaN, and stay blank."""
    rows, side = np.atleast_2d(rows).astype(float), side_of(s)
    spare = (0, 0), (0, side**2 - rows.shape[1])
    return np.pad(rows, spare, constant_values=np.nan).reshape(-1, side, side)


def _update_axis(s: RbmSettings) -> ml.Axis:
    return ml.Axis("update", 0, 1.04 * STRIDE * training_steps(s), whole=True)


_WEIGHTS = ml.Panel("weights", "Each hidden unit’s weights", draw_weights, least=(230, 170))
_PICTURES = ml.Panel("pictures", "The images", draw_pictures, 2, least=(150, 140))
_CHAIN = ml.Panel("film", "The chain, by sweep", draw_chain, 2, least=(200, 130))
_DESCENT = ml.Panel("descent", "Free energy", draw_descent, least=_LOW)

VIEWS = [
    ml.View(
        TRAIN,
        ml.Row(
            ml.Column(
                ml.Panel("pass", "An image and its reconstruction", draw_pass, least=(300, 130)),
                ml.Panel("network", "The network", draw_network, 2, least=(300, 140)),
                replace(_WEIGHTS, weight=1.3),
                weight=1.5,
            ),
            ml.Column(
                ml.Row(
                    _PICTURES,
                    ml.Panel("pad", "Draw here", draw_pad, least=(130, 140), when=is_drawn),
                ),
                ml.Panel(
                    "progress", "Log-likelihood (exact)", draw_progress, weight=1.1, least=_LOW
                ),
                ml.Panel("energies", "Free energy", draw_energies, 3, least=_LOW),
            ),
        ),
    ),
    ml.View(
        REPAIR,
        ml.Column(
            ml.Row(
                ml.Panel("damage", "The damaged image", draw_damage, least=(200, 200)),
                ml.Panel("repaired", "Repaired", draw_repaired, least=(200, 200)),
                ml.Column(_PICTURES, replace(_WEIGHTS, title="Weights", priority=4), weight=0.75),
                weight=2,
            ),
            ml.Row(replace(_CHAIN, weight=1.5), replace(_DESCENT, priority=3)),
        ),
    ),
    ml.View(
        DREAM,
        ml.Row(
            ml.Column(ml.Panel("dreams", "Samples", draw_dreams, weight=3), _CHAIN, weight=1.6),
            ml.Column(_DESCENT, replace(_WEIGHTS, priority=3)),
        ),
    ),
]
