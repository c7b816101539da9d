"""Runs a network that `training/` made."""

import threading
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats

WHITE = 200  # blank paper in what the networks see, leaving room for glare
FOLDER = Path(__file__).parent

_TOGETHER = 16  # pictures; OpenCV takes longer over each with more, and keeps memory for them all
_ONE_AT_A_TIME = threading.Lock()


@lru_cache(maxsize=8)
def _load(folder: Path, name: str, shape: tuple[int, ...]) -> cv2.dnn.Net:
    """One for each size of picture, since a change of size makes OpenCV plan its work again."""
    return cv2.dnn.readNetFromONNX(np.fromfile(folder / f"{name}.onnx", np.uint8))


def forget() -> None:
    """A network that has run on a large board holds some 30 MB, for as long as it is kept."""
    _load.cache_clear()


def contrast(planes: Floats, white: float = WHITE) -> Floats:
    """From a picture's three planes and the expected three, to the picture and how it differs."""
    taken = np.array(planes, np.float32, order="C")
    np.subtract(taken[:, :3], taken[:, 3:], out=taken[:, 3:])
    taken[:, :3] -= white
    return taken


def in_blocks(planes: Floats) -> Floats:
    """With each block of 2 by 2 pixels as one, in four times the planes. OpenCV then takes half the time."""
    count, depth, rows, columns = planes.shape
    blocks = planes.reshape(count, depth, rows // 2, 2, columns // 2, 2).transpose(0, 3, 5, 1, 2, 4)
    return blocks.reshape(count, -1, rows // 2, columns // 2)


def run(name: str, inputs: dict[str, Floats]) -> Floats:
    """Each input has a row for each picture."""
    answers, first = [], next(iter(inputs.values()))
    with _ONE_AT_A_TIME:
        network = _load(FOLDER, name, first.shape[1:])
        for row in range(0, len(first), _TOGETHER):
            for key, values in inputs.items():
                network.setInput(np.ascontiguousarray(values[row : row + _TOGETHER], np.float32), key)
            answers.append(np.array(network.forward(), np.float32))
    return np.vstack(answers)
