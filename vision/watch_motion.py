"""Tells things that moved from light that changed, on pictures small enough to compare at every frame."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image

_LONG_SIDE = 205  # pixels; a cube is then two to five across
_NOISE, _MOST_NOISE = 9, 36  # grey levels
_MOTION = 16  # grey levels
_LIGHT_SPAN = (9, 9)  # pixels over which the light counts as even
_LIGHT_SHIFT = 1.45  # Past this a change of light could hide a move, so it counts as one.
_WOBBLE = 0.2  # of a pixel: a button pressed on the same table shakes the camera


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
        return _stands_out(cv2.absdiff(self._pixels, other._pixels), area, _NOISE)

    def changed(self, other: "Thumbnail", area: Image | None = None) -> bool:
        """Whether anything is different but for flicker and soft shadows, which have no edges."""
        if not self.differs(other, area):
            return False
        shift = cv2.max(self._light / other._light, other._light / self._light) > _LIGHT_SHIFT
        if (shift if area is None else shift & (area > 0)).any():
            return True
        return _stands_out(self._beyond_light(other), area, _NOISE)

    def moving(self, other: "Thumbnail", area: Image | None = None) -> bool:
        """Less touchy than `changed`, so that a bad lamp or a shaky stand cannot hold the game up."""
        if not self.differs(other, area):
            return False
        edges = cv2.morphologyEx(self._pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        change = cv2.addWeighted(self._beyond_light(other), 1, edges, -_WOBBLE, 0)
        return _stands_out(change, area, _MOTION)

    def _beyond_light(self, other: "Thumbnail") -> Image:
        relit = other._pixels.astype(np.float32) * (self._light / other._light)
        return cv2.absdiff(self._pixels, cv2.convertScaleAbs(relit))

    @cached_property
    def _light(self) -> Floats:
        return np.asarray(cv2.boxFilter(self._pixels, cv2.CV_32F, _LIGHT_SPAN) + 2)


def _stands_out(change: Image, area: Image | None, least: int) -> bool:
    """Whether some of the change is more than `least`, and more than the noise of a dim picture."""
    most = int((change if area is None else cv2.bitwise_and(change, area)).max())
    if least < most <= _MOST_NOISE:
        # Noise differs from pixel to pixel, and a change of light does not.
        grain = cv2.absdiff(change[::4, 1:], change[::4, :-1])
        return most > 11 * float(np.minimum(grain, 6).mean())
    return most > least
