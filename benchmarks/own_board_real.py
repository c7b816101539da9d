"""Sets real boards up as their owner would, and counts each photograph of them in play.

    python -m benchmarks.own_board_real FOLDER...

Each folder has `sheets.json`, the empty board's PDF, and photographs with their `truth.jsonl`. A board gets a
grid of regions. It is set up from each of its two photographs with most colours, and then all are counted.
"""

import argparse
import json
import math
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from companion.api.pictures import FlatBoard, ShownCube
from companion.api.printing import Point
from companion.base.errors import PlayerError
from companion.base.validation import Json
from companion.camera import board_work
from companion.camera.board_sightings import photographed
from companion.games.own_board import shown_cubes
from companion.games.own_board.boardmap import BoardMap, MapRegion
from companion.games.own_board.counting import count
from companion.games.own_board.library import pictured
from companion.printing.reference import reference_of
from vision.photograph import decode_photograph
from vision.reference import Reference

ACROSS = 4  # regions each way
SET_UPS = 2  # for each board, from the photographs with most colours


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    total: Counter[str] = Counter()
    for folder in parser.parse_args().folders:
        if tally := Counter(verdicts(folder)):
            print(f"{folder.name}: {dict(tally)}", flush=True)
            total += tally
    print(f"all: {dict(total)} (target: none wrong)")
    return int(total["wrong"] > 0)


def verdicts(folder: Path) -> Iterator[str]:
    """One for each region that holds something or is asked about, and one for each refusal."""
    kit = json.loads((folder / "sheets.json").read_text())
    truths = [json.loads(line) for line in (folder / "truth.jsonl").read_text().splitlines()]
    if not (truths := [truth for truth in truths if truth["cubes"]]):
        return
    page = board_work.open_photo((folder / kit["pdf"]).read_bytes())
    width, height = page.size
    flat = board_work.flatten(page.jpeg, ((0, 0), (width, 0), (width, height), (0, height)))
    size = kit["sheets"][0]["size"]
    for shown in sorted(truths, key=lambda truth: -len({cube["colour"] for cube in truth["cubes"]}))[
        :SET_UPS
    ]:
        try:
            cubes = board_work.find_cubes(flat, (folder / shown["photo"]).read_bytes()).cubes
        except PlayerError:
            yield "set-up refused"
            continue
        players = _one_of_each(cubes, shown, flat.shape[0] / size[0])
        board = shown_cubes.with_cubes(BoardMap("Real", flat.shape, "", _grid(flat)), list(players.values()))
        if not players:
            continue
        reference = reference_of(pictured(board, flat.jpeg))
        for truth in truths:
            yield from _counted(board, reference, list(players), folder / truth["photo"], truth, size)


def _grid(flat: FlatBoard) -> tuple[MapRegion, ...]:
    def outline(x: int, y: int) -> tuple[Point, ...]:
        corners = ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
        return tuple(
            (across * flat.shape[0] / ACROSS, down * flat.shape[1] / ACROSS) for across, down in corners
        )

    squares = product(range(ACROSS), repeat=2)
    return tuple(MapRegion(f"{x + 1},{y + 1}", "each", (1,), outline=outline(x, y)) for x, y in squares)


def _one_of_each(cubes: Sequence[ShownCube], truth: Json, scale: float) -> dict[str, ShownCube]:
    """By its true colour, as each player would point at a cube of their own."""
    players: dict[str, ShownCube] = {}
    for cube, true in product(cubes, truth["cubes"]):
        if math.dist(cube.at, [scale * each for each in true["at"]]) < cube.side / 2:
            players.setdefault(true["colour"], cube)
    return players


def _counted(
    board: BoardMap, reference: Reference, colours: Sequence[str], photo: Path, truth: Json, size: Point
) -> Iterator[str]:
    try:
        sighting, _pose = photographed(decode_photograph(photo.read_bytes()), reference)
    except PlayerError:
        yield "photograph refused"
        return
    assert sighting.reading
    seen = count(board, sighting, sighting.reading, range(len(colours)))
    pieces = [(cube["at"], cube["colour"]) for cube in truth["cubes"] + truth["outside"]]
    pieces += [(at, "a thing") for at in truth["things"]]
    for name, counted in seen.cubes.items():
        there = Counter(
            what
            for (x, y), what in pieces
            if name == f"{math.ceil(ACROSS * x / size[0])},{math.ceil(ACROSS * y / size[1])}"
        )
        if name in seen.questions:
            yield "asked, with a stranger in it" if there.keys() - set(colours) else "asked"
        elif there != +Counter(dict(zip(colours, counted, strict=True))):
            print(f"  {photo.name}, region {name}: {dict(there)} counted as {counted} of {colours}")
            yield "wrong"
        elif there:
            yield "right"


if __name__ == "__main__":
    sys.exit(main())
