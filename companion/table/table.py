"""The table: one evening's people, and the game in front of them.

Its methods run on the loop's thread: from another, wrap them in `table.call`. Only `snapshot`,
`wait` and `call` itself are for any thread.
"""

import logging
import sqlite3
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from msgspec.structs import replace

from companion.errors import PlayerError, Refusal
from companion.games import find_game
from companion.games.game import Choice
from companion.games.record import Playthrough, Record
from companion.shape import Json
from companion.store import games
from companion.store.games import Seat, Summary
from companion.table import lobby, resuming, sounds
from companion.table.buttons import Buttons
from companion.table.consent import Consent
from companion.table.evening import Evening
from companion.table.gear import Gear
from companion.table.match import Match, ending
from companion.table.referee import Request
from companion.table.seating import Seating
from companion.table.snapshot import Snapshot
from companion.table.voice import Voice
from companion.text import Text, _
from vision.reading import Sighting

T = TypeVar("T")
_log = logging.getLogger(__name__)
IDLE_AFTER = 3 * 3600  # seconds
_ASIDE_SHOWN = 20
_CAMERA_LOST = _("The camera has stopped. Carry on by tapping: it will come back by itself.")


class Table:
    def __init__(self, gear: Gear) -> None:
        self.gear = gear
        self.voice = Voice(gear.loop, gear.box)
        self.buttons = Buttons(self)
        self.seating = Seating(lambda: self.evening, self.save, self.voice, gear.rng)
        self.match: Match | None = None
        self._consent: Consent | None = None
        self._showing: dict[str, int] = {}
        self._choices: Sequence[tuple[Choice, str | bool]] | None = None
        self._aside: tuple[Summary, ...] | None = None
        self._camera_worked: bool | None = gear.camera.working or None  # None until it first has
        self._bells: set[SimpleQueue[None]] = set()
        self._watchers: list[Callable[[Snapshot], None]] = []
        self.evening = resuming.stored_evening(gear.database, gear.boot)
        self.snapshot = Snapshot(self.evening)
        self._idle = bool(self.evening.people) and self.evening.boot != gear.boot
        self._idle_timer = gear.loop.later(IDLE_AFTER, self._doze)
        gear.loop.after_each = self._publish
        gear.loop.on_refusal = lambda refusal: self.voice.announce(refusal.reason)
        gear.database.on_damage = lambda: gear.loop.post(self._recover)
        gear.box.listen(lambda press: gear.loop.post(lambda: self.buttons.pressed(press)))
        gear.camera.listen(self._sighted)
        self.call(self._open)

    def call(self, action: Callable[[], T]) -> T:
        return self.gear.loop.call(action)

    def wait(self, seen: Snapshot | None, seconds: float) -> Snapshot:
        """The next snapshot after `seen`, or `seen` again if there is none in time."""
        bell: SimpleQueue[None] = SimpleQueue()  # One each: a hundred threads would queue for a shared lock.
        self._bells.add(bell)
        with suppress(Empty):
            if self.snapshot is seen:
                bell.get(timeout=seconds)
        self._bells.discard(bell)
        return self.snapshot

    def watch(self, watcher: Callable[[Snapshot], None]) -> None:
        """Hear of every snapshot, on the loop's thread."""
        self._watchers.append(watcher)

    # The evening

    def save(self, evening: Evening, also: Callable[[sqlite3.Connection], None] | None = None) -> None:
        with self.gear.database.write() as db:
            if also:
                also(db)
            games.save_note(db, "table", "evening", evening)
        self._adopt(evening)

    def stir(self) -> None:
        """Somebody at the table did something, so the evening goes on."""
        self._idle = False
        self._idle_timer.cancel()
        self._idle_timer = self.gear.loop.later(IDLE_AFTER, self._doze)
        if self.evening.boot != self.gear.boot:
            with suppress(Refusal):
                self.save(replace(self.evening, boot=self.gear.boot))

    def new_evening(self, host: bool) -> None:
        if not (host or self._idle):
            raise Refusal(_("Only the host can do that."))
        self.save(replace(self.evening.next_evening(), boot=self.gear.boot))
        self._clear()
        self.stir()

    def rename(self, person: int, typed: str) -> None:
        was, evening = self.evening.person(person).name, self.evening.rename(person, typed)
        name = evening.person(person).name
        self.save(evening, lambda db: games.rename(db, evening.number, person, name))
        if self.match:
            self.match.summary = replace(
                self.match.summary, seats=games.renamed(self.match.summary.seats, person, name)
            )
            self.voice.announce(_("{old} is now called {new}.", old=was, new=name))

    def remove(self, person: int) -> None:
        if (
            self.match
            and not self.match.over
            and any(seat.person == person for seat in self.match.summary.seats)
        ):
            name = self.evening.person(person).name
            raise Refusal(
                _("{name} is playing. Move their seat to another phone, or put the game aside.", name=name)
            )
        self.save(self.evening.remove(person))

    def show(self, phone: str, seat: int | None) -> None:
        """Which of its seats a shared phone has on its screen. None is the cover."""
        self._showing.pop(phone, None)
        if seat is not None:
            self._showing[phone] = self._held(phone, seat)

    def shut_down(self) -> None:
        if self.gear.power_off is None:
            raise Refusal(_("Only an installed box can be shut down from here."))
        self.voice.sound(sounds.GOODBYE)
        self.voice.announce(_("The box is shutting down. Unplug it in ten seconds."))
        self.gear.loop.later(self.gear.pace, self.gear.power_off)

    # Between games

    def choose(self, game_id: str, chosen: Mapping[str, str | bool] | None = None) -> None:
        game = find_game(game_id)
        lobby.check_choices(game.choices(self.gear.shelf.only_for(game.id)), chosen or {})
        kept = {**self.evening.chosen.get(game.id, {}), **(chosen or {})}
        self.save(replace(self.evening, game=game.id, chosen={**self.evening.chosen, game.id: kept}))

    def shelf_changed(self) -> None:
        """Offer again what is on the shelf and what was put aside."""
        self._choices = self._aside = None

    def start(self) -> None:
        self._between_games()
        self.begin(*lobby.opening(self.evening, self.gear.shelf, self.gear.rng.getrandbits(63)))

    def begin(self, record: Record, seats: Sequence[Seat], replacing: Summary | None = None) -> None:
        """Put a record on the table, with whatever moves it has."""
        played = Playthrough.of(record)
        date = self.gear.wall().isoformat(" ", "minutes")
        fresh = Summary(
            0, uuid.uuid4().hex, played.game.id, self.evening.number, date, "unfinished", tuple(seats)
        )
        summary, story = ending(played, fresh)

        def store(db: sqlite3.Connection) -> None:
            nonlocal summary
            summary = games.add_game(db, summary, played.record(), story)
            if replacing:
                games.update(db, replace(replacing, status="discarded"))

        self.save(replace(self.evening, game=summary.game, playing=summary.uid), store)
        self._lay(summary, played, resumed=bool(record.moves))

    def put_away(self) -> None:
        """Back to the lobby. A game that is not over can be resumed."""
        self.save(replace(self.evening, playing=None))
        self._clear()

    def resume(self, game: int) -> None:
        self._between_games()
        stored = self._put_aside(game)
        summary = replace(stored, evening=self.evening.number, seats=lobby.seats_again(self.evening, stored))
        played = resuming.stored_game(self.gear.database, summary.uid)[1]
        self.save(
            replace(self.evening, game=summary.game, playing=summary.uid),
            lambda db: games.update(db, summary),
        )
        self._lay(summary, played, resumed=True)

    def discard(self, game: int) -> None:
        summary = replace(self._put_aside(game), status="discarded")
        self.save(self.evening, lambda db: games.update(db, summary))

    # During a game

    def answer(self, phone: str, seat: int, prompt: str, move: Json) -> None:
        self._playing()[0].answer(self._held(phone, seat), prompt, move)

    def request(self, phone: str, seat: int | None, prompt: str, name: str, data: Json) -> Json | None:
        match = self._playing()[0]
        stale = seat is not None and prompt != match.prompt(self._held(phone, seat))
        return match.referee.request(Request(name, data, seat, self.snapshot.viewer(phone).host, stale))

    def undo(self, phone: str | None = None, turn: str | None = None) -> None:
        """`turn` is the `undo_turn` that the phone saw, so that a double tap undoes one move."""
        match, consent = self._playing()
        if turn is None or turn == match.undo_turn:
            consent.undo(None if phone is None else self._speaker(phone))

    def redeal(self, phone: str) -> None:
        self._playing()[1].redeal(self._speaker(phone))

    def consent(self, phone: str, poll: int, agree: bool) -> None:
        self._speaker(phone)
        self._playing()[1].answer(self.snapshot.viewer(phone).seats, poll, agree)

    def _playing(self) -> tuple[Match, Consent]:
        if self.match is None or self._consent is None:
            raise Refusal(_("No game is being played."))
        return self.match, self._consent

    def _held(self, phone: str, seat: int) -> int:
        if seat not in self.snapshot.viewer(phone).seats:
            raise Refusal(_("That seat is not on this phone."))
        return seat

    def _speaker(self, phone: str) -> int:
        viewer = self.snapshot.viewer(phone)
        return viewer.seat if viewer.seat is not None else self._held(phone, next(iter(viewer.seats), -1))

    def _between_games(self) -> None:
        if self.match and not self.match.over:
            raise Refusal(_("A game is being played. Put it aside first."))

    def _put_aside(self, game: int) -> Summary:
        with self.gear.database.read() as db:
            summary = games.summary(db, game)
        if summary is None or summary.status != "unfinished" or summary.uid == self.evening.playing:
            raise Refusal(_("That game is no longer waiting."))
        return summary

    def _deal_again(self) -> None:
        match = self._playing()[0]
        record = replace(match.played.record(), moves=[], chance={}, seed=self.gear.rng.getrandbits(63))
        self.begin(record, match.summary.seats, replacing=match.summary)
        self.voice.announce(_("Everyone agreed: the game starts again with a new deal."))

    def _lay(self, summary: Summary, played: Playthrough, resumed: bool) -> None:
        self._clear()
        self.match = Match(self.gear, self.voice, summary, played, self.undo)
        self._consent = Consent(self.match, self._deal_again)
        self.match.referee.begin(resumed)

    def _clear(self) -> None:
        if self.match:
            self.match.close()
        self.match = self._consent = None
        self._showing = {}

    def _sighted(self, sighting: Sighting) -> None:
        working = self.gear.camera.working
        if self._camera_worked and not working:
            self.voice.announce(_CAMERA_LOST, important=True)
        elif working and self._camera_worked is False:
            self.voice.withdraw(_CAMERA_LOST)
            self.voice.announce(_("The camera is back."))
        if working or self._camera_worked:
            self._camera_worked = working
        if self.match:
            self.match.referee.sighted(sighting)

    def _doze(self) -> None:
        self._idle = bool(self.evening.people)

    # The disk and the screens

    def _open(self) -> None:
        self._adopt(self.evening)
        self.voice.light("on")
        try:
            if self.evening.playing:
                self._lay(*resuming.stored_game(self.gear.database, self.evening.playing), resumed=True)
                self._publish()
        except Exception as error:  # One bad game must not keep the table from ever starting again.
            _log.warning("The last game cannot be resumed.", exc_info=not isinstance(error, PlayerError))
            self.voice.announce(
                _("The last game could not be resumed. It has been put aside."), important=True
            )
            self._clear()
            self._adopt(replace(self.evening, playing=None))

    def _recover(self) -> None:
        if self.gear.database.is_damaged():
            self.gear.database.recover()
            self.save(self.evening, lambda db: resuming.rewrite(db, self.match))

    def _adopt(self, evening: Evening) -> None:
        self.evening = evening
        self.voice.set_audible(evening.sound)
        self.shelf_changed()

    def _publish(self) -> None:
        poll = self._consent.poll if self._consent else None
        if self.match:
            self.match.bots_paused = poll is not None
            self.match.wake_bots()
        elif self._choices is None:
            self._read_shelf()
        warnings: list[Text | None] = [self.gear.database.notice, *self.buttons.warnings]
        snapshot = Snapshot(
            evening=self.evening,
            number=self.snapshot.number + 1,
            match=self.match.view() if self.match else None,
            choices=self._choices or (),
            aside=self._aside or (),
            poll=poll,
            claims=self.seating.claims,
            showing=dict(self._showing),
            notices=self.voice.notices,
            warnings=tuple(filter(None, warnings)),
            damage=self.gear.database.notice,
            cues=self.voice.cues,
            light=self.voice.pattern,
            idle=self._idle,
            camera=self.gear.camera.working,
            box_parts=self.gear.box.parts,
        )
        self.snapshot = snapshot
        for bell in self._bells.copy():
            bell.put(None)
        for watcher in self._watchers:
            watcher(snapshot)

    def _read_shelf(self) -> None:
        self._choices = ()
        try:
            with self.gear.database.read() as db:
                self._aside = tuple(
                    games.summaries(db, "status = 'unfinished' ORDER BY id DESC LIMIT ?", _ASIDE_SHOWN)
                )
            self._choices = lobby.choices(self.evening, self.gear.shelf)
        except PlayerError as error:
            self.voice.announce(error.reason)
