"""The paints of the pieces in a scene, and the names that people would give them."""

from functools import lru_cache

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.paints import SHADES, Paint, gap, gap_from_name
from vision.reading import COLOURS

# Black and pale cubes are the hardest to see, so they come up most.
_SHARES = np.array([1.2, 1.2, 0.9, 0.9, 1, 1.1, 0.9, 1.5, 2])
_ANY_PAINT = 0.1  # the share of paints that are mixed at random, and may have no plain name
# Paints that people call by either of two names.
_BORDERS: dict[Paint, tuple[str, str]] = {
    (62, 78, 146): ("blue", "purple"),  # indigo
    (230, 80, 48): ("red", "orange"),  # vermilion
    (224, 40, 88): ("red", "pink"),  # raspberry
    (54, 42, 65): ("black", "purple"),  # aubergine
    (68, 50, 42): ("black", "other"),  # dark brown
    (198, 156, 84): ("yellow", "other"),  # ochre
}


def any_paint(rng: Generator) -> Paint:
    if rng.random() < _ANY_PAINT:
        mixed = rng.uniform(15, 240, 3)
    else:
        name = COLOURS[rng.choice(len(COLOURS), p=_SHARES / _SHARES.sum())]
        first, second = np.array(SHADES[name])[rng.integers(len(SHADES[name]), size=2)]
        mixed = first + (second - first) * rng.uniform(0, 0.5) + rng.normal(0, 5.5, 3)
    red, green, blue = mixed.clip(3, 252).astype(int).tolist()
    return red, green, blue


@lru_cache(maxsize=16)
def names_of(paint: Paint) -> Floats:
    """The chance of each name. A paint half way between two names gets both."""
    gaps = {name: gap_from_name(paint, name) for name in COLOURS}
    for shade, names in _BORDERS.items():
        gaps |= {name: min(gaps[name], gap(paint, shade)) for name in names}
    odds = (np.array(list(gaps.values())) + 1) ** -8
    return np.asarray(odds / odds.sum())


def reflectance(paint: Paint) -> Floats:
    """Linear blue, green and red."""
    return (np.array(paint[::-1], np.float32) / 255) ** 2.2
