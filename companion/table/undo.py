"""What Undo means for each seat, and who must agree to it.

It takes back the seat's own last move, from under any later moves that do not depend on it.
Where that cannot be done, it asks for the table's last move instead.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from companion.api import sounds
from companion.api.referee import MOVED_ON, Referee, Unfinished
from companion.api.rules import Chance, secret_seen
from companion.base.errors import Refusal
from companion.base.text import Player, Text, _
from companion.table.match import Match
from companion.table.snapshot import UndoOffer
from companion.table.tableside import RefereesTable


@dataclass(frozen=True)
class _Plan:
    number: int  # of the move that is meant
    what: Text
    dropped: tuple[int, ...]  # the moves that go, in order
    state: Any  # the position without them


class Undo:
    def __init__(self, match: Match, referee: Referee[Any], table: RefereesTable) -> None:
        self._match, self._referee, self._table = match, referee, table
        self._plans: dict[int | None, _Plan | None] = {}
        self._planned_at: tuple[int, int] | None = None
        self._replayed: dict[tuple[int, int], tuple[Any, int, int]] = {}  # so that no move is tried twice
        self._honoured: set[tuple[int | None, str]] = set()

    def offer(self, seat: int) -> UndoOffer | None:
        target = self._target(seat)
        if target is None:
            return None
        return UndoOffer(target.what, self._owner(target) in (seat, *self._match.bots), self._token(target))

    def tap(self, by: int | None, token: str | None = None) -> None:
        """`by` is None for the box's button. `token` is that of the offer which the phone showed."""
        target = self._target(by)
        if token is not None and token != (target and self._token(target)):
            if (by, token) in self._honoured:
                return  # a double tap
            raise Refusal(MOVED_ON)
        if self._referee.ignores_undo():
            return
        if target is None:
            raise Refusal(_("There is nothing to undo."))
        if isinstance(target, Unfinished):
            self._give_up(by, target)
        else:
            self._take_back(by, target)
        self._honoured.add((by, token or ""))

    def _give_up(self, by: int | None, work: Unfinished) -> None:
        def agreed() -> None:
            if work in self._referee.unfinished():
                self._referee.give_up(work)
                self._done(by, work.seat, work.what)

        asked = () if work.seat == by or (by is None and work.on_table) else (work.seat,)
        self._table.consent.ask(_request(by, work.what), asked, agreed)

    def _take_back(self, by: int | None, plan: _Plan) -> None:
        def agreed() -> None:
            before = match.state
            match.take_back(self._without(plan.number).dropped)  # A secret move may have come since.
            self._table.consent.game_moved_on()
            self._referee.undone(before)
            self._done(by, owner, plan.what)

        match, question, owner = self._match, _request(by, plan.what), self._owner(plan)
        first, everyone = plan.dropped[0], set(range(len(match.names)))
        known = match.states[first], plan.state
        if match.over and not self._referee.suspense():
            asked = everyone
            question = _("{request} The game is over, so everyone must agree.", request=question)
        elif match.over or secret_seen(match.rules, everyone, known, match.states[first + 1 :]):
            asked = everyone
            question = _("{request} A secret has been seen, so everyone must agree.", request=question)
        else:
            # In an open game the button is pressed in front of everybody, as a piece is moved back.
            asked = set() if by is None and not match.hides else self._movers(plan.dropped)
            if lost := [work for work in self._referee.unfinished() if work.seat != by]:
                asked |= {work.seat for work in lost}
                also = [work.what for work in lost]
                question = _("{request} With it goes {what}.", request=question, what=also)
        self._table.consent.ask(question, asked - {by}, agreed)

    def _done(self, by: int | None, owner: int, what: Text) -> None:
        self._table.sound(sounds.UNDONE)
        if by in (None, owner):
            self._table.announce(_("Taken back: {what}.", what=what))
        elif by is not None:
            self._table.announce(_("Taken back, as {who} asked: {what}.", who=Player(by), what=what))

    def _target(self, by: int | None) -> Unfinished | _Plan | None:
        unfinished = self._referee.unfinished()
        for work in sorted(unfinished, key=lambda work: work.seat != by):
            if work.on_table or by in (None, work.seat):
                return work
        own = None if by is None else self._plan(by)
        if own and self._movers([number for number in own.dropped if number > own.number]) <= {by}:
            return own
        return self._plan(None)

    def _owner(self, target: Unfinished | _Plan) -> int:
        return target.seat if isinstance(target, Unfinished) else self._match.moves[target.number]["seat"]

    def _token(self, target: Unfinished | _Plan) -> str:
        """It changes with the target, and gives away no move that Undo never takes."""
        match, owner = self._match, self._owner(target)
        made = sum(move["seat"] == owner and self._referee.undoable(move) for move in match.moves)
        return f"{match.epoch(owner)}.{owner}.{made}{'+' if isinstance(target, Unfinished) else ''}"

    def _movers(self, numbers: Sequence[int]) -> set[int]:
        moves = (self._match.moves[number] for number in numbers)
        return {move["seat"] for move in moves if self._referee.undoable(move)} - self._match.bots

    def _plan(self, seat: int | None) -> _Plan | None:
        """For a seat's last move, or with None for the last that any person made."""
        match = self._match
        if self._planned_at != (position := (len(match.moves), match.summary.undos)):
            self._plans, self._planned_at = {}, position
        if seat not in self._plans:
            people = set(range(len(match.names))) - match.bots if seat is None else {seat}
            numbers = (
                number
                for number in reversed(range(len(match.moves)))
                if match.moves[number]["seat"] in people and self._referee.undoable(match.moves[number])
            )
            self._plans[seat] = next(map(self._without, numbers), None)
        return self._plans[seat]

    def _without(self, number: int) -> _Plan:
        """Later moves stay for as long as each still answers the question that it answered."""
        match, end = self._match, len(self._match.moves)
        if whole := self._referee.undone_whole(number):
            first, what = whole
            return _Plan(number, what, tuple(range(first, end)), match.states[first])
        rules, key = match.rules, (match.summary.undos, number)
        state, kept, tried = self._replayed.get(key, (match.states[number], number + 1, number + 1))
        chance = Chance(match.played.chance.seed, match.played.chance.drawn)
        while kept == tried < end:
            move, tried = dict(match.moves[kept]), tried + 1
            seat = move.pop("seat")
            if rules.prompt(state, seat) != rules.prompt(match.states[kept], seat):
                break
            try:
                after = rules.play(state, seat, move, chance)
            except Refusal:
                break
            if rules.outcome(after).over:
                break
            state, kept = after, kept + 1
        self._replayed[key] = state, kept, tried
        return _Plan(number, rules.move_words(match.moves[number]), (number, *range(kept, end)), state)


def _request(by: int | None, what: Text) -> Text:
    if by is None:
        return _("Undo was pressed on the box, to take back {what}.", what=what)
    return _("{who} asks to take back {what}.", who=Player(by), what=what)
