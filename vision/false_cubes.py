"""A bulb's shadow can look like a black cube, and a second light's like a pale one. But then every cube
has one.
"""

import cv2
import numpy as np

from vision.arrays import Floats, Image, Mask, Points, sample
from vision.finder import PER_MM
from vision.reference import Field

SURELY = 3  # other cubes with the same shadow

_LONGEST = 3.2  # sides from a cube's foot to a place in its shadow
_ON_IT = 0.6  # sides from the middle of a cube's top
_MOST = 0.4  # of the other cubes; the rest may stand beside print or in another's shadow
_ALIKE = 0.45  # of how far the place is from unshaded paper
_UNSHADED = 0.3  # likewise
_AS_DARK = 0.15  # of the place's own light, since a black cube is never much darker than a deep shadow
_FAINTEST = 0.06  # of the light; less could be the print's own error


def same_shadows(
    planes: Image, field: Field, places: Points, pale: Mask, feet: Points, tops: Points, side: float
) -> tuple[Floats, Mask]:
    """For each place beside one of these cubes, how many of the others have a patch of its tint just there.

    That is 0 unless most of them do. Also whether the place has no such patch itself, as a cube would.
    """
    width = round(side * PER_MM / 3) | 1
    seen, expected = (
        cv2.boxFilter(cv2.merge(list(each)), cv2.CV_32F, (width, width)) for each in (planes[:3], planes[3:])
    )
    unshaded = np.median(seen[::8, ::8] / (expected[::8, ::8] + 1), (0, 1))

    def tints(spots: Points) -> Floats:
        pixels = field.to_pixels(spots).astype(np.float32)[None]
        return np.asarray(sample(seen, pixels)[0] / (sample(expected, pixels)[0] + 1) - unshaded)

    def beside(place: Points, tint: Floats, is_pale: bool) -> tuple[int, bool]:
        depth, best = np.linalg.norm(tint), (0, False)
        if depth < _FAINTEST or tint.mean() > 0:
            return best
        leeway = _ALIKE * depth if is_pale else _AS_DARK * np.linalg.norm(tint + unshaded)
        near = np.linalg.norm(feet - place, axis=1) < _LONGEST * side
        for caster in np.flatnonzero(near & (np.linalg.norm(tops - place, axis=1) > _ON_IT * side)):
            spots = feet + place - feet[caster]
            spots[caster] += place - tops[caster]  # where the place's own shadow would be
            # Pale cubes that stand in a row are not each other's shadows.
            others = np.linalg.norm(spots[:, None] - tops, axis=2).min(1) > _ON_IT * side
            others &= ~field.table[field.nearest(spots)]
            there = tints(spots)
            bare = bool(others[caster] and np.linalg.norm(there[caster]) < _UNSHADED * depth)
            others[caster] = False
            alike = int((np.linalg.norm(there[others] - tint, axis=1) < leeway).sum())
            if alike >= _MOST * others.sum():
                best = max(best, (alike, bare))
        return best

    alike, bare = np.array([beside(*each) for each in zip(places, tints(places), pale, strict=True)]).T
    return alike, bare > 0
