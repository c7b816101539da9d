"""The game on the table with its referee, its bots and Undo."""

import hashlib
import json

from companion.api.context import SeatView
from companion.api.referee import MOVED_ON
from companion.base.errors import PlayerError, Refusal
from companion.base.text import _
from companion.base.validation import Json
from companion.table.announcer import Announcer
from companion.table.bot_seats import BotSeats
from companion.table.coach import Coach
from companion.table.match import Match
from companion.table.parts import TableParts
from companion.table.snapshot import GameView
from companion.table.tableside import RefereesTable
from companion.table.undo import Undo


class LiveGame:
    def __init__(self, parts: TableParts, announcer: Announcer, match: Match) -> None:
        self._back_up, self.match = parts.back_up, match
        self._tap: str | None = None  # the one that is being answered
        self._log = tuple(match.rules.log(match.state))  # It waits while a result is in suspense.
        self._undos = match.summary.undos
        self.tableside = RefereesTable(parts, announcer, match, self.play)
        self.consent = self.tableside.consent
        self.referee = match.game.referee(self.tableside)
        self.undo = Undo(match, self.referee, self.tableside)
        self.coach = Coach.of(match, self.referee)
        self.bot_seats = BotSeats(match, self.referee, self.tableside, parts.bots, self.coach)

    def answer(self, seat: int, prompt: str, move: Json) -> None:
        tap = hashlib.sha256(json.dumps([seat, prompt, move], sort_keys=True).encode()).hexdigest()[:20]
        if tap in self.match.taps:
            return
        if prompt != self.match.prompt(seat):
            raise Refusal(MOVED_ON)
        if self.match.over:
            raise Refusal(_("The game is over."))
        self._tap = tap
        try:
            self.referee.propose(
                seat, {key: value for key, value in move.items() if key.strip().casefold() != "seat"}
            )
        finally:
            self._tap = None

    def play(self, seat: int, move: Json) -> None:
        before, unfinished = self.match.state, self.referee.unfinished()
        self.match.add(seat, move, self._tap)
        # A move that Undo never takes may be a secret one, which a vanishing question would give away.
        if self.referee.undoable(self.match.moves[-1]) or self.referee.unfinished() != unfinished:
            self.consent.game_moved_on()
        if self.match.over:
            self._back_up()
        try:
            self.referee.moved(before, seat, move)
        except PlayerError as error:
            self.tableside.announce(error.reason)  # The move stands, so its player must not hear a refusal.

    def view(self) -> GameView:
        match, referee = self.match, self.referee
        seats, suspense = range(len(match.seats)), referee.suspense()
        if not suspense or self._undos != match.summary.undos:
            self._log, self._undos = tuple(match.rules.log(match.state)), match.summary.undos
        views: dict[int | None, SeatView] = {
            seat: SeatView(match.rules.view(match.state, seat), referee.view(seat), match.prompt(seat))
            for seat in seats
        }
        views[None] = SeatView(match.rules.view(match.state, None), referee.view(None))
        return GameView(
            game=match.game,
            id=match.summary.id,
            seats=match.summary.seats,
            options=match.options,
            views=views,
            awaited=() if suspense else referee.waiting_for(),
            log=self._log,
            outcome=match.played.outcome if match.over and not suspense else None,
            bots=match.bots,
            camera=self.tableside.camera.working,
            arrangement=referee.arrangement(),
            undos=match.summary.undos,
            undo={seat: self.undo.offer(seat) for seat in seats if seat not in match.bots},
            lesson=self.coach.view() if self.coach else None,
        )
