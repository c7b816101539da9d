"""What a player is building on a phone: a move, or a correction of what the camera read."""

from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from companion.errors import BadInput, Refusal
from companion.games.protocol_sit.entry import Entry, Kind
from companion.games.protocol_sit.rules.board import EARTH, PAIRS, Half
from companion.games.protocol_sit.rules.play import check_action
from companion.games.protocol_sit.rules.state import Played, State
from companion.games.protocol_sit.rules.turn import cell_called
from companion.games.protocol_sit.scene import Scene
from companion.shape import shaped
from companion.table.referee import Request
from companion.text import Player, _

MOVED_ON = _("The table has changed since that was asked. Look again.")
_EARTH_CONTENTS = ((0, 0), (1, 0), (0, 1))
_MATRIX_CONTENTS = (*_EARTH_CONTENTS, (1, 1), (2, 0), (0, 2))
_T = TypeVar("_T")


class _Slot(Struct):
    side: Annotated[int, Meta(ge=0, le=1)]
    pair: Annotated[int, Meta(ge=0, lt=PAIRS)]
    half: Half


class _Cell(Struct):
    cell: Annotated[str, Meta(max_length=60)]


class _Order(Struct):
    kind: Kind


def asked(request: Request, shape: type[_T]) -> _T:
    try:
        return shaped(request.data, shape)
    except BadInput as error:
        raise Refusal(error.reason) from None


@dataclass(frozen=True)
class _Correction:
    seat: int | None
    scene: Scene


class Taps:
    def __init__(self) -> None:
        self._entry: Entry | None = None
        self._correction: _Correction | None = None

    def clear(self) -> bool:
        """Whether there was anything to give up."""
        busy = bool(self._entry or self._correction)
        self._entry = self._correction = None
        return busy

    def entry(self, seat: int | None) -> Entry | None:
        return self._entry if self._entry and self._entry.state.side == seat else None

    def correction(self, seat: int | None) -> Scene | None:
        return self._correction.scene if self._correction and self._correction.seat == seat else None

    def correct(self, state: State, seat: int | None, scene: Scene) -> None:
        believed = scene.believed()
        self._correction = _Correction(seat, replace(believed, cubes=tuple(sorted(set(believed.cubes)))))
        if seat == state.side:
            self._entry = None

    def corrected(self, seat: int | None) -> Scene:
        if (scene := self.correction(seat)) is None:
            raise Refusal(MOVED_ON)
        self._correction = None
        return scene

    def request(self, state: State, request: Request) -> None:
        if request.name not in ("half", "cell", "order", "back"):
            raise Refusal(_("That is not possible in this game."))
        if scene := self.correction(request.seat):
            changed = None if request.name == "back" else _edited(state, scene, request)
            self._correction = _Correction(request.seat, changed) if changed else None
        elif request.seat != state.side:
            raise Refusal(_("It is {who}'s turn.", who=Player(state.side)))
        else:
            self._entry = _entered(state, self._entry, request)


def _edited(state: State, scene: Scene, request: Request) -> Scene:
    if request.name == "half":
        slot = asked(request, _Slot)
        cube = Played(slot.side, slot.pair, slot.half)
        others = [other for other in scene.cubes if (other.side, other.pair) != (cube.side, cube.pair)]
        return replace(scene, cubes=tuple(sorted(others if cube in scene.cubes else [*others, cube])))
    cell = cell_called(state.board, asked(request, _Cell).cell)
    cycle = _EARTH_CONTENTS if state.board.field_of[cell] == EARTH else _MATRIX_CONTENTS
    now = scene.in_cell(cell)
    return scene.with_cell(cell, cycle[(cycle.index(now) + 1) % len(cycle) if now in cycle else 0])


def _entered(state: State, entry: Entry | None, request: Request) -> Entry | None:
    if request.name == "half":
        slot = asked(request, _Slot)
        check_action(state, slot.pair)
        return Entry.begin(state, Played(state.side, slot.pair, slot.half))
    if request.name == "back":
        return entry and entry.earlier
    if entry is None and state.round:
        raise Refusal(_("Choose an action first."))
    entry = entry or Entry.begin(state, None)
    if request.name == "order":
        return entry.with_kind(asked(request, _Order).kind) if entry.operating else entry
    return entry.tap(cell_called(state.board, asked(request, _Cell).cell))
