"""The shipped weigher, on the signs of a row of cubes that is seen from above."""

import numpy as np
import pytest

from vision import network
from vision.closeup import CUBE, FOOT, OUTPUTS, PAINT, STACK, TOP, WIDTH
from vision.stack_signs import SIGNS, signs
from vision.viewpoint import Viewpoint

ABOVE = Viewpoint(np.zeros(2), 330)


def signs_of(widths, single=None, measured=True):
    rows, ones = np.zeros((len(widths), OUTPUTS)), np.ones(len(widths))
    rows[:, TOP.start] = 15 * np.arange(len(widths))
    rows[:, FOOT] = rows[:, TOP] - 10 * ABOVE.lean(rows[:, TOP])
    rows[:, CUBE], rows[:, STACK], rows[:, WIDTH], rows[:, PAINT] = 0.8, 0.2, widths, (190, 40, 45)
    edges = np.column_stack([widths, 0.004 * ones, -ones]) * measured
    return signs(rows, edges, [0.25 * ones, ones, ones], ones > 0 if single is None else single, ABOVE)


def logit(row, by_the_stack_network=0):
    return network.run("weigher", {"signs": np.append(row, by_the_stack_network)[None, :, None, None]}).item()


def test_a_top_that_is_wider_than_the_others_weighs_for_a_stack():
    assert logit(signs_of([10.3] + [10] * 7)[0]) > logit(signs_of([10] * 8)[0]) + 1


def test_the_stack_networks_answer_counts():
    row = signs_of([10] * 8)[0]
    assert logit(row, 3) > logit(row, -3) + 1


@pytest.mark.parametrize("measured", [True, False])
@pytest.mark.parametrize("single", [True, False])
def test_a_cube_with_none_to_compare_with_has_all_its_signs(single, measured):
    alone = signs_of([10], np.array([single]), measured)
    assert alone.shape == (1, SIGNS)
    assert np.isfinite(alone).all()
