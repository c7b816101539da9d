"""Tells a black-and-white photograph, in which a red cube is a black one, from a grey board in colour."""

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.artwork import artwork_of
from vision.pyramid import Pyramid
from vision.reference import Reference

_ROUNDING = 1.6  # levels by which saving and converting a picture tint its greys; light and grain do more
_TONED = 4.5  # levels by which a toned picture strays from its one tone; coloured shadows do more
_SEPIA = 8.0  # levels of tint; a camera's white balance leaves less on grey paper
_COLOURFUL = 6.0  # levels of tint in the artwork that any camera would show
_SAMPLES = 24  # along a side, for the quick look that settles nearly every picture
_TINTS = np.array([(0.5, -0.331, -0.169), (-0.081, -0.419, 0.5)], np.float32).T  # JPEG's, from BGR


def is_black_and_white(picture: Pyramid, reference: Reference) -> bool:
    """Sepia counts too. It looks like a grey board under a warm lamp, so it shows only on a coloured one."""
    rows, columns = (max(1, side // _SAMPLES) for side in picture.image.shape[:2])
    if _beyond_tone(picture.image[::rows, ::columns]).max() > 3 * _TONED:
        return False
    # Even a single cube is then several pixels across.
    small = picture.colour(max(0, int(np.log2(max(picture.size) / 320))))
    tints = abs(small.reshape(-1, 3) @ _TINTS).max(1)
    if tints.max() < _ROUNDING:
        return True
    # A JPEG keeps colour less sharply than greys, so the two agree only when both are blurred.
    if np.median(tints) < _SEPIA or _beyond_tone(cv2.blur(small, (5, 5))).max() > _TONED:
        return False
    return bool(np.percentile(_beyond_tone(artwork_of(reference).page[::4, ::4]), 97) > _COLOURFUL)


def _beyond_tone(image: Image) -> Floats:
    """How much of each pixel's tint does not follow from how light it is."""
    shades = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).ravel() / 255
    tints, powers = image.reshape(-1, 3) @ _TINTS, np.vander(shades, 4)
    curve = np.linalg.solve(powers.T @ powers + np.eye(4) * 1e-6, powers.T @ tints)
    return np.asarray(abs(tints - powers @ curve).max(1))
