"""A cartridge as a player writes it, key by key, and where it would take a robot that was alone."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from companion.games.dr2d.rules.robots import (
    MOVES,
    TURN_END,
    WAIT,
    Cartridge,
    Move,
    Robot,
    read_move,
    write_move,
)
from companion.games.dr2d.rules.turn import Position, run_turn
from companion.games.dr2d.rules.words import beats

Key: TypeAlias = Literal["left", "right", "forward", "back", "wait", "erase"]
_STILL = Move(0, 0, 0)


@dataclass(frozen=True)
class Draft:
    """Turns gather in the open slot, and a step or a wait closes it."""

    slots: tuple[Move | None, ...] = (None,) * MOVES
    open: int = 0  # MOVES once every slot is closed
    turned: int = 0  # since the slot was opened

    @classmethod
    def of(cls, cartridge: Cartridge) -> "Draft":
        return cls(tuple(map(read_move, cartridge)), MOVES)

    @property
    def cartridge(self) -> Cartridge:
        return tuple(write_move(move) if move else WAIT for move in self.slots)

    @property
    def full(self) -> bool:
        return None not in self.slots

    @property
    def written(self) -> int:
        """The number of the last move that has anything in it."""
        return max((n for n, move in enumerate(self.slots, 1) if move), default=0)

    def opened(self, slot: int) -> "Draft":
        return Draft(self.slots, slot)

    def pressed(self, key: Key) -> "Draft":
        slot = min(self.open, MOVES - 1)
        move = self.slots[slot] or _STILL
        if key == "erase":
            slot = slot if self.slots[slot] else max(slot - 1, 0)
            return Draft(self._with(slot, None), slot)
        if key in ("left", "right"):
            turn = 1 if key == "right" else -1
            move = move._replace(after=move.after + turn) if move.step else Move(move.before + turn, 0, 0)
            return replace(
                self, slots=self._with(slot, read_move(write_move(move))), turned=self.turned + turn
            )
        if self.open == MOVES:
            return self
        if key != "wait":
            # Over a move that had its step, the turns just typed were the start of a new move.
            move = Move(self.turned if move.step else move.before, 1 if key == "forward" else -1, 0)
        slots = self._with(slot, read_move(write_move(move)))
        empty = [n for n in (*range(slot, MOVES), *range(slot)) if slots[n] is None]
        return Draft(slots, empty[0] if empty else MOVES)

    def _with(self, slot: int, move: Move | None) -> tuple[Move | None, ...]:
        return (*self.slots[:slot], move, *self.slots[slot + 1 :])


@dataclass(frozen=True)
class Path:
    tiles: tuple[int, ...]  # every tile on the way, from where it stands
    stops: tuple[int, ...]  # where each of the moves written so far leaves it
    robot: Robot  # as it would then be


def foresee(position: Position, seat: int, draft: Draft) -> Path:
    robot = position.robots[seat]
    assert robot.tile is not None
    last = TURN_END if draft.full else draft.written
    tiles, stops = [robot.tile], [robot.tile] * draft.written
    for beat in beats(run_turn(position.alone(seat), {seat: draft.cartridge}, 1)):
        move = beat.events[0].move
        if move > last:
            break
        tiles += [event.to for event in beat.events if event.to is not None]
        stops = [tiles[-1] if number >= move else stop for number, stop in enumerate(stops, 1)]
        robot = beat.position.robots[seat]
    return Path(tuple(tiles), tuple(stops), robot._replace(tile=tiles[-1]))
