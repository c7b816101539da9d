"""Whose cube is this? The players' colours are learnt from a position that the game knows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.errors import Refusal
from companion.games.protocol_sit.rules.board import AI, HUMANS, Board, count
from companion.text import _
from vision.reading import Cube, Reading

Paint: TypeAlias = tuple[int, int, int]
Owner: TypeAlias = int | Literal["neither", "either"]

# Distances in CIELAB, with lightness at half weight because the light changes it most.
_TOO_ALIKE = 13
_SAME_PAINT = 30
_CLEARLY_NEARER = 0.62

_USUAL: dict[str, Paint] = {
    "red": (190, 40, 45),
    "blue": (35, 85, 175),
    "green": (40, 135, 65),
    "yellow": (235, 205, 50),
    "orange": (235, 125, 35),
    "purple": (110, 55, 145),
    "pink": (235, 115, 160),
    "black": (35, 35, 40),
    "other": (225, 205, 175),
}


@dataclass(frozen=True)
class Colour:
    name: str  # as the reader calls it
    paint: Paint

    @property
    def css(self) -> str:
        return "#{:02x}{:02x}{:02x}".format(*_USUAL[self.name])

    @property
    def line(self) -> str:
        """For a chart, on a light page or a dark one."""
        return f"color-mix(in srgb, {self.css} 72%, var(--ink))"

    @property
    def light(self) -> bool:
        return _lab(_USUAL[self.name])[0] > 28


@dataclass(frozen=True)
class Palette:
    sides: tuple[Colour, Colour] = (Colour("red", _USUAL["red"]), Colour("blue", _USUAL["blue"]))
    learnt: bool = False

    def owner(self, cube: Cube) -> Owner:
        gaps = [_gap(_paint(cube), side.paint) for side in self.sides]
        near = AI if gaps[AI] <= gaps[HUMANS] else HUMANS
        named = [side for side in (AI, HUMANS) if self.sides[side].name == cube.colour]
        if named == [near]:
            return near
        if gaps[near] > _SAME_PAINT:
            return "either" if named else "neither"
        if self.learnt and gaps[near] < _CLEARLY_NEARER * gaps[1 - near]:
            return near if named or gaps[near] < _SAME_PAINT / 2 else "either"
        return "either"


def learn(board: Board, units: tuple[int, int], reading: Reading) -> Palette | None:
    """The colours, if every unit of this position has a cube in plain view.

    Raises `Refusal`, with advice, for colours that could not be told apart.
    """
    samples: tuple[list[Cube], list[Cube]] = ([], [])
    for cell, name in enumerate(board.names):
        ai, humans = (count(side, cell) for side in units)
        cubes = [cube for cube in reading.cubes if cube.cell == name]
        if ai + humans and (len(cubes) != ai + humans or name in reading.unsure):
            return None
        if bool(ai) != bool(humans):
            samples[AI if ai else HUMANS].extend(cubes)
    if not all(samples):
        return None
    sides = (_typical(samples[AI]), _typical(samples[HUMANS]))
    apart = _gap(sides[AI].paint, sides[HUMANS].paint)
    for side, cubes in enumerate(samples):
        odd = max(cubes, key=lambda cube: _gap(_paint(cube), sides[side].paint))
        if _gap(_paint(odd), sides[side].paint) > min(_SAME_PAINT, max(apart / 2, _TOO_ALIKE)):
            advice = _(
                "Give each side cubes of one colour. The cube on {cell} is not like the rest.", cell=odd.cell
            )
            raise Refusal(advice)
    if apart < _TOO_ALIKE:
        raise Refusal(
            _(
                "The two sides' cubes are too alike for the camera. Give one side another colour: red "
                "against blue works best."
            )
        )
    return Palette(sides, learnt=True)


def _typical(cubes: Sequence[Cube]) -> Colour:
    cube = min(cubes, key=lambda one: sum(_gap(_paint(one), _paint(other)) for other in cubes))
    return Colour(cube.colour if cube.colour in _USUAL else "other", _paint(cube))


def _paint(cube: Cube) -> Paint:
    return cube.paint if any(cube.paint) else _USUAL.get(cube.colour, _USUAL["other"])


def _gap(a: Paint, b: Paint) -> float:
    return math.dist(_lab(a), _lab(b))


def _lab(paint: Paint) -> tuple[float, float, float]:
    r, g, b = (v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in paint)
    xyz = (
        0.4339 * r + 0.3762 * g + 0.1899 * b,
        0.2126 * r + 0.7152 * g + 0.0722 * b,
        0.0177 * r + 0.1095 * g + 0.8728 * b,
    )
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in xyz)
    return (116 * y - 16) / 2, 500 * (x - y), 200 * (y - z)
