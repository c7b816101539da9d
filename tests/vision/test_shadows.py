"""Shadows drawn straight onto a levelled sheet, whose cubes' places are given."""

import cv2
import numpy as np

from tests.vision import boards
from vision.pale_shadows import same_shadows
from vision.shadows import odds_by_shadow

FIELD = boards.reference(boards.plain()).field
FEET = np.array([(30 + 40 * x, 40 + 50 * y) for x in range(4) for y in range(2)], float)
BLUE, GREY = (215, 200, 185), (170, 170, 170)


def sheet(*strokes):
    """Each stroke is two places and a colour, and is as wide as a cube."""
    expected = np.full((*FIELD.shape, 3), BLUE, np.uint8)
    seen = expected.copy()
    for start, end, colour in strokes:
        cv2.line(seen, *(FIELD.to_pixels(at).round().astype(int).tolist() for at in (start, end)), colour, 10)
    return np.dstack([seen, expected]).transpose(2, 0, 1).copy()


def test_a_pale_patch_is_a_shadow_only_if_the_other_cubes_have_one_too():
    tip, beside = FEET[0] + (14, 0), FEET[0] + (0, 14)
    white_cube = (beside, beside, GREY)
    planes = sheet(*((foot, foot + np.array([16, 0]), GREY) for foot in FEET), white_cube)
    alike, bare = same_shadows(planes, FIELD, np.array([tip, beside]), FEET, FEET, 8)
    assert (alike.tolist(), bare.tolist()) == ([7, 0], [True, False])


def test_a_pale_cube_in_anothers_shadow_has_a_shadow_of_its_own():
    cube = FEET[0] + (14, 0)
    planes = sheet(*((foot, foot + np.array([16, 0]), GREY) for foot in [*FEET, cube]))
    alike, bare = same_shadows(planes, FIELD, cube[None], FEET, FEET, 8)
    assert (alike.tolist(), bare.tolist()) == ([7], [False])


def test_pale_cubes_in_a_row_are_not_each_others_shadows():
    row = np.array([(30.0 + 15 * n, 40) for n in range(8)])
    planes = sheet(*((foot, foot, GREY) for foot in row))
    assert same_shadows(planes, FIELD, row, row, row, 8)[0].tolist() == [0] * 8


def test_only_a_shadow_that_goes_on_from_a_cubes_speaks_for_a_stack():
    throw = np.array([12, 0])
    shadows = [(foot, foot + throw, GREY) for foot in FEET]
    stack, blot = (
        (FEET[0], FEET[0] + 2 * throw, GREY),
        (FEET[1] + 2 * throw, FEET[1] + 2 * throw, (60, 60, 60)),
    )
    odds = odds_by_shadow(sheet(*shadows, stack, blot), FIELD, FEET, FEET, np.full(len(FEET), 8.0))
    assert odds[0] > 100
    assert odds[1:].max() <= 1
