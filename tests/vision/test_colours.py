import numpy as np
import pytest

from vision.colours import in_doubt, weighed
from vision.reading import COLOURS

CRIMSON, CORAL_PINK, ROSY_WHITE = (130, 45, 58), (180, 80, 92), (176, 160, 177)


def named(paint, **guess):
    """The colour that a cube is given, or None if it is in doubt."""
    paints = np.array([paint], float)
    chances = weighed(np.log([[guess.get(colour, 1e-9) for colour in COLOURS]]), paints)
    return None if in_doubt(chances, paints, burnt=False)[0] else COLOURS[chances.argmax()]


@pytest.mark.parametrize(
    ("paint", "rivals", "colour"),
    [
        (CRIMSON, ("red", "pink"), "red"),
        (CORAL_PINK, ("red", "pink"), "pink"),
        (ROSY_WHITE, ("other", "pink"), "other"),
    ],
)
def test_the_paint_tips_a_close_call(paint, rivals, colour):
    assert named(paint, **dict.fromkeys(rivals, 0.5)) == colour


def test_a_pink_cube_in_shadow_is_at_worst_in_doubt():
    assert named(CRIMSON, pink=0.999, red=0.001) == "pink"
    assert named(CRIMSON, pink=0.9, red=0.1) is None


def test_a_pale_name_needs_more_proof_than_a_deep_one():
    grey = (75, 75, 72)
    assert named(grey, black=0.85, other=0.15) == "black"
    assert named(grey, black=0.15, other=0.85) is None
