"""Divides out the room's light, and works out how this printer and this camera render the artwork."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image, Points, medians
from vision.network import WHITE
from vision.reference import Field

_AS_DRAWN = np.eye(3, 4)
_STIFFNESS = np.diag([1e-6, 0.3, 0.3, 1, 1, 1])  # against light that slopes or curves
_STEADY = 0.02 * np.eye(4)  # the pull towards the inks as they were drawn
_GRID = 16
_USUAL_WHITE = 225  # out of 255, as a camera left to itself shows white paper
# Artwork this light, from the first figure to the second, says more and more about what white looks like.
_TELLS_BRIGHTNESS, _TELLS_TINT = (0.15, 0.45), (0.25, 0.55)
_TOLERANCES = (0.3, 0.18, 0.1, 0.08)  # of paper's brightness: further off is a cube, a shadow or a hand


@dataclass(frozen=True)
class Levelled:
    planes: Image  # the picture's blue, green and red in even white light, then the empty sheet's
    expected: Image  # the empty sheet again, with its colours last
    paper: float  # how bright blank paper was in the picture, out of 255
    agreement: float  # the share of the sheet that looks as expected
    gains: Floats  # by which each colour of the picture was multiplied, on a coarse grid over the field

    def gains_at(self, pixels: Points) -> Floats:
        columns, rows = (pixels / self.planes.shape[:0:-1] * _GRID).astype(int).clip(0, _GRID - 1).T
        return np.asarray(self.gains[:, rows, columns].T)


def level(flat: Image, field: Field) -> Levelled:
    """The picture is taken to be smooth light times inks, and the inks a linear mix of the artwork's."""
    rows, columns = field.patches  # Each is a column of what follows.
    seen = np.ascontiguousarray(flat[rows, columns].T) + 1.0
    drawn, terms = field.patch_colours, _terms(columns / field.shape[1], rows / field.shape[0])
    inks = _AS_DRAWN * 0.9 + (0, 0, 0, 0.1)
    ratios = np.log(seen / (inks @ drawn))
    brightness = ratios.sum(0)
    low, high = np.sort(brightness)[[len(brightness) // 2, len(brightness) * 85 // 100]]
    shape = np.zeros((3, len(terms)))
    shape[:, 0] = medians(ratios[:, (brightness >= low) & (brightness <= high)])
    evened = seen / np.exp(shape[:, :1])
    for tolerance in _TOLERANCES:
        printed = np.maximum(inks @ drawn, 0.05)
        misses = ((evened - printed) ** 2).sum(0) / 3
        weights = np.maximum(1 - misses / tolerance**2, 0) ** 2 + 1e-6
        weighted = terms * (weights * printed[1] ** 2)
        shape = np.linalg.solve(weighted @ terms.T + _STIFFNESS, weighted @ np.log(seen / printed).T).T
        weighted, evened = drawn * weights, seen / np.exp(shape @ terms)
        inks = np.linalg.solve(weighted @ drawn.T + _STEADY, weighted @ evened.T + _STEADY[:, :3]).T
        white = inks.sum(1, keepdims=True).clip(0.5, 2)
        inks /= white
        evened /= white
        shape[:, :1] += np.log(white)
    white = _believed_white(shape[:, 0], drawn[:3].compress(weights > 0.1, 1))
    inks *= np.exp(shape[:, 0] - white)[:, None]
    paper, shape[:, 0] = np.exp(white), white
    light = np.exp(shape @ _ON_THE_GRID).reshape(3, _GRID, _GRID).clip(1)
    gains, planes = (WHITE / light).astype(np.float32), np.empty((6, *field.shape), np.uint8)
    for plane, channel, gain in zip(planes, cv2.split(flat), gains, strict=False):
        cv2.convertScaleAbs(channel * cv2.resize(gain, field.shape[::-1]), plane)
    expected = cv2.transform(field.artwork, inks * WHITE / (255, 255, 255, 1))
    cv2.split(expected, list(planes[3:]))
    return Levelled(planes, expected, float(paper[1]), float((weights > 0.1).mean()), gains)


def _believed_white(fitted: Floats, artwork: Floats) -> Floats:
    """As logarithms. Dark or strongly coloured artwork says little of white, so the camera is believed."""
    if not artwork.size:
        return fitted
    brightest, palest = np.sort([artwork.max(0), artwork.min(0)])[:, artwork.shape[1] * 9 // 10]
    brightness, tint = fitted.mean(), fitted - fitted.mean()
    trust = np.interp(brightest, _TELLS_BRIGHTNESS, (0, 1))
    brightness = trust * brightness + (1 - trust) * np.log(_USUAL_WHITE)
    return np.asarray(brightness + tint * np.interp(palest, _TELLS_TINT, (0, 1)))


def _terms(x: Floats, y: Floats) -> Floats:
    x, y = 2 * x - 1, 2 * y - 1
    return np.array([np.ones_like(x), x, y, x * x, x * y, y * y])


_ON_THE_GRID = _terms(*(np.indices((_GRID, _GRID))[::-1].reshape(2, -1) + 0.5) / _GRID)
