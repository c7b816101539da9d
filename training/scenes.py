"""One small flattened view of a board with pieces on it, and what is true of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training import artwork, flats, tracer
from training.camera import Camera
from training.paints import names_of
from training.pieces import Piece, scatter
from training.room import COARSE, PER_MM, SIZE, Room, smooth_noise
from vision.arrays import Floats, Image, Mask
from vision.reading import COLOURS

MOST_CUBES = 36
_TOP_FACE = 2
_OUR_OWN = 0.7  # the share of scenes that show one of our sheets
_TILED = 0.15  # the share of those in which cubes stand on paper tiles
_AT_THE_EDGE = 0.3  # the share that show the table too, into which a shadow may run
_OVERHEAD = 0.4  # the share that show many stacks from straight above, where they are hardest to see

CUBE = np.dtype(
    [
        ("top", "f4", 2),  # where the middle of its top seems to lie
        ("rise", "f4", 2),  # from its foot to there
        ("side", "f4"),  # 0 in a row that holds no cube
        ("width", "f4"),  # of its top as that seems to lie on the sheet
        ("shown", "f4"),  # the share of its top that can be seen
        ("stacked", "?"),
        ("laden", "?"),
        ("paint", "f4", 3),
        ("names", "f4", len(COLOURS)),
    ]
)
SCENE = np.dtype(
    [
        ("picture", "u1", (SIZE, SIZE, 3)),
        ("expected", "u1", (COARSE, COARSE, 3)),
        ("things", "u1", (COARSE // 2,) * 2),  # how much of each square shows something that is no cube
        ("eye", "f4", 3),
        ("cubes", CUBE, MOST_CUBES),
    ]
)


@dataclass(frozen=True)
class Board:
    printed: Image
    expected: Image  # The reader's picture of one of our sheets lacks its words.


def draw_scene(sheets: Sequence[Board], made_up: Sequence[Board], rng: Generator) -> Floats:
    overhead = rng.random() < _OVERHEAD
    our_own = rng.random() < (0.9 if overhead else _OUR_OWN)
    boards = sheets if our_own else made_up
    art, expected = _crop(boards[int(rng.integers(len(boards)))], our_own, rng)
    room, camera = Room(rng, not our_own, overhead), Camera(rng, our_own, art)
    flats.add_harmless(art, rng)
    for _ in range(rng.integers(1, 4) * (not our_own and rng.random() < 0.2)):
        # A photograph of the empty board may show something that has since gone.
        (artwork.fixture if rng.random() < 0.4 else artwork.icon)(expected, PER_MM, rng)
    if not our_own and rng.random() < 0.3:
        flats.add_squares(art, expected, rng)
    things = flats.add_cover(art, made_up[int(rng.integers(len(made_up)))].printed[:SIZE, :SIZE], rng)
    edge = flats.add_table(art, expected, rng) if rng.random() < _AT_THE_EDGE else 2 * SIZE
    pieces = [piece for piece in scatter(room, overhead, rng) if _on_sheet(piece, edge)]
    for piece in pieces if our_own and rng.random() < _TILED else ():
        if piece.side and not piece.stacked and rng.random() < 0.5:
            flats.add_tile(art, rng.normal(piece.parts[0][0].centre[:2], 1), rng)

    solids = tracer.pack([part for piece in pieces for part in piece.parts], rng)
    ground, light = room.light(camera.printed(art), solids)
    seen, faces = tracer.trace(solids, room.eye, room.surroundings(ground), light)
    glass = flats.add_glass(light, rng) if rng.random() < 0.02 else np.zeros_like(things)
    light *= np.exp(smooth_noise(3, rng) * rng.uniform(0, 0.2))[..., None]

    scene = np.zeros((), SCENE)
    expected = cv2.resize(expected, (COARSE, COARSE), interpolation=cv2.INTER_AREA)
    scene["picture"], scene["expected"] = camera.develop(light, expected, room)
    seen, faces = seen[::2, ::2], faces[::2, ::2]
    is_thing = np.array([*(not piece.side for piece in pieces for _ in piece.parts), False])
    things = np.where(seen < 0, things, is_thing[seen]) | glass
    scene["things"] = cv2.resize(things * np.uint8(255), (COARSE // 2,) * 2, interpolation=cv2.INTER_AREA)
    scene["eye"] = room.eye
    _label_cubes(scene["cubes"], pieces, room, seen, (faces == _TOP_FACE) & ~glass)
    return scene


def _on_sheet(piece: Piece, edge: int) -> bool:
    return bool(not piece.side or piece.parts[0][0].centre[0] < edge / PER_MM)


def _crop(board: Board, our_own: bool, rng: Generator) -> tuple[Image, Image]:
    centre = rng.uniform(SIZE * 0.4, np.array(board.printed.shape[1::-1]) - SIZE * 0.4)
    turn = rng.uniform(0, 360) if rng.random() < (0.05 if our_own else 0.3) else 0
    place = cv2.getRotationMatrix2D(centre.tolist(), turn, rng.uniform(0.95, 1.08 if our_own else 1.3))
    place[:, 2] += SIZE / 2 - centre
    inks = (
        np.eye(3) if our_own or rng.random() < 0.5 else np.eye(3)[rng.permutation(3)] * rng.uniform(0.6, 1.1)
    )
    printed, expected = (
        cv2.transform(cv2.warpAffine(art, place, (SIZE, SIZE), borderMode=cv2.BORDER_REFLECT), inks)
        for art in (board.printed, board.expected)
    )
    return printed, expected


def _label_cubes(rows: Floats, pieces: Sequence[Piece], room: Room, seen: Floats, tops: Mask) -> None:
    firsts = np.cumsum([0, *(len(piece.parts) for piece in pieces)])
    areas = np.bincount(seen[tops & (seen >= 0)], minlength=firsts[-1]) / PER_MM**2
    cubes = [(piece, first) for piece, first in zip(pieces, firsts, strict=False) if piece.side]
    for n, (piece, first) in enumerate(cubes[:MOST_CUBES]):
        solid = piece.parts[0][0]
        top, foot = (room.seen(solid.centre + np.array([0, 0, way]) * solid.half) for way in (1, -1))
        shown = areas[first] / (0.9 * piece.side) ** 2
        rows[n] = (
            top,
            top - foot,
            piece.side,
            (solid.half[0] + solid.half[1]) * room.eye[2] / (room.eye[2] - solid.centre[2] - solid.half[2]),
            shown,
            piece.stacked,
            piece.laden,
            piece.paint,
            names_of(piece.paint),
        )
