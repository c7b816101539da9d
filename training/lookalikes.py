"""Pieces that come in one box with the cubes, and are cut from the same stock.

Each is as thick as the cubes' `side`, and stands on the sheet with its length along x.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from training.solids import UPRIGHT, box, cylinder, half_cylinder, prism
from training.things import Shape

_SHORTEST = 1.35  # times its thickness; anything shorter may be a badly sawn cube


def figure(side: float, rng: Generator) -> Shape:
    """A building, a ship or an animal: an outline with slopes and steps, which vanish from its end."""
    half, wall = side * rng.uniform(_SHORTEST, 2) / 2, side * rng.uniform(0.45, 1.1)
    outlines = [[(-half, 0), (half, 0), (half, wall), (-half, wall)]]
    eaves, ridge = half * rng.uniform(0.75, 1.2), half * rng.choice([0, rng.uniform(-0.7, 0.7)])
    top, flat = wall + side * rng.uniform(0.35, 0.9), eaves * rng.choice([0.02, rng.uniform(0, 0.35)])
    outlines.append([(-eaves, wall), (eaves, wall), (ridge + flat, top), (ridge - flat, top)])
    for _ in range(rng.integers(3)):
        at, wide = half * rng.uniform(-0.7, 0.7), side * rng.uniform(0.08, 0.3)
        high = top + side * rng.uniform(-0.25, 0.25)
        outlines.append([(at - wide, wall), (at + wide, wall), (at + wide, high), (at - wide, high)])
    return [prism(outline, side).turned(UPRIGHT) for outline in outlines]


def block(side: float, rng: Generator) -> Shape:
    size = side * np.array([rng.uniform(_SHORTEST, 1.7), 1, rng.uniform(0.8, 1.2)])
    return [box(size, side * rng.uniform(0, 0.08)).moved((0, 0, size[2] / 2))]


def roller(side: float, rng: Generator) -> Shape:
    radius = side * rng.uniform(0.45, 0.7)
    return [cylinder(radius, side).turned(UPRIGHT).moved((0, 0, radius))]


def dome(side: float, rng: Generator) -> Shape:
    return [half_cylinder(side * rng.uniform(0.55, 1.05), side).turned(UPRIGHT)]


def ramp(side: float, rng: Generator) -> Shape:
    half = side * rng.uniform(1.1, 2) / 2
    ridge = (rng.choice([0, half]), side * rng.uniform(0.7, 1.3))
    return [prism([(-half, 0), (half, 0), ridge], side).turned(UPRIGHT)]


LOOKALIKES: tuple[Callable[[float, Generator], Shape], ...] = (*[figure] * 4, block, roller, dome, ramp)
