"""Draws small flattened views of a board, with cubes, shadows, glare and strays, and what is true of them."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training import strays
from training.boards import PER_MM, Board, icon, words
from training.canvas import SIZE, SPAN, blur, fill, smooth_noise, spot
from training.paints import paint
from vision.network import STRIDE, WHITE

NODES = SIZE // 2 // STRIDE
_LINEAR = np.float32((np.arange(256) / 255) ** 2.2)
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2


@dataclass
class Block:
    foot: np.ndarray
    side: float
    turn: float
    colour: int
    paint: np.ndarray
    base: float = 0  # the height of what it stands on
    stretch: float = 1
    pips: int = 0
    stray: bool = False
    laden: bool = False  # Another stands on it,
    buried: bool = False  # and hides most of its top.

    def corners(self) -> np.ndarray:
        cos, sin = np.cos(self.turn), np.sin(self.turn)
        return self.foot + (_SQUARE * (self.stretch, 1) * self.side) @ np.array([[cos, sin], [-sin, cos]])


class Room:
    """The camera's slant and the lights."""

    def __init__(self, rng: Generator) -> None:
        self.lean = _bearing(rng) * (rng.uniform(0, 0.55) if rng.random() < 0.7 else rng.uniform(0.5, 1.15))
        self.distance = rng.uniform(190, 600)
        self.glare = rng.random() < 0.17
        share = rng.uniform(0.05, 0.45) if rng.random() < 0.55 else rng.uniform(0.45, 0.93)
        self.throw = _bearing(rng) * rng.uniform(0.1, 1.8)  # a shadow's length for each mm of height
        self.penumbra = rng.uniform(0.1, 0.4) if rng.random() < 0.6 else rng.uniform(0.4, 2.5)
        warmth = rng.uniform(-0.1, 0.3)
        if self.glare:
            share, self.throw = rng.uniform(0.3, 0.75), -self.lean + rng.normal(0, 0.08, 2)
        elif rng.random() < 0.3:  # One bare bulb, whose shadows look most like black cubes.
            share, self.throw = rng.uniform(0.7, 0.95), _bearing(rng) * rng.uniform(0.4, 1.6)
            self.penumbra, warmth = rng.uniform(0.08, 0.25), rng.uniform(0, 0.4)
        lamp = share * np.array([1 - warmth, 1, 1 + warmth / 2])
        room = (1 - share) * np.exp(rng.normal(0, 0.04, 3))
        self.lamp, self.ambient = np.float32(lamp / (lamp + room)), np.float32(room / (lamp + room))
        self.window = _bearing(rng) * rng.uniform(0, 1.5) * (rng.random() < 0.6)

    def seen(self, points: np.ndarray, height: float) -> np.ndarray:
        return points + (self.lean + (points - SPAN / 2) / self.distance) * height


def scene(boards: list[Board], rng: Generator) -> tuple[np.ndarray, ...]:
    """The picture beside what was expected, the share of each node that strays hide, the cubes, the slant."""
    room = Room(rng)
    artwork, expected = _crop(boards[rng.integers(len(boards))], rng)
    _flat_extras(artwork, rng)
    edge = _margin(artwork, expected, rng) if rng.random() < 0.16 else 2 * SIZE
    inks = _inks(rng)
    paper, expected = inks(artwork), inks(expected)
    hidden = np.zeros((SIZE, SIZE), np.uint8)
    strays.table_beyond(paper, hidden, edge, rng)
    blocks = [block for block in _scatter(room, rng) if block.foot[0] < edge / PER_MM - 5]
    glare = spot(rng.uniform(-10, SPAN + 10, 2), rng.uniform(12, 55)) if room.glare else None
    picture = _light_paper(paper, blocks, room, glare, rng)
    strays.lay_flat(picture, hidden, rng)
    sheen = rng.uniform(0.03, 0.25) if room.glare else min(0.1, rng.exponential(0.012))
    bounce = paper[::8, ::8].mean((0, 1))
    for block in sorted(blocks, key=lambda b: (b.base, -np.hypot(*(room.seen(b.foot, 1) - b.foot)))):
        _draw(picture, hidden, block, room, bounce, sheen, rng)
    covered = strays.hold_over(picture, hidden, room.lamp, rng)
    picture *= np.exp(smooth_noise(3, rng) * rng.uniform(0, 0.2) + rng.normal(0, 0.07))[..., None]
    rows = []
    for block in blocks:
        top = room.seen(block.foot, block.base + block.side)
        x, y = (top * PER_MM).astype(int).clip(0, SIZE - 1)
        reach = int(block.side * PER_MM / 2)
        under = covered[max(0, y - reach) : y + reach, max(0, x - reach) : x + reach].mean() / 255
        if not block.stray and not block.buried and under < 0.8:
            rise = top - room.seen(block.foot, block.base)
            clear = under < 0.1 and not block.laden
            rows.append([*top, *rise, block.side, block.colour, clear])
    nodes = cv2.resize(hidden, (NODES, NODES), interpolation=cv2.INTER_AREA)
    slant = np.float32([*room.lean, 1 / room.distance])
    return _develop(picture, expected, room, rng), nodes, np.float32(rows).reshape(-1, 7), slant


