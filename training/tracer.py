"""Traces rays from a camera to the sheet, so that a scene comes out already flattened."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit

from training.solids import Finish, Solid
from vision.arrays import Floats

_MOST_PLANES = 14
_SOLID = np.dtype(
    [
        *((name, "f8", 3) for name in ("centre", "half", "reach", "curve", "colour")),
        *((name, "f8") for name in ("radius", "gloss", "polish", "sheen", "grain", "wear", "clear")),
        *((name, "i8") for name in ("pips", "count")),
        ("axes", "f8", (3, 3)),
        ("planes", "f8", (_MOST_PLANES, 4)),
        ("luck", "f8", _MOST_PLANES + 1),  # a random number for each face
    ]
)
_MISS = 1e9
_CURVED = _MOST_PLANES  # in place of a plane's number
_RAYS = 7  # that gather the light on each point of a solid
_BARE_WOOD = (0.3, 0.48, 0.62)
_PIPS = ((1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 0.0), (-1.0, 0.0))
Vector = tuple[float, float, float]
_Function = TypeVar("_Function")


class Surroundings(NamedTuple):
    lights: Floats  # each the way to a lamp, its width, and what it gives the sheet
    ambient: Floats
    window: Floats  # how much brighter the room is along x and y than against them
    unshaded: Floats  # how much of the first lamp passes whatever is outside the picture, at each pixel
    ground: Floats  # the lit sheet
    noise: Floats
    per_mm: float


def compiled(function: _Function) -> _Function:
    return cast(_Function, njit(cache=True, fastmath=True, error_model="numpy")(function))


def compiled_inner(function: _Function) -> _Function:
    """For a function that makes no array. Counting references to the others would double the time."""
    return cast(_Function, njit(cache=True, fastmath=True, error_model="numpy", _nrt=False)(function))


def pack(parts: Sequence[tuple[Solid, Finish]], rng: np.random.Generator) -> Floats:
    """As the compiled functions take them."""
    packed = np.zeros(len(parts), _SOLID)
    for n, (solid, _) in enumerate(parts):
        packed["count"][n] = count = len(solid.planes)
        packed["planes"][n, :count] = solid.planes
    if parts:
        for name in ("centre", "half", "reach", "curve", "axes"):
            packed[name] = [getattr(solid, name) for solid, _ in parts]
        for name in ("colour", "gloss", "polish", "sheen", "grain", "wear", "clear", "pips"):
            packed[name] = [getattr(finish, name) for _, finish in parts]
    packed["radius"] = np.linalg.norm(packed["half"], axis=1)
    packed["luck"] = rng.random(packed["luck"].shape)
    return packed


@compiled_inner
def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled_inner
def _along(start: Vector, way: Vector, far: float) -> Vector:
    return start[0] + far * way[0], start[1] + far * way[1], start[2] + far * way[2]


@compiled_inner
def _unit(way: Vector) -> Vector:
    return _along((0.0, 0.0, 0.0), way, 1 / math.sqrt(_dot(way, way) + 1e-12))


@compiled_inner
def _in_axes(solid: Any, way: Vector) -> Vector:
    m = solid.axes
    return (
        _dot(way, (m[0, 0], m[1, 0], m[2, 0])),
        _dot(way, (m[0, 1], m[1, 1], m[2, 1])),
        _dot(way, (m[0, 2], m[1, 2], m[2, 2])),
    )


@compiled_inner
def _from_centre(solid: Any, place: Vector) -> Vector:
    return place[0] - solid.centre[0], place[1] - solid.centre[1], place[2] - solid.centre[2]


@compiled_inner
def _scaled(way: Vector, by: Floats) -> Vector:
    return way[0] * by[0], way[1] * by[1], way[2] * by[2]


@compiled_inner
def _hit(solid: Any, start: Vector, way: Vector) -> tuple[float, int, float, int]:
    """How far along a ray it enters the solid and by which face, then the same for where it leaves."""
    start = _from_centre(solid, start)
    if _dot(start, start) - _dot(start, way) ** 2 / _dot(way, way) > solid.radius**2:
        return _MISS, 0, _MISS, 0
    start, way = _in_axes(solid, start), _in_axes(solid, way)
    near, entry, far, exit_ = -_MISS, 0, _MISS, 0
    if solid.curve[0]:
        p, d = _scaled(start, solid.curve), _scaled(way, solid.curve)
        a, b = _dot(d, d) + 1e-12, _dot(p, d)
        square = b * b - a * (_dot(p, p) - 1)
        if square < 0:
            return _MISS, 0, _MISS, 0
        near, entry, far, exit_ = (-b - math.sqrt(square)) / a, _CURVED, (math.sqrt(square) - b) / a, _CURVED
    for face in range(solid.count):
        outwards = (solid.planes[face, 0], solid.planes[face, 1], solid.planes[face, 2])
        closing = _dot(outwards, way) + 1e-9
        crossing = (solid.planes[face, 3] - _dot(outwards, start)) / closing
        if closing < 0 and crossing > near:
            near, entry = crossing, face
        elif closing > 0 and crossing < far:
            far, exit_ = crossing, face
        if near > far:
            return _MISS, 0, _MISS, 0
    return (near, entry, far, exit_) if far > 0 else (_MISS, 0, _MISS, 0)


@compiled_inner
def _span(low: float, high: float, per_mm: float, size: int) -> range:
    return range(max(0, int(low * per_mm)), min(size, int(high * per_mm) + 2))


@compiled
def shadows(solids: Floats, towards: Floats, spread: float, per_mm: float, size: int) -> Floats:
    """How much of one light reaches each pixel. A wide light is sampled over squares of 4 by 4 pixels."""
    lit = np.ones((size, size, 3), np.float32)
    for solid in solids:
        height = solid.centre[2] + solid.reach[2]
        low = solid.centre[:2] - solid.reach[:2] - np.maximum(towards + spread, 0) * height
        high = solid.centre[:2] + solid.reach[:2] - np.minimum(towards - spread, 0) * height
        passed = (solid.colour / solid.colour.max()) ** 0.7 * solid.clear * 0.6
        for row in _span(low[1], high[1], per_mm, size):
            for column in _span(low[0], high[0], per_mm, size):
                x, y = (
                    (column % 4 - 1.5 + (row % 4 - 1.5) / 4) / 2,
                    (row % 4 - 1.5 - (column % 4 - 1.5) / 4) / 2,
                )
                way = (towards[0] + x * spread, towards[1] + y * spread, 1.0)
                if _hit(solid, ((column + 0.5) / per_mm, (row + 0.5) / per_mm, 0.0), way)[0] < _MISS:
                    for channel in range(3):
                        lit[row, column, channel] *= passed[channel]
    return lit


@compiled
def open_sky(solids: Floats, bounce: float, per_mm: float, size: int) -> Floats:
    """How much of the room's light reaches each pixel, with what the solids throw back in its place."""
    sky = np.ones((size, size, 3), np.float32)
    for solid in solids:
        height, width = solid.centre[2] + solid.reach[2], 2 * min(solid.half[0], solid.half[1]) + 2
        floating = max(0, solid.centre[2] - solid.reach[2])
        reach = solid.reach[:2] + 1.8 * min(height, 25)
        low, high = solid.centre[:2] - reach, solid.centre[:2] + reach
        for row in _span(low[1], high[1], per_mm, size):
            for column in _span(low[0], high[0], per_mm, size):
                spot = ((column + 0.5) / per_mm, (row + 0.5) / per_mm, solid.centre[2])
                p = _in_axes(solid, _from_centre(solid, spot))
                out = (
                    max(0.0, abs(p[0]) - solid.half[0]),
                    max(0.0, abs(p[1]) - solid.half[1]),
                    max(0.0, abs(p[2]) - solid.half[2]),
                )
                away = math.sqrt(_dot(out, out))
                if solid.curve[0]:
                    curved = _scaled(p, solid.curve)
                    away = max(
                        away, (math.sqrt(_dot(curved, curved)) - 1) / max(solid.curve[0], solid.curve[2])
                    )
                hidden = max(0, 0.5 - away / math.sqrt(away**2 + height**2) * 0.55)
                hidden *= width / (width + away + floating) * (1 - solid.clear / 2)
                for channel in range(3):
                    sky[row, column, channel] *= 1 - hidden * (1 - bounce * solid.colour[channel])
    return sky


