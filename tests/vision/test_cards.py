from random import Random

import cv2
import numpy as np
import pytest

from tests.games.hacker.pictures import FACE_DOWN, Laid, photograph, scatter, seeded
from tests.support.shared import shared_file
from vision.cards import read_cards
from vision.reading import Cards
from vision.simulate import Coin, Hand


@pytest.mark.parametrize("seed", range(8))
def test_up_to_twenty_bills_are_counted_at_any_angle(seed):
    picture, markers = seeded(seed)
    assert read_cards(picture) == Cards(markers)


@pytest.mark.parametrize("seed", range(8))
def test_a_bill_under_another_is_asked_about(seed):
    picture, markers = seeded(seed, covered=True)
    cards = read_cards(picture)
    assert cards.ids == markers and cards.unreadable


@pytest.mark.parametrize(
    ("laid", "extras"),
    [
        (Laid(3, (90, 100), 0), [Coin((90, 108))]),
        (Laid(3, (90, 100), 0), [Hand((90, 100))]),
        (Laid(FACE_DOWN, (90, 100), 33), []),
    ],
    ids=["coin", "hand", "face down"],
)
@pytest.mark.parametrize("others", [(), (Laid(20, (150, 60), 70),)], ids=["alone", "beside another"])
def test_any_bill_that_cannot_be_read_is_asked_about(laid, extras, others):
    cards = read_cards(photograph([laid, *others], Random(1), extras))
    assert cards.ids == tuple(other.marker for other in others) and cards.unreadable


def test_a_picture_too_blurred_to_count_is_asked_about():
    rng = Random(2)
    cards = read_cards(photograph(scatter(6, rng), rng, blur=3.2))
    assert len(cards.ids) == 6 or cards.unreadable


def test_a_phones_large_photograph_reads_too():
    picture, markers = seeded(1)
    assert read_cards(cv2.resize(picture, (4032, 3024))) == Cards(markers)


@pytest.mark.parametrize("size", [(1, 1), (64, 64), (70, 9000), (480, 640)])
def test_a_blank_picture_holds_no_cards(size):
    assert read_cards(np.full((*size, 3), 128, np.uint8)) == Cards()


@pytest.mark.parametrize("name", ["tools/assets/wood_table_worn.jpg", "photos/hands.jpg"])
def test_real_wood_and_clutter_are_not_taken_for_bills(name):
    assert read_cards(cv2.imread(str(shared_file(name)))) == Cards()
