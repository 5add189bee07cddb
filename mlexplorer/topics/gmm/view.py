"""The mixture's panels."""

import numpy as np

from mlexplorer import api as ml
from mlexplorer.families.clouds import places_control  # noqa: F401 (registers)
from mlexplorer.families.clouds.plane import Plane
from mlexplorer.families.clouds.plots import (
    add_curve_by_k,
    add_point_picker,
    beside_canvas,
    on_canvas,
    plane_axes,
)
from mlexplorer.families.clouds.settings import is_small, point_name
from mlexplorer.topics.gmm import CHOOSE, EM
from mlexplorer.topics.gmm.choosing import BicFrame
from mlexplorer.topics.gmm.ellipses import add_ellipses, add_handles
from mlexplorer.topics.gmm.experiment import EmFrame
from mlexplorer.topics.gmm.settings import MixtureSettings

_CURVE_STEPS = 300


def _add_points(plot: ml.Plot, plane: Plane, responsibilities: ml.Floats | None) -> None:
    xy, rows = plane.points.xy, plane.points.rows
    if responsibilities is None:
        plot.add(ml.Dots(xy[:, 0], xy[:, 1], ml.Role.NOISE, label="point", rows=rows))
    else:
        plot.add(ml.BlendedDots(xy, responsibilities, label="responsibilities", rows=rows))


@on_canvas
def draw_mixture(plot: ml.Plot, s: MixtureSettings, frame: EmFrame) -> None:
    _add_points(plot, frame.plane, frame.responsibilities)
    add_point_picker(plot, s, frame.plane, frame.chosen, "drag a mean or a handle")
    add_ellipses(plot, frame.plane, frame.run.mixture)
    add_handles(plot, frame.plane, frame.run.mixture, s.covariance)


