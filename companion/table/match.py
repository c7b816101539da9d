"""The game on the table: its moves, on disk before anybody hears of them, and its referee."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.errors import PlayerError, Refusal
from companion.games.record import MAX_MOVES, Playthrough
from companion.locales import LANGUAGES, Speaker
from companion.printing.sheet import Sheet
from companion.shape import Json
from companion.store import games
from companion.store.games import Result, Seat, Story, Summary
from companion.table import sounds
from companion.table.bot_seats import BotSeats
from companion.table.consent import Consent
from companion.table.gear import Gear
from companion.table.snapshot import GameView, SeatView
from companion.table.undo import Undo
from companion.table.voice import Voice
from companion.text import Text, _
from hardware.signals import Light, Playing
from vision.reading import Sighting

_SPARED = "undos spared"


def ending(played: Playthrough, summary: Summary) -> tuple[Summary, Story | None]:
    """The summary as the game now stands and, once it is over, its log in words that need no rules."""
    outcome = played.outcome
    if not outcome.over:
        return replace(summary, status="unfinished", result=None), None
    log = played.rules.log(played.state)
    story = {
        language: list(map(Speaker(language, summary.names, summary.game), log)) for language in LANGUAGES
    }
    return replace(
        summary, status="finished", result=Result(sorted(outcome.winners), list(outcome.scores))
    ), story


@dataclass(frozen=True)
class _MatchCamera:
    """The camera, less the answers that come after the game has left the table."""

    match: "Match"
    gear: Gear

    @property
    def working(self) -> bool:
        return self.gear.camera.working

    def listen(self, on_sighting: Callable[[Sighting], None]) -> None:
        raise TypeError("The table listens to the camera. Override Referee.sighted instead.")

    def watch(self, sheets: Sequence[Sheet] = (), cards: bool = False) -> None:
        self.gear.camera.watch(sheets, cards)

    def look(self, on_sighting: Callable[[Sighting], None]) -> None:
        self.gear.camera.look(lambda sighting: None if self.match.closed else on_sighting(sighting))

    def keep(self, correction: Json) -> None:
        self.gear.camera.keep(correction)


class Match:
    """This is the referee's `Tableside`."""

    def __init__(self, gear: Gear, voice: Voice, summary: Summary, played: Playthrough) -> None:
        self._gear, self._voice = gear, voice
        self.summary, self.played, self.game, self.rules = summary, played, played.game, played.rules
        self.closed = False
        self.camera = _MatchCamera(self, gear)
        opening = played.record()
        self.options, self.setup = opening.options or {}, opening.setup or {}
        with gear.database.read() as db:
            self._answers = games.answers(db, summary.id)
            self._notes = {evening: games.notes(db, self._scope(evening)) for evening in (False, True)}
        self._answering: str | None = None
        self._sounds: list[tuple[float, Playing]] = []
        self._news: set[Text] = set()
        self._log = tuple(self.rules.log(self.state))
        self.consent, self.undo, self.bot_seats = Consent(self), Undo(self), BotSeats(self, gear.bots)
        self.referee = self.game.referee(self)

    @property
    def state(self) -> Any:
        return self.played.state

    @property
    def states(self) -> Sequence[Any]:
        return self.played.states

    @property
    def moves(self) -> Sequence[Json]:
        return self.played.moves

    @property
    def names(self) -> Sequence[str]:
        return self.summary.names

    @property
    def seats(self) -> Sequence[Seat]:
        return self.summary.seats

    @property
    def hides(self) -> bool:
        return self.game.hides(self.options)

    @property
    def bots(self) -> frozenset[int]:
        return frozenset(number for number, seat in enumerate(self.summary.seats) if seat.bot)

    @property
    def over(self) -> bool:
        return self.summary.result is not None

    @property
    def awaited(self) -> tuple[int, ...]:
        return () if self.over else tuple(self.rules.awaited(self.state))

    @property
    def box_parts(self) -> frozenset[str]:
        return self._gear.box.parts

    @property
    def folder(self) -> Path:
        return self._gear.shelf.folder(self.game.id)

    @property
    def rng(self) -> Random:
        return self._gear.rng

    @property
    def pace(self) -> float:
        return self._gear.pace

    def epoch(self, seat: int) -> str:
        """Changes with the game, and with each undo that touches this seat's moves or its question."""
        spared = (self.recall(_SPARED) or {}).get(str(seat), 0)
        return f"{self.summary.id}.{self.summary.undos - spared}"

    def prompt(self, seat: int) -> str:
        """Changes with the question, with the seat's own moves and with its epoch, and with nothing else."""
        made = sum(move["seat"] == seat for move in self.moves)
        question = "over" if self.over else self.rules.prompt(self.state, seat)
        return f"{self.epoch(seat)}.{made}.{question}"

    def answer(self, seat: int, prompt: str, move: Json) -> None:
        tap = hashlib.sha256(json.dumps([seat, prompt, move], sort_keys=True).encode()).hexdigest()[:20]
        if tap in self._answers:
            return
        if prompt != self.prompt(seat):
            raise Refusal(_("The game has moved on since that was asked. Look again."))
        if self.over:
            raise Refusal(_("The game is over."))
        self._answering = tap
        try:
            self.referee.propose(
                seat, {key: value for key, value in move.items() if key.strip().casefold() != "seat"}
            )
        finally:
            self._answering = None

    def play(self, seat: int, move: Json) -> None:
        before, number, shuffles = self.state, len(self.moves), len(self.played.chance.drawn)
        if number >= MAX_MOVES:
            raise Refusal(_("A game holds at most {limit} moves.", limit=MAX_MOVES))
        # By way of JSON, so that the rules see now just what they will see after a restart.
        self.played.play({**json.loads(json.dumps(msgspec.to_builtins(move))), "seat": seat})
        try:
            summary, story = ending(self.played, self.summary)
            with self._gear.database.write() as db:
                games.add_move(db, summary.id, number, self.moves[-1], self._answering)
                if len(self.played.chance.drawn) != shuffles:
                    games.save_chance(db, summary.id, self.played.chance.drawn)
                if summary != self.summary:
                    games.update(db, summary, story)
        except BaseException:
            self.played.rewind(number)
            raise
        self.summary = summary
        if self._answering:
            self._answers.add(self._answering)
        if self.over:
            self._gear.back_up()
        try:
            self.referee.moved(before, seat, move)
        except PlayerError as error:
            self.announce(error.reason)  # The move itself stands, so its player must not hear a refusal.

    def ask(self, question: Text, seats: Iterable[int], agreed: Callable[[], None]) -> None:
        self.consent.ask(question, seats, agreed)

    def take_back(self, dropped: Sequence[int]) -> None:
        """Take out the moves with these numbers, which are in order. Later moves stay."""
        before, first = self.state, dropped[0]
        tail = list(self.moves[first:])
        self._replay(first, [move for number, move in enumerate(tail, first) if number not in dropped])
        try:
            summary = replace(self.summary, status="unfinished", result=None, undos=self.summary.undos + 1)
            spared = self._spared(before, {tail[number - first]["seat"] for number in dropped})
            with self._gear.database.write() as db:
                games.take_out(db, summary.id, dropped)
                games.update(db, summary)
                games.save_note(db, self._scope(False), _SPARED, spared)
                answers = games.answers(db, summary.id)
        except BaseException:
            self._replay(first, tail)
            raise
        self.summary, self._answers, self._notes[False][_SPARED] = summary, answers, spared
        self._log = tuple(self.rules.log(self.state))
        self.referee.undone(before)

    def _replay(self, kept: int, moves: Sequence[Json]) -> None:
        self.played.rewind(kept)
        for move in moves:
            self.played.play(move)

    def _spared(self, before: Any, movers: Collection[int]) -> dict[str, int]:
        """How many undos have left each seat alone, so that an answer on its way still counts."""
        spared = dict(self.recall(_SPARED) or {})
        for seat in range(len(self.seats)):
            if seat not in movers and self.rules.prompt(before, seat) == self.rules.prompt(self.state, seat):
                spared[str(seat)] = spared.get(str(seat), 0) + 1
        return spared

    def now(self) -> float:
        return self._gear.loop.now()

    def later(self, seconds: float, action: Callable[[], None]) -> Playing:
        return self._gear.loop.later(seconds, lambda: None if self.closed else action())

    def sound(self, sound: sounds.Sound, at: float | None = None) -> Playing:
        playing = self._voice.sound(sound, at)
        if at is not None:
            self._sounds = [(due, each) for due, each in self._sounds if due > self.now()] + [(at, playing)]
        return playing

    def light(self, pattern: Light) -> None:
        self._voice.light(pattern)

    def announce(self, news: Text) -> None:
        self._news.add(news)
        self._voice.announce(news)

    def remember(self, key: str, value: Any, evening: bool = False) -> None:
        value = json.loads(json.dumps(msgspec.to_builtins(value)))
        if self._notes[evening].get(key) != value:
            self._notes[evening][key] = value
            # A note is no move: on a full disk it lasts until the restart, and play is not held up for it.
            with suppress(Refusal), self._gear.database.write() as db:
                games.save_note(db, self._scope(evening), key, value)

    def recall(self, key: str, evening: bool = False) -> Any:
        return self._notes[evening].get(key)

    def _scope(self, evening: bool) -> str:
        return f"evening/{self.summary.evening}/{self.game.id}" if evening else f"game/{self.summary.uid}"

    def view(self) -> GameView:
        suspense = self.referee.suspense()
        if not suspense:
            self._log = tuple(self.rules.log(self.state))
        seats: dict[int | None, SeatView] = {
            seat: SeatView(self.rules.view(self.state, seat), self.referee.view(seat), self.prompt(seat))
            for seat in range(len(self.summary.seats))
        }
        seats[None] = SeatView(self.rules.view(self.state, None), self.referee.view(None))
        return GameView(
            game=self.game,
            id=self.summary.id,
            seats=self.summary.seats,
            options=self.options,
            views=seats,
            awaited=() if suspense else self.awaited,
            log=self._log,
            outcome=self.played.outcome if self.over and not suspense else None,
            arrangement=self.referee.arrangement(),
            undos=self.summary.undos,
            undo={seat: self.undo.offer(seat) for seat in range(len(self.seats)) if seat not in self.bots},
        )

    def close(self) -> None:
        self.closed = True
        for _due, playing in self._sounds:
            playing.cancel()
        for news in self._news:  # It names seats, which are other people's in the next game.
            self._voice.withdraw(news)
        self._gear.camera.watch()
        self.light("on")
