"""Cuts lines to the plot. Zoomed in, their ends lie further out than Qt can draw."""

import numpy as np
from PySide6.QtCore import QRectF

from mlexplorer.models.arrays import Floats


def clipped_segments(ends: Floats, box: QRectF) -> Floats:
    """Rows of (x0, y0, x1, y1), cut to the box (Liang–Barsky). Those outside become NaN."""
    start, way = ends[:, :2], ends[:, 2:] - ends[:, :2]
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        low = ([box.left(), box.top()] - start) / way
        high = ([box.right(), box.bottom()] - start) / way
        enter = np.fmax(np.fmin(low, high).max(axis=1, keepdims=True), 0)
        leave = np.fmin(np.fmax(low, high).min(axis=1, keepdims=True), 1)
        cut = np.hstack(
            [start + enter * way, np.where(leave < 1, start + leave * way, ends[:, 2:])]
        )
    return np.where(enter <= leave, cut, np.nan)


def clipped_curve(x: Floats, y: Floats, box: QRectF) -> tuple[Floats, Floats]:
    """The parts of a polyline that lie in the box, with NaN between them."""
    if not ((x < box.left()) | (x > box.right()) | (y < box.top()) | (y > box.bottom())).any():
        return x, y
    ends = clipped_segments(np.column_stack([x[:-1], y[:-1], x[1:], y[1:]]), box)
    ends = ends[~np.isnan(ends).any(axis=1)]
    # The first segment of each unbroken stretch needs a gap before it, and its own start point.
    is_first = np.ones(len(ends), dtype=bool)
    is_first[1:] = (ends[1:, :2] != ends[:-1, 2:]).any(axis=1)
    points = np.stack([np.full((len(ends), 2), np.nan), ends[:, :2], ends[:, 2:]], axis=1)
    kept = points[np.column_stack([is_first, is_first, np.ones_like(is_first)])]
    return kept[1:, 0], kept[1:, 1]
