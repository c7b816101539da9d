import numpy as np

from vision.reading import COLOURS
from vision.widths import odds_by_width

HEIGHT = 330
EVEN = 10 * (1 + np.array([0.002, -0.004, 0.001, 0.005, -0.002, 0, -0.003, 0.003]))


def odds(widths, colours=None):
    count = len(widths)
    colours = np.arange(count) % 2 if colours is None else np.array(colours)
    return odds_by_width(np.array(widths), np.full(count, 0.006), np.ones(count, bool), colours, HEIGHT)


def test_among_even_cubes_a_top_as_wide_as_a_stacks_speaks_for_one_and_the_others_against():
    *singles, stack = odds([*EVEN, 10.31])
    assert stack > 50
    assert max(singles) < 0.1


def test_two_other_cubes_are_enough_also_beside_a_second_stack():
    assert odds([10, 10.02, 10.31], [0, 0, 0])[-1] > 20
    assert odds([10, 10.02, 10.3, 10.31], [0, 0, 0, 1])[-1] > 20


def test_among_roughly_sawn_cubes_the_same_top_says_little():
    assert 1 < odds([*(10 + (EVEN - 10) * 8), 10.31])[-1] < 3


def test_a_colour_from_a_batch_of_larger_cubes_is_no_row_of_stacks():
    assert odds([*EVEN, 10.3, 10.32, 10.31], [0] * 8 + [1] * 3).max() < 1


def test_a_lone_black_or_pale_cube_may_be_a_little_wider_than_a_red_one():
    red, black, pale = (
        odds([*EVEN, 10.2], [1] * 8 + [COLOURS.index(name)])[-1] for name in ("red", "black", "other")
    )
    assert red > 1.5 * max(black, pale)


def test_a_cube_of_another_size_and_a_pair_of_cubes_say_nothing():
    assert odds([*EVEN, 12])[-1] == 1
    assert odds([10, 10.31]).tolist() == [1, 1]


def test_cubes_of_two_sizes_are_each_compared_with_their_own():
    *singles, stack = odds([*EVEN * 1.2, *EVEN[:6] * 0.75, 7.5 * (1 + 7.5 / HEIGHT)])
    assert stack > 10
    assert max(singles) < 1
