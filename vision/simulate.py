"""A synthetic camera: things on a table, drawn with perspective, height, shadows and noise.

Places are in millimetres on the table, y downwards; angles are in degrees, clockwise; colours are sRGB.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, TypeAlias

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.sheet import Point

Paint: TypeAlias = tuple[int, int, int]

PAINTS: dict[str, Paint] = {
    "red": (186, 36, 40),
    "blue": (32, 82, 172),
    "green": (42, 134, 62),
    "yellow": (236, 204, 48),
    "orange": (236, 122, 30),
    "purple": (108, 54, 144),
    "pink": (232, 114, 158),
    "black": (36, 35, 37),
    "other": (216, 186, 142),
}


@dataclass(frozen=True, eq=False)
class Flat:
    """A sheet, a card or a tile. Unturned, the top left corner of its BGR `picture` is `at`."""

    picture: Image
    size: Point
    at: Point = (0, 0)
    turn: float = 0  # about its middle
    margin: Point = (0, 0)  # blank paper round the picture


@dataclass(frozen=True)
class Block:
    """A wooden cube, whose foot is centred `at` and `lift` above the table."""

    at: Point
    paint: Paint
    turn: float = 0
    side: float = 8
    lift: float = 0
    length: float = 1  # in sides; anything but 1 makes it an oblong block
    dotted: bool = False  # with a pen, to show which way it faces


@dataclass(frozen=True)
class Die:
    at: Point
    paint: Paint = (240, 238, 230)
    turn: float = 0
    side: float = 16


@dataclass(frozen=True)
class Coin:
    at: Point
    paint: Paint = (190, 160, 90)
    radius: float = 11.5


@dataclass(frozen=True)
class Glass:
    at: Point
    drink: Paint = (225, 190, 120)
    radius: float = 30
    height: float = 85


@dataclass(frozen=True)
class Hand:
    """Fingertips `at`, with the arm leading away in the direction `turn` (90 is towards the bottom)."""

    at: Point
    turn: float = 90
    skin: Paint = (222, 170, 140)
    sleeve: Paint = (80, 90, 100)
    lift: float = 18


@dataclass(frozen=True)
class Shadow:
    """Of somebody who is out of the picture."""

    at: Point
    radius: float = 110
    depth: float = 0.55  # the share of the light that it takes


@dataclass(frozen=True)
class Glare:
    at: Point
    radius: float = 30


Thing: TypeAlias = Flat | Block | Die | Coin | Glass | Hand | Shadow | Glare


@dataclass(frozen=True)
class View:
    """Where the camera is. By default an upright A4 sheet at (0, 0) fills most of the picture."""

    aim: Point = (98, 132)
    distance: float = 310
    roll: float = 92
    tilt: float = 7  # from straight down
    bearing: float = 200  # the side towards which the camera is displaced
    pixels: tuple[int, int] = (1640, 1232)
    field: float = 62  # degrees across the picture's width
    blur: float = 0.7  # pixels


@dataclass(frozen=True)
class Light:
    level: float = 0.75  # how bright white paper comes out, in linear light
    warmth: float = 0.04  # 0.3 is a bulb that the white balance has not caught up with
    bearing: float = 225  # where the lamp is
    lamp: float = 0.35  # its share of the light, and so the depth of its shadows
    slope: float = 0.15  # how much darker the far side of the table is
    flicker: float = 0  # the depth of the bands that roll through the picture
    noise: float = 2  # grey levels


@dataclass(frozen=True)
class Scene:
    """Later flat things lie on top of earlier ones."""

    things: tuple[Thing, ...] = ()
    view: View = View()
    light: Light = Light()

    def plus(self, *things: Thing) -> "Scene":
        return replace(self, things=(*self.things, *things))

    def knocked(self, by: Point = (0, 0), turn: float = 0) -> "Scene":
        """With everything on the table turned about the camera's aim, then slid."""

        def moved(thing: Thing) -> Thing:
            half = np.divide(thing.size, 2) if isinstance(thing, Flat) else np.zeros(2)
            x, y = _spin(turn) @ (thing.at + half - self.view.aim) + self.view.aim + by - half
            if isinstance(thing, Flat | Block | Die | Hand):
                return replace(thing, at=(float(x), float(y)), turn=thing.turn + turn)
            return replace(thing, at=(float(x), float(y)))

        return replace(self, things=tuple(map(moved, self.things)))


