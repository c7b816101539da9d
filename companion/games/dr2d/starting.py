"""Setting up at the table: the tiles that players have picked, before they confirm them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from companion.api.referee import MOVED_ON, Request, Tableside, on_request
from companion.api.rules import BadInput, Refusal
from companion.api.words import Text, _
from companion.games.dr2d.rules.floor import tile_at
from companion.games.dr2d.rules.placing import check_law, check_start
from companion.games.dr2d.rules.robots import LAWS
from companion.games.dr2d.rules.state import State


@dataclass(frozen=True)
class StartView:
    placing: bool  # The viewer is choosing a tile for their robot, not for a law.
    picked: tuple[int | None, ...]
    problem: Text | None  # with the tile on which the camera sees the viewer's cube
    laws: tuple[int, ...]


class Starting:
    def __init__(self, table: Tableside[State]) -> None:
        self._table = table
        picked, seen, moving, laws = table.recall("starting") or ((), (), (), ())
        self._picked: dict[int, int] = dict(picked)
        self._seen: dict[int, int] = dict(seen)
        self._moving: set[int] = set(moving)
        self._laws: list[int] = list(laws)

    def _save(self) -> None:
        picked, seen = list(self._picked.items()), list(self._seen.items())
        self._table.remember("starting", (picked, seen, sorted(self._moving), self._laws))

    def _placing(self, seat: int | None) -> bool:
        return seat in self._moving or any(robot.tile is None for robot in self._table.state.position.robots)

    def seen(self, cubes: Sequence[int | None]) -> None:
        """A cube overrules a tap only when it moves."""
        for seat, tile in enumerate(cubes):
            if tile is not None and tile != self._seen.get(seat):
                self._picked[seat] = self._seen[seat] = tile
                if self._table.state.position.robots[seat].tile in (None, tile):
                    self._moving.discard(seat)
                elif seat not in self._table.bots:
                    self._moving.add(seat)
        self._save()

    def _asker(self, request: Request) -> int:
        seat = request.own_seat
        if not self._table.state.setting_up:
            raise Refusal(MOVED_ON)
        return seat

    @on_request("cell", fresh=True)
    def _tap_by_name(
        self, request: Request, *, cell: Annotated[str, Meta(pattern="^[0-9]{1,2},[0-9]{1,2}$")]
    ) -> None:
        x, y = map(int, cell.split(","))
        self._tap(request, x=x, y=y)

    @on_request("tile", fresh=True)
    def _tap(self, request: Request, *, x: int, y: int) -> None:
        seat, tile, position = self._asker(request), tile_at((x, y)), self._table.state.position
        if self._placing(seat):
            check_start(position.floor, position.robots, seat, tile)
            self._picked[seat] = tile
        elif tile in self._laws:
            self._laws.remove(tile)
        elif len(self._laws) == LAWS:
            raise Refusal(_("All three laws are down. Tap one to lift it."))
        else:
            check_law(position.floors, position.robots, tile)
            self._laws.append(tile)
        self._save()

    @on_request("move-robot", fresh=True)
    def _move_robot(self, request: Request) -> None:
        self._moving.add(self._asker(request))
        self._save()

    def moved(self, seat: int) -> None:
        self._moving.discard(seat)
        self._picked.pop(seat, None)
        self._save()

    def view(self, seat: int | None) -> StartView:
        position = self._table.state.position
        picked = tuple(self._picked.get(n, robot.tile) for n, robot in enumerate(position.robots))
        problem = None
        if seat is not None and (tile := picked[seat]) is not None:
            try:
                check_start(position.floor, position.robots, seat, tile)
            except BadInput as error:
                problem = error.reason
        return StartView(self._placing(seat), picked, problem, tuple(self._laws))
