"""Stacks, things that are no cubes, and paints between two names."""

import pytest

from tests.vision.tables import (
    assert_exact,
    assert_promises_kept,
    cubes,
    floor,
    middle,
    paper,
    references,
    sheet,
    shoot,
)
from vision.locate import locate
from vision.reader import read
from vision.simulate import PAINTS, Block, Coin, Die, Glass, Light

THINGS = {
    "coin": Coin,
    "glass": Glass,
    "die": Die,
    "red die": lambda at: Die(at, PAINTS["red"], side=13),
    "die of a cube's size": lambda at: Die(at, turn=20, side=10),
    "disc of a cube's size": lambda at: Coin(at, PAINTS["green"], radius=5),
    "oblong block": lambda at: Block(at, PAINTS["yellow"], 10, length=2),
    "stick": lambda at: Block(at, PAINTS["black"], 70, side=5, length=4),
}


@pytest.mark.parametrize("thing", THINGS)
def test_what_is_no_cube_is_never_listed_and_leaves_the_far_cells_read(thing):
    reading = floor(THINGS[thing](middle("dr2d", "4,4")), Block(middle("dr2d", "11,11"), PAINTS["blue"]))
    assert cubes(reading) == [("11,11", "blue")]
    assert "4,4" in reading.unsure
    assert "11,11" not in reading.unsure


@pytest.mark.parametrize("upper", ["green", "blue", "black", "red"])
@pytest.mark.parametrize("cell", ["1,1", "11,10"])
def test_a_cube_on_another_makes_its_cell_unsure_and_is_called_a_stack(upper, cell):
    x, y = middle("dr2d", cell)
    reading = floor(Block((x, y), PAINTS["red"]), Block((x + 0.5, y), PAINTS[upper], 15, lift=8))
    assert cell in reading.unsure
    assert reading.stacks == (cell,)
    assert_promises_kept(reading, [])


@pytest.mark.parametrize("bearing", [20, 225])
def test_a_stack_straight_under_the_camera_is_known_by_its_shadow(bearing):
    singles = [(cell, "red") for cell in ("2,2", "10,3", "3,10", "10,10", "6,2", "2,6")]
    blocks = [Block(middle("dr2d", cell), PAINTS["red"]) for cell, _colour in singles]
    at = middle("dr2d", "6,6")
    stack = Block(at, PAINTS["red"]), Block(at, PAINTS["red"], lift=8)
    reading = floor(*blocks, *stack, aim=at, tilt=0, distance=340, light=Light(bearing=bearing))
    assert reading.stacks == ("6,6",)
    assert set(reading.unsure) <= {"6,6", "5,6"}  # So long a shadow may bring a question where it falls.
    assert_promises_kept(reading, singles)


@pytest.mark.parametrize("lower", ["black", "yellow", "green"])
def test_a_stack_under_the_camera_in_shadowless_light_is_known_by_a_sliver_and_its_width(lower):
    singles = [(cell, "orange") for cell in ("3,3", "9,4", "4,9", "9,9", "6,2", "2,6")]
    blocks = [Block(middle("dr2d", cell), PAINTS["orange"], 13 * n) for n, (cell, _) in enumerate(singles)]
    x, y = at = middle("dr2d", "6,6")
    stack = Block((x + 0.4, y), PAINTS[lower], 12), Block(at, PAINTS["orange"], lift=8)
    reading = floor(*blocks, *stack, aim=at, tilt=0, pixels=(1640, 1232), light=Light(lamp=0))
    assert reading.unsure == ("6,6",)
    assert_promises_kept(reading, singles)


def test_a_blue_violet_is_unsure_by_name_and_plain_among_the_colours_in_play():
    paints = {"3,3": (15, 88, 160), "9,9": (66, 74, 145)}
    image = shoot(
        paper(sheet("dr2d")), *(Block(middle("dr2d", cell), paint) for cell, paint in paints.items())
    )
    pose = locate(image, references())
    named = read(image, pose)
    assert named.unsure == named.borderline == ("9,9",)
    assert_exact(read(image, pose, colours=["blue", "purple"]), [("3,3", "blue"), ("9,9", "purple")])
