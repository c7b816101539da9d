"""Asks the bots of a game for their moves, at a pace that people can follow."""

from collections import Counter
from typing import TYPE_CHECKING

from companion.errors import Refusal
from companion.shape import Json
from companion.table.bots import Bots

if TYPE_CHECKING:
    from companion.table.match import Match

_PAUSE = 0.9  # seconds
_RETRY = 2


class BotSeats:
    def __init__(self, match: "Match", bots: Bots) -> None:
        self._match, self._bots = match, bots
        self._thinking: dict[int, str] = {}
        self._failures: Counter[str] = Counter()

    def wake(self) -> None:
        for seat in self._due():
            if self._thinking.get(seat) != (prompt := self._match.prompt(seat)):
                self._thinking[seat] = prompt
                self._think(seat, prompt)

    def _due(self) -> list[int]:
        match = self._match
        return [] if match.over or match.consent.poll else list(match.referee.thinking_bots())

    def _think(self, seat: int, prompt: str) -> None:
        match = self._match
        ready = match.now() + _PAUSE * match.pace
        seed = f"{match.played.chance.seed}/bot/{seat}/{prompt.partition('.')[2]}"

        def forget() -> None:
            if self._thinking.get(seat) == prompt:
                del self._thinking[seat]

        def try_again() -> None:
            self._failures[seed] += 1
            match.later(_RETRY, forget)

        def act(move: Json | None) -> None:
            if prompt != match.prompt(seat) or seat not in self._due():
                forget()
            elif move is None:
                try_again()
            else:
                try:
                    match.referee.bot_chose(seat, move)
                except Refusal:
                    try_again()
                    raise

        def chosen(move: Json | None) -> None:
            match.later(max(0, ready - match.now()), lambda: act(move))

        # The same seed would lead a bot into the same fault for ever.
        again = f"/{self._failures[seed]}" if self._failures[seed] else ""
        self._bots.think(match.game.id, match.rules.view(match.state, seat), seed + again, chosen)