def _bearing(rng: Generator) -> np.ndarray:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)])


def _crop(board: Board, rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Part of a board, and the same part slightly out of register."""
    centre = rng.uniform(SIZE * 0.4, np.array(board[0].shape[1::-1]) - SIZE * 0.4)
    turn = rng.uniform(0, 360) if rng.random() < 0.1 else 0
    place = cv2.getRotationMatrix2D(tuple(centre), turn, rng.uniform(0.95, 1.08))
    place[:, 2] += SIZE / 2 - centre
    error = rng.choice([0.15, 0.35, 0.7], p=[0.5, 0.35, 0.15]) * PER_MM
    slip = np.c_[rng.normal(0, error / SIZE, (2, 2)), rng.normal(0, error, 2)]
    slip[:, 2] -= slip[:, :2] @ centre
    first, second = (
        cv2.warpAffine(art, matrix, (SIZE, SIZE), borderMode=cv2.BORDER_REFLECT)
        for art, matrix in zip(board, (place, place + slip), strict=True)
    )
    return first, cv2.resize(second, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _margin(artwork: np.ndarray, expected: np.ndarray, rng: Generator) -> int:
    """Ends the artwork on the right, as a reference does, and returns the column at which the paper ends."""
    last = int(rng.integers(SIZE // 4, SIZE // 2 - 6))
    if rng.random() < 0.4:
        expected[:, last:] = expected[:, last : last + 1]
        return 2 * last + int(rng.integers(-2, 3))
    artwork[:, 2 * last :] = expected[:, last:] = 255
    return 2 * last + int(rng.uniform(0, 10) * PER_MM)


def _flat_extras(artwork: np.ndarray, rng: Generator) -> None:
    """Words and paper tiles, which the reference lacks and which hide no cube."""
    for _ in range(rng.integers(1, 5) * (rng.random() < 0.3)):
        words(artwork, PER_MM, rng)
    for _ in range(rng.integers(1, 4) * (rng.random() < 0.3)):
        at = rng.uniform(5, SPAN - 5, 2)
        x, y = (at * PER_MM).astype(int).tolist()
        tint = np.median(artwork[y - 12 : y + 12 : 3, x - 12 : x + 12 : 3], (0, 1)) * rng.normal(1, 0.015)
        corners = Block(at, rng.uniform(11.5, 14), rng.normal(0, 0.25), 0, tint).corners()
        fill(artwork, corners + rng.normal(0, 0.25, 2), tint * rng.uniform(0.75, 1.05))
        fill(artwork, corners, tint)
        ink = tint * rng.uniform(0.4, 0.7)
        if rng.random() < 0.7:
            radius = int(rng.uniform(4, 5.8) * PER_MM)
            cv2.circle(artwork, (x, y), radius, ink.tolist(), int(rng.integers(1, 3)), cv2.LINE_AA)
        icon(artwork, (x, y), ink, PER_MM, rng)


def _inks(rng: Generator) -> Callable[[np.ndarray], np.ndarray]:
    """How one printer turns artwork into reflectance."""
    grey, strength = rng.random() < 0.12, 1 if rng.random() < 0.8 else rng.uniform(0.45, 1)
    ink = (1 - strength + strength * _LINEAR[:, None]) ** rng.uniform(0.85, 1.25, 1 if grey else 3)
    table = np.float32(0.035 + 0.8 * ink * np.ones(3)).reshape(256, 1, 3)

    def printed(art: np.ndarray) -> np.ndarray:
        if grey:
            art = cv2.cvtColor(cv2.cvtColor(art, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        return cv2.LUT(art, table)

    return printed


def _scatter(room: Room, rng: Generator) -> list[Block]:
    paints = [paint(rng) for _ in range(rng.integers(2, 8))]
    side, mixed = (
        rng.uniform(6.8, 12.3) if rng.random() < 0.6 else rng.uniform(7.7, 10.3),
        rng.random() < 0.15,
    )
    touching, dotted = rng.choice([0.03, 0.25, 0.6], p=[0.5, 0.3, 0.2]), rng.random() < 0.2
    blocks: list[Block] = []

    def add(block: Block) -> bool:
        box = (tuple(block.foot), (block.side * block.stretch, block.side), np.degrees(block.turn))
        for other in blocks:
            if abs(other.foot - block.foot).max() < (other.side + block.side) * 0.85:
                other_box = (
                    tuple(other.foot),
                    (other.side * other.stretch, other.side),
                    np.degrees(other.turn),
                )
                if cv2.rotatedRectangleIntersection(box, other_box)[0]:
                    return False
        blocks.append(block)
        return True

    def new(foot: np.ndarray, size: float, turn: float) -> Block:
        colour, reflectance = paints[rng.integers(len(paints))]
        return Block(foot, size, turn, colour, reflectance * rng.uniform(0.66, 0.95), pips=int(dotted))

    for _ in range(rng.integers(4, 22)):
        size = rng.uniform(6.8, 12.5) if mixed else side
        turn = rng.normal(0, 0.3) if rng.random() < 0.6 else rng.uniform(0, np.pi)
        block = new(rng.uniform(0, SPAN, 2), size, turn + rng.integers(2) * np.pi / 2)
        kind = rng.random()
        if kind < 0.02:
            block.side, block.pips, block.stray = rng.uniform(12, 17), int(rng.integers(2, 7)), True
        elif kind < 0.028:
            block.side, block.pips, block.stray = rng.uniform(15, 20), int(rng.integers(2)), True
        elif kind < 0.06 and size < 9:
            block.stretch = rng.uniform(1, 1.35)
        if not add(block):
            continue
        if 0.06 < kind < 0.12:
            upper = new(block.foot + rng.normal(0, 1.1, 2), size, block.turn + rng.normal(0, 0.35))
            shift = np.hypot(*(room.seen(upper.foot, 2 * size) - room.seen(block.foot, size)))
            upper.base, block.laden, block.buried = size, True, shift < 6
            blocks.append(upper)
        while kind > 0.12 and rng.random() < touching:
            along = np.array([np.cos(block.turn), np.sin(block.turn)])
            loose = rng.random() < 0.35
            foot = block.foot + along * size * (rng.uniform(1.03, 1.3) if loose else 1.02)
            block = new(foot + loose * rng.normal(0, 2) * along[::-1] * (1, -1), size, block.turn)
            if not add(block):
                break
    return blocks


def _light_paper(
    paper: np.ndarray, blocks: list[Block], room: Room, glare: np.ndarray | None, rng: Generator
) -> np.ndarray:
    shadow, soft, feet, mirrored = np.zeros((4, SIZE, SIZE), np.uint8)
    glow = np.zeros((SIZE // 4, SIZE // 4, 3), np.float32)
    for block in blocks:
        corners, height = block.corners(), block.base + block.side
        for mask, reach in ((shadow, room.throw), (soft, room.window), (mirrored, -room.lean)):
            fill(mask, np.r_[corners, corners + reach * height], 255)
        fill(feet, corners, 255)
        fill(glow, corners / 4, block.paint)
    lit = 1 - blur(shadow, room.penumbra) / 255
    open_sky = 1 - blur(feet, rng.uniform(2.5, 4.5)) * (rng.uniform(0.3, 1.1) / 255)
    open_sky *= 1 - blur(soft, rng.uniform(0.3, 3.5)) * (rng.uniform(0, 0.55) / 255)
    light = cv2.transform(cv2.merge([lit, open_sky.clip(0.1)]), np.c_[room.lamp, room.ambient])
    light += cv2.resize(cv2.GaussianBlur(glow, (0, 0), 2), (SIZE, SIZE)) * rng.uniform(0.1, 0.7)
    picture = paper * light
    if glare is not None:
        shine = glare * lit * np.float32(np.exp(rng.uniform(-1.5, 1.6)))
        if rng.random() < 0.5:
            shine *= 1 - blur(mirrored, 0.7) / 300
        picture += cv2.transform(shine, (room.lamp / room.lamp[1])[:, None])
    return picture


def _draw(
    picture: np.ndarray,
    hidden: np.ndarray,
    block: Block,
    room: Room,
    bounce: np.ndarray,
    sheen: float,
    rng: Generator,
) -> None:
    corners = block.corners()
    low, high = room.seen(corners, block.base), room.seen(corners, block.base + block.side)
    rise, centre = (high - low).mean(0), high.mean(0)
    shine = np.float32(0.004 + sheen * rng.uniform(0.6, 1.3) * room.lamp / room.lamp[1])
    face = block.paint * rng.uniform(0.92, 1.05)
    edges = []
    for a in range(4):
        b = (a + 1) % 4
        normal = (corners[a] + corners[b]) / 2 - block.foot
        normal /= np.hypot(*normal)
        facing = -normal @ room.throw
        direct = room.lamp * max(0, facing) * (1 if rng.random() < 0.85 else rng.random())
        sky = room.ambient * max(0.15, 0.5 - 0.25 * normal @ room.window)
        floor = bounce * 0.45 * (room.ambient + room.lamp * (1 if facing > 0 else 0.4))
        side = block.paint * (direct + (sky + floor) * rng.uniform(0.6, 1.1)) + 0.006
        if normal @ rise < 0:
            fill(picture, np.array([low[a], low[b], high[b], high[a]]), side)
        edges.append((a, b, (side + face) * rng.uniform(0.45, 0.62) + shine * rng.uniform(0, 1.2)))
    inner = centre + (high - centre) * rng.uniform(0.84, 0.97)
    for a, b, colour in edges:
        fill(picture, np.array([high[a], high[b], inner[b], inner[a]]), colour)
    fill(picture, inner, face + shine)
    if rng.random() < 0.2:  # grain, wear or a streak of light
        streak = centre + rng.uniform(-0.45, 0.45, (3, 2)) @ np.array(
            [inner[1] - inner[0], inner[3] - inner[0]]
        )
        fill(picture, streak, face * rng.uniform(0.8, 1.2) + shine + rng.uniform(0, 0.04))
    _pips(picture, block, inner, rng)
    if block.stray:
        fill(hidden, np.r_[low, high], 255)


def _pips(picture: np.ndarray, block: Block, top: np.ndarray, rng: Generator) -> None:
    if not block.pips:
        return
    pairs = np.array([(1, 1), (-1, -1), (1, -1), (-1, 1), (1, 0), (-1, 0)]) * 0.3
    spots = [*pairs[: block.pips // 2 * 2], *[np.zeros(2)] * (block.pips % 2)]
    radius = block.side * rng.uniform(0.08, 0.11)
    ink = 0.02 if block.paint.mean() > 0.25 else 0.75
    if not block.stray:
        spots, radius = [_bearing(rng) * rng.uniform(0.15, 0.36)], rng.uniform(0.6, 1.4)
        ink = ink if rng.random() < 0.6 else 0.77 - ink
    ring = np.c_[np.cos(np.arange(8) * np.pi / 4), np.sin(np.arange(8) * np.pi / 4)] * radius
    for place in spots:
        fill(picture, top.mean(0) + place @ np.array([top[1] - top[0], top[3] - top[0]]) + ring, [ink] * 3)


def _develop(picture: np.ndarray, expected: np.ndarray, room: Room, rng: Generator) -> np.ndarray:
    """Through a camera's exposure, tone curve and noise, then levelled as `vision.light` does it."""
    level = rng.uniform(0.45, 0.95) if rng.random() < 0.75 else rng.uniform(0.07, 0.45)
    level = rng.uniform(0.5, 1.3) if room.glare or rng.random() < 0.05 else level
    warmth = rng.uniform(-0.3, 1) * rng.choice([0.06, 0.32])
    gain = np.diag([1 - 1.3 * warmth, 1, 1 + warmth]) * level / 0.835
    contrast, colourful = rng.uniform(0, 0.7), rng.uniform(-0.2, 0.28)
    saturation = np.eye(3) * (1 + colourful) - colourful / 3

    def tone(linear: np.ndarray) -> np.ndarray:
        image = cv2.pow(cv2.transform(linear, gain).clip(1e-5, 1), 1 / 2.2)
        image += contrast * (image * image * (3 - 2 * image) - image)
        return cv2.transform(image, saturation).clip(0, 1)

    picture = blur(picture, rng.uniform(0.1, 0.35) if rng.random() < 0.7 else rng.uniform(0.35, 0.8))
    picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    grain = rng.standard_normal((*picture.shape[:2], 1), np.float32) * rng.uniform(0, 0.05)
    noise = rng.standard_normal(picture.shape, np.float32) * rng.uniform(0, 0.009) / level**0.5
    picture = tone(picture * (1 + grain) + noise * np.sqrt(picture.clip(0) + 0.05))
    picture += rng.uniform(0, 0.5) * (picture - cv2.GaussianBlur(picture, (3, 3), 0.6))
    if rng.random() < 0.6:  # JPEG keeps less of the colour than of the light.
        colours = cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb)
        colours[..., 1:] = cv2.GaussianBlur(colours[..., 1:], (3, 3), rng.uniform(0.3, 0.8))
        picture = cv2.cvtColor(colours, cv2.COLOR_YCrCb2BGR)
    white = tone(np.full((1, 1, 3), 0.835, np.float32))[0, 0]
    picture *= WHITE / white * np.exp(rng.normal(0, 0.012, 3))
    expected = cv2.GaussianBlur(tone(expected), (3, 3), 0.5) / white
    error = np.eye(3) * rng.normal(1, 0.08) + rng.normal(0, 0.025, (3, 3))
    expected = (1 - cv2.transform(1 - expected, error)) * WHITE
    return (np.dstack([picture, expected]) + 0.5).clip(0, 255).astype(np.uint8)