class SimulatedCamera:
    """Gives the same pictures for the same seed and scenes. An unchanged scene costs only fresh noise."""

    def __init__(self, seed: int = 0) -> None:
        self._rng = np.random.default_rng(seed)
        self._clean: tuple[Scene, Image] | None = None
        self._noise: tuple[object, Image] | None = None

    def shoot(self, scene: Scene) -> Image:
        """A BGR picture."""
        # Adding bytes to bytes is several times quicker than adding signed noise.
        swing = round(3 * scene.light.noise)
        if self._clean is None or self._clean[0] != scene:
            self._clean = scene, cv2.LUT(self._draw(scene), (np.arange(256) - swing).clip(0).astype(np.uint8))
        image = self._clean[1]
        height, width = image.shape[:2]
        if scene.light.flicker:
            wave = np.sin(np.arange(height) * 17 / height + self._rng.uniform(0, math.tau))
            rows = (255 * (1 - scene.light.flicker * (wave + 1) / 2) ** _GAMMA).astype(np.uint8)
            image = cv2.multiply(image, np.repeat(rows, width * 3).reshape(image.shape), scale=1 / 255)
        key = (image.size, scene.light.noise)
        if self._noise is None or self._noise[0] != key:
            tile = np.rint(self._rng.normal(swing, scene.light.noise, 200_003)).clip(0, 255).astype(np.uint8)
            self._noise = key, np.resize(tile, _BAND * width * 3 + tile.size)
        start, noisy = int(self._rng.integers(200_003)), np.empty_like(image)
        for top in range(0, height, _BAND):
            band, at = image[top : top + _BAND], (start + top * width * 3) % 200_003
            cv2.add(band, self._noise[1][at : at + band.size].reshape(band.shape), noisy[top : top + _BAND])
        return noisy

    def _draw(self, scene: Scene) -> Image:
        lens, light = _Lens(scene.view), scene.light
        ground = _ground(scene.view, tuple(thing for thing in scene.things if isinstance(thing, Flat)))
        image = ground.copy()
        for coin in scene.things:
            if isinstance(coin, Coin):
                _draw_coin(image, coin, lens)
        blocks = [thing for thing in scene.things if isinstance(thing, Block | Die)]
        if outlines := [lens.project(_cast(_corners(block), light)) for block in blocks]:
            _shade(image, outlines, light.lamp, lens.scale * 0.35)
        blocks.sort(key=lambda block: -float(np.linalg.norm(_corners(block).mean(0) - lens.eye)))
        for block in blocks:
            _draw_block(image, block, lens, light)
        for thing in scene.things:
            if isinstance(thing, Glass):
                _draw_glass(image, thing, lens, light)
        for thing in scene.things:
            if isinstance(thing, Hand):
                _draw_hand(image, thing, lens, light)
        shadows = tuple(thing for thing in scene.things if isinstance(thing, Shadow))
        glares = [thing for thing in scene.things if isinstance(thing, Glare)]
        bare = (image == ground).all(axis=2) if glares else None
        image = cv2.multiply(image, _lighting(scene.view, light, shadows), scale=1 / _FULL_LIGHT)
        if bare is not None:
            shining = image.copy()
            for glare in glares:
                _draw_glare(shining, glare, lens)
            image[bare] = shining[bare]
        return cv2.GaussianBlur(image, (0, 0), scene.view.blur) if scene.view.blur else image


_GAMMA = 1 / 2.2
_BAND = 128  # rows that get their noise at a time
_FULL_LIGHT = 200  # leaves room in a byte for overexposure
_SUBPIXEL = 4
_SHADOW_LENGTH = 0.8  # for each millimetre of height


