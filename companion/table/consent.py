"""Undoing and dealing again, which may need everyone to agree."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Literal

from companion.errors import Refusal
from companion.table.match import Match
from companion.table.snapshot import Poll
from companion.text import Player, _

_ids = count(1)


class Consent:
    def __init__(self, match: Match, deal_again: Callable[[], None]) -> None:
        self._match, self._deal_again = match, deal_again
        self._poll: Poll | None = None

    @property
    def poll(self) -> Poll | None:
        """A move made in the meantime ends the question of undoing the one before."""
        poll = self._poll
        outdated = poll and (
            poll.moves != len(self._match.moves) if poll.kind == "undo" else self._match.over
        )
        return None if outdated else poll

    def undo(self, by: int | None) -> None:
        match = self._match
        if self.poll or match.referee.cancel():
            return
        kept = match.referee.undo_to()
        if match.rules.reveals(match.states[kept], match.state):
            self._ask("undo", by, kept)
        else:
            self._poll = None
            match.take_back(kept, by)

    def redeal(self, by: int) -> None:
        if self._match.over:
            raise Refusal(_("The game is over."))
        if not self.poll:
            self._ask("redeal", by)

    def answer(self, seats: tuple[int, ...], poll_id: int, agree: bool) -> None:
        poll = self.poll
        if poll is None or poll.id != poll_id:
            raise Refusal(_("That request has already been answered."))
        if agree:
            self._advance(replace(poll, waiting=tuple(seat for seat in poll.waiting if seat not in seats)))
        else:
            self._poll = None
            self._match.announce(_("{who} said no, so the game stays as it is.", who=Player(seats[0])))

    def _ask(self, kind: Literal["undo", "redeal"], by: int | None, kept: int = 0) -> None:
        match = self._match
        waiting = tuple(seat for seat in range(len(match.names)) if seat not in match.bots and seat != by)
        self._advance(Poll(next(_ids), kind, by, waiting, len(match.moves), kept))

    def _advance(self, poll: Poll) -> None:
        if poll.waiting:
            self._poll = poll
            return
        if poll.kind == "undo":
            self._match.take_back(poll.kept, poll.by)
        else:
            self._deal_again()
        self._poll = None
