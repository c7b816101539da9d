"""Photographs that a phone has mirrored or drained of colour."""

import cv2
import numpy as np
import pytest

from tests.games.hacker.pictures import seeded
from tests.vision import boards
from tests.vision.tables import GAMES, assert_exact, paper, reading_of, references, scatter, sheet, shoot
from vision.locate import NotLocated, locate
from vision.markers import all_markers
from vision.reading import Cards
from vision.sheet import DICTIONARY, FIRST_SHEET_MARKER
from vision.simulate import PAINTS, Block, Light
from vision.watch import sight


def as_jpeg(image):
    return cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 75])[1], cv2.IMREAD_COLOR)


def drained(image, tone=(1, 1, 1)):
    return np.uint8(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)[..., None] * np.array(tone))


@pytest.mark.parametrize(("game", "axis"), list(zip(GAMES, (0, 1), strict=True)))
def test_a_mirrored_sheet_is_read(game, axis):
    blocks, truth = scatter(game, 1)
    assert_exact(reading_of(cv2.flip(shoot(paper(sheet(game)), *blocks, tilt=25, distance=350), axis)), truth)


def test_mirrored_cards_are_read():
    picture, markers = seeded(1)
    assert sight(cv2.flip(picture, 1), [], cards=True)[0].cards == Cards(markers)


def test_no_card_is_another_card_in_a_mirror():
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))
    for number in range(FIRST_SHEET_MARKER):
        marker = np.pad(dictionary.generateImageMarker(number, 70)[:, ::-1], 30, constant_values=255)
        found = {n for n, _ in all_markers(np.dstack([marker] * 3), thorough=True) if n < FIRST_SHEET_MARKER}
        assert found <= {number}


@pytest.mark.parametrize("tone", [(1, 1, 1), (0.65, 0.85, 1)], ids=["grey", "sepia"])
@pytest.mark.parametrize("game", GAMES)
def test_a_black_and_white_photograph_is_refused_as_such(game, tone):
    image = as_jpeg(drained(shoot(paper(sheet(game)), *scatter(game, 1)[0]), tone))
    with pytest.raises(NotLocated) as caught:
        locate(image, references())
    assert caught.value.reason == "black and white"


@pytest.mark.parametrize("warmth", [0.02, 0.3])
def test_a_grey_board_that_fills_a_colour_photograph_is_not_refused(warmth):
    grey = drained(boards.map_of(1))
    blocks = Block((90, 90), PAINTS["black"]), Block((150, 90), (240, 240, 240))
    image, reference = (
        boards.shoot(grey, *blocks, distance=170, light=Light(warmth=warmth)),
        boards.reference(grey),
    )
    assert locate(as_jpeg(image), [reference]).reference is reference
    with pytest.raises(NotLocated) as caught:
        locate(drained(image), [reference])
    assert caught.value.reason == "black and white"
