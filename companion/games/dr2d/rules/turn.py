"""Runs a turn: five moves, each followed by the factory's, and then the end of the turn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from companion.games.dr2d.rules.floor import Floor, opposite
from companion.games.dr2d.rules.robots import (
    FULL_PC,
    LAWS,
    MOVES,
    TURN_END,
    Answer,
    Event,
    EventKind,
    Move,
    Robot,
    after,
    read_move,
)

PUSHER_MOVES = (2, 4)
LASER_MOVES = (1, 3, 5)
PRESS_DAMAGE = 2


class Position(NamedTuple):
    floors: tuple[Floor, ...]
    board: int
    robots: tuple[Robot, ...]
    laws: tuple[int, ...]

    @property
    def floor(self) -> Floor:
        return self.floors[self.board]

    def alone(self, seat: int) -> "Position":
        robots = tuple(robot if n == seat else Robot() for n, robot in enumerate(self.robots))
        return self._replace(robots=robots)


class Turn(NamedTuple):
    number: int
    before: Position
    events: tuple[Event, ...]
    after: Position


def run_turn(position: Position, answers: Mapping[int, Answer], number: int) -> Turn:
    """`answers` has one for each robot that is awake."""
    factory = Factory(position)
    cartridges = factory.load(answers)
    for move in range(1, MOVES + 1):
        for seat in factory.run_move(move, {seat: moves[move - 1] for seat, moves in cartridges.items()}):
            moves = cartridges[seat]
            moves[move], moves[move + 1] = moves[move + 1], moves[move]
    factory.end_turn(number)
    return Turn(number, position, tuple(factory.events), factory.position)


class Factory:
    """A turn in progress."""

    def __init__(self, position: Position) -> None:
        self._start = position
        self._board = position.board
        self._floor = position.floor
        self._robots = list(position.robots)
        self._tiles = {seat: robot.tile for seat, robot in enumerate(self._robots) if robot.tile is not None}
        self._seats = {tile: seat for seat, tile in self._tiles.items()}
        self._damaged: set[int] = set()
        self._beat = self._move = 0
        self.events: list[Event] = []

    @property
    def position(self) -> Position:
        return Position(self._start.floors, self._board, tuple(self._robots), self._start.laws)

    def load(self, answers: Mapping[int, Answer]) -> dict[int, list[Move]]:
        cartridges = {}
        for seat in self._in_order():
            answer = answers.get(seat)
            self._beat += 1
            if answer == "retire":
                self._leave("retired", seat)
            elif answer == "standby":
                self._happen("standby", seat)
            elif answer is not None:
                moves = cartridges[seat] = [read_move(move) for move in answer]
                if self._robots[seat].fumble:
                    moves[0], moves[1] = moves[1], moves[0]
                    self._happen("misloaded", seat)
        return cartridges

    def run_move(self, number: int, moves: Mapping[int, Move]) -> list[int]:
        """One of the five. Returns the seats whose next two moves change places."""
        self._move = number
        began = dict(self._tiles)
        for seat in self._in_order():
            if not self._robots[seat].sleep:
                self._beat += 1
                self._act(seat, moves[seat])
        self._convey("conveyor", "carried")
        if number in PUSHER_MOVES:
            self._convey("pusher", "pushed")
        if number in LASER_MOVES:
            self._fire()
        fumblers = self._fumble()
        self._actuate(began)
        return fumblers

    def end_turn(self, number: int) -> None:
        self._move = TURN_END
        for seat in self._standing_on("turntable"):
            self._happen("spun", seat, turn=self._floor.tiles[self._tiles[seat]].turn)
        for seat in self._standing_on("press"):
            self._damage("pressed", seat, PRESS_DAMAGE)
        self._fumble()
        for seat in self._standing_on("repair"):
            robot = self._robots[seat]
            if robot.awake and robot.pc < FULL_PC:
                points = self._floor.tiles[self._tiles[seat]].points
                self._happen("repaired", seat, pc=min(points, FULL_PC - robot.pc))
        for seat in self._in_order():
            self._download(seat, number)
        self._beat += 1
        for seat in self._in_order():
            robot = self._robots[seat]
            if robot.sleep == 1:
                self._happen("woke", seat, pc=FULL_PC - robot.pc)
            elif robot.sleep:
                self._happen("slept", seat)

    def _in_order(self) -> list[int]:
        return [self._seats[tile] for tile in sorted(self._seats)]

    def _standing_on(self, kind: str) -> list[int]:
        """The robots for the next beat, which belongs to this kind of tile."""
        self._beat += 1
        return [self._seats[tile] for tile in sorted(self._seats) if self._floor.tiles[tile].kind == kind]

    def _happen(self, kind: EventKind, seat: int, **details: Any) -> None:
        event = Event(self._beat, self._move, kind, seat, **details)
        self.events.append(event)
        self._robots[seat] = after(self._robots[seat], event)

    def _act(self, seat: int, move: Move) -> None:
        if self._robots[seat].lost:
            self._happen("stuck", seat)
            return
        if move.before:
            self._happen("turned", seat, turn=move.before)
        stopped = bool(move.step) and self._step(seat, move.step)
        if move.after and not stopped:
            self._happen("turned", seat, turn=move.after)

    def _step(self, seat: int, step: int) -> bool:
        """Returns whether it ended in a pothole."""
        facing = self._robots[seat].facing
        direction = facing if step > 0 else opposite(facing)
        target = self._floor.ahead[self._tiles[seat]][direction]
        if target is None:
            self._happen("walled", seat, number=direction)
            return False
        arrivals = {seat: target}
        if (other := self._seats.get(target)) is not None:
            beyond = self._floor.ahead[target][direction]
            if beyond is None or beyond in self._seats:
                self._happen("blocked", seat, number=direction, other=other)
                return False
            arrivals[other] = beyond
        self._happen("stepped", seat, to=target, number=step)
        if other is not None:
            self._happen("shoved", other, to=arrivals[other], other=seat)
        self._arrive(arrivals)
        return self._floor.tiles[target].kind == "pothole"

    def _convey(self, kind: Literal["conveyor", "pusher"], event: EventKind) -> None:
        riders = self._standing_on(kind)
        if not riders:
            return
        under = {seat: self._floor.tiles[self._tiles[seat]] for seat in riders}
        ahead = {seat: self._floor.ahead[self._tiles[seat]][under[seat].to] for seat in riders}
        arrivals = self._unhindered({seat: tile for seat, tile in ahead.items() if tile is not None})
        for seat in riders:
            if seat in arrivals:
                self._happen(event, seat, to=arrivals[seat], turn=under[seat].turn)
            else:
                self._happen("jammed", seat, number=under[seat].to)
        self._arrive(arrivals)

    def _unhindered(self, wanted: dict[int, int]) -> dict[int, int]:
        """Those of these simultaneous moves that can happen."""
        claims = Counter(wanted.values())
        going = {
            seat: target
            for seat, target in wanted.items()
            if claims[target] == 1 and wanted.get(self._seats.get(target, -1)) != self._tiles[seat]
        }
        while held := [
            s for s, tile in going.items() if tile in self._seats and self._seats[tile] not in going
        ]:
            for seat in held:
                del going[seat]
        return going

    def _arrive(self, arrivals: Mapping[int, int]) -> None:
        self._tiles.update(arrivals)
        self._seats = {tile: seat for seat, tile in self._tiles.items()}
        for seat, tile in arrivals.items():
            if self._floor.tiles[tile].kind == "pothole" and self._robots[seat].awake:
                self._beat += 1
                self._damage("fell", seat, 1, number=min(3, FULL_PC + 1 - self._robots[seat].pc))

    def _fire(self) -> None:
        self._beat += 1
        hits: dict[int, list[int]] = {}
        for laser, beam in enumerate(self._floor.beams):
            for tile in beam:
                if tile in self._seats:
                    hits.setdefault(tile, []).append(laser)
                    break
        for tile, lasers in sorted(hits.items()):
            seat = self._seats[tile]
            if self._robots[seat].awake:
                self._damage("shot", seat, len(lasers), number=len(lasers), lasers=tuple(lasers))
            else:
                self._happen("shot", seat, number=len(lasers), lasers=tuple(lasers))

    def _damage(self, kind: EventKind, seat: int, points: int, **details: Any) -> None:
        robot = self._robots[seat]
        if robot.awake:
            self._happen(kind, seat, pc=-min(points, robot.pc), **details)
            self._damaged.add(seat)
            if points >= robot.pc:
                self._happen("drained", seat)

    def _fumble(self) -> list[int]:
        fumblers = [
            seat for seat in self._in_order() if seat in self._damaged and 0 < self._robots[seat].pc < 3
        ]
        self._damaged.clear()
        self._beat += 1
        two_remain = self._move + 2 <= MOVES
        for seat in fumblers:
            self._happen("fumbled", seat, number=self._move + 1 if two_remain else 0)
        return fumblers if two_remain else []

    def _actuate(self, began: Mapping[int, int]) -> None:
        arrived = [seat for seat in self._standing_on("actuator") if self._tiles[seat] != began[seat]]
        if arrived and len(self._start.floors) > 1:
            self._board = (self._board + 1) % len(self._start.floors)
            self._floor = self._start.floors[self._board]
            self._happen("switched", arrived[0], number=self._board)

    def _download(self, seat: int, turn: int) -> None:
        robot, laws = self._robots[seat], self._start.laws
        if robot.awake and robot.tile in laws and (law := laws.index(robot.tile)) not in robot.laws:
            self._beat += 1
            self._happen("downloaded", seat, number=law)
            if len(robot.laws) + 1 == LAWS:
                self._beat += 1
                self._leave("finished", seat, turn)

    def _leave(self, kind: EventKind, seat: int, turn: int = 0) -> None:
        self._happen(kind, seat, number=turn)
        del self._seats[self._tiles.pop(seat)]


def ranks(robots: Sequence[Robot]) -> list[int | None]:
    """Each robot's place once it has left: by the turn of finishing, ties shared, the retired last."""
    turns = [robot.finished for robot in robots if robot.finished is not None]
    last = 1 + sum(not robot.retired for robot in robots)
    places = {turn: 1 + sum(other < turn for other in turns) for turn in turns}
    return [places[robot.finished] if robot.finished else last if robot.retired else None for robot in robots]
