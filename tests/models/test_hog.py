import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlexplorer.data.samples import sample
from mlexplorer.models import hog


def slow_cells(gray, size, bins, span):
    """The definition, a pixel at a time."""
    height, width = gray.shape
    levels, cells = gray.tolist(), np.zeros((height // size, width // size, bins))
    for i in range(height // size * size):
        for j in range(width // size * size):
            gx = levels[i][j + 1] - levels[i][j - 1] if 0 < j < width - 1 else 0
            gy = levels[i + 1][j] - levels[i - 1][j] if 0 < i < height - 1 else 0
            below, share = divmod(math.degrees(math.atan2(gy, gx)) % span / (span / bins), 1)
            for k, part in ((below, 1 - share), (below + 1, share)):
                cells[i // size, j // size, int(k) % bins] += part * math.hypot(gx, gy)
    return cells


def slow_descriptor(cells):
    numbers = []
    for i in range(len(cells) - 1):
        for j in range(cells.shape[1] - 1):
            block = [*cells[i, j], *cells[i, j + 1], *cells[i + 1, j], *cells[i + 1, j + 1]]
            numbers += [v / (math.hypot(*block) or 1) for v in block]
    return numbers


def noise(height, width, seed=0):
    return np.random.default_rng(seed).integers(0, 256, (height, width), dtype=np.uint8)


@given(
    st.integers(16, 30),
    st.integers(16, 30),
    st.integers(2, 8),
    st.integers(2, 18),
    st.sampled_from([180, 360]),
    st.sampled_from([np.uint8, float]),
)
def test_it_agrees_with_the_definition(height, width, size, bins, span, kind):
    gray = noise(height, width, bins).astype(kind)
    cells = slow_cells(gray, size, bins, span)
    np.testing.assert_allclose(hog.cell_histograms(gray, size, bins, span), cells, atol=1e-9)
    descriptor = hog.descriptor(gray, size, bins, span)
    np.testing.assert_allclose(descriptor, slow_descriptor(cells), atol=1e-12)


@pytest.mark.parametrize(("size", "bins", "span"), [(8, 9, 180), (7, 12, 360)])
def test_a_large_picture_agrees_in_8_bits_and_in_floats(size, bins, span):
    gray = sample("camera.png").gray[:333, :317].copy()
    gray[:40, :40] = 255 * (noise(40, 40) > 127)  # the steepest gradients there are
    cells = slow_cells(gray, size, bins, span)
    for levels in (gray, gray.astype(float)):
        np.testing.assert_allclose(hog.cell_histograms(levels, size, bins, span), cells, atol=1e-9)


def test_magnitude_8_at_30_degrees_gives_4_to_20_and_4_to_40():
    assert np.ravel(hog.votes(np.array([8.0]), np.array([30.0]))).tolist() == [1, 2, 4, 4]


def test_the_bin_after_160_degrees_is_0():
    assert np.ravel(hog.votes(np.array([8.0]), np.array([175.0]))).tolist() == [8, 0, 2, 6]


def test_the_standard_patch_gives_3780_numbers():
    assert hog.descriptor(noise(128, 64)).shape == (3780,)


@given(st.floats(0.01, 50), st.floats(-500, 500))
def test_contrast_and_brightness_leave_the_descriptor_alone(contrast, brightness):
    gray = noise(24, 32)
    lit = contrast * gray + brightness
    np.testing.assert_allclose(hog.descriptor(lit), hog.descriptor(gray), atol=1e-9)


def test_the_two_diagonals_stay_apart():
    angles = hog.polar(np.array([1.0, -1.0, 1.0]), np.array([1.0, 1.0, -1.0]))[1]
    np.testing.assert_allclose(angles, [45, 135, 135])


def test_a_flat_block_stays_0():
    assert not hog.descriptor(np.full((16, 16), 77.0)).any()
