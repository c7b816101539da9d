"""Draw training scenes: python -m training.draw OUT.npz COUNT SEED"""

import sys
from pathlib import Path

import cv2
import numpy as np

from companion.games import find_game
from companion.games.game import Shelf
from companion.locales import LANGUAGES, Speaker
from companion.printing.drawing import Drawing
from companion.printing.pdf import to_pixels
from training.boards import PER_MM, Board, board
from training.scenes import scene

MOST_CUBES = 48


def printed_sheets(game: str) -> list[Board]:
    """Each with its words, which the camera's reference lacks."""

    def pixels(drawing: Drawing) -> np.ndarray:
        return cv2.resize(to_pixels(drawing, 2 * PER_MM), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)

    return [
        (pixels(Drawing(bare.size, (*bare.shapes, *page.shapes))), pixels(bare))
        for language in LANGUAGES
        for page in find_game(game).pages(Speaker(language), Shelf(Path("no-such-folder")))
        if (bare := page.sheet and page.sheet.printed())
    ]


def main() -> None:
    out, count, seed = sys.argv[1:]
    cv2.setNumThreads(1)
    rng = np.random.default_rng(int(seed))
    boards = [(made_up := board(rng), made_up) for _ in range(200)]
    for game, share in (("protocol-sit", 120), ("dr2d", 80)):
        sheets = printed_sheets(game)
        boards += sheets * (share // len(sheets))
    pictures, strays, rows, leans = zip(*(scene(boards, rng) for _ in range(int(count))), strict=True)
    cubes = np.full((len(rows), MOST_CUBES, 7), -999, np.float32)
    for padded, found in zip(cubes, rows, strict=True):
        padded[: len(found)] = found[:MOST_CUBES]
    np.savez(out, pictures=np.array(pictures), strays=np.array(strays), cubes=cubes, leans=np.array(leans))


if __name__ == "__main__":
    main()
