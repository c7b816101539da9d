"""Made-up boards, so that the networks learn to compare a picture with its artwork, whatever that is."""

import string
from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from training.paints import any_paint
from vision.arrays import Floats, Image, Points

_FINE = 5  # px a millimetre while drawing
_SIDE = 160 * _FINE


def made_up_board(per_mm: float, rng: Generator) -> Image:
    """160 mm square, in BGR."""
    styles: list[Callable[[Generator], Image]] = [_grid, _ruled, _squares, _painting, _regions, _mat]
    style = styles[rng.choice(len(styles), p=[0.14, 0.16, 0.14, 0.28, 0.16, 0.12])]
    art = style(rng)
    busy = rng.uniform(0.2, 1) if style in (_painting, _regions) else rng.uniform(0, 0.25)
    for draw, most in ((_route, 5), (icon, 50), (words, 25), (_track, 4), (fixture, 6)):
        for _ in range(rng.poisson(most * busy * rng.random())):
            draw(art, _FINE, rng)
    return cv2.resize(art, None, fx=per_mm / _FINE, fy=per_mm / _FINE, interpolation=cv2.INTER_AREA)


def _ink(rng: Generator) -> list[float]:
    """Often the very colour of a cube, as on a published board."""
    kind = rng.random()
    if kind < 0.55:
        return [float(value) for value in any_paint(rng)[::-1]]
    grey = rng.choice([20, 245, rng.uniform(40, 230)])
    return [float(value) for value in (grey + rng.normal(0, 8 if kind < 0.8 else 35, 3)).clip(0, 255)]


def _clouds(rng: Generator) -> Floats:
    roughness = rng.uniform(0.45, 0.85)
    total: Floats = rng.standard_normal((3, 3), np.float32)
    for octave, side in enumerate((6, 12, 25, 50, 100, 200, 400), 1):
        finer = rng.standard_normal((side, side), np.float32) * roughness**octave
        total = cv2.resize(total, (side, side), interpolation=cv2.INTER_CUBIC) + finer
    return np.asarray(cv2.resize((total - total.mean()) / total.std(), (_SIDE, _SIDE)))


def _textured(art: Image, most: float, rng: Generator) -> Image:
    gain = 1 + _clouds(rng) * rng.uniform(0, most)
    return cv2.convertScaleAbs((art * gain[..., None]).clip(0))


def _mat(rng: Generator) -> Image:
    colour = rng.uniform(12, 55) + rng.normal(0, 3, 3) if rng.random() < 0.6 else _ink(rng)
    return _textured(np.full((_SIDE, _SIDE, 3), colour, np.float32), 0.12, rng)


def _tiled(tints: Floats, gaps: Floats, step: tuple[int, int], gap: int, rng: Generator) -> Image:
    """The first tint is the commonest."""
    art = np.full((_SIDE, _SIDE, 3), gaps.clip(0, 255), np.uint8)
    odd = rng.uniform(0.1, 1)
    for y in range(0, _SIDE, step[1]):
        for x in range(0, _SIDE, step[0]):
            tint = tints[rng.integers(len(tints)) * (rng.random() < odd)]
            art[y : y + step[1] - gap, x : x + step[0] - gap] = tint.clip(0, 255)
    return art


def _grid(rng: Generator) -> Image:
    tints = rng.uniform(150, 245) + rng.normal(0, rng.uniform(8, 35), (rng.integers(1, 5), 3))
    width, height = (rng.uniform(13, (24, 32)) * _FINE).astype(int).tolist()
    gaps = np.full(3, 255 if rng.random() < 0.7 else rng.uniform(120, 240))
    return _tiled(
        tints, gaps, (width, width if rng.random() < 0.7 else height), int(rng.integers(2, 15)), rng
    )


def _ruled(rng: Generator) -> Image:
    tints = (rng.uniform(110, 255) + rng.normal(0, 5, 3)) * np.array([[1], [rng.uniform(0.1, 0.8)]])
    step = int(rng.uniform(9, 24) * _FINE)
    lines = np.full(3, rng.uniform(10, 90))
    return _tiled(tints[: rng.choice([1, 1, 2])], lines, (step, step), int(rng.integers(1, 7)), rng)


def _squares(rng: Generator) -> Image:
    """Printed squares of the size and colour of cubes."""
    tints, step = np.array([_ink(rng) for _ in range(rng.integers(2, 6))]), int(rng.uniform(8, 15) * _FINE)
    return _tiled(tints, np.array(_ink(rng)), (step, step), int(rng.integers(0, 6)), rng)


