"""Drawing in millimetres on a small square of table."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from training.boards import PER_MM

SIZE = 224
SPAN = SIZE / PER_MM
_AXIS = np.float32((np.arange(SIZE) + 0.5) / PER_MM)


def fill(image: np.ndarray, points: np.ndarray, colour: ArrayLike) -> None:
    """The convex hull of `points`."""
    hull = cv2.convexHull(np.int32((points * PER_MM - 0.5) * 16))
    cv2.fillConvexPoly(image, hull, np.atleast_1d(colour).tolist(), cv2.LINE_8, 4)


def blur(image: np.ndarray, mm: float) -> np.ndarray:
    if mm < 1.5:
        return cv2.GaussianBlur(np.float32(image), (0, 0), mm * PER_MM)
    small = np.float32(cv2.resize(image, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA))
    return cv2.resize(cv2.GaussianBlur(small, (0, 0), mm * PER_MM / 4), (SIZE, SIZE))


def smooth_noise(across: int, rng: Generator) -> np.ndarray:
    coarse = rng.standard_normal((across, across), np.float32)
    return cv2.resize(coarse, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC)


def distance_from(centre: np.ndarray) -> np.ndarray:
    return np.hypot(_AXIS[None] - np.float32(centre[0]), _AXIS[:, None] - np.float32(centre[1]))


def spot(centre: np.ndarray, radius: float) -> np.ndarray:
    return np.exp(-((distance_from(centre) / np.float32(radius)) ** 2))
