"""How the light falls on the sheet, and how it falls round the picture's usual cube.

With these, the close-up network can tell that a shadow is longer than the other cubes', or that a pale
patch lies beside every one of them.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image, Points
from vision.candidates import Candidates
from vision.cutter import centred, cut_out
from vision.finder import PER_MM
from vision.pyramid import halved

UNSHADED = 128
_PIXELS, _PER_SIDE = 52, 8  # of the usual cube's picture, which holds most of a stack's shadow
_MIDDLE = (_PIXELS - 1) / 2
_LIKELY = 0.8  # the finder's chance, from which a candidate counts towards the usual cube
_FEWEST, _ENOUGH = 3, 9  # cubes
_DARK_INK = 23  # the grey level to which both pictures' black is lifted, so that dark print is not all noise


@dataclass(frozen=True)
class Surroundings:
    light: Image  # the picture over the empty sheet, at half of the finder's scale
    usual: Image  # the same round the usual cube's foot; with too few cubes, it is unshaded


def in_usual(frames: Floats, feet: Points, sides: Floats, twist: Floats | None = None) -> Floats:
    """From matrices that lead to the sheet, to ones that lead to the usual cube as if it stood here."""
    from_feet = (frames - feet[..., None] * (0, 0, 1)) * (_PER_SIDE / sides[:, None, None])
    return np.asarray((from_feet if twist is None else twist @ from_feet) + (0, 0, _MIDDLE))


def surroundings(planes: Image, origin: Points, found: Candidates, leans: Points) -> Surroundings:
    lifted = cv2.convertScaleAbs(planes.reshape(6, -1), alpha=1 - _DARK_INK / 255, beta=_DARK_INK)
    light = cv2.merge(list(cv2.divide(lifted[:3], lifted[3:], scale=UNSHADED).reshape(3, *planes.shape[1:])))
    cubes = np.flatnonzero(found.chances > _LIKELY)[:_ENOUGH]
    usual = np.full((_PIXELS, _PIXELS, 3), UNSHADED, np.uint8)
    if len(cubes) >= _FEWEST:
        feet = (found.tops - leans * found.sides[:, None] - origin)[cubes] * PER_MM - 0.5
        steps = found.sides[cubes, None, None] * (PER_MM / _PER_SIDE) * np.eye(2)
        usual = _median(list(cut_out([light] * len(cubes), centred(steps, feet, _PIXELS), _PIXELS, UNSHADED)))
    return Surroundings(halved(light), usual)


def _median(images: list[Image]) -> Image:
    """Half of a bubble sort on whole pictures, so that no pixel is sorted on its own."""
    for last in range(len(images) - 1, len(images) // 2 - 1, -1):
        for n in range(last):
            images[n : n + 2] = np.minimum(images[n], images[n + 1]), np.maximum(images[n], images[n + 1])
    return images[len(images) // 2]
