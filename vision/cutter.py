"""Cuts small pictures of pieces out of a photograph, at its full sharpness."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image, Points


@dataclass(frozen=True)
class Cutter:
    """Has a row for each piece. A frame is the matrix from a small picture's pixels to the sheet."""

    pictures: Sequence[Image]
    to_pictures: Floats  # from the sheet; over so small a patch, the way is as good as straight
    gains: Floats  # by which each colour of the picture comes to be in even light
    empties: Sequence[Image]  # the empty sheet
    to_empties: Floats

    def picture(self, frames: Floats, pixels: int) -> Image:
        """One below the other, in the light as it was."""
        return _cut(self.pictures, self.to_pictures, frames, pixels)

    def empty(self, frames: Floats, pixels: int) -> Image:
        return _cut(self.empties, self.to_empties, frames, pixels)


def centred(axes: Floats, middles: Points, pixels: int) -> Floats:
    """Frames, from the step across and the step down of each."""
    return np.dstack([axes, middles - axes.sum(2) * (pixels - 1) / 2])


def joined(to_image: Floats, frames: Floats) -> Floats:
    """The matrices from the frames' pixels to an image's."""
    return np.asarray(to_image[..., :2] @ frames + to_image * (0, 0, 1))


def _cut(images: Sequence[Image], to_images: Floats, frames: Floats, pixels: int) -> Image:
    how, edge = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    pairs = zip(images, joined(to_images, frames), strict=True)
    return np.vstack([cv2.warpAffine(*pair, (pixels, pixels), flags=how, borderMode=edge) for pair in pairs])
