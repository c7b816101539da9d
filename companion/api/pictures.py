"""Making a sheet out of photographs of a board. docs/api/pictures.md shows the steps.

A place on a flattened board is in thousandths of its longer side, since its size is learnt last.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from companion.printing.pictured import PicturedSheet
from vision.in_play import Colour
from vision.reading import Sighting
from vision.sheet import Layout, Marker, Point

__all__ = [
    "CUBE_SIDE",
    "SHORTEST",
    "UNITS",
    "BoardPictures",
    "FlatBoard",
    "FoundBy",
    "Layout",
    "Marker",
    "Photo",
    "PicturedSheet",
    "PicturedSighting",
    "ShownCube",
    "ShownCubes",
    "board_pictures",
    "longest_for",
    "most_cubes_along",
    "scale_for",
]

UNITS = 1000  # along a board's longer side
CUBE_SIDE = 9  # mm; a board is described at the scale that makes its cubes this size
SHORTEST, _LONGEST = 63, 900  # millimetres along its longer side, at that scale
_LARGEST = 600 * 400  # square millimetres; the reader's memory grows with the area

FoundBy: TypeAlias = Literal["artwork", "markers", "plain", "symmetric"]  # The last two cannot be found.


@dataclass(frozen=True)
class Photo:
    """An upright picture, and where a board seems to lie in it."""

    jpeg: bytes
    size: tuple[int, int]
    corners: tuple[Point, ...]  # in pixels, clockwise from the top left
    edges: Literal["found", "not found", "cropped"]


@dataclass(frozen=True)
class FlatBoard:
    jpeg: bytes
    shape: Point  # its width and height
    markers: tuple[Marker, ...] = ()
    found_by: FoundBy = "artwork"


@dataclass(frozen=True)
class ShownCube:
    at: Point
    side: float
    colour: Colour


@dataclass(frozen=True)
class ShownCubes:
    jpeg: bytes  # the photograph, flattened like the board
    cubes: tuple[ShownCube, ...]


@dataclass(frozen=True)
class PicturedSighting(Sighting):
    """What a reading of a `PicturedSheet` comes in. The cells that it names are among the unsure ones."""

    jpeg: bytes = b""  # the board, flattened; only in the answer to a look, and from a phone
    cropped: tuple[str, ...] = ()  # cells that are not wholly in the picture
    distant: tuple[str, ...] = ()  # those that are too small in it
    blurred: bool = False


class BoardPictures(Protocol):
    """Each call waits for another process, so it belongs in a route. It may raise `BadInput` or `Refusal`."""

    @property
    def camera(self) -> bool:
        """Whether the box's camera is working."""

    def take(self) -> bytes:
        """A JPEG from the box's camera. It is refused during a game with secrets."""

    def open(self, data: bytes) -> Photo:
        """Any kind of picture, or the first page of a PDF."""

    def flatten(self, photo: bytes, corners: Sequence[Point]) -> FlatBoard:
        """The board between these corners of a `Photo`, as seen from straight above."""

    def fill(self, board: FlatBoard, at: Point, taken: Sequence[Sequence[Point]]) -> tuple[Point, ...]:
        """The outline of the area of artwork round a place, clear of the outlines that are `taken`."""

    def find_cubes(self, board: FlatBoard, data: bytes) -> ShownCubes:
        """The cubes, of whatever size, in a photograph of that board."""


def longest_for(shape: Point) -> int:
    """The most millimetres along a board of this shape."""
    return min(_LONGEST, int(math.sqrt(_LARGEST * max(shape) / min(shape))))


def most_cubes_along(shape: Point) -> int:
    """A board that is too large for the usual scale can do with one that makes its cubes 7 mm."""
    return int(longest_for(shape) / 7)


def scale_for(sides: Sequence[float]) -> float:
    """The factor that brings the smallest and the largest of these cubes equally near to `CUBE_SIDE`."""
    return CUBE_SIDE / math.sqrt(min(sides) * max(sides))


def board_pictures() -> BoardPictures:
    from flask import current_app  # The camera's processes use this module's values, and no Flask.

    found: BoardPictures = current_app.extensions["board_pictures"]
    return found
