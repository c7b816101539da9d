import numpy as np
import pytest

from vision.simulate import (
    PAINTS,
    Block,
    Coin,
    Die,
    Flat,
    Glare,
    Glass,
    Hand,
    Light,
    Scene,
    Shadow,
    SimulatedCamera,
    View,
)

ABOVE = View(aim=(0, 0), distance=300, roll=0, tilt=0, pixels=(600, 400), field=90, blur=0)  # 1 px a mm
PAPER = Flat(np.full((8, 8, 3), 255, np.uint8), (500, 360), (-250, -180))
BARE = Scene((PAPER,), ABOVE, Light(noise=0, slope=0))


def shoot(scene, seed=0):
    return SimulatedCamera(seed).shoot(scene)


def test_a_seed_repeats_its_frames_and_no_two_frames_are_alike():
    scene = Scene((PAPER,), ABOVE)
    first, second = SimulatedCamera(4), SimulatedCamera(4)
    frames = [first.shoot(scene), first.shoot(scene)]
    assert all(np.array_equal(frame, second.shoot(scene)) for frame in frames)
    assert not np.array_equal(*frames)


def test_a_stacks_shadow_is_no_darker_than_one_cubes():
    cube = Block((0, 0), (255, 255, 255), side=30)
    one, two = shoot(BARE.plus(cube)), shoot(BARE.plus(cube, Block((0, 0), cube.paint, side=30, lift=30)))
    assert (two[220, 320] == one[220, 320]).all()
    assert (two[220, 320] < shoot(BARE)[220, 320] - 10).all()


def test_a_cube_leans_away_from_the_camera_and_its_shadow_from_the_lamp():
    picture = shoot(BARE.plus(Block((150, 0), PAINTS["red"], side=30)))
    red = np.flatnonzero(picture[200, :, 1] < 80)
    assert red[0] == pytest.approx(300 + 135, abs=1.5)
    assert red[-1] == pytest.approx(300 + 165 * 300 / 270, abs=1.5)
    assert picture[225, 465, 1] < 0.9 * picture[175, 465, 1]


def test_a_knock_moves_everything_together():
    things = (Flat(np.zeros((8, 8, 3), np.uint8), (40, 20), (60, 30)), Coin((-50, 20)))
    turned = shoot(BARE.plus(*things).knocked(turn=180))
    assert turned[160, 220].max() < 60
    assert turned[180, 350, 0] < 120 < turned[220, 250, 0]


@pytest.mark.parametrize("kind", [Die, Coin, Glass, Hand, Shadow, Glare])
def test_each_thing_shows_in_view_and_is_harmless_out_of_it(kind):
    assert np.abs(shoot(BARE.plus(kind((0, 0)))).astype(int) - shoot(BARE)).max() > 20
    assert np.abs(shoot(BARE.plus(kind((2000, 2000)))).astype(int) - shoot(BARE)).max() <= 1
