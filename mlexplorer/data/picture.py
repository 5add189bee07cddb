"""A picture, upright and opaque, in 8 bits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mlexplorer.data.dataset import Dataset


@dataclass(frozen=True, eq=False, kw_only=True)
class Picture(Dataset):
    KIND = "picture"

    color: NDArray[np.uint8]  # (height, width, 3)
    gray: NDArray[np.uint8]  # (height, width), Pillow's luma

    @property
    def width(self) -> int:
        return self.gray.shape[1]

    @property
    def height(self) -> int:
        return self.gray.shape[0]

    def patch(self, box: tuple[float, ...], size: tuple[int, int]) -> NDArray[np.uint8]:
        """The gray levels in `box` (left, top, width, height), resampled to (width, height)."""
        from PIL import Image

        left, top, width, height = box
        corners = left, top, min(left + width, self.width), min(top + height, self.height)
        resized = Image.fromarray(self.gray).resize(size, Image.Resampling.BILINEAR, corners)
        return np.asarray(resized)
