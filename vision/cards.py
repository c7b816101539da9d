"""Finds the marked cards in a picture, and notices those whose marker is covered."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards_border import (
    PIXELS_PER_MM,
    Floats,
    Junctions,
    Rows,
    count_borders,
    find_junctions,
    find_rows,
    fit_border,
)
from vision.cards_face import MARKER_SIDE
from vision.reading import Cards
from vision.sheet import FIRST_SHEET_MARKER

_LONGEST_SIDE = 2400
_SMALLEST_PICTURE = 64
_LIKELY_VIEWS = (220, 330, 480)  # millimetres across the picture, when no marker gives the scale
_USUAL_CONTRAST, _ENOUGH_CONTRAST = 0.33, 0.125
_ENOUGH_BORDER = 12  # junctions of the 76 that a card has


def read_cards(image: NDArray[np.uint8]) -> Cards:
    """The cards in a BGR picture. `unreadable` errs on the high side, and is 0 only if all is explained."""
    if min(image.shape[:2]) < _SMALLEST_PICTURE:
        return Cards()
    grey = np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8)
    grey = _scaled(grey, min(1, _LONGEST_SIDE / max(grey.shape)))
    markers = _find_markers(grey)
    cards = [corners for number, corners in markers if number < FIRST_SHEET_MARKER]
    others = [corners for number, corners in markers if number >= FIRST_SHEET_MARKER]
    if not cards:
        scales = (view * PIXELS_PER_MM / max(grey.shape) for view in _LIKELY_VIEWS)
        trials = [_unexplained(grey, scale, [], others)[0] for scale in scales]
        return Cards(unreadable=count_borders(max(trials, key=lambda rows: len(rows.places))))
    side = np.median([np.sqrt(cv2.contourArea(corners)) for corners in cards])
    scale = min(float(PIXELS_PER_MM * MARKER_SIDE / side), _LONGEST_SIDE / max(grey.shape))
    ids = sorted(number for number, _corners in markers if number < FIRST_SHEET_MARKER)
    rows, sharp = _unexplained(grey, scale, cards, others)
    # In a picture too blurred to show any border, a covered card would pass unnoticed.
    return Cards(tuple(ids), max(count_borders(rows), int(not sharp)))


def _scaled(grey: NDArray[np.uint8], scale: float) -> NDArray[np.uint8]:
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(grey, size, interpolation=method), np.uint8)


@cache
def _detector() -> cv2.aruco.ArucoDetector:
    parameters = cv2.aruco.DetectorParameters()
    parameters.adaptiveThreshWinSizeMin = 13
    parameters.adaptiveThreshWinSizeMax = 43
    parameters.adaptiveThreshWinSizeStep = 30
    parameters.minMarkerPerimeterRate = 0.04
    parameters.perspectiveRemovePixelPerCell = 6
    parameters.perspectiveRemoveIgnoredMarginPerCell = 0.3
    # The default takes the marker's white surround for the same outline, and drops the marker.
    parameters.minMarkerDistanceRate = 0.05
    return cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000), parameters)


def _find_markers(grey: NDArray[np.uint8]) -> list[tuple[int, Floats]]:
    outlines, ids, _rejected = _detector().detectMarkers(grey)
    found: list[tuple[int, Floats]] = []
    for number, outline in zip(np.ravel(ids) if len(outlines) else (), outlines, strict=True):
        corners = np.asarray(outline, np.float32).reshape(4, 2)
        if not any(_inside(earlier, corners.mean(axis=0)) for _number, earlier in found):
            found.append((int(number), corners))
    return found


def _inside(outline: Floats, point: Floats) -> bool:
    return cv2.pointPolygonTest(outline, (float(point[0]), float(point[1])), False) >= 0


def _unexplained(
    grey: NDArray[np.uint8], scale: float, cards: list[Floats], others: list[Floats]
) -> tuple[Rows, bool]:
    """The bits of border that belong to no marker, and whether the markers' own borders show clearly."""
    points, waves = find_junctions(_scaled(grey, scale))
    explained = np.zeros(len(points), bool)
    clearest = 0
    for corners in cards:
        own, matched = fit_border(((corners + 0.5) * scale - 0.5).astype(np.float32), points)
        explained |= own
        clearest = max(clearest, matched)
    # The cards that were read show how much contrast the print has in this picture.
    contrast = float(np.median(np.abs(waves[explained]))) if explained.any() else _USUAL_CONTRAST
    for corners in others:
        explained |= np.array([_inside(corners * scale, point) for point in points], bool)
    left = ~explained & (np.abs(waves) > 0.45 * contrast)
    rows = find_rows(Junctions(points[left], waves[left]), shortest=4 if cards else 6)
    return rows, clearest >= _ENOUGH_BORDER and contrast >= _ENOUGH_CONTRAST
