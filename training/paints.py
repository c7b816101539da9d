"""What each colour's name covers, in sRGB."""

import numpy as np
from numpy.random import Generator

from vision.reading import COLOURS

_SHADES = {
    "red": [(200, 30, 30), (150, 25, 40), (215, 50, 45), (175, 40, 50), (130, 25, 28)],
    "blue": [(25, 60, 160), (30, 110, 195), (20, 85, 150), (25, 48, 115), (65, 135, 210), (55, 95, 165)],
    "green": [(25, 120, 60), (80, 160, 55), (20, 85, 45), (60, 150, 100), (65, 115, 75), (120, 180, 60)],
    "yellow": [(240, 205, 30), (245, 220, 80), (230, 185, 25), (250, 230, 40)],
    "orange": [(240, 110, 20), (242, 140, 40), (220, 100, 35), (215, 110, 55)],
    "purple": [
        (95, 45, 140),
        (130, 65, 155),
        (70, 42, 115),
        (120, 78, 130),
        (95, 55, 105),
        (145, 100, 185),
        # Violet is purple for as long as it holds more red than green.
        (68, 52, 135),
        (85, 68, 160),
    ],
    "pink": [(230, 100, 150), (242, 135, 175), (230, 75, 150), (245, 160, 190)],
    "black": [(25, 25, 27), (48, 46, 46), (35, 35, 38)],
    "other": [
        (240, 238, 232),
        (235, 233, 222),
        (246, 246, 246),
        (215, 185, 140),
        (222, 196, 155),
        (200, 168, 125),
    ],
}
_ODD = [(140, 140, 142), (175, 175, 178), (115, 78, 48)]  # greys and brown, which are "other" too
_SHARES = np.array([1.2, 1, 0.8, 0.8, 1, 1, 1, 1.5, 2.6])


def paint(rng: Generator) -> tuple[int, np.ndarray]:
    """A colour's index, and a linear BGR reflectance."""
    index = int(rng.choice(len(COLOURS), p=_SHARES / _SHARES.sum()))
    shades = _ODD if COLOURS[index] == "other" and rng.random() < 0.08 else _SHADES[COLOURS[index]]
    first, second = np.array(shades)[rng.integers(len(shades), size=2)]
    mixed = first + (second - first) * rng.uniform(0, 0.5) * (shades is not _ODD)
    srgb = (mixed + rng.normal(0, 7.5 if COLOURS[index] == "black" else 5.5, 3)).clip(3, 252)
    return index, np.float32((srgb[::-1] / 255) ** 2.2)