class _Lens:
    """A pinhole camera. The third coordinate of a point is its height above the table."""

    def __init__(self, view: View) -> None:
        tilt = math.radians(view.tilt)
        back = np.array([*math.sin(tilt) * _heading(view.bearing), math.cos(tilt)])
        right = np.array([*_heading(view.roll), 0])
        right -= back * (right @ back)
        right /= np.linalg.norm(right)
        self.eye = np.array([*view.aim, 0]) + view.distance * back
        self.pixels = width, height = view.pixels
        self.aim = view.aim
        self.focal = width / 2 / math.tan(math.radians(view.field / 2))
        self.scale = self.focal / view.distance
        axes = np.array([right, np.cross(back, right), -back])
        optics = np.array([[self.focal, 0, width / 2], [0, self.focal, height / 2], [0, 0, 1]]) @ axes
        self._matrix = np.column_stack([optics, -optics @ self.eye])
        self.table = self._matrix[:, [0, 1, 3]]

    def project(self, points: Points) -> Points:
        seen = np.column_stack([points, np.ones(len(points))]) @ self._matrix.T
        return np.asarray(seen[:, :2] / np.maximum(seen[:, 2:], 20))


def _heading(degrees: float) -> Points:
    return np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])


def _spin(degrees: float) -> Points:
    return np.column_stack([_heading(degrees), _heading(degrees + 90)])


def _at_height(points: Points, height: float) -> Points:
    return np.column_stack([points, np.full(len(points), height)])


def _ring(at: Point | Points, radius: float, height: float) -> Points:
    angles = np.linspace(0, math.tau, 28, endpoint=False)
    return _at_height(np.column_stack([np.cos(angles), np.sin(angles)]) * radius + at, height)


def _cast(points: Points, light: Light) -> Points:
    """Where the lamp throws these points on the table."""
    return _at_height(points[:, :2] - points[:, 2:] * _SHADOW_LENGTH * _heading(light.bearing), 0)


def _fill(image: Image, pixels: Points, colour: Any) -> None:
    hull = cv2.convexHull(np.rint(pixels * 2**_SUBPIXEL).astype(np.int32))
    cv2.fillConvexPoly(image, hull, colour, cv2.LINE_AA, _SUBPIXEL)


def _lit(paint: Paint, light: float) -> tuple[float, ...]:
    return tuple(min(255, channel * light**_GAMMA) for channel in reversed(paint))


def _window(image: Image, pixels: Points, border: float) -> tuple[Image, Points]:
    """The part of the picture round these points, and its top left corner."""
    size = image.shape[1::-1]
    low, high = (
        np.clip(edge, 0, size).astype(int) for edge in (pixels.min(0) - border, pixels.max(0) + border)
    )
    return image[low[1] : high[1], low[0] : high[0]], low


def _shade(image: Image, outlines: list[Points], depth: float, softness: float) -> None:
    """All at once, since one lamp's shadows are no darker where they overlap."""
    part, corner = _window(image, np.vstack(outlines), 3 * softness + 2)
    if part.size:
        shade = np.full(part.shape[:2], 255, np.uint8)
        for outline in outlines:
            _fill(shade, outline - corner, _lit((255, 255, 255), 1 - depth))
        cv2.multiply(part, cv2.merge([cv2.blur(shade, (int(softness) * 2 + 1,) * 2)] * 3), part, 1 / 255)


@cache
def _wood() -> Image:
    streaks = np.random.default_rng(0).random((140, 7), np.float32)
    grain = cv2.resize(streaks, (512, 512), interpolation=cv2.INTER_CUBIC).clip(0, 1)
    return np.asarray((0.8 + 0.2 * grain)[..., None] * (78, 116, 160), np.uint8)


