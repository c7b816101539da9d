"""Finds square markers, quickly."""

from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Image, Points, medians
from vision.pyramid import Pyramid
from vision.sheet import DICTIONARY

_QUICK, _THOROUGH = 1000, 2100  # the most pixels on the longer side
_INK, _PAPER = 95, 190  # grey levels in even light


def find_markers(image: Image, dictionary: str = DICTIONARY) -> dict[int, Points]:
    """Each marker's corners in pixels, clockwise from its top left."""
    return dict(all_markers(image, dictionary))


def all_markers(
    image: Image | Pyramid,
    dictionary: str = DICTIONARY,
    thorough: bool = False,
    mirrored: bool = False,
    likely: frozenset[int] = frozenset(),
) -> list[tuple[int, Points]]:
    """Repeated ids included. A thorough search also finds small, faint and shaded markers.

    The `likely` ids are tried first, which saves time.
    """
    picture, halvings = Pyramid.of(image), 0
    most, least = (_THOROUGH, 64) if thorough else (_QUICK, 800)
    while max(picture.size) >> halvings > most and min(picture.size) >> halvings > least:
        halvings += 1
    grey, factor = picture.grey(halvings), 2**halvings
    if min(grey.shape) < 32:
        return []
    grey = cv2.flip(grey, 1) if mirrored else grey
    detector, ids = _detector(dictionary, thorough, likely)
    corners, rows, _ = detector.detectMarkers(grey if thorough else _ink_only(grey))
    if rows is None:
        return []
    pixels = np.array(corners).reshape(-1, 4, 2) + 0.5
    if mirrored:
        pixels[..., 0] = grey.shape[1] - pixels[..., 0]
    return list(zip((ids[int(row)] for row in rows.ravel()), pixels * factor - 0.5, strict=True))


def dictionary_named(name: str) -> str | None:
    """OpenCV's spelling of a dictionary's name, if it has one of that name."""
    known = (known for known in dir(cv2.aruco) if known.startswith("DICT_"))
    return next((spelling for spelling in known if spelling.upper() == name.strip().upper()), None)


def _ink_only(grey: Image) -> Image:
    """Whitens tinted cells and blackens the table, so that the detector has few squares to try."""
    white = cv2.blur(cv2.dilate(np.ascontiguousarray(grey[::6, ::6]), np.ones((7, 7), np.uint8)), (3, 3))
    some = white[::3, ::3]
    white = np.maximum(white, max(1, int(medians(some[some >= some.mean()]) * 0.5)))
    levelled = cv2.divide(grey, cv2.resize(white, grey.shape[::-1]), scale=255)
    gain = 255 / (_PAPER - _INK)
    return cv2.addWeighted(levelled, gain, levelled, 0, -gain * _INK, levelled)


@lru_cache(maxsize=16)
def _detector(
    dictionary: str, thorough: bool, likely: frozenset[int]
) -> tuple[cv2.aruco.ArucoDetector, list[int]]:
    """With the id of each row of its dictionary."""
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 23 if thorough else 15
    settings.adaptiveThreshConstant = 7 if thorough else 40
    settings.perspectiveRemovePixelPerCell = 6
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.3
    settings.polygonalApproxAccuracyRate = 0.05
    settings.minMarkerPerimeterRate = 0.03 if thorough else 0.07
    settings.maxMarkerPerimeterRate = 4 if thorough else 1
    codes = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, dictionary))
    ids = sorted(range(len(codes.bytesList)), key=lambda n: n not in likely)
    in_order = cv2.aruco.Dictionary(codes.bytesList[ids], codes.markerSize, codes.maxCorrectionBits)
    return cv2.aruco.ArucoDetector(in_order, settings), ids
