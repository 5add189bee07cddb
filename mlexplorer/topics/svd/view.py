"""SVD's layouts, and the panels of a low-rank approximation."""

from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from mlexplorer import api as ml
from mlexplorer.models.svd import Decomposition
from mlexplorer.topics.svd import MATRIX, PCA, PICTURE, TABLE, matrix_view, plane_view
from mlexplorer.topics.svd.experiment import MOVES, FactorFrame, LowRankFrame
from mlexplorer.topics.svd.settings import SvdSettings, picture_of

_MID_GRAY = 128
_RESIDUAL_GAIN = 2
_DECADES = 5  # of singular values that the spectrum shows at most


def draw_approximation(plot: ml.Plot, s: SvdSettings, frame: LowRankFrame) -> None:
    gray, (i, j) = picture_of(s).gray, s.pixel
    height, width = gray.shape
    split, shown = round(s.wipe * width), _levels(_approximation(frame))
    shown[:, split:] = gray[:, split:]
    plot.space(width, height)
    plot.title, plot.hint = f"Approximation of rank {frame.rank}", "drag the line, or click a pixel"
    plot.add(ml.Image(shown, smooth=max(gray.shape) > 300))
    sides = {
        f"rank {frame.rank}": (ml.Anchor.BELOW_LEFT, split),
        "original": (ml.Anchor.BELOW_RIGHT, width - split),
    }
    for name, (side, room) in sides.items():
        if room > width / 5:
            plot.add(
                ml.Label(split, 0, name, ml.Role.TEXT, side, ml.Font.SMALL_BOLD, ml.Size.LARGE)
            )

    def wipe(x: float, y: float) -> ml.Edit:
        return {"wipe": round(x / width, 3)}

    line, ink = ml.Grip.VERTICAL_LINE, ml.Role.PICTURE_SELECTION
    plot.add(
        ml.Ring(j + 0.5, i + 0.5),
        ml.Pick("Chosen pixel", j + 0.5, i + 0.5, lambda x, y: {"pixel": (int(y), int(x))}, (1, 1)),
        ml.Handle("Approximation or original", split, 0, wipe, None, line, ink),
    )


def draw_term(plot: ml.Plot, s: SvdSettings, frame: LowRankFrame) -> None:
    plot.space(*picture_of(s).gray.shape[::-1])
    if not frame.rank:
        plot.message = "There is no term yet."
        return
    left, values, right = frame.decomposition
    u, v = left[-1].astype(np.float32), right[-1].astype(np.float32)
    largest = np.abs(u).max() * np.abs(v).max()
    plot.title = f"Rank-one term {frame.rank}"
    plot.note = f"Gray is 0, and white is {ml.number(values[frame.rank - 1] * largest, 2)}."
    sigma = float(values[frame.rank - 1])
    term, gain = np.outer(sigma * u, v), (_MID_GRAY - 1) / (sigma * largest or 1)
    plot.add(ml.Image((gain * term + _MID_GRAY).astype(np.uint8), values=term))


def draw_residual(plot: ml.Plot, s: SvdSettings, frame: LowRankFrame) -> None:
    gray = picture_of(s).gray
    plot.space(*gray.shape[::-1])
    plot.note = f"Gray is 0, and white is {_MID_GRAY // _RESIDUAL_GAIN}."
    residual = gray - _approximation(frame)
    plot.add(ml.Image(_levels(_MID_GRAY + _RESIDUAL_GAIN * residual), values=residual))


def draw_spectrum(plot: ml.Plot, s: SvdSettings, frame: LowRankFrame) -> None:
    values, rank = frame.decomposition.values, frame.rank
    top = 10 ** np.ceil(np.log10(1.2 * values[0] or 10))
    bottom = max(top / 10**_DECADES, min(10 ** np.floor(np.log10(values[-1] or 1e-9)), top / 100))
    order, floored = np.arange(len(values)) + 1, np.maximum(values, bottom)
    across = ml.Axis("term k", 0.9, 1.1 * len(values), log=True)
    plot.axes(across, ml.Axis("singular value σ", bottom, top, log=True))
    plot.hint, rest = "drag the line", np.s_[max(rank - 1, 0) :]

    def keep(x: float, y: float) -> ml.Edit:
        return {"rank": x, "step": ml.END}

    plot.add(
        ml.Curve(order[rest], floored[rest], ml.Role.NOISE, weight=ml.Weight.THIN, label="dropped"),
        ml.Curve(order[:rank], floored[:rank], ml.Role.FIT, weight=ml.Weight.THIN),
        ml.Dots(order[:rank], floored[:rank], ml.Role.FIT, size=ml.Size.SMALL, label="kept"),
        ml.Handle("Rank", max(rank, 1), bottom, keep, (1, 0), ml.Grip.VERTICAL_LINE, anywhere=True),
    )


