"""The panels that show the SVD in a plane: a 2×2 matrix's moves, and a cloud's best line."""

import numpy as np

from mlexplorer import api as ml
from mlexplorer.topics.svd.experiment import MOVES, FactorFrame, LinkFrame
from mlexplorer.topics.svd.settings import FARTHEST_MEAN, SvdSettings

_AROUND = np.linspace(0, 2 * np.pi, 73)
_CIRCLE = np.array([np.cos(_AROUND), np.sin(_AROUND)])
# An F looks different after every rotation and mirroring.
_LETTER = np.array([[-0.25, -0.25, -0.25, -0.25, 0.35, 0.2], [-0.55, 0.55, 0.05, 0.57, 0.55, 0.05]])
_VECTOR_INKS = 1, 5  # two categories
_VECTOR_NAMES = ("v₁", "v₂"), ("Vᵀv₁", "Vᵀv₂"), ("σ₁", "σ₂"), ("σ₁u₁", "σ₂u₂")


def draw_matrix(plot: ml.Plot, s: SvdSettings, frame: FactorFrame) -> None:
    limit, reach = _limit(s), 1.45 * _limit(s)  # the ellipse can reach √2 times the limit
    plot.axes(ml.Axis("x", -reach, reach), ml.Axis("y", -reach, reach), equal=True)
    plot.hint, (xs, ys) = "drag its columns", _CIRCLE
    plot.add(ml.Curve(xs, ys, ml.Role.NOISE, weight=ml.Weight.THIN, dashed=True, label="before"))
    _add_shape(plot, s.matrix, named=True)
    for (x, y), names in zip(s.matrix.T, ("ac", "bd"), strict=True):

        def move(x: float, y: float, names: str = names) -> ml.Edit:
            snapped = np.clip(np.round(np.array([x, y]) * 20) / 20, -limit, limit)
            return dict(zip(names, snapped.tolist(), strict=True))

        _add_vector(plot, x, y, f"({names[0]}, {names[1]})", ml.Role.SELECTION, ml.Size.LARGE)
        plot.add(ml.Handle(f"Column ({names[0]}, {names[1]})", x, y, move, (0.05, 0.05)))


def draw_move(plot: ml.Plot, s: SvdSettings, frame: FactorFrame, moves: int) -> None:
    """The plane after so many of the three moves."""
    left, stretch, right = frame.rotations.factors
    so_far = np.eye(2), right, stretch @ right, left @ stretch @ right
    reach = 1.12 * max(0.85 * _limit(s), frame.rotations.stretch[0])
    plot.x, plot.y, plot.equal = ml.Axis("", -reach, reach), ml.Axis("", -reach, reach), True
    starts, ends = ([-reach, 0], [0, -reach]), ([reach, 0], [0, reach])
    if moves > frame.moves:
        plot.message = "This step is still ahead."
        return
    plot.add(ml.Segments(*starts, *ends, ml.Role.BORDER, weight=ml.Weight.HAIR))
    if moves == len(MOVES) and frame.rotations.mirrors:
        plot.title = "3  Reflect and rotate by U"
    _add_shape(plot, so_far[moves])
    tips = (so_far[moves] @ right.T).T
    for (x, y), name, ink in zip(tips, _VECTOR_NAMES[moves], _VECTOR_INKS, strict=True):
        _add_vector(plot, x, y, name, ink, ml.Size.SMALL)


def draw_factors(plot: ml.Plot, s: SvdSettings, frame: FactorFrame) -> None:
    plot.space(9.2, 2.9, equal=False)
    matrices = s.matrix, *frame.rotations.factors
    for n, (matrix, name) in enumerate(zip(matrices, ("A", "U", "Σ", "Vᵀ"), strict=True)):
        x, latest = 2.4 * n, n == 4 - frame.moves
        ink = ml.Role.CHANGE if latest else ml.Role.TEXT
        high = 3 * np.abs(matrix).max()
        plot.add(
            ml.Heat(
                matrix,
                high,
                box=(x, 0, 2, 2),
                write=lambda v: ml.fixed(v, 2 - (abs(v) >= 10)),
                quantity=f"entry of {name}",
            ),
            ml.Label(x + 1, 2.5, name, ink, font=ml.Font.BOLD, backed=False, shifts=0),
        )
        if n:
            plot.add(ml.Label(x - 0.2, 1, "=" if n == 1 else "×", backed=False, shifts=0))


