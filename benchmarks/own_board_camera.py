"""A camera that shows pictures from a folder. Its process imports this, so it imports nothing of ours."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Overhead:
    """Stands in for the box's camera. It is steered with a position's number."""

    folder: Path
    seed: int = 0
    name = "simulated camera"

    def steer(self, order: int) -> None:
        self.seed = order

    def open(self) -> "Overhead":
        self._frames = 0
        return self

    def read(self) -> Any:
        import cv2  # The server has no OpenCV in it.

        time.sleep(0.1)
        self._frames += 1  # A camera that repeats a picture is taken to have frozen.
        image: Any = cv2.imread(f"{self.folder / str(self.seed)}.bmp")
        image ^= self._frames % 2
        return image

    def meter(self, focus: bool = False) -> None:
        """The simulated light never changes."""

    def close(self) -> None:
        """Nothing is held open."""
