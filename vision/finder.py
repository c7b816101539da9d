"""The first network. It compares the whole flattened sheet with its artwork, and marks what lies on it."""

from vision import network
from vision.arrays import Floats

PER_MM = 1.25  # pixels a millimetre in what it sees
STRIDE = 4  # pixels between the nodes at which it answers
STEP = STRIDE / PER_MM

# What it says at each node: whether the top of a cube is here, and whether something else is (as logits).
# Then, of that cube: the way to the middle of its top, the way from its foot to its top, and its side.
FOUND, THING, TOP, RISE, SIDE, OUTPUTS = 0, 1, slice(2, 4), slice(4, 6), 6, 7
RISE_UNIT, USUAL_SIDE = 3, 9  # mm
LEAN_GAIN = 3


def run(planes: Floats, lean: Floats) -> Floats:
    """From the picture's three planes and the expected three, to `OUTPUTS` planes of nodes.

    `lean` has two planes of nodes: how far a thing there seems to move for each millimetre of its height.
    """
    return network.run("finder", planes[None], lean[None] * LEAN_GAIN).squeeze(0)