@beside_canvas
def draw_likelihood(plot: ml.Plot, s: MixtureSettings, frame: EmFrame) -> None:
    race = frame.race
    values, last = race.likelihoods, len(race.likelihoods) - 1
    shown = values[2:] if last > 3 else values  # a random start lies far below all that follows
    low, high = np.floor(10 * shown.min() - 0.5) / 10, np.ceil(10 * shown.max() + 0.2) / 10
    plot.axes(
        ml.Axis("step", 0, max(ml.ceiling(last + 0.5), 20), whole=True),
        ml.Axis("mean log-likelihood", *ml.padded(np.array([low, high]), 0)),
    )
    changes = np.flatnonzero(np.diff(values, axis=0).any(axis=1)) + 1  # an E step changes nothing
    steps = np.array([0, *changes[:: len(changes) // _CURVE_STEPS + 1], last])
    ys, several = values[steps].T, len(race.runs) > 1
    if several:
        plot.add(
            ml.Curve(steps, ys, ml.Role.NOISE, weight=ml.Weight.HAIR, label="other initializations")
        )
    plot.add(ml.Curve(steps, ys[race.leader], ml.Role.FIT, label="best" * several))
    plot.add(ml.Dots(last, frame.log_likelihood, ml.Role.FIT))
    if at := list(race.placed_at):
        plot.add(ml.Dots(at, values[at, 0], ml.Role.CHANGE, ml.Shape.DIAMOND, label="placed"))
    plot.hint = "click a step"
    plot.add(ml.step_picker(last, low))


@beside_canvas
def draw_sampled(plot: ml.Plot, s: MixtureSettings, frame: EmFrame) -> None:
    plane_axes(plot, frame.plane)
    plot.title = f"{ml.count(s.new_points, 'new point')} from the mixture"
    plot.add(
        ml.GroupedDots(
            frame.sampled,
            frame.sampled_from,
            size=ml.size_for(3 * s.new_points),
            names=[f"New point from component {j + 1}" for j in frame.sampled_from.tolist()],
            still=True,
        )
    )


@beside_canvas
def draw_responsibilities(plot: ml.Plot, s: MixtureSettings, frame: EmFrame) -> None:
    table, rows = frame.responsibilities, frame.plane.points.rows
    if table is None:
        plot.message = "Take an E step to get them."
        return

    def row(n: int) -> list[str | ml.Cell]:
        if n == frame.rows:
            return ["sum", *(ml.fixed(total, 4) for total in table.sum(axis=0, dtype=float))]
        return [
            point_name(s, rows[n]),
            *(ml.Cell(ml.fixed(r, 4), bar=r) for r in table[n].tolist()),
        ]

    ml.add_listing(
        plot,
        ("point", *(f"j = {j + 1}" for j in range(table.shape[1]))),
        frame.rows + 1,
        row,
        chosen=frame.chosen,
        choose=lambda n: {"point": int(rows[min(n, frame.rows - 1)])},
    )


@beside_canvas
def draw_parameters(plot: ml.Plot, s: MixtureSettings, frame: EmFrame) -> None:
    weights, means, covariances = frame.in_data_units
    columns = means.shape[1]

    def row(n: int) -> list[str | ml.Cell]:
        """A component takes as many rows as its covariance matrix has."""
        j, i = divmod(n, columns)
        first: list[str | ml.Cell] = [ml.Cell(str(j + 1), j), ml.number(weights[j], 4)]
        numbers = (ml.number(value, 4) for value in (means[j, i], *covariances[j, i]))
        return [*(["", ""] if i else first), *numbers]

    headers = "j", "π", "μ", *(f"Σ col. {i + 1}" for i in range(columns))
    ml.add_listing(plot, headers, len(weights) * columns, row)


def _is_large(s: MixtureSettings) -> bool:
    return not is_small(s)


@on_canvas
def draw_scanned(plot: ml.Plot, s: MixtureSettings, frame: BicFrame) -> None:
    _add_points(plot, frame.plane, frame.responsibilities)
    if frame.mixture:
        add_ellipses(plot, frame.plane, frame.mixture)


def _by_k(plot: ml.Plot, s: MixtureSettings, frame: BicFrame, values: ml.Floats, name: str) -> None:
    if np.isnan(values).all():
        plot.message = "Fitting…"
        return
    low, high = ml.padded(values[~np.isnan(values)], 0.08)
    ks, spikes = np.flatnonzero(frame.collapsed) + 1, values[frame.collapsed]
    crosses = ml.Dots(ks, spikes, ml.Role.BAD, ml.Shape.CROSS, ml.Size.LARGE, label="collapsed")
    axis = ml.Axis(name, 1.1 * low - 0.1 * high, high)
    add_curve_by_k(
        plot,
        s.shown_k,
        values,
        axis,
        *[crosses] * bool(len(ks)),
        lower_is_better=values is frame.bics,
    )


@beside_canvas
def draw_bic(plot: ml.Plot, s: MixtureSettings, frame: BicFrame) -> None:
    _by_k(plot, s, frame, frame.bics, "BIC")


@beside_canvas
def draw_fit_by_k(plot: ml.Plot, s: MixtureSettings, frame: BicFrame) -> None:
    _by_k(plot, s, frame, frame.likelihoods, "mean log-likelihood")


VIEWS = [
    ml.View(
        EM,
        ml.Row(
            ml.Panel("mixture", "The mixture", draw_mixture, weight=1.5),
            ml.Column(
                ml.Panel(
                    "responsibilities",
                    "Responsibilities",
                    draw_responsibilities,
                    weight=1.7,
                    when=is_small,
                ),
                ml.Panel("parameters", "Parameters", draw_parameters, when=is_small),
                ml.Panel("likelihood", "Log-likelihood by step", draw_likelihood, when=_is_large),
                ml.Panel("sampled", "New points", draw_sampled, 2, 1.2, (270, 240), _is_large),
            ),
        ),
    ),
    ml.View(
        CHOOSE,
        ml.Row(
            ml.Panel("mixture", "The mixture", draw_scanned, weight=1.5),
            ml.Column(
                ml.Panel("bic", "BIC: lower is better", draw_bic, weight=1.2),
                ml.Panel("fit", "Log-likelihood by k", draw_fit_by_k, 2),
            ),
        ),
    ),
]
