"""Photographs of a large map with many regions and cubes. They are drawn apart, since that takes memory."""

import json
import math
import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.simulate import PAINTS, Block, Flat, Scene, SimulatedCamera, View

COLOURS = ("red", "blue", "yellow", "black", "green")


@dataclass(frozen=True)
class Map:
    columns: int
    rows: int
    side: float  # of a region, in millimetres
    cubes: int

    @property
    def size(self) -> tuple[float, float]:
        return self.columns * self.side, self.rows * self.side

    def position(self, seed: int) -> list[tuple[int, int, Block]]:
        """Each cube's region and seat. A region has four places for one."""
        rng, cubes = Random(seed), []
        for place in rng.sample(range(4 * self.columns * self.rows), self.cubes):
            (row, column), seat = divmod(place // 4, self.columns), rng.randrange(len(COLOURS))
            x, y = (0.28 + 0.44 * half + rng.uniform(-0.03, 0.03) for half in divmod(place % 4, 2))
            at = ((column + x) * self.side, (row + y) * self.side)
            cubes.append((place // 4, seat, Block(at, PAINTS[COLOURS[seat]], rng.uniform(0, 90), 9)))
        return cubes

    def scene(self, seed: int, pixels: tuple[int, int]) -> Scene:
        width, height = self.size
        view = View((width / 2, height / 2), 0.95 * max(width, height * 4 / 3), 1, 4, pixels=pixels)
        blocks = [block for _region, _seat, block in self.position(seed)] if seed else []
        return Scene((artwork(self), *blocks), view)


@lru_cache(1)
def artwork(board: Map) -> Flat:
    """Tinted squares with names, crossed by rivers."""
    rng, per_mm = Random(1), 1800 / board.size[0]
    step = board.side * per_mm
    picture = np.zeros((round(board.rows * step), 1800, 3), np.uint8)
    for row, column in np.ndindex(board.rows, board.columns):
        corner, far = ([round((n + more) * step) for n in (column, row)] for more in (0, 1))
        cv2.rectangle(picture, corner, far, [rng.randrange(175, 240) for _ in range(3)], -1)
        cv2.rectangle(picture, corner, far, (90, 90, 90), 2)
        name = "".join(rng.choices("aeioulmnrstvk", k=4)).title()
        at = (
            corner[0] + round(step * rng.uniform(0.1, 0.4)),
            corner[1] + round(step * rng.uniform(0.3, 0.9)),
        )
        cv2.putText(picture, name, at, cv2.FONT_HERSHEY_SIMPLEX, step / 150, (80, 80, 80), 1, cv2.LINE_AA)
    for _river in range(14):
        x, y, heading, points = rng.uniform(0, 1800), rng.uniform(0, len(picture)), rng.uniform(0, 7), []
        for _step in range(90):
            heading += rng.uniform(-0.5, 0.5)
            points.append((x := x + 10 * math.cos(heading), y := y + 10 * math.sin(heading)))
        cv2.polylines(picture, [np.array(points, np.int32)], False, (190, 160, 120), 3, cv2.LINE_AA)
    return Flat(picture, board.size)


def main(folder: str, *numbers: str) -> None:
    """Position 0 is the empty board."""
    columns, rows, side, cubes, positions = map(int, numbers)
    board = Map(columns, rows, side, cubes)
    for seed in range(positions):
        path, camera = Path(folder, str(seed)), SimulatedCamera()
        cv2.imwrite(f"{path}.jpg", cv2.resize(camera.shoot(board.scene(seed, (2000, 1500))), (4000, 3000)))
        cv2.imwrite(f"{path}.bmp", camera.shoot(board.scene(seed, (1640, 1232))))
        cubes_laid = [(f"r{region}", COLOURS[seat]) for region, seat, _block in board.position(seed)]
        path.write_text(json.dumps(cubes_laid))


if __name__ == "__main__":
    main(*sys.argv[1:])
