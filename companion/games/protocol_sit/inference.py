"""Finds the orders that explain where the cubes now stand."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from companion.games.protocol_sit.rules import units
from companion.games.protocol_sit.rules.board import HUMANS, Board, count, each, one
from companion.games.protocol_sit.rules.moves import Deploy, Event, Move, Operate, Order
from companion.games.protocol_sit.rules.state import Played, State, as_sides
from companion.games.protocol_sit.rules.units import MOVE_STEPS

Units: TypeAlias = tuple[int, int]
Steps: TypeAlias = list[tuple[int, int]]
_FAR = 99


class TooHard(Exception):
    """A search has used up its effort."""


class Effort:
    """Bounds a search by the positions that it looks at, so that its answer does not depend on the clock."""

    def __init__(self, positions: float = float("inf")) -> None:
        self.left = positions

    def spend(self, positions: int = 1) -> None:
        self.left -= positions
        if self.left < 0:
            raise TooHard


def find_move(state: State, cube: Played | None, after: Units, effort: Effort | None = None) -> Move | None:
    """A legal move with this action cube that leaves these units, in the fewest orders.

    Deployment has no action cube.
    """
    if cube is None or cube.half == "event":
        return next((move for move, result in plain_moves(state, cube) if result == after), None)
    board, side = state.board, state.side
    own, enemy = state.units[side], state.units[1 - side]
    if surplus(board, after[1 - side], enemy) or units.overfull(board, *after) is not None:
        return None
    gone = enemy - after[1 - side]
    for field in board.fields:
        lost = units.total(board, own, field) - units.total(board, after[side], field)
        if not 0 <= lost <= units.total(board, gone, field):
            return None
    search = _Search(board, after[side], after[1 - side], effort or Effort())
    for points in range(units.total(board, gone, board.everywhere), board.action(cube.pair, side).points + 1):
        if (orders := search.orders(own, enemy, points)) is not None:
            return Operate(cube.pair, tuple(orders))
    return None


def plain_moves(state: State, cube: Played | None) -> Iterator[tuple[Move, Units]]:
    """Every deployment, or every way to resolve an event, with the units that it leaves."""
    board, side = state.board, state.side
    if cube is None:
        for cell in each(board.second_troop):
            yield Deploy(board.names[cell]), as_sides(HUMANS, state.units[HUMANS] + one(cell), state.units[0])
        return
    ways: list[tuple[tuple[str | None, ...], int, int, int]]
    ways = [((), state.units[side], state.units[1 - side], state.placed[side])]
    for verb, field in board.icons(cube.pair, side):
        earlier, ways = ways, []
        for cells, own, enemy, placed in earlier:
            allowed = units.icon_cells(board, side, own, enemy, placed, verb, field)
            if not allowed:
                ways.append(((*cells, None), own, enemy, placed))
            elif verb == "gain":
                ways += [((*cells, board.names[c]), own + one(c), enemy, placed + 1) for c in each(allowed)]
            else:
                ways += [((*cells, board.names[c]), own, enemy - one(c), placed) for c in each(allowed)]
    for cells, own, enemy, _placed in ways:
        yield Event(cube.pair, cells), as_sides(side, own, enemy)


def surplus(board: Board, these: int, those: int) -> list[int]:
    """The cells on which `these` has more units than `those`, once for each unit."""
    differing = units.occupied(board, these ^ those) & units.occupied(board, these)
    return [cell for cell in each(differing) for _n in range(count(these, cell) - count(those, cell))]


@lru_cache(maxsize=1024)
def distances(board: Board, origin: int, passable: int) -> dict[int, int]:
    found, frontier, seen, distance = {origin: 0}, one(origin), one(origin), 0
    while frontier := units.around(board, frontier) & passable & ~seen:
        distance += 1
        seen |= frontier
        found.update(dict.fromkeys(each(frontier), distance))
    return found


def fewest_steps(board: Board, own: int, goal: int, gains: int = 0) -> int:
    """Never more than the steps that bring a unit to every place in `goal`, if `gains` more appear."""
    spare = surplus(board, own, goal)
    gaps = [
        min([far.get(cell, _FAR) for cell in spare], default=_FAR)
        for wanted in surplus(board, goal, own)
        for far in [distances(board, wanted, board.everywhere)]
    ]
    return sum(sorted(gaps)[: max(0, len(gaps) - gains)])


def walk(board: Board, own: int, enemy: int, goal: int, most: int) -> Steps | None:
    """The fewest steps from `own` to `goal`, if `most` are enough.

    A side's units are alike, so they never block each other: one that is in the way goes on in
    the other's place. That leaves matching each vacated cell with a newly filled one.
    """
    origins, destinations = surplus(board, own, goal), surplus(board, goal, own)
    if len(origins) != len(destinations) or len(origins) > most:
        return None
    passable = units.with_room(board, 0, enemy)
    if any(not passable & one(cell) for cell in destinations):
        return None
    maps = [distances(board, cell, passable) for cell in destinations]
    if not (matched := _match(origins, maps, most)):
        return None
    steps: Steps = []
    for origin, far in zip(matched[1], maps, strict=True):
        path = [origin]
        while far[path[-1]]:
            path.append(min(each(board.next_to[path[-1]] & passable), key=far.__getitem__))
        room = units.with_room(board, own, enemy)
        movers = [n for n, cell in enumerate(path[:-1]) if n == 0 or not room & one(cell)]
        for first, last in reversed(list(pairwise([*movers, len(path) - 1]))):
            steps += pairwise(path[first : last + 1])
        own += one(path[-1]) - one(origin)
    return steps


def _match(origins: list[int], maps: list[dict[int, int]], most: int) -> tuple[int, list[int]] | None:
    """The least total distance within `most`, and the origin that goes with each map."""
    if not maps:
        return 0, []
    best = None
    for n, origin in enumerate(origins):
        distance = maps[0].get(origin, _FAR)
        if distance + len(maps) - 1 <= most and (
            rest := _match(origins[:n] + origins[n + 1 :], maps[1:], most - distance)
        ):
            best = distance + rest[0], [origin, *rest[1]]
            most = best[0] - 1
    return best


def as_orders(board: Board, steps: Steps) -> list[Order]:
    named = [(board.names[a], board.names[b]) for a, b in steps]
    return [Order(move=tuple(named[n : n + MOVE_STEPS])) for n in range(0, len(named), MOVE_STEPS)]


class _Search:
    """The cubes say which enemies went and how many charges there were, so only the steps are unknown.

    With three points at most, the steps before a removal are either one move, which is tried in
    every way, or all the moves that there are, which `walk` finds from the end.
    """

    def __init__(self, board: Board, goal: int, survivors: int, effort: Effort) -> None:
        self.board, self.goal, self.survivors, self.effort = board, goal, survivors, effort
        self.failed: set[tuple[int, int, int]] = set()

    def orders(self, own: int, enemy: int, points: int) -> list[Order] | None:
        if (own, enemy, points) in self.failed:
            return None
        self.effort.spend()
        found = self._orders(own, enemy, points)
        if found is None:
            self.failed.add((own, enemy, points))
        return found

    def _orders(self, own: int, enemy: int, points: int) -> list[Order] | None:
        board = self.board
        removals = units.total(board, enemy - self.survivors, board.everywhere)
        moves = points - removals
        if not removals:
            steps = walk(board, own, enemy, self.goal, MOVE_STEPS * moves)
            return None if steps is None else as_orders(board, steps)
        if fewest_steps(board, own, self.goal) > MOVE_STEPS * moves:
            return None
        if found := self._removal_first(own, enemy, points):
            return found
        if moves and removals == 1 and (found := self._removal_last(own, enemy, moves)):
            return found
        if moves and points > 2:
            for after, steps in self._one_move(own, enemy, MOVE_STEPS * (moves - 1)):
                if found := self._removal_first(after, enemy, points - 1):
                    return [*as_orders(board, steps), *found]
        return None

    def _removal_first(self, own: int, enemy: int, points: int) -> list[Order] | None:
        board = self.board
        gone = enemy - self.survivors
        for target in each(gone):
            field = board.fields[board.field_of[target]]
            charges = units.total(board, own, field) - units.total(board, self.goal, field)
            options: list[tuple[Order, int]] = []
            if charges < units.total(board, gone, field) and units.can_attack(board, own, target):
                options.append((Order(attack=board.names[target]), own))
            if charges:
                paths = units.charges(board, own, enemy, target)
                options += [(charge(board, path, target), own - one(cell)) for cell, path in paths.items()]
            for order, after in options:
                if (rest := self.orders(after, enemy - one(target), points - 1)) is not None:
                    return [order, *rest]
        return None

    def _removal_last(self, own: int, enemy: int, moves: int) -> list[Order] | None:
        board, goal = self.board, self.goal
        target = next(each(enemy - self.survivors))
        field = board.fields[board.field_of[target]]
        room = units.with_room(board, 0, enemy)
        if any(count(goal, cell) + count(enemy, cell) > 2 or not room & one(cell) for cell in each(goal)):
            return None
        options: list[tuple[Order, int]] = []
        if units.total(board, own, field) > units.total(board, goal, field):
            for cell in each(units.with_room(board, goal, enemy) & field):
                if path := units.charges(board, goal + one(cell), enemy, target).get(cell):
                    options.append((charge(board, path, target), goal + one(cell)))
        elif units.can_attack(board, goal, target):
            options.append((Order(attack=board.names[target]), goal))
        for order, before in options:
            self.effort.spend()
            if (steps := walk(board, own, enemy, before, MOVE_STEPS * moves)) is not None:
                return [*as_orders(board, steps), order]
        return None

    def _one_move(self, own: int, enemy: int, later: int) -> Iterator[tuple[int, Steps]]:
        """Each position one move away, from which `later` more steps might reach the goal."""
        seen = {own}
        frontier: list[tuple[int, Steps]] = [(own, [])]
        for left in reversed(range(MOVE_STEPS)):
            earlier, frontier = frontier, []
            for position, steps in earlier:
                for a, b in units.steps(self.board, position, enemy):
                    if (after := position + one(b) - one(a)) in seen:
                        continue
                    seen.add(after)
                    self.effort.spend()
                    needed = fewest_steps(self.board, after, self.goal)
                    if needed <= later + left:
                        frontier.append((after, [*steps, (a, b)]))
                    if needed <= later:
                        yield frontier[-1]


def charge(board: Board, path: tuple[int, ...], target: int) -> Order:
    return Order(charge=tuple(board.names[cell] for cell in path), target=board.names[target])
