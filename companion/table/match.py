"""The moves of the game on the table. Each is on disk before anybody hears of it."""

import json
from collections.abc import Callable, Collection, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.api.record import MAX_MOVES, Playthrough
from companion.api.seats import Seat
from companion.base.errors import Refusal
from companion.base.text import _
from companion.base.validation import Json
from companion.store import games
from companion.store.database import Database
from companion.store.games import Summary
from companion.table.ending import ending
from companion.table.notes import Notes
from companion.table.play_time import PlayTime

_SPARED = "undos spared"


class Match:
    def __init__(
        self, database: Database, summary: Summary, played: Playthrough, now: Callable[[], float]
    ) -> None:
        self._database = database
        self.summary, self.played, self.game, self.rules = summary, played, played.game, played.rules
        self.states, self.moves, opening = played.states, played.moves, played.record()
        self.bots = frozenset(number for number, seat in enumerate(summary.seats) if seat.bot)
        self.options, self.setup = opening.options or {}, opening.setup or {}
        self.hides = self.game.hides(self.options)
        self.notes = Notes(database, f"game/{summary.uid}")
        self.time = PlayTime(played, self.notes, now)
        with database.read() as db:
            self.taps = games.answers(db, summary.id)  # those that made a move, so that a repeat counts once

    @property
    def state(self) -> Any:
        return self.played.state

    @property
    def names(self) -> Sequence[str]:
        return self.summary.names

    @property
    def seats(self) -> Sequence[Seat]:
        return self.summary.seats

    @property
    def over(self) -> bool:
        return self.summary.result is not None

    @property
    def awaited(self) -> tuple[int, ...]:
        return () if self.over else tuple(self.rules.awaited(self.state))

    def epoch(self, seat: int) -> str:
        """Changes with the game, and with each undo that touches this seat's moves or its question."""
        spared = (self.notes.kept.get(_SPARED) or {}).get(str(seat), 0)
        return f"{self.summary.id}.{self.summary.undos - spared}"

    def prompt(self, seat: int) -> str:
        """Changes with the question, with the seat's own moves and with its epoch, and with nothing else."""
        made = sum(move["seat"] == seat for move in self.moves)
        question = "over" if self.over else self.rules.prompt(self.state, seat)
        return f"{self.epoch(seat)}.{made}.{question}"

    def add(self, seat: int, move: Json, tap: str | None) -> None:
        number, shuffles = len(self.moves), len(self.played.chance.drawn)
        if number >= MAX_MOVES:
            raise Refusal(_("A game holds at most {limit} moves.", limit=MAX_MOVES))
        # By way of JSON, so that the rules see now just what they will see after a restart.
        self.played.play({**json.loads(json.dumps(msgspec.to_builtins(move))), "seat": seat})
        try:
            self.time.moved()
            summary, story = ending(self.played, self.summary)
            with self._database.write() as db:
                games.add_move(db, summary.id, number, self.moves[-1], tap)
                self.time.save(db)
                if len(self.played.chance.drawn) != shuffles:
                    games.save_chance(db, summary.id, self.played.chance.drawn)
                if summary != self.summary:
                    games.update(db, summary, story)
        except BaseException:
            self.played.rewind(number)
            raise
        self.summary = summary
        if tap:
            self.taps.add(tap)

    def take_back(self, dropped: Sequence[int]) -> None:
        """Take out the moves with these numbers, which are in order. Later moves stay."""
        before, first = self.state, dropped[0]
        if self.over:
            self.time.reopened()
        tail = list(self.moves[first:])
        self._replay(first, [move for number, move in enumerate(tail, first) if number not in dropped])
        try:
            summary = replace(self.summary, status="unfinished", result=None, undos=self.summary.undos + 1)
            spared = self._spared(before, {tail[number - first]["seat"] for number in dropped})
            with self._database.write() as db:
                games.take_out(db, summary.id, dropped)
                games.update(db, summary)
                games.save_note(db, self.notes.scope, _SPARED, spared)
                answers = games.answers(db, summary.id)
        except BaseException:
            self._replay(first, tail)
            raise
        self.summary, self.taps, self.notes.kept[_SPARED] = summary, answers, spared

    def _replay(self, kept: int, moves: Sequence[Json]) -> None:
        self.played.rewind(kept)
        for move in moves:
            self.played.play(move)

    def _spared(self, before: Any, movers: Collection[int]) -> dict[str, int]:
        """How many undos have left each seat alone, so that an answer on its way still counts."""
        spared = dict(self.notes.kept.get(_SPARED) or {})
        for seat in range(len(self.seats)):
            if seat not in movers and self.rules.prompt(before, seat) == self.rules.prompt(self.state, seat):
                spared[str(seat)] = spared.get(str(seat), 0) + 1
        return spared
