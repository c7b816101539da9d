"""Runs a network that `training/` made."""

import threading
from functools import lru_cache
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats

WHITE = 200  # blank paper in what the networks see, leaving room for glare
FOLDER = Path(__file__).parent

_TOGETHER = 8  # pictures; more would no longer fit in a processor's cache
_ONE_AT_A_TIME = threading.Lock()


@lru_cache(maxsize=5)
def _load(folder: Path, name: str, shape: tuple[int, ...]) -> cv2.dnn.Net:
    """One for each size of picture, since a change of size makes OpenCV plan its work again."""
    return cv2.dnn.readNetFromONNX(np.fromfile(folder / f"{name}.onnx", np.uint8))


def forget() -> None:
    """A network that has run on a large board holds some 30 MB, for as long as it is kept."""
    _load.cache_clear()


def contrast(planes: Floats, white: float = WHITE) -> Floats:
    """From a picture's three planes and the expected three, to the picture and how it differs.

    Planes of 32-bit floats are changed where they lie.
    """
    taken = planes.astype(np.float32, copy=False)
    np.subtract(taken[:, :3], taken[:, 3:], out=taken[:, 3:])
    taken[:, :3] -= white
    return taken


def in_blocks(planes: Floats, border: float = 0) -> Floats:
    """With a border, and each block of 2 by 2 pixels as one. OpenCV then takes half the time."""
    count, depth, rows, columns = planes.shape
    blocks = np.full((count, 2, 2, depth, rows // 2 + 1, columns // 2 + 1), border, planes.dtype)
    for y, x in product((0, 1), (0, 1)):
        blocks[:, y, x, :, 1 - y : -y or None, 1 - x : -x or None] = planes[..., 1 - y :: 2, 1 - x :: 2]
    return blocks.reshape(count, -1, *blocks.shape[-2:])


def run(name: str, inputs: dict[str, Floats]) -> Floats:
    """Each input has a row for each picture."""
    answers = []
    with _ONE_AT_A_TIME:
        network = _load(FOLDER, name, inputs["picture"].shape[1:])
        for row in range(0, len(inputs["picture"]), _TOGETHER):
            for key, values in inputs.items():
                network.setInput(np.ascontiguousarray(values[row : row + _TOGETHER], np.float32), key)
            answers.append(np.array(network.forward(), np.float32))
    return np.vstack(answers)
