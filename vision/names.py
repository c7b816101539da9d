"""Whether a cube's paint lies on the border between two names, when the colours in play are not known."""

import math
from collections.abc import Sequence
from statistics import fmean

from vision.paints import ONE_PAINT, TWO_PAINTS, gap, gap_in_hue
from vision.reading import COLOURS, Cube

# The chance from which a name is sure. Our sheets' paper shows what white is, and on any other board every
# paint may be a little off. A blue-violet passes for a blue with a sheen on it, and bare wood for a yellow
# in a camera that strengthens colours.
_SURE = dict.fromkeys(COLOURS, 0.75) | {"blue": 0.92, "yellow": 0.82}
_SURE_WITHOUT_MARKERS = dict.fromkeys(COLOURS, 0.96) | {"blue": 0.99}
# A camera opens up for a dark board, which burns a red to a perfect orange.
_SURE_ON_A_DARK_BOARD = {"orange": math.inf}
_SURE_BESIDE_A_TRUER = 0.995  # Two hues in one box of cubes are seldom meant as one colour.
_DISPUTED = 0.65  # If its paint's cubes give a name less than this together, no one of them is sure of it.
_RULED_OUT = 0.02  # A cube that gives a name less is of another paint, which saves comparing them.


def sure_from(marked: bool) -> dict[str, float]:
    """The chance from which each name is sure, on one of our sheets or on another board."""
    return _SURE if marked else _SURE_WITHOUT_MARKERS


def on_a_border(cubes: Sequence[Cube], marked: bool, dark: bool) -> list[Cube]:
    """One cube's doubt or certainty may be noise, so those of the same paint have a say in its name."""
    sure = sure_from(marked) | (_SURE_ON_A_DARK_BOARD if dark else {})
    chances = (pair for cube in cubes for pair in zip(COLOURS, cube.chances, strict=True))
    disputed = {name for name, chance in chances if _RULED_OUT < chance < _DISPUTED}

    def shared_chance(cube: Cube) -> float:
        alike = (other for other in cubes if gap(cube.paint, other.paint) < ONE_PAINT)
        return fmean(other.chances[COLOURS.index(cube.colour)] for other in alike)

    def beside_a_truer(cube: Cube) -> bool:
        namesakes = (other for other in cubes if other.colour == cube.colour)
        surer = (other for other in namesakes if max(other.chances) > max(cube.chances))
        return any(gap_in_hue(cube.paint, other.paint) > TWO_PAINTS for other in surer)

    def doubted(cube: Cube) -> bool:
        chance, least = max(cube.chances), sure[cube.colour]
        if chance < _SURE_BESIDE_A_TRUER and beside_a_truer(cube):
            least = max(least, _SURE_BESIDE_A_TRUER)
        if chance < least:
            return shared_chance(cube) < least
        return cube.colour in disputed and shared_chance(cube) < _DISPUTED

    return list(filter(doubted, cubes))
