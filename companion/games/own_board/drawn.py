"""What `board.html` needs to draw a record's board, worked out once for each game."""

from dataclasses import dataclass

from companion.api.pictures import CUBE_SIDE, UNITS
from companion.api.printing import Point, svg_points
from companion.api.rules import Json
from companion.games.own_board import islands
from companion.games.own_board.boardfile import PICTURE_ID
from companion.games.own_board.boardmap import BoardMap, map_in
from companion.games.own_board.outlines import middle_of, width_of

_REMEMBERED = 4


@dataclass(frozen=True)
class DrawnRegion:
    name: str
    points: str
    middle: Point
    room: float  # the width that a label may take


@dataclass(frozen=True)
class Drawn:
    board: BoardMap
    picture: str | None  # its address
    regions: tuple[DrawnRegion, ...]
    borders: str  # every outline, as one SVG path
    cube: float  # its side

    @property
    def needs_names(self) -> bool:
        """Ours has them in its artwork."""
        return self.board.picture != islands.ID


_drawn: list[tuple[Json, Drawn | None]] = []


def drawn(source: Json) -> Drawn | None:
    """None for a board without outlines."""
    for known, found in list(_drawn):
        if known is source or known == source:
            return found
    found = _draw(board) if (board := map_in(source)) else None
    _drawn[:] = [(source, found), *_drawn[: _REMEMBERED - 1]]
    return found


def picture_address(board: BoardMap) -> str | None:
    if board.picture == islands.ID:
        return "/own-board/pictures/islands.svg"
    return f"/own-board/pictures/{board.picture}.jpg" if PICTURE_ID.fullmatch(board.picture) else None


def _draw(board: BoardMap) -> Drawn:
    regions = tuple(
        DrawnRegion(
            region.name, svg_points(region.outline), middle_of(region.outline), width_of(region.outline)
        )
        for region in board.regions
    )
    borders = "".join(f"M{region.points}Z" for region in regions)
    return Drawn(
        board, picture_address(board), regions, borders, round(CUBE_SIDE * UNITS / (board.length or 300), 1)
    )
