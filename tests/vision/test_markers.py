import cv2
import numpy as np
import pytest

from vision.markers import all_markers
from vision.sheet import DICTIONARY


@pytest.mark.parametrize("side", [56, 140])
@pytest.mark.parametrize("thorough", [False, True])
def test_a_marker_is_found_whatever_its_pattern_and_whether_or_not_it_is_likely(side, thorough):
    codes = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))
    likely = frozenset(range(500, 700))
    for first in range(100, 1000, 60):
        ids = range(first, first + 60, 5)
        page = np.full((600, 800), 255, np.uint8)
        for place, number in enumerate(ids):
            top, left = 30 + place // 4 * 190, 30 + place % 4 * 190
            page[top : top + side, left : left + side] = cv2.aruco.generateImageMarker(codes, number, side)
        picture = np.dstack([cv2.GaussianBlur(page, (0, 0), 0.8)] * 3)
        assert sorted(n for n, _ in all_markers(picture, thorough=thorough, likely=likely)) == list(ids)
