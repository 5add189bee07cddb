"""What the HOG topic can be set to."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal

import numpy as np

from mlexplorer import api as ml
from mlexplorer.models import detection, hog
from mlexplorer.topics.hog.parameters import Crop, Examples, Gradients, KeptTemplate

PATCHES = {"64x128": (64, 128), "64x64": (64, 64), "128x64": (128, 64), "128x128": (128, 128)}
WINDOWS = {"square": (6, 6), "tall": (8, 4), "wide": (4, 8)}  # rows and columns of cells
_IMAGES = {
    "camera": "Photographer",
    "astronaut": "Astronaut",
    "chelsea": "Cat",
    "street": "A street",
    "avenue": "Another street",
}
_FIRST_CROPS = {"camera": (70, 38, 230), "astronaut": (120, 12, 215), "chelsea": (105, 0, 150)}
_FIRST_EXAMPLES = {
    "camera": (195, 95, 90),
    "astronaut": (187, 85, 32),
    "chelsea": (128, 74, 84),
    "street": (60, 114, 72),
    "avenue": (482, 112, 76),
}
_LARGEST_LEVEL = 600_000  # pixels in the image pyramid's finest level, which sets its speed
_CROPPED, _DETECT = ("votes", "blocks", "compare"), ("detect",)
setting = ml.SettingFactory["HogSettings"]()
crop_setting = partial(setting, parts=_CROPPED)
image_setting = partial(setting, parts=(*_CROPPED, *_DETECT))
vote_setting = partial(setting, parts=(*_CROPPED, "typed"), group="Descriptor")
search_setting = partial(setting, parts=_DETECT)


def patch_size(s: "HogSettings") -> tuple[int, int]:
    return PATCHES.get(s.patch) or (s.data.width, s.data.height)


def crop_kind(s: "HogSettings") -> Crop:
    width, height = patch_size(s)
    return Crop((s.data.width, s.data.height), height / width)


def crop_box(crop: tuple[float, ...], s: "HogSettings") -> tuple[float, float, float, float]:
    return crop_kind(s).box(crop)


def example_kind(s: "HogSettings") -> Examples:
    (rows, columns), size = WINDOWS[s.window], (s.data.width, s.data.height)
    finest = max(math.sqrt(math.prod(size) / _LARGEST_LEVEL), 0.5)  # image pixels per level pixel
    return Examples(Crop(size, rows / columns, math.ceil(finest * columns * detection.CELL)))


def template_shape(s: "HogSettings") -> tuple[int, ...]:
    window = np.zeros(np.multiply(WINDOWS[s.window], detection.CELL), np.uint8)
    return detection.feature_map(window, s.features).shape


def _kept_templates(s: "HogSettings") -> KeptTemplate:
    shape = template_shape(s)
    return KeptTemplate(math.prod(shape) + shape[-1])


def _first_examples(s: "HogSettings") -> tuple[tuple[float, ...], ...]:
    crop = example_kind(s).crop
    return (_FIRST_EXAMPLES.get(s.source) or crop.centered(crop.widest / 5),)


def _patches(s: "HogSettings") -> ml.Choice:
    sizes = {name: name.replace("x", " × ") for name in PATCHES}
    return ml.Choice(sizes if s.part == "compare" else sizes | {"native": "Whole image"})


def _first_crop(s: "HogSettings") -> tuple[float, ...]:
    kind = crop_kind(s)
    return kind.clamp(_FIRST_CROPS.get(s.source) or kind.centered(0.9 * kind.widest))


def _crop_beside_first(s: "HogSettings") -> tuple[float, ...]:
    left, top, width = _first_crop(s)
    return (left + round(0.9 * width), top, width) if s.part == "compare" else (left, top, width)


def _cells(s: "HogSettings") -> ml.FloatList:
    columns, rows = (max(side // s.cell_size, 1) for side in patch_size(s))
    return ml.FloatList((ml.Int(0, rows - 1), ml.Int(0, columns - 1)))


def _first_cell(s: "HogSettings") -> tuple[int, ...]:
    if (s.source, s.patch) == ("camera", "64x128"):
        return 2, 2
    if s.patch != "native":
        return _strongest_cell(s.data, crop_box(_first_crop(s), s), patch_size(s), s.cell_size)
    # Of a whole image, only the middle is looked at, which keeps this quick.
    counts = np.array(patch_size(s)) // s.cell_size
    seen = np.minimum(counts, 256 // s.cell_size).clip(1)
    first = ((counts - seen) // 2).clip(0)
    box = tuple((np.append(first, seen) * s.cell_size).tolist())
    return tuple(first[::-1] + _strongest_cell(s.data, box, box[2:], s.cell_size))


@lru_cache(maxsize=8)
def _strongest_cell(
    image: ml.Picture, box: tuple[float, ...], size: tuple[int, int], cell_size: int
) -> tuple[int, ...]:
    """The one with the most votes in one bin, which has a clear edge."""
    peaks = hog.cell_histograms(image.patch(box, size), cell_size).max(axis=-1)
    return divmod(int(peaks.argmax()), peaks.shape[1])


@dataclass(frozen=True, kw_only=True)
class HogSettings(ml.Settings):
    part: Literal["votes", "typed", "blocks", "compare", "detect"]
    data: ml.Picture
    source: Literal["camera", "astronaut", "chelsea", "street", "avenue", "picture"] = (
        image_setting(
            lambda s: "street" if s.part == "detect" else "camera",
            ml.Source(
                _IMAGES, accepts=(ml.Picture,), files={name: f"{name}.png" for name in _IMAGES}
            ),
            "Source",
            "The image to describe or to search.",
            group="Image",
        )
    )
    patch: Literal["64x128", "64x64", "128x64", "128x128", "native"] = crop_setting(
        "64x128",
        _patches,
        "Patch",
        "The size in pixels that the crop is scaled to.",
        group="Image",
    )
    crop: tuple[float, float, float] = crop_setting(
        _crop_beside_first,
        crop_kind,
        "Crop",
        "The crop's left, top and width, in the image's pixels.",
        follows=("source",),
    )
    pinned: tuple[float, float, float] = setting(
        _first_crop,
        crop_kind,
        "Pinned crop",
        "The crop to compare with.",
        parts=("compare",),
        follows=("source",),
    )
    gradients: tuple[tuple[float, float], ...] = setting(
        ((10, 60), (8, 30), (6, 175), (12, 105)),
        Gradients(),
        "Magnitudes and angles",
        "Each gradient in brackets, with its angle in degrees: (10, 60), (8, 30).",
        group="Gradients",
        parts=("typed",),
    )
    features: Literal["hog", "pixels"] = search_setting(
        "hog",
        ml.Choice({"hog": "HOG", "pixels": "Raw pixels"}, buttons=True),
        "Features",
        "The numbers that describe a window.",
        group="Template",
    )
    window: Literal["square", "tall", "wide"] = search_setting(
        "square",
        ml.Choice({"square": "Square", "tall": "Tall", "wide": "Wide"}, buttons=True),
        "Window",
        "The shape of the objects to find.",
        group="Template",
    )
    template: tuple[float, ...] = search_setting(
        (),
        _kept_templates,
        "Kept template",
        "A template that was learned in another image; if empty, it is learned from the examples.",
        follows=("features", "window"),
    )
    examples: tuple[tuple[float, float, float], ...] = search_setting(
        _first_examples,
        example_kind,
        "Examples",
        "The boxes that mark what to find, each a left, top and width in the image's pixels.",
        group="Template",
        when=lambda s: not s.template,
        follows=("source",),
    )
    threshold: float = search_setting(
        0.7,
        ml.Float(0, 2),
        "Threshold",
        "The minimum score of a detection; the examples score about 1, and the background 0.",
        group="Search",
        effect=ml.Effect.REDRAW,
    )
    overlap: float = search_setting(
        0.2,
        ml.Float(0, 1),
        "Maximum overlap (IoU)",
        "A box is suppressed if its intersection over union with a better box is above this.",
        group="Search",
        effect=ml.Effect.REDRAW,
    )
    box: int = search_setting(
        1,
        ml.Int(1, 100),
        "Chosen box",
        "The detection whose score is shown cell by cell, counted from the best.",
        effect=ml.Effect.REDRAW,
        follows=("source",),
    )
    cell_size: int = crop_setting(
        8,
        ml.Int(2, 32, unit=" px", slider=(4, 16)),
        "Cell size",
        "The side of the square whose pixels vote into one histogram.",
        group="Descriptor",
    )
    bins: int = vote_setting(
        9,
        ml.Int(2, 36, slider=(2, 18)),
        "Bins",
        "How many directions a histogram tells apart.",
    )
    angles: Literal["unsigned", "signed"] = vote_setting(
        "unsigned",
        ml.Choice({"unsigned": "0–180°, unsigned", "signed": "0–360°, signed"}),
        "Angles",
        "Signed angles tell dark-to-light from light-to-dark.",
    )
    normalize: Literal["block", "cell", "none"] = crop_setting(
        "block",
        ml.Choice({"block": "2 × 2 blocks, L2", "cell": "Each cell, L2", "none": "Not at all"}),
        "Normalize",
        "Which groups of votes are divided by their L2 norm.",
        group="Descriptor",
    )
    contrast: float = image_setting(
        1,
        ml.Float(-1, 3, step=0.05, unit=" ×"),
        "Contrast",
        "Multiplies each gray level's distance from 128; only Detection clips to 0–255.",
        group="Lighting",
    )
    brightness: float = image_setting(
        0,
        ml.Float(-100, 100, step=1),
        "Brightness",
        "Is added to every gray level; only Detection clips to 0–255.",
        group="Lighting",
    )
    shadow: float = search_setting(
        0,
        ml.Float(0, 0.95, step=0.05),
        "Shadow",
        "The proportion of the light that is lost at the right edge of the searched image.",
        group="Lighting",
    )
    cell: tuple[int, int] = setting(
        _first_cell,
        _cells,
        "Cell",
        "The row and column, from 0, of the cell whose pixels vote.",
        effect=ml.Effect.REDRAW,
        parts=("votes",),
        follows=("source", "patch"),
    )

    @property
    def span(self) -> int:
        return 360 if self.angles == "signed" else 180

    def bin_name(self, index: int) -> str:
        return f"{index * self.span / self.bins:.4g}°"
