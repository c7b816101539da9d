"""What a search for a sheet comes to: a placement, or the reason why there is none."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from vision.arrays import Points
from vision.lens import Lens
from vision.reading import Trouble
from vision.reference import Reference

NEEDED = 3  # markers; a sheet with fewer is found by its artwork

Reason: TypeAlias = Literal[
    "markers",  # There are too few, or the wrong ones.
    "twice",  # The same markers are in view twice.
    "crooked",  # They are all one sheet's, but out of place.
    "no artwork",  # The board's artwork is not in the picture.
    "plain",  # The board has too little artwork to be found by.
    "symmetric",  # The board would look the same if it were turned or slid.
    "not between corners",
    "other corner first",
    "black and white",
]


class NotLocated(Exception):
    """The `trouble` is all that a game needs. The `reason` is for whoever aims the camera."""

    def __init__(
        self, trouble: Trouble, markers: Mapping[int, Points] | None = None, reason: Reason = "markers"
    ) -> None:
        super().__init__(trouble, markers, reason)
        self.trouble: Trouble = trouble
        self.reason: Reason = reason
        self.markers = dict(markers or {})
        self.needed = NEEDED


@dataclass(frozen=True)
class Placement:
    """A sheet and its place, as if it lay quite flat."""

    reference: Reference
    lens: Lens
    markers: Mapping[int, Points]


def is_marked(reference: Reference) -> bool:
    return len(reference.layout.markers) >= NEEDED
