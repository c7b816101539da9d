"""What the table keeps about the runs beside the record: its limits, and the evening's fastest."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from companion.api.referee import Request, Seat, Tableside, on_request
from companion.api.rules import Json, Refusal
from companion.api.words import Player, _
from companion.games.hacker.rules.state import State

SHORTEST, LONGEST = 3, 300  # seconds
_Seconds = Annotated[int, Meta(ge=0)]


@dataclass(frozen=True)
class Fastest:
    ms: int
    name: str
    exact: bool


def _keys(seat: Seat) -> tuple[str, str]:
    """The first outlasts leaving the table. The second outlasts a rename, and is spelt like no name."""
    return seat.name, f" {seat.person or seat.name}"


class Limits:
    """A player who needs longer keeps that for the evening."""

    def __init__(self, table: Tableside[State]) -> None:
        self._table = table
        needs = table.recall("own limits", evening=True) or {}
        opening = {
            str(number): needs[key]
            for number, seat in enumerate(table.seats)
            for key in _keys(seat)
            if key in needs
        }
        self._chosen: dict[str, int | None] = {"table": table.state.options.limit_ms, **opening}
        self._chosen = dict(table.recall("limits") or self._chosen)

    @property
    def common(self) -> int | None:
        return self._chosen["table"]

    def own(self, seat: int) -> int | None:
        """0 for a player with no limit of their own."""
        return self._chosen.get(str(seat), 0)

    def of(self, seat: int) -> int | None:
        own, common = self.own(seat), self.common
        return None if own is None or common is None else max(own, common)

    @on_request("limit")
    def _change(self, request: Request, *, seconds: _Seconds | None, player: int | None = None) -> None:
        """For the table, or for one `player`. No seconds is no limit, and 0 ends a player's own limit."""
        table, seat = self._table, player
        if seat is not None and not 0 <= seat < len(table.names):
            raise Refusal(_("There is no such player."))
        if seconds is not None and not SHORTEST <= seconds <= LONGEST and (seconds or seat is None):
            raise Refusal(_("A limit is from {least} to {most} seconds.", least=SHORTEST, most=LONGEST))
        ms = None if seconds is None else seconds * 1000
        self._chosen["table" if seat is None else str(seat)] = ms
        table.remember("limits", self._chosen)
        if seat is not None:
            needs = table.recall("own limits", evening=True) or {}
            table.remember(
                "own limits", {**needs, **dict.fromkeys(_keys(table.seats[seat]), ms)}, evening=True
            )
        now = self.common if seat is None else self.of(seat)
        limit = _("no limit") if now is None else _("{time} s", time=now // 1000)
        if seat is None:
            table.announce(_("From the next run: {limit}.", limit=limit))
        else:
            table.announce(_("From the next run, for {who}: {limit}.", who=Player(seat), limit=limit))


class Records:
    """Each game's fastest run is kept apart, so that an undone run loses its place."""

    def __init__(self, table: Tableside[State]) -> None:
        self._table = table
        self._key: str = table.recall("key") or f"{table.rng.getrandbits(64):x}"
        table.remember("key", self._key)

    def update(self) -> None:
        self._table.remember("fastest", self._all(), evening=True)

    def fastest(self) -> Fastest | None:
        best = min(self._all().values(), default=None, key=lambda entry: entry["ms"])
        return Fastest(**best) if best else None

    def _all(self) -> dict[str, Json]:
        table = self._table
        games = {
            key: best
            for key, best in (table.recall("fastest", evening=True) or {}).items()
            if key != self._key
        }
        if run := min(table.state.runs, default=None, key=lambda run: run.ms):
            games[self._key] = {"ms": run.ms, "name": table.names[run.seat], "exact": run.exact}
        return games
