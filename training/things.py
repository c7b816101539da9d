"""Whatever lands on a board and is no cube. Each stands on the sheet, round the origin."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from training.solids import UPRIGHT, Solid, ball, box, cylinder, half_cylinder, prism, rod, spin
from vision.arrays import Points

Shape = list[Solid]


def standing(shape: Shape) -> Shape:
    lowest = min(solid.centre[2] - solid.reach[2] for solid in shape)
    return [solid.moved((0, 0, -lowest)) for solid in shape]


def _either_way(shape: Shape, rng: Generator) -> Shape:
    return [solid.turned(UPRIGHT) for solid in shape] if rng.random() < 0.5 else shape


def disc(rng: Generator) -> Shape:
    return [cylinder(rng.uniform(3.8, 14), rng.uniform(1.3, 5.5))]


def drum(rng: Generator) -> Shape:
    radius = rng.uniform(3.3, 8)
    if rng.random() < 0.35:
        return [cylinder(radius, radius * rng.uniform(1.7, 5)).turned(UPRIGHT)]
    return [cylinder(radius, rng.uniform(6, 20))]


def many_sided(rng: Generator) -> Shape:
    angles = np.linspace(0, 2 * np.pi, rng.choice([3, 3, 5, 6, 6, 8]), endpoint=False)
    return [
        prism(np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(4.5, 9), rng.uniform(3, 14))
    ]


def wedge(rng: Generator) -> Shape:
    width, depth = rng.uniform(9, 24), rng.uniform(6, 11)
    outline = [(-width / 2, 0), (width / 2, 0), (rng.choice([0, width / 2]), width * rng.uniform(0.4, 0.9))]
    return _either_way([prism(outline, depth)], rng)


def half_round(rng: Generator) -> Shape:
    half = half_cylinder(rng.uniform(3.8, 10), rng.uniform(5, 11))
    return [half.turned(UPRIGHT)] if rng.random() < 0.5 else [half.moved((0, 0, half.half[2]))]


def arch(rng: Generator) -> Shape:
    width, height, depth = rng.uniform(14, 24), rng.uniform(7, 11), rng.uniform(6, 10)
    legs = [box((width / 4, height, depth)).moved((way * width * 3 / 8, 0, 0)) for way in (-1, 1)]
    return _either_way([*legs, box((width, height * 0.45, depth)).moved((0, height * 0.275, 0))], rng)


def oblong(rng: Generator) -> Shape:
    width = rng.uniform(4, 12)
    length = max(11, width * (rng.uniform(1.5, 2.3) if rng.random() < 0.75 else rng.uniform(2.3, 5)))
    return [box((length, width, width * rng.uniform(0.5, 1.1)), width * rng.uniform(0, 0.06))]


def tile(rng: Generator) -> Shape:
    side = rng.uniform(13.5, 26)
    return [box((side, side, rng.uniform(1, 4) if rng.random() < 0.7 else max(15.5, side)), 0.4)]


def house(rng: Generator) -> Shape:
    parts = []
    for part in range(rng.choice([1, 2, 3], p=[0.45, 0.35, 0.2])):
        half, wall = rng.uniform(2, 4.5) if part else rng.uniform(4, 9), rng.uniform(4, 22 if part else 13)
        ridge = (rng.choice([0, 0, 0.9]) * half, wall + half * rng.uniform(0.6, 1.6))
        gable = prism([(-half, 0), (half, 0), (half, wall), ridge, (-half, wall)], rng.uniform(7, 14))
        parts.append(gable.moved((rng.uniform(-8, 8) * bool(part), 0, 0)))
    return [part.turned(UPRIGHT) for part in parts] if rng.random() < 0.8 else parts


def meeple(rng: Generator) -> Shape:
    size, depth = rng.uniform(11, 19), rng.uniform(6, 10)
    outlines = (
        [(-0.5, 0), (-0.08, 0), (0.15, 0.6), (-0.2, 0.6)],
        [(0.08, 0), (0.5, 0), (0.2, 0.6), (-0.15, 0.6)],
        [(-0.5, 0.45), (0.5, 0.45), (0.48, 0.6), (0, 0.78), (-0.48, 0.6)],
    )
    parts = [prism(np.array(outline) * size, depth) for outline in outlines]
    parts.append(cylinder(0.18 * size, depth).moved((0, 0.82 * size, 0)))
    return _either_way([part.moved((0, -size / 2, 0)) for part in parts], rng)


def pawn(rng: Generator) -> Shape:
    radius, height = rng.uniform(4, 7.5), rng.uniform(13, 26)
    body = replace(ball((radius, radius, height)), planes=np.array([(0, 0, -1.0, 0)]))
    return [body, ball([radius * rng.uniform(0.5, 0.75)] * 3).moved((0, 0, height * 0.92))]


def sweet(rng: Generator) -> Shape:
    radius = rng.uniform(3.5, 9) if rng.random() < 0.8 else rng.uniform(9, 28)
    return [ball(radius * np.array([1, rng.uniform(0.6, 1), rng.uniform(0.45, 1)]))]


def die(rng: Generator) -> Shape:
    side = rng.uniform(8, 17)
    return [replace(box([side] * 3, side * 0.05), curve=np.full(3, 1 / (side * rng.uniform(0.68, 0.82))))]


def pen(rng: Generator) -> Shape:
    """Or a cable, if it is thin and bends."""
    radius, thin = rng.uniform(2.5, 6), rng.random() < 0.4
    steps = np.cumsum(rng.normal(0, 0.45, 6 if thin else 1))
    stride = 14 if thin else rng.uniform(25, 120)
    joints = np.cumsum([(0, 0, 0), *((np.cos(turn), np.sin(turn), 0) for turn in steps)], axis=0) * stride
    joints -= joints.mean(0)
    return [rod(a, b, radius / 3 if thin else radius) for a, b in pairwise(joints)]


def clutter(rng: Generator) -> Shape:
    """Keys, a clip, a toy or a tool: many blocks in one lump."""
    spread = rng.uniform(4, 14)
    parts = [box(rng.uniform(2.5, 20, 3)) for _ in range(rng.integers(4, 10))]
    parts = [part.turned(spin(rng.choice([0, 0, rng.uniform(0, 3)]))) for part in parts]
    return [part.moved((*rng.normal(0, spread, 2), part.half[2])) for part in parts]


def hand(rng: Generator) -> Shape:
    """Fingertips at the origin, and the sleeve last."""
    scale, spread = rng.uniform(0.6, 1.25), rng.uniform(0.9, 1.5)

    def at(back: float, across: float) -> Points:
        return np.array([back * scale, across * scale, (14 + 0.2 * back) * scale])

    parts = []
    for finger, across in enumerate((-26, -9, 9, 26, 48)):
        tip = at(rng.uniform(0, 30) + 50 * (finger == 4), across * spread)
        parts += [rod(tip, at(100, across * 0.8), 8 * scale), ball([8 * scale] * 3).moved(tip)]
    parts.append(ball(np.array([58, 42, 18]) * scale).moved(at(125, 0)))
    return [*parts, rod(at(160, 0), at(420, 0), 31 * scale)]


# How often each comes up. Those that look most like cubes come up most.
THINGS: dict[Callable[[Generator], Shape], float] = {
    disc: 2,
    drum: 2.5,
    many_sided: 1.5,
    wedge: 1.5,
    half_round: 1.5,
    arch: 0.6,
    oblong: 3.5,
    tile: 0.8,
    house: 3.5,
    meeple: 1.3,
    pawn: 1,
    sweet: 1.3,
    die: 2.2,
    pen: 0.6,
    clutter: 0.6,
}
ALREADY_STANDING = (half_round, pawn)
