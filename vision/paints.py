"""How far apart two paints are, and what each colour's name covers. Needs no OpenCV."""

import math
from functools import lru_cache
from typing import TypeAlias

Paint: TypeAlias = tuple[int, int, int]  # sRGB, as it would look in white light

# The first of each is the usual one, which the screens show.
SHADES: dict[str, tuple[Paint, ...]] = {
    "red": ((190, 40, 45), (205, 28, 28), (155, 28, 42), (220, 55, 45), (125, 25, 28), (205, 30, 62)),
    "blue": (
        (35, 85, 175),
        (25, 60, 160),
        (30, 110, 195),
        (15, 85, 150),
        (25, 50, 112),
        (70, 145, 215),
        (15, 85, 120),
    ),
    "green": ((40, 135, 65), (80, 160, 55), (20, 85, 45), (55, 150, 100), (125, 185, 60), (25, 115, 90)),
    "yellow": (
        (235, 205, 50),
        (245, 220, 80),
        (230, 182, 25),
        (250, 232, 40),
        (205, 165, 45),
        (235, 228, 125),
    ),
    "orange": ((235, 125, 35), (240, 108, 20), (243, 142, 42), (215, 100, 35), (212, 122, 62)),
    "purple": (
        (110, 55, 145),
        (95, 45, 140),
        (130, 65, 155),
        (68, 42, 105),
        (115, 65, 120),
        (148, 105, 190),
        (80, 78, 150),
    ),
    "pink": ((235, 115, 160), (228, 98, 148), (242, 135, 175), (228, 70, 148), (245, 165, 192)),
    "black": ((35, 35, 40), (24, 24, 25), (50, 47, 46)),
    "other": (
        (225, 205, 175),
        (240, 238, 232),
        (246, 246, 246),
        (215, 185, 140),
        (218, 196, 130),  # Pine is the yellowest of the bare woods.
        (198, 168, 128),
        (150, 150, 152),
        (108, 74, 52),
    ),
}

ONE_PAINT = 2.8  # the gap within which cubes are of one paint, unless the light on them differs
TWO_PAINTS = 4.5  # the gap from which two paints can be told apart all evening
# Shade changes a paint's lightness most, and sheen its strength. Neither does much to its hue.
_LIGHTNESS, _STRENGTH, _HUE = 0.4, 0.65, 1.3


def gap(one: Paint, other: Paint, lightness: float = _LIGHTNESS, strength: float = _STRENGTH) -> float:
    """About 2 between cubes of one paint, 5 from blue to blue-violet, and 12 from red to orange."""
    (light, a, b), (other_light, other_a, other_b) = _oklab(one), _oklab(other)
    stronger = math.hypot(a, b) - math.hypot(other_a, other_b)
    hue = math.sqrt(max(0, (a - other_a) ** 2 + (b - other_b) ** 2 - stronger**2))
    return math.hypot(lightness * (light - other_light), strength * stronger, _HUE * hue)


def gap_in_hue(one: Paint, other: Paint) -> float:
    return gap(one, other, lightness=0, strength=0)


def gap_from_name(paint: Paint, name: str) -> float:
    return min(gap(paint, shade) for shade in SHADES[name])


@lru_cache(maxsize=512)
def _oklab(paint: Paint) -> tuple[float, float, float]:
    """Björn Ottosson's Oklab, times 100. Unlike CIELAB, it keeps a blue's hue as the blue pales."""
    red, green, blue = ((value / 255) ** 2.2 for value in paint)
    long = math.cbrt(0.4122 * red + 0.5363 * green + 0.0515 * blue)
    medium = math.cbrt(0.2119 * red + 0.6807 * green + 0.1074 * blue)
    short = math.cbrt(0.0883 * red + 0.2817 * green + 0.6300 * blue)
    return (
        21.05 * long + 79.36 * medium - 0.41 * short,
        197.80 * long - 242.86 * medium + 45.06 * short,
        2.59 * long + 78.28 * medium - 80.87 * short,
    )
