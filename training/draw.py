"""Draw training scenes: python -m training.draw OUT.npz COUNT SEED [ARTWORK.png ...]

Artwork is a picture of a real sheet at 2.5 px a millimetre. It is used for a third of the scenes.
"""

import sys

import cv2
import numpy as np

from training.boards import board
from training.scenes import scene

MOST_CUBES = 48


def main() -> None:
    out, count, seed, *artwork = sys.argv[1:]
    cv2.setNumThreads(1)
    rng = np.random.default_rng(int(seed))
    boards = [board(rng) for _ in range(min(200, int(count)))]
    boards += [cv2.imread(path) for path in artwork] * (len(boards) // 2 // max(1, len(artwork)))
    pictures, strays, rows = zip(*(scene(boards, rng) for _ in range(int(count))), strict=True)
    cubes = np.full((len(rows), MOST_CUBES, 7), -999, np.float32)
    for padded, found in zip(cubes, rows, strict=True):
        padded[: len(found)] = found[:MOST_CUBES]
    np.savez(out, pictures=np.array(pictures), strays=np.array(strays), cubes=cubes)


if __name__ == "__main__":
    main()
