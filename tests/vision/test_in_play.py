import pytest

from vision.in_play import Colour, example, in_play, sort, too_alike
from vision.paints import SHADES
from vision.reading import COLOURS, Cube, Reading

BLUE, VIOLET, PLUM = (15, 88, 160), (66, 74, 145), (66, 42, 92)


def cube(paint, cell="a", **chances):
    name = max(chances, key=chances.get)
    return Cube(cell, name, paint=paint, chances=tuple(chances.get(colour, 0) for colour in COLOURS))


def plain(name, cell="a"):
    return cube(SHADES[name][0], cell, **{name: 1})


def names(cubes, *colours):
    fits = sort(cubes, [Colour(name) for name in colours])
    return [colours[fit] if isinstance(fit, int) else fit for fit in fits]


def test_a_blue_violet_is_the_purple_beside_a_true_blue_and_the_blue_when_no_purple_is_in_play():
    violet = cube(VIOLET, blue=0.7, purple=0.3)
    assert names([violet, cube(BLUE, blue=1)], "blue", "purple") == ["purple", "blue"]
    assert names([violet, plain("red")], "blue", "red") == ["blue", "red"]


def test_a_paint_that_could_be_either_colour_is_unsure():
    violet = cube(VIOLET, blue=0.7, purple=0.3)
    assert names([violet], "blue", "purple") == ["unsure"]
    both_taken = [violet, cube(BLUE, blue=1), cube(PLUM, purple=1)]
    assert names(both_taken, "blue", "purple") == ["unsure", "blue", "purple"]


def test_more_paints_than_colours_leave_those_in_between_unsure_and_a_darker_shade_sure():
    violets = [cube(paint, blue=0.98, purple=0.02) for paint in ((38, 78, 158), (72, 98, 170))]
    purples = [cube(PLUM, purple=1), plain("purple")]
    found = names([cube((15, 100, 158), blue=1), *violets, *purples], "blue", "purple")
    assert found == ["blue", "unsure", "unsure", "purple", "purple"]


def test_a_paint_in_between_is_unsure_however_little_truer_the_other_is():
    violet, blue = cube((45, 78, 160), blue=0.98, purple=0.02), cube((15, 100, 158), blue=0.995, purple=0.005)
    assert names([violet, blue, plain("purple")], "blue", "purple") == ["unsure", "blue", "purple"]


def test_a_paled_paint_takes_the_name_in_play_unless_a_truer_one_has_it():
    wood = [cube((215, 185, 135), other=0.99, yellow=0.01)] * 2
    assert names(wood, "yellow", "blue") == ["yellow"] * 2
    *paled, true = names([*wood, plain("yellow")], "yellow", "blue")
    assert ("yellow" in paled, true) == (False, "yellow")


@pytest.mark.parametrize("stranger", [name for name in COLOURS if name not in ("red", "blue")])
@pytest.mark.parametrize("count", [1, 8])
def test_a_cube_of_no_colour_in_play_makes_its_cell_unsure(stranger, count):
    cubes = (plain("red", "a"), plain("blue", "b"), *[plain(stranger, "c")] * count)
    reading = in_play(Reading("sheet", cubes), [Colour("red"), Colour("blue")])
    assert (reading.cubes, reading.unsure) == (cubes[:2], ("c",))


def test_black_is_never_taken_for_a_dark_colour_that_is_in_play_and_not_in_view():
    assert names([plain("black")] * 8, "purple", "green", "blue") == ["none"] * 8


def test_only_a_doubt_about_a_name_is_lifted():
    cubes = tuple(cube((215, 55, 100), cell, red=0.5, pink=0.5) for cell in "ab")
    reading = in_play(
        Reading("sheet", cubes, ("a", "b"), borderline=("a",)), [Colour("pink"), Colour("green")]
    )
    assert ([each.colour for each in reading.cubes], reading.unsure) == (["pink", "pink"], ("b",))


def test_examples_tell_apart_two_paints_of_one_name():
    blue, violet = cube(BLUE, blue=1), cube(VIOLET, blue=0.9, purple=0.1)
    examples = [example([blue]), example([violet])]
    assert too_alike(examples) is None
    assert sort([violet, blue, plain("green")], examples) == [1, 0, "none"]


def test_a_cube_keeps_its_owner_when_the_light_has_changed_since_the_example():
    examples = [example([plain("red")]), example([plain("blue")])]
    assert sort([cube((225, 95, 90), red=0.9, pink=0.1), plain("red")], examples) == [0, 0]


@pytest.mark.parametrize(
    ("beside", "fits"),
    [([plain("red")], [1]), ([cube(BLUE, blue=1), plain("green"), plain("black")], [0, "none", "none"])],
)
def test_a_paint_that_was_not_shown_is_no_players_for_sharing_its_name(beside, fits):
    examples = [Colour("blue", BLUE), example([plain("red")])]
    spare, *others = sort([cube(VIOLET, blue=0.98, purple=0.02), *beside], examples)
    assert spare in ("unsure", "none")
    assert others == fits


def test_a_hue_may_move_when_all_of_them_have():
    examples = [Colour("blue", BLUE), example([plain("red")])]
    assert sort([cube(VIOLET, blue=0.98, purple=0.02), cube((200, 45, 95), red=0.9, pink=0.1)], examples) == [
        0,
        1,
    ]


def test_two_paints_that_the_camera_would_mix_up_are_named():
    paints = [SHADES["blue"][0], (186, 36, 40), (176, 44, 52)]
    assert too_alike([Colour("red", paint) for paint in paints]) == (1, 2)


def test_a_cube_of_just_an_examples_paint_is_not_doubted_for_a_far_colours_name():
    shown = [Colour("yellow", (240, 190, 55)), Colour("orange", (228, 112, 35))]
    assert sort([cube((238, 182, 50), yellow=0.86, orange=0.14)], shown) == [0]
