"""HOG's experiments on a crop: a cell's pixels vote, a block slides, two crops are compared."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import hog
from mlexplorer.topics.hog.parameters import SMALLEST_SIDE
from mlexplorer.topics.hog.settings import HogSettings, crop_box, patch_size

MID_GRAY = 128
_patch = lru_cache(maxsize=2)(ml.Picture.patch)


@dataclass(frozen=True, eq=False)
class Described:
    """A patch and its histograms."""

    levels: ml.Floats  # the gray levels after lighting
    cells: ml.Floats  # (rows, columns, bins)


@dataclass(frozen=True, eq=False, kw_only=True)
class VoteFrame(ml.Frame):
    patch: Described
    gx: ml.Floats  # these five: the chosen cell's pixels, row by row
    gy: ml.Floats
    magnitude: ml.Floats
    angle: ml.Floats
    votes: hog.Votes
    voted: int
    histogram: ml.Floats  # of the pixels that have voted


@dataclass(frozen=True, eq=False, kw_only=True)
class BlockFrame(ml.Frame):
    patch: Described
    placed: int
    block: tuple[int, int]
    vector: ml.Floats  # its piece of the descriptor


@dataclass(frozen=True, eq=False, kw_only=True)
class ComparisonFrame(ml.Frame):
    patch: Described
    pinned: Described
    block_distances: ml.Floats
    descriptor_lengths: tuple[float, float]  # ‖a − b‖ and ‖a‖, with a the pinned crop's
    pixel_lengths: tuple[float, float]


def is_heavy(s: HogSettings) -> bool:
    width, height = patch_size(s)
    return width * height > 200 * 200


def patch_of(s: HogSettings, crop: tuple[float, ...]) -> np.ndarray:
    picture, native = s.data, s.patch == "native"
    least = 2 * s.cell_size if native else SMALLEST_SIDE
    if min(picture.width, picture.height) < least:
        raise ml.Problem(
            f"{picture.name} is too small: {picture.width} × {picture.height} pixels, where at "
            f"least {least} × {least} are needed. Choose a larger image"
            f"{' or smaller cells' * native}."
        )
    return picture.gray if native else _patch(picture, crop_box(crop, s), patch_size(s))


def describe(s: HogSettings, crop: tuple[float, ...]) -> Described:
    gray = patch_of(s, crop)
    levels = hog.lit(gray, s.contrast, s.brightness)
    lit = gray if (s.contrast, s.brightness) == (1, 0) else levels  # 8 bits are faster
    return Described(levels, hog.cell_histograms(lit, s.cell_size, s.bins, s.span))


def block_count(s: HogSettings) -> int:
    columns, rows = (max(side // s.cell_size - 1, 0) for side in patch_size(s))
    return rows * columns


def first_telling_pixel(s: HogSettings) -> int:
    """The step of a pixel with a strong gradient, with others still to come."""
    last = s.cell_size**2
    is_unusable = min(s.data.width, s.data.height) < max(2 * s.cell_size, SMALLEST_SIDE)
    return last // 2 if is_heavy(s) or is_unusable else min(PixelVotes(s).opening(s), last - 1)


def block_cells(patch: Described, block: tuple[int, int]) -> ml.Floats:
    return patch.cells[block[0] : block[0] + 2, block[1] : block[1] + 2]


def relative(lengths: tuple[float, float]) -> float:
    apart, whole = lengths
    return apart / whole if whole else 0.0 if apart == 0 else np.inf


class PixelVotes(ml.Timeline[HogSettings, VoteFrame]):
    pace = 4

    def __init__(self, s: HogSettings) -> None:
        self.last = s.cell_size**2
        self._patch = describe(s, s.crop)

    def opening(self, s: HogSettings) -> int:
        """The strongest pixel of the second half, when the histogram has taken shape."""
        half = self.last // 2
        return half + int(np.hypot(*self._gradients(s))[half:].argmax()) + 1

    def frame(self, step: int, s: HogSettings) -> VoteFrame:
        gx, gy = self._gradients(s)
        magnitude, angle = hog.polar(gx, gy, s.span)
        votes = hog.votes(magnitude, angle, s.bins, s.span)
        n, pixel = step - 1, f"Pixel {step} of {self.last}"
        if step == 0:
            caption = (
                f"The cell’s {self.last} pixels are about to vote for their gradients’ directions."
            )
        elif magnitude[n] == 0:
            caption = f"{pixel} has no gradient, so it gives nothing to any bin."
        else:
            cast = (votes.lower[n], votes.lower_bin[n]), (votes.upper[n], votes.upper_bin[n])
            tenths = np.rint(10 * np.array([magnitude[n], votes.lower[n], votes.upper[n]]))
            about = "" if tenths[0] == tenths[1:].sum() else "about "  # rounding lost a tenth
            given = " and ".join(
                f"{ml.fixed(v, 1)} to the {s.bin_name(k)} bin"
                for v, k in cast
                if v > 1e-9 * magnitude[n]
            )
            caption = (
                f"{pixel} has magnitude {ml.fixed(magnitude[n], 1)} at {ml.fixed(angle[n], 1)}°, "
                f"so it gives {about}{given}."
            )
        return VoteFrame(
            caption=caption,
            next_step="Next pixel",
            algorithm_lines=(2, 3, 4) if step else (1,),
            notices=_left_over(s),
            patch=self._patch,
            gx=gx,
            gy=gy,
            magnitude=magnitude,
            angle=angle,
            votes=votes,
            voted=step,
            histogram=hog.histogram(votes, s.bins, step),
        )

    def _gradients(self, s: HogSettings) -> tuple[ml.Floats, ml.Floats]:
        """From the cell and the ring of pixels around it, which is all that they depend on."""
        size, (top, left) = s.cell_size, np.multiply(s.cell, s.cell_size)
        above, before = min(top, 1), min(left, 1)
        around = self._patch.levels[top - above : top + size + 1, left - before : left + size + 1]
        gx, gy = hog.gradients(around)
        inside = np.s_[above : above + size, before : before + size]
        return gx[inside].ravel(), gy[inside].ravel()


class SlidingBlock(ml.Timeline[HogSettings, BlockFrame]):
    pace = 4

    def __init__(self, s: HogSettings) -> None:
        self._patch = describe(s, s.crop)
        squares = np.vecdot(self._patch.cells, self._patch.cells)  # far fewer numbers than blocks
        self._lengths = np.sqrt(hog.blocks(squares[..., None]).sum(axis=-1))
        self.last = self._lengths.size

    def opening(self, s: HogSettings) -> int:
        half = self.last // 2
        return half + int(self._lengths.ravel()[half:].argmax()) + 1

    def frame(self, step: int, s: HogSettings) -> BlockFrame:
        block = divmod(max(step - 1, 0), self._lengths.shape[1])
        length, size = self._lengths[block], 4 * s.bins
        done = {
            "block": f"its {size} votes are divided by their L2 norm, {ml.number(length, 5)}",
            "cell": "each of its four cells is divided by its own L2 norm",
            "none": f"its {size} votes are taken as they are",
        }[s.normalize]
        if not length:
            done = f"it is flat, so its {size} numbers stay 0"
        caption = (
            f"Block {step:,} of {self.last:,}: {done}. The descriptor has {step * size:,} "
            "numbers so far."
        )
        if step == 0:
            caption = (
                "A block of 2 × 2 cells is about to slide over the patch, stopping at "
                f"{self.last:,} places."
            )
        return BlockFrame(
            caption=caption,
            next_step="Slide the block",
            algorithm_lines=(2, 3, 4) if step else (1,),
            notices=_left_over(s),
            patch=self._patch,
            placed=step,
            block=block,
            vector=hog.block_vectors(block_cells(self._patch, block), s.normalize).ravel(),
        )


class Comparison(ml.Timeline[HogSettings, ComparisonFrame]):
    """The lighting acts on the moving crop only, so that it can be compared with plain light."""

    def __init__(self, s: HogSettings) -> None:
        self._pinned = describe(replace(s, contrast=1, brightness=0), s.pinned)
        self._patch = describe(s, s.crop)

    def frame(self, step: int, s: HogSettings) -> ComparisonFrame:
        a, b = (
            hog.block_vectors(patch.cells, s.normalize) for patch in (self._pinned, self._patch)
        )
        descriptors, pixels = _lengths(a, b), _lengths(self._pinned.levels, self._patch.levels)
        return ComparisonFrame(
            caption=f"The descriptors differ by {ml.percent(relative(descriptors), 1)} of the "
            f"pinned one’s L2 norm, and the raw pixels by {ml.percent(relative(pixels), 1)}.",
            notices=_left_over(s),
            patch=self._patch,
            pinned=self._pinned,
            block_distances=np.linalg.norm(a - b, axis=-1),
            descriptor_lengths=descriptors,
            pixel_lengths=pixels,
        )


def results(s: HogSettings, frame: VoteFrame) -> dict[str, Any]:
    return _descriptor_results(s, frame.patch) | {"votes_so_far": frame.histogram}


def block_results(s: HogSettings, frame: BlockFrame) -> dict[str, Any]:
    block = {"block": frame.block, "block_vector": frame.vector}
    return _descriptor_results(s, frame.patch) | block


def comparison_results(s: HogSettings, frame: ComparisonFrame) -> dict[str, Any]:
    return _descriptor_results(s, frame.patch) | {
        "descriptor_distance": frame.descriptor_lengths[0],
        "pixel_distance": frame.pixel_lengths[0],
    }


def _descriptor_results(s: HogSettings, patch: Described) -> dict[str, Any]:
    descriptor = hog.block_vectors(patch.cells, s.normalize).ravel()
    return {"descriptor_length": len(descriptor), "cells": patch.cells, "descriptor": descriptor}


def _lengths(pinned: ml.Floats, moving: ml.Floats) -> tuple[float, float]:
    apart = round(float(np.linalg.norm(pinned - moving)), 9)  # less is rounding, not a difference
    return apart, float(np.linalg.norm(pinned))


def _left_over(s: HogSettings) -> tuple[str, ...]:
    right, bottom = (side % s.cell_size for side in patch_size(s))
    dropped = f"{right} px at the right and {bottom} px at the bottom fill no cell and are dropped."
    return (dropped,) if right or bottom else ()
