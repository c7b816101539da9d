import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, features

from companion.base.errors import BadInput
from companion.base.languages import Speaker
from companion.box.card import card_pdf
from companion.box.wifi import Network
from companion.printing.drawing import POINT, Drawing, Label
from companion.printing.lettering import FONTS
from companion.printing.pdf import page_pixels, to_pdf, to_pixels

SHAPED = [
    "שלום (עולם) 12",
    "مصنع الروبوتات 3",
    "Wi-Fi بيت أحمد (5G)",
    "می\u200cخواهم ۱۲.۵",
    "مُحَمَّد",
    "Zoe\u0301",
    "Ana (مُحَمَّد) 12",
    "Ana שלום עולם",
]


def inked(grey):
    x, y, width, height = cv2.boundingRect((grey < 128).astype(np.uint8))
    return cv2.resize(grey[y : y + height, x : x + width], (160, 16), interpolation=cv2.INTER_AREA)


@pytest.mark.skipif(not features.check("raqm"), reason="This Pillow cannot shape words to compare with.")
@pytest.mark.parametrize("name", SHAPED)
def test_joined_and_right_to_left_names_look_as_another_typesetter_sets_them(name):
    ours = page_pixels(to_pdf([Drawing((150, 25), (Label(5, 15, name, 10 / POINT),))]), 1, 8)[..., 1]
    theirs = Image.new("L", (1200, 200), 255)
    ImageDraw.Draw(theirs).text((40, 40), name, 0, ImageFont.truetype(FONTS / "DejaVuSans.ttf", 80))
    assert np.corrcoef(inked(ours).ravel(), inked(np.array(theirs)).ravel())[0, 1] > 0.9


@pytest.mark.parametrize(
    ("name", "lacking"),
    [("工場 2", "工場"), ("कार", "कार"), ("한국", "한국"), ("ok 🎲", "🎲"), ("ٹیبل ہے", "ہے")],
)
def test_a_network_whose_name_would_be_boxes_is_refused(name, lacking):
    with pytest.raises(BadInput) as refused:
        card_pdf(Network(name, "abcd-efgh"), Speaker())
    assert f"“{name}” cannot be printed" in str(refused.value.reason)
    assert lacking in refused.value.reason.values["letters"]


def test_the_camera_can_still_draw_a_board_that_was_printed_with_boxes():
    assert to_pixels(Drawing((40, 20), (Label(5, 10, "A 工場"),)), 4).min() < 128
