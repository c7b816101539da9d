"""How the light falls on the sheet, and how it falls round the picture's usual cube.

With these, the close-up network can tell that a shadow is longer than the other cubes', or that a pale
patch lies beside every one of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image, Points
from vision.candidates import Candidates
from vision.cutter import centred
from vision.finder import PER_MM
from vision.pyramid import halved

UNSHADED = 128
_PIXELS, _PER_SIDE = 52, 8  # of the usual cube's picture, which holds most of a stack's shadow
_MIDDLE = (_PIXELS - 1) / 2
_LIKELY = 0.8  # the finder's chance, from which a candidate counts towards the usual cube
_FEWEST, _ENOUGH = 3, 9  # cubes
_DARK_INK = 25  # grey levels, added to both pictures so that dark print is not all noise


@dataclass(frozen=True)
class Surroundings:
    light: Image  # the picture over the empty sheet, at half of the finder's scale
    usual: Image  # the same round the usual cube's foot; with too few cubes, it is unshaded


def in_usual(frames: Floats, feet: Points, sides: Floats, twist: Floats | None = None) -> Floats:
    """From matrices that lead to the sheet, to ones that lead to the usual cube as if it stood here."""
    from_feet = (frames - feet[..., None] * (0, 0, 1)) * (_PER_SIDE / sides[:, None, None])
    return np.asarray((from_feet if twist is None else twist @ from_feet) + (0, 0, _MIDDLE))


def surroundings(planes: Floats, origin: Points, found: Candidates, leans: Points) -> Surroundings:
    pairs = zip(planes[:3], planes[3:], strict=True)
    ratios = (cv2.divide(seen + _DARK_INK, empty + _DARK_INK, scale=UNSHADED) for seen, empty in pairs)
    light = cv2.merge([cv2.convertScaleAbs(ratio) for ratio in ratios])
    cubes = np.flatnonzero(found.chances > _LIKELY)[:_ENOUGH]
    usual = np.full((_PIXELS, _PIXELS, 3), UNSHADED, np.uint8)
    if len(cubes) >= _FEWEST:
        feet = (found.tops - leans * found.sides[:, None] - origin)[cubes] * PER_MM - 0.5
        steps = found.sides[cubes, None, None] * (PER_MM / _PER_SIDE) * np.eye(2)
        usual = _median(list(cut_light([light] * len(cubes), centred(steps, feet, _PIXELS), _PIXELS)))
    return Surroundings(halved(light), usual)


def cut_light(lights: Sequence[Image], matrices: Floats, pixels: int) -> Image:
    how, beyond = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (UNSHADED,) * 3
    pairs = zip(lights, matrices, strict=True)
    return np.array(
        [cv2.warpAffine(*pair, (pixels, pixels), flags=how, borderValue=beyond) for pair in pairs]
    )


def _median(images: list[Image]) -> Image:
    """Half of a bubble sort on whole pictures, so that no pixel is sorted on its own."""
    for last in range(len(images) - 1, len(images) // 2 - 1, -1):
        for n in range(last):
            images[n : n + 2] = np.minimum(images[n], images[n + 1]), np.maximum(images[n], images[n + 1])
    return images[len(images) // 2]
