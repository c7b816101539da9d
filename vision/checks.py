"""Checks on a levelled picture that owe nothing to the networks. They can only add doubt."""

import cv2
import numpy as np

from vision.arrays import Image, Mask
from vision.light import Levelled
from vision.pyramid import halved
from vision.reference import Field, fine_print

_DARKEST = 20  # blank paper, out of 255; in less light the colours are noise
_LEAST_AGREEMENT = (
    0.25  # of the sheet must look like its artwork, or the light cannot be told from the things on it
)
_LEAST_DETAIL = 0.08  # of the fine print must show; a faded print shows half, and a blur none
_PRINTED = 10  # squared grey levels of fine print, below which its absence says nothing
_BLANK = 0.25  # of the fine print that shows elsewhere; a shadow or glare leaves more
_GLOOM = 0.35  # of the expected grey level, which is a tenth of the light: darker than the networks have seen
_WIDER_THAN_CUBES = np.ones((7, 7), np.uint8)  # nodes
_VIVID = 45  # grey levels of colour, which is more than two lamps of different tints give paper


def illegible(levelled: Levelled, field: Field) -> bool:
    """Whether the picture is too dark, too blurred or too unlike the artwork to promise anything."""
    shown, printed = (
        np.vdot(each, field.fine_print) for each in (fine_print(levelled.planes[1]), field.fine_print)
    )
    blurred = printed > field.fine_print.size and shown < _LEAST_DETAIL * printed
    return bool(blurred or levelled.agreement < _LEAST_AGREEMENT or levelled.paper < _DARKEST)


def whole_things(things: Mask, planes: Image, field: Field) -> Mask:
    """A hand of the sheet's own shade may be seen only by its edges. It goes on as far as no print shows."""
    # Glare hides print too, so a scrap in the margin is not followed into it.
    on_cells = things & field.on_cells
    if not on_cells.any():
        return things
    seen, expected = fine_print(planes[1]), fine_print(planes[4])
    shown, printed = (cv2.blur(halved(halved(each)), (5, 5)) for each in (seen * expected, expected**2))
    blank = (printed > _PRINTED) & (shown * printed.sum() < _BLANK * printed * shown.sum())
    patches = cv2.connectedComponents((things | blank).astype(np.uint8))[1]
    return np.asarray(things | np.isin(patches, patches[on_cells]))


def unexplained(planes: Image, cubes: Mask, field: Field) -> Mask:
    """The nodes of a colour that no light gives paper, and those in a shadow too deep to tell colours in."""
    small = (
        halved(halved(planes.reshape(-1, planes.shape[2])))
        .reshape(6, *field.on_sheet.shape)
        .astype(np.float32)
    )
    seen, expected = small[:3], small[3:]
    shade = (seen * expected).sum(0) / ((expected**2).sum(0) + 1)
    off_colour = np.sqrt(((seen - shade * expected) ** 2).sum(0))
    odd = ((off_colour > _VIVID) & (seen.max(0) - seen.min(0) > _VIVID) & field.on_sheet & ~cubes).astype(
        np.uint8
    )
    dark = (shade < _GLOOM) & (expected.max(0) > 100) & field.on_sheet & ~cubes
    gloom = cv2.morphologyEx(dark.astype(np.uint8), cv2.MORPH_OPEN, _WIDER_THAN_CUBES)
    return np.asarray(np.logical_or(cv2.erode(odd, np.ones((2, 2), np.uint8)), gloom))
