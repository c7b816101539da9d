"""A network that compares the whole flattened sheet with its artwork, and marks what lies on it."""

import math
from itertools import product

import cv2
import numpy as np

from vision import network
from vision.arrays import Floats, Image
from vision.pyramid import halved

PER_MM = 1.25  # pixels a millimetre in what it sees
STRIDE = 4  # pixels between the nodes at which it answers
STEP = STRIDE / PER_MM

# What it says at each node: whether the top of a cube is here, and whether something else is (as logits).
# Then, of that cube: the way to the middle of its top, the way from its foot to its top, and its side.
FOUND, THING, TOP, RISE, SIDE, OUTPUTS = 0, 1, slice(2, 4), slice(4, 6), 6, 7
RISE_UNIT, USUAL_SIDE = 3, 9  # mm
LEAN_GAIN = 3

_WINDOW = 128  # nodes a side. OpenCV keeps 1.4 kB for each node, so a large board is read in parts.
_REACH = 10  # nodes, beyond which the picture does not change an answer


def run(planes: Image, lean: Floats) -> Floats:
    """From the picture's three planes and the expected three, to `OUTPUTS` planes of nodes.

    `lean` has two planes of nodes: how far a thing there seems to move for each millimetre of its height.
    """
    nodes = np.empty((OUTPUTS, *lean.shape[1:]), np.float32)
    for (top, bottom), (left, right) in product(*map(_windows, lean.shape[1:])):
        part = planes[None, :, STRIDE * top : STRIDE * bottom, STRIDE * left : STRIDE * right]
        said = network.run("finder", inputs(part, lean[None, :, top:bottom, left:right]))[0]
        down, across = top and _REACH, left and _REACH  # The next window writes over the far margins.
        nodes[:, top + down : bottom, left + across : right] = said[:, down:, across:]
    return nodes


def inputs(planes: Floats, lean: Floats) -> dict[str, Floats]:
    """As the network takes them, from a row for each picture."""
    count, _, rows, columns = planes.shape
    seen, expected = planes[:, :3].reshape(-1, columns), planes[:, 3:].reshape(-1, columns)
    unlike = cv2.subtract(seen, expected, dtype=cv2.CV_16S).reshape(count, 3, rows, columns)
    # Only the difference is needed at full sharpness.
    picture = np.hstack(
        [halved(seen).reshape(count, 3, rows // 2, -1), network.in_blocks(unlike)], dtype=np.float32
    )
    picture[:, :3] -= network.WHITE
    return {"picture": picture, "view": (lean * LEAN_GAIN).astype(np.float32)}


def _windows(side: int) -> list[tuple[int, int]]:
    """Stretches of one length, which start on even nodes and overlap by twice the reach."""
    inner = side - 2 * _REACH
    if (count := math.ceil(inner / (_WINDOW - 2 * _REACH))) <= 1:
        return [(0, side)]
    step = 2 * math.ceil(inner / count / 2)
    starts = (min(n * step, inner - step) for n in range(count))
    return [(start, start + step + 2 * _REACH) for start in starts]