@compiled_inner
def _ground_at(ground: Floats, place: Vector, per_mm: float) -> Vector:
    row = min(max(int(place[1] * per_mm), 0), len(ground) - 1)
    column = min(max(int(place[0] * per_mm), 0), len(ground) - 1)
    return float(ground[row, column, 0]), float(ground[row, column, 1]), float(ground[row, column, 2])


@compiled_inner
def _on_a_pip(solid: Any, p: Vector, face: int) -> bool:
    if face >= 6 or not solid.pips:
        return False
    across, down = (face + 1) % 3, (face + 2) % 3
    u, v, radius = p[across] / solid.half[across], p[down] / solid.half[down], 0.15 + 0.09 * solid.luck[7]
    if solid.pips < 0:
        angle = solid.luck[8] * 6.3
        return face == 2 and math.hypot(u - 0.55 * math.cos(angle), v - 0.55 * math.sin(angle)) < radius
    count = solid.pips if face == 2 else 1 + int(solid.luck[face] * 6)
    for n in range(count // 2 * 2):
        if math.hypot(u - 0.5 * _PIPS[n][0], v - 0.5 * _PIPS[n][1]) < radius:
            return True
    return bool(count % 2 and math.hypot(u, v) < radius * 1.15)


@compiled_inner
def _lamp_at(room: Surroundings, lamp: int, place: Vector) -> Vector:
    """A shadow from outside the picture falls across a solid as it does across the sheet."""
    light = room.lights[lamp]
    under = _along(place, (light[0], light[1], 1.0), -place[2])
    share = _ground_at(room.unshaded, under, room.per_mm)[0] if lamp == 0 else 1.0
    return light[3] * share, light[4] * share, light[5] * share


@compiled_inner
def _arriving(solids: Floats, start: Vector, way: Vector, room: Surroundings, neighbours: Floats) -> Vector:
    """The light that a ray meets: another solid, the sheet or the room."""
    black, ambient = (0.0, 0.0, 0.0), (room.ambient[0], room.ambient[1], room.ambient[2])
    to_ground = -start[2] / way[2] if way[2] < -1e-3 else _MISS
    for other in neighbours:
        far = _hit(solids[other], start, way)[0]
        if far < to_ground:
            lit = _along(_along(black, ambient, 0.3), (1.0, 1.0, 1.0), 0.25)
            return _along(black, _scaled(lit, solids[other].colour), min(1.0, 0.4 + max(0.0, far) / 5))
    if to_ground < _MISS:
        return _ground_at(room.ground, _along(start, way, min(to_ground, 40.0)), room.per_mm)
    return _along(black, ambient, 1 + way[0] * room.window[0] + way[1] * room.window[1])


@compiled_inner
def _gathered(
    solids: Floats, start: Vector, n: Vector, turn: float, room: Surroundings, neighbours: Floats
) -> Vector:
    """The light from all but the lamps, along a spiral of rays that is turned afresh for each pixel."""
    across = _unit((-n[1], n[0] + 1e-4, 0.0))
    up = (-n[2] * across[1], n[2] * across[0], n[0] * across[1] - n[1] * across[0])
    light, cos, sin = (0.0, 0.0, 0.0), math.cos(turn), math.sin(turn)
    for ray in range(_RAYS):
        out = math.sqrt((ray + 0.5) / _RAYS)
        way = _along(
            _along(_along((0.0, 0.0, 0.0), n, math.sqrt(1 - out**2)), across, out * cos), up, out * sin
        )
        light = _along(light, _arriving(solids, start, way, room, neighbours), 1 / _RAYS)
        cos, sin = -0.7374 * cos - 0.6755 * sin, 0.6755 * cos - 0.7374 * sin  # by the golden angle
    return light


@compiled_inner
def _shade(
    solids: Floats,
    index: int,
    face: int,
    place: Vector,
    way: Vector,
    room: Surroundings,
    neighbours: Floats,
) -> Vector:
    lights, ground, noise, per_mm = room.lights, room.ground, room.noise, room.per_mm
    solid, black = solids[index], (0.0, 0.0, 0.0)
    p = _in_axes(solid, _from_centre(solid, place))
    if face == _CURVED:
        n = _unit(_scaled(_scaled(p, solid.curve), solid.curve))
    else:
        n = (solid.planes[face, 0], solid.planes[face, 1], solid.planes[face, 2])
    m = solid.axes
    n = (
        _dot(n, (m[0, 0], m[0, 1], m[0, 2])),
        _dot(n, (m[1, 0], m[1, 1], m[1, 2])),
        _dot(n, (m[2, 0], m[2, 1], m[2, 2])),
    )
    row, column = (p[0] + p[2]) * (0.2 + solid.luck[1]), (p[1] + 0.4 * p[2]) * (0.5 + 3 * solid.luck[3])
    rough = noise[int(row + 200 + solid.luck[2] * 99) % 64, int(column + 999) % 64]
    paint = _scaled((1.0, 1.0, 1.0), solid.colour)
    slope = (p[0] * (solid.luck[10] - 0.5) + p[1] * (solid.luck[11] - 0.5)) / solid.radius
    paint = _along(paint, paint, solid.grain * rough + 0.3 * slope)
    if face >= 6 and solid.count >= 6:
        worn = min(1.0, solid.wear * solid.luck[face] ** 2 * max(0.0, 1 + rough))
        paint = _along(_along(paint, paint, -worn), _BARE_WOOD, worn)
    if _on_a_pip(solid, p, face):
        ink = 0.015 if solid.colour.mean() > 0.08 + 0.3 * solid.luck[9] else 0.75
        paint = (ink, ink, ink)

    start = _along(place, n, 0.05)
    chance = noise[int(place[1] * 37 + place[2] * 11) % 64, int(place[0] * 41 + place[2] * 17) % 64]
    light = _gathered(solids, start, n, 9 * chance, room, neighbours)
    light = _along(light, light, (solid.luck[face] - 0.5) * 0.3 * (1 - n[2] ** 2))
    # Seen from above, a cube's side mirrors the sheet, and so can look like another cube.
    slant = -_dot(n, way)
    mirror = 0.007 + 0.03 * solid.luck[12] * solid.polish + solid.polish * (1 - slant) ** 5
    scatter = (1 - solid.polish) * min(1.0, abs(chance)) * 0.7
    bounced = _along(way, n, 2 * slant + scatter)
    shine = _along(black, _arriving(solids, start, bounced, room, neighbours), mirror * (1 + 0.2 * chance))
    light = _along(light, light, -min(0.6, mirror))
    for lamp in range(len(lights)):
        towards = (lights[lamp, 0], lights[lamp, 1], 1.0)
        colour, facing = _lamp_at(room, lamp, place), _dot(n, towards)
        for other in neighbours:
            if facing > 0 and _hit(solids[other], start, towards)[0] < _MISS:
                facing *= min(0.7, lights[lamp, 2] * 1.5 + solids[other].clear * 0.3)
        if facing > 0:
            light = _along(light, colour, facing)
            mirrored = max(0.0, _dot(n, _unit(_along(_unit(towards), way, -1.0))))
            gleam = solid.gloss * mirrored**30 + solid.sheen * max(0.0, n[2]) ** 2 * (lamp == 0)
            shine = _along(shine, colour, gleam * max(0.1, 1 + 3.5 * solid.grain * rough + 1.5 * slope))
    seen = (paint[0] * light[0], paint[1] * light[1], paint[2] * light[2])
    if solid.clear:
        bent = _unit(_along(way, n, -0.55))
        _, _, far, exit_ = _hit(solid, _along(place, bent, 0.05), bent)
        behind = _ground_at(ground, _along(place, bent, min(far, 30.0)), per_mm)
        strongest = solid.colour.max()
        dye = _along(black, _scaled((1.0, 1.0, 1.0), solid.colour), 1 / strongest)
        depth = 0.45 + 0.8 * solid.luck[13]  # A short way through a dye changes its hue, as it does tea's.
        tint = (dye[0] ** depth, dye[1] ** depth, dye[2] ** depth)
        glow = (0.2 + solid.luck[exit_]) * min(1.0, 0.1 + 2.5 * strongest)
        through = (behind[0] * tint[0], behind[1] * tint[1], behind[2] * tint[2])
        seen = _along(_along(seen, seen, -solid.clear), through, solid.clear * glow)
    return _along(seen, shine, 1.0)


@compiled
def trace(solids: Floats, eye: Floats, room: Surroundings, picture: Floats) -> tuple[Floats, Floats]:
    """Draws the solids over `picture`. Returns the solid and the face seen at each quarter of a pixel."""
    per_mm, size = 2 * room.per_mm, 2 * len(picture)
    camera = (eye[0], eye[1], eye[2])
    depths = np.ones((size, size), np.float32)
    seen, faces = np.full((size, size), -1, np.int16), np.zeros((size, size), np.int8)
    for index, solid in enumerate(solids):
        low, high = solid.centre[:2] - solid.reach[:2], solid.centre[:2] + solid.reach[:2]
        growth = eye[2] / max(20, eye[2] - solid.centre[2] - solid.reach[2])
        low = np.minimum(low, eye[:2] + (low - eye[:2]) * growth)
        high = np.maximum(high, eye[:2] + (high - eye[:2]) * growth)
        for row in _span(low[1], high[1], per_mm, size):
            for column in _span(low[0], high[0], per_mm, size):
                way = _along(((column + 0.5) / per_mm, (row + 0.5) / per_mm, 0.0), camera, -1.0)
                near, face, _, _ = _hit(solid, camera, way)
                if near < depths[row, column]:
                    depths[row, column], seen[row, column], faces[row, column] = near, index, face
    neighbours = []
    for index, solid in enumerate(solids):
        close = [
            n
            for n, other in enumerate(solids)
            if n != index
            and np.hypot(other.centre[0] - solid.centre[0], other.centre[1] - solid.centre[1])
            < solid.radius + other.radius + other.centre[2]
        ]
        neighbours.append(np.array(close[:8], np.int64))
    colour = (0.0, 0.0, 0.0)
    for row in range(size // 2):
        for column in range(size // 2):
            last, total, quarters = (-1, -1), (0.0, 0.0, 0.0), 0
            for y in range(2 * row, 2 * row + 2):
                for x in range(2 * column, 2 * column + 2):
                    index, face = int(seen[y, x]), int(faces[y, x])
                    if index < 0:
                        continue
                    if (index, face) != last:
                        way = _along(((x + 0.5) / per_mm, (y + 0.5) / per_mm, 0.0), camera, -1.0)
                        place = _along(camera, way, float(depths[y, x]))
                        colour = _shade(solids, index, face, place, _unit(way), room, neighbours[index])
                    last, total, quarters = (index, face), _along(total, colour, 0.25), quarters + 1
            for channel in range(3 if quarters else 0):
                picture[row, column, channel] = (
                    picture[row, column, channel] * (1 - quarters / 4) + total[channel]
                )
    return seen, faces