def _painting(rng: Generator) -> Image:
    """Seas and lands, each shading from one colour to another."""
    art = np.zeros((_SIDE, _SIDE, 3), np.uint8)
    muted, base = rng.uniform(0.25, 1), np.array(_ink(rng))
    for layer in range(rng.integers(1, 5)):
        first, second = (base + (np.array(_ink(rng)) - base) * muted for _ in range(2))
        ramp = np.linspace(first, first + (second - first) * rng.random(), 256).astype(np.uint8)
        shades = cv2.applyColorMap((_clouds(rng) * 60 + 128).clip(0, 255).astype(np.uint8), ramp[:, None])
        land = (_clouds(rng) > (rng.uniform(0, 1.2) if layer else -9)).astype(np.uint8)
        cv2.copyTo(shades, land, art)
        if rng.random() < 0.4:
            coasts = cv2.findContours(land, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
            cv2.drawContours(art, coasts, -1, _ink(rng), int(rng.integers(1, 5)))
    return _textured(art, 0.15, rng)


def _regions(rng: Generator) -> Image:
    """Provinces, or hexagons."""
    step = rng.uniform(12, 45) * _FINE
    columns, rows = np.mgrid[-1 : _SIDE / step + 2, -1 : _SIDE / step + 3]
    seeds = np.dstack([columns + rows % 2 / 2, rows * 0.866]).reshape(-1, 2) * step
    seeds += rng.normal(0, step * rng.choice([0, 0.3]), seeds.shape)
    division = cv2.Subdiv2D((-3 * _SIDE, -3 * _SIDE, 7 * _SIDE, 7 * _SIDE))
    for x, y in seeds.tolist():
        division.insert((x, y))
    outlines = [np.asarray(outline).astype(np.int32) for outline in division.getVoronoiFacetList([])[0]]
    art, inks = np.zeros((_SIDE, _SIDE, 3), np.uint8), [_ink(rng) for _ in range(rng.integers(1, 7))]
    for outline in outlines:
        cv2.fillConvexPoly(art, outline, inks[rng.integers(len(inks))])
    cv2.polylines(art, outlines, True, _ink(rng), int(rng.integers(1, 12)), cv2.LINE_AA)
    return _textured(art, 0.2, rng)


def _polygon(art: Image, corners: Points, ink: list[float], edge: list[float] | None = None) -> None:
    cv2.fillPoly(art, [corners.astype(np.int32)], ink, cv2.LINE_AA)
    if edge:
        cv2.polylines(art, [corners.astype(np.int32)], True, edge, 2, cv2.LINE_AA)


def _ring(at: Points, radius: float, corners: int, turn: float) -> Points:
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False) + turn
    return np.asarray(at + radius * np.column_stack([np.cos(angles), np.sin(angles)]))


def icon(art: Image, per_mm: float, rng: Generator) -> None:
    at, radius, ink = rng.uniform(0, len(art), 2), rng.uniform(2, 8) * per_mm, _ink(rng)
    corners, turn = int(rng.choice([3, 4, 4, 5, 6, 24, 24])), rng.integers(8) * np.pi / 4
    outline = _ring(at, radius, corners, turn)
    if corners == 6 and rng.random() < 0.6:  # Rules often picture a cube.
        for face, light in enumerate((1, 0.75, 0.5)):
            _polygon(
                art, np.vstack([at, np.roll(outline, 2 * face, 0)[:3]]), [light * value for value in ink]
            )
    elif rng.random() < 0.3:
        cv2.polylines(art, [outline.astype(np.int32)], True, ink, int(rng.integers(1, 5)), cv2.LINE_AA)
    else:
        _polygon(art, outline, ink, _ink(rng) if rng.random() < 0.5 else None)
        if rng.random() < 0.6:
            _polygon(art, rng.normal(at, radius / 3, (6, 2)), _ink(rng))


def words(art: Image, per_mm: float, rng: Generator, ink: list[float] | None = None) -> None:
    text = "".join(rng.choice(list(string.ascii_letters + string.digits + " " * 9), rng.integers(1, 20)))
    at, size = rng.integers(0, len(art), 2).tolist(), rng.uniform(2, 4.5 if ink else 8) * per_mm / 22
    cv2.putText(art, text, at, 0, size, ink or _ink(rng), 1 if ink else int(rng.integers(1, 4)), cv2.LINE_AA)


def _route(art: Image, per_mm: float, rng: Generator) -> None:
    towns, ink, edge = rng.uniform(0, len(art), (5, 2)), _ink(rng), _ink(rng)
    cv2.polylines(art, [towns.astype(np.int32)], False, edge, int(rng.integers(2, 9)), cv2.LINE_AA)
    for town in towns:
        _polygon(art, _ring(town, rng.uniform(3, 6) * per_mm, 24, 0), ink, edge)


def _track(art: Image, per_mm: float, rng: Generator) -> None:
    at, side = rng.uniform(0, len(art), 2), rng.uniform(7, 13) * per_mm
    ink, edge, turn = _ink(rng), _ink(rng), rng.choice([0, np.pi / 2, rng.uniform(0, 6)])
    for _ in range(rng.integers(2, 10)):
        _polygon(art, _ring(at, side * 0.7, 4, turn + np.pi / 4), ink, edge)
        at = at + side * 1.15 * np.array([np.cos(turn), np.sin(turn)])


def fixture(art: Image, per_mm: float, rng: Generator) -> None:
    """A marker, or something large and dark."""
    at = rng.uniform(0, len(art) - 20 * per_mm, 2)
    if rng.random() < 0.5:
        bits = np.pad(np.pad(rng.integers(0, 2, (5, 5)), 1), 1, constant_values=1).astype(np.uint8) * 255
        side, (x, y) = int(rng.uniform(11, 19) * per_mm), at.astype(int)
        art[y : y + side, x : x + side] = cv2.resize(bits, (side, side), interpolation=cv2.INTER_AREA)[
            ..., None
        ]
        return
    for _ in range(rng.integers(1, 8)):
        corners = _ring(rng.normal(at, 7 * per_mm), rng.uniform(3, 14) * per_mm, 4, rng.choice([0.785, 0.3]))
        _polygon(art, corners, [rng.uniform(5, 55)] * 3)
