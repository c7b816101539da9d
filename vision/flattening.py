"""Flattens a board in a picture, given where a coarse mesh over the board lies in it."""

from typing import Any

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.pyramid import Pyramid


class Flattening:
    """The mesh has one more square all round. `shrink` is the picture's pixels for each of the result's."""

    def __init__(self, mesh: Points, size: tuple[int, int], shrink: float) -> None:
        # The picture is halved first, so that none of it is skipped.
        self._halvings = max(0, int(np.log2(shrink / 1.15)))
        mesh = (mesh + 0.5) / 2**self._halvings - 0.5
        left, top = (round(side / (n - 2)) for side, n in zip(size, mesh.shape[1::-1], strict=True))
        whole = cv2.resize(mesh, (size[0] + 2 * left, size[1] + 2 * top))
        no_second_map: Any = None
        # OpenCV follows a map in whole numbers twice as fast.
        self._maps: tuple[Image, Image] = cv2.convertMaps(
            whole[top : top + size[1], left : left + size[0]], no_second_map, cv2.CV_16SC2
        )

    def of(self, picture: Pyramid, grey: bool = False) -> Image:
        image = picture.grey(self._halvings) if grey else picture.colour(self._halvings)
        whole, fractions = self._maps
        return cv2.remap(image, whole, fractions, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