def draw_lines(plot: ml.Plot, s: SvdSettings, frame: LinkFrame) -> None:
    reach = FARTHEST_MEAN + 1.5
    plot.axes(ml.Axis("x", -reach, reach), ml.Axis("y", -reach, reach), equal=True)
    mean, v, component = frame.points.mean(axis=0), frame.decomposition.right[0], frame.component
    plot.add(
        ml.Rule(x=0, ink=ml.Role.NOISE, weight=ml.Weight.HAIR),
        ml.Rule(y=0, ink=ml.Role.NOISE, weight=ml.Weight.HAIR),
        ml.Dots(
            frame.points[:, 0],
            frame.points[:, 1],
            ml.Role.TRAINING,
            label="a row of X",
            rows=np.arange(len(frame.points)) + 1,
        ),
        _line(np.zeros(2), 3 * reach * v, ml.Role.FIT, "SVD: v₁", dashed=False),
        _line(mean, 3 * reach * component, ml.Role.TRUTH, "PCA: first component", dashed=True),
    )
    if not s.center:

        def move(x: float, y: float) -> ml.Edit:
            return {"middle": np.round([x, y], 1).tolist()}

        plot.hint = "drag the mean"
        plot.add(ml.Handle("The cloud’s mean", *s.middle, move, (0.1, 0.1)))


def draw_variances(plot: ml.Plot, s: SvdSettings, frame: LinkFrame) -> None:
    squares, order = frame.decomposition.values**2 / len(frame.points), np.array([1, 2])
    directions = ml.Axis("direction", 0.4, 2.6, ticks={1: "first", 2: "second"})
    plot.axes(directions, ml.Axis("mean square", 0, ml.ceiling(1.15 * squares[0])))
    bars = (
        (squares, -0.22, ml.Role.FIT, "SVD: σ²/n"),
        (frame.variances, 0.22, ml.Role.TRUTH, "PCA: λ"),
    )
    for values, shift, ink, name in bars:
        texts = [ml.fixed(value, 2) for value in values]
        opacity = ml.Opacity.SOLID if shift < 0 else ml.Opacity.HALF
        plot.add(ml.Bars(order + shift, values, ink, 0, 0.4, opacity, texts=texts, label=name))


def _limit(s: SvdSettings) -> int:
    """The largest entry that dragging can give. It fixes the axes, so they stay put in a drag."""
    return next(limit for limit in (2, 5, 10) if np.abs(s.matrix).max() <= limit)


def _add_shape(plot: ml.Plot, matrix: ml.Floats, named: bool = False) -> None:
    x, y = matrix @ _CIRCLE
    (x0, x1), (y0, y1) = (matrix @ _LETTER).reshape(2, 2, -1)  # three strokes, from and to
    plot.add(
        ml.Curve(x, y, ml.Role.TRAINING, weight=ml.Weight.THIN, label="after" * named),
        ml.Segments(
            x0, y0, x1, y1, ml.Role.NOISE, weight=ml.Weight.HEAVY, label="letter F" * named
        ),
    )


def _add_vector(
    plot: ml.Plot, x: float, y: float, name: str, ink: ml.Ink, clear_of: ml.Size
) -> None:
    way = np.rint(np.array([x, -y]) / (np.hypot(x, y) or 1)).astype(int)
    if abs(x) > 1.2 and clear_of is ml.Size.SMALL:  # beyond its tip, a narrow plot has no room
        way = np.array([0, -1 if y > -1e-9 else 1])
    plot.add(
        ml.Segments(0, 0, x, y, ink, arrows=True),
        ml.Label(x, y, name, ink, ml.Anchor(tuple(way)), ml.Font.BOLD, clear_of),
    )


def _line(through: ml.Floats, arm: ml.Floats, ink: ml.Ink, label: str, dashed: bool) -> ml.Segments:
    (x0, y0), (x1, y1) = through - arm, through + arm
    weight = ml.Weight.HEAVY if dashed else ml.Weight.NORMAL
    return ml.Segments(x0, y0, x1, y1, ink, dashed=dashed, weight=weight, label=label)
