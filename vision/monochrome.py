"""Tells a black-and-white photograph, in which a red cube is a black one, from a grey board in colour."""

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.pyramid import Pyramid
from vision.reference import Reference

_ROUNDING = 1.6  # levels by which saving and converting a picture tint its greys; light and grain do more
_TONED = 4.0  # the same for a toned picture, whose colour a JPEG keeps less sharply than its greys
_COLOURFUL = 9.0  # levels of tint that any camera would show
_SAMPLES = 24  # along a side, for the quick look that settles nearly every picture
_TINTS = np.array([(0.5, -0.331, -0.169), (-0.081, -0.419, 0.5)], np.float32).T  # JPEG's, from BGR


def is_black_and_white(picture: Pyramid, reference: Reference) -> bool:
    """Sepia counts too. It looks like a grey board under a warm lamp, so it shows only on a coloured one."""
    rows, columns = (max(1, side // _SAMPLES) for side in picture.image.shape[:2])
    if _beyond_tone(picture.image[::rows, ::columns]).max() > 3 * _TONED:
        return False
    # Even a single cube is then several pixels across.
    small = picture.colour(max(0, int(np.log2(max(picture.size) / 320))))
    if abs(small.reshape(-1, 3) @ _TINTS).max() < _ROUNDING:
        return True
    if np.percentile(_beyond_tone(small), 99.9) > _TONED:
        return False
    page = reference._draw(200 / max(reference.layout.size))
    return bool(np.percentile(_beyond_tone(page), 90) > _COLOURFUL)


def _beyond_tone(image: Image) -> Floats:
    """How much of each pixel's tint is not that of all pixels as light as it is."""
    shades = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).ravel() // 8
    tints = image.reshape(-1, 3) @ _TINTS
    counts = np.maximum(np.bincount(shades), 1)
    usual = np.column_stack([np.bincount(shades, tint) / counts for tint in tints.T])
    return np.asarray(abs(tints - usual[shades]).max(1))
