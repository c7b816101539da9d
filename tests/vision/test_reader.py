from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.games.dr2d.art import law_shapes
from companion.printing.drawing import Drawing, group
from companion.printing.pdf import to_pixels
from tests.vision.tables import (
    GAMES,
    assert_exact,
    assert_promises_kept,
    cubes,
    floor,
    middle,
    paper,
    reading_of,
    references,
    scatter,
    sheet,
    sheets,
    shoot,
)
from vision import finder
from vision.locate import locate
from vision.reader import read
from vision.simulate import PAINTS, Block, Flat, Glare, Hand, Light, Shadow

WHITE = (238, 236, 228)
ROOMS = {
    "plain": {},
    "upside down": {"roll": 265},
    "askew": {"roll": 40, "distance": 400},
    "slanted": {"tilt": 33, "bearing": 70, "distance": 360},
    "wide": {"field": 92, "distance": 185},
    "small picture": {"pixels": (1280, 720), "distance": 400},
    "one warm lamp": {"light": Light(warmth=0.3, lamp=0.85, slope=0.4)},
    "dim": {"light": Light(level=0.1, noise=4), "blur": 1.3},
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("room", ROOMS)
def test_every_colour_is_read_in_any_room(game, room):
    blocks, truth = scatter(game, room)
    reading = reading_of(shoot(paper(sheet(game)), *blocks, **ROOMS[room]))
    assert reading.sheet == sheet(game).name
    assert_exact(reading, truth)


@pytest.mark.parametrize("side", [7, 12])
def test_the_smallest_and_largest_cubes_are_read(side):
    blocks, truth = scatter("dr2d", side, side=side)
    assert_exact(floor(*blocks), truth)


def test_a_cube_has_its_place_and_its_paint():
    at = middle("dr2d", "2,11")
    (cube,) = floor(
        Block(at, PAINTS["orange"], side=10), tilt=25, light=Light(warmth=0.25), distance=340
    ).cubes
    assert cube.at == pytest.approx(at, abs=1)
    assert cube.paint == pytest.approx(PAINTS["orange"], abs=14)


def side_by_side(pair, gap):
    x, y = middle("protocol-sit", "c2")
    ways = (-4 - gap / 2, 4 + gap / 2)
    blocks = [Block((x + way, y), PAINTS[colour]) for way, colour in zip(ways, pair, strict=True)]
    return reading_of(shoot(paper(sheet("protocol-sit")), *blocks)), [("c2", colour) for colour in pair]


@pytest.mark.parametrize("pair", [("blue", "purple"), ("red", "orange")])
def test_touching_cubes_of_two_colours_are_counted(pair):
    assert_exact(*side_by_side(pair, gap=0.2))


@pytest.mark.parametrize("pair", [("red", "red"), ("black", "black")])
def test_cubes_of_one_colour_are_counted_a_millimetre_apart_and_never_miscounted_when_flush(pair):
    assert_exact(*side_by_side(pair, gap=1.2))
    assert_promises_kept(*side_by_side(pair, gap=0.2))  # They then look like an oblong block.


def grey(flat):
    return replace(
        flat, picture=cv2.cvtColor(cv2.cvtColor(flat.picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    )


def faded(flat):
    return replace(flat, picture=255 - (255 - flat.picture) // 2)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("flaw", [grey, faded])
def test_a_poor_print_is_read(game, flaw):
    blocks, truth = scatter(game, 3)
    assert_exact(reading_of(shoot(flaw(paper(sheet(game))), *blocks)), truth)


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_shrunk_to_fit_is_read(game):
    blocks, truth = scatter(game, 4, side=11)
    shrunk = replace(paper(sheet(game)), size=tuple(0.9 * side for side in sheet(game).layout.size))
    blocks = [replace(block, at=(block.at[0] * 0.9, block.at[1] * 0.9), side=10) for block in blocks]
    assert_exact(reading_of(shoot(shrunk, *blocks)), truth)


def test_white_cubes_and_cubes_in_glare_are_read():
    spots = {"5,5": WHITE, "9,10": WHITE, "3,9": PAINTS["yellow"]}
    blocks = [Block(middle("dr2d", cell), paint) for cell, paint in spots.items()]
    reading = floor(*blocks, Glare(middle("dr2d", "3,9"), 20))
    assert_exact(reading, [("5,5", "other"), ("9,10", "other"), ("3,9", "yellow")])


def test_cubes_off_the_cells_are_ignored():
    x, y = middle("dr2d", "6,1")
    assert_exact(floor(Block((x, y - 14), PAINTS["red"]), Block((-20, 100), PAINTS["blue"])), [])


def test_law_tiles_and_a_dot_on_a_cube_disturb_nothing():
    tiles = []
    for law, cell in enumerate(["2,2", "6,7", "10,4", "4,3", "9,9"]):
        picture = to_pixels(Drawing((13, 13), (group(law_shapes(law % 3), 6.5, 6.5),)), 8)
        x, y = middle("dr2d", cell)
        tiles.append(Flat(picture, (13, 13), (x - 6, y - 7), turn=9 * law - 15))
    x, y = middle("dr2d", "6,7")
    assert_exact(floor(*tiles, Block((x, y), PAINTS["yellow"], dotted=True)), [("6,7", "yellow")])


@pytest.mark.parametrize("off", [0, 1.3])
def test_a_cube_on_a_line_makes_both_cells_unsure(off):
    x, y = middle("dr2d", "5,5")
    assert set(floor(Block((x + 7.5 + off, y), PAINTS["green"])).unsure) == {"5,5", "6,5"}


@pytest.mark.parametrize("bearing", [0, 130, 250])
def test_a_shadow_on_a_blue_conveyor_is_no_cube_underneath(bearing):
    cells = ["9,4", "9,6"]
    blocks = [Block(middle("dr2d", cell), PAINTS["pink"]) for cell in cells]
    (foundry,) = (each for each in sheets("dr2d") if each.name == "dr2d/foundry")
    image = shoot(paper(foundry), *blocks, light=Light(lamp=0.8, bearing=bearing, slope=0.7)) / 255
    image = image * image * (3 - 2 * image)  # as a camera adds contrast, and then colour
    image += 0.2 * (image - image.mean(2, keepdims=True))
    image **= (0.9, 1, 1.15)  # Daylight fills the lamp's shadows.
    reading = reading_of((255 * image.clip(0, 1)).astype(np.uint8))
    assert_exact(reading, [(cell, "pink") for cell in cells])


def test_a_cube_that_the_finder_barely_sees_is_never_passed_over(monkeypatch):
    run = finder.run

    def half_blind(planes, lean):
        nodes = run(planes, lean)
        nodes[finder.FOUND] = nodes[finder.FOUND].clip(max=-3.5)
        return nodes

    image = shoot(paper(sheet("dr2d")), Block(middle("dr2d", "5,5"), PAINTS["black"]))
    pose = locate(image, references())
    monkeypatch.setattr(finder, "run", half_blind)
    assert read(image, pose).unsure == ("5,5",)


@pytest.mark.parametrize(("paint", "colour"), [((205, 135, 84), "orange"), ((215, 180, 125), "other")])
def test_dull_orange_is_told_from_bare_wood(paint, colour):
    assert_exact(floor(Block(middle("dr2d", "5,5"), paint)), [("5,5", colour)])


@pytest.mark.parametrize(("paint", "colour"), [((255, 175, 105), "orange"), ((200, 160, 115), "other")])
def test_orange_and_wood_are_not_confused_where_a_warm_lamp_burns_out_the_red(paint, colour):
    reading = floor(Block(middle("dr2d", "5,5"), paint), light=Light(level=1.3, warmth=0.3))
    assert_promises_kept(reading, [("5,5", colour)])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("sleeve", ["red", "blue", "black", "other"])
def test_a_hand_hides_only_what_it_covers(game, sleeve):
    blocks, truth = scatter(game, sleeve, count=24)
    hand = Hand(
        (80, 70), turn=75, skin=(95, 62, 46) if sleeve == "red" else (228, 180, 150), sleeve=PAINTS[sleeve]
    )
    reading = reading_of(shoot(paper(sheet(game)), *blocks, hand))
    assert reading.hand
    assert 0 < len(reading.unsure) < 0.6 * len(sheet(game).layout.cells)
    assert_promises_kept(reading, truth)


@pytest.mark.parametrize("shade", [(190, 195, 208), (228, 228, 228)])
def test_a_glove_of_the_tiles_own_shade_hides_all_that_it_covers(shade):
    blocks, truth = scatter("dr2d", 1, count=24)
    assert_promises_kept(floor(*blocks, Hand((85, 60), turn=85, skin=shade, sleeve=shade)), truth)


def test_a_slip_of_paper_of_the_tiles_own_shade_hides_all_that_it_covers():
    x, y = middle("dr2d", "4,4")
    slip = Flat(np.full((8, 8, 3), (239, 229, 225), np.uint8), (75, 90), (x - 7, y - 7))
    assert {f"{column},{row}" for column in range(4, 9) for row in range(4, 10)} <= set(floor(slip).unsure)


@pytest.mark.parametrize("depth", [0.5, 0.8, 0.95])
def test_a_shadow_across_the_table_misleads_nobody(depth):
    blocks, truth = scatter("dr2d", depth, count=27)
    assert_promises_kept(floor(*blocks, Shadow((20, 120), 90, depth)), truth)


@pytest.mark.parametrize("bearing", [0, 70, 200])
def test_under_a_bare_bulb_a_black_cube_is_a_cube_and_a_shadow_is_none(bearing):
    spots = {"2,5": "red", "9,9": "red", "5,8": "black", "10,2": "yellow", "6,12": "black"}
    blocks = [Block(middle("dr2d", cell), PAINTS[colour], side=10) for cell, colour in spots.items()]
    assert_exact(floor(*blocks, light=Light(lamp=0.9, bearing=bearing, slope=1)), spots.items())


def test_cells_out_of_the_picture_are_unsure():
    blocks, truth = scatter("protocol-sit", 5, count=30)
    reading = reading_of(shoot(paper(sheet("protocol-sit")), *blocks, aim=(98, 60), distance=260))
    assert "m10" in reading.unsure
    assert "c2" not in reading.unsure
    assert_promises_kept(reading, truth)


@pytest.mark.parametrize(
    "spoil",
    [
        np.zeros_like,
        lambda image: np.full_like(image, 255),
        lambda image: np.full_like(image, 150),
        lambda image: np.random.default_rng(0).integers(0, 256, image.shape, np.uint8),
        lambda image: cv2.blur(image, (45, 45)),
    ],
)
def test_a_kept_pose_promises_nothing_of_a_useless_frame(spoil):
    blocks, _truth = scatter("dr2d", 6)
    image = shoot(paper(sheet("dr2d")), *blocks)
    pose = locate(image, references())
    assert cubes(read(image, pose))
    assert len(read(spoil(image), pose).unsure) == 144
