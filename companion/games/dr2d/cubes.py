"""What has to be done to the cubes on the table, and what the camera says of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.api.colours import COLOUR_NAMES
from companion.api.rules import Json
from companion.api.watching import Colour, Reading, too_alike
from companion.api.words import Player, Text, _
from companion.games.dr2d.rules.floor import TILES, tile_name
from companion.games.dr2d.rules.turn import Position

_TILE_OF = {tile_name(tile): tile for tile in TILES}


class CubePlaces(NamedTuple):
    """All of a position that shows on the table."""

    board: int
    tiles: tuple[int | None, ...]
    facings: tuple[int, ...]
    laws: tuple[int, ...]

    @classmethod
    def of(cls, position: Position) -> "CubePlaces":
        tiles = tuple(robot.tile for robot in position.robots)
        facings = tuple(0 if robot.tile is None else robot.facing for robot in position.robots)
        return cls(position.board, tiles, facings, position.laws)


class Errand(NamedTuple):
    seat: int
    start: int | None  # None if the cube is not on the sheet yet
    end: int | None  # None if it leaves
    facing: int


@dataclass(frozen=True)
class Errands:
    sheet: bool = False  # The floor has to be laid down.
    laws: bool = False
    cubes: tuple[Errand, ...] = ()

    @classmethod
    def between(cls, laid: CubePlaces | None, wanted: CubePlaces) -> "Errands":
        sheet = laid is None or laid.board != wanted.board
        cubes = []
        for seat, (end, facing) in enumerate(zip(wanted.tiles, wanted.facings, strict=True)):
            start = laid.tiles[seat] if laid else None
            turned = laid is not None and laid.facings[seat] != facing
            if start != end or (end is not None and (sheet or turned)):
                cubes.append(Errand(seat, None if sheet and end is not None else start, end, facing))
        return cls(sheet, sheet or laid is None or laid.laws != wanted.laws, tuple(cubes))


class Fault(NamedTuple):
    words: Text
    seat: int | None
    seen: int | None  # where the cube is
    wanted: int | None  # where it belongs
    to_owner: Text | None = None

    def said_to(self, viewer: int | None) -> Text:
        return self.to_owner if self.to_owner and viewer == self.seat else self.words


@dataclass(frozen=True)
class Verdict:
    right: tuple[int, ...] = ()  # seats
    faults: tuple[Fault, ...] = ()
    doubts: tuple[Fault, ...] = ()  # where the camera cannot tell


def compare(reading: Reading, wanted: CubePlaces, colours: Sequence[str]) -> Verdict:
    unsure = {_TILE_OF[cell] for cell in reading.unsure}
    spare = [(_TILE_OF[cube.cell], cube.colour) for cube in reading.cubes]
    right, lost, doubts = [], [], []
    for seat, tile in enumerate(wanted.tiles):
        if tile is None:
            continue
        found = (tile, colours[seat]) in spare
        elsewhere = any(colour == colours[seat] and at not in unsure for at, colour in spare)
        if found:
            spare.remove((tile, colours[seat]))
        if tile in unsure and (found or not elsewhere):
            words = _("The camera cannot tell whether the cube of {who} is on {tile}.", tile=tile_name(tile))
            own = _("The camera cannot tell whether your cube is on {tile}.", tile=tile_name(tile))
            doubts.append(Fault(words.given(who=Player(seat)), seat, None, tile, own))
        elif found:
            right.append(seat)
        else:
            lost.append((seat, tile))
    faults = []
    for seat, tile in lost:
        seen = next((at for at, colour in spare if colour == colours[seat]), None)
        if seen is not None:
            spare.remove((seen, colours[seat]))
        faults.append(_misplaced(seat, colours[seat], seen, tile))
    for at, colour in spare:
        # The white edge of a law tile can pass for a pale cube.
        if at not in unsure and not (colour == "other" and at in wanted.laws):
            words = _("Take the {colour} cube off {tile}.", colour=COLOUR_NAMES[colour], tile=tile_name(at))
            faults.append(Fault(words, None, at, None))
    for cell in reading.stacks:
        at, words = _TILE_OF[cell], _("A cube seems to stand on another on {tile}. Take it down.", tile=cell)
        doubts = [doubt for doubt in doubts if doubt.wanted != at] + [Fault(words, None, None, at)]
    return Verdict(tuple(right), tuple(faults), tuple(doubts))


def _misplaced(seat: int, colour: str, seen: int | None, tile: int) -> Fault:
    if seen is None:
        words = _("The {colour} cube of {who} is missing: it belongs on {tile}.")
        own = _("Your {colour} cube is missing: it belongs on {tile}.")
    else:
        words = _("The {colour} cube of {who} is on {seen}, and belongs on {tile}.", seen=tile_name(seen))
        own = _("Your {colour} cube is on {seen}, and belongs on {tile}.", seen=tile_name(seen))
    values: Json = {"colour": COLOUR_NAMES[colour], "who": Player(seat), "tile": tile_name(tile)}
    return Fault(words.given(**values), seat, seen, tile, own.given(**values))


def find_cubes(reading: Reading) -> dict[str, int]:
    """The tile of each colour that the camera is sure of, and sees only once."""
    counts = Counter(cube.colour for cube in reading.cubes)
    sure = [cube for cube in reading.cubes if cube.cell not in reading.unsure and counts[cube.colour] == 1]
    return {cube.colour: _TILE_OF[cube.cell] for cube in sure}


def alike(colours: Sequence[Colour], tiles: Sequence[int | None]) -> Verdict | None:
    """Two cubes that the camera would mix up are a fault of the set-up."""
    if not (pair := too_alike(colours)):
        return None
    words = _(
        "The cubes of {one} and {other} are too alike for the camera. Give one of them another colour.",
        one=Player(pair[0]),
        other=Player(pair[1]),
    )
    return Verdict(faults=(Fault(words, pair[1], tiles[pair[1]], None),))
