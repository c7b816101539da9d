"""Flattens a board in a picture, given where a coarse mesh over the board lies in it."""

import cv2
import numpy as np

from vision.arrays import Image, Points, sample
from vision.pyramid import Pyramid


class Flattening:
    """The mesh has one more square all round. `shrink` is the picture's pixels for each of the result's."""

    def __init__(self, mesh: Points, size: tuple[int, int], shrink: float) -> None:
        # The picture is halved first, so that none of it is skipped.
        self._halvings = max(0, int(np.log2(shrink / 1.15)))
        mesh = (mesh + 0.5) / 2**self._halvings - 0.5
        left, top = (round(side / (n - 2)) for side, n in zip(size, mesh.shape[1::-1], strict=True))
        whole = cv2.resize(mesh, (size[0] + 2 * left, size[1] + 2 * top))
        self._pixels = whole[top : top + size[1], left : left + size[0]]

    def of(self, picture: Pyramid, grey: bool = False) -> Image:
        return sample(picture.grey(self._halvings) if grey else picture.colour(self._halvings), self._pixels)
