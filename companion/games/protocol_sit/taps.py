"""What a player is building on a phone: a move, or a correction of what the camera read."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta, Struct

from companion.api.referee import Request, Tableside, Unfinished, on_request
from companion.api.rules import Json, Refusal, validate
from companion.api.words import Player, _
from companion.games.protocol_sit.entry import Entry, Kind
from companion.games.protocol_sit.inference import Units
from companion.games.protocol_sit.rules.board import EARTH, PAIRS, Half
from companion.games.protocol_sit.rules.play import check_action
from companion.games.protocol_sit.rules.state import Played, State
from companion.games.protocol_sit.rules.turn import cell_called
from companion.games.protocol_sit.scene import Scene

_EARTH_CONTENTS = ((0, 0), (1, 0), (0, 1))
_MATRIX_CONTENTS = (*_EARTH_CONTENTS, (1, 1), (2, 0), (0, 2))


class _Slot(Struct):
    side: Annotated[int, Meta(ge=0, le=1)]
    pair: Annotated[int, Meta(ge=0, lt=PAIRS)]
    half: Half


class _Cell(Struct):
    cell: Annotated[str, Meta(max_length=60)]


class _Order(Struct):
    kind: Kind


@dataclass(frozen=True)
class _Saved:
    position: tuple[int, Units] | None = None
    taps: tuple[tuple[str, Json], ...] = ()
    corrections: tuple[tuple[int | None, Scene], ...] = ()


class Taps:
    """The side to play has an entry, and anybody may have a correction. Both outlast a restart."""

    def __init__(self, table: Tableside[State]) -> None:
        self._table = table
        saved = validate(table.recall("taps") or {}, _Saved)
        saved = saved if saved.position == self._position else _Saved()
        self._corrections = dict(saved.corrections)
        self._entry: Entry | None = None
        self._taps: list[tuple[str, Json]] = []
        with suppress(Refusal):
            for name, data in saved.taps:
                self._enter(Request(name, data, table.state.side))

    @property
    def _position(self) -> tuple[int, Units]:
        return len(self._table.moves), self._table.state.units

    def _save(self) -> None:
        if not self._entry:
            self._taps = []
        busy = self._entry or self._corrections
        saved = _Saved(self._position, tuple(self._taps), tuple(self._corrections.items()))
        self._table.remember("taps", saved if busy else None)

    def unfinished(self) -> list[Unfinished]:
        works = [
            Unfinished(seat, _("{who}’s correction", who=Player(seat)))
            for seat in self._corrections
            if seat is not None
        ]
        if self._entry:
            side = self._entry.state.side
            works.append(Unfinished(side, _("the move that {who} is tapping in", who=Player(side))))
        return works

    def give_up(self, seat: int) -> None:
        if not self._corrections.pop(seat, None):
            self._entry = None
        self._save()

    def clear(self) -> None:
        """The position has changed."""
        if correcting := [Player(seat) for seat in self._corrections if seat is not None]:
            self._table.announce(
                _("The game has moved on, which ends the correction by {names}.", names=correcting)
            )
        self._entry, self._corrections = None, {}
        self._save()

    def entry(self, seat: int | None) -> Entry | None:
        return self._entry if self._entry and self._entry.state.side == seat else None

    def correction(self, seat: int | None) -> Scene | None:
        return self._corrections.get(seat)

    def correct(self, seat: int | None, scene: Scene) -> None:
        believed = scene.believed()
        self._corrections[seat] = replace(believed, cubes=tuple(sorted(set(believed.cubes))))
        if self.entry(seat):
            self._entry = None
        self._save()

    @on_request("half", "cell", "order", "back", fresh=True)
    def _tap(self, request: Request) -> None:
        state = self._table.state
        if scene := self.correction(request.seat):
            if request.name == "back":
                del self._corrections[request.seat]
            else:
                self._corrections[request.seat] = _edited(state, scene, request)
        elif request.seat != state.side:
            raise Refusal(_("It is {who}'s turn.", who=Player(state.side)))
        else:
            self._enter(request)
        self._save()

    def end_correction(self, seat: int | None) -> None:
        self._corrections.pop(seat, None)
        self._save()

    def _enter(self, request: Request) -> None:
        self._entry = _entered(self._table.state, self._entry, request)
        earlier = [] if request.name == "half" else self._taps
        self._taps = [*earlier, (request.name, request.data)]


def _edited(state: State, scene: Scene, request: Request) -> Scene:
    if request.name == "half":
        slot = request.read(_Slot)
        cube = Played(slot.side, slot.pair, slot.half)
        others = [other for other in scene.cubes if (other.side, other.pair) != (cube.side, cube.pair)]
        return replace(scene, cubes=tuple(sorted(others if cube in scene.cubes else [*others, cube])))
    cell = cell_called(state.board, request.read(_Cell).cell)
    cycle = _EARTH_CONTENTS if state.board.field_of[cell] == EARTH else _MATRIX_CONTENTS
    now = scene.in_cell(cell)
    return scene.with_cell(cell, cycle[(cycle.index(now) + 1) % len(cycle) if now in cycle else 0])


def _entered(state: State, entry: Entry | None, request: Request) -> Entry | None:
    if request.name == "half":
        slot = request.read(_Slot)
        check_action(state, slot.pair)
        return Entry.begin(state, Played(state.side, slot.pair, slot.half))
    if request.name == "back":
        return entry and entry.earlier
    if entry is None and state.round:
        raise Refusal(_("Choose an action first."))
    entry = entry or Entry.begin(state, None)
    if request.name == "order":
        return entry.with_kind(request.read(_Order).kind) if entry.operating else entry
    return entry.tap(cell_called(state.board, request.read(_Cell).cell))
