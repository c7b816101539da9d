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
    to_empties: Floats  # the same for all

    def only(self, rows: Floats) -> "Cutter":
        pictures, empties = ([each[row] for row in rows.tolist()] for each in (self.pictures, self.empties))
        return Cutter(pictures, self.to_pictures[rows], self.gains[rows], empties, self.to_empties)

    def picture(self, frames: Floats, pixels: int) -> Image:
        """One below the other, in the light as it was."""
        return _cut(self.pictures, self.to_pictures, frames, pixels)

    def evened(self, pictures: Image) -> Image:
        """The same in even light."""
        rows = pictures.reshape(len(self.gains), -1, 3 * pictures.shape[1])
        gains = np.tile(self.gains, pictures.shape[1])[:, None]
        return np.asarray(cv2.convertScaleAbs((rows * gains).reshape(pictures.shape)))

    def empty(self, frames: Floats, pixels: int) -> Image:
        return _cut(self.empties, self.to_empties, frames, pixels)


def as_planes(squares: Image) -> Image:
    """From pictures that lie one below the other, to a row of three planes for each."""
    side = squares.shape[-2]
    return squares.reshape(-1, side, side, 3).transpose(0, 3, 1, 2)


def centred(axes: Floats, middles: Points, pixels: int) -> Floats:
    """Frames, from the step across and the step down of each."""
    return np.concatenate([axes, (middles - axes @ np.full(2, (pixels - 1) / 2))[..., None]], 2)


def joined(to_image: Floats, frames: Floats) -> Floats:
    """The matrices from the frames' pixels to an image's."""
    return np.asarray(to_image[..., :2] @ frames + to_image * (0, 0, 1))


def _cut(images: Sequence[Image], to_images: Floats, frames: Floats, pixels: int) -> Image:
    return cut_out(images, joined(to_images, frames), pixels).reshape(-1, pixels, 3)


def cut_out(images: Sequence[Image], matrices: Floats, pixels: int, beyond: int | None = None) -> Image:
    """A square from each image. Past its edge lies the level `beyond`, or else more of the edge."""
    how = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    edge = cv2.BORDER_REPLICATE if beyond is None else cv2.BORDER_CONSTANT
    squares = np.empty((len(images), pixels, pixels, *images[0].shape[2:]), np.uint8)
    for image, matrix, square in zip(images, matrices, squares, strict=True):
        cv2.warpAffine(image, matrix, (pixels, pixels), square, how, edge, (beyond or 0,) * 3)
    return squares