@lru_cache(maxsize=1)
def _ground(view: View, flats: tuple[Flat, ...]) -> Image:
    lens = _Lens(view)
    planks = lens.table @ np.diag([1.6, 1.6, 1])
    image = cv2.warpPerspective(_wood(), planks, lens.pixels, borderMode=cv2.BORDER_REFLECT)
    for flat in flats:
        size = np.array(flat.size)
        wanted = np.maximum(np.rint(size * lens.scale * 1.2), 1).astype(int)
        picture = flat.picture
        if picture.shape[1] > 1.3 * wanted[0]:
            picture = cv2.resize(picture, (int(wanted[0]), int(wanted[1])), interpolation=cv2.INTER_AREA)
        picture = cv2.convertScaleAbs(picture, alpha=0.84, beta=40)  # Ink is never quite black.
        pitch = size / picture.shape[1::-1]
        place = np.eye(3)
        place[:2, :2] = _spin(flat.turn) * pitch
        place[:2, 2] = flat.at + size / 2 + _spin(flat.turn) @ (pitch - size) / 2
        edge = (_SQUARE * (size / 2 + flat.margin)) @ _spin(flat.turn).T + flat.at + size / 2
        outline = lens.project(_at_height(edge, 0))
        _fill(image, outline + 0.25 * lens.scale, (70, 80, 95))
        _fill(image, outline, (254, 254, 254))
        part, corner = _window(image, outline, 2)
        if part.size:
            crop = np.array([[1, 0, -corner[0]], [0, 1, -corner[1]], [0, 0, 1]])
            part[:] = cv2.warpPerspective(
                picture,
                crop @ lens.table @ place,
                (part.shape[1], part.shape[0]),
                dst=part.copy(),
                borderMode=cv2.BORDER_TRANSPARENT,
            )
    return image


_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)


def _corners(block: Block | Die) -> Points:
    """Four at its foot, then four on top."""
    lift, length = (block.lift, block.length) if isinstance(block, Block) else (0, 1)
    foot = (_SQUARE * (length, 1) * block.side / 2) @ _spin(block.turn).T + block.at
    return np.vstack([_at_height(foot, lift), _at_height(foot, lift + block.side)])


def _draw_block(image: Image, block: Block | Die, lens: _Lens, light: Light) -> None:
    corners = _corners(block)
    pixels = lens.project(corners)
    for side in range(4):
        outwards = _heading(block.turn + 90 * side - 90)
        if outwards @ (lens.eye - corners[side])[:2] > 0:
            lamp = light.lamp * _SHADOW_LENGTH * max(0, float(outwards @ _heading(light.bearing)))
            face = [side, (side + 1) % 4, (side + 1) % 4 + 4, side + 4]
            _fill(image, pixels[face], _lit(block.paint, 0.7 * (1 - light.lamp) + lamp))
    _fill(image, pixels[4:], _lit(block.paint, 0.6))  # Its edges are rounded, and catch less light.
    _fill(image, pixels[4:] + (pixels[4:].mean(0) - pixels[4:]) * 0.08, _lit(block.paint, 1))
    if isinstance(block, Block) and block.dotted:
        dot = _ring(block.at + _heading(block.turn) * block.side / 4, 1, block.lift + block.side)
        _fill(image, lens.project(dot), (20, 20, 20))
    if isinstance(block, Die):
        ink = (30, 30, 30) if max(block.paint) > 200 else (240, 240, 240)
        for pip in (*(_SQUARE * block.side * 0.27) @ _spin(block.turn).T, (0, 0)):
            _fill(image, lens.project(_ring(np.add(block.at, pip), block.side * 0.09, block.side)), ink)


def _draw_coin(image: Image, coin: Coin, lens: _Lens) -> None:
    for share, height, light in ((1, 0, 0.4), (1, 2, 1.1), (0.88, 2, 0.75), (0.5, 2, 0.95)):
        _fill(image, lens.project(_ring(coin.at, coin.radius * share, height)), _lit(coin.paint, light))


def _draw_glass(image: Image, glass: Glass, lens: _Lens, light: Light) -> None:
    foot, drink, rim = (_ring(glass.at, glass.radius, glass.height * share) for share in (0, 0.5, 1))
    _shade(image, [lens.project(_cast(np.vstack([foot, rim]), light))], light.lamp / 2, lens.scale * 2)
    part, corner = _window(image, lens.project(np.vstack([foot, rim])), 8)
    if not part.size:
        return
    foot, drink, rim = (lens.project(ring) - corner for ring in (foot, drink, rim))
    inside = np.zeros(part.shape[:2], np.uint8)
    _fill(inside, np.vstack([foot, rim]), 255)
    tint = np.full(part.shape, 235, np.uint8)
    _fill(tint, np.vstack([foot, drink]), _lit(glass.drink, 1))
    magnify = cv2.getRotationMatrix2D(tuple(foot.mean(0)), 4, 1.2)
    bent = cv2.warpAffine(part, magnify, (part.shape[1], part.shape[0]), borderMode=cv2.BORDER_REPLICATE)
    part[inside > 0] = cv2.multiply(cv2.blur(bent, (5, 5)), tint, scale=1 / 255)[inside > 0]
    for ring, grey in ((foot, 120), (rim, 235)):
        cv2.polylines(part, [ring.astype(np.int32)], True, (grey,) * 3, math.ceil(lens.scale), cv2.LINE_AA)