def draw_storage(plot: ml.Plot, s: SvdSettings, frame: LowRankFrame) -> None:
    full = len(frame.decomposition.values) * (sum(picture_of(s).gray.shape) + 1)
    names = ml.Axis("", 1.6, -0.6, ticks={0: "pixels", 1: "terms"})
    plot.axes(ml.Axis("", 0, full, ticks={}), names)
    stored = f"{frame.stored:,}, or {ml.percent(frame.stored / frame.pixels, 1)}"
    pixels, half = f"{frame.pixels:,}", ml.Opacity.HALF
    plot.add(
        ml.Bars(
            0,
            frame.pixels,
            ml.Role.NOISE,
            opacity=half,
            sideways=True,
            texts=[pixels],
            names=["The image"],
        ),
        ml.Bars(1, frame.stored, ml.Role.FIT, sideways=True, texts=[stored], names=["The terms"]),
    )


@lru_cache(maxsize=1)
def _approximation(frame: LowRankFrame) -> ml.Floats:
    """In single precision, which is plenty for 256 gray levels and twice as fast."""
    single = (array.astype(np.float32) for array in frame.decomposition)
    return Decomposition(*single).approximation(frame.rank)


def _levels(values: ml.Floats) -> NDArray[np.uint8]:
    return np.clip(values + 0.5, 0, 255).astype(np.uint8)


def _move(moves: int) -> ml.Panel[SvdSettings, FactorFrame]:
    title = f"{moves}  {MOVES[moves - 1]}" if moves else "Before"
    return ml.Panel(
        f"move{moves}", title, partial(plane_view.draw_move, moves=moves), priority=0, least=_SMALL
    )


_SMALL = 150, 150
VIEWS = [
    ml.View(
        PICTURE,
        ml.Row(
            ml.Column(
                ml.Panel("copy", "The approximation", draw_approximation, weight=4),
                ml.Panel(
                    "storage", "Numbers to store", draw_storage, least=(270, 100), weight=1.15
                ),
            ),
            ml.Column(
                ml.Row(
                    ml.Panel("layer", "The latest term", draw_term, least=_SMALL),
                    ml.Panel("residual", "Residual", draw_residual, least=_SMALL),
                ),
                ml.Panel("spectrum", "Singular values", draw_spectrum, weight=1.15),
                weight=1.05,
            ),
        ),
    ),
    ml.View(
        MATRIX,
        ml.Row(
            ml.Column(
                ml.Panel("matrix", "What A does", plane_view.draw_matrix, priority=0, weight=3),
                ml.Panel("factors", "Its factors", plane_view.draw_factors, 2, least=(395, 110)),
            ),
            ml.Column(ml.Row(_move(0), _move(1)), ml.Row(_move(2), _move(3)), weight=1.05),
        ),
    ),
    ml.View(
        TABLE,
        ml.Column(
            ml.Row(
                ml.Panel("given", "The matrix A", matrix_view.draw_given, priority=0, least=_SMALL),
                ml.Panel(
                    "sum", "The approximation", matrix_view.draw_sum, priority=0, least=_SMALL
                ),
            ),
            ml.Row(
                ml.Panel("gram", "1  AᵀA", matrix_view.draw_gram, least=_SMALL),
                ml.Panel(
                    "values",
                    "2  Eigenvalues and singular values",
                    matrix_view.draw_values,
                    priority=0,
                    least=_SMALL,
                ),
                weight=0.9,
            ),
            ml.Row(
                ml.Panel(
                    "right", "3  Vᵀ: eigenvectors of AᵀA", matrix_view.draw_right, least=_SMALL
                ),
                ml.Panel("left", "4  U: each u = Av / σ", matrix_view.draw_left, least=_SMALL),
            ),
        ),
    ),
    ml.View(
        PCA,
        ml.Row(
            ml.Panel("lines", "Two best lines", plane_view.draw_lines, weight=1.8),
            ml.Panel("strengths", "Mean squares along them", plane_view.draw_variances),
        ),
    ),
]
