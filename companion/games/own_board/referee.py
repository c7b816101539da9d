"""What a pad and a board have in common: the turn clock, the draw and the end."""

from dataclasses import dataclass

from companion.api import sounds
from companion.api.referee import Press, Referee, Request, Tableside, on_request
from companion.api.rules import Json, Refusal, kind_of
from companion.api.words import Player, _
from companion.games.own_board.clock import Turn, TurnClock
from companion.games.own_board.rules.state import State

_TIME_TO_LOOK = 4  # seconds between two moves, when bots play by themselves


@dataclass(frozen=True)
class Live:
    turn: Turn


class Scorekeeper(Referee[State]):
    def __init__(self, table: Tableside[State]) -> None:
        super().__init__(table)
        self.clock = TurnClock(table)

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(len(self.table.names)) if seat not in self.table.bots]

    @on_request("clock")
    def set_clock(self, request: Request, *, seconds: int, seat: int = 0) -> None:
        self.still_playing()
        self.clock.set(seconds, seat)

    @on_request("pass", "pause")
    def tap_clock(self, request: Request, *, number: int) -> None:
        self.still_playing()
        if number == self.clock.turn.number:
            self.clock.press() if request.name == "pass" else self.clock.pause()

    @on_request("winners", fresh=True)
    def name_winners(self, request: Request, *, sides: list[int]) -> None:
        ticked = [side for number, side in enumerate(self.table.state.sides) if number in sides]
        if not ticked:
            raise Refusal(_("Tick whoever won."))
        self.table.play(request.own_seat, {"do": "end", "winners": sorted(sum(ticked, ()))})

    def still_playing(self) -> None:
        if self.table.state.over:
            raise Refusal(_("The game is over."))

    def pressed(self, press: Press) -> None:
        if press.button == "table" and not self.table.state.over:
            self.clock.press()

    def moved(self, before: State, seat: int, move: Json) -> None:
        state = self.table.state
        self.table.hold_bots(0 if self.people else _TIME_TO_LOOK * self.table.pace)
        if state.over:
            self.clock.pause()
            self.table.sound(sounds.FANFARE)
        elif kind_of(move) == "draw" and state.first is not None:
            self.clock.set(self.clock.turn.seconds, state.first)
            self.table.sound(sounds.READY)
            self.table.announce(_("{who} goes first.", who=Player(state.first)))

    def waiting_for(self) -> tuple[int, ...]:
        return ()

    def thinking_bots(self) -> list[int]:
        """Where a person plays, the people keep the bots' scores too."""
        return [] if self.people else [0]

    def busy(self) -> bool:
        return self.clock.turn.phase == "running"