def _limbs(hand: Hand) -> Iterator[tuple[Paint, Points, Points, float]]:
    """Each finger, the palm, the wrist and the sleeve, as two ends and a radius."""
    back, across = np.array([*_heading(hand.turn), 0.15]), np.array([*_heading(hand.turn + 90), 0])
    tip = np.array([*hand.at, hand.lift])
    for offset, start in ((-30, 26), (-12, 6), (6, 0), (24, 9), (50, 62)):
        yield hand.skin, tip + start * back + offset * across, tip + 100 * back + 0.7 * offset * across, 8
    yield hand.skin, tip + 98 * back, tip + 122 * back, 36
    yield hand.skin, tip + 125 * back, tip + 170 * back, 26
    yield hand.sleeve, tip + 185 * back, tip + 460 * back, 36


def _draw_hand(image: Image, hand: Hand, lens: _Lens, light: Light) -> None:
    def limb(start: Points, end: Points, radius: float) -> Points:
        return np.vstack([_ring(point[:2], radius, point[2]) for point in (start, end)])

    shade = np.full((image.shape[0] // 8, image.shape[1] // 8, 3), 255, np.uint8)
    for _paint, start, end, radius in (limbs := list(_limbs(hand))):
        outline = lens.project(_cast(limb(start, end, radius), light))
        _fill(shade, outline / 8, _lit((255, 255, 255), 1 - light.lamp))
    cv2.multiply(image, cv2.resize(cv2.blur(shade, (3, 3)), lens.pixels), dst=image, scale=1 / 255)
    for share, brightness in ((1, 0.55), (0.85, 0.75), (0.55, 0.9)):
        for paint, start, end, radius in limbs:
            _fill(image, lens.project(limb(start, end, radius * share)), _lit(paint, brightness))


@lru_cache(maxsize=1)
def _lighting(view: View, light: Light, shadows: tuple[Shadow, ...]) -> Image:
    """How much light each pixel gets, where `_FULL_LIGHT` leaves it as it is."""
    lens = _Lens(view)
    across, down = np.meshgrid(np.linspace(0, lens.pixels[0], 80), np.linspace(0, lens.pixels[1], 60))
    places = cv2.perspectiveTransform(np.dstack([across, down]), np.linalg.inv(lens.table))
    level = light.level * (
        1 + light.slope * ((places - lens.aim) @ _heading(light.bearing) / 250).clip(-1, 1)
    )
    level *= 1 - 0.2 * ((across / lens.pixels[0] - 0.5) ** 2 + (down / lens.pixels[1] - 0.5) ** 2)
    for shadow in shadows:
        inside = (shadow.radius - np.linalg.norm(places - shadow.at, axis=2)) / 30 + 0.5
        level *= 1 - shadow.depth * inside.clip(0, 1)
    colour = level[..., None] * (1 - 1.3 * light.warmth, 1, 1 + light.warmth)
    gain: Image = (_FULL_LIGHT * colour**_GAMMA).clip(0, 255).astype(np.uint8)
    return cv2.resize(gain, lens.pixels)


def _draw_glare(image: Image, glare: Glare, lens: _Lens) -> None:
    middle = lens.project(np.array([[*glare.at, 0]]))
    reach = glare.radius * lens.scale
    part, corner = _window(image, middle, 2.5 * reach)
    if part.size:
        down, across = np.indices(part.shape[:2]) + (corner - middle[0])[::-1, None, None]
        shine = 2.5 * np.exp(-(across**2 + down**2) / reach**2)
        part[:] = 255 * ((part / 255) ** 2.2 + shine[..., None]).clip(0, 1) ** _GAMMA
