"""The score pad on the table: its settings, and the row that each phone is writing in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import to_builtins

from companion.api.referee import Request, Tableside, on_request
from companion.api.rules import Json, Refusal, kind_of
from companion.api.words import _, tidy
from companion.games.own_board.pads import KnownGame, KnownGames
from companion.games.own_board.referee import Live, Scorekeeper
from companion.games.own_board.rules.pad import Pad, Sides
from companion.games.own_board.rules.play import MOVES
from companion.games.own_board.rules.state import State


@dataclass(frozen=True)
class LivePad(Live):
    row: int  # the one that this seat's form writes in
    chosen: bool  # The seat went there itself, so its phone scrolls to the form.
    known: tuple[KnownGame, ...]


_Play = Literal["alone", "teams", "together"]


class PadReferee(Scorekeeper):
    def __init__(self, table: Tableside[State]) -> None:
        super().__init__(table)
        self._known = KnownGames(table.folder)
        self._rows: dict[str, int] = table.recall("rows") or {}  # by seat, where it has chosen one

    @on_request("pad")
    def set_pad(
        self,
        request: Request,
        *,
        name: str,
        categories: str = "",
        lowest_wins: bool = False,
        play: _Play = "alone",
        teams: tuple[int, ...] = (),
    ) -> None:
        """`teams` has each seat's team."""
        if not tidy(name):
            raise Refusal(_("Type the game’s name first."))
        rows = tuple(filter(None, map(tidy, re.split("[,;，、\n]", categories))))
        sides = _teams(teams) if play == "teams" else ()
        if play == "teams" and not sides:
            raise Refusal(_("Put at least two players in one team."))
        self._set(request.own_seat, Pad(name, rows, sides, play == "together"), lowest_wins)

    @on_request("again")
    def play_again(self, request: Request, *, name: str) -> None:
        """A game that the pad knows, with the settings that it last had."""
        game = self._known.named(name)
        if game is None:
            raise Refusal(_("Type the game’s name first."))
        self._set(request.own_seat, Pad(game.name, game.categories, (), game.cooperative), game.lowest_wins)

    @on_request("row")
    def choose_row(self, request: Request, *, row: int) -> None:
        if not 0 <= row <= _last_row(self.table.state):
            raise Refusal(_("The pad has no such row."))
        self._go_to(request.own_seat, row)

    def propose(self, seat: int, move: Json) -> None:
        """A form sends the whole row, but only the numbers that it changes are written."""
        kind, make = MOVES.read(move)
        if kind != "write":
            self.table.play(seat, move)
            return
        state, row, points = self.table.state, make.keywords["row"], make.keywords["points"]
        old = state.rows[row] if 0 <= row < len(state.rows) else ()
        changes = [None if (new,) == old[n : n + 1] else new for n, new in enumerate(points)]
        if any(each is not None for each in changes) or all(each is None for each in points):
            self.table.play(seat, {"do": "write", "row": row, "points": changes})
        self._go_to(seat, row + 1 if row + 1 < len(state.pad.categories) else None)

    def moved(self, before: State, seat: int, move: Json) -> None:
        super().moved(before, seat, move)
        pad = self.table.state.pad
        if kind_of(move) == "pad" and pad.name:
            self._known.keep(
                KnownGame(pad.name, pad.categories, self.table.state.lowest_wins, pad.cooperative)
            )

    def view(self, seat: int | None) -> LivePad:
        state = self.table.state
        row = min(self._rows.get(str(seat), _open_row(state)), _last_row(state))
        return LivePad(self.clock.turn, row, str(seat) in self._rows, self._known.games)

    def _set(self, seat: int, pad: Pad, lowest_wins: bool) -> None:
        if (pad, lowest_wins) != (self.table.state.pad, self.table.state.lowest_wins):
            self.table.play(seat, {"do": "pad", "pad": to_builtins(pad), "lowest_wins": lowest_wins})

    def _go_to(self, seat: int, row: int | None) -> None:
        self._rows = {key: each for key, each in {**self._rows, str(seat): row}.items() if each is not None}
        self.table.remember("rows", self._rows)


def _teams(numbers: Sequence[int]) -> Sides:
    teams = (
        tuple(seat for seat, own in enumerate(numbers) if own == team) for team in dict.fromkeys(numbers)
    )
    return tuple(team for team in teams if len(team) > 1)


def _last_row(state: State) -> int:
    """With rounds, it is the one that has not begun."""
    return len(state.rows) - bool(state.pad.categories)


def _open_row(state: State) -> int:
    if state.pad.categories:
        return next((number for number, row in enumerate(state.rows) if None in row), len(state.rows))
    return len(state.rows) - bool(state.rows and None in state.rows[-1])
