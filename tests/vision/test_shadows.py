"""Shadows drawn straight onto a levelled sheet, whose cubes' places are given."""

import cv2
import numpy as np
import pytest

from tests.vision import boards
from vision.false_cubes import same_shadows
from vision.shadows import Standing, odds_by_shadow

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
    alike, bare = same_shadows(planes, FIELD, np.array([tip, beside]), np.ones(2, bool), FEET, FEET, 8)
    assert (alike.tolist(), bare.tolist()) == ([7, 0], [True, False])


def test_a_pale_cube_in_anothers_shadow_has_a_shadow_of_its_own():
    cube = FEET[0] + (14, 0)
    planes = sheet(*((foot, foot + np.array([16, 0]), GREY) for foot in [*FEET, cube]))
    alike, bare = same_shadows(planes, FIELD, cube[None], np.ones(1, bool), FEET, FEET, 8)
    assert (alike.tolist(), bare.tolist()) == ([7], [False])


def test_pale_cubes_in_a_row_are_not_each_others_shadows():
    row = np.array([(30.0 + 15 * n, 40) for n in range(8)])
    planes = sheet(*((foot, foot, GREY) for foot in row))
    assert same_shadows(planes, FIELD, row, np.ones(8, bool), row, row, 8)[0].tolist() == [0] * 8


@pytest.mark.parametrize(("shade", "alike"), [((80, 75, 70), 7), ((55, 52, 50), 0)])
def test_a_dark_patch_is_a_shadow_only_if_it_is_just_as_dark_as_the_others(shade, alike):
    tip = FEET[0] + (14, 0)
    planes = sheet(*((foot, foot + np.array([16, 0]), (80, 75, 70)) for foot in FEET), (tip, tip, shade))
    assert same_shadows(planes, FIELD, tip[None], np.zeros(1, bool), FEET, FEET, 8)[0].tolist() == [alike]


def test_cubes_whose_shadows_fall_on_the_table_have_no_say():
    feet = np.array([(60.0, 40), (60, 90), *((10, 30 + 20 * n) for n in range(5))])
    planes = sheet(*((foot, foot - np.array([16, 0]), GREY) for foot in feet))
    planes[:3, FIELD.table] = 40
    tip = feet[:1] - (14, 0)
    assert same_shadows(planes, FIELD, tip, np.ones(1, bool), feet, feet, 8)[0].tolist() == [1]


def by_shadow(heights, throw, lamp=0.25, blots=(), first=FEET[0]):
    """The first cube's odds. The cubes stand on `FEET`, so many high, and are seen from above."""
    rng, feet, fine, side = np.random.default_rng(1), np.vstack([first, FEET[1 : len(heights)]]), 8, 8.0
    turns = np.exp(1j * rng.uniform(0, 2 * np.pi, len(feet)))
    shade = np.zeros(np.multiply(FIELD.shape, fine), np.uint8)

    def fill(corners, level):
        pixels = (FIELD.to_pixels(np.column_stack([corners.real, corners.imag])) + 0.5) * fine
        cv2.fillConvexPoly(shade, cv2.convexHull(pixels.astype(np.int32)), level)

    squares = (feet @ (1, 1j))[:, None] + side * turns[:, None] * 1j ** np.arange(4) * (0.5 + 0.5j)
    for square, height in zip(squares, heights, strict=True):
        fill(np.append(square, square + throw * side * height), 255 * lamp)
    for square in [*squares, *(squares[0] + blot * side for blot in blots)]:
        fill(square, 200)
    left_edge = int((FIELD.to_pixels(np.zeros(2))[0] + 0.5) * fine)
    shade[:, :left_edge] = 170  # a dark table
    light = 1 - cv2.resize(shade, FIELD.shape[::-1], interpolation=cv2.INTER_AREA) / 255
    expected = np.full((3, *FIELD.shape), 200.0)
    planes = np.vstack([rng.normal(expected * light, 2), expected]).astype(np.uint8)
    cubes, every = Standing(feet, feet, np.full(len(feet), side), turns), np.ones(len(feet), bool)
    return odds_by_shadow(planes, FIELD.origin, FIELD.table, cubes, every, np.arange(len(feet)) == 0)[0]


@pytest.mark.parametrize("throw", [0.5, -0.6j, -0.7 + 0.7j, 1.2 + 0.9j])
@pytest.mark.parametrize("others", [2, 7])
def test_a_shadow_twice_as_long_speaks_for_a_stack_and_one_like_the_others_against(throw, others):
    assert by_shadow([2] + [1] * others, throw) > 20
    assert by_shadow([1] + [1] * others, throw) < 0.2


def test_one_other_cube_can_show_up_a_stack_but_cannot_clear_one():
    assert by_shadow([2, 1], 0.8j) > 20
    assert by_shadow([2, 2], 0.8j) == 1


def test_a_second_hidden_stack_does_not_excuse_the_first():
    assert by_shadow([2, 2, 1, 1], 0.8j) > 20


def test_a_dark_mark_where_a_stacks_shadow_would_end_is_no_shadow():
    assert by_shadow([1] * 8, 1.5, blots=[3]) <= 1


@pytest.mark.parametrize("x", [12, 13, 14, 15])
def test_a_shadow_that_runs_onto_a_dark_table_does_not_speak_for_a_stack(x):
    assert by_shadow([1] * 8, -1.2 + 0.5j, first=(x, 40)) < 1.5


def test_without_a_lamp_or_another_cube_nothing_speaks_against_a_stack():
    assert 1 <= by_shadow([2] + [1] * 7, 1, lamp=0) < 3
    assert by_shadow([2], 1) == 1
