"""A small convolutional network that compares the flattened picture with the artwork. See `training/`."""

import threading
from functools import cache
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

_ONE_AT_A_TIME = threading.Lock()


@cache
def load() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(Path(__file__).with_name("cubes.onnx"), np.uint8))


def run(planes: Floats) -> Floats:
    """From the picture's three planes and the expected three, to `OUTPUTS` planes of nodes."""
    with _ONE_AT_A_TIME:
        network = load()
        network.setInput(planes[None] - WHITE)
        return np.array(network.forward()[0], np.float32)
