import pytest

from training.paints import names_of
from vision.reading import COLOURS


@pytest.mark.parametrize(("paint", "black"), [((56, 46, 57), 1), ((52, 33, 47), 1), ((54, 42, 65), 0.5)])
def test_a_black_with_a_violet_tinge_is_taught_as_black_and_an_aubergine_as_either(paint, black):
    assert names_of(paint)[COLOURS.index("black")] == pytest.approx(black, abs=0.1)
