"""The second network. It takes a sharp look at one thing that may be a cube, and says what it is."""

import cv2
import numpy as np

from vision import network
from vision.arrays import Floats, Image, Mask, Points
from vision.finder import USUAL_SIDE
from vision.reading import COLOURS

PIXELS = 40
_SPAN = 2.4  # times the cube's side: room for it and for one underneath, from any angle
_AT_ONCE = 2

# What it says: which kind of thing has its top here (as logits). Then, of a cube: the way to the middle of
# its top and to that of its foot, in its sides along the frame; the logarithm of its side over the given one;
# its paint; and the logits of its colour's name.
KIND, TOP, FOOT, SIDE, PAINT = slice(0, 4), slice(4, 6), slice(6, 8), 8, slice(9, 12)
NAMES, OUTPUTS = slice(12, 12 + len(COLOURS)), 12 + len(COLOURS)
NOTHING, CUBE, STACK, THING = range(4)
PLACE_GAIN, PAINT_MIDDLE, PAINT_UNIT = 5, 128, 48


def frames(tops: Points, sides: Floats, leans: Points, mirrored: Mask | bool) -> Floats:
    """For each cube, the matrix from its close-up's pixels to the sheet.

    A close-up is turned and squeezed to show the cube as the camera does, upright and at one size.
    """
    slant = np.linalg.norm(leans, axis=1, keepdims=True)
    down = np.where(slant > 1e-6, -leans / np.maximum(slant, 1e-6), (0, 1))
    across = down[:, ::-1] * (1, -1) * np.where(mirrored, -1, 1).reshape(-1, 1)
    axes = np.stack([across, down * np.hypot(1, slant)], 2)
    axes *= (sides * _SPAN / PIXELS)[:, None, None]
    middles = tops - 0.55 * leans * sides[:, None]
    return np.dstack([axes, middles - axes.sum(2) * (PIXELS - 1) / 2])


def cut(image: Image, matrix: Floats) -> Image:
    """One close-up, by the matrix from its pixels to the image's."""
    how = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, matrix, (PIXELS, PIXELS), flags=how, borderMode=cv2.BORDER_REPLICATE)


def steps(frames: Floats) -> Floats:
    """The matrices from the network's ways to millimetres on the sheet."""
    return np.asarray(frames[..., :2] * (PIXELS / _SPAN / PLACE_GAIN))


def views(sides: Floats, leans: Points) -> Floats:
    """What a close-up cannot show: how steeply it is seen, and how large it is."""
    view = np.column_stack([2 * np.arctan(np.linalg.norm(leans, axis=1)), 3 * np.log(sides / USUAL_SIDE)])
    return np.broadcast_to(view.astype(np.float32)[..., None, None], (len(view), 2, PIXELS // 4, PIXELS // 4))


def run(planes: Floats, view: Floats) -> Floats:
    """From six planes for each close-up, as the finder takes them, to a row of `OUTPUTS`."""
    answers = np.empty((len(planes), OUTPUTS), np.float32)
    for first in range(0, len(planes), _AT_ONCE):
        rows = np.arange(first, first + _AT_ONCE).clip(max=len(planes) - 1)
        answers[rows] = network.run("closeup", planes[rows], view[rows])[..., 0, 0]
    return answers
