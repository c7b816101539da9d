"""Tells things that moved from light that changed, on pictures small enough to compare at every frame."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Image

_LONG_SIDE = 205  # pixels; a cube is then two to five across
_NOISE = 9  # grey levels
_EDGE = 0.09  # in log brightness
_LIGHT_SPAN = 7  # pixels over which the light counts as even
_LOGARITHM = np.log(
    np.arange(256, dtype=np.float32) + 16
)  # The offset keeps noise in the dark from counting.


class Thumbnail:
    def __init__(self, frame: Image) -> None:
        self.frame_shape = frame.shape
        self._scale = _LONG_SIDE / max(frame.shape)
        width, height = (max(1, round(side * self._scale)) for side in frame.shape[1::-1])
        # Two steps average 16 pixels, which is enough against noise, for a fraction of the cost of all 64.
        half_way = cv2.resize(frame, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
        self._pixels = cv2.resize(half_way, (width, height), interpolation=cv2.INTER_AREA)

    def area(self, outlines: Sequence[Image], border: float = 0) -> Image:
        """A mask for the other methods, from outlines and a border in the frame's pixels."""
        mask = np.zeros(self._pixels.shape, np.uint8)
        scaled = [np.rint(outline * self._scale).astype(np.int32) for outline in outlines]
        cv2.fillPoly(mask, scaled, (255,) * 3)
        cv2.polylines(mask, scaled, True, (255,) * 3, 1 + 2 * round(border * self._scale))
        return mask

    def differs(self, other: "Thumbnail", area: Image | None = None) -> bool:
        """Whether anything looks different, be it only the light."""
        change = cv2.absdiff(self._pixels, other._pixels)
        return int((change if area is None else cv2.bitwise_and(change, area)).max()) > _NOISE

    def moved(self, other: "Thumbnail", area: Image | None = None) -> bool:
        """Whether there is a change with an edge to it. Flicker and soft shadows have none."""
        if not self.differs(other, area):
            return False
        change = cv2.absdiff(self._detail, other._detail)
        edges = cv2.inRange(change, (0, 0, 0), (_EDGE,) * 3) == 0
        return bool((edges if area is None else edges & (area[..., 0] > 0)).any())

    @cached_property
    def _detail(self) -> Image:
        brightness = cv2.LUT(self._pixels, _LOGARITHM)
        return cv2.subtract(brightness, cv2.blur(brightness, (_LIGHT_SPAN, _LIGHT_SPAN)))
