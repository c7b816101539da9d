"""Divides out the room's light, and works out how this printer and this camera render the artwork."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image, Points
from vision.network import WHITE
from vision.reference import Field

_AS_DRAWN = np.vstack([np.eye(3), np.zeros(3)])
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
    rows, columns = field.patches
    seen = flat[rows, columns] + 1.0
    drawn = np.column_stack([field.artwork[rows, columns] / 255, np.ones(len(rows))])
    terms = _terms(columns / field.shape[1], rows / field.shape[0])
    inks = _AS_DRAWN * 0.9 + np.array([0, 0, 0, 0.1])[:, None]
    ratios = np.log(seen / (drawn @ inks))
    brightness = ratios.sum(1)
    low, high = np.sort(brightness)[[len(brightness) // 2, len(brightness) * 85 // 100]]
    shape = np.zeros((terms.shape[1], 3))
    shape[0] = np.median(ratios[(brightness >= low) & (brightness <= high)], axis=0)
    stiffness = np.diag([1e-6, 0.3, 0.3, 1, 1, 1])
    for tolerance in _TOLERANCES:
        printed = np.maximum(drawn @ inks, 0.05)
        misses = ((seen / np.exp(terms @ shape) - printed) ** 2).mean(1)
        weights = (np.maximum(1 - misses / tolerance**2, 0) ** 2 + 1e-6)[:, None]
        weighted = terms * weights * printed[:, 1:2] ** 2
        shape = np.linalg.solve(weighted.T @ terms + stiffness, weighted.T @ np.log(seen / printed))
        weighted = drawn * weights
        evened = seen / np.exp(terms @ shape)
        inks = np.linalg.solve(weighted.T @ drawn + 0.02 * np.eye(4), weighted.T @ evened + 0.02 * _AS_DRAWN)
        white = inks.sum(0).clip(0.5, 2)
        inks /= white
        shape[0] += np.log(white)
    white = _believed_white(shape[0], drawn[weights[:, 0] > 0.1, :3])
    inks *= np.exp(shape[0] - white)
    paper, shape[0] = np.exp(white), white
    light = np.exp(shape.T @ _ON_THE_GRID.T).reshape(3, _GRID, _GRID).clip(1)
    gains, planes = (WHITE / light).astype(np.float32), np.empty((6, *field.shape), np.uint8)
    for plane, channel, gain in zip(planes, cv2.split(flat), gains, strict=False):
        cv2.convertScaleAbs(channel * cv2.resize(gain, field.shape[::-1]), plane)
    expected = cv2.transform(field.artwork, inks.T * WHITE / (255, 255, 255, 1))
    cv2.split(expected, list(planes[3:]))
    return Levelled(planes, expected, float(paper[1]), float((weights > 0.1).mean()), gains)


def _believed_white(fitted: Floats, artwork: Floats) -> Floats:
    """As logarithms. Dark or strongly coloured artwork says little of white, so the camera is believed."""
    if not len(artwork):
        return fitted
    brightest, palest = np.sort([artwork.max(1), artwork.min(1)])[:, len(artwork) * 9 // 10]
    brightness, tint = fitted.mean(), fitted - fitted.mean()
    trust = np.interp(brightest, _TELLS_BRIGHTNESS, (0, 1))
    brightness = trust * brightness + (1 - trust) * np.log(_USUAL_WHITE)
    return np.asarray(brightness + tint * np.interp(palest, _TELLS_TINT, (0, 1)))


def _terms(x: Floats, y: Floats) -> Floats:
    x, y = 2 * x - 1, 2 * y - 1
    return np.column_stack([np.ones_like(x), x, y, x * x, x * y, y * y])


_ON_THE_GRID = _terms(*(np.indices((_GRID, _GRID))[::-1].reshape(2, -1) + 0.5) / _GRID)
