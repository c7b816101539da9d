"""Boards that are not pale paper, known only from a photograph in other light."""

import cv2
import numpy as np
import pytest

from tests.vision import boards
from tests.vision.boards import BLOCKS, CUBES, PER_MM, map_of, shoot, true_corners
from tests.vision.tables import assert_exact
from vision.locate import from_corners, settle
from vision.reader import read
from vision.simulate import PAINTS, Light


def printed_squares():
    """Of the size and colours of cubes."""
    picture, rng = np.full_like(map_of(1), (50, 120, 60)), np.random.default_rng(0)
    for y in range(0, len(picture), 11 * PER_MM):
        for x in range(0, picture.shape[1], 11 * PER_MM):
            near_a_cube = any(
                np.hypot(x / PER_MM + 5 - b.at[0], y / PER_MM + 5 - b.at[1]) < 12 for b in BLOCKS
            )
            if near_a_cube or rng.random() < 0.35:
                paint = (
                    (225, 215, 190) if near_a_cube else PAINTS[rng.choice(["red", "blue", "yellow", "pink"])]
                )
                picture[y : y + 10 * PER_MM, x : x + 10 * PER_MM] = paint[::-1]
    return picture


ARTWORK = {
    "black mat": lambda: boards.plain(12),
    "night map": lambda: cv2.convertScaleAbs(255 - map_of(1), alpha=1.3),
    "printed squares": printed_squares,
}


def photographed(picture):
    """As the table's camera prints it, but softer, duller, warmer and darker to one side."""
    image = cv2.GaussianBlur(picture, (0, 0), 1.5) * 0.84 + 40
    image += 0.25 * (image.mean(2, keepdims=True) - image)
    image *= np.linspace(0.8, 0.95, image.shape[1])[:, None] * (0.93, 1, 1.05)
    return image.clip(0, 255).astype(np.uint8)


@pytest.mark.parametrize("artwork", ARTWORK)
@pytest.mark.parametrize("view", [{}, {"tilt": 42, "distance": 370}], ids=["above", "steep"])
def test_cubes_are_read_and_the_print_is_no_cube(artwork, view):
    picture = ARTWORK[artwork]()
    image = shoot(picture, *BLOCKS, light=Light(level=0.65, warmth=-0.05), **view)
    match = from_corners(image, [boards.reference(photographed(picture))], true_corners(**view))
    assert_exact(read(image, settle(image, match)), CUBES)


def test_cubes_stand_in_their_true_places_in_a_picture_that_was_cropped():
    view = {
        "tilt": 40,
        "distance": 800,
        "aim": (120, -130),
        "pixels": (3600, 2700),
        "bearing": 270,
        "roll": 0,
    }
    corners = true_corners(**view)
    (left, top), (right, bottom) = (corners.min(0) - 30).astype(int), (corners.max(0) + 30).astype(int)
    image = shoot(map_of(1), *BLOCKS, **view)[top:bottom, left:right].copy()
    reading = read(
        image, settle(image, from_corners(image, [boards.reference(map_of(1))], corners - (left, top)))
    )
    assert_exact(reading, CUBES)
    assert np.array([cube.at for cube in reading.cubes]) == pytest.approx(
        np.array([b.at for b in BLOCKS]), abs=1.5
    )
