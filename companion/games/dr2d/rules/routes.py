"""Where a lone robot can get to, and how soon. Turning is free, so its facing never matters."""

import heapq
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import permutations
from math import inf

from companion.games.dr2d.rules.floor import TILES, Floor
from companion.games.dr2d.rules.robots import MOVES
from companion.games.dr2d.rules.turn import LASER_MOVES, PUSHER_MOVES

# What hazards cost a careful robot, in moves.
_POTHOLE, _BEAM, _PRESS = 4, 1.5, 3


def spot(board: int, tile: int, moves_made: int = 0) -> int:
    """A number for standing on a tile of a board, this far into a turn."""
    return (board * len(TILES) + tile) * MOVES + moves_made


class Routes:
    def __init__(self, floors: Sequence[Floor]) -> None:
        self._floors = floors
        self._boards = range(len(floors))
        self._onward: list[dict[int, float]] = []  # by spot: the spots one move later, and the harm done
        for board, floor in enumerate(floors):
            beams = [0] * len(TILES)
            for beam in floor.beams:
                for tile in beam:
                    beams[tile] += 1
            for tile in TILES:
                self._onward += [self._one_move(board, tile, move, beams) for move in range(1, MOVES + 1)]
        self._back: list[dict[int, float]] = [{} for _spot in self._onward]
        for start, ends in enumerate(self._onward):
            for end, harm in ends.items():
                self._back[end][start] = harm
        self._known: dict[tuple[int, bool, bool], list[float]] = {}

    def _one_move(self, board: int, start: int, move: int, beams: Sequence[int]) -> dict[int, float]:
        floor = self._floors[board]
        ends: dict[int, float] = {}
        for tile in (start, *(step for step in floor.ahead[start] if step is not None)):
            for machine in ("conveyor", "pusher") if move in PUSHER_MOVES else ("conveyor",):
                under = floor.tiles[tile]
                if under.kind == machine and (further := floor.ahead[tile][under.to]) is not None:
                    tile = further
            arrived_on = floor.tiles[tile].kind if tile != start else None
            next_board = (board + 1) % len(self._floors) if arrived_on == "actuator" else board
            ends[spot(next_board, tile, move % MOVES)] = (
                _POTHOLE * (arrived_on == "pothole")
                + _BEAM * beams[tile] * (move in LASER_MOVES)
                + _PRESS * (move == MOVES and self._floors[next_board].tiles[tile].kind == "press")
            )
        return ends

    def moves_to(self, tile: int, stay: bool = True, careful: bool = False) -> list[float]:
        """By spot: the moves needed to reach a tile, and with `stay` to end a turn there."""
        key = tile, stay, careful
        if key not in self._known:
            goals = [
                spot(board, tile, made) for board in self._boards for made in range(1 if stay else MOVES)
            ]
            self._known[key] = _spread(goals, self._back, careful)
        return self._known[key]

    def tour(
        self, start: int, laws: Iterable[int], board: int = 0, stay: bool = True, careful: bool = False
    ) -> float:
        """The moves needed to visit all of these tiles in the best order; infinite if there is no way."""

        def length(order: Sequence[int]) -> float:
            total, spots = 0.0, [spot(board, start)]
            for law in order:
                moves = self.moves_to(law, stay, careful)
                total += min(moves[here] for here in spots)
                spots = [spot(any_board, law) for any_board in self._boards]
            return total

        return min(map(length, permutations(laws)))

    @cached_property
    def open_ground(self) -> tuple[int, ...]:
        """The largest set of the first floor's neutral tiles that can all be reached from each other."""
        left = list(self._floors[0].neutral)
        best: tuple[int, ...] = ()
        while len(left) > len(best):
            there, back = _spread([spot(0, left[0])], self._onward), self.moves_to(left[0])
            joined = tuple(
                tile
                for tile in left
                if back[spot(0, tile)] < inf and any(there[spot(board, tile)] < inf for board in self._boards)
            )
            best = max(best, joined, key=len)
            left = [tile for tile in left if tile not in joined]
        return best


@lru_cache(maxsize=4)
def routes_of(floors: tuple[Floor, ...]) -> Routes:
    return Routes(floors)


def _spread(origins: Sequence[int], links: Sequence[dict[int, float]], careful: bool = False) -> list[float]:
    costs = [inf] * len(links)
    queue = sorted((0.0, origin) for origin in origins)
    for origin in origins:
        costs[origin] = 0
    while queue:
        cost, here = heapq.heappop(queue)
        for there, harm in links[here].items():
            if (total := cost + 1 + harm * careful) < costs[there]:
                costs[there] = total
                heapq.heappush(queue, (total, there))
    return costs
