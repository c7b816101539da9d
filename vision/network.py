"""A small convolutional network that compares the flattened picture with the artwork. See `training/`."""

import threading
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats

PER_MM = 1.25  # pixels a millimetre in what it sees
WHITE = 200  # blank paper in what it sees, leaving room for glare
STRIDE = 4  # pixels between the nodes at which it answers
STEP = STRIDE / PER_MM

# What it says at each node: whether the top of a cube is here, and whether something else is (as logits);
# then, of that cube, the way to the middle of its top, the way from its foot to its top, its side and colour.
FOUND, STRAY, TOP, RISE, SIDE, COLOUR, OUTPUTS = 0, 1, slice(2, 4), slice(4, 6), 6, slice(7, 16), 16
RISE_UNIT, USUAL_SIDE = 3, 9  # mm
LEAN_GAIN = 3

_ONE_AT_A_TIME = threading.Lock()


@lru_cache(maxsize=2)
def _load(shape: tuple[int, ...]) -> cv2.dnn.Net:
    """One for each size of picture, since a change of size makes OpenCV plan its work again."""
    return cv2.dnn.readNetFromONNX(np.fromfile(Path(__file__).with_name("cubes.onnx"), np.uint8))


def run(planes: Floats, lean: Floats) -> Floats:
    """From the picture's three planes and the expected three, to `OUTPUTS` planes of nodes.

    `lean` has two planes of nodes: how far a thing there seems to move for each millimetre of its height.
    """
    with _ONE_AT_A_TIME:
        network = _load(planes.shape)
        network.setInput(np.subtract(planes[None], WHITE, order="C"), "picture")
        network.setInput(np.multiply(lean[None], LEAN_GAIN, dtype=np.float32, order="C"), "lean")
        return np.array(network.forward()[0], np.float32)


def with_mirrors(nodes: Floats, planes: Floats, lean: Floats) -> Floats:
    """The mean of `nodes` and of the answers for three mirror images, whose mistakes seldom coincide."""
    answers = [nodes]
    for across, down in ((-1, 1), (1, -1), (-1, -1)):
        mirror, signs = np.s_[:, ::down, ::across], np.array([across, down], np.float32)[:, None, None]
        answer = run(planes[mirror], lean[mirror] * signs)[mirror]
        answer[TOP] *= signs
        answer[RISE] *= signs
        answers.append(answer)
    return np.asarray(np.mean(answers, axis=0))
