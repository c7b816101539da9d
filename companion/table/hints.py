"""Help for one seat during a game, worked out from that seat's view and from nothing else."""

import threading
from concurrent.futures import Future
from typing import Any

from companion.api.referee import MOVED_ON
from companion.api.teaching import Advice, Teaching, teaching_of
from companion.base.errors import Refusal
from companion.base.text import _
from companion.base.validation import Json
from companion.table.helped import mark_helped
from companion.table.snapshot import GameView, Snapshot
from companion.table.table import Table

_PATIENCE = 30  # seconds: the game's own bots may be thinking first
_KEPT = 200


def gives_hints(teaching: Teaching | None) -> bool:
    return teaching is not None and type(teaching).advice is not Teaching.advice


def has_hint(match: GameView, seat: int | None) -> bool:
    teaching = teaching_of(match.game)
    asked = seat in match.awaited and gives_hints(teaching)
    return bool(asked and teaching and teaching.can_advise(match.moment(seat)))


def hints_allowed(seen: Snapshot) -> bool:
    """A lesson is unrated anyway."""
    return seen.evening.hints or bool(seen.match and seen.match.lesson)


class Hints:
    """Asks the bot once for each question, however often the button is tapped."""

    def __init__(self) -> None:
        self._asked: dict[tuple[int, str], tuple[Any, Future[Json | None]]] = {}
        self._lock = threading.Lock()

    def suggest(self, table: Table, phone: str) -> Advice:
        """It waits for the bot's process, so it must not run on the table's thread."""
        match, seat = _asking(table.snapshot, phone)
        teaching, question = teaching_of(match.game), (seat, match.views[seat].prompt)
        move = self._bots_move(table, match, seat) if has_hint(match, seat) else None
        advice = teaching and move and teaching.advice(move, match.moment(seat))
        if not advice:
            raise Refusal(_("The bot has nothing to suggest here."))

        def hand_over() -> None:
            now, holder = _asking(table.snapshot, phone)
            if (holder, now.views[holder].prompt) != question:
                raise Refusal(MOVED_ON)
            rated = not table.tonight.playing().match.played.helped
            mark_helped(table.tonight, "hint")
            if rated:
                table.announcer.announce(_("Somebody took a hint, so this game will not be rated."))

        table.call(hand_over)
        return advice

    def _bots_move(self, table: Table, match: GameView, seat: int) -> Json | None:
        own = match.views[seat]
        with self._lock:
            view, answer = self._asked.get((seat, own.prompt), (None, Future()))
            if view != own.view or (answer.done() and answer.result() is None):
                if len(self._asked) >= _KEPT:
                    self._asked.clear()
                self._asked[seat, own.prompt] = own.view, (answer := Future())
                # The game's own seed would make the answer depend on its secret shuffles.
                table.parts.bots.think(match.game.id, own.view, f"hint/{own.prompt}", answer.set_result)
        try:
            return answer.result(_PATIENCE)
        except TimeoutError:
            raise Refusal(_("The bot is still thinking. Ask again in a moment.")) from None


def _asking(seen: Snapshot, phone: str) -> tuple[GameView, int]:
    match, seat = seen.match, seen.viewer(phone).seat
    if match is None:
        raise Refusal(_("No game is being played."))
    if not hints_allowed(seen):
        raise Refusal(_("The host has not allowed hints."))
    if seat is None:
        raise Refusal(_("This phone is shared. Tap your own name first."))
    if seat not in match.awaited:
        raise Refusal(_("The game is not waiting for you just now."))
    return match, seat
