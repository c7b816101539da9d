"""What can be wrong with a camera's view. Plain values, so that the table needs no OpenCV to show them."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from vision.sheet import Point

Problem: TypeAlias = Literal[
    "too dark",
    "too bright",
    "glare",
    "out of focus",
    "too far",
    "too close",
    "askew",
    "slanted",
    "crooked",
    "corner out of view",
    "covered",
    "no sheet",
    "wrong sheet",
    "two sheets",
    "black and white",
    "unrecognisable",
    "hand",
    "unsure",
    "card hidden",
    "moving",
]


@dataclass(frozen=True)
class Advice:
    problem: Problem
    marks: tuple[tuple[float, float, float], ...] = ()  # circles: x, y and radius, in pixels


@dataclass(frozen=True)
class Aim:
    size: tuple[int, int]  # of the picture
    sheet: str | None = None
    outline: tuple[Point, ...] = ()
    advice: tuple[Advice, ...] = ()
