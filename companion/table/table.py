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
from companion.table import aside, identities, lobby, resuming, sounds
from companion.table.aside import Aside
from companion.table.buttons import Buttons
from companion.table.covers import Covers
from companion.table.evening import Evening
from companion.table.gear import Gear
from companion.table.idleness import Idleness
from companion.table.match import Match, ending
from companion.table.presence import Presence
from companion.table.referee import Request
from companion.table.seating import Seating
from companion.table.snapshot import Snapshot
from companion.table.voice import Voice
from companion.text import Player, Text, _
from vision.reading import Sighting

T = TypeVar("T")
_log = logging.getLogger(__name__)
_CAMERA_LOST = _("The camera has stopped. Carry on by tapping: it will come back by itself.")


class Table:
    def __init__(self, gear: Gear) -> None:
        self.gear = gear
        self.voice = Voice(gear.loop, gear.box)
        self.buttons = Buttons(self)
        self.seating = Seating(self)
        self.aside = Aside(self)
        self.presence = Presence(gear.loop.now)
        self.match: Match | None = None
        self.covers = Covers()
        self._choices: Sequence[tuple[Choice, str | bool]] | None = None
        self._aside: tuple[Summary, ...] | None = None
        self._camera_worked: bool | None = gear.camera.working or None  # None until it first has
        self._bells: set[SimpleQueue[None]] = set()
        self._watchers: list[Callable[[Snapshot], None]] = []
        self.evening = resuming.stored_evening(gear.database)
        self.snapshot = Snapshot(self.evening)
        self.idleness = Idleness(self)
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
        def change(db: sqlite3.Connection) -> Evening:
            if also:
                also(db)
            return evening

        self._save(change)

    def _save(self, change: Callable[[sqlite3.Connection], Evening]) -> None:
        """One transaction, in which the game on the table follows its players' names and phones."""
        match, first = self.match, not self.evening.people
        with self.gear.database.write() as db:
            if not self.evening.phones_noted:
                aside.note_old_phones(db, self.evening)
            evening = replace(identities.enrol(db, change(db)), phones_noted=True)
            games.save_note(db, "table", "evening", evening)
            playing = match and match.summary.uid == evening.playing
            summary = aside.follow_people(db, evening) if evening.playing else None
        if match and playing and summary:
            match.summary = summary
        self._adopt(evening)
        if first:
            self.idleness.stir()

    def stir(self, phone: str | None = None) -> None:
        """Somebody at the table did something, so the evening goes on."""
        self.idleness.stir(phone)

    def new_evening(self) -> None:
        self.save(self.evening.next_evening())
        self._clear()
        self.idleness.stir()

    def rename(self, person: int, typed: str) -> None:
        """A finished game keeps the names that it ended with."""
        was = self.evening.person(person).name
        self.save(self.evening.rename(person, typed))
        if self.match:
            name = self.evening.person(person).name
            self.voice.announce(_("{old} is now called {new}.", old=was, new=name))

    def identify(self, phone: str, person_id: int, question: str, same: bool) -> None:
        person = self.evening.person(person_id)
        if person.phone != phone:
            raise Refusal(_("That seat is not on this phone."))
        self._save(lambda db: identities.answer(db, self.evening, person, question, same))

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
        if self.match and self.match.over:
            self.match.consent.withdraw()  # It can only be to reopen a game that would now wait for them.

    def show(self, phone: str, seat: int | None, listening: bool = False) -> None:
        """Put one of its seats on a shared phone's screen, or with None the cover."""
        if seat is None:
            self.covers.hide(phone)
        else:
            self.covers.show(phone, self._playing(), self._held(phone, seat), listening)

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
        seated = aside.as_they_are(seats, self.evening)
        fresh = Summary(0, uuid.uuid4().hex, played.game.id, self.evening.number, date, "unfinished", seated)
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
        """A game with secrets waits for any seat that has changed phones to be handed over."""
        self._between_games()
        stored = self.aside.find(game)
        summary = replace(stored, evening=self.evening.number, seats=self.aside.seats_again(stored))
        played = resuming.stored_game(self.gear.database, summary.uid)[1]
        held = self.aside.holders(stored)
        if played.game.hides(played.record().options or {}) and any(each.phone != old for each, old in held):
            self.seating.claim_aside(game, held)
            return
        self.save(
            replace(self.evening, game=summary.game, playing=summary.uid),
            lambda db: games.update(db, summary),
        )
        self._lay(summary, played, resumed=True)

    # During a game

    def answer(self, phone: str, seat: int, prompt: str, move: Json) -> None:
        self._playing().answer(self._held(phone, seat), prompt, move)

    def request(self, phone: str, seat: int | None, prompt: str, name: str, data: Json) -> Json | None:
        match = self._playing()
        stale = seat is not None and prompt != match.prompt(self._held(phone, seat))
        return match.referee.request(Request(name, data, seat, self.snapshot.viewer(phone).host, stale))

    def undo(self, phone: str | None = None, seat: int | None = None, token: str | None = None) -> None:
        """With no phone it is the box's button."""
        match = self._playing()
        present = {person.id for person in self.evening.people}
        if gone := [each.name for each in match.seats if not each.bot and each.person not in present]:
            raise Refusal(_("The result stands, since the game cannot go on without {names}.", names=gone))
        match.undo.tap(None if phone is None else self._speaker(phone, seat), token)

    def redeal(self, phone: str, seat: int | None = None) -> None:
        match, by = self._playing(), self._speaker(phone, seat)
        if match.over:
            raise Refusal(_("The game is over."))
        question = _("{who} asks to deal again. Everyone must agree.", who=Player(by))
        match.consent.ask(question, set(range(len(match.seats))) - {by}, self._deal_again, lasting=True)

    def consent(self, phone: str, poll: int, agree: bool, seat: int | None = None) -> None:
        self._playing().consent.answer(self._speaker(phone, seat), poll, agree)

    def _playing(self) -> Match:
        if self.match is None:
            raise Refusal(_("No game is being played."))
        return self.match

    def _held(self, phone: str, seat: int) -> int:
        if seat not in self.snapshot.viewer(phone).seats:
            raise Refusal(_("That seat is not on this phone."))
        return seat

    def _speaker(self, phone: str, seat: int | None) -> int:
        """A shared phone speaks for one seat at a time, and must say which."""
        if seat is None:
            seats = self.snapshot.viewer(phone).seats
            seat = self.snapshot.showing.get(phone) if len(seats) > 1 else next(iter(seats), -1)
        if seat is None:
            raise Refusal(_("This phone is shared. Tap your own name first."))
        return self._held(phone, seat)

    def _between_games(self) -> None:
        if self.match and not self.match.over:
            raise Refusal(_("A game is being played. Put it aside first."))

    def _deal_again(self) -> None:
        match = self._playing()
        record = replace(match.played.record(), moves=[], chance={}, seed=self.gear.rng.getrandbits(63))
        self.begin(record, match.summary.seats, replacing=match.summary)
        self.voice.announce(_("Everyone agreed: the game starts again with a new deal."))

    def _lay(self, summary: Summary, played: Playthrough, resumed: bool) -> None:
        self._clear()
        self.seating.forget_aside()
        self.match = Match(self.gear, self.voice, summary, played)
        self.match.referee.begin(resumed)

    def _clear(self) -> None:
        if self.match:
            self.match.close()
        self.match, self.covers = None, Covers()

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

    # The disk and the screens

    def _open(self) -> None:
        self._adopt(self.evening)
        self.voice.light("on")
        if self.evening.people and not self.evening.phones_noted:
            with suppress(Refusal):  # The next save that the disk takes does it instead.
                self.save(self.evening)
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
            self.gear.database.recover(self.match.summary.id if self.match else None)
            self.save(self.evening, lambda db: resuming.rewrite(db, self.match))

    def _adopt(self, evening: Evening) -> None:
        self.evening = evening
        self.voice.set_audible(evening.sound)
        self.shelf_changed()

    def _publish(self) -> None:
        match = self.match
        if match:
            match.bot_seats.wake()
        elif self._choices is None:
            self._read_shelf()
        warnings: list[Text | None] = [self.gear.database.notice, *self.buttons.warnings]
        view = match.view() if match else None
        snapshot = Snapshot(
            evening=self.evening,
            number=self.snapshot.number + 1,
            match=view,
            choices=self._choices or (),
            aside=self._aside or (),
            poll=match.consent.poll if match else None,
            claims=self.seating.claims,
            showing=self.covers.follow(match, view) if match and view else {},
            notices=self.voice.notices,
            warnings=tuple(filter(None, warnings)),
            damage=self.gear.database.notice,
            cues=self.voice.cues,
            light=self.voice.pattern,
            regulars=self.idleness.regulars,
            ending=self.idleness.ending,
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
                self._aside = tuple(games.put_aside(db))
            self._choices = lobby.choices(self.evening, self.gear.shelf)
        except PlayerError as error:
            self.voice.announce(error.reason)
