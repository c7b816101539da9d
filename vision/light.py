"""Divides out the room's light, and works out how this printer and this camera render the artwork."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.network import WHITE
from vision.reference import Field

_AS_DRAWN = np.vstack([np.eye(3), np.zeros(3)])
_FULL = 250  # out of 255
_TOLERANCES = (0.3, 0.18, 0.1, 0.08)  # of paper's brightness: further off is a cube, a shadow or a hand


@dataclass(frozen=True)
class Levelled:
    planes: Floats  # the picture's blue, green and red in even white light, then the empty sheet's
    paper: float  # how bright blank paper was in the picture, out of 255
    agreement: float  # the share of the sheet that looks as expected
    ink: float  # how strongly the artwork shows, 1 being as drawn
    burnt: bool  # whether blank paper is more than the camera can hold, in some colour


def level(flat: Image, field: Field) -> Levelled:
    """The picture is taken to be smooth light times inks, and the inks a linear mix of the artwork's."""
    rows, columns = field.patches
    seen = flat[rows, columns] + 1.0
    drawn = field.planes[:, rows, columns].T.astype(float)
    terms = _terms(columns / field.shape[1], rows / field.shape[0])
    inks = _AS_DRAWN * 0.9 + np.array([0, 0, 0, 0.1])[:, None]
    ratios = np.log(seen / (drawn @ inks))
    brightness = ratios.sum(1)
    low, high = np.percentile(brightness, (50, 85))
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
    planes = np.empty((6, *field.shape), np.float32)
    x, y = np.meshgrid(*[(np.arange(16) + 0.5) / 16] * 2)
    light = np.exp(shape.T @ _terms(x.ravel(), y.ravel()).T).reshape(3, 16, 16).clip(1)
    for plane, channel, gain in zip(
        planes, cv2.split(flat), (WHITE / light).astype(np.float32), strict=False
    ):
        np.multiply(channel, cv2.resize(gain, field.shape[::-1]), out=plane)
    np.matmul((inks.T * WHITE).astype(np.float32), field.planes.reshape(4, -1), out=planes[3:].reshape(3, -1))
    np.clip(planes, 0, 255, out=planes)
    ink = (1 - drawn @ inks).mean() / (1 - drawn[:, :3]).mean() if drawn.mean() < 0.97 else 1
    paper = np.exp(shape[0])
    agreement = float((weights > 0.1).mean())
    return Levelled(planes, float(paper[1]), agreement, float(ink), burnt=bool(paper.max() > _FULL))


def _terms(x: Floats, y: Floats) -> Floats:
    x, y = 2 * x - 1, 2 * y - 1
    return np.column_stack([np.ones_like(x), x, y, x * x, x * y, y * y])
