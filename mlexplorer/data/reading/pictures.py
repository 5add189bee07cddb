"""Image files become pictures."""

import io
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from mlexplorer.data.picture import Picture
from mlexplorer.problem import Problem

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
MAX_PIXELS = 150_000_000
LONGEST_SIDE = 1024
_STRIP_ROWS = 128

Image.MAX_IMAGE_PIXELS = None  # MAX_PIXELS is checked instead, with a message that names it


def read_picture(file: BinaryIO, name: str) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore"), _open(file) as image:
            return _picture(image, name)
    except UnidentifiedImageError:
        raise Problem(
            f"{name} is not an image that can be opened. "
            "Use a JPEG, PNG, WebP, GIF, BMP, TIFF, HEIC or AVIF image."
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Problem(f"The image {name} is damaged or cut off. Save it again.") from error


def picture_from_pixels(rgba: bytes, size: tuple[int, int], name: str) -> Picture:
    """A picture that arrives decoded, as from the clipboard."""
    return _picture(Image.frombytes("RGBA", size, rgba), name)


def _open(file: BinaryIO) -> Image.Image:
    try:
        return Image.open(file, formats=FORMATS)
    except UnidentifiedImageError:
        import pillow_heif  # slow to load, and only phones' pictures need it

        pillow_heif.register_heif_opener()
        return Image.open(file, formats=["HEIF"])


def _picture(image: Image.Image, name: str) -> Picture:
    pixels, longest = image.width * image.height, max(image.size)
    if pixels > MAX_PIXELS:
        raise Problem(
            f"The image {name} has {pixels / 1e6:,.1f} megapixels, and the limit is "
            f"{MAX_PIXELS // 10**6}. Scale it down first."
        )
    image.draft(None, (2 * LONGEST_SIDE, 2 * LONGEST_SIDE))  # large JPEGs decode at reduced size
    image.load()
    with suppress(Exception):  # broken EXIF trips Pillow in many ways, and the pixels are whole
        ImageOps.exif_transpose(image, in_place=True)
    profile, image = image.info.get("icc_profile"), _reduced(image)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    image = _in_srgb(image, profile)
    notice = f"{name} was scaled down from {longest:,} px to {image.width} × {image.height}."
    return Picture(
        name=name,
        notices=(notice,) if longest > LONGEST_SIDE else (),
        color=np.asarray(image),
        gray=np.asarray(image.convert("L")),
    )


def _reduced(image: Image.Image) -> Image.Image:
    """Opaque, of 8 bits, and near its final size. Made in strips, since each conversion copies."""
    factor = max(max(image.size) // (2 * LONGEST_SIDE), 1)
    (width, height), rows = image.size, _STRIP_ROWS * factor
    boxes = [(0, top, width, min(top + rows, height)) for top in range(0, height, rows)]
    strips = _stretched(image, boxes) if image.mode[0] in "IF" else map(image.crop, boxes)
    small = [_opaque(strip).reduce(factor) for strip in strips]
    whole = Image.new(small[0].mode, (small[0].width, sum(strip.height for strip in small)))
    for n, strip in enumerate(small):
        whole.paste(strip, (0, n * _STRIP_ROWS))
    return whole


def _opaque(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image if image.mode in ("L", "CMYK") else image.convert("RGB")
    white = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(white, image.convert("RGBA")).convert("RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """A profile that is broken, or is not one for this kind of pixel, is passed over."""
    with suppress(OSError, ImageCms.PyCMSError):
        own = ImageCms.ImageCmsProfile(io.BytesIO(profile)) if profile else None
        if own and "sRGB" not in ImageCms.getProfileDescription(own):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, own, srgb, outputMode="RGB") or image
    return image.convert("RGB")


def _stretched(image: Image.Image, boxes: list[tuple[int, int, int, int]]) -> Iterator[Image.Image]:
    """Deep gray over the range it uses. Pillow's own conversion clips it to white."""

    def strips() -> Iterator[NDArray[np.float32]]:
        for levels in (np.asarray(image.crop(box), np.float32) for box in boxes):
            shown = np.isfinite(levels) & (levels != image.info.get("transparency", np.nan))
            yield np.where(shown, levels, np.nan)

    ends = [(np.fmin.reduce(levels, None), np.fmax.reduce(levels, None)) for levels in strips()]
    low, high = np.nan_to_num([np.fmin.reduce(ends, None), np.fmax.reduce(ends, None)])
    if low == high:
        low, high = 0, max(high, 65535)
    for levels in strips():
        gray = np.nan_to_num(np.rint((levels - low) * (255 / (high - low))), nan=255)
        yield Image.fromarray(gray.astype(np.uint8))
