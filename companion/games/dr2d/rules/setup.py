"""A record's options and set-up, and the moves with which players set up at the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from companion.api.rules import BadInput, Chance, Json, validate
from companion.api.words import _
from companion.games.dr2d.rules.floor import COMPASS, Compass, Floor, floor_from, tile_at, tile_name
from companion.games.dr2d.rules.placing import (
    check_all_can_finish,
    check_laws,
    check_room,
    check_start,
    fair_laws,
    fair_robots,
)
from companion.games.dr2d.rules.robots import FULL_PC, Robot
from companion.games.dr2d.rules.state import State
from companion.games.dr2d.rules.turn import Position

MAX_BOARDS = 16
At: TypeAlias = tuple[int, int]
DefaultFloor: TypeAlias = Callable[[], tuple[str, Floor]]


class Options(msgspec.Struct, frozen=True):
    start: Literal["quick", "table"] = "quick"
    preview: bool = True
    cubes: bool = True
    timer: Annotated[int, msgspec.Meta(ge=0, le=3600)] = 0  # seconds
    turns: Annotated[int, msgspec.Meta(ge=1, le=1000)] | None = None  # after which the rest retire


class _Start(msgspec.Struct):
    at: At
    facing: Compass
    pc: Annotated[int, msgspec.Meta(ge=0, le=FULL_PC)] = FULL_PC


class _Setup(msgspec.Struct):
    boards: list[list[Any]] | None = None
    names: list[Annotated[str, msgspec.Meta(max_length=100)]] = []
    robots: list[_Start] | None = None
    laws: list[At] | None = None


def opening(players: int, options: Json, setup: Json, chance: Chance, default: DefaultFloor) -> State:
    chosen, given = validate(options, Options), validate(setup, _Setup)
    floors: tuple[Floor, ...]
    if given.boards is None:
        name, floor = default()
        floors, names = (floor,), [name]
    else:
        floors, names = _floors(given.boards), given.names
    robots = (Robot(),) * players if given.robots is None else _robots(given.robots, players)
    laws = () if given.laws is None else tuple(map(tile_at, given.laws))
    if given.laws is not None:
        check_laws(floors, robots, laws)
    if laws or chosen.start == "quick":
        laws = laws or fair_laws(floors, robots, chance)
        robots = robots if given.robots else fair_robots(floors, laws, players, chance)
        check_laws(floors, robots, laws)
    else:
        check_room(floors, players)
    padded = tuple([*names, *[""] * len(floors)][: len(floors)])
    start = Position(floors, 0, robots, laws)
    return State(start, padded, chosen.preview, answers=(None,) * players, last_turn=chosen.turns)


def _floors(boards: Sequence[Sequence[object]]) -> tuple[Floor, ...]:
    if not 1 <= len(boards) <= MAX_BOARDS:
        raise BadInput(_("A game has 1 to {n} floors.", n=MAX_BOARDS))
    floors = []
    for index, board in enumerate(boards):
        try:
            floors.append(floor_from(board))
        except BadInput as error:
            raise BadInput(_("Board {index}: {problem}", index=index, problem=error.reason)) from None
    return tuple(floors)


def _robots(starts: Sequence[_Start], players: int) -> tuple[Robot, ...]:
    if len(starts) != players:
        raise BadInput(
            _(
                "The set-up needs one robot for each player: {players}, not {n}.",
                players=players,
                n=len(starts),
            )
        )
    tiles = [tile_at(start.at) for start in starts]
    for tile in tiles:
        if tiles.count(tile) > 1:
            raise BadInput(_("Two robots cannot both start on tile {tile}.", tile=tile_name(tile)))
    return tuple(
        Robot(tile, COMPASS.index(start.facing), start.pc, sleep=int(not start.pc))
        for tile, start in zip(tiles, starts, strict=True)
    )


def place(state: State, seat: int, chance: Chance, *, at: At, facing: Compass) -> State:
    robots = state.position.robots
    check_start(state.position.floor, robots, seat, tile := tile_at(at))
    robots = (*robots[:seat], Robot(tile, COMPASS.index(facing)), *robots[seat + 1 :])
    return replace(state, position=state.position._replace(robots=robots))


def lay_laws(state: State, seat: int, chance: Chance, *, at: list[At] | None = None) -> State:
    floors, _board, robots, _laws = state.position
    if any(robot.tile is None for robot in robots):
        raise BadInput(_("The laws go down once every robot is placed."))
    laws = fair_laws(floors, robots, chance) if at is None else tuple(map(tile_at, at))
    check_laws(floors, robots, laws)
    check_all_can_finish(floors, robots, laws)
    return replace(state, position=Position(floors, 0, robots, laws))


def start_quickly(state: State, seat: int, chance: Chance) -> State:
    floors, _board, robots, _laws = state.position
    laws = fair_laws(floors, (), chance)
    return replace(state, position=Position(floors, 0, fair_robots(floors, laws, len(robots), chance), laws))
