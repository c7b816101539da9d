from tests.vision.test_in_play import cube
from vision.names import on_a_border

DOUBTED = cube((226, 90, 115), pink=0.68, red=0.32)


def test_cubes_of_the_same_paint_settle_one_cubes_doubt():
    assert on_a_border([DOUBTED, cube((230, 94, 122), pink=0.9, red=0.1)], marked=True, dark=False) == []


def test_cubes_of_another_paint_with_that_name_do_not():
    assert on_a_border([DOUBTED, cube((242, 135, 175), pink=1)], marked=True, dark=False) == [DOUBTED]


def test_a_paint_that_is_on_the_border_stays_so_however_many_cubes_have_it():
    assert on_a_border([DOUBTED] * 5, marked=True, dark=False) == [DOUBTED] * 5


def test_a_paint_that_passes_for_blue_alone_is_doubted_beside_a_truer_blue():
    violet, blue = cube((60, 80, 165), blue=0.98, purple=0.02), cube((10, 105, 160), blue=1)
    assert on_a_border([violet], marked=True, dark=False) == []
    assert on_a_border([violet, blue], marked=True, dark=False) == [violet]


def test_a_yellow_that_may_be_bare_wood_is_doubted_and_a_plain_one_is_not():
    wood, yellow = cube((225, 203, 108), yellow=0.78, other=0.22), cube((235, 205, 50), yellow=0.99)
    assert on_a_border([wood], marked=True, dark=False) == [wood]
    assert on_a_border([yellow], marked=True, dark=False) == []


def test_one_cube_of_bare_wood_that_passes_for_yellow_is_doubted_and_the_others_are_not():
    odd, wood = cube((222, 200, 112), yellow=0.9, other=0.1), cube((218, 196, 124), other=0.9, yellow=0.1)
    assert on_a_border([odd, wood, wood, wood], marked=True, dark=False) == [odd]


def test_an_orange_on_a_dark_board_may_be_a_burnt_red():
    orange = cube((225, 125, 40), orange=1)
    assert on_a_border([orange], marked=False, dark=True) == [orange]
    assert on_a_border([orange], marked=False, dark=False) == []
