"""Finds and reads a `PicturedSheet`, and says why a picture of it will not do."""

import cv2
import numpy as np

from companion.api.pictures import PicturedSighting
from companion.base.errors import BadInput
from companion.base.text import Text, _, ngettext
from companion.camera.pictures import as_jpeg
from companion.camera.words import photograph_advice
from vision.advice import out_of_focus
from vision.arrays import Image, Points
from vision.locate import NotLocated, locate
from vision.pose import Pose
from vision.reader import read
from vision.reading import Sighting
from vision.reference import Reference

FINE_ENOUGH = 1.6  # pixels to a millimetre. The reader bears a blur that does not show at this scale.
_FLAT = 1400  # pixels along a flattened photograph
_DARK = 70  # the grey level of the brightest things in a picture


def board_in(image: Image, reference: Reference) -> Pose:
    """Raises `BadInput`, with what to do about it."""
    try:
        return locate(image, [reference])
    except NotLocated as error:
        raise BadInput(_why_not(image, reference, error)) from None


def photographed(image: Image, reference: Reference) -> tuple[PicturedSighting, Pose]:
    pose = board_in(image, reference)
    sighting = described(Sighting(read(image, pose), from_phone=True), image, pose, with_picture=True)
    if sighting.blurred:
        raise BadInput(photograph_advice("out of focus"))
    return sighting, pose


def described(sighting: Sighting, image: Image, pose: Pose, with_picture: bool) -> PicturedSighting:
    """With the faults of the picture that explain the reader's doubts."""
    assert sighting.reading
    cells = pose.reference.layout.cells
    unseen = [cell for cell, is_unseen in zip(cells, pose.unseen, strict=True) if is_unseen]
    cropped = [cell.name for cell in unseen if _outside(pose.lens.to_picture(np.array(cell.outline)), image)]
    return PicturedSighting(
        sighting.reading,
        trouble=sighting.trouble,
        from_phone=sighting.from_phone,
        jpeg=flattened(image, pose) if with_picture else b"",
        cropped=tuple(cropped),
        distant=tuple(cell.name for cell in unseen if cell.name not in cropped),
        blurred=with_picture and is_blurred(image, pose.outline, FINE_ENOUGH / pose.px_per_mm),
    )


def flattened(image: Image, pose: Pose) -> bytes:
    return as_jpeg(pose.flatten(image, min(_FLAT / max(pose.reference.layout.size), 2 * pose.px_per_mm)), 82)


def is_blurred(image: Image, corners: Points, scale: float) -> bool:
    """Whether a blur still shows when the picture is shrunk. What lies round the board may be nearer."""
    (left, top), (right, bottom) = corners.min(0).clip(0).astype(int), corners.max(0).clip(0).astype(int)
    part = image[top:bottom, left:right]
    if min(part.shape[:2]) * min(scale, 1) < 16:
        return False
    small = cv2.resize(part, None, None, scale, scale, cv2.INTER_AREA) if scale < 1 else part
    return out_of_focus(small) and out_of_focus(part)  # One bright speck can fool the first.


def is_dark(image: Image) -> bool:
    return bool(np.percentile(cv2.cvtColor(image[::8, ::8], cv2.COLOR_BGR2GRAY), 99) < _DARK)


def _outside(pixels: Points, image: Image) -> bool:
    return bool(((pixels < 0) | (pixels > image.shape[1::-1])).any())


def _why_not(image: Image, reference: Reference, error: NotLocated) -> Text:
    if is_dark(image):
        return photograph_advice("too dark")
    if error.reason == "black and white":
        return photograph_advice("black and white")
    if out_of_focus(image):
        return photograph_advice("out of focus")
    if error.reason in ("symmetric", "plain"):
        return _(
            "The camera cannot tell which way round the board lies. Take another photograph of the whole "
            "board, or give the board corner markers."
        )
    if error.reason == "crooked":
        return _("The board's corner markers are out of place. Lay it flat, and put back any that has moved.")
    if error.trouble == "two sheets":
        return _("The photograph shows markers that are not this board's. Take them away.")
    if seen := sum(marker.id in error.markers for marker in reference.layout.markers):
        return ngettext(
            "The photograph shows only {n} of the board's corner markers. Take another of the whole board.",
            "The photograph shows only {n} of the board's corner markers. Take another of the whole board.",
            seen,
        )
    return _(
        "The photograph shows another board, or too little of this one. "
        "Take another of the whole board, from above."
    )
