"""Checks on a levelled picture that owe nothing to the network. They can only add doubt."""

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.cubes import Candidates
from vision.light import Levelled
from vision.network import STEP
from vision.pyramid import halved
from vision.reference import Field

_DARKEST = 20  # blank paper, out of 255
_LEAST_AGREEMENT, _FAINTEST_INK, _LEAST_DETAIL = 0.25, 0.15, 0.1
_PRINTED = 10  # squared grey levels of fine detail
_BLANK = 0.25  # of the detail that shows elsewhere
_GLOOM = 0.5  # of the expected grey level, which is about a fifth of the light
_WIDER_THAN_CUBES = np.ones((7, 7), np.uint8)  # nodes
_VIVID = 45  # grey levels
_PAINT = 0.4  # how strong a tint is, against its grey level
_PEEPING = 4  # samples, each about a square millimetre


def illegible(levelled: Levelled) -> bool:
    unlike = levelled.agreement < _LEAST_AGREEMENT or levelled.ink < _FAINTEST_INK
    return unlike or levelled.paper < _DARKEST or _detail(levelled.planes) < _LEAST_DETAIL


def _detail(planes: Floats) -> float:
    """How much of the artwork's fine detail shows: 1 is all, and 0 is a blur or another picture."""
    shown, printed = _fine_print(planes)
    return float((cv2.sumElems(shown)[0] + 1e3) / (cv2.sumElems(printed)[0] + 1e3))


def _fine_print(planes: Floats) -> tuple[Floats, Floats]:
    """At each pixel, how much of the artwork's fine detail shows, and how much there is."""
    seen, expected = (plane - cv2.blur(plane, (5, 5)) for plane in planes[1::3])
    return seen * expected, expected * expected


def in_full(strays: Mask, planes: Floats, field: Field) -> Mask:
    """A hand of the sheet's own shade may be seen only by its edges. It goes on as far as no print shows."""
    # Glare hides print too, so a scrap in the margin is not followed into it.
    on_cells = strays & field.on_cells
    if not on_cells.any():
        return strays
    shown, printed = (cv2.blur(halved(halved(each)), (5, 5)) for each in _fine_print(planes))
    blank = (printed > _PRINTED) & (shown * printed.sum() < _BLANK * printed * shown.sum())
    patches = cv2.connectedComponents((strays | blank).astype(np.uint8))[1]
    return np.asarray(strays | np.isin(patches, patches[on_cells]))


def unexplained(planes: Floats, found: Candidates, field: Field) -> Mask:
    """The nodes of a colour that no light gives paper, and those in a shadow too deep to tell colours in."""
    size = field.on_sheet.shape[::-1]
    small = halved(halved(planes.reshape(-1, planes.shape[2]))).reshape(6, *field.on_sheet.shape)
    seen, expected = small[:3], small[3:]
    shade = (seen * expected).sum(0) / ((expected**2).sum(0) + 1)
    off_colour = np.sqrt(((seen - shade * expected) ** 2).sum(0))
    odd = ((off_colour > _VIVID) & (seen.max(0) - seen.min(0) > _VIVID) & field.on_sheet).astype(np.uint8)
    for top, foot, side in zip(found.tops, found.feet, found.sides, strict=True):
        ends = np.rint(((np.array([top, foot]) - field.origin) / STEP - 0.5) * 8).astype(int).tolist()
        cv2.line(odd, ends[0], ends[1], (0,), max(1, min(size[0], round(side * 1.5 / STEP))), shift=3)
    dark = (shade < _GLOOM) & (expected.max(0) > 100) & field.on_sheet
    gloom = cv2.morphologyEx(dark.astype(np.uint8), cv2.MORPH_OPEN, _WIDER_THAN_CUBES)
    return np.asarray(np.logical_or(cv2.erode(odd, np.ones((2, 2), np.uint8)), gloom))


_AROUND = np.dstack(np.meshgrid(*[np.linspace(-0.85, 0.85, 15, dtype=np.float32)] * 2)).reshape(-1, 2)
_AROUND = _AROUND[np.hypot(*_AROUND.T) > 0.3]


def hiding_another(planes: Floats, found: Candidates, field: Field) -> Mask:
    """For each cube, whether paint of another hue, which is no neighbour's, peeps from under it."""
    places = found.feet[:, None] + _AROUND * found.sides[:, None, None]
    pixels = np.ravel_multi_index(field.nearest(places), field.shape)
    seen, expected = np.split(planes.reshape(6, -1).take(pixels, axis=1), 2)
    grey, printed = seen.mean(0), expected.mean(0) + 1
    tint, own = seen - grey, (found.paints - found.paints.mean(1, keepdims=True)).T[::-1, :, None]
    strength, own_strength = _length(tint), _length(own)
    painted = (strength > np.maximum(22, _PAINT * grey)) & (np.ptp(expected, axis=0) < 75)
    painted &= (tint * own).sum(0) < 0.6 * strength * np.maximum(own_strength, 22)
    # A cube's shadow on coloured artwork keeps the artwork's hue, and a camera deepens it.
    painted &= _length(tint - 1.25 * grey * (expected / printed - 1)) > _PAINT * grey
    cubes, samples = np.nonzero(painted & (field.cells.take(pixels) >= 0))
    places = places[cubes, samples]
    middles = (found.tops + found.feet) / 2
    reaches = 0.8 * found.sides + np.linalg.norm(found.tops - middles, axis=1)
    claimed = np.linalg.norm(places[:, None] - middles, axis=2) < reaches
    unclaimed = ~(claimed & (np.arange(len(middles)) != cubes[:, None])).any(1)
    return np.asarray(np.bincount(cubes[unclaimed], minlength=len(middles)) >= _PEEPING)


def _length(colours: Floats) -> Floats:
    return np.asarray(np.sqrt((colours**2).sum(0)))
