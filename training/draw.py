"""Draws scenes into files, a batch at a time, so that a run can stop and go on."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from companion.api.game import Shelf
from companion.api.registry import installed_games
from companion.base.languages import LANGUAGES, Speaker
from companion.printing.drawing import Drawing
from companion.printing.pdf import to_pixels
from training.artwork import made_up_board
from training.room import PER_MM
from training.scenes import Board, draw_scene
from vision.arrays import Floats, Image

_BATCH = 1000
_SCENES_A_BOARD = 40


def draw(folder: Path, count: int, seed: int) -> list[Floats]:
    """The scenes are mapped from their files, and so are never held twice."""
    folder.mkdir(parents=True, exist_ok=True)
    sheets, batches = list(_our_sheets(folder)), []
    for start in range(0, count, _BATCH):
        size = min(_BATCH, count - start)
        path = folder / f"{seed}-{start}-{size}.npy"
        if not path.exists():
            rng = np.random.default_rng([seed, start])
            art = (made_up_board(PER_MM, rng) for _ in range(size // _SCENES_A_BOARD + 1))
            made_up = [Board(each, each) for each in art]
            unfinished = folder / "unfinished.npy"
            np.save(unfinished, np.stack([draw_scene(sheets, made_up, rng) for _ in range(size)]))
            unfinished.replace(path)
            print(f"{start + size} of {count} scenes", flush=True)
        batches.append(np.load(path, mmap_mode="r"))
    return batches


def _our_sheets(empty_shelf: Path) -> Iterator[Board]:
    """Each game's sheets with markers, repeated so that every game comes up about as often."""
    for game in installed_games():
        boards = [
            Board(_pixels(Drawing(bare.size, (*bare.shapes, *page.shapes))), _pixels(bare))
            for language in LANGUAGES
            for page in game.pages(Speaker(language), Shelf(empty_shelf))
            if page.sheet and page.sheet.layout.markers and (bare := page.sheet.printed())
        ]
        yield from boards * (20 // max(1, len(boards)) or 1)


def _pixels(drawing: Drawing) -> Image:
    return cv2.resize(to_pixels(drawing, 2 * PER_MM), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
