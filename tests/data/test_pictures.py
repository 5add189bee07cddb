import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms

from mlexplorer.data.files import read_content
from mlexplorer.problem import Problem

pillow_heif.register_heif_opener()
COLORS = np.zeros((32, 48, 3), np.uint8)
COLORS[:16, :24], COLORS[16:], COLORS[:16, 24:] = (200, 40, 40), (40, 40, 200), 255


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def read(content):
    return read_content(content, "p.png", "picture")


def distance(picture, colors):
    return np.abs(picture.color.astype(float) - colors).mean()


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF"])
def test_each_format(format):
    assert distance(read(saved(Image.fromarray(COLORS), format)), COLORS) < 8


@pytest.mark.parametrize("mode", ["CMYK", "LAB", "P", "RGBA"])
def test_each_color_mode(mode):
    image = Image.fromarray(COLORS).convert(mode, palette=Image.Palette.ADAPTIVE)
    assert distance(read(saved(image, "TIFF")), COLORS) < 3


@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF", "WEBP"])
def test_a_picture_taken_sideways_stands_upright(format):
    (exif := Image.Exif())[0x0112] = 6
    assert distance(read(saved(Image.fromarray(np.rot90(COLORS)), format, exif=exif)), COLORS) < 8


def test_transparency_lies_over_white_and_deep_gray_is_stretched():
    ink = Image.fromarray(np.array([[[0, 0, 0, 255], [0, 0, 0, 0]]], np.uint8))
    deep = Image.fromarray(np.array([[1000, 1400, 3000]], np.uint16))
    assert read(saved(ink, "PNG")).gray.tolist() == [[0, 255]]
    assert read(saved(deep, "PNG")).gray.tolist() == [[0, 51, 255]]


def test_a_color_profile_is_applied():
    """In this one, the red and the blue primary have changed places."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    picture = read(saved(Image.fromarray(COLORS), "PNG", icc_profile=swapped))
    assert distance(picture, COLORS[..., ::-1]) < 1


@pytest.mark.parametrize("broken", [{"exif": b"Exif\0\0MM\0*\0"}, {"icc_profile": b"nonsense"}])
def test_broken_metadata_leaves_the_pixels(broken):
    assert distance(read(saved(Image.fromarray(COLORS), "PNG", **broken)), COLORS) == 0


def test_a_long_picture_is_scaled_down_with_a_notice():
    picture = read(saved(Image.new("L", (2048, 100)), "PNG"))
    assert picture.gray.shape == (50, 1024) and "scaled down" in picture.notices[0]


def test_refusals_name_the_cause():
    whole = saved(Image.fromarray(COLORS), "PNG")
    header = b"IHDR" + struct.pack(">II", 15_001, 10_000) + whole[24:29]
    too_large = whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:]
    for content, cause in (
        (too_large, "limit is 150"),
        (whole[:80], "cut off"),
        (saved(Image.fromarray(COLORS), "PPM"), "not an image"),
    ):
        with pytest.raises(Problem, match=cause):
            read(content)


def test_a_large_deep_picture_is_stretched_as_a_whole():
    ramp = np.linspace(1000, 9000, 4200).astype(np.uint16)
    gray = read(saved(Image.fromarray(np.repeat(ramp[:, None], 40, axis=1)), "PNG")).gray
    assert gray.shape == (1024, 10)
    np.testing.assert_allclose(gray[:, 5], np.linspace(0, 255, 1024), atol=1.1)
