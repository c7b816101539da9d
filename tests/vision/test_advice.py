import math
from typing import get_args

import cv2
import numpy as np
import pytest

from companion.camera.words import ADVICE
from tests.camera import scenes
from vision.advice import advise, out_of_focus
from vision.advice_kinds import Problem
from vision.locate import locate
from vision.reading import Sighting, Trouble
from vision.simulate import Glare, Scene, Shadow, SimulatedCamera


def aim_at(scene, cards=False):
    return advise(SimulatedCamera(1).shoot(scene), [] if cards else [scenes.reference()], cards)


def problems(scene, cards=False):
    return [advice.problem for advice in aim_at(scene, cards).advice]


def pixel_of(place):
    pose = locate(SimulatedCamera().shoot(scenes.scene()), [scenes.reference()])
    return pose.to_picture(np.array([place]))[0]


def test_each_problem_has_words():
    assert set(ADVICE) == set(get_args(Problem))


@pytest.mark.parametrize("problem", scenes.faulty_views())
def test_each_problem_is_named_first(problem):
    assert problems(scenes.faulty_views()[problem])[0] == problem


def test_an_unsure_cell_is_ringed():
    (advice,) = aim_at(scenes.faulty_views()["unsure"]).advice
    spot = pixel_of(scenes.on_a_line())
    assert advice.marks
    assert all(math.dist((x, y), spot) < radius < 120 for x, y, radius in advice.marks)


def test_a_camera_without_colour_is_told_so():
    image = SimulatedCamera(1).shoot(scenes.scene())[..., [1, 1, 1]].copy()
    assert [advice.problem for advice in advise(image, [scenes.reference()]).advice] == ["black and white"]


@pytest.mark.parametrize("trouble", get_args(Trouble))
def test_the_view_is_never_good_while_the_game_is_in_trouble(trouble):
    image = SimulatedCamera(1).shoot(scenes.scene())
    assert advise(image, [scenes.reference()], seen=Sighting(trouble=trouble)).advice


@pytest.mark.parametrize(
    "scene",
    [
        lambda: scenes.scene(),
        lambda: scenes.scene(roll=268, tilt=25, distance=340),
        lambda: scenes.scene(pixels=(1280, 720), distance=380),
        lambda: scenes.lit(scenes.scene(), level=0.25, warmth=0.25, lamp=0.7, noise=4),
        lambda: scenes.lit(scenes.scene(), level=1),
    ],
)
def test_a_usable_view_gets_an_outline_and_no_advice(scene):
    aim = aim_at(scene())
    assert (aim.sheet, len(aim.outline), aim.advice) == (scenes.sheet().name, 4, ())


@pytest.mark.parametrize(
    ("thing", "problem"), [(Glare((70, 60), 22), "glare"), (Shadow((70, 60), 45, 0.97), "too dark")]
)
def test_a_local_problem_is_marked_where_it_is(thing, problem):
    advice = aim_at(scenes.scene().plus(thing)).advice[0]
    x, y, radius = advice.marks[0]
    assert advice.problem == problem
    assert math.dist((x, y), pixel_of(thing.at)) < radius < 220


def test_the_corners_that_are_out_of_view_are_marked_at_the_edge_of_the_picture():
    (advice,) = aim_at(scenes.faulty_views()["corner out of view"]).advice
    assert {y for _x, y, _radius in advice.marks} == {0}


@pytest.mark.parametrize(
    ("scene", "problem"),
    [
        (lambda: scenes.scene(distance=1500), "too far"),
        (lambda: scenes.scene(blur=8), "out of focus"),
        (lambda: scenes.lit(scenes.scene(), level=0.002), "too dark"),
        (lambda: scenes.scene(distance=150, aim=(30, 40)), "too close"),
    ],
)
def test_the_cause_is_named_even_when_it_hides_the_sheet(scene, problem):
    assert problems(scene())[0] == problem


def test_cards_need_no_sheet_but_they_need_light():
    assert problems(Scene(), cards=True) == []
    assert problems(scenes.lit(Scene(), level=0.01), cards=True) == ["too dark"]


def test_one_glint_does_not_make_a_sharp_picture_of_a_dull_board_blurred():
    squares = (np.indices((450, 600)) // 50).sum(0) % 2
    picture = np.dstack([(30 + 60 * squares).astype(np.uint8)] * 3)
    picture[220:222, 320:322] = 255
    assert not out_of_focus(picture)
    assert out_of_focus(cv2.GaussianBlur(picture, (0, 0), 4))
