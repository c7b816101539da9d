"""A second light's shadow can turn tinted paper grey, like a pale cube. But then every cube has one."""

import cv2
import numpy as np

from vision.arrays import Floats, Image, Mask, Points, sample
from vision.finder import PER_MM
from vision.reference import Field

_LONGEST = 3.2  # sides from a cube's foot to a place in its shadow
_ENOUGH = 3  # other cubes with the same shadow
_ALIKE = 0.45  # of how far the place is from unshaded paper
_FAINTEST = 0.06  # of the light; less could be the print's own error


def are_shadows(planes: Image, field: Field, places: Points, feet: Points, side: float) -> Mask:
    """For each place, whether it lies beside one of these cubes as a patch of its tint lies beside most."""
    width = round(side * PER_MM / 3) | 1
    seen, expected = (
        cv2.boxFilter(cv2.merge(list(each)), cv2.CV_32F, (width, width)) for each in (planes[:3], planes[3:])
    )
    light = seen / (expected + 1)
    unshaded = np.median(light[::8, ::8], (0, 1))

    def tints(spots: Points) -> Floats:
        return np.asarray(sample(light, field.to_pixels(spots).astype(np.float32)[None])[0] - unshaded)

    def is_shadow(place: Points, tint: Floats) -> bool:
        depth = np.linalg.norm(tint)
        if depth < _FAINTEST or tint.mean() > 0:
            return False
        for caster in np.flatnonzero(np.linalg.norm(feet - place, axis=1) < _LONGEST * side):
            others = tints(np.delete(feet, caster, 0) + place - feet[caster])
            if (np.linalg.norm(others - tint, axis=1) < _ALIKE * depth).sum() >= max(
                _ENOUGH, 0.4 * len(others)
            ):
                return True
        return False

    return np.array(
        [len(feet) > _ENOUGH and is_shadow(*each) for each in zip(places, tints(places), strict=True)]
    )
