"""Where things are on a printed sheet: millimetres from its top left corner, y downwards."""

from dataclasses import dataclass
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
DICTIONARY = "DICT_5X5_1000"
FIRST_SHEET_MARKER = 100  # Lower ids are for cards.


@dataclass(frozen=True)
class Marker:
    id: int
    corners: tuple[Point, ...]  # clockwise from its top left


@dataclass(frozen=True)
class Cell:
    name: str
    outline: tuple[Point, ...]
    holds: int = 1


@dataclass(frozen=True)
class Layout:
    name: str
    size: Point
    markers: tuple[Marker, ...]
    cells: tuple[Cell, ...]
    dictionary: str = DICTIONARY
