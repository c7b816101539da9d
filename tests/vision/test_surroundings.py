"""Shadows drawn straight onto a levelled sheet, whose cubes' places are given."""

import cv2
import numpy as np

from vision.candidates import Candidates
from vision.cutter import cut_out
from vision.finder import PER_MM
from vision.surroundings import UNSHADED, in_usual, surroundings

FEET = np.array([(40 + 60 * x, 40 + 60 * y) for x in range(3) for y in range(2)], float)
SIDE = 8


def usual_light(throws, sides_away):
    """The usual cube's light at some sides to the right of its foot, where each throws its shadow."""
    planes, count = np.full((6, 200, 260), 200, np.uint8), len(throws)
    for foot, throw in zip(FEET, throws, strict=False):
        ends = (np.array([foot, foot + np.array([throw * SIDE, 0])]) * PER_MM).astype(int).tolist()
        for plane in planes[:3]:
            cv2.line(plane, *ends, (140,), 10)
    found = Candidates(FEET[:count], 0 * FEET, np.full(count, SIDE), np.ones(count), np.zeros(count))
    usual = surroundings(planes, np.zeros(2), found, np.zeros((count, 2))).usual
    frame = np.array([[(1, 0, sides_away * SIDE), (0, 1, 0)]], float)
    return cut_out([usual], in_usual(frame, np.zeros((1, 2)), np.full(1, SIDE)), 1)[0, 0, 0, 1] / UNSHADED


def test_the_usual_cube_has_the_shadow_of_most_and_not_that_of_the_stacks():
    throws = [2.4, 1.2, 1.2, 2.4, 1.2]
    assert usual_light(throws, 1) < 0.8
    assert usual_light(throws, 2.3) == usual_light(throws, -1) == 1


def test_two_cubes_are_too_few_to_say_what_is_usual():
    assert usual_light([1.2, 1.2], 1) == 1
